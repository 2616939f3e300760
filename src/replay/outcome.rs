//! What a replay found. Its serialised form is the output of `replay --json`.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use crate::corpus::header::{RecordedVerdict, Status};
use crate::corpus::script::Claim;
use crate::text::printable;

#[derive(Debug, Serialize)]
pub(crate) struct Replay {
    pub modules: usize,
    /// The modules by the class asserted of them.
    pub asserted: BTreeMap<&'static str, usize>,
    pub skipped: usize,
    pub failures: usize,
    pub oracles: BTreeMap<String, Tally>,
    pub files: Vec<FileOutcome>,
}

impl Replay {
    pub(super) fn new<'a>(
        files: Vec<FileOutcome>,
        claims: impl Iterator<Item = &'a Claim>,
        oracles: BTreeMap<String, Tally>,
    ) -> Replay {
        let mut asserted = BTreeMap::new();
        claims.for_each(|claim| *asserted.entry(claim.assertion.class()).or_default() += 1);
        Replay {
            modules: files.iter().map(|file| file.modules).sum(),
            skipped: files.iter().map(|file| file.skipped).sum(),
            failures: files.iter().map(|file| file.failures.len()).sum(),
            asserted,
            oracles,
            files,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Tally {
    pub judged: usize,
    /// By reason.
    pub abstentions: BTreeMap<String, usize>,
}

impl Tally {
    pub(super) fn abstain(&mut self, reason: &str) {
        *self.abstentions.entry(reason.to_owned()).or_default() += 1;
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
    pub failures: Vec<Failure>,
    /// The listed oracles that still diverge.
    pub known: BTreeSet<String>,
    /// The listed oracles that now agree, and what they say.
    pub gone: BTreeMap<String, RecordedVerdict>,
    pub updated: bool,
    /// Why it could not be read or updated.
    pub problem: Option<String>,
}

impl FileOutcome {
    pub(super) fn new(path: PathBuf) -> FileOutcome {
        FileOutcome { file: path.to_string_lossy().into_owned(), path, ..FileOutcome::default() }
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
        write!(f, "{}: expected {}, got {}", self.oracle, self.expected, self.actual)?;
        if self.message.is_empty() { Ok(()) } else { write!(f, ": {}", self.message) }
    }
}
