//! One thread's part of the pipeline: from cases to verdicts, and from divergences to files.
//! The `fuzz` command and the libFuzzer targets both drive it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Event;
use super::counters::Counters;
use super::recorder::Recorder;
use super::summary::{Finding, Moment, Summary};
use crate::case::{Case, Dialect};
use crate::corpus::{Added, Record, Store};
use crate::generate::Generator;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Differential, Engine, Input, OUR_NAME, Validation, Verdict};
use crate::triage::{Divergence, Outcome, Triage};
use crate::wasm::Features;
use crate::wasm::ops::OpSet;

/// A case, and the generator that made it, if one did.
pub(crate) type Sourced = (Option<Generator>, Case);

/// What all the threads of a run have in common.
pub(crate) struct Shared<'a> {
    triage: Triage,
    store: Store,
    recorder: Recorder,
    interrupt: Interrupt,
    /// For one divergence.
    reduction_time: Duration,
    seed: Option<u64>,
    started: Instant,
    counters: Mutex<Counters>,
    observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl<'a> Shared<'a> {
    pub fn new(
        triage: Triage,
        store: Store,
        recorder: Recorder,
        interrupt: Interrupt,
        reduction_time: Duration,
        seed: Option<u64>,
        observe: &'a (dyn Fn(Event<'_>) + Sync),
    ) -> Shared<'a> {
        Shared {
            triage,
            store,
            recorder,
            interrupt,
            reduction_time,
            seed,
            started: Instant::now(),
            counters: Mutex::default(),
            observe,
        }
    }

    fn counters(&self) -> MutexGuard<'_, Counters> {
        self.counters.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn is_stopped(&self) -> bool {
        self.interrupt.is_raised()
    }

    /// The run so far, and the number of valid cases.
    pub fn moment(&self) -> (Moment, u64) {
        let (counters, seconds) = (self.counters(), self.started.elapsed().as_secs_f64());
        (Moment { seconds, cases: counters.cases, findings: counters.findings.len() as u64 }, counters.accepted)
    }

    pub fn summary(&self, features: Features, engines: &[Engine]) -> Summary {
        let (mut summary, hits) = (self.counters().summary(features), self.triage.hits());
        for engine in engines {
            summary.oracles.entry(engine.name.clone()).or_default().version = engine.version.clone();
        }
        Summary {
            seconds: self.started.elapsed().as_secs_f64(),
            known_hits: hits.by_signature.values().chain(hits.by_class.values()).sum(),
            known: hits.by_signature,
            known_classes: hits.by_class,
            unconfirmed: hits.unconfirmed,
            ..summary
        }
    }

    /// Returns the finding, unless another process has written its case meanwhile.
    fn keep(&self, record: Record, generator: Option<Generator>) -> Result<Option<Finding>> {
        let record = Record {
            generator: generator.map(|generator| generator.name().to_owned()),
            seed: generator.and(self.seed),
            ..record
        };
        let Added::New(path) = self.store.add(&record)? else { return Ok(None) };
        let finding = Finding {
            signature: record.signature,
            file: path.display().to_string(),
            seconds: self.started.elapsed().as_secs_f64(),
        };
        (self.observe)(Event::Finding(&finding));
        self.counters().findings.push(finding.clone());
        Ok(Some(finding))
    }
}

/// Something that may be a new finding.
pub(crate) struct Candidate {
    generator: Option<Generator>,
    kind: CandidateKind,
}

enum CandidateKind {
    /// With the judge's place in the differential.
    Oracle(usize, Divergence),
    Own(Case),
}

pub(crate) struct Executed {
    pub candidates: Vec<Candidate>,
    /// For each case, a hash of what kind of case it is.
    pub novelties: Vec<u64>,
}

