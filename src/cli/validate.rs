//! `validate`: the in-house verdict on each file.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::options::DialectOptions;
use super::{Outcome, explain, for_each_file};
use crate::format::{Checked, Limits, Validation};
use crate::{corpus, wasm};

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
    pub fn resolve(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        self.limits.iter().try_for_each(|(name, value)| limits.set(name, *value))?;
        Ok(limits)
    }
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    let limits = args.limits.resolve()?;
    let mut validator = wasm::Validator::default().with_limits(limits.wasm.clone()).with_jobs(super::jobs(args.jobs));
    for_each_file(&args.files, |file| {
        let (bytes, declared) = corpus::read_module(file)?;
        let dialect = args.dialect.of(&bytes, declared);
        let Checked { validation, imports_and_exports, warnings } = if args.no_validation {
            Validation::of_encoding(&bytes, dialect, &mut validator).into()
        } else {
            limits.check(&bytes, dialect, &mut validator)
        };
        let name = file.display().to_string();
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
            super::print_lines(&lines)?;
        }
        warnings.iter().for_each(|warning| super::note(&format!("warning: {name}: {warning}")));
        Ok(Outcome::of(!matches!(validation, Validation::Valid)))
    })
}
