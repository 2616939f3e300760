//! What a run did and reached: the last line of `fuzz --json`, and the input of the report's charts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::corpus::Record;
use crate::triage::{Severity, Signature, probable_group};

/// Where a run leaves its summary.
pub(crate) fn last_run_file(corpus: &Path) -> PathBuf {
    corpus.join(".last-run.json")
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    pub cases: u64,
    pub seconds: f64,
    /// By the in-house validator.
    pub accepted: u64,
    pub rejected: u64,
    pub new_findings: u64,
    /// Divergences whose cause was in the corpus, or in a class that the configuration declares known.
    pub known_hits: u64,
    pub seed: u64,
    /// The gravest first, like the next two.
    pub findings: Vec<Finding>,
    /// Those whose triage the next run goes on with.
    pub unfinished: Vec<Finding>,
    /// Divergences that show only after other modules.
    pub stateful: Vec<Finding>,
    /// The oracles that fail at random.
    pub unsteady: BTreeMap<String, Unsteady>,
    /// What the recorded hangs have withheld.
    pub slow: Vec<SlowShape>,
    /// The stored cases that fail the run until `replay --update` gives them a record.
    pub unrecorded: Vec<Finding>,
    /// The answers to the checklist, by rule and then by oracle.
    pub checklist: BTreeMap<String, BTreeMap<String, ProbeCounts>>,
    /// Hits by signature.
    pub known: BTreeMap<String, u64>,
    /// Hits by `oracle: reason`.
    pub known_classes: BTreeMap<String, u64>,
    /// Divergences that a fresh oracle did not repeat.
    pub unconfirmed: u64,
    pub generators: BTreeMap<String, GeneratorCounts>,
    pub oracles: BTreeMap<String, OracleCounts>,
    /// Every Wasm rule but the limits; empty if no Wasm was generated.
    pub rules: BTreeMap<String, RuleCounts>,
    pub dead_instructions: DeadInstructions,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<SweepReach>,
    #[serde(flatten)]
    pub coverage: crate::format::CoverageSummary,
    /// At most a few hundred, evenly spread.
    pub timeline: Vec<Moment>,
}

impl Summary {
    /// Whether anything was seen that no known cause explains.
    pub fn has_found(&self) -> bool {
        !self.all_findings().is_empty()
    }

    /// The findings of every sort. An unsteady oracle is one, with its first input.
    pub fn all_findings(&self) -> Vec<Finding> {
        let unsteady = self.unsteady.iter().map(|(oracle, unsteady)| Finding {
            signature: format!("{oracle}/unsteady/at-random"),
            file: unsteady.inputs.first().cloned().unwrap_or_default(),
            summary: format!("{oracle} fails at random."),
            ..Finding::default()
        });
        [&self.findings, &self.unfinished, &self.stateful, &self.unrecorded]
            .into_iter()
            .flatten()
            .cloned()
            .chain(unsteady)
            .collect()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Finding {
    pub signature: String,
    pub file: String,
    /// Since the start of the run.
    pub seconds: f64,
    /// None in a summary of the first release.
    pub severity: Option<Severity>,
    pub summary: String,
    /// Findings that have the same one probably share a cause.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Whether the file was there already, though not as a known cause when the run began.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub existed: bool,
}

impl Finding {
    pub fn oracle(&self) -> &str {
        Signature::parse(&self.signature).map_or("", |signature| signature.oracle)
    }

    pub(super) fn of(record: &Record, file: &Path, seconds: f64) -> Finding {
        Finding {
            signature: record.signature.clone(),
            file: file.display().to_string(),
            seconds,
            severity: record.severity,
            summary: record.summary.clone().unwrap_or_default(),
            group: probable_group(&record.signature, record.message()),
            existed: false,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Unsteady {
    pub count: u64,
    /// The files of the first few.
    pub inputs: Vec<String>,
}

/// A kind of module that an oracle was not given, since it hangs on such.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SlowShape {
    pub oracle: String,
    pub shape: String,
    /// How many.
    #[serde(default)]
    pub withheld: u64,
    /// Always true and none. An earlier release also listed slow answers, with their time.
    pub avoided: bool,
    pub seconds: Option<f64>,
    /// The case of the hang.
    pub file: String,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProbeCounts {
    pub probes: u64,
    pub wrong: u64,
    /// Those that are not among `probes`: the oracle refused them, but did not accept their valid twins either.
    pub untested: u64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GeneratorCounts {
    pub cases: u64,
    pub accepted: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct OracleCounts {
    pub version: String,
    /// The cases that it accepted, rejected, crashed or hung on.
    pub judged: u64,
    pub divergences: u64,
    /// The probes of its checklist, and how many of them the run ended before.
    pub probes: u64,
    pub probes_left: u64,
    /// By reason.
    pub abstentions: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RuleCounts {
    /// Outside of dead code: in live code, or in no code at all.
    pub live: u64,
    pub dead: u64,
}

/// Which instructions stood in dead code, of those that the run's features allow.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DeadInstructions {
    pub total: usize,
    /// Those never seen in dead code at all.
    pub never_seen: Vec<String>,
    /// Those never in the dead code of a valid module.
    pub never_accepted: Vec<String>,
    /// Those that were never the place of a fault in dead code. Some, such as `nop`, cannot be.
    pub never_rejected: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct SweepReach {
    /// Every sequence of up to this many instructions was judged. None in a shard, which has only a part of them.
    pub complete_length: Option<usize>,
    /// The share of the next length that was judged.
    pub next_share: f64,
    /// In a shard: the length up to which its own part is done. `next_share` is then of its part too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard_length: Option<usize>,
}

impl SweepReach {
    /// The number of lengths that are done, with the share of the next.
    pub(super) fn progress(&self) -> f64 {
        self.complete_length.or(self.shard_length).map_or(0, |length| length + 1) as f64 + self.next_share
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub seconds: f64,
    pub cases: u64,
    pub findings: u64,
}
