//! Draws the immediates of an instruction from what is in scope. They need not give it a type.

use super::choices::Choices;
use super::model::{Catch, Handler, Instruction, Scope};
use super::palette::{Palette, canonical};
use crate::wasm::Feature;
use crate::wasm::ops::{Class, Immediate, Op};
use crate::wasm::types::{BlockType, Heap, Space};

pub(super) struct Immediates<'a, 'b> {
    pub choose: &'a mut Choices<'b>,
    pub palette: &'a Palette,
    pub scope: &'a Scope<'a>,
}

impl Immediates<'_, '_> {
    pub fn draw(&mut self, op: &'static Op) -> Instruction {
        let mut instruction = Instruction::new(op);
        Instruction::slots(op).for_each(|(immediate, slot)| self.draw_one(&mut instruction, immediate, slot, false));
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

    pub fn draw_one(&mut self, instruction: &mut Instruction, immediate: Immediate, slot: usize, wild: bool) {
        let unknown_reference = Heap::concrete(self.scope.count(Space::Type) as u32).nullable();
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
