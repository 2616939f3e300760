//! Control instructions: blocks, branches, calls and exceptions.

use std::rc::Rc;

use super::code::{Code, Instruction};
use super::thread::Thread;
use super::{Instance, Reference, Result, Stop, Trap, Undecided, Value};
use crate::wasm::Features;
use crate::wasm::ops::Class;
use crate::wasm::reader::Reader;
use crate::wasm::types::{Heap, Space};

/// Where execution goes after an instruction.
pub(super) enum Flow {
    Next,
    Jump(usize),
    /// To the frame that is now the innermost.
    Leave,
}

#[derive(Clone, Copy)]
pub(super) struct Label {
    /// Its place in its function's `blocks`.
    block: u32,
    /// Where a branch to it goes, how many values it takes there, and the height of the stack under those.
    target: usize,
    arity: u32,
    height: usize,
    /// In a legacy catch arm, the exception that it has caught.
    caught: Option<u32>,
}

pub(super) struct Frame {
    pub code: Rc<Code>,
    pub instance: Rc<Instance>,
    pub body: usize,
    /// Where it goes on when it is the innermost again.
    pub next: usize,
    /// The heights of the two stacks under it.
    pub locals: usize,
    labels: usize,
    results: u32,
}

impl Thread<'_> {
    pub fn control(&mut self, code: &Code, instance: &Instance, at: usize) -> Result<Flow> {
        use Class::*;
        let Instruction { op, x, y, .. } = code.instructions[at];
        let is_null = |thread: &Self| thread.top().reference() == Reference::Null;
        match op.class {
            Unreachable => Err(Trap::Unreachable.into()),
            Block | Loop | Try | TryTable => {
                self.open(code, x, op.class == Loop);
                Ok(Flow::Next)
            }
            If => {
                let (condition, block) = (self.pop_number()?, &code.blocks[x as usize]);
                self.open(code, x, false);
                let otherwise = block.arms.first().map_or(block.end, |arm| arm + 1);
                Ok(if condition != 0 { Flow::Next } else { Flow::Jump(otherwise) })
            }
            Else | Catch | CatchAll => self.branch(0),
            End | Delegate if self.labels.len() > self.frame().labels => {
                self.labels.pop();
                Ok(Flow::Next)
            }
            End if code.is_fragment => {
                self.frames.pop();
                self.has_ended_fragment = true;
                Ok(Flow::Leave)
            }
            End | Return => self.leave(),
            BrTable => {
                let chosen = (u64::from(x) + self.pop_number()?).min(y.into());
                self.branch(code.labels[chosen as usize])
            }
            BrOnNull | BrOnNonNull => {
                let is_null = is_null(self);
                if is_null {
                    self.pop();
                }
                if is_null == (op.class == BrOnNull) { self.branch(x) } else { Ok(Flow::Next) }
            }
            BrOnCast { on_failure } => {
                let has_type = self.store.has_type(self.top().reference(), code.casts[y as usize]);
                if has_type != on_failure { self.branch(x) } else { Ok(Flow::Next) }
            }
            Call { tail } => self.call(instance.address(Space::Function, x), at, tail),
            CallRef { tail } => self.pop_address().and_then(|function| self.call(function, at, tail)),
            CallIndirect { tail } => self.callee(instance, x, y).and_then(|function| self.call(function, at, tail)),
            Throw => {
                let tag = instance.address(Space::Tag, x);
                let count = self.store.types.all[self.store.tags[tag] as usize].params;
                self.store.reserve(count.into(), size_of::<Value>())?;
                let values = self.pop_many(count);
                self.store.allocate(tag as u32, values).and_then(|exception| self.throw(exception))
            }
            ThrowRef => self.pop_address().and_then(|exception| self.throw(exception as u32)),
            Rethrow => {
                let label = self.labels[self.labels.len() - 1 - x as usize];
                self.throw(label.caught.expect("validation has seen the catch"))
            }
            _ => Err(Undecided::Draft.into()),
        }
    }

    fn frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("only a function has control instructions")
    }

    fn open(&mut self, code: &Code, index: u32, is_loop: bool) {
        let block = &code.blocks[index as usize];
        let (target, arity) = if is_loop { (block.start, block.params) } else { (block.end + 1, block.results) };
        let height = self.stack.len() - block.params as usize;
        self.labels.push(Label { block: index, target, arity, height, caught: None });
    }

    /// Drops the values between `height` and the topmost `kept`.
    #[inline]
    fn unwind(&mut self, height: usize, kept: u32) -> Result<()> {
        let first_kept = self.stack.len() - kept as usize;
        if first_kept == height {
            return Ok(());
        }
        self.stack.drain(height..first_kept);
        self.charge(kept.into())
    }

    #[inline]
    pub fn branch(&mut self, depth: u32) -> Result<Flow> {
        let first = self.frame().labels;
        let Some(place) = self.labels.len().checked_sub(depth as usize + 1).filter(|&place| place >= first) else {
            return self.leave();
        };
        let Label { target, arity, height, .. } = self.labels[place];
        self.labels.truncate(place);
        self.unwind(height, arity)?;
        Ok(Flow::Jump(target))
    }

    fn leave(&mut self) -> Result<Flow> {
        let results = self.frame().results;
        self.leave_with(results).map(|()| Flow::Leave)
    }

    /// Pops the innermost frame, and keeps the topmost values.
    fn leave_with(&mut self, kept: u32) -> Result<()> {
        let Frame { locals, labels, .. } = *self.frame();
        self.frames.pop();
        self.labels.truncate(labels);
        self.unwind(locals, kept)
    }

    fn callee(&mut self, instance: &Instance, ty: u32, table: u32) -> Result<usize> {
        let (index, table) = (self.pop_number()?, &self.store.tables[instance.address(Space::Table, table)]);
        let element = usize::try_from(index).ok().and_then(|index| table.elements.get(index));
        let reference = element.ok_or(Trap::UndefinedElement)?.reference();
        let Reference::Function(function) = reference else { return Err(Trap::UninitializedElement.into()) };
        let expected = Heap::concrete(self.store.type_index(instance, ty)).non_null();
        if self.store.has_type(reference, expected) { Ok(function as usize) } else { Err(Trap::CallType.into()) }
    }

    fn call(&mut self, function: usize, at: usize, is_tail: bool) -> Result<Flow> {
        if is_tail {
            self.leave_with(self.store.types.all[self.store.functions[function].ty as usize].params)?;
        } else {
            self.frame().next = at + 1;
        }
        self.enter(function).map(|()| Flow::Leave)
    }

    /// Pushes the frame of a function whose arguments are on the stack.
    pub fn enter(&mut self, address: usize) -> Result<()> {
        let function = &self.store.functions[address];
        let (defined, body) = (self.store.types.all[function.ty as usize], function.body as usize);
        let instance = Rc::clone(&self.store.instances[function.instance]);
        let code = match &function.code {
            Some(code) => Rc::clone(code),
            None => {
                let mut reader =
                    Reader { bytes: &instance.module, position: function.position, features: Features::ALL };
                let code = Rc::new(Code::of_function(self.store, &instance, &mut reader)?);
                Rc::clone(self.store.functions[address].code.insert(code))
            }
        };
        self.make_room(code.locals)?;
        let (locals, labels) = (self.stack.len() - defined.params as usize, self.labels.len());
        self.stack.resize(self.stack.len() + code.locals as usize, Value::default());
        self.frames.push(Frame { code, instance, body, next: 0, locals, labels, results: defined.results });
        Ok(())
    }

    /// Pushes a frame that owns the whole stack.
    pub fn enter_fragment(&mut self, code: Code) {
        let (code, instance) = (Rc::new(code), Rc::clone(&self.store.instances[0]));
        self.frames.push(Frame { code, instance, body: 0, next: 0, locals: 0, labels: 0, results: 0 });
    }

    /// Fails unless so many more values, and one more frame, are within the bounds.
    fn make_room(&mut self, count: u64) -> Result<()> {
        let (bounds, used) = (self.store.bounds, self.stack.len() + self.labels.len());
        if self.frames.len() >= bounds.depth || used as u64 + count > bounds.stack as u64 {
            return Err(Undecided::Stack.into());
        }
        self.store.peak = self.store.peak.max(used + count as usize + 64 * self.frames.len());
        self.charge(count)
    }

    /// Unwinds to the innermost handler that catches the exception.
    fn throw(&mut self, exception: u32) -> Result<Flow> {
        while let Some(frame) = self.frames.last() {
            let (code, instance, first) = (Rc::clone(&frame.code), Rc::clone(&frame.instance), frame.labels);
            while self.labels.len() > first {
                match self.catch(exception, &code, &instance)? {
                    Flow::Next => continue,
                    Flow::Jump(target) => self.frame().next = target,
                    Flow::Leave => {}
                }
                return Ok(Flow::Leave);
            }
            self.leave_with(0)?;
        }
        Err(Stop::Exception)
    }

    /// Pops the innermost label, and lets its block handle the exception. [`Flow::Next`] means that it does not.
    fn catch(&mut self, exception: u32, code: &Code, instance: &Instance) -> Result<Flow> {
        let label = self.labels.pop().expect("the caller has seen it");
        let (block, thrown) = (&code.blocks[label.block as usize], self.store.objects[exception as usize].ty as usize);
        self.charge((block.catches.len() + block.arms.len()) as u64)?;
        let is_caught = |tag: Option<u32>| tag.is_none_or(|tag| instance.address(Space::Tag, tag) == thrown);
        if let Some(clause) = block.catches.iter().find(|clause| is_caught(clause.tag)) {
            self.unpack(exception, label.height, clause.tag.is_some())?;
            self.stack.extend(clause.passes_exception.then(|| Value::from(Reference::Exception(exception))));
            return self.branch(clause.label);
        }
        for &arm in block.arms.iter().filter(|_| label.caught.is_none()) {
            let Instruction { op, x, .. } = code.instructions[arm];
            if op.class == Class::CatchAll || (op.class == Class::Catch && is_caught(Some(x))) {
                self.unpack(exception, label.height, op.class == Class::Catch)?;
                self.labels.push(Label { caught: Some(exception), ..label });
                return Ok(Flow::Jump(arm + 1));
            }
        }
        let Instruction { op, x: skipped, .. } = code.instructions[block.end];
        if op.class == Class::Delegate {
            // The label may lie outside a fragment.
            self.labels.truncate(self.labels.len().saturating_sub(skipped as usize));
        }
        Ok(Flow::Next)
    }

    /// Drops the operands above `height`, and pushes the exception's values if the handler takes them.
    fn unpack(&mut self, exception: u32, height: usize, takes_values: bool) -> Result<()> {
        self.stack.truncate(height);
        if takes_values {
            self.make_room(self.store.objects[exception as usize].fields.len() as u64)?;
            self.stack.extend_from_slice(&self.store.objects[exception as usize].fields);
        }
        Ok(())
    }
}
