//! What a report says of the last run.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use serde::Serialize;

use super::chart::Chart;
use crate::campaign::summary::{Summary, last_run_file};
use crate::wasm::rule::Rule;

#[derive(Serialize)]
pub(super) struct Run {
    #[serde(flatten)]
    summary: Summary,
    duration: String,
    cases_per_second: u64,
    new_signatures: Vec<String>,
    charts: [Chart; 2],
    rules_never_broken: Vec<Hole>,
}

#[derive(Serialize)]
struct Hole {
    name: String,
    statement: Option<&'static str>,
}

impl Run {
    /// None if no run has ended in this corpus.
    pub fn last(corpus: &Path) -> Result<Option<Run>> {
        let path = last_run_file(corpus);
        let summary = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.and_then(|json| Ok(serde_json::from_slice(&json)?)),
        };
        Ok(Some(Run::new(summary.with_context(|| format!("cannot read {}", path.display()))?)))
    }

    fn new(summary: Summary) -> Run {
        let moments = summary.timeline.iter().map(|moment| (moment.seconds, moment.cases));
        let cases: Vec<_> = [(0.0, 0)].into_iter().chain(moments).chain([(summary.seconds, summary.cases)]).collect();
        let mut times: Vec<f64> = summary.findings.iter().map(|finding| finding.seconds).collect();
        times.sort_by(f64::total_cmp);
        let steps = times.iter().zip(0..).flat_map(|(&seconds, before)| [(seconds, before), (seconds, before + 1)]);
        let findings: Vec<_> =
            [(0.0, 0)].into_iter().chain(steps).chain([(summary.seconds, times.len() as u64)]).collect();
        let never_broken = summary.rules.iter().filter(|(_, counts)| counts.live == 0 && counts.dead == 0);
        Run {
            duration: humantime::format_duration(Duration::from_secs(summary.seconds.round() as u64)).to_string(),
            cases_per_second: (summary.cases as f64 / summary.seconds.max(0.001)) as u64,
            new_signatures: summary.findings.iter().map(|finding| finding.signature.clone()).collect(),
            charts: [Chart::new("Cases", &cases), Chart::new("New findings", &findings)],
            rules_never_broken: never_broken
                .map(|(name, _)| Hole { name: name.clone(), statement: Rule::named(name).map(Rule::statement) })
                .collect(),
            summary,
        }
    }
}
