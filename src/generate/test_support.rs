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

/// Panics, showing the module, unless wasmparser accepts it with only `features` on.
pub(super) fn assert_valid(module: &[u8], features: Features) {
    let flag = |feature: Feature| WasmFeatures::from_name(&feature.name().to_uppercase().replace('-', "_")).unwrap();
    let flags = features.iter().map(flag).collect::<WasmFeatures>() | WasmFeatures::FLOATS | WasmFeatures::GC_TYPES;
    if let Err(error) = Validator::new_with_features(flags).validate_all(module) {
        let text = wasmprinter::print_bytes(module).unwrap_or_else(|_| format!("{module:02x?}"));
        panic!("{text}\nrejected under {features}: {error}");
    }
}
