//! The numeric and vector instructions. Each gets its operation by its name in the operator table.

mod float;
pub(super) mod integer;
mod name;
mod open;
mod vector;

use std::sync::LazyLock;

use self::name::Name;
use super::code::Instruction;
use super::{Result, Trap, Value};
use crate::wasm::ValType;
use crate::wasm::ops::{self, Class, Op};

/// The specification's N: the bits of a scalar or a lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Width(pub u32);

type LaneOperator = fn(Width, u64, u64) -> u64;
/// The bits of the operands, with zeros for those that are missing. An immediate is in the last place.
type Operands = [u128; 4];

impl Width {
    #[inline]
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.0)
    }

    fn sign(self) -> u64 {
        1 << (self.0 - 1)
    }

    pub fn signed(self, i: u64) -> i64 {
        (i << (64 - self.0)) as i64 >> (64 - self.0)
    }

    /// The count of a shift or a rotation.
    fn count(self, j: u64) -> u32 {
        j as u32 & (self.0 - 1)
    }

    fn sat_u(self, i: i128) -> u64 {
        i.clamp(0, self.mask().into()) as u64
    }

    fn sat_s(self, i: i128) -> u64 {
        i.clamp(-i128::from(self.sign()), i128::from(self.sign()) - 1) as u64
    }
}

#[derive(Clone, Copy)]
enum Operation {
    /// On scalars, or on each pair of lanes.
    Lanewise(LaneOperator),
    /// The same for a comparison, which fills a lane with its answer.
    Relation(LaneOperator),
    /// On each lane, with one scalar.
    Shift(LaneOperator),
    Division(fn(Width, u64, u64) -> std::result::Result<u64, Trap>),
    Conversion(fn(Width, Width, u64) -> u64),
    Wide(fn(Operands) -> u128),
    Vector(vector::VectorOperator),
}

pub(super) struct Operator {
    operation: Operation,
    /// The commonest operations, on two integers, need nothing but this.
    on_integers: Option<LaneOperator>,
    name: Name,
    makes_nan: bool,
    may_trap: bool,
    result_mask: u128,
}

/// By the id of an instruction. That of a load is what it does to the bits that it has read.
pub(super) fn operators() -> &'static [Option<Operator>] {
    static ALL: LazyLock<Vec<Option<Operator>>> = LazyLock::new(|| ops::KNOWN.iter().map(Operator::of).collect());
    &ALL
}

/// The name of the instruction that extends or repeats what a load has read.
fn extension(op: &Op) -> Option<String> {
    let (ty, suffix) = op.name.split_once(".load")?;
    let (size, sign) = suffix.split_once('_')?;
    let (width, lanes) = size.split_once('x').unwrap_or((size, ""));
    let width: u32 = width.parse().ok()?;
    match sign {
        "splat" => Some(format!("i{width}x{}.splat", 128 / width)),
        _ if !lanes.is_empty() => Some(format!("i{}x{lanes}.extend_low_i{width}x{}_{sign}", 2 * width, 128 / width)),
        "s" => Some(format!("{ty}.extend{width}_s")),
        _ => None,
    }
}

impl Operator {
    fn of(op: &Op) -> Option<Operator> {
        let name = match op.class {
            Class::Plain | Class::Lane { .. } | Class::Shuffle => Name::parse(op.name)?,
            Class::Access { .. } => Name::parse(&extension(op)?)?,
            _ => return None,
        };
        let (verb, is_scalar) = (&*name.verb, name.to.lanes == 1);
        let operation = if name.to.is_float {
            let lanewise = float::arithmetic(verb).or(float::exact(verb));
            lanewise.map(Operation::Lanewise).or(float::relation(verb).map(Operation::Relation))
        } else {
            let kind = if op.inputs == [ValType::V128, ValType::I32] { Operation::Shift } else { Operation::Lanewise };
            integer::operator(verb).map(kind).or(integer::relation(verb).map(Operation::Relation))
        };
        let operation = operation
            .or(integer::division(verb).map(Operation::Division))
            .or(float::conversion(verb).map(Operation::Conversion))
            .or(integer::wide(verb).map(Operation::Wide))
            .or(vector::operator(verb).map(Operation::Vector))?;
        let on_integers = match operation {
            Operation::Lanewise(apply) | Operation::Relation(apply) => Some(apply),
            _ => None,
        };
        Some(Operator {
            operation,
            on_integers: on_integers.filter(|_| is_scalar && !name.to.is_float && op.inputs.len() == 2),
            makes_nan: name.to.is_float
                && (float::arithmetic(verb).is_some() || ["promote", "demote", "madd", "nmadd"].contains(&verb)),
            may_trap: is_scalar && (integer::division(verb).is_some() || ["trunc_s", "trunc_u"].contains(&verb)),
            result_mask: match op.outputs {
                [ValType::I32 | ValType::F32] => u32::MAX.into(),
                [ValType::I64 | ValType::F64] => u64::MAX.into(),
                _ => u128::MAX,
            },
            name,
        })
    }

    /// Puts the results in the place of the operands. If the interpreter `chooses`, nothing is left open.
    #[inline(always)]
    pub fn execute(&self, instruction: &Instruction, stack: &mut Vec<Value>, chooses: bool) -> Result<()> {
        if let (Some(apply), [.., first, second]) = (self.on_integers, &mut stack[..])
            && first.open | second.open == 0
        {
            let width = self.name.to.width;
            first.bits = (apply(width, first.bits as u64, second.bits as u64) & width.mask()).into();
            stack.pop();
            return Ok(());
        }
        self.execute_any(instruction, stack, chooses)
    }

    fn execute_any(
        &self,
        &Instruction { op, y, wide, .. }: &Instruction,
        stack: &mut Vec<Value>,
        chooses: bool,
    ) -> Result<()> {
        let first = stack.len() - op.inputs.len();
        let mut result = self.apply(&stack[first..], wide | u128::from(y))?;
        if chooses {
            result.open = 0;
        }
        stack.truncate(first);
        match op.outputs {
            [_] => stack.push(result),
            _ => stack.extend([result.map(|both| (both as u64).into()), result.map(|both| both >> 64)]),
        }
        Ok(())
    }

    /// The result for these very bits, with any NaN where it has one.
    fn compute(&self, operands: Operands) -> std::result::Result<u128, Trap> {
        let (Name { to, from, first_lane, .. }, [a, b, ..]) = (&self.name, operands);
        let on_lanes = |apply: LaneOperator, nth| apply(to.width, to.lane(a, nth), to.lane(b, nth));
        Ok(match self.operation {
            Operation::Relation(holds) if to.lanes > 1 => to.build(|nth| on_lanes(holds, nth).wrapping_neg()),
            Operation::Lanewise(apply) | Operation::Relation(apply) => to.build(|nth| on_lanes(apply, nth)),
            Operation::Shift(apply) => to.build(|nth| apply(to.width, to.lane(a, nth), b as u64)),
            Operation::Division(divide) => (divide(to.width, a as u64, b as u64)? & to.width.mask()).into(),
            Operation::Conversion(convert) => {
                if self.may_trap {
                    float::check_range(from.width, to.width, a as u64, self.name.is_signed())?;
                }
                // Past the lanes of the first operand come those of the second, which are zero unless it narrows.
                let source = |nth| if nth < from.lanes { from.lane(a, nth) } else { from.lane(b, nth - from.lanes) };
                to.build(|nth| convert(from.width, to.width, source(first_lane + nth)))
            }
            Operation::Wide(apply) => apply(operands),
            Operation::Vector(apply) => apply(&self.name, operands),
        })
    }
}
