//! The threads of a campaign.
//!
//! Each job has its own running oracles. If they are in other processes, a second thread makes its batches. When a run is
//! bounded by time alone, an oracle in another process gets a thread that takes a sample of the cases at its own pace. One
//! more thread for each oracle works on its postponed candidates, and one adds the other engines' verdicts to new cases. An
//! oracle that compiles or runs modules has further threads, which make the modules that those stages need.

mod behind;
mod job;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;
use std::{slice, thread};

use anyhow::{Result, anyhow};

use super::Campaign;
use super::batch::Validated;
use super::batch_order::BatchOrder;
use super::detached::TICK;
use super::executor::Executor;
use super::paced::Paced;
use super::sample::SampleQueue;
use super::shared::{Shared, lock};
use super::supply::Supply;
use crate::generate::BATCH;
use crate::oracle::{Engine, InHouse, OUR_NAME};

/// The longest that one candidate holds up a job. A timed run allows it a quarter of its time, within these bounds.
const TURN: std::ops::Range<Duration> = Duration::from_secs(2)..Duration::from_secs(60);

pub(super) struct Run<'a> {
    campaign: &'a Campaign<'a>,
    shared: &'a Arc<Shared<'a>>,
    direct: Vec<Engine>,
    pub samples: Vec<SampleQueue>,
    /// None if the jobs make their own batches, from `next_batch` on.
    supply: Option<Supply>,
    next_batch: AtomicU64,
    batch_order: BatchOrder,
    /// How many threads behind the validator are at a reduction that the jobs give way to.
    reducing: AtomicU64,
    has_failed: AtomicBool,
    /// Whether any case of the plan was left out, for lack of time.
    pub is_cut_short: AtomicBool,
}

