//! Reduces a module that must stay runnable, with its fault still reaching the result.

use std::collections::{BTreeSet, HashSet};
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use super::Divergence;
use super::passes::{hoist, make_live, make_plainer, remove_dropped, remove_value, replace_statements};
use super::screen::Screen;
use super::traits::{Traits, rank};
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::generate::run::{Runnable, is_runnable};
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Input, Patience, Runner};
use crate::reduce::reduce;
use crate::wasm::module::section;
use crate::wasm::ops::Op;
use crate::wasm::{ValType, Validator};

const MOST_ROUNDS: usize = 6;
/// In instructions.
const SMALL: usize = 32;
/// The most modules in one round trip.
const LARGEST_BATCH: usize = 16;
/// For the evidence on the best module so far, once time is up.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Search<'a> {
    runner: &'a mut Runner,
    companions: &'a mut [Runner],
    start: &'a Divergence,
    /// With none, each module gets a full comparison.
    screen: Option<Screen>,
    best: Case,
    pub module: Node,
    refused: HashSet<u64>,
    validator: Validator,
    /// The effects of one body of `module`, once a pass has asked for them.
    effects: Option<(usize, Rc<Effects>)>,
}

/// For each instruction of a body up to its first fault, how many operands it takes and which it gives.
type Effects = Vec<(usize, Vec<ValType>)>;

/// It ends early at a small module that `is_known`.
pub(super) fn shrink(
    runner: &mut Runner,
    companions: &mut [Runner],
    start: &Divergence,
    is_known: &dyn Fn(&Divergence) -> bool,
) -> Divergence {
    // The screen can be led astray, as by a fault of its one reference.
    for screen in [Screen::of(start), None] {
        let (best, validator) = (start.case.clone(), Validator::new(Input::of(&start.case).features()));
        let (module, refused) = (edit::parse(&best.bytes, Bodies::Parsed), HashSet::new());
        let mut search = Search { runner, companions, start, screen, best, module, refused, validator, effects: None };
        search.run(is_known);
        let reduced = search.unchecked();
        if search.runner.interrupt.is_due() {
            let due = std::mem::replace(&mut search.runner.interrupt, Interrupt::default().within(GRACE));
            let comparison = search.compare(&reduced.case);
            runner.interrupt = due;
            return comparison.map_or_else(|| start.clone(), |comparison| Divergence { comparison, ..reduced });
        }
        if let Some(comparison) = search.compare(&reduced.case) {
            let reduced = Divergence { comparison, ..reduced };
            let live = in_live_code(runner, &reduced).filter(|_| companions.is_empty());
            return live.map_or(reduced, |live| shrink(runner, companions, &live, is_known));
        }
    }
    start.clone()
}

/// A fault may need only that some code is skipped. It then shows in live code too, and should have one name.
fn in_live_code(runner: &mut Runner, Divergence { case, comparison: was, .. }: &Divergence) -> Option<Divergence> {
    let mut module = Traits::is_dead(was).then(|| edit::parse(&case.bytes, Bodies::Parsed))?;
    make_live(&mut module);
    let case = case.with_bytes(module.encode());
    Runnable::of(&case.bytes, Input::of(&case).features())?;
    let now = runner.compare(Input::of(&case), Patience::Once).ok()?;
    (now.execution.is_some() && !Traits::is_dead(&now) && now.verdict.is_failure() == was.verdict.is_failure())
        .then(|| Divergence::new(&case, now))
}

fn instructions(module: &Node) -> impl Iterator<Item = &'static Op> {
    module.entries(section::CODE).iter().flat_map(Node::descendants).filter_map(Node::op)
}

