//! Constant expressions.

use super::{Checker, Scratch};
use crate::wasm::context::Context;
use crate::wasm::defined::TypeList;
use crate::wasm::editions::Relaxation;
use crate::wasm::error::{Result, require};
use crate::wasm::features::{Feature, Features};
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::reader::Reader;
use crate::wasm::types::ValType;

const END: u8 = ops::named("end").code as u8;
const I32_CONST: u8 = ops::named("i32.const").code as u8;

impl Reader<'_> {
    /// Consumes an expression that is a lone `i32.const`, as in nearly every segment and global. If it returns false,
    /// the reader may have advanced, so call it on a copy.
    #[inline]
    pub fn accept_i32_constant(&mut self) -> bool {
        self.accept(I32_CONST) && self.signed(32).is_ok() && self.accept(END)
    }
}

/// Checks the expression at `reader`, declares the functions that it names, and returns where it ends.
#[inline]
pub(crate) fn check_constant(
    context: &mut Context,
    scratch: &mut Scratch,
    reader: Reader<'_>,
    expected: ValType,
    in_segment: bool,
) -> Result<usize> {
    let mut ahead = reader;
    if expected == ValType::I32 && ahead.accept_i32_constant() {
        return Ok(ahead.position);
    }
    check_instructions(context, scratch, reader, expected, in_segment)
}

fn check_instructions(
    context: &mut Context,
    scratch: &mut Scratch,
    reader: Reader<'_>,
    expected: ValType,
    in_segment: bool,
) -> Result<usize> {
    scratch.named_functions.clear();
    let mut checker = Checker::new(context, scratch, reader, TypeList::single(expected));
    (checker.is_constant, checker.in_segment) = (true, in_segment);
    while !checker.finished {
        checker.next()?;
    }
    let end = checker.reader.position;
    scratch.named_functions.drain(..).try_for_each(|function| context.declare_function(function))?;
    Ok(end)
}

impl Checker<'_> {
    #[inline]
    pub(super) fn admit_constant(&mut self, op: &Op) -> Result<()> {
        require!(op.is_constant, ConstantInstruction, "not allowed in a constant expression");
        if matches!(op.class, Class::GlobalGet) {
            self.admit_global({ self.reader }.u32()?)
        } else if matches!(op.class, Class::Plain) && op.feature.is_none() {
            self.context.need(Feature::ExtendedConst, "arithmetic in a constant expression")
        } else {
            Ok(())
        }
    }

    fn admit_global(&self, index: u32) -> Result<()> {
        let (context, what) = (self.context, "reading a defined global in a constant expression");
        require!(!context.global(index)?.mutable, ConstantGlobal, "global {index} is mutable, so not constant");
        if (index as usize) < context.imported_globals {
            Ok(())
        } else if self.in_segment && context.features.is_within(Features::WASM1) {
            context.features.need_relaxed(Feature::Gc, what, Relaxation::DefinedGlobalInOffset)
        } else {
            context.need(Feature::Gc, what)
        }
    }
}
