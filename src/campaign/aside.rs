//! What is worth keeping but is no regression case. It goes to hidden folders of the corpus, which `replay` passes over.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::candidate::Evidence;
use super::recorder::base_record;
use super::summary::{Finding, Unsteady};
use crate::case::Case;
use crate::corpus::{Record, write_atomically};
use crate::format::Dialect;
use crate::hash::stable_hash;
use crate::oracle::{InHouse, Input};
use crate::triage::Unrepeated;

/// Files of one sort for one engine.
pub(super) const MOST_FILES: usize = 8;

/// The file in `folder` for what `name` describes.
pub(super) fn file(folder: &Path, name: &str, dialect: Dialect) -> PathBuf {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let extension = dialect.format().text().extension;
    folder.join(format!(
        "{:.64}-{:08x}.{extension}",
        words.join("-").to_lowercase(),
        stable_hash(name.as_bytes()) as u32
    ))
}

/// Named after the module, so that another run does not replace it.
pub(super) fn file_of_module(folder: &Path, record: &Record) -> PathBuf {
    folder.join(format!("{:08x}.{}", stable_hash(&record.module) as u32, record.extension()))
}

pub(super) fn write(file: &Path, text: &str) -> Result<()> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    write_atomically(file, text.as_bytes())
}

/// A case that only says what the module is.
pub(super) fn plain_record(case: &Case) -> Record {
    base_record(case, &InHouse::default().validate(Input::of(case)), None)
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
        let Unrepeated { divergence, before, is_stateful } = unrepeated;
        let dialect = divergence.case.dialect;
        let evidence = Evidence::Diverged(divergence);
        if !is_stateful || !dialect.format().text().is_script {
            return self.keep_unsteady(corpus, oracle, &evidence);
        }
        self.count += 1;
        let mut record = evidence.record(oracle, evidence.signature(oracle, "stateful"));
        let own = || self.stateful.iter().filter(|kept| kept.oracle() == oracle);
        if own().count() >= MOST_FILES || own().any(|kept| kept.signature == record.signature) {
            return Ok(());
        }
        let behaviour = record.summary.take().unwrap_or_default();
        record.summary = Some(format!("{}, but only after other modules.", behaviour.trim_end_matches('.')));
        record.note =
            Some("The last module is the one. `replay` fails on this script while the bug is there.".to_owned());
        record.diverges.clear();
        let (whole, last) = (record.to_text(), record.body());
        let earlier = before.into_iter().map(|case| plain_record(&Case { dialect, known_valid: None, ..case }).body());
        let script: String =
            [whole[..whole.len() - last.len()].to_owned()].into_iter().chain(earlier).chain([last]).collect();
        let path = file(&corpus.join(".stateful"), &record.signature, dialect);
        write(&path, &script)?;
        self.stateful.push(Finding::of(&record, &path, seconds));
        Ok(())
    }

    pub fn keep_unsteady(&mut self, corpus: &Path, oracle: &str, evidence: &Evidence) -> Result<()> {
        let unsteady = self.unsteady.entry(oracle.to_owned()).or_default();
        (self.count, unsteady.count) = (self.count + 1, unsteady.count + 1);
        if unsteady.inputs.len() < MOST_FILES {
            let mut record = evidence.record(oracle, evidence.signature(oracle, "unsteady"));
            record.note = Some("A fresh process of the engine does not always repeat this.".to_owned());
            let path = file_of_module(&corpus.join(".unsteady").join(oracle), &record);
            write(&path, &record.to_text())?;
            let path = path.display().to_string();
            if !unsteady.inputs.contains(&path) {
                unsteady.inputs.push(path);
            }
        }
        Ok(())
    }
}
