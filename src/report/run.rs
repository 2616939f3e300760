//! What a report says of the last run.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::chart::Chart;
use crate::campaign::summary::{Summary, last_run_file};

#[derive(Serialize)]
pub(super) struct Run {
    #[serde(flatten)]
    summary: Summary,
    duration: String,
    cases_per_second: u64,
    new_signatures: BTreeSet<String>,
    charts: [Chart; 2],
    /// The oracles that were given the checklist.
    probed: BTreeSet<String>,
    /// What the libFuzzer targets did, if the run was a part of `overnight`.
    overnight: Value,
}

impl Run {
    /// None if no run has ended in this corpus.
    pub fn last(corpus: &Path) -> Result<Option<Run>> {
        let path = last_run_file(corpus);
        let run = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.and_then(|json| Ok(Run::new(&serde_json::from_slice(&json)?)?)),
        };
        run.map(Some).with_context(|| format!("cannot read {}", path.display()))
    }

    fn new(json: &Value) -> serde_json::Result<Run> {
        let summary = Summary::deserialize(json)?;
        let moments = summary.timeline.iter().map(|moment| (moment.seconds, moment.cases));
        let cases: Vec<_> = [(0.0, 0)].into_iter().chain(moments).chain([(summary.seconds, summary.cases)]).collect();
        let mut times: Vec<f64> = summary.findings.iter().map(|finding| finding.seconds).collect();
        times.sort_by(f64::total_cmp);
        let steps = times.iter().zip(0..).flat_map(|(&seconds, before)| [(seconds, before), (seconds, before + 1)]);
        let findings: Vec<_> =
            [(0.0, 0)].into_iter().chain(steps).chain([(summary.seconds, times.len() as u64)]).collect();
        let of_night: Option<Vec<String>> = Option::deserialize(&json["overnight"]["new_signatures"])?;
        let signatures = summary.findings.iter().map(|finding| finding.signature.clone());
        Ok(Run {
            duration: humantime::format_duration(Duration::from_secs(summary.seconds.round() as u64)).to_string(),
            cases_per_second: (summary.cases as f64 / summary.seconds.max(0.001)) as u64,
            new_signatures: signatures.chain(of_night.into_iter().flatten()).collect(),
            overnight: json["overnight"].clone(),
            charts: [Chart::new("Cases", &cases), Chart::new("New findings", &findings)],
            probed: summary.checklist.values().flat_map(|row| row.keys().cloned()).collect(),
            summary,
        })
    }
}
