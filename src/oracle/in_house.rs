//! The in-house validators, as the pipeline sees them.

use super::guard::guarded;
use super::{Input, Verdict};
use crate::case::{Case, LARGE};
use crate::edit;
use crate::format::{Dialect, Validation};
use crate::wasm::types::Heap;
use crate::wasm::{self, ErrorKind, Feature, Limits};

/// What stands for the in-house validators among the oracles' names.
pub(crate) const OUR_NAME: &str = "wasm-verdict";

const PAST_A_LIMIT: &str = "past a limit of the in-house validator";

impl Validation {
    /// The verdict that a case can assert. The specification has no limits.
    pub fn for_case(self, input: Input<'_>) -> Validation {
        if self.class() != ErrorKind::OverLimit.name() || self.wasm_error().is_none() {
            return self;
        }
        let mut validator = wasm::Validator::new(input.features()).with_limits(Limits::default().raised());
        match validator.validate(input.bytes) {
            Err(error) if error.kind() != ErrorKind::OverLimit => Validation::Wasm(error),
            _ => Validation::Valid,
        }
    }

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
    was_large: bool,
}

impl InHouse {
    pub fn verdict_on(case: &Case) -> Validation {
        InHouse::default().validate(Input::of(case))
    }

    pub fn with(validator: wasm::Validator) -> InHouse {
        InHouse { validator, was_large: false }
    }

    /// The verdict to hold an engine to, given ours. If an older edition refuses the module and today's specification
    /// does not, either answer is right, for the reason that is returned. If both refuse it, today's fault is the one
    /// that an engine must not miss.
    pub fn across_editions(&mut self, input: Input<'_>, ours: Validation) -> (Validation, Option<&'static str>) {
        if ours.wasm_error().is_some_and(|error| error.kind() == ErrorKind::OverLimit) {
            return (ours.for_case(input), Some(PAST_A_LIMIT));
        }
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
        if self.validate(input).validity().is_none() {
            return Some(PAST_A_LIMIT);
        }
        // No engine need take a larger table or memory than a browser does.
        let is_huge =
            || wasm::Validator::new(input.features()).with_limits(Limits::of_js_api()).validate(input.bytes).is_err();
        // Exception handling gives the type `nullexnref` only together with garbage collection.
        if !input.features().has(Feature::Gc) && edit::names_heap_type(input.bytes, Heap::NOEXN) {
            return Some("tools differ: nullexnref without gc");
        }
        self.validator.disputed().or_else(|| is_huge().then_some("past a limit of the JavaScript API"))
    }

    pub fn validate(&mut self, Input { bytes, dialect }: Input<'_>) -> Validation {
        // Every thread and every oracle has a validator, and each would keep the room for a million types.
        if std::mem::replace(&mut self.was_large, bytes.len() > LARGE) && !self.was_large {
            self.validator.release();
        }
        let validation = guarded(|| Validation::of(bytes, dialect, &mut self.validator));
        validation.unwrap_or_else(|panic| {
            *self = InHouse::default();
            Validation::Panicked(panic.to_string())
        })
    }
}
