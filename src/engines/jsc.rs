//! JavaScriptCore, in bun.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, js_api, locate, probe, running_js_worker, worker};
use crate::config::OracleConfig;
use crate::oracle::Engine;

/// Those that the JavaScript API says nothing of.
const OWN_LIMITS: &[(&str, &str)] = &[
    ("number of targets is too big", "limit: br_table targets"),
    ("number of catch targets is too big", "limit: catch clauses"),
    ("both legacy exceptions and try_table", "unsupported: legacy and new exceptions together"),
    ("struct layout is too big", "limit: fields"),
];

const API_LIMITS: &[(&str, &str)] = &[
    ("number of locals is too big", "limit: locals"),
    ("argument count of Type", "limit: parameters"),
    ("return count of Type", "limit: results"),
    ("number of fields for struct type", "limit: fields"),
    ("there can be at most", "limit: memories"),
    ("exceeded the limits of", "limit: subtype depth"),
    ("array_new_fixed can take at most", "limit: array.new_fixed operands"),
    ("count is too big", "limit: entries in a section"),
];

/// Options, as bun takes them from the environment. None compiles a function before its first call, not even
/// `forceEagerCompilation`: `WasmModule.cpp` builds every module from its interpreter's functions.
type Tier = &'static [(&'static str, &'static str)];

pub(super) const IPINT: Tier = &[("BUN_JSC_useBBQJIT", "0"), ("BUN_JSC_useOMGJIT", "0")];
pub(super) const BBQ: Tier = &[("BUN_JSC_useWasmIPInt", "0"), ("BUN_JSC_useOMGJIT", "0")];
/// The first call of a function compiles it with BBQ and at once with OMG, whose code a later call runs.
pub(super) const OMG: Tier = &[
    ("BUN_JSC_useWasmIPInt", "0"),
    ("BUN_JSC_useConcurrentJIT", "0"),
    ("BUN_JSC_thresholdForOMGOptimizeAfterWarmUp", "0"),
    ("BUN_JSC_thresholdForOMGOptimizeSoon", "0"),
];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    with_tier(name, settings, None)
}

/// With a `tier`, it runs modules.
pub(super) fn with_tier(name: &str, settings: &OracleConfig, tier: Option<Tier>) -> Result<Engine> {
    let bun = locate::builtin("jsc", &["bun"], settings)?
        .env("DO_NOT_TRACK", "1")
        .env("BUN_ENABLE_CRASH_REPORTING", "0")
        .env("BUN_JSC_useWasmMemory64", "1");
    let bun = tier.unwrap_or_default().iter().fold(bun, |bun, (option, value)| bun.env(option, value));
    let setup = if tier == Some(OMG) { "globalThis.warmsUp = true;" } else { "" };
    let script = tier.map_or(JS_WORKER.to_owned(), |_| running_js_worker(setup));
    let version = format!("bun {}", locate::version(&bun)?);
    probe::engine(
        name,
        version,
        settings,
        worker::prepare(bun.args(["--no-install", "-e", &script]), Refusals::new(known_limit, settings))?,
    )
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    look_up(OWN_LIMITS, message).or_else(|| js_api::limit(API_LIMITS, message, module))
}
