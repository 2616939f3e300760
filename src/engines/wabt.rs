//! wabt's `wasm-validate`.

use anyhow::Result;

use super::refusal::{Refusals, look_up};
use super::{command, inspect, locate, probe};
use crate::config::{KnownClass, OracleConfig};
use crate::oracle::Engine;
use crate::wasm::Features;

const LIMITS: &[(&str, &str)] = &[
    ("local count exceeds maximum", "limit: locals"),
    ("local count must be < 0x10000000", "limit: locals"),
    ("param count exceeds maximum", "limit: parameters"),
    ("result count exceeds maximum", "limit: results"),
    ("Reference type is limited to func and extern", "unsupported: this reference type"),
    ("exceeds max nesting depth", "limit: nesting"),
];

/// It does so on purpose, unless it is given `--no-debug-names`.
pub(super) fn damaged_names() -> KnownClass {
    KnownClass {
        oracle: "wabt".to_owned(),
        reason: "refuses a module whose name section is damaged".to_owned(),
        verdict: Some(crate::oracle::VerdictKind::Reject),
        custom_section: Some("name".to_owned()),
        ..KnownClass::default()
    }
}

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let validate = locate::builtin(name, &["wasm-validate"], settings)?;
    let version = locate::version(&validate)?;
    let help = locate::output(&validate, &["--help"])?;
    let enabling = |features: Features| {
        let launch = validate.clone().args(flags(features, &help)).args(["-"]);
        command::prepare(launch, Refusals::new(known_limit, settings))
    };
    // wabt has flags for proposals that it has only begun, and those stay off.
    let complete = probe::features(&*enabling(Features::ALL)?, settings)?;
    probe::engine(name, version, settings, enabling(complete)?)
}

/// Those that turn `features` on, as far as `help` offers them.
pub(super) fn flags(features: Features, help: &str) -> Vec<String> {
    let flags = features.iter().map(|feature| format!("--enable-{feature}"));
    flags.filter(|flag| help.split_whitespace().any(|word| word == flag)).collect()
}

pub(super) fn known_limit(message: &str, module: &[u8]) -> Option<&'static str> {
    if message.contains("unable to read u32 leb128: table") && inspect::has_huge_table(module) {
        return Some("limit: table size");
    }
    look_up(LIMITS, message)
}
