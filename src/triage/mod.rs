//! From a flood of divergences to one reduced, confirmed case for each cause.
//!
//! Two questions are kept apart. Whether a divergence is *known* is decided by the records of the cases, on evidence about
//! that very module (`cover`, `explain`). Which *cause* a new one has is a guess (`cause`), and decides no exit status.
//!
//! A divergence that is not known goes through these steps:
//!
//! 1. `shrink` reduces it. It must keep the verdict and our error, and must not gain what a record needs. A crash on the
//!    way is triaged too.
//! 2. `diagnose` finds what the fault needs, with stand-ins and the checklist. A pattern begins with the traits of the
//!    reduced module. It loses a trait only if the engine gets wrong every probe that it then matches, so a probe that was
//!    right stays watched. A fault in dead code is tried in live code too.
//! 3. It joins a case of the same run that probably has the same cause, whose record then grows.
//! 4. Otherwise `confirm` has two fresh engines each repeat a wrong verdict eight times, or a crash once. A hang is
//!    repeated once, with the whole timeout.
//!
//! A divergence that fails the last step makes no case. If it comes back after the modules that preceded it, it is a bug
//! of state. Otherwise the engine is unsteady: each answer then counts only as the majority of three, and a case needs 40
//! repeats out of 48.

mod cause;
mod confirm;
mod constructs;
mod cover;
mod cure;
mod declared;
mod diagnose;
mod explain;
mod finding;
mod investigate;
mod known;
mod minimize;
mod nearest;
mod own_fault;
mod scope;
mod shrink;
mod signature;
mod sizes;

mod stored;
mod subject;
mod summary;
mod survey;
#[cfg(test)]
mod tests;
mod traits;
mod wording;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

pub(crate) use self::cover::{Cover, Pattern};
use self::explain::{Explanation, explain};
pub(crate) use self::finding::{Divergence, Finding, Severity, Unrepeated};
pub(crate) use self::known::Hangs;
use self::known::Origin;
pub(crate) use self::minimize::minimize;
pub(crate) use self::own_fault::{own_fault, own_finding};
pub(crate) use self::signature::{Signature, probable_group};
pub(crate) use self::stored::StoredCase;
use self::subject::Subject;
pub(crate) use self::wording::Wording;
use crate::case::Case;
use crate::config::KnownClass;
use crate::interrupt::Interrupt;
use crate::oracle::{Asked, Comparison, Engine, Input, Patience, Runner, VerdictKind};
use crate::wasm::Features;

/// A larger module is reduced before any experiment, each of which would have to parse it.
const LARGEST_TO_EDIT: usize = 256 << 10;
/// For so many of an engine's unrepeated divergences, the modules before them are searched for the reason.
const MOST_HISTORY_SEARCHES: usize = 3;
/// Under this name are counted the divergences that the baseline has too.
const BASELINE: &str = "the baseline does the same";

/// How often each known cause was seen.
#[derive(Clone, Default)]
pub(crate) struct Hits {
    pub by_signature: BTreeMap<String, u64>,
    /// By `oracle: reason`.
    pub by_class: BTreeMap<String, u64>,
    /// The signatures of the stored cases that would probably have covered something, had they had a whole record.
    pub unrecorded: BTreeSet<String>,
}

/// What an investigation came to.
pub(crate) enum Outcome {
    /// It is counted. It may have made a case, or joined one of this run.
    Settled,
    /// A fresh engine does not always repeat it.
    Unrepeated,
}

/// The triage of one engine. It gives the same results for the same divergences in the same order.
pub(crate) struct Triage {
    subject: Subject,
    classes: Vec<KnownClass>,
    /// The signatures of the corpus, which a new case must not have.
    taken: BTreeSet<String>,
    /// The stored cases that lack a record or a part of it, each with the divergence on its module.
    unrecorded: Vec<(StoredCase, Divergence)>,
    has_diagnosed_unrecorded: bool,
    history_searches: usize,
    /// The entries whose records have changed since [`Triage::changed_cases`] was last called.
    changed: BTreeSet<usize>,
    pub hits: Hits,
    /// If an investigation ran out of time, the smallest divergence that it had reached.
    pub unfinished: Option<Divergence>,
}

impl Triage {
    /// `features` are those of the engine's checklist, if it has one.
    pub fn new(
        engine: &Engine,
        features: Option<Features>,
        classes: &[KnownClass],
        interrupt: &Interrupt,
    ) -> Result<Triage> {
        classes.iter().try_for_each(declared::check)?;
        Ok(Triage {
            subject: Subject::new(Runner::start(engine, interrupt)?, features),
            classes: classes.iter().filter(|class| class.oracle == engine.name).cloned().collect(),
            taken: BTreeSet::new(),
            unrecorded: Vec::new(),
            has_diagnosed_unrecorded: false,
            history_searches: 0,
            changed: BTreeSet::new(),
            hits: Hits::default(),
            unfinished: None,
        })
    }

