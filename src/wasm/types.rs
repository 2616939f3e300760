//! Value types as small integers, and the types of tables, memories and globals.

use std::fmt;

/// An abstract heap type, the bottom heap type, or a type index. An index may be exact, which excludes its subtypes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heap(u32);

#[rustfmt::skip]
const HEAP_NAMES: [&str; 15] = [
    "exn", "array", "struct", "i31", "eq", "any", "extern", "func", "none", "noextern", "nofunc", "noexn", "bot",
    "cont", "nocont",
];

impl Heap {
    // In the order of their codes, from `FIRST_CODE`.
    pub const EXN: Heap = Heap(0);
    pub const ARRAY: Heap = Heap(1);
    pub const STRUCT: Heap = Heap(2);
    pub const I31: Heap = Heap(3);
    pub const EQ: Heap = Heap(4);
    pub const ANY: Heap = Heap(5);
    pub const EXTERN: Heap = Heap(6);
    pub const FUNC: Heap = Heap(7);
    pub const NONE: Heap = Heap(8);
    pub const NOEXTERN: Heap = Heap(9);
    pub const NOFUNC: Heap = Heap(10);
    pub const NOEXN: Heap = Heap(11);
    /// A subtype of every heap type. It has no encoding, and arises only from a missing operand in dead code.
    pub const BOTTOM: Heap = Heap(12);
    pub const CONT: Heap = Heap(13);
    pub const NOCONT: Heap = Heap(14);
    /// The heap types of stack switching, with their codes.
    pub const CONTINUATIONS: [(Heap, u8); 2] = [(Heap::CONT, 0x68), (Heap::NOCONT, 0x75)];
    /// The byte that precedes the index of an exact type.
    pub const EXACT_CODE: u8 = 0x62;

    const FIRST_CODE: u8 = 0x69;
    const LAST_CODE: u8 = 0x74;
    const FIRST_INDEX: u32 = 16;
    /// Stands for every index from here up. No module defines so many types.
    pub const LARGEST_INDEX: u32 = 1 << 28;

    /// Returns the heap type with this code, or `None` unless it is one of the [`Heap::abstract_ones`].
    pub fn from_code(code: u8) -> Option<Heap> {
        (Heap::FIRST_CODE..=Heap::LAST_CODE).contains(&code).then(|| Heap((code - Heap::FIRST_CODE).into()))
    }

    /// Returns the abstract heap types, without the bottom type and those of draft proposals.
    pub fn abstract_ones() -> impl Iterator<Item = Heap> + Clone {
        (0..Heap::BOTTOM.0).map(Heap)
    }

    /// The byte that encodes an abstract heap type.
    pub fn code(self) -> Option<u8> {
        let of_draft = || Heap::CONTINUATIONS.iter().find(|row| row.0 == self).map(|row| row.1);
        (self.0 < Heap::BOTTOM.0).then(|| Heap::FIRST_CODE + self.0 as u8).or_else(of_draft)
    }

    pub fn concrete(index: u32) -> Heap {
        Heap(Heap::FIRST_INDEX + 2 * index.min(Heap::LARGEST_INDEX))
    }

    pub fn index(self) -> Option<u32> {
        self.0.checked_sub(Heap::FIRST_INDEX).map(|bits| bits / 2)
    }

    pub fn is_exact(self) -> bool {
        self.0 >= Heap::FIRST_INDEX && self.0 & 1 == 1
    }

    /// Returns this heap type, which must be a type index, made exact or inexact.
    pub fn exact_if(self, is_exact: bool) -> Heap {
        Heap(self.0 & !1 | u32::from(is_exact))
    }

    pub const fn reference(self, nullable: bool) -> ValType {
        ValType(ValType::FIRST_REFERENCE + self.0 * 2 + nullable as u32)
    }

    pub const fn nullable(self) -> ValType {
        self.reference(true)
    }

    pub const fn non_null(self) -> ValType {
        self.reference(false)
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index() {
            Some(_) if self.is_exact() => write!(f, "(exact {})", self.exact_if(false)),
            Some(Heap::LARGEST_INDEX) => write!(f, "{} or above", Heap::LARGEST_INDEX),
            Some(index) => index.fmt(f),
            None => f.write_str(HEAP_NAMES[self.0 as usize]),
        }
    }
}

