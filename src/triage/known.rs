//! The cases that are known of one engine, and which of their patterns a module matches.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

use super::cause::Cause;
use super::cover::{Cover, Pattern, probe_line};
use super::traits::{Profile, Sort};
use super::wording::Wording;
use super::{Divergence, Finding};
use crate::case::Case;
use crate::oracle::{Validation, VerdictKind};

/// Where a known case comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    /// The corpus. Its cover never grows.
    Stored,
    /// A stored case without a record, or with `only_probes` without that of the checklist. This stands in for the
    /// record, only to tell the user that `replay --update` is due. What it matches fails the run.
    Unrecorded { only_probes: bool },
    /// This run. What joins it goes into its record.
    New,
    /// This run, but it gets no file: it is another engine's of the family, or the baseline has it too.
    Unwritten,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub signature: String,
    pub origin: Origin,
    pub cover: Cover,
    /// What the engine says of the case's own module today, which may be worded otherwise than it was.
    pub wording: Option<Wording>,
    /// The ids of the probes of its checklist, if that is not this run's. It has no word on the others.
    pub other_checklist: Option<Arc<HashSet<String>>>,
    /// The guesses by which further divergences join it. A stored case has none.
    pub causes: Vec<Cause>,
    pub finding: Option<Finding>,
}

impl Entry {
    pub fn new(signature: String, origin: Origin, cover: Cover) -> Entry {
        Entry { signature, origin, cover, wording: None, other_checklist: None, causes: Vec::new(), finding: None }
    }

    /// Whether its patterns may be held to a module, which may be a probe. A probe that was right when the record was
    /// made stays watched, whatever the patterns say.
    pub fn applies_to(&self, probe: Option<&str>) -> bool {
        match (self.origin, probe) {
            (Origin::Stored, Some(id)) => self.other_checklist.as_ref().is_some_and(|ids| !ids.contains(id)),
            (Origin::Unrecorded { only_probes }, None) => !only_probes,
            _ => true,
        }
    }

    /// Its patterns that agree with the engine's answer, whatever the module.
    pub fn patterns_for<'a>(&'a self, divergence: &'a Divergence) -> impl Iterator<Item = &'a Pattern> {
        self.cover.patterns.iter().filter(|pattern| self.agrees(pattern, divergence))
    }

    pub fn agrees(&self, pattern: &Pattern, divergence: &Divergence) -> bool {
        let said = &divergence.wording;
        // A wrong result and a wrong trap are signs of one fault.
        (pattern.verdict == divergence.verdict() || (divergence.is_of_run() && pattern.needs.name(Sort::Run).is_some()))
            && pattern.wording.as_ref().is_none_or(|it| it.is_like(said) || self.wording.as_ref() == Some(said))
            && pattern.needs.name(Sort::Site).is_some() == divergence.comparison.site().is_some()
    }

    /// Whether its record says that the engine gives this verdict on this probe.
    pub fn has_probe(&self, verdict: VerdictKind, id: &str, profile: &Profile<'_>) -> bool {
        let site = profile.of_verdicts().name(Sort::Site);
        let has_it = |pattern: &Pattern| {
            pattern.has_all_probes && pattern.verdict == verdict && site.is_none() && profile.has_all(&pattern.needs)
        };
        let is_listed = self.cover.probes.contains(&probe_line(verdict, id));
        (is_listed && site.is_none_or(|site| self.cover.sites().any(|known| known == site)))
            || self.cover.patterns.iter().any(has_it)
    }
}

/// The recorded hangs of an engine. They alone keep modules from it.
#[derive(Clone, Default)]
pub(crate) struct Hangs(pub(super) Arc<Vec<Entry>>);

impl Hangs {
    pub(super) fn of(entries: &[Entry]) -> Hangs {
        let has_hang = |entry: &&Entry| entry.cover.patterns.iter().any(|it| it.verdict == VerdictKind::Timeout);
        Hangs(Arc::new(entries.iter().filter(has_hang).cloned().collect()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The signature of the case by which the engine would hang on this module, and what the module has.
    pub fn withholding(&self, case: &Case, ours: &Validation, probe: Option<&str>) -> Option<(&str, String)> {
        let profile = Profile::new(Cow::Borrowed(case), ours);
        self.0.iter().find_map(|entry| {
            let mut hangs = entry.cover.patterns.iter().filter(|it| it.verdict == VerdictKind::Timeout);
            // Each probe that matches was asked when the pattern was made. A stored case may lack the answers.
            let is_listed = |id| entry.has_probe(VerdictKind::Timeout, id, &profile);
            let was_not_asked = entry.origin == Origin::Stored && entry.applies_to(probe);
            let pattern = match probe {
                Some(id) if !was_not_asked => hangs.next().filter(|_| is_listed(id)),
                _ => hangs.find(|pattern| profile.has_all(&pattern.needs)).filter(|_| entry.applies_to(probe)),
            };
            Some((&*entry.signature, format!("modules with {}", pattern?.needs.to_texts().join(" and "))))
        })
    }
}