    /// From now on, a divergence is new only if this engine does not give the same answer.
    pub fn set_baseline(&mut self, engine: &Engine) -> Result<()> {
        let baseline = Triage::new(engine, self.subject.features, &[], &self.subject.runner.interrupt)?;
        self.subject.baseline = Some(Box::new(baseline));
        Ok(())
    }

    pub fn engine(&self) -> &Engine {
        &self.subject.runner.engine
    }

    pub fn set_interrupt(&mut self, interrupt: Interrupt) {
        self.subject.runner.interrupt = interrupt;
    }

    pub fn hangs(&self) -> &Hangs {
        &self.subject.hangs
    }

    /// Asks about a module that has yet to be answered.
    pub fn compare(&mut self, case: &Case) -> Asked<Comparison> {
        self.subject.runner.compare(Input::of(case), Patience::Confirming)
    }

    /// A divergence that turned up in an experiment about another.
    pub fn next_lead(&mut self) -> Option<Divergence> {
        self.subject.leads.pop_front()
    }

    /// Counts the divergence if it is known. Otherwise returns what is to be investigated.
    pub fn unless_known(&mut self, divergence: &Divergence) -> Asked<Option<Divergence>> {
        let is_own_module = |(stored, own): &&(StoredCase, Divergence)| {
            stored.cover.is_none()
                && own.case.bytes == divergence.case.bytes
                && own.is_repeated_in(&divergence.comparison)
        };
        if let Some((stored, _)) = self.unrecorded.iter().find(is_own_module) {
            *self.hits.by_signature.entry(stored.signature.clone()).or_default() += 1;
            return Ok(None);
        }
        // A hang that the baseline has too must be investigated all the same, so that its like can be withheld.
        if !divergence.is_hang() && self.subject.baseline_agrees(divergence, Patience::Once)? {
            self.count_class(BASELINE);
            return Ok(None);
        }
        if self.is_declared(divergence, false)? {
            return Ok(None);
        }
        match explain(&mut self.subject, divergence)? {
            Explanation::Known(entry) => self.count(entry, divergence),
            Explanation::Unknown(rest) => return Ok(Some(*rest)),
        }
        Ok(None)
    }

    fn is_declared(&mut self, divergence: &Divergence, is_reduced: bool) -> Asked<bool> {
        for nth in 0..self.classes.len() {
            if declared::matches(&self.classes[nth], &mut self.subject, divergence, is_reduced)? {
                self.count_class(&self.classes[nth].reason.clone());
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn count_class(&mut self, reason: &str) {
        *self.hits.by_class.entry(format!("{}: {reason}", self.subject.runner.engine.name)).or_default() += 1;
    }

    /// Counts a divergence for an entry. If it is a probe, the cases of this run that explain it list it.
    fn count(&mut self, entry: usize, divergence: &Divergence) {
        let entries = &mut self.subject.entries;
        *self.hits.by_signature.entry(entries[entry].signature.clone()).or_default() += 1;
        if let Origin::Unrecorded { .. } = entries[entry].origin {
            self.hits.unrecorded.insert(entries[entry].signature.clone());
        }
        let Some(id) = &divergence.probe else { return };
        let (profile, verdict) = (divergence.profile(), divergence.verdict());
        for (nth, other) in entries.iter_mut().enumerate().filter(|(_, it)| it.origin != Origin::Stored) {
            // A probe may be wrong for two causes, and must stay covered when one of them is fixed.
            let has_it = nth == entry || other.patterns_for(divergence).any(|it| profile.has_all(&it.needs));
            if has_it && !other.has_probe(verdict, id, &profile) {
                other.cover.probes.insert(cover::probe_line(verdict, id));
                self.changed.insert(nth);
            }
        }
        if verdict == VerdictKind::Timeout {
            self.subject.hangs = Hangs::of(entries);
        }
    }

    /// The cases of this run that are new or have changed since the last call, with their numbers.
    pub fn changed_cases(&mut self) -> Vec<(usize, Finding)> {
        let with_cover = |nth: usize| {
            let entry = self.subject.entries.get(nth).filter(|entry| entry.origin == Origin::New)?;
            Some((nth, Finding { cover: Some(entry.cover.clone()), ..entry.finding.clone()? }))
        };
        std::mem::take(&mut self.changed).into_iter().filter_map(with_cover).collect()
    }

    /// Looks for the reason why a fresh engine does not repeat a divergence, in the modules that came before it.
    pub fn unrepeated(&mut self, divergence: Divergence, history: impl FnOnce() -> Vec<Case>) -> Asked<Unrepeated> {
        self.history_searches += 1;
        let runner = &mut self.subject.runner;
        let mut before = None;
        if self.history_searches <= MOST_HISTORY_SEARCHES {
            before = confirm::modules_that_set_it_off(runner, &divergence, &history())?;
            self.subject.is_unsteady |= before.is_none();
            // Its state may be as wrong as that of the process that diverged.
            *runner = runner.fresh()?;
        }
        Ok(Unrepeated { divergence, before })
    }
}
