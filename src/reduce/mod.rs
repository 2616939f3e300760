//! Shrinks a module for as long as a test holds.
//!
//! A pass only proposes modules. The [`Problem`] owns the test, the cache, the budget and the order, in which fewer
//! significant instructions come first, then fewer bytes, then simpler ones, so that different inputs with one cause end as
//! the same case. To add a Wasm pass, write a function beside its relatives and list it in `wasm.rs`.
//!
//! A candidate is tested only if it is simpler than the best module so far, and only once. Most passes work by halves: they
//! try all the things of a kind at once, then each half, and so on. More than 48 things that differ only in numbers and
//! names are edited in ranges and sampled, so a threshold of 50,001 segments takes about 120 tests. If a test needs many
//! such things among others like them, some of the others may stay.
//!
//! A module above 256 KiB is never held as a tree: a `Stream` pass edits its bytes, and a `Tree` pass is skipped. The clock
//! is read after every 4 KiB that is parsed and before every test, but a test is never interrupted.
//!
//! When a definition goes, later indices are renumbered, and an instruction that named it becomes `unreachable`. A
//! reference to a removed type becomes one to its nearest remaining supertype. For a module that is run, the interpreter
//! gives each candidate its own expected outcome, so an edit need not keep the module's. Last, the case loses the features
//! that it does not need, down to Wasm 1.0.

mod bodies;
mod bytes;
mod declarations;
mod excerpts;
mod features;
mod halves;
mod items;
mod run;
mod shape;
mod shortcut;
mod simplify;
mod spirv;
#[cfg(test)]
mod tests;
mod tree;
mod wasm;

use std::collections::HashSet;
use std::hash::BuildHasher;

pub(crate) use self::excerpts::{LARGEST_MUTATED, excerpts};
use crate::case::Case;
use crate::edit::execution::weight;
use crate::format::Dialect;
use crate::oracle::Input;
use crate::wasm::ops::{Class, Op};

struct Problem<'a> {
    best: Vec<u8>,
    best_size: (usize, usize),
    /// What counts before the number of bytes.
    cost: fn(&[u8]) -> usize,
    dialect: Dialect,
    keeps: &'a mut dyn FnMut(Input<'_>) -> bool,
    must_stop: &'a dyn Fn() -> bool,
    /// The hashes of the modules that were put to the test.
    tested: HashSet<u64>,
    /// How often `best` has changed.
    successes: usize,
    /// At first a pass soon gives up on a long sequence, since another may do better. Once none does, they go on.
    is_thorough: bool,
    has_skipped: bool,
    may_take_shortcut: bool,
}

/// Whether a reduction may leave the instruction, or put it in, only to hold the others together.
pub(crate) fn is_scaffolding(op: &Op) -> bool {
    use Class::*;
    matches!(op.class, Unreachable | Drop | Block | Else | End | Const(_) | RefNull | LocalGet | LocalSet)
        || matches!(op.name, "nop" | "i32.eqz" | "i64.eqz")
}

impl<'a> Problem<'a> {
    fn new(
        best: Vec<u8>,
        dialect: Dialect,
        keeps: &'a mut dyn FnMut(Input<'_>) -> bool,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Problem<'a> {
        let cost = if let Dialect::Wasm(_) = dialect { wasm::cost } else { |_: &[u8]| 0 };
        Problem {
            best_size: (cost(&best), best.len()),
            cost,
            best,
            dialect,
            keeps,
            must_stop,
            tested: HashSet::new(),
            successes: 0,
            is_thorough: false,
            has_skipped: false,
            may_take_shortcut: true,
        }
    }

    /// Takes the candidate if it is simpler and passes the test.
    fn attempt(&mut self, candidate: Vec<u8>) -> bool {
        let wins_tie = match self.dialect {
            Dialect::Wasm(_) => wasm::compare_bytes(&candidate, &self.best).is_lt(),
            Dialect::Spirv(_) => candidate < self.best,
        };
        self.test(candidate, wins_tie)
    }

    /// For a candidate that the caller knows to be the simpler if it is of the same size.
    fn attempt_if_no_larger(&mut self, candidate: Vec<u8>) -> bool {
        self.test(candidate, true)
    }

    fn test(&mut self, candidate: Vec<u8>, wins_tie: bool) -> bool {
        let hash = self.tested.hasher().hash_one(&candidate);
        if candidate == self.best || self.tested.contains(&hash) {
            return false;
        }
        let size = ((self.cost)(&candidate), candidate.len());
        let is_better = (size < self.best_size || (size == self.best_size && wins_tie))
            && !(self.must_stop)()
            && self.tested.insert(hash)
            && (self.keeps)(Input { bytes: &candidate, dialect: self.dialect });
        if is_better {
            (self.best, self.best_size, self.successes) = (candidate, size, self.successes + 1);
        }
        is_better
    }
}

/// The same module, under as few features as `keeps` allows.
pub(crate) fn with_fewest_features(
    case: &Case,
    keeps: &mut dyn FnMut(Input<'_>) -> bool,
    must_stop: &dyn Fn() -> bool,
) -> Case {
    let mut problem = Problem::new(case.bytes.clone(), case.dialect, keeps, must_stop);
    if let Dialect::Wasm(features) = case.dialect {
        features::shrink(&mut problem, features);
    }
    Case { dialect: problem.dialect, ..case.clone() }
}

/// As [`reduce`], for a module whose outcome matters.
pub(crate) fn reduce_run(case: &Case, keeps: &mut dyn FnMut(Input<'_>) -> bool, must_stop: &dyn Fn() -> bool) -> Case {
    let mut problem = Problem::new(case.bytes.clone(), case.dialect, keeps, must_stop);
    (problem.cost, problem.best_size.0) = (weight, weight(&case.bytes));
    run::shrink(&mut problem);
    with_fewest_features(&case.with_bytes(problem.best), keeps, must_stop)
}

/// The simplest case it finds for which `keeps` holds, as it must for `case`. Once `must_stop`, the best so far.
/// The result is the last input for which `keeps` held, or else `case`.
pub(crate) fn reduce(case: &Case, keeps: &mut dyn FnMut(Input<'_>) -> bool, must_stop: &dyn Fn() -> bool) -> Case {
    let mut problem = Problem::new(case.bytes.clone(), case.dialect, keeps, must_stop);
    match case.dialect {
        Dialect::Wasm(features) => {
            wasm::shrink(&mut problem);
            features::shrink(&mut problem, features);
        }
        Dialect::Spirv(_) => loop {
            let before = problem.best.clone();
            spirv::shrink(&before, &mut |candidate| problem.attempt(candidate), must_stop);
            if problem.best == before {
                break;
            }
        },
    }
    let known_valid = case.known_valid.filter(|_| problem.best == case.bytes);
    Case { bytes: problem.best, dialect: problem.dialect, known_valid }
}
