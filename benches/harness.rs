//! The cases per second of `fuzz`, against the plain harness and against a bare V8 worker.

mod common;

use std::io::{Read, Write};
use std::process::Stdio;
use std::time::Instant;

use wasm_verdict::wasm::{Features, Validator};

use self::common::{generated_modules, node, peer_accepts, program};

/// The program's allocator, so that the plain harness has it too.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SECONDS: u64 = 5;
const ROUNDS: usize = 4;
const V8_CASES: &str = "200000";

/// A fresh module from wasm-smith's default configuration for each case, and the same three validators.
fn plain_rate() -> f64 {
    let (engine, mut validator) = (wasmtime::Engine::default(), Validator::new(Features::BROWSER));
    let (mut rng, mut input) = (fastrand::Rng::with_seed(1), [0; 4096]);
    let (start, mut cases) = (Instant::now(), 0);
    while start.elapsed().as_secs() < SECONDS {
        rng.fill(&mut input);
        let config =
            wasm_smith::Config { compact_imports_enabled: false, wide_arithmetic_enabled: false, ..Default::default() };
        let Ok(module) = wasm_smith::Module::new(config, &mut arbitrary::Unstructured::new(&input)) else { continue };
        let module = module.to_bytes();
        std::hint::black_box((
            validator.validate(&module).is_ok(),
            peer_accepts(&module),
            wasmtime::Module::validate(&engine, &module).is_ok(),
        ));
        cases += 1;
    }
    f64::from(cases) / start.elapsed().as_secs_f64()
}

/// With a copy of the committed corpus, as in a night's run, where nearly every divergence is known.
fn fuzz_rate(options: &[&str]) -> Option<f64> {
    let corpus = tempfile::tempdir().unwrap();
    for case in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus")).unwrap().map(Result::unwrap) {
        if case.path().is_file() {
            std::fs::copy(case.path(), corpus.path().join(case.file_name())).unwrap();
        }
    }
    let output = program()
        .args(["fuzz", "--seed", "1", "--json", "--corpus"])
        .arg(corpus.path())
        .args(options)
        .output()
        .unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    Some(summary["cases"].as_f64()? / summary["seconds"].as_f64()?)
}

/// The same script that `fuzz` runs, with all its input ready.
fn bare_v8_rate(modules: &[Vec<u8>]) -> Option<f64> {
    let frame = |module: &Vec<u8>| [format!("{}\n", module.len()).as_bytes(), module, b"\n"].concat();
    let input: Vec<u8> = modules.iter().flat_map(frame).collect();
    let script = include_str!("../src/engines/js/worker.js");
    let mut worker =
        node().args(["--single-threaded", "-e", script]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    let (mut stdin, mut answers, start) = (worker.stdin.take()?, String::new(), Instant::now());
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(&input));
        worker.stdout.take()?.read_to_string(&mut answers).ok()
    })?;
    (worker.wait().ok()?.success() && answers.lines().count() == modules.len())
        .then(|| modules.len() as f64 / start.elapsed().as_secs_f64())
}

fn main() {
    let time = format!("{SECONDS}s");
    let timed = |jobs| fuzz_rate(&["--time", &time, "--jobs", jobs]).unwrap();
    // They take turns, and each has its best, so that a busy moment decides nothing.
    let [mut plain, mut one, mut two] = [0.0_f64; 3];
    for _ in 0..ROUNDS {
        [plain, one, two] = [plain.max(plain_rate()), one.max(timed("1")), two.max(timed("2"))];
    }
    println!("plain harness: {plain:.0} cases/s");
    println!("fuzz --jobs 1: {one:.0} cases/s, {:.1} x the plain harness", one / plain);
    println!("fuzz --jobs 2: {two:.0} cases/s, {:.2} x --jobs 1", two / one);

    let Some(bare) = bare_v8_rate(&generated_modules(&["--cases", V8_CASES])) else {
        return println!("V8: not measured, for want of node");
    };
    for jobs in ["1", "2"] {
        let campaign = fuzz_rate(&["--cases", V8_CASES, "--jobs", jobs, "--oracles", "v8"]).unwrap();
        println!("V8: bare worker {bare:.0}/s, fuzz --jobs {jobs} {campaign:.0}/s, {:.2} of it", campaign / bare);
    }
}
