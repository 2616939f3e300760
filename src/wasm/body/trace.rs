//! Replays a function up to a fault, to show the stack there and where its values came from.

use super::{Checker, Scratch};
use crate::wasm::context::Context;
use crate::wasm::ops::Op;
use crate::wasm::reader::Reader;
use crate::wasm::types::{Space, ValType};
use crate::wasm::{Error, Validator, module};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub ty: ValType,
    pub producer: &'static Op,
}

/// The state just before an instruction.
#[derive(Debug)]
pub(crate) struct Trace {
    /// The operands of the current block, lowest first.
    pub operands: Vec<Operand>,
    /// The index of the first of these operands in the whole stack.
    pub base: usize,
    pub polymorphic: bool,
}

/// Tracing gives up above this stack height. A few kilobytes of code can push millions of operands, and a trace stores
/// far more for each than the checker does.
const TALLEST_STACK: usize = 1 << 18;

/// Replays a function, and returns the state before the first instruction for whose index and offset `has_arrived`
/// holds. Returns `None` if an error comes first, or the stack grows too tall.
pub(crate) fn trace(
    context: &Context,
    scratch: &mut Scratch,
    body: Reader<'_>,
    function: u32,
    has_arrived: impl Fn(usize, usize) -> bool,
) -> Option<Trace> {
    let mut checker = Checker::for_function(context, scratch, body, function).ok()?;
    let mut origins = vec![None; checker.height];
    for number in 0.. {
        if checker.finished || has_arrived(number, checker.reader.position) {
            break;
        }
        checker.low_water = checker.height;
        let op = checker.next().ok().filter(|_| checker.height <= TALLEST_STACK)?;
        origins.truncate(checker.low_water);
        origins.extend((origins.len()..checker.height).map(|_| Some(op)));
    }
    let base = checker.frame.base as usize;
    let operand = |slot: usize| origins[slot].map(|producer| Operand { ty: checker.scratch.slots[slot], producer });
    Some(Trace {
        operands: (base..checker.height).map(operand).collect::<Option<_>>()?,
        base,
        polymorphic: checker.frame.polymorphic,
    })
}

/// What one instruction does to the stack.
pub(crate) struct Step {
    /// The number of operands in the current block before the instruction.
    pub available: usize,
    pub popped: usize,
    pub pushed: Vec<ValType>,
    /// For an `else` or a `catch`, the types that the preceding arm must leave on the stack.
    pub results: Vec<ValType>,
}

impl Validator {
    /// Returns a step for each instruction of the `nth` body, up to the body's first fault. `bytes` must be the module
    /// that was validated last.
    pub(crate) fn steps(&self, bytes: &[u8], nth: usize) -> Vec<Step> {
        let (context, mut scratch, mut steps) = (self.context(), Scratch::default(), Vec::new());
        let imported = context.imports.iter().filter(|import| import.space == Space::Function).count();
        let body = module::bodies(bytes, context.features).nth(nth);
        let checker =
            body.and_then(|body| Checker::for_function(context, &mut scratch, body, (imported + nth) as u32).ok());
        let Some(mut checker) = checker else { return steps };
        while !checker.finished {
            let (height, available, frame) = (checker.height, checker.available(), checker.frame);
            checker.low_water = height;
            let Ok(op) = checker.next() else { break };
            let pushed = checker.scratch.slots[checker.low_water..checker.height].to_vec();
            let results =
                if op.class.divides_block() { context.types.list(&frame.results).to_vec() } else { Vec::new() };
            steps.push(Step { available, popped: height - checker.low_water, pushed, results });
        }
        steps
    }

    /// Returns the instruction that pushed the operand that `error` is about. `bytes` must be the module that was
    /// validated last.
    pub(crate) fn producer(&mut self, bytes: &[u8], error: &Error) -> Option<&'static Op> {
        let trace = self.trace(bytes, error)?;
        Some(trace.operands.get(error.slot()?.checked_sub(trace.base)?)?.producer)
    }
}
