//! The ways in which a computation ends without values.

use std::fmt;

use crate::wasm;

pub(crate) type Result<T> = std::result::Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Trap(Trap),
    /// An exception that no handler caught.
    Exception,
    /// An import is missing, or of another type.
    Unlinkable,
    Undecided(Undecided),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trap {
    Unreachable,
    DivideByZero,
    IntegerOverflow,
    InvalidConversion,
    MemoryBounds,
    TableBounds,
    ArrayBounds,
    UndefinedElement,
    UninitializedElement,
    CallType,
    Null,
    Cast,
    UnalignedAtomic,
    UnsharedMemory,
}

/// Why no one outcome can be expected of an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undecided {
    Fuel,
    Stack,
    Memory,
    Choice,
    Wait,
    Draft,
    Instantiation,
}

impl From<Trap> for Stop {
    fn from(trap: Trap) -> Stop {
        Stop::Trap(trap)
    }
}

impl From<Undecided> for Stop {
    fn from(reason: Undecided) -> Stop {
        Stop::Undecided(reason)
    }
}

/// The module is valid, so only a draft's encoding can fail to decode.
impl From<wasm::Error> for Stop {
    fn from(_: wasm::Error) -> Stop {
        Undecided::Draft.into()
    }
}

/// As the official test suite words it.
impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Trap::Unreachable => "unreachable",
            Trap::DivideByZero => "integer divide by zero",
            Trap::IntegerOverflow => "integer overflow",
            Trap::InvalidConversion => "invalid conversion to integer",
            Trap::MemoryBounds => "out of bounds memory access",
            Trap::TableBounds => "out of bounds table access",
            Trap::ArrayBounds => "out of bounds array access",
            Trap::UndefinedElement => "undefined element",
            Trap::UninitializedElement => "uninitialized element",
            Trap::CallType => "indirect call type mismatch",
            Trap::Null => "null",
            Trap::Cast => "cast failure",
            Trap::UnalignedAtomic => "unaligned atomic",
            Trap::UnsharedMemory => "expected shared memory",
        })
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Undecided::Fuel => "it runs too long",
            Undecided::Stack => "it may exhaust the stack",
            Undecided::Memory => "it may run out of memory",
            Undecided::Choice => "it depends on the bits of a NaN, or on relaxed SIMD",
            Undecided::Wait => "it waits for another thread",
            Undecided::Draft => "it needs a draft",
            Undecided::Instantiation => "it cannot be instantiated",
        })
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Stop::Trap(trap) => write!(f, "a trap ({trap})"),
            Stop::Exception => f.write_str("an uncaught exception"),
            Stop::Unlinkable => f.write_str("an import that does not link"),
            Stop::Undecided(reason) => write!(f, "undecided, because {reason}"),
        }
    }
}
