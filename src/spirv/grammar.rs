//! The shape of the generated table, and look-ups in it.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

pub(crate) use super::table::Kind;
use super::table::{GATES, KINDS};

/// The minor number of the newest version. The major number is always 1.
pub(crate) const LATEST: u8 = 6;

/// Extensions that the core grammar never names, since they add no opcode or enumerant to it.
const TOKENLESS_EXTENSIONS: [&str; 6] = [
    "SPV_AMD_gcn_shader",
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_AMD_shader_trinary_minmax",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
];

/// The names of all known extensions.
pub(crate) static EXTENSIONS: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| GATES.iter().flat_map(|gate| gate.extensions).copied().chain(TOKENLESS_EXTENSIONS).collect());

/// What the grammar expects next in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// The id of the result's type.
    Type,
    /// The id that the instruction defines.
    Result,
    Id,
    Integer,
    /// A word that is not known to be an integer.
    Bits,
    Text,
    /// A literal as wide as the type of the instruction's first operand.
    Number,
    /// The number of an extended instruction. Its set, not the core grammar, says what follows.
    ExtInst,
    /// An enumerant or a mask, which may take operands of its own.
    Of(Kind),
    Optional(&'static Operand),
    Many(&'static [Operand]),
}

#[cfg(feature = "harness")]
impl Operand {
    /// Returns the enumeration that this operand takes its values from, even if the operand is optional or repeated.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Operand::Of(kind) => Some(kind),
            Operand::Optional(inner) | Operand::Many([inner]) => inner.kind(),
            _ => None,
        }
    }
}

/// What enables an opcode or enumerant.
#[derive(Debug)]
pub(crate) struct Gate {
    /// Any one of these is needed. For a capability itself, these are the ones it implies.
    pub capabilities: &'static [&'static str],
    /// Any one of these extensions enables the token in versions before `first`.
    pub extensions: &'static [&'static str],
    /// The minor version that made it core, if any did.
    pub first: Option<u8>,
    pub last: Option<u8>,
}

pub(super) struct Entry {
    name: &'static str,
    value: u32,
    operands: &'static [Operand],
    gate: usize,
}

pub(super) struct Enumeration {
    kind: Kind,
    name: &'static str,
    is_mask: bool,
    entries: &'static [Entry],
}

type Names = &'static [&'static str];

pub(super) const fn gate(capabilities: Names, extensions: Names, first: Option<u8>, last: Option<u8>) -> Gate {
    Gate { capabilities, extensions, first, last }
}

pub(super) const fn entry(name: &'static str, value: u32, operands: &'static [Operand], gate: usize) -> Entry {
    Entry { name, value, operands, gate }
}

pub(super) const fn kind(kind: Kind, name: &'static str, is_mask: bool, entries: &'static [Entry]) -> Enumeration {
    Enumeration { kind, name, is_mask, entries }
}

impl Kind {
    fn enumeration(self) -> &'static Enumeration {
        &KINDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.enumeration().name
    }

    pub fn is_mask(self) -> bool {
        self.enumeration().is_mask
    }

    pub fn tokens(self) -> impl ExactSizeIterator<Item = Token> {
        (0..self.enumeration().entries.len() as u16).map(move |index| Token { kind: self, index })
    }

    pub fn by_value(self, value: u32) -> Option<Token> {
        let entries = self.enumeration().entries;
        let index = match entries.get(value as usize) {
            // Most enumerations start by counting from 0.
            Some(entry) if entry.value == value => value as usize,
            _ => entries.binary_search_by_key(&value, |entry| entry.value).ok()?,
        };
        Some(Token { kind: self, index: index as u16 })
    }

    pub fn by_name(self, name: &str) -> Option<Token> {
        let index = self.enumeration().entries.iter().position(|entry| entry.name == name)?;
        Some(Token { kind: self, index: index as u16 })
    }
}

/// An opcode, an enumerant or one bit of a mask.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Token {
    pub kind: Kind,
    index: u16,
}

impl Token {
    fn entry(self) -> &'static Entry {
        &self.kind.enumeration().entries[usize::from(self.index)]
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn operands(self) -> &'static [Operand] {
        self.entry().operands
    }

    pub fn gate(self) -> &'static Gate {
        &GATES[self.entry().gate]
    }

    /// Returns the capabilities that this capability directly implies.
    pub fn implied(self) -> impl Iterator<Item = Token> {
        self.gate().capabilities.iter().filter_map(|name| Kind::Capability.by_name(name))
    }

    /// Whether the specification sets this opcode aside, so that nothing enables it.
    pub fn is_reserved(self) -> bool {
        self.name().starts_with("OpImageSparseSampleProj")
    }
}

#[cfg_attr(not(feature = "pipeline"), allow(dead_code))]
impl Token {
    pub fn value(self) -> u32 {
        self.entry().value
    }

    /// Returns every token that needs a capability, an extension or certain versions. The zero value of a mask never
    /// counts, since it uses nothing.
    pub fn gated() -> impl Iterator<Item = Token> {
        KINDS.iter().flat_map(|enumeration| enumeration.kind.tokens()).filter(|token| token.is_gated())
    }

    pub fn is_gated(self) -> bool {
        let gate = self.gate();
        let needs_capability = self.kind != Kind::Capability && !gate.capabilities.is_empty();
        let needs_version = gate.first.is_some_and(|first| first > 0) || gate.last.is_some();
        let needs_extension = gate.first.is_none() && !gate.extensions.is_empty();
        (needs_capability || needs_version || needs_extension) && !(self.kind.is_mask() && self.value() == 0)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Opcode => f.write_str(self.name()),
            kind => write!(f, "{} {}", kind.name(), self.name()),
        }
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
