//! The validator's speed against wasmparser's and V8's.
//!
//! The contestants take turns, and each has its best round. The peers are wasmparser's `validate_all`, and
//! `WebAssembly.validate` under `node --single-threaded`. "Two copies" validates the module twice at once, which shows what
//! the second core is worth. Any `.wasm` that is added to `bench-inputs/` is measured too.

mod common;

use std::path::Path;

use wasm_verdict::wasm::{Features, Validator};

use self::common::{generated_modules, node, peer_accepts, race, real_modules};

const ROUNDS: usize = 20;

/// Prints the least seconds of `WebAssembly.validate`.
const V8_TIMER: &str = "
    const module = require('node:fs').readFileSync(process.argv[1]);
    const time = () => {
      const start = performance.now();
      if (!WebAssembly.validate(module)) process.exit(1);
      return performance.now() - start;
    };
    console.log(Math.min(...Array.from({ length: 40 }, time)) / 1000);";

fn v8_seconds(module: &Path) -> Option<f64> {
    let output = node().args(["--single-threaded", "-e", V8_TIMER]).arg(module).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

fn main() {
    println!(
        "{:18} {:>8} {:>9} {:>12} {:>8} {:>10} {:>9}",
        "module", "MB", "ours, ms", "x wasmparser", "x V8", "2 threads", "2 copies"
    );
    let mut ratios = Vec::new();
    for (path, module) in real_modules() {
        let validate = |jobs| assert!(Validator::new(Features::BROWSER).with_jobs(jobs).validate(&module).is_ok());
        // What the machine's second core is worth, when nothing is shared or serial.
        let mut two_copies = || {
            std::thread::scope(|scope| {
                scope.spawn(|| validate(1));
                validate(1);
            })
        };
        let [one, two, copies, peer] = race(
            ROUNDS,
            [&mut || validate(1), &mut || validate(2), &mut two_copies, &mut || assert!(peer_accepts(&module))],
        );
        let v8 = v8_seconds(&path).map_or("no node".to_owned(), |seconds| format!("{:.2}", seconds / one));
        let (name, size) = (path.file_name().unwrap().display().to_string(), module.len() as f64 / 1e6);
        println!(
            "{name:18} {size:8.1} {:9.2} {:12.2} {v8:>8} {:10.2} {:9.2}",
            one * 1e3,
            peer / one,
            one / two,
            2.0 * one / copies
        );
        ratios.push(peer / one);
    }
    println!("geometric mean: {:.2} x wasmparser", ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64));

    for generators in ["dead-code,mutate,laws,tree,sweep,smith", "smith"] {
        let modules = generated_modules(&["--cases", "8192", "--generators", generators]);
        let mut validator = Validator::new(Features::BROWSER);
        let (mut ours_valid, mut peer_valid) = (0, 0);
        let [ours, peer] = race(
            ROUNDS,
            [
                &mut || ours_valid = modules.iter().filter(|module| validator.validate(module).is_ok()).count(),
                &mut || peer_valid = modules.iter().filter(|module| peer_accepts(module)).count(),
            ],
        );
        assert_eq!(ours_valid, peer_valid);
        println!("small modules ({generators}): {:.0}/s, {:.2} x wasmparser", modules.len() as f64 / ours, peer / ours);
    }
}
