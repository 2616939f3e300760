//! The engine under triage, with what is known of it. Every experiment is a question to it.

use std::collections::{HashSet, VecDeque};

use super::known::{Entry, Hangs};
use super::survey::Survey;
use super::{Divergence, Triage};
use crate::case::Case;
use crate::hash::stable_hash;
use crate::oracle::{Asked, Comparison, Input, Patience, Runner, Validation, Verdict, VerdictKind};
use crate::wasm::{self, Features};

pub(super) struct Subject {
    pub runner: Runner,
    /// The same engine before a change. What it gets wrong in the same way is no news.
    pub baseline: Option<Box<Triage>>,
    pub entries: Vec<Entry>,
    pub hangs: Hangs,
    /// Those of the engine's checklist.
    pub features: Option<Features>,
    pub survey: Option<Survey>,
    /// Divergences that turned up in experiments about another, and are yet to be triaged.
    pub leads: VecDeque<Divergence>,
    /// The hashes of the leads so far: of a crash's site, or else of the module.
    seen_leads: HashSet<u64>,
    /// Whether it has failed at random. An answer then counts only if it is the most of three.
    pub is_unsteady: bool,
}

/// What the engine makes of a variant of a module that it gets wrong.
pub(super) enum Reply {
    /// The right verdict, or the baseline's.
    Cured,
    Repeated(Box<Divergence>),
    /// No verdict, or another wrong one. That shows nothing about the original.
    Other,
}

impl Subject {
    pub fn new(runner: Runner, features: Option<Features>) -> Subject {
        Subject {
            runner,
            baseline: None,
            entries: Vec::new(),
            hangs: Hangs::default(),
            features,
            survey: None,
            leads: VecDeque::new(),
            seen_leads: HashSet::new(),
            is_unsteady: false,
        }
    }

    /// The verdict that the engine is held to. The in-house validator then holds what the module declares.
    pub fn ours(&mut self, case: &Case) -> Validation {
        let (input, in_house) = (Input::of(case), &mut self.runner.in_house);
        let ours = in_house.validate(input);
        in_house.across_editions(input, ours).0
    }

    /// The in-house validator, with the features of `case`.
    pub fn validator(&mut self, case: &Case) -> &mut wasm::Validator {
        self.runner.in_house.validator.set_features(Input::of(case).features());
        &mut self.runner.in_house.validator
    }

    /// Asks about a variant of `original`. If that is a hang, it waits only briefly. Nor does it wait long after a wrong
    /// outcome, since many variants of a miscompiled loop never end.
    pub fn ask(&mut self, variant: &Case, original: &Divergence) -> Asked<Reply> {
        self.ask_with(
            variant,
            original,
            if original.is_of_run() { Patience::Short } else { patience_for(original.verdict()) },
        )
    }

    pub fn ask_with(&mut self, variant: &Case, original: &Divergence, patience: Patience) -> Asked<Reply> {
        if !self.hangs.is_empty() && original.probe.is_none() {
            let ours = self.ours(variant);
            if self.hangs.withholding(variant, &ours, None).is_some() {
                return Ok(Reply::Other);
            }
        }
        let mut compare = || self.runner.compare(Input::of(variant), patience);
        let mut comparison = compare()?;
        if self.is_unsteady && compare()?.verdict.kind() != comparison.verdict.kind() {
            comparison = compare()?;
        }
        if !comparison.diverges || (patience == Patience::Short && comparison.verdict == Verdict::Timeout) {
            return Ok(if comparison.is_right() { Reply::Cured } else { Reply::Other });
        }
        let now = Divergence::new(variant, comparison);
        if self.baseline_agrees(&now, patience)? {
            return Ok(Reply::Cured);
        }
        // Without a site, the message is all that tells one crash from another.
        let is_other_crash = now.verdict() == VerdictKind::Crash
            && now.comparison.site().is_none()
            && !now.wording.is_like(&original.wording);
        if original.is_repeated_in(&now.comparison) && !is_other_crash {
            return Ok(Reply::Repeated(Box::new(Divergence { probe: original.probe.clone(), ..now })));
        }
        if now.verdict().is_failure() {
            self.add_lead(now, original);
        }
        Ok(Reply::Other)
    }

    /// The divergence on `variant`, if the engine goes wrong on it as it did on the `original`.
    pub fn repeats(&mut self, variant: &Case, original: &Divergence) -> Asked<Option<Divergence>> {
        Ok(self.ask(variant, original)?.repeated())
    }

    /// Keeps one lead for each site. Without a site, it keeps one for each way in which variants of `original` go wrong.
    pub fn add_lead(&mut self, lead: Divergence, original: &Divergence) {
        let way = || [&original.case.bytes, lead.comparison.verdict.message().as_bytes()].concat();
        if self.seen_leads.insert(stable_hash(&lead.comparison.site().map_or_else(way, Vec::from))) {
            self.leads.push_back(Divergence { probe: None, ..lead });
        }
    }

    /// Whether there is a baseline, and it gives the same answer on this module.
    pub fn baseline_agrees(&mut self, divergence: &Divergence, patience: Patience) -> Asked<bool> {
        let Some(baseline) = &mut self.baseline else { return Ok(false) };
        let (own, runner) = (&divergence.comparison, &mut baseline.subject.runner);
        let Comparison { verdict, disregarded, report, .. } = runner.compare(Input::of(&divergence.case), patience)?;
        // A change moves the lines of the code around it.
        let without_numbers = |site: Option<&str>| site.map(|site| site.replace(|c: char| c.is_ascii_digit(), ""));
        let site = report.and_then(|report| report.site);
        Ok(match (&own.verdict, disregarded.unwrap_or(verdict)) {
            (Verdict::Result(_), theirs) => theirs == own.verdict,
            (_, theirs) => {
                theirs.kind() == own.verdict.kind() && without_numbers(site.as_deref()) == without_numbers(own.site())
            }
        })
    }
}

impl Reply {
    pub fn repeated(self) -> Option<Divergence> {
        if let Reply::Repeated(divergence) = self { Some(*divergence) } else { None }
    }
}

/// For the experiments on a divergence with this verdict.
pub(super) fn patience_for(verdict: VerdictKind) -> Patience {
    if verdict == VerdictKind::Timeout { Patience::Brief } else { Patience::Once }
}
