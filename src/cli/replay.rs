//! `replay`: checks cases and `.wast` scripts.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::Outcome;
use super::job_summary::SummaryOption;
use super::options::{FeatureOption, OracleOption};
use crate::corpus::Status;
use crate::engines::Registry;
use crate::oracle::OUR_NAME;
use crate::replay::{FileOutcome, Replay, replay};
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Cases, .wast scripts, or folders of them
    #[arg(value_name = "PATH", default_value = "corpus")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    oracles: OracleOption,
    #[command(flatten)]
    features: FeatureOption,
    /// Take the divergences that have gone out of their cases, migrate outdated cases, and record what each case covers
    #[arg(long)]
    update: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    summary: SummaryOption,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    let engines = args.oracles.resolve(registry)?;
    let mut replay = replay(&args.paths, &engines, args.features.features.unwrap_or_default())?;
    if args.update {
        replay.update();
        replay.update_records(&engines, args.features.features, &registry.config.known)?;
    }
    let troubled = || replay.files.iter().filter_map(|file| Some((&file.file, file.problem.as_ref()?)));
    for (file, problem) in troubled() {
        problem.lines().for_each(|line| super::note(&format!("error: {file}: {line}")));
    }
    let problems = troubled().count();
    let lines = if args.json { vec![serde_json::to_string(&replay)?] } else { describe(&replay) };
    // Neither output is lost because the other fails.
    let printed = writeln!(io::stdout(), "{}", lines.join("\n"));
    if let Some(path) = &args.junit {
        fs::write(path, replay.to_junit()?).with_context(|| format!("cannot write {}", path.display()))?;
    }
    args.summary.append("replay", &describe(&replay), None, Vec::new)?;
    printed?;
    ensure!(problems == 0, "{} could not be read or updated", counted(problems, "file"));
    if replay.failures == 0 && replay.modules > 0 {
        check_oracles(&replay, &args.oracles.oracles)?;
    }
    Ok(Outcome::of(replay.failures > 0))
}

/// A pass must mean that the oracles which the user asked for gave their verdicts.
fn check_oracles(replay: &Replay, named: &[String]) -> Result<()> {
    if named.is_empty() {
        return Ok(());
    }
    let was_asked = replay.oracles.values().any(|tally| tally.judged > 0 || !tally.abstentions.is_empty());
    ensure!(was_asked, "none of the oracles reads the format of these cases");
    for (oracle, tally) in &replay.oracles {
        if let Some(silence) = tally.silence(named.iter().any(|name| name.trim().eq_ignore_ascii_case(oracle))) {
            bail!("the oracle {oracle} {silence}");
        }
    }
    Ok(())
}

fn describe(replay: &Replay) -> Vec<String> {
    let mut lines: Vec<String> = replay.files.iter().flat_map(describe_file).collect();
    for (oracle, tally) in &replay.oracles {
        let abstained: usize = tally.abstentions.values().sum();
        let mut line = format!("{oracle}: judged {}, abstained on {abstained}", tally.judged);
        if replay.calls > 0 {
            line += &format!("; ran {} and skipped {}", counted(tally.calls, "call"), replay.calls - tally.calls);
        }
        lines.push(line);
        if tally.uncovered_probes > 0 {
            lines.push(format!(
                "{oracle}: it is wrong on {} of the checklist that no case covers; `fuzz` reports them",
                counted(tally.uncovered_probes as usize, "probe")
            ));
        }
    }
    let interpreted = &replay.interpreted;
    if interpreted.ran + interpreted.skipped > 0 {
        let reasons = interpreted.reasons.iter().map(|(reason, count)| format!("; skipped {count}, because {reason}"));
        lines.push(format!(
            "{OUR_NAME}: interpreted {}{}",
            counted(interpreted.ran, "assertion"),
            reasons.collect::<String>()
        ));
    }
    let mut totals = vec![
        format!("{} in {}", counted(replay.modules, "module"), counted(replay.files.len(), "file")),
        counted(replay.failures, "failure"),
        counted(replay.files.iter().map(|file| file.known.len()).sum(), "known divergence"),
    ];
    let of_proposals: usize = replay.files.iter().flat_map(|file| file.skipped_proposals.values()).sum();
    if replay.skipped > of_proposals {
        totals.push(format!("{} skipped", counted(replay.skipped - of_proposals, "text-format test")));
    }
    if of_proposals > 0 {
        totals.push(format!("{} of other proposals skipped", counted(of_proposals, "module")));
    }

    lines.push(totals.join(", "));
    lines.iter().map(|line| printable(line)).collect()
}

fn describe_file(file: &FileOutcome) -> Vec<String> {
    let mut lines: Vec<String> = file.failure_lines().map(|line| format!("FAIL {line}")).collect();
    let sequel = if file.updated { "the case is updated" } else { "--update records that" };
    lines.extend(file.gone.keys().map(|oracle| format!("gone {}: {oracle} no longer diverges; {sequel}", file.file)));
    if let Some(reason) = &file.outdated {
        let sequel = if file.updated { "the case is migrated" } else { "--update migrates it" };
        lines.push(format!("outdated {}: {reason}; {sequel}", file.file));
    }
    lines.extend(file.record_lines());
    for (proposal, &count) in &file.skipped_proposals {
        let modules = counted(count, "module");
        lines.push(format!("skip {}: {modules} of the {proposal} proposal, which wasm-verdict lacks", file.file));
    }
    if file.status == Some(Status::Open) {
        lines.push(format!("open {}: the assertion is yet to be checked against the specification", file.file));
    }
    lines
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
