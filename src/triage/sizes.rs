//! Faults that need a size: a count, an index, a depth, a length or an offset from some threshold on.
//!
//! A large module is slow to reduce, so the threshold is found by growing small ones.

use std::collections::BTreeSet;

use super::Divergence;
use super::constructs::{self, LEAST_SIZE};
use super::shrink::Goal;
use super::subject::{Reply, Subject};
use super::traits::{Sort, Trait, Traits};
use crate::case::Case;
use crate::edit::size::{Dimension, Quantity, Sizes, WAYS};
use crate::edit::{self, Bodies, Node};
use crate::format::Dialect;
use crate::generate::uses;
use crate::oracle::{Asked, Input, VerdictKind};
use crate::wasm::rule::Rule;

/// A module up to this size is soon reduced as it is.
const SMALL: usize = 4096;
/// A reduced body does not have more bytes by chance.
const LEAST_BYTES: u64 = 120;
/// The most by which two modules differ that both just reach one threshold: in bytes, and in anything else.
const SLACK_IN_BYTES: u64 = 16;
const SLACK: u64 = 4;

/// The size that a reduced module has for a reason.
pub(super) fn needed(Divergence { case, comparison, .. }: &Divergence, traits: &Traits) -> Option<Dimension> {
    let sizes =
        || Dimension::ALL.iter().filter_map(|&it| Some((it, *traits.0.get(&Trait::new(Sort::Size, it.name()))?)));
    let rule = comparison.ours.wasm_error().map(|error| error.broken_rule());
    let is_plain = |&(dimension, size): &(Dimension, u64)| {
        let is_likely =
            rule.is_none() && size - 1 <= dimension.most() && case.bytes.len() as u64 >= LEAST_BYTES.min(size / 8);
        is_likely && dimension.plain(size).is_some_and(|plain| plain == case.bytes)
    };
    let has_count = |least| sizes().any(|(it, size)| it.quantity() == Quantity::Count && size >= least);
    let is_needed = |&(dimension, size): &(Dimension, u64)| match dimension.quantity() {
        // An unknown index is the fault itself.
        Quantity::Index(_) => rule.is_none() || has_count(size),
        Quantity::Count => rule != Some(Rule::LocalsOverflow),
        // Otherwise it is an operand of a run, or the fault, or only makes an integer too long.
        Quantity::Value => {
            comparison.expected.is_none()
                && rule.is_none()
                && !traits.names(Sort::Encoding).any(|name| name.starts_with("long:"))
        }
        Quantity::Bytes => dimension == Dimension::BodySize && size >= LEAST_BYTES,
    };
    sizes().find(is_plain).or_else(|| sizes().find(is_needed)).map(|(dimension, _)| dimension)
}

/// Looks for a plain module of one of the original's sizes that shows the same divergence. Returns whether the goal's
/// best is now one that has nothing but what the fault needs.
pub(super) fn search(subject: &mut Subject, goal: &mut Goal<'_>) -> Asked<bool> {
    let case = goal.best.case.clone();
    if !matches!(case.dialect, Dialect::Wasm(_)) || goal.best.verdict() == VerdictKind::Accept {
        return Ok(false);
    }
    let (sizes, is_large) = (Sizes::of(&case.bytes), case.bytes.len() > SMALL);
    let mut search = Search { subject, goal, way: 0 };
    if search.plainest(&sizes)? {
        return Ok(true);
    }
    if is_large && search.with_one_use(&sizes)? {
        return Ok(search.goal.best.case.bytes.len() > SMALL);
    }
    for way in (1..WAYS).filter(|_| is_large) {
        search.way = way;
        if search.plainest(&sizes)? {
            return Ok(true);
        }
    }
    Ok(false)
}

struct Search<'a, 'b> {
    subject: &'a mut Subject,
    goal: &'a mut Goal<'b>,
    way: usize,
}

impl Search<'_, '_> {
    fn plainest(&mut self, sizes: &Sizes) -> Asked<bool> {
        let mut blamed = None;
        for (dimension, size) in sizes.from(LEAST_SIZE) {
            let passes = if dimension.quantity() == Quantity::Bytes { 60 } else { 2 };
            if self.take_least(&dimension.seed(), dimension, passes, size)? {
                blamed = Some(dimension);
                break;
            }
        }
        let Some(blamed) = blamed else { return Ok(false) };
        // One size brings others with it. If one of those has its threshold right here too, it is the one that matters.
        for &dimension in Dimension::ALL.iter().filter(|&&dimension| dimension > blamed) {
            let size = Sizes::of(&self.goal.best.case.bytes).get(dimension);
            let slack = if dimension.quantity() == Quantity::Bytes { SLACK_IN_BYTES } else { SLACK };
            if size >= LEAST_SIZE {
                self.take_least(&dimension.seed(), dimension, size - slack, size.saturating_add(slack))?;
            }
        }
        Ok(true)
    }

