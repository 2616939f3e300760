//! Instructions that go on to the next.

use std::sync::LazyLock;

use super::values::Type;
use super::{Builder, MEMORY};
use crate::wasm::Feature;
use crate::wasm::ops::{self, Class, Op};

/// An instruction of the table, with its types.
struct Typed {
    op: &'static Op,
    inputs: Vec<Type>,
    outputs: Vec<Type>,
}

/// Those on numbers, but for the ones whose results may differ between engines, or that could read a NaN from bits.
static NUMERIC: LazyLock<Vec<Typed>> = LazyLock::new(|| {
    let typed = |op: &'static Op| {
        let types = |types: &[_]| types.iter().copied().map(Type::of).collect::<Option<Vec<_>>>();
        let is_vector = op.feature == Some(Feature::Simd);
        let is_unfit = op.feature == Some(Feature::RelaxedSimd)
            || (op.name.starts_with('f') && (op.name.contains("reinterpret") || op.name.contains("load")))
            || (is_vector && (op.name.contains("f32") || op.name.contains("f64")));
        (matches!(op.class, Class::Plain | Class::Access { .. }) && !is_unfit).then_some(())?;
        Some(Typed { op, inputs: types(op.inputs)?, outputs: types(op.outputs)? })
    };
    ops::ALL.iter().filter_map(typed).collect()
});

impl Builder<'_, '_> {
    fn numeric(&mut self, is_access: bool, top: Option<Type>) -> Option<&'static Typed> {
        let suits = |Typed { op, inputs, outputs }: &Typed| {
            (op.class != Class::Plain) == is_access
                && top.is_none_or(|top| inputs.first() == Some(&top))
                && inputs.iter().chain(outputs).all(|ty| *ty == Type::I32 || self.types.contains(ty))
                && op.feature.is_none_or(|feature| self.has(feature))
        };
        let suitable: Vec<&Typed> = NUMERIC.iter().filter(|typed| suits(typed)).collect();
        self.choose.among(suitable.into_iter())
    }

    pub(super) fn arithmetic(&mut self) {
        let top = self.frame().stack.last().copied().filter(|_| !self.choose.one_in(4));
        let Some(Typed { op, inputs, outputs }) = self.numeric(false, top) else { return self.consume() };
        let is_live = !self.frame().is_polymorphic;
        let divides = op.name.starts_with('i') && (op.name.contains(".div") || op.name.contains(".rem"));
        if divides && is_live && !self.choose.one_in(8) {
            self.supply(&inputs[..1]);
            let divisor = self.choose.of(&[1, 2, 3, 7, 8, -2, -5]);
            return self.apply(format_args!("{}.const {divisor} {}", inputs[1], op.name), 1, outputs);
        }
        self.supply(inputs);
        self.apply(op.name, inputs.len(), outputs);
        if makes_nan(op) && is_live {
            // A comparison does not tell one NaN from another.
            let (ty, comparison) = (outputs[0], self.choose.of(&["lt", "ge", "ne"]));
            let bound = self.constant(ty);
            self.apply(format_args!("{bound} {ty}.{comparison}"), 1, &[Type::I32]);
        }
    }

    pub(super) fn select(&mut self) {
        let ty = self.any_type();
        self.supply(&[ty, ty]);
        self.selector(2);
        let is_typed = ty.is_reference() || (self.has(Feature::ReferenceTypes) && self.choose.one_in(4));
        self.apply(if is_typed { format!("select (result {ty})") } else { "select".to_owned() }, 2, &[ty]);
    }

    /// Often with the local's old value still on the stack, which a register allocator must keep.
    pub(super) fn use_local(&mut self) {
        let ty = self.frame().stack.last().copied().unwrap_or_else(|| self.any_type());
        let local = self.local(ty);
        if self.choose.one_in(3) {
            self.apply(format_args!("local.get {local}"), 0, &[ty]);
            self.push(ty);
        }
        self.supply(&[ty]);
        match self.choose.coin() {
            true => self.apply(format_args!("local.tee {local}"), 1, &[ty]),
            false => self.apply(format_args!("local.set {local}"), 1, &[]),
        }
    }

    pub(super) fn set_global(&mut self) {
        let Some((index, ty)) = self.choose.entry(&self.globals[1..], |_| true) else { return self.consume() };
        self.supply(&[ty]);
        self.apply(format_args!("global.set {}", index + 1), 1, &[]);
    }

    pub(super) fn access_memory(&mut self) {
        let [address, other, length] = [(); 3].map(|()| self.choose.below(MEMORY / 2));
        if self.has(Feature::BulkMemory) && self.choose.one_in(6) {
            let name = self.choose.of(&["fill", "copy"]);
            return self.emit(format_args!("i32.const {address} i32.const {other} i32.const {length} memory.{name}"));
        }
        let Some(Typed { op, inputs, outputs }) = self.numeric(true, None) else { return };
        if !self.may_lack() {
            let address = if self.choose.one_in(64) { 0xffff - length } else { address };
            self.apply(format_args!("i32.const {address}"), 0, &[Type::I32]);
            inputs.iter().for_each(|&ty| self.push(ty));
        }
        self.apply(format_args!("{} offset={other}", op.name), 1 + inputs.len(), outputs);
    }

    pub(super) fn use_reference(&mut self) {
        let Some((_, ty)) = self.choose.entry(&self.types, |ty| ty.is_reference()) else { return };
        if self.has(Feature::FunctionReferences) && !self.may_lack() && !self.choose.one_in(4) {
            return self.branch_on_reference(ty);
        }
        self.supply(&[ty]);
        let may_trap = self.frame().is_polymorphic || self.choose.one_in(4);
        match (ty, self.choose.below(3)) {
            (Type::Any, 0) => self.apply("ref.cast eqref", 1, &[ty]),
            (Type::Any, 1) if may_trap => self.apply("ref.cast (ref null 0) struct.get 0 0", 1, &[Type::I32]),
            (_, 2) if may_trap && self.has(Feature::FunctionReferences) => self.apply("ref.as_non_null", 1, &[ty]),
            _ => self.apply("ref.is_null", 1, &[Type::I32]),
        }
    }
}

/// Whether the bits of a NaN that it gives are the engine's choice.
pub(super) fn makes_nan(op: &Op) -> bool {
    const ARITHMETIC: [&str; 13] =
        ["add", "sub", "mul", "div", "sqrt", "min", "max", "ceil", "floor", "trunc", "nearest", "demote", "promote"];
    op.name.starts_with('f') && op.name.split(['.', '_']).nth(1).is_some_and(|verb| ARITHMETIC.contains(&verb))
}
