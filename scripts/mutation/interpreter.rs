//! The interpreter with planted faults. `interpreter.py` makes this a module of a copy of the project.
//!
//! `mutants measure FILE N...` prints for each fault the first script that shows it, or `-`. `FILE` lists the scripts.

use std::fs::read_to_string;
use std::panic;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use crate::corpus::script::Script;
use crate::replay::interpreted;
use crate::wasm::Features;

const MOST_FAULTS: usize = 4096;
/// A script that passes its fault so many times has hung.
const MOST_STEPS: u32 = 1_000_000_000;

static ACTIVE: AtomicUsize = AtomicUsize::new(usize::MAX);
static REACHED: [AtomicBool; MOST_FAULTS] = [const { AtomicBool::new(false) }; MOST_FAULTS];
static STEPS: AtomicU32 = AtomicU32::new(0);

#[inline(always)]
pub(crate) fn on(fault: usize) -> bool {
    REACHED[fault].store(true, Relaxed);
    ACTIVE.load(Relaxed) == fault && step()
}

fn step() -> bool {
    assert!(STEPS.fetch_add(1, Relaxed) < MOST_STEPS, "the interpreter hangs");
    true
}

/// How many assertions hold.
fn passes(script: &Script) -> usize {
    STEPS.store(0, Relaxed);
    let (counts, failures) = interpreted::run(&script.commands, Features::ALL);
    counts.ran - failures.len()
}

pub fn main() {
    let arguments: Vec<String> = std::env::args().skip(2).collect();
    let read = |path| Script::parse(&read_to_string(path).expect("a script is text")).expect("a script parses");
    let scripts: Vec<Script> = read_to_string(&arguments[0]).expect("the list is there").lines().map(read).collect();
    let faults: Vec<usize> = arguments[1..].iter().map(|it| it.parse().expect("a fault is a number")).collect();
    // A script that does not reach a fault cannot show it.
    let baseline = |script: &Script| {
        let count = in_new_thread(|| passes(script)).expect("the interpreter has no fault yet");
        (count, Vec::from_iter(faults.iter().map(|&fault| REACHED[fault].swap(false, Relaxed))))
    };
    let baselines: Vec<(usize, Vec<bool>)> = scripts.iter().map(baseline).collect();
    panic::set_hook(Box::new(|_| {}));
    for (nth, &fault) in faults.iter().enumerate() {
        ACTIVE.store(fault, Relaxed);
        let shows =
            |(script, (count, reached)): (&Script, &(usize, Vec<bool>))| reached[nth] && passes(script) < *count;
        match in_new_thread(|| scripts.iter().zip(&baselines).position(shows)) {
            Some(Some(script)) => println!("{script}"),
            Some(None) => println!("-"),
            None => println!("panic"),
        }
    }
}

/// The copy of the interpreter builds its table of operators once in each thread, and a fault may lie in that.
fn in_new_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Option<T> {
    std::thread::scope(|scope| scope.spawn(work).join().ok())
}
