//! What goes into triage, and what comes out of it.

use serde::{Deserialize, Serialize};

use super::Cover;
use super::wording::Wording;
use crate::case::Case;
use crate::oracle::{Comparison, Engine, Validation, VerdictKind};
use crate::wasm::rule::Rule;

/// A case, under the features by which an engine judged it, and how the verdicts on it differ.
#[derive(Clone)]
pub(crate) struct Divergence {
    pub case: Case,
    pub comparison: Comparison,
    /// The id of the checklist's probe that it is, or that it was made from.
    pub probe: Option<String>,
    /// That of the engine's message. Each known case is compared with it.
    pub wording: Wording,
}

impl Divergence {
    pub fn new(case: &Case, comparison: Comparison) -> Divergence {
        // What holds by construction may not under other features.
        let holds = |&valid: &bool| comparison.dialect == case.dialect || comparison.ours.validity() == Some(valid);
        let known_valid = case.known_valid.filter(holds);
        let case = Case { bytes: case.bytes.clone(), dialect: comparison.dialect, known_valid };
        Divergence { case, wording: Wording::new(comparison.verdict.message()), comparison, probe: None }
    }

    /// The engine's wrong verdict.
    pub fn verdict(&self) -> VerdictKind {
        self.comparison.verdict.kind().expect("an abstention is no divergence")
    }

    /// Whether the engine has run the module to a wrong outcome.
    pub(super) fn is_of_run(&self) -> bool {
        self.comparison.verdict.is_outcome()
    }

    pub fn severity(&self) -> Severity {
        Severity::of(self.verdict(), &self.comparison.ours)
    }

    pub(super) fn is_hang(&self) -> bool {
        self.verdict() == VerdictKind::Timeout
    }

    /// Whether the engine goes wrong in the same way in `other`. A wrong result and a wrong trap are signs of one fault.
    pub(super) fn is_repeated_in(&self, other: &Comparison) -> bool {
        let own = &self.comparison;
        let are_outcomes = own.verdict.is_outcome() && other.verdict.is_outcome();
        other.diverges
            && (are_outcomes || other.verdict.kind() == own.verdict.kind())
            && other.site() == own.site()
            && other.named_cause() == own.named_cause()
    }
}

/// How much a finding matters, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Severity {
    /// A crash or a hang.
    Crash,
    /// A valid module runs to a wrong result or trap.
    WrongResult,
    /// An invalid module is accepted, and the fault is not in dead code.
    InvalidLiveCode,
    ValidRefused,
    InvalidDeadCode,
    /// A malformed module is accepted.
    LaxEncoding,
}

impl Severity {
    /// That of a wrong `verdict`, given our own.
    pub fn of(verdict: VerdictKind, ours: &Validation) -> Severity {
        let is_lax = ours.class() == "malformed" && ours.rule() != Some(Rule::Feature.name());
        let is_dead = ours.wasm_error().is_some_and(|error| error.in_dead_code());
        match verdict {
            VerdictKind::Crash | VerdictKind::Timeout => Severity::Crash,
            VerdictKind::Result | VerdictKind::Trap => Severity::WrongResult,
            VerdictKind::Reject => Severity::ValidRefused,
            VerdictKind::Accept if is_lax => Severity::LaxEncoding,
            VerdictKind::Accept if is_dead => Severity::InvalidDeadCode,
            VerdictKind::Accept => Severity::InvalidLiveCode,
        }
    }
}

/// A reduced divergence, and its cause.
#[derive(Clone)]
pub(crate) struct Finding {
    pub case: Case,
    /// The engine that diverges, and its verdict. None for a fault of the in-house validator alone.
    pub diverging: Option<(Engine, Comparison)>,
    /// `oracle/verdict/cause`
    pub signature: String,
    pub severity: Severity,
    /// One sentence: what the engine gets wrong, and how far that reaches.
    pub summary: String,
    pub cover: Option<Cover>,
    /// Modules one edit away that the engine gets right. The case shows the one with the shortest diff.
    pub nearest: Vec<Vec<u8>>,
    /// Whether the engine gives our outcome once the module's dead code is gone.
    pub contradicts_itself: bool,
}

/// A divergence that a fresh engine does not always repeat.
pub(crate) struct Unrepeated {
    pub divergence: Divergence,
    /// If it is a bug of state, the modules after which a fresh engine does repeat it, oldest first.
    pub before: Option<Vec<Case>>,
}
