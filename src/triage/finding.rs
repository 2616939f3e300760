//! What goes into triage, and what comes out of it.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use crate::case::Case;
use crate::oracle::{Comparison, Engine, Incident, Validation, Verdict};
use crate::wasm::rule::Rule;

/// A case, under the features by which an engine judged it, and how the verdicts on it differ.
#[derive(Clone)]
pub(crate) struct Divergence {
    pub case: Case,
    pub comparison: Comparison,
}

impl Divergence {
    pub fn new(case: &Case, comparison: Comparison) -> Divergence {
        // What holds by construction may not under other features.
        let holds = |&valid: &bool| comparison.dialect == case.dialect || comparison.ours.validity() == Some(valid);
        let case = Case {
            bytes: case.bytes.clone(),
            dialect: comparison.dialect,
            known_valid: case.known_valid.filter(holds),
        };
        Divergence { case, comparison }
    }

    /// Its cause, if that takes no experiment: the engine says where it crashed, or the format names it.
    pub(super) fn named_cause(&self) -> Option<Cause> {
        Divergence::named_cause_of(&self.comparison)
    }

    pub(super) fn named_cause_of(comparison: &Comparison) -> Option<Cause> {
        match (&comparison.verdict, comparison.incident.as_deref()) {
            (Verdict::Crash(_), Some(Incident::Died { site: Some(site), .. })) => {
                Some(Cause::Crash { site: site.clone() })
            }
            _ => comparison.named_cause().map(Cause::Named),
        }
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
    /// That of a wrong `verdict` (`accept`, `reject`, `crash` or `timeout`), given our own.
    pub fn of(verdict: &str, ours: &Validation) -> Severity {
        match verdict {
            "result" | "trap" => Severity::WrongResult,
            "reject" => Severity::ValidRefused,
            "accept" if ours.class() == "malformed" && ours.rule() != Some(Rule::Feature.name()) => {
                Severity::LaxEncoding
            }
            "accept" if ours.wasm_error().is_some_and(|error| error.in_dead_code()) => Severity::InvalidDeadCode,
            "accept" => Severity::InvalidLiveCode,
            _ => Severity::Crash,
        }
    }
}

/// A reduced divergence, and its cause.
pub(crate) struct Finding {
    pub case: Case,
    /// The engine that diverges, and its verdict. None for a fault of the in-house validator alone.
    pub diverging: Option<(Engine, Comparison)>,
    /// `oracle/verdict/cause`
    pub signature: String,
    pub severity: Severity,
    /// One sentence: what the engine gets wrong, and how far that reaches.
    pub summary: String,
}

/// What an investigation came to.
pub(crate) enum Outcome {
    /// It is counted, and needs nothing more.
    Known,
    New(Finding),
    /// Time ran out. This is the smallest divergence so far, and its cause is still not known.
    Unfinished(Divergence),
    Unrepeated(Unrepeated),
}

/// A divergence that a fresh engine does not always repeat.
pub(crate) struct Unrepeated {
    pub divergence: Divergence,
    /// What the engine was given before it, oldest first.
    pub before: Vec<Case>,
    /// Whether a fresh engine does repeat it after `before`. If not, the engine fails at random.
    pub is_stateful: bool,
}
