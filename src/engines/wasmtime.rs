//! Wasmtime's `Module::validate`.

use std::collections::HashMap;
use std::sync::LazyLock;

use ::wasmtime::{Config, Module, WasmFeatures};
use anyhow::Result;

use super::linked;
use super::wasmparser::{self, FeatureBits};
use crate::case::LARGE;
use crate::config::OracleConfig;
use crate::edit::size::{Dimension, Sizes};
use crate::oracle::{Engine, Input, Oracle, Verdict};
use crate::wasm::{Feature, Features};

pub(super) const VERSION: &str = "48";
pub(super) const FEATURES: Features = Features::ALL.without(Feature::LegacyExceptions).with(Feature::StackSwitching);
const MAX_ENGINES: usize = 256;

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let engine = wasmparser::engine(name, VERSION, FEATURES, || Wasmtime::new(Module::validate));
    linked::configure(engine, wasmparser::known_limit, settings, false)
}

type Check = fn(&::wasmtime::Engine, &[u8]) -> ::wasmtime::Result<()>;

pub(super) struct Wasmtime {
    check: Check,
    /// `None` for a set that Wasmtime is not asked about.
    engines: HashMap<Features, Option<::wasmtime::Engine>>,
}

impl Wasmtime {
    pub fn new(check: Check) -> Wasmtime {
        Wasmtime { check, engines: HashMap::new() }
    }
}

impl Oracle for Wasmtime {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        // The common sets are back after a few modules, which is cheaper than tracking their use.
        if self.engines.len() >= MAX_ENGINES {
            self.engines.clear();
        }
        let features = input.features();
        if !linked::is_copy() && takes_seconds(input) {
            return Verdict::Abstain("limit: a huge array.new_fixed, which is asked only with a `timeout`".to_owned());
        }
        let Some(engine) = self.engines.entry(features).or_insert_with(|| configure(features)) else {
            return Verdict::Abstain("unsupported: this mix of features".to_owned());
        };
        match (self.check)(engine, input.bytes) {
            Ok(()) => Verdict::Accept,
            Err(error) => Verdict::Reject(error.root_cause().to_string()),
        }
    }
}

/// Wasmtime 48 pops each operand of an `array.new_fixed` even in dead code, and nothing in this process could stop it.
fn takes_seconds(input: Input<'_>) -> bool {
    // Parsing each module would be slow, so its bytes must first look like the opcode. The count cannot be huge if the
    // opcode's number, the type and the count take one byte each.
    let may_be_huge = |bytes: &[u8]| matches!(bytes, [0xfb, 0x08 | 0x88, ..]) && !bytes[1..].is_ascii();
    input.bytes.len() < LARGE
        && input.bytes.windows(4).any(may_be_huge)
        && Sizes::of(input.bytes).get(Dimension::FixedElements) >= 1 << 24
}

fn configure(features: Features) -> Option<::wasmtime::Engine> {
    static BITS: LazyLock<FeatureBits> =
        LazyLock::new(|| FeatureBits::new(|name| WasmFeatures::from_name(name).map(|flag| flag.bits())));
    // No specification has a feature without those that it builds on, and releases of wasmparser differ there.
    if !features.is_coherent() {
        return None;
    }
    let mut config = Config::new();
    config.wasm_features(WasmFeatures::all(), false);
    config.wasm_features(WasmFeatures::from_bits_retain(BITS.of(features)), true);
    #[cfg(feature = "wasmtime-compile")]
    config.cranelift_opt_level(::wasmtime::OptLevel::None);
    ::wasmtime::Engine::new(&config).ok()
}
