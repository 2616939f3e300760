//! What the tests of the generators share.

use fastrand::Rng;
use wasmparser::{Validator, WasmFeatures};

use crate::wasm::{Feature, Features};

pub(super) fn random_bytes(rng: &mut Rng, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill(&mut bytes);
    bytes
}

/// Any subset, sparse or nearly full, with no regard for which feature needs which.
pub(super) fn random_features(rng: &mut Rng) -> Features {
    let density = rng.u8(3..=10);
    Feature::ALL.iter().copied().filter(|_| rng.u8(0..10) < density).collect()
}

/// Panics, showing the module, unless both we and wasmparser accept it with only `features` on.
pub(super) fn assert_valid(module: &[u8], features: Features) {
    let ours = crate::wasm::Validator::new(features).validate(module).err().map(|error| error.to_string());
    if let Some(error) = ours.or_else(|| wasmparser_error(module, features)) {
        let text = wasmprinter::print_bytes(module).unwrap_or_else(|_| format!("{module:02x?}"));
        panic!("{text}\nrejected under {features}: {error}");
    }
}

pub(super) fn wasmparser_error(module: &[u8], features: Features) -> Option<String> {
    let flag = |feature: &Feature| WasmFeatures::from_name(&feature.name().to_uppercase().replace('-', "_")).unwrap();
    let flags = Feature::KNOWN.iter().filter(|&&feature| features.has(feature)).map(flag).collect();
    Validator::new_with_features(flags).validate_all(module).err().map(|error| error.to_string())
}
