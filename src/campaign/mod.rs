//! Joins generators, oracles, triage and the corpus: the threads of a run, its time, and its summary.
//!
//! A `Campaign` has a `FuzzLoop` for each engine, and the linked engines share one. Each `Lane` of a loop is a thread that
//! takes numbered batches from the `Plan`, and makes a `Suspect` of each divergence. The loop's `Investigator` takes the
//! suspects in the order of their batches, so timing decides nothing, and a lane that is far ahead of it waits. A suspect
//! that is not known is saved under `.pending/` first, so a killed run loses nothing. `Findings` writes each new case at
//! once, and adds the other engines' verdicts as they come. A libFuzzer target drives one lane and one investigator itself.

mod aside;
pub(crate) mod batch;
mod counters;

mod engine_thread;
pub(crate) mod findings;
mod fuzz_loop;
mod history;
pub(crate) mod investigator;
pub(crate) mod lane;
mod pending;
pub(crate) mod recorder;
pub(crate) mod summary;
mod suspect;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use self::counters::Counters;
use self::findings::Findings;
pub(crate) use self::fuzz_loop::FuzzLoop;
use self::recorder::Recorder;
use self::summary::{Moment, Summary};
use crate::case::Case;
use crate::config::KnownClass;
use crate::corpus::{self, Record, Store};
use crate::engines::Registry;
use crate::format::Format;
use crate::generate::{Backend, FeatureChoice};
use crate::interrupt::{Clock, Interrupt};
use crate::oracle::{Engine, Support};
use crate::sync::lock;
use crate::wasm::Features;

/// The grace of a run that must end on time.
pub(crate) const GRACE: Duration = Duration::from_millis(2500);
/// The same after Ctrl-C or a failure.
const GRACE_WHEN_STOPPED: Duration = Duration::from_millis(1500);
/// How long after the grace a thread that has not ended is taken to be stuck.
const STUCK: Duration = Duration::from_millis(2500);
/// The same if that would be the run's only failure. On a busy machine, a huge module takes seconds to make or write.
const SURELY_STUCK: Duration = Duration::from_secs(10);
const TICK: Duration = Duration::from_millis(25);
const MOST_MOMENTS: usize = 400;

pub(crate) struct Campaign<'a> {
    pub loops: Vec<FuzzLoop>,
    /// Modules that every engine gets first, as they are.
    pub given: Vec<Case>,
    /// Has the declared classes, and the other engines to ask about each new case.
    pub registry: Option<&'a Registry>,
    pub known: Vec<(PathBuf, Record)>,
    /// Where new cases go.
    pub store: Store,
    pub jobs: usize,
    /// `time` is by this clock.
    pub clock: Clock,
    pub time: Option<Duration>,
    /// How long engines and reductions may go on after `time`. The checklist may take half of that.
    pub grace: Duration,
    /// Raised from outside, to end the run.
    pub interrupt: Interrupt,
}

