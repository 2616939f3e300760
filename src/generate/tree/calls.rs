//! Calls: direct, through a reference or through a table, each also in tail position.

use std::rc::Rc;

use wasm_encoder::{RefType, TableType, ValType};

use super::Generator;
use super::branches::topped;
use super::expr::{Expr, Op, Typed};
use super::types::{Signature, nullable};
use crate::wasm::Feature;

struct Call {
    operands: Vec<ValType>,
    results: Rc<[ValType]>,
    op: Op,
    tail_op: Op,
}

impl Generator<'_> {
    pub(super) fn call(&mut self, want: &[ValType]) -> Option<Typed> {
        let call = self.callee(Some(want)).or_else(|| self.callee(None))?;
        Some(self.operation(&call.operands, call.op, &call.results))
    }

    pub(super) fn tail_call(&mut self) -> Option<Expr> {
        if !self.features.has(Feature::TailCall) {
            return None;
        }
        let mut results = self.scope.results.to_vec();
        if self.choose.one_in(4) {
            results = self.types.all_narrower(&mut self.choose, &results);
            self.types.intern(&[], &results);
        }
        let call = self.callee(Some(&results))?;
        Some(self.operands(&call.operands).apply(call.tail_op))
    }

    /// Something to call, with results that match `want` if that is given.
    fn callee(&mut self, want: Option<&[ValType]>) -> Option<Call> {
        let suitable = |signature: &Signature| want.is_none_or(|want| self.types.all_match(&signature.results, want));
        if self.choose.one_in(3) {
            let (index, function) = self.choose.entry(&self.declared.functions, |f| suitable(&f.signature))?;
            let Signature { params, results } = function.signature;
            return Some(Call {
                operands: params.to_vec(),
                results,
                op: Op::Call(index),
                tail_op: Op::ReturnCall(index),
            });
        }
        let (type_index, signature) = self.choose.among(self.types.signatures().filter(|(_, s)| suitable(s)))?;
        let holds_functions = |table: &TableType| self.types.reference_matches(table.element_type, RefType::FUNCREF);
        let (callee, op, tail_op) = match self.choose.entry(&self.declared.tables, holds_functions) {
            Some((table_index, table)) if self.choose.coin() => (
                table.index_type(),
                Op::CallIndirect { type_index, table_index },
                Op::ReturnCallIndirect { type_index, table_index },
            ),
            _ => (nullable(type_index), Op::CallRef(type_index), Op::ReturnCallRef(type_index)),
        };
        Some(Call { operands: topped(&signature.params, callee), results: signature.results.clone(), op, tail_op })
    }
}
