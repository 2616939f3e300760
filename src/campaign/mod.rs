//! The loop that joins generators, oracles, triage and the corpus.
//!
//! Each job generates batches and has its own running oracles. When a run is bounded by time alone, an oracle in
//! another process gets a sample instead: a thread that takes a sample at its own pace.

mod batch_order;
mod counters;
mod engine_thread;
pub(crate) mod executor;
pub(crate) mod minimize;
mod pending;
pub(crate) mod recorder;
mod sample;
pub(crate) mod summary;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::batch_order::BatchOrder;
use self::executor::{Executor, Shared};
use self::recorder::{Recorder, stored_cases};
use self::sample::SampleQueue;
use self::summary::{Moment, Summary, SweepReach};
use crate::corpus::{self, Store};
use crate::engines::{self, Registry};
use crate::generate::{BATCH, FeatureChoice, Generator, Plan};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Support};
use crate::triage::Triage;
use crate::wasm::Features;

const TICK: Duration = Duration::from_millis(20);
const REDUCTION_TIME: Duration = Duration::from_secs(60);
/// How long past the end of a run a reduction may go on, and how long before a hanging oracle is cut short.
const REDUCTION_GRACE: Duration = Duration::from_secs(5);
const ORACLE_GRACE: Duration = Duration::from_secs(10);
const MOST_MOMENTS: usize = 400;

pub(crate) struct Campaign<'a> {
    pub plan: Plan,
    pub engines: Vec<Engine>,
    pub registry: &'a Registry,
    pub store: Store,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// Set from outside, to end the run at once.
    pub interrupt: Interrupt,
}

/// What a run has to say while it goes on.
pub(crate) enum Event<'a> {
    Progress(Moment, u64),
    Finding(&'a summary::Finding),
    Warning(&'a anyhow::Error),
}

/// The feature sets to generate for: each engine's own, so that few cases are wasted on it, within those `asked` for.
pub(crate) fn feature_choices(engines: &[Engine], asked: Option<Features>) -> Vec<FeatureChoice> {
    let most = asked.unwrap_or(Features::ALL);
    let choice = |engine: &Engine| match engine.support {
        Support::Switchable(_) | Support::Spirv => FeatureChoice { most, varies: asked.is_none() },
        Support::Declared(own) | Support::Probed(own) => FeatureChoice { most: most.intersection(own), varies: false },
    };
    let mut choices: Vec<FeatureChoice> = engines.iter().map(choice).collect();
    choices.dedup();
    choices
}

struct Run<'a> {
    campaign: &'a Campaign<'a>,
    shared: Shared<'a>,
    deadline: Option<Instant>,
    next_batch: AtomicU64,
    batch_order: BatchOrder,
    samples: Vec<SampleQueue>,
    has_failed: AtomicBool,
}

