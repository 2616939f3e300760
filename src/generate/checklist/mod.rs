//! The checklist: for every rule, at every place where it applies, a module that just keeps it and one that just
//! breaks it.
//!
//! A probe declares little more than it needs. Its verdict comes from how it was made: our validator is asked only whether
//! it uses a feature that is off, and whether the editions differ on it, in which case it is left out. Tests hold every
//! probe to our validator and to wasmparser.
//!
//! The list begins with one probe for each combination of rule, class of instruction, live or dead, and valid or not, and
//! then these groups take turns, so a slow engine soon meets every kind of check. Live probes of the commonest instructions
//! come again with a function of `nop`s behind them, because a decoder may take a fast path only when enough bytes remain.
//!
//! A new row of the instruction table needs no change here. A new class of instruction needs its `forms`, and a new rule
//! needs a row in `code`, `declarations` or `binary`.

mod binary;
mod code;
mod declarations;
mod drafts;
mod encodings;
mod forms;
mod immediates;
mod operands;
mod proposals;
mod sections;
mod subtyping;
#[cfg(test)]
mod tests;
mod uses;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::mem::discriminant;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use self::drafts::{Draft, Drafts};
use crate::case::Case;
use crate::hash::stable_hash;
use crate::wasm::ops::{self, Op};
use crate::wasm::rule::Rule;
use crate::wasm::{Feature, Features, Validator};

/// A tiny module that tests one rule. `case.known_valid` says whether it keeps the rule or breaks it. It breaks no
/// other rule.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub case: Case,
    pub rule: Rule,
    /// The instruction under test. A probe of a result's type fails at the next instruction, which consumes the result.
    pub op: Option<&'static Op>,
    /// Whether the code under test is dead code.
    pub dead: bool,
    /// For a probe that breaks the rule, the hash of the valid probe that it is a variation of.
    pub twin: Option<u64>,
}

impl Probe {
    pub fn hash(&self) -> u64 {
        stable_hash(&self.case.bytes)
    }

    /// Returns the id by which a case's record names this probe. It depends only on the probe itself, so it stays the
    /// same as the checklist grows.
    pub fn id(&self) -> String {
        format!("{}-{:08x}", self.name(), self.hash() >> 32)
    }

    /// Returns a name such as `invalid-alignment-i32.load-dead`.
    pub fn name(&self) -> String {
        let class = if self.case.known_valid == Some(true) { "valid" } else { self.rule.kind().name() };
        let parts = [Some(class), Some(self.rule.name()), self.op.map(|op| op.name), self.dead.then_some("dead")];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }
}

fn add_instruction(drafts: &mut Drafts, op: &'static Op) {
    for (nth, usage) in uses::of(op, &mut drafts.parsed).iter().enumerate() {
        operands::add(drafts, usage, nth == 0);
        immediates::add(drafts, usage, nth == 0);
    }
}

