//! One thread's part of the pipeline: from cases to verdicts, and from divergences to files.
//! The `fuzz` command, the libFuzzer targets and the library's harness all drive it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Validated;
use super::candidate::{Candidate, Evidence, is_costly};
use super::shared::{Shared, lock};
use super::slow::{Failure, Route, SlowShapes};
use crate::case::Case;
use crate::generate::Generator;
use crate::oracle::{Comparison, Engine, Incident, Input, OUR_NAME, Prepared, Runner, VALID, Validation, Verdict};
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

/// What is to be asked of each engine about some cases.
pub(super) struct Begun {
    questions: Vec<Questions>,
    /// Whether an engine is at work on them.
    pub is_under_way: bool,
}

/// Evidence that a known cause may yet explain.
pub(super) struct Unmatched {
    /// None for the in-house validators.
    runner: Option<usize>,
    generator: Option<Generator>,
    evidence: Evidence,
}

struct Questions {
    is_asked: Vec<bool>,
    /// For each case that is withheld.
    reasons: Vec<String>,
    /// The place of each case that is asked briefly, and its pattern.
    brief: Vec<(usize, usize)>,
    prepared: Prepared,
}

fn asked<'a>(cases: &'a [Validated], is_asked: &[bool]) -> impl Iterator<Item = &'a Validated> {
    cases.iter().zip(is_asked).filter(|(_, is_asked)| **is_asked).map(|(case, _)| case)
}

fn inputs<'a>(cases: &'a [Validated], is_asked: &[bool]) -> Vec<(Input<'a>, &'a Validation)> {
    let mut inputs = Vec::with_capacity(cases.len());
    inputs.extend(asked(cases, is_asked).map(|case| (Input::of(&case.case), &case.ours)));
    inputs
}

impl<'a> Executor<'a> {
    pub fn start(shared: &Arc<Shared<'a>>, engines: &[Engine], turn: Duration) -> Result<Executor<'a>> {
        let start = |engine| Ok((Runner::start(engine, &shared.interrupt)?, shared.slow_shapes(engine)));
        Ok(Executor { shared: Arc::clone(shared), runners: engines.iter().map(start).collect::<Result<_>>()?, turn })
    }

    /// Fails if an oracle has stopped working.
    pub fn check(&self) -> Result<()> {
        self.runners.iter().try_for_each(|(runner, _)| runner.check())
    }

    /// Puts the cases to every oracle, and returns what no known cause explains. A case `is_fresh` if no other executor
    /// has had it.
    pub fn execute(&mut self, cases: &[Validated], is_fresh: bool) -> Result<Vec<Candidate>> {
        let begun = self.begin(cases, false);
        let unmatched = self.finish(cases, begun, is_fresh)?;
        self.drop_known(unmatched)
    }

    /// The first step of [`Executor::execute`]. Nothing watches an engine that is `set_to_work` until the second.
    pub(super) fn begin(&mut self, cases: &[Validated], set_to_work: bool) -> Begun {
        let set_to_work = set_to_work && self.runners.iter().filter(|(runner, _)| !runner.engine.is_fast).count() <= 1;
        let mut begun = Begun { questions: Vec::new(), is_under_way: false };
        for (runner, slow) in &mut self.runners {
            // A compiler has no time for invalid modules, unless a user gives them.
            let compiles = runner.engine.stages.compiles;
            let suits = |case: &Validated| !compiles || case.generator.is_none() || case.ours.validity() != Some(false);
            let (mut is_asked, mut reasons, mut brief) = (vec![false; cases.len()], Vec::new(), Vec::new());
            {
                let mut slow = lock(slow);
                for (nth, case) in cases.iter().enumerate().filter(|(_, case)| suits(case)) {
                    match slow.route(case) {
                        Route::Ask => is_asked[nth] = true,
                        Route::AskBriefly(pattern) => brief.push((nth, pattern)),
                        Route::Withhold(reason) => reasons.push(reason),
                    }
                }
            }
            let inputs = inputs(cases, &is_asked);
            let prepared = runner.prepare(&inputs);
            begun.is_under_way |= set_to_work && runner.announce(&inputs, &prepared);
            begun.questions.push(Questions { is_asked, reasons, brief, prepared });
        }
        begun
    }

    /// The second step, which waits for the answers.
    pub(super) fn finish(&mut self, cases: &[Validated], begun: Begun, is_fresh: bool) -> Result<Vec<Unmatched>> {
        let answers =
            begun.questions.into_iter().enumerate().map(|(place, questions)| self.ask(place, cases, questions));
        let answers = answers.collect::<Result<Vec<_>>>()?;
        let (shared, mut unmatched) = (&*self.shared, Vec::new());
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
            let mut faults = Vec::new();
            for (place, ((runner, _), of_engine)) in self.runners.iter().zip(&answers).enumerate() {
                let Some(comparison) = &of_engine[nth] else { continue };
                let as_asked = || Case { dialect: comparison.dialect, known_valid: None, bytes: case.bytes.clone() };
                let mut found = Vec::from_iter(match comparison.incident.as_deref() {
                    Some(Incident::Overdue) => Some(Evidence::Unanswered(as_asked())),
                    Some(Incident::FailedOnce(verdict)) => Some(Evidence::FailedOnce(as_asked(), verdict.clone())),
                    _ => None,
                });
                let fault = (runner.engine.family.as_str(), comparison.verdict.word());
                if comparison.diverges && !faults.contains(&fault) {
                    faults.extend(matches!(comparison.verdict, Verdict::Accept | Verdict::Reject(_)).then_some(fault));
                    found.push(Evidence::Diverged(Divergence::new(case, comparison.clone())));
                }
                let twin = comparison.twin.as_deref().map(|(twin, of_twin)| Divergence::new(twin, of_twin.clone()));
                let found = found.into_iter().chain(twin.map(Evidence::Diverged));
                unmatched.extend(found.map(|evidence| Unmatched {
                    runner: Some(place),
                    generator: *generator,
                    evidence,
                }));
            }
            // If an oracle sides with the construction, that divergence is the better case: it can be reduced.
            if is_fresh && faults.is_empty() && Triage::is_own_fault(case, ours) {
                unmatched.push(Unmatched {
                    runner: None,
                    generator: *generator,
                    evidence: Evidence::Own(case.clone()),
                });
            }
        }
        Ok(unmatched)
    }

