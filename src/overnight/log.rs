//! Reads what the targets print.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

const NEW_PROCESS: &str = "== a new process";
const TAIL_LINES: usize = 5;

pub(super) fn mark_new_process(log: &Path) -> io::Result<()> {
    writeln!(File::options().create(true).append(true).open(log)?, "{NEW_PROCESS}")
}

/// Returns the text of a log, or an empty string if nothing was logged.
pub(super) fn read(log: &Path) -> String {
    String::from_utf8_lossy(&fs::read(log).unwrap_or_default()).into_owned()
}

pub(super) fn tail(log: &str) -> String {
    let lines: Vec<&str> = log.lines().collect();
    lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
}

/// What one target did, in all its processes.
#[derive(Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Totals {
    pub modules: u64,
    pub seconds: u64,
    pub artifacts: usize,
}

impl Totals {
    pub(super) fn of(log: &str) -> Totals {
        let count = |line: &str| {
            let (modules, rest) = line.strip_prefix("wasm-verdict: ")?.split_once(" modules in ")?;
            Some((modules.parse::<u64>().ok()?, rest.split(' ').next()?.parse::<u64>().ok()?))
        };
        // Each process counts from zero, and its last line has its total.
        let last = || log.split(NEW_PROCESS).filter_map(|process| process.lines().rev().find_map(count));
        Totals {
            modules: last().map(|(modules, _)| modules).sum(),
            seconds: last().map(|(_, seconds)| seconds).sum(),
            artifacts: log.matches("Test unit written to").count(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_count_of_each_process_is_added() {
        let log = "== a new process\nwasm-verdict: 5 modules in 1 s, 5/s\nwasm-verdict: 70 modules in 10 s, 7/s\n\
                   Test unit written to x\n== a new process\n== a new process\nwasm-verdict: 3 modules in 2 s, 1/s\n";
        assert_eq!(Totals::of(log), Totals { modules: 73, seconds: 12, artifacts: 1 });
    }
}
