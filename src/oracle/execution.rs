//! What a runnable module must give, by the in-house interpreter.

use super::{Engine, Input, Verdict};
use crate::generate::run::is_runnable;
use crate::interpret::{Bounds, Stop, Store, Undecided};
use crate::wasm::{Features, Validator};

/// The message of the trap that stands for an uncaught exception, since a worker has no other word for one.
pub(crate) const EXCEPTION: &str = "uncaught exception";
/// No engine runs out of stack within this [peak](Store::peak).
const HARDLY_CALLS: usize = 512;

/// How far an engine takes a module.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stages {
    /// Whether it is a compiler whose validator is another oracle, so that a campaign gives it only valid modules.
    pub compiles: bool,
    pub runs: bool,
}

impl Engine {
    pub(crate) fn runs(&self) -> bool {
        self.stages.runs
    }
}

/// The one outcome that the specification allows a module.
pub(crate) struct Expected {
    /// A result or a trap.
    pub outcome: Verdict,
    hardly_calls: bool,
    shares_memory: bool,
}

impl Expected {
    /// None if the module is not runnable.
    pub fn of(input: Input<'_>, validator: &mut Validator) -> Option<Result<Expected, Undecided>> {
        validator.set_features(input.features());
        if !is_runnable(input.bytes, validator) {
            return None;
        }
        validator.set_features(Features::ALL);
        if !Features::ALL.contains(input.features()) && validator.validate(input.bytes).is_err() {
            return Some(Err(Undecided::Draft));
        }
        let mut store = Store::new(Bounds::PORTABLE);
        let outcome = Verdict::of_call(store.run(input.bytes));
        let (hardly_calls, shares_memory) = (store.peak <= HARDLY_CALLS, store.shares_memory());
        Some(outcome.map(|outcome| Expected { outcome, hardly_calls, shares_memory }))
    }

    /// What an engine's answer for this module amounts to.
    pub(super) fn read(&self, said: Verdict) -> Verdict {
        let is_about_stack = |message: String| {
            message.contains("recursion")
                || (message.contains("stack")
                    && ["overflow", "exhaust", "exceed"].iter().any(|it| message.contains(it)))
        };
        match said {
            Verdict::Accept => Verdict::not_run(),
            Verdict::Trap(message) if !self.hardly_calls && is_about_stack(message.to_ascii_lowercase()) => {
                Verdict::Abstain("its stack is exhausted".to_owned())
            }
            // A host that validates threads may still refuse to create a shared memory.
            Verdict::Trap(message) if self.shares_memory && message.contains("shared") => Verdict::Abstain(message),
            said => said,
        }
    }
}

impl Verdict {
    /// What an engine must answer for a call that ends like this in the interpreter.
    pub(crate) fn of_call(ending: Result<i64, Stop>) -> Result<Verdict, Undecided> {
        match ending {
            Ok(value) => Ok(Verdict::Result(value.to_string())),
            Err(Stop::Trap(trap)) => Ok(Verdict::Trap(trap.to_string())),
            Err(Stop::Undecided(reason)) => Err(reason),
            Err(_) => Ok(Verdict::Trap(EXCEPTION.to_owned())),
        }
    }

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
}
