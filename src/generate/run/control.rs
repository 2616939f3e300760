//! Statements and blocks.

use super::builder::{Builder, Function};
use crate::generate::model::{Catch, Instruction, Label, Typing};
use crate::wasm::ops::{Class, Op, op};
use crate::wasm::types::{BlockType, Heap, ValType};

const DEEPEST_BLOCK: usize = 7;

impl Builder<'_, '_> {
    /// Writes one of the swarm's instructions, unless that fails. Its results may stay on the stack.
    pub fn statement(&mut self) {
        if let Some(op) = self.choose.among(self.swarm.ops.iter().copied().filter(|op| !op.class.terminates())) {
            self.swarm.size = self.swarm.size.saturating_sub(1);
            let is_chain = op.class == Class::Plain && self.swarm.has_chains && !self.choose.one_in(4);
            self.attempt(|this| if is_chain { this.chain(op) } else { this.step(op) });
        }
    }

    /// Writes `op` on the operands at hand as far as they fit, and on new ones.
    fn step(&mut self, op: &'static Op) -> Option<()> {
        let needs_label = op.name.starts_with("br") || op.class == Class::TryTable;
        if needs_label && !op.class.terminates() && self.choose.coin() {
            let (mut block, mut typing) =
                self.instantiate(op!("block"), ValType::I32, |typing| typing.inputs.is_empty())?;
            if op.class == Class::TryTable && self.choose.one_in(3) {
                (block.block, typing.outputs) = (BlockType::Value(Heap::EXN.nullable()), vec![Heap::EXN.nullable()]);
            }
            return self.block(&block, &typing, Some(op));
        }
        if op == op!("call") && self.program.is_runnable && self.choose.one_in(5) {
            return self.recurse();
        }
        let has_operand = self.function.types.len() > self.function.floor && !self.choose.one_in(4);
        let operand = if has_operand { self.top_type() } else { self.any_type()? };
        let (instruction, typing) = self.instantiate(op, operand, |_| true)?;
        let (Function { types, floor, polymorphic_at, .. }, inputs) = (&mut self.function, &typing.inputs);
        // The last operand of some calls must be aimed at the callee.
        let most = inputs.len() - usize::from(op.name.contains("call_") && !op.name.ends_with("call"));
        if *polymorphic_at == Some(types.len()) && *floor == types.len() {
            types.extend(&inputs[..self.choose.below(most + 2).min(most)]);
        }
        let fits =
            |&count: &usize| self.program.context().types.all_match(&types[types.len() - count..], &inputs[..count]);
        let at_hand = (0..=most.min(types.len() - *floor)).rev().find(fits)?;
        let depth = self.choose.of(&[0, 1, 1, 2, 3]);
        self.perform(&instruction, &typing, at_hand, depth)?;
        if self.swarm.may_trap && !typing.outputs.is_empty() && self.choose.one_in(3) {
            self.plain(op!("drop"))?;
        }
        Some(())
    }

    pub fn any_type(&mut self) -> Option<ValType> {
        self.program.context().resolve(self.palette.value(self.choose)).ok()
    }

    /// Writes code that leaves the stack as it is.
    pub fn aside(&mut self, write: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        let height = self.function.types.len();
        let floor = std::mem::replace(&mut self.function.floor, height);
        write(self)?;
        self.fold_down_to(height)?;
        self.function.floor = floor;
        Some(())
    }

    /// Writes up to `count` statements. It writes few where execution does not get.
    pub fn statements(&mut self, count: usize) -> Option<()> {
        for _ in 0..count {
            if self.swarm.size == 0 || !(self.is_worthwhile() || self.choose.one_in(3)) {
                break;
            }
            if self.choose.one_in(4) {
                self.attempt(|this| this.any_type().and_then(|ty| this.value(ty, 1)));
            }
            self.statement();
            let Function { floor, types, .. } = &self.function;
            if types.len() > floor + self.swarm.pressure || self.choose.one_in(2 * self.swarm.pressure) {
                self.fold_down_to(types.len().saturating_sub(2).max(*floor))?;
            }
        }
        Some(())
    }

    /// Perhaps ends the arm with a branch or the like, which drops the operands that it does not take, and dead code.
    pub fn perhaps_terminate(&mut self) {
        let terminator = self.choose.among(self.swarm.ops.iter().copied().filter(|op| op.class.terminates()));
        let is_handler = self.function.scope.labels.last().is_some_and(|label| label.is_handler);
        let terminator = if is_handler && self.choose.coin() { Some(op!("rethrow")) } else { terminator };
        if terminator.is_some_and(|op| self.choose.coin() && self.attempt(|this| this.step(op))) {
            self.function.types.truncate(self.function.floor);
            self.function.polymorphic_at = Some(self.function.floor);
            for _ in 0..if self.swarm.has_dead_code { self.choose.below(4) } else { 0 } {
                self.statement();
            }
        }
    }

