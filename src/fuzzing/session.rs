//! One libFuzzer process: its oracles, what it knows, and where it keeps what it finds.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Target, crash, seeds};
use crate::campaign::Event;
use crate::campaign::executor::{Executor, Shared};
use crate::campaign::recorder::{Recorder, stored_cases};
use crate::campaign::summary::Finding;
use crate::corpus::{Record, Store};
use crate::engines::Registry;
use crate::interrupt::Interrupt;
use crate::text::note;
use crate::triage::Triage;

const CORPUS_VARIABLE: &str = "WASM_VERDICT_CORPUS";
/// Names a folder to write seeds to. The target does that itself, so that a build needs no second program.
const SEEDS_VARIABLE: &str = "WASM_VERDICT_SEEDS";
/// Well within the 25 s that OSS-Fuzz allows an input.
const REDUCTION_TIME: Duration = Duration::from_secs(10);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

/// The pipeline behind a target. It prints its count of modules now and then, and when it is dropped.
pub struct Session {
    target: Target,
    shared: Shared<'static>,
    executor: Executor,
    /// The corpus of a process that has no other. It outlives a crash, which drops nothing.
    _scratch: Option<TempDir>,
    last_progress: Instant,
}

impl Session {
    /// `committed` has the text of each case that was in the corpus of `checkout` when the target was built.
    pub fn start(target: Target, checkout: &Path, committed: &[&str]) -> Result<Session> {
        let (dir, scratch) = match env::var_os(CORPUS_VARIABLE).filter(|dir| !dir.is_empty()) {
            Some(dir) => (PathBuf::from(dir), None),
            None if checkout.join("fuzz/Cargo.toml").exists() => (checkout.join("corpus"), None),
            None => {
                // A new folder each time, or the case of a crash would keep that crash from being reproduced.
                let scratch = TempDir::with_prefix("wasm-verdict-").context("cannot make a folder for findings")?;
                (scratch.path().to_owned(), Some(scratch))
            }
        };
        let store = Store::open(&dir)?;
        let (records, problems) = store.records();
        problems.iter().for_each(|problem| announce(Event::Warning(problem)));
        // A damaged case is only not known; `replay` is what names it.
        let committed = committed.iter().filter_map(|text| Record::parse(text).ok()?);
        let known: Vec<Record> = records.into_iter().map(|(_, record)| record).chain(committed).collect();
        if let Some(dir) = env::var_os(SEEDS_VARIABLE) {
            seeds::write(target, &known, dir.as_ref())?;
        }
        let (engines, never) = (Registry::default().resolve(&target.oracles())?, Interrupt::default());
        let (triage, recorder) = (Triage::new(stored_cases(known), &[])?, Recorder::new(&engines, None, &never));
        let shared = Shared::new(triage, store, recorder, never.clone(), REDUCTION_TIME, None, &announce);
        let mut executor = Executor::start(&engines, &never)?;
        // What this finds is no input's doing, so it is kept without a crash.
        executor.take_up_pending(&shared, true)?;
        Ok(Session { target, shared, executor, _scratch: scratch, last_progress: Instant::now() })
    }

    /// Judges the modules of one input.
    ///
    /// # Panics
    /// On a new divergence, once its case is written, and if it cannot be written. libFuzzer then saves the input.
    pub fn run(&mut self, input: &[u8]) {
        let generator = self.target.generator(input);
        let cases: Vec<_> = self.target.cases(input).into_iter().map(|case| (generator, case)).collect();
        // One at a time, so that an input with several causes still crashes before its timeout.
        for candidate in self.executor.execute(&self.shared, &cases, true).candidates {
            let findings =
                self.executor.triage(&self.shared, vec![candidate]).unwrap_or_else(|error| panic!("{error:#}"));
            if let Some(finding) = findings.first() {
                self.print_progress();
                crash::because_of(&finding.signature);
            }
        }
        if self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.print_progress();
        }
    }

    fn print_progress(&mut self) {
        self.last_progress = Instant::now();
        let (now, _) = self.shared.moment();
        let known = self.shared.summary(crate::wasm::Features::ALL, &[]).known_hits;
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

fn announce(event: Event<'_>) {
    match event {
        Event::Finding(Finding { signature, file, .. }) => {
            note(&format!("new: {signature} in {file}"));
            fs::read_to_string(file).unwrap_or_default().lines().for_each(note);
        }
        Event::Warning(problem) => note(&format!("warning: {problem:#}")),
        Event::Progress(..) => {}
    }
}