impl Search<'_> {
    fn run(&mut self, is_known: &dyn Fn(&Divergence) -> bool) {
        let interrupt = self.runner.interrupt.clone();
        // For a fault in live code, this removes the dead code.
        self.attempt(self.best.clone());
        for round in 0..MOST_ROUNDS {
            let before = self.best.bytes.clone();
            self.until_stuck(replace_statements);
            self.until_stuck(remove_dropped);
            self.until_stuck(make_plainer);
            self.until_stuck(replace_statements);
            self.until_stuck(remove_dropped);
            // What is left is too plain to be there by chance, and the rest of the work would only polish it.
            if instructions(&self.module).count() <= SMALL && is_known(&self.unchecked()) {
                break;
            }
            if round > 0 {
                self.until_stuck(hoist);
                self.until_stuck(remove_value);
            }
            // The reducer's own order would trade an instruction for a rarer one that is shorter.
            let allowed: BTreeSet<u16> = instructions(&self.module).map(|op| op.id).collect();
            let mut validator = Validator::new(Input::of(&self.best).features());
            let mut is_plain = |bytes: &[u8]| {
                is_runnable(bytes, &mut validator)
                    && instructions(&edit::parse(bytes, Bodies::Parsed))
                        .all(|op| rank(op) <= 2 || allowed.contains(&op.id))
            };
            let case = self.best.clone();
            reduce(&case, &mut |input| is_plain(input.bytes) && self.attempt(input.to_case()), &|| interrupt.is_due());
            if round > 0 && self.best.bytes == before {
                break;
            }
        }
    }

    /// Its expected outcome is still that of the module at the start.
    fn unchecked(&self) -> Divergence {
        Divergence { case: self.best.clone(), ..self.start.clone() }
    }

    /// The full comparison, if the engine goes wrong as it did at the start. A result and a trap are signs of one fault.
    fn compare(&mut self, case: &Case) -> Option<Comparison> {
        let was = &self.start.comparison;
        self.runner.compare(Input::of(case), Patience::Once).ok().filter(|now| {
            now.execution.is_some()
                && now.verdict.is_failure() == was.verdict.is_failure()
                && Traits::is_dead(now) == Traits::is_dead(was)
        })
    }

    /// The module to try for `case`, and its twin if the screen needs that. None if it cannot do, or has been tried.
    fn prepare(&mut self, mut case: Case) -> Option<(Case, Option<Vec<u8>>)> {
        let mut twin = Runnable::of(&case.bytes, Input::of(&case).features())?.twin;
        match &self.screen {
            Some(screen) if screen.needs_twin() => _ = twin.as_ref()?,
            Some(_) => case.bytes = twin.take().unwrap_or(case.bytes),
            None => {}
        }
        (!self.refused.contains(&self.key(&case))).then_some((case, twin))
    }

    fn key(&self, case: &Case) -> u64 {
        self.refused.hasher().hash_one((&case.bytes, case.dialect))
    }

    /// Takes the case if the engine goes wrong on it in the same way.
    pub fn attempt(&mut self, case: Case) -> bool {
        self.attempt_any([case])
    }

    /// Takes the first case on which the engine goes wrong in the same way.
    pub fn attempt_any(&mut self, cases: impl IntoIterator<Item = Case>) -> bool {
        let (mut cases, original) = (cases.into_iter(), &self.start.comparison.verdict);
        // Each crash costs a process, so none is asked for in vain.
        let is_batched = self.screen.is_some() && self.companions.is_empty() && !original.is_failure();
        while !self.runner.interrupt.is_due() {
            let prepared = cases.by_ref().filter_map(|case| self.prepare(case));
            let mut batch: Vec<_> = prepared.take(if is_batched { LARGEST_BATCH } else { 1 }).collect();
            let Some((first, _)) = batch.first() else { break };
            let found = match &mut self.screen {
                Some(screen) => screen.first(self.runner, original, &batch),
                None => self.compare(first).map(|_| 0),
            };
            let found = found.filter(|&nth| {
                self.companions
                    .iter_mut()
                    .all(|it| it.compare(Input::of(&batch[nth].0), Patience::Once).is_ok_and(|it| it.diverges))
            });
            for (case, _) in &batch[..found.unwrap_or(batch.len())] {
                self.refused.insert(self.key(case));
            }
            if let Some(nth) = found {
                self.best = batch.swap_remove(nth).0;
                (self.module, self.effects) = (edit::parse(&self.best.bytes, Bodies::Parsed), None);
                return true;
            }
        }
        false
    }

    pub fn attempt_edit(&mut self, edit: impl FnOnce(&mut Node) -> Option<()>) -> bool {
        let mut module = self.module.clone();
        edit(&mut module).is_some() && self.attempt(self.case_of(&module))
    }

    /// Tries each of `edits`, a range of a body and the code for its place, until one succeeds.
    pub fn splice_any(&mut self, body: usize, edits: impl IntoIterator<Item = (Range<usize>, Vec<Node>)>) -> bool {
        let (mut module, base) = (self.module.clone(), self.best.with_bytes(Vec::new()));
        self.attempt_any(edits.into_iter().filter_map(|(range, new)| {
            let placed = range.start..range.start + new.len();
            let old: Vec<Node> = module.code_mut(body)?.splice(range, new).collect();
            let case = base.with_bytes(module.encode());
            module.code_mut(body)?.splice(placed, old);
            Some(case)
        }))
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
        self.best.with_bytes(module.encode())
    }

    pub fn effects(&mut self, body: usize) -> Rc<Effects> {
        let known = self.effects.take().filter(|(of, _)| *of == body);
        let known = known.unwrap_or_else(|| (body, Rc::new(self.effects_in(&self.best.clone(), body))));
        Rc::clone(&self.effects.insert(known).1)
    }

    pub fn effects_in(&mut self, case: &Case, body: usize) -> Effects {
        let _ = self.validator.validate(&case.bytes);
        self.validator.steps(&case.bytes, body).into_iter().map(|step| (step.popped, step.pushed)).collect()
    }
}