impl<'a> Run<'a> {
    pub fn new(campaign: &'a Campaign<'a>, shared: &'a Arc<Shared<'a>>) -> Run<'a> {
        // A sample would make a counted run depend on timing, and a sweep or the checklist incomplete.
        let Campaign { plan, engines, cases, .. } = campaign;
        let samples = cases.is_none() && !plan.is_only_sweep() && plan.total_batches().is_none() && engines.len() > 1;
        let (sampled, direct): (Vec<_>, Vec<_>) =
            engines.iter().cloned().partition(|engine| samples && !engine.is_fast);
        Run {
            campaign,
            shared,
            supply: direct.iter().any(|engine: &Engine| !engine.is_fast).then(Supply::default),
            direct,
            samples: sampled.into_iter().map(SampleQueue::new).collect(),
            next_batch: AtomicU64::new(0),
            batch_order: BatchOrder::default(),
            reducing: AtomicU64::new(0),
            has_failed: AtomicBool::new(false),
            is_cut_short: AtomicBool::new(false),
        }
    }

    /// Returns when all the work is done or given up.
    pub fn to_end(&self) -> Result<()> {
        let (is_fuzzed, is_triaged) = (&AtomicBool::new(false), &AtomicBool::new(false));
        let join = |threads: Vec<thread::ScopedJoinHandle<'_, Result<()>>>| {
            threads.into_iter().filter_map(|thread| thread.join().ok()).fold(Ok(()), Result::and)
        };
        thread::scope(|scope| {
            let completer = scope.spawn(|| self.guard(|| self.repeat(is_triaged, || self.shared.complete_case())));
            let oracles = self.campaign.engines.iter().map(Some).chain([None]);
            let late =
                oracles.map(|engine| scope.spawn(move || self.guard(|| self.take_up(engine, is_fuzzed)))).collect();
            let jobs = (0..self.campaign.jobs).map(|job| scope.spawn(move || self.guard(|| self.job(job == 0))));
            let suppliers = self.supply.iter().flat_map(|supply| std::iter::repeat_n(supply, self.campaign.jobs));
            let suppliers = suppliers.map(|supply| scope.spawn(|| self.guard(|| self.fill(supply)))).collect();
            let samples = self.samples.iter().map(|sample| scope.spawn(|| self.guard(|| self.sample(sample))));
            let behind = self.threads_behind();
            let behind =
                behind.map(|(engine, nth)| scope.spawn(move || self.guard(|| self.behind_the_validator(engine, nth))));
            let fuzzed = join(jobs.chain(samples).chain(behind).collect());
            self.supply.iter().for_each(Supply::close);
            let fuzzed = fuzzed.and(join(suppliers));
            is_fuzzed.store(true, Ordering::Release);
            let triaged = join(late);
            is_triaged.store(true, Ordering::Release);
            fuzzed.and(triaged).and(join(vec![completer]))
        })
    }

    /// Ends the run for all threads if this one fails or panics.
    fn guard(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let outcome = catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(anyhow!("a bug in wasm-verdict ended the run; see the panic above")));
        if outcome.is_err() {
            self.has_failed.store(true, Ordering::Relaxed);
            self.supply.iter().for_each(Supply::close);
        }
        outcome
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    fn has_used(&self, share: f64) -> bool {
        self.campaign.time.is_some_and(|time| self.shared.seconds() >= share * time.as_secs_f64())
    }

    /// Whether to start on more cases. An oracle that has answered hardly any gets the grace after the end too.
    fn goes_on(&self) -> bool {
        let is_over = self.campaign.interrupt.is_raised() || self.has_used(1.0);
        let needs_more =
            || self.campaign.engines.iter().any(|engine| lock(&self.shared.counters).needs_more(&engine.name));
        let goes_on = !self.has_failed() && !self.shared.interrupt.is_due() && (!is_over || needs_more());
        if !goes_on {
            self.is_cut_short.store(true, Ordering::Relaxed);
        }
        goes_on
    }

    /// Whether it is too late for this batch: the checklist may take half of a run that has other cases.
    fn is_late_for(&self, number: u64) -> bool {
        let plan = &self.campaign.plan;
        number < plan.leading_batches() && plan.total_batches().is_none() && self.has_used(0.5)
    }

    fn start(&self, engines: &[Engine]) -> Result<Paced<'a>> {
        let turn = self.campaign.time.map_or(TURN.end, |time| (time / 4).clamp(TURN.start, TURN.end));
        Ok(Paced::new(Executor::start(self.shared, engines, turn)?))
    }

    /// None after the last.
    fn batch(&self, in_house: &mut InHouse, number: u64) -> Option<Vec<Validated>> {
        let plan = &self.campaign.plan;
        let probes = &plan.checklist()[plan.checklist().len().min((number as usize).saturating_mul(BATCH))..];
        let before = (plan.checklist().len() - probes.len()) as u64
            + number.saturating_sub(plan.leading_batches()) * BATCH as u64;
        let left = self.campaign.cases.map_or(u64::MAX, |cases| cases.saturating_sub(before));
        if left == 0 || plan.total_batches().is_some_and(|total| number >= total) {
            return None;
        }
        if self.is_late_for(number) {
            return Some(Vec::new());
        }
        if number >= plan.leading_batches() {
            self.give_way();
        }
        let mut batch = plan.batch(number);
        batch.cases.truncate(left.min(BATCH as u64) as usize);
        let mut cases = Validated::all(in_house, Some(batch.generator), batch.cases);
        cases.iter_mut().zip(probes).for_each(|(case, probe)| case.probed = Some(probe.rule));
        Some(cases)
    }

    /// One at a time, since they are large.
    fn execute_given(&self, paced: &mut Paced<'_>, is_fresh: bool) -> Result<()> {
        for case in self.campaign.given.iter().take_while(|_| self.goes_on()) {
            let cases = Validated::all(&mut InHouse::default(), None, vec![case.clone()]);
            let candidates = paced.executor.execute(&cases, is_fresh)?;
            paced.executor.triage(candidates)?;
        }
        Ok(())
    }

    fn sample(&self, sample: &SampleQueue) -> Result<()> {
        let (mut paced, mut in_house) = (self.start(slice::from_ref(&sample.engine))?, InHouse::default());
        self.execute_given(&mut paced, false)?;
        for number in (0..self.campaign.plan.leading_batches()).take_while(|_| self.goes_on()) {
            let cases = self.batch(&mut in_house, number).unwrap_or_default();
            let candidates = paced.execute(&cases, false, || self.goes_on() && !self.is_late_for(number))?;
            paced.executor.triage(candidates)?;
        }
        while self.goes_on() {
            let candidates = paced.execute(&sample.take(paced.size, TICK), false, || true)?;
            paced.executor.triage(candidates)?;
        }
        Ok(())
    }

    /// Works on the postponed candidates of an engine, or with none, of the in-house validators.
    fn take_up(&self, engine: Option<&Engine>, is_fuzzed: &AtomicBool) -> Result<()> {
        let (name, mut executor) = (engine.map_or(OUR_NAME, |engine| &engine.name), None);
        self.repeat(is_fuzzed, || {
            if self.shared.interrupt.is_due() || self.has_failed() || !lock(&self.shared.pending).waits(name) {
                return Ok(false);
            }
            let executor = match &mut executor {
                Some(executor) => executor,
                None => executor.insert(Executor::start(self.shared, engine.map_or(&[], slice::from_ref), TURN.end)?),
            };
            executor.take_up(name)
        })
    }

    /// Calls `step` until it finds no work and no more can come.
    fn repeat(&self, is_last: &AtomicBool, mut step: impl FnMut() -> Result<bool>) -> Result<()> {
        loop {
            match (is_last.load(Ordering::Acquire), step()?) {
                (true, false) => return Ok(()),
                (false, false) => thread::sleep(TICK),
                (_, true) => {}
            }
        }
    }
}
