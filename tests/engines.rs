//! The configuration of built-in engines.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use program::Folder;

fn compare(table: &str, line: &str, status: i32) -> String {
    let folder = Folder::new().with("wasm-verdict.toml", format!("[oracle.wasmparser]\n{table}"));
    let folder = folder.with("tail.wat", "(module (func return_call 0))").with("bad.wat", "(module (func i32.add))");
    let (out, errors) = folder.run(&format!("compare --oracles wasmparser {line}"), status);
    out + &errors
}

#[test]
fn in_a_copy_of_the_program_an_engine_answers_as_it_does_in_this_one() {
    for (line, status) in [("tail.wat", 0), ("tail.wat --features wasm2", 1), ("bad.wat", 1)] {
        assert_eq!(compare("timeout = 60", line, status), compare("", line, status));
    }
}

#[test]
fn abstain_adjusts_a_built_in_engine() {
    for more in ["", "memory = '1GiB'"] {
        let printed = compare(&format!("abstain = ['type mismatch']\n{more}"), "bad.wat --json", 1);
        assert!(printed.contains("\"abstain\""), "{printed}");
    }
}
