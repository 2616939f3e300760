//! Why a module was refused.

use std::borrow::Cow;
use std::fmt;

use super::editions::Relaxation;
use super::features::Feature;
use super::ops::Op;
use super::rule::Rule;
use super::types::ValType;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The ways in which a module is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The module does not decode. This takes precedence over the other two kinds, unless the module is too large to be
    /// read at all.
    Malformed,
    /// The module decodes, but breaks a validation rule.
    Invalid,
    /// The module exceeds one of the [`Limits`](super::Limits), and may well be valid.
    OverLimit,
}

impl ErrorKind {
    /// `malformed`, `invalid` or `over-limit`.
    pub fn name(self) -> &'static str {
        match self {
            ErrorKind::Malformed => "malformed",
            ErrorKind::Invalid => "invalid",
            ErrorKind::OverLimit => "over-limit",
        }
    }
}

/// What an instruction asks of an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expected {
    Type(ValType),
    Reference,
    NumberOrVector,
    Value,
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::Type(ty) => ty.fmt(f),
            Expected::Reference => f.write_str("a reference"),
            Expected::NumberOrVector => f.write_str("a number or vector"),
            Expected::Value => f.write_str("a value"),
        }
    }
}

/// The first fault in a module. Its message names types by index, and so is short whatever the module holds.
#[derive(Clone, Debug)]
pub struct Error(pub(super) Box<Fault>);

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub rule: Rule,
    kind: ErrorKind,
    message: Cow<'static, str>,
    offset: Option<usize>,
    pub section: Option<u8>,
    pub function: Option<u32>,
    pub op: Option<&'static Op>,
    pub dead: bool,
    pub expected: Option<Expected>,
    pub found: Option<ValType>,
    pub slot: Option<usize>,
    pub feature: Option<Feature>,
    /// The two sides of a failed subtype test that the message does not show.
    unmatched: Option<(ValType, ValType)>,
    pub relaxation: Option<Relaxation>,
}

impl Error {
    #[cold]
    pub(crate) fn new(rule: Rule, message: impl Into<Cow<'static, str>>) -> Error {
        Error(Box::new(Fault {
            rule,
            kind: rule.kind(),
            message: message.into(),
            offset: None,
            section: None,
            function: None,
            op: None,
            dead: false,
            expected: None,
            found: None,
            slot: None,
            feature: None,
            unmatched: None,
            relaxation: None,
        }))
    }

    #[cold]
    pub(crate) fn needs(rule: Rule, what: &'static str, feature: Feature) -> Error {
        let mut error = Error::new(rule, what);
        error.0.feature = Some(feature.whole());
        error
    }

    #[cold]
    pub(crate) fn reserved(what: impl fmt::Display, proposal: &str) -> Error {
        let is_known = Feature::DRAFTS.iter().any(|draft| draft.name() == proposal);
        let state = if is_known { "switched off" } else { "not implemented" };
        Error::new(Rule::Reserved, format!("{what} is reserved for the {proposal} proposal, which is {state}"))
    }

    #[cold]
    pub(crate) fn mismatch(rule: Rule, what: &'static str, expected: ValType, found: ValType) -> Error {
        let mut error = Error::new(rule, what);
        (error.0.expected, error.0.found) = (Some(Expected::Type(expected)), Some(found));
        error
    }

    /// Marks an error about a disabled feature as malformed, since the binary format lacks the encoding without that
    /// feature.
    #[cold]
    pub(super) fn malformed(mut self) -> Error {
        self.0.kind = ErrorKind::Malformed;
        self
    }

    #[cold]
    pub(super) fn relaxed_by(mut self, relaxation: Relaxation) -> Error {
        self.0.relaxation = Some(relaxation);
        self
    }

    #[cold]
    pub(super) fn between(mut self, unmatched: Option<(ValType, ValType)>) -> Error {
        self.0.unmatched = unmatched;
        self
    }

