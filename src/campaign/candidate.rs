//! Something that may be a new finding, until triage has said.

use std::path::PathBuf;

use super::recorder::{base_record, stderr_of};
use crate::case::{Case, LARGE};
use crate::corpus::{Record, RecordedVerdict, Status};
use crate::generate::Generator;
use crate::oracle::{InHouse, Incident, Input, Validation, Verdict};
use crate::triage::{Divergence, Severity};

pub(crate) struct Candidate {
    /// The engine's name, or ours.
    pub(super) oracle: String,
    pub(super) generator: Option<Generator>,
    pub(super) evidence: Evidence,
    /// Where it, or another of its kind, is saved.
    pub(super) file: PathBuf,
}

pub(super) enum Evidence {
    Diverged(Divergence),
    /// The engine failed like this, and then answered in a fresh process.
    FailedOnce(Case, Verdict),
    /// The engine is yet to answer: it was overdue, or an earlier run saved the case.
    Unanswered(Case),
    /// The in-house validator panicked, or went against the case's construction.
    Own(Case),
}

impl Evidence {
    pub fn case(&self) -> &Case {
        match self {
            Evidence::Diverged(Divergence { case, .. })
            | Evidence::FailedOnce(case, _)
            | Evidence::Unanswered(case)
            | Evidence::Own(case) => case,
        }
    }

    fn verdict(&self, ours: &Validation) -> Verdict {
        match self {
            Evidence::Diverged(divergence) => divergence.comparison.verdict.clone(),
            Evidence::FailedOnce(_, verdict) => verdict.clone(),
            Evidence::Unanswered(_) => Verdict::Timeout,
            Evidence::Own(_) => ours.verdict(),
        }
    }

    /// Whether each step of its triage may take long.
    pub fn is_costly(&self) -> bool {
        !matches!(self, Evidence::FailedOnce(..)) && is_costly(&self.verdict(&Validation::Valid))
    }

    /// Also if it did not recur: the module may then have been at the edge of the timeout.
    pub fn is_timeout_on_large_module(&self) -> bool {
        self.case().bytes.len() >= LARGE && self.verdict(&Validation::Valid) == Verdict::Timeout
    }

    /// A signature that needs no experiment. It is coarse, so that one cause has few. `state` says why it is no case.
    pub fn signature(&self, oracle: &str, state: &str) -> String {
        let (ours, incident) = match self {
            Evidence::Diverged(Divergence { comparison, .. }) => {
                (comparison.ours.clone(), comparison.incident.as_deref())
            }
            other => (InHouse::default().validate(Input::of(other.case())), None),
        };
        let verdict = self.verdict(&ours);
        let kind = match (&verdict, incident) {
            (_, Some(Incident::Died { site: Some(site), .. })) => site.clone(),
            (Verdict::Accept, _) => {
                format!("{} {}", if is_dead(&ours) { "dead" } else { "live" }, ours.rule().unwrap_or(""))
            }
            // What follows the first words is mostly the module's own types and names.
            _ => {
                let words = verdict.message().split_whitespace().map(|word| word.trim_end_matches([':', ',']));
                words
                    .filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()))
                    .take(3)
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        };
        format!("{oracle}/{}/{state} {kind}", verdict.word()).trim_end().to_owned()
    }

    /// As an `open` case, with no other engine's verdict.
    pub fn record(&self, oracle: &str, signature: String) -> Record {
        let ours = InHouse::default().validate(Input::of(self.case())).for_case(Input::of(self.case()));
        let verdict = self.verdict(&ours);
        let behaviour = match verdict {
            Verdict::Accept => "accepts a module that it must refuse",
            Verdict::Reject(_) | Verdict::Abstain(_) => "refuses a module wrongly",
            Verdict::Result(_) | Verdict::Trap(_) => "runs a module to a wrong outcome",
            Verdict::Crash(_) => "crashes",
            Verdict::Timeout if matches!(self, Evidence::Unanswered(_)) => "may hang: it had yet to answer",
            Verdict::Timeout => "gives no answer in time",
        };
        let said = RecordedVerdict::new("", &verdict);
        Record {
            outcome: if let Evidence::Diverged(it) = self {
                it.comparison.execution.as_ref().and_then(|it| it.expected.clone())
            } else {
                None
            },
            status: Status::Open,
            signature,
            severity: Some(Severity::of(verdict.word(), &ours)),
            summary: Some(format!("{oracle} {behaviour}.")),
            stderr: if let Evidence::Diverged(divergence) = self { stderr_of(&divergence.comparison) } else { None },
            diverges: [(oracle.to_owned(), said.verdict.clone())].into(),
            oracles: [(oracle.to_owned(), said)].into(),
            ..base_record(self.case(), &ours, None)
        }
    }
}

/// Whether the engine takes long to give this verdict: it hangs, or fills its memory first.
pub(super) fn is_costly(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Crash(cause) => cause.starts_with("out of memory"),
        other => *other == Verdict::Timeout,
    }
}

fn is_dead(ours: &Validation) -> bool {
    ours.wasm_error().is_some_and(|error| error.in_dead_code())
}
