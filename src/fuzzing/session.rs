//! The state of one libFuzzer process: its oracles, the known divergences, and the corpus that new findings go to.

use std::env;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::driver::{Driver, REDUCTION_TIME, announce};
use super::{Target, crash, seeds};
use crate::corpus::{Record, Store};
use crate::engines::Registry;
use crate::text::note;

const CORPUS_VARIABLE: &str = "WASM_VERDICT_CORPUS";
/// This variable names a folder to write seeds to. The target writes them itself, so that a build needs no second
/// program.
const SEEDS_VARIABLE: &str = "WASM_VERDICT_SEEDS";
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// The pipeline behind a target. It prints its count of modules now and then, and when it is dropped.
pub struct Session {
    target: Target,
    driver: Driver,
    /// A temporary corpus, used when there is no other. It survives a crash, since a crash runs no destructors.
    _scratch: Option<TempDir>,
    last_progress: Instant,
}

impl Session {
    /// Starts the pipeline for `target`. `committed` has the text of each case that was in the corpus of `checkout`
    /// when the target was built.
    pub fn start(target: Target, checkout: &Path, committed: &[&str]) -> Result<Session> {
        let (dir, scratch) = match env::var_os(CORPUS_VARIABLE).filter(|dir| !dir.is_empty()) {
            Some(dir) => (PathBuf::from(dir), None),
            None if checkout.join("fuzz/Cargo.toml").exists() => (checkout.join("corpus"), None),
            None => {
                // Use a new folder each time. Otherwise the saved case would make a crash known, and it would not
                // reproduce.
                let scratch = TempDir::with_prefix("wasm-verdict-").context("cannot make a folder for findings")?;
                (scratch.path().to_owned(), Some(scratch))
            }
        };
        let store = Store::open(&dir)?;
        let (records, problems) = store.records();
        problems.iter().for_each(|problem| note(&format!("warning: {problem:#}")));
        // A case that does not parse is skipped here. `replay` reports it.
        let committed = committed.iter().filter_map(|text| Record::parse(text).ok()?);
        let known: Vec<(PathBuf, Record)> =
            committed.map(|record| (PathBuf::from("corpus"), record)).chain(records).collect();
        if let Some(dir) = env::var_os(SEEDS_VARIABLE) {
            seeds::write(target, &Vec::from_iter(known.iter().map(|(_, record)| record.clone())), dir.as_ref())?;
        }
        let engines = target.engines(&Registry::default())?;
        let mut driver = Driver::start(&engines, store, (&known, &[]), REDUCTION_TIME)?;
        // No input of this run caused these findings, so they are announced without crashing.
        driver.take_up_pending()?.iter().for_each(announce);
        Ok(Session { target, driver, _scratch: scratch, last_progress: Instant::now() })
    }

    /// Compares the verdicts on the modules of one input.
    ///
    /// # Panics
    /// Panics on a new divergence, after writing its case, and also if the case cannot be written. libFuzzer then saves
    /// the input.
    pub fn run(&mut self, input: &[u8]) {
        let found = self.driver.run(self.target.generator(input), self.target.cases(input));
        if let Some(finding) = found.unwrap_or_else(|error| panic!("{error:#}")).first() {
            announce(finding);
            self.print_progress();
            crash::because_of(&finding.signature);
        }
        if self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.print_progress();
        }
    }

    fn print_progress(&mut self) {
        self.last_progress = Instant::now();
        let now = self.driver.summary();
        let known = now.known_hits;
        let rate = now.cases as f64 / now.seconds;
        note(&format!(
            "wasm-verdict: {} modules in {:.0} s, {rate:.0}/s; {known} known divergences",
            now.cases, now.seconds
        ));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.print_progress();
    }
}
