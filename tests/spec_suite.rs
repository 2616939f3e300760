//! The official test suite: `WASM_SPEC_TESTS=DIR cargo test --test spec_suite -- --ignored`.
//!
//! The counts are those of WebAssembly/testsuite at 193e551, with its top level in `core` and a folder per proposal.
//! `wasm1` and `wasm2` hold the tests of WebAssembly/spec at the tags wg-1.0 and wg-2.0, assembled to binary.
//! docs/validator.md has the revisions of the drafts.
//!
//! `WASM_SPEC_TESTS=DIR cargo test --test spec_suite -- --ignored` runs them. `core`, `threads`, `legacy-exceptions`,
//! `wide-arithmetic`, `custom-page-sizes` and `custom-descriptors` are from WebAssembly/testsuite at `193e551f`, and the other
//! drafts from their own repositories. `wasm1` and `wasm2` are from WebAssembly/spec at `wg-1.0` and `wg-2.0`, assembled to
//! binary by its interpreter.
#![cfg(feature = "pipeline")]

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

/// Replays a folder, which must have no failure, and gives the JSON.
fn replay_json(folder: &str, features: &str) -> Value {
    let suite = PathBuf::from(std::env::var_os("WASM_SPEC_TESTS").expect("WASM_SPEC_TESTS names the suite's folder"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
    command.args(["replay", "--json", "--oracles", "wasmparser", "--features", features]).arg(suite.join(folder));
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    let replay: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{stderr}"));
    let failed: Vec<_> =
        replay["files"].as_array().unwrap().iter().filter(|file| file["failures"] != json!([])).collect();
    assert!(output.status.success(), "{stderr}{failed:#?}");
    replay
}

/// The number of valid, invalid and malformed modules in a folder.
fn replay(folder: &str, features: &str) -> Value {
    let replay = replay_json(folder, features);
    json!(["valid", "invalid", "malformed"].map(|class| replay["asserted"][class].as_u64().unwrap_or(0)))
}

#[test]
#[ignore = "needs the official test suite"]
fn all_5912_core_modules_get_their_class() {
    assert_eq!(replay("core", "wasm3"), json!([2495, 2706, 711]));
}

#[test]
#[ignore = "needs the official test suite"]
fn the_interpreter_passes_every_assertion() {
    for (folder, features, count) in [
        ("core", "wasm3", 57_846),
        ("threads", "wasm3,threads", 187),
        ("wide-arithmetic", "wasm3,wide-arithmetic", 99),
        ("custom-page-sizes", "wasm3,custom-page-sizes", 33),
    ] {
        let interpreted = &replay_json(folder, features)["interpreted"];
        assert_eq!(*interpreted, json!({ "ran": count, "skipped": 0, "reasons": {} }), "{folder}");
    }
}

#[test]
#[ignore = "needs the official test suite"]
fn all_7108_modules_of_the_older_editions_get_their_class() {
    assert_eq!(replay("wasm1", "wasm1"), json!([877, 989, 661]));
    assert_eq!(replay("wasm2", "wasm2"), json!([1716, 2146, 719]));
}

#[test]
#[ignore = "needs the official test suite"]
fn all_249_modules_of_proposals_get_their_class() {
    for (proposal, counts) in [
        ("threads", [3, 48, 0]),
        ("legacy-exceptions", [6, 12, 0]),
        ("wide-arithmetic", [2, 8, 0]),
        ("custom-page-sizes", [43, 19, 108]),
    ] {
        assert_eq!(replay(proposal, &format!("wasm3,{proposal}")), json!(counts), "{proposal}");
    }
}

#[test]
#[ignore = "needs the official test suite"]
fn all_modules_of_drafts_get_their_class() {
    for (draft, counts) in
        [("compact-imports", [19, 0, 4]), ("stack-switching", [47, 65, 0]), ("custom-descriptors", [96, 157, 111])]
    {
        assert_eq!(replay(draft, &format!("wasm3,threads,{draft}")), json!(counts), "{draft}");
    }
}

#[test]
#[ignore = "needs the tests of WebAssembly/acquire-release-atomics"]
fn all_49_modules_of_acquire_release_get_their_class() {
    assert_eq!(replay("acquire-release-atomics", "wasm3,threads,acquire-release-atomics"), json!([4, 45, 0]));
}
