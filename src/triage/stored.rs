//! The cases of the corpus: which of them still cover something, and how their records are made and revised.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cover::{Cover, Pattern};

use super::known::{Entry, Hangs, Origin};
use super::subject::patience_for;

use super::traits::Sort;
use super::{Divergence, Finding, Triage};
use crate::case::Case;
use crate::generate::checklist;
use crate::oracle::{Asked, Comparison, Hosting, Input, Verdict, VerdictKind};

/// A case of the corpus whose oracle is still listed as diverging.
#[derive(Clone)]
pub(crate) struct StoredCase {
    pub case: Case,
    pub signature: String,
    /// The signature's oracle, its family and its wrong verdict.
    pub oracle: String,
    pub family: String,
    pub verdict: VerdictKind,
    pub cover: Option<Cover>,
}

impl StoredCase {
    /// A new case, as the other engines of its family see it.
    pub fn of(finding: &Finding) -> Option<StoredCase> {
        let (engine, comparison) = finding.diverging.as_ref()?;
        Some(StoredCase {
            case: finding.case.clone(),
            signature: finding.signature.clone(),
            oracle: engine.name.clone(),
            family: engine.family.clone(),
            verdict: comparison.verdict.kind()?,
            cover: finding.cover.clone(),
        })
    }
}

impl Triage {
    /// Asks about each stored module of this engine or its family. A case that it gets right covers nothing.
    pub fn load(&mut self, stored: &[StoredCase]) -> Asked<()> {
        let mut checklists: HashMap<_, Arc<HashSet<String>>> = HashMap::new();
        for stored in stored {
            self.taken.insert(stored.signature.clone());
            let Some(divergence) = self.divergence_on(stored)? else { continue };
            if let Some(cover) = &stored.cover {
                let ids = |features| Arc::new(checklist::probes(features).iter().map(checklist::Probe::id).collect());
                let other = cover.checklist.filter(|&features| Some(features) != self.subject.features);
                self.subject.entries.push(Entry {
                    wording: Some(divergence.wording.clone()),
                    other_checklist: other
                        .map(|features| Arc::clone(checklists.entry(features).or_insert_with(|| ids(features)))),
                    ..Entry::new(stored.signature.clone(), Origin::Stored, cover.clone())
                });
            }
            if stored.cover.as_ref().is_none_or(|cover| cover.checklist.is_none()) {
                self.unrecorded.push((stored.clone(), divergence));
            }
        }
        self.subject.hangs = Hangs::of(&self.subject.entries);
        Ok(())
    }

    /// Takes over a new case of another engine of the family, if this one goes wrong on its module too.
    pub fn share(&mut self, case: &StoredCase) -> Asked<()> {
        match self.divergence_on(case)? {
            Some(divergence) => self.adopt(case, divergence, Origin::Unwritten).map(drop),
            None => Ok(()),
        }
    }

    fn divergence_on(&mut self, stored: &StoredCase) -> Asked<Option<Divergence>> {
        let runner = &mut self.subject.runner;
        let is_own = stored.oracle == runner.engine.name || stored.family == runner.engine.family;
        let Some(dialect) = runner.engine.dialect_for(stored.case.dialect).filter(|_| is_own) else { return Ok(None) };
        let input = Input { bytes: &stored.case.bytes, dialect };
        // Nothing could end a hang in this process, so there it is taken on trust.
        let comparison = if stored.verdict == VerdictKind::Timeout && runner.hosting() == Hosting::InProcess {
            Comparison::wrong(dialect, runner.in_house.validate(input), Verdict::Timeout)
        } else {
            runner.compare(input, patience_for(stored.verdict))?
        };
        let are_outcomes =
            comparison.verdict.is_outcome() && matches!(stored.verdict, VerdictKind::Result | VerdictKind::Trap);
        let is_same = comparison.diverges && (are_outcomes || comparison.verdict.kind() == Some(stored.verdict));
        Ok(is_same.then(|| Divergence::new(&stored.case, comparison)))
    }

    /// Makes an entry for a stored case as if this run had found it, and returns its number.
    fn adopt(&mut self, stored: &StoredCase, own: Divergence, origin: Origin) -> Asked<usize> {
        // A wrong outcome is blamed on what is left of the module, and an older release may have left more.
        let (case, own) = if own.is_of_run() { self.shrink(&own)? } else { (own.case.clone(), own) };
        let mut found = self.diagnose(case, own)?;
        found.cause.widen(&mut self.subject)?;
        let entry =
            Entry { causes: vec![found.cause], ..Entry::new(stored.signature.clone(), origin, Cover::default()) };
        self.subject.entries.push(entry);
        self.extend(self.subject.entries.len() - 1, found.patterns)?;
        Ok(self.subject.entries.len() - 1)
    }

    /// Works out what the cases without a record would cover, unless that is done. Returns whether there is more now.
    pub(super) fn diagnose_unrecorded(&mut self) -> Asked<bool> {
        if std::mem::replace(&mut self.has_diagnosed_unrecorded, true) {
            return Ok(false);
        }
        for (stored, own) in self.unrecorded.clone() {
            let only_probes = stored.cover.is_some();
            if !only_probes || self.has_checklist() {
                self.adopt(&stored, own, Origin::Unrecorded { only_probes })?;
            }
        }
        Ok(!self.unrecorded.is_empty())
    }

