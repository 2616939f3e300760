//! What is worth keeping but is no regression case. It goes to hidden folders of the corpus, which `replay` passes over.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::recorder::base_record;
use super::summary::{Finding, Unsteady};
use super::suspect::Evidence;
use crate::case::Case;
use crate::corpus::{Record, write_atomically};
use crate::hash::stable_hash;
use crate::oracle::InHouse;
use crate::triage::Unrepeated;

/// The inputs that are kept of an engine that fails at random.
const MOST_INPUTS: usize = 8;

/// Named after the module, so that no other replaces it.
pub(super) fn file_of_module(folder: &Path, oracle: &str, record: &Record) -> PathBuf {
    folder.join(format!("{oracle}-{:016x}.{}", stable_hash(&record.module), record.extension()))
}

pub(super) fn write(file: &Path, text: &str) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    write_atomically(file, text.as_bytes())
}

/// The divergences that a fresh engine did not repeat.
#[derive(Clone, Default)]
pub(super) struct Unconfirmed {
    pub count: u64,
    pub unsteady: BTreeMap<String, Unsteady>,
    pub stateful: Vec<Finding>,
}

impl Unconfirmed {
    pub fn keep(&mut self, corpus: &Path, oracle: &str, unrepeated: Unrepeated, seconds: f64) -> Result<()> {
        let Unrepeated { divergence, before } = unrepeated;
        let (dialect, evidence) = (divergence.case.dialect, Evidence::from(divergence));
        self.count += 1;
        let Some(before) = before.filter(|_| dialect.format().text().is_script) else {
            return self.keep_unsteady(corpus, oracle, &evidence);
        };
        let note = "The last module shows the bug. `replay` fails on this script while the bug is there.";
        let mut record = evidence.record(oracle, "stateful", note);
        if self.stateful.iter().any(|kept| kept.signature == record.signature) {
            return Ok(());
        }
        record.header.summary = record.header.summary.map(|summary| summary + " It does so only after other modules.");
        record.header.diverges.clear();
        let body = |case: Case| {
            let case = Case { dialect, known_valid: None, ..case };
            base_record(&case, &InHouse::verdict_on(&case), None).body()
        };
        let script = record.header_text() + &before.into_iter().map(body).collect::<String>() + &record.body();
        let path = file_of_module(&corpus.join(".stateful"), oracle, &record);
        write(&path, &script)?;
        self.stateful.push(Finding::of(&record, &path, seconds));
        Ok(())
    }

    fn keep_unsteady(&mut self, corpus: &Path, oracle: &str, evidence: &Evidence) -> Result<()> {
        // Once a bug of state is shown, the others that do not repeat are most likely the same.
        if self.stateful.iter().any(|kept| kept.oracle() == oracle) {
            return Ok(());
        }
        let unsteady = self.unsteady.entry(oracle.to_owned()).or_default();
        unsteady.count += 1;
        if unsteady.inputs.len() < MOST_INPUTS {
            let record =
                evidence.record(oracle, "unsteady", "A fresh process of the engine does not always repeat this.");
            let path = file_of_module(&corpus.join(".unsteady").join(oracle), oracle, &record);
            write(&path, &record.to_text())?;
            let path = path.display().to_string();
            if !unsteady.inputs.contains(&path) {
                unsteady.inputs.push(path);
            }
        }
        Ok(())
    }
}
