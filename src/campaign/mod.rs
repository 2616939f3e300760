//! The loop that joins generators, oracles, triage and the corpus.
//!
//! Each job generates batches and has its own running oracles. When a run is bounded by time alone, an oracle in
//! another process gets a lane instead: a thread that takes a sample at its own pace.

mod counters;
mod lane;
pub(crate) mod station;
pub(crate) mod summary;
mod turnstile;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use self::lane::Lane;
use self::station::{Shared, Station};
use self::summary::{Moment, Summary, SweepReach};
use self::turnstile::Turnstile;
use crate::config::Config;
use crate::corpus::{self, Store};
use crate::generate::{BATCH, FeatureChoice, Generator, Plan};
use crate::oracle::{self, Engine, Support};
use crate::triage::{Budget, Triage};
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
    pub config: &'a Config,
    pub store: Store,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// Set from outside, to end the run at once.
    pub stop: &'a AtomicBool,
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
    turnstile: Turnstile,
    lanes: Vec<Lane>,
    has_failed: AtomicBool,
}

impl Campaign<'_> {
    /// Fails at once if it cannot start. A later failure, such as a full disk, comes with what was done until then.
    pub fn run(&self, observe: &(dyn Fn(Event<'_>) + Sync)) -> Result<(Summary, Result<()>)> {
        let (records, problems) = self.store.records();
        problems.iter().for_each(|problem| observe(Event::Warning(problem)));
        let triage = Triage::new(records.into_iter().map(|(_, record)| record), self.config, &self.engines, true)?;
        // A sample would make a counted run depend on timing, and a sweep incomplete.
        let samples = self.cases.is_none() && !self.plan.is_only_sweep() && self.engines.len() > 1;
        let (sampled, direct): (Vec<Engine>, Vec<Engine>) =
            self.engines.iter().cloned().partition(|engine| samples && !engine.in_process);
        let started = Instant::now();
        let deadline = self.time.and_then(|time| started.checked_add(time));
        let budget = Budget {
            each: REDUCTION_TIME,
            latest: deadline.map(|deadline| deadline + REDUCTION_GRACE),
            stop: self.stop,
        };
        let run = Run {
            campaign: self,
            shared: Shared::new(triage, self.store.clone(), budget, Some(self.plan.seed), observe),
            deadline,
            next_batch: AtomicU64::new(0),
            turnstile: Turnstile::default(),
            lanes: sampled.into_iter().map(Lane::new).collect(),
            has_failed: AtomicBool::new(false),
        };
        let mut timeline = Vec::new();
        let outcome = std::thread::scope(|scope| {
            let (run, direct) = (&run, &direct);
            let jobs = (0..self.jobs).map(|job| scope.spawn(move || run.guard(|| run.job(direct, job == 0))));
            let threads: Vec<_> =
                jobs.chain(run.lanes.iter().map(|lane| scope.spawn(move || run.guard(|| run.lane(lane))))).collect();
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
        self.campaign.stop.load(Ordering::Relaxed)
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
        let mut station = Station::start(engines)?;
        if takes_up_pending {
            station.take_up_pending(&self.shared, true)?;
        }
        while !self.is_over() {
            // With no oracle of its own, a job would only burn the time that the lanes need.
            if engines.is_empty() && !self.lanes.is_empty() && self.lanes.iter().all(Lane::is_full) {
                std::thread::sleep(Duration::from_millis(1));
                continue;
            }
            let number = self.next_batch.fetch_add(1, Ordering::Relaxed);
            let turn = self.turnstile.ticket(number);
            let left = self.campaign.cases.map_or(u64::MAX, |cases| cases.saturating_sub(number * BATCH as u64));
            if left == 0 {
                break;
            }
            let mut batch = self.campaign.plan.batch(number);
            batch.cases.truncate(left.min(BATCH as u64) as usize);
            let cases: Vec<_> = batch.cases.into_iter().map(|case| (Some(batch.generator), case)).collect();
            let hearing = station.hear(&self.shared, &cases, true);
            self.lanes.iter().for_each(|lane| lane.offer(&cases, &hearing.novelties));
            if !hearing.leads.is_empty() {
                // In the order of the batches, so that a cause's case does not depend on which thread is faster.
                turn.wait();
                station.follow(&self.shared, hearing.leads)?;
            }
            station.check()?;
        }
        Ok(())
    }

    fn lane(&self, lane: &Lane) -> Result<()> {
        let mut station = Station::start(std::slice::from_ref(&lane.engine))?;
        station.take_up_pending(&self.shared, false)?;
        // It starts small and doubles while the oracle keeps up, so that a slow one never has much in hand.
        let mut size = 1;
        while !self.is_over() {
            let cases = lane.take(size, TICK);
            if cases.is_empty() {
                continue;
            }
            let started = Instant::now();
            let leads = station.hear(&self.shared, &cases, false).leads;
            size = if started.elapsed() < 10 * TICK { (size * 2).min(2 * BATCH) } else { size.div_ceil(2) };
            station.follow(&self.shared, leads)?;
            station.check()?;
        }
        Ok(())
    }

    fn watch(&self, timeline: &mut Vec<Moment>, observe: &dyn Fn(Event<'_>)) {
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline + ORACLE_GRACE) {
            self.campaign.stop.store(true, Ordering::Relaxed);
        }
        if self.campaign.stop.load(Ordering::Relaxed) {
            oracle::interrupt();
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
        let gaps = if self.campaign.stop.load(Ordering::Relaxed) { (self.campaign.jobs * BATCH) as u64 } else { 0 };
        let reach = plan
            .sweep_reach(swept.saturating_sub(gaps))
            .filter(|_| self.lanes.is_empty() && summary.check_oracles().is_ok());
        summary.sweep = reach.map(|(complete_length, next_share)| SweepReach { complete_length, next_share });
        summary
    }
}
