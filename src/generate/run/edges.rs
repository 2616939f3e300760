//! The operands on which an instruction is most likely to go wrong.

use std::sync::LazyLock;

use crate::generate::choices::Choices;
use crate::generate::model::Instruction;
use crate::wasm::context::Context;
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::ValType;

/// The length of every table, segment and array that a program begins with.
pub(in crate::generate) const LENGTH: u64 = 8;

/// Each is cut to the width. Those after the bar are for unary instructions, and most are ties of a conversion.
const INTEGERS: &str = "0 1 -1 2 -2 3 7 -7 8 10 16 31 32 33 63 64 127 128 255 -128 32767 32768 65535 -32768 2147483647 \
    2147483648 4294967295 4294967296 -2147483648 -2147483649 81985529216486895 -6148914691236517206 | 15 256 -129 65536 \
    -32769 16777217 16777219 -16777217 2147483777 9007199254740993 9007199254740995 -9007199254740993 9007199791611905 \
    9223371761976868863 -9223371487098961919 -9223372036854774783 -549755813889";
/// Each comes with both signs. Those after the bar come with their two neighbours as well.
const FLOATS: &str = "1 2.5 3 0.1 0 inf 1.5 1.1920929e-7 | 0.5 1 3.5 8388608 4503599627370496 2147483648 2147483649 \
    4294967296 9223372036854775808 18446744073709551616 1.000000059604644775390625 3.4028235677973366e38 1.1754943508222875e-38";

/// How an instruction sees an operand: as a number, or as a vector's lanes.
#[derive(Clone, Copy)]
pub(in crate::generate) struct Shape {
    ty: ValType,
    /// Its place in [`SHAPES`].
    kind: usize,
}

const SHAPES: [(&str, u32); 6] = [("i8", 8), ("i16", 16), ("i32", 32), ("i64", 64), ("f32", 32), ("f64", 64)];

/// For each of the shapes, its edges, and how many of the first are for instructions with several operands.
static EDGES: LazyLock<[(Vec<u64>, usize); 6]> = LazyLock::new(|| {
    SHAPES.map(|(name, width)| {
        let (mut edges, sign) = (Vec::new(), 1u64 << (width - 1));
        let mut add = |values: Vec<u64>| {
            for value in values.into_iter().map(|value| value & (sign | (sign - 1))) {
                edges.extend((!edges.contains(&value)).then_some(value));
            }
            edges.len()
        };
        let float = |text: &str| {
            let number: f64 = text.parse().expect("it is a float");
            if width == 32 { (number as f32).to_bits().into() } else { number.to_bits() }
        };
        let (is_float, infinity) = (name.starts_with('f'), float("inf"));
        let (first, rest) = if is_float { FLOATS } else { INTEGERS }.split_once('|').expect("it has a bar");
        let values = |list: &str, reach: i64| -> Vec<u64> {
            let around = |bits: u64| (-reach..=reach).map(move |step| bits.wrapping_add_signed(step));
            match is_float {
                true => list.split_whitespace().map(float).flat_map(|it| around(it).chain(around(it | sign))).collect(),
                false => list.split_whitespace().map(|it| it.parse::<i64>().expect("it is a number") as u64).collect(),
            }
        };
        // The canonical NaN has one more leading bit than infinity.
        let nan = infinity | infinity >> 1;
        add(values(first, 0));
        let common = add(match is_float {
            true => vec![nan, nan | sign, nan + 5, infinity + 1, 1, sign + 1, infinity - 1, sign + infinity - 1],
            false => vec![sign, sign - 1, sign + 1, sign >> 1],
        });
        add(values(rest, 1));
        (edges, common)
    })
});

impl Shape {
    /// That of a number or a vector which `consumer` takes.
    pub fn of(ty: ValType, consumer: &Op) -> Shape {
        let kind = match ty {
            ValType::I64 => Some(3),
            ValType::F32 => Some(4),
            ValType::F64 => Some(5),
            // The operand's shape is the last in a name such as `i16x8.extmul_low_i8x16_s`.
            ValType::V128 => {
                consumer.name.rsplit(['.', '_']).find_map(|word| SHAPES.iter().position(|it| word.starts_with(it.0)))
            }
            _ => None,
        };
        Shape { ty, kind: kind.unwrap_or(2) }
    }

