//! `fuzz`: runs a campaign.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::options::{FeatureOption, GeneratorOptions, OracleOption};
use super::{Outcome, note, stop_on_signal, summary};
use crate::campaign::detached::until;
use crate::campaign::summary::Summary;
use crate::campaign::{Campaign, Event, GRACE, feature_choices};
use crate::case::Case;
use crate::corpus::Store;
use crate::engines::{Registry, check_declared};
use crate::format::Format;
use crate::generate::{Generator, Plan, Shard, checklist};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Support};
use crate::text::printable;

/// Between lines of progress in a log.
const LOG_SECONDS: u64 = 10;
/// The check of the engines' declared features gets a third of a timed run, up to this.
const LONGEST_CHECK: Duration = Duration::from_secs(60);

#[derive(Clone, Default, clap::Args)]
pub(super) struct Args {
    /// Stop after this long, such as 60s or 8h [default: on Ctrl-C]
    #[arg(long, value_name = "DURATION", value_parser = super::options::duration)]
    time: Option<Duration>,
    /// Stop after this many cases. Every oracle then gets them all, and a seed gives the same findings each time
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Run only the sweep, and stop when it has covered all sequences of up to N instructions
    #[arg(long, value_name = "N", conflicts_with = "cases")]
    sweep_length: Option<u32>,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    generators: GeneratorOptions,
    #[command(flatten)]
    oracles: OracleOption,
    #[command(flatten)]
    features: FeatureOption,
    /// The folder of known cases, to which new ones are added
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// Do the Ith of N parts of a run; with one seed, the parts share no case
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the summary as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    /// A timed run against one oracle, or a group of them.
    pub fn against(oracle: &str, time: Duration, jobs: Option<NonZeroUsize>, corpus: &Path) -> Args {
        let oracles = OracleOption { oracles: vec![oracle.to_owned()] };
        Args { time: Some(time), jobs, oracles, corpus: corpus.to_owned(), ..Args::default() }
    }
}

/// Starts and checks the engines, and reads the inputs.
fn prepare(mut args: Args, registry: &Registry, interrupt: &Interrupt) -> Result<(Vec<Engine>, Plan, Vec<Case>)> {
    let named = &mut args.generators.generators;
    if args.sweep_length.is_some() {
        ensure!(
            named.iter().all(|&generator| generator == Generator::Sweep),
            "--sweep-length goes with no generator but the sweep"
        );
        *named = vec![Generator::Sweep];
    }
    let common =
        |formats: Vec<Format>| formats.first().copied().filter(|first| formats.iter().all(|format| format == first));
    let format = common(named.iter().map(|generator| generator.format()).collect());
    if named.is_empty() || named.contains(&Generator::Checklist) {
        std::thread::spawn(checklist::build_ahead);
    }
    let mut engines = args.oracles.resolve_for(format.unwrap_or_default(), registry)?;
    if named.is_empty() {
        named.extend(common(engines.iter().map(Engine::format).collect()).and_then(Generator::only_one_for));
    }
    let makes = |format| {
        named.iter().any(|generator| generator.format() == format) || (named.is_empty() && format == Format::Wasm)
    };
    engines.retain(|engine| makes(engine.format()));
    ensure!(!engines.is_empty(), "none of the oracles is for the format that these generators make");
    let patience = interrupt.within(args.time.map_or(LONGEST_CHECK, |time| (time / 3).min(LONGEST_CHECK)));
    for engine in &engines {
        check_declared(engine, &patience)?.iter().for_each(|warning| note(&format!("warning: {warning}")));
        if patience.is_due() && matches!(engine.support, Support::Declared(_)) {
            note(&format!("warning: no time to check all features of {0}; `wasm-verdict probe {0}` does", engine.name));
        }
    }
    let choices = feature_choices(&engines, args.features.features);
    let (mut plan, large) = args.generators.plan_and_large_inputs(choices, args.shard.unwrap_or(Shard::WHOLE))?;
    plan.hosts = registry.hosts(&engines)?;
    // A timed run gives them a thread of their own.
    if plan.is_default_mix && args.cases.is_some() && engines.iter().any(Engine::runs) {
        plan.add_to_mix(Generator::Run);
    }
    for engine in &engines {
        // Two are loaded now, or the time for that would make the engine seem slow.
        let installed =
            engine.stages.references.as_ref().map(|all| all.iter().filter(|it| it.is_some()).take(2).count());
        if installed == Some(0) {
            let advice = "only dead code's effect on its results is checked; scripts/install-engines.sh wasmi v8";
            note(&format!("warning: no reference is installed for {}, so {advice} adds two", engine.name));
        }
    }
    let case = |bytes: Vec<u8>| {
        let dialect = Format::of(&bytes).dialect(plan.features().into());
        Case { bytes, dialect, known_valid: None }
    };
    let given = large.into_iter().map(case).collect();
    Ok((engines, plan, given))
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    run_until(args, registry, stop_on_signal()?).map(|summary| Outcome::of(summary.has_found()))
}

