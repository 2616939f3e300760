//! Connects wain's validator.

use wasm_verdict::harness::Harness;
use wasm_verdict::wasm::Features;

fn validate(module: &[u8]) -> Result<(), String> {
    let tree = wain_syntax_binary::parse(module).map_err(|error| error.to_string())?;
    wain_validate::validate(&tree).map_err(|error| error.to_string())
}

pub fn harness() -> Harness {
    Harness::from_fn("wain", Features::WASM1, validate).cases(concat!(env!("CARGO_MANIFEST_DIR"), "/cases"))
}
