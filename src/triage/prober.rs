//! Asks one engine about variants of a module, and about the checklist.

use std::collections::{BTreeSet, HashMap};

use super::Divergence;
use super::confirm::is_same;
use super::scope::Site;
use crate::case::Case;
use crate::format::Dialect;
use crate::generate::checklist::{self, Probe};
use crate::oracle::{Comparison, Incident, Input, Runner, Validation, Verdict};
use crate::wasm::{self, Features};

/// An engine that is switched to each case's features would otherwise collect a checklist for every set.
const MOST_CHECKLISTS: usize = 4;

/// A probe, our verdict on it, and once it has been asked the engine's.
pub(super) struct Entry {
    pub probe: Probe,
    pub error: Option<wasm::Error>,
    pub comparison: Option<Comparison>,
}

impl Entry {
    /// Whether the engine gave this wrong verdict on it.
    pub fn failed(&self, verdict: &str) -> bool {
        self.comparison.as_ref().is_some_and(|it| it.diverges && it.verdict.word() == verdict)
    }

    pub fn divergence(&self) -> Option<Divergence> {
        Some(Divergence::new(&self.probe.case, self.comparison.clone()?))
    }
}

/// What one engine has said of the checklist so far.
#[derive(Default)]
pub(super) struct Answers(HashMap<Features, Vec<Entry>>);

/// The result of some probes.
#[derive(Default)]
pub(super) struct Survey {
    pub probed: BTreeSet<Site>,
    pub failed: BTreeSet<Site>,
    /// Where at least one probe did not fail.
    pub passed: BTreeSet<Site>,
    /// The first probe that failed at each site.
    pub examples: Vec<(Site, Divergence)>,
}

pub(super) struct Prober<'a> {
    pub runner: &'a mut Runner,
    pub answers: &'a mut Answers,
    /// If so, an answer counts only when it is the most of three.
    pub is_unsteady: bool,
}

impl Prober<'_> {
    /// The verdict that the engine is held to. The in-house validator then holds what the module declares.
    pub fn ours(&mut self, input: Input<'_>) -> Validation {
        let ours = self.runner.in_house.validate(input);
        self.runner.in_house.across_editions(input, ours).0
    }

    pub fn validator(&mut self) -> &mut wasm::Validator {
        &mut self.runner.in_house.validator
    }

    pub fn compare(&mut self, case: &Case) -> Comparison {
        let first = self.runner.compare(Input::of(case));
        if !self.is_unsteady {
            return first;
        }
        let second = self.runner.compare(Input::of(case));
        if second.verdict.word() == first.verdict.word() { first } else { self.runner.compare(Input::of(case)) }
    }

    /// The divergence on `variant`, if the engine gives it the wrong verdict that it gave the `original`.
    pub fn repeats(&mut self, variant: &Case, original: &Divergence) -> Option<Divergence> {
        let comparison = self.compare(variant);
        is_same(&comparison, &original.comparison).then(|| Divergence::new(variant, comparison))
    }

    /// The probes to which `site_of` gives a site, each with the engine's answer: all, or the first `most` of each family.
    pub fn ask(
        &mut self,
        dialect: Dialect,
        most: usize,
        site_of: impl Fn(&Entry) -> Option<Site>,
    ) -> Vec<(Site, &Entry)> {
        let Dialect::Wasm(features) = dialect else { return Vec::new() };
        let Prober { runner, answers: Answers(answers), .. } = self;
        if answers.len() >= MOST_CHECKLISTS && !answers.contains_key(&features) {
            answers.clear();
        }
        let entries = answers.entry(features).or_insert_with(|| {
            let entry = |probe: Probe| {
                let error = runner.in_house.validate(Input::of(&probe.case)).wasm_error().cloned();
                Entry { probe, error, comparison: None }
            };
            checklist::probes(features).into_iter().map(entry).collect()
        });
        let mut taken = HashMap::new();
        let sites = entries.iter().enumerate().filter_map(|(nth, entry)| Some((nth, site_of(entry)?)));
        let chosen: Vec<(usize, Site)> =
            sites.filter(|(_, site)| *taken.entry(site.family).and_modify(|n| *n += 1).or_insert(0) < most).collect();
        let mut due: Vec<usize> =
            chosen.iter().map(|&(nth, _)| nth).filter(|&nth| entries[nth].comparison.is_none()).collect();
        // A wrong verdict is asked for twice, so that chance does not widen a cause.
        for _ in 0..if self.is_unsteady { 6 } else { 2 } {
            let comparisons = runner.compare_each(due.iter().map(|&nth| &entries[nth].probe.case));
            for (&nth, comparison) in due.iter().zip(comparisons) {
                let was_cut = matches!(comparison.incident.as_deref(), Some(Incident::Interrupted | Incident::Overdue));
                entries[nth].comparison = (!was_cut).then_some(comparison);
            }
            due.retain(|&nth| entries[nth].failed("accept") || entries[nth].failed("reject"));
        }
        let has_verdict =
            |entry: &Entry| !matches!(entry.comparison, None | Some(Comparison { verdict: Verdict::Abstain(_), .. }));
        chosen.into_iter().map(|(nth, site)| (site, &entries[nth])).filter(|(_, entry)| has_verdict(entry)).collect()
    }

    /// As [`Prober::ask`], summed up by site.
    pub fn survey(
        &mut self,
        dialect: Dialect,
        most: usize,
        site_of: impl Fn(&Entry) -> Option<Site>,
        has_failed: impl Fn(&Entry) -> bool,
    ) -> Survey {
        let mut survey = Survey::default();
        for (site, entry) in self.ask(dialect, most, site_of) {
            survey.probed.insert(site);
            if !has_failed(entry) {
                survey.passed.insert(site);
            } else if survey.failed.insert(site) {
                survey.examples.extend(entry.divergence().map(|divergence| (site, divergence)));
            }
        }
        survey
    }
}

impl Survey {
    pub fn merge(&mut self, other: Survey) {
        self.probed.extend(other.probed);
        self.failed.extend(other.failed);
        self.passed.extend(other.passed);
        self.examples.extend(other.examples);
    }
}
