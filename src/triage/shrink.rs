//! Reduces a divergence without letting it slip to another cause.

use std::borrow::Cow;
use std::cell::Cell;

use super::cover::Pattern;
use super::subject::Subject;
use super::traits::{Profile, Sort, Trait, Traits};
use super::wording::Wording;
use super::{Divergence, LARGEST_TO_EDIT, diagnose, sizes};
use crate::case::Case;
use crate::edit::execution::may_be_brought_in;
use crate::format::Dialect;
use crate::oracle::{Asked, Input, NoAnswer, Patience, Runner, Validation, VerdictKind};
use crate::reduce::{reduce, reduce_run, with_fewest_features};

/// The bytes that the reduction of a large module may put to the engine, and the same for a hang, whose every step takes
/// long. A budget of time would make the result depend on the machine's load.
const BUDGET: usize = 1 << 30;
const BUDGET_OF_HANG: usize = 24 << 20;
/// A module that is run gets so many times its size, and 3 MiB. A fault that needs a long run would keep a compiler for minutes.
const BUDGET_OF_RUN: usize = 200;

/// What a smaller module must keep, and what it must not gain.
pub(super) struct Goal<'a> {
    /// The smallest divergence so far.
    pub best: Divergence,
    /// Its case under the fewest features, which the engine may not be switched to.
    pub case: Case,
    /// Other engines that must go on diverging.
    pub companions: &'a mut [Runner],
    /// Whether it may gain any construct, which is right only if nothing is known.
    pub is_free: bool,
    /// Whether its candidates are plain modules of one of its sizes.
    is_growing: bool,
    original: Divergence,
    /// What a wrong accept must keep: where the fault is, or the instruction before it that is to blame.
    kept: Traits,
    /// The module's constructs, from the first time that it was small enough to read them for each step.
    start: Option<Start>,
    wording: Option<Wording>,
    bytes_left: usize,
    /// The steps of a hang's reduction, which may only have been slow.
    steps: Vec<(Case, Divergence)>,
}

struct Start {
    traits: Traits,
    /// What the known patterns need, but for details, where the module lacks some of that.
    avoided: Vec<Traits>,
}

impl<'a> Goal<'a> {
    pub fn new(original: &Divergence, companions: &'a mut [Runner]) -> Goal<'a> {
        let is_refusal = original.verdict() == VerdictKind::Reject && original.comparison.named_cause().is_none();
        Goal {
            best: original.clone(),
            case: original.case.clone(),
            companions,
            is_free: false,
            is_growing: false,
            original: original.clone(),
            kept: Traits::default(),
            start: None,
            wording: is_refusal.then(|| original.wording.clone()),
            bytes_left: match original.verdict() {
                VerdictKind::Timeout => BUDGET_OF_HANG,
                _ if original.comparison.expected.is_some() => BUDGET_OF_RUN * original.case.bytes.len() + (3 << 20),
                _ => BUDGET,
            },
            steps: Vec::new(),
        }
    }

    /// Makes `best` as small as it can, or small enough for a known pattern to explain it.
    pub fn reach(&mut self, subject: &mut Subject) -> Asked<()> {
        if self.original.verdict() == VerdictKind::Accept {
            self.kept = diagnose::needs(subject, &self.original)?;
            self.kept.retain(|it| matches!(it.sort, Sort::After | Sort::At | Sort::Feature | Sort::Place));
        }
        // `reduce` on a user's module must give one that descends from it.
        self.is_growing = true;
        let is_done = !self.is_free && !self.original.is_of_run() && sizes::search(subject, self)?;
        self.is_growing = false;
        self.reduce(subject, is_done)?;
        // The instruction that words an engine's message may only pass on another's mistake.
        let count = |it: &Divergence| it.profile().of_module().names(Sort::Instruction).count();
        if self.wording.is_some() && !is_done && count(&self.best) > 1 && !is_explained(subject, &self.best) {
            let (best, case) = (self.best.clone(), self.case.clone());
            self.wording = None;
            self.reduce(subject, false)?;
            if !(1..count(&best)).contains(&count(&self.best)) {
                (self.best, self.case) = (best, case);
            }
        }
        self.confirm_hang(subject)
    }

    fn reduce(&mut self, subject: &mut Subject, only_features: bool) -> Asked<()> {
        let (case, interrupt) = (self.best.case.clone(), subject.runner.interrupt.clone());
        let is_run = self.best.comparison.expected.is_some() && self.best.verdict() != VerdictKind::Reject;
        let (mut outcome, is_over) = (Ok(()), Cell::new(self.is_spent() || is_explained(subject, &self.best)));
        let mut keeps = |input: Input<'_>| {
            let is_kept = self.attempt(subject, &input.to_case()).map_err(|error| outcome = Err(error));
            is_over
                .set(is_kept.is_err() || self.is_spent() || (is_kept == Ok(true) && is_explained(subject, &self.best)));
            is_kept == Ok(true)
        };
        let whole = if is_run { reduce_run } else { reduce };
        let shrink = if only_features { with_fewest_features } else { whole };
        shrink(&case, &mut keeps, &|| is_over.get() || interrupt.is_due());
        outcome?;
        if interrupt.is_due() && !is_over.get() { Err(NoAnswer::OutOfTime) } else { Ok(()) }
    }

