//! Values. Validation has settled their types, so each is only bits.

use super::{Result, Undecided};
use crate::wasm::ValType;

/// A number with zeros above it, a vector with lane 0 lowest, or a [`Reference`]. The default is that of every type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    pub bits: u128,
    /// The bits that the specification leaves to the engine. For those, `bits` has one of the choices.
    pub open: u128,
}

/// The numbers are addresses in the store. An external reference is the same as the internal one that it wraps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Null,
    I31(u32),
    Host(u32),
    Function(u32),
    /// A struct or an array.
    Object(u32),
    Exception(u32),
}

impl Value {
    /// Its bits, if every engine must have the same.
    #[inline]
    pub fn decided(self) -> Result<u128> {
        if self.open == 0 { Ok(self.bits) } else { Err(Undecided::Choice.into()) }
    }

    /// Applies a function that only moves, copies or clears bits.
    pub(super) fn map(self, change: impl Fn(u128) -> u128) -> Value {
        Value { bits: change(self.bits), open: change(self.open) }
    }

    /// As the text format writes a constant of this type.
    pub fn to_text(self, ty: ValType) -> String {
        let float = |z: f64, payload: u128| match z.is_nan() {
            true => format!("{}nan:{payload:#x}", if z.is_sign_negative() { "-" } else { "" }),
            false if ty == ValType::F32 => format!("{:?}", z as f32),
            false => format!("{z:?}"),
        };
        match (ty, self.reference()) {
            (ValType::I32, _) => (self.bits as i32).to_string(),
            (ValType::I64, _) => (self.bits as i64).to_string(),
            (ValType::F32, _) => float(f32::from_bits(self.bits as u32).into(), self.bits % (1 << 23)),
            (ValType::F64, _) => float(f64::from_bits(self.bits as u64), self.bits % (1 << 52)),
            (ValType::V128, _) => format!("i64x2 {:#x} {:#x}", self.bits as u64, self.bits >> 64),
            (_, Reference::Null) => "ref.null".to_owned(),
            (_, Reference::I31(number)) => format!("ref.i31 {number}"),
            (_, Reference::Host(number)) => format!("ref.extern {number}"),
            _ => "a reference".to_owned(),
        }
    }

    pub fn reference(self) -> Reference {
        let number = self.bits as u32;
        match self.bits >> 32 {
            0 => Reference::Null,
            1 => Reference::I31(number),
            2 => Reference::Host(number),
            3 => Reference::Function(number),
            4 => Reference::Object(number),
            _ => Reference::Exception(number),
        }
    }
}

impl From<u128> for Value {
    #[inline]
    fn from(bits: u128) -> Value {
        Value { bits, open: 0 }
    }
}

impl From<u64> for Value {
    #[inline]
    fn from(bits: u64) -> Value {
        u128::from(bits).into()
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Value {
        u128::from(holds).into()
    }
}

impl From<Reference> for Value {
    fn from(reference: Reference) -> Value {
        let (kind, number): (u64, u32) = match reference {
            Reference::Null => (0, 0),
            Reference::I31(number) => (1, number),
            Reference::Host(number) => (2, number),
            Reference::Function(address) => (3, address),
            Reference::Object(address) => (4, address),
            Reference::Exception(address) => (5, address),
        };
        (kind << 32 | u64::from(number)).into()
    }
}
