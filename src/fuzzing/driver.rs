//! Runs the pipeline on one thread, for a caller that supplies the cases, as libFuzzer does.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use crate::campaign::batch::Validated;
use crate::campaign::findings::Findings;
use crate::campaign::investigator::Investigator;
use crate::campaign::lane::{Board, Lane};
use crate::campaign::recorder::Recorder;
use crate::campaign::summary::{Finding, Summary};
use crate::case::Case;
use crate::config::KnownClass;
use crate::corpus::{Record, Store};
use crate::generate::{FeatureChoice, Generator};
use crate::hash::stable_hash;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, InHouse};
use crate::sync::lock;
use crate::text::note;

/// The time allowed for one reduction. It is well within the 25 s that OSS-Fuzz allows for an input.
pub(crate) const REDUCTION_TIME: Duration = Duration::from_secs(10);
/// Check whether an engine abstains on most modules only after this many, since one input may give only unusual ones.
const ENOUGH_TO_CHECK: u64 = 5000;
/// The `dead-code` generator gets at most this many bytes of input for one set of declarations, which makes 192 bodies.
const CHOICES_OF_CONTEXT: usize = 36 << 10;

pub(crate) struct Driver {
    board: Board,
    lane: Lane,
    investigator: Investigator,
    findings: Arc<Mutex<Findings>>,
    in_house: InHouse,
    reduction_time: Duration,
    /// The signatures of the findings that were already returned to the caller.
    reported: BTreeSet<String>,
}

impl Driver {
    pub fn start(
        engines: &[Engine],
        store: Store,
        (known, classes): (&[(PathBuf, Record)], &[KnownClass]),
        reduction_time: Duration,
    ) -> Result<Driver> {
        let (board, never) = (Board::new(engines.to_vec()), Interrupt::default());
        let findings = Arc::new(Mutex::new(Findings::new(store, known, Recorder::new(engines, None, &never))));
        let mut investigator = Investigator::new(&board, None, classes, &findings, &never)?;
        investigator.load_stored()?;
        let (lane, in_house, reported) = (Lane::start(&board, &never)?, InHouse::default(), BTreeSet::new());
        Ok(Driver { board, lane, investigator, findings, in_house, reduction_time, reported })
    }

    /// Finishes the findings that an earlier run left pending, and returns the new ones among them.
    pub fn take_up_pending(&mut self) -> Result<Vec<Finding>> {
        self.investigator.set_interrupt(&Interrupt::default().within(self.reduction_time));
        self.investigator.resume_pending(true)?;
        self.unreported()
    }

    /// Runs the cases and returns the new findings. It stops at the first new cause, so that an input with several
    /// causes still ends in time.
    pub fn run(&mut self, generator: Option<Generator>, cases: Vec<Case>) -> Result<Vec<Finding>> {
        let mut suspects = Vec::new();
        self.lane.execute(&Validated::all(&mut self.in_house, generator, cases, &[]), &mut suspects)?;
        for suspect in suspects {
            self.investigator.set_interrupt(&Interrupt::default().within(self.reduction_time));
            self.investigator.settle(suspect)?;
            self.investigator.publish(generator)?;
            let new = self.unreported()?;
            // The other suspects are not lost: running the input again finds them again.
            if !new.is_empty() {
                return Ok(new);
            }
        }
        let counters = lock(&self.board.counters);
        if counters.cases >= ENOUGH_TO_CHECK {
            counters.check(false)?;
        }
        Ok(Vec::new())
    }

    fn unreported(&mut self) -> Result<Vec<Finding>> {
        let is_new = |finding: &Finding| !self.reported.contains(&finding.signature);
        if lock(&self.findings).summary().all_findings().iter().any(is_new) {
            self.investigator.finish()?;
            while lock(&self.findings).collect_opinions()? {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        let findings = &mut *lock(&self.findings);
        findings.warnings.drain(..).for_each(|problem| note(&format!("warning: {problem:#}")));
        let all = findings.summary().all_findings().into_iter();
        Ok(all.filter(|finding| self.reported.insert(finding.signature.clone())).collect())
    }

    /// The number of cases, and what was known or found.
    pub fn summary(&self) -> Summary {
        Summary { cases: lock(&self.board.counters).cases, ..lock(&self.findings).summary() }
    }
}

/// Returns the cases that a libFuzzer input generates. A short input is padded to be long enough for `batches` batches.
pub(crate) fn cases_of(generator: Generator, input: &[u8], choice: FeatureChoice, batches: usize) -> Vec<Case> {
    let (mut choices, mut cases, length) = (input.to_vec(), Vec::new(), generator.input_length() * batches);
    // The other generators build one costly context for many cheap modules. A short input would run out before it
    // reached the modules, so pad it with pseudo-random bytes.
    if !matches!(generator, Generator::Smith | Generator::Tree) && input.len() < length {
        choices.resize(length, 0);
        fastrand::Rng::with_seed(stable_hash(input)).fill(&mut choices[input.len()..]);
    }
    let most = if generator == Generator::DeadCode { CHOICES_OF_CONTEXT } else { usize::MAX };
    choices.chunks(most).for_each(|part| generator.generate(part, choice, &[], &mut cases));
    cases
}

/// Prints a finding with its case.
pub(crate) fn announce(Finding { signature, file, summary, .. }: &Finding) {
    note(&format!("new: {signature} in {file}"));
    note(summary);
    std::fs::read_to_string(file).unwrap_or_default().lines().for_each(note);
}
