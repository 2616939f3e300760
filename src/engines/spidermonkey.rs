//! SpiderMonkey, in Firefox's xpcshell, which needs no display and no profile.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, js_api, locate, probe, running_js_worker, worker};
use crate::config::OracleConfig;
use crate::oracle::Engine;

/// SpiderMonkey's own limits, which the JavaScript API does not specify.
const OWN_LIMITS: &[(&str, &str)] =
    &[("br_table too big", "limit: br_table targets"), ("too many catches", "limit: catch clauses")];

const API_LIMITS: &[(&str, &str)] = &[
    ("too many locals", "limit: locals"),
    ("too many arguments in signature", "limit: parameters"),
    ("too many returns in signature", "limit: results"),
    ("too many fields", "limit: fields"),
    ("too many array.new_fixed elements", "limit: array.new_fixed operands"),
    ("too deep", "limit: subtype depth"),
    ("too many memories", "limit: memories"),
    ("too many table elements", "limit: table size"),
    ("function body too big", "limit: function size"),
    ("too many", "limit: entries in a section"),
    ("memory size too big", "limit: memory size"),
];

/// These scripts each select one compiler and turn off lazy tiering, so that it compiles the whole module.
pub(super) const BASELINE: &str = "Services.prefs.setBoolPref('javascript.options.wasm_optimizingjit', false); \
    Services.prefs.setBoolPref('javascript.options.wasm_lazy_tiering', false);";
pub(super) const ION: &str = "Services.prefs.setBoolPref('javascript.options.wasm_baselinejit', false); \
    Services.prefs.setBoolPref('javascript.options.wasm_lazy_tiering', false);";

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    with_tier(name, settings, None)
}

/// Loads the engine. Given `tier`, a script that selects a compiler, the engine also compiles and runs modules.
pub(super) fn with_tier(name: &str, settings: &OracleConfig, tier: Option<&str>) -> Result<Engine> {
    let mut firefox = locate::builtin("spidermonkey", &["firefox-esr", "firefox"], settings)?
        .env("MOZ_CRASHREPORTER_DISABLE", "1")
        .env("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1");
    // Firefox takes `-xpcshell` only as its first argument.
    let configured = std::mem::take(&mut firefox.args);
    let version = locate::version(&firefox)?;
    let shell = firefox
        .args(["-xpcshell"])
        .args(configured)
        .args(["-e", &tier.map_or(JS_WORKER.to_owned(), running_js_worker)]);
    probe::engine(name, version, settings, worker::prepare(shell, Refusals::new(known_limit, settings))?)
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    look_up(OWN_LIMITS, message).or_else(|| js_api::limit(API_LIMITS, message, module))
}
