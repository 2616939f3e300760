//! Settles the suspects of one loop, one after another, and keeps the files of those that are not settled yet.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::checklist_features;
use super::findings::Findings;
use super::lane::Board;
use super::suspect::{Evidence, Suspect};
use crate::case::Case;
use crate::config::KnownClass;
use crate::generate::Generator;
use crate::interrupt::Interrupt;
use crate::oracle::{Asked, Comparison, Engine, InHouse, NoAnswer, OUR_NAME, Verdict};
use crate::sync::lock;
use crate::triage::{Divergence, Outcome, StoredCase, Triage, own_fault, own_finding};
use crate::wasm::Features;

pub(crate) struct Investigator {
    board: Board,
    /// One for each engine of the board.
    triages: Vec<Triage>,
    findings: Arc<Mutex<Findings>>,
    interrupt: Interrupt,
    /// Whether every probe of the checklist has been through triage.
    pub(super) has_had_checklist: bool,
    /// Whether time has run out on a suspect.
    has_unsettled: bool,
}

/// What has become of a suspect.
enum State {
    Settled,
    /// The engine now gives no verdict on a module that an earlier run saved, for this reason.
    Abstained(String),
}

impl Investigator {
    /// An engine's checklist is for its own features, within `features`.
    pub fn new(
        board: &Board,
        features: Option<Features>,
        classes: &[KnownClass],
        findings: &Arc<Mutex<Findings>>,
        interrupt: &Interrupt,
    ) -> Result<Investigator> {
        let triage = |engine: &Engine| Triage::new(engine, checklist_features(engine, features), classes, interrupt);
        Ok(Investigator {
            triages: board.engines.iter().map(triage).collect::<Result<_>>()?,
            board: board.clone(),
            findings: Arc::clone(findings),
            interrupt: interrupt.clone(),
            has_had_checklist: false,
            has_unsettled: false,
        })
    }

    pub(super) fn set_baseline(&mut self, baseline: &Engine) -> Result<()> {
        self.triages.iter_mut().try_for_each(|triage| triage.set_baseline(baseline))
    }

    pub fn set_interrupt(&mut self, interrupt: &Interrupt) {
        self.triages.iter_mut().for_each(|triage| triage.set_interrupt(interrupt.clone()));
        self.interrupt = interrupt.clone();
    }

    /// Finds out which stored cases still cover something. This must come before any lane starts.
    pub fn load_stored(&mut self) -> Asked<()> {
        let stored = lock(&self.findings).stored.clone();
        self.triages.iter_mut().try_for_each(|triage| triage.load(&stored))?;
        self.publish_hangs();
        Ok(())
    }

    /// Goes on with what earlier runs left unfinished for these engines, and if asked, for the in-house validators.
    pub fn resume_pending(&mut self, with_own: bool) -> Result<()> {
        for engine in (0..self.triages.len()).map(Some).chain(with_own.then_some(None)) {
            let (saved, problems) = lock(&self.findings).pending.load(&self.name(engine));
            lock(&self.findings).warnings.extend(problems);
            for (file, evidence) in saved {
                self.settle(Suspect { file: Some(file), ..Suspect::new(engine, evidence) })?;
            }
        }
        self.publish(None)
    }

    fn name(&self, engine: Option<usize>) -> String {
        engine.map_or(OUR_NAME, |place| &self.board.engines[place].name).to_owned()
    }

    /// Deals with a suspect, and with the divergences that turn up on the way.
    pub fn settle(&mut self, suspect: Suspect) -> Result<()> {
        let (engine, generator) = (suspect.engine, suspect.generator);
        self.settle_one(suspect)?;
        while let Some(lead) = engine.and_then(|place| self.triages[place].next_lead()) {
            self.settle_one(Suspect { generator, ..Suspect::new(engine, lead.into()) })?;
        }
        Ok(())
    }

    fn settle_one(&mut self, mut suspect: Suspect) -> Result<()> {
        let name = self.name(suspect.engine);
        let outcome = match suspect.engine {
            Some(place) => self.examine(place, &mut suspect),
            None => self.examine_own(&suspect).map(|()| State::Settled),
        };
        let pending = &mut lock(&self.findings).pending;
        match outcome.map_err(anyhow::Error::downcast::<NoAnswer>) {
            Ok(State::Settled) => suspect.file.iter().for_each(|file| pending.resolve(file)),
            Ok(State::Abstained(reason)) => {
                let file = suspect.file.map_or_else(|| pending.save(&name, &suspect.evidence), Ok)?;
                pending.explain(&file, &format!("It now abstains ({reason}). Delete the file if that is right."));
            }
            Err(Ok(no_answer)) => {
                self.has_unsettled = true;
                let smaller =
                    suspect.engine.and_then(|place| self.triages[place].unfinished.take()).map(Evidence::from);
                if smaller.is_some() || suspect.file.is_none() {
                    let file = pending.save(&name, smaller.as_ref().unwrap_or(&suspect.evidence))?;
                    suspect
                        .file
                        .iter()
                        .filter(|&earlier| *earlier != file)
                        .for_each(|earlier| pending.resolve(earlier));
                }
                if let NoAnswer::Broken(_) = no_answer {
                    return Err(no_answer.into());
                }
            }
            Err(Err(error)) => return Err(error),
        }
        Ok(())
    }

