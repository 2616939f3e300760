//! Candidates whose triage is not finished. One of each kind is on disk, so that the next run takes up what this one
//! leaves, however it ends.

use std::collections::HashMap;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use serde::Deserialize;

use super::aside;
use super::candidate::{Candidate, Evidence};
use super::summary::Finding;
use crate::case::Case;
use crate::corpus::{Assertion, records_in};
use crate::format::Format;
use crate::generate::Generator;
use crate::oracle::{InHouse, Input, OUR_NAME};
use crate::triage::Signature;

const FOLDER: &str = ".pending";
const UNREDUCED: &str = "unreduced";
/// Candidates of one kind that may wait for a turn. They are copies of very few causes.
const MOST_WAITING: usize = 256;

/// The candidates that share a file.
#[derive(Default)]
struct Kind {
    /// How many are not resolved, waiting or not.
    open: usize,
    /// What the file holds.
    saved: Option<Finding>,
    /// The size of its module, if that is of a candidate whose time ran out. Only a smaller one replaces it.
    best: Option<usize>,
    waiting: VecDeque<Candidate>,
    turns: u32,
}

pub(super) struct Pending {
    folder: PathBuf,
    kinds: BTreeMap<PathBuf, Kind>,
    /// A kind that was resolved before is mostly resolved again at once, so it is saved only if its time runs out.
    resolved: BTreeSet<PathBuf>,
}

impl Pending {
    pub fn new(corpus: &Path) -> Pending {
        Pending { folder: corpus.join(FOLDER), kinds: BTreeMap::new(), resolved: BTreeSet::new() }
    }

