//! Holds the in-house validators and the oracles to what cases and `.wast` scripts assert.

mod junit;
mod outcome;
mod update;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::case::Dialect;
use crate::corpus::header::{RecordedVerdict, Status};
use crate::corpus::input::{CASE_EXTENSIONS, files_in, read_text};
use crate::corpus::record::Assertion;
use crate::corpus::script::{Claim, Script};
use crate::oracle::{Comparison, Differential, Engine, Input, OUR_NAME, Validation, Verdict};
use crate::wasm::Features;

use outcome::{Failure, Tally};
pub(crate) use outcome::{FileOutcome, Replay};

/// Modules to a round trip with a worker.
const BATCH: usize = 256;

/// Replays files and folders. A file that names no features is judged under `features`.
pub(crate) fn replay(paths: &[PathBuf], engines: &[Engine], features: Features) -> Result<Replay> {
    let mut files = Vec::new();
    for path in paths {
        let found = files_in(path, CASE_EXTENSIONS)?;
        ensure!(!found.is_empty(), "{} holds no .wast or .spvasm file", path.display());
        files.extend(found);
    }
    let mut seen = BTreeSet::new();
    files.retain(|file| seen.insert(file.clone()));

    let (mut trials, mut claims) = (Vec::new(), Vec::new());
    for path in files {
        let (trial, of_file) = Trial::load(path, features);
        claims.extend(of_file.into_iter().map(|claim| (trials.len(), claim)));
        trials.push(trial);
    }

    let is_void = |trial: &Trial| trial.outcome.skipped == 0 && trial.outcome.problem.is_none();
    ensure!(!claims.is_empty() || !trials.iter().all(is_void), "there is no module to replay");

    let Differential { mut in_house, mut runners } = Differential::start(engines, &Default::default())?;
    let mut tallies = vec![Tally::default(); runners.len()];
    for batch in claims.chunks(BATCH) {
        let inputs: Vec<Input<'_>> =
            batch.iter().map(|(file, claim)| Input { bytes: &claim.module, dialect: trials[*file].dialect }).collect();
        let validations: Vec<Validation> = inputs.iter().map(|&input| in_house.validate(input)).collect();
        for ((file, claim), validation) in batch.iter().zip(&validations) {
            trials[*file].hear_ours(claim, validation);
        }
        let cases: Vec<_> = inputs.into_iter().zip(&validations).collect();
        for (runner, tally) in runners.iter_mut().zip(&mut tallies) {
            for ((file, claim), comparison) in batch.iter().zip(runner.compare_all(&cases)) {
                trials[*file].hear_oracle(claim, &runner.engine, &comparison, tally);
            }
            runner.check()?;
        }
    }
    let oracles = engines.iter().map(|engine| engine.name.clone()).zip(tallies).collect();
    Ok(Replay::new(trials.into_iter().map(Trial::close).collect(), claims.iter().map(|(_, claim)| claim), oracles))
}

/// One file, while its verdicts come in.
struct Trial {
    outcome: FileOutcome,
    dialect: Dialect,
    /// The divergences that the header excuses.
    listed: BTreeMap<String, String>,
    /// How many of the modules each listed oracle got right, and what it said of the first.
    agreed: BTreeMap<String, (usize, RecordedVerdict)>,
}

impl Trial {
    fn load(path: PathBuf, features: Features) -> (Trial, Vec<Claim>) {
        let mut outcome = FileOutcome::new(path);
        let script = read_text(&outcome.path).and_then(|text| Script::parse(&text)).and_then(|script| {
            ensure!(script.header.is_none() || !script.claims.is_empty(), "the case has no module");
            Ok(script)
        });
        let script = script.unwrap_or_else(|error| {
            outcome.problem = Some(format!("{error:#}"));
            Script::default()
        });
        let dialect = script.dialect(features);
        (outcome.modules, outcome.skipped) = (script.claims.len(), script.skipped);
        outcome.status = script.header.as_ref().map(|header| header.status);
        // A fixed case guards against the fault's return, whatever it still lists.
        let excusing = script.header.filter(|header| header.status != Status::Fixed);
        let listed = excusing.map(|header| header.diverges).unwrap_or_default();
        (Trial { outcome, dialect, listed, agreed: BTreeMap::new() }, script.claims)
    }

    fn hear_ours(&mut self, claim: &Claim, validation: &Validation) {
        let actual = match (self.dialect, validation.class()) {
            // SPIR-V's limits are rules of its specification.
            (Dialect::Spirv(_), "over-limit") => "invalid",
            (_, class) => class,
        };
        let said = (OUR_NAME, env!("CARGO_PKG_VERSION"), &validation.verdict());
        self.weigh(claim, said, claim.assertion.class(), actual);
    }

    fn hear_oracle(&mut self, claim: &Claim, engine: &Engine, comparison: &Comparison, tally: &mut Tally) {
        if engine.dialect_for(self.dialect).is_none() {
            return;
        }
        let assertion_holds = comparison.dialect == self.dialect
            || comparison.ours.validity() == Some(claim.assertion == Assertion::Valid);
        match &comparison.verdict {
            Verdict::Abstain(reason) => tally.abstain(reason),
            Verdict::Accept | Verdict::Reject(_) if !assertion_holds => {
                tally.abstain("its features change the verdict")
            }
            verdict => {
                tally.judged += 1;
                self.weigh(claim, (&engine.name, &engine.version, verdict), claim.assertion.verdict(), verdict.word());
            }
        }
    }

    fn weigh(&mut self, claim: &Claim, said: (&str, &str, &Verdict), expected: &'static str, actual: &'static str) {
        let (oracle, version, verdict) = said;
        let (listed, message) = (self.listed.get(oracle), verdict.message().to_owned());
        if actual == expected {
            if listed.is_some() {
                let testimony =
                    RecordedVerdict { version: version.to_owned(), verdict: verdict.word().to_owned(), message };
                self.agreed.entry(oracle.to_owned()).or_insert((0, testimony)).0 += 1;
            }
        } else if listed.is_some_and(|listed| listed == verdict.word()) {
            self.outcome.known.insert(oracle.to_owned());
        } else {
            self.outcome.failures.push(Failure {
                line: claim.line,
                oracle: oracle.to_owned(),
                expected,
                actual,
                message,
            });
        }
    }

    fn close(self) -> FileOutcome {
        let mut outcome = self.outcome;
        let gone = self.agreed.into_iter().filter(|(_, (count, _))| *count == outcome.modules);
        outcome.gone = gone.map(|(oracle, (_, testimony))| (oracle, testimony)).collect();
        outcome.failures.sort_by_key(|failure| failure.line);
        outcome
    }
}
