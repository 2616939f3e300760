//! `overnight`: runs the cargo-fuzz targets and a campaign side by side, unattended.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf, absolute};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Outcome, fuzz, note, print_error, print_lines, stop_on_signal};
use crate::campaign::summary as campaign;
use crate::corpus::{Store, records_in};
use crate::engines::{Missing, Registry};
use crate::fuzzing::Target;
use crate::overnight::{Failure, Overnight, Summary, Totals};
use crate::report::Report;

/// How long a campaign may take after its time to finish its checklist and its findings. Nobody waits for it, so this
/// only bounds an engine that is too slow to be tested.
const TIME_TO_FINISH: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub(super) struct Args {
    /// How long to fuzz, such as 90s or 1h30m, not counting the build and the tidying up
    #[arg(default_value = "8h", value_parser = super::options::duration)]
    duration: Duration,
    /// The checkout of wasm-verdict whose targets are run. It must be of this version
    #[arg(long, value_name = "DIR", default_value = ".")]
    checkout: PathBuf,
    /// Where the cases are kept [default: $WASM_VERDICT_CORPUS, or the checkout's corpus/]
    #[arg(long, value_name = "DIR")]
    corpus: Option<PathBuf>,
    /// The page to write [default: the checkout's report.html]
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// For libFuzzer's corpora and artifacts, and the logs [default: the checkout's fuzz/overnight/]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// The targets; wasmtime_compile builds Cranelift
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "dead_code,mutate,bytes,laws,large,tree,smith,spirv,run"
    )]
    targets: Vec<Target>,
    /// The cores to use [default: all]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Build the targets with AddressSanitizer, which needs nightly Rust and is several times slower
    #[arg(long)]
    asan: bool,
}

/// With their signatures.
fn case_files(corpus: &Path) -> BTreeMap<PathBuf, String> {
    records_in(corpus).0.into_iter().map(|(path, record)| (path, record.header.signature)).collect()
}

/// Each installed oracle behind the validator has a turn, since they are too heavy to run all at once. The validators
/// come last, so that the report shows their run. A campaign that fails has no summary.
fn campaigns(
    night: &Overnight,
    registry: &Registry,
    time: Duration,
    jobs: Option<NonZeroUsize>,
) -> Vec<Option<campaign::Summary>> {
    let (started, mut summaries) = (Instant::now(), Vec::new());
    let against = |oracle: &str, time| {
        let campaign = fuzz::Args::against(oracle, time, jobs, &night.corpus);
        fuzz::run_until(campaign, registry, TIME_TO_FINISH, night.stop.clone())
    };
    if let Some(turn) = backend_turn(time, registry.backend_names().len()) {
        for name in registry.backend_names().into_iter().take_while(|_| !night.stop.is_raised()) {
            match against(name, turn) {
                Err(error) if error.is::<Missing>() => note(&format!("{name} is not installed, and is left out")),
                Err(_) if night.stop.is_raised() => {}
                summary => summaries.push(summary.inspect_err(print_error).ok()),
            }
        }
    } else {
        note("the run is too short for the oracles behind the validator, which are left out");
    }
    if summaries.is_empty() || !night.stop.is_raised() {
        let left = time.saturating_sub(started.elapsed()).max(time / 2);
        summaries.push(against("all", left).inspect_err(print_error).ok());
    }
    summaries
}

/// They share a quarter of the time. None if that would mostly go into starting them.
fn backend_turn(time: Duration, backends: usize) -> Option<Duration> {
    (time / 4).checked_div(backends as u32).filter(|turn| *turn >= Duration::from_secs(20))
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    ensure!(!args.duration.is_zero(), "the duration must be more than zero");
    let checkout = absolute(&args.checkout)?;
    let path = |given: Option<PathBuf>, default: &str| given.map_or(Ok(checkout.join(default)), absolute);
    let from_variable = std::env::var_os("WASM_VERDICT_CORPUS").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let (corpus, report) = (path(args.corpus.or(from_variable), "corpus")?, path(args.report, "report.html")?);
    let work = path(args.work, "fuzz/overnight")?;
    let night =
        Overnight { checkout, corpus, work, targets: args.targets, has_asan: args.asan, stop: stop_on_signal()? };
    note(&format!("building the targets; the logs are in {}", night.work.join("logs").display()));
    night.build()?;
    let (before, cores) = (case_files(Store::open(&night.corpus)?.dir()), super::jobs(args.jobs));

    // Half the cores go to the campaign and its engines.
    let jobs = NonZeroUsize::new((cores / 2).max(1));
    let (mut problems, campaigns) = thread::scope(|scope| {
        let campaigns = scope.spawn(|| campaigns(&night, registry, args.duration, jobs));
        (night.fuzz(args.duration, cores.div_ceil(2)), campaigns.join().unwrap_or(vec![None]))
    });
    problems.extend(campaigns.iter().any(Option::is_none).then(|| anyhow!("a campaign failed; see above")));
    if !night.stop.is_raised() {
        note("compacting libFuzzer's corpora and reducing its artifacts");
    }
    let (failures, more_problems) = night.tidy();
    problems.extend(more_problems);
    let mut new = case_files(&night.corpus);
    new.retain(|path, _| !before.contains_key(path));
    let targets = night.targets.iter().map(|&target| (target.to_string(), night.totals(target))).collect();
    let mut summary =
        Summary { targets, failures, new_signatures: new.values().cloned().collect(), ..Summary::default() };
    let has_found = campaigns.iter().flatten().any(campaign::Summary::has_found);
    campaigns.into_iter().flatten().for_each(|campaign| summary.add(campaign));
    let page = summary
        .save(&night.corpus)
        .and_then(|()| Ok(fs::write(&report, Report::read(&night.corpus)?.render_html()?)?))
        .with_context(|| format!("cannot write {}", report.display()));
    let left = night.artifacts_left();
    if night.stop.is_raised() {
        note(&format!("stopped; artifacts left for the next run: {left}"));
    }
    let mut lines = lines(&summary, &night.corpus, new.keys());
    match page {
        Ok(()) => lines.extend([String::new(), format!("the report is {}", report.display())]),
        Err(problem) => problems.push(problem),
    }
    print_lines(&lines)?;
    problems.iter().for_each(print_error);
    ensure!(problems.is_empty(), "a part of the run failed");
    Ok(Outcome::of(!new.is_empty() || left > 0 || has_found))
}

fn lines<'a>(summary: &Summary, corpus: &Path, new: impl Iterator<Item = &'a PathBuf>) -> Vec<String> {
    let mut lines = Vec::new();
    for (target, Totals { modules, seconds, artifacts }) in &summary.targets {
        lines.push(format!("{target:21} {modules:12} modules in {seconds:6} s, {artifacts} artifacts"));
    }
    lines.extend(summary.oracles.iter().map(|(oracle, modules)| format!("{oracle:21} {modules:12} modules")));
    lines.extend(super::summary::findings(&summary.aside, usize::MAX));
    lines.extend(super::summary::unrecorded(&summary.aside, corpus));
    for Failure { target, cause, artifact, log } in &summary.failures {
        lines.push(format!("{target} still fails on {}: it {cause}; see {}", artifact.display(), log.display()));
    }
    lines.extend(["", "new cases:"].map(String::from));
    lines.extend(summary.new_signatures.is_empty().then(|| "none".to_owned()));
    lines.extend(new.map(|path| path.display().to_string()));
    lines
}
