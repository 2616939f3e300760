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

pub(crate) fn trace(
    context: &Context,
    scratch: &mut Scratch,
    body: Reader<'_>,
    function: u32,
    offset: usize,
) -> Option<Trace> {
    let mut checker = Checker::for_function(context, scratch, body, function).ok()?;
    let mut producers = vec![None; checker.height];
    while checker.reader.position < offset {
        checker.low_water = checker.height;
        let op = checker.next().ok()?;
        producers.truncate(checker.low_water);
        producers.resize(checker.height, Some(op));
    }
    let base = checker.frame.base as usize;
    let operands = (base..checker.height)
        .map(|slot| Some(Operand { ty: checker.scratch.slots[slot], producer: producers[slot]? }));
    Some(Trace { operands: operands.collect::<Option<_>>()?, base, polymorphic: checker.frame.polymorphic })
}
