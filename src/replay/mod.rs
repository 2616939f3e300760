//! Holds the in-house validators and the oracles to what cases and `.wast` scripts assert.

mod call;
mod check;
mod interpreted;
#[cfg(feature = "pipeline")]
mod junit;
mod migration;
mod outcome;
mod proposals;
mod records;
mod update;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::corpus::input::CASE_EXTENSIONS;
use crate::corpus::script::AssertedModule;
use crate::corpus::walk::Walk;
use crate::oracle::{Engine, InHouse, Input, Patience, Runner, Validation};
use crate::wasm::Features;

use check::FileCheck;
pub(crate) use migration::migrate;
use outcome::Tally;
pub(crate) use outcome::{FileOutcome, Replay};
use proposals::Proposals;

/// Modules to a round trip with a worker.
const BATCH: usize = 256;

/// A module, with the number of its file.
type Entry = (usize, AssertedModule);

/// Replays files and folders. A file that names no features is checked under `features`.
pub(crate) fn replay(paths: &[PathBuf], engines: &[Engine], features: Features) -> Result<Replay> {
    let (mut files, modules) = load(paths, features)?;
    let is_void = |file: &FileCheck| file.outcome.skipped == 0 && file.outcome.problem.is_none();
    ensure!(!modules.is_empty() || !files.iter().all(is_void), "there is no module to replay");

    let mut runners =
        engines.iter().map(|engine| Runner::start(engine, &Default::default())).collect::<Result<Vec<_>>>()?;
    let mut in_house = InHouse::default();

    let mut proposals = Proposals::default();
    let validate = |(file, module): Entry| {
        let input = Input { bytes: &module.bytes, dialect: files[file].dialect };
        let ours = in_house.validate(input);
        let ours = if files[file].is_case() { ours.for_case(input) } else { ours };
        proposals.observe(&files[file], &module, &ours);
        (file, module, ours)
    };
    let mut validated: Vec<(usize, AssertedModule, Validation)> = modules.into_iter().map(validate).collect();
    validated.retain(|(file, module, ours)| {
        let proposal = proposals.needed_by(&files[*file], module, ours);
        match &proposal {
            Some(proposal) => files[*file].outcome.skip(proposal),
            None => files[*file].check_ours(module, ours),
        }
        proposal.is_none()
    });

    let mut tallies = vec![Tally::default(); runners.len()];
    for batch in validated.chunks(BATCH) {
        for (runner, tally) in runners.iter_mut().zip(&mut tallies) {
            let is_of_its_format =
                |(file, ..): &&(usize, _, _)| runner.engine.dialect_for(files[*file].dialect).is_some();
            let batch: Vec<_> = batch.iter().filter(is_of_its_format).collect();
            let inputs =
                batch.iter().map(|(file, module, _)| Input { bytes: &module.bytes, dialect: files[*file].dialect });
            let comparisons = runner.compare_all(&inputs.collect::<Vec<_>>(), Patience::Confirming)?;
            for ((file, module, _), mut comparison) in batch.into_iter().zip(comparisons) {
                call::run(runner, module, &mut comparison, tally)?;
                files[*file].check_oracle(module, &runner.engine, &comparison, tally);
            }
        }
    }
    let oracles = engines.iter().map(|engine| engine.name.clone()).zip(tallies).collect();
    let modules = validated.iter().map(|(_, module, _)| module);
    Ok(Replay::new(files.into_iter().map(FileCheck::finish).collect(), modules, oracles))
}

fn load(paths: &[PathBuf], features: Features) -> Result<(Vec<FileCheck>, Vec<Entry>)> {
    let (mut files, mut modules, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
    for path in paths {
        let walk = Walk::of(path, CASE_EXTENSIONS)?;
        ensure!(walk.files.len() + walk.unusable.len() > 0, "{} holds no .wast or .spvasm file", path.display());
        for path in walk.files.into_iter().filter(|file| seen.insert(file.clone())) {
            let (file, of_file) = FileCheck::load(path, features);
            modules.extend(of_file.into_iter().map(|module| (files.len(), module)));
            files.push(file);
        }
        files.extend(walk.unusable.into_iter().map(|(path, reason)| FileCheck::unusable(path, &reason)));
    }
    Ok((files, modules))
}
