//! Saves the caller's tests on a module that our own validator refuses. Such a module is most often interesting for
//! that very fault, and our validator answers far sooner than an engine does.

use super::{Problem, wasm};
use crate::oracle::{InHouse, Input};

/// Work on a larger module could use up the caller's time with nothing to show.
const LARGEST: usize = 16 << 10;

/// Reduces the module for our own verdict alone, and offers the result. If the caller's test refuses that, a binary
/// search finds the last step that it takes. This happens once in a reduction.
pub(super) fn follow_own_verdict(problem: &mut Problem<'_>) {
    if problem.best.len() > LARGEST || !std::mem::take(&mut problem.may_take_shortcut) {
        return;
    }
    let mut in_house = InHouse::default();
    let mut fault = |input: Input<'_>| {
        let validation = in_house.validate(input);
        let error = validation.wasm_error()?;
        Some((error.broken_rule(), error.op(), error.in_dead_code(), error.section(), error.missing_feature()))
    };
    let Some(original) = fault(Input { bytes: &problem.best, dialect: problem.dialect }) else { return };
    let mut steps = Vec::new();
    let mut keeps = |input: Input<'_>| {
        let is_kept = fault(input) == Some(original);
        steps.extend(is_kept.then(|| input.bytes.to_vec()));
        is_kept
    };
    let mut own = Problem::new(problem.best.clone(), problem.dialect, &mut keeps, problem.must_stop);
    own.may_take_shortcut = false;
    wasm::shrink(&mut own);
    if !steps.pop().is_some_and(|last| problem.attempt_if_no_larger(last)) {
        // The problem keeps the last step that the test takes.
        _ = steps.partition_point(|step| problem.attempt_if_no_larger(step.clone()));
    }
}
