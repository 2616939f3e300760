//! From a flood of divergences to one reduced, confirmed case for each cause. docs/triage.md describes the method.
//!
//! [`Triage::is_known`] is cheap: it tells whether a known cause explains a divergence. [`Triage::investigate`] is not:
//! it reduces the module, finds the cause by experiments, and has fresh engines confirm it.

mod backoff;
mod cause;
mod confirm;
mod constructs;
mod declared;
mod finding;
mod investigation;
mod kin;
mod known;
mod other_faults;
mod own_fault;
mod prober;
mod shrink;
mod signature;
mod stand_ins;
mod subtyping;
mod summary;
#[cfg(test)]
mod tests;
mod trigger;
mod wording;
mod wrong_accept;

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use self::backoff::{Backoff, Fingerprint};
use self::cause::{Cause, Diagnosis};
pub(crate) use self::finding::{Divergence, Finding, Outcome, Severity, StoredCase, Unrepeated};
use self::investigation::{Investigation, Reduced, Stop};
use self::kin::Scope;
use self::known::{Evidence, Known, KnownCauses, Label, Test};
use self::prober::{Answers, Prober};
pub(crate) use self::signature::Signature;
use crate::case::Case;
use crate::config::KnownClass;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, InHouse, Input, OUR_NAME, Runner, Validation, Verdict};

/// A larger module is reduced before any experiment, each of which would have to parse it.
const LARGEST_TO_EDIT: usize = 256 << 10;
/// For so many of an engine's unrepeated divergences, the modules before them are searched for the reason.
const MOST_SEARCHES: usize = 3;

/// How often each known cause was seen.
#[derive(Clone, Default)]
pub(crate) struct Hits {
    pub by_signature: BTreeMap<String, u64>,
    /// By `oracle: reason`.
    pub by_class: BTreeMap<String, u64>,
    /// Divergences that a fresh engine did not repeat.
    pub unconfirmed: u64,
}

#[derive(Default)]
struct EngineState {
    answers: Mutex<Answers>,
    /// Whether the stored cases of its family have been diagnosed with it.
    knows_corpus: AtomicBool,
    unrepeated: AtomicUsize,
    /// Whether it has failed at random.
    is_unsteady: AtomicBool,
}

#[derive(Default)]
struct State {
    known: Arc<Vec<Known>>,
    engines: HashMap<String, Arc<EngineState>>,
    backoff: Backoff,
    hits: Hits,
}

