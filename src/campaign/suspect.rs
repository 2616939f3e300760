//! Something that may be a new finding, until triage has said.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::history::History;
use super::recorder::{base_record, stderr_of};
use crate::case::Case;
use crate::corpus::{Header, Record, RecordedVerdict};
use crate::generate::Generator;
use crate::oracle::{InHouse, Input, Verdict, VerdictKind};
use crate::triage::{Divergence, Severity, Wording};

pub(crate) struct Suspect {
    /// The engine's place in its loop. None for the in-house validators.
    pub(super) engine: Option<usize>,
    pub(super) generator: Option<Generator>,
    pub(super) evidence: Evidence,
    /// What the engine's process has been given.
    pub(super) history: Arc<Mutex<History>>,
    /// Where an earlier run left it.
    pub(super) file: Option<PathBuf>,
}

pub(super) enum Evidence {
    Diverged(Box<Divergence>),
    /// The engine failed like this, and then answered in a fresh process.
    FailedOnce(Case, Verdict),
    /// The engine is yet to answer: it was overdue, or an earlier run saved the case.
    Unanswered(Case),
    /// The in-house validator panicked, or went against the case's construction.
    Own(Case),
}

impl Suspect {
    pub(super) fn new(engine: Option<usize>, evidence: Evidence) -> Suspect {
        Suspect { engine, generator: None, evidence, history: Arc::default(), file: None }
    }
}

impl From<Divergence> for Evidence {
    fn from(divergence: Divergence) -> Evidence {
        Evidence::Diverged(Box::new(divergence))
    }
}

impl Evidence {
    pub fn case(&self) -> &Case {
        match self {
            Evidence::Diverged(divergence) => &divergence.case,
            Evidence::FailedOnce(case, _) | Evidence::Unanswered(case) | Evidence::Own(case) => case,
        }
    }

    /// As an `open` case, with no other engine's verdict. `state` says why it is no regression case.
    pub fn record(&self, oracle: &str, state: &str, note: &str) -> Record {
        let input = Input::of(self.case());
        let ours = InHouse::default().validate(input).for_case(input);
        let (verdict, comparison) = match self {
            Evidence::Diverged(divergence) => (divergence.comparison.verdict.clone(), Some(&divergence.comparison)),
            Evidence::FailedOnce(_, verdict) => (verdict.clone(), None),
            Evidence::Unanswered(_) => (Verdict::Timeout, None),
            Evidence::Own(_) => (ours.verdict(), None),
        };
        let kind = verdict.kind().unwrap_or(VerdictKind::Reject);
        let behaviour =
            if let Evidence::Unanswered(_) = self { "may hang: it had yet to answer" } else { kind.fault() };
        // What can be said of the cause without an experiment.
        let hint = match comparison.and_then(|comparison| comparison.site()) {
            Some(site) => site.to_owned(),
            None if kind == VerdictKind::Accept => ours.rule().unwrap_or_default().to_owned(),
            None => Wording::new(verdict.message()).to_string(),
        };
        let base = base_record(self.case(), &ours, None);
        let header = Header {
            note: Some(note.to_owned()),
            signature: format!("{oracle}/{}/{state} {hint}", kind.word()).trim_end().to_owned(),
            severity: Some(Severity::of(kind, &ours)),
            summary: Some(format!("{oracle} {behaviour}.")),
            stderr: comparison.and_then(stderr_of),
            diverges: [(oracle.to_owned(), kind.word().to_owned())].into(),
            oracles: [(oracle.to_owned(), RecordedVerdict::new("", &verdict))].into(),
            ..base.header
        };
        Record { outcome: comparison.and_then(|it| it.expected.as_deref().cloned()), header, ..base }
    }
}
