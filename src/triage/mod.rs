//! From a flood of divergences to one reduced, confirmed case for each cause.
//!
//! [`Triage::examine`] is cheap: it diagnoses a divergence with a few experiments, and recognises a known cause.
//! [`Triage::investigate`] is not: it reduces what is left, names its cause, and has a fresh oracle confirm it.

mod classes;
mod confirm;
mod diagnosis;
mod experiments;
mod finding;
mod habits;
mod knowledge;
mod quirks;
mod rewrites;
mod shrink;
mod signature;
mod site;
mod words;

use std::sync::{Mutex, MutexGuard};

use anyhow::Result;

use self::diagnosis::{Diagnosis, OPERAND_OF, as_live};
use self::experiments::Mismatch;
pub(crate) use self::finding::{Finding, Outcome, Severity, StoredCase, Unrepeated};
use self::knowledge::{Hits, Knowledge};
pub(crate) use self::signature::Signature;
use crate::case::Case;
use crate::config::KnownClass;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, InHouse, Input, OUR_NAME, Runner, Validation, Verdict};

/// A case, under the features by which an oracle judged it, and that oracle's comparison.
#[derive(Clone)]
pub(crate) struct Divergence {
    pub case: Case,
    pub comparison: Comparison,
}

impl Divergence {
    pub fn new(case: &Case, comparison: Comparison) -> Divergence {
        // What holds by construction may not under other features.
        let known_valid = case
            .known_valid
            .filter(|&valid| comparison.dialect == case.dialect || comparison.ours.validity() == Some(valid));
        Divergence { case: Case { bytes: case.bytes.clone(), dialect: comparison.dialect, known_valid }, comparison }
    }
}

/// The oracle that is in question, and the in-house validators.
struct Lab<'a> {
    pub judge: &'a mut Runner,
    pub in_house: &'a mut InHouse,
}

impl Lab<'_> {
    /// The divergence on `case`, if there is one.
    pub fn probe(&mut self, case: &Case) -> Option<Divergence> {
        let comparison = self.judge.compare(Input::of(case));
        comparison.diverges.then(|| Divergence::new(case, comparison))
    }
}

/// A divergence whose cause is not known.
struct Suspect {
    pub divergence: Divergence,
    diagnosis: Diagnosis,
}

pub(crate) struct Triage {
    knowledge: Mutex<Knowledge>,
    classes: Vec<KnownClass>,
    quirks: quirks::QuirksByEngine,
}

impl Triage {
    pub fn new(stored: Vec<StoredCase>, classes: &[KnownClass]) -> Result<Triage> {
        classes::check(classes)?;
        Ok(Triage {
            knowledge: Mutex::new(Knowledge::new(stored)),
            classes: classes.to_vec(),
            quirks: Default::default(),
        })
    }

    /// Whether a known cause explains the divergence, which is then counted. It is cheap, and any thread may ask at any time.
    pub fn is_known(&self, runner: &mut Runner, divergence: &Divergence) -> bool {
        self.examine(&mut Lab { judge: runner, in_house: &mut InHouse::default() }, divergence.clone()).is_none()
    }

    /// The divergence to investigate, if it is still worth that. With the same order of calls, a run has the same findings.
    pub fn select(&self, runner: &mut Runner, divergence: Divergence) -> Option<Divergence> {
        let suspect = self.examine(&mut Lab { judge: runner, in_house: &mut InHouse::default() }, divergence)?;
        self.knowledge().is_worth_reducing(&suspect.diagnosis).then_some(suspect.divergence)
    }

    fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn hits(&self) -> Hits {
        self.knowledge().hits.clone()
    }

    /// Counts the divergence and returns none if its cause is known.
    fn examine(&self, lab: &mut Lab<'_>, mut divergence: Divergence) -> Option<Suspect> {
        loop {
            if let Some(class) = classes::find(&self.classes, lab, &divergence, false) {
                self.knowledge().count_class(class);
                return None;
            }
            let diagnosis = Diagnosis::of(lab, &divergence, &self.quirks);
            if self.knowledge().recognise(&diagnosis) {
                return None;
            }
            let Some((signature, instructions)) = self.knowledge().pattern_in(&diagnosis, &divergence.case.bytes)
            else {
                return Some(Suspect { divergence, diagnosis });
            };
            // The known cause may not be the only one. If the divergence outlives those instructions, there is another.
            let rest = experiments::without_instructions(&divergence.case, &instructions);
            match lab.probe(&rest).filter(|rest| rest.case.bytes != divergence.case.bytes) {
                Some(rest) => divergence = rest,
                None => {
                    self.knowledge().count(&signature);
                    return None;
                }
            }
        }
    }