pub(crate) struct Triage {
    stored: Vec<StoredCase>,
    state: Mutex<State>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Triage {
    pub fn new(stored: Vec<StoredCase>, classes: &[KnownClass]) -> Result<Triage> {
        classes.iter().try_for_each(declared::check)?;
        let declared = classes.iter().map(|class| Known {
            label: Label::Class(format!("{}: {}", class.oracle, class.reason)),
            test: Test::Declared(class.clone()),
        });
        let printed =
            stored.iter().filter_map(|case| Some(Known::printed(&case.family, Signature::parse(&case.signature)?)));
        let known = Arc::new(declared.chain(printed).collect());
        Ok(Triage { stored, state: Mutex::new(State { known, ..State::default() }) })
    }

    pub fn hits(&self) -> Hits {
        lock(&self.state).hits.clone()
    }

    /// Whether a known cause explains the divergence, which is then counted. Any thread may ask at any time.
    pub fn is_known(&self, runner: &mut Runner, divergence: &Divergence) -> bool {
        self.explain(runner, divergence).is_none()
    }

    /// The divergence to investigate, if it is still worth that. With the same order of calls, a run has the same findings.
    pub fn select(&self, runner: &mut Runner, divergence: Divergence) -> Option<Divergence> {
        let rest = self.explain(runner, &divergence)?;
        // Once there are examples enough, a slip of an unsteady engine is only counted.
        let has_examples = self.engine(runner).unrepeated.load(Relaxed) >= 8 * MOST_SEARCHES;
        if has_examples && !runner.interrupt.is_due() && !confirm::repeats_here(runner, &rest) {
            lock(&self.state).hits.unconfirmed += 1;
            return None;
        }
        let skipped = lock(&self.state).backoff.skip(Fingerprint::of(&runner.engine.family, &rest));
        let Some(label) = skipped else { return Some(rest) };
        self.count(label);
        None
    }

    /// Reduces a divergence, names its cause and confirms it. It gives up when the runner's interrupt is due.
    pub fn investigate(&self, runner: &mut Runner, divergence: &Divergence) -> Result<Outcome> {
        let history = runner.history_before(&divergence.case.bytes);
        let (engine, family) = (self.engine(runner), runner.engine.family.clone());
        if !confirm::repeats_here(runner, divergence) {
            return self.unrepeated(runner, divergence, &history);
        }
        let all = self.known();
        let known = KnownCauses { all: &all, family: &family };
        let mut answers = lock(&engine.answers);
        let mut prober = Prober { runner, answers: &mut answers, is_unsteady: engine.is_unsteady.load(Relaxed) };
        let mut investigation = Investigation {
            prober: &mut prober,
            known: &known,
            companions: &mut [],
            may_move: true,
            evidence: Vec::new(),
        };
        let (result, evidence) = (investigation.run(divergence), investigation.evidence);
        runner.check()?;
        let label = match result.map_err(|stop| *stop) {
            Err(Stop::Unfinished(_, best)) => return Ok(Outcome::Unfinished(best)),
            Err(Stop::Known(label)) => label,
            Ok(reduced) => {
                let (verdict, cause) = (reduced.evidence.diagnosis.verdict, known.name_for(&reduced.evidence));
                match known.printed(verdict, &cause) {
                    Some(label) => label.clone(),
                    None if confirm::repeats(runner, &reduced.divergence, engine.is_unsteady.load(Relaxed))? => {
                        let signature = Signature { oracle: &runner.engine.name, verdict, cause: &cause };
                        let printed = Known::printed(&family, signature);
                        self.learn(&family, &printed.label, evidence);
                        Arc::make_mut(&mut lock(&self.state).known).push(printed);
                        return Ok(Outcome::New(finding(runner, reduced, signature)));
                    }
                    None if runner.interrupt.is_due() => return Ok(Outcome::Unfinished(reduced.divergence)),
                    None => {
                        // What it said of the checklist may have been as wrong.
                        *answers = Answers::default();
                        return self.unrepeated(runner, divergence, &history);
                    }
                }
            }
        };
        self.learn(&family, &label, evidence);
        lock(&self.state).backoff.led_to(Fingerprint::of(&family, divergence), &label);
        self.count(label);
        Ok(Outcome::Known)
    }

    /// What it comes to that the engine crashed or hung on `case`, with `verdict`, and a fresh process did not.
    pub fn investigate_failed_once(&self, runner: &mut Runner, case: &Case, verdict: Verdict) -> Result<Outcome> {
        let history = runner.history_before(&case.bytes);
        let comparison = Comparison { verdict, diverges: true, ..runner.compare(Input::of(case)) };
        self.unrepeated(runner, &Divergence::new(case, comparison), &history)
    }

    /// Reduces a divergence whether or not its cause is known, to a module that descends from it. The `companions` go on
    /// diverging too. If the runner's interrupt is due afterwards, it is the best so far.
    pub fn minimize(runner: &mut Runner, companions: &mut [Runner], divergence: &Divergence) -> Result<Finding> {
        /// For naming the cause of a reduction that ran out of time.
        const GRACE: Duration = Duration::from_secs(1);
        let mut prober = Prober { runner, answers: &mut Answers::default(), is_unsteady: false };
        let known = &KnownCauses { all: &[], family: "" };
        let result = Investigation { prober: &mut prober, known, companions, may_move: false, evidence: Vec::new() }
            .run(divergence);
        let reduced = result.unwrap_or_else(|stop| {
            let (case, divergence) = match *stop {
                Stop::Unfinished(case, divergence) => (case, divergence),
                Stop::Known(_) => (divergence.case.clone(), divergence.clone()),
            };
            let due = std::mem::replace(&mut prober.runner.interrupt, Interrupt::default().within(GRACE));
            let (diagnosis, _) = investigation::diagnose(&mut prober, &divergence, false);
            prober.runner.interrupt = due;
            Reduced { case, evidence: Evidence::new(diagnosis, &divergence), divergence }
        });
        runner.check()?;
        let Diagnosis { cause, verdict, .. } = reduced.evidence.diagnosis.clone();
        Ok(finding(runner, reduced, Signature { oracle: &runner.engine.name, verdict, cause: &cause.to_string() }))
    }

    /// Whether the in-house validator panicked on the case, or went against its construction.
    pub fn is_own_fault(case: &Case, ours: &Validation) -> bool {
        own_fault::diagnose(case, ours).is_some()
    }

    /// What such a fault comes to.
    pub fn investigate_own(&self, case: &Case, interrupt: &Interrupt) -> Outcome {
        let ours = InHouse::default().validate(Input::of(case));
        let Some(diagnosis) = own_fault::diagnose(case, &ours) else { return Outcome::Known };
        let signature = Signature { oracle: OUR_NAME, verdict: diagnosis.verdict, cause: &diagnosis.cause.to_string() };
        if let Some(label) =
            (KnownCauses { all: &self.known(), family: OUR_NAME }).printed(signature.verdict, signature.cause)
        {
            self.count(label.clone());
            return Outcome::Known;
        }
        Arc::make_mut(&mut lock(&self.state).known).push(Known::printed(OUR_NAME, signature));
        Outcome::New(Finding {
            case: own_fault::shrink(case, &diagnosis, interrupt),
            culprit: None,
            signature: signature.to_string(),
            severity: Severity::of(diagnosis.verdict, &ours),
            summary: diagnosis.summary(OUR_NAME),
        })
    }

    fn known(&self) -> Arc<Vec<Known>> {
        Arc::clone(&lock(&self.state).known)
    }

    fn engine(&self, runner: &Runner) -> Arc<EngineState> {
        Arc::clone(lock(&self.state).engines.entry(runner.engine.name.clone()).or_default())
    }

    fn count(&self, label: Label) {
        let hits = &mut lock(&self.state).hits;
        match label {
            Label::Signature(signature) => *hits.by_signature.entry(signature).or_default() += 1,
            Label::Class(class) => *hits.by_class.entry(class).or_default() += 1,
        }
    }

    fn learn(&self, family: &str, label: &Label, evidence: Vec<Evidence>) {
        let known = &mut lock(&self.state).known;
        for evidence in evidence {
            if !(KnownCauses { all: known, family }).diagnosed().any(|(_, known)| known.repeats(&evidence)) {
                Arc::make_mut(known).push(Known {
                    label: label.clone(),
                    test: Test::Diagnosed { family: family.to_owned(), evidence },
                });
            }
        }
    }

    /// What is left of a divergence that no known cause explains.
    fn explain(&self, runner: &mut Runner, divergence: &Divergence) -> Option<Divergence> {
        let engine = self.engine(runner);
        if !engine.knows_corpus.load(Relaxed) {
            self.diagnose_corpus(runner, &engine);
        }
        let (all, family) = (self.known(), runner.engine.family.clone());
        let mut prober =
            Prober { runner, answers: &mut Answers::default(), is_unsteady: engine.is_unsteady.load(Relaxed) };
        let was_due = prober.runner.interrupt.is_due();
        match (KnownCauses { all: &all, family: &family }).explain(&mut prober, divergence, !was_due) {
            // An engine that was cut short seems to have no fault.
            Ok(_) if !was_due && runner.interrupt.is_due() => self.explain(runner, divergence),
            Ok(label) => {
                self.count(label);
                None
            }
            Err(rest) => Some(rest),
        }
    }

    /// A stored case stands for whatever its module shows of the engine today. So it stays known when the engine
    /// rewords a message or moves a panic, and when a release of ours names causes in another way.
    fn diagnose_corpus(&self, runner: &mut Runner, engine: &EngineState) {
        let mut answers = lock(&engine.answers);
        let (name, family) = (runner.engine.name.clone(), runner.engine.family.clone());
        let mut prober = Prober { runner, answers: &mut answers, is_unsteady: false };
        for stored in &self.stored {
            let Some(signature) = Signature::parse(&stored.signature) else { continue };
            if engine.knows_corpus.load(Relaxed) || (stored.family != family && signature.oracle != name) {
                continue;
            }
            let Some(divergence) = stored.divergence(prober.runner, signature.verdict) else { continue };
            let (diagnosis, _) = investigation::diagnose(&mut prober, &divergence, false);
            if prober.runner.interrupt.is_due() {
                return;
            }
            // A fault that has spread since its case was written is a new finding.
            let is_wide = matches!(
                diagnosis.cause,
                Cause::DeadCodeUnchecked
                    | Cause::MissingCheck { scope: Scope::Any, .. }
                    | Cause::WrongResult { scope: Scope::Any, .. }
            );
            if !is_wide || stored.severity.is_none() || diagnosis.cause.to_string() == signature.cause {
                self.learn(
                    &family,
                    &Label::Signature(stored.signature.clone()),
                    vec![Evidence::new(diagnosis, &divergence)],
                );
            }
        }
        engine.knows_corpus.store(true, Relaxed);
    }

    fn unrepeated(&self, runner: &mut Runner, divergence: &Divergence, history: &[Case]) -> Result<Outcome> {
        let engine = self.engine(runner);
        let unrepeated = match engine.unrepeated.fetch_add(1, Relaxed) {
            ..MOST_SEARCHES => confirm::with_history(runner, divergence, history)?,
            _ => confirm::at_random(divergence, history),
        };
        if runner.interrupt.is_due() && !divergence.comparison.verdict.is_failure() {
            return Ok(Outcome::Unfinished(divergence.clone()));
        }
        engine.is_unsteady.fetch_or(!unrepeated.is_stateful, Relaxed);
        lock(&self.state).hits.unconfirmed += 1;
        runner.restart()?;
        Ok(Outcome::Unrepeated(unrepeated))
    }
}

fn finding(runner: &Runner, Reduced { case, divergence, evidence }: Reduced, signature: Signature<'_>) -> Finding {
    Finding {
        case,
        signature: signature.to_string(),
        severity: Severity::of(signature.verdict, &divergence.comparison.ours),
        summary: evidence.diagnosis.summary(&runner.engine.name),
        culprit: Some((runner.engine.clone(), divergence.comparison)),
    }
}
