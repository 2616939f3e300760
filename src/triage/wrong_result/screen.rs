//! A quick test of whether an engine still goes wrong on a module. A full comparison takes a round trip each for the
//! module, its twin and two references. This takes one, and at most one more for the first reference.

use super::Divergence;
use super::traits::Traits;
use crate::case::Case;
use crate::oracle::{Adapter, Input, Patience, Runner, Verdict};

pub(super) enum Screen {
    /// It crashes, whatever the right outcome is.
    Crashes,
    /// It does not answer the module as it does the twin.
    DiffersFromTwin,
    /// It does not answer the module as this reference does.
    DiffersFrom(Box<dyn Adapter>),
}

impl Screen {
    pub fn of(Divergence { comparison, .. }: &Divergence) -> Option<Screen> {
        if Traits::is_dead(comparison) {
            return Some(Screen::DiffersFromTwin);
        }
        if comparison.verdict.is_failure() {
            return Some(Screen::Crashes);
        }
        let execution = comparison.execution.as_ref()?;
        let is_right = |said: &Verdict| execution.expected.as_ref().is_some_and(|it| it.is_same_outcome(said));
        let (reference, _) = execution.references.iter().find(|(_, said)| is_right(said))?;
        (reference.start)().ok().map(Screen::DiffersFrom)
    }

    /// Whether the fault is in dead code. If not, a module's twin does as well as the module.
    pub fn needs_twin(&self) -> bool {
        matches!(self, Screen::DiffersFromTwin)
    }

    /// The first of the runnable modules, each with its twin, on which the engine goes wrong as it did with `original`.
    pub fn first(
        &mut self,
        runner: &mut Runner,
        original: &Verdict,
        batch: &[(Case, Option<Vec<u8>>)],
    ) -> Option<usize> {
        let modules = batch.iter().map(|(case, _)| Input::of(case));
        let twins = batch.iter().filter_map(|(case, twin)| Some(Input { bytes: twin.as_ref()?, ..Input::of(case) }));
        let inputs: Vec<Input<'_>> = modules.chain(twins).collect();
        let mut said = runner.ask_as_given(&inputs).ok()?;
        let is_alike =
            |said: &Verdict| if original.is_outcome() { said.is_outcome() } else { said.word() == original.word() };
        let right = match self {
            Screen::Crashes => return said.iter().position(|answer| is_alike(&answer.verdict)),
            Screen::DiffersFromTwin => said.split_off(batch.len()),
            Screen::DiffersFrom(reference) => reference.ask(&inputs, Patience::Once, &runner.interrupt).ok()?,
        };
        said.iter().zip(&right).position(|(said, right)| {
            is_alike(&said.verdict) && right.verdict.can_be_asserted() && !right.verdict.is_same_outcome(&said.verdict)
        })
    }
}
