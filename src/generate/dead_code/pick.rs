//! Choosing an instruction.

use std::mem::discriminant;
use std::sync::LazyLock;

use super::Body;
use crate::generate::immediates::Immediates;
use crate::generate::model::{Instruction, Typing};
use crate::generate::palette::canonical;
use crate::wasm::ops::{self, Class, Immediate, Op};
use crate::wasm::types::{Space, ValType};
use crate::wasm::{Feature, Features};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kinds {
    Any,
    Opening,
    Terminating,
}

/// How often a class is drawn. Each has one rule in a validator, however many instructions it has.
fn weight(class: Class) -> usize {
    use Class::*;
    let is_subtle = matches!(class, Unreachable | BrIf | BrTable | BrOnNull | BrOnNonNull | Select | RefAsNonNull)
        || matches!(class, Convert { .. } | Access { .. } | AtomicAccess { .. } | LocalTee | TryTable);
    let is_later_part = class.divides_block() || class.closes_block();
    let unusual = [(is_later_part, 0), (class == Plain, 12), (matches!(class, BrOnCast { .. }), 6), (is_subtle, 3)];
    unusual.into_iter().find_map(|(applies, weight)| applies.then_some(weight)).unwrap_or(1)
}

/// For each of the `Kinds`, the instructions of each class, repeated by its weight.
static WEIGHTED_CLASSES: LazyLock<[Vec<Vec<&Op>>; 3]> = LazyLock::new(|| {
    let tests: [fn(Class) -> bool; 3] = [|_| true, Class::opens_block, Class::terminates];
    tests.map(|test| {
        let mut classes: Vec<Vec<&Op>> = Vec::new();
        for op in ops::ALL.iter().filter(|op| test(op.class)) {
            match classes.iter_mut().find(|class| discriminant(&class[0].class) == discriminant(&op.class)) {
                Some(class) => class.push(op),
                None => classes.push(vec![op]),
            }
        }
        classes.into_iter().flat_map(|class| std::iter::repeat_n(class.clone(), weight(class[0].class))).collect()
    })
});

const OP_ATTEMPTS: usize = 8;
const IMMEDIATE_ATTEMPTS: usize = 4;

impl<'b> Body<'_, 'b> {
    fn immediates(&mut self) -> Immediates<'_, 'b> {
        Immediates { choose: self.choose, palette: self.palette, scope: &self.scope }
    }

    fn draw_op(&mut self, kinds: Kinds) -> Option<&'static Op> {
        let features = self.scope.context.features;
        if kinds == Kinds::Any && features.has_drafts() && self.choose.one_in(3) {
            let changed = [
                (
                    Feature::AcquireReleaseAtomics,
                    ["i32.atomic.load", "i64.atomic.store8", "i32.atomic.rmw.add", "atomic.fence"],
                ),
                (Feature::CustomDescriptors, ["struct.new", "array.new_fixed", "ref.func", "br_on_cast"]),
            ];
            let changed = changed.into_iter().filter(|(draft, _)| features.has(*draft)).flat_map(|(_, names)| names);
            let drawn = self.choose.among(ops::of_drafts(features).map(|op| op.name).chain(changed));
            if let Some(name) = drawn {
                return self.choose.among(ops::KNOWN.iter().filter(|op| op.name == name));
            }
        }
        let weighted = &WEIGHTED_CLASSES[kinds as usize];
        let class = &weighted[self.choose.below(weighted.len())];
        let op = self.choose.of(class);
        let is_of_other_style = if self.is_legacy {
            matches!(op.class, Class::TryTable | Class::ThrowRef)
        } else {
            op.feature == Some(Feature::LegacyExceptions)
        };
        (!is_of_other_style).then_some(op)
    }

    /// An instruction that has a type here. Half the time it looks for one that takes the operands at hand.
    pub(super) fn pick(&mut self, kinds: Kinds) -> Option<(Instruction, Typing)> {
        let wants_chain = kinds == Kinds::Any && !self.frame.stack.is_empty() && self.choose.coin();
        let mut fallback = None;
        for _ in 0..OP_ATTEMPTS {
            let Some((instruction, typing)) = self.draw_op(kinds).and_then(|op| self.instantiate(op)) else { continue };
            if !wants_chain || (!typing.inputs.is_empty() && self.fits(&typing.inputs)) {
                return Some((instruction, typing));
            }
            fallback = Some((instruction, typing));
        }
        fallback
    }

    fn instantiate(&mut self, op: &'static Op) -> Option<(Instruction, Typing)> {
        let names_nothing = |immediate: &Immediate| match *immediate {
            Immediate::Index(space) | Immediate::LateIndex(space) => self.scope.count(space) == 0,
            Immediate::MemArg => self.scope.count(Space::Memory) == 0,
            _ => false,
        };
        if op.immediates.iter().any(names_nothing) {
            return None;
        }
        // Few of a module's types suit a draft's instruction.
        let attempts = if Features::ALL.contains(op.needs) { IMMEDIATE_ATTEMPTS } else { 4 * IMMEDIATE_ATTEMPTS };
        (0..attempts).find_map(|attempt| {
            let instruction = self.immediates().draw(op);
            let at_hand = self.operand_at_hand(op.class).filter(|_| attempt == 0 && !self.choose.one_in(4));
            let operand = at_hand.unwrap_or_else(|| canonical(self.scope.context, self.palette.value(self.choose)));
            self.scope.typing(&instruction, operand).map(|typing| (instruction, typing))
        })
    }

    /// What an instruction that takes many types would find on the stack.
    fn operand_at_hand(&self, class: Class) -> Option<ValType> {
        let (skipped, taken) = if class == Class::Select { (1, 2) } else { (0, 1) };
        let mut operands = self.frame.stack.iter().rev().skip(skipped).take(taken).copied();
        operands.find(|&ty| ty != ValType::BOTTOM).or(self.frame.polymorphic.then_some(ValType::BOTTOM))
    }

    pub(super) fn pick_unfit(&mut self) -> Option<Instruction> {
        (0..OP_ATTEMPTS).find_map(|_| {
            let op = self.draw_op(Kinds::Any)?;
            let (mut instruction, _) = self
                .instantiate(op)
                .unwrap_or_else(|| (self.immediates().draw(op), Typing { inputs: Vec::new(), outputs: Vec::new() }));
            (self.has_no_type(&instruction) && self.choose.one_in(3) || self.invalidate(&mut instruction))
                .then_some(instruction)
        })
    }

    fn has_no_type(&self, instruction: &Instruction) -> bool {
        self.scope.typing(instruction, ValType::BOTTOM).is_none()
    }

    /// Changes one immediate so that the instruction has no type, if it finds a way.
    pub(super) fn invalidate(&mut self, instruction: &mut Instruction) -> bool {
        let immediates = instruction.op.immediates.len();
        let invalid = (0..IMMEDIATE_ATTEMPTS * immediates).find_map(|attempt| {
            let (immediate, slot) = Instruction::slots(instruction.op).nth(self.choose.below(immediates))?;
            let mut candidate = instruction.clone();
            // A thing of the wrong kind is a subtler fault than an index out of range, so it is tried first.
            self.immediates().draw_one(&mut candidate, immediate, slot, attempt >= IMMEDIATE_ATTEMPTS / 2);
            self.has_no_type(&candidate).then_some(candidate)
        });
        invalid.map(|invalid| *instruction = invalid).is_some()
    }
}
