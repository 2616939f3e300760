//! JavaScriptCore, in bun.

use anyhow::Result;

use super::{Engine, JS_WORKER, locate, message, probe, worker};
use crate::config::OracleConfig;

const LIMITS: &[(&str, &str)] = &[];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let bun = locate::builtin(name, &["bun"], settings)?
        .env("DO_NOT_TRACK", "1")
        .env("BUN_ENABLE_CRASH_REPORTING", "0")
        .env("BUN_JSC_useWasmMemory64", "1");
    let version = format!("bun {}", locate::version(&bun)?);
    probe::engine(name, version, worker::prepare(bun.args(["--no-install", "-e", JS_WORKER]), excuse)?)
}

fn excuse(message: &str, _module: &[u8]) -> Option<&'static str> {
    message::look_up(LIMITS, message)
}
