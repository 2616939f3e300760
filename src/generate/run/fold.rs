//! Folds values into the accumulator, so that a wrong one changes the result.

use super::builder::Builder;
use crate::generate::model::Instruction;
use crate::interpret::{Reading, Reference};
use crate::wasm::Feature;
use crate::wasm::defined::Kind;
use crate::wasm::ops::{Op, op};
use crate::wasm::types::{Heap, ValType};

/// What stirs the accumulator, with its constant, and what then mixes a value in. Each is a bijection. Modules differ in
/// them, so that an engine's fault in one does not spoil all.
pub(super) const MIXERS: [(&Op, u64, &Op); 3] =
    [(op!("i64.rotl"), 7, op!("i64.add")), (op!("i64.mul"), 31, op!("i64.xor")), (op!("i64.rotr"), 13, op!("i64.sub"))];
/// So many fields of an object are folded, and so many places of the store.
const MOST_FIELDS: usize = 9;
const MOST_PLACES: usize = 40;

impl Builder<'_, '_> {
    /// Takes the topmost operand. Of a struct or an array, it folds the fields too.
    pub fn fold(&mut self) -> Option<()> {
        if !self.program.is_runnable {
            return if self.choose.coin() { self.plain(op!("drop")) } else { self.save(op!("local.set")).map(drop) };
        }
        let (ty, value) = (self.top_type(), self.top_value()?);
        let top = ty.heap().map(|heap| self.program.context().types.top(heap));
        let shape = self.store.shape(if ty.is_reference() { value } else { 0u64.into() });
        let is_i31 = top.is_some() && matches!(value.reference(), Reference::I31(_));
        if !(is_i31 || shape.is_some()) || !self.program.context().features.has(Feature::Gc) {
            return self.fold_shallow();
        }
        if top == Some(Heap::EXTERN) {
            self.plain(op!("any.convert_extern"))?;
        }
        let heap = shape.map_or(Heap::I31, |(index, _)| Heap::concrete(index));
        if self.top_type().heap() != Some(heap) {
            self.emit(&Instruction { types: [heap.non_null(); 2], ..Instruction::new(op!("ref.cast")) })?;
        }
        match shape {
            Some((index, length)) => self.fold_fields(index, length),
            None => self.plain(op!("i31.get_u")).and_then(|()| self.fold_shallow()),
        }
    }

    fn fold_fields(&mut self, index: u32, length: usize) -> Option<()> {
        let object = self.save(op!("local.set"))?;
        let is_array = self.program.context().types.all[index as usize].kind == Kind::Array;
        for nth in 0..length.min(MOST_FIELDS) as u32 {
            self.indexed(op!("local.get"), object)?;
            let getters = if is_array {
                self.constant(ValType::I32, nth)?;
                [op!("array.get"), op!("array.get_u")]
            } else {
                [op!("struct.get"), op!("struct.get_u")]
            };
            getters.iter().find_map(|op| self.emit(&Instruction { indices: [index, nth], ..Instruction::new(op) }))?;
            self.fold_shallow()?;
        }
        if is_array {
            self.indexed(op!("local.get"), object)?;
            self.plain(op!("array.len"))?;
            self.fold_shallow()?;
        }
        Some(())
    }

    /// The same, but a reference shows only whether it is null.
    fn fold_shallow(&mut self) -> Option<()> {
        match self.top_type() {
            ValType::I64 => return self.mix_in(),
            ValType::I32 => self.plain(op!("i64.extend_i32_u"))?,
            ValType::F32 => self.plain(op!("i32.reinterpret_f32"))?,
            ValType::F64 => self.plain(op!("i64.reinterpret_f64"))?,
            ValType::V128 => {
                let half = |lane| Instruction { lane, ..Instruction::new(op!("i64x2.extract_lane")) };
                let vector = self.save(op!("local.tee"))?;
                self.emit(&half(0))?;
                self.mix_in()?;
                self.indexed(op!("local.get"), vector)?;
                self.emit(&half(1))?;
            }
            _ => self.plain(op!("ref.is_null"))?,
        }
        self.fold_shallow()
    }

    fn mix_in(&mut self) -> Option<()> {
        let (open, (stir, by, mix)) = (self.top_value()?.open as u64, MIXERS[self.swarm.mixer]);
        if open != 0 {
            self.with_constant([op!("i64.and"); 2], !open)?;
        }
        self.indexed(op!("global.get"), self.program.accumulator())?;
        self.with_constant([stir; 2], by)?;
        self.plain(mix)?;
        self.indexed(op!("global.set"), self.program.accumulator())
    }

    /// Folds the operands above the first `kept`.
    pub fn fold_down_to(&mut self, kept: usize) -> Option<()> {
        (kept..self.function.types.len()).try_for_each(|_| self.fold())
    }

    /// Folds the locals that are no scratch.
    pub fn fold_locals(&mut self) -> Option<()> {
        (0..self.function.first_scratch as u32).try_for_each(|local| {
            self.indexed(op!("local.get"), local)?;
            self.fold()
        })
    }

    /// Folds what these places of the store hold now. Of too many, it takes some from all over.
    pub fn fold_places(&mut self, places: &[Reading]) {
        for &((op, index, position), _) in places.iter().step_by(places.len() / MOST_PLACES + 1) {
            let read = Instruction::with_index(op, index);
            let is_own = op == op!("global.get") && index >= self.program.depth();
            let Some(typing) = self.function.scope.typing(&read, ValType::I32).filter(|_| !is_own) else { continue };
            self.attempt(|this| {
                typing.inputs.iter().try_for_each(|&ty| this.constant(ty, position))?;
                this.emit(&read)?;
                if op == op!("table.get") { this.fold_shallow() } else { this.fold() }
            });
        }
    }
}