/// A value type. It prints as in the text format. A reference to a defined type shows the index of the first equivalent
/// type.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ValType(pub(super) u32);

impl ValType {
    /// `i32`
    pub const I32: ValType = ValType(1);
    /// `i64`
    pub const I64: ValType = ValType(2);
    /// `f32`
    pub const F32: ValType = ValType(3);
    /// `f64`
    pub const F64: ValType = ValType(4);
    /// `v128`
    pub const V128: ValType = ValType(5);
    // The packed types occur only in fields.
    pub(crate) const I8: ValType = ValType(6);
    pub(crate) const I16: ValType = ValType(7);
    /// A subtype of every value type, and the type of a missing operand in dead code. It differs from `(ref bot)`,
    /// which is a subtype of the reference types only.
    pub(crate) const BOTTOM: ValType = ValType(8);
    /// A marker on the operand stack under each block's operands. It matches no type.
    pub(crate) const FLOOR: ValType = ValType(0);
    const FIRST_REFERENCE: u32 = 16;

    /// Whether this is a reference type.
    pub fn is_reference(self) -> bool {
        self.0 >= ValType::FIRST_REFERENCE
    }

    /// Whether this is a reference type that includes null.
    pub fn is_nullable(self) -> bool {
        self.is_reference() && self.0 & 1 == 1
    }

    /// The byte that encodes a numeric, vector or packed type.
    pub(crate) fn code(self) -> Option<u8> {
        [0x7f, 0x7e, 0x7d, 0x7c, 0x7b, 0x78, 0x77].get((self.0 as usize).checked_sub(1)?).copied()
    }

    pub(crate) fn heap(self) -> Option<Heap> {
        self.0.checked_sub(ValType::FIRST_REFERENCE).map(|bits| Heap(bits / 2))
    }

    pub(crate) fn is_defaultable(self) -> bool {
        !self.is_reference() || self.is_nullable()
    }

    pub(crate) fn is_packed(self) -> bool {
        self == ValType::I8 || self == ValType::I16
    }

    pub(crate) fn unpacked(self) -> ValType {
        if self.is_packed() { ValType::I32 } else { self }
    }

    /// The same reference type with the given nullability.
    pub(crate) fn with_null(self, nullable: bool) -> ValType {
        self.heap().map_or(self, |heap| heap.reference(nullable))
    }
}

impl fmt::Display for ValType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heap() {
            Some(heap) => write!(f, "(ref {}{heap})", if self.is_nullable() { "null " } else { "" }),
            None => f.write_str(["floor", "i32", "i64", "f32", "f64", "v128", "i8", "i16", "bot"][self.0 as usize]),
        }
    }
}

impl fmt::Debug for ValType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The type of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableType {
    /// `i32` or `i64`.
    pub address: ValType,
    /// A reference type.
    pub element: ValType,
    /// In elements.
    pub minimum: u64,
    /// In elements.
    pub maximum: Option<u64>,
}

/// The type of a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryType {
    /// `i32` or `i64`.
    pub address: ValType,
    /// In pages.
    pub minimum: u64,
    /// In pages.
    pub maximum: Option<u64>,
    /// Whether threads may share it.
    pub shared: bool,
    /// The base-2 logarithm of the page size, where the module gives one.
    pub page_size_log2: Option<u32>,
}

/// The type of a global.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlobalType {
    /// The type of its value.
    pub value: ValType,
    /// Whether it can be set.
    pub mutable: bool,
}

/// The index spaces. The first five are in the order of their codes as import kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Function,
    Table,
    Memory,
    Global,
    Tag,
    Type,
    Element,
    Data,
    Local,
    Label,
    Field,
}

impl Space {
    pub const EXTERN: [Space; 5] = [Space::Function, Space::Table, Space::Memory, Space::Global, Space::Tag];
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum BlockType {
    Empty,
    Value(ValType),
    Function(u32),
}
