//! What an engine gets wrong, as a value.

use std::collections::BTreeSet;
use std::fmt;

use super::scope::{STACK_RULES, Scope, Site};
use super::subtyping::Relation;
use super::threshold::Threshold;
use crate::wasm::ErrorKind;
use crate::wasm::module::section;
use crate::wasm::rule::Rule;
use crate::wasm::types::ValType;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    /// Outside of code.
    Declarations,
    /// In live code, and so in dead code too.
    Live,
    /// In dead code only.
    Dead,
}

impl Place {
    pub fn covers(self, is_dead: bool) -> bool {
        self != Place::Dead || is_dead
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// It lets a rule be broken.
    MissingCheck { rule: Rule, scope: Scope, place: Place },
    /// It does not read the contents of the section with this id.
    Unread { section: u8 },
    /// It lets many unrelated rules be broken in dead code, and none of them in live code.
    DeadCodeUnchecked,
    /// It is in a wrong state after an instruction, so that a later one passes.
    WrongState { scope: Scope, state: State, place: Place },
    /// It goes by an operand's own type, not the one that the instruction names, and checks nothing if that is null's.
    NullOperand { place: Place },
    /// It gives a loop's label the types of its results.
    LoopLabel,
    /// It is wrong on whether one type matches another, wherever it asks.
    Subtyping { relation: Relation, place: Place },
    /// It refuses a valid module, hangs, or dies without a word, if the module has all of these.
    Trigger { constructs: BTreeSet<Construct>, place: Place },
    /// It is wrong, hangs, or dies without a word, once a module is so large.
    Size(Threshold),
    /// It crashes at a panic's location, a sanitizer's frames or an assertion.
    Crash { site: String },
    /// It goes wrong as it runs a module with the `blamed` instruction. A branch may need another one `beside` it.
    Run { place: Place, blamed: &'static str, beside: Option<&'static str> },
    /// One that its format names.
    Named(String),
}

/// What a validator carries from one instruction to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// The operands, and whether the code is dead.
    Stack,
    /// Which locals are set.
    Locals,
}

impl State {
    /// The one that must be wrong, if an earlier instruction lets this rule be broken.
    pub fn behind(rule: Rule) -> State {
        if rule == Rule::UninitializedLocal { State::Locals } else { State::Stack }
    }
}

