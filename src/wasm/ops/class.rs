//! The typing classes of instructions, and the immediates that each class has.

use crate::wasm::types::{Heap, Space, ValType};

/// Instructions of one class follow one typing rule.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    /// No immediates; the table gives the types.
    Plain,
    Const(ValType),
    Lane { lanes: u8 },
    Shuffle,
    Fence,
    /// A memory access of `1 << size_log2` bytes.
    Access { size_log2: u8 },
    AtomicAccess { size_log2: u8 },
    LaneAccess { size_log2: u8 },
    Unreachable, Drop, Select, SelectTyped,
    Block, Loop, If, Else, End,
    Br, BrIf, BrTable, BrOnNull, BrOnNonNull, BrOnCast { on_failure: bool }, Return,
    Call { tail: bool }, CallIndirect { tail: bool }, CallRef { tail: bool },
    Throw, ThrowRef, TryTable, Try, Catch, CatchAll, Delegate, Rethrow,
    LocalGet, LocalSet, LocalTee, GlobalGet, GlobalSet,
    TableGet, TableSet, TableSize, TableGrow, TableFill, TableCopy, TableInit, ElemDrop,
    MemorySize, MemoryGrow, MemoryFill, MemoryCopy, MemoryInit, DataDrop,
    RefNull, RefIsNull, RefFunc, RefAsNonNull, RefTest { nullable: bool }, RefCast { nullable: bool },
    Convert { from: Heap, to: Heap },
    StructNew, StructNewDefault, StructGet { packed: bool }, StructSet,
    ArrayNew, ArrayNewDefault, ArrayNewFixed, ArrayNewData, ArrayNewElem, ArrayGet { packed: bool }, ArraySet,
    ArrayFill, ArrayCopy, ArrayInitData, ArrayInitElem,
    ContNew, ContBind, Suspend, Resume, ResumeThrow, ResumeThrowRef, Switch,
    StructNewDesc, StructNewDefaultDesc, RefGetDesc, RefCastDesc { nullable: bool }, BrOnCastDesc { on_failure: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Immediate {
    Index(Space),
    /// An index that must be a zero byte unless the feature that allows several tables or memories is on.
    LateIndex(Space),
    Count,
    BlockType,
    HeapType,
    Labels,
    ValueTypes,
    Catches,
    Handlers,
    MemArg,
    CastFlags,
    Ordering,
    /// A LEB128 integer of this many bits.
    Signed(u8),
    Bytes(u8),
    Lanes(u8),
}

impl Immediate {
    /// Its simplest encoding: zeros, an empty list or block type, or the heap type `func`.
    pub fn simplest(self) -> &'static [u8] {
        use Immediate::*;
        match self {
            Index(_) | LateIndex(_) | Count | CastFlags | Ordering | Signed(_) => &[0],
            Labels | ValueTypes | Catches | Handlers => &[0],
            BlockType => &[0x40],
            HeapType => &[0x70],
            MemArg => &[0, 0],
            Bytes(length) | Lanes(length) => &[0; 16][..length.into()],
        }
    }
}

