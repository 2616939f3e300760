//! The body of a user's own cargo-fuzz target.

use std::cell::RefCell;

use anyhow::Result;
use tempfile::TempDir;

use super::journal::Journal;
use super::{Harness, pass};
use crate::case::Case;
use crate::corpus::Store;
use crate::fuzzing::crash;
use crate::fuzzing::driver::{Driver, REDUCTION_TIME, announce, cases_of};
use crate::generate::run::make_runnable;
use crate::generate::{FeatureChoice, Generator};
use crate::oracle::Engine;
use crate::wasm::Feature;

/// By an input's first byte, unless its top bit chooses `run` for an engine that runs. With none, the rest of the input is the module.
const GENERATORS: [Option<Generator>; 8] = {
    use Generator::*;
    [Some(DeadCode), Some(DeadCode), Some(Mutate), Some(Mutate), Some(Laws), Some(Smith), Some(Tree), None]
};

struct Target {
    harness: Harness,
    /// None until the first input has been run.
    driver: Option<Driver>,
    /// It outlives a crash, which drops nothing.
    findings: TempDir,
}

thread_local! {
    static TARGET: RefCell<Option<Target>> = const { RefCell::new(None) };
}

impl Harness {
    /// Runs one input of libFuzzer, which stands for the choices of a generator. `harness` is called for the first only.
    ///
    /// No process is started, so the coverage of your engine guides the choices. When libFuzzer is given a saved input
    /// that aborts or hangs the engine, the module is left in the folder that is named on standard error.
    ///
    /// # Panics
    /// On a cause that is not among the [cases](Harness::cases), once its reduced `.wast` is printed.
    pub fn fuzz_input(input: &[u8], harness: impl FnOnce() -> Harness) {
        pass(TARGET.with_borrow_mut(|target| match target {
            Some(target) => target.run(input),
            None => {
                let findings = TempDir::with_prefix("wasm-verdict-findings-")?;
                target.insert(Target { harness: harness(), driver: None, findings }).run(input)
            }
        }));
    }
}

impl Target {
    fn start(&self, engine: Engine) -> Result<Driver> {
        Driver::start(&[engine], Store::open(self.findings.path())?, (&self.harness.known()?, &[]), REDUCTION_TIME)
    }

    fn run(&mut self, input: &[u8]) -> Result<()> {
        let [first, choices @ ..] = input else { return Ok(()) };
        let (most, engine) = (self.harness.features(), &self.harness.engine);
        let generator = match GENERATORS[usize::from(*first) % GENERATORS.len()] {
            _ if engine.runs() && *first >= 0x80 => Some(Generator::Run),
            Some(Generator::Tree) if !most.has(Feature::Gc) => Some(Generator::Smith),
            generator => generator,
        };
        let mut cases = match generator {
            Some(generator) => cases_of(generator, choices, FeatureChoice { most, varies: false }, 1),
            None => vec![Case::wasm([&crate::wasm::module::HEADER[..], choices].concat(), most)],
        };
        if engine.runs() && matches!(generator, Some(Generator::Smith | Generator::Tree) | None) {
            cases.extend(cases.first().and_then(|case| make_runnable(case, (*first).into())));
        }
        let found = match &mut self.driver {
            Some(driver) => driver.run(generator, cases)?,
            // A saved input is the first of its process. Saving the modules of every input would cost too much.
            None => {
                let (journalled, _) = Journal::wrap(engine, self.findings.path().to_owned());
                self.driver = Some(self.start(engine.clone())?);
                self.start(journalled)?.run(generator, cases)?
            }
        };
        if let Some(finding) = found.iter().find(|finding| finding.oracle() == engine.name) {
            self.findings.disable_cleanup(true);
            announce(finding);
            crash::because_of(&finding.signature);
        }
        Ok(())
    }
}
