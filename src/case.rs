//! What flows through the pipeline: a module, and the rules to judge it by.

use crate::format::Dialect;
use crate::wasm::Features;

/// A module of so many bytes is large: it costs an engine as much as a thousand usual ones.
pub(crate) const LARGE: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub bytes: Vec<u8>,
    pub dialect: Dialect,
    /// Whether the module is valid, where the generator knows that without asking a validator.
    pub known_valid: Option<bool>,
}

impl Case {
    pub fn wasm(bytes: Vec<u8>, features: Features) -> Case {
        Case { bytes, dialect: Dialect::Wasm(features), known_valid: None }
    }

    /// Another module under the same rules.
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Case {
        Case { bytes, dialect: self.dialect, known_valid: None }
    }

    pub fn valid_wasm(bytes: Vec<u8>, features: Features) -> Case {
        Case { known_valid: Some(true), ..Case::wasm(bytes, features) }
    }
}
