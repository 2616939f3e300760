//! The stacks of a computation, and the loop that executes its instructions. Nothing here recurses.

use std::rc::Rc;

use super::code::{Code, Instruction};
use super::control::{Flow, Frame, Label};
use super::numeric::{self, Operator};
use super::{Extern, Instance, Reference, Result, Store, Trap, Undecided, Value};
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::Space;

/// An instruction that copies so many bytes or values takes one more unit of fuel.
const COPIED_PER_FUEL: u64 = 16;
/// Most calls need no more values than this.
const USUAL_STACK: usize = 64;

pub(super) struct Thread<'a> {
    pub store: &'a mut Store,
    /// The locals and the operands of all frames.
    pub stack: Vec<Value>,
    pub labels: Vec<Label>,
    pub frames: Vec<Frame>,
    /// That of the last instruction, for its event.
    pub access: Option<Access>,
    pub has_ended_fragment: bool,
    fuel: u64,
    operators: &'static [Option<Operator>],
}

/// One execution of an instruction.
#[derive(Clone, Debug)]
pub(crate) struct Event {
    /// Its function's place among the module's bodies, and its own place in that.
    pub body: usize,
    pub at: usize,
    pub op: &'static Op,
    /// The top of the stack before it, and after it unless it stopped. The topmost value is last.
    pub before: [Value; 5],
    pub after: Option<[Value; 2]>,
    pub access: Option<Access>,
}

/// The bytes that a load or an atomic instruction has read, or that a store has written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    pub memory: u32,
    pub address: u64,
    pub size: usize,
    pub bits: u128,
}

impl Store {
    /// `function` must be one, and the arguments must have its types.
    pub fn invoke(&mut self, function: Extern, arguments: &[Value]) -> Result<Vec<Value>> {
        Thread::new(self).invoke(function.address as usize, arguments)
    }
}

