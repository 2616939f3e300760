//! Wasmtime's `Module::validate`.

use std::collections::HashMap;
use std::sync::LazyLock;

use ::wasmtime::{Config, Module, WasmFeatures};
use anyhow::Result;

use super::message;
use super::wasmparser::{self, FeatureBits};
use crate::config::OracleConfig;
use crate::oracle::{Engine, Input, Oracle, Verdict};
use crate::wasm::{Feature, Features};

pub(super) const VERSION: &str = "48";
pub(super) const FEATURES: Features = Features::ALL.without(Feature::LegacyExceptions);
const MAX_ENGINES: usize = 256;

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    wasmparser::linked(name, VERSION, FEATURES, settings, || Wasmtime::new(Module::validate, wasmparser::excuse))
}

type Check = fn(&::wasmtime::Engine, &[u8]) -> ::wasmtime::Result<()>;

pub(super) struct Wasmtime {
    check: Check,
    excuse: message::Excuse,
    /// `None` for a set that Wasmtime is not asked about.
    engines: HashMap<Features, Option<::wasmtime::Engine>>,
}

impl Wasmtime {
    pub fn new(check: Check, excuse: message::Excuse) -> Wasmtime {
        Wasmtime { check, excuse, engines: HashMap::new() }
    }
}

impl Oracle for Wasmtime {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        // The common sets are back after a few modules, which is cheaper than tracking their use.
        if self.engines.len() >= MAX_ENGINES {
            self.engines.clear();
        }
        let features = input.features();
        let Some(engine) = self.engines.entry(features).or_insert_with(|| configure(features)) else {
            return Verdict::Abstain("unsupported: this mix of features".to_owned());
        };
        match (self.check)(engine, input.bytes) {
            Ok(()) => Verdict::Accept,
            Err(error) => message::refusal(&error.root_cause().to_string(), input.bytes, self.excuse),
        }
    }
}

fn configure(features: Features) -> Option<::wasmtime::Engine> {
    static BITS: LazyLock<FeatureBits> =
        LazyLock::new(|| FeatureBits::new(|name| WasmFeatures::from_name(name).map(|flag| flag.bits())));
    // No specification has one of these without the one before it, and releases of wasmparser differ there.
    let layers = [Feature::ReferenceTypes, Feature::FunctionReferences, Feature::Gc];
    if !layers.is_sorted_by_key(|&feature| !features.has(feature)) {
        return None;
    }
    let mut config = Config::new();
    config.wasm_features(WasmFeatures::all(), false);
    config.wasm_features(WasmFeatures::from_bits_retain(BITS.of(features)), true);
    #[cfg(feature = "wasmtime-compile")]
    config.cranelift_opt_level(::wasmtime::OptLevel::None);
    ::wasmtime::Engine::new(&config).ok()
}
