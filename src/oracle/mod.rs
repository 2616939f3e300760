//! What an engine is asked and what it answers, and how that compares with the in-house validators.

mod adapter;
mod execution;
mod guard;

mod in_house;
mod runner;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::case::Case;
use crate::format::{Dialect, Format};
pub(crate) use crate::format::{VALID, Validation};
use crate::wasm::Features;

pub(crate) use adapter::{Adapter, Answer, Asked, CrashReport, Hosting, NoAnswer, Patience, Start, in_process};
pub(crate) use execution::{EXCEPTION, Expected, Stages};
pub(crate) use in_house::{InHouse, OUR_NAME};
pub(crate) use runner::{Comparison, INVALID, Runner};

/// A module to judge.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) dialect: Dialect,
}

impl<'a> Input<'a> {
    pub(crate) fn of(case: &'a Case) -> Input<'a> {
        Input { bytes: &case.bytes, dialect: case.dialect }
    }

    pub(crate) fn to_case(self) -> Case {
        Case { bytes: self.bytes.to_vec(), dialect: self.dialect, known_valid: None }
    }

    /// The module in the binary format. It may be invalid or malformed.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The features to judge it under: never more than the engine declared.
    pub fn features(&self) -> Features {
        self.dialect.variant().features.unwrap_or(Features::NONE)
    }
}

/// An oracle's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The module is valid.
    Accept,
    /// The module is invalid or malformed, with the oracle's message.
    Reject(String),
    /// The oracle cannot say, for this reason: a feature that it lacks, or an implementation limit.
    Abstain(String),
    /// The oracle died, panicked or answered nonsense, with what is known of the cause.
    Crash(String),
    /// The oracle gave no answer in time.
    Timeout,
    /// The module is valid, and its `run` returned this number, in signed decimal.
    Result(String),
    /// The module is valid, and its `run` trapped, with the oracle's message.
    Trap(String),
}

/// A verdict without its message. An abstention has none, since it cannot be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum VerdictKind {
    Accept,
    Reject,
    Crash,
    Timeout,
    Result,
    Trap,
}

impl VerdictKind {
    pub fn named(word: &str) -> Option<VerdictKind> {
        use VerdictKind::*;
        [Accept, Reject, Crash, Timeout, Result, Trap].into_iter().find(|kind| kind.word() == word)
    }

    pub fn word(self) -> &'static str {
        ["accept", "reject", "crash", "timeout", "result", "trap"][self as usize]
    }

    /// What an engine does that gives this verdict wrongly, to follow its name.
    pub fn fault(self) -> &'static str {
        [
            "accepts an invalid module",
            "refuses a valid module",
            "crashes on a module",
            "hangs on a module",
            "returns a wrong result",
            "traps wrongly",
        ][self as usize]
    }

    pub fn is_failure(self) -> bool {
        matches!(self, VerdictKind::Crash | VerdictKind::Timeout)
    }
}

impl Verdict {
    pub(crate) fn kind(&self) -> Option<VerdictKind> {
        match self {
            Verdict::Accept => Some(VerdictKind::Accept),
            Verdict::Reject(_) => Some(VerdictKind::Reject),
            Verdict::Abstain(_) => None,
            Verdict::Crash(_) => Some(VerdictKind::Crash),
            Verdict::Timeout => Some(VerdictKind::Timeout),
            Verdict::Result(_) => Some(VerdictKind::Result),
            Verdict::Trap(_) => Some(VerdictKind::Trap),
        }
    }

    /// The word for this verdict in a case's header and in JSON.
    pub(crate) fn word(&self) -> &'static str {
        self.kind().map_or("abstain", VerdictKind::word)
    }

    /// What the oracle did, to follow "it".
    pub(crate) fn describe(&self) -> String {
        match self {
            Verdict::Accept => "accepted".to_owned(),
            Verdict::Reject(message) => format!("rejected: {message}"),
            Verdict::Abstain(reason) => format!("gave no verdict: {reason}"),
            Verdict::Crash(cause) => format!("failed: {cause}"),
            Verdict::Timeout => "gave no answer in time".to_owned(),
            Verdict::Result(value) => format!("returned {value}"),
            Verdict::Trap(message) => format!("trapped: {message}"),
        }
    }

    /// Whether the oracle crashed or hung.
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self, Verdict::Crash(_) | Verdict::Timeout)
    }

    pub(crate) fn message(&self) -> &str {
        match self {
            Verdict::Reject(message) | Verdict::Abstain(message) | Verdict::Crash(message) => message,
            Verdict::Result(message) | Verdict::Trap(message) => message,
            Verdict::Accept | Verdict::Timeout => "",
        }
    }
}

/// A running validator. Each thread starts its own from an [`Engine`].
pub trait Oracle {
    /// Judges one module. A panic is caught, and counts as a crash.
    fn judge(&mut self, input: Input<'_>) -> Verdict;

    /// Judges several modules, one verdict each, for oracles to which a round trip is costly.
    fn judge_batch(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        inputs.iter().map(|&input| self.judge(input)).collect()
    }
}

/// Which modules an engine can judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    /// Any subset of these features, as each case asks.
    Switchable(Features),
    /// Always exactly these features, as its user declared.
    Declared(Features),
    /// Always these features, as probing found. It may have parts of others, so their use is no divergence.
    Probed(Features),
    /// Every dialect of a format that has no features.
    Whole(Format),
}

/// A validator that can be started: its name, what it supports, and how to get an [`Oracle`] for it.
#[derive(Clone)]
pub struct Engine {
    pub(crate) name: String,
    /// Engines of one family share their validation code, and so their bugs.
    pub(crate) family: String,
    pub(crate) version: String,
    pub(crate) support: Support,
    /// Whether it answers at about the speed of the generators, in this process or in a copy of it.
    pub(crate) is_fast: bool,
    pub(crate) stages: Stages,
    pub(crate) start: Arc<Start>,
}

impl Engine {
    /// An engine that runs in this process, and always validates with exactly `features`.
    ///
    /// `name` stands for it in reports and in corpus cases. `start` is called for each thread that needs an oracle.
    ///
    /// ```
    /// use wasm_verdict::oracle::{Engine, Input, Oracle, Verdict};
    /// use wasm_verdict::wasm::Features;
    ///
    /// struct MagicOnly;
    ///
    /// impl Oracle for MagicOnly {
    ///     fn judge(&mut self, input: Input<'_>) -> Verdict {
    ///         if input.bytes().starts_with(b"\0asm") { Verdict::Accept } else { Verdict::Reject("no magic".into()) }
    ///     }
    /// }
    ///
    /// let engine = Engine::new("magic-only", "1.0", Features::WASM2, || MagicOnly);
    /// ```
    pub fn new<O: Oracle + 'static>(
        name: impl Into<String>,
        version: impl Into<String>,
        features: Features,
        start: impl Fn() -> O + Send + Sync + 'static,
    ) -> Engine {
        let name = name.into().to_ascii_lowercase();
        Engine {
            family: name.clone(),
            name,
            version: version.into(),
            support: Support::Declared(features),
            is_fast: true,
            stages: Stages::default(),
            start: in_process(start),
        }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} ({:?})", self.name, self.version, self.support)
    }
}