/// What a run has to say while it goes on.
pub(crate) enum Event<'a> {
    Progress(&'a Progress),
    Finding(&'a summary::Finding),
    Warning(&'a anyhow::Error),
}

#[derive(Default)]
pub(crate) struct Progress {
    pub moment: Moment,
    /// The valid cases.
    pub accepted: u64,
    /// How many cases each oracle has judged, if they go at different paces.
    pub judged: Vec<(String, u64)>,
    /// The divergences that are being reduced, or wait for that.
    pub reducing: usize,
}

/// The features to generate for: the engine's own, so that few cases are wasted on it, within those `asked` for.
pub(crate) fn feature_choice(engine: &Engine, asked: Option<Features>) -> FeatureChoice {
    let most = asked.unwrap_or(Features::ALL);
    match engine.support {
        Support::Switchable(_) | Support::Whole(_) => FeatureChoice { most, varies: asked.is_none() },
        Support::Declared(own) | Support::Probed(own) => FeatureChoice { most: most.intersection(own), varies: false },
    }
}

/// None for an engine of a format that has no checklist.
pub(crate) fn checklist_features(engine: &Engine, asked: Option<Features>) -> Option<Features> {
    (engine.format() == Format::Wasm).then(|| feature_choice(engine, asked).most)
}

pub(crate) fn backend(engine: &Engine) -> Backend {
    let is_users = matches!(engine.support, Support::Declared(_)) && !engine.is_fast;
    Backend { runs: engine.runs(), is_fast: engine.is_fast, compiles: (!is_users).then_some(engine.stages.compiles) }
}

/// What all the threads of a run share.
struct Run {
    given: Vec<Case>,
    classes: Vec<KnownClass>,
    findings: Arc<Mutex<Findings>>,
    clock: Clock,
    time: Option<Duration>,
    grace: Duration,
    /// Raised from outside.
    interrupt: Interrupt,
    has_failed: AtomicBool,
    /// Ends every wait for an engine, and every reduction.
    deadline: Interrupt,
}

impl Run {
    fn is_stopped(&self) -> bool {
        self.interrupt.is_raised() || self.has_failed.load(Relaxed)
    }

    /// Whether to begin on more cases, whose triage may take `reserve`. Urgent ones may use half of the grace.
    fn has_time_for(&self, reserve: Duration, is_urgent: bool) -> bool {
        let end = |time: Duration| match is_urgent {
            true => time.saturating_add(self.grace / 2),
            false => time - reserve.saturating_sub(GRACE / 2).min(time / 4),
        };
        !self.is_stopped() && !self.deadline.is_due() && self.time.is_none_or(|time| self.clock.elapsed() < end(time))
    }

    /// Ends the run for all threads if this one fails or panics.
    fn guard(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let outcome = catch_unwind(AssertUnwindSafe(work));
        let outcome =
            outcome.unwrap_or_else(|_| Err(anyhow!("a bug in wasm-verdict ended the run; see the panic above")));
        outcome.inspect_err(|_| self.has_failed.store(true, Relaxed))
    }
}

impl Campaign<'_> {
    /// The summary, and an error if the run failed or its agreement would mean too little. A thread that does not stop
    /// at the end is left behind.
    pub fn run(self, observe: &mut dyn FnMut(Event<'_>)) -> (Summary, Result<()>) {
        let Campaign { loops, given, registry, known, store, jobs, clock, time, grace, interrupt } = self;
        let deadline = Interrupt::at(&clock, time.map(|time| time.saturating_add(grace)));
        let engines: Vec<Engine> = loops.iter().flat_map(FuzzLoop::engines).cloned().collect();
        let mut findings = Findings::new(store, &known, Recorder::new(&engines, registry, &deadline));
        (findings.seed, findings.clock) = (loops.first().map(|first| first.plan.seed), clock.clone());
        let (findings, has_failed) = (Arc::new(Mutex::new(findings)), AtomicBool::new(false));
        let classes = registry.map(|registry| registry.config.known.clone()).unwrap_or_default();
        let run = Arc::new(Run { given, classes, findings, clock, time, grace, interrupt, has_failed, deadline });
        let mut watch = Watch { run, loops: loops.into_iter().map(Arc::new).collect(), timeline: Vec::new(), observe };
        let outcome = watch.until_done(jobs);
        let summary = watch.summary();
        let saved = serde_json::to_vec(&summary).map_err(Into::into).and_then(|json| {
            corpus::write_atomically(&summary::last_run_file(lock(&watch.run.findings).store.dir()), &json)
        });
        let outcome = outcome.and(saved).and(watch.check(&summary));
        (summary, outcome)
    }
}

/// The thread that starts the loops, reports their progress and ends them.
struct Watch<'a> {
    run: Arc<Run>,
    loops: Vec<Arc<FuzzLoop>>,
    timeline: Vec<Moment>,
    observe: &'a mut dyn FnMut(Event<'_>),
}

