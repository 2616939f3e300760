//! From a flood of divergences to one reduced, confirmed case for each cause. docs/triage.md describes the method.
//!
//! [`Triage::is_known`] is cheap: it tells whether a known cause explains a divergence. [`Triage::investigate`] is not:
//! it reduces the module, finds the cause by experiments, and has fresh engines confirm it.

mod backoff;
mod cause;
mod confirm;
mod constructs;
mod declared;
mod explanation;
mod finding;
mod hang;
mod investigation;
mod known;
mod loop_label;
mod minimize;
mod observation;
mod other_faults;
mod own_fault;
mod prober;
mod scope;
mod shrink;
mod signature;
mod size_search;
mod stand_ins;
mod stored;
mod subtyping;
mod summary;
#[cfg(test)]
mod tests;
mod threshold;
mod trigger;
mod wording;
mod wrong_accept;
mod wrong_result;

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use self::backoff::Backoff;
use self::confirm::MOST_SEARCHES;
pub(crate) use self::finding::{Divergence, Finding, Outcome, Severity, Unrepeated};
use self::investigation::{Investigation, Reduced, Stop};
use self::known::{Known, KnownCauses, Label, Test};
use self::observation::Observation;
use self::prober::{Answers, Prober};
pub(crate) use self::signature::Signature;
pub(crate) use self::stored::StoredCase;
use crate::config::KnownClass;
use crate::oracle::{Runner, Verdict};
use crate::sync::lock;

/// A larger module is reduced before any experiment, each of which would have to parse it.
const LARGEST_TO_EDIT: usize = 256 << 10;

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
    /// How many of the stored cases have been diagnosed with it.
    stored_done: AtomicUsize,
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

impl Triage {
    pub fn new(stored: Vec<StoredCase>, classes: &[KnownClass]) -> Result<Triage> {
        classes.iter().try_for_each(declared::check)?;
        let declared = classes.iter().map(|class| Known {
            label: Label::Class(format!("{}: {}", class.oracle, class.reason)),
            test: Test::Declared(class.clone()),
        });
        let by_signature = stored
            .iter()
            .filter_map(|case| Some(Known::by_signature(&case.family, Signature::parse(&case.signature)?)));
        let known = Arc::new(declared.chain(by_signature).collect());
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
        // Once there are examples enough, a random answer of an unsteady engine is only counted.
        let has_examples = self.engine(runner).unrepeated.load(Relaxed) >= 8 * MOST_SEARCHES;
        if has_examples && !runner.interrupt.is_due() && !confirm::repeats_here(runner, &rest) {
            lock(&self.state).hits.unconfirmed += 1;
            return None;
        }
        let fingerprint = self.fingerprint(&runner.engine, &rest);
        let skipped = lock(&self.state).backoff.skip(fingerprint);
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
        if wrong_result::applies(divergence) {
            let outcome = self.investigate_run(runner, divergence)?;
            return outcome.map_or_else(|| self.unrepeated(runner, divergence, &history), Ok);
        }
        let all = self.known();
        let known = KnownCauses { all: &all, family: &family };
        // A hang takes long and needs no checklist, so it keeps nothing from the engine's other investigations.
        let (mut shared, mut unused) = (None, Answers::default());
        let is_hang = divergence.comparison.verdict == Verdict::Timeout;
        let answers = if is_hang { &mut unused } else { &mut **shared.insert(lock(&engine.answers)) };
        let mut prober = Prober { runner, answers, is_unsteady: engine.is_unsteady.load(Relaxed) };
        let mut investigation = Investigation {
            prober: &mut prober,
            known: &known,
            companions: &mut [],
            may_move: true,
            observations: Vec::new(),
        };
        let (result, observations) = (investigation.run(divergence), investigation.observations);
        runner.check()?;
        let label = match result {
            Err(Stop::Unfinished(best)) => return Ok(Outcome::Unfinished(best.1)),
            Err(Stop::Known(label)) => label,
            Ok(reduced) => {
                let (verdict, cause) = (reduced.observation.diagnosis.verdict, known.name_for(&reduced.observation));
                match known.by_signature(verdict, &cause) {
                    Some(label) => label.clone(),
                    None if confirm::repeats(runner, &reduced.divergence, engine.is_unsteady.load(Relaxed))? => {
                        let signature = Signature { oracle: &runner.engine.name, verdict, cause: &cause };
                        let by_signature = Known::by_signature(&family, signature);
                        self.learn(&family, &by_signature.label, observations);
                        Arc::make_mut(&mut lock(&self.state).known).push(by_signature);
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
        self.learn(&family, &label, observations);
        let fingerprint = self.fingerprint(&runner.engine, divergence);
        lock(&self.state).backoff.led_to(fingerprint, &label);
        self.count(label);
        Ok(Outcome::Known)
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

    fn learn(&self, family: &str, label: &Label, observations: Vec<Observation>) {
        let known = &mut lock(&self.state).known;
        for observation in observations {
            if !(KnownCauses { all: known, family }).diagnosed().any(|(_, known)| known.repeats(&observation)) {
                Arc::make_mut(known).push(Known {
                    label: label.clone(),
                    test: Test::Diagnosed { family: family.to_owned(), observation },
                });
            }
        }
    }

    /// What is left of a divergence that no known cause explains.
    fn explain(&self, runner: &mut Runner, divergence: &Divergence) -> Option<Divergence> {
        let engine = self.engine(runner);
        self.diagnose_stored(runner, &engine);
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
            Err(rest) => Some(*rest),
        }
    }
}

fn finding(runner: &Runner, Reduced { case, divergence, observation }: Reduced, signature: Signature<'_>) -> Finding {
    Finding {
        case,
        signature: signature.to_string(),
        severity: Severity::of(signature.verdict, &divergence.comparison.ours),
        summary: observation.diagnosis.summary(&runner.engine.name),
        diverging: Some((runner.engine.clone(), divergence.comparison)),
    }
}
