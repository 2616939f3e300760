//! Integer operations of any width, for scalars and lanes alike. The caller cuts a result to its width.

use super::{LaneOperator, Width};
use crate::interpret::Trap;

/// A unary one ignores its second operand.
pub(in crate::interpret) fn operator(name: &str) -> Option<LaneOperator> {
    Some(match name {
        "add" => |_, i, j| i.wrapping_add(j),
        "sub" => |_, i, j| i.wrapping_sub(j),
        "mul" => |_, i, j| i.wrapping_mul(j),
        "and" => |_, i, j| i & j,
        "or" => |_, i, j| i | j,
        "xor" => |_, i, j| i ^ j,
        "shl" => |n, i, j| i << n.count(j),
        "shr_u" => |n, i, j| i >> n.count(j),
        "shr_s" => |n, i, j| (n.signed(i) >> n.count(j)) as u64,
        "rotl" => |n, i, j| i << n.count(j) | i >> n.count(j.wrapping_neg()),
        "rotr" => |n, i, j| i >> n.count(j) | i << n.count(j.wrapping_neg()),
        "clz" => |n, i, _| (i.leading_zeros() - (64 - n.0)).into(),
        "ctz" => |n, i, _| i.trailing_zeros().min(n.0).into(),
        "popcnt" => |_, i, _| i.count_ones().into(),
        "extend8_s" => |_, i, _| i as i8 as u64,
        "extend16_s" => |_, i, _| i as i16 as u64,
        "extend32_s" => |_, i, _| i as i32 as u64,
        "abs" => |n, i, _| n.signed(i).unsigned_abs(),
        "neg" => |_, i, _| i.wrapping_neg(),
        "min_u" => |_, i, j| i.min(j),
        "max_u" => |_, i, j| i.max(j),
        "min_s" => |n, i, j| n.signed(i).min(n.signed(j)) as u64,
        "max_s" => |n, i, j| n.signed(i).max(n.signed(j)) as u64,
        "add_sat_u" => |n, i, j| n.sat_u(i128::from(i) + i128::from(j)),
        "sub_sat_u" => |n, i, j| n.sat_u(i128::from(i) - i128::from(j)),
        "add_sat_s" => |n, i, j| n.sat_s((n.signed(i) + n.signed(j)).into()),
        "sub_sat_s" => |n, i, j| n.sat_s((n.signed(i) - n.signed(j)).into()),
        "avgr_u" => |_, i, j| (i + j).div_ceil(2),
        "q15mulr_sat_s" | "q15mulr_s" => |n, i, j| n.sat_s(((n.signed(i) * n.signed(j) + (1 << 14)) >> 15).into()),
        _ => return None,
    })
}

/// Each gives 1 if it holds, and else 0.
pub(super) fn relation(name: &str) -> Option<LaneOperator> {
    Some(match name {
        "eqz" => |_, i, _| (i == 0).into(),
        "eq" => |_, i, j| (i == j).into(),
        "ne" => |_, i, j| (i != j).into(),
        "lt_u" => |_, i, j| (i < j).into(),
        "gt_u" => |_, i, j| (i > j).into(),
        "le_u" => |_, i, j| (i <= j).into(),
        "ge_u" => |_, i, j| (i >= j).into(),
        "lt_s" => |n, i, j| (n.signed(i) < n.signed(j)).into(),
        "gt_s" => |n, i, j| (n.signed(i) > n.signed(j)).into(),
        "le_s" => |n, i, j| (n.signed(i) <= n.signed(j)).into(),
        "ge_s" => |n, i, j| (n.signed(i) >= n.signed(j)).into(),
        _ => return None,
    })
}

type Division = fn(Width, u64, u64) -> Result<u64, Trap>;

pub(super) fn division(name: &str) -> Option<Division> {
    fn signed(n: Width, i: u64) -> i128 {
        n.signed(i).into()
    }
    Some(match name {
        "div_u" => |_, i, j| i.checked_div(j).ok_or(Trap::DivideByZero),
        "rem_u" => |_, i, j| i.checked_rem(j).ok_or(Trap::DivideByZero),
        "rem_s" => |n, i, j| Ok(signed(n, i).checked_rem(signed(n, j)).ok_or(Trap::DivideByZero)? as u64),
        "div_s" => |n, i, j| {
            let quotient = signed(n, i).checked_div(signed(n, j)).ok_or(Trap::DivideByZero)?;
            if quotient == n.sign().into() { Err(Trap::IntegerOverflow) } else { Ok(quotient as u64) }
        },
        _ => return None,
    })
}

/// Wide arithmetic. Each operand and result of 128 bits is two of 64, the low half first.
pub(super) fn wide(name: &str) -> Option<fn([u128; 4]) -> u128> {
    Some(match name {
        "add128" => |[a, b, c, d]| (a | b << 64).wrapping_add(c | d << 64),
        "sub128" => |[a, b, c, d]| (a | b << 64).wrapping_sub(c | d << 64),
        "mul_wide_u" => |[i, j, ..]| i * j,
        "mul_wide_s" => |[i, j, ..]| (i128::from(i as i64) * i128::from(j as i64)) as u128,
        _ => return None,
    })
}
