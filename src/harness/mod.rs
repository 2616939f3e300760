//! Tests your validator from your own `#[test]`s and cargo-fuzz targets. It needs only the Cargo feature `harness`.
//!
//! ```no_run
//! use wasm_verdict::harness::Harness;
//! use wasm_verdict::wasm::Features;
//!
//! # fn my_validate(_: &[u8]) -> Result<(), String> { Ok(()) }
//! let harness = Harness::from_fn("mine", Features::WASM2, my_validate).cases("tests/cases");
//! harness.replay();
//! harness.fuzz(50_000);
//! ```

mod journal;
mod running;
mod target;

use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use self::journal::watched;
use crate::campaign::{Campaign, FuzzLoop, GRACE, feature_choice};
use crate::corpus::{Record, Store, records_in};
use crate::generate::{Backend, Plan, Shard};
use crate::interrupt::{Clock, Interrupt};
use crate::oracle::{Engine, Input, Oracle, Verdict};
use crate::replay::{FileOutcome, replay};
use crate::text::{note, printable};
use crate::wasm::Features;

/// The lines of one case that a failure shows. Its file has them all.
const MOST_LINES: usize = 60;
const UPDATE: &str = "WASM_VERDICT_UPDATE";

/// An engine, and the folder of its regression cases.
#[derive(Clone, Debug)]
pub struct Harness {
    engine: Engine,
    cases: Option<PathBuf>,
    seed: u64,
}

/// `Ok` accepts, and `Err` rejects with its message.
impl<E: Display> From<Result<(), E>> for Verdict {
    fn from(result: Result<(), E>) -> Verdict {
        result.map_or_else(|error| Verdict::Reject(error.to_string()), |()| Verdict::Accept)
    }
}

struct Function<F>(Arc<F>);

impl<F: Fn(&[u8]) -> V, V: Into<Verdict>> Oracle for Function<F> {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        (self.0)(input.bytes()).into()
    }
}

impl Harness {
    /// For an engine that keeps state between modules, or has a version to record.
    pub fn new(engine: Engine) -> Harness {
        Harness { engine, cases: None, seed: 0 }
    }

    /// For a function that validates a binary module with exactly `features`. It returns a `Result`, or a [`Verdict`] if
    /// it needs to abstain. A panic in it is a finding.
    pub fn from_fn<V: Into<Verdict>>(
        name: &str,
        features: Features,
        validate: impl Fn(&[u8]) -> V + Send + Sync + 'static,
    ) -> Harness {
        let validate = Arc::new(validate);
        Harness::new(Engine::new(name, "unknown", features, move || Function(Arc::clone(&validate))))
    }

    /// Tests an interpreter too. `run` gets each accepted module that has no imports and exports a function `run` of type
    /// `[] -> [i64]`. It makes an instance and calls that, and its `Err` is a trap or an uncaught exception. It needs no fuel,
    /// since it gets only modules that end.
    pub fn runs<E: Display>(self, run: impl Fn(&[u8]) -> Result<i64, E> + Send + Sync + 'static) -> Harness {
        let outcome = move |module: &[u8]| {
            run(module).map_or_else(|trap| Verdict::Trap(trap.to_string()), |value| Verdict::Result(value.to_string()))
        };
        let interpreter = Harness::from_fn(&self.engine.name, self.features(), outcome).engine;
        Harness { engine: running::join(self.engine, interpreter), ..self }
    }

    /// The folder of cases to replay. Fuzzing passes over their causes, and never writes there.
    pub fn cases(self, folder: impl Into<PathBuf>) -> Harness {
        Harness { cases: Some(folder.into()), ..self }
    }

    /// Chooses the random modules of [`Harness::fuzz`]. The default is 0.
    pub fn seed(self, seed: u64) -> Harness {
        Harness { seed, ..self }
    }

    /// Puts `count` modules to the engine: first the checklist, then random ones. The checklist is never cut, and a quarter
    /// of `count` is random in any case.
    ///
    /// # Panics
    /// With the reduced `.wast` of each cause that is not among the [cases](Harness::cases), and if the engine abstains
    /// on most modules. If it takes ten seconds over one module, the panic names a file with that module. If it
    /// aborts, the module is in the folder that was named on standard error.
    #[track_caller]
    pub fn fuzz(&self, count: u64) {
        let harness = self.clone();
        pass(watched(&self.engine, move |engine| harness.try_fuzz(engine, count)));
    }

