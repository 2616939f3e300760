//! What the benchmarks share. Each uses a part of it.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use wasmparser::WasmFeatures;

/// What `Features::BROWSER` is to wasmparser.
pub const PEER_FEATURES: WasmFeatures = WasmFeatures::WASM3.union(WasmFeatures::LEGACY_EXCEPTIONS);

pub fn peer_accepts(module: &[u8]) -> bool {
    wasmparser::Validator::new_with_features(PEER_FEATURES).validate_all(module).is_ok()
}

/// The least time of each contestant, who take turns so that a busy moment hits all alike.
pub fn race<const N: usize>(rounds: usize, mut contestants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut least = [f64::MAX; N];
    for _ in 0..rounds {
        for (contestant, least) in contestants.iter_mut().zip(&mut least) {
            let start = Instant::now();
            contestant();
            *least = least.min(start.elapsed().as_secs_f64());
        }
    }
    least
}

fn modules_in(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries =
        fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}; run scripts/bench.sh", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "wasm"));
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

/// Every module in `bench-inputs/`.
pub fn real_modules() -> Vec<(PathBuf, Vec<u8>)> {
    modules_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("bench-inputs"))
}

pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
    command.stderr(Stdio::null());
    command
}

pub fn generated_modules(options: &[&str]) -> Vec<Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        program().args(["generate", "--seed", "1", "-o"]).arg(folder.path()).args(options).status().unwrap().success()
    );
    modules_in(folder.path()).into_iter().map(|(_, module)| module).collect()
}

/// Where `wasm-verdict install` puts a program.
pub fn installed(program: &str) -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let data = variable("XDG_DATA_HOME").unwrap_or_else(|| env::home_dir().unwrap().join(".local/share"));
    variable("WASM_VERDICT_ENGINES").unwrap_or(data.join("wasm-verdict/engines")).join("bin").join(program)
}

/// The node that `fuzz` would use.
pub fn node() -> Command {
    Command::new(Some(installed("node")).filter(|node| node.exists()).unwrap_or("node".into()))
}

/// A copy of the committed corpus, as in a night's run, where nearly every divergence is known.
pub fn committed_corpus() -> TempDir {
    let corpus = tempfile::tempdir().unwrap();
    for case in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus")).unwrap().map(Result::unwrap) {
        if case.path().is_file() {
            fs::copy(case.path(), corpus.path().join(case.file_name())).unwrap();
        }
    }
    corpus
}

/// The summary of a run of `fuzz` in `corpus`, which may also hold a configuration. None if it could not start.
pub fn fuzz(mut program: Command, corpus: &Path, options: &[&str]) -> Option<Value> {
    program.args(["fuzz", "--seed", "1", "--json", "--corpus", "."]).args(options).current_dir(corpus);
    serde_json::from_slice(&program.output().unwrap().stdout).ok()
}

/// From the start of the program, so with the checklist and all triage.
pub fn cases_per_second(summary: &Value) -> f64 {
    summary["cases"].as_f64().unwrap() / summary["seconds"].as_f64().unwrap()
}