    fn examine(&mut self, place: usize, suspect: &mut Suspect) -> Result<State> {
        let (triage, case) = (&mut self.triages[place], suspect.evidence.case());
        // A lane that was ahead of triage did not know of the hang yet. Its answer must count for no more than none.
        if !triage.hangs().is_empty() && (suspect.generator.is_some() || suspect.file.is_some()) {
            let probe =
                if let Evidence::Diverged(divergence) = &suspect.evidence { divergence.probe.as_deref() } else { None };
            if triage.hangs().withholding(case, &InHouse::verdict_on(case), probe).is_some() {
                return Ok(State::Settled);
            }
        }
        match &suspect.evidence {
            Evidence::Diverged(divergence) => {
                let Some(rest) = triage.unless_known(divergence)? else { return Ok(State::Settled) };
                self.investigate(place, rest, suspect)?;
            }
            Evidence::FailedOnce(case, verdict) => {
                let comparison = Comparison::wrong(case.dialect, InHouse::verdict_on(case), verdict.clone());
                self.keep_unrepeated(place, Divergence::new(case, comparison), suspect)?;
            }
            Evidence::Unanswered(case) | Evidence::Own(case) => {
                let comparison = triage.compare(case)?;
                suspect.evidence = match (&comparison.verdict, &comparison.first_failure) {
                    _ if comparison.diverges => Divergence::new(case, comparison).into(),
                    (_, Some(failure)) => Evidence::FailedOnce(case.clone(), (**failure).clone()),
                    (Verdict::Abstain(reason), _) if comparison.disregarded.is_none() => {
                        return Ok(State::Abstained(reason.clone()));
                    }
                    _ => return Ok(State::Settled),
                };
                return self.examine(place, suspect);
            }
        }
        Ok(State::Settled)
    }

    fn investigate(&mut self, place: usize, divergence: Divergence, suspect: &mut Suspect) -> Result<()> {
        // A run that is killed now must not lose it. A probe comes again in the next run.
        if suspect.file.is_none() && (divergence.probe.is_none() || divergence.verdict().is_failure()) {
            let (name, evidence) = (self.name(Some(place)), divergence.clone().into());
            suspect.file = Some(lock(&self.findings).pending.save(&name, &evidence)?);
        }
        match self.triages[place].investigate(&divergence)? {
            Outcome::Settled => self.publish(suspect.generator),
            Outcome::Unrepeated => self.keep_unrepeated(place, divergence, suspect),
        }
    }

    fn keep_unrepeated(&mut self, place: usize, divergence: Divergence, suspect: &Suspect) -> Result<()> {
        let module = divergence.case.bytes.clone();
        let unrepeated = self.triages[place].unrepeated(divergence, || lock(&suspect.history).before(&module))?;
        let findings = &mut *lock(&self.findings);
        let seconds = findings.seconds();
        findings.unconfirmed.keep(findings.store.dir(), &self.board.engines[place].name, unrepeated, seconds)
    }

    fn examine_own(&mut self, suspect: &Suspect) -> Result<()> {
        let case: &Case = suspect.evidence.case();
        let Some(signature) = own_fault(case, &InHouse::verdict_on(case)) else { return Ok(()) };
        let mut findings = lock(&self.findings);
        let is_stored = findings.stored.iter().any(|stored| stored.signature == signature);
        let seen: &mut BTreeMap<String, u64> = &mut findings.hits.entry(OUR_NAME.to_owned()).or_default().by_signature;
        let (number, hits) = (seen.len(), seen.entry(signature).or_default());
        *hits += 1;
        if *hits == 1
            && !is_stored
            && let Some(finding) = own_finding(case, &self.interrupt)
        {
            findings.save((OUR_NAME.to_owned(), number), finding, suspect.generator)?;
        }
        Ok(())
    }

    /// Writes the cases that are new or have changed, and tells the lanes and the summary what triage knows.
    pub fn publish(&mut self, generator: Option<Generator>) -> Result<()> {
        for place in 0..self.triages.len() {
            let (name, triage) = (self.name(Some(place)), &mut self.triages[place]);
            if self.has_had_checklist && !self.has_unsettled {
                triage.complete_records(true)?;
            }
            lock(&self.findings).hits.insert(name.clone(), triage.hits.clone());
            for (number, finding) in triage.changed_cases() {
                let shared = StoredCase::of(&finding);
                if lock(&self.findings).save((name.clone(), number), finding, generator)? {
                    let mut others = self.triages.iter_mut().enumerate().filter(|(other, _)| *other != place);
                    allow_out_of_time(
                        others.try_for_each(|(_, other)| shared.as_ref().map_or(Ok(()), |it| other.share(it))),
                    )?;
                }
            }
        }
        self.publish_hangs();
        Ok(())
    }

    fn publish_hangs(&self) {
        *lock(&self.board.hangs) = self.triages.iter().map(|triage| triage.hangs().clone()).collect();
    }

    /// Completes the records of the new cases, as far as time allows.
    pub fn finish(&mut self) -> Result<()> {
        for place in (0..self.triages.len()).filter(|_| !self.has_had_checklist).collect::<Vec<_>>() {
            allow_out_of_time(self.triages[place].complete_records(false))?;
            while let Some(lead) = self.triages[place].next_lead() {
                self.settle(Suspect::new(Some(place), lead.into()))?;
            }
        }
        self.publish(None)
    }
}

/// For work that a later run makes up for.
pub(super) fn allow_out_of_time(outcome: Asked<()>) -> Result<()> {
    match outcome {
        Err(broken @ NoAnswer::Broken(_)) => Err(broken.into()),
        _ => Ok(()),
    }
}
