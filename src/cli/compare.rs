//! `compare`: each engine's verdict on a module, beside ours.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::options::{DialectOptions, OracleOption};
use super::{Outcome, explain, for_each_file};
use crate::case::Dialect;
use crate::config::Config;
use crate::corpus;
use crate::oracle::{Engine, Input, OUR_NAME, Opinion, Panel, Ruling};
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Modules: binary, text, a corpus case, SPIR-V, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    oracles: OracleOption,
    #[command(flatten)]
    dialect: DialectOptions,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, config: &Config) -> Result<Outcome> {
    // A format has its own default oracles. Named ones are checked before any file is read.
    let mut panels = [Some(Panel::start(&args.oracles.resolve(config)?)?), None];
    let outcome = for_each_file(&args.files, |file| {
        let (bytes, declared) = corpus::read_module(file)?;
        let input = Input { bytes: &bytes, dialect: args.dialect.of(&bytes, declared) };
        let needs_spirv_default = matches!(input.dialect, Dialect::Spirv(_)) && args.oracles.oracles.is_empty();
        let panel = match &mut panels[usize::from(needs_spirv_default)] {
            Some(panel) => panel,
            absent => absent.insert(Panel::start(&args.oracles.resolve_for(input.dialect, config)?)?),
        };
        let (ruling, opinions) = panel.hear(input);
        panel.check()?;
        let engines = panel.judges.iter().map(|judge| &judge.engine);
        let rows: Vec<(&Engine, &Opinion)> =
            engines.zip(&opinions).filter(|(engine, _)| engine.dialect_for(input.dialect).is_some()).collect();
        ensure!(!rows.is_empty(), "none of the oracles judges the format of {}", file.display());
        let diverges = opinions.iter().any(|opinion| opinion.diverges);
        let mut out = io::stdout().lock();
        if args.json {
            let mut line = explain::json(&ruling, input.dialect);
            (line["file"], line["diverges"], line["oracles"]) =
                (json!(file.display().to_string()), json!(diverges), to_json(&rows));
            writeln!(out, "{line}")?;
        } else {
            let mut lines = vec![file.display().to_string()];
            lines.extend(table(&ruling, input.dialect, &rows));
            panel.referee.rule(input);
            lines.extend(
                explain::lines(&ruling, input.dialect, &bytes, &mut panel.referee.validator).into_iter().skip(1),
            );
            lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        }
        Ok(Outcome::of(diverges || !matches!(ruling, Ruling::Valid)))
    });
    if args.oracles.oracles.is_empty() && !args.json {
        super::note("--oracles all asks every installed engine");
    }
    outcome
}

fn to_json(rows: &[(&Engine, &Opinion)]) -> Value {
    let entry = |(engine, Opinion { verdict, diverges, .. }): &(&Engine, &Opinion)| {
        let fields = json!({ "version": engine.version, "verdict": verdict.word(), "message": verdict.message(), "diverges": diverges });
        (engine.name.clone(), fields)
    };
    Value::Object(rows.iter().map(entry).collect::<Map<_, _>>())
}

fn table(ruling: &Ruling, dialect: Dialect, rows: &[(&Engine, &Opinion)]) -> Vec<String> {
    let ours = ruling.verdict();
    let message = if ours.message().is_empty() {
        explain::valid_note(dialect)
    } else {
        format!("{}: {}", ruling.class(), ours.message())
    };
    let mut cells = vec![[OUR_NAME.to_owned(), env!("CARGO_PKG_VERSION").to_owned(), ours.word().to_owned(), message]];
    for (engine, opinion) in rows {
        let verdict = format!("{}{}", opinion.verdict.word(), if opinion.diverges { " (diverges)" } else { "" });
        let mut message = opinion.verdict.message().to_owned();
        if let (Dialect::Wasm(own), true) = (opinion.dialect, opinion.ours.class() != ruling.class()) {
            message += &format!(" [under its own features, {own}, the module is {}]", opinion.ours.class());
        }
        cells.push([engine.name.clone(), engine.version.clone(), verdict, message]);
    }
    let [names, versions, verdicts] =
        [0, 1, 2].map(|column| cells.iter().map(|row| row[column].chars().count()).max().unwrap_or_default());
    let line = |[name, version, verdict, message]: &[String; 4]| {
        format!("  {name:names$}  {version:versions$}  {verdict:verdicts$}  {message}").trim_end().to_owned()
    };
    cells.iter().map(line).collect()
}
