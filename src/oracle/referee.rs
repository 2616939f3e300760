//! The in-house validators, as the pipeline sees them.

use super::guard::guarded;
use super::{Input, Verdict};
use crate::case::Dialect;
use crate::{spirv, wasm};

/// What stands for the in-house validators among the oracles' names.
pub(crate) const OUR_NAME: &str = "wasm-verdict";

/// The in-house verdict.
#[derive(Clone, Debug)]
pub(crate) enum Ruling {
    Valid,
    Wasm(wasm::Error),
    Spirv(spirv::Error),
    Panicked(String),
}

impl Ruling {
    /// `valid`, `invalid`, `malformed`, `over-limit` or `crash`.
    pub fn class(&self) -> &'static str {
        match self {
            Ruling::Valid => "valid",
            Ruling::Wasm(error) => error.kind().name(),
            Ruling::Spirv(error) => error.verdict(),
            Ruling::Panicked(_) => "crash",
        }
    }

    pub fn rule(&self) -> Option<&'static str> {
        match self {
            Ruling::Wasm(error) => Some(error.rule()),
            Ruling::Spirv(error) => Some(error.rule()),
            Ruling::Valid | Ruling::Panicked(_) => None,
        }
    }

    pub fn wasm_error(&self) -> Option<&wasm::Error> {
        if let Ruling::Wasm(error) = self { Some(error) } else { None }
    }

    pub fn spirv_error(&self) -> Option<&spirv::Error> {
        if let Ruling::Spirv(error) = self { Some(error) } else { None }
    }

    /// Whether the module is valid, if we can say. SPIR-V's limits are rules of its specification; Wasm's are not.
    pub fn validity(&self) -> Option<bool> {
        match self {
            Ruling::Valid => Some(true),
            Ruling::Wasm(error) => (error.kind() != wasm::ErrorKind::OverLimit).then_some(false),
            Ruling::Spirv(_) => Some(false),
            Ruling::Panicked(_) => None,
        }
    }

    /// In the terms of an oracle.
    pub fn verdict(&self) -> Verdict {
        match self {
            Ruling::Valid => Verdict::Accept,
            Ruling::Wasm(error) if self.validity().is_none() => Verdict::Abstain(error.to_string()),
            Ruling::Wasm(error) => Verdict::Reject(error.to_string()),
            Ruling::Spirv(error) => Verdict::Reject(error.to_string()),
            Ruling::Panicked(cause) => Verdict::Crash(cause.clone()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Referee {
    /// Holds what it learnt of the last Wasm module.
    pub validator: wasm::Validator,
}

impl Referee {
    pub fn rule(&mut self, Input { bytes, dialect }: Input<'_>) -> Ruling {
        let ruling = guarded(|| match dialect {
            Dialect::Wasm(features) => {
                self.validator.set_features(features);
                self.validator.validate(bytes).map_or_else(Ruling::Wasm, |_| Ruling::Valid)
            }
            Dialect::Spirv(env) => {
                spirv::check(bytes, env, &spirv::Limits::default()).map_or_else(Ruling::Spirv, |_| Ruling::Valid)
            }
        });
        ruling.unwrap_or_else(|cause| {
            *self = Referee::default();
            Ruling::Panicked(cause)
        })
    }
}
