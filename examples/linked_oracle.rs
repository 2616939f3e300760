//! The whole `wasm-verdict` command line, with wasmparser 0.120.0 linked in as one more oracle.
//!
//!     cargo run --example linked_oracle -- fuzz --time 10s --corpus /tmp/findings

mod old_wasmparser;

use std::process::ExitCode;

use wasm_verdict::oracle::{Engine, Input, Oracle, Verdict};
use wasm_verdict::wasm::{Feature, Features};

struct OldWasmparser;

impl Oracle for OldWasmparser {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        old_wasmparser::validate(input.bytes())
    }
}

fn main() -> ExitCode {
    let features = Features::WASM3.with(Feature::Threads);
    wasm_verdict::main_with([Engine::new("wasmparser-0-120", "0.120.0", features, || OldWasmparser)])
}
