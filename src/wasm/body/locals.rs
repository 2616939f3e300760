//! A function's locals, and which of those without a default have been set.

use std::collections::HashSet;

use crate::wasm::context::{Context, unknown};
use crate::wasm::defined::Defined;
use crate::wasm::error::{Result, require};
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::ValType;

/// Marks a type in `Locals::near` whose local cannot be read yet.
pub(super) const UNSET: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(super) struct Locals {
    /// The types of the first locals, one entry each. There are at most as many entries as the body has bytes.
    /// Otherwise a few bytes that declare 50,000 locals would cost as much as 50,000 instructions.
    pub near: Vec<ValType>,
    /// Where the parameters are in the pool of types.
    params: std::ops::Range<usize>,
    /// For each declared run of locals that reaches past `near`, the index just after the run, and its type.
    runs: Vec<(u64, ValType)>,
    /// The locals past `near` that have been initialised.
    far_set: HashSet<u32>,
    /// The initialised locals, in order, so that the end of a block can forget its own.
    pub initialized: Vec<u32>,
}

impl Locals {
    pub fn clear(&mut self) {
        self.forget_since(0);
        self.near.clear();
        self.runs.clear();
        self.params = 0..0;
    }

    pub fn declare(&mut self, context: &Context, function: &Defined, body: &mut Reader<'_>) -> Result<()> {
        let (params, room) = (context.types.params(function), body.remaining());
        self.params = function.start as usize..function.start as usize + params.len();
        self.near.extend_from_slice(&params[..params.len().min(room)]);
        let mut total = params.len() as u64;
        context.limits.check(Limit::Locals, total)?;
        body.locals(|count, ty| {
            let ty = context.resolve(ty)?;
            total += u64::from(count);
            context.limits.check(Limit::Locals, total)?;
            let marked = if ty.is_defaultable() { ty } else { ValType(ty.0 | UNSET) };
            self.near.resize(total.min(room as u64) as usize, marked);
            if total > room as u64 {
                self.runs.push((total, marked));
            }
            Ok(())
        })
    }

    /// Returns a local's type, with the `UNSET` bit if the local cannot be read yet.
    #[inline]
    fn marked(&self, context: &Context, index: u32) -> Result<u32> {
        if let Some(ty) =
            self.near.get(index as usize).or_else(|| context.types.pool[self.params.clone()].get(index as usize))
        {
            return Ok(ty.0);
        }
        let run = self.runs.partition_point(|&(end, _)| end <= index.into());
        let (_, ty) = self.runs.get(run).ok_or_else(|| unknown(Rule::UnknownLocal, "local", index))?;
        Ok(if self.far_set.contains(&index) { ty.0 & !UNSET } else { ty.0 })
    }

    #[inline]
    pub fn get(&self, context: &Context, index: u32) -> Result<ValType> {
        let marked = self.marked(context, index)?;
        require!(marked & UNSET == 0, UninitializedLocal, "local {index} has no default and is not set here");
        Ok(ValType(marked))
    }

    #[inline]
    pub fn set(&mut self, context: &Context, index: u32) -> Result<ValType> {
        let marked = self.marked(context, index)?;
        if marked & UNSET != 0 {
            self.initialized.push(index);
            match self.near.get_mut(index as usize) {
                Some(ty) => ty.0 &= !UNSET,
                None => drop(self.far_set.insert(index)),
            }
        }
        Ok(ValType(marked & !UNSET))
    }

    #[inline]
    pub fn forget_since(&mut self, count: usize) {
        while self.initialized.len() > count
            && let Some(index) = self.initialized.pop()
        {
            match self.near.get_mut(index as usize) {
                Some(ty) => ty.0 |= UNSET,
                None => drop(self.far_set.remove(&index)),
            }
        }
    }
}
