//! Locals, globals, tables and segments.

use wasm_encoder::TableType;
use wasm_encoder::ValType::{self, I32};

use super::Generator;
use super::expr::{Expr, Op, Typed};

impl Generator<'_> {
    /// A variable or a literal.
    pub(super) fn leaf(&mut self, want: ValType) -> Typed {
        let variable = match self.choose.below(6) {
            0 => None,
            1 => self.get_global(want),
            _ => self.get_local(want).or_else(|| self.get_global(want)),
        };
        variable.unwrap_or_else(|| self.literal(want))
    }

    fn get_local(&mut self, want: ValType) -> Option<Typed> {
        let readable = (0..).zip(&self.scope.locals).filter(|&(index, &ty)| {
            self.types.matches(ty, want) && (ty.is_defaultable() || self.scope.initialised.contains(&index))
        });
        let (index, &ty) = self.choose.among(readable)?;
        Some(Expr::Leaf(Op::LocalGet(index)).leaving(&[ty]))
    }

    fn get_global(&mut self, want: ValType) -> Option<Typed> {
        let (index, global) = self.choose.entry(&self.declared.globals, |g| self.types.matches(g.val_type, want))?;
        Some(Expr::Leaf(Op::GlobalGet(index)).leaving(&[global.val_type]))
    }

    /// A local of exactly this type, which counts as set from here on.
    fn assign_local(&mut self, ty: ValType) -> u32 {
        let index = self.scope.locals.iter().position(|&local| local == ty).unwrap_or_else(|| {
            self.scope.locals.push(ty);
            self.scope.locals.len() - 1
        }) as u32;
        self.scope.initialised.push(index);
        index
    }

    /// An instruction that pops a `ty`. Storing it shows whether a validator inferred that type; `drop` would not.
    pub(super) fn consumer(&mut self, ty: ValType) -> Op {
        if self.choose.one_in(4) { Op::Drop } else { Op::LocalSet(self.assign_local(ty)) }
    }

    pub(super) fn tee(&mut self, want: &[ValType]) -> Option<Typed> {
        let ty = self.types.narrower(&mut self.choose, *want.first()?);
        Some(self.operands(&[ty]).apply(Op::LocalTee(self.assign_local(ty))).leaving(&[ty]))
    }

    pub(super) fn set_variable(&mut self, _: &[ValType]) -> Option<Typed> {
        if let Some((index, global)) = self.choose.entry(&self.declared.globals, |global| global.mutable)
            && self.choose.coin()
        {
            return Some(self.operation(&[global.val_type], Op::GlobalSet(index), &[]));
        }
        let ty = self.types.any_value(&mut self.choose);
        Some(self.operands(&[ty]).apply(Op::LocalSet(self.assign_local(ty))).leaving(&[]))
    }

    pub(super) fn table_get(&mut self, want: &[ValType]) -> Option<Typed> {
        let suitable = |table: &TableType| self.types.all_match(&[ValType::Ref(table.element_type)], want);
        let (index, table) = self.choose.entry(&self.declared.tables, suitable)?;
        Some(self.operation(&[table.index_type()], Op::TableGet(index), &[ValType::Ref(table.element_type)]))
    }

    /// `table.size` or `table.grow`.
    pub(super) fn table_size(&mut self, want: &[ValType]) -> Option<Typed> {
        let (index, table) = self.choose.entry(&self.declared.tables, |table| want == [table.index_type()])?;
        Some(if self.choose.one_in(3) {
            self.operation(&[], Op::TableSize(index), want)
        } else {
            self.operation(&[ValType::Ref(table.element_type), table.index_type()], Op::TableGrow(index), want)
        })
    }

    pub(super) fn table_update(&mut self, _: &[ValType]) -> Option<Typed> {
        let (index, table) = self.choose.entry(&self.declared.tables, |_| true)?;
        let (address, element) = (table.index_type(), ValType::Ref(table.element_type));
        let fits = |ty| self.types.reference_matches(ty, table.element_type);
        Some(match self.choose.below(5) {
            0 => self.operation(&[address, element], Op::TableSet(index), &[]),
            1 => self.operation(&[address, element, address], Op::TableFill(index), &[]),
            2 => {
                let (src_table, source) = self.choose.entry(&self.declared.tables, |other| fits(other.element_type))?;
                let length = if source.table64 { address } else { I32 };
                let op = Op::TableCopy { src_table, dst_table: index };
                self.operation(&[address, source.index_type(), length], op, &[])
            }
            _ => {
                let (elem_index, _) = self.choose.entry(&self.declared.elements, |&ty| fits(ty))?;
                self.operation(&[address, I32, I32], Op::TableInit { elem_index, table: index }, &[])
            }
        })
    }

    pub(super) fn drop_segment(&mut self, _: &[ValType]) -> Option<Typed> {
        let op = match self.choose.below(8) {
            0 => Op::DataDrop(self.choose.among(0..self.declared.data_count)?),
            1 => Op::ElemDrop(self.choose.entry(&self.declared.elements, |_| true)?.0),
            // These have no operands to get wrong, so they yield most of their turns.
            _ => return None,
        };
        Some(Expr::Leaf(op).leaving(&[]))
    }
}
