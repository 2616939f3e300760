//! What all the threads of a run have in common: the known causes, the corpus, and the counts.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::Result;

use super::Event;
use super::aside::Unconfirmed;
use super::counters::Counters;
use super::pending::Pending;
use super::recorder::Recorder;
use super::slow::{Failure, SlowShapes};
use super::summary::{Finding, Moment, Summary};
use crate::corpus::{Added, Record, Store, write_atomically};
use crate::generate::Generator;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, OUR_NAME};
pub(crate) use crate::sync::lock;
use crate::triage::{self, StoredCase, Triage};
use crate::wasm::Features;

pub(crate) struct Shared<'a> {
    pub(super) triage: Triage,
    pub(super) store: Store,
    /// Ends every wait for an engine, and every reduction.
    pub(super) interrupt: Interrupt,
    pub(super) seed: Option<u64>,
    pub(super) started: Instant,
    pub(super) counters: Mutex<Counters>,
    pub(super) pending: Mutex<Pending>,
    pub(super) unconfirmed: Mutex<Unconfirmed>,
    slow: Mutex<BTreeMap<String, Arc<Mutex<SlowShapes>>>>,
    recorder: Recorder,
    /// Cases that are written, but lack the other engines' verdicts.
    drafts: Mutex<VecDeque<(PathBuf, triage::Finding, Option<Generator>)>>,
    observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl<'a> Shared<'a> {
    pub fn new(
        triage: Triage,
        store: Store,
        recorder: Recorder,
        interrupt: Interrupt,
        observe: &'a (dyn Fn(Event<'_>) + Sync),
    ) -> Shared<'a> {
        Shared {
            pending: Mutex::new(Pending::new(store.dir())),
            triage,
            store,
            interrupt,
            seed: None,
            started: Instant::now(),
            counters: Mutex::default(),
            unconfirmed: Mutex::default(),
            slow: Mutex::default(),
            recorder,
            drafts: Mutex::default(),
            observe,
        }
    }

    /// Queues what earlier runs left unfinished for these engines, and for the in-house validators.
    pub fn load_pending(&self, engines: &[Engine]) {
        let is_wanted = |name: &str| name == OUR_NAME || engines.iter().any(|engine| engine.name == name);
        lock(&self.pending).load(is_wanted).iter().for_each(|problem| (self.observe)(Event::Warning(problem)));
    }

    pub(super) fn slow_shapes(&self, engine: &Engine) -> Arc<Mutex<SlowShapes>> {
        let failure = |stored: &StoredCase| match stored.signature_for(engine)?.verdict {
            "timeout" => Some(Failure::Slow(None)),
            verdict => (verdict == "crash").then_some(Failure::Crash(None)),
        };
        let stored = self.triage.stored_cases().iter().filter_map(|stored| Some((&stored.case, failure(stored)?)));
        let new = || Arc::new(Mutex::new(SlowShapes::new(stored)));
        Arc::clone(lock(&self.slow).entry(engine.name.clone()).or_insert_with(new))
    }

    pub(super) fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    pub fn moment(&self) -> Moment {
        let counters = lock(&self.counters);
        Moment { seconds: self.seconds(), cases: counters.cases, findings: counters.findings.len() as u64 }
    }

    /// The part of the summary that lists what was found.
    pub fn found(&self) -> Summary {
        let findings = lock(&self.counters).findings.clone();
        let unfinished = lock(&self.pending).unfinished();
        let Unconfirmed { count, unsteady, stateful } = lock(&self.unconfirmed).clone();
        let mut found = Summary { findings, unfinished, stateful, unsteady, unconfirmed: count, ..Summary::default() };
        for findings in [&mut found.findings, &mut found.unfinished, &mut found.stateful] {
            findings.sort_by_key(|finding| finding.severity);
        }
        found
    }

    pub fn summary(&self, features: Features, engines: &[Engine]) -> Summary {
        let (found, hits) = (self.found(), self.triage.hits());
        let mut summary = lock(&self.counters).summary(features, found);
        for engine in engines {
            summary.oracles.entry(engine.name.clone()).or_default().version = engine.version.clone();
        }
        Summary {
            seconds: self.seconds(),
            known_hits: hits.by_signature.values().chain(hits.by_class.values()).sum(),
            known: hits.by_signature,
            known_classes: hits.by_class,
            unconfirmed: hits.unconfirmed.max(summary.unconfirmed),
            slow: lock(&self.slow).values().flat_map(|shapes| lock(shapes).listed.clone()).collect(),
            ..summary
        }
    }

    fn with_origin(&self, record: Record, generator: Option<Generator>) -> Record {
        let seed = generator.and(self.seed);
        Record { generator: generator.map(|generator| generator.name().to_owned()), seed, ..record }
    }

    /// Writes its case at once. [`Shared::complete_case`] adds what the other engines say.
    pub(super) fn keep(&self, found: triage::Finding, generator: Option<Generator>) -> Result<()> {
        let record = self.with_origin(self.recorder.draft(&found), generator);
        let (path, existed) = match self.store.add(&record)? {
            Added::New(path) => (path, false),
            Added::Existed(path) => (path, true),
        };
        let finding = Finding { existed, ..Finding::of(&record, &path, self.seconds()) };
        {
            let findings = &mut lock(&self.counters).findings;
            if findings.iter().any(|earlier| earlier.signature == finding.signature) {
                return Ok(());
            }
            findings.push(finding.clone());
        }
        (self.observe)(Event::Finding(&finding));
        if !existed {
            lock(&self.drafts).push_back((path, found, generator));
        }
        Ok(())
    }

    /// Adds the other engines' verdicts to one written case. Returns whether there was one.
    pub fn complete_case(&self) -> Result<bool> {
        let Some((path, found, generator)) = lock(&self.drafts).pop_front() else { return Ok(false) };
        write_atomically(&path, self.with_origin(self.recorder.record(&found), generator).to_text().as_bytes())?;
        Ok(true)
    }
}
