//! Literals, arithmetic and conversions.

use wasm_encoder::Instruction::*;
use wasm_encoder::ValType::{self, F32, F64, I32, I64, V128};

use super::Generator;
use super::expr::{Expr, Op, Typed};
use crate::wasm::Feature::{self, RelaxedSimd, SaturatingFloatToInt, SignExtension, Simd};

/// Operands, result, the feature needed, and instructions of that type.
type Family = (&'static [ValType], ValType, Option<Feature>, &'static [Op]);

/// Every scalar instruction, and a vector instruction or two of each type.
#[rustfmt::skip]
static FAMILIES: &[Family] = &[
    (&[I32], I32, None, &[I32Eqz, I32Clz, I32Ctz, I32Popcnt]),
    (&[I32, I32], I32, None, &[I32Eq, I32Ne, I32LtS, I32LtU, I32GtS, I32GtU, I32LeS, I32LeU, I32GeS, I32GeU]),
    (&[I32, I32], I32, None, &[I32Add, I32Sub, I32Mul, I32DivS, I32DivU, I32RemS, I32RemU]),
    (&[I32, I32], I32, None, &[I32And, I32Or, I32Xor, I32Shl, I32ShrS, I32ShrU, I32Rotl, I32Rotr]),
    (&[I64], I32, None, &[I64Eqz, I32WrapI64]),
    (&[I64, I64], I32, None, &[I64Eq, I64Ne, I64LtS, I64LtU, I64GtS, I64GtU, I64LeS, I64LeU, I64GeS, I64GeU]),
    (&[F32], I32, None, &[I32TruncF32S, I32TruncF32U, I32ReinterpretF32]),
    (&[F32, F32], I32, None, &[F32Eq, F32Ne, F32Lt, F32Gt, F32Le, F32Ge]),
    (&[F64], I32, None, &[I32TruncF64S, I32TruncF64U]),
    (&[F64, F64], I32, None, &[F64Eq, F64Ne, F64Lt, F64Gt, F64Le, F64Ge]),
    (&[I64], I64, None, &[I64Clz, I64Ctz, I64Popcnt]),
    (&[I64, I64], I64, None, &[I64Add, I64Sub, I64Mul, I64DivS, I64DivU, I64RemS, I64RemU]),
    (&[I64, I64], I64, None, &[I64And, I64Or, I64Xor, I64Shl, I64ShrS, I64ShrU, I64Rotl, I64Rotr]),
    (&[I32], I64, None, &[I64ExtendI32S, I64ExtendI32U]),
    (&[F32], I64, None, &[I64TruncF32S, I64TruncF32U]),
    (&[F64], I64, None, &[I64TruncF64S, I64TruncF64U, I64ReinterpretF64]),
    (&[F32], F32, None, &[F32Abs, F32Neg, F32Ceil, F32Floor, F32Trunc, F32Nearest, F32Sqrt]),
    (&[F32, F32], F32, None, &[F32Add, F32Sub, F32Mul, F32Div, F32Min, F32Max, F32Copysign]),
    (&[I32], F32, None, &[F32ConvertI32S, F32ConvertI32U, F32ReinterpretI32]),
    (&[I64], F32, None, &[F32ConvertI64S, F32ConvertI64U]),
    (&[F64], F32, None, &[F32DemoteF64]),
    (&[F64], F64, None, &[F64Abs, F64Neg, F64Ceil, F64Floor, F64Trunc, F64Nearest, F64Sqrt]),
    (&[F64, F64], F64, None, &[F64Add, F64Sub, F64Mul, F64Div, F64Min, F64Max, F64Copysign]),
    (&[I32], F64, None, &[F64ConvertI32S, F64ConvertI32U]),
    (&[I64], F64, None, &[F64ConvertI64S, F64ConvertI64U, F64ReinterpretI64]),
    (&[F32], F64, None, &[F64PromoteF32]),
    (&[I32], I32, Some(SignExtension), &[I32Extend8S, I32Extend16S]),
    (&[I64], I64, Some(SignExtension), &[I64Extend8S, I64Extend16S, I64Extend32S]),
    (&[F32], I32, Some(SaturatingFloatToInt), &[I32TruncSatF32S, I32TruncSatF32U]),
    (&[F64], I32, Some(SaturatingFloatToInt), &[I32TruncSatF64S, I32TruncSatF64U]),
    (&[F32], I64, Some(SaturatingFloatToInt), &[I64TruncSatF32S, I64TruncSatF32U]),
    (&[F64], I64, Some(SaturatingFloatToInt), &[I64TruncSatF64S, I64TruncSatF64U]),
    (&[V128], I32, Some(Simd), &[V128AnyTrue, I8x16Bitmask, I16x8ExtractLaneS(7)]),
    (&[V128], I64, Some(Simd), &[I64x2ExtractLane(1)]),
    (&[V128], F64, Some(Simd), &[F64x2ExtractLane(0)]),
    (&[I32], V128, Some(Simd), &[I8x16Splat, I32x4Splat]),
    (&[V128], V128, Some(Simd), &[V128Not, F32x4Sqrt]),
    (&[V128, I32], V128, Some(Simd), &[I64x2Shl, I8x16ReplaceLane(15)]),
    (&[V128, F32], V128, Some(Simd), &[F32x4ReplaceLane(3)]),
    (&[V128, V128], V128, Some(Simd), &[I32x4Add, F64x2Lt]),
    (&[V128, V128, V128], V128, Some(Simd), &[V128Bitselect]),
    (&[V128, V128, V128], V128, Some(RelaxedSimd), &[F32x4RelaxedMadd]),
];

impl Generator<'_> {
    pub(super) fn literal(&mut self, want: ValType) -> Typed {
        // Validation ignores the value, so it is one that takes a single byte.
        let value = self.choose.byte() as i8 >> 1;
        let op = match want {
            I32 => I32Const(value.into()),
            I64 => I64Const(value.into()),
            F32 => F32Const(f32::from(value).into()),
            F64 => F64Const(f64::from(value).into()),
            V128 => return Expr::Leaf(I32Const(value.into())).apply(I8x16Splat).leaving(&[want]),
            ValType::Ref(ty) => return self.reference_literal(ty),
        };
        Expr::Leaf(op).leaving(&[want])
    }

    pub(super) fn numeric(&mut self, want: &[ValType]) -> Option<Typed> {
        let available = |feature: Option<Feature>| feature.is_none_or(|feature| self.features.has(feature));
        let suitable = FAMILIES.iter().filter(|&&(_, result, feature, _)| want == [result] && available(feature));
        let &(operands, _, _, ops) = self.choose.among(suitable)?;
        let op = self.choose.of(ops);
        Some(self.operation(operands, op, want))
    }
}
