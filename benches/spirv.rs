//! Our time against spirv-val's, on the same files. spirv-val checks far more.

#[path = "../tests/shaders/mod.rs"]
mod shaders;

use std::fs;
use std::time::Instant;

use wasm_verdict::spirv::{self, Limits, TargetEnv};

/// Enough that spirv-val's start counts for nothing.
const COPIES: usize = 100;
const ROUNDS: usize = 5;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let (mut paths, mut size) = (Vec::new(), 0);
    for (name, bytes) in shaders::compile() {
        for copy in 0..COPIES {
            let path = folder.path().join(format!("{copy}.{name}"));
            fs::write(&path, &bytes).unwrap();
            paths.push(path);
            size += bytes.len();
        }
    }

    let ours = least_seconds(|| {
        for path in &paths {
            spirv::check(&fs::read(path).unwrap(), TargetEnv::Universal, &Limits::default()).unwrap();
        }
    });
    let theirs = least_seconds(|| assert!(shaders::tool("spirv-val").arg(folder.path()).status().unwrap().success()));
    println!("{} modules, {size} bytes; wall time, best of {ROUNDS}, reading the files included", paths.len());
    println!("wasm-verdict {ours:.3} s  instruction-level checks, one thread");
    println!("spirv-val    {theirs:.3} s  full validation, one process, as many threads as it likes");
    println!("ratio        {:.3}", ours / theirs);
}

fn least_seconds(work: impl Fn()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(time).fold(f64::INFINITY, f64::min)
}
