//! A valid module, as the context for one generated body after another.

use crate::wasm::{Features, Validator};

use super::model::Scope;

/// Holds the module's context.
pub(super) struct Host(Validator);

impl Host {
    /// None if the module is invalid.
    pub fn new(module: &[u8], features: Features) -> Option<Host> {
        let mut validator = Validator::new(features);
        validator.validate(module).ok()?;
        Some(Host(validator))
    }

    /// The scope at the start of its last body, with no locals but the parameters.
    pub fn scope(&self) -> Scope<'_> {
        Scope::of_function(self.0.context(), self.0.context().functions.len() - 1)
    }
}
