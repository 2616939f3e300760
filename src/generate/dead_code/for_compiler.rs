//! Bodies for a compiler: valid, mostly live, and each with a list of what it would make the compiler do.

use super::{Body, base_module};
use crate::edit::{Node, write_type};
use crate::generate::choices::Choices;
use crate::generate::model::{Instruction, Scope, Typing};
use crate::generate::palette::Palette;
use crate::wasm::module::section;
use crate::wasm::ops::Immediate;
use crate::wasm::types::{Space, ValType};
use crate::wasm::{Feature, Features, Validator};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::generate) enum Reach {
    Live,
    /// After a block with a terminator in it. A compiler may skip what a validator takes to be live.
    Unsure,
    Dead,
}

/// An instruction with one of the types that the code for it depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::generate) struct Pair {
    op: u16,
    /// Which operand, counted from the top, or result or immediate.
    role: u8,
    /// For a defined type, the abstract one above it.
    ty: ValType,
    is_defined: bool,
    pub reach: Reach,
}

pub(in crate::generate) struct Function {
    /// An entry of the code section.
    pub body: Vec<u8>,
    pub pairs: Vec<Pair>,
}

#[derive(Default)]
pub(super) struct Notes {
    pairs: Vec<Pair>,
    has_terminator: bool,
}

/// A module, and bodies that its last function could have.
pub(in crate::generate) fn functions(
    choose: &mut Choices<'_>,
    features: Features,
    count: usize,
) -> Option<(Node, Vec<Function>)> {
    let is_legacy = features.has(Feature::LegacyExceptions) && choose.one_in(5);
    let (mut module, mut palette) = base_module(choose, features);
    if features.has(Feature::FunctionReferences) {
        add_imports(choose, &mut module, &palette);
    }
    let mut validator = Validator::new(features);
    let scope = Scope::of_last_function(&mut validator, &module.encode())?;
    if is_legacy {
        palette.forget_exceptions();
    }
    let function = |_| {
        let mut body = Body { notes: Some(Notes::default()), ..Body::new(choose, scope.clone(), &palette, is_legacy) };
        body.fill();
        Some(Function { body: body.encode(), pairs: body.notes?.pairs })
    };
    Some((module, (0..count).filter_map(function).collect()))
}

/// Only an import can be a table or a global of a type that has no value, such as `(ref nofunc)`.
fn add_imports(choose: &mut Choices<'_>, module: &mut Node, palette: &Palette) {
    const TABLE: (u8, u8, &[u8]) = (section::TABLE, 1, &[0, 0]);
    const GLOBAL: (u8, u8, &[u8]) = (section::GLOBAL, 3, &[1]);
    for (definitions, kind, rest) in [TABLE, GLOBAL] {
        // An import would move the indices of definitions.
        for _ in 0..if module.entries(definitions).is_empty() { 3 } else { 0 } {
            let mut import = vec![0, 0, kind];
            write_type(&mut import, palette.reference(choose).with_null(choose.one_in(4)));
            module.entries_mut(section::IMPORT).push(Node::raw(&[&import, rest].concat()));
        }
    }
}

impl Body<'_, '_> {
    /// For an instruction whose operands are on the stack.
    pub(super) fn note_pairs(&mut self, instruction: &Instruction, typing: &Typing) {
        const RESULT: u8 = 8;
        const IMMEDIATE: u8 = 9;
        let (Some(notes), context) = (&mut self.notes, self.scope.context) else { return };
        let reach = match self.outer.iter().chain([&self.frame]).any(|frame| frame.polymorphic) {
            true => Reach::Dead,
            false if notes.has_terminator => Reach::Unsure,
            false => Reach::Live,
        };
        notes.has_terminator |= instruction.op.class.terminates();
        let stack = self.frame.stack.iter().rev().copied().chain(std::iter::repeat(ValType::BOTTOM));
        let operands = (0..RESULT).zip(stack.take(typing.inputs.len()));
        let named = Instruction::slots(instruction.op).filter_map(|(immediate, slot)| {
            let index = instruction.indices[slot] as usize;
            let ty = match immediate {
                Immediate::HeapType => context.resolve(instruction.types[slot]).ok()?,
                Immediate::Index(Space::Table) | Immediate::LateIndex(Space::Table) => context.tables[index].element,
                Immediate::Index(Space::Element) => context.elements[index],
                Immediate::Index(Space::Type) => *context.types.params(&context.types.all[index]).first()?,
                _ => return None,
            };
            Some((IMMEDIATE + slot as u8, ty))
        });
        let result = (RESULT, typing.outputs.last().copied().unwrap_or(ValType::BOTTOM));
        // In code that it skips, a compiler has little to do with the types.
        let significant = operands.take(if reach == Reach::Live { 4 } else { 1 }).chain([result]);
        notes.pairs.extend(significant.chain(named.filter(|_| reach == Reach::Live)).map(|(role, ty)| {
            let defined = context.types.referent(ty);
            let ty = defined.map_or(ty, |defined| defined.kind.heap().reference(ty.is_nullable()));
            Pair { op: instruction.op.id, role, ty, is_defined: defined.is_some(), reach }
        }));
    }
}
