//! Counts how much of SPIR-V's grammar a run has tested. Coverage of Wasm is counted by rule, in the campaign.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Dialect, Validation};
use crate::spirv;

#[derive(Clone, Default)]
pub(crate) struct Coverage(Option<spirv::Coverage>);

/// The keys that coverage adds to a run's summary.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    #[serde(skip_serializing_if = "Option::is_none")]
    spirv: Option<Value>,
}

impl Coverage {
    /// Counts a module on which some engine gave a verdict.
    pub fn record(&mut self, module: &[u8], dialect: Dialect, ours: &Validation) {
        if let Dialect::Spirv(_) = dialect {
            self.0.get_or_insert_default().record(module, ours.spirv_error());
        }
    }

    pub fn summary(&self) -> Summary {
        Summary { spirv: self.0.as_ref().and_then(|coverage| serde_json::to_value(coverage.summary()).ok()) }
    }
}

impl Summary {
    /// Returns, for opcodes and for enumerants, a line that says how many were tested, and the names of the untested
    /// ones.
    pub fn tallies(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.spirv.iter().filter_map(Value::as_object).flatten().map(|(what, tally)| {
            let never = tally["never_judged"].as_array().into_iter().flatten().filter_map(Value::as_str);
            (
                format!("gated SPIR-V {what} tested: {} of {}", tally["judged"], tally["total"]),
                never.map(str::to_owned).collect(),
            )
        })
    }
}
