//! The corpus and the last run as a page to read, and cases as files for other runners.

mod bug;
mod chart;
mod export;
mod finding;
mod html;
mod markdown;
mod run;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::campaign::summary;
use crate::corpus::{Status, cases_in, records_in};

pub(crate) use export::Export;
use finding::Finding;
pub(crate) use markdown::fenced;

/// The findings of a corpus, the gravest first, each with those that probably share its cause.
pub(crate) struct Report {
    corpus: PathBuf,
    findings: Vec<Finding>,
    /// What could not be read, and so is left out.
    pub problems: Vec<String>,
}

impl Report {
    /// Fails if there are entries and none can be read, which must not look like a corpus without findings.
    pub fn read(corpus: &Path) -> Result<Report> {
        let metadata = fs::metadata(corpus).with_context(|| format!("cannot read the corpus {}", corpus.display()))?;
        ensure!(metadata.is_dir(), "the corpus {} is not a folder", corpus.display());
        let (cases, problems) = cases_in(corpus)?;
        let problems: Vec<String> = problems.iter().map(|problem| format!("{problem:#}")).collect();
        if cases.is_empty() && !problems.is_empty() {
            bail!("no case of the corpus {} can be read:\n{}", corpus.display(), problems.join("\n"));
        }
        let mut findings: Vec<_> = cases.iter().map(|(path, record)| Finding::new(corpus, path, record)).collect();
        findings.sort_by_cached_key(|finding| {
            let Finding { header, severity, engine, cause, .. } = finding;
            (
                header.status == Status::Fixed,
                severity.is_none(),
                *severity,
                header.status,
                engine.clone(),
                cause.clone(),
            )
        });
        let groups = grouped(findings, |finding| {
            format!("{}{}", finding.severity_label, finding.group.as_ref().unwrap_or(&finding.file))
        });
        Ok(Report { corpus: corpus.to_owned(), findings: groups.into_iter().flat_map(with_leader).collect(), problems })
    }
}

/// A bug report in Markdown for each of a run's findings.
pub(crate) fn bug_reports(corpus: &Path, findings: &[summary::Finding]) -> Vec<String> {
    let cases = findings.iter().flat_map(|finding| records_in(finding.file.as_ref()).0);
    cases.map(|(path, record)| Finding::new(corpus, &path, &record).bug_report).collect()
}

/// The items that have one key, in the order of each group's first.
pub(crate) fn grouped<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> String) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

fn with_leader(mut group: Vec<Finding>) -> Vec<Finding> {
    let leader = group[0].cause.clone();
    group[1..].iter_mut().for_each(|finding| finding.probably_same_as = Some(leader.clone()));
    group
}
