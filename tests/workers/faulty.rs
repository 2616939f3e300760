//! A worker for the tests: the in-house validator under `wasm2`, with the fault that its argument names.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::time::Duration;
use std::{env, fs, process, thread};

use wasm_verdict::wasm::{Features, Validator};

const FOREVER: Duration = Duration::from_secs(600);

fn main() -> io::Result<()> {
    let (fault, mut validator) = (env::args().nth(1).unwrap_or_default(), Validator::new(Features::WASM2));
    let (mut input, mut output, mut is_poisoned) = (io::stdin().lock(), io::stdout().lock(), false);
    if fault == "never-starts" {
        thread::sleep(FOREVER);
    }
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(());
        }
        let mut module = vec![0; header.trim().parse::<usize>().map_err(io::Error::other)? + 1];
        input.read_exact(&mut module)?;
        module.pop();
        let error = validator.validate(&module).err();
        let breaks = |rule: &str| error.as_ref().is_some_and(|error| error.rule() == rule);
        // The checks of an engine's wiring come before there is a corpus.
        let (is_trigger, is_fuzzed) = (breaks("unknown-local"), Path::new("corpus").exists());
        let mut accepts = error.is_none();
        match &*fault {
            "accepts" => accepts |= is_trigger,
            "accepts-slowly" if is_trigger => {
                accepts = true;
                thread::sleep(Duration::from_secs(Path::new("marker").exists().into()));
            }
            "crashes" if is_trigger => panic!("no such local"),
            "crashes-once" if is_trigger && is_fuzzed && fs::create_dir("crashed").is_ok() => process::abort(),
            "hangs" if is_trigger && is_fuzzed => thread::sleep(FOREVER),
            "hangs-always" if is_fuzzed && module.len() != 27 => thread::sleep(FOREVER),

            "slow-always" if is_fuzzed => thread::sleep(Duration::from_millis(400)),
            "links" if validator.validate(&module).is_ok_and(|it| it.imports().len() > 0) => {
                writeln!(output, "reject type-mismatch")?;
                continue;
            }
            "stateful" => accepts |= is_trigger && is_poisoned,
            "abstains" if is_fuzzed && module.len() != 27 && !module.len().is_multiple_of(100) => {
                writeln!(output, "abstain too odd")?;
                continue;
            }
            _ => {}
        }
        is_poisoned |= breaks("unknown-global");
        match error.filter(|_| !accepts) {
            Some(error) => writeln!(output, "reject {}", error.rule())?,
            None => writeln!(output, "accept")?,
        }
    }
}