impl<'a> Thread<'a> {
    pub fn new(store: &'a mut Store) -> Thread<'a> {
        let (fuel, operators) = (store.bounds.fuel, numeric::operators());
        Thread {
            store,
            stack: Vec::new(),
            labels: Vec::new(),
            frames: Vec::new(),
            access: None,
            has_ended_fragment: false,
            fuel,
            operators,
        }
    }

    pub fn invoke(mut self, function: usize, arguments: &[Value]) -> Result<Vec<Value>> {
        self.stack.reserve(USUAL_STACK);
        self.labels.reserve(USUAL_STACK / 4);
        self.stack.extend_from_slice(arguments);
        self.enter(function)?;
        self.run()?;
        Ok(self.stack)
    }

    /// Executes until no frame is left.
    pub fn run(&mut self) -> Result<()> {
        while let Some(frame) = self.frames.last() {
            let (code, instance) = (Rc::clone(&frame.code), Rc::clone(&frame.instance));
            let (next, locals, body) = (frame.next, frame.locals, frame.body);
            if self.store.trace.is_some() {
                self.resume_traced(&code, &instance, next, locals, body)?;
            } else {
                self.resume(&code, &instance, next, locals)?;
            }
        }
        Ok(())
    }

    /// The value of a constant expression.
    pub fn evaluate(mut self, code: &Code, instance: &Instance) -> Result<Value> {
        for at in 0..code.instructions.len() - 1 {
            self.step(code, instance, at, 0)?;
        }
        Ok(self.pop())
    }

    /// Executes the innermost frame, whose locals begin at `locals`, until another is the innermost.
    fn resume(&mut self, code: &Code, instance: &Instance, mut at: usize, locals: usize) -> Result<()> {
        loop {
            match self.step(code, instance, at, locals)? {
                Flow::Next => at += 1,
                Flow::Jump(target) => at = target,
                Flow::Leave => return Ok(()),
            }
        }
    }

    fn resume_traced(
        &mut self,
        code: &Code,
        instance: &Instance,
        mut at: usize,
        locals: usize,
        body: usize,
    ) -> Result<()> {
        loop {
            let before = self.top_values();
            let flow = self.step(code, instance, at, locals);
            let after = flow.is_ok().then(|| self.top_values());
            let event = Event { body, at, op: code.instructions[at].op, before, after, access: self.access.take() };
            self.store.trace.get_or_insert_default().push(event);
            match flow? {
                Flow::Next => at += 1,
                Flow::Jump(target) => at = target,
                Flow::Leave => return Ok(()),
            }
        }
    }

    fn top_values<const N: usize>(&self) -> [Value; N] {
        std::array::from_fn(|nth| (self.stack.len() + nth).checked_sub(N).map(|at| self.stack[at]).unwrap_or_default())
    }

    #[inline(always)]
    fn step(&mut self, code: &Code, instance: &Instance, at: usize, locals: usize) -> Result<Flow> {
        use Class::*;
        let instruction @ &Instruction { op, x, .. } = &code.instructions[at];
        self.fuel = self.fuel.checked_sub(1).ok_or(Undecided::Fuel)?;
        match op.class {
            Const(_) => self.push(instruction.wide),
            LocalGet => self.push(self.stack[locals + x as usize]),
            LocalSet => self.stack[locals + x as usize] = self.pop(),
            LocalTee => self.stack[locals + x as usize] = self.top(),
            GlobalGet => self.push(self.store.globals[instance.address(Space::Global, x)].1),
            GlobalSet => self.store.globals[instance.address(Space::Global, x)].1 = self.pop(),
            Drop => _ = self.pop(),
            Select | SelectTyped => {
                let (condition, second, first) = (self.pop_number()?, self.pop(), self.pop());
                self.push(if condition != 0 { first } else { second });
            }
            Plain | Lane { .. } | Shuffle => match self.operator(op) {
                Some(operator) => operator.execute(instruction, &mut self.stack, self.store.bounds.chooses)?,
                None => self.plain_reference(op)?,
            },
            Fence => {}
            Access { .. } | LaneAccess { .. } => self.access(instruction, instance)?,
            AtomicAccess { .. } => self.atomic_access(instruction, instance)?,
            MemorySize | MemoryGrow | MemoryFill | MemoryCopy | MemoryInit | DataDrop => {
                self.memory(instruction, instance)?
            }
            TableGet | TableSet | TableSize | TableGrow | TableFill | TableCopy | TableInit | ElemDrop => {
                self.table(instruction, instance)?;
            }
            RefNull | RefIsNull | RefFunc | RefAsNonNull | RefTest { .. } | RefCast { .. } | Convert { .. } => {
                self.reference(instruction, code, instance)?;
            }
            StructNew | StructNewDefault | ArrayNew | ArrayNewDefault | ArrayNewFixed | ArrayNewData | ArrayNewElem => {
                self.new_aggregate(instruction, instance)?;
            }
            StructGet { .. } | StructSet | ArrayGet { .. } | ArraySet => self.field(instruction, instance)?,
            ArrayFill | ArrayCopy | ArrayInitData | ArrayInitElem => self.write_array(instruction, instance)?,
            BrIf if self.pop_number()? == 0 => {}
            Br | BrIf => return self.branch(x),
            _ => return self.control(code, instance, at),
        }
        Ok(Flow::Next)
    }

    #[inline]
    pub fn operator(&self, op: &Op) -> Option<&'static Operator> {
        self.operators[usize::from(op.id)].as_ref()
    }

    /// Takes the fuel for copying so many bytes or values.
    #[inline]
    pub fn charge(&mut self, count: u64) -> Result<()> {
        self.fuel = self.fuel.checked_sub(count / COPIED_PER_FUEL).ok_or(Undecided::Fuel)?;
        Ok(())
    }

    #[inline]
    pub fn push(&mut self, value: impl Into<Value>) {
        self.stack.push(value.into());
    }

    #[inline]
    pub fn pop(&mut self) -> Value {
        self.stack.pop().expect("validation has seen the operand")
    }

    #[inline]
    pub fn top(&self) -> Value {
        *self.stack.last().expect("validation has seen the operand")
    }

    /// A condition, an address or a length, on which the course of the computation depends.
    #[inline]
    pub fn pop_number(&mut self) -> Result<u64> {
        self.pop().decided().map(|bits| bits as u64)
    }

    /// Three such numbers, in the order in which they were pushed.
    pub fn pop_three(&mut self) -> Result<[u64; 3]> {
        let (third, second, first) = (self.pop_number()?, self.pop_number()?, self.pop_number()?);
        Ok([first, second, third])
    }

    pub fn pop_many(&mut self, count: u32) -> Vec<Value> {
        self.stack.split_off(self.stack.len() - count as usize)
    }

    /// The address of a function, an object or an exception.
    pub fn pop_address(&mut self) -> Result<usize> {
        match self.pop().reference() {
            Reference::Function(address) | Reference::Object(address) | Reference::Exception(address) => {
                Ok(address as usize)
            }
            _ => Err(Trap::Null.into()),
        }
    }
}
