//! The cases of the corpus. Each stands for whatever its module shows of the engine today, so it stays known when the
//! engine rewords a message or moves a panic, and when a release of ours names causes in another way.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::cause::Cause;
use super::investigation::diagnose;
use super::known::{Label, Test};
use super::observation::Observation;
use super::prober::Prober;
use super::scope::Scope;
use super::{Divergence, EngineState, Severity, Signature, Triage, lock, wrong_result};
use crate::case::Case;
use crate::oracle::{Comparison, Engine, Input, Runner, Verdict};

/// The verdicts in signatures that are a validator's answer.
const OF_VALIDATOR: [&str; 2] = ["accept", "reject"];

/// A case of the corpus whose oracle is still listed as diverging.
pub(crate) struct StoredCase {
    pub case: Case,
    pub signature: String,
    /// That of the signature's oracle.
    pub family: String,
    /// None in a case of the first release.
    pub severity: Option<Severity>,
}

impl StoredCase {
    /// The divergence, if the engine still gives the verdict of the signature, or still goes wrong in the call. A hang is
    /// taken on trust.
    fn divergence(&self, runner: &mut Runner) -> Option<Divergence> {
        let verdict = self.signature_for(&runner.engine)?.verdict;
        // It is given only valid modules, and may take minutes over the diagnosis of its validator's cases.
        if runner.engine.stages.compiles && verdict == Verdict::Accept.word() {
            return None;
        }
        let dialect = runner.engine.dialect_for(self.case.dialect)?;
        let comparison = if verdict == Verdict::Timeout.word() {
            let ours = runner.in_house.validate(Input { bytes: &self.case.bytes, dialect });
            Comparison {
                dialect,
                ours,
                verdict: Verdict::Timeout,
                disregarded: None,
                incident: None,
                execution: None,
                twin: None,
                diverges: true,
            }
        } else {
            runner.compare(Input::of(&self.case))
        };
        let is_of_call = comparison.execution.is_some() && !OF_VALIDATOR.contains(&verdict);
        (comparison.diverges && (is_of_call || comparison.verdict.word() == verdict))
            .then(|| Divergence::new(&self.case, comparison))
    }

    /// Whether the case's own engine now gives the right verdict on it.
    fn is_stale(&self, runner: &mut Runner) -> bool {
        let is_comparable = |it: Signature<'_>| it.oracle == runner.engine.name && OF_VALIDATOR.contains(&it.verdict);
        Signature::parse(&self.signature).is_some_and(is_comparable) && {
            let Comparison { diverges, verdict, .. } = runner.compare(Input::of(&self.case));
            !diverges && matches!(verdict, Verdict::Accept | Verdict::Reject(_))
        }
    }

    /// Its signature, if it is a case of this engine or its family.
    pub fn signature_for(&self, engine: &Engine) -> Option<Signature<'_>> {
        Signature::parse(&self.signature).filter(|it| it.oracle == engine.name || self.family == engine.family)
    }

    fn observe(&self, prober: &mut Prober<'_>, divergence: &Divergence) -> Option<Observation> {
        let signature = self.signature_for(&prober.runner.engine)?;
        let (diagnosis, _) = diagnose(prober, divergence, false);
        let is_wide = matches!(
            diagnosis.cause,
            Cause::DeadCodeUnchecked
                | Cause::MissingCheck { scope: Scope::Any, .. }
                | Cause::WrongState { scope: Scope::Any, .. }
        );
        // A fault that has spread since its case was written is a new finding. The first release did not say how far one reached.
        let has_spread = is_wide && self.severity.is_some() && diagnosis.cause.to_string() != signature.cause;
        (!has_spread).then(|| Observation::new(diagnosis, divergence))
    }
}

impl Triage {
    pub fn stored_cases(&self) -> &[StoredCase] {
        &self.stored
    }

    /// Does now what the engine's first divergence would have to wait for.
    pub fn prepare_for(&self, runner: &mut Runner) {
        self.diagnose_stored(runner, &self.engine(runner));
    }

    fn mark_stale(&self, label: &Label) {
        for known in Arc::make_mut(&mut lock(&self.state).known).iter_mut().filter(|known| known.label == *label) {
            if let Test::BySignature { is_stale, .. } = &mut known.test {
                *is_stale = true;
            }
        }
    }

    /// Learns what the stored cases show of this engine, unless that is done. It goes on where an interrupt stopped it.
    pub(super) fn diagnose_stored(&self, runner: &mut Runner, engine: &EngineState) {
        if engine.stored_done.load(Relaxed) == self.stored.len() {
            return;
        }
        let mut answers = lock(&engine.answers);
        let mut prober = Prober { runner, answers: &mut answers, is_unsteady: false };
        for stored in &self.stored[engine.stored_done.load(Relaxed)..] {
            let divergence = stored.divergence(prober.runner);
            let before_call = divergence.as_ref().filter(|it| !wrong_result::applies(it));
            let observation = before_call.and_then(|divergence| stored.observe(&mut prober, divergence));
            let is_stale = observation.is_none() && stored.is_stale(prober.runner);
            if prober.runner.interrupt.is_due() {
                return;
            }
            let label = Label::Signature(stored.signature.clone());
            if is_stale {
                self.mark_stale(&label);
            }
            self.learn(&prober.runner.engine.family, &label, Vec::from_iter(observation));
            if let Some(divergence) = divergence.filter(wrong_result::applies) {
                self.learn_run(&prober.runner.engine, label, &divergence);
            }
            engine.stored_done.fetch_add(1, Relaxed);
        }
    }
}
