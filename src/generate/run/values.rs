//! Putting values on the stack, and folding them into the result.

use std::fmt;

use super::{Builder, Construct, FOLD, Signature};
use crate::wasm::{Feature, ValType};

/// Types 0 to 2: a struct, a subtype of it, and an array.
pub(super) const GC_TYPES: &str = "(type (sub (struct (field (mut i32))))) \
    (type (sub 0 (struct (field (mut i32)) (field i64)))) (type (array (mut i8)))";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    I32,
    I64,
    F32,
    F64,
    V128,
    Func,
    Any,
}

impl Type {
    pub fn of(ty: ValType) -> Option<Type> {
        let numbers = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128];
        Some([Type::I32, Type::I64, Type::F32, Type::F64, Type::V128][numbers.iter().position(|&it| it == ty)?])
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Type::Func | Type::Any)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["i32", "i64", "f32", "f64", "v128", "funcref", "anyref"][*self as usize])
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", list("param", self.params.iter().copied()), list("result", self.results.iter().copied()))
    }
}

pub(super) fn list(keyword: &str, types: impl Iterator<Item = Type>) -> String {
    types.map(|ty| format!("({keyword} {ty})")).collect()
}

impl Builder<'_, '_> {
    /// Few, so that a value that is taken for another is often of the same type, and the mistake no crash.
    pub(super) fn choose_types(&mut self) {
        self.types = self.choose.of(&[&[Type::I64][..], &[Type::I64, Type::I32], &[Type::I64, Type::I32]]).to_vec();
        for (ty, needs) in [
            (Type::F32, None),
            (Type::F64, None),
            (Type::V128, Some(Feature::Simd)),
            (Type::Func, Some(Feature::ReferenceTypes)),
            (Type::Any, Some(Feature::Gc)),
        ] {
            if needs.is_none_or(|feature| self.has(feature)) && self.choose.one_in(5) {
                self.types.push(ty);
            }
        }
    }

    pub(super) fn any_type(&mut self) -> Type {
        self.choose.of(&self.types)
    }

    pub(super) fn some_types(&mut self, most: usize) -> Vec<Type> {
        (0..self.choose.of(&[0, 1, 1, 1, 2, 2, 3]).min(most)).map(|_| self.any_type()).collect()
    }

    pub(super) fn has_multi_value(&self) -> bool {
        self.has(Feature::MultiValue) && self.uses(Construct::MultiValue)
    }

    pub(super) fn result_types(&mut self) -> Vec<Type> {
        self.some_types(if self.has_multi_value() { 3 } else { 1 })
    }

    /// Never a NaN. Small numbers mostly differ from each other, and take one byte.
    pub(super) fn constant(&mut self, ty: Type) -> String {
        const EDGES: [i64; 8] = [0, -1, 64, 0xff, 0x8000, i32::MAX as i64, i32::MIN as i64, i64::MIN];
        let number = if self.choose.one_in(8) { self.choose.of(&EDGES) } else { self.choose.within(1..=63) as i64 };
        match ty {
            Type::I32 => format!("i32.const {}", number as i32),
            Type::I64 => format!("i64.const {number}"),
            Type::F32 | Type::F64 => format!("{ty}.const {number}.5"),
            Type::V128 => format!("v128.const i64x2 {number} {}", number.wrapping_mul(0x0123_4567_89ab_cdef)),
            Type::Func if self.in_table > 0 && self.choose.coin() => "ref.func 0".to_owned(),
            Type::Func => "ref.null func".to_owned(),
            Type::Any => match (number as i32, self.choose.below(6)) {
                (_, 0) => "ref.null any".to_owned(),
                (_, 1) => "ref.null none".to_owned(),
                (number, 2) => format!("i32.const {number} ref.i31"),
                (number, 3) => format!("i32.const {number} struct.new 0"),
                (number, 4) => format!("i32.const {number} i64.const 5 struct.new 1"),
                (number, _) => format!("i32.const {number} array.new_fixed 2 1"),
            },
        }
    }

    /// A local that any code may use.
    pub(super) fn local(&mut self, ty: Type) -> usize {
        let known = self.choose.entry(&self.locals, |&local| local == (ty, true)).filter(|_| !self.choose.one_in(4));
        known.map_or_else(|| self.declare(ty, true), |(index, _)| index as usize)
    }

    pub(super) fn declare(&mut self, ty: Type, is_shared: bool) -> usize {
        self.locals.push((ty, is_shared));
        self.locals.len() - 1
    }

