//! Reduces a module on which an engine gives a wrong result, traps wrongly, or crashes in the call.
//!
//! The cause is read from the reduced module. It is in dead code if the engine gets the twin right. It is named after
//! the least plain instruction that the reduction could neither remove nor put in plainer terms.

mod passes;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod traits;

use self::traits::Traits;
use super::Divergence;
use super::shrink::Goal;
use super::subject::Subject;
use super::traits::Sort;
use crate::oracle::{Asked, NoAnswer};

/// Whether the engine took the module, and went wrong in running it.
pub(super) fn applies(divergence: &Divergence) -> bool {
    divergence.comparison.execution.is_some()
}

pub(super) fn name(reduced: &Divergence) -> String {
    Traits::of(reduced).name()
}

pub(super) fn shrink(subject: &mut Subject, goal: &mut Goal<'_>) -> Asked<()> {
    let patterns = subject.entries.iter().flat_map(|entry| &entry.cover.patterns);
    let known: Vec<&str> = patterns.filter_map(|pattern| pattern.needs.name(Sort::Run)).collect();
    let is_known = |divergence: &Divergence| known.contains(&&*name(divergence));
    goal.best = search::shrink(&mut subject.runner, goal.companions, &goal.best, &is_known);
    goal.case = goal.best.case.clone();
    if subject.runner.interrupt.is_due() { Err(NoAnswer::OutOfTime) } else { Ok(()) }
}
