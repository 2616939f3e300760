//! The oracles behind the validator, and workers that run modules.

use std::path::Path;

use super::{Mock, built_in};
use crate::config::{Config, OracleConfig};
use crate::engines::launch::{Launch, Wait};
use crate::engines::{Registry, jsc, locate, spidermonkey, v8};
use crate::generate::run::twin;
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::interrupt::Interrupt;
use crate::oracle::{Input, Patience, Runner, Support, Verdict};
use crate::wasm::{Feature, Features};

fn module(code: &str) -> Vec<u8> {
    wat::parse_str(format!(r#"(func (export "run") (result i64) {code})"#)).unwrap()
}

#[test]
fn a_worker_that_claims_to_run_must_give_the_result() {
    let load = |answer: &str| {
        let script = super::WORKER.replace("ON_MODULE", &format!("*run*) echo '{answer}' ;;"));
        Mock::new(&script, "worker = ['sh', 'mock.sh']\nruns = true").engine().map_err(|error| format!("{error:#}"))
    };
    assert!(load("result -7").unwrap().runs());
    assert!(load("accept").unwrap_err().contains("it accepted; with `runs = true` it must call that"));
    assert!(load("result 18446744073709551609").unwrap_err().contains("signed decimal"));
    assert!(Config::parse("[oracle.mine]\ncommand = ['x']\nruns = true", Path::new("")).is_err());
}

#[test]
fn a_users_oracle_keeps_a_name_that_a_backend_has() {
    let mut mock = Mock::worker("", "10s");
    let table = mock.config.oracles.remove("mock").unwrap();
    mock.config.oracles.insert("wasmi".to_owned(), table);
    let registry = Registry { config: mock.config.clone(), linked: Vec::new() };
    assert!(!registry.resolve(&["wasmi".to_owned()]).unwrap()[0].runs());
    assert!(registry.known_names().contains(&"wasmi") && !registry.known_names().contains(&"winch"));
}

/// It gives results and traps, and agrees with the interpreter on generated modules.
fn runs_modules(name: &str) {
    runs_modules_with(name, Features::ALL);
}

fn runs_modules_with(name: &str, features: Features) {
    let mut runner = Runner::start(&built_in(name), &Interrupt::default()).unwrap();
    let modules = [module("i64.const -9"), module("unreachable"), module("loop br 0 end unreachable")];
    // The interpreter does not decide the last one, so the engine must not be left to run it.
    let answers = modules.map(|bytes| runner.compare(super::input(&bytes, Features::WASM1), Patience::Once).unwrap());
    assert_eq!(answers[0].verdict, Verdict::Result("-9".to_owned()), "{name}");
    assert_eq!([answers[1].verdict.word(), answers[2].verdict.word()], ["trap", "accept"], "{name}");

    let Support::Probed(most) = runner.engine.support else { panic!("{name} is not probed") };
    let choice = FeatureChoice { most: most.intersection(features), varies: false };
    let mut right = 0;
    for case in Plan::new(&[Generator::Run], choice, Vec::new(), 1, Shard::WHOLE).unwrap().batch(0).cases {
        let mut comparison = runner.compare(Input::of(&case), Patience::Confirming).unwrap();
        // For an `if` or a block in dead code, Binaryen refuses a module or makes it trap, as cases in the corpus show.
        if runner.engine.family == "binaryen" && comparison.diverges {
            comparison =
                runner.compare(Input::of(&case.with_bytes(twin(&case.bytes).unwrap())), Patience::Confirming).unwrap();
        }
        assert!(!comparison.diverges, "{name}: {:?}", comparison.verdict);
        right += usize::from(comparison.is_right());
    }
    // Winch abstains on the types that it lacks.
    assert!(right > 50, "{name}: {right}");
}

/// What `script` prints. It has the bytes of a runnable module as `bytes`.
fn printed(launch: Launch, script: &str) -> String {
    let script = format!("const bytes = new Uint8Array({:?}); {script}", module("i64.const 1"));
    let finished =
        launch.clone().args(["-e", &script]).run(&[], Wait::new(launch.timeout * 10, &Interrupt::default())).unwrap();
    assert!(finished.status.success(), "{}", finished.stderr);
    finished.stdout + &finished.stderr
}

fn program(name: &str) -> Launch {
    locate::builtin(name, &[name], &OracleConfig::default()).unwrap()
}

const RUN: &str = "const run = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports.run;";

#[test]
#[ignore = "needs wasmi"]
fn real_wasmi_runs_modules() {
    ["wasmi", "wasmi-lazy"].into_iter().for_each(runs_modules);
}

#[test]
#[ignore = "needs Wasmtime's Python package"]
fn real_cranelift_winch_and_pulley_run_modules() {
    ["cranelift", "pulley"].into_iter().for_each(runs_modules);
    // It miscompiles the bulk instructions on tables and `memory.atomic.notify`, as cases in the corpus show.
    runs_modules_with("winch", Features::WASM1.with(Feature::Simd).with(Feature::MultiValue));
}

#[test]
#[ignore = "needs wabt"]
fn real_wabt_runs_modules() {
    // It has faults of its own in later features.
    ["wabt-interp", "wabt-text"].into_iter().for_each(|name| runs_modules_with(name, Features::WASM1));
}

#[test]
#[ignore = "needs Binaryen"]
fn real_binaryen_writes_modules_that_run() {
    ["wasm-opt", "wasm-opt-o"].into_iter().for_each(|name| runs_modules_with(name, Features::WASM2));
}

#[test]
#[ignore = "needs Binaryen"]
fn real_binaryen_may_move_an_allocation_out_of_an_if() {
    let text = r#"
        (type $array (array nullref))
        (global $count (mut i64) i64.const 0)
        (func $allocate (param i32) (result anyref)
            i64.const 0 global.set $count
            i32.const 0 local.get 0 i32.rem_u
            if ref.null none i32.const -64 array.new $array br 1
            else i64.const 1 global.get $count i64.add global.set $count end
            ref.null none)
        (func (export "run") (result i64)
            i32.const 1 call $allocate drop i32.const 2 call $allocate ref.is_null i64.extend_i32_u)"#;
    let mut runner = Runner::start(&built_in("wasm-opt-o"), &Interrupt::default()).unwrap();
    let comparison = runner.compare(super::input(&wat::parse_str(text).unwrap(), Features::ALL), Patience::Once);
    assert_eq!(comparison.unwrap().verdict, Verdict::Abstain("limit: V8's array length".to_owned()));
}

#[test]
#[ignore = "needs Binaryen"]
fn real_binaryen_keeps_a_warning_out_of_the_next_answer() {
    let warned_of = wat::parse_str(r#"(module (@custom "target_features" "\01-\07atomics"))"#).unwrap();
    let mut runner = Runner::start(&built_in("binaryen"), &Interrupt::default()).unwrap();
    assert_eq!(runner.ask_as_given(&[super::input(&warned_of, Features::ALL)]).unwrap(), [Verdict::Accept.into()]);
}

#[test]
#[ignore = "needs node"]
fn real_v8_compiles_with_each_tier_before_any_call() {
    let script = format!("{RUN} console.log(`${{%IsLiftoffFunction(run)}} ${{%IsTurboFanFunction(run)}}`)");
    for (flags, tiers) in [(&[][..], "false false"), (v8::LIFTOFF, "true false"), (v8::TURBOFAN, "false true")] {
        assert_eq!(printed(program("node").args(flags).args(["--allow-natives-syntax"]), &script).trim(), tiers);
    }
    ["v8-liftoff", "v8-turbofan"].into_iter().for_each(runs_modules);
}

#[test]
#[ignore = "needs Firefox"]
fn real_spidermonkey_compiles_with_each_tier_before_any_call() {
    let shell =
        program("firefox-esr").env("MOZ_CRASHREPORTER_DISABLE", "1").env("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1");
    let report =
        "const tests = Cu.getJSTestingFunctions(); dump(`<${tests.wasmCompileMode()} ${tests.wasmFunctionTier(run)}>`)";
    for (setup, tiers) in [(spidermonkey::BASELINE, "<baseline baseline>"), (spidermonkey::ION, "<ion optimized>")] {
        assert!(printed(shell.clone().args(["-xpcshell"]), &format!("{setup} {RUN} {report}")).contains(tiers));
    }
    ["spidermonkey-baseline", "spidermonkey-ion"].into_iter().for_each(runs_modules);
}

#[test]
#[ignore = "needs bun"]
fn real_jsc_compiles_with_each_tier_at_the_first_call() {
    let options = [("DO_NOT_TRACK", "1"), ("BUN_JSC_dumpBBQDisassembly", "1"), ("BUN_JSC_dumpOMGDisassembly", "1")];
    for (tier, compilers) in [(jsc::IPINT, [false, false]), (jsc::BBQ, [true, false]), (jsc::OMG, [true, true])] {
        let bun = options.iter().chain(tier).fold(program("bun"), |bun, (option, value)| bun.env(option, value));
        let listing = printed(bun, &format!("{RUN} run()"));
        assert_eq!(["Generated BBQ", "Generated OMG"].map(|title| listing.contains(title)), compilers);
    }
    // It refuses some valid uses of `delegate` and `rethrow`, as cases in the corpus show.
    let features = Features::ALL.without(Feature::LegacyExceptions);
    ["jsc-ipint", "jsc-bbq", "jsc-omg"].into_iter().for_each(|name| runs_modules_with(name, features));
}
