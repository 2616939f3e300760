//! Memory against wasmparser's, and how time and memory grow on hostile shapes.
//!
//! It is apart from the other benchmarks because it counts allocations, which slows them.
//!
//! Each shape is at a usual size and at ten times that. `reduce` looks for a fault of Wasmtime's that is hidden in such a
//! module. The program runs under caps of 2 GiB and 60 s of processor time, and the benchmark fails if one is reached.

mod common;
#[path = "../tests/shapes/mod.rs"]
mod shapes;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::time::Instant;

use wasm_verdict::wasm::{Features, Validator};

use self::common::{peer_accepts, program, race, real_modules};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// 2 GiB of writable memory, and a minute of processor time.
const CAPS: [&str; 2] = ["--data=2147483648", "--cpu=60"];

fn peak_kilobytes(work: impl FnOnce()) -> usize {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    work();
    (HEAP.peak_usage() - before) / 1000
}

fn verdict(module: &[u8]) -> &'static str {
    Validator::new(Features::BROWSER).validate(module).map_or_else(|error| error.kind().name(), |_| "valid")
}

/// A run of the program under the caps, which it must not reach.
struct Capped {
    output: Output,
    seconds: f64,
    megabytes: f64,
}

impl Capped {
    fn run(arguments: &[&str], path: &Path) -> Capped {
        let folder = tempfile::tempdir().unwrap();
        let usage = folder.path().join("usage");
        let mut command = Command::new("prlimit");
        command.args(CAPS).args(["time", "--quiet", "--format=%M", "--output"]).arg(&usage);
        command.arg(program().get_program()).args(arguments).arg(path).env("WASM_VERDICT_ENGINES", folder.path());
        let start = Instant::now();
        let output = command.output().expect("this benchmark needs prlimit and GNU time");
        let seconds = start.elapsed().as_secs_f64();
        assert!(matches!(output.status.code(), Some(0..=2)), "{arguments:?} reached a cap: {output:?}");
        let kilobytes: f64 = fs::read_to_string(usage).unwrap().trim().parse().unwrap();
        Capped { output, seconds, megabytes: kilobytes / 1000.0 }
    }

    fn on_module(arguments: &[&str], module: &[u8]) -> Capped {
        let file = tempfile::NamedTempFile::with_suffix(".wasm").unwrap();
        fs::write(&file, module).unwrap();
        Capped::run(arguments, file.path())
    }

    fn cost(&self) -> String {
        format!("{:.2} s {:5.0} MB", self.seconds, self.megabytes)
    }
}

/// What `reduce` takes for wasmtime's decoder fault, hidden in a module of this shape, with the memory also as a
/// multiple of a large module. None if that is past a limit of ours or of wasmtime's, so that nothing diverges.
fn reduce_cost(module: &[u8]) -> Option<String> {
    let run = Capped::on_module(&["reduce", "--features", "wasm3,-memory64"], module);
    let errors = String::from_utf8_lossy(&run.output.stderr);
    assert!(run.output.status.success() || errors.contains("no oracle diverges"), "{errors}");
    let multiple = run.megabytes * 1e6 / module.len() as f64;
    let ratio = if module.len() < 1 << 20 { String::new() } else { format!("{multiple:.0}x") };
    run.output.status.success().then(|| format!("{} {ratio:>4}", run.cost()))
}

fn replay_cost(cases: usize) -> String {
    let folder = tempfile::tempdir().unwrap();
    for nth in 0..cases {
        let case =
            format!(";;! format = 1\n(assert_invalid (module (func unreachable i32.const {nth})) \"type mismatch\")\n");
        fs::write(folder.path().join(format!("{nth}.wast")), case).unwrap();
    }
    let run = Capped::run(&["replay"], folder.path());
    assert!(run.output.status.success());
    run.cost()
}

fn main() {
    println!("{:18} {:>9} {:>15}", "peak heap", "ours, KB", "wasmparser, KB");
    for (path, module) in real_modules() {
        let ours = peak_kilobytes(|| assert_eq!(verdict(&module), "valid"));
        let peer = peak_kilobytes(|| assert!(peer_accepts(&module)));
        println!("{:18} {ours:9} {peer:15}", path.file_name().unwrap().display().to_string());
    }

    println!("\n{:30} {:>10} {:>11} {:>9} {:>10} {:>23}", "shape", "bytes", "verdict", "ms", "heap, KB", "reduce");
    for shape in shapes::ALL {
        for size in [shape.usual, 10 * shape.usual] {
            let module = (shape.build)(size).finish();
            let is_accepted = Capped::on_module(&["validate"], &module).output.status.success();
            let (class, [seconds]) = (verdict(&module), race(3, [&mut || _ = verdict(&module)]));
            assert_eq!(is_accepted, class == "valid");
            let heap = peak_kilobytes(|| _ = verdict(&module));
            let hiding = (shape.build)(size).with_long_memory_size().finish();
            let reduce = reduce_cost(&hiding).unwrap_or("-".to_owned());
            println!("{:30} {:10} {class:>11} {:9.3} {heap:10} {reduce:>23}", shape.name, module.len(), seconds * 1e3);
        }
    }
    println!("\nreplay: {} for 1,000 cases, {} for 10,000", replay_cost(1_000), replay_cost(10_000));
}
