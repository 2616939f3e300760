//! `compare`: each engine's verdict on a module, beside ours.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::options::{DialectOptions, OracleOption};
use super::validate::LimitOption;
use super::{Outcome, explain, for_each_file};
use crate::corpus;
use crate::engines::Registry;
use crate::format::{Dialect, Format};
use crate::oracle::{Comparison, Engine, Expected, InHouse, Input, OUR_NAME, Patience, Runner, Validation, Verdict};
use crate::wasm::Validator;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Modules: binary, text, a corpus case, SPIR-V, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    oracles: OracleOption,
    #[command(flatten)]
    dialect: DialectOptions,
    #[command(flatten)]
    limits: LimitOption,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    let limits = args.limits.resolve()?.for_comparison()?.clone();
    let in_house = || InHouse::with(Validator::default().with_limits(limits.clone()));
    let start = |engines: Vec<Engine>| -> Result<Vec<Runner>> {
        let start = |engine| Ok(Runner::start(engine, &Default::default())?.with_in_house(in_house()));
        engines.iter().map(start).collect()
    };
    // A format has its own default oracles. Named ones are checked before any file is read.
    let mut runners = [Some(start(args.oracles.resolve(registry)?)?), None];
    let outcome = for_each_file(&args.files, |file| {
        let (bytes, declared) = corpus::read_module(file)?;
        let input = Input { bytes: &bytes, dialect: args.dialect.of(&bytes, declared) };
        let needs_other_default = input.dialect.format() != Format::Wasm && args.oracles.oracles.is_empty();
        let runners = match &mut runners[usize::from(needs_other_default)] {
            Some(runners) => runners,
            absent => absent.insert(start(args.oracles.resolve_for(input.dialect.format(), registry)?)?),
        };
        let mut runners: Vec<&mut Runner> =
            runners.iter_mut().filter(|it| it.engine.dialect_for(input.dialect).is_some()).collect();
        let compare = |runner: &mut &mut Runner| runner.compare(input, Patience::Confirming);
        let comparisons = runners.iter_mut().map(compare).collect::<Result<Vec<_>, _>>()?;
        let rows: Vec<(&Engine, &Comparison)> = runners.iter().map(|runner| &runner.engine).zip(&comparisons).collect();
        let mut in_house = in_house();
        let validation = in_house.validate(input);
        ensure!(!rows.is_empty(), "none of the oracles reads the format of {}", file.display());
        let diverges = comparisons.iter().any(|comparison| comparison.diverges);
        let expected = Expected::of(input, &mut in_house.validator).map(|expected| expected.map(|it| it.outcome));
        let mut out = io::stdout().lock();
        if args.json {
            let mut line = explain::json(&validation, input.dialect);
            (line["file"], line["diverges"], line["oracles"]) =
                (json!(file.display().to_string()), json!(diverges), to_json(&rows));
            match &expected {
                Some(Ok(outcome)) => line["run"] = json!({ outcome.word(): outcome.message() }),
                Some(Err(reason)) => line["run"] = json!({ "undecided": reason.to_string() }),
                None => {}
            }
            writeln!(out, "{line}")?;
        } else {
            let mut lines = vec![file.display().to_string()];
            lines.extend(table(&validation, input.dialect, &rows));
            lines.extend(expected.map(|expected| match expected {
                Ok(Verdict::Result(value)) => format!("  run must return {value}"),
                Ok(trap) => format!("  run must end in a trap: {}", trap.message()),
                Err(reason) => format!("  run is not called, because {reason}"),
            }));

            lines.extend(
                explain::lines(&validation, input.dialect, &bytes, &mut in_house.validator).into_iter().skip(1),
            );
            super::print_lines(&lines)?;
        }
        let has_failed = comparisons.iter().any(|comparison| comparison.first_failure.is_some());
        Ok(Outcome::of(diverges || has_failed || !matches!(validation, Validation::Valid)))
    });
    if args.oracles.oracles.is_empty() && !args.json {
        super::note("--oracles all asks every installed engine");
    }
    outcome
}

fn to_json(rows: &[(&Engine, &Comparison)]) -> Value {
    let entry = |(engine, Comparison { verdict, diverges, disregarded, .. }): &(&Engine, &Comparison)| {
        let mut fields = json!({ "version": engine.version, "verdict": verdict.word(), "message": verdict.message(), "diverges": diverges });
        if let Some(said) = disregarded {
            fields["disregarded"] = json!({ "verdict": said.word(), "message": said.message() });
        }
        (engine.name.clone(), fields)
    };
    Value::Object(rows.iter().map(entry).collect::<Map<_, _>>())
}

fn table(validation: &Validation, dialect: Dialect, rows: &[(&Engine, &Comparison)]) -> Vec<String> {
    let ours = validation.verdict();
    let message = if ours.message().is_empty() {
        explain::valid_note(dialect)
    } else {
        format!("{}: {}", validation.class(), ours.message())
    };
    let mut cells =
        vec![vec![OUR_NAME.to_owned(), env!("CARGO_PKG_VERSION").to_owned(), ours.word().to_owned(), message]];
    for (engine, comparison) in rows {
        let (word, message) = (comparison.verdict.word(), comparison.verdict.message());
        let (verdict, mut message) = match &comparison.disregarded {
            Some(said @ (Verdict::Accept | Verdict::Reject(_))) => {
                let both = format!("{} [no evidence: {message}]", said.message());
                (format!("{} (not counted)", said.word()), both.trim_start().to_owned())
            }
            _ if comparison.diverges => (format!("{word} (diverges)"), message.to_owned()),
            _ => (word.to_owned(), message.to_owned()),
        };
        if let (Dialect::Wasm(own), true) = (comparison.dialect, comparison.ours.class() != validation.class()) {
            message += &format!(" [under its own features, {own}, the module is {}]", comparison.ours.class());
        }
        if let Some(failure) = &comparison.first_failure {
            message += &format!(" [at first it {}]", failure.describe());
        }
        cells.push(vec![engine.name.clone(), engine.version.clone(), verdict, message]);
    }
    super::aligned(&cells)
}