impl Campaign<'_> {
    /// Fails at once if it cannot start. A later failure, such as a full disk, comes with what was done until then.
    pub fn run(&self, observe: &(dyn Fn(Event<'_>) + Sync)) -> Result<(Summary, Result<()>)> {
        let (records, problems) = self.store.records();
        problems.iter().for_each(|problem| observe(Event::Warning(problem)));
        let triage =
            Triage::new(stored_cases(records.into_iter().map(|(_, record)| record)), &self.registry.config.known)?;
        // A sample would make a counted run depend on timing, and a sweep incomplete.
        let samples = self.cases.is_none() && !self.plan.is_only_sweep() && self.engines.len() > 1;
        let (sampled, direct): (Vec<Engine>, Vec<Engine>) =
            self.engines.iter().cloned().partition(|engine| samples && !engine.in_process);
        let started = Instant::now();
        let deadline = self.time.and_then(|time| started.checked_add(time));
        let budget =
            self.interrupt.within(self.time.map_or(Duration::MAX, |time| time.saturating_add(REDUCTION_GRACE)));
        let recorder = Recorder::new(&self.engines, Some(self.registry), &self.interrupt);
        let run = Run {
            campaign: self,
            shared: Shared::new(
                triage,
                self.store.clone(),
                recorder,
                budget,
                REDUCTION_TIME,
                Some(self.plan.seed),
                observe,
            ),
            deadline,
            next_batch: AtomicU64::new(0),
            batch_order: BatchOrder::default(),
            samples: sampled.into_iter().map(SampleQueue::new).collect(),
            has_failed: AtomicBool::new(false),
        };
        let mut timeline = Vec::new();
        let outcome = std::thread::scope(|scope| {
            let (run, direct) = (&run, &direct);
            let jobs = (0..self.jobs).map(|job| scope.spawn(move || run.guard(|| run.job(direct, job == 0))));
            let threads: Vec<_> = jobs
                .chain(run.samples.iter().map(|sample| scope.spawn(move || run.guard(|| run.sample(sample)))))
                .collect();
            while !threads.iter().all(|thread| thread.is_finished()) {
                std::thread::sleep(TICK);
                run.watch(&mut timeline, observe);
            }
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let summary = run.summary(timeline);
        let saved = corpus::write_atomically(&summary::last_run_file(self.store.dir()), &serde_json::to_vec(&summary)?);
        let outcome = outcome.and(saved).and_then(|()| summary.check_oracles());
        Ok((summary, outcome))
    }
}

impl Run<'_> {
    fn is_over(&self) -> bool {
        self.campaign.interrupt.is_raised()
            || self.has_failed.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Ends the run for all threads if this one fails or panics.
    fn guard(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
        let outcome = outcome
            .unwrap_or_else(|_| Err(anyhow::anyhow!("a bug in wasm-verdict ended the run; see the panic above")));
        self.has_failed.fetch_or(outcome.is_err(), Ordering::Relaxed);
        outcome
    }

    fn job(&self, engines: &[Engine], takes_up_pending: bool) -> Result<()> {
        let mut executor = Executor::start(engines, &self.campaign.interrupt)?;
        if takes_up_pending {
            executor.take_up_pending(&self.shared, true)?;
        }
        while !self.is_over() {
            // With no oracle of its own, a job would only burn the time that the samples need.
            if engines.is_empty() && !self.samples.is_empty() && self.samples.iter().all(SampleQueue::is_full) {
                std::thread::sleep(Duration::from_millis(1));
                continue;
            }
            let number = self.next_batch.fetch_add(1, Ordering::Relaxed);
            let turn = self.batch_order.ticket(number);
            let left = self.campaign.cases.map_or(u64::MAX, |cases| cases.saturating_sub(number * BATCH as u64));
            if left == 0 {
                break;
            }
            let mut batch = self.campaign.plan.batch(number);
            batch.cases.truncate(left.min(BATCH as u64) as usize);
            let cases: Vec<_> = batch.cases.into_iter().map(|case| (Some(batch.generator), case)).collect();
            let executed = executor.execute(&self.shared, &cases, true);
            self.samples.iter().for_each(|sample| sample.offer(&cases, &executed.novelties));
            if !executed.candidates.is_empty() {
                // In the order of the batches, so that a cause's case does not depend on which thread is faster.
                turn.wait();
                executor.triage(&self.shared, executed.candidates)?;
            }
            executor.check()?;
        }
        Ok(())
    }

    fn sample(&self, sample: &SampleQueue) -> Result<()> {
        let mut executor = Executor::start(std::slice::from_ref(&sample.engine), &self.campaign.interrupt)?;
        executor.take_up_pending(&self.shared, false)?;
        // It starts small and doubles while the oracle keeps up, so that a slow one never has much in hand.
        let mut size = 1;
        while !self.is_over() {
            let cases = sample.take(size, TICK);
            if cases.is_empty() {
                continue;
            }
            let started = Instant::now();
            let candidates = executor.execute(&self.shared, &cases, false).candidates;
            size = if started.elapsed() < 10 * TICK { (size * 2).min(2 * BATCH) } else { size.div_ceil(2) };
            executor.triage(&self.shared, candidates)?;
            executor.check()?;
        }
        Ok(())
    }

    fn watch(&self, timeline: &mut Vec<Moment>, observe: &dyn Fn(Event<'_>)) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline + ORACLE_GRACE) {
            self.campaign.interrupt.raise();
        }
        if self.campaign.interrupt.is_raised() {
            engines::interrupt();
        }
        let (now, accepted) = self.shared.moment();
        observe(Event::Progress(now, accepted));
        if timeline.last().is_none_or(|last| now.seconds - last.seconds >= 2.0 * now.seconds / MOST_MOMENTS as f64) {
            timeline.push(now);
        }
        if timeline.len() >= MOST_MOMENTS {
            *timeline = timeline.iter().copied().step_by(2).collect();
        }
    }

    fn summary(&self, mut timeline: Vec<Moment>) -> Summary {
        let plan = &self.campaign.plan;
        timeline.push(self.shared.moment().0);
        let mut summary =
            Summary { seed: plan.seed, timeline, ..self.shared.summary(plan.features(), &self.campaign.engines) };
        let swept = summary.generators.get(Generator::Sweep.name()).map_or(0, |counts| counts.cases);
        // An interrupted job may have left a gap.
        let gaps = if self.campaign.interrupt.is_raised() { (self.campaign.jobs * BATCH) as u64 } else { 0 };
        let reach = plan
            .sweep_reach(swept.saturating_sub(gaps))
            .filter(|_| self.samples.is_empty() && summary.check_oracles().is_ok());
        summary.sweep = reach.map(|(complete_length, next_share)| SweepReach { complete_length, next_share });
        summary
    }
}