    /// A constant, or a value that a compiler does not know.
    pub(super) fn push(&mut self, ty: Type) {
        let read = match self.choose.below(5) {
            1 | 2 => self.choose.entry(&self.locals, |&it| it == (ty, true)).map(|(index, _)| ("local", index)),
            3 => self.choose.entry(&self.globals, |&it| it == ty).map(|(index, _)| ("global", index)),
            _ => None,
        };
        let text = read.map_or_else(|| self.constant(ty), |(space, index)| format!("{space}.get {index}"));
        self.apply(text, 0, &[ty]);
    }

    /// Emits code that takes so many operands, as far as the stack has them, and gives these.
    pub(super) fn apply(&mut self, text: impl fmt::Display, inputs: usize, outputs: &[Type]) {
        self.emit(text);
        let stack = &mut self.frame().stack;
        stack.truncate(stack.len().saturating_sub(inputs));
        stack.extend(outputs);
    }

    /// Whether operands may be left out: the stack is polymorphic and empty.
    pub(super) fn may_lack(&mut self) -> bool {
        self.frame().is_polymorphic && self.frame().stack.is_empty()
    }

    /// Makes the stack end in `types`, with what is there already. Dead code mostly lacks some of them.
    pub(super) fn supply(&mut self, types: &[Type]) {
        let present = if self.may_lack() {
            self.choose.within(0..=2 * types.len()).min(types.len())
        } else {
            let stack = &self.frame().stack;
            (0..=types.len()).rev().find(|&count| stack.ends_with(&types[..count])).unwrap_or(0)
        };
        types[present..].iter().for_each(|&ty| self.push(ty));
    }

    /// Puts an `i32` on what [`Builder::supply`] left, and accounts for its being taken. Gives its value, if constant.
    pub(super) fn selector(&mut self, bound: usize) -> Option<usize> {
        if self.may_lack() && self.choose.coin() {
            return None;
        }
        if self.choose.coin() {
            let value = self.choose.below(bound);
            self.emit(format_args!("i32.const {value}"));
            return Some(value);
        }
        let ty = self.choose.of(&[Type::I32, Type::I64]);
        self.push(ty);
        // A comparison is often fused with the branch that follows it.
        let test = match self.choose.below(4) {
            0 if bound == 2 => format!("{ty}.eqz"),
            1 | 2 if bound == 2 => {
                let comparison = self.choose.of(&["lt_s", "lt_u", "gt_s", "gt_u", "le_s", "ge_u", "eq", "ne"]);
                format!("{} {ty}.{comparison}", self.constant(ty))
            }
            _ => format!("{} i32.const {} i32.and", if ty == Type::I64 { "i32.wrap_i64" } else { "" }, bound - 1),
        };
        self.apply(test, 1, &[]);
        None
    }

    /// Turns the top value into an `i64` that depends on it.
    fn widen(&mut self, ty: Type) {
        let text = match ty {
            Type::I64 => return,
            Type::I32 => "i64.extend_i32_u".to_owned(),
            Type::F32 => "i32.reinterpret_f32 i64.extend_i32_u".to_owned(),
            Type::F64 => "i64.reinterpret_f64".to_owned(),
            Type::Func => "ref.is_null i64.extend_i32_u".to_owned(),
            Type::V128 => {
                let copy = self.declare(ty, false);
                format!("local.tee {copy} i64x2.extract_lane 0 local.get {copy} i64x2.extract_lane 1 i64.sub")
            }
            Type::Any => {
                let target = self.choose.of(&["i31", "0", "1", "null struct", "array", "null none", "eq"]);
                format!("ref.test (ref {target}) i64.extend_i32_u")
            }
        };
        self.emit(text);
    }

    /// Folds a value that the frame's stack does not list.
    pub(super) fn fold(&mut self, ty: Type) {
        self.widen(ty);
        self.emit(FOLD);
    }

    /// Takes the top value off the stack, and mostly keeps it in the result.
    pub(super) fn consume(&mut self) {
        let is_dead = self.frame().is_polymorphic;
        match self.frame().stack.pop() {
            None if is_dead => self.emit("drop"),
            None => {}
            Some(_) if is_dead || self.choose.one_in(8) => self.emit("drop"),
            Some(ty) if self.frame().stack.last() == Some(&Type::I64) => {
                self.widen(ty);
                let combine = self.choose.of(&["i64.add", "i64.sub", "i64.xor"]);
                self.emit(combine);
            }
            Some(ty) => self.fold(ty),
        }
    }

    /// Leaves exactly `results` on the stack, or in dead code perhaps only the last of them.
    pub(super) fn end_with(&mut self, results: &[Type]) {
        loop {
            let frame = self.frame();
            if frame.is_polymorphic && results.ends_with(&frame.stack) {
                return;
            }
            if results.starts_with(&frame.stack) {
                let present = frame.stack.len();
                return results[present..].iter().for_each(|&ty| self.push(ty));
            }
            self.consume();
        }
    }
}
