//! Options that several subcommands take.

use anyhow::Result;

use crate::config::Config;
use crate::oracle::{self, Engine};
use crate::wasm::Features;

#[derive(clap::Args)]
pub(super) struct FeatureOption {
    /// Features, as wasm-tools spells them: wasm2,gc,-simd or all [default: wasm3,threads,legacy-exceptions]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub features: Option<Features>,
}

#[derive(clap::Args)]
pub(super) struct OracleOption {
    /// The engines to compare with, or `all` that are installed [default: wasmparser,wasmtime]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub oracles: Vec<String>,
}

impl OracleOption {
    pub fn resolve(&self, config: &Config) -> Result<Vec<Engine>> {
        self.resolve_or(&["wasmparser", "wasmtime"], config)
    }

    pub fn resolve_or(&self, default: &[&str], config: &Config) -> Result<Vec<Engine>> {
        if self.oracles.is_empty() {
            return oracle::resolve(&default.iter().map(|&name| name.to_owned()).collect::<Vec<_>>(), config);
        }
        oracle::resolve(&self.oracles, config)
    }
}