    /// Sets the offset, unless a more exact one is known.
    pub(crate) fn at(mut self, offset: usize) -> Error {
        self.0.offset.get_or_insert(offset);
        self
    }

    pub(crate) fn in_function(mut self, index: u32) -> Error {
        self.0.function = Some(index);
        self
    }

    pub(crate) fn in_section(mut self, id: u8) -> Error {
        self.0.section = Some(id);
        self
    }

    /// Whether the module is malformed, invalid or over a limit.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The stable name of the broken rule, such as `type-mismatch`.
    pub fn rule(&self) -> &'static str {
        self.0.rule.name()
    }

    /// The offset in the module of the offending instruction, entry or byte.
    pub fn offset(&self) -> usize {
        self.0.offset.unwrap_or_default()
    }

    /// The index of the function in whose body the fault lies, counting imported functions.
    pub fn function(&self) -> Option<u32> {
        self.0.function
    }

    /// The name of the offending instruction.
    pub fn instruction(&self) -> Option<&'static str> {
        self.0.op.map(|op| op.name)
    }

    /// The type that was needed, where it is a single type.
    pub fn expected(&self) -> Option<ValType> {
        match self.0.expected? {
            Expected::Type(ty) => Some(ty),
            _ => None,
        }
    }

    /// The type that was there instead.
    pub fn found(&self) -> Option<ValType> {
        self.0.found
    }

    /// Whether the instruction follows `unreachable`, a branch, a return or a throw, in its block or one around it.
    pub fn in_dead_code(&self) -> bool {
        self.0.dead
    }

    pub(crate) fn broken_rule(&self) -> Rule {
        self.0.rule
    }

    pub(crate) fn op(&self) -> Option<&'static Op> {
        self.0.op
    }

    /// The id of the section in which the fault lies.
    pub(crate) fn section(&self) -> Option<u8> {
        self.0.section
    }

    /// The feature that would allow the module.
    pub(crate) fn missing_feature(&self) -> Option<Feature> {
        self.0.feature
    }

    /// What the instruction asks of the offending operand, which may be a whole class of types.
    pub(crate) fn expected_operand(&self) -> Option<Expected> {
        self.0.expected
    }

    /// For a failed subtype test, returns the type that was found and the type that it had to match. Returns `None` for
    /// lists that differ in length, and for fields that differ only in mutability.
    pub(crate) fn unmatched_types(&self) -> Option<(ValType, ValType)> {
        self.0.unmatched.or_else(|| self.found().zip(self.expected()))
    }

    /// Where on the operand stack the offending value lies.
    pub(crate) fn slot(&self) -> Option<usize> {
        self.0.slot
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> String {
        let Fault { message, op, expected, found, feature, .. } = &*self.0;
        let mut text = match op {
            Some(op) if op.name != message => format!("{}: {message}", op.name),
            _ => message.to_string(),
        };
        match (feature, expected, found) {
            (Some(feature), ..) => text += &format!(" requires the {feature} feature ({})", feature.origin()),
            (_, Some(expected), Some(found)) => text += &format!(": expected {expected}, found {found}"),
            (_, Some(expected), None) => text += &format!(": expected {expected}, found nothing"),
            (_, None, Some(found)) => text += &format!(": found {found}"),
            _ => {}
        }
        text
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (at offset {:#x}", self.message(), self.offset())?;
        if let Some(function) = self.0.function {
            write!(f, ", in function {function}")?;
        }
        f.write_str(if self.0.dead { ", in dead code)" } else { ")" })
    }
}

impl std::error::Error for Error {}

/// Returns an error under `rule` unless the condition holds. `unmatched` is the pair of types at fault, if any.
macro_rules! require {
    ($condition:expr, $rule:ident, $message:literal $(, unmatched: $unmatched:expr)?) => {
        if !$condition {
            return Err($crate::wasm::error::Error::new($crate::wasm::rule::Rule::$rule, format!($message))
                $(.between($unmatched))?);
        }
    };
}
pub(crate) use require;
