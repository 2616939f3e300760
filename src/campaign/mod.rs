//! The loop that joins generators, oracles, triage and the corpus.

mod aside;
pub(crate) mod batch;
mod batch_order;
mod candidate;
mod counters;
pub(crate) mod detached;
mod engine_thread;
pub(crate) mod executor;
pub(crate) mod minimize;
mod paced;
mod pending;
pub(crate) mod recorder;
mod run;
mod sample;
mod shape;
pub(crate) mod shared;
mod slow;
pub(crate) mod summary;
mod supply;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use self::paced::MOST_AT_ONCE;
use self::recorder::{Recorder, stored_cases};
use self::run::Run;
use self::shared::{Shared, lock};
use self::summary::{Moment, Summary, SweepReach};
use crate::case::Case;
use crate::corpus::{self, Record, Store};
use crate::engines::Registry;
use crate::generate::{FeatureChoice, Generator, Plan};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Support};
use crate::triage::Triage;
use crate::wasm::Features;

/// How long engines and reductions may go on after the time is up.
pub(crate) const GRACE: Duration = Duration::from_millis(2500);
/// The same after Ctrl-C or a failure.
const GRACE_WHEN_STOPPED: Duration = Duration::from_millis(1500);
/// How long after the grace a thread that has not ended is taken to be stuck.
const STUCK: Duration = Duration::from_millis(1500);
/// The same if that would be the run's only failure. On a busy machine, a huge module takes seconds to make or write.
const SURELY_STUCK: Duration = Duration::from_secs(10);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(25);
const MOST_MOMENTS: usize = 400;

pub(crate) struct Campaign<'a> {
    pub plan: Plan,
    /// Whether the plan is one part of a run.
    pub is_shard: bool,
    /// Modules that every engine gets first, as they are.
    pub given: Vec<Case>,
    pub engines: Vec<Engine>,
    /// Has the declared classes, and the other engines to ask about each new case.
    pub registry: Option<&'a Registry>,
    /// The known cases. With none, they are those of `store`.
    pub known: Option<Vec<Record>>,
    pub store: Store,
    pub jobs: usize,
    /// `time` counts from here.
    pub started: Instant,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// Raised from outside, to end the run.
    pub interrupt: Interrupt,
}

