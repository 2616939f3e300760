#![no_main]

wasm_verdict_fuzz::target!(Large);
