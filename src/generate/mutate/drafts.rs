//! Edits that add or change the encodings of draft proposals.

use super::structure::add_declaration;
use super::{Edit, Mutator};
use crate::edit::{Flag, Kind, Node, Number, Part, Place, code};
use crate::wasm::decode::HAS_ORDERING;
use crate::wasm::module::imports::{EXACT_FUNCTION, GROUP, GROUP_OF_ONE_TYPE};
use crate::wasm::module::section;
use crate::wasm::module::type_section::{DESCRIBES, DESCRIPTOR};
use crate::wasm::types::{Heap, Space};
use crate::wasm::{Feature, ops};

const EDITS: &[(Feature, Edit)] = &[
    (Feature::CompactImports, group_imports),
    (Feature::StackSwitching, add_continuation),
    (Feature::CustomDescriptors, toggle_exactness),
    (Feature::CustomDescriptors, toggle_clause),
    (Feature::CustomDescriptors, import_exactly),
    (Feature::AcquireReleaseAtomics, add_ordering),
];

pub(super) fn edit(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let features = mutator.features;
    if mutator.choose.one_in(6) {
        return insert_instruction(mutator);
    }
    mutator.choose.among(EDITS.iter().filter(|(draft, _)| features.has(*draft)))?.1(mutator)
}

fn kind(byte: u8) -> Node {
    Node::leaf(Kind::Byte(Flag::ExternKind), byte.into())
}

/// Inserts an instruction of a draft proposal into any expression, which may be a constant one.
fn insert_instruction(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let op = mutator.choose.among(ops::of_drafts(mutator.features))?;
    let inserted = [mutator.instruction(op), code::unreachable()];
    mutator.change(Node::is_expression, |choose, expression| {
        let at = choose.below(expression.children.len());
        expression.children.splice(at..at, inserted.into_iter().take(choose.within(1..=2)));
        Some(())
    })
}

/// Puts zero to three imports into a compact group. A group with one shared type takes the first import's type.
fn group_imports(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    (0..4).for_each(|_| _ = mutator.module.entries(section::IMPORT).is_empty().then(|| add_declaration(mutator)));
    let (choose, imports) = (&mut *mutator.choose, mutator.module.entries_mut(section::IMPORT));
    let start = choose.below(imports.len());
    let is_plain = |import: &&Node| matches!(import.kind, Kind::Group(Part::Defines(_)));
    let run: Vec<Node> = imports[start..].iter().take_while(is_plain).take(3).cloned().collect();
    let (first, count, has_one_type) = (run.first()?, choose.within(0..=run.len()), choose.coin());
    let item = |import: &Node| {
        let end = if has_one_type { 2 } else { import.children.len() };
        Node::parent(import.kind.clone(), import.children[1..end].to_vec())
    };
    let empty = Node::name(if choose.one_in(8) { b"a" } else { b"" });
    let mut parts = vec![first.children[0].clone(), empty, kind(if has_one_type { GROUP_OF_ONE_TYPE } else { GROUP })];
    parts.extend(first.children[2..].iter().filter(|_| has_one_type).cloned());
    parts.push(Node::list(run[..count].iter().map(item).collect()));
    imports.splice(start..start + count, [Node::parent(Kind::Group(Part::Tuple), parts)]);
    Some(())
}

fn add_continuation(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let function = Node::of_type(Place::Heap, Heap::concrete(mutator.index(Space::Type)).nullable())?;
    let definition = Node::parent(Kind::Group(Part::Defines(Space::Type)), vec![Node::form(0x5d), function]);
    mutator.module.entries_mut(section::TYPE).push(definition);
    Some(())
}

fn toggle_exactness(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let node = mutator
        .node(|node| matches!(node.kind, Kind::Type { .. }) && (node.value >= 0 || !node.children.is_empty()))?;
    match node.children.pop() {
        Some(index) => node.value = index.value,
        None => {
            node.children.push(Node::leaf(Kind::Index(Space::Type), node.value));
            node.value = crate::edit::type_code(Heap::EXACT_CODE);
        }
    }
    Some(())
}

fn toggle_clause(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let clause =
        [Node::form(mutator.choose.of(&[DESCRIBES, DESCRIPTOR])), Node::index(Space::Type, mutator.index(Space::Type))];
    let parts = &mut mutator.node(|node| node.defines(Space::Type))?.children;
    match parts.iter().position(|part| *part == clause[0]) {
        Some(at) => drop(parts.drain(at..parts.len().min(at + 2))),
        None => {
            let composite = parts.iter().rposition(|part| part.kind == Kind::Byte(Flag::Form))?;
            parts.splice(composite..composite, clause);
        }
    }
    Some(())
}

/// Changes the kind of a function import or export to that of an exact function, which only an import may have.
fn import_exactly(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    mutator.node(|node| *node == kind(0)).map(|node| *node = kind(EXACT_FUNCTION))
}

fn add_ordering(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let ordering = Node::leaf(Kind::Byte(Flag::Zero), mutator.choose.of(&[0, 1, 0x11, 0x10]));
    let is_plain =
        |first: &Node| first.kind == Kind::Unsigned(Number::Alignment) && first.value & i64::from(HAS_ORDERING) == 0;
    let parts = &mut mutator.node(|node| node.children.first().is_some_and(is_plain))?.children;
    parts[0].value |= i64::from(HAS_ORDERING);
    parts.insert(parts.len() - 1, ordering);
    Some(())
}
