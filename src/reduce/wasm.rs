//! The order of the Wasm passes, and the two ways in which they propose edits.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Problem, bodies, declarations, simplify};
use crate::edit::{self, Bodies, Node};
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};

/// Passes that try something for every node wait until a module is this small.
const SMALL: usize = 2048;

type Pass = fn(&mut Shrinker<'_, '_>);

/// These work on a module whose bodies are not parsed, so they can take on one of many megabytes.
const COARSE: [Pass; 2] = [declarations::remove_sections, bodies::stub_bodies];

const REMOVING: [Pass; 6] = [
    bodies::blank_instructions,
    bodies::unwrap_blocks,
    declarations::remove_definitions,
    declarations::remove_list_items,
    bodies::compact_locals,
    declarations::remove_sections,
];

const SIMPLIFYING: [Pass; 10] = [
    bodies::keep_one_arm,
    bodies::remove_short_runs,
    bodies::hoist_tails,
    bodies::end_early,
    bodies::values_to_parameters,
    declarations::shorten_forms,
    simplify::merge_definitions,
    simplify::lower_numbers,
    simplify::replace_types,
    simplify::replace_instructions,
];

/// The instructions in a module's bodies, but for those that the passes leave or put around the ones that matter.
pub(crate) fn telling_instructions(module: &Node) -> impl Iterator<Item = &'static Op> {
    use Class::*;
    let instructions = module.entries(section::CODE).iter().flat_map(Node::descendants).filter_map(Node::op);
    instructions.filter(|op| {
        !matches!(op.class, Unreachable | Drop | Block | Else | End | Const(_) | RefNull | LocalGet | LocalSet)
            && !matches!(op.name, "nop" | "i32.eqz" | "i64.eqz")
    })
}

/// The simpler module is the lesser.
pub(super) fn compare(one: &[u8], other: &[u8]) -> Ordering {
    let size = |bytes: &[u8]| {
        let telling =
            if bytes.len() > SMALL { SMALL } else { telling_instructions(&edit::parse(bytes, Bodies::Parsed)).count() };
        (telling, bytes.len())
    };
    // Type codes count down from i32, the simplest.
    let rank = |&byte: &u8| if (0x63..=0x7f).contains(&byte) { 0x63 + 0x7f - byte } else { byte };
    size(one).cmp(&size(other)).then_with(|| one.iter().map(rank).cmp(other.iter().map(rank)))
}

pub(super) fn shrink(problem: &mut Problem<'_>) {
    let before = problem.best.len();
    Shrinker::new(problem, Bodies::Raw).run(&COARSE);
    let mut shrinker = Shrinker::new(problem, Bodies::Parsed);
    shrinker.run(&REMOVING);
    if shrinker.problem.best.len() <= SMALL || shrinker.problem.best.len() == before {
        shrinker.run(&SIMPLIFYING);
    }
    // Bytes come last: an edit that ignores the structure leaves a module that the other passes cannot read.
    if shrinker.problem.best.len() == before {
        shrinker.run(&[simplify::remove_bytes]);
    }
}

pub(super) struct Shrinker<'a, 'b> {
    problem: &'a mut Problem<'b>,
    bodies: Bodies,
    /// The best module so far.
    pub module: Node,
}

impl<'a, 'b> Shrinker<'a, 'b> {
    fn new(problem: &'a mut Problem<'b>, bodies: Bodies) -> Shrinker<'a, 'b> {
        Shrinker { module: edit::parse(&problem.best, bodies), problem, bodies }
    }

    fn run(&mut self, passes: &[Pass]) {
        for pass in passes {
            if !self.must_stop() {
                pass(self);
            }
        }
    }

    pub fn must_stop(&self) -> bool {
        (self.problem.must_stop)()
    }

    /// Proposes the best module as `edit` changes it, unless that returns none.
    pub fn attempt(&mut self, edit: impl FnOnce(&mut Node) -> Option<()>) -> bool {
        if self.must_stop() {
            return false;
        }
        let mut candidate = self.module.clone();
        let is_better = edit(&mut candidate).is_some() && self.problem.attempt(candidate.encode());
        if is_better {
            self.module = edit::parse(&self.problem.best, self.bodies);
        }
        is_better
    }

    /// Proposes `edit` for all of `count` things, then for each half, each quarter and so on, last ones first.
    pub fn by_halves(&mut self, count: impl Fn(&Node) -> usize, edit: impl Fn(&mut Node, Range<usize>) -> Option<()>) {
        let mut size = count(&self.module);
        while size > 0 {
            let mut end = count(&self.module);
            while end > 0 && !self.must_stop() {
                let start = end.saturating_sub(size);
                let has_changed = self.attempt(|module| edit(module, start..end));
                end = if has_changed { start.min(count(&self.module)) } else { start };
            }
            size = if size == 1 { 0 } else { size.min(count(&self.module)).div_ceil(2) };
        }
    }

    /// Calls `propose` with each node that is `wanted`, and its number among those, for use with [`Node::find_mut`].
    pub fn for_each(&mut self, wanted: impl Fn(&Node) -> bool, mut propose: impl FnMut(&mut Self, usize, &Node)) {
        for nth in 0.. {
            let Some(node) = self.module.find_mut(nth, &wanted).map(|node| node.clone()) else { return };
            if self.must_stop() {
                return;
            }
            propose(self, nth, &node);
        }
    }

    /// Proposes, for each node that is `wanted`, its `replacements` in turn until one is taken.
    pub fn replace_each(&mut self, wanted: impl Fn(&Node) -> bool, replacements: impl Fn(&Node) -> Vec<Node>) {
        self.for_each(&wanted, |shrinker, nth, node| {
            let mut proposals = replacements(node).into_iter().filter(|replacement| replacement != node);
            proposals.any(|replacement| {
                shrinker.attempt(|module| module.find_mut(nth, &wanted).map(|node| *node = replacement))
            });
        });
    }
}
