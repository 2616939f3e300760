//! The corpus and the last run as a page to read.

mod bug;
mod chart;
mod finding;
mod html;
mod markdown;
mod run;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use crate::corpus::records_in;
use crate::oracle::InHouse;

use finding::Finding;

/// The findings of a corpus, by engine and cause.
pub(crate) struct Report {
    corpus: PathBuf,
    engines: Vec<EngineFindings>,
    /// What could not be read, and so is left out.
    pub problems: Vec<String>,
}

#[derive(Serialize)]
struct EngineFindings {
    name: String,
    findings: Vec<Finding>,
}

impl Report {
    pub fn read(corpus: &Path) -> Result<Report> {
        let metadata = fs::metadata(corpus).with_context(|| format!("cannot read the corpus {}", corpus.display()))?;
        ensure!(metadata.is_dir(), "the corpus {} is not a folder", corpus.display());
        let (records, problems) = records_in(corpus);
        let mut in_house = InHouse::default();
        let mut by_engine: BTreeMap<String, Vec<Finding>> = BTreeMap::new();
        for (path, record) in &records {
            let finding = Finding::new(corpus, path, record, &mut in_house);
            by_engine.entry(finding.engine.clone()).or_default().push(finding);
        }
        let engines = by_engine.into_iter().map(|(name, mut findings)| {
            findings.sort_by_cached_key(|finding| (finding.status, !finding.is_sensitive, finding.cause.clone()));
            EngineFindings { name, findings }
        });
        let problems = problems.iter().map(|problem| format!("{problem:#}")).collect();
        Ok(Report { corpus: corpus.to_owned(), engines: engines.collect(), problems })
    }

    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.engines.iter().flat_map(|engine| &engine.findings)
    }
}
