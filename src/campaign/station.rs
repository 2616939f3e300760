//! One thread's part of the pipeline: from cases to verdicts, and from divergences to files.
//! The `fuzz` command and the libFuzzer targets both drive it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::Instant;

use anyhow::Result;

use super::Event;
use super::counters::Counters;
use super::summary::{Finding, Moment, Summary};
use crate::case::{Case, Dialect};
use crate::corpus::{Added, Record, Store};
use crate::generate::Generator;
use crate::oracle::{Engine, Input, OUR_NAME, Opinion, Panel, Ruling, Verdict};
use crate::triage::{Budget, Divergence, Lab, Suspect, Triage};
use crate::wasm::Features;
use crate::wasm::ops::OpSet;

/// A case, and the generator that made it, if one did.
pub(crate) type Sourced = (Option<Generator>, Case);

/// What all the threads of a run have in common.
pub(crate) struct Shared<'a> {
    triage: Triage,
    store: Store,
    budget: Budget<'a>,
    seed: Option<u64>,
    started: Instant,
    counters: Mutex<Counters>,
    observe: &'a (dyn Fn(Event<'_>) + Sync),
}

impl<'a> Shared<'a> {
    pub fn new(
        triage: Triage,
        store: Store,
        budget: Budget<'a>,
        seed: Option<u64>,
        observe: &'a (dyn Fn(Event<'_>) + Sync),
    ) -> Shared<'a> {
        Shared { triage, store, budget, seed, started: Instant::now(), counters: Mutex::default(), observe }
    }

    fn counters(&self) -> MutexGuard<'_, Counters> {
        self.counters.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn is_stopped(&self) -> bool {
        self.budget.stop.load(Ordering::Relaxed)
    }

    /// The run so far, and the number of valid cases.
    pub fn moment(&self) -> (Moment, u64) {
        let (counters, seconds) = (self.counters(), self.started.elapsed().as_secs_f64());
        (Moment { seconds, cases: counters.cases, findings: counters.findings.len() as u64 }, counters.accepted)
    }

    pub fn summary(&self, features: Features, engines: &[Engine]) -> Summary {
        let (mut summary, hits) = (self.counters().summary(features), self.triage.hits());
        for engine in engines {
            summary.oracles.entry(engine.name.clone()).or_default().version = engine.version.clone();
        }
        Summary {
            seconds: self.started.elapsed().as_secs_f64(),
            known_hits: hits.by_signature.values().chain(hits.by_class.values()).sum(),
            known: hits.by_signature,
            known_classes: hits.by_class,
            unconfirmed: hits.unconfirmed,
            ..summary
        }
    }

    /// Returns the finding, unless another process has written its case meanwhile.
    fn keep(&self, record: Record, generator: Option<Generator>) -> Result<Option<Finding>> {
        let record = Record {
            generator: generator.map(|generator| generator.name().to_owned()),
            seed: generator.and(self.seed),
            ..record
        };
        let Added::New(path) = self.store.add(&record)? else { return Ok(None) };
        let finding = Finding {
            signature: record.signature,
            file: path.display().to_string(),
            seconds: self.started.elapsed().as_secs_f64(),
        };
        (self.observe)(Event::Finding(&finding));
        self.counters().findings.push(finding.clone());
        Ok(Some(finding))
    }
}

/// Something that may be a new finding.
pub(crate) struct Lead {
    generator: Option<Generator>,
    kind: LeadKind,
}

enum LeadKind {
    /// With the judge's place in the panel.
    Oracle(usize, Suspect),
    /// With its signature.
    Own(Case, String),
}

pub(crate) struct Hearing {
    pub leads: Vec<Lead>,
    /// For each case, a hash of what kind of case it is.
    pub novelties: Vec<u64>,
}

