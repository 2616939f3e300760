//! SpiderMonkey, in Firefox's xpcshell, which needs no display and no profile.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, inspect, locate, probe, worker};
use crate::config::OracleConfig;
use crate::oracle::Engine;

const LIMITS: &[(&str, &str)] = &[
    ("too many locals", "limit: locals"),
    ("too many arguments in signature", "limit: parameters"),
    ("too many returns in signature", "limit: results"),
    ("too many fields", "limit: fields"),
    ("br_table too big", "limit: br_table targets"),
    ("too many array.new_fixed elements", "limit: array.new_fixed operands"),
    ("too many catches", "limit: catch clauses"),
    ("too deep", "limit: subtype depth"),
    ("too many memories", "limit: memories"),
    ("too many table elements", "limit: table size"),
    ("function body too big", "limit: function size"),
    ("too many", "limit: entries in a section"),
];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let mut firefox = locate::builtin(name, &["firefox-esr", "firefox"], settings)?
        .env("MOZ_CRASHREPORTER_DISABLE", "1")
        .env("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1");
    // Firefox takes `-xpcshell` only as its first argument.
    let configured = std::mem::take(&mut firefox.args);
    let version = locate::version(&firefox)?;
    let shell = firefox.args(["-xpcshell"]).args(configured).args(["-e", JS_WORKER]);
    probe::engine(name, version, worker::prepare(shell, Refusals::new(known_limit, settings))?)
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    // The same words serve for the specification's bounds.
    if message.contains("memory size too big") {
        return inspect::has_memory64_above((1 << 37) - 1, module).then_some("limit: memory size");
    }
    if message.contains("too many super types") {
        return None;
    }
    look_up(LIMITS, message)
}