    /// Queues what earlier runs left for these oracles. A file that cannot be read stays, and is an error in the list.
    pub fn load(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<Error> {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        let paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        let (records, mut problems) = records_in(&self.folder);
        for (file, record) in records {
            let oracle = Signature::parse(&record.signature).map_or("", |signature| signature.oracle).to_owned();
            if !is_wanted(&oracle) {
                continue;
            }
            let (saved, is_valid) = (Finding::of(&record, &file, 0.0), record.assertion == Assertion::Valid);
            let mut case = Case { bytes: record.module, dialect: record.dialect, known_valid: None };
            // An assertion that goes against us is the construction's.
            let is_ours = InHouse::default().validate(Input::of(&case)).validity() == Some(is_valid);
            case.known_valid = (oracle == OUR_NAME && !is_ours).then_some(is_valid);
            let kind = Kind { open: 1, saved: Some(saved), best: Some(case.bytes.len()), ..Kind::default() };
            self.kinds.insert(file.clone(), kind);
            self.queue(Candidate { evidence: to_ask_again(&oracle, case), oracle, generator: None, file });
        }
        for path in paths.iter().filter(|path| path.extension().is_some_and(|extension| extension == "finding")) {
            let converted = read_first_release(path).and_then(|(case, oracle)| {
                if is_wanted(&oracle) {
                    let candidate = self.add(&oracle, None, to_ask_again(&oracle, case))?;
                    self.queue(candidate);
                    fs::remove_file(path)?;
                }
                Ok(())
            });
            problems.extend(converted.with_context(|| format!("cannot take up {}", path.display())).err());
        }
        problems
    }

    pub fn add(&mut self, oracle: &str, generator: Option<Generator>, evidence: Evidence) -> Result<Candidate> {
        let signature = evidence.signature(oracle, UNREDUCED);
        let file = aside::file(&self.folder, &signature, evidence.case().dialect);
        let candidate = Candidate { oracle: oracle.to_owned(), generator, evidence, file };
        let kind = self.kinds.entry(candidate.file.clone()).or_default();
        kind.open += 1;
        if kind.saved.is_none() && !self.resolved.contains(&candidate.file) {
            kind.save(&candidate)?;
        }
        Ok(candidate)
    }

    /// Whether others of its kind have been postponed, so that it should wait for them.
    pub fn has_queue(&self, candidate: &Candidate) -> bool {
        self.kinds.get(&candidate.file).is_some_and(|kind| kind.best.is_some())
    }

    /// Saves it, unless a smaller one of its kind is saved, and queues it. One that `has_begun` goes before its kind.
    pub fn postpone(&mut self, candidate: Candidate, has_begun: bool) -> Result<()> {
        let (kind, size) =
            (self.kinds.entry(candidate.file.clone()).or_default(), candidate.evidence.case().bytes.len());
        if kind.best.is_none_or(|best| size < best || (has_begun && size == best)) {
            kind.save(&candidate)?;
            kind.best = Some(size);
        }
        if has_begun {
            kind.turns += 1;
            kind.waiting.push_front(candidate);
        } else {
            self.queue(candidate);
        }
        Ok(())
    }

    fn queue(&mut self, candidate: Candidate) {
        let kind = self.kinds.entry(candidate.file.clone()).or_default();
        if kind.waiting.len() < MOST_WAITING {
            kind.waiting.push_back(candidate);
        } else {
            kind.open -= 1;
        }
    }

    pub fn waits(&self, oracle: &str) -> bool {
        self.kinds.values().any(|kind| kind.waits(oracle))
    }

    /// The next that waits for this oracle, and how often its kind has run out of time. Kinds take turns, hangs last.
    pub fn next(&mut self, oracle: &str) -> Option<(Candidate, u32)> {
        let own = self.kinds.values_mut().filter(|kind| kind.waits(oracle));
        let is_hang = |kind: &Kind| {
            kind.saved
                .as_ref()
                .is_some_and(|saved| Signature::parse(&saved.signature).is_some_and(|it| it.verdict == "timeout"))
        };
        let kind = own.min_by_key(|kind| (kind.turns, is_hang(kind)))?;
        Some((kind.waiting.pop_front()?, kind.turns))
    }

    pub fn resolve(&mut self, file: PathBuf) {
        let Some(kind) = self.kinds.get_mut(&file) else { return };
        kind.open -= 1;
        if kind.open == 0 {
            if self.kinds.remove(&file).is_some_and(|kind| kind.saved.is_some()) {
                // Another process may have finished it first. If it stays, the next run only finds it known.
                let _ = fs::remove_file(&file);
            }
            self.resolved.insert(file);
        }
    }

    pub fn unfinished(&self) -> Vec<Finding> {
        self.kinds.values().filter_map(|kind| kind.saved.clone()).collect()
    }
}

impl Kind {
    fn waits(&self, oracle: &str) -> bool {
        self.waiting.front().is_some_and(|first| first.oracle == oracle)
    }

    fn save(&mut self, Candidate { oracle, evidence, file, .. }: &Candidate) -> Result<()> {
        let mut record = evidence.record(oracle, evidence.signature(oracle, UNREDUCED));
        record.note = Some("Not reduced to the end. The next `fuzz` with this oracle goes on from here.".to_owned());
        aside::write(file, &record.to_text())?;
        self.saved = Some(Finding::of(&record, file, 0.0));
        Ok(())
    }
}

fn to_ask_again(oracle: &str, case: Case) -> Evidence {
    if oracle == OUR_NAME { Evidence::Own(case) } else { Evidence::Unanswered(case) }
}

/// A `.finding` file is a line of JSON, and then the module's bytes.
fn read_first_release(path: &Path) -> Result<(Case, String)> {
    #[derive(Deserialize)]
    struct Label {
        oracle: String,
        rules: HashMap<Format, String>,
        known_valid: Option<bool>,
    }

    let contents = fs::read(path)?;
    let end = contents.iter().position(|&byte| byte == b'\n').context("it has no first line")?;
    let Label { oracle, rules, known_valid } = serde_json::from_slice(&contents[..end])?;
    let (format, rules) = rules.into_iter().next().context("it names no format")?;
    let dialect = format.parse_dialect(&rules)?;
    Ok((Case { bytes: contents[end + 1..].to_vec(), dialect, known_valid }, oracle))
}
