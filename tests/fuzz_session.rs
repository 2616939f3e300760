//! When a libFuzzer target fails, and when it goes on.
#![cfg(feature = "pipeline")]

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use wasm_verdict::fuzzing::{Session, Target};

/// A function type declared with `sub final`, which Wasmtime 48 accepts even without the gc feature.
const DIVERGENT: &[u8] = b"\0asm\x01\0\0\0\x01\x06\x01\x4f\0\x60\0\0";

fn fails(checkout: &Path, committed: &[&str]) -> bool {
    assert!(std::env::var_os("WASM_VERDICT_CORPUS").is_none(), "unset WASM_VERDICT_CORPUS for this test");
    let mut session = Session::start(Target::Bytes, checkout, committed).unwrap();
    let Err(panic) = catch_unwind(AssertUnwindSafe(|| session.run(DIVERGENT))) else { return false };
    assert!(panic.downcast_ref::<String>().unwrap().starts_with("new divergence: wasmtime/accept/"));
    true
}

#[test]
fn a_cause_fails_until_its_case_is_in_the_checkout_or_embedded() {
    let checkout = tempfile::tempdir().unwrap();
    let (checkout, gone) = (checkout.path(), &checkout.path().join("gone"));
    fs::create_dir(checkout.join("fuzz")).unwrap();
    fs::write(checkout.join("fuzz/Cargo.toml"), "").unwrap();
    assert!(fails(checkout, &[]));
    assert!(!fails(checkout, &[]));

    let mut files = fs::read_dir(checkout.join("corpus")).unwrap().map(|entry| entry.unwrap().path());
    let case = fs::read_to_string(files.find(|path| path.is_file()).unwrap()).unwrap();
    assert!(fails(gone, &[]));
    assert!(fails(gone, &[]), "a crash must be reproducible where it was found");
    assert!(!fails(gone, &[&case]));
}

#[test]
fn the_run_target_runs_modules_with_no_engine_installed() {
    let gone = tempfile::tempdir().unwrap().path().to_owned();
    let mut session = Session::start(Target::Run, &gone, &[]).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for input in (0..20).map(|_| [(); 512].map(|()| rng.u8(..))) {
        assert!(Target::Run.describe(&input).contains(r#"(export "run""#));
        session.run(&input);
    }
}