    /// Puts the [cases](Harness::cases) to the engine. They may be any `.wast` scripts. With `WASM_VERDICT_UPDATE=1` in the
    /// environment, it then updates them as `wasm-verdict replay --update` does.
    ///
    /// # Panics
    /// On a verdict that a case neither asserts nor lists as a known divergence, and if there is nothing to replay.
    #[track_caller]
    pub fn replay(&self) {
        let harness = self.clone();
        pass(watched(&self.engine, move |engine| harness.try_replay(engine)));
    }

    fn features(&self) -> Features {
        feature_choice(&self.engine, None).most
    }

    fn known(&self) -> Result<Vec<(PathBuf, Record)>> {
        let (records, mut problems) = self.cases.as_deref().map(records_in).unwrap_or_default();
        problems.pop().map_or(Ok(records), Err)
    }

    fn try_fuzz(&self, engine: Engine, count: u64) -> Result<()> {
        ensure!(count > 0, "no modules were asked for, so nothing was tested");
        let folder = tempfile::TempDir::with_prefix("wasm-verdict-findings-")?;
        let plan = Plan::new(&[], feature_choice(&engine, None), Vec::new(), self.seed, Shard::WHOLE)?;
        let backend = Backend { runs: engine.runs(), is_fast: true, compiles: Some(false) };
        let campaign = Campaign {
            grace: GRACE,
            loops: vec![FuzzLoop::new(vec![engine], plan.for_backend(backend, &[]).within(Some(count)))],
            given: Vec::new(),
            registry: None,
            known: self.known()?,
            store: Store::open(folder.path())?,
            jobs: 1,
            clock: Clock::default(),
            time: None,
            interrupt: Interrupt::default(),
        };
        let (summary, outcome) = campaign.run(&mut |_| {});
        if let Some(case) = summary.unrecorded.first() {
            bail!(
                "{} has no record of what it covers. Run the test that calls `replay` once with {UPDATE}=1",
                case.file
            );
        }
        let mut lines = Vec::new();
        for finding in summary.all_findings().iter().filter(|finding| finding.oracle() == self.engine.name) {
            lines.extend([String::new(), format!("{} ({})", finding.summary, finding.file)]);
            lines.extend(fs::read_to_string(&finding.file)?.lines().take(MOST_LINES).map(printable));
        }
        ensure!(
            lines.is_empty(),
            "{} diverges from the specification. To make a cause known, copy its file from {} to your cases.\n{}",
            self.engine.name,
            folder.keep().display(),
            lines.join("\n")
        );
        outcome
    }

    fn try_replay(&self, engine: Engine) -> Result<()> {
        let folder = self.cases.clone().context("there is nothing to replay: name a folder with `cases`")?;
        let engines = [engine];
        let (mut replay, name) = (replay(&[folder], &engines, self.features())?, &self.engine.name);
        if env::var_os(UPDATE).is_some_and(|value| value == "1") {
            replay.update();
            replay.update_records(&engines, None, &[])?;
            replay.files.iter().flat_map(FileOutcome::record_lines).for_each(|line| note(&line));
        }
        let mut lines = Vec::new();
        for file in &replay.files {
            lines.extend(file.problem.iter().map(|problem| format!("{}: {problem}", file.file)));
            let own = file.failures.iter().filter(|failure| failure.oracle == *name);
            lines.extend(own.map(|failure| format!("{}:{}: {failure}", file.file, failure.line)));
        }
        ensure!(lines.is_empty(), "{}", lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"));
        match replay.oracles.values().find_map(|tally| tally.silence(true)) {
            Some(silence) => bail!("{name} {silence}"),
            None if replay.oracles.values().all(|tally| tally.judged == 0) => bail!("{name} was not asked"),
            None => Ok(()),
        }
    }
}

#[track_caller]
fn pass(outcome: Result<()>) {
    if let Err(error) = outcome {
        panic!("{error:#}");
    }
}
