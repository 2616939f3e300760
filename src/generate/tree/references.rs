//! Making, testing, casting and converting references.

use wasm_encoder::ValType::{self, I32};
use wasm_encoder::{HeapType, RefType};

use super::Generator;
use super::expr::{Expr, Op, Typed};
use super::types::{non_null, only_reference, reference};

impl Generator<'_> {
    pub(super) fn null(&mut self, want: RefType) -> Typed {
        let heap_type = self.types.narrower_reference(&mut self.choose, want).heap_type;
        Expr::Leaf(Op::RefNull(heap_type)).leaving(&[reference(true, heap_type)])
    }

    /// The shortest way to a reference of any type, even one that has no values.
    pub(super) fn reference_literal(&mut self, want: RefType) -> Typed {
        let accepts = |ty| self.types.matches(ty, ValType::Ref(want));
        if !want.nullable || self.choose.coin() {
            if let Some((index, function)) =
                self.choose.entry(&self.declared.functions, |function| accepts(non_null(function.type_index)))
            {
                self.declared.referenced_in_code.insert(index);
                return Expr::Leaf(Op::RefFunc(index)).leaving(&[non_null(function.type_index)]);
            }
            let defaultable = self.types.structs().filter(|&(index, fields)| {
                accepts(non_null(index)) && fields.iter().all(|field| field.element_type.is_defaultable())
            });
            if let Some((index, _)) = self.choose.among(defaultable) {
                return Expr::Leaf(Op::StructNewDefault(index)).leaving(&[non_null(index)]);
            }
            if accepts(reference(false, HeapType::I31)) {
                return self.literal(I32).expr.apply(Op::RefI31).leaving(&[reference(false, HeapType::I31)]);
            }
        }
        let null = self.null(want);
        if want.nullable { null } else { null.expr.apply(Op::RefAsNonNull).leaving(&[ValType::Ref(want)]) }
    }

    pub(super) fn i31_new(&mut self, want: &[ValType]) -> Option<Typed> {
        let result = [reference(false, HeapType::I31)];
        self.types.all_match(&result, want).then(|| self.operation(&[I32], Op::RefI31, &result))
    }

    /// The operand of a cast may be anywhere in the target's hierarchy, not only above it.
    fn cast_operand(&self, target: RefType) -> ValType {
        reference(true, self.types.top(target.heap_type))
    }

    pub(super) fn cast(&mut self, want: &[ValType]) -> Option<Typed> {
        let target = self.types.narrower_reference(&mut self.choose, only_reference(want)?);
        let op = if target.nullable { Op::RefCastNullable } else { Op::RefCastNonNull };
        Some(self.operation(&[self.cast_operand(target)], op(target.heap_type), &[ValType::Ref(target)]))
    }

    pub(super) fn assert_non_null(&mut self, want: &[ValType]) -> Option<Typed> {
        let heap_type = only_reference(want)?.heap_type;
        Some(self.operation(&[reference(true, heap_type)], Op::RefAsNonNull, &[reference(false, heap_type)]))
    }

    /// A conversion keeps its operand's nullability.
    pub(super) fn convert(&mut self, want: &[ValType]) -> Option<Typed> {
        let want = only_reference(want)?;
        let (from, op, to) = match self.types.top(want.heap_type) {
            HeapType::EXTERN => (HeapType::ANY, Op::ExternConvertAny, HeapType::EXTERN),
            HeapType::ANY => (HeapType::EXTERN, Op::AnyConvertExtern, HeapType::ANY),
            _ => return None,
        };
        let nullable = want.nullable && self.choose.coin();
        let converted = self.operation(&[reference(nullable, from)], op, &[reference(nullable, to)]);
        if want.heap_type == to {
            return Some(converted);
        }
        let cast = if want.nullable { Op::RefCastNullable } else { Op::RefCastNonNull };
        Some(converted.expr.apply(cast(want.heap_type)).leaving(&[ValType::Ref(want)]))
    }

    /// The instructions that turn references into an `i32`.
    pub(super) fn inspect_reference(&mut self, want: &[ValType]) -> Option<Typed> {
        if want != [I32] {
            return None;
        }
        let ty = self.types.any_reference(&mut self.choose);
        let (operands, op): (&[ValType], Op) = match self.choose.below(7) {
            0 => (&[ValType::Ref(ty)], Op::RefIsNull),
            1 => (&[ValType::Ref(RefType::EQREF); 2], Op::RefEq),
            2 => (&[ValType::Ref(RefType::ARRAYREF)], Op::ArrayLen),
            3 => (&[ValType::Ref(RefType::I31REF)], Op::I31GetS),
            4 => (&[ValType::Ref(RefType::I31REF)], Op::I31GetU),
            _ if ty.nullable => (&[self.cast_operand(ty)], Op::RefTestNullable(ty.heap_type)),
            _ => (&[self.cast_operand(ty)], Op::RefTestNonNull(ty.heap_type)),
        };
        Some(self.operation(operands, op, want))
    }
}
