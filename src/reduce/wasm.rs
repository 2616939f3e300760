//! The order of the Wasm passes, and which of two modules is the simpler.

use std::cmp::Ordering;

use super::tree::Shrinker;
use super::{Problem, bodies, bytes, declarations, is_scaffolding, items, shortcut, simplify};
use crate::edit::{self, Bodies, Node};
use crate::wasm::module::section;
use crate::wasm::ops::Op;

/// Passes that try something for every node wait until a module is this small, or until nothing else helps.
const SMALL: usize = 2048;
/// A larger module is never held as a tree.
pub(super) const LARGEST_TREE: usize = 256 << 10;

#[derive(Clone, Copy)]
enum Pass {
    /// Works on a module of any size.
    Stream(fn(&mut Problem<'_>)),
    Tree(fn(&mut Shrinker<'_, '_>)),
}

use Pass::{Stream, Tree};

/// Those that can take the most with one test come first.
const REMOVING: &[Pass] = &[
    Stream(shortcut::follow_own_verdict),
    Stream(items::stub_bodies),
    Stream(items::remove_large_sections),
    Stream(items::remove_unused),
    Stream(items::blank_instructions),
    Stream(items::unwrap_blocks),
    Stream(items::remove_instructions),
    Stream(items::remove_unused),
    Stream(items::remove_sections),
    Stream(items::remove_definitions),
    Tree(bodies::compact_locals),
    Stream(items::remove_fields),
    Stream(items::remove_list_items),
    Stream(items::make_uniform),
];

const SIMPLIFYING: &[Pass] = &[
    Tree(bodies::keep_one_arm),
    Tree(bodies::remove_short_runs),
    Tree(bodies::join_bodies),
    Tree(bodies::hoist_tails),
    Tree(bodies::end_early),
    Tree(bodies::values_to_parameters),
    Tree(bodies::shorten_local_runs),
    Tree(declarations::ungroup_imports),
    Tree(declarations::remove_descriptors),
    Tree(declarations::shorten_forms),
    Tree(simplify::merge_definitions),
    Tree(simplify::lower_numbers),
    Tree(simplify::replace_types),
    Tree(simplify::replace_instructions),
];

/// An edit that ignores the structure leaves a module that the other passes cannot read.
const LAST: &[Pass] = &[Stream(bytes::shorten_runs), Stream(bytes::remove_bytes)];

/// Runs the passes until none makes progress.
pub(super) fn shrink(problem: &mut Problem<'_>) {
    // For each pass, the state in which it last achieved nothing.
    let mut stalled = [REMOVING, SIMPLIFYING, LAST].map(|passes| vec![None; passes.len()]);
    let mut run = |problem: &mut Problem<'_>, stage: usize| {
        for (pass, stalled) in [REMOVING, SIMPLIFYING, LAST][stage].iter().zip(&mut stalled[stage]) {
            let state = Some((problem.successes, problem.is_thorough));
            if std::mem::replace(stalled, state) == state || (problem.must_stop)() {
                continue;
            }
            match pass {
                Stream(pass) => pass(problem),
                Tree(pass) if problem.best.len() <= LARGEST_TREE => pass(&mut Shrinker::new(problem)),
                Tree(_) => {}
            }
        }
    };
    loop {
        let before = problem.successes;
        run(problem, 0);
        if problem.successes == before && problem.has_skipped && !problem.is_thorough {
            problem.is_thorough = true;
            continue;
        }
        if problem.successes == before || problem.best.len() <= SMALL {
            run(problem, 1);
        }
        if problem.successes == before {
            run(problem, 2);
        }
        if problem.successes == before {
            return;
        }
    }
}

/// The instructions in a module's bodies, but for the scaffolding.
pub(super) fn significant_instructions(module: &Node) -> impl Iterator<Item = &'static Op> {
    module
        .entries(section::CODE)
        .iter()
        .flat_map(Node::descendants)
        .filter_map(Node::op)
        .filter(|op| !is_scaffolding(op))
}

/// Its significant instructions, which count only in a small module.
pub(super) fn cost(bytes: &[u8]) -> usize {
    let count = || significant_instructions(&edit::parse(bytes, Bodies::Parsed)).count();
    if bytes.len() > SMALL { SMALL } else { count() }
}

/// Of two modules of one size, the simpler is the lesser.
pub(super) fn compare_bytes(one: &[u8], other: &[u8]) -> Ordering {
    // Type codes count down from i32, the simplest.
    let rank = |&byte: &u8| if (0x63..=0x7f).contains(&byte) { 0x63 + 0x7f - byte } else { byte };
    one.iter().map(rank).cmp(other.iter().map(rank))
}
