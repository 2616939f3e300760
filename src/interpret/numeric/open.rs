//! Which bits of a result the specification leaves to the engine: those of its own, and those that follow from open
//! bits of its operands.

use super::{Operands, Operator, vector};
use crate::interpret::{Result, Undecided, Value};

/// In these, each bit of the result depends on at most one bit of each operand.
const BITWISE: &str = "and andnot or xor not bitselect wrap extend_s extend_u extend8_s extend16_s extend32_s \
    reinterpret splat extract_lane extract_lane_s extract_lane_u replace_lane shuffle";
/// The same, once their second operand is fixed.
const MOVING: &str = "shl shr_s shr_u rotl rotr swizzle";
const OF_SIGN: &str = "abs neg copysign";

impl Operator {
    pub fn apply(&self, operands: &[Value], immediate: u128) -> Result<Value> {
        // Bit k of `corner` says whether the open bits of operand k are flipped.
        let at_corner = |corner: usize| {
            let mut bits = [0, 0, 0, immediate];
            for (nth, operand) in operands.iter().enumerate() {
                bits[nth] = operand.bits ^ if corner >> nth & 1 == 1 { operand.open } else { 0 };
            }
            self.evaluate(bits)
        };
        if operands.iter().all(|operand| operand.open == 0) {
            return at_corner(0);
        }
        if !self.is_told_by_corners(operands) {
            if self.may_trap {
                return Err(Undecided::Choice.into());
            }
            return Ok(Value { open: self.result_mask, ..at_corner(0)? });
        }
        let mut result = at_corner(0)?;
        for corner in 1..1 << operands.len() {
            let other = at_corner(corner)?;
            result.open |= other.open | (other.bits ^ result.bits);
        }
        Ok(result)
    }

    /// Whether flipping all the open bits of operands shows each bit of the result that can vary.
    fn is_told_by_corners(&self, operands: &[Value]) -> bool {
        let (from, is_among) = (self.name.from, |verbs: &str| verbs.split(' ').any(|verb| verb == self.name.verb));
        let is_nan_where_open = |operand: &Value| {
            let nan = from.width.canonical_nan();
            (0..from.lanes).all(|nth| {
                from.lane(operand.open, nth) == 0 || from.lane(operand.bits & !operand.open, nth) & nan == nan
            })
        };
        is_among(BITWISE)
            || (is_among(MOVING) && operands[1].open == 0)
            || (from.is_float && (is_among(OF_SIGN) || operands.iter().all(is_nan_where_open)))
    }

    fn evaluate(&self, operands: Operands) -> Result<Value> {
        let mut result = Value::from(self.compute(operands)?);
        if self.makes_nan {
            result = self.with_chosen_nans(result.bits, operands);
        }
        if self.name.is_relaxed {
            result.open |=
                self.name.to.build(|nth| if vector::is_open(&self.name, operands, nth) { u64::MAX } else { 0 });
        }
        Ok(result)
    }

    /// A NaN that is computed has any sign. It has any quiet payload too, unless all NaNs that it came from are canonical.
    fn with_chosen_nans(&self, bits: u128, operands: Operands) -> Value {
        let (to, from) = (self.name.to, self.name.from);
        let is_nan = |nth| to.width.float(to.lane(bits, nth)).is_nan();
        if !(0..to.lanes).any(is_nan) {
            return bits.into();
        }
        let is_odd_nan =
            |lane| from.width.float(lane).is_nan() && lane & !from.width.sign() != from.width.canonical_nan();
        let open = |nth| match operands.iter().any(|&operand| is_odd_nan(from.lane(operand, nth))) {
            true => !to.width.canonical_nan(),
            false => to.width.sign(),
        };
        Value {
            bits: to.build(|nth| if is_nan(nth) { to.width.canonical_nan() } else { to.lane(bits, nth) }),
            open: to.build(|nth| if is_nan(nth) { open(nth) } else { 0 }),
        }
    }
}