/// A campaign with a thread that does not stop is left behind, so that the caller can go on.
pub(super) fn run_until(args: Args, registry: &Registry, interrupt: Interrupt) -> Result<Summary> {
    let ((end, ended), registry) = (channel(), registry.clone());
    thread::Builder::new().spawn(move || _ = end.send(campaign(args, &registry, interrupt, &end)))?;
    ended.recv().context("a bug in wasm-verdict ended the run; see the panic above")?
}

/// If a thread does not stop, this never returns, and the outcome goes to `when_stuck`.
fn campaign(
    args: Args,
    registry: &Registry,
    interrupt: Interrupt,
    when_stuck: &Sender<Result<Summary>>,
) -> Result<Summary> {
    let started = Instant::now();
    let budget = interrupt.within(args.time.map_or(Duration::MAX, |time| time.saturating_add(GRACE)));
    let own = (args.clone(), registry.clone(), budget.clone());
    let (engines, plan, given) = until(&budget, move || prepare(own.0, &own.1, &own.2))
        .context("the run ended before its oracles had started and its inputs were read, so nothing was tested")??;
    let cases = args
        .sweep_length
        .map(|length| plan.sweep_cases(length).context("there is no sweep"))
        .transpose()?
        .or(args.cases);
    let names: Vec<&str> = engines.iter().map(|engine| engine.name.as_str()).collect();
    note(&format!("fuzzing against {} with --seed {}", names.join(", "), plan.seed));
    let campaign = Campaign {
        plan: plan.within(cases),
        given,
        is_shard: args.shard.is_some(),
        engines,
        registry: Some(registry),
        known: None,
        store: Store::open(&args.corpus)?,
        jobs: super::jobs(args.jobs),
        started,
        time: args.time,
        cases,
        interrupt,
    };

    let (bar, logged) = (ProgressBar::new_spinner(), AtomicU64::new(0));
    let conclude = |summary: &Summary, outcome: Result<()>| {
        bar.finish_and_clear();
        let lines = if args.json {
            vec![serde_json::to_string(summary)?]
        } else {
            summary::lines(summary).iter().map(|line| printable(line)).collect()
        };
        writeln!(io::stdout(), "{}", lines.join("\n"))?;
        outcome.map(|()| summary.clone())
    };
    let (summary, outcome) = campaign.run(&|event| match event {
        Event::Progress(progress) => {
            let (line, interval) = (summary::progress(progress), progress.moment.seconds as u64 / LOG_SECONDS);
            if io::stderr().is_terminal() {
                bar.set_message(line);
            } else if logged.swap(interval, Ordering::Relaxed) != interval {
                note(&line);
            }
        }
        Event::Finding(finding) => bar.suspend(|| note(&summary::heading("new", finding))),
        Event::Warning(problem) => bar.suspend(|| note(&format!("warning: {problem:#}"))),
        Event::Stuck(summary, outcome) => {
            let _ = when_stuck.send(conclude(summary, outcome));
            loop {
                thread::park();
            }
        }
    })?;
    conclude(&summary, outcome)
}
