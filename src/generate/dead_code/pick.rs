//! Choosing an instruction and its immediates.

use std::mem::discriminant;
use std::sync::LazyLock;

use super::Body;
use crate::generate::model::{Catch, Handler, Instruction, Typing};
use crate::generate::palette::canonical;
use crate::wasm::ops::{self, Class, Immediate, Op};
use crate::wasm::types::{BlockType, Space, ValType};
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

impl Body<'_, '_> {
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
        if op.class.immediates().iter().any(names_nothing) {
            return None;
        }
        // Few of a module's types suit a draft's instruction.
        let attempts = if Features::ALL.contains(op.needs) { IMMEDIATE_ATTEMPTS } else { 4 * IMMEDIATE_ATTEMPTS };
        (0..attempts).find_map(|attempt| {
            let instruction = self.draw_immediates(op, false);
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
            let (mut instruction, _) = self.instantiate(op).unwrap_or_else(|| {
                (self.draw_immediates(op, false), Typing { inputs: Vec::new(), outputs: Vec::new() })
            });
            (self.has_no_type(&instruction) && self.choose.one_in(3) || self.invalidate(&mut instruction))
                .then_some(instruction)
        })
    }

    fn has_no_type(&self, instruction: &Instruction) -> bool {
        self.scope.typing(instruction, ValType::BOTTOM).is_none()
    }

    /// Changes one immediate so that the instruction has no type, if it finds a way.
    pub(super) fn invalidate(&mut self, instruction: &mut Instruction) -> bool {
        let immediates = instruction.op.class.immediates().len();
        let invalid = (0..IMMEDIATE_ATTEMPTS * immediates).find_map(|attempt| {
            let (immediate, slot) = Instruction::slots(instruction.op).nth(self.choose.below(immediates))?;
            let mut candidate = instruction.clone();
            // A thing of the wrong kind is a subtler fault than an index out of range, so it is tried first.
            self.draw_immediate(&mut candidate, immediate, slot, attempt >= IMMEDIATE_ATTEMPTS / 2);
            self.has_no_type(&candidate).then_some(candidate)
        });
        invalid.map(|invalid| *instruction = invalid).is_some()
    }

    fn draw_immediates(&mut self, op: &'static Op, wild: bool) -> Instruction {
        let mut instruction = Instruction::new(op);
        Instruction::slots(op)
            .for_each(|(immediate, slot)| self.draw_immediate(&mut instruction, immediate, slot, wild));
        if let Class::BrOnCast { on_failure } | Class::BrOnCastDesc { on_failure } = op.class
            && !self.choose.one_in(4)
        {
            self.relate_cast_types(&mut instruction, on_failure);
        }
        instruction
    }

    /// Three types drawn apart are rarely related as a `br_on_cast` needs them to be.
    fn relate_cast_types(&mut self, instruction: &mut Instruction, on_failure: bool) -> Option<()> {
        let (context, types) = (self.scope.context, &self.scope.context.types);
        let labels = self.scope.labels.iter().rev().zip(0..);
        let ends_in_reference =
            labels.filter_map(|(label, depth)| Some((*label.types.last().filter(|ty| ty.is_reference())?, depth)));
        let (last, depth) = self.choose.among(ends_in_reference)?;
        let carried = self
            .palette
            .find(self.choose, context, |ty| types.matches(ty, last.with_null(on_failure || last.is_nullable())))?;
        let is_related = |ty| {
            if on_failure {
                types.matches(ty, canonical(context, carried))
            } else {
                types.matches(canonical(context, carried), ty)
            }
        };
        let other = self.palette.find(self.choose, context, is_related)?;
        (instruction.indices[0], instruction.types) =
            (depth, if on_failure { [carried, other] } else { [other, carried] });
        Some(())
    }

    /// `wild` allows values that no module could make right, such as an index just past the last.
    fn draw_index(&mut self, space: Space, wild: bool) -> u32 {
        let count = self.scope.count(space);
        (if wild && self.choose.coin() { count } else { self.choose.below(count) }) as u32
    }

    fn draw_immediate(&mut self, instruction: &mut Instruction, immediate: Immediate, slot: usize, wild: bool) {
        let unknown_reference = crate::wasm::types::Heap::concrete(self.scope.count(Space::Type) as u32).nullable();
        let is_unknown = wild && self.choose.coin();
        match immediate {
            Immediate::Index(space) | Immediate::LateIndex(space) => {
                instruction.indices[slot] = self.draw_index(space, wild)
            }
            Immediate::Count => instruction.indices[slot] = self.choose.below(4) as u32,
            Immediate::HeapType if is_unknown => instruction.types[slot] = unknown_reference,
            Immediate::HeapType => instruction.types[slot] = self.palette.reference(self.choose),
            Immediate::CastFlags => instruction.types = instruction.types.map(|ty| ty.with_null(self.choose.coin())),
            Immediate::ValueTypes if is_unknown => instruction.types[0] = unknown_reference,
            Immediate::ValueTypes => {
                instruction.types[0] = self.palette.value(self.choose);
                instruction.arity = if wild { self.choose.of(&[0, 2]) } else { 1 };
            }
            Immediate::BlockType => {
                instruction.block = match self.choose.below(5) {
                    0 => BlockType::Empty,
                    1 | 2 => {
                        BlockType::Value(if is_unknown { unknown_reference } else { self.palette.value(self.choose) })
                    }
                    _ => BlockType::Function(self.draw_index(Space::Type, wild)),
                };
            }
            Immediate::Labels => {
                instruction.labels = (0..self.choose.below(4)).map(|_| self.draw_index(Space::Label, wild)).collect()
            }
            Immediate::Catches => {
                instruction.catches = (0..self.choose.of(&[1, 1, 1, 0, 2])).map(|_| self.draw_catch(wild)).collect()
            }
            Immediate::Handlers => {
                let (count, resumed) = (self.choose.of(&[1, 1, 2, 0]), instruction.indices[0]);
                instruction.handlers = (0..count).filter_map(|_| self.draw_handler(resumed, wild)).collect();
            }
            Immediate::MemArg => {
                self.draw_memarg(instruction, wild);
                self.draw_ordering(instruction, wild);
            }
            Immediate::Ordering => self.draw_ordering(instruction, wild),
            Immediate::Lanes(_) => {
                let lanes = instruction.op.class.lanes();
                instruction.lane = self.choose.of(&if wild { [lanes, 0xff] } else { [0, lanes - 1] });
            }
            Immediate::Signed(_) | Immediate::Bytes(_) => {}
        }
    }

    fn draw_catch(&mut self, wild: bool) -> Catch {
        let tag = (self.choose.coin() && (wild || self.scope.count(Space::Tag) > 0))
            .then(|| self.draw_index(Space::Tag, wild));
        Catch { tag, passes_exception: self.choose.coin(), label: self.draw_index(Space::Label, wild) }
    }

    fn draw_handler(&mut self, resumed: u32, wild: bool) -> Option<Handler> {
        if wild || self.choose.one_in(4) {
            let tag = self.draw_index(Space::Tag, wild);
            return Some(Handler { tag, label: (!self.choose.one_in(3)).then(|| self.draw_index(Space::Label, wild)) });
        }
        let [tags, labels] = [Space::Tag, Space::Label].map(|space| 0..self.scope.count(space) as u32);
        let all = tags.flat_map(|tag| labels.clone().map(Some).chain([None]).map(move |label| Handler { tag, label }));
        self.choose.among(all.filter(|&handler| self.scope.can_handle(resumed, handler).is_some()))
    }

    fn draw_ordering(&mut self, instruction: &mut Instruction, wild: bool) {
        let op = instruction.op;
        let own = op.acquire_release().or((op.class == Class::Fence || wild).then_some(1));
        if let Some(own) = own.filter(|_| self.scope.context.features.has(Feature::AcquireReleaseAtomics)) {
            let bytes = if wild {
                [Some(own ^ 0x10), Some(0x10), Some(2), None]
            } else {
                [None, Some(0), Some(own), Some(own)]
            };
            instruction.ordering = self.choose.of(&bytes);
        }
    }

    fn draw_memarg(&mut self, instruction: &mut Instruction, wild: bool) {
        let Some(size_log2) = instruction.op.class.access_size() else { return };
        instruction.align_log2 = self.choose.of(&[size_log2, size_log2, size_log2.saturating_sub(1)]);
        instruction.offset = self.choose.of(&[0, 0, 0, 1, u32::MAX.into(), 1 << 32]);
        instruction.indices[0] = self.draw_index(Space::Memory, false);
        match self.choose.below(3) {
            0 | 1 if wild => instruction.align_log2 = self.choose.of(&[size_log2 + 1, size_log2 + 1, 31, 32, 63]),
            _ if wild => instruction.indices[0] = self.scope.count(Space::Memory) as u32,
            _ => {}
        }
    }
}
