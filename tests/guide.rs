//! Runs the commands of docs/your-validator.md and docs/rust.md, as they are written there.
#![cfg(all(feature = "pipeline", unix))]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const GUIDE: &str = concat!(include_str!("../docs/your-validator.md"), include_str!("../docs/rust.md"));

/// `cargo test` builds the examples, unless it is asked for one test alone.
fn example(name: &str) -> String {
    let path = Path::new(env!("CARGO_BIN_EXE_wasm-verdict")).with_file_name("examples").join(name);
    assert!(path.exists(), "{} is missing: run `cargo build --examples`", path.display());
    path.display().to_string()
}

/// Runs the guide's one line that starts with `prefix` and `subcommand`, with `program` for the prefix.
#[track_caller]
fn run(dir: &Path, (prefix, program): (&str, &str), subcommand: &str, status: i32) -> Value {
    let blocks = GUIDE.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix(prefix));
    let lines: Vec<&str> = lines.filter(|line| line.starts_with(subcommand)).collect();
    let [line] = lines[..] else { panic!("the guide has {} lines of `{prefix}{subcommand}`", lines.len()) };
    let output = Command::new(program).current_dir(dir).args(line.split_whitespace()).arg("--json").output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert_eq!(output.status.code(), Some(status), "{stdout}{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn finds_a_bug_and_replays_it(dir: &Path, program: (&str, &str), oracle: &str) {
    assert_ne!(run(dir, program, "fuzz", 1)["new_findings"], 0);
    let replay = run(dir, program, "replay", 0);
    let files = replay["files"].as_array().unwrap();
    assert!(files.iter().any(|file| file["known"].as_array().unwrap().contains(&oracle.into())), "{replay:#}");
}

#[test]
fn a_worker_finds_a_bug_and_replays_it() {
    let dir = tempfile::tempdir().unwrap();
    let config = GUIDE.split("```").find_map(|block| block.strip_prefix("toml\n# wasm-verdict.toml")).unwrap();
    std::fs::write(dir.path().join("wasm-verdict.toml"), config).unwrap();
    std::os::unix::fs::symlink(example("old_wasmparser_worker"), dir.path().join("my-worker")).unwrap();
    let program = ("wasm-verdict ", env!("CARGO_BIN_EXE_wasm-verdict"));
    run(dir.path(), program, "probe", 0);
    finds_a_bug_and_replays_it(dir.path(), program, "mine");
}

#[test]
fn a_linked_oracle_finds_a_bug_and_replays_it() {
    let dir = tempfile::tempdir().unwrap();
    finds_a_bug_and_replays_it(dir.path(), ("cargo run --release -- ", &example("linked_oracle")), "wasmparser-0-120");
}

#[test]
fn the_guide_quotes_the_examples() {
    let examples = [
        include_str!("../examples/wasmi/src/lib.rs"),
        include_str!("../examples/wasmi/tests/verdict.rs"),
        include_str!("../examples/wasmi/src/fuzz_target.rs"),
        include_str!("interpreter_harness.rs"),
        include_str!("../examples/linked_oracle.rs"),
    ];
    let quoted: Vec<&str> = GUIDE.split("```").filter_map(|block| block.strip_prefix("rust\n")).collect();
    assert_eq!(quoted.len(), examples.len());
    examples.iter().zip(quoted).for_each(|(example, quoted)| assert!(example.contains(quoted), "{quoted}"));
}
