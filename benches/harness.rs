//! The cases per second of `fuzz`, against the plain harness, and how its time grows.
//!
//! Each rate is the better of two runs of ten seconds, which for `fuzz` include the checklist and the first large modules.

mod common;

use std::fs;
use std::time::Instant;

use wasm_verdict::harness::Harness;
use wasm_verdict::wasm::{Features, Validator};

use self::common::{cases_per_second, committed_corpus, fuzz, peer_accepts, program};

/// The program's allocator, so that the plain harness has it too.
#[global_allocator]
static HEAP: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SECONDS: u64 = 10;
const ROUNDS: usize = 2;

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

/// The seconds for so many cases, with so many copies of Wasmtime's stored cases under names of their own, and so many
/// declared classes that match nothing.
fn seconds(cases: usize, copies: usize, classes: usize) -> f64 {
    const SIGNATURE: &str = "signature = \"wasmtime/accept/";
    let corpus = committed_corpus();
    let texts = fs::read_dir(&corpus).unwrap().filter_map(|entry| fs::read_to_string(entry.unwrap().path()).ok());
    let texts: Vec<String> = texts.filter(|text| text.contains(SIGNATURE)).collect();
    for (copy, text) in texts.iter().cycle().take(copies).enumerate() {
        let renamed = text.replace(SIGNATURE, &format!("{SIGNATURE}{copy}-"));
        fs::write(corpus.path().join(format!("{copy}.wast")), renamed).unwrap();
    }
    let class = |nth| format!("[[known]]\noracle = 'wasmtime'\nverdict = 'crash'\nreason = '{nth}'\n");
    fs::write(corpus.path().join("wasm-verdict.toml"), (0..classes).map(class).collect::<String>()).unwrap();
    let summary = fuzz(program(), corpus.path(), &["--jobs", "1", "--cases", &cases.to_string()]).unwrap();
    summary["seconds"].as_f64().unwrap()
}

/// The modules a second that wasmparser gets from the library's harness, and from `fuzz`. With `runs`, wasmi runs them too.
fn library_rates(cases: u64, runs: bool) -> [f64; 2] {
    let validate = |module: &[u8]| {
        wasmparser::Validator::new_with_features(wasmparser::WasmFeatures::WASM1).validate_all(module).map(drop)
    };
    let run = |module: &[u8]| {
        let mut store = wasmi::Store::new(&wasmi::Engine::default(), ());
        let module = wasmi::Module::new(store.engine(), module)?;
        let instance = wasmi::Instance::new(&mut store, &module, &[])?;
        instance.get_typed_func::<(), i64>(&store, "run")?.call(&mut store, ())
    };
    let (harness, start) = (Harness::from_fn("mine", Features::WASM1, validate), Instant::now());
    if runs { harness.runs(run) } else { harness }.fuzz(cases);
    let library = cases as f64 / start.elapsed().as_secs_f64();
    let (count, oracle) = (cases.to_string(), if runs { "wasmi" } else { "wasmparser" });
    let options = ["--jobs", "1", "--cases", &count, "--features", "wasm1", "--oracles", oracle];
    [library, cases_per_second(&fuzz(program(), committed_corpus().path(), &options).unwrap())]
}

fn main() {
    for (cases, runs) in [(5000, false), (400_000, false), (5000, true), (100_000, true)] {
        let ([library, command], what) = (library_rates(cases, runs), if runs { "interpreter" } else { "validator" });
        println!("Harness, {what}, {cases} cases: {library:.0} cases/s, {:.2} x fuzz", library / command);
    }

    let time = format!("{SECONDS}s");
    let timed = |jobs| {
        cases_per_second(&fuzz(program(), committed_corpus().path(), &["--time", &time, "--jobs", jobs]).unwrap())
    };
    // They take turns, and each has its best, so that a busy moment decides nothing.
    let [mut plain, mut one, mut two] = [0.0_f64; 3];
    for _ in 0..ROUNDS {
        [plain, one, two] = [plain.max(plain_rate()), one.max(timed("1")), two.max(timed("2"))];
    }
    println!("plain harness: {plain:.0} cases/s");
    println!("fuzz --jobs 1: {one:.0} cases/s, {:.1} x the plain harness", one / plain);
    println!("fuzz --jobs 2: {two:.0} cases/s, {:.2} x --jobs 1", two / one);

    for (what, [small, large]) in [
        ("cases", [seconds(40_000, 0, 0), seconds(400_000, 0, 0)]),
        ("stored cases", [seconds(20_000, 800, 0), seconds(20_000, 8000, 0)]),
        ("declared classes", [seconds(20_000, 0, 1000), seconds(20_000, 0, 10_000)]),
    ] {
        println!("ten times the {what}: {small:.2} s to {large:.2} s, {:.1} x", large / small);
    }
    let (start, [few, many]) = (seconds(0, 2000, 0), [0, 2000].map(|copies| seconds(600_000, copies, 0)));
    println!("2,000 more stored cases: {start:.2} s to start, {:.2} of the rate", few / many);
}
