//! Runs the commands of action.yml as GitHub would: in bash, with the inputs in the environment.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use std::fs;
use std::process::Command;

use program::Folder;

const CLZ: &str = r"accept;error type-mismatch at i64\.clz ";

/// Runs the action's step for `subcommand`, checks its status, and returns the job's summary so far.
#[track_caller]
fn step(folder: &Folder, subcommand: &str, baseline: &str, status: i32) -> String {
    let mut lines =
        include_str!("../action.yml").lines().filter_map(|line| line.trim().strip_prefix("run: wasm-verdict "));
    let line = lines.find(|line| line.contains(&format!(" {subcommand} "))).unwrap();
    let inputs =
        [("CONFIG", "wasm-verdict.toml"), ("ORACLES", "mine"), ("CORPUS", "my findings"), ("BASELINE", baseline)];
    let output = Command::new("bash")
        .args(["-ec", &format!("\"$0\" {line}"), env!("CARGO_BIN_EXE_wasm-verdict")])
        .envs(inputs)
        .envs([("CASES", "1000"), ("SEED", "1"), ("GITHUB_STEP_SUMMARY", "summary.md")])
        .env("WASM_VERDICT_ENGINES", folder.path(""))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(folder.path("summary.md")).unwrap()
}

#[test]
fn a_new_bug_fails_the_job_with_its_case_in_the_summary_and_a_known_one_does_not() {
    let folder = Folder::new().with_faults_and_baseline(&[CLZ], &[CLZ]);
    assert!(!step(&folder, "fuzz", "base", 0).contains("new: "));
    let summary = step(&folder, "fuzz", "", 1);
    assert!(
        ["new: mine/accept/", "\n## mine accepts", "(assert_invalid", "```diff"].iter().all(|it| summary.contains(it)),
        "{summary}"
    );
    assert!(step(&folder, "replay", "", 0).contains("1 known divergence"));
    step(&folder, "fuzz", "", 0);
}
