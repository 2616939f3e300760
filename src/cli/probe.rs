//! `wasm-verdict probe`

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::Outcome;
use crate::config::OracleConfig;
use crate::engines::{Refusal, Registry, Survey};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Support};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The oracle, as in [oracle.NAME]
    name: String,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    let mut out = io::stdout().lock();
    let (engine, survey) = match survey(&args.name, registry) {
        Err(error) if args.json => {
            writeln!(out, "{:#}", json!({ "name": args.name, "wired": false, "error": format!("{error:#}") }))?;
            return Err(error);
        }
        found => found?,
    };
    let is_declared = matches!(engine.support, Support::Declared(_));
    let mismatch = survey.feature_mismatch().filter(|_| is_declared);
    // A built-in engine has its limits in its adapter, so what it rejects is a finding.
    let settings = registry.config.oracles.get(&engine.name).cloned().unwrap_or_default();
    let host = survey.host(settings.host.clone());
    let fails_to_load = survey.instantiation.iter().any(|step| step.verdict != "abstain");
    let is_outdated = mismatch.is_some() || fails_to_load || !survey.phrases().is_empty();
    let should_change = is_declared && (is_outdated || survey.false_rejections().next().is_some());
    let features = if is_declared { survey.best_features() } else { survey.declared }.shortest_list();
    let mut abstain = settings.abstain.clone();
    abstain.extend(survey.phrases().into_iter().filter(|_| is_declared).map(str::to_owned));
    let table = is_declared.then(|| {
        table(&engine.name, &features, OracleConfig { abstain: abstain.clone(), host: host.clone(), ..settings })
    });
    let has_failed = survey.features.iter().any(|support| !support.failed.is_empty());
    let warnings = if is_declared || has_failed { survey.warnings() } else { Vec::new() };
    let partial: Vec<_> = survey.features.iter().filter(|support| support.is_partial()).collect();

    if args.json {
        let report = json!({
            "name": engine.name, "version": engine.version, "wired": true, "should_change": should_change,
            "declared": survey.declared.shortest_list(), "features": features,
            "partial": partial.iter().map(|support| support.feature.name()).collect::<Vec<_>>(),
            "limits": survey.limits, "instantiation": survey.instantiation,
            "abstain": abstain, "host": host, "warnings": warnings, "toml": table,
        });
        writeln!(out, "{report:#}")?;
        return Ok(Outcome::of(should_change || has_failed));
    }
    let mut lines = vec![format!("{} (version {}) is wired right.", engine.name, engine.version), String::new()];
    lines.push(format!("Features: {features}"));
    lines.extend(mismatch.map(|mismatch| format!("  the configuration is wrong: {mismatch}")));
    lines.extend(partial.iter().map(|it| {
        format!("  {} is partial: it accepts {} of {} modules", it.feature, it.accepted, it.accepted + it.refused.len())
    }));
    lines.push(format!("Limits:{}", if survey.limits.is_empty() { " none found" } else { "" }));
    lines.extend(survey.limits.iter().map(|limit| match limit.largest {
        Some(largest) => describe(&format!("at most {largest} "), limit),
        None => describe("very many ", limit),
    }));
    lines.push(format!("Instantiation:{}", if survey.instantiation.is_empty() { " none that fails" } else { "" }));
    lines.extend(survey.instantiation.iter().map(|step| describe("it ", step)));
    lines.extend(warnings.iter().map(|warning| format!("warning: it {warning}")));
    if let Some(table) = table {
        let heading = match (is_outdated, should_change) {
            (true, _) => "The configuration should change:",
            (false, true) => {
                "The worker should change: make it answer `abstain` at those limits. The configuration stays:"
            }
            (false, false) => "The configuration is right:",
        };
        lines.extend(["", heading, ""].into_iter().chain(table.lines()).map(str::to_owned));
    }
    super::print_lines(&lines)?;
    Ok(Outcome::of(should_change || has_failed))
}

fn survey(name: &str, registry: &Registry) -> Result<(Engine, Survey)> {
    anyhow::ensure!(!["all", ""].contains(&&*name.trim().to_ascii_lowercase()), "name one oracle");
    let engine = registry.resolve(&[name.to_owned()])?.remove(0);
    let survey = Survey::of(&engine, true, &Interrupt::default())?;
    anyhow::ensure!(!survey.accepts_anything, "the oracle {name} accepts plainly invalid modules");
    Ok((engine, survey))
}

fn describe(prefix: &str, refusal: &Refusal) -> String {
    format!("  {prefix}{} ({})", refusal.name, format!("{} {}", refusal.verdict, refusal.message).trim_end())
}

/// The engine's whole table, to stand in place of the present one.
fn table(name: &str, features: &str, settings: OracleConfig) -> String {
    let list = |words: &[String]| toml::Value::from(words.to_vec());
    let keys = [
        ("worker", settings.worker.as_deref().map(list)),
        ("command", settings.command.as_deref().map(list)),
        (if settings.defines_oracle() { "features" } else { "# for Engine::new: features" }, Some(features.into())),
        ("version", settings.version.map(Into::into)),
        ("family", settings.family.map(Into::into)),
        ("timeout", settings.timeout.map(|time| humantime::format_duration(time).to_string().into())),
        ("memory", settings.memory.map(|bytes| format!("{}MiB", bytes as f64 / f64::from(1 << 20)).into())),
        ("abstain", (!settings.abstain.is_empty()).then(|| list(&settings.abstain))),
        ("runs", settings.runs.then_some(true.into())),
    ];
    let key = if name.contains('.') { format!("{name:?}") } else { name.to_owned() };
    let lines = keys.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
    let host = toml::Table::try_from(&settings.host).unwrap_or_default();
    let lines = lines.chain(host.iter().map(|(key, value)| format!("host.{key} = {value}\n")));
    format!("[oracle.{key}]\n{}", lines.collect::<String>())
}
