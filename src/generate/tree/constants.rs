//! Constant expressions, for globals, tables and element segments.

use wasm_encoder::Instruction as Op;
use wasm_encoder::ValType::{F32, F64, I32, I64, Ref, V128};
use wasm_encoder::{ConstExpr, HeapType, RefType, ValType};

use super::Generator;
use super::types::{Shape, non_null, reference};
use crate::wasm::Feature;

const MAX_DEPTH: usize = 2;

type Code = Vec<Op<'static>>;

impl Generator<'_, '_> {
    /// Returns a constant expression of type `want`, or `None` if none was found. Some types, such as `(ref none)`,
    /// have no values.
    pub(super) fn constant(&mut self, want: ValType) -> Option<ConstExpr> {
        self.constant_within(want, MAX_DEPTH).map(ConstExpr::extended)
    }

    fn constant_within(&mut self, want: ValType, depth: usize) -> Option<Code> {
        let global = self
            .choose
            .entry(&self.declared.globals, |global| !global.mutable && self.types.matches(global.val_type, want));
        let global = global.map(|(index, _)| vec![Op::GlobalGet(index)]);
        if global.is_some() && !self.choose.one_in(3) {
            return global;
        }
        let Ref(ty) = want else { return self.constant_number(want, depth) };
        let allocated = if ty.nullable && self.choose.one_in(4) { None } else { self.constant_reference(ty, depth) };
        let null = vec![Op::RefNull(self.types.narrower_reference(self.choose, ty).heap_type)];
        allocated.or(global).or(ty.nullable.then_some(null))
    }

    /// Returns `op`, preceded by constant expressions for its operands.
    fn applied(&mut self, operands: &[ValType], op: Op<'static>, depth: usize) -> Option<Code> {
        let (depth, mut code) = (depth.checked_sub(1)?, Vec::new());
        for &ty in operands {
            code.extend(self.constant_within(ty, depth)?);
        }
        code.push(op);
        Some(code)
    }

    fn constant_number(&mut self, want: ValType, depth: usize) -> Option<Code> {
        let arithmetic = depth > 0 && self.features.has(Feature::ExtendedConst) && self.choose.one_in(5);
        let (nth, value) = (self.choose.below(3), self.choose.byte() as i8 >> 1);
        Some(vec![match want {
            I32 if arithmetic => {
                return self.applied(&[I32; 2], [Op::I32Add, Op::I32Sub, Op::I32Mul][nth].clone(), depth);
            }
            I64 if arithmetic => {
                return self.applied(&[I64; 2], [Op::I64Add, Op::I64Sub, Op::I64Mul][nth].clone(), depth);
            }
            // Keep the value non-negative, since it may become the length of an array.
            I32 => Op::I32Const(value.abs().into()),
            I64 => Op::I64Const(value.into()),
            F32 => Op::F32Const(f32::from(value).into()),
            F64 => Op::F64Const(f64::from(value).into()),
            V128 | Ref(_) => Op::V128Const(value.into()),
        }])
    }

    fn constant_reference(&mut self, want: RefType, depth: usize) -> Option<Code> {
        let accepts = |ty| self.types.matches(ty, Ref(want));
        if accepts(reference(false, HeapType::EXTERN)) {
            return self.applied(&[reference(want.nullable, HeapType::ANY)], Op::ExternConvertAny, depth);
        }
        if want.heap_type == HeapType::ANY && self.choose.one_in(3) {
            return self.applied(&[reference(want.nullable, HeapType::EXTERN)], Op::AnyConvertExtern, depth);
        }
        if accepts(reference(false, HeapType::I31)) && (want.heap_type == HeapType::I31 || self.choose.coin()) {
            return self.applied(&[I32], Op::RefI31, 1);
        }
        if self.types.top(want.heap_type) == HeapType::FUNC {
            let (index, _) = self.choose.entry(&self.declared.functions, |&ty| accepts(non_null(ty)))?;
            return Some(vec![Op::RefFunc(index)]);
        }
        let index = self.choose.among((0..self.types.count()).filter(|&index| accepts(non_null(index))))?;
        let (operands, op) = match (&self.types.get(index).shape, self.choose.below(3)) {
            (Shape::Struct(fields), 0) if fields.iter().all(|field| field.element_type.is_defaultable()) => {
                (Vec::new(), Op::StructNewDefault(index))
            }
            (Shape::Struct(fields), _) => {
                (fields.iter().map(|it| it.element_type.unpack()).collect(), Op::StructNew(index))
            }
            (Shape::Array(it), 0) if it.element_type.is_defaultable() => (vec![I32], Op::ArrayNewDefault(index)),
            (Shape::Array(it), 1) => (vec![it.element_type.unpack(), I32], Op::ArrayNew(index)),
            (Shape::Array(it), _) => {
                let size = self.choose.within(0..=3);
                (
                    vec![it.element_type.unpack(); size],
                    Op::ArrayNewFixed { array_type_index: index, array_size: size as u32 },
                )
            }
            (Shape::Func(_), _) => return None,
        };
        self.applied(&operands, op, depth)
    }
}
