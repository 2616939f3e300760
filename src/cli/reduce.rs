//! `reduce`: shrinks one module, and keeps a divergence or whatever a command tests.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::detached::until;
use super::options::{DialectOptions, OracleOption};
use super::{Outcome, note, stop_on_signal};

use crate::campaign::recorder::{Recorder, base_record};
use crate::case::Case;
use crate::corpus::{self, Record, Status};
use crate::engines::{Predicate, Registry};
use crate::interrupt::Interrupt;
use crate::oracle::{InHouse, Input};
use crate::reduce::reduce;
use crate::triage::minimize;

/// What the reducer gets to stop in once the time is up, and then the other engines to give their verdicts in.
const GRACE: Duration = Duration::from_millis(1500);
/// For each MiB of a module, the time that is set aside for the other engines' verdicts on the result and for its text.
const WRITING: Duration = Duration::from_millis(60);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub(super) struct Args {
    /// A module on which an oracle diverges or COMMAND holds, or - for standard input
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
    /// Keep this in place of a divergence: the command exits with 0. {} is the candidate's file, or else that comes last
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "oracles")]
    command: Vec<String>,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    let (bytes, declared) = corpus::read_module(&args.file)?;
    let case = Case { dialect: args.dialect.of(&bytes, declared), bytes, known_valid: None };
    let (size, output) = (case.bytes.len(), args.output.clone());
    let budget = stop_on_signal()?.within(args.time - (WRITING * (size >> 20) as u32).min(args.time / 2));
    let has_command = !args.command.is_empty();
    let (record, is_final) = if has_command {
        keep_command(&args.command, &case, &budget)?
    } else {
        keep_divergence(args, case, registry, budget)?
    };
    // The command's user has other tools, which know no repeats.
    let text = || {
        anyhow::Ok(if has_command { corpus::repeats::expand(&record.body())?.into_owned() } else { record.to_text() })
    };
    match output.as_deref().filter(|&path| path != "-") {
        Some(path) if corpus::names_binary(path) => corpus::write_atomically(path, &record.module)?,
        Some(path) => corpus::write_atomically(path, text()?.as_bytes())?,
        None => io::stdout().write_all(text()?.as_bytes())?,
    }
    let what = if has_command { record.assertion.class() } else { &record.signature };
    note(&format!("{size} bytes reduced to {}: {what}", record.module.len()));
    if !is_final {
        note("stopped short of a fixed point: run `reduce` on the result, or give it a longer --time");
    }
    Ok(Outcome::Fine)
}

/// The smallest module, valid or not, of which the command holds, and whether it is a fixed point.
fn keep_command(command: &[String], case: &Case, budget: &Interrupt) -> Result<(Record, bool)> {
    let predicate = Predicate::new(command, &case.bytes, case.dialect.format().binary_extension(), budget)?;
    let (mut size, mut last_progress) = (case.bytes.len(), Instant::now());
    let mut keeps = |input: Input<'_>| {
        if last_progress.elapsed() >= PROGRESS_INTERVAL {
            note(&format!("{size} bytes so far"));
            last_progress = Instant::now();
        }
        // The command knows nothing of features, so they stay.
        let holds = input.dialect == case.dialect && predicate.holds(input.bytes, budget);
        size = if holds { input.bytes.len() } else { size };
        holds
    };
    let reduced = reduce(case, &mut keeps, &|| budget.is_due());
    if reduced.bytes.is_empty() {
        note("warning: the command exits with 0 even on an empty file. Does it read the file that {} stands for?");
    }
    Ok((base_record(&reduced, &InHouse::verdict_on(&reduced), None), !budget.is_due()))
}

fn keep_divergence(args: Args, case: Case, registry: &Registry, budget: Interrupt) -> Result<(Record, bool)> {
    let (own_registry, own_budget) = (registry.clone(), budget.clone());
    let reduced = until(&Interrupt::default().within(args.time.saturating_add(2 * GRACE)), move || {
        let engines = until(&own_budget, move || args.oracles.resolve_for(case.dialect.format(), &own_registry))
            .context("time ran out before the oracles had started")??;
        anyhow::Ok((minimize(&case, &engines, &own_budget)?, engines, !own_budget.is_due()))
    });
    let (finding, engines, is_final) = reduced.context("time ran out, and an oracle did not stop: it may hang")??;
    let finding = finding
        .with_context(|| format!("no oracle diverges on {}, so there is nothing to reduce", args.file.display()))?;
    let patience = if is_final { budget } else { Interrupt::default().within(GRACE) };
    let mut record = Recorder::new(&engines, Some(registry), &patience).record(&finding);
    if !is_final {
        record.header.status = Status::Open;
        record.header.note = Some("Not reduced to the end. `reduce` on this file goes on from here.".to_owned());
    }
    Ok((record, is_final))
}
