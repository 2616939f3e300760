//! What the benchmarks share. Each uses a part of it.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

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

/// The node in `NODE`, or else the one on the PATH.
pub fn node() -> Command {
    Command::new(std::env::var_os("NODE").unwrap_or("node".into()))
}