    /// Whether the checklist is a part of this engine's runs. A compiler's validator is another oracle.
    pub fn has_checklist(&self) -> bool {
        self.subject.features.is_some() && !self.engine().stages.compiles
    }

    /// Completes the records of the new cases. Unless the run has already put the `whole_checklist` through triage, that
    /// is done now, but only for the sake of those cases, and only if it takes seconds.
    pub fn complete_records(&mut self, whole_checklist: bool) -> Asked<()> {
        let is_quick = self.subject.runner.hosting() != Hosting::Command;
        let is_incomplete = |entry: &Entry| entry.origin == Origin::New && entry.cover.checklist.is_none();
        if !self.subject.entries.iter().any(is_incomplete) || !self.has_checklist() || !(whole_checklist || is_quick) {
            return Ok(());
        }
        if !whole_checklist {
            self.assign_wrong_probes(&[])?;
        }
        for (nth, entry) in self.subject.entries.iter_mut().enumerate().filter(|(_, entry)| is_incomplete(entry)) {
            entry.cover.checklist = self.subject.features;
            self.changed.insert(nth);
        }
        Ok(())
    }

    /// Lists each wrong probe in the case that it belongs to, and returns how many belong to none. `earlier` has what the
    /// first entries covered before, which stays with them.
    fn assign_wrong_probes(&mut self, earlier: &[Entry]) -> Asked<u64> {
        let (hits, known) = (self.hits.clone(), self.subject.entries.len());
        let rows = Vec::from_iter(0..self.subject.survey().rows.len());
        let outcome = self.subject.wrong_probes(&rows, VerdictKind::Accept).and_then(|wrong| {
            wrong.iter().try_for_each(|wrong| {
                let Some(rest) = self.unless_known(wrong)? else { return Ok(()) };
                let (profile, id) = (wrong.profile(), wrong.probe.as_deref().unwrap_or_default());
                match earlier.iter().position(|entry| entry.has_probe(wrong.verdict(), id, &profile)) {
                    Some(entry) => {
                        self.diagnose(rest.case.clone(), rest).and_then(|found| self.join(entry, found.patterns, wrong))
                    }
                    None => self.find_case(&rest, Origin::Unwritten).map(drop),
                }
            })
        });
        // The other causes were learnt only to get past their probes. A run with the checklist will report them.
        let strays: Vec<Entry> = self.subject.entries.drain(known..).collect();
        let count = strays.iter().filter_map(|entry| self.hits.by_signature.get(&entry.signature)).sum();
        strays.iter().for_each(|entry| _ = self.taken.remove(&entry.signature));
        (self.hits, self.subject.hangs) = (hits, Hangs::of(&self.subject.entries));
        outcome.map(|()| count)
    }

    /// The records of this engine's cases as they should be today, by their place in `stored`. Also returns how many wrong
    /// probes belong to no case.
    pub fn revise(&mut self, stored: &[StoredCase]) -> Asked<(Vec<(usize, Cover)>, u64)> {
        let (mut live, mut earlier, name) = (Vec::new(), Vec::new(), self.engine().name.clone());
        for (place, case) in stored.iter().enumerate().filter(|(_, case)| case.oracle == name) {
            self.taken.insert(case.signature.clone());
            live.extend(self.divergence_on(case)?.map(|own| (place, own)));
        }
        // A hang goes first, so that the experiments on the others can avoid it.
        live.sort_by_key(|(_, own)| !own.is_hang());
        for (place, own) in &live {
            let old = Entry::new(String::new(), Origin::Stored, stored[*place].cover.clone().unwrap_or_default());
            let mut patterns = Vec::new();
            for pattern in &old.cover.patterns {
                patterns.extend(self.still_holds(pattern, &old, own)?.then(|| pattern.clone()));
            }
            let entry = self.adopt(&stored[*place], own.clone(), Origin::Unwritten)?;
            self.extend(entry, patterns)?;
            // No guess adds to a record that is whole.
            self.subject.entries[entry].causes.retain(|_| old.cover.checklist.is_none());
            earlier.push(old);
        }
        let checklist = self.subject.features.filter(|_| self.has_checklist() && !live.is_empty());
        let strays = if checklist.is_some() { self.assign_wrong_probes(&earlier)? } else { 0 };
        let covers = self.subject.entries.iter().map(|entry| Cover { checklist, ..entry.cover.clone() });
        Ok((live.iter().map(|(place, _)| *place).zip(covers).collect(), strays))
    }

    /// False if the case's crash has moved, or the engine is now right on a probe that the pattern of `entry` stood for.
    fn still_holds(&mut self, pattern: &Pattern, entry: &Entry, own: &Divergence) -> Asked<bool> {
        if let Some(site) = pattern.needs.name(Sort::Site) {
            return Ok(Some(site) == own.comparison.site());
        }
        let survey = self.subject.survey();
        let mut rows = survey.matching(pattern.verdict, &pattern.needs);
        rows.retain(|&nth| entry.has_probe(pattern.verdict, &survey.rows[nth].probe.id(), &survey.rows[nth].profile));
        Ok(self.subject.find_probe(&rows, pattern.verdict, |_, answer| answer.is_right())?.is_none())
    }
}
