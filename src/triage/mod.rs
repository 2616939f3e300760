//! From a flood of divergences to one reduced, confirmed case for each cause.
//!
//! [`Triage::examine`] is cheap: it diagnoses a divergence with a few experiments, and recognises a known cause.
//! [`Triage::investigate`] is not: it reduces what is left, names its cause, and has a fresh oracle confirm it.

mod classes;
mod diagnosis;
mod experiments;
mod habits;
mod knowledge;
mod quirks;
mod rewrites;
mod shrink;
mod site;
mod testimony;
#[cfg(test)]
mod tests;
mod witness;
mod words;

use std::sync::{Mutex, MutexGuard, OnceLock};

use anyhow::Result;

pub(crate) use shrink::Budget;

use self::diagnosis::{Diagnosis, OPERAND_OF, as_live};
use self::experiments::Mismatch;
use self::knowledge::{Hits, Knowledge};
use self::witness::Witness;
use crate::case::Case;
use crate::config::Config;
use crate::corpus::Record;
use crate::oracle::{self, Engine, Input, Judge, OUR_NAME, Opinion, Panel, Referee, Ruling};

/// A case, under the features by which an oracle judged it, and that oracle's opinion.
#[derive(Clone)]
pub(crate) struct Divergence {
    pub case: Case,
    pub opinion: Opinion,
}

impl Divergence {
    pub fn new(case: &Case, opinion: Opinion) -> Divergence {
        // What holds by construction may not under other features.
        let known_valid =
            case.known_valid.filter(|&valid| opinion.dialect == case.dialect || opinion.ours.validity() == Some(valid));
        Divergence { case: Case { bytes: case.bytes.clone(), dialect: opinion.dialect, known_valid }, opinion }
    }
}

/// The oracle that is in question, and the in-house validators.
pub(crate) struct Lab<'a> {
    pub judge: &'a mut Judge,
    pub referee: &'a mut Referee,
}

impl Lab<'_> {
    /// The divergence on `case`, if there is one.
    pub fn probe(&mut self, case: &Case) -> Option<Divergence> {
        let opinion = self.judge.hear(self.referee, Input::of(case));
        opinion.diverges.then(|| Divergence::new(case, opinion))
    }
}

/// A divergence whose cause is not known.
pub(crate) struct Suspect {
    pub divergence: Divergence,
    diagnosis: Diagnosis,
    /// How much was known when it was examined.
    known: usize,
}

pub(crate) struct Triage {
    knowledge: Mutex<Knowledge>,
    config: Config,
    /// Those that are asked about each finding: the run's own, and with `asks_all` any other that is installed.
    engines: Vec<Engine>,
    asks_all: bool,
    witnesses: OnceLock<Vec<Witness>>,
    quirks: quirks::QuirksByEngine,
}

impl Triage {
    pub fn new(
        cases: impl IntoIterator<Item = Record>,
        config: &Config,
        engines: &[Engine],
        asks_all: bool,
    ) -> Result<Triage> {
        classes::check(config)?;
        Ok(Triage {
            knowledge: Mutex::new(Knowledge::new(cases)),
            config: config.clone(),
            engines: engines.to_vec(),
            asks_all,
            witnesses: OnceLock::new(),
            quirks: Default::default(),
        })
    }

    fn knowledge(&self) -> MutexGuard<'_, Knowledge> {
        self.knowledge.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn hits(&self) -> Hits {
        self.knowledge().hits.clone()
    }

