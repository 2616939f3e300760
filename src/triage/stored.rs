//! The cases of the corpus: which of them still cover something, and how their records are made and revised.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cover::{Cover, probe_line};
use super::explain::{Explanation, explain};
use super::known::{Entry, Hangs, Origin};
use super::subject::patience_for;
use super::survey::ProbeAnswer;
use super::traits::Sort;
use super::wording::Wording;
use super::{Divergence, Finding, Triage, diagnose};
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
                    wording: Some(Wording::of(&divergence.comparison)),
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
        let mut found = self.diagnose(own.case.clone(), own)?;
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
            self.assign_wrong_probes()?;
        }
        for (nth, entry) in self.subject.entries.iter_mut().enumerate().filter(|(_, entry)| is_incomplete(entry)) {
            entry.cover.checklist = self.subject.features;
            self.changed.insert(nth);
        }
        Ok(())
    }

    /// Lists each wrong probe in the case that it belongs to. Returns how many belong to none.
    fn assign_wrong_probes(&mut self) -> Asked<usize> {
        let (hits, known) = (self.hits.clone(), self.subject.entries.len());
        let rows = Vec::from_iter(0..self.subject.survey().rows.len());
        let outcome = self.subject.wrong_probes(&rows, VerdictKind::Accept).and_then(|wrong| {
            wrong.iter().try_for_each(|wrong| match self.unless_known(wrong)? {
                Some(rest) => self.find_case(&rest, Origin::Unwritten).map(drop),
                None => Ok(()),
            })
        });
        // The other causes were learnt only to get past their probes. A run with the checklist will report them.
        let strays: Vec<Entry> = self.subject.entries.drain(known..).collect();
        let count = strays.iter().filter_map(|entry| self.hits.by_signature.get(&entry.signature)).sum::<u64>();
        strays.iter().for_each(|entry| _ = self.taken.remove(&entry.signature));
        (self.hits, self.subject.hangs) = (hits, Hangs::of(&self.subject.entries));
        outcome.map(|()| count as usize)
    }

    /// The records of this engine's cases as they should be today, by their place in `stored`. Also returns how many wrong
    /// probes belong to no case.
    pub fn revise(&mut self, stored: &[StoredCase]) -> Asked<(Vec<(usize, Cover)>, usize)> {
        let mut live = Vec::new();
        for (place, case) in
            stored.iter().enumerate().filter(|(_, case)| case.oracle == self.engine().name).collect::<Vec<_>>()
        {
            self.taken.insert(case.signature.clone());
            live.extend(self.divergence_on(case)?.map(|own| (place, own)));
        }
        // A hang goes first, so that the others' experiments can avoid it.
        live.sort_by_key(|(_, own)| own.verdict() != VerdictKind::Timeout);
        for (place, own) in &live {
            match &stored[*place].cover {
                Some(cover) if cover.checklist.is_some() || !self.has_checklist() => {
                    self.renew(&stored[*place], cover, own)?
                }
                partial => {
                    let entry = self.adopt(&stored[*place], own.clone(), Origin::Unwritten)?;
                    self.extend(entry, partial.iter().flat_map(|cover| cover.patterns.clone()).collect())?;
                }
            }
        }
        let strays = if self.has_checklist() && !live.is_empty() { self.assign_wrong_probes()? } else { 0 };
        let checklist = self.subject.features.filter(|_| self.has_checklist());
        let covers = live
            .iter()
            .zip(&self.subject.entries)
            .map(|((place, _), entry)| (*place, Cover { checklist, ..entry.cover.clone() }));
        Ok((covers.collect(), strays))
    }

    /// Makes an entry for a case that has a record. It keeps what still holds, and no guess adds to it.
    fn renew(&mut self, stored: &StoredCase, old: &Cover, own: &Divergence) -> Asked<()> {
        let (entry, mut kept, mut orphans) = (self.subject.entries.len(), Vec::new(), vec![own.clone()]);
        let was = Entry::new(String::new(), Origin::Stored, old.clone());
        self.subject.entries.push(Entry::new(stored.signature.clone(), Origin::Unwritten, Cover::default()));
        let mut healed = Vec::new();
        for verdict in old.patterns.iter().map(|it| it.verdict).collect::<std::collections::BTreeSet<_>>() {
            let rows = self.subject.survey().rows.iter().enumerate();
            let covered =
                rows.filter(|(_, row)| row.could_get(verdict) && was.has_probe(verdict, &row.probe.id(), &row.profile));
            let covered: Vec<usize> = covered.map(|(nth, _)| nth).collect();
            let mut answered = covered.iter();
            self.subject.find_probe(&covered, verdict, |_, answer| {
                match (answer, answered.next()) {
                    (ProbeAnswer::Wrong(wrong), _) if wrong.verdict() == verdict => orphans.push((**wrong).clone()),
                    (ProbeAnswer::Right, Some(&nth)) => healed.push((verdict, nth)),
                    _ => {}
                }
                false
            })?;
        }
        for pattern in &old.patterns {
            let rows = &self.subject.survey().rows;
            let is_healed = healed
                .iter()
                .any(|&(verdict, nth)| verdict == pattern.verdict && rows[nth].profile.has_all(&pattern.needs));
            let has_moved = pattern.needs.name(Sort::Site).is_some_and(|site| Some(site) != own.comparison.site());
            kept.extend((!is_healed && !has_moved).then(|| pattern.clone()));
        }
        self.extend(entry, kept)?;
        // What the case covered, and is still wrong, stays with it.
        for orphan in orphans {
            let is_site_of_another = orphan.comparison.site() != own.comparison.site();
            let others: Vec<Entry> = self.subject.entries.drain(..entry).collect();
            let explanation = explain(&mut self.subject, &Divergence { probe: None, ..orphan.clone() });
            self.subject.entries.splice(..0, others);
            if is_site_of_another {
                continue;
            }
            if let Explanation::Unknown(_) = explanation?
                && (orphan.probe.is_none() || !healed.is_empty())
            {
                let needs = diagnose::needs(&mut self.subject, &orphan)?;
                let patterns = diagnose::patterns(&mut self.subject, &orphan, &needs)?;
                self.extend(entry, patterns)?;
            }
            let line = orphan.probe.as_ref().map(|id| probe_line(orphan.verdict(), id));
            self.subject.entries[entry].cover.probes.extend(line.filter(|line| old.probes.contains(line)));
        }
        Ok(())
    }
}
