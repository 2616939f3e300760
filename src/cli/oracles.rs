//! `wasm-verdict oracles`

use anyhow::Result;

use super::Outcome;
use crate::engines::Registry;
use crate::oracle::Support;

pub(super) fn run(registry: &Registry) -> Result<Outcome> {
    let inventory = registry.inventory();
    let width = inventory.iter().map(|(name, _)| name.len()).max().unwrap_or_default();
    for (name, engine) in inventory {
        let line = match engine {
            Ok(engine) => {
                let features = match engine.support {
                    Support::Switchable(features) => format!("any subset of {features}"),
                    Support::Declared(features) => format!("{features} (declared)"),
                    Support::Probed(features) => format!("{features} (probed)"),
                    Support::Whole(format) => format.to_string(),
                };
                format!("{}; family {}; {features}", engine.version, engine.family)
            }
            Err(error) => format!("unavailable: {error:#}"),
        };
        super::print_lines([format!("{name:width$}  {line}")])?;
    }
    let backends = registry.backend_names().join(", ");
    super::note(&format!("behind the validator, by name or as `backends`: {backends}"));
    Ok(Outcome::Fine)
}
