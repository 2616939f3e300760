//! `validate`: the in-house verdict on each file.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use serde_json::json;

use super::options::DialectOptions;
use super::{Outcome, explain, for_each_file};
use crate::case::Dialect;
use crate::oracle::Validation;
use crate::text::printable;
use crate::{corpus, spirv, wasm};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Modules: binary, text, a corpus case, SPIR-V, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    dialect: DialectOptions,
    /// Only decode: an invalid module passes, a malformed one does not
    #[arg(long)]
    no_validation: bool,
    #[command(flatten)]
    limits: LimitOption,
    /// Threads for the function bodies of a large module [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

fn limit(text: &str) -> Result<(String, u64)> {
    let (name, value) = text.split_once('=').context("write it as NAME=N")?;
    Ok((name.trim().to_owned(), value.trim().parse()?))
}

#[derive(clap::Args)]
pub(super) struct LimitOption {
    /// Change an implementation limit, such as locals=100000; may be repeated
    #[arg(long = "limit", value_name = "NAME=N", value_parser = limit)]
    limits: Vec<(String, u64)>,
}

impl LimitOption {
    pub fn resolve(&self) -> Result<(wasm::Limits, spirv::Limits)> {
        let (mut wasm_limits, mut spirv_limits) = (wasm::Limits::default(), spirv::Limits::default());
        for (name, value) in &self.limits {
            if let (Err(for_wasm), Err(for_spirv)) = (wasm_limits.set(name, *value), spirv_limits.set(name, *value)) {
                return Err(anyhow!("{for_wasm}\n{for_spirv}"));
            }
        }
        Ok((wasm_limits, spirv_limits))
    }
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    let (wasm_limits, spirv_limits) = args.limits.resolve()?;
    let mut validator = wasm::Validator::default().with_limits(wasm_limits).with_jobs(super::jobs(args.jobs));
    for_each_file(&args.files, |file| {
        let (bytes, declared) = corpus::read_module(file)?;
        let (mut imports_and_exports, mut warnings) = (None, Vec::new());
        let dialect = args.dialect.of(&bytes, declared);
        let refusal = match dialect {
            Dialect::Wasm(features) => {
                validator.set_features(features);
                let count =
                    |ty: wasm::ModuleType<'_>| imports_and_exports = Some((ty.imports().len(), ty.exports().len()));
                if args.no_validation { validator.decode(&bytes) } else { validator.validate(&bytes).map(count) }
                    .err()
                    .map(Validation::Wasm)
            }
            Dialect::Spirv(_) if args.no_validation => spirv::decode(&bytes).err().map(Validation::Spirv),
            Dialect::Spirv(env) => spirv::check(&bytes, env, &spirv_limits)
                .map(|report| warnings = report.warnings().to_vec())
                .err()
                .map(Validation::Spirv),
        };
        let (validation, name) = (refusal.unwrap_or(Validation::Valid), file.display().to_string());
        let mut out = io::stdout().lock();
        if args.json {
            let mut line = explain::json(&validation, dialect);
            line["file"] = json!(name);
            writeln!(out, "{line}")?;
        } else {
            let mut lines = explain::lines(&validation, dialect, &bytes, &mut validator);
            lines[0] = match imports_and_exports {
                _ if args.no_validation && matches!(validation, Validation::Valid) => {
                    format!("{name}: well-formed (not validated)")
                }
                Some((imports, exports)) => format!("{name}: valid (imports: {imports}, exports: {exports})"),
                None => format!("{name}: {}", lines[0]),
            };
            lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        warnings.iter().for_each(|warning| super::note(&format!("warning: {name}: {warning}")));
        Ok(Outcome::of(!matches!(validation, Validation::Valid)))
    })
}