/// What a run has to say while it goes on.
pub(crate) enum Event<'a> {
    Progress(&'a Progress),
    Finding(&'a summary::Finding),
    Warning(&'a anyhow::Error),
    /// The run is over, with this result, but a thread does not end. Only the end of the process will stop it.
    Stuck(&'a Summary, Result<()>),
}

#[derive(Default)]
pub(crate) struct Progress {
    pub moment: Moment,
    /// The valid cases.
    pub accepted: u64,
    /// The oracles that get a sample, and how many cases each has answered.
    pub sampled: Vec<(String, u64)>,
    /// The kinds of divergence that are being reduced, or wait for that.
    pub reducing: usize,
}

/// The feature sets to generate for: each engine's own, so that few cases are wasted on it, within those `asked` for.
pub(crate) fn feature_choices(engines: &[Engine], asked: Option<Features>) -> Vec<FeatureChoice> {
    let most = asked.unwrap_or(Features::ALL);
    let choice = |engine: &Engine| match engine.support {
        Support::Switchable(_) | Support::Whole(_) => FeatureChoice { most, varies: asked.is_none() },
        Support::Declared(own) | Support::Probed(own) => FeatureChoice { most: most.intersection(own), varies: false },
    };
    let mut choices: Vec<FeatureChoice> = engines.iter().map(choice).collect();
    choices.dedup();
    choices
}

impl Campaign<'_> {
    /// Fails at once if it cannot start. A later failure, such as a full disk, comes with what was done until then.
    pub fn run(&self, observe: &(dyn Fn(Event<'_>) + Sync)) -> Result<(Summary, Result<()>)> {
        let (records, problems) = self.store.records();
        problems.iter().for_each(|problem| observe(Event::Warning(problem)));
        let known = self.known.clone().unwrap_or_else(|| records.into_iter().map(|(_, record)| record).collect());
        let triage = Triage::new(stored_cases(known), self.registry.map_or(&[], |registry| &registry.config.known))?;
        let left =
            self.time.map_or(Duration::MAX, |time| time.saturating_add(GRACE).saturating_sub(self.started.elapsed()));
        let budget = Interrupt::default().within(left);
        let recorder = Recorder::new(&self.engines, self.registry, &budget);
        let mut shared = Shared::new(triage, self.store.clone(), recorder, budget, observe);
        (shared.seed, shared.started) = (Some(self.plan.seed), self.started);
        let shared = Arc::new(shared);
        shared.load_pending(&self.engines);

        let (run, mut timeline, (end, ended)) = (&Run::new(self, &shared), Vec::new(), channel());
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || end.send(run.to_end()));
            let (mut stopped, mut due) = (None, None);
            loop {
                match ended.recv_timeout(PROGRESS_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => report_progress(run, &shared, &mut timeline, observe),
                    outcome => return outcome.unwrap_or_else(|_| Err(anyhow!("a thread of the run could not start"))),
                }
                if has_lasted(&mut stopped, self.interrupt.is_raised() || run.has_failed(), GRACE_WHEN_STOPPED) {
                    shared.interrupt.raise();
                }
                let is_due = shared.interrupt.is_due();
                if has_lasted(&mut due, is_due, SURELY_STUCK)
                    || (has_lasted(&mut due, is_due, STUCK) && shared.found().has_found())
                {
                    run.is_cut_short.store(true, Ordering::Relaxed);
                    let (summary, outcome) = self.conclude(run, &shared, timeline.clone());
                    let unknown =
                        || anyhow!("a validator or a generator did not stop at the end of the run: it may hang");
                    observe(Event::Stuck(&summary, outcome.and(summary.has_found().then_some(()).ok_or_else(unknown))));
                    due = None;
                }
            }
        });
        let (summary, concluded) = self.conclude(run, &shared, timeline);
        Ok((summary, outcome.and(concluded)))
    }

    /// Saves the summary, and fails if an oracle was not really tested.
    fn conclude(&self, run: &Run<'_>, shared: &Shared<'_>, mut timeline: Vec<Moment>) -> (Summary, Result<()>) {
        timeline.push(shared.moment());
        let mut summary =
            Summary { seed: self.plan.seed, timeline, ..shared.summary(self.plan.features(), &self.engines) };
        let is_cut_short = run.is_cut_short.load(Ordering::Relaxed);
        let tested =
            self.engines.iter().try_for_each(|engine| lock(&shared.counters).check_oracle(&engine.name, is_cut_short));
        if run.samples.is_empty() && tested.is_ok() && summary.slow.iter().all(|slow| !slow.avoided) {
            let swept = summary.generators.get(Generator::Sweep.name()).map_or(0, |counts| counts.cases);
            // A job that was stopped may have left a gap.
            let gaps = if is_cut_short && self.jobs > 1 { self.jobs * 2 * MOST_AT_ONCE } else { 0 };
            summary.sweep =
                self.plan.sweep_reach(swept.saturating_sub(gaps as u64)).map(|(length, next_share)| SweepReach {
                    complete_length: length.filter(|_| !self.is_shard),
                    shard_length: length.filter(|_| self.is_shard),
                    next_share,
                });
        }
        let saved = serde_json::to_vec(&summary)
            .map_err(Into::into)
            .and_then(|json| corpus::write_atomically(&summary::last_run_file(self.store.dir()), &json));
        (summary, saved.and(tested))
    }
}

/// Whether a condition has held for `time`. `since` is when it first did.
fn has_lasted(since: &mut Option<Instant>, holds: bool, time: Duration) -> bool {
    holds && since.get_or_insert_with(Instant::now).elapsed() >= time
}

fn report_progress(run: &Run<'_>, shared: &Shared<'_>, timeline: &mut Vec<Moment>, observe: &dyn Fn(Event<'_>)) {
    let (now, reducing) = (shared.moment(), lock(&shared.pending).unfinished().len());
    let progress = {
        let counters = lock(&shared.counters);
        let sampled =
            run.samples.iter().map(|sample| (sample.engine.name.clone(), counters.judged(&sample.engine.name)));
        Progress { moment: now, accepted: counters.accepted, sampled: sampled.collect(), reducing }
    };
    observe(Event::Progress(&progress));
    if timeline.last().is_none_or(|last| now.seconds - last.seconds >= 2.0 * now.seconds / MOST_MOMENTS as f64) {
        timeline.push(now);
    }
    if timeline.len() >= MOST_MOMENTS {
        *timeline = timeline.iter().copied().step_by(2).collect();
    }
}