fn novelty(generator: Option<Generator>, ruling: &Ruling, dead: Option<&OpSet>, length: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    let fault = ruling
        .wasm_error()
        .map(|error| (error.section(), error.in_dead_code(), error.op().map(|op| std::mem::discriminant(&op.class))));
    // Any one of a valid module's dead instructions stands for it.
    let sample = dead.filter(|_| fault.is_none()).and_then(|dead| dead.one(length));
    (generator.map(Generator::name), ruling.rule(), fault, sample).hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Station {
    panel: Panel,
}

impl Station {
    pub fn start(engines: &[Engine]) -> Result<Station> {
        Ok(Station { panel: Panel::start(engines)? })
    }

    /// Fails if an oracle has stopped working.
    pub fn check(&self) -> Result<()> {
        self.panel.check()
    }

    /// Has every oracle judge the cases, and sets aside the divergences whose cause is known. A case `is_fresh` if no
    /// other station has had it.
    pub fn hear(&mut self, shared: &Shared<'_>, cases: &[Sourced], is_fresh: bool) -> Hearing {
        let Panel { referee, judges } = &mut self.panel;
        let rule = |(_, case): &Sourced| {
            (
                referee.rule(Input::of(case)),
                matches!(case.dialect, Dialect::Wasm(_)).then(|| *referee.validator.dead_ops()),
            )
        };
        let rulings: Vec<(Ruling, Option<OpSet>)> = cases.iter().map(rule).collect();
        let inputs: Vec<_> =
            cases.iter().zip(&rulings).map(|((_, case), (ruling, _))| (Input::of(case), ruling)).collect();
        let opinions: Vec<Vec<Opinion>> = judges.iter_mut().map(|judge| judge.hear_all(referee, &inputs)).collect();
        let mut hearing = Hearing { leads: Vec::new(), novelties: Vec::with_capacity(cases.len()) };
        if shared.is_stopped() {
            return hearing;
        }
        {
            let mut counters = shared.counters();
            judges
                .iter()
                .zip(&opinions)
                .for_each(|(judge, opinions)| counters.count_opinions(&judge.engine.name, opinions));
            for (nth, ((generator, case), (ruling, dead))) in cases.iter().zip(&rulings).enumerate() {
                if is_fresh {
                    counters.count_case(*generator, ruling, dead.as_ref());
                }
                if dead.is_none()
                    && opinions.iter().any(|opinions| !matches!(opinions[nth].verdict, Verdict::Abstain(_)))
                {
                    counters.spirv.get_or_insert_default().record(&case.bytes, ruling.spirv_error());
                }
            }
        }
        for (nth, (&(generator, ref case), (ruling, dead))) in cases.iter().zip(&rulings).enumerate() {
            hearing.novelties.push(novelty(generator, ruling, dead.as_ref(), case.bytes.len()));
            let diverging: Vec<usize> = (0..judges.len()).filter(|&place| opinions[place][nth].diverges).collect();
            for (earlier, &place) in diverging.iter().enumerate() {
                let opinion = &opinions[place][nth];
                let shares_fault = |&other: &usize| {
                    judges[other].engine.family == judges[place].engine.family
                        && opinions[other][nth].verdict.word() == opinion.verdict.word()
                };
                if !diverging[..earlier].iter().any(shares_fault) {
                    let suspect = shared.triage.examine(
                        &mut Lab { judge: &mut judges[place], referee },
                        Divergence::new(case, opinion.clone()),
                    );
                    hearing
                        .leads
                        .extend(suspect.map(|suspect| Lead { generator, kind: LeadKind::Oracle(place, suspect) }));
                }
            }
            // If an oracle sides with the construction, that divergence is the better case: it can be reduced.
            let is_covered = diverging
                .iter()
                .any(|&place| matches!(opinions[place][nth].verdict, Verdict::Accept | Verdict::Reject(_)));
            let own = Triage::own_fault(case, ruling).filter(|_| is_fresh && !is_covered);
            hearing.leads.extend(own.map(|signature| Lead { generator, kind: LeadKind::Own(case.clone(), signature) }));
        }
        hearing
    }

    /// Reduces each lead and writes the new ones to the corpus. One that is cut short stays there, pending.
    pub fn follow(&mut self, shared: &Shared<'_>, leads: Vec<Lead>) -> Result<Vec<Finding>> {
        let Panel { referee, judges } = &mut self.panel;
        let mut findings = Vec::new();
        for Lead { generator, kind } in leads {
            let (pending, record) = match kind {
                LeadKind::Oracle(place, suspect) => {
                    let mut lab = Lab { judge: &mut judges[place], referee };
                    // An earlier lead may have had the same cause.
                    let Some(suspect) = shared.triage.reconsider(&mut lab, suspect) else { continue };
                    let pending = shared.store.save_pending(&suspect.divergence.case, &lab.judge.engine.name)?;
                    if shared.budget.is_spent() {
                        continue;
                    }
                    (pending, shared.triage.investigate(&mut lab, &suspect, &shared.budget)?)
                }
                LeadKind::Own(_, signature) if shared.triage.recognise_own(&signature) => continue,
                LeadKind::Own(case, signature) => (
                    shared.store.save_pending(&case, OUR_NAME)?,
                    Some(shared.triage.investigate_own(referee, &case, signature, &shared.budget)),
                ),
            };
            if shared.is_stopped() {
                continue;
            }
            findings.extend(record.map(|record| shared.keep(record, generator)).transpose()?.flatten());
            pending.done();
        }
        Ok(findings)
    }

    /// Follows what an earlier run left unreduced for this station's oracles, and if asked for our own validators.
    pub fn take_up_pending(&mut self, shared: &Shared<'_>, with_own: bool) -> Result<()> {
        for (pending, case, oracle) in shared.store.pending() {
            if (with_own && oracle == OUR_NAME) || self.panel.judges.iter().any(|judge| judge.engine.name == oracle) {
                let leads = self.hear(shared, &[(None, case)], oracle == OUR_NAME).leads;
                self.follow(shared, leads)?;
                self.check()?;
                if !shared.budget.is_spent() {
                    pending.done();
                }
            }
        }
        Ok(())
    }
}
