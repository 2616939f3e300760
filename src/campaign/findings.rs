//! What a run has found, and its files. All the loops of a run share it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, TryRecvError};

use anyhow::{Context, Error, Result};

use super::aside::Unconfirmed;
use super::pending::Pending;
use super::recorder::{self, Opinion, Recorder, stored_case};
use super::summary::{self, Summary};
use crate::corpus::{Added, Record, Store, write_atomically};
use crate::generate::Generator;
use crate::interrupt::Clock;
use crate::triage::{Finding, Hits, StoredCase};

const NO_RECORD: &str = "This case has no whole record of what it covers. `wasm-verdict replay --update` adds one.";

pub(crate) struct Findings {
    pub(super) store: Store,
    pub(super) stored: Vec<StoredCase>,
    /// The same cases as the summary shows them, by signature.
    known: BTreeMap<String, summary::Finding>,
    recorder: Recorder,
    pub(super) seed: Option<u64>,
    pub(super) clock: Clock,
    /// By their oracle and their number in its triage.
    new: BTreeMap<(String, usize), NewCase>,
    pub(super) pending: Pending,
    pub(super) unconfirmed: Unconfirmed,
    /// By oracle.
    pub(super) hits: BTreeMap<String, Hits>,
    /// What the user has yet to be told.
    pub news: Vec<summary::Finding>,
    pub warnings: Vec<Error>,
}

struct NewCase {
    finding: Finding,
    generator: Option<Generator>,
    listed: summary::Finding,
    opinions: Vec<Opinion>,
    awaited: Vec<Receiver<Opinion>>,
}

impl Findings {
    /// New cases go to `store`.
    pub fn new(store: Store, known: &[(PathBuf, Record)], recorder: Recorder) -> Findings {
        let listed =
            |(path, record): &(PathBuf, Record)| (record.signature.clone(), summary::Finding::of(record, path, 0.0));
        Findings {
            pending: Pending::new(store.dir()),
            store,
            stored: known.iter().filter_map(|(_, record)| stored_case(record)).collect(),
            known: known.iter().map(listed).collect(),
            recorder,
            seed: None,
            clock: Clock::default(),
            new: BTreeMap::new(),
            unconfirmed: Unconfirmed::default(),
            hits: BTreeMap::new(),
            news: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.clock.elapsed().as_secs_f64()
    }

    pub(super) fn count(&self) -> usize {
        self.new.len()
    }

    /// Writes a case that is new, or whose record or module has changed. Returns whether its module is new.
    pub(super) fn save(
        &mut self,
        key: (String, usize),
        finding: Finding,
        generator: Option<Generator>,
    ) -> Result<bool> {
        if let Some(case) = self.new.get_mut(&key).filter(|case| case.finding.signature == finding.signature) {
            case.finding = finding;
            return case.rewrite(self.seed).map(|()| false);
        }
        let awaited = self.recorder.ask(&finding);
        let mut case =
            NewCase { finding, generator, listed: summary::Finding::default(), opinions: Vec::new(), awaited };
        let record = case.record(self.seed);
        let (path, existed) = match self.store.add(&record)? {
            Added::New(path) => (path, false),
            Added::Existed(path) => (path, true),
        };
        case.listed = summary::Finding { existed, ..summary::Finding::of(&record, &path, self.seconds()) };
        self.news.push(case.listed.clone());
        if let Some(summary::Finding { file, existed: false, .. }) =
            self.new.insert(key, case).map(|lesser| lesser.listed)
        {
            fs::remove_file(&file).with_context(|| format!("cannot remove {file}"))?;
        }
        Ok(true)
    }

    /// Adds the other engines' verdicts that have come in to the new cases. Returns whether more are due.
    pub fn collect_opinions(&mut self) -> Result<bool> {
        for case in self.new.values_mut() {
            let before = case.opinions.len();
            case.awaited.retain(|answer| {
                answer.try_recv().map(|opinion| case.opinions.push(opinion)) == Err(TryRecvError::Empty)
            });
            if case.opinions.len() > before {
                case.rewrite(self.seed)?;
            }
        }
        Ok(self.new.values().any(|case| !case.awaited.is_empty()))
    }

    /// The file of a stored or a new case.
    pub(super) fn file_of(&self, signature: &str) -> String {
        let mut all = self.known.get(signature).into_iter().chain(self.new.values().map(|case| &case.listed));
        all.find(|listed| listed.signature == signature).map(|listed| listed.file.clone()).unwrap_or_default()
    }

    /// The part of the summary that lists what was found, and what was known.
    pub fn summary(&self) -> Summary {
        let Unconfirmed { count, unsteady, stateful } = self.unconfirmed.clone();
        let unrecorded: BTreeSet<&String> = self.hits.values().flat_map(|hits| &hits.unrecorded).collect();
        let advised = |case: &summary::Finding| summary::Finding { summary: NO_RECORD.to_owned(), ..case.clone() };
        let mut summary = Summary {
            seconds: self.seconds(),
            new_findings: self.new.len() as u64,
            findings: self.new.values().map(|case| case.listed.clone()).collect(),
            unfinished: self.pending.unfinished(),
            unrecorded: unrecorded.into_iter().filter_map(|signature| self.known.get(signature)).map(advised).collect(),
            stateful,
            unsteady,
            unconfirmed: count,
            ..Summary::default()
        };
        for Hits { by_signature, by_class, .. } in self.hits.values() {
            for (counts, totals) in [(by_signature, &mut summary.known), (by_class, &mut summary.known_classes)] {
                counts.iter().for_each(|(name, count)| *totals.entry(name.clone()).or_default() += count);
                summary.known_hits += counts.values().sum::<u64>();
            }
        }
        for findings in [&mut summary.findings, &mut summary.unfinished, &mut summary.stateful] {
            findings.sort_by_key(|finding| finding.severity);
        }
        summary
    }
}

impl NewCase {
    fn record(&self, seed: Option<u64>) -> Record {
        let mut record = recorder::record(&self.finding, self.opinions.clone());
        record.header.generator = self.generator.map(|generator| generator.name().to_owned());
        record.header.seed = self.generator.and(seed);
        record
    }

    fn rewrite(&self, seed: Option<u64>) -> Result<()> {
        // A file that was there already is not ours to change.
        if self.listed.existed {
            return Ok(());
        }
        write_atomically(self.listed.file.as_ref(), self.record(seed).to_text().as_bytes())
    }
}
