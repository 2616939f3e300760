//! Sets aside the modules of proposals that the in-house validator lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use wasmparser::WasmFeatures;

use super::check::FileCheck;
use crate::corpus::Assertion;
use crate::corpus::script::AssertedModule;
use crate::oracle::Validation;
use crate::wasm::rule::Rule;

pub(super) const COMPONENTS: &str = "component-model";

/// The proposals whose encodings have turned up, by folder.
#[derive(Default)]
pub(super) struct Proposals(BTreeMap<Option<PathBuf>, BTreeSet<String>>);

impl Proposals {
    pub fn observe(&mut self, file: &FileCheck, module: &AssertedModule, ours: &Validation) {
        if let Some(proposal) = encoded(module, ours) {
            self.0.entry(file.folder()).or_default().insert(proposal);
        }
    }

    /// The proposal without which this module cannot be checked, if there is one.
    pub fn needed_by(&self, file: &FileCheck, module: &AssertedModule, ours: &Validation) -> Option<String> {
        encoded(module, ours).or_else(|| {
            // A proposal may also relax a rule. That is believed only of a script that stands among its other tests.
            let is_in_doubt = module.assertion == Assertion::Valid && ours.class() == "invalid" && !file.is_case();
            let seen = self.0.get(&file.folder()).filter(|_| is_in_doubt)?;
            seen.iter().find(|proposal| makes_valid(proposal, &module.bytes)).cloned()
        })
    }
}

/// The proposal whose encoding stopped the in-house validator. Without it the module is malformed, which is checked.
fn encoded(module: &AssertedModule, ours: &Validation) -> Option<String> {
    let error = ours.wasm_error().filter(|_| !matches!(module.assertion, Assertion::Malformed(_)))?;
    match error.broken_rule() {
        Rule::Component => Some(COMPONENTS.to_owned()),
        Rule::Reserved => Some(error.message().rsplit_once(" proposal")?.0.rsplit_once(" for the ")?.1.to_owned()),
        _ => None,
    }
}

fn makes_valid(proposal: &str, module: &[u8]) -> bool {
    let accepts = |features| wasmparser::Validator::new_with_features(features).validate_all(module).is_ok();
    let flag = WasmFeatures::from_name(&proposal.to_ascii_uppercase().replace('-', "_"));
    flag.is_some_and(|flag| accepts(WasmFeatures::WASM3 | flag) && !accepts(WasmFeatures::WASM3))
}
