//! Floating-point operations and conversions, on the bits of either width.
//!
//! All arithmetic is done in `f64`. It has more than twice the precision of `f32`, so rounding twice changes no result.

use super::{LaneOperator, Width};
use crate::interpret::Trap;

impl Width {
    pub(super) fn float(self, bits: u64) -> f64 {
        if self.0 == 32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }

    /// The bits of the nearest float of this width.
    pub(super) fn round(self, z: f64) -> u64 {
        if self.0 == 32 { (z as f32).to_bits().into() } else { z.to_bits() }
    }

    /// The positive one. Every quiet NaN has these bits.
    pub(super) fn canonical_nan(self) -> u64 {
        if self.0 == 32 { 0x7fc0_0000 } else { 0x7ff8_0000_0000_0000 }
    }
}

/// Those that may make a NaN of the engine's choice.
pub(super) fn arithmetic(name: &str) -> Option<LaneOperator> {
    Some(match name {
        "add" => |n, y, z| n.round(n.float(y) + n.float(z)),
        "sub" => |n, y, z| n.round(n.float(y) - n.float(z)),
        "mul" => |n, y, z| n.round(n.float(y) * n.float(z)),
        "div" => |n, y, z| n.round(n.float(y) / n.float(z)),
        "sqrt" => |n, z, _| n.round(n.float(z).sqrt()),
        "ceil" => |n, z, _| n.round(n.float(z).ceil()),
        "floor" => |n, z, _| n.round(n.float(z).floor()),
        "trunc" => |n, z, _| n.round(n.float(z).trunc()),
        "nearest" => |n, z, _| n.round(n.float(z).round_ties_even()),
        // Equal floats differ at most in the sign of a zero.
        "min" => |n, y, z| by_order(n, y, z, [y, y | z, z]),
        "max" => |n, y, z| by_order(n, y, z, [z, y & z, y]),
        _ => return None,
    })
}

fn by_order(n: Width, y: u64, z: u64, if_less_equal_greater: [u64; 3]) -> u64 {
    let order = n.float(y).partial_cmp(&n.float(z));
    order.map_or(n.canonical_nan(), |order| if_less_equal_greater[(order as i8 + 1) as usize])
}

/// Those that keep the payload of a NaN.
pub(super) fn exact(name: &str) -> Option<LaneOperator> {
    Some(match name {
        "abs" => |n, z, _| z & !n.sign(),
        "neg" => |n, z, _| z ^ n.sign(),
        "copysign" => |n, y, z| y & !n.sign() | z & n.sign(),
        "pmin" => |n, y, z| if n.float(z) < n.float(y) { z } else { y },
        "pmax" => |n, y, z| if n.float(y) < n.float(z) { z } else { y },
        _ => return None,
    })
}

pub(super) fn relation(name: &str) -> Option<LaneOperator> {
    Some(match name {
        "eq" => |n, y, z| (n.float(y) == n.float(z)).into(),
        "ne" => |n, y, z| (n.float(y) != n.float(z)).into(),
        "lt" => |n, y, z| (n.float(y) < n.float(z)).into(),
        "gt" => |n, y, z| (n.float(y) > n.float(z)).into(),
        "le" => |n, y, z| (n.float(y) <= n.float(z)).into(),
        "ge" => |n, y, z| (n.float(y) >= n.float(z)).into(),
        _ => return None,
    })
}

/// From the first width to the second.
type Conversion = fn(Width, Width, u64) -> u64;

/// A cast of a float to `i128` truncates, saturates, and makes a NaN zero. So does `trunc_s` where it does not trap.
pub(super) fn conversion(name: &str) -> Option<Conversion> {
    Some(match name {
        "wrap" | "extend_u" | "reinterpret" => |_, _, i| i,
        "extend_s" => |m, _, i| m.signed(i) as u64,
        "narrow_u" => |m, n, i| n.sat_u(m.signed(i).into()),
        "narrow_s" => |m, n, i| n.sat_s(m.signed(i).into()),
        "trunc_sat_u" | "trunc_u" => |m, n, z| n.sat_u(m.float(z) as i128),
        "trunc_sat_s" | "trunc_s" => |m, n, z| n.sat_s(m.float(z) as i128),
        "promote" | "demote" => |m, n, z| n.round(m.float(z)),
        "convert_u" => |_, n, i| of_integer(n, i.into()),
        "convert_s" => |m, n, i| of_integer(n, m.signed(i).into()),
        _ => return None,
    })
}

/// By way of `f64`, a large integer would be rounded twice.
fn of_integer(n: Width, i: i128) -> u64 {
    if n.0 == 32 { (i as f32).to_bits().into() } else { (i as f64).to_bits() }
}

/// Fails unless the float `z` of width `m` truncates to an integer of width `n`.
pub(super) fn check_range(m: Width, n: Width, z: u64, is_signed: bool) -> Result<(), Trap> {
    let least = if is_signed { -i128::from(n.sign()) } else { 0 };
    match m.float(z) {
        z if z.is_nan() => Err(Trap::InvalidConversion),
        z if (least..=least + i128::from(n.mask())).contains(&(z as i128)) => Ok(()),
        _ => Err(Trap::IntegerOverflow),
    }
}

/// `a * b + c`, with a rounding after each operation and with only one.
pub(super) fn multiply_add(n: Width, [a, b, c]: [u64; 3]) -> (u64, u64) {
    let [a, b, c] = [a, b, c].map(|bits| n.float(bits));
    let fused = if n.0 == 32 { (a as f32).mul_add(b as f32, c as f32).into() } else { a.mul_add(b, c) };
    (n.round(n.float(n.round(a * b)) + c), n.round(fused))
}
