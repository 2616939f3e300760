//! Connects wasmi's validator.

use parity_wasm::elements::Module;
use wasm_verdict::harness::Harness;
use wasm_verdict::wasm::Features;
use wasmi_validation::{PlainValidator, validate_module};

fn validate(module: &[u8]) -> Result<(), String> {
    let module = Module::from_bytes(module).map_err(|error| error.to_string())?;
    validate_module::<PlainValidator>(&module, ()).map_err(|error| error.to_string())
}

pub fn harness() -> Harness {
    Harness::from_fn("wasmi", Features::WASM1, validate).cases(concat!(env!("CARGO_MANIFEST_DIR"), "/cases"))
}
