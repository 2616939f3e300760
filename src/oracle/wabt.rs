//! wabt's `wasm-validate`.

use anyhow::Result;

use super::command::CommandOracle;
use super::{Engine, locate, message, probe};
use crate::config::OracleConfig;
use crate::wasm::Features;

const LIMITS: &[(&str, &str)] = &[];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let validate = locate::builtin(name, &["wasm-validate"], settings)?;
    let version = locate::version(&validate)?;
    let help = locate::output(&validate, &["--help"])?;
    let enabling = |features: Features| {
        let flags = features.iter().map(|feature| format!("--enable-{feature}"));
        let offered = flags.filter(|flag| help.split_whitespace().any(|word| word == flag));
        CommandOracle { launch: validate.clone().args(offered).args(["--no-debug-names", "-"]), excuse }.prepare()
    };
    // wabt has flags for proposals that it has only begun, and those stay off.
    let complete = probe::features(&*enabling(Features::ALL)?)?;
    probe::engine(name, version, enabling(complete)?)
}

fn excuse(message: &str, _module: &[u8]) -> Option<&'static str> {
    message::look_up(LIMITS, message)
}