impl Watch<'_> {
    fn until_done(&mut self, jobs: usize) -> Result<()> {
        let (end, ended) = channel();
        for (nth, fuzz_loop) in self.loops.iter().enumerate() {
            // A lane waits while an engine in another process works, so one more keeps the processors busy.
            let is_external = fuzz_loop.engines().iter().any(|engine| !engine.is_fast);
            let lanes = jobs.div_ceil(self.loops.len()) + usize::from(is_external && self.loops.len() <= jobs);
            let (run, fuzz_loop, end) = (Arc::clone(&self.run), Arc::clone(fuzz_loop), end.clone());
            thread::Builder::new().spawn(move || _ = end.send(run.guard(|| fuzz_loop.run(&run, lanes, nth == 0))))?;
        }
        drop(end);
        let (run, mut outcome) = (Arc::clone(&self.run), Ok(()));
        let (mut stopped, mut due, mut done) = (None, None, None);
        let has_lasted = |since: &mut Option<Duration>, holds: bool, time| {
            let now = run.clock.elapsed();
            holds && now - *since.get_or_insert(now) >= time
        };
        loop {
            let received = ended.recv_timeout(TICK);
            let is_done = matches!(received, Err(RecvTimeoutError::Disconnected));
            outcome = outcome.and(received.unwrap_or(Ok(())));
            let mut awaits_opinions = false;
            outcome = outcome.and(run.guard(|| self.report_progress().map(|awaits| awaits_opinions = awaits)));
            if has_lasted(&mut stopped, run.is_stopped(), GRACE_WHEN_STOPPED) {
                run.deadline.raise();
            }
            if is_done && (!awaits_opinions || run.deadline.is_due() || has_lasted(&mut done, true, recorder::PATIENCE))
            {
                return outcome;
            }
            let has_found = || lock(&run.findings).summary().has_found();
            if has_lasted(&mut due, run.deadline.is_due(), STUCK)
                && (has_found() || has_lasted(&mut due, true, SURELY_STUCK))
            {
                self.loops.iter().for_each(|it| it.first_gap.store(0, Relaxed));
                ensure!(has_found(), "a validator or a generator did not stop at the end of the run: it may hang");
                return outcome;
            }
            if is_done {
                thread::sleep(TICK);
            }
        }
    }

    /// Also adds the other engines' verdicts to the new cases, and returns whether more of those are due.
    fn report_progress(&mut self) -> Result<bool> {
        let mut progress = Progress::default();
        for counters in self.loops.iter().map(|it| lock(&it.board.counters)) {
            (progress.moment.cases, progress.accepted) =
                (progress.moment.cases, progress.accepted).max((counters.cases, counters.accepted));
            progress.judged.extend(counters.judged().filter(|_| self.loops.len() > 1));
        }
        let findings = &mut *lock(&self.run.findings);
        findings.warnings.drain(..).for_each(|warning| (self.observe)(Event::Warning(&warning)));
        findings.news.drain(..).for_each(|finding| (self.observe)(Event::Finding(&finding)));
        let now = Moment { seconds: findings.seconds(), findings: findings.count() as u64, ..progress.moment };
        (self.observe)(Event::Progress(&Progress {
            moment: now,
            reducing: findings.pending.unfinished().len(),
            ..progress
        }));
        if self.timeline.last().is_none_or(|last| now.seconds - last.seconds >= 2.0 * now.seconds / MOST_MOMENTS as f64)
        {
            self.timeline.push(now);
        }
        if self.timeline.len() >= MOST_MOMENTS {
            self.timeline = self.timeline.iter().copied().step_by(2).collect();
        }
        findings.collect_opinions()
    }

    fn summary(&self) -> Summary {
        let (mut counters, findings) = (Counters::default(), lock(&self.run.findings));
        self.loops.iter().for_each(|it| counters.merge(&lock(&it.board.counters)));
        let mut summary =
            Summary { seed: findings.seed.unwrap_or_default(), timeline: self.timeline.clone(), ..findings.summary() };
        let features = self.loops.iter().flat_map(|it| it.plan.features().iter()).collect();
        counters.add_to(&mut summary, features, |signature| findings.file_of(signature));
        summary.timeline.push(Moment {
            seconds: summary.seconds,
            cases: summary.cases,
            findings: summary.new_findings,
        });
        // Each loop has its own sweep, and the least of them holds for all.
        let sweeps = self.loops.iter().filter(|_| summary.slow.is_empty()).filter_map(|it| it.sweep_reach());
        summary.sweep = sweeps.min_by(|one, other| one.progress().total_cmp(&other.progress()));
        summary
    }

    /// Fails if the run would otherwise pass for a test that was not made.
    fn check(&self, summary: &Summary) -> Result<()> {
        for fuzz_loop in &self.loops {
            lock(&fuzz_loop.board.counters).check(fuzz_loop.is_cut_short())?;
        }
        if summary.has_found() {
            return Ok(());
        }
        let is_incomplete = self.loops.iter().any(|it| it.plan.is_counted() && it.is_cut_short());
        ensure!(
            !is_incomplete || !self.run.interrupt.is_raised(),
            "the run was stopped after {} of its cases",
            summary.cases
        );
        for (name, counts) in &summary.oracles {
            ensure!(
                counts.probes_left == 0,
                "the run ended when the oracle {name} had had {} of the checklist's {} probes. Give it a longer --time",
                counts.probes - counts.probes_left,
                counts.probes
            );
        }
        Ok(())
    }
}
