//! Writes the bodies of a program, and executes what it has written so far.

use super::program::Program;
use super::swarm::Swarm;
use crate::edit::{sized, write_type};
use crate::generate::choices::Choices;
use crate::generate::model::{Instruction, Local, Scope};
use crate::generate::palette::Palette;
use crate::interpret::{Bounds, Stop, Store, Value};
use crate::wasm::ops::{Class, Op, op};
use crate::wasm::types::{Heap, ValType};

/// The most locals of a function, with its parameters.
const MOST_LOCALS: usize = 80;
pub(super) const END: u8 = op!("end").code as u8;

/// A method that returns `None` has failed, and may have left anything half done. [`Builder::attempt`] takes that back.
pub(super) struct Builder<'a, 'b> {
    pub choose: &'a mut Choices<'b>,
    pub program: &'a Program,
    pub palette: &'a Palette,
    pub swarm: Swarm,
    pub store: Store,
    /// The functions that have yet to be begun, and the bodies of those that are done.
    pub stubs: Vec<u32>,
    pub bodies: Vec<(u32, Vec<u8>)>,
    pub function: Function<'a>,
    /// How many handlers are around the present place, in this function and in its callers.
    pub handlers: usize,
    /// The instruction whose operands are being written.
    pub consumer: &'static Op,
    /// The last constant, to which the next may relate.
    pub last_constant: u64,
    /// How many objects wait for the operand that is being written.
    pub objects: usize,
    /// Whether any function calls itself.
    pub recurses: bool,
}

/// A function, as far as it is written.
#[derive(Clone)]
pub(super) struct Function<'a> {
    pub index: u32,
    pub scope: Scope<'a>,
    pub code: Vec<u8>,
    /// The types of the operands, in all blocks.
    pub types: Vec<ValType>,
    /// How many operands are out of the present statement's reach.
    pub floor: usize,
    /// In dead code, the height at which the stack gives operands of any type.
    pub polymorphic_at: Option<usize>,
    /// The locals from this one on hold a value only for a moment.
    pub first_scratch: usize,
    /// Whether execution gets here. If not, the values mean nothing.
    pub is_running: bool,
    /// How much of the code has been executed, and the values after that: [`MOST_LOCALS`] locals, and the operands.
    pub executed: usize,
    pub values: Vec<Value>,
}

impl<'a> Function<'a> {
    fn new(program: &'a Program, index: u32, arguments: Option<Vec<Value>>) -> Function<'a> {
        let scope = Scope::of_function(program.context(), index as usize);
        let (is_running, mut values) = (arguments.is_some(), arguments.unwrap_or_default());
        values.resize(MOST_LOCALS, Value::default());
        Function {
            index,
            first_scratch: scope.locals.len(),
            scope,
            code: Vec::new(),
            types: Vec::new(),
            floor: 0,
            polymorphic_at: None,
            is_running,
            executed: 0,
            values,
        }
    }

    /// Its body, with the size first.
    fn into_body(self, params: usize) -> Vec<u8> {
        let runs = self.scope.locals[params..].chunk_by(|one, next| one.ty == next.ty);
        let mut contents = vec![runs.clone().count() as u8];
        for run in runs {
            contents.push(run.len() as u8);
            write_type(&mut contents, run[0].ty);
        }
        contents.extend(self.code.into_iter().chain([END]));
        sized(&contents)
    }
}

impl<'a, 'b> Builder<'a, 'b> {
    /// It begins in `run`.
    pub fn new(
        choose: &'a mut Choices<'b>,
        program: &'a Program,
        palette: &'a Palette,
        swarm: Swarm,
    ) -> Option<Builder<'a, 'b>> {
        let mut store = Store::new(Bounds { fuel: swarm.fuel, ..Bounds::PORTABLE });
        let mut stubs: Vec<u32> = program.stubs().collect();
        if program.is_runnable {
            store.instantiate(&program.bytes, &|_, _| None).ok()?;
            stubs.pop();
        }
        Some(Builder {
            choose,
            program,
            palette,
            swarm,
            store,
            stubs,
            bodies: Vec::new(),
            function: Function::new(program, program.entry(), Some(Vec::new())),
            handlers: 0,
            consumer: op!("nop"),
            last_constant: 0,
            objects: 0,
            recurses: false,
        })
    }

    /// Ends `run`, and returns the module.
    pub fn finish(mut self) -> Vec<u8> {
        self.write(&Instruction::with_index(op!("global.get"), self.program.accumulator()));
        self.bodies.push((self.program.entry(), self.function.into_body(0)));
        self.program.with_bodies(&self.bodies)
    }

