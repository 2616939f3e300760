//! Options that several subcommands take.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::corpus;
use crate::engines::Registry;
use crate::format::{Dialect, Format, TargetEnv, Variant};
use crate::generate::Generator;
use crate::oracle::Engine;
use crate::reduce::{LARGEST_MUTATED, excerpts};
use crate::text::note;
use crate::wasm::Features;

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
        let format = declared.map_or(Format::of(module), Dialect::format);
        let asked = Variant { features: self.features.features, target_env: self.target_env };
        format.named_dialect(asked).or(declared).unwrap_or(format.dialect(asked))
    }
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct OracleOption {
    /// The engines to compare with, `all` installed validators, or the `backends` that run modules [default: wasmparser,wasmtime]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub oracles: Vec<String>,
}

impl OracleOption {
    pub fn resolve(&self, registry: &Registry) -> Result<Vec<Engine>> {
        self.resolve_for(Format::Wasm, registry)
    }

    /// `format` decides the default.
    pub fn resolve_for(&self, format: Format, registry: &Registry) -> Result<Vec<Engine>> {
        let linked =
            registry.linked.iter().filter(|engine| engine.format() == format).map(|engine| engine.name.as_str());
        let default: Vec<String> = format.default_oracles().iter().copied().chain(linked).map(str::to_owned).collect();
        let engines = registry.resolve(if self.oracles.is_empty() { &default } else { &self.oracles })?;
        ensure!(!engines.is_empty(), "--oracles names no oracle");
        Ok(engines)
    }
}

#[derive(Clone, Default, clap::Args)]
pub(super) struct GeneratorOptions {
    /// The generators to mix [default: all but spirv; run and dense only for an oracle that runs or may compile]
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
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u32(..).into())
    }

    /// The modules to mutate, and those that are too large for that. Of those, the first list has excerpts.
    pub fn read_inputs(&self) -> Result<[Vec<Vec<u8>>; 2]> {
        let (mut modules, mut large) = (Vec::new(), Vec::new());
        for path in &self.inputs {
            let found = corpus::modules_in(path)?;
            ensure!(!found.is_empty(), "there is no module in {}", path.display());
            for module in found {
                if module.len() <= LARGEST_MUTATED {
                    modules.push(module);
                    continue;
                }
                let excerpts = excerpts(&module);
                let (path, size, count) = (path.display(), module.len(), excerpts.len());
                note(&format!(
                    "{path}: a module of {size} bytes is too large to mutate; {count} of its functions are, each alone"
                ));
                modules.extend(excerpts);
                large.push(module);
            }
        }
        Ok([modules, large])
    }
}