impl Class {
    pub const fn immediates(self) -> &'static [Immediate] {
        use {Class::*, Immediate::*, Space::*};
        match self {
            Plain | Unreachable | Drop | Select | Else | End | Return | ThrowRef | CatchAll => &[],
            RefIsNull | RefAsNonNull | Convert { .. } => &[],
            Const(ValType::I32) => &[Signed(32)],
            Const(ValType::I64) => &[Signed(64)],
            Const(ValType::F32) => &[Bytes(4)],
            Const(ValType::F64) => &[Bytes(8)],
            Const(_) => &[Bytes(16)],
            Lane { .. } => &[Lanes(1)],
            Shuffle => &[Lanes(16)],
            Fence => &[Ordering],
            Access { .. } | AtomicAccess { .. } => &[MemArg],
            LaneAccess { .. } => &[MemArg, Lanes(1)],
            SelectTyped => &[ValueTypes],
            Block | Loop | If | Try => &[BlockType],
            TryTable => &[BlockType, Catches],
            Br | BrIf | BrOnNull | BrOnNonNull | Delegate | Rethrow => &[Index(Label)],
            BrTable => &[Labels, Index(Label)],
            BrOnCast { .. } | BrOnCastDesc { .. } => &[CastFlags, Index(Label), HeapType, HeapType],
            Call { .. } | RefFunc => &[Index(Function)],
            CallIndirect { tail: false } => &[Index(Type), LateIndex(Table)],
            CallIndirect { tail: true } => &[Index(Type), Index(Table)],
            Throw | Catch | Suspend => &[Index(Tag)],
            LocalGet | LocalSet | LocalTee => &[Index(Local)],
            GlobalGet | GlobalSet => &[Index(Global)],
            TableGet | TableSet | TableSize | TableGrow | TableFill => &[Index(Table)],
            TableCopy => &[Index(Table), Index(Table)],
            TableInit => &[Index(Element), Index(Table)],
            ElemDrop => &[Index(Element)],
            MemorySize | MemoryGrow => &[LateIndex(Memory)],
            MemoryFill => &[Index(Memory)],
            MemoryCopy => &[Index(Memory), Index(Memory)],
            MemoryInit => &[Index(Data), Index(Memory)],
            DataDrop => &[Index(Data)],
            RefNull | RefTest { .. } | RefCast { .. } | RefCastDesc { .. } => &[HeapType],
            CallRef { .. } | StructNew | StructNewDefault => &[Index(Type)],
            ArrayNew | ArrayNewDefault | ArrayGet { .. } | ArraySet | ArrayFill => &[Index(Type)],
            StructGet { .. } | StructSet => &[Index(Type), Index(Field)],
            ArrayNewFixed => &[Index(Type), Count],
            ArrayNewData | ArrayInitData => &[Index(Type), Index(Data)],
            ArrayNewElem | ArrayInitElem => &[Index(Type), Index(Element)],
            ArrayCopy | ContBind => &[Index(Type), Index(Type)],
            ContNew | StructNewDesc | StructNewDefaultDesc | RefGetDesc => &[Index(Type)],
            Resume | ResumeThrowRef => &[Index(Type), Handlers],
            ResumeThrow => &[Index(Type), Index(Tag), Handlers],
            Switch => &[Index(Type), Index(Tag)],
        }
    }

    /// The base-2 logarithm of the bytes that it accesses, if it has a memory argument.
    pub fn access_size(self) -> Option<u8> {
        let (Class::Access { size_log2 } | Class::AtomicAccess { size_log2 } | Class::LaneAccess { size_log2 }) = self
        else {
            return None;
        };
        Some(size_log2)
    }

    /// Returns the number of lanes that a lane index can choose from. It is 32 for a shuffle, which reads two vectors.
    pub fn lanes(self) -> u8 {
        if let Class::Lane { lanes } = self { lanes } else { self.access_size().map_or(32, |size| 16 >> size) }
    }

    /// Whether the code after it is dead.
    pub fn terminates(self) -> bool {
        use Class::*;
        matches!(self, Unreachable | Br | BrTable | Return | Throw | ThrowRef | Rethrow)
            || matches!(self, Call { tail: true } | CallIndirect { tail: true } | CallRef { tail: true })
    }

    pub fn opens_block(self) -> bool {
        matches!(self, Class::Block | Class::Loop | Class::If | Class::Try | Class::TryTable)
    }

    /// Whether it ends one arm of a block and begins the next.
    pub fn divides_block(self) -> bool {
        matches!(self, Class::Else | Class::Catch | Class::CatchAll)
    }

    pub fn closes_block(self) -> bool {
        matches!(self, Class::End | Class::Delegate)
    }

    pub fn is_structural(self) -> bool {
        self.opens_block() || self.divides_block() || self.closes_block()
    }
}
