//! Memory against wasmparser's, and how time and memory grow on hostile shapes.
//!
//! It is apart from the other benchmarks because it counts allocations, which slows them.

mod common;
#[path = "../tests/shapes/mod.rs"]
mod shapes;

use std::process::Stdio;
use std::time::Instant;

use wasm_verdict::wasm::{Features, Validator};

use self::common::{peer_accepts, program, race, real_modules};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

fn peak_kilobytes(work: impl FnOnce()) -> usize {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    work();
    (HEAP.peak_usage() - before) / 1000
}

fn verdict(module: &[u8]) -> &'static str {
    Validator::new(Features::BROWSER).validate(module).map_or_else(|error| error.kind().name(), |_| "valid")
}

/// The seconds that `reduce` takes for wasmtime's decoder fault, hidden in a module of this shape. None if that is
/// past a limit of ours or of wasmtime's, so that nothing diverges.
fn reduce_seconds(module: &[u8]) -> Option<f64> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.wasm");
    std::fs::write(&file, module).unwrap();
    let mut command = program();
    command.args(["reduce", "--features", "wasm3,-memory64"]).arg(&file).env("WASM_VERDICT_ENGINES", folder.path());
    let start = Instant::now();
    let output = command.stderr(Stdio::piped()).output().unwrap();
    let (seconds, errors) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success() || errors.contains("no oracle diverges"), "{errors}");
    output.status.success().then_some(seconds)
}

fn replay_seconds(cases: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    for nth in 0..cases {
        let case =
            format!(";;! format = 1\n(assert_invalid (module (func unreachable i32.const {nth})) \"type mismatch\")\n");
        std::fs::write(folder.path().join(format!("{nth}.wast")), case).unwrap();
    }
    race(3, [&mut || assert!(program().arg("replay").arg(folder.path()).output().unwrap().status.success())])[0]
}

fn main() {
    println!("{:18} {:>9} {:>15}", "peak heap", "ours, KB", "wasmparser, KB");
    for (path, module) in real_modules() {
        let ours = peak_kilobytes(|| assert_eq!(verdict(&module), "valid"));
        let peer = peak_kilobytes(|| assert!(peer_accepts(&module)));
        println!("{:18} {ours:9} {peer:15}", path.file_name().unwrap().display().to_string());
    }

    println!("\n{:30} {:>10} {:>11} {:>9} {:>10} {:>10}", "shape", "bytes", "verdict", "ms", "heap, KB", "reduce, s");
    for shape in shapes::ALL {
        for size in [shape.usual, 10 * shape.usual] {
            let module = (shape.build)(size).finish();
            let (class, [seconds]) = (verdict(&module), race(3, [&mut || _ = verdict(&module)]));
            let heap = peak_kilobytes(|| _ = verdict(&module));
            let hiding = (shape.build)(size).with_long_memory_size().finish();
            let reduce = reduce_seconds(&hiding).map_or("-".to_owned(), |seconds| format!("{seconds:.2}"));
            println!("{:30} {:10} {class:>11} {:9.3} {heap:10} {reduce:>10}", shape.name, module.len(), seconds * 1e3);
        }
    }
    println!("\nreplay: {:.2} s for 1,000 cases, {:.2} s for 10,000", replay_seconds(1_000), replay_seconds(10_000));
}
