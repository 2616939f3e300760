//! Reduces a module that must stay runnable, with its fault still reaching the result.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;

use super::passes::{hoist, make_plainer, remove_value, replace_statements};
use super::{Divergence, Traits, rank};
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::generate::run::{Runnable, is_runnable};
use crate::oracle::{Input, Runner};
use crate::reduce::reduce;
use crate::wasm::module::section;
use crate::wasm::ops::Op;
use crate::wasm::{ValType, Validator};

const MOST_ROUNDS: usize = 6;
/// In instructions.
const SMALL: usize = 32;

pub(super) struct Search<'a> {
    runner: &'a mut Runner,
    companions: &'a mut [Runner],
    best: Divergence,
    pub module: Node,
    refused: HashSet<u64>,
}

pub(super) fn shrink(
    runner: &mut Runner,
    companions: &mut [Runner],
    start: &Divergence,
    is_known: &dyn Fn(&Divergence) -> bool,
) -> Divergence {
    let (interrupt, module) = (runner.interrupt.clone(), edit::parse(&start.case.bytes, Bodies::Parsed));
    let mut search = Search { runner, companions, best: start.clone(), module, refused: HashSet::new() };
    for round in 0..MOST_ROUNDS {
        let before = search.best.case.bytes.clone();
        search.until_stuck(replace_statements);
        search.until_stuck(make_plainer);
        search.until_stuck(replace_statements);
        // What is left is too plain to be there by chance, and the rest of the work would only polish it.
        if instructions(&search.module).count() <= SMALL && is_known(&search.best) {
            break;
        }
        if round > 0 {
            search.until_stuck(hoist);
            search.until_stuck(remove_value);
        }
        // The reducer's own order would trade an instruction for a rarer one that is shorter.
        let allowed: BTreeSet<u16> = instructions(&search.module).map(|op| op.id).collect();
        let mut validator = Validator::new(Input::of(&search.best.case).features());
        let mut is_plain = |bytes: &[u8]| {
            is_runnable(bytes, &mut validator)
                && instructions(&edit::parse(bytes, Bodies::Parsed)).all(|op| rank(op) <= 2 || allowed.contains(&op.id))
        };
        let case = search.best.case.clone();
        reduce(&case, &mut |input| is_plain(input.bytes) && search.attempt(input.to_case()), &|| interrupt.is_due());
        if round > 0 && search.best.case.bytes == before {
            break;
        }
    }
    search.best
}

fn instructions(module: &Node) -> impl Iterator<Item = &'static Op> {
    module.entries(section::CODE).iter().flat_map(Node::descendants).filter_map(Node::op)
}

impl Search<'_> {
    /// Takes the case if the engine goes wrong on it in the same way.
    pub fn attempt(&mut self, case: Case) -> bool {
        let input = Input::of(&case);
        let key = self.refused.hasher().hash_one((&case.bytes, case.dialect));
        if self.runner.interrupt.is_due() || self.refused.contains(&key) {
            return false;
        }
        let now = Runnable::of(&case.bytes, input.features()).map(|_| self.runner.compare(input)).filter(|now| {
            super::confirm::is_same(now, &self.best.comparison)
                && now.execution.is_some()
                && Traits::is_dead(now) == Traits::is_dead(&self.best.comparison)
                && self.companions.iter_mut().all(|companion| companion.compare(input).diverges)
        });
        let Some(comparison) = now else {
            self.refused.insert(key);
            return false;
        };
        self.module = edit::parse(&case.bytes, Bodies::Parsed);
        self.best = Divergence { case, comparison };
        true
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Node) -> Option<()>) -> bool {
        let mut module = self.module.clone();
        edit(&mut module).is_some() && self.attempt(self.case_of(&module))
    }

    pub fn splice(&mut self, body: usize, range: std::ops::Range<usize>, new: &[Node]) -> bool {
        self.attempt_edit(|module| module.code_mut(body).map(|code| drop(code.splice(range, new.iter().cloned()))))
    }

    /// Tries `pass` at each position of each body, outer blocks before what they hold, until it succeeds nowhere.
    fn until_stuck(&mut self, pass: fn(&mut Self, usize, usize) -> bool) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for body in (0..self.module.entries(section::CODE).len()).rev() {
                let mut at = 0;
                while at < self.module.code(body).len() && !self.runner.interrupt.is_due() {
                    if pass(self, body, at) { has_changed = true } else { at += 1 }
                }
            }
        }
    }

    pub fn case_of(&self, module: &Node) -> Case {
        self.best.case.with_bytes(module.encode())
    }

    /// For each instruction of a body up to its first fault, how many operands it takes and which it gives.
    pub fn effects_in(&mut self, case: &Case, body: usize) -> Vec<(usize, Vec<ValType>)> {
        let in_house = &mut self.runner.in_house;
        in_house.validate(Input::of(case));
        in_house.validator.steps(&case.bytes, body).into_iter().map(|step| (step.popped, step.pushed)).collect()
    }
}
