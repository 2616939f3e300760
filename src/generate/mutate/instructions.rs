//! Edits of indices, instructions and constant expressions.

use super::Mutator;
use crate::edit::{Flag, Kind, Node, Number, Part, Place, code};
use crate::wasm::module::section;
use crate::wasm::ops::{self, Op};
use crate::wasm::types::Space;

pub(super) fn shift_index(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    // Pick the index space first, or the many type and local indices would crowd out the others.
    let spaces = [Space::Type, Space::Element, Space::Data, Space::Local, Space::Label, Space::Field];
    let space = if mutator.choose.coin() { mutator.choose.of(&Space::EXTERN) } else { mutator.choose.of(&spaces) };
    let any = mutator.index(space).into();
    mutator.change(
        |node| node.space() == Some(space),
        |choose, node| {
            let (next, previous) = (node.value.saturating_add(1), node.value.saturating_sub(1).max(0));
            // A decoder that drops an index's high bits reads these as the original index.
            let wrapped = [node.value | 1 << 8, node.value | 1 << 31];
            node.value = choose.of(&[next, next, next, previous, previous, any, any, any, wrapped[0], wrapped[1]]);
            Some(())
        },
    )
}

/// Replaces an instruction by another with the same immediates, usually one with a nearby opcode.
pub(super) fn swap_for_sibling(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let all: &[Op] = if mutator.features.has_drafts() { &ops::KNOWN } else { &ops::ALL };
    mutator.change(
        |node| node.op().is_some_and(|op| op.class != ops::Class::End),
        |choose, node| {
            let (op, reach) = (node.op()?, choose.of(&[3, 3, 12, all.len()]));
            let near = all.iter().skip(usize::from(op.id).saturating_sub(reach)).take(2 * reach + 1);
            let siblings = near.filter(|other| *other != op && other.immediates == op.immediates);
            choose.among(siblings).map(|sibling| node.kind = Kind::Instruction(sibling))
        },
    )
}

pub(super) fn rearrange(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let structural = ops::ALL.iter().filter(|op| op.class.is_structural());
    let inserted = code::instruction(mutator.choose.among(structural)?);
    mutator.change(
        |node| node.is_expression() && node.children.len() > 2,
        |choose, node| {
            let (code, at) = (&mut node.children, choose.below(2));
            let at = choose.below(code.len() - 1) + at;
            match choose.below(5) {
                0 => drop(code.remove(at)),
                1 => code.insert(at, code[at].clone()),
                2 => code.swap(at, at.saturating_sub(1)),
                3 => code.insert(at, inserted),
                _ => {
                    // Insert a block with one or two further arms, which its kind of block may not allow.
                    let (openers, arms) = (
                        ["block", "loop", "if", "try", "try", "try_table"],
                        ["else", "catch", "catch_all", "delegate"],
                    );
                    let mut names = vec!["unreachable", choose.of(&openers)];
                    names.extend((0..choose.within(1..=2)).map(|_| choose.of(&arms)));
                    names.extend((names.last() != Some(&"delegate")).then_some("end"));
                    code.splice(at..at, names.into_iter().map(|name| code::instruction(ops::named(name))));
                }
            }
            Some(())
        },
    )
}

/// Instructions that are constant under some features, and some that only look as if they might be.
const ALMOST_CONSTANT: [&str; 24] = [
    "global.get",
    "global.get",
    "global.get",
    "ref.func",
    "ref.null",
    "i32.const",
    "i64.const",
    "f32.const",
    "ref.i31",
    "i32.add",
    "i64.mul",
    "any.convert_extern",
    "extern.convert_any",
    "struct.new",
    "struct.new_default",
    "array.new_default",
    "array.new_fixed",
    "nop",
    "unreachable",
    "i32.eqz",
    "i32.and",
    "ref.as_non_null",
    "array.new_data",
    "drop",
];

/// Pairs of constant instructions that leave the type on the stack unchanged, so that a valid expression can stay
/// valid.
const NEUTRAL: [[&str; 2]; 8] = [
    ["i32.const", "i32.add"],
    ["i32.const", "i32.sub"],
    ["i32.const", "i32.mul"],
    ["i64.const", "i64.add"],
    ["i64.const", "i64.sub"],
    ["i64.const", "i64.mul"],
    ["any.convert_extern", "extern.convert_any"],
    ["extern.convert_any", "any.convert_extern"],
];

impl Mutator<'_, '_> {
    /// Returns the instruction `op` with random indices and heap types, which mostly exist in the module.
    pub(super) fn instruction(&mut self, op: &'static Op) -> Node {
        let mut instruction = code::instruction(op);
        for immediate in &mut instruction.children {
            match immediate.kind {
                Kind::Index(space) => immediate.value = self.index(space).into(),
                Kind::Type { place: Place::Heap, .. } => {
                    *immediate = Node::of_type(Place::Heap, self.heap().nullable()).unwrap_or(immediate.clone())
                }
                _ => {}
            }
        }
        instruction
    }

    pub(super) fn almost_constant(&mut self) -> Node {
        let name = self.choose.of(&ALMOST_CONSTANT);
        self.instruction(ops::named(name))
    }
}

pub(super) fn edit_constant(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let instruction = mutator.almost_constant();
    let id = mutator.choose.of(&[
        section::GLOBAL,
        section::GLOBAL,
        section::ELEMENT,
        section::ELEMENT,
        section::DATA,
        section::TABLE,
    ]);
    let section = mutator.module.children.iter_mut().find(|section| section.section_id() == Some(id))?;
    let nth = mutator.choose.below(section.count(&Node::is_expression));
    let code = &mut section.find_mut(nth, &Node::is_expression)?.children;
    let last = code.len().checked_sub(1)?;
    match mutator.choose.below(7) {
        0 | 1 => drop(code.splice(..last, [instruction])),
        5 | 6 => {
            drop(code.splice(last..last, mutator.choose.of(&NEUTRAL).map(|name| code::instruction(ops::named(name)))))
        }
        2 => code.insert(last, instruction),
        3 => drop(code.splice(last..last, [&code[..last], &[instruction]].concat())),
        _ => drop(code.remove(mutator.choose.below(last))),
    }
    Some(())
}

/// Changes an alignment, an offset, a lane, a count or a constant, or gives a memory access an explicit memory index.
pub(super) fn edit_number(mutator: &mut Mutator<'_, '_>) -> Option<()> {
    let is_memarg =
        |node: &Node| node.children.first().is_some_and(|first| first.kind == Kind::Unsigned(Number::Alignment));
    if mutator.choose.one_in(3) {
        let memory = mutator.index(Space::Memory);
        let memarg = mutator
            .node(|node| node.kind == Kind::Group(Part::Tuple) && is_memarg(node) && node.children.len() == 2)?;
        memarg.children[0].value |= 64;
        memarg.children.insert(1, Node::index(Space::Memory, memory));
        return Some(());
    }
    let is_number = |node: &Node| {
        matches!(
            node.kind,
            Kind::Unsigned(Number::Alignment | Number::Offset | Number::Count) | Kind::Byte(Flag::Lane) | Kind::Signed
        )
    };
    mutator.change(is_number, |choose, node| {
        let bounds = [32, 128, i32::MAX.into(), i32::MIN.into(), u32::MAX.into(), 1 << 32, -1, i64::MIN];
        node.value =
            if choose.coin() { node.value.saturating_add(choose.of(&[1, -1])).max(0) } else { choose.of(&bounds) };
        Some(())
    })
}
