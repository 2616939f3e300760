//! V8, in node.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{JS_WORKER, js_api, locate, message, probe, running_js_worker, worker};
use crate::config::OracleConfig;
use crate::oracle::Engine;

const MIXED_EXCEPTIONS: &str = "--wasm-allow-mixed-eh-for-testing";

/// Those that the JavaScript API says nothing of.
const OWN_LIMITS: &[(&str, &str)] = &[
    ("mix of legacy and new exception handling", "unsupported: legacy and new exceptions together"),
    ("invalid table count (> max br_table size)", "limit: br_table targets"),
];

const API_LIMITS: &[(&str, &str)] = &[
    ("local count too large", "limit: locals"),
    ("param count of", "limit: parameters"),
    ("return count of", "limit: results"),
    ("field count of", "limit: fields"),
    ("for array.new_fixed too large", "limit: array.new_fixed operands"),
    ("subtyping depth is greater than allowed", "limit: subtype depth"),
    ("maximum function size", "limit: function size"),
    ("maximum module size", "limit: module size"),
    ("Type definition count exceeds maximum", "limit: types"),
    ("exceeding the maximum of", "limit: entries in a section"),
    ("Exceeding maximum number of", "limit: entries in a section"),
    ("exceeds internal limit", "limit: entries in a section"),
    ("pages) is larger than implementation limit", "limit: memory size"),
    ("elements) is larger than implementation limit", "limit: table size"),
];

/// `--liftoff-only` turns tiering up off. V8 otherwise compiles a function when it is first called.
pub(super) const LIFTOFF: &[&str] = &["--liftoff-only", "--no-wasm-lazy-compilation"];
pub(super) const TURBOFAN: &[&str] = &["--no-liftoff", "--no-wasm-lazy-compilation"];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    with_tier(name, settings, None)
}

/// With the flags of a `tier`, it compiles and runs modules.
pub(super) fn with_tier(name: &str, settings: &OracleConfig, tier: Option<&[&str]>) -> Result<Engine> {
    let mut node = locate::builtin("v8", &["node"], settings)?;
    let about = "`${process.versions.v8.split('-')[0]} (node ${process.versions.node})`";
    let version = match locate::output(&node.clone().args([MIXED_EXCEPTIONS]), &["-p", about]) {
        Ok(version) => {
            node = node.args([MIXED_EXCEPTIONS]);
            version
        }
        // An older node refuses the flag.
        Err(_) => locate::output(&node, &["-p", about])?,
    };
    // Handing a small module to V8's helper threads costs more than validating it.
    let script = tier.map_or(JS_WORKER.to_owned(), |_| running_js_worker(""));
    let worker = node.args(tier.unwrap_or_default()).args(["--single-threaded", "-e", &script]);
    probe::engine(
        name,
        message::tidy(&version),
        settings,
        worker::prepare(worker, Refusals::new(known_limit, settings))?,
    )
}

/// For a module that is not at hand.
pub(super) fn any_limit(message: &str) -> Option<&'static str> {
    look_up(OWN_LIMITS, message).or_else(|| look_up(API_LIMITS, message))
}

fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    look_up(OWN_LIMITS, message).or_else(|| js_api::limit(API_LIMITS, message, module))
}
