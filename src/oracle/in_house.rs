//! The in-house validators, as the pipeline sees them.

use super::guard::guarded;
use super::{Input, Verdict};
use crate::format::{Dialect, Validation};
use crate::wasm;

/// What stands for the in-house validators among the oracles' names.
pub(crate) const OUR_NAME: &str = "wasm-verdict";

impl Validation {
    /// In the terms of an oracle.
    pub fn verdict(&self) -> Verdict {
        match (self, self.validity()) {
            (Validation::Panicked(cause), _) => Verdict::Crash(cause.clone()),
            (_, Some(true)) => Verdict::Accept,
            (_, Some(false)) => Verdict::Reject(self.reason()),
            (_, None) => Verdict::Abstain(self.reason()),
        }
    }
}

/// The validators of both formats.
#[derive(Default)]
pub(crate) struct InHouse {
    /// Holds what it learnt of the last Wasm module.
    pub validator: wasm::Validator,
}

impl InHouse {
    /// The verdict to hold an engine to, given ours. If an older edition refuses the module and today's specification
    /// does not, either answer is right, for the reason that is returned. If both refuse it, today's fault is the one
    /// that an engine must not miss.
    pub fn across_editions(&mut self, input: Input<'_>, ours: Validation) -> (Validation, Option<&'static str>) {
        let Some(error) = ours.wasm_error() else { return (ours, None) };
        self.validator.set_features(input.features());
        match self.validator.later_edition(input.bytes, error) {
            Some((reason, Ok(()))) => (ours, Some(reason)),
            Some((_, Err(later))) => (Validation::Wasm(later), None),
            None => (ours, None),
        }
    }

    /// Why an engine may refuse this valid module, if it may.
    pub(super) fn dispute(&mut self, input: Input<'_>) -> Option<&'static str> {
        let Dialect::Wasm(_) = input.dialect else { return None };
        self.validate(input);
        self.validator.disputed()
    }

    pub fn validate(&mut self, Input { bytes, dialect }: Input<'_>) -> Validation {
        let validation = guarded(|| Validation::of(bytes, dialect, &mut self.validator));
        validation.unwrap_or_else(|panic| {
            *self = InHouse::default();
            Validation::Panicked(panic.to_string())
        })
    }
}
