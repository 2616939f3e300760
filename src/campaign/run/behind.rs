//! The threads that give an engine runnable modules if it runs them, and dense ones if it compiles.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{slice, thread};

use anyhow::Result;

use super::Run;
use crate::campaign::batch::Validated;
use crate::campaign::candidate::{Candidate, Evidence};
use crate::campaign::detached::{TICK, until};
use crate::campaign::executor::Executor;
use crate::campaign::shared::lock;
use crate::format::Dialect;
use crate::generate::{BATCH, FeatureChoice, Generator};
use crate::oracle::{Engine, InHouse, Support};

const AT_ONCE: usize = 4 * BATCH;
/// Each crash costs a process, so the first is triaged after at most so many modules.
const BETWEEN_TRIAGE: usize = 32;
/// The jobs give way to one thread's reductions for this long, and for this share of the run.
const RIGHT_OF_WAY: (Duration, f64) = (Duration::from_secs(5), 0.125);
/// An interpreter spends this long on runnable modules before it gets dense ones.
const HEAD_START: Duration = Duration::from_secs(5);

impl Run<'_> {
    /// The engine and the number of each. A counted run has none, since it must not depend on timing.
    pub(super) fn threads_behind(&self) -> impl Iterator<Item = (&Engine, usize)> {
        let is_wanted = |engine: &&Engine| {
            // A user's engine does not say whether it compiles.
            let is_users = matches!(engine.support, Support::Declared(_)) && !engine.is_fast;
            (engine.runs() || engine.stages.compiles || is_users)
                && self.campaign.plan.is_default_mix
                && self.campaign.cases.is_none()
        };
        let numbered = |engine| (0..self.threads_for(engine)).map(move |nth| (engine, nth));
        self.campaign.engines.iter().filter(is_wanted).flat_map(numbered)
    }

    fn threads_for(&self, engine: &Engine) -> usize {
        if engine.runs() { (self.campaign.jobs / self.campaign.engines.len()).max(1) } else { 1 }
    }

    pub(super) fn behind_the_validator(&self, engine: &Engine, nth: usize) -> Result<()> {
        let plan = &self.campaign.plan;
        let Some(Dialect::Wasm(own)) = engine.dialect_for(Dialect::Wasm(plan.features())) else { return Ok(()) };
        let choice = FeatureChoice { most: own.intersection(plan.features()), varies: false };
        let (mut paced, mut in_house, mut reducing) = (None, InHouse::default(), Duration::ZERO);
        // The references make any engine that runs seem slow.
        let is_interpreter = engine.runs() && !engine.stages.compiles;
        let (dense_start, dense_cost) = if is_interpreter { (HEAD_START, 4) } else { (Duration::ZERO, 1) };
        let mut turns = [(Generator::Run, 1, Duration::ZERO), (Generator::Dense, dense_cost, dense_start)];
        let mut number = nth as u64;
        while self.goes_on() {
            let is_slow = engine.stages.compiles || lock(&self.shared.counters).is_slow(&engine.name);
            let wanted = turns.iter_mut().zip([engine.runs(), is_slow]).filter(|(_, is_wanted)| *is_wanted);
            let Some(((generator, cost, spent), _)) = wanted.min_by_key(|((.., spent), _)| *spent) else {
                thread::sleep(TICK);
                continue;
            };
            let paced = match &mut paced {
                Some(paced) => paced,
                None => paced.insert(self.start(slice::from_ref(engine))?),
            };
            self.give_way();
            let started = Instant::now();
            // On a busy machine, a pool of dense modules may take longer than the grace at the end.
            let Some(cases) = until(&self.shared.interrupt, plan.side_batch(*generator, number, choice, AT_ONCE))
            else {
                break;
            };
            for part in Validated::all(&mut in_house, Some(*generator), cases).chunks(BETWEEN_TRIAGE) {
                self.give_way();
                let candidates = paced.execute(part, true, || self.goes_on())?;
                self.triage_first(&mut paced.executor, candidates, &mut reducing)?;
            }
            *spent += started.elapsed() * *cost;
            number += self.threads_for(engine) as u64;
        }
        Ok(())
    }

    /// A reduction is a chain of round trips, each of which would have to wait for a core. So it has the right of way,
    /// until the time `spent` on that is up.
    fn triage_first(
        &self,
        executor: &mut Executor<'_>,
        mut candidates: Vec<Candidate>,
        spent: &mut Duration,
    ) -> Result<()> {
        // The quickest first: a wrong outcome, a crash in a call, and what a validator's experiments must explain.
        candidates.sort_by_key(|candidate| match &candidate.evidence {
            Evidence::Diverged(it) => (it.comparison.execution.is_none(), it.comparison.verdict.is_failure()),
            _ => (true, true),
        });
        let allowed = RIGHT_OF_WAY.0 + Duration::from_secs_f64(RIGHT_OF_WAY.1 * self.shared.seconds());
        if candidates.is_empty() || *spent >= allowed {
            return executor.triage(candidates);
        }
        let started = Instant::now();
        self.reducing.fetch_add(1, Ordering::Relaxed);
        let outcome = executor.triage(candidates);
        self.reducing.fetch_sub(1, Ordering::Relaxed);
        *spent += started.elapsed();
        outcome
    }

    /// Waits while a reduction has the right of way.
    pub(super) fn give_way(&self) {
        while self.reducing.load(Ordering::Relaxed) > 0 && self.goes_on() {
            thread::sleep(TICK);
        }
    }
}
