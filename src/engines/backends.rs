//! The oracles behind the validator: compilers, interpreters, and tools that rewrite modules.
//!
//! They are slow to start or to answer, so `all` leaves them out. An oracle that a user defines may have the same name.

use anyhow::{Result, ensure};

use super::refusal::{KnownLimit, Refusals, look_up};
use super::{binaryen, jsc, locate, probe, spidermonkey, v8, wabt_run, wasmparser, worker};
use crate::config::{Config, OracleConfig};
use crate::format::Dialect;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Input, Patience, Stages, Support, Verdict};

use crate::wasm::Features;

pub(super) struct Backend {
    pub name: &'static str,
    family: &'static str,
    /// Whether its validator is another oracle's.
    compiles: bool,
    load: fn(name: &str, settings: &OracleConfig) -> Result<Engine>,
}

#[rustfmt::skip]
pub(super) const BACKENDS: &[Backend] = &[
    Backend { name: "wasmi", family: "wasmi", compiles: false, load: |name, settings| rust_worker(name, "wasmi-worker", settings, &[]) },
    Backend { name: "wasmi-lazy", family: "wasmi", compiles: false, load: |name, settings| rust_worker(name, "wasmi-worker", settings, &["--lazy"]) },
    Backend { name: "tinywasm", family: "tinywasm", compiles: false, load: |name, settings| rust_worker(name, "tinywasm-worker", settings, &[]) },
    Backend { name: "cranelift", family: "cranelift", compiles: true, load: wasmtime },
    Backend { name: "pulley", family: "cranelift", compiles: true, load: wasmtime },
    Backend { name: "winch", family: "winch", compiles: true, load: wasmtime },
    Backend { name: "v8-liftoff", family: "v8", compiles: true, load: |name, settings| v8::with_tier(name, settings, Some(v8::LIFTOFF)) },
    Backend { name: "v8-turbofan", family: "v8", compiles: true, load: |name, settings| v8::with_tier(name, settings, Some(v8::TURBOFAN)) },
    Backend { name: "spidermonkey-baseline", family: "spidermonkey", compiles: true, load: |name, settings| spidermonkey::with_tier(name, settings, Some(spidermonkey::BASELINE)) },
    Backend { name: "spidermonkey-ion", family: "spidermonkey", compiles: true, load: |name, settings| spidermonkey::with_tier(name, settings, Some(spidermonkey::ION)) },
    Backend { name: "jsc-ipint", family: "jsc", compiles: true, load: |name, settings| jsc::with_tier(name, settings, Some(jsc::IPINT)) },
    Backend { name: "jsc-bbq", family: "jsc", compiles: true, load: |name, settings| jsc::with_tier(name, settings, Some(jsc::BBQ)) },
    Backend { name: "jsc-omg", family: "jsc", compiles: true, load: |name, settings| jsc::with_tier(name, settings, Some(jsc::OMG)) },
    Backend { name: "wabt-interp", family: "wabt", compiles: true, load: |name, settings| wabt_run::load(name, settings, false) },
    Backend { name: "wabt-text", family: "wabt", compiles: true, load: |name, settings| wabt_run::load(name, settings, true) },
    Backend { name: "wasm-opt", family: "binaryen", compiles: true, load: |name, settings| binaryen::with_mode(name, settings, "binaryen-write") },
    Backend { name: "wasm-opt-o", family: "binaryen", compiles: true, load: |name, settings| binaryen::with_mode(name, settings, "binaryen-optimize") },
];

/// The engines that are asked for a second opinion on a wrong outcome, if they are installed.
pub(crate) const SECOND_OPINIONS: [&str; 2] = ["v8-liftoff", "cranelift"];

/// `(module (func (export "run") (result i64) i64.const -7))`
const RUNNABLE: &[u8] =
    b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7e\x03\x02\x01\0\x07\x07\x01\x03run\0\0\x0a\x06\x01\x04\0\x42\x79\x0b";

pub(super) fn find(name: &str) -> Option<&'static Backend> {
    BACKENDS.iter().find(|backend| backend.name == name)
}

impl Backend {
    pub fn load(&self, config: &Config) -> Result<Engine> {
        // With no table of its own, a tier goes by that of its engine.
        let table = |name| config.oracles.get(name).filter(|table| !table.defines_oracle()).cloned();
        let engine = (self.load)(self.name, &table(self.name).or_else(|| table(self.family)).unwrap_or_default())?;
        running(Engine {
            family: self.family.to_owned(),
            stages: Stages { compiles: self.compiles, runs: true },
            ..engine
        })
    }
}

/// Checks that `engine` runs modules.
pub(super) fn running(mut engine: Engine) -> Result<Engine> {
    let input = Input { bytes: RUNNABLE, dialect: Dialect::Wasm(Features::WASM1) };
    let said = (engine.start)()?.ask(&[input], Patience::Confirming, &Interrupt::default())?.remove(0).verdict;
    ensure!(
        said == Verdict::Result("-7".to_owned()),
        "given a module whose `run` returns -7, it {}; with `runs = true` it must call that, and answer `result -7`",
        said.describe()
    );
    engine.stages.runs = true;
    Ok(engine)
}

/// A worker from `workers/`. Each is built for one release, so its features are known. tinywasm validates typed function
/// references but cannot translate them, which leaves it the features of wasmi.
fn rust_worker(name: &str, program: &str, settings: &OracleConfig, args: &[&str]) -> Result<Engine> {
    const LIMITS: &[(&str, &str)] = &[
        ("too many function parameters", "limit: locals"),
        ("requires more registers for a function", "limit: operands"),
        ("operand lane count is too large", "limit: operands"),
    ];
    let launch = locate::builtin(name, &[program], settings)?;
    let known_limit: KnownLimit =
        |message, module| look_up(LIMITS, message).or(wasmparser::known_limit(message, module));
    let start = worker::prepare(launch.clone().args(args), Refusals::new(known_limit, settings))?;
    Ok(super::external(name, locate::version(&launch)?, Support::Probed(wasmi_features()), start))
}

pub(crate) fn wasmi_features() -> Features {
    let names = "wasm3,-exceptions,-gc,-function-references,wide-arithmetic,custom-page-sizes";
    names.parse().expect("these are features")
}

/// Wasmtime's Python package, with the compiler `name`.
fn wasmtime(name: &str, settings: &OracleConfig) -> Result<Engine> {
    const LIMITS: &[(&str, &str)] = &[
        ("Unsupported feature", "unsupported: by this compiler"),
        ("Unimplemented Wasm instruction", "unsupported: an instruction"),
        ("Unsupported Wasm type", "unsupported: a type"),
        ("Implementation limit exceeded", "limit: of this compiler"),
        ("exceeds the implementation limit", "limit: of this compiler"),
    ];
    let known_limit: KnownLimit =
        |message, module| look_up(LIMITS, message).or(wasmparser::known_limit(message, module));
    let python =
        locate::builtin(name, &["wasmtime-python"], settings)?.args(["-c", include_str!("wasmtime_worker.py")]);
    let version = locate::version(&python)?;
    let start = worker::prepare(python.args([name]), Refusals::new(known_limit, settings))?;
    probe::engine(name, version, settings, start)
}