    /// Makes the operands of the arm be of these types. Those that are so already stay.
    pub fn end_with(&mut self, wanted: &[ValType]) -> Option<()> {
        let (Function { types, floor, .. }, defined) = (&self.function, &self.program.context().types);
        let (floor, fitting) =
            (*floor, types[*floor..].iter().zip(wanted).take_while(|(a, b)| defined.matches(**a, **b)));
        let kept = fitting.count();
        while !self.function.is_running && self.function.types.len() > floor + kept && !self.choose.one_in(4) {
            self.plain(op!("drop"))?;
        }
        self.fold_down_to(floor + kept)?;
        if kept > 0 || self.function.polymorphic_at.is_none() || self.choose.one_in(4) {
            wanted[kept..].iter().try_for_each(|&ty| self.value(ty, 1))?;
        }
        self.function.types.splice(floor.., wanted.iter().copied());
        Some(())
    }

    /// Writes a whole block whose operands are there. `first` is to be its first statement.
    ///
    /// Its statements are executed one by one, as far as they run straight on. The whole is then executed anew.
    pub fn block(&mut self, opener: &Instruction, typing: &Typing, first: Option<&'static Op>) -> Option<()> {
        let (class, results) = (opener.op.class, &typing.outputs[..]);
        let params = &typing.inputs[..typing.inputs.len() - usize::from(class == Class::If)];
        let is_taken = class != Class::If || self.top_value()?.bits != 0;
        self.execute().filter(|()| self.function.scope.labels.len() <= DEEPEST_BLOCK)?;
        let (outer, snapshot) = (self.function.clone(), self.store.snapshot());
        self.write(opener);
        self.function.values.truncate(outer.values.len().saturating_sub(usize::from(class == Class::If)));
        self.function.floor = outer.types.len() - typing.inputs.len();
        let types = if class == Class::Loop { params } else { results }.to_vec();
        self.function.scope.labels.push(Label { types, is_handler: false });

        let is_handler = usize::from(matches!(class, Class::Try | Class::TryTable));
        self.handlers += is_handler;
        self.begin_arm(params, outer.is_running && is_taken);
        if let Some(op) = first {
            self.step(op)?;
        }
        let count = self.choose.below(4);
        self.statements(count)?;
        if class == Class::Loop && !self.choose.one_in(6) {
            self.repeat(params)?;
        }
        self.perhaps_terminate();
        self.end_with(results)?;
        self.handlers -= is_handler;

        let mut closer = Instruction::new(op!("end"));
        if class == Class::If && (params != results || (outer.is_running && !is_taken) || self.choose.one_in(3)) {
            self.later_arm(&Instruction::new(op!("else")), params, results, outer.is_running && !is_taken)?;
        } else if class == Class::Try && self.choose.one_in(4) {
            closer = Instruction::with_index(op!("delegate"), self.choose.below(outer.scope.labels.len()) as u32);
        } else if class == Class::Try {
            self.function.scope.labels.last_mut()?.is_handler = true;
            let tag = self.choose.below(self.program.context().tags.len()) as u32;
            if let Some(values) = outer.scope.tag(tag).filter(|_| self.choose.coin()) {
                self.later_arm(&Instruction::with_index(op!("catch"), tag), values, results, false)?;
            }
            if !self.choose.one_in(4) {
                self.later_arm(&Instruction::new(op!("catch_all")), &[], results, false)?;
            }
        }
        self.write(&closer);
        self.store.restore(snapshot);
        let Function { code, types, mut scope, .. } = std::mem::replace(&mut self.function, outer);
        scope.labels.pop();
        (self.function.code, self.function.types, self.function.scope) = (code, types, scope);
        self.execute()
    }

    fn begin_arm(&mut self, params: &[ValType], is_running: bool) {
        let function = &mut self.function;
        function.types.splice(function.floor.., params.iter().copied());
        (function.polymorphic_at, function.is_running, function.executed) = (None, is_running, function.code.len());
    }

    fn later_arm(
        &mut self,
        divider: &Instruction,
        params: &[ValType],
        results: &[ValType],
        is_running: bool,
    ) -> Option<()> {
        self.write(divider);
        self.begin_arm(params, is_running);
        self.statements(2)?;
        self.perhaps_terminate();
        self.end_with(results)
    }

    /// Branches back to the innermost loop a few times.
    fn repeat(&mut self, params: &[ValType]) -> Option<()> {
        self.end_with(params)?;
        self.execute()?;
        let (counter, rounds) = (self.add_local(ValType::I32, false)? as u8, self.choose.of(&[2, 2, 3, 5, 17]));
        // local.get, i32.const 1, i32.add, local.tee, i32.const, i32.lt_u, br_if 0
        self.function.code.extend([0x20, counter, 0x41, 1, 0x6a, 0x22, counter, 0x41, rounds, 0x49, 0x0d, 0]);
        self.function.executed = self.function.code.len();
        Some(())
    }

    /// Gives a `try_table` some of the clauses that the labels around it allow.
    pub fn choose_catches(&mut self, try_table: &mut Instruction) {
        let (scope, mut probe) = (&self.function.scope, try_table.clone());
        try_table.catches.clear();
        for _ in 0..8 {
            let tag = self.choose.among((0..scope.context.tags.len() as u32).map(Some).chain([None])).flatten();
            let label = self.choose.below(scope.labels.len().min(3)) as u32;
            probe.catches = vec![Catch { tag, passes_exception: self.choose.coin(), label }];
            try_table.catches.extend(scope.typing(&probe, ValType::I32).and(probe.catches.pop()));
        }
    }
}
