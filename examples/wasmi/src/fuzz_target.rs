#![no_main]

use wasm_verdict::harness::Harness;

libfuzzer_sys::fuzz_target!(|input: &[u8]| Harness::fuzz_input(input, wasmi_verdict::harness));