    fn with_one_use(&mut self, sizes: &Sizes) -> Asked<bool> {
        let features = Input::of(&self.goal.best.case).features();
        for (dimension, size) in sizes.from(LEAST_SIZE).filter(|(it, _)| it.is_index()) {
            for seed in uses::each(features) {
                if self.take_least(&seed, dimension, SLACK, size)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn grown(&self, seed: &Node, dimension: Dimension, size: u64) -> Option<Case> {
        let bytes = dimension.grow_in_way(seed.clone(), size, self.way)?;
        Some(self.goal.best.case.with_bytes(bytes))
    }

    fn fails(&mut self, seed: &Node, dimension: Dimension, size: u64) -> Asked<bool> {
        let Some(case) = self.grown(seed, dimension, size) else { return Ok(false) };
        Ok(self.goal.test(self.subject, &case)?.is_some())
    }

    /// Makes the goal's best the least size at which the engine surely fails, if it does at `most` and not at `passes`.
    fn take_least(&mut self, seed: &Node, dimension: Dimension, mut passes: u64, most: u64) -> Asked<bool> {
        let most = most.min(dimension.most().saturating_add(1));
        if most <= passes
            || self.goal.is_spent()
            || !self.fails(seed, dimension, most)?
            || self.fails(seed, dimension, passes)?
        {
            return Ok(false);
        }
        // The usual thresholds come first: an engine that misreads a sign is right again at some larger sizes.
        let (mut usual, mut least) = (dimension.thresholds().into_iter(), most);
        while least - passes > 1 {
            let guess = usual.find(|&it| it > passes).filter(|&it| it < least).unwrap_or(passes.midpoint(least));
            if self.fails(seed, dimension, guess)? {
                least = guess;
            } else {
                passes = guess;
            }
        }
        // Where a stack overflows varies from run to run, and a case must fail every time.
        let trials = if self.goal.best.verdict() == VerdictKind::Crash { 3 } else { 0 };
        for _ in 0..trials {
            if !self.fails(seed, dimension, least)? || self.fails(seed, dimension, passes)? {
                least = least.saturating_add(least / 8).min(most);
                break;
            }
        }
        // A hang may turn out to be mere slowness at the least size, and then the largest is the next to try.
        let mut is_taken = false;
        for case in [most, least].into_iter().filter_map(|size| self.grown(seed, dimension, size)).collect::<Vec<_>>() {
            is_taken |= self.goal.attempt(self.subject, &case)?;
        }
        Ok(is_taken)
    }
}

/// Tries an index or a number of the witness's size in each instruction and section that can hold one, since the
/// checklist has no such probes. Returns what each use that fails needs, or if none passes, the size alone.
pub(super) fn failing_uses(subject: &mut Subject, witness: &Divergence, needs: &Traits) -> Asked<Vec<Traits>> {
    let Some((dimension, size)) = needs.size() else { return Ok(Vec::new()) };
    let holders = |bytes: &[u8], least| -> BTreeSet<Trait> {
        let all = constructs::of(bytes).0.into_iter();
        all.filter(|(it, size)| it.dimension() == Some(dimension) && it.parts().1.is_some() && *size >= least)
            .map(|(it, _)| it)
            .collect()
    };
    let own = holders(&witness.case.bytes, size);
    let others =
        |it: &&Trait| it.sort == Sort::Instruction && !own.iter().any(|holder| holder.parts().1 == Some(&it.name));
    let is_slow = witness.is_hang() && witness.case.bytes.len() > SMALL;
    if own.is_empty() || is_slow || witness.verdict() == VerdictKind::Accept || needs.iter().any(|it| others(&it)) {
        return Ok(Vec::new());
    }
    let mut seen_ops = BTreeSet::new();
    let rows = subject.survey().rows.iter().filter(|row| row.ours.wasm_error().is_none() && !row.probe.dead);
    let probes = rows.filter(|row| row.probe.op.is_none_or(|op| seen_ops.insert(op.id)));
    let seeds = uses::each(Input::of(&witness.case).features())
        .chain(probes.map(|row| edit::parse(&row.probe.case.bytes, Bodies::Parsed)));
    // A small size shows which holders a module has.
    let grow = |seed: &Node, size| dimension.grow_in_way(seed.clone(), size, 0);
    let mut seeds: Vec<_> =
        seeds.filter_map(|seed| Some((holders(&grow(&seed, LEAST_SIZE)?, LEAST_SIZE), seed))).collect();
    seeds.sort_by_key(|(holders, _)| holders.len());
    let (mut failing, mut passing) = (Vec::<BTreeSet<Trait>>::new(), BTreeSet::new());
    for (holders, seed) in seeds {
        let untried: BTreeSet<Trait> = holders.difference(&passing).cloned().collect();
        let Some(bytes) = (!untried.is_empty() && failing.iter().all(|it| !it.is_subset(&holders)))
            .then(|| grow(&seed, size))
            .flatten()
        else {
            continue;
        };
        let case = witness.case.with_bytes(bytes);
        if subject.ours(&case).validity() == Some(true) {
            match subject.ask(&case, witness)? {
                Reply::Cured => passing.extend(untried),
                Reply::Repeated(_) => failing.push(untried),
                Reply::Other => {}
            }
        }
    }
    if passing.is_empty() && !failing.is_empty() {
        failing = vec![[Trait::new(Sort::Size, dimension.name())].into()];
    }
    Ok(failing.into_iter().map(|holders| Traits(holders.into_iter().map(|holder| (holder, size)).collect())).collect())
}