fn novelty(generator: Option<Generator>, validation: &Validation, dead: Option<&OpSet>, length: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    let fault = validation
        .wasm_error()
        .map(|error| (error.section(), error.in_dead_code(), error.op().map(|op| std::mem::discriminant(&op.class))));
    // Any one of a valid module's dead instructions stands for it.
    let sample = dead.filter(|_| fault.is_none()).and_then(|dead| dead.one(length));
    (generator.map(Generator::name), validation.rule(), fault, sample).hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Executor {
    differential: Differential,
}

impl Executor {
    pub fn start(engines: &[Engine], interrupt: &Interrupt) -> Result<Executor> {
        Ok(Executor { differential: Differential::start(engines, interrupt)? })
    }

    /// Fails if an oracle has stopped working.
    pub fn check(&self) -> Result<()> {
        self.differential.check()
    }

    /// Has every oracle judge the cases, and sets aside the divergences whose cause is known. A case `is_fresh` if no
    /// other executor has had it.
    pub fn execute(&mut self, shared: &Shared<'_>, cases: &[Sourced], is_fresh: bool) -> Executed {
        let Differential { in_house, runners } = &mut self.differential;
        let rule = |(_, case): &Sourced| {
            (
                in_house.validate(Input::of(case)),
                matches!(case.dialect, Dialect::Wasm(_)).then(|| *in_house.validator.dead_ops()),
            )
        };
        let validations: Vec<(Validation, Option<OpSet>)> = cases.iter().map(rule).collect();
        let inputs: Vec<_> =
            cases.iter().zip(&validations).map(|((_, case), (validation, _))| (Input::of(case), validation)).collect();
        let comparisons: Vec<Vec<Comparison>> = runners.iter_mut().map(|runner| runner.compare_all(&inputs)).collect();
        let mut executed = Executed { candidates: Vec::new(), novelties: Vec::with_capacity(cases.len()) };
        if shared.is_stopped() {
            return executed;
        }
        {
            let mut counters = shared.counters();
            runners
                .iter()
                .zip(&comparisons)
                .for_each(|(runner, comparisons)| counters.count_comparisons(&runner.engine.name, comparisons));
            for (nth, ((generator, case), (validation, dead))) in cases.iter().zip(&validations).enumerate() {
                if is_fresh {
                    counters.count_case(*generator, validation, dead.as_ref());
                }
                if dead.is_none()
                    && comparisons.iter().any(|comparisons| !matches!(comparisons[nth].verdict, Verdict::Abstain(_)))
                {
                    counters.spirv.get_or_insert_default().record(&case.bytes, validation.spirv_error());
                }
            }
        }
        for (nth, (&(generator, ref case), (validation, dead))) in cases.iter().zip(&validations).enumerate() {
            executed.novelties.push(novelty(generator, validation, dead.as_ref(), case.bytes.len()));
            let diverging: Vec<usize> = (0..runners.len()).filter(|&place| comparisons[place][nth].diverges).collect();
            for (earlier, &place) in diverging.iter().enumerate() {
                let comparison = &comparisons[place][nth];
                let shares_fault = |&other: &usize| {
                    runners[other].engine.family == runners[place].engine.family
                        && comparisons[other][nth].verdict.word() == comparison.verdict.word()
                };
                if !diverging[..earlier].iter().any(shares_fault) {
                    let divergence = Divergence::new(case, comparison.clone());
                    if !shared.triage.is_known(&mut runners[place], &divergence) {
                        executed
                            .candidates
                            .push(Candidate { generator, kind: CandidateKind::Oracle(place, divergence) });
                    }
                }
            }
            // If an oracle sides with the construction, that divergence is the better case: it can be reduced.
            let is_covered = diverging
                .iter()
                .any(|&place| matches!(comparisons[place][nth].verdict, Verdict::Accept | Verdict::Reject(_)));
            if is_fresh && !is_covered && Triage::is_own_fault(case, validation) {
                executed.candidates.push(Candidate { generator, kind: CandidateKind::Own(case.clone()) });
            }
        }
        executed
    }

    /// Reduces each candidate and writes the new ones to the corpus. One that is cut short stays there, pending.
    pub fn triage(&mut self, shared: &Shared<'_>, candidates: Vec<Candidate>) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        for Candidate { generator, kind } in candidates {
            let budget = shared.interrupt.within(shared.reduction_time);
            let (pending, outcome) = match kind {
                CandidateKind::Oracle(place, divergence) => {
                    let runner = &mut self.differential.runners[place];
                    // An earlier candidate may have had the same cause.
                    let Some(divergence) = shared.triage.select(runner, divergence) else { continue };
                    let pending = shared.store.save_pending(&divergence.case, &runner.engine.name)?;
                    let whole_run = std::mem::replace(&mut runner.interrupt, budget);
                    let outcome = shared.triage.investigate(runner, &divergence);
                    runner.interrupt = whole_run;
                    (pending, outcome?)
                }
                CandidateKind::Own(case) => {
                    (shared.store.save_pending(&case, OUR_NAME)?, shared.triage.investigate_own(&case, &budget))
                }
            };
            match outcome {
                Outcome::New(finding) => findings.extend(shared.keep(shared.recorder.record(&finding), generator)?),
                Outcome::Known | Outcome::Unrepeated(_) => {}
                Outcome::Unfinished(_) => continue,
            }
            pending.done();
        }
        Ok(findings)
    }

    /// Follows what an earlier run left unreduced for this executor's oracles, and if asked for our own validators.
    pub fn take_up_pending(&mut self, shared: &Shared<'_>, with_own: bool) -> Result<()> {
        for (pending, case, oracle) in shared.store.pending() {
            if (with_own && oracle == OUR_NAME)
                || self.differential.runners.iter().any(|runner| runner.engine.name == oracle)
            {
                let candidates = self.execute(shared, &[(None, case)], oracle == OUR_NAME).candidates;
                self.triage(shared, candidates)?;
                self.check()?;
                if !shared.interrupt.is_due() {
                    pending.done();
                }
            }
        }
        Ok(())
    }
}
