//! The work on an artifact, as the child process does it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Results;

use crate::campaign::recorder::Recorder;
use crate::corpus::{Store, records_in};
use crate::engines::Registry;
use crate::fuzzing::Target;
use crate::fuzzing::driver::Driver;
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, InHouse, Input, OUR_NAME, Patience, Runner};
use crate::triage::minimize;

pub(super) const VARIABLE: &str = "WASM_VERDICT_ARTIFACT_STEP";
/// The names of the stages that are not validators. A validator's stage has the validator's name.
pub(super) const GENERATION: &str = "generation";
pub(super) const REDUCTION: &str = "reduction";

#[derive(Serialize, Deserialize)]
pub(crate) struct Step {
    /// The artifact's index among the files on the command line.
    pub place: usize,
    /// The index of the case to examine. If it is `None`, the step only generates the cases.
    pub(super) case: Option<usize>,
    pub(super) folder: PathBuf,
}

impl Step {
    /// The step that this process was started for, if any.
    pub fn assigned() -> Result<Option<Step>> {
        let step = env::var(VARIABLE).ok().map(|json| serde_json::from_str(&json));
        step.transpose().with_context(|| format!("{VARIABLE} is for wasm-verdict's own use; unset it"))
    }

    pub fn perform(
        &self,
        (target, input): (Target, &[u8]),
        engines: &[Engine],
        registry: &Registry,
        corpus: &Path,
        reduction_time: Duration,
    ) -> Result<()> {
        let never = Interrupt::default();

        let known = records_in(corpus).0;
        // Findings go to the step's folder. If this process died and left one pending in the corpus, that finding would
        // kill the next run too.
        let (new, old) = (Store::open(&self.folder.join("new"))?, Store::open(&self.folder.join("known"))?);

        self.enter(GENERATION)?;
        let mut cases = target.cases(input);
        let Some(case) = self.case.filter(|&nth| nth < cases.len()).map(|nth| cases.swap_remove(nth)) else {
            return Ok(());
        };
        self.enter(OUR_NAME)?;
        InHouse::verdict_on(&case);
        for engine in engines.iter().filter(|engine| engine.dialect_for(case.dialect).is_some()) {
            self.enter(&engine.name)?;
            Runner::start(engine, &never)?.compare(Input::of(&case), Patience::Once)?;
        }

        self.enter(REDUCTION)?;
        // Use the same driver as the fuzz targets, so that a divergence that they treat as known is known here too.
        let mut driver = Driver::start(engines, new.clone(), (&known, &registry.config.known), reduction_time)?;
        let found = driver.run(target.generator(input), vec![case.clone()])?;
        // An unfinished finding would be lost with this folder, so store it as it is, with the status `open`.
        for finding in &found {
            records_in(finding.file.as_ref()).0.iter().try_for_each(|(_, record)| new.add(record).map(drop))?;
        }
        if found.is_empty()
            && let Some(finding) = minimize(&case, engines, &never.within(reduction_time))?
        {
            old.add(&Recorder::new(engines, None, &never).record(&finding))?;
        }
        Ok(())
    }

    fn enter(&self, stage: &str) -> Result<()> {
        let path = self.folder.join("stage");
        fs::write(&path, stage).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Returns the stage that the child has reached, or an empty string before it begins.
    pub(super) fn stage(&self) -> String {
        fs::read_to_string(self.folder.join("stage")).unwrap_or_default()
    }

    pub(super) fn results(&self) -> Results {
        let records = |name| records_in(&self.folder.join(name)).0.into_iter().map(|(_, record)| record).collect();
        Results { new: records("new"), known: records("known") }
    }
}
