//! JavaScriptCore, in bun.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, js_api, locate, probe, worker};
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

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let bun = locate::builtin(name, &["bun"], settings)?
        .env("DO_NOT_TRACK", "1")
        .env("BUN_ENABLE_CRASH_REPORTING", "0")
        .env("BUN_JSC_useWasmMemory64", "1");
    let version = format!("bun {}", locate::version(&bun)?);
    probe::engine(
        name,
        version,
        worker::prepare(bun.args(["--no-install", "-e", JS_WORKER]), Refusals::new(known_limit, settings))?,
    )
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    look_up(OWN_LIMITS, message).or_else(|| js_api::limit(API_LIMITS, message, module))
}
