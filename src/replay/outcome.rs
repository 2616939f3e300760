//! What a replay found. Its serialised form is the output of `replay --json`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::migration::Migration;
use crate::corpus::header::{RecordedVerdict, Status};
use crate::corpus::script::AssertedModule;
use crate::text::printable;

#[derive(Debug, Serialize)]
pub(crate) struct Replay {
    pub modules: usize,
    /// The modules by the class asserted of them.
    pub asserted: BTreeMap<&'static str, usize>,
    pub skipped: usize,
    /// The assertions on calls. Each oracle has made its own `calls` of them, and skipped the rest.
    pub calls: usize,
    pub interpreted: Interpreted,
    pub failures: usize,
    pub oracles: BTreeMap<String, Tally>,
    pub files: Vec<FileOutcome>,
}

impl Replay {
    pub(super) fn new<'a>(
        files: Vec<FileOutcome>,
        modules: impl Iterator<Item = &'a AssertedModule>,
        oracles: BTreeMap<String, Tally>,
    ) -> Replay {
        let mut asserted = BTreeMap::new();
        modules.for_each(|module| *asserted.entry(module.assertion.class()).or_default() += 1);
        let mut interpreted = Interpreted::default();
        for file in &files {
            interpreted.ran += file.interpreted.ran;
            for (reason, &count) in &file.interpreted.reasons {
                interpreted.skip(reason, count);
            }
        }
        let total = |count: fn(&FileOutcome) -> usize| files.iter().map(count).sum();
        Replay {
            interpreted,
            modules: total(|file| file.modules),
            skipped: total(|file| file.skipped),
            calls: total(|file| file.calls),
            failures: total(|file| file.failures.len()),
            asserted,
            oracles,
            files,
        }
    }
}

/// The assertions on instances that the in-house interpreter has checked, and has not.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Interpreted {
    pub ran: usize,
    pub skipped: usize,
    /// The skipped ones, by reason.
    pub reasons: BTreeMap<String, usize>,
}

impl Interpreted {
    pub(super) fn skip(&mut self, reason: &str, count: usize) {
        self.skipped += count;
        *self.reasons.entry(reason.to_owned()).or_default() += count;
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub judged: usize,
    pub calls: usize,
    /// After `--update`, the probes that it gets wrong and that belong to no case.
    #[serde(skip)]
    pub uncovered_probes: u64,
    /// By reason.
    pub abstentions: BTreeMap<String, usize>,
    /// The abstentions that its features do not explain.
    #[serde(skip)]
    pub(super) unexplained: usize,
    /// The cases that were false alarms, or on which the editions of the specification differ.
    #[serde(skip)]
    pub(super) excused: usize,
}

impl Tally {
    pub(super) fn abstain(&mut self, reason: &str) {
        *self.abstentions.entry(reason.to_owned()).or_default() += 1;
    }

    /// Why a pass would say nothing of this oracle, if so. One that `was_named` must have given some verdict.
    pub fn silence(&self, was_named: bool) -> Option<String> {
        let due = self.judged + self.unexplained;
        let what = match self.judged {
            0 if due > 0 || (was_named && self.excused == 0) => "gave no verdict".to_owned(),
            judged if judged < self.unexplained => format!("gave a verdict on only {judged} of {due} modules"),
            _ => return None,
        };
        Some(match self.abstentions.iter().max_by_key(|&(_, count)| count) {
            Some((reason, _)) => format!("{what}; it abstained most often for this reason: {reason}"),
            None => format!("{what}: none of the modules is of its format"),
        })
    }
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct FileOutcome {
    #[serde(skip)]
    pub(super) path: PathBuf,
    pub file: String,
    /// None for a script without a header.
    pub status: Option<Status>,
    pub modules: usize,
    pub skipped: usize,
    /// Those of the skipped modules that use a proposal that the in-house validator lacks, by proposal.
    pub skipped_proposals: BTreeMap<String, usize>,
    #[serde(skip)]
    pub(super) calls: usize,
    pub interpreted: Interpreted,
    /// Whether the case calls an uncaught exception a trap.
    #[serde(skip)]
    pub(super) is_exception: bool,
    pub failures: Vec<Failure>,
    /// The listed oracles that still diverge.
    pub known: BTreeSet<String>,
    /// The listed oracles that now agree, and what they say.
    pub gone: BTreeMap<String, RecordedVerdict>,
    /// Why the case, which an earlier release wrote, needs `--update`.
    pub outdated: Option<String>,
    #[serde(skip)]
    pub(super) migration: Option<Migration>,
    /// The listed oracles that were not wrong after all, and why.
    pub false_alarms: BTreeSet<String>,
    #[serde(skip)]
    pub(super) excuse: String,
    /// The listed oracles that crash at another site than the case records, or give another wrong result.
    #[serde(skip)]
    pub(super) changed: BTreeMap<String, RecordedVerdict>,
    /// What `--update` has added to the case's record, and dropped from it.
    pub record_adds: Vec<String>,
    pub record_drops: Vec<String>,
    pub updated: bool,
    /// Why it could not be read in full, or updated. Each reason has a line.
    pub problem: Option<String>,
}

impl FileOutcome {
    pub(super) fn new(path: PathBuf) -> FileOutcome {
        FileOutcome { file: path.to_string_lossy().into_owned(), path, ..FileOutcome::default() }
    }

    pub(super) fn skip(&mut self, proposal: &str) {
        self.skipped += 1;
        *self.skipped_proposals.entry(proposal.to_owned()).or_default() += 1;
    }

    /// A line for each failure, in the form that editors and CI logs link.
    pub fn failure_lines(&self) -> impl Iterator<Item = String> {
        self.failures.iter().map(|failure| printable(&format!("{}:{}: {failure}", self.file, failure.line)))
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Failure {
    pub line: usize,
    pub oracle: String,
    pub expected: &'static str,
    pub actual: &'static str,
    pub message: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.expected == self.actual {
            return write!(f, "{}: a {}, but {}", self.oracle, self.actual, self.message);
        }
        write!(f, "{}: expected {}, got {}", self.oracle, self.expected, self.actual)?;
        if self.message.is_empty() { Ok(()) } else { write!(f, ": {}", self.message) }
    }
}