    pub(super) fn edges(self, is_unary: bool) -> &'static [u64] {
        let (edges, common) = &EDGES[self.kind];
        if is_unary { edges } else { &edges[..*common] }
    }

    /// The constant that has these lanes. A number has one.
    pub(super) fn constant(self, mut lane: impl FnMut(usize) -> u64) -> Instruction {
        let width = SHAPES[self.kind].1;
        let lanes = if self.ty == ValType::V128 { 128 / width } else { 1 };
        let placed = |nth| u128::from(lane(nth as usize) & u64::MAX >> (64 - width)) << (nth * width);
        Instruction::constant(self.ty, (0..lanes).map(placed).sum())
    }

    /// A constant whose lanes are edges, small, near a power of two, or related to `other` and to the width.
    pub fn draw(self, choose: &mut Choices<'_>, other: u64) -> Instruction {
        let (width, is_splat, mut last) = (u64::from(SHAPES[self.kind].1), choose.one_in(3), None);
        self.constant(|_| {
            let power = 1u64 << choose.below(width as usize);
            let lane = last.filter(|_| is_splat).unwrap_or_else(|| match (choose.below(9), self.kind >= 4) {
                (0..2, _) | (5 | 6, true) => {
                    let edges = self.edges(choose.one_in(3));
                    choose.of(edges)
                }
                (2, _) => u64::from_le_bytes([(); 8].map(|()| choose.byte())),
                (8, _) => other,
                (3, _) => choose.of(&[
                    other,
                    other.wrapping_sub(1),
                    other ^ 1,
                    other ^ 1 << (width - 1),
                    other.wrapping_neg(),
                    !other,
                ]),
                (_, true) if width == 32 => (f32::from(choose.byte() as i8) / 4.0).to_bits().into(),
                (_, true) => (f64::from(choose.byte() as i8) / 4.0).to_bits(),
                (4, _) => {
                    choose.of(&[width.wrapping_sub(other), other.wrapping_add(power), (1 << (other % width)) - 1])
                }
                (5, _) => choose.of(&[power, power - 1, power + 1, power.wrapping_neg(), !power, 3 << (width - 2)]),
                (6, _) => choose.below(5) as u64,
                _ => (choose.below(width as usize / 8 + 1) * 8 + choose.of(&[0, 0, 0, 1, 3, 7])) as u64,
            });
            *last.insert(lane)
        })
    }
}

/// The last of a shuffle's lanes, and the others. Compilers have special code for regular ones: those that take units of
/// 1 to 8 bytes at a fixed stride, or from the two vectors in turn. `pattern` numbers these.
pub(super) fn shuffle(pattern: usize) -> (u8, u128) {
    let (unit, stride, first) = (1 << (pattern % 4), [1, 2, 0, 31, 3][pattern / 4 % 5], pattern / 40);
    let (half, is_in_turn) = (16 / unit, pattern / 20 % 2 == 1);
    let source = |nth: usize| first + if is_in_turn { nth / 2 * stride + nth % 2 * half } else { nth * stride };
    let lanes: [u8; 16] = std::array::from_fn(|byte| ((source(byte / unit) * unit + byte % unit) % 32) as u8);
    (lanes[15], u128::from_le_bytes(lanes))
}

/// An operand that is an address, an index or a length.
#[derive(Clone, Copy)]
pub(super) struct Index {
    /// Where its memory, table, array or segment first ends, less any offset.
    pub end: u64,
    /// How many bytes or elements one access takes.
    pub size: u64,
}

impl Index {
    /// None if the operand is a plain value.
    pub fn of(instruction: &Instruction, nth: usize, ty: ValType, context: &Context) -> Option<Index> {
        use Class::*;
        let (class, [x, y]) = (instruction.op.class, instruction.indices);
        let bytes =
            |index: u32| context.memories.get(index as usize).map(|it| it.minimum << it.page_size_log2.unwrap_or(16));
        let end = match (class, nth) {
            _ if ty != ValType::I32 && ty != ValType::I64 => return None,
            (MemoryFill, 1) | (ArrayNew, 0) | (ArraySet | ArrayFill, 2) => return None,
            (MemoryFill | MemoryCopy, 2) => 4 * LENGTH,
            (MemoryFill | MemoryCopy | Access { .. } | AtomicAccess { .. } | LaneAccess { .. }, 0) => bytes(x)?,
            (MemoryInit, 0) | (MemoryCopy, 1) => bytes(y)?,
            (MemoryGrow | TableGrow, _) => 2,
            (MemoryInit | TableGet | TableSet | TableFill | TableCopy | TableInit, _) => LENGTH,
            (ArrayNew | ArrayNewDefault | ArrayNewData | ArrayNewElem | ArrayGet { .. } | ArraySet, _) => LENGTH,
            (ArrayFill | ArrayCopy | ArrayInitData | ArrayInitElem, _) => LENGTH,
            _ => return None,
        };
        Some(Index { end: end.wrapping_sub(instruction.offset), size: 1 << class.access_size().unwrap_or(0) })
    }

    /// Each that is out of bounds stands beside one that is not.
    pub fn edges(self) -> [u64; 9] {
        let (Index { end, size }, last) = (self, self.end.wrapping_sub(self.size));
        [
            0,
            size.wrapping_neg(),
            1,
            1 << 31,
            3 * size,
            (1 << 32) + size,
            last,
            last.wrapping_add(1),
            end.wrapping_add(1),
        ]
    }
}
