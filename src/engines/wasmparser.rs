//! The `wasmparser` crate, and what the engines built on it share.

use std::sync::LazyLock;

use ::wasmparser::{Validator, WasmFeatures};
use anyhow::Result;

use super::linked;
use super::refusal::look_up;
use crate::config::OracleConfig;
use crate::oracle::{Engine, Input, Oracle, Support, Verdict};
use crate::wasm::{Feature, Features};

pub(super) const VERSION: &str = "0.264";

// `contains` is several times slower for a phrase of more than 32 bytes.
// A type index "greater than implementation limits" is left out: no module within the limits has such a type.
const LIMITS: &[(&str, &str)] = &[
    ("locals exceed maximum", "limit: locals"),
    ("function params size is out of", "limit: parameters"),
    ("function returns size is out of", "limit: results"),
    ("struct fields size is out of", "limit: fields"),
    ("rec group types size is out of", "limit: types"),
    ("implementation limit: too many", "limit: types"),
    ("catches size is out of bounds", "limit: catch clauses"),
    ("br_table size is out of bounds", "limit: br_table targets"),
    ("string size out of bounds", "limit: name length"),
    ("sub type hierarchy too deep", "limit: subtype depth"),
    ("effective type size exceeds", "limit: size of imported and exported types"),
    ("number of elements is out of", "limit: segment size"),
    ("specifies too many data segments", "limit: data segments"),
    ("memories count exceeds limit", "limit: memories"),
    ("function body size count exceeds", "limit: function size"),
    ("count exceeds limit", "limit: entries in a section"),
];

pub(super) fn known_limit(message: &str, _module: &[u8]) -> Option<&'static str> {
    look_up(LIMITS, message)
}

/// The bits of our features in one release of `WasmFeatures`.
pub(super) struct FeatureBits {
    switches: Vec<(Feature, u64)>,
}

impl FeatureBits {
    /// `bits` looks up a flag such as `SIGN_EXTENSION`.
    pub fn new(bits: fn(&str) -> Option<u64>) -> FeatureBits {
        // An older release lacks the newest drafts, and is never asked for them.
        let switch = |&feature: &Feature| Some((feature, bits(&feature.name().to_uppercase().replace('-', "_"))?));
        FeatureBits { switches: Feature::KNOWN.iter().filter_map(switch).collect() }
    }

    pub fn of(&self, features: Features) -> u64 {
        self.switches.iter().filter(|(feature, _)| features.has(*feature)).fold(0, |all, (_, bit)| all | bit)
    }
}

/// An engine that is linked into this program, and validates with wasmparser.
pub(super) fn engine<O: Oracle + 'static>(name: &str, version: &str, features: Features, start: fn() -> O) -> Engine {
    let engine = Engine::new(name, version, features, start);
    Engine { family: "wasmparser".to_owned(), support: Support::Switchable(features), ..engine }
}

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    linked::configure(engine(name, VERSION, Features::KNOWN, || Wasmparser), known_limit, settings, false)
}

struct Wasmparser;

impl Oracle for Wasmparser {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        static BITS: LazyLock<FeatureBits> =
            LazyLock::new(|| FeatureBits::new(|name| WasmFeatures::from_name(name).map(|flag| flag.bits())));
        let features = WasmFeatures::from_bits_retain(BITS.of(input.features()));
        match Validator::new_with_features(features).validate_all(input.bytes) {
            Ok(_) => Verdict::Accept,
            Err(error) => Verdict::Reject(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::known_limit;

    #[test]
    fn a_size_that_the_specification_bounds_is_no_limit() {
        assert_eq!(known_limit("rec group types size is out of bounds", &[]), Some("limit: types"));
        assert_eq!(known_limit("select types size is out of bounds", &[]), None);
    }
}
