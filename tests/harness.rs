//! The library's harness, on the in-house validator with a fault put in.
#![cfg(feature = "harness")]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs, process, thread};

use wasm_verdict::harness::Harness;
use wasm_verdict::oracle::Verdict;
use wasm_verdict::wasm::{Features, Validator};

const COUNT: u64 = 8000;

fn validate(module: &[u8]) -> Result<(), &'static str> {
    Validator::new(Features::WASM1).validate(module).map(drop).map_err(|error| error.rule())
}

/// An engine that does `instead` where it should refuse an unknown local.
fn faulty(instead: fn() -> Result<(), &'static str>) -> Harness {
    Harness::from_fn("mine", Features::WASM1, move |module| match validate(module) {
        Err("unknown-local") => instead(),
        verdict => verdict,
    })
}

#[track_caller]
fn failure(test: impl FnOnce()) -> String {
    *catch_unwind(AssertUnwindSafe(test)).expect_err("it passed").downcast().unwrap()
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> &'a str {
    text.split_once(before).unwrap_or_else(|| panic!("{text}")).1.split(after).next().unwrap()
}

#[test]
fn a_bug_fails_with_its_case_until_that_is_known_and_then_replays() {
    let (lax, strict) = (faulty(|| Ok(())), faulty(|| Err("no")));
    strict.fuzz(COUNT);
    let message = failure(|| lax.fuzz(COUNT));
    assert!(message.contains("(assert_invalid") && message.contains("local."), "{message}");
    assert!(!message.contains("wasmtime"), "{message}");

    let cases = between(&message, "copy its file from ", " to your cases");
    lax.clone().cases(cases).fuzz(COUNT);
    lax.cases(cases).replay();
    strict.cases(cases).replay();
    let message = failure(|| faulty(|| panic!("lost")).cases(cases).replay());
    assert!(message.contains("mine: expected reject, got crash"), "{message}");
    fs::remove_dir_all(cases).unwrap();
}

#[test]
fn testing_nothing_is_a_failure() {
    let abstains = Harness::from_fn("mine", Features::WASM1, |_| Verdict::Abstain("not yet".to_owned()));
    assert!(failure(|| abstains.fuzz(100)).contains("not yet"));
    assert!(failure(|| abstains.clone().cases("no-such-folder").replay()).contains("no-such-folder"));
}

#[test]
fn abstaining_on_most_invalid_modules_is_a_failure() {
    let harness = || {
        Harness::from_fn("mine", Features::WASM1, |module| match validate(module) {
            Err(_) if module.len() % 10 != 0 => Verdict::Abstain("not yet".to_owned()),
            verdict => verdict.into(),
        })
    };
    assert!(failure(|| harness().fuzz(COUNT)).contains("not yet"));
    let inputs = (0..20_000u32).map(u32::to_le_bytes);
    assert!(failure(|| inputs.for_each(|input| Harness::fuzz_input(&input, harness))).contains("not yet"));
}

#[test]
fn a_panic_that_does_not_repeat_is_a_failure() {
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    let once = faulty(|| if HAS_PANICKED.swap(true, Ordering::Relaxed) { Err("no") } else { panic!("once") });
    let message = failure(|| once.fuzz(COUNT));
    assert!(message.contains("mine fails at random"), "{message}");
    fs::remove_dir_all(between(&message, "copy its file from ", " to your cases")).unwrap();
}

#[test]
fn a_case_without_a_record_says_how_to_get_one() {
    let lax = faulty(|| Ok(()));
    if let Some(cases) = env::var_os("CASES") {
        return lax.cases(cases).replay();
    }
    let cases = tempfile::tempdir().unwrap();
    let header = ";;! format = 1\n;;! signature = 'mine/accept/local'\n;;! diverges = { mine = 'accept' }\n";
    let case = format!("{header}(assert_invalid (module (func local.get 0 drop)) \"unknown local\")");
    fs::write(cases.path().join("case.wast"), case).unwrap();
    let lax = lax.cases(cases.path());
    assert!(failure(|| lax.fuzz(COUNT)).contains("WASM_VERDICT_UPDATE=1"));
    let mut copy = Command::new(env::current_exe().unwrap());
    copy.arg("a_case_without_a_record").env("CASES", cases.path()).env("WASM_VERDICT_UPDATE", "1");
    assert!(copy.output().unwrap().status.success());
    lax.fuzz(COUNT);
}

#[test]
fn a_hang_leaves_its_module() {
    let message = failure(|| {
        faulty(|| {
            thread::sleep(Duration::from_secs(600));
            Ok(())
        })
        .fuzz(COUNT)
    });
    let file = Path::new(between(&message, "on the module ", "\n"));
    assert_eq!(validate(&fs::read(file).unwrap()), Err("unknown-local"));
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
}

#[test]
fn an_abort_leaves_its_module() {
    if env::var_os("ABORT").is_some() {
        return faulty(|| process::abort()).fuzz(COUNT);
    }
    let (scratch, mut copy) = (tempfile::tempdir().unwrap(), Command::new(env::current_exe().unwrap()));
    let output = copy.arg("an_abort_leaves").env("ABORT", "").env("TMPDIR", scratch.path()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let file = fs::read_dir(between(&errors, "the module is in ", "\n")).unwrap().next().unwrap().unwrap();
    assert_eq!(validate(&fs::read(file.path()).unwrap()), Err("unknown-local"));
}

#[test]
fn a_fuzz_target_panics_on_a_new_cause() {
    let inputs = (0..2000u32).map(u32::to_le_bytes);
    let message = failure(|| inputs.for_each(|input| Harness::fuzz_input(&input, || faulty(|| Ok(())))));
    assert!(message.starts_with("new divergence: mine/accept/"), "{message}");
}