    /// The last step, which leaves out what a known cause explains, and what the engine is only slow on.
    pub(super) fn drop_known(&mut self, unmatched: Vec<Unmatched>) -> Result<Vec<Candidate>> {
        let mut candidates = Vec::new();
        for Unmatched { runner, generator, mut evidence } in unmatched {
            if let Some((runner, slow)) = runner.map(|place| &mut self.runners[place])
                && generator == Some(Generator::Large)
                && evidence.is_timeout_on_large_module()
            {
                let Some(hang) = Triage::sudden_hang(runner, evidence.case()) else {
                    lock(slow).note_too_slow(evidence.case());
                    lock(slow).list(self.shared.store.dir(), &runner.engine.name)?;
                    continue;
                };
                evidence = Evidence::Diverged(hang);
            }
            let mut runner = runner.map(|place| &mut self.runners[place].0);
            // Telling whether a hang is known may take more of them.
            if let (Some(runner), Evidence::Diverged(divergence)) = (&mut runner, &evidence)
                && !is_costly(&divergence.comparison.verdict)
                && self.shared.triage.is_known(runner, divergence)
            {
                continue;
            }
            let oracle = runner.map_or(OUR_NAME, |runner| &runner.engine.name);
            candidates.push(lock(&self.shared.pending).add(oracle, generator, evidence)?);
        }
        Ok(candidates)
    }

    pub(super) fn diagnose_stored(&mut self) {
        self.runners.iter_mut().for_each(|(runner, _)| self.shared.triage.prepare_for(runner));
    }

    fn ask(&mut self, place: usize, cases: &[Validated], questions: Questions) -> Result<Comparisons> {
        let ((runner, slow), Questions { is_asked, mut reasons, brief, prepared }) =
            (&mut self.runners[place], questions);
        let started = Instant::now();
        let answers = runner.complete(&inputs(cases, &is_asked), prepared);
        let failures = asked(cases, &is_asked).zip(&answers).filter_map(|(case, it)| Some((case, Failure::of(it)?)));
        lock(slow).note(answers.len(), started.elapsed(), failures.collect());
        let mut answers = answers.into_iter();
        let mut comparisons: Comparisons = is_asked.iter().map(|is_asked| is_asked.then(|| answers.next())?).collect();
        for (nth, pattern) in brief {
            match ask_briefly(runner, slow, &cases[nth], pattern) {
                Ok(comparison) => comparisons[nth] = Some(comparison),
                Err(reason) => reasons.push(reason),
            }
        }
        lock(slow).list(self.shared.store.dir(), &runner.engine.name)?;
        let answered =
            cases.iter().zip(&comparisons).filter_map(|(case, comparison)| Some((case, comparison.as_ref()?)));
        lock(&self.shared.counters).count_answers(&runner.engine, answered, reasons.iter(), started.elapsed());
        Ok(comparisons)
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

/// The comparison, or else the reason to abstain.
fn ask_briefly(
    runner: &mut Runner,
    slow: &Mutex<SlowShapes>,
    case: &Validated,
    pattern: usize,
) -> Result<Comparison, String> {
    lock(slow).reason_to_withhold(pattern).map_or(Ok(()), Err)?;
    let started = Instant::now();
    let comparison = runner.compare_briefly(Input::of(&case.case));
    let is_answered = !is_costly(&comparison.verdict);
    if !is_answered {
        // The wait for the next process is part of the cost.
        runner.ask(&[Input { bytes: VALID, dialect: comparison.dialect }]);
    }
    lock(slow).note_brief(pattern, is_answered, started.elapsed()).map_or(Ok(comparison), Err)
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
