//! One thread's part of the pipeline: from cases to verdicts, and from divergences to files.
//! The `fuzz` command, the libFuzzer targets and the library's harness all drive it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Validated;
use super::candidate::{Candidate, Evidence, is_costly};
use super::shared::{Shared, lock};
use super::slow::SlowShapes;
use crate::case::Case;
use crate::oracle::{Comparison, Engine, Incident, Input, OUR_NAME, Runner, Verdict};
use crate::triage::{Divergence, Outcome, Triage};

/// So many failures that a fresh process does not repeat are all investigated. After that, ever fewer are.
const FIRST_FAILURES: u64 = 4;

pub(crate) struct Executor<'a> {
    shared: Arc<Shared<'a>>,
    runners: Vec<(Runner, Arc<Mutex<SlowShapes>>)>,
    /// What one candidate may take before it is postponed.
    turn: Duration,
}

/// What an engine gave for a case; none if it was not asked.
type Comparisons = Vec<Option<Comparison>>;

impl<'a> Executor<'a> {
    pub fn start(shared: &Arc<Shared<'a>>, engines: &[Engine], turn: Duration) -> Result<Executor<'a>> {
        let start = |engine| Ok((Runner::start(engine, &shared.interrupt)?, shared.slow_shapes(&engine.name)));
        Ok(Executor { shared: Arc::clone(shared), runners: engines.iter().map(start).collect::<Result<_>>()?, turn })
    }

    /// Fails if an oracle has stopped working.
    pub fn check(&self) -> Result<()> {
        self.runners.iter().try_for_each(|(runner, _)| runner.check())
    }

    /// Puts the cases to every oracle, and returns what no known cause explains. A case `is_fresh` if no other executor
    /// has had it.
    pub fn execute(&mut self, cases: &[Validated], is_fresh: bool) -> Result<Vec<Candidate>> {
        let answers = (0..self.runners.len()).map(|place| self.ask(place, cases)).collect::<Result<Vec<_>>>()?;
        let (shared, mut candidates) = (&*self.shared, Vec::new());
        {
            let mut counters = lock(&shared.counters);
            for (nth, case) in cases.iter().enumerate() {
                if is_fresh {
                    counters.count_case(case);
                }
                let is_answer = |comparison: &Comparison| !matches!(comparison.verdict, Verdict::Abstain(_));
                if answers.iter().any(|of_engine| of_engine[nth].as_ref().is_some_and(is_answer)) {
                    counters.coverage.record(&case.case.bytes, case.case.dialect, &case.ours);
                }
            }
        }
        for (nth, Validated { generator, case, ours, .. }) in cases.iter().enumerate() {
            // Engines of one family that give the same wrong verdict have one bug.
            let mut faults: Vec<(String, &str)> = Vec::new();
            for ((runner, _), of_engine) in self.runners.iter_mut().zip(&answers) {
                let Some(comparison) = &of_engine[nth] else { continue };
                let as_asked = || Case { dialect: comparison.dialect, known_valid: None, bytes: case.bytes.clone() };
                let mut found = Vec::from_iter(match comparison.incident.as_deref() {
                    Some(Incident::Overdue) => Some(Evidence::Unanswered(as_asked())),
                    Some(Incident::FailedOnce(verdict)) => Some(Evidence::FailedOnce(as_asked(), verdict.clone())),
                    _ => None,
                });
                let fault = comparison.diverges.then(|| (runner.engine.family.clone(), comparison.verdict.word()));
                if let Some(fault) = fault.filter(|fault| !faults.contains(fault)) {
                    faults.push(fault);
                    let divergence = Divergence::new(case, comparison.clone());
                    // Telling whether a hang is known may take more of them.
                    let is_known = !is_costly(&comparison.verdict) && shared.triage.is_known(runner, &divergence);
                    found.extend((!is_known).then_some(Evidence::Diverged(divergence)));
                }
                for evidence in found {
                    candidates.push(lock(&shared.pending).add(&runner.engine.name, *generator, evidence)?);
                }
            }
            // If an oracle sides with the construction, that divergence is the better case: it can be reduced.
            let is_covered = faults.iter().any(|(_, word)| matches!(*word, "accept" | "reject"));
            if is_fresh && !is_covered && Triage::is_own_fault(case, ours) {
                candidates.push(lock(&shared.pending).add(OUR_NAME, *generator, Evidence::Own(case.clone()))?);
            }
        }
        Ok(candidates)
    }

    fn ask(&mut self, place: usize, cases: &[Validated]) -> Result<Comparisons> {
        let (runner, slow) = &mut self.runners[place];
        let reasons: Vec<Option<String>> = {
            let mut slow = lock(slow);
            cases.iter().map(|case| slow.reason_to_avoid(case)).collect()
        };
        // A compiler has no time for invalid modules, unless a user gives them.
        let compiles = runner.engine.stages.compiles;
        let suits = |case: &Validated| !compiles || case.generator.is_none() || case.ours.validity() != Some(false);
        let is_asked: Vec<bool> =
            cases.iter().zip(&reasons).map(|(case, reason)| reason.is_none() && suits(case)).collect();
        let wanted = || cases.iter().zip(&is_asked).filter(|(_, is_asked)| **is_asked).map(|(case, _)| case);
        let started = Instant::now();
        let comparisons =
            runner.compare_all(&wanted().map(|case| (Input::of(&case.case), &case.ours)).collect::<Vec<_>>());
        let asked = || wanted().zip(&comparisons);
        lock(&self.shared.counters).count_answers(&runner.engine, asked(), reasons.iter().flatten(), started.elapsed());
        for (case, comparison) in asked() {
            let time = match (&comparison.verdict, comparison.incident.as_deref()) {
                (verdict, _) if is_costly(verdict) => None,
                (_, Some(&Incident::Slow(time))) => Some(time),
                _ => continue,
            };
            lock(slow).note(self.shared.store.dir(), &runner.engine.name, case, time)?;
        }
        let mut comparisons = comparisons.into_iter();
        Ok(is_asked.iter().map(|&is_asked| if is_asked { comparisons.next() } else { None }).collect())
    }

    /// Reduces each candidate and writes the new ones to the corpus. Hangs, and any that take long, are postponed.
    pub fn triage(&mut self, candidates: Vec<Candidate>) -> Result<()> {
        for candidate in candidates {
            if candidate.evidence.is_costly() || lock(&self.shared.pending).has_queue(&candidate) {
                lock(&self.shared.pending).postpone(candidate, false)?;
            } else {
                self.investigate(candidate, self.turn)?;
            }
        }
        Ok(())
    }

    pub fn discard(&self, candidate: Candidate) {
        lock(&self.shared.pending).resolve(candidate.file);
    }

    /// Gives a turn to one postponed candidate of `oracle`, twice as long as its last. Returns whether one was waiting.
    pub fn take_up(&mut self, oracle: &str) -> Result<bool> {
        let Some((candidate, turns)) = lock(&self.shared.pending).next(oracle) else { return Ok(false) };
        self.investigate(candidate, self.turn.saturating_mul(2u32.saturating_pow(turns)))?;
        Ok(true)
    }

    fn investigate(
        &mut self,
        Candidate { oracle, generator, evidence, file }: Candidate,
        turn: Duration,
    ) -> Result<()> {
        let (shared, budget) = (&*self.shared, self.shared.interrupt.within(turn));
        let outcome = match self.runners.iter_mut().find(|(runner, _)| runner.engine.name == oracle) {
            _ if budget.is_due() && !matches!(evidence, Evidence::Diverged(_)) => None,
            None => Some(shared.triage.investigate_own(evidence.case(), &budget)),
            Some((runner, _)) => {
                let whole_run = std::mem::replace(&mut runner.interrupt, budget);
                let outcome = follow(shared, runner, &evidence);
                runner.interrupt = whole_run;
                runner.check()?;
                outcome?
            }
        };
        let left = match outcome {
            None => Some(evidence),
            Some(Outcome::Unfinished(_)) if matches!(evidence, Evidence::FailedOnce(..) | Evidence::Own(_)) => {
                Some(evidence)
            }
            Some(Outcome::Unfinished(best)) => Some(Evidence::Diverged(best)),
            Some(Outcome::Known) => None,
            Some(Outcome::New(finding)) => shared.keep(finding, generator).map(|()| None)?,
            Some(Outcome::Unrepeated(unrepeated)) => lock(&shared.unconfirmed)
                .keep(shared.store.dir(), &oracle, unrepeated, shared.seconds())
                .map(|()| None)?,
        };
        let mut pending = lock(&shared.pending);
        match left {
            Some(evidence) => pending.postpone(Candidate { oracle, generator, evidence, file }, true)?,
            None => pending.resolve(file),
        }
        Ok(())
    }
}

/// What triage makes of the evidence; none if time ran out before there was more to it.
fn follow(shared: &Shared<'_>, runner: &mut Runner, evidence: &Evidence) -> Result<Option<Outcome>> {
    match evidence {
        Evidence::Diverged(divergence) => {
            // An earlier candidate may have had the same cause.
            match shared.triage.select(runner, divergence.clone()) {
                Some(divergence) if runner.interrupt.is_due() => Ok(Some(Outcome::Unfinished(divergence))),
                Some(divergence) => shared.triage.investigate(runner, &divergence).map(Some),
                None => Ok(Some(Outcome::Known)),
            }
        }
        Evidence::FailedOnce(case, verdict) => {
            let mut unconfirmed = lock(&shared.unconfirmed);
            let earlier = unconfirmed.unsteady.get(&runner.engine.name).map_or(0, |unsteady| unsteady.count);
            if earlier >= FIRST_FAILURES && !earlier.is_power_of_two() {
                unconfirmed.keep_unsteady(shared.store.dir(), &runner.engine.name, evidence)?;
                return Ok(Some(Outcome::Known));
            }
            drop(unconfirmed);
            shared.triage.investigate_failed_once(runner, case, verdict.clone()).map(Some)
        }
        Evidence::Unanswered(case) | Evidence::Own(case) => {
            let comparison = runner.compare(Input::of(case));
            match comparison.incident.as_deref() {
                _ if comparison.diverges => {
                    follow(shared, runner, &Evidence::Diverged(Divergence::new(case, comparison)))
                }
                Some(Incident::FailedOnce(verdict)) => {
                    follow(shared, runner, &Evidence::FailedOnce(case.clone(), verdict.clone()))
                }
                _ => Ok((!runner.interrupt.is_due()).then_some(Outcome::Known)),
            }
        }
    }
}