/// Something that a module can have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Construct {
    /// A kind of field that is longer than it needs to be.
    LongForm(Scope),
    /// A custom section: one that tools read, or with no name, any other.
    Custom(&'static str),
    /// A kind of list that has no members, and could be left out.
    Empty(&'static str),
    Instruction(Scope),
    /// Values on the stack under a terminator, which discards them.
    Leftovers,
    /// An abstract heap type.
    Type(String),
    /// A broken rule, by name.
    Fault(&'static str),
    Section(&'static str),
}

/// A cause, and what the experiments showed of its extent.
#[derive(Clone, Debug)]
pub(super) struct Diagnosis {
    pub cause: Cause,
    /// The engine's wrong verdict.
    pub verdict: &'static str,
    /// The rules that it lets be broken, if that is the cause.
    pub rules: Vec<Rule>,
    /// Where the module shows it.
    pub site: Option<Site>,
    /// Where the checklist shows it.
    pub reach: BTreeSet<Site>,
    /// Two types on which the engine is wrong, if that is the cause.
    pub pair: Option<[ValType; 2]>,
    /// Whether the engine is wrong on every probe there.
    pub is_always: bool,
    /// The size that its reduced module needs, whether or not that is the cause.
    pub threshold: Option<Threshold>,
}

impl Diagnosis {
    pub fn new(cause: Cause, verdict: &'static str) -> Diagnosis {
        Diagnosis {
            cause,
            verdict,
            rules: Vec::new(),
            site: None,
            reach: BTreeSet::new(),
            pair: None,
            is_always: false,
            threshold: None,
        }
    }

    /// Whether some instruction takes too few operands. It then leaves one unchecked, and on the stack.
    pub fn miscounts_operands(&self) -> bool {
        matches!(self.cause, Cause::MissingCheck { scope: Scope::Family(_) | Scope::Op(_), .. })
            && self.rules.contains(&Rule::StackUnderflow)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Place::Declarations => "declarations",
            Place::Live => "live",
            Place::Dead => "dead",
        })
    }
}

/// The last part of a signature.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let only_dead = |place: &Place| if *place == Place::Dead { "dead/" } else { "" };
        match self {
            Cause::MissingCheck { rule, scope, place } => {
                match (rule, scope) {
                    (Rule::Feature, _) => write!(f, "{}feature", only_dead(place))?,
                    _ if rule.kind() == ErrorKind::Malformed => {
                        write!(f, "{}encoding/{}", only_dead(place), rule.name())?;
                    }
                    (Rule::TypeMismatch, Scope::Any) => write!(f, "{place}/operands-unchecked")?,
                    (Rule::TypeMismatch, _) if *place != Place::Declarations => write!(f, "{place}/operand-of")?,
                    _ => write!(f, "{place}/{}", rule.name())?,
                }
                if matches!(scope, Scope::Any | Scope::Family("binary")) { Ok(()) } else { write!(f, ":{scope}") }
            }
            Cause::Unread { section } => write!(f, "encoding/unread:{}", section::NAMES[usize::from(*section)]),
            Cause::DeadCodeUnchecked => f.write_str("dead/unchecked"),
            Cause::WrongState { scope, state: State::Stack, place } => write!(f, "{place}/result-of:{scope}"),
            Cause::WrongState { state: State::Locals, place, .. } => write!(f, "{place}/locals-stay-set"),
            Cause::LoopLabel => f.write_str("live/loop-label"),
            Cause::NullOperand { place } => write!(f, "{place}/null-operand"),
            Cause::Subtyping { relation, place } => write!(f, "{}subtyping:{}", only_dead(place), relation.name()),
            Cause::Trigger { constructs, place } => {
                let kind = match constructs.first() {
                    Some(Construct::LongForm(_)) => "encoding/long",
                    Some(Construct::Custom(_)) => "encoding/custom",
                    Some(Construct::Empty(_)) => "encoding/empty",
                    Some(Construct::Instruction(_)) => "instructions",
                    Some(Construct::Leftovers) => "stack",
                    Some(Construct::Type(_)) => "type",
                    Some(Construct::Fault(_)) => "fault",
                    Some(Construct::Section(_)) | None => "declarations",
                };
                let names: Vec<String> = constructs.iter().map(Construct::to_string).collect();
                write!(f, "{}{kind}:{}", only_dead(place), names.join("+"))
            }
            Cause::Size(threshold) => write!(f, "size:{threshold}"),
            Cause::Crash { site } => write!(f, "at:{site}"),
            Cause::Run { place, blamed, beside: None } => write!(f, "run/{place}/{blamed}"),
            Cause::Run { place, blamed, beside: Some(beside) } => write!(f, "run/{place}/{blamed}+{beside}"),
            Cause::Named(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Construct {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Construct::LongForm(scope) | Construct::Instruction(scope) => scope.fmt(f),
            Construct::Leftovers => f.write_str("values-under-terminator"),
            Construct::Type(name) => f.write_str(name),
            Construct::Custom("") => f.write_str("any"),
            Construct::Custom(name) | Construct::Empty(name) | Construct::Fault(name) | Construct::Section(name) => {
                f.write_str(name)
            }
        }
    }
}

/// The rule under which a missing check is filed. Whether a decoder lets in a feature that is off or one that we lack,
/// it takes what it should not.
pub(super) fn check_of(rule: Rule) -> Rule {
    if rule == Rule::Reserved { Rule::FeatureEncoding } else { rule }
}

pub(super) fn is_stack_rule(rule: Rule) -> bool {
    STACK_RULES.contains(&rule)
}
