//! Every implementation limit, and its default.

use std::fmt;

use super::error::{Error, Result};
use super::rule::Rule;

macro_rules! limits {
    ($($variant:ident $name:literal $default:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) enum Limit { $($variant,)* }

        const NAMES: &[&str] = &[$($name,)*];
        const DEFAULTS: [u64; NAMES.len()] = [$($default,)*];
    };
}

// The defaults are those of the JavaScript API.
limits! {
    ModuleSize "module-size" 1 << 30,
    Types "types" 1_000_000,
    RecGroups "rec-groups" 1_000_000,
    SubtypeDepth "subtype-depth" 63,
    Params "params" 1_000,
    Results "results" 1_000,
    Fields "fields" 10_000,
    Imports "imports" 1_000_000,
    Exports "exports" 1_000_000,
    Functions "functions" 1_000_000,
    Globals "globals" 1_000_000,
    Tags "tags" 1_000_000,
    Tables "tables" 100_000,
    Memories "memories" 100,
    DataSegments "data-segments" 100_000,
    SegmentElements "segment-elements" 10_000_000,
    BodySize "body-size" 7_654_321,
    Locals "locals" 50_000,
    ArrayNewFixed "array-new-fixed" 10_000,
    // The API bounds these two only through the size of a body and of a module.
    BranchTargets "branch-targets" 7_654_321,
    ElementSegments "element-segments" 1 << 30,
    // These two are off, since the official test suite has valid modules that exceed the API's limits.
    TableSize "table-size" u64::MAX,
    MemoryPages "memory-pages" u64::MAX,
    // The API has no such limit. A two-byte call may push 1,000 values, so the size of a body is too weak a bound on
    // memory.
    StackHeight "stack-height" 10_000_000,
}

/// The implementation limits. A module that exceeds one is over-limit, never invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits([u64; NAMES.len()]);

impl Default for Limits {
    fn default() -> Limits {
        Limits(DEFAULTS)
    }
}

impl Limits {
    /// Changes the limit called `name`, such as `locals` or `subtype-depth`.
    pub fn set(&mut self, name: &str, value: u64) -> std::result::Result<(), UnknownLimit> {
        let spelt = name.to_ascii_lowercase().replace('_', "-");
        let index = NAMES.iter().position(|&known| known == spelt).ok_or_else(|| UnknownLimit(name.to_owned()))?;
        self.0[index] = value;
        Ok(())
    }

    /// Returns all the limits of the JavaScript API, including the two that are off by default.
    #[cfg(feature = "harness")]
    pub(crate) fn of_js_api() -> Limits {
        let mut limits = Limits::default();
        limits.0[Limit::TableSize as usize] = 10_000_000;
        limits.0[Limit::MemoryPages as usize] = (1 << 37) - 1;
        limits
    }

    /// Doubles each limit. That shows whether a module just over a limit is otherwise valid, and still bounds memory
    /// use.
    #[cfg(feature = "harness")]
    pub(crate) fn raised(mut self) -> Limits {
        // Remove this limit entirely: it saves no work, and a module of a few bytes can exceed it by any amount.
        self.0[Limit::ArrayNewFixed as usize] = u64::MAX;
        Limits(self.0.map(|limit| limit.saturating_mul(2)))
    }

    pub(crate) fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    #[inline]
    pub(crate) fn check(&self, limit: Limit, amount: u64) -> Result<()> {
        if amount <= self.get(limit) { Ok(()) } else { Err(self.passed(limit, amount)) }
    }

    #[cold]
    fn passed(&self, limit: Limit, amount: u64) -> Error {
        let (name, most) = (NAMES[limit as usize], self.get(limit));
        Error::new(Rule::Limit, format!("{amount} is over the limit {name}={most}"))
    }
}

/// A name that [`Limits::set`] does not know.
#[derive(Clone, Debug)]
pub struct UnknownLimit(String);

impl fmt::Display for UnknownLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown limit {:?}; the names are {}", self.0, NAMES.join(", "))
    }
}

impl std::error::Error for UnknownLimit {}
