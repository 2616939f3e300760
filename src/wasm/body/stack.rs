//! The operand stack, which is polymorphic below the operands of a block that has become unreachable.

use super::{Checker, PADDING};
use crate::wasm::error::{Error, Expected, Result};
use crate::wasm::limits::Limit;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};

impl Checker<'_> {
    /// The number of operands in the current block.
    #[inline]
    pub(super) fn available(&self) -> usize {
        self.height - self.frame.base as usize
    }

    #[inline]
    pub(super) fn lower_to(&mut self, height: usize) {
        self.height = height;
        self.low_water = self.low_water.min(height);
    }

    #[cold]
    fn grow(&mut self, height: usize) -> Result<()> {
        let limits = &self.context.limits;
        limits.check(Limit::StackHeight, (height - PADDING) as u64)?;
        let most = limits.get(Limit::StackHeight).saturating_add(PADDING as u64);
        self.scratch.slots.resize(((height as u64 * 2).max(64).min(most)) as usize, ValType::FLOOR);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, ty: ValType) -> Result<()> {
        if self.height >= self.scratch.slots.len() {
            self.grow(self.height + 1)?;
        }
        self.scratch.slots[self.height] = ty;
        self.height += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push_all(&mut self, types: &[ValType]) -> Result<()> {
        match *types {
            [] => Ok(()),
            [ty] => self.push(ty),
            _ => {
                let height = self.height + types.len();
                if height > self.scratch.slots.len() {
                    self.grow(height)?;
                }
                self.scratch.slots[self.height..height].copy_from_slice(types);
                self.height = height;
                Ok(())
            }
        }
    }

    /// An error about the operand in `slot`, or about a missing one.
    #[cold]
    pub(super) fn bad_operand(&self, rule: Rule, expected: Option<Expected>, slot: Option<usize>) -> Error {
        let message = if rule == Rule::StackSurplus { "more values than the block's results" } else { "type mismatch" };
        let mut error = Error::new(rule, message);
        (error.0.expected, error.0.found, error.0.slot) = (expected, slot.map(|slot| self.scratch.slots[slot]), slot);
        error
    }

    /// Pops an operand for which `fits` holds. In dead code, a missing operand has the bottom type, which fits
    /// anything.
    #[inline]
    pub(super) fn pop_where(&mut self, expected: Expected, fits: impl FnOnce(ValType) -> bool) -> Result<ValType> {
        let slot = self.height - 1;
        match self.scratch.slots[slot] {
            ValType::FLOOR if self.frame.polymorphic => Ok(ValType::BOTTOM),
            ValType::FLOOR => Err(self.bad_operand(Rule::StackUnderflow, Some(expected), None)),
            found if found == ValType::BOTTOM || fits(found) => {
                self.lower_to(slot);
                Ok(found)
            }
            _ => Err(self.bad_operand(Rule::TypeMismatch, Some(expected), Some(slot))),
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, expected: ValType) -> Result<ValType> {
        if self.scratch.slots[self.height - 1] == expected {
            self.lower_to(self.height - 1);
            return Ok(expected);
        }
        self.pop_subtype(expected)
    }

    #[inline(never)]
    fn pop_subtype(&mut self, expected: ValType) -> Result<ValType> {
        let types = &self.context.types;
        self.pop_where(Expected::Type(expected), |found| types.matches(found, expected))
    }

    /// Pops any reference, and returns its heap type.
    pub(super) fn pop_reference(&mut self) -> Result<Heap> {
        Ok(self.pop_where(Expected::Reference, ValType::is_reference)?.heap().unwrap_or(Heap::BOTTOM))
    }

    /// Pops operands of these types, which are given topmost first. It stops at the block's floor, so that a long list
    /// costs nothing in dead code.
    #[inline]
    pub(super) fn pop_reversed(&mut self, types: impl Iterator<Item = ValType>) -> Result<()> {
        types.take(self.available() + 1).try_for_each(|ty| self.pop(ty).map(drop))
    }

    #[inline]
    pub(super) fn pop_all(&mut self, types: &[ValType]) -> Result<()> {
        const WORTH_COMPARING_AT_ONCE: usize = 16;
        if types.len() >= WORTH_COMPARING_AT_ONCE && self.top_equals(types) {
            self.lower_to(self.height - types.len());
            return Ok(());
        }
        self.pop_reversed(types.iter().rev().copied())
    }

    #[inline(never)]
    fn top_equals(&self, types: &[ValType]) -> bool {
        let Some(start) = self.height.checked_sub(types.len()) else { return false };
        // With no early exit the loop vectorises.
        self.scratch.slots[start..self.height].iter().zip(types).fold(0, |difference, (a, b)| difference | (a.0 ^ b.0))
            == 0
    }

    /// Checks an instruction of type `inputs -> outputs`.
    #[inline(always)]
    pub(super) fn apply(&mut self, inputs: &[ValType], outputs: &[ValType]) -> Result<()> {
        self.pop_all(inputs)?;
        self.push_all(outputs)
    }

    /// Checks an instruction that takes `inputs` and never falls through, and marks the code after it as dead.
    pub(super) fn terminate(&mut self, inputs: &[ValType]) -> Result<()> {
        self.pop_all(inputs)?;
        self.lower_to(self.frame.base as usize);
        (self.frame.polymorphic, self.frame.dead) = (true, true);
        Ok(())
    }
}
