//! The vector instructions that are no scalar operation on each lane, and what the relaxed ones leave open.

use super::name::{Name, Shape};
use super::{Operands, float};

pub(super) type VectorOperator = fn(&Name, Operands) -> u128;

impl Name {
    /// A lane of an operand, extended.
    fn extended(&self, vector: u128, nth: u32) -> i64 {
        let lane = self.from.lane(vector, nth);
        if self.is_signed() { self.from.width.signed(lane) } else { lane as i64 }
    }

    /// The sum of the products of two neighbouring lanes.
    fn dot(&self, a: u128, b: u128, pair: u32) -> i64 {
        [2 * pair, 2 * pair + 1].iter().map(|&nth| self.extended(a, nth) * self.extended(b, nth)).sum()
    }

    /// The operands of a fused operation in one lane.
    fn factors(&self, [a, b, c, _]: Operands, nth: u32) -> [u64; 3] {
        let negation = if self.verb == "nmadd" { self.to.width.sign() } else { 0 };
        [self.to.lane(a, nth) ^ negation, self.to.lane(b, nth), self.to.lane(c, nth)]
    }
}

/// The last of the operands is the immediate.
pub(super) fn operator(verb: &str) -> Option<VectorOperator> {
    Some(match verb {
        "not" => |_, [a, ..]| !a,
        "andnot" => |_, [a, b, ..]| a & !b,
        "bitselect" | "laneselect" => |_, [a, b, mask, _]| a & mask | b & !mask,
        "any_true" => |_, [a, ..]| (a != 0).into(),
        "all_true" => |Name { to, .. }, [a, ..]| (0..to.lanes).all(|nth| to.lane(a, nth) != 0).into(),
        "bitmask" => |Name { to, .. }, [a, ..]| {
            (0..to.lanes).map(|nth| u128::from(to.lane(a, nth) >= to.width.sign()) << nth).sum()
        },
        "splat" => |name, [a, ..]| name.to.build(|_| a as u64),
        "extract_lane" | "extract_lane_u" => |name, [a, .., lane]| name.to.lane(a, lane as u32).into(),
        "extract_lane_s" => |name, [a, .., lane]| (name.extended(a, lane as u32) as u32).into(),
        "replace_lane" => |Name { to, .. }, [a, new, _, lane]| {
            to.build(|nth| if nth == lane as u32 { new as u64 } else { to.lane(a, nth) })
        },
        "swizzle" => |Name { to, .. }, [a, indices, ..]| to.build(|nth| byte_of(to, [a, 0], to.lane(indices, nth))),
        "shuffle" => |Name { to, .. }, [a, b, _, indices]| to.build(|nth| byte_of(to, [a, b], to.lane(indices, nth))),
        "extmul_s" | "extmul_u" => |name, [a, b, ..]| {
            let of = |vector, nth| name.extended(vector, name.first_lane + nth);
            name.to.build(|nth| of(a, nth).wrapping_mul(of(b, nth)) as u64)
        },
        "extadd_pairwise_s" | "extadd_pairwise_u" => {
            |name, [a, ..]| name.to.build(|nth| (name.extended(a, 2 * nth) + name.extended(a, 2 * nth + 1)) as u64)
        }
        "dot_s" => |name, [a, b, ..]| {
            let sum = |nth| name.dot(a, b, nth);
            name.to.build(|nth| if name.is_relaxed { name.to.width.sat_s(sum(nth).into()) } else { sum(nth) as u64 })
        },
        "dot_add_s" => |name, [a, b, c, _]| {
            let half = |pair| name.dot(a, b, pair).clamp(i16::MIN.into(), i16::MAX.into());
            name.to.build(|nth| ((half(2 * nth) + half(2 * nth + 1)) as u64).wrapping_add(name.to.lane(c, nth)))
        },
        "madd" | "nmadd" => {
            |name, operands| name.to.build(|nth| float::multiply_add(name.to.width, name.factors(operands, nth)).0)
        }
        _ => return None,
    })
}

/// Zero for an index past both vectors.
fn byte_of(bytes: &Shape, vectors: [u128; 2], index: u64) -> u64 {
    vectors.get(index as usize / 16).map_or(0, |&vector| bytes.lane(vector, index as u32 % 16))
}

/// Whether engines may differ in this lane of a relaxed instruction's result.
pub(super) fn is_open(name: &Name, operands: Operands, nth: u32) -> bool {
    let (Name { to, from, .. }, [a, b, c, _]) = (name, operands);
    let width = to.width;
    match &*name.verb {
        "swizzle" => (16..128).contains(&to.lane(b, nth)),
        "trunc_s" | "trunc_u" => {
            nth < from.lanes && float::check_range(from.width, width, from.lane(a, nth), name.is_signed()).is_err()
        }
        "laneselect" => ![0, width.mask()].contains(&to.lane(c, nth)),
        "min" | "max" => {
            let (y, z) = (width.float(to.lane(a, nth)), width.float(to.lane(b, nth)));
            y.is_nan() || z.is_nan() || (y == z && y.to_bits() != z.to_bits())
        }
        "q15mulr_s" => [a, b].map(|vector| to.lane(vector, nth)) == [width.sign(); 2],
        "dot_s" | "dot_add_s" => to.lane(b, nth) & 0x8080_8080 != 0,
        _ => {
            let (unfused, fused) = float::multiply_add(width, name.factors(operands, nth));
            unfused != fused && !(width.float(unfused).is_nan() && width.float(fused).is_nan())
        }
    }
}
