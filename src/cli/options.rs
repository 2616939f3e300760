//! Options that several subcommands take.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::case::Dialect;
use crate::corpus;
use crate::engines::{self, Registry};
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::oracle::Engine;
use crate::spirv::{self, TargetEnv};
use crate::text::note;
use crate::wasm::Features;

/// A batch of mutants takes 64 times the module's size, and its tree more. That must fit in a moment.
const LARGEST_EDITED: usize = 256 << 10;

/// A bare number is seconds.
pub(super) fn duration(text: &str) -> Result<Duration> {
    Ok(text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))?)
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct FeatureOption {
    /// Features, as wasm-tools spells them: wasm2,gc,-simd or all. A list starts from wasm3,threads,legacy-exceptions
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub features: Option<Features>,
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct DialectOptions {
    #[command(flatten)]
    features: FeatureOption,
    /// For a SPIR-V module: universal or vulkan [default: universal]
    #[arg(long, value_name = "ENV")]
    target_env: Option<TargetEnv>,
}

impl DialectOptions {
    /// An option wins over what a case's header has `declared`.
    pub fn of(&self, module: &[u8], declared: Option<Dialect>) -> Dialect {
        match declared {
            Some(Dialect::Wasm(features)) => Dialect::Wasm(self.features.features.unwrap_or(features)),
            Some(Dialect::Spirv(env)) => Dialect::Spirv(self.target_env.unwrap_or(env)),
            None if spirv::is_spirv(module) => Dialect::Spirv(self.target_env.unwrap_or_default()),
            None => Dialect::Wasm(self.features.features.unwrap_or_default()),
        }
    }
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct OracleOption {
    /// The engines to compare with, or `all` that are installed [default: wasmparser,wasmtime]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub oracles: Vec<String>,
}

impl OracleOption {
    pub fn resolve(&self, registry: &Registry) -> Result<Vec<Engine>> {
        self.resolve_for(Dialect::Wasm(Features::default()), registry)
    }

    /// `dialect` decides the default.
    pub fn resolve_for(&self, dialect: Dialect, registry: &Registry) -> Result<Vec<Engine>> {
        let default: Vec<&str> = match dialect {
            Dialect::Wasm(_) => {
                engines::DEFAULT.into_iter().chain(registry.linked.iter().map(|engine| engine.name.as_str())).collect()
            }
            Dialect::Spirv(_) => vec!["spirv-val"],
        };
        let default: Vec<String> = default.into_iter().map(str::to_owned).collect();
        let engines = registry.resolve(if self.oracles.is_empty() { &default } else { &self.oracles })?;
        ensure!(!engines.is_empty(), "--oracles names no oracle");
        Ok(engines)
    }
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct GeneratorOptions {
    /// The generators to mix [default: all but spirv]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    pub generators: Vec<Generator>,
    /// Makes a run repeatable [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Your own .wasm, .wat, .wast or .spv files, or a folder of them, for the mutate and spirv generators to edit
    #[arg(long, value_name = "PATH")]
    inputs: Vec<PathBuf>,
}

impl GeneratorOptions {
    pub fn plan(&self, choices: Vec<FeatureChoice>, shard: Shard) -> Result<Plan> {
        Ok(self.plan_and_large_inputs(choices, shard)?.0)
    }

    /// The inputs that are too large to edit are no part of the plan.
    pub fn plan_and_large_inputs(&self, choices: Vec<FeatureChoice>, shard: Shard) -> Result<(Plan, Vec<Vec<u8>>)> {
        let (mut modules, mut large) = (Vec::new(), Vec::new());
        for path in &self.inputs {
            let found = corpus::modules_in(path)?;
            ensure!(!found.is_empty(), "there is no module in {}", path.display());
            let (small, too_large): (Vec<_>, Vec<_>) =
                found.into_iter().partition(|bytes| bytes.len() <= LARGEST_EDITED);
            if !too_large.is_empty() {
                let (count, path, limit) = (too_large.len(), path.display(), LARGEST_EDITED >> 10);
                note(&format!(
                    "warning: {path}: {count} over {limit} KiB; such a module is not edited, but `fuzz` tests it as it is"
                ));
            }
            modules.extend(small);
            large.extend(too_large);
        }
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        Ok((Plan::new(&self.generators, choices, modules, seed, shard)?, large))
    }
}
