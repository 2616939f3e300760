//! Decodes and type-checks code in one pass.
//!
//! `step` dispatches to the rules, which have one file for each topic. `fast` handles the commonest instructions, and
//! leaves everything else, including every error, to `step`.
//!
//! `step` and its topic files hold the rules. `fast` repeats the commonest with its state in registers. It never reports an
//! error, but stops and leaves the instruction to `step`, and a property test holds the two equal. Taking a constant or a
//! `local.get` together with the next instruction is no faster, since that branch is as hard to predict.

mod aggregate;
mod constant;
mod continuation;
mod control;
mod descriptor;
mod fast;
mod locals;
mod stack;
mod step;
mod storage;
mod trace;

pub(crate) use constant::check_constant;
#[cfg(feature = "harness")]
pub(crate) use trace::Step;
pub(crate) use trace::{Trace, trace};

use super::context::Context;
use super::defined::TypeList;
use super::error::{Error, Result};
use super::features::Feature;
use super::limits::Limit;
use super::ops::{Op, OpSet};
use super::reader::Reader;
use super::skim::Construct;
use super::types::ValType;

/// An open block.
#[derive(Clone, Copy, Debug)]
struct Frame {
    params: TypeList,
    results: TypeList,
    /// The height of the stack below the block's operands, including the block's `FLOOR` marker.
    base: u32,
    /// How many locals had been initialised when it began.
    initialized: u32,
    construct: Construct,
    /// Whether an instruction such as `br` or `unreachable` has made this block's stack polymorphic.
    polymorphic: bool,
    /// Whether it or a block around it is polymorphic.
    dead: bool,
}

impl Frame {
    /// The types that a branch to it carries.
    #[inline]
    fn label(&self) -> TypeList {
        if self.construct == Construct::Loop { self.params } else { self.results }
    }
}

/// The buffers that checking needs, kept from one function and module to the next.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// The storage of the operand stack. `Checker::height` says how much of it is in use.
    slots: Vec<ValType>,
    /// The blocks around the current one.
    outer: Vec<Frame>,
    locals: locals::Locals,
    /// The functions that the current constant expression names.
    named_functions: Vec<u32>,
    pub open: Vec<Construct>,
    pub export_keys: Vec<u64>,
    pub dead_ops: OpSet,
}

struct Checker<'a> {
    context: &'a Context,
    scratch: &'a mut Scratch,
    reader: Reader<'a>,
    height: usize,
    /// The lowest height of the stack since this was last reset. A trace resets it before each instruction, so that the
    /// operands above it are those that the instruction pushed.
    low_water: usize,
    frame: Frame,
    returns: TypeList,
    is_constant: bool,
    /// Whether the constant expression is part of a segment.
    in_segment: bool,
    finished: bool,
}

/// The number of `FLOOR` markers under the outermost block. They let the fast path read three operands without testing
/// the height.
const PADDING: usize = 3;

impl<'a> Checker<'a> {
    fn new(context: &'a Context, scratch: &'a mut Scratch, reader: Reader<'a>, results: TypeList) -> Checker<'a> {
        scratch.outer.clear();
        scratch.locals.clear();
        if scratch.slots.is_empty() {
            scratch.slots.resize(PADDING, ValType::FLOOR);
        }
        let frame = Frame {
            params: TypeList::EMPTY,
            results,
            base: PADDING as u32,
            initialized: 0,
            construct: Construct::Block,
            polymorphic: false,
            dead: false,
        };
        Checker {
            context,
            scratch,
            reader,
            height: PADDING,
            low_water: PADDING,
            frame,
            returns: results,
            is_constant: false,
            in_segment: false,
            finished: false,
        }
    }

    /// A checker at the first instruction of a function's body.
    #[inline]
    fn for_function(
        context: &'a Context,
        scratch: &'a mut Scratch,
        body: Reader<'a>,
        index: u32,
    ) -> Result<Checker<'a>> {
        context.limits.check(Limit::BodySize, body.remaining() as u64)?;
        let function = context.function(index)?;
        let mut checker = Checker::new(context, scratch, body, context.types.signature(function).1);
        checker.scratch.locals.declare(context, function, &mut checker.reader)?;
        Ok(checker)
    }

    /// Checks the next instruction, and adds its location to any error.
    #[inline(always)]
    fn next(&mut self) -> Result<&'static Op> {
        let (start, dead) = (self.reader.position, self.frame.dead);
        let op = self.reader.op()?;
        if dead {
            self.scratch.dead_ops.insert(op);
        }
        let locate = |error| locate(error, op, start, dead);
        self.admit(op).map_err(locate)?;
        self.step(op).map_err(locate)?;
        Ok(op)
    }

    #[inline(always)]
    fn admit(&mut self, op: &Op) -> Result<()> {
        self.context.features.need_op(op)?;
        if self.is_constant { self.admit_constant(op) } else { Ok(()) }
    }
}

#[cold]
fn locate(mut error: Error, op: &'static Op, offset: usize, dead: bool) -> Error {
    (error.0.op, error.0.dead) = (Some(op), dead);
    error.at(offset)
}

/// Checks the body of function `index`. `section` is the module up to the end of the code section, so that the fast
/// path can look ahead past the body.
pub(crate) fn check_function(
    context: &Context,
    scratch: &mut Scratch,
    body: Reader<'_>,
    section: &[u8],
    index: u32,
) -> Result<()> {
    let mut checker = Checker::for_function(context, scratch, body, index)?;
    // The fast path does not check the `floats` feature, so it is given no code if that is off.
    let shown = if context.features.has(Feature::Floats) { body.bytes.len() + fast::LOOKAHEAD } else { 0 };
    let padded = &section[..section.len().min(shown)];
    while !checker.finished {
        if checker.frame.dead {
            checker.run_fast::<true>(padded);
        } else {
            checker.run_fast::<false>(padded);
        }
        if let Err(error) = checker.next() {
            let has_overrun = checker.reader.position > body.bytes.len();
            return if has_overrun { check_step_by_step(context, scratch, body, index) } else { Err(error) };
        }
    }
    checker.reader.end_of_body()
}

/// Checks a body without the fast path. This is needed when the fast path read an instruction past the body's end, so
/// that the error names that instruction.
#[cold]
fn check_step_by_step(context: &Context, scratch: &mut Scratch, body: Reader<'_>, index: u32) -> Result<()> {
    let mut checker = Checker::for_function(context, scratch, body, index)?;
    while !checker.finished {
        checker.next()?;
    }
    checker.reader.end_of_body()
}

/// For each body of `module`, the verdict and the dead instructions with the fast path, and those without it.
#[cfg(test)]
pub(crate) fn both_ways(context: &Context, module: &[u8]) -> Vec<[String; 2]> {
    let imported = context.imports.iter().filter(|import| import.space == super::types::Space::Function).count();
    // The fast path leaves alone what is within its window of the end.
    let (padded, mut scratch) = ([module, &[0x0b; fast::LOOKAHEAD]].concat(), Scratch::default());
    let bodies = super::module::bodies(module, context.features).zip(imported as u32..);
    let verdicts = bodies.map(|(body, index)| {
        [true, false].map(|is_fast| {
            // The fast path does not note the `end` that directly follows a terminator.
            scratch.dead_ops = OpSet::default();
            scratch.dead_ops.insert(super::ops::named("end"));
            let verdict = match is_fast {
                true => check_function(context, &mut scratch, body, &padded, index),
                false => check_step_by_step(context, &mut scratch, body, index),
            };
            format!("{verdict:?} {:?}", scratch.dead_ops)
        })
    });
    verdicts.collect()
}
