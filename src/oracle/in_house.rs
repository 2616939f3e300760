//! The in-house validators, as the pipeline sees them.

use super::guard::guarded;
use super::{Input, Verdict};
use crate::case::Dialect;
use crate::{spirv, wasm};

/// What stands for the in-house validators among the oracles' names.
pub(crate) const OUR_NAME: &str = "wasm-verdict";

/// Whether an in-house validator has a rule of this name.
pub(crate) fn is_rule(name: &str) -> bool {
    wasm::rule::Rule::named(name).is_some() || spirv::RULES.contains(&name)
}

/// The in-house verdict.
#[derive(Clone, Debug)]
pub(crate) enum Validation {
    Valid,
    Wasm(wasm::Error),
    Spirv(spirv::Error),
    Panicked(String),
}

impl Validation {
    /// `valid`, `invalid`, `malformed`, `over-limit` or `crash`.
    pub fn class(&self) -> &'static str {
        match self {
            Validation::Valid => "valid",
            Validation::Wasm(error) => error.kind().name(),
            Validation::Spirv(error) => error.verdict(),
            Validation::Panicked(_) => "crash",
        }
    }

    pub fn rule(&self) -> Option<&'static str> {
        match self {
            Validation::Wasm(error) => Some(error.rule()),
            Validation::Spirv(error) => Some(error.rule()),
            Validation::Valid | Validation::Panicked(_) => None,
        }
    }

    pub fn wasm_error(&self) -> Option<&wasm::Error> {
        if let Validation::Wasm(error) = self { Some(error) } else { None }
    }

    pub fn spirv_error(&self) -> Option<&spirv::Error> {
        if let Validation::Spirv(error) = self { Some(error) } else { None }
    }

    /// Whether the module is valid, if we can say. SPIR-V's limits are rules of its specification; Wasm's are not.
    pub fn validity(&self) -> Option<bool> {
        match self {
            Validation::Valid => Some(true),
            Validation::Wasm(error) => (error.kind() != wasm::ErrorKind::OverLimit).then_some(false),
            Validation::Spirv(_) => Some(false),
            Validation::Panicked(_) => None,
        }
    }

    /// In the terms of an oracle.
    pub fn verdict(&self) -> Verdict {
        match self {
            Validation::Valid => Verdict::Accept,
            Validation::Wasm(error) if self.validity().is_none() => Verdict::Abstain(error.to_string()),
            Validation::Wasm(error) => Verdict::Reject(error.to_string()),
            Validation::Spirv(error) => Verdict::Reject(error.to_string()),
            Validation::Panicked(cause) => Verdict::Crash(cause.clone()),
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
        let validation = guarded(|| match dialect {
            Dialect::Wasm(features) => {
                self.validator.set_features(features);
                self.validator.validate(bytes).map_or_else(Validation::Wasm, |_| Validation::Valid)
            }
            Dialect::Spirv(env) => spirv::check(bytes, env, &spirv::Limits::default())
                .map_or_else(Validation::Spirv, |_| Validation::Valid),
        });
        validation.unwrap_or_else(|panic| {
            *self = InHouse::default();
            Validation::Panicked(panic.to_string())
        })
    }
}
