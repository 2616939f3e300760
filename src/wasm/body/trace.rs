//! Replays a function up to a fault, to show the stack there and where its values came from.

use super::{Checker, Scratch};
use crate::wasm::context::Context;
use crate::wasm::ops::Op;
use crate::wasm::reader::Reader;
use crate::wasm::types::ValType;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand {
    pub ty: ValType,
    pub producer: &'static Op,
    /// Where that is in the module.
    pub offset: usize,
    /// Whether it is the last value that its producer pushed.
    pub is_last: bool,
}

/// The state just before an instruction.
#[derive(Debug)]
pub(crate) struct Trace {
    /// The operands of the current block, lowest first.
    pub operands: Vec<Operand>,
    /// The slot of the first of them.
    pub base: usize,
    pub polymorphic: bool,
}

/// A few kilobytes of code can push millions of operands, and a trace holds far more for each than the checker does.
const TALLEST_STACK: usize = 1 << 18;

/// Stops before the first instruction for whose number and offset `has_arrived` holds.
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
        let offset = checker.reader.position;
        let op = checker.next().ok().filter(|_| checker.height <= TALLEST_STACK)?;
        origins.truncate(checker.low_water);
        origins.extend((origins.len()..checker.height).map(|slot| Some((op, offset, slot + 1 == checker.height))));
    }
    let base = checker.frame.base as usize;
    let operand = |slot: usize| {
        origins[slot].map(|(producer, offset, is_last)| Operand {
            ty: checker.scratch.slots[slot],
            producer,
            offset,
            is_last,
        })
    };
    Some(Trace {
        operands: (base..checker.height).map(operand).collect::<Option<_>>()?,
        base,
        polymorphic: checker.frame.polymorphic,
    })
}
