//! The harness that the targets' speed is measured against: a fresh wasm-smith module for each input.
#![no_main]

use std::sync::LazyLock;

use wasm_verdict::wasm::{Features, Validator};

/// The targets' allocator.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

static ENGINE: LazyLock<wasmtime::Engine> = LazyLock::new(wasmtime::Engine::default);

libfuzzer_sys::fuzz_target!(|module: wasm_smith::Module| {
    let module = module.to_bytes();
    std::hint::black_box((
        Validator::new(Features::ALL).validate(&module).is_ok(),
        wasmparser::Validator::new().validate_all(&module).is_ok(),
        wasmtime::Module::validate(&ENGINE, &module).is_ok(),
    ));
});
