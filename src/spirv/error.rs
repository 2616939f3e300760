//! Why a module is refused.

use std::fmt;

use super::grammar::Token;

macro_rules! rules {
    ($($verdict:literal: { $($rule:ident = $name:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Rule { $($($rule,)*)* }

        /// The name of every rule.
        pub(crate) const RULES: &[&str] = &[$($($name,)*)*];

        impl Rule {
            fn verdict(self) -> &'static str {
                match self { $($(Rule::$rule)|* => $verdict,)* }
            }
        }
    };
}

rules! {
    "malformed": {
        BadMagic = "bad-magic",
        Truncated = "truncated-module",
        UnknownVersion = "unknown-version",
        ZeroWordCount = "zero-word-count",
        UnknownOpcode = "unknown-opcode",
        UnknownEnumerant = "unknown-enumerant",
        MissingOperand = "missing-operand",
        ExtraOperand = "extra-operand",
        UnterminatedString = "unterminated-string",
        ZeroId = "zero-id",
    }
    "invalid": {
        ReservedOpcode = "reserved-opcode",
        OpcodeCapability = "opcode-capability",
        OpcodeVersion = "opcode-version",
        OpcodeExtension = "opcode-extension",
        OperandCapability = "operand-capability",
        OperandVersion = "operand-version",
        OperandExtension = "operand-extension",
        IdOutOfBound = "id-out-of-bound",
        MemoryModelRepeated = "memory-model-repeated",
        SamplerAddressingRepeated = "sampler-addressing-repeated",
        SamplerAddressingWidth = "sampler-addressing-width",
        GenericVariable = "generic-variable",
        GlobalInFunction = "global-in-function",
        LocalOutsideFunction = "local-outside-function",
    }
    "over-limit": {
        IdBound = "id-bound",
        StructMembers = "struct-members",
        StructDepth = "struct-depth",
        SwitchPairs = "switch-pairs",
        LocalVariables = "local-variables",
        GlobalVariables = "global-variables",
    }
}

impl Rule {
    pub fn name(self) -> &'static str {
        RULES[self as usize]
    }

    /// Returns an error under this rule. Its location is the header until [`Error::at`] sets another.
    pub(super) fn error(self, message: impl Into<String>) -> Error {
        Error { rule: self, message: message.into(), offset: 0, index: None, opcode: None, token: None }
    }
}

/// The rule that a module breaks, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) rule: Rule,
    /// The opcode or enumerant that is not enabled, if that is the fault.
    pub(crate) token: Option<Token>,
    message: String,
    offset: usize,
    index: Option<usize>,
    opcode: Option<Token>,
}

impl Error {
    pub(super) fn at_offset(self, offset: usize) -> Error {
        Error { offset, ..self }
    }

    pub(super) fn at(self, index: usize, offset: usize, opcode: Option<Token>) -> Error {
        Error { index: Some(index), offset, opcode, ..self }
    }

    pub(super) fn about(self, token: Token) -> Error {
        Error { token: Some(token), ..self }
    }

    /// A stable name for the rule, such as `opcode-capability`. For a limit, it is the limit's name.
    pub fn rule(&self) -> &'static str {
        self.rule.name()
    }

    /// One of `invalid`, `malformed` and `over-limit`.
    pub fn verdict(&self) -> &'static str {
        self.rule.verdict()
    }

    /// The position in bytes of the instruction or header field at fault.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The index, from 0, of the instruction at fault, if the fault is in one.
    pub fn instruction_index(&self) -> Option<usize> {
        self.index
    }

    /// The name of the instruction at fault, such as `OpLoad`, if its opcode is known.
    pub fn instruction_name(&self) -> Option<&'static str> {
        self.opcode.map(Token::name)
    }

    /// What is wrong and what would allow it, without the position.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (", self.message)?;
        if let Some(index) = self.index {
            write!(f, "instruction {index}, ")?;
        }
        write!(f, "at offset {:#x})", self.offset)
    }
}

impl std::error::Error for Error {}
