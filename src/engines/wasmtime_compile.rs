//! Wasmtime's `Module::from_binary`, whose translation to Cranelift has its own handling of dead code.

use anyhow::Result;

use crate::config::OracleConfig;
use crate::oracle::Engine;

#[cfg(feature = "wasmtime-compile")]
pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    use super::refusal::look_up;
    use super::wasmtime::{FEATURES, VERSION, Wasmtime};
    use super::{linked, wasmparser};

    const LIMITS: &[(&str, &str)] = &[
        ("Unsupported feature", "unsupported: by Cranelift"),
        ("Implementation limit exceeded", "limit: Cranelift"),
        ("Code for function is too large", "limit: function size"),
        ("out of memory", "limit: out of memory"),
    ];
    let engine = wasmparser::engine(name, VERSION, FEATURES, || {
        Wasmtime::new(|engine, bytes| ::wasmtime::Module::from_binary(engine, bytes).map(drop))
    });
    let known_limit =
        |message: &str, module: &[u8]| wasmparser::known_limit(message, module).or_else(|| look_up(LIMITS, message));
    let engine = linked::configure(engine, known_limit, settings, true)?;
    // Compiling is far slower than generating, so it is sampled as the external engines are.
    Ok(Engine { is_fast: false, stages: crate::oracle::Stages { compiles: true, ..Default::default() }, ..engine })
}

#[cfg(not(feature = "wasmtime-compile"))]
pub(super) fn load(_name: &str, _settings: &OracleConfig) -> Result<Engine> {
    let advice = "it is not in this build: rebuild with `cargo build --release --features wasmtime-compile`";
    Err(super::locate::Missing(advice.to_owned()).into())
}
