//! Has an oracle make the call that a file asserts something of.

use super::outcome::Tally;
use crate::corpus::script::AssertedModule;
use crate::generate::run::is_runnable;
use crate::oracle::{Answer, Asked, Comparison, Input, Runner, Verdict};
use crate::wasm::Validator;

/// What a call must give is for the file to say. If the interpreter does not decide the call, that is also its word that
/// the call ends.
pub(super) fn run(
    runner: &mut Runner,
    module: &AssertedModule,
    comparison: &mut Comparison,
    tally: &mut Tally,
) -> Asked<()> {
    let input = Input { bytes: &module.bytes, dialect: comparison.dialect };
    if module.outcome.is_none() {
        if comparison.verdict.is_outcome() || comparison.verdict == Verdict::not_run() {
            comparison.verdict = Verdict::Accept;
        }
    } else if runner.engine.runs()
        && comparison.verdict == Verdict::Accept
        && is_runnable(input.bytes, &mut Validator::new(input.features()))
    {
        let Answer { verdict, report, first_failure } = runner.ask_as_given(&[input])?.remove(0);
        comparison.verdict = if verdict == Verdict::Accept { Verdict::not_run() } else { verdict };
        comparison.report = report;
        comparison.first_failure = first_failure.or(comparison.first_failure.take());
    }
    tally.calls += usize::from(comparison.verdict.is_outcome());
    Ok(())
}
