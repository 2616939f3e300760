//! `reduce`: shrinks the divergence in one module.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::options::{DialectOptions, OracleOption};
use super::{Outcome, note, stop_on_signal};
use crate::campaign::minimize::minimize;
use crate::campaign::recorder::Recorder;
use crate::case::Case;
use crate::corpus;
use crate::engines::Registry;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A module on which an oracle diverges, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    oracles: OracleOption,
    #[command(flatten)]
    dialect: DialectOptions,
    /// Where to write the case; just the module if it ends in .wasm or .spv [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// After this long, or on Ctrl-C, the best so far is the result
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = super::options::duration)]
    time: Duration,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    let (bytes, declared) = corpus::read_module(&args.file)?;
    let case = Case { dialect: args.dialect.of(&bytes, declared), bytes, known_valid: None };
    let engines = args.oracles.resolve_for(case.dialect, registry)?;
    let interrupt = stop_on_signal()?.within(args.time);
    let finding = minimize(&case, &engines, &interrupt)?;
    let record = finding.map(|finding| Recorder::new(&engines, Some(registry), &Default::default()).record(&finding));
    let record = record
        .with_context(|| format!("no oracle diverges on {}, so there is nothing to reduce", args.file.display()))?;
    match args.output.as_deref().filter(|&path| path != "-") {
        Some(path) if corpus::names_binary(path) => corpus::write_atomically(path, &record.module)?,
        Some(path) => corpus::write_atomically(path, record.to_text().as_bytes())?,
        None => io::stdout().write_all(record.to_text().as_bytes())?,
    }
    note(&format!("{} bytes reduced to {}: {}", case.bytes.len(), record.module.len(), record.signature));
    Ok(Outcome::Fine)
}
