//! The pipeline on one thread, for a caller that brings the cases: libFuzzer.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use arbitrary::Unstructured;

use crate::campaign::Event;
use crate::campaign::batch::Validated;
use crate::campaign::executor::Executor;
use crate::campaign::recorder::{Recorder, stored_cases};
use crate::campaign::shared::Shared;
use crate::campaign::summary::Finding;
use crate::case::Case;
use crate::config::KnownClass;
use crate::corpus::{Record, Store};
use crate::generate::{FeatureChoice, Generator};
use crate::hash::stable_hash;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, InHouse};
use crate::text::note;
use crate::triage::Triage;

/// Well within the 25 s that OSS-Fuzz allows an input.
pub(crate) const REDUCTION_TIME: Duration = Duration::from_secs(10);

pub(crate) struct Driver {
    pub shared: Arc<Shared<'static>>,
    executor: Executor<'static>,
    in_house: InHouse,
    /// The signatures that the caller has had.
    reported: BTreeSet<String>,
}

impl Driver {
    pub fn start(
        engines: &[Engine],
        store: Store,
        (known, classes): (Vec<Record>, &[KnownClass]),
        reduction_time: Duration,
    ) -> Result<Driver> {
        let (triage, never) = (Triage::new(stored_cases(known), classes)?, Interrupt::default());
        let shared = Arc::new(Shared::new(triage, store, Recorder::new(engines, None, &never), never, &warn));
        let executor = Executor::start(&shared, engines, reduction_time)?;
        Ok(Driver { shared, executor, in_house: InHouse::default(), reported: BTreeSet::new() })
    }

    /// Gives a turn to each finding that an earlier run left unfinished, and returns what they come to.
    pub fn take_up_pending(&mut self, engines: &[Engine]) -> Result<Vec<Finding>> {
        self.shared.load_pending(engines);
        for finding in self.shared.found().unfinished {
            self.executor.take_up(finding.oracle())?;
        }
        self.unreported(true)
    }

    /// Returns what is new in the cases. It stops at the first cause, so that an input with several ends in time.
    pub fn run(&mut self, generator: Option<Generator>, cases: Vec<Case>) -> Result<Vec<Finding>> {
        let cases = Validated::all(&mut self.in_house, generator, cases);
        let mut candidates = self.executor.execute(&cases, true)?.into_iter().peekable();
        while let Some(candidate) = candidates.next() {
            self.executor.triage(vec![candidate])?;
            let new = self.unreported(candidates.peek().is_none())?;
            if !new.is_empty() {
                // An input that is tried again has them again.
                candidates.for_each(|candidate| self.executor.discard(candidate));
                return Ok(new);
            }
        }
        self.executor.check().map(|()| Vec::new())
    }

    fn unreported(&mut self, with_unfinished: bool) -> Result<Vec<Finding>> {
        while self.shared.complete_case()? {}
        let mut found = self.shared.found();
        found.unfinished.retain(|_| with_unfinished);
        Ok(found.all_findings().into_iter().filter(|finding| self.reported.insert(finding.signature.clone())).collect())
    }
}

/// The cases that an input of libFuzzer stands for. It is taken to be long enough for `batches` runs of them.
pub(crate) fn cases_of(generator: Generator, input: &[u8], choice: FeatureChoice, batches: usize) -> Vec<Case> {
    let (mut choices, mut cases, length) = (input.to_vec(), Vec::new(), generator.input_length() * batches);
    // The others build one costly context for many cheap modules, and a short input would end before the modules.
    if !matches!(generator, Generator::Smith | Generator::Tree | Generator::Run) && input.len() < length {
        choices.resize(length, 0);
        fastrand::Rng::with_seed(stable_hash(input)).fill(&mut choices[input.len()..]);
    }
    generator.generate(&mut Unstructured::new(&choices), choice, &[], &mut cases);
    cases
}

fn warn(event: Event<'_>) {
    if let Event::Warning(problem) = event {
        note(&format!("warning: {problem:#}"));
    }
}

/// Prints a finding with its case.
pub(crate) fn announce(Finding { signature, file, .. }: &Finding) {
    note(&format!("new: {signature} in {file}"));
    std::fs::read_to_string(file).unwrap_or_default().lines().for_each(note);
}