    /// Takes `case` for the best, if it shows the same divergence.
    pub fn attempt(&mut self, subject: &mut Subject, case: &Case) -> Asked<bool> {
        let Some(found) = self.test(subject, case)? else { return Ok(false) };
        let earlier = (std::mem::replace(&mut self.case, case.clone()), std::mem::replace(&mut self.best, found));
        self.steps.extend((self.original.is_hang()).then_some(earlier));
        Ok(true)
    }

    /// The divergence on `case`, if it is the same as the original.
    pub fn test(&mut self, subject: &mut Subject, case: &Case) -> Asked<Option<Divergence>> {
        // Our verdict comes first, since it costs least and most candidates fail it.
        let ours = subject.ours(case);
        if !self.has_same_fault(&ours) || !self.has_same_constructs(subject, case, &ours) {
            return Ok(None);
        }
        self.bytes_left = self.bytes_left.saturating_sub(case.bytes.len());
        let Some(found) = subject.repeats(case, &self.original)? else { return Ok(None) };
        let is_worded_alike = self.wording.as_ref().is_none_or(|it| it.is_like(&found.wording));
        let mut is_same = is_worded_alike && found.comparison.ours.rule() == ours.rule();
        for companion in self.companions.iter_mut() {
            is_same = is_same && companion.compare(Input::of(case), Patience::Once)?.diverges;
        }
        Ok(is_same.then_some(found))
    }

    /// Whether it has had its share of the engine.
    pub fn is_spent(&self) -> bool {
        self.bytes_left == 0 && !self.is_free
    }

    fn has_same_fault(&self, ours: &Validation) -> bool {
        let was = &self.best.comparison.ours;
        // A fault may be no part of what sets off a crash. One that a reduction brought in would seem to be.
        ours.rule() == was.rule() || (self.original.verdict().is_failure() && ours.validity() == Some(true))
    }

