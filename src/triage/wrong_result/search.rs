//! Reduces a module that must stay runnable, with its fault still reaching the result.

use std::collections::{BTreeSet, HashSet};

use super::passes::{hoist, make_plainer, narrow_block, remove_pair, replace_statements};
use super::{Divergence, Traits, rank};
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::generate::run::Runnable;
use crate::hash::stable_hash;
use crate::oracle::{Input, Runner};
use crate::reduce::reduce;
use crate::wasm::ValType;
use crate::wasm::module::section;
use crate::wasm::ops::Op;

const MOST_ROUNDS: usize = 6;

pub(super) struct Search<'a> {
    runner: &'a mut Runner,
    companions: &'a mut [Runner],
    best: Divergence,
    pub module: Node,
    refused: HashSet<u64>,
}

pub(super) fn shrink(runner: &mut Runner, companions: &mut [Runner], start: &Divergence) -> Divergence {
    let (interrupt, module) = (runner.interrupt.clone(), edit::parse(&start.case.bytes, Bodies::Parsed));
    let mut search = Search { runner, companions, best: start.clone(), module, refused: HashSet::new() };
    for round in 0..MOST_ROUNDS {
        let before = search.best.case.bytes.clone();
        search.until_stuck(replace_statements);
        if round > 0 {
            search.until_stuck(make_plainer);
            search.until_stuck(hoist);
            search.until_stuck(remove_pair);
            search.until_stuck(narrow_block);
        }
        // The reducer's own order would trade an instruction for a rarer one that is shorter.
        let allowed: BTreeSet<u16> = instructions(&search.module).map(|op| op.id).collect();
        let is_plain = |bytes: &[u8]| {
            instructions(&edit::parse(bytes, Bodies::Parsed)).all(|op| rank(op) <= 2 || allowed.contains(&op.id))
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
    fn attempt(&mut self, case: Case) -> bool {
        let input = Input::of(&case);
        let key = stable_hash(&[&case.bytes, input.features().to_string().as_bytes()].concat());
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
        edit(&mut module).is_some() && self.attempt(self.best.case.with_bytes(module.encode()))
    }

    pub fn splice(&mut self, body: usize, range: std::ops::Range<usize>, new: &[Node]) -> bool {
        self.attempt_edit(|module| module.code_mut(body).map(|code| drop(code.splice(range, new.iter().cloned()))))
    }

    /// Tries `pass` at each position of each body, from the last to the first, until it succeeds nowhere.
    fn until_stuck(&mut self, pass: fn(&mut Self, usize, usize) -> bool) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for body in (0..self.module.entries(section::CODE).len()).rev() {
                for at in (0..self.module.code(body).len()).rev() {
                    has_changed |=
                        !self.runner.interrupt.is_due() && at < self.module.code(body).len() && pass(self, body, at);
                }
            }
        }
    }

    /// For each instruction of a body, how many operands it takes and which it gives.
    pub fn effects(&mut self, body: usize) -> Vec<(usize, Vec<ValType>)> {
        let (in_house, case) = (&mut self.runner.in_house, &self.best.case);
        in_house.validate(Input::of(case));
        in_house.validator.steps(&case.bytes, body).into_iter().map(|step| (step.popped, step.pushed)).collect()
    }
}
