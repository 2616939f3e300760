//! Constant expressions.

use super::{Checker, Scratch};
use crate::wasm::context::Context;
use crate::wasm::defined::TypeList;
use crate::wasm::error::{Error, Result, require};
use crate::wasm::features::Feature;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::ValType;

const END: u8 = ops::named("end").code as u8;
const I32_CONST: u8 = ops::named("i32.const").code as u8;

impl Reader<'_> {
    /// Whether a lone `i32.const` comes next, as in nearly every segment and global. If not, the position is spoilt.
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
) -> Result<usize> {
    let mut ahead = reader;
    if expected == ValType::I32 && ahead.accept_i32_constant() {
        return Ok(ahead.position);
    }
    check_instructions(context, scratch, reader, expected)
}

fn check_instructions(
    context: &mut Context,
    scratch: &mut Scratch,
    reader: Reader<'_>,
    expected: ValType,
) -> Result<usize> {
    scratch.named_functions.clear();
    let mut checker = Checker::new(context, scratch, reader, TypeList::single(expected));
    checker.is_constant = true;
    while !checker.finished {
        checker.next()?;
    }
    let end = checker.reader.position;
    scratch.named_functions.drain(..).try_for_each(|function| context.declare_function(function))?;
    Ok(end)
}

impl Checker<'_> {
    pub(super) fn admit_constant(&mut self, op: &Op) -> Result<()> {
        use Class::*;
        match (op.class, op.name) {
            (End | Const(_) | RefNull | RefFunc | Convert { .. }, _) => Ok(()),
            (StructNew | StructNewDefault | ArrayNew | ArrayNewDefault | ArrayNewFixed, _) | (Plain, "ref.i31") => {
                Ok(())
            }
            (Plain, "i32.add" | "i32.sub" | "i32.mul" | "i64.add" | "i64.sub" | "i64.mul") => {
                self.context.need(Feature::ExtendedConst, "arithmetic in a constant expression")
            }
            (GlobalGet, _) => {
                let index = { self.reader }.u32()?;
                require!(
                    !self.context.global(index)?.mutable,
                    ConstantGlobal,
                    "global {index} is mutable, so not constant"
                );
                if index as usize >= self.context.imported_globals {
                    self.context.need(Feature::Gc, "reading a defined global in a constant expression")?;
                }
                Ok(())
            }
            _ => Err(Error::new(Rule::ConstantInstruction, "not allowed in a constant expression")),
        }
    }
}
