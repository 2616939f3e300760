//! The library's harness on a real interpreter. docs/rust.md quotes it.
#![cfg(feature = "pipeline")]

use std::panic::{AssertUnwindSafe, catch_unwind};

use wasm_verdict::harness::Harness;
use wasm_verdict::wasm::Features;
use wasmi::{Engine, Instance, Module, Store};

fn run(module: &[u8]) -> Result<i64, wasmi::Error> {
    let mut store = Store::new(&Engine::default(), ());
    let module = Module::new(store.engine(), module)?;
    Instance::new(&mut store, &module, &[])?.get_typed_func::<(), i64>(&store, "run")?.call(&mut store, ())
}

fn validate(module: &[u8]) -> Result<(), wasmparser::BinaryReaderError> {
    wasmparser::Validator::new_with_features(wasmparser::WasmFeatures::WASM1).validate_all(module).map(drop)
}

fn harness() -> Harness {
    Harness::from_fn("wasmi", Features::WASM1, validate).runs(run)
}

/// It shifts in zeros where it should shift in the sign.
fn faulty() -> Harness {
    Harness::from_fn("mine", Features::WASM1, validate).runs(|module| {
        let text = wasmprinter::print_bytes(module).unwrap().replace("i64.shr_s", "i64.shr_u");
        run(&wat::parse_str(text).unwrap())
    })
}

fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).expect_err("it passed").downcast().unwrap()
}

#[test]
fn a_right_interpreter_passes() {
    harness().fuzz(8000);
}

#[test]
fn a_wrong_instruction_fails_a_test_by_its_name() {
    let message = failure(|| faulty().fuzz(8000));
    assert!(
        message.contains("mine/result/run/i64.shr_s") && message.contains("mine computes i64.shr_s of"),
        "{message}"
    );
}

#[test]
fn a_wrong_instruction_fails_a_fuzz_target() {
    let input = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Vec::from_iter((0..256).map(|_| rng.u8(..)))
    };
    let message = failure(|| (0..20_000).for_each(|seed| Harness::fuzz_input(&input(seed), faulty)));
    assert!(message.starts_with("new divergence: mine/result/run/i64.shr_s"), "{message}");
}
