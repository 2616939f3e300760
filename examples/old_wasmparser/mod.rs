//! wasmparser 0.120.0 as the examples ask it: with the features `wasm3,threads`.

use wasm_verdict::oracle::Verdict;
use wasmparser_0_120::{Validator, WasmFeatures};

/// Refusals that say nothing about validity, and the reason to give instead. Abstentions are counted by reason.
const LIMITS: &[(&str, &str)] = &[
    ("locals exceed maximum", "limit: locals"),
    ("function params size is out of bounds", "limit: parameters"),
    ("function returns size is out of bounds", "limit: results"),
    ("struct fields size is out of bounds", "limit: fields"),
    ("rec group types size is out of bounds", "limit: types"),
    ("catches size is out of bounds", "limit: catch clauses"),
    ("br_table size is out of bounds", "limit: br_table targets"),
    ("string size out of bounds", "limit: name length"),
    ("sub type hierarchy too deep", "limit: subtype depth"),
    ("effective type size exceeds", "limit: size of imported and exported types"),
    ("minimum table size is out of bounds", "limit: table size"),
    ("number of elements is out of bounds", "limit: segment size"),
    ("specifies too many data segments", "limit: data segments"),
    ("count exceeds limit", "limit: entries in a section"),
];

pub fn validate(module: &[u8]) -> Verdict {
    let features = WasmFeatures {
        relaxed_simd: true,
        threads: true,
        tail_call: true,
        multi_memory: true,
        exceptions: true,
        memory64: true,
        extended_const: true,
        function_references: true,
        gc: true,
        component_model: false,
        ..WasmFeatures::default()
    };
    let Err(error) = Validator::new_with_features(features).validate_all(module) else {
        return Verdict::Accept;
    };
    // Flags 4 and 5 mark a table with 64-bit indices, which joined the memory64 proposal after this release.
    if error.message().contains("table resizable limits flags") && matches!(module.get(error.offset()), Some(4 | 5)) {
        return Verdict::Abstain("unsupported: 64-bit tables".to_owned());
    }
    match LIMITS.iter().find(|(phrase, _)| error.message().contains(phrase)) {
        Some(&(_, reason)) => Verdict::Abstain(reason.to_owned()),
        None => Verdict::Reject(error.to_string()),
    }
}
