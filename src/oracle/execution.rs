//! What a runnable module must give. There is no majority vote: the evidence is the module's twin, and references.

use std::sync::{Arc, LazyLock};

use super::{Adapter, Asked, Engine, Input, NoAnswer, Patience, Verdict};
use crate::format::Dialect;
use crate::interrupt::Interrupt;
use crate::wasm::Validator;

/// An engine that runs modules, which is loaded when it is first needed. None if it is not installed.
pub(crate) type Reference = LazyLock<Option<Engine>, Box<dyn FnOnce() -> Option<Engine> + Send>>;

/// How far an engine takes a module.
#[derive(Clone, Default)]
pub(crate) struct Stages {
    /// Whether it is a compiler whose validator is another oracle, so that a campaign gives it only valid modules.
    pub compiles: bool,
    /// Whether, as a reference, it may only second another. It has too many faults of its own to be believed alone.
    pub only_seconds: bool,
    /// If it calls `run`, the engines to check it by: each of another family, the most wanted first.
    pub references: Option<Arc<[Reference]>>,
}

impl Engine {
    pub(crate) fn runs(&self) -> bool {
        self.stages.references.is_some()
    }
}

/// The evidence on a module that an engine ran, or failed while running.
#[derive(Clone, Debug, Default)]
pub(crate) struct Execution {
    /// A result or a trap; none if the evidence is in conflict, or there is none.
    pub expected: Option<Verdict>,
    /// Whether two agree on that, of the references and the engine's own answer for the twin.
    pub is_confirmed: bool,
    /// Whether the engine gives what is expected once the dead code is gone.
    pub twin_is_right: bool,
    pub references: Vec<(Engine, Verdict)>,
}

impl Verdict {
    /// What an `accept` of a runnable module amounts to, from an engine that runs modules.
    pub(crate) fn not_run() -> Verdict {
        Verdict::Abstain("it did not run a runnable module".to_owned())
    }

    /// Whether it is the outcome of a call.
    pub(crate) fn is_outcome(&self) -> bool {
        matches!(self, Verdict::Result(_) | Verdict::Trap(_))
    }

    /// Engines word their traps as they like, so any two are the same.
    pub(crate) fn is_same_outcome(&self, other: &Verdict) -> bool {
        self == other || matches!((self, other), (Verdict::Trap(_), Verdict::Trap(_)))
    }

    /// Whether a case could assert it. An uncaught exception is no trap, but a worker has no other word for it.
    pub(crate) fn can_be_asserted(&self) -> bool {
        self.is_outcome() && !self.message().to_ascii_lowercase().contains("exception")
    }
}

/// A module that an engine was given to run.
pub(super) struct Call<'a> {
    /// The twin if there is one, since it leaves a reference less to get wrong.
    pub simplest: Input<'a>,
    pub said: &'a Verdict,
    pub said_of_twin: Option<Verdict>,
}

impl Execution {
    pub(super) fn speaks_against(&self, said: &Verdict) -> bool {
        said.is_failure() || self.expected.as_ref().is_some_and(|expected| !expected.is_same_outcome(said))
    }

    /// Whether another reference could change what is expected, or how surely.
    fn is_open(&self, said: &Verdict) -> bool {
        match &self.references[..] {
            [] => true,
            [(_, only)] => !only.is_same_outcome(said),
            _ => false,
        }
    }

    fn conclude(&mut self, Call { said, said_of_twin, .. }: &Call<'_>) {
        let twin = said_of_twin.as_ref().filter(|twin| twin.can_be_asserted());
        let by_twin = |outcome: &Verdict| twin.is_some_and(|twin| twin.is_same_outcome(outcome));
        // That an engine repeats itself on the twin is no evidence against a reference.
        let twin_backs = |outcome: &Verdict| by_twin(outcome) && !said.is_same_outcome(outcome);
        let outcomes: Vec<&Verdict> = self.references.iter().map(|(_, outcome)| outcome).collect();
        let (expected, is_confirmed) = match outcomes[..] {
            [] => (twin, false),
            [only] => (Some(only), twin_backs(only)),
            [first, second, ..] if first.is_same_outcome(second) => (Some(first), true),
            _ => (outcomes.iter().copied().find(|outcome| twin_backs(outcome)), false),
        };
        (self.twin_is_right, self.is_confirmed) = (expected.is_some_and(by_twin), is_confirmed);
        self.expected = expected.cloned();
    }
}

/// The references of one engine, as far as they have been needed.
#[derive(Default)]
pub(super) struct References {
    started: Vec<Option<Box<dyn Adapter>>>,
}

impl References {
    /// One reference that agrees with the engine settles a call. Any other goes to a second.
    pub fn consult(&mut self, of: &Engine, calls: &[Call<'_>], interrupt: &Interrupt) -> Asked<Vec<Execution>> {
        let mut executions = vec![Execution::default(); calls.len()];
        for (place, reference) in of.stages.references.iter().flat_map(|all| all.iter()).enumerate() {
            let mut open: Vec<usize> =
                (0..calls.len()).filter(|&nth| executions[nth].is_open(calls[nth].said)).collect();
            if open.is_empty() {
                break;
            }
            if place == self.started.len() {
                let started = reference.as_ref().map(|engine| (engine.start)()).transpose();
                self.started
                    .push(started.map_err(|error| NoAnswer::Broken(format!("a reference cannot start: {error:#}")))?);
            }
            let (Some(engine), Some(adapter)) = (reference.as_ref(), &mut self.started[place]) else { continue };
            let only_seconds = engine.stages.only_seconds;
            open.retain(|&nth| !only_seconds || !executions[nth].references.is_empty());
            open.retain(|&nth| {
                let Input { bytes, dialect } = calls[nth].simplest;
                matches!(engine.dialect_for(dialect), Some(Dialect::Wasm(own)) if Validator::new(own).validate(bytes).is_ok())
            });
            let inputs: Vec<Input<'_>> = open.iter().map(|&nth| calls[nth].simplest).collect();
            for (nth, answer) in open.into_iter().zip(adapter.ask(&inputs, Patience::Confirming, interrupt)?) {
                let seconds = |(_, first): &(Engine, Verdict)| first.is_same_outcome(&answer.verdict);
                if answer.verdict.can_be_asserted() && (!only_seconds || executions[nth].references.iter().any(seconds))
                {
                    executions[nth].references.push((engine.clone(), answer.verdict));
                }
            }
        }
        executions.iter_mut().zip(calls).for_each(|(execution, call)| execution.conclude(call));
        Ok(executions)
    }
}