    /// Reduces a divergence, names its cause and confirms it. It gives up when the runner's interrupt is due.
    pub fn investigate(&self, runner: &mut Runner, divergence: &Divergence) -> Result<Outcome> {
        let budget = &runner.interrupt.clone();
        let lab = &mut Lab { judge: runner, in_house: &mut InHouse::default() };
        let diagnosis = Diagnosis::of(lab, divergence, &self.quirks);
        let (reduced, signature) = self.reduce(lab, &mut [], divergence, &diagnosis, budget);
        let (reduced, signature) = self.live_twin(lab, &reduced, &signature, budget).unwrap_or((reduced, signature));
        lab.judge.check()?;
        if budget.is_due() {
            return Ok(Outcome::Unfinished(reduced));
        }
        let class = classes::find(&self.classes, lab, &reduced, true);
        if self.knowledge().explains(&diagnosis, &signature, class) {
            return Ok(Outcome::Known);
        }
        let mut fresh = Runner::start(&lab.judge.engine, budget)?;
        let again = Lab { judge: &mut fresh, in_house: lab.in_house }.probe(&reduced.case);
        fresh.check()?;
        if again.is_none_or(|again| again.comparison.verdict.word() != reduced.comparison.verdict.word()) {
            self.knowledge().count_unconfirmed(&diagnosis);
            return Ok(Outcome::Unrepeated(Unrepeated {
                divergence: divergence.clone(),
                before: Vec::new(),
                is_stateful: false,
            }));
        }
        self.knowledge().learn(&diagnosis, &signature);
        Ok(Outcome::New(finding(reduced.case, signature, Some((lab.judge.engine.clone(), reduced.comparison)))))
    }

    /// What it comes to that the engine crashed or hung on `case`, with `verdict`, and a fresh process did not.
    pub fn investigate_failed_once(&self, runner: &mut Runner, case: &Case, verdict: Verdict) -> Result<Outcome> {
        let history = runner.history_before(&case.bytes);
        let comparison = Comparison { verdict, diverges: true, ..runner.compare(Input::of(case)) };
        confirm::with_history(runner, &Divergence::new(case, comparison), &history).map(Outcome::Unrepeated)
    }

    /// Reduces a divergence whether or not its cause is known, to a module that descends from it. The `companions` go on
    /// diverging too. If the runner's interrupt is due afterwards, it is the best so far.
    pub fn minimize(runner: &mut Runner, companions: &mut [Runner], divergence: &Divergence) -> Result<Finding> {
        let (triage, budget) = (Triage::new(Vec::new(), &[])?, &runner.interrupt.clone());
        let lab = &mut Lab { judge: runner, in_house: &mut InHouse::default() };
        let diagnosis = Diagnosis::of(lab, divergence, &triage.quirks);
        let (reduced, signature) = triage.reduce(lab, companions, divergence, &diagnosis, budget);
        lab.judge.check()?;
        Ok(finding(reduced.case, signature, Some((lab.judge.engine.clone(), reduced.comparison))))
    }

    fn reduce(
        &self,
        lab: &mut Lab<'_>,
        companions: &mut [Runner],
        divergence: &Divergence,
        diagnosis: &Diagnosis,
        budget: &Interrupt,
    ) -> (Divergence, String) {
        let reduced = shrink::divergence(lab, companions, divergence, diagnosis, &self.quirks, budget);
        let signature = Diagnosis::of(lab, &reduced, &self.quirks).signature(&reduced.case.bytes);
        (reduced, signature)
    }

    /// A wrong operand that passes in live code too makes the graver case, and that one covers the dead.
    fn live_twin(
        &self,
        lab: &mut Lab<'_>,
        dead: &Divergence,
        signature: &str,
        budget: &Interrupt,
    ) -> Option<(Divergence, String)> {
        let error = dead.comparison.ours.wasm_error().filter(|error| error.in_dead_code())?;
        let mismatch = Mismatch::find(lab.in_house, &dead.case, error).filter(|_| signature.contains(OPERAND_OF))?;
        let case = mismatch.with_consumer_in_live_code(lab.in_house, &dead.case)?;
        let live = lab.probe(&case)?;
        let diagnosis = Diagnosis::of(lab, &live, &self.quirks);
        (diagnosis.clue() == as_live(signature)).then(|| self.reduce(lab, &mut [], &live, &diagnosis, budget))
    }

    /// The signature of a fault that needs no oracle: ours panicked, or went against the case's construction.
    fn own_fault(case: &Case, ours: &Validation) -> Option<String> {
        match ours {
            Validation::Panicked(cause) => Some(format!("{OUR_NAME}/crash/{}", words::skeleton(cause))),
            _ if ours.validity()? == case.known_valid? => None,
            _ => {
                Some(format!("{OUR_NAME}/{}/construction:{}", ours.verdict().word(), ours.rule().unwrap_or("invalid")))
            }
        }
    }

    /// Whether the in-house validator panicked on the case, or went against its construction.
    pub fn is_own_fault(case: &Case, ours: &Validation) -> bool {
        Triage::own_fault(case, ours).is_some()
    }

    /// What such a fault comes to. Only a panic is reduced: no edit keeps what the construction says.
    pub fn investigate_own(&self, case: &Case, interrupt: &Interrupt) -> Outcome {
        let in_house = &mut InHouse::default();
        let Some(signature) = Triage::own_fault(case, &in_house.validate(Input::of(case))) else {
            return Outcome::Known;
        };
        if self.knowledge().recognise(&Diagnosis::exact(&signature)) {
            return Outcome::Known;
        }
        self.knowledge().learn(&Diagnosis::exact(&signature), &signature);
        Outcome::New(finding(shrink::own_panic(in_house, case, interrupt), signature, None))
    }
}

fn finding(case: Case, signature: String, culprit: Option<(Engine, Comparison)>) -> Finding {
    Finding { severity: Severity::Crash, summary: signature.clone(), case, signature, culprit }
}
