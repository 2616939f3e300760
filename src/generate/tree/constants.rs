//! Constant expressions, for globals, tables and element segments.

use wasm_encoder::{ConstExpr, HeapType, RefType, ValType};

use super::Generator;
use super::expr::{Expr, Op};
use super::types::{Shape, non_null, reference};
use crate::wasm::Feature;

const MAX_DEPTH: usize = 2;

impl Generator<'_> {
    /// `None` if none was found: some types, such as `(ref none)`, have no values.
    pub(super) fn constant(&mut self, want: ValType) -> Option<Expr> {
        self.constant_within(want, MAX_DEPTH)
    }

    /// Lowers a constant that is certain to be used, and notes the functions that it thereby declares.
    pub(super) fn commit_constant(&mut self, constant: &Expr) -> ConstExpr {
        self.note_escaping(constant);
        constant.lower_constant()
    }

    fn note_escaping(&mut self, constant: &Expr) {
        match constant {
            Expr::Leaf(Op::RefFunc(function)) => self.declared.escaping.extend([*function]),
            Expr::Apply(operands, _) => self.note_escaping(operands),
            Expr::Sequence(items) => items.iter().for_each(|item| self.note_escaping(item)),
            Expr::Leaf(_) | Expr::Structured(..) => {}
        }
    }

    fn constant_within(&mut self, want: ValType, depth: usize) -> Option<Expr> {
        let global = self
            .choose
            .entry(&self.declared.globals, |global| !global.mutable && self.types.matches(global.val_type, want));
        let global = global.map(|(index, _)| Expr::Leaf(Op::GlobalGet(index)));
        if global.is_some() && !self.choose.one_in(3) {
            return global;
        }
        let ValType::Ref(ty) = want else { return self.constant_number(want, depth) };
        let allocated = if ty.nullable && self.choose.one_in(4) { None } else { self.constant_reference(ty, depth) };
        allocated.or(global).or_else(|| ty.nullable.then(|| self.null(ty).expr))
    }

    fn constants(&mut self, want: &[ValType], depth: usize) -> Option<Expr> {
        let depth = depth.checked_sub(1)?;
        want.iter().map(|&ty| self.constant_within(ty, depth)).collect::<Option<_>>().map(Expr::Sequence)
    }

    fn constant_number(&mut self, want: ValType, depth: usize) -> Option<Expr> {
        let arithmetic = depth > 0 && self.features.has(Feature::ExtendedConst) && self.choose.one_in(5);
        let op = match want {
            ValType::I32 if arithmetic => self.choose.of(&[Op::I32Add, Op::I32Sub, Op::I32Mul]),
            ValType::I64 if arithmetic => self.choose.of(&[Op::I64Add, Op::I64Sub, Op::I64Mul]),
            // In code a vector is a splat, which is shorter but not constant.
            ValType::V128 => return Some(Expr::Leaf(Op::V128Const(0))),
            _ => return Some(self.literal(want).expr),
        };
        Some(self.constants(&[want, want], depth)?.apply(op))
    }

    fn constant_reference(&mut self, want: RefType, depth: usize) -> Option<Expr> {
        let accepts = |ty| self.types.matches(ty, ValType::Ref(want));
        if accepts(reference(false, HeapType::EXTERN)) {
            return Some(
                self.constants(&[reference(want.nullable, HeapType::ANY)], depth)?.apply(Op::ExternConvertAny),
            );
        }
        if want.heap_type == HeapType::ANY && self.choose.one_in(3) {
            let operand = self.constants(&[reference(want.nullable, HeapType::EXTERN)], depth)?;
            return Some(operand.apply(Op::AnyConvertExtern));
        }
        if accepts(reference(false, HeapType::I31)) && (want.heap_type == HeapType::I31 || self.choose.coin()) {
            return Some(self.constant_within(ValType::I32, 0)?.apply(Op::RefI31));
        }
        if self.types.top(want.heap_type) == HeapType::FUNC {
            let (index, _) = self.choose.entry(&self.declared.functions, |f| accepts(non_null(f.type_index)))?;
            return Some(Expr::Leaf(Op::RefFunc(index)));
        }
        let index = self.choose.among((0..self.types.count()).filter(|&index| accepts(non_null(index))))?;
        let (operands, op) = match self.types.get(index).shape.clone() {
            Shape::Struct(fields) => self.struct_constructor(index, &fields),
            Shape::Array(element) => self.array_constructor(index, element),
            Shape::Func(_) => return None,
        };
        Some(self.constants(&operands, depth)?.apply(op))
    }
}
