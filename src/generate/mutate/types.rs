//! Edits of value types, defined types and limits.

use super::Mutator;
use crate::edit::{EMPTY_BLOCK, Flag, Kind, NON_NULL, NULLABLE, Node, Number, Part, Place};
use crate::generate::palette::abstract_heaps;
use crate::wasm::module::section;
use crate::wasm::types::{Heap, Space, ValType};

const OPEN: u8 = 0x50;
const FINAL: u8 = 0x4f;

fn is_type(node: &Node) -> bool {
    matches!(node.kind, Kind::Type { .. })
}

fn is_defined_type(node: &Node) -> bool {
    node.defines(Space::Type)
}

impl Mutator<'_, '_> {
    pub(super) fn heap(&mut self) -> Heap {
        self.choose
            .among(abstract_heaps(self.features))
            .filter(|_| !self.choose.one_in(3))
            .unwrap_or_else(|| Heap::concrete(self.index(Space::Type)))
    }

    pub(super) fn value_type(&mut self) -> ValType {
        if self.choose.coin() {
            return self.heap().reference(self.choose.coin());
        }
        self.choose.of(&[ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128])
    }
}

pub(super) fn toggle_nullability(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let node =
        mutator.node(|node| node.heap().is_some() && !matches!(node.kind, Kind::Type { place: Place::Heap, .. }))?;
    if let Kind::Type { prefix, .. } = &mut node.kind {
        *prefix = Some(if *prefix == Some(NON_NULL) { NULLABLE } else { NON_NULL });
    }
    Some(())
}

/// Replaces a type by a random one. A reference type usually becomes another reference type of the same nullability.
pub(super) fn replace_type(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let (heap, value) = (mutator.heap(), mutator.value_type());
    mutator.change(is_type, |choose, node| {
        let Kind::Type { place, prefix } = node.kind else { return None };
        let ty = match place {
            Place::Block if choose.one_in(3) => {
                let value = heap.index().map_or(EMPTY_BLOCK, i64::from);
                *node = Node::leaf(Kind::Type { place, prefix: None }, value);
                return Some(());
            }
            _ if node.heap().is_some() && !choose.one_in(6) => heap.reference(prefix != Some(NON_NULL)),
            _ if choose.one_in(if place == Place::Storage { 3 } else { 12 }) => choose.of(&[ValType::I8, ValType::I16]),
            _ => value,
        };
        Node::of_type(place, ty).map(|replacement| *node = replacement)
    })
}

pub(super) fn toggle_mutability(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    mutator.node(|node| node.kind == Kind::Byte(Flag::Mutability)).map(|node| node.value ^= 1)
}

/// Rewrites a type definition in the long form, which spells out its finality and its supertypes.
fn make_explicit(defined: &mut Node) {
    if defined.children.first().is_none_or(|form| ![Node::form(OPEN), Node::form(FINAL)].contains(form)) {
        defined.children.splice(..0, [Node::form(FINAL), Node::list(Vec::new())]);
    }
}

pub(super) fn toggle_finality(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let defined = mutator.node(is_defined_type)?;
    make_explicit(defined);
    defined.children[0].value ^= i64::from(OPEN ^ FINAL);
    Some(())
}

pub(super) fn set_supertypes(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let count = mutator.choose.of(&[1, 1, 1, 1, 0, 2]);
    let supertypes = (0..count).map(|_| Node::index(Space::Type, mutator.index(Space::Type))).collect();
    let defined = mutator.node(is_defined_type)?;
    make_explicit(defined);
    defined.children[1] = Node::list(supertypes);
    Some(())
}

/// Declares a copy of a type, changed in one place, as its subtype. That tests each direction of matching.
pub(super) fn add_subtype(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let count = mutator.module.count(&is_defined_type);
    let index = mutator.choose.below(count);
    let original = mutator.module.definition_mut(Space::Type, index)?;
    make_explicit(original);
    let mut subtype = original.clone();
    if !mutator.choose.one_in(8) {
        original.children[0] = Node::form(OPEN);
    }
    subtype.children[1] = Node::list(vec![Node::index(Space::Type, index as u32)]);
    let mut change = Mutator { choose: mutator.choose, module: subtype, features: mutator.features };
    let edits = [toggle_nullability, toggle_nullability, replace_type, toggle_mutability, super::structure::edit_list];
    change.choose.of(&edits)(&mut change);
    let types = mutator.module.entries_mut(section::TYPE);
    types.push(change.module);
    // Sometimes name as the supertype a later type of the same group, or the type itself. Both are in scope, but
    // invalid.
    if mutator.choose.one_in(6) {
        let mut later = types.pop()?;
        let mut earlier = later.clone();
        (later.children[0], later.children[1]) = (Node::form(OPEN), Node::list(Vec::new()));
        let supertype = count + mutator.choose.below(2);
        (earlier.children[0], earlier.children[1]) =
            (Node::form(OPEN), Node::list(vec![Node::index(Space::Type, supertype as u32)]));
        types.push(rec_group(vec![earlier, later]));
    }
    Some(())
}

fn rec_group(types: Vec<Node>) -> Node {
    Node::parent(Kind::Group(Part::RecGroup), vec![Node::form(0x4e), Node::list(types)])
}

fn members(mut entry: Node) -> Vec<Node> {
    if entry.kind == Kind::Group(Part::RecGroup) {
        entry.children.pop().map_or(Vec::new(), |list| list.children)
    } else {
        vec![entry]
    }
}

/// Joins two neighbouring groups and splits them anywhere, which may leave one empty. Indices stay as they are.
pub(super) fn move_group_boundary(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let first = mutator.choose.below(mutator.module.entries(section::TYPE).len());
    mutator.module.entries(section::TYPE).get(first)?;
    let groups = mutator.module.entries_mut(section::TYPE);
    let mut types: Vec<Node> = groups.drain(first..groups.len().min(first + 2)).flat_map(members).collect();
    let later = types.split_off(mutator.choose.within(0..=types.len()));
    groups.splice(first..first, [rec_group(types), rec_group(later)]);
    Some(())
}

/// Small sizes, and those at each bound of the specification.
const SIZES: [u64; 14] =
    [0, 0, 1, 1, 2, 2, 65_535, 65_536, 65_537, (1 << 32) - 1, 1 << 32, 1 << 48, (1 << 48) + 1, u64::MAX];

pub(super) fn limits(choose: &mut crate::generate::choices::Choices<'_>, flags: i64) -> Node {
    let mut parts = vec![Node::leaf(Kind::Byte(Flag::Limits), flags)];
    let minimum = if choose.coin() { choose.below(3) as u64 } else { choose.of(&SIZES) };
    let sizes = [Some(minimum), (flags & 1 != 0).then(|| choose.of(&SIZES))];
    parts.extend(sizes.into_iter().flatten().map(|size| Node::leaf(Kind::Unsigned(Number::Size), size as i64)));
    if flags & 8 != 0 {
        parts.push(Node::leaf(Kind::Unsigned(Number::PageSize), choose.of(&[0, 16, 0, 16, 1, 15, 17, 64])));
    }
    Node::parent(Kind::Group(Part::Limits), parts)
}

pub(super) fn replace_limits(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    mutator.change(
        |node| node.kind == Kind::Group(Part::Limits),
        |choose, node| {
            let flags = node.children.first()?.value ^ choose.of(&[0, 0, 1, 1, 2, 3, 4, 8]);
            *node = limits(choose, flags);
            Some(())
        },
    )
}