    /// Counts the divergence and returns none if its cause is known.
    pub fn examine(&self, lab: &mut Lab<'_>, mut divergence: Divergence) -> Option<Suspect> {
        loop {
            if let Some(class) = classes::find(&self.config, lab, &divergence, false) {
                self.knowledge().count_class(class);
                return None;
            }
            let diagnosis = Diagnosis::of(lab, &divergence, &self.quirks);
            let known = self.knowledge().size();
            if self.knowledge().recognise(&diagnosis) {
                return None;
            }
            let Some((signature, instructions)) = self.knowledge().pattern_in(&diagnosis, &divergence.case.bytes)
            else {
                return Some(Suspect { divergence, diagnosis, known });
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

    /// The suspect, if it is still worth reducing: its cause may have become known since it was examined.
    pub fn reconsider(&self, lab: &mut Lab<'_>, suspect: Suspect) -> Option<Suspect> {
        let is_current = self.knowledge().size() == suspect.known;
        let suspect = if is_current { suspect } else { self.examine(lab, suspect.divergence)? };
        self.knowledge().is_worth_reducing(&suspect.diagnosis).then_some(suspect)
    }

    /// The case for a suspect's cause, unless that turns out to be known or a fresh oracle does not repeat it.
    pub fn investigate(&self, lab: &mut Lab<'_>, suspect: &Suspect, budget: &Budget<'_>) -> Result<Option<Record>> {
        let (reduced, signature) = self.reduce(lab, &mut [], &suspect.divergence, &suspect.diagnosis, budget);
        let (reduced, signature) = self.live_twin(lab, &reduced, &signature, budget).unwrap_or((reduced, signature));
        lab.judge.check()?;
        let class = classes::find(&self.config, lab, &reduced, true);
        if self.knowledge().explains(&suspect.diagnosis, &signature, class) {
            return Ok(None);
        }
        let mut fresh = Judge::start(&lab.judge.engine)?;
        let again = Lab { judge: &mut fresh, referee: lab.referee }.probe(&reduced.case);
        fresh.check()?;
        if again.is_none_or(|again| again.opinion.verdict.word() != reduced.opinion.verdict.word()) {
            self.knowledge().count_unconfirmed(&suspect.diagnosis);
            return Ok(None);
        }
        self.knowledge().learn(&suspect.diagnosis, &signature);
        Ok(Some(self.record(&reduced.case, signature, Some((&lab.judge.engine, &reduced.opinion)))))
    }

    /// The case for the first engine that diverges on `case`, whether or not its cause is known. Any other that
    /// gives the same verdict goes on diverging too.
    pub fn case_for(&self, case: &Case, budget: &Budget<'_>) -> Result<Option<Record>> {
        let mut panel = Panel::start(&self.engines)?;
        let (ours, opinions) = panel.hear(Input::of(case));
        panel.check()?;
        let Panel { mut referee, judges } = panel;
        let mut diverging = judges.into_iter().zip(opinions).filter(|(_, opinion)| opinion.diverges);
        let Some((mut judge, opinion)) = diverging.next() else {
            return Ok(Triage::own_fault(case, &ours)
                .map(|signature| self.investigate_own(&mut referee, case, signature, budget)));
        };
        let agreeing = diverging.filter(|(_, other)| other.verdict.word() == opinion.verdict.word());
        let mut companions: Vec<Judge> = agreeing.map(|(judge, _)| judge).collect();
        let (mut lab, divergence) = (Lab { judge: &mut judge, referee: &mut referee }, Divergence::new(case, opinion));
        let diagnosis = Diagnosis::of(&mut lab, &divergence, &self.quirks);
        let (reduced, signature) = self.reduce(&mut lab, &mut companions, &divergence, &diagnosis, budget);
        judge.check()?;
        Ok(Some(self.record(&reduced.case, signature, Some((&judge.engine, &reduced.opinion)))))
    }

    fn reduce(
        &self,
        lab: &mut Lab<'_>,
        companions: &mut [Judge],
        divergence: &Divergence,
        diagnosis: &Diagnosis,
        budget: &Budget<'_>,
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
        budget: &Budget<'_>,
    ) -> Option<(Divergence, String)> {
        let error = dead.opinion.ours.wasm_error().filter(|error| error.in_dead_code())?;
        let mismatch = Mismatch::find(lab.referee, &dead.case, error).filter(|_| signature.contains(OPERAND_OF))?;
        let case = mismatch.with_consumer_in_live_code(lab.referee, &dead.case)?;
        let live = lab.probe(&case)?;
        let diagnosis = Diagnosis::of(lab, &live, &self.quirks);
        (diagnosis.clue() == as_live(signature)).then(|| self.reduce(lab, &mut [], &live, &diagnosis, budget))
    }

    /// The signature of a fault that needs no oracle: ours panicked, or went against the case's construction.
    pub fn own_fault(case: &Case, ours: &Ruling) -> Option<String> {
        match ours {
            Ruling::Panicked(cause) => Some(format!("{OUR_NAME}/crash/{}", words::skeleton(cause))),
            _ if ours.validity()? == case.known_valid? => None,
            _ => {
                Some(format!("{OUR_NAME}/{}/construction:{}", ours.verdict().word(), ours.rule().unwrap_or("invalid")))
            }
        }
    }

    /// Whether such a fault is known, and so is only counted.
    pub fn recognise_own(&self, signature: &str) -> bool {
        self.knowledge().recognise(&Diagnosis::exact(signature))
    }

    /// The case for such a fault. Only a panic is reduced: no edit keeps what the construction says.
    pub fn investigate_own(
        &self,
        referee: &mut Referee,
        case: &Case,
        signature: String,
        budget: &Budget<'_>,
    ) -> Record {
        self.knowledge().learn(&Diagnosis::exact(&signature), &signature);
        self.record(&shrink::own_panic(referee, case, budget), signature, None)
    }

    fn record(&self, case: &Case, signature: String, culprit: Option<(&Engine, &Opinion)>) -> Record {
        let witnesses = self.witnesses.get_or_init(|| {
            let others = if self.asks_all {
                oracle::inventory(&self.config).into_iter().filter_map(|(_, engine)| engine.ok()).collect()
            } else {
                oracle::resolve(&[testimony::BACKER.to_owned()], &Config::default()).unwrap_or_default()
            };
            let is_new = |other: &Engine| self.engines.iter().all(|engine| engine.name != other.name);
            self.engines.iter().cloned().chain(others.into_iter().filter(is_new)).map(Witness::new).collect()
        });
        testimony::record(case, signature, culprit, witnesses)
    }
}
