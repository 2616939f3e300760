//! Edits of lists and sections, and edits that add declarations.

use super::Mutator;
use super::types::limits;
use crate::edit::{Flag, Kind, Node, Number, Part, Place, Region, code};
use crate::generate::choices::Choices;
use crate::wasm::module::section;
use crate::wasm::ops::{self, op};
use crate::wasm::types::{Heap, Space};

/// Removes, repeats or moves one of `items`.
fn shuffle(choose: &mut Choices<'_>, items: &mut Vec<Node>, first: usize) -> Option<()> {
    let at = choose.within(first..=items.len().checked_sub(1).filter(|&last| last >= first)?);
    match choose.below(4) {
        0 => drop(items.remove(at)),
        1 => items.swap(at, at.saturating_sub(1).max(first)),
        2 => items.insert(at, items[at].clone()),
        _ => items.push(items[at].clone()),
    }
    Some(())
}

pub(super) fn edit_list(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    mutator.change(
        |node| node.kind == Kind::List && !node.children.is_empty(),
        |choose, list| shuffle(choose, &mut list.children, 0),
    )
}

pub(super) fn edit_sections(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let (choose, module) = (&mut *mutator.choose, &mut mutator.module);
    let at = choose.within(module.children.len().min(1)..=module.children.len());
    match choose.below(8) {
        0..3 => return shuffle(choose, &mut module.children, 1),
        3 => module.children.insert(
            at,
            Node::section(0, choose.of(&[vec![Node::name(b"")], vec![Node::name(b"a"), Node::raw(b"\xff")], vec![]])),
        ),
        4 => module.children.insert(at, Node::section(choose.within(1..=16) as u8, vec![Node::list(Vec::new())])),
        5 => module.children.retain(|section| section.section_id() != Some(section::DATA_COUNT)),
        6 => module.count_data(choose.below(2)),
        _ => drop(module.entries_mut(choose.within(1..=13) as u8)),
    }
    Some(())
}

fn expression(instructions: impl IntoIterator<Item = Node>) -> Node {
    Node::parent(Kind::Group(Part::Expression), instructions.into_iter().chain([code::end()]).collect())
}

fn defining(space: Space, parts: Vec<Node>) -> Node {
    Node::parent(Kind::Group(Part::Defines(space)), parts)
}

impl Mutator<'_, '_> {
    fn reference_type(&mut self) -> Option<Node> {
        let heap = if self.choose.coin() { Heap::FUNC } else { self.heap() };
        Node::of_type(Place::Reference, heap.reference(!self.choose.one_in(3)))
    }

    /// Returns a constant expression that has a fair chance of matching `ty`.
    fn initializer(&mut self, ty: &Node) -> Node {
        let instruction = match (self.choose.below(4), ty.heap()) {
            (0 | 1, Some(heap)) => {
                let mut null = code::instruction(op!("ref.null"));
                null.children = Vec::from_iter(Node::of_type(Place::Heap, heap.nullable()));
                null
            }
            (2, Some(_)) => self.instruction(op!("ref.func")),
            _ => self.almost_constant(),
        };
        expression([instruction])
    }
}

/// Adds an element or data segment, in any of its encodings.
pub(super) fn add_segment(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let is_data = mutator.choose.one_in(4);
    let flags = mutator.choose.below(if is_data { 4 } else { 9 }) as i64;
    let mut parts = vec![Node::leaf(Kind::Unsigned(Number::SegmentFlags), flags)];
    if flags & 3 == 2 {
        let target = if is_data { Space::Memory } else { Space::Table };
        parts.push(Node::index(target, mutator.index(target)));
    }
    if flags & 1 == 0 {
        let offset = mutator.choose.of(&["i32.const", "i32.const", "i32.const", "i64.const", "global.get"]);
        parts.push(expression([mutator.instruction(ops::named(offset))]));
    }
    if is_data {
        parts.push(Node::parent(Kind::Sized(Region::Data), Vec::new()));
        mutator.module.entries_mut(section::DATA).push(defining(Space::Data, parts));
        let count =
            mutator.module.children.iter_mut().find(|section| section.section_id() == Some(section::DATA_COUNT));
        count
            .and_then(|section| section.children.first_mut())
            .into_iter()
            .for_each(|count| count.value = count.value.wrapping_add(1));
        return Some(());
    }
    let has_expressions = flags & 4 != 0;
    let ty = if flags & 3 == 0 {
        Node::of_type(Place::Reference, Heap::FUNC.nullable())?
    } else {
        mutator.reference_type()?
    };
    let mut item = || {
        if has_expressions {
            mutator.initializer(&ty)
        } else {
            Node::index(Space::Function, mutator.index(Space::Function))
        }
    };
    let item = item();
    if flags & 3 != 0 {
        parts.push(if has_expressions { ty } else { Node::leaf(Kind::Byte(Flag::Zero), 0) });
    }
    parts.push(Node::list(Vec::from_iter((!mutator.choose.one_in(4)).then_some(item))));
    mutator.module.entries_mut(section::ELEMENT).push(defining(Space::Element, parts));
    Some(())
}

/// Adds a table, memory, global, tag, export, import or start function.
pub(super) fn add_declaration(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let byte = |flag, value| Node::leaf(Kind::Byte(flag), value);
    let space = mutator.choose.of(&Space::EXTERN);
    let (kind, flags) = (byte(Flag::ExternKind, space as i64), mutator.choose.of(&[0, 0, 1, 1, 3, 4, 5]));
    let (id, mut parts) = match space {
        Space::Function => (section::START, vec![Node::index(Space::Type, mutator.index(Space::Type))]),
        Space::Table => (section::TABLE, vec![mutator.reference_type()?, limits(mutator.choose, flags & !2)]),
        Space::Memory => (section::MEMORY, vec![limits(mutator.choose, flags)]),
        Space::Global => (
            section::GLOBAL,
            vec![Node::of_type(Place::Value, mutator.value_type())?, byte(Flag::Mutability, flags & 1)],
        ),
        _ => (section::TAG, vec![byte(Flag::Zero, 0), Node::index(Space::Type, mutator.index(Space::Type))]),
    };
    let existing = Node::index(space, mutator.index(space));
    match (mutator.choose.below(4), id) {
        (0, _) => mutator
            .module
            .entries_mut(section::EXPORT)
            .push(Node::parent(Kind::Group(Part::Export), vec![Node::name(b""), kind, existing])),
        (1, _) => {
            // The new import comes first and takes index zero, so shift the existing indices up to keep their meaning.
            mutator
                .module
                .visit_mut(&mut |node| node.value = node.value.wrapping_add((node.kind == Kind::Index(space)).into()));
            parts.splice(..0, [Node::name(b""), Node::name(b""), kind]);
            mutator.module.entries_mut(section::IMPORT).insert(0, defining(space, parts));
        }
        (_, section::START) => mutator.module.section_mut(id).children = vec![existing],
        (way, _) => {
            if id == section::GLOBAL || (id == section::TABLE && way == 2) {
                parts.push(mutator.initializer(&parts[0]));
            }
            if id == section::TABLE && way == 2 {
                parts.splice(..0, [Node::form(0x40), byte(Flag::Zero, 0)]);
            }
            mutator.module.entries_mut(id).push(defining(space, parts));
        }
    }
    Some(())
}