    /// Writes the body of a stub. With `arguments`, it is executed on those, but the store is left as it was.
    pub fn define(
        &mut self,
        index: u32,
        arguments: Option<Vec<Value>>,
        write: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.stubs.retain(|&stub| stub != index);
        let (callee, snapshot) = (Function::new(self.program, index, arguments), self.store.snapshot());
        let (params, caller) = (callee.scope.locals.len(), std::mem::replace(&mut self.function, callee));
        let outcome = write(self);
        let body = std::mem::replace(&mut self.function, caller).into_body(params);
        self.store.restore(snapshot);
        self.stubs.extend(outcome.is_none().then_some(index));
        outcome?;
        if self.program.is_runnable {
            self.store.define(index, &body).ok()?;
        }
        self.bodies.push((index, body));
        Some(())
    }

    /// Keeps what `write` writes only if that succeeds, and its execution does too. Returns whether it is kept.
    pub fn attempt(&mut self, write: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let (function, snapshot, handlers) = (self.function.clone(), self.store.snapshot(), self.handlers);
        let is_kept = write(self).and_then(|()| self.execute()).is_some();
        if !is_kept {
            (self.function, self.handlers) = (function, handlers);
            self.store.restore(snapshot);
        }
        is_kept
    }

    /// Executes the code that has been written since the last call.
    pub fn execute(&mut self) -> Option<()> {
        let Function { code, executed, values, is_running, .. } = &mut self.function;
        if *is_running && *executed < code.len() {
            *is_running = match self.store.execute(&[&code[*executed..], &[END]].concat(), values) {
                Ok(has_ended) => has_ended,
                Err(Stop::Exception) if self.handlers > 0 => false,
                Err(Stop::Trap(_)) if self.swarm.may_trap => false,
                Err(_) => return None,
            };
            self.store.global_value(self.program.accumulator()).decided().ok()?;
        }
        *executed = code.len();
        Some(())
    }

    /// The value of the topmost operand. It is zero where execution does not get.
    pub fn top_value(&mut self) -> Option<Value> {
        self.execute()?;
        Some(self.function.values.last().copied().filter(|_| self.function.is_running).unwrap_or_default())
    }

    /// Whether code here is worth more than a few instructions.
    pub fn is_worthwhile(&self) -> bool {
        self.function.is_running || !self.program.is_runnable
    }

    pub fn top_type(&self) -> ValType {
        self.function.types.last().copied().unwrap_or(ValType::I32)
    }

    /// Writes an instruction whose effect on the types is the caller's to follow.
    pub fn write(&mut self, instruction: &Instruction) {
        instruction.write(&mut self.function.code);
    }

    /// Writes an instruction whose operands are there, and that is no part of a block's structure.
    pub fn emit(&mut self, instruction: &Instruction) -> Option<()> {
        let Function { types, scope, .. } = &mut self.function;
        let operand = types.iter().rev().nth(usize::from(instruction.op.class == Class::Select));
        let typing = scope.typing(instruction, operand.copied().unwrap_or(ValType::I32))?;
        types.truncate(types.len() - typing.inputs.len());
        types.extend(typing.outputs);
        // Without typed references, no local or block can have the exact type of a `ref.func`.
        if instruction.op.class == Class::RefFunc && scope.context.resolve(*types.last()?).is_err() {
            *types.last_mut()? = Heap::FUNC.nullable();
        }
        self.write(instruction);
        Some(())
    }

    pub fn plain(&mut self, op: &'static Op) -> Option<()> {
        self.emit(&Instruction::new(op))
    }

    pub fn indexed(&mut self, op: &'static Op, index: u32) -> Option<()> {
        self.emit(&Instruction::with_index(op, index))
    }

    pub fn constant(&mut self, ty: ValType, bits: impl Into<u128>) -> Option<()> {
        self.emit(&Instruction::constant(ty, bits.into()))
    }

    /// Applies a binary operator to the topmost operand and a constant. `ops` has it for `i32` and for `i64`.
    pub fn with_constant(&mut self, ops: [&'static Op; 2], bits: u64) -> Option<()> {
        let ty = self.top_type();
        self.constant(ty, bits)?;
        self.plain(ops[usize::from(ty == ValType::I64)])
    }

    /// Declares a local. Code does not read one that is not `is_set`.
    pub fn add_local(&mut self, ty: ValType, is_set: bool) -> Option<u32> {
        let locals = &mut self.function.scope.locals;
        locals.push(Local { ty, is_set });
        (locals.len() <= MOST_LOCALS).then_some(locals.len() as u32 - 1)
    }

    /// Moves the topmost operand to a scratch local, or copies it there with `local.tee`, and returns that local.
    pub fn save(&mut self, op: &'static Op) -> Option<u32> {
        let (ty, Function { scope, first_scratch, .. }) = (self.top_type().with_null(true), &self.function);
        let found = (0..).zip(&scope.locals).skip(*first_scratch).find(|(_, local)| local.ty == ty && local.is_set);
        let local = found.map(|(index, _)| index).or_else(|| self.add_local(ty, true))?;
        self.indexed(op, local).map(|()| local)
    }
}
