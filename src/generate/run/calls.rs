//! Functions, each written when it is first called, and the `run` that calls them all.

use std::collections::BTreeMap;

use super::builder::Builder;
use crate::generate::model::Instruction;
use crate::interpret::{Reading, Value};
use crate::wasm::Feature;
use crate::wasm::ops::{Class, op};
use crate::wasm::types::ValType;

/// `run` has at most so many calls, which keeps it within the interpreter's fuel.
const MOST_CALLS: usize = 24;

impl Builder<'_, '_> {
    /// Calls each function with edges for arguments, folds the results and what has changed in the store, and returns
    /// the module. A call that traps or is undecided is left out.
    pub fn call_everything(mut self) -> Vec<u8> {
        let (before, count) = (self.store.readings(), self.program.entry() as usize);
        let (first, rounds) = (self.choose.below(count.saturating_sub(MOST_CALLS)), self.choose.of(&[2, 3, 3, 6, 16]));
        for nth in 0..(count * rounds).min(MOST_CALLS) {
            let call = Instruction::with_index(op!("call"), ((first + nth) % count) as u32);
            if self.function.is_running {
                self.attempt(|this| {
                    // No function recurses while it is being written.
                    if nth >= count && this.recurses {
                        let depth = this.choose.of(&[1u8, 2, 5, 30]);
                        this.constant(ValType::I32, depth)?;
                        this.indexed(op!("global.set"), this.program.depth())?;
                    }
                    this.perform(&call, &this.function.scope.typing(&call, ValType::I32)?, 0, 0)?;
                    this.fold_down_to(0)
                });
            }
        }
        let key = |&((op, index, position), _): &Reading| (op.id, index, position);
        let (mut earlier, mut places) =
            (BTreeMap::from_iter(before.iter().map(|it| (key(it), *it))), self.store.readings());
        places.retain(|place| earlier.remove(&key(place)) != Some(*place) || self.store.shape(place.1).is_some());
        // What is left are the words that have become zero.
        places.extend(earlier.into_values());
        if self.function.is_running {
            self.fold_places(&places);
        }
        self.finish()
    }

    /// Writes the functions without executing them. Of very many, the rest stay stubs.
    pub fn define_stubs(&mut self) {
        for stub in self.stubs.clone().into_iter().take(1000) {
            self.define(stub, None, Builder::body);
        }
    }

    fn body(&mut self) -> Option<()> {
        for _ in 0..self.choose.below(self.swarm.pressure + 1) {
            self.attempt(|this| {
                let ty = this.any_type()?;
                if !ty.is_defaultable() || !this.choose.one_in(4) {
                    this.value(ty, 1)?;
                    let local = this.add_local(ty, true)?;
                    return this.indexed(op!("local.set"), local);
                }
                this.add_local(ty, true).map(drop)
            });
        }
        self.function.first_scratch = self.function.scope.locals.iter().take_while(|local| local.is_set).count();
        self.statements(self.swarm.size / (self.stubs.len() + 1) + 1)?;
        self.swarm.size += 1;
        if self.program.is_runnable && !self.choose.one_in(4) {
            self.aside(Builder::fold_locals)?;
        }
        self.perhaps_terminate();
        self.end_with(&self.function.scope.labels[0].types.clone())
    }

    /// Makes a call be of a later function than the present one, so that there is no cycle. An indirect call keeps its
    /// callee in `bits`.
    pub fn choose_callee(&mut self, call: &mut Instruction) -> Option<()> {
        let callee = self.choose.among(self.function.index + 1..self.program.entry())?;
        let is_direct = matches!(call.op.class, Class::Call { .. });
        let index = if is_direct { callee } else { self.program.context().functions[callee as usize] };
        (call.indices, call.bits) = ([index, 0], callee.into());
        Some(())
    }

    /// Writes a call whose `count` arguments are there, and its callee if that is a stub.
    pub fn call(&mut self, call: &Instruction, count: usize) -> Option<()> {
        let callee = if let Class::Call { .. } = call.op.class { call.indices[0] } else { call.bits as u32 };
        self.execute()?;
        if self.function.is_running && self.stubs.contains(&callee) {
            let arguments: Vec<Value> = self.function.values[self.function.values.len() - count..].to_vec();
            self.define(callee, Some(arguments), Builder::body)?;
        }
        match call.op.class {
            // The first table begins with the functions, in their order.
            Class::CallIndirect { .. } => {
                let miss = if self.swarm.may_trap { self.choose.below(10) as u32 } else { 0 };
                self.constant(self.program.context().tables[0].address, callee + miss)?;
            }
            Class::CallRef { .. } => self.indexed(op!("ref.func"), callee)?,
            _ => return self.emit(call),
        }
        let way = self.choose.of(&super::ways::WAYS);
        self.send(way)?;
        self.emit(call)
    }

    /// Makes the present function call itself while the global for the depth lasts.
    pub fn recurse(&mut self) -> Option<()> {
        let is_tail = self.program.context().features.has(Feature::TailCall) && self.choose.coin();
        let call = Instruction::with_index(if is_tail { op!("return_call") } else { op!("call") }, self.function.index);
        let (typing, depth) = (self.function.scope.typing(&call, ValType::I32)?, self.program.depth());
        self.execute()?;
        let outer = self.function.clone();
        self.function.is_running = false;
        self.write(&Instruction::with_index(op!("global.get"), depth));
        self.write(&Instruction::new(op!("if")));
        self.function.polymorphic_at = None;
        self.aside(|this| {
            this.indexed(op!("global.get"), depth)?;
            this.with_constant([op!("i32.sub"); 2], 1)?;
            this.indexed(op!("global.set"), depth)?;
            typing.inputs.iter().try_for_each(|&ty| this.value(ty, 0))?;
            this.emit(&call)
        })?;
        self.write(&Instruction::new(op!("end")));
        let function = &mut self.function;
        (function.is_running, function.executed, function.polymorphic_at) =
            (outer.is_running, outer.executed, outer.polymorphic_at);
        self.recurses = true;
        Some(())
    }
}
