//! What a run did and reached: the last line of `fuzz --json`, and the input of the report's charts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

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
    pub findings: Vec<Finding>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spirv: Option<serde_json::Value>,
    /// At most a few hundred, evenly spread.
    pub timeline: Vec<Moment>,
}

impl Summary {
    /// Fails if an oracle abstained on all of many cases, which must not pass for agreement.
    pub fn check_oracles(&self) -> Result<()> {
        const MANY: u64 = 256;
        for (name, counts) in self.oracles.iter().filter(|(_, counts)| counts.judged == 0) {
            if counts.abstentions.values().sum::<u64>() >= MANY
                && let Some((reason, _)) = counts.abstentions.iter().max_by_key(|&(_, count)| count)
            {
                bail!("the oracle {name} abstained on every case, most often for this reason: {reason}");
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub signature: String,
    pub file: String,
    /// Since the start of the run.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GeneratorCounts {
    pub cases: u64,
    pub accepted: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct OracleCounts {
    pub version: String,
    /// The cases that it accepted, rejected, crashed or hung on.
    pub judged: u64,
    pub divergences: u64,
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
    /// Every sequence of up to this many instructions was judged, in this shard.
    pub complete_length: Option<usize>,
    /// The share of the next length that was judged.
    pub next_share: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub seconds: f64,
    pub cases: u64,
    pub findings: u64,
}