static DRAFTS: LazyLock<Vec<Draft>> = LazyLock::new(|| {
    // Every run waits for the drafts, so build them on two threads. The two halves take about equally long.
    let others = std::thread::spawn(|| {
        let mut drafts = Drafts::default();
        code::add(&mut drafts);
        declarations::add(&mut drafts);
        subtyping::add(&mut drafts);
        binary::add(&mut drafts);
        drafts.into_unfinished()
    });
    let mut drafts = Drafts::default();
    ops::ALL.iter().for_each(|op| add_instruction(&mut drafts, op));
    drafts.append(others.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
    drafts.finish()
});

/// The modules for each draft proposal, which is on only if a feature list names it.
static OF_PROPOSALS: LazyLock<Vec<(Feature, Vec<Draft>)>> = LazyLock::new(|| {
    let of = |&proposal: &Feature| {
        let mut drafts = Drafts::default();
        ops::of_drafts(Features::ALL.with(proposal)).for_each(|op| add_instruction(&mut drafts, op));
        proposals::add(&mut drafts, proposal);
        (proposal, drafts.finish())
    };
    Feature::DRAFTS.iter().map(of).collect()
});

/// Returns the probes that `drafts` give under `features`, each with its group. The drafts were written for the feature
/// set `written_for`, which may lack some proposals of `features`. A draft whose verdict those proposals change is left
/// out.
fn select(drafts: &[Draft], features: Features, written_for: Features) -> Vec<(Probe, usize)> {
    let (mut validator, mut own, mut seen) =
        (Validator::new(features), Validator::new(written_for), HashSet::with_capacity(drafts.len()));
    let (mut applies, mut probes) = (Vec::<bool>::with_capacity(drafts.len()), Vec::with_capacity(drafts.len()));
    // For each base, the first valid draft in live code and in dead code.
    let mut twins = HashMap::new();
    for draft in drafts {
        if draft.base.is_some_and(|base| !applies[base]) {
            applies.push(false);
            continue;
        }
        // The validator only decides whether the module uses a feature that is off, or depends on a rule on which
        // editions of the specification differ. The expected verdict comes from the draft.
        let error = validator.validate(&draft.bytes).err();
        let gate = error.as_ref().filter(|error| error.missing_feature().is_some());
        applies.push(gate.is_none());
        let is_disputed = match &error {
            Some(error) => validator.later_edition(&draft.bytes, error).is_some(),
            None => validator.disputed().is_some(),
        };
        let rule = error.as_ref().map(|error| error.broken_rule());
        let is_changed = written_for != features && own.validate(&draft.bytes).err().map(|it| it.broken_rule()) != rule;
        if is_disputed || is_changed {
            continue;
        }
        let (rule, valid, dead) = match gate {
            None => (draft.rule, draft.valid, draft.dead),
            Some(error) if draft.shows_feature && (error.in_dead_code() || !draft.dead) => {
                (error.broken_rule(), false, draft.dead)
            }
            Some(_) => continue,
        };
        if seen.insert(&draft.bytes) {
            let case = Case { known_valid: Some(valid), ..Case::wasm(draft.bytes.clone(), features) };
            let twin = draft.base.filter(|_| !valid && gate.is_none());
            let twin = twin.map(|base| *twins.get(&(base, dead)).unwrap_or(&base));
            probes.push((
                Probe { case, rule, op: draft.op, dead, twin: twin.map(|twin| stable_hash(&drafts[twin].bytes)) },
                draft.place,
            ));
        }
        if valid && let Some(base) = draft.base {
            twins.entry((base, dead)).or_insert(if dead { applies.len() - 1 } else { base });
        }
    }
    probes
}

/// Builds the part of the checklist that is the same for all engines. Otherwise the first call of [`probes`] builds it.
pub(crate) fn build_ahead() {
    LazyLock::force(&DRAFTS);
}

/// Returns the checklist for an engine with exactly these features, ordered so that any prefix of it is varied.
pub(crate) fn probes(features: Features) -> Vec<Probe> {
    // Cache the last list, since a run's triage asks for the same one as its plan did.
    static LAST: Mutex<Option<(Features, Arc<Vec<Probe>>)>> = Mutex::new(None);
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let cached = last().clone().filter(|(of, _)| *of == features);
    let (_, probes) = cached.unwrap_or_else(|| (features, Arc::new(in_order(unordered(features)))));
    *last() = Some((features, Arc::clone(&probes)));
    probes.to_vec()
}

fn unordered(features: Features) -> Vec<(Probe, usize)> {
    let settled = features.intersection(Features::ALL);
    let mut probes = select(&DRAFTS, features, settled);
    for proposal in features.coherent().drafts() {
        let lists = OF_PROPOSALS.iter().filter(|(of, _)| *of == proposal);
        probes.extend(lists.flat_map(|(_, drafts)| select(drafts, features, settled.with(proposal))));
    }
    probes
}

fn in_order(probes: Vec<(Probe, usize)>) -> Vec<Probe> {
    // One integer is far quicker to hash than its parts.
    let check_and = |nth: usize, detail: usize| {
        let Probe { rule, dead, case, .. } = &probes[nth].0;
        (detail as u64) << 32 | (*rule as u64) << 2 | u64::from(*dead) << 1 | u64::from(case.known_valid == Some(true))
    };
    let op = |nth: usize| probes[nth].0.op;
    let mut order = Vec::from_iter(0..probes.len());
    take_turns(&mut order, |&nth| check_and(nth, probes[nth].1));
    take_turns(&mut order, |&nth| check_and(nth, op(nth).map_or(ops::COUNT, |op| op.id.into())));
    let classes = turns(&order, |&nth| (check_and(nth, 0), op(nth).map(|op| discriminant(&op.class))));
    let mut order: Vec<_> = classes.into_iter().zip(order).collect();
    take_turns(&mut order, |&(turn, nth)| check_and(nth, turn as usize));
    order.sort_by_key(|&(turn, _)| turn);
    let mut probes: Vec<_> = probes.into_iter().map(|(probe, _)| Some(probe)).collect();
    order.into_iter().filter_map(|(_, nth)| probes[nth].take()).collect()
}

/// Returns, for each item, the number of earlier items with the same key.
fn turns<T, K: Hash + Eq>(items: &[T], key: impl Fn(&T) -> K) -> Vec<u32> {
    let mut counts = HashMap::new();
    items.iter().map(|item| *counts.entry(key(item)).and_modify(|count| *count += 1).or_insert(0)).collect()
}

/// Puts the first item of each key first, then the second of each, and so on.
fn take_turns<T, K: Hash + Eq>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut ranked: Vec<_> = turns(items, key).into_iter().zip(items.drain(..)).collect();
    ranked.sort_by_key(|&(turn, _)| turn);
    items.extend(ranked.into_iter().map(|(_, item)| item));
}
