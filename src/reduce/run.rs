//! The passes for a module that is run, which use the values that it computes.

use super::{Problem, items, wasm};
use crate::edit::execution::{Execution, statement_numbers, without_statements};

/// Runs these passes and the usual ones until none makes progress.
pub(super) fn shrink(problem: &mut Problem<'_>) {
    loop {
        let before = problem.successes;
        problem.by_halves(statement_numbers, without_statements);
        items::remove_unused(problem);
        first_of(problem, |execution| Box::new(execution.single_instructions()));
        first_of(problem, |execution| Box::new(execution.earlier_returns()));
        at_each_place(problem, |execution, body, at| Box::new(execution.with_known_values(body, at)));
        at_each_place(problem, |execution, body, at| Box::new(execution.without_dropped(body, at).into_iter()));
        at_each_place(problem, |execution, body, at| Box::new(execution.with_plainer_control(body, at).into_iter()));
        wasm::shrink(problem);
        if problem.successes == before {
            return;
        }
    }
}

type Candidates<'a> = Box<dyn Iterator<Item = Vec<u8>> + 'a>;

/// Takes the first candidate that will do, and returns whether there is one.
fn take_first(problem: &mut Problem<'_>, candidates: Candidates<'_>) -> bool {
    let must_stop = problem.must_stop;
    candidates.take_while(|_| !must_stop()).any(|candidate| problem.attempt(candidate))
}

fn first_of(problem: &mut Problem<'_>, pass: fn(&Execution) -> Candidates<'_>) {
    if let Some(execution) = Execution::of(&problem.best) {
        take_first(problem, pass(&execution));
    }
}

fn at_each_place(problem: &mut Problem<'_>, pass: fn(&Execution, usize, usize) -> Candidates<'_>) {
    let mut done = 0;
    while let Some(execution) = Execution::of(&problem.best) {
        let succeeds = |(body, at)| !(problem.must_stop)() && take_first(problem, pass(&execution, body, at));
        let Some(failed) = execution.places().skip(done).position(succeeds) else { return };
        done += failed;
    }
}
