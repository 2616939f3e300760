//! The record of what a case covers. It is written with the case, and only `replay --update` changes it.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::traits::{Sort, Traits};
use super::wording::Wording;
use crate::oracle::VerdictKind;
use crate::wasm::Features;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "CoverText")]
pub(crate) struct Cover {
    /// The features of the checklist that the engine was given whole. None if it was not.
    pub checklist: Option<Features>,
    pub patterns: Vec<Pattern>,
    /// `VERDICT ID` for each wrong probe, unless a pattern has all of its probes wrong.
    pub probes: BTreeSet<String>,
}

/// What a module must have for the engine to give it one wrong verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub verdict: VerdictKind,
    pub needs: Traits,
    /// What the engine's message must be like. None where that would tell nothing.
    pub wording: Option<Wording>,
    /// Whether the engine got every probe with these traits wrong, and there is at least one.
    pub has_all_probes: bool,
    /// Those of `needs`, which rule out most of a large corpus's patterns at once.
    pub bits: u128,
}

/// A [`Cover`] as a case's header has it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CoverText {
    #[serde(default, deserialize_with = "crate::text::parsed")]
    checklist: Option<Features>,
    patterns: Vec<PatternText>,
    #[serde(default)]
    probes: BTreeSet<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct PatternText {
    verdict: VerdictKind,
    needs: Vec<String>,
    message: Option<String>,
    #[serde(default)]
    all_probes: bool,
}

impl TryFrom<CoverText> for Cover {
    type Error = String;

    fn try_from(text: CoverText) -> Result<Cover, String> {
        let pattern = |PatternText { verdict, needs, message, all_probes }| {
            let needs = Traits::from_texts(&needs).ok_or(format!("{needs:?} has a trait of an unknown sort"))?;
            Ok(Pattern {
                verdict,
                bits: needs.bits(),
                needs,
                wording: message.as_deref().map(Wording::new),
                has_all_probes: all_probes,
            })
        };
        Ok(Cover {
            checklist: text.checklist,
            patterns: text.patterns.into_iter().map(pattern).collect::<Result<_, String>>()?,
            probes: text.probes,
        })
    }
}

impl Cover {
    /// The places at which it covers a crash.
    pub fn sites(&self) -> impl Iterator<Item = &str> {
        self.patterns.iter().filter_map(|pattern| pattern.needs.name(Sort::Site))
    }

    /// Adds a pattern, unless it has one that is as wide.
    pub fn add(&mut self, new: Pattern) {
        if !self.patterns.iter().any(|old| old.includes(&new)) {
            self.patterns.retain(|old| !new.includes(old));
            self.patterns.push(new);
        }
    }
}

pub(super) fn probe_line(verdict: VerdictKind, id: &str) -> String {
    format!("{} {id}", verdict.word())
}

impl Pattern {
    fn includes(&self, other: &Pattern) -> bool {
        self.verdict == other.verdict
            && self.needs.is_within(&other.needs)
            && (self.has_all_probes || (!other.has_all_probes && self.needs == other.needs))
            && (self.wording.is_none() || self.wording == other.wording)
    }

    /// Whether a module that has its traits is known by that alone. Otherwise it takes an experiment or a reduction.
    pub fn is_conclusive(&self) -> bool {
        let has = |sort| self.needs.name(sort).is_some();
        let is_missed_fault = self.verdict == VerdictKind::Accept && !has(Sort::After);
        // Each experiment on a hang would cost a timeout.
        let is_hang = self.verdict == VerdictKind::Timeout;
        self.has_all_probes || is_missed_fault || is_hang || has(Sort::Site) || has(Sort::Named) || has(Sort::Size)
    }

    /// Whether a reduced module that `needs` these traits shows this fault.
    pub fn explains_reduced(&self, needs: &Traits) -> bool {
        // Many a fault needs some section or some scaffolding, so those explain only a module that has nothing else.
        self.needs.is_within(needs) && (self.needs.has_significant() || self.has_all_that_matters(needs))
    }

    /// Whether a module has nothing notable beyond its traits.
    pub fn has_all_that_matters(&self, traits: &Traits) -> bool {
        let has_size = self.needs.size().is_some();
        let mut notable = traits.iter().filter(|it| it.is_notable() && !(has_size && it.sort == Sort::Size));
        notable.all(|it| self.needs.has(it, 0))
    }
}
