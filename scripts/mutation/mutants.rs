//! The validator with planted faults. `schemata.py` builds it around a copy of `src/wasm`.
//!
//! - `mutants serve FEATURES [FILE]` is a worker with the faults in `MUTANT=N,N`. It adds what it is asked to `FILE`.
//! - `mutants measure FILE N...` prints for each fault the first module in `FILE` that shows it, or `-`.
//!
//! `FILE` holds `<features>\n<decimal length>\n<bytes>\n` for each module.

mod wasm;

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use wasm::{Features, Validator};

const MOST_FAULTS: usize = 4096;
/// A validation that passes this many switches has hung.
const MOST_STEPS: u32 = 50_000_000;

static ACTIVE: [AtomicBool; MOST_FAULTS] = [const { AtomicBool::new(false) }; MOST_FAULTS];
static REACHED: [AtomicBool; MOST_FAULTS] = [const { AtomicBool::new(false) }; MOST_FAULTS];
static STEPS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    /// The instruction that is being checked, and whether it is dead.
    static CURRENT: Cell<(&'static str, bool)> = const { Cell::new(("", false)) };
}

#[inline(always)]
fn on(fault: usize) -> bool {
    REACHED[fault].store(true, Relaxed);
    ACTIVE[fault].load(Relaxed) && step()
}

#[inline(never)]
fn step() -> bool {
    assert!(STEPS.fetch_add(1, Relaxed) < MOST_STEPS, "the validator hangs");
    true
}

fn enter(name: &'static str, is_dead: bool) {
    CURRENT.set((name, is_dead));
}

fn is_in(name: &str) -> bool {
    CURRENT.get().0 == name
}

fn is_dead() -> bool {
    CURRENT.get().1
}

fn validate(validator: &mut Validator, features: Features, module: &[u8]) -> Result<(), wasm::Error> {
    STEPS.store(0, Relaxed);
    enter("", false);
    validator.set_features(features);
    validator.validate(module).map(drop)
}

fn line(input: &mut impl BufRead) -> Option<String> {
    input.lines().next()?.ok()
}

fn module(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut bytes = vec![0; line(input)?.parse::<usize>().ok()? + 1];
    input.read_exact(&mut bytes).ok()?;
    bytes.pop();
    Some(bytes)
}

fn serve(features: Features, record: Option<&str>) -> io::Result<()> {
    for fault in std::env::var("MUTANT").unwrap_or_default().split_terminator(',') {
        ACTIVE[fault.parse::<usize>().expect("MUTANT lists numbers")].store(true, Relaxed);
    }
    let mut record = record.map(|path| File::options().create(true).append(true).open(path)).transpose()?;
    let (mut validator, mut input) = (Validator::default(), io::stdin().lock());
    while let Some(bytes) = module(&mut input) {
        if let Some(file) = &mut record {
            file.write_all(&[format!("{features}\n{}\n", bytes.len()).as_bytes(), &bytes, b"\n"].concat())?;
        }
        match validate(&mut validator, features, &bytes) {
            Ok(()) => writeln!(io::stdout(), "accept")?,
            Err(error) => writeln!(io::stdout(), "reject {error}")?,
        }
    }
    Ok(())
}

fn measure(path: &str, faults: &[usize]) -> io::Result<()> {
    let mut input = BufReader::new(File::open(path)?);
    let cases: Vec<(Features, Vec<u8>)> =
        std::iter::from_fn(|| Some((line(&mut input)?.parse().ok()?, module(&mut input)?))).collect();
    // A module that does not reach a fault cannot show it.
    let (mut validator, mut verdicts) = (Validator::default(), Vec::new());
    let mut reached_by = vec![vec![0u64; cases.len().div_ceil(64)]; faults.len()];
    for (nth, (features, bytes)) in cases.iter().enumerate() {
        verdicts.push(validate(&mut validator, *features, bytes).is_ok());
        for (&fault, bits) in faults.iter().zip(&mut reached_by) {
            bits[nth / 64] |= u64::from(REACHED[fault].load(Relaxed)) << (nth % 64);
            REACHED[fault].store(false, Relaxed);
        }
    }
    panic::set_hook(Box::new(|_| {}));
    for (&fault, bits) in faults.iter().zip(&reached_by) {
        ACTIVE[fault].store(true, Relaxed);
        let mut validator = Validator::default();
        let first = (0..cases.len()).filter(|nth| bits[nth / 64] >> (nth % 64) & 1 == 1).find(|&nth| {
            let verdict = AssertUnwindSafe(|| validate(&mut validator, cases[nth].0, &cases[nth].1).is_ok());
            panic::catch_unwind(verdict).ok() != Some(verdicts[nth])
        });
        ACTIVE[fault].store(false, Relaxed);
        writeln!(io::stdout(), "{}", first.map_or("-".to_owned(), |nth| nth.to_string()))?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["serve", features, ref record @ ..] => serve(features.parse()?, record.first().copied())?,
        ["measure", path, ref faults @ ..] => {
            measure(path, &faults.iter().map(|fault| fault.parse()).collect::<Result<Vec<_>, _>>()?)?;
        }
        _ => return Err("the arguments are `serve FEATURES [FILE]` or `measure FILE N...`".into()),
    }
    Ok(())
}
