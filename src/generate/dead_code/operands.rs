//! Putting values on the stack, and taking them off.

use super::{Body, Fault};
use crate::edit::write_type;
use crate::generate::model::Instruction;
use crate::generate::palette::canonical;
use crate::wasm::ops::op;
use crate::wasm::types::{Heap, ValType};

fn is_bottom(ty: ValType) -> bool {
    ty == ValType::BOTTOM || ty.heap() == Some(Heap::BOTTOM)
}

impl Body<'_, '_> {
    /// Whether the stack, as it is, has operands of these types.
    pub(super) fn fits(&self, inputs: &[ValType]) -> bool {
        let (stack, types) = (&self.frame.stack, &self.scope.context.types);
        (self.frame.polymorphic || stack.len() >= inputs.len())
            && stack.iter().rev().zip(inputs.iter().rev()).all(|(&found, &wanted)| types.matches(found, wanted))
    }

    /// Makes the stack fit `inputs`, by keeping what fits and leaving out what dead code may lack.
    pub(super) fn supply(&mut self, inputs: &[ValType]) {
        let may_lack = self.frame.polymorphic && self.frame.stack.is_empty();
        if !inputs.is_empty() && self.takes(Fault::WrongOperand) {
            let wrong = self.choose.below(inputs.len());
            let first = if may_lack { self.choose.within(0..=wrong) } else { 0 };
            self.supply_all(&inputs[first..wrong]);
            let ty = self.near_miss(inputs[wrong], |types, ty| !types.matches(ty, inputs[wrong]));
            self.push_value(ty);
            return self.supply_all(&inputs[wrong + 1..]);
        }
        if !inputs.is_empty() && !self.frame.polymorphic && self.takes(Fault::MissingOperand) {
            return self.supply_all(&inputs[1..]);
        }
        if self.fits(inputs) && !(may_lack && self.choose.coin()) {
            return;
        }
        let kept = if may_lack {
            self.choose.below(inputs.len())
        } else {
            (1..inputs.len()).rev().find(|&kept| self.fits(&inputs[..kept])).unwrap_or_default()
        };
        self.supply_all(&inputs[kept..]);
    }

    /// Pushes a value for each type, now and then of a strict subtype.
    pub(super) fn supply_all(&mut self, inputs: &[ValType]) {
        let context = self.scope.context;
        for &wanted in inputs {
            if is_bottom(wanted) {
                // Nothing has that type but what dead code lacks, and so it lacks the operands before it too.
                self.unreachable();
            } else if wanted.is_reference() && self.choose.one_in(3) {
                let subtype = self.palette.find(self.choose, context, |ty| context.types.matches(ty, wanted));
                self.push_value(subtype.unwrap_or(wanted));
            } else {
                self.push_value(wanted);
            }
        }
    }

    /// Pushes a value of exactly this type, which is as written.
    pub(super) fn push_value(&mut self, written: ValType) {
        let (context, ty) = (self.scope.context, canonical(self.scope.context, written));
        if let Some(local) = self.scope.locals.iter().position(|local| local.is_set && local.ty == ty) {
            Instruction::with_index(op!("local.get"), local as u32).write(&mut self.code);
        } else if context.resolve(written).is_err() {
            // An instruction may take a type that the features do not let a module write.
            return self.unreachable();
        } else if ty.is_defaultable() {
            Instruction::constant(written, 0).write(&mut self.code);
        } else if self.notes.is_some() {
            // A compiler would skip all that follows the block below.
            Instruction::constant(written, 0).write(&mut self.code);
            Instruction::new(op!("ref.as_non_null")).write(&mut self.code);
        } else {
            // block (result ty) unreachable end
            self.code.push(0x02);
            write_type(&mut self.code, written);
            self.code.extend([0x00, 0x0b]);
        }
        self.frame.stack.push(ty);
    }

    /// A type for which `misses` holds, mostly one of the same hierarchy as `near`.
    fn near_miss(
        &mut self,
        near: ValType,
        misses: impl Fn(&crate::wasm::defined::DefinedTypes, ValType) -> bool,
    ) -> ValType {
        let (context, types) = (self.scope.context, &self.scope.context.types);
        let hierarchy = |ty: ValType| ty.heap().map(|heap| types.top(heap));
        let closeness = self.choose.below(4);
        let is_close = |ty: ValType| match closeness {
            0 => ty.heap() == near.heap(),
            1 | 2 => hierarchy(ty) == hierarchy(near),
            _ => true,
        };
        let close = self.palette.find(self.choose, context, |ty| is_close(ty) && misses(types, ty));
        close.or_else(|| self.palette.find(self.choose, context, |ty| misses(types, ty))).unwrap_or(ValType::I32)
    }

    fn store(&mut self, written: ValType) {
        let local = self.declare(written);
        self.append_simple(&Instruction::with_index(op!("local.set"), local), &[written], &[]);
    }

    /// Takes the top operand as the tightest type that can be written, which tests what a validator thinks it is.
    pub(super) fn store_top(&mut self) {
        let (context, Some(&top)) = (self.scope.context, self.frame.stack.last()) else { return };
        let exact = self.palette.find(self.choose, context, |ty| ty == top);
        match exact.or_else(|| self.palette.find(self.choose, context, |ty| context.types.matches(top, ty))) {
            Some(ty) => self.store(ty),
            None => self.drop_top(),
        }
    }

    fn drop_top(&mut self) {
        self.append_simple(&Instruction::new(op!("drop")), &[ValType::BOTTOM], &[]);
    }

    pub(super) fn discard_operands(&mut self) {
        let way = if self.has_ended_block && !self.choose.one_in(4) { 0 } else { self.choose.below(4) };
        while !self.frame.stack.is_empty() {
            match way {
                0 => self.unreachable(),
                1 => self.drop_top(),
                _ => self.store_top(),
            }
        }
        // Keeps the body short: the results then need not be pushed.
        if way == 0 && !self.frame.polymorphic {
            self.unreachable();
        }
    }

    /// Takes one of the top operands as a type that it does not match.
    pub(super) fn misuse_result(&mut self) {
        let depth = self.choose.below(self.frame.stack.len().min(3));
        let Some(&found) = self.frame.stack.iter().rev().nth(depth).filter(|&&ty| ty != ValType::BOTTOM) else {
            return;
        };
        self.takes(Fault::WrongUse);
        (0..depth).for_each(|_| self.drop_top());
        let ty = self.near_miss(found, |types, ty| !types.matches(found, ty));
        self.store(ty);
    }
}