    /// Whether `case` keeps what it must, and gains neither a significant construct nor all that a known fault needs.
    fn has_same_constructs(&mut self, subject: &Subject, case: &Case, ours: &Validation) -> bool {
        let profile = Profile::new(Cow::Borrowed(case), ours);
        let is_named = self.original.comparison.site().is_some() || !matches!(case.dialect, Dialect::Wasm(_));
        let is_kept = |it: &Trait| profile.has(it, 0) || (self.is_free && it.sort == Sort::At);
        if !self.kept.iter().all(is_kept) {
            return false;
        }
        if self.is_free || is_named {
            return true;
        }
        let is_run = self.original.comparison.expected.is_some();
        let Start { traits, avoided } = self.start.get_or_insert_with(|| Start::of(subject, &self.original));
        // Reading each step of a large module would take longer than the engine does.
        if case.bytes.len() > LARGEST_TO_EDIT {
            return true;
        }
        // A module is grown to a size with a custom section.
        let is_grown = |it: &Trait| it.sort == Sort::Size || (it.name == "custom:any" && self.is_growing);
        // The passes for a run bring in only instructions that are plainer, or that carry a value.
        let is_brought = |it: &Trait| it.sort == Sort::Instruction && is_run && may_be_brought_in(&it.name);
        let is_gain = |it: &Trait| it.is_significant() && !is_grown(it) && !is_brought(it) && !traits.has(it, 0);
        // Once only scaffolding is left, it has many forms for one cause, and must be free to end as the known one.
        let is_plain = || !self.best.profile().of_module().has_notable();
        let is_avoided = |needs: &Traits| profile.has_all(needs) && (needs.has_notable() || !is_plain());
        !profile.of_module().iter().any(is_gain) && !avoided.iter().any(is_avoided)
    }

    /// Goes back to the last step on which the engine hangs for a whole timeout.
    fn confirm_hang(&mut self, subject: &mut Subject) -> Asked<()> {
        /// What a 32-bit number loses as it is lowered.
        const NUMBER: usize = 4;
        let mut bound = self.case.bytes.len() + NUMBER;
        while !self.steps.is_empty() && !is_explained(subject, &self.best) {
            if subject.ask_with(&self.best.case, &self.original, Patience::Once)?.repeated().is_some() {
                break;
            }
            // The engine's time probably grows with a number or a size, and the least that times out would not always.
            let first_too_small = self.steps.iter().position(|(case, _)| case.bytes.len() <= bound);
            self.steps.truncate(first_too_small.unwrap_or(self.steps.len() - 1) + 1);
            (self.case, self.best) = self.steps.pop().expect("there is a step");
            bound = 2 * self.case.bytes.len();
        }
        Ok(())
    }
}

impl Start {
    fn of(subject: &Subject, original: &Divergence) -> Start {
        let profile = original.profile();
        let patterns = subject.entries.iter().flat_map(|entry| &entry.cover.patterns);
        let without_details = |pattern: &Pattern| {
            let mut needs = pattern.needs.clone();
            // A plainer branch on the same path is no gain.
            needs.retain(|it| !(it.is_detail() || (it.sort == Sort::Run && may_be_brought_in(&it.name))));
            // A fault that needs only scaffolding has more forms than are known yet, and all have its terminator.
            if !needs.has_notable() && needs.names(Sort::Scaffolding).any(|name| name == "unreachable") {
                needs.retain(|it| it.name == "unreachable");
            }
            // A pattern of details alone is known by those.
            if needs.iter().next().is_none() { pattern.needs.clone() } else { needs }
        };
        let alike = patterns.filter(|pattern| pattern.verdict == original.verdict());
        let avoided = alike.map(without_details).filter(|needs| !profile.has_all(needs)).collect();
        Start { traits: profile.of_module().clone(), avoided }
    }
}

/// Whether a known pattern accounts for all that is left of the module, so that more work would only polish it.
fn is_explained(subject: &Subject, divergence: &Divergence) -> bool {
    let entries = subject.entries.iter().filter(|entry| entry.applies_to(divergence.probe.as_deref()));
    let mut patterns = entries.flat_map(|entry| entry.patterns_for(divergence)).peekable();
    if patterns.peek().is_none() || divergence.case.bytes.len() > LARGEST_TO_EDIT {
        return false;
    }
    let needs = diagnose::traits_that_matter(divergence);
    patterns.any(|pattern| pattern.needs.is_within(&needs) && pattern.has_all_that_matters(&needs))
}
