//! `fuzz`: runs a campaign.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use indicatif::ProgressBar;

use super::detached::until;
use super::job_summary::SummaryOption;
use super::options::{FeatureOption, GeneratorOptions, OracleOption};
use super::{Outcome, note, statistics, stop_on_signal, summary};
use crate::campaign::summary::Summary;
use crate::campaign::{Campaign, Event, FuzzLoop, GRACE, backend, feature_choice};
use crate::case::Case;
use crate::corpus::Store;
use crate::engines::{Registry, check_declared};
use crate::format::Format;
use crate::generate::{Generator, Plan, Shard, checklist};
use crate::interrupt::{Clock, Interrupt};
use crate::oracle::{Engine, Support};
use crate::report::bug_reports;
use crate::wasm::Features;

/// Between lines of progress in a log.
const LOG_SECONDS: u64 = 10;
/// The check of the engines' declared features gets a third of a timed run, up to this.
const LONGEST_CHECK: Duration = Duration::from_secs(60);

#[derive(Clone, Default, clap::Args)]
pub(super) struct Args {
    /// Stop after this long, such as 60s or 8h [default: on Ctrl-C]
    #[arg(long, value_name = "DURATION", value_parser = super::options::duration)]
    time: Option<Duration>,
    /// Stop after this many cases for each oracle, but never within the checklist. A seed then gives the same findings each time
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
    /// An oracle that is the same engine before a change. Only what it does not get wrong too is new
    #[arg(long, value_name = "NAME")]
    baseline: Option<String>,
    /// The folder of known cases, to which new ones are added
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// Do the Ith of N parts of a run; with one seed, the parts share no case
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print the summary as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    summary: SummaryOption,
    /// Also print what was generated, reached and known, and every finding
    #[arg(long, short)]
    verbose: bool,
}

impl Args {
    /// A timed run against one oracle, or a group of them.
    pub fn against(oracle: &str, time: Duration, jobs: Option<NonZeroUsize>, corpus: &Path) -> Args {
        let oracles = OracleOption { oracles: vec![oracle.to_owned()] };
        Args { time: Some(time), jobs, oracles, corpus: corpus.to_owned(), ..Args::default() }
    }
}

/// Starts and checks the engines.
fn engines(args: &mut Args, registry: &Registry, interrupt: &Interrupt) -> Result<Vec<Engine>> {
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
    let is_named =
        |engine: &Engine| args.oracles.oracles.iter().any(|name| name.trim().eq_ignore_ascii_case(&engine.name));
    let has_generator = |engine: &Engine| {
        named.iter().any(|generator| generator.format() == engine.format())
            || (named.is_empty() && engine.format() == Format::Wasm)
    };
    if let Some(engine) = engines.iter().find(|engine| is_named(engine) && !has_generator(engine)) {
        bail!(
            "the oracle {} is for {}, and none of these generators makes that: name one in --generators",
            engine.name,
            engine.format()
        );
    }
    // `all` stands for those that the generators can test.
    engines.retain(|engine| {
        has_generator(engine) && !args.baseline.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&engine.name))
    });
    ensure!(!engines.is_empty(), "none of the oracles is left to test with these generators");
    let patience = interrupt.within(args.time.map_or(LONGEST_CHECK, |time| (time / 3).min(LONGEST_CHECK)));
    for engine in &engines {
        check_declared(engine, &patience)?.iter().for_each(|warning| note(&format!("warning: {warning}")));
        if patience.is_due() && matches!(engine.support, Support::Declared(_)) {
            note(&format!("warning: no time to check all features of {0}; `wasm-verdict probe {0}` does", engine.name));
        }
    }
    Ok(engines)
}

/// The oracle that `--baseline` names, and the name of the one that it is an earlier build of.
fn baseline(name: &str, engines: &[Engine], registry: &Registry) -> Result<(Engine, String)> {
    let [baseline] = &registry.resolve(&[name.to_owned()])?[..] else { bail!("--baseline names one oracle") };
    let own: Vec<&Engine> =
        engines.iter().filter(|it| engines.len() == 1 || matches!(it.support, Support::Declared(_))).collect();
    let [changed] = own[..] else {
        bail!("--baseline needs to know which oracle has changed: name only that one in --oracles")
    };
    ensure!(baseline.format() == changed.format(), "the baseline {name} is for another format than {}", changed.name);
    Ok((baseline.clone(), changed.name.clone()))
}

/// A loop for each engine, and the inputs that are too large to mutate. Engines share a loop, and so the work of making
/// cases, if they take the same ones, and are either part of this program or of one family.
fn prepare(
    mut args: Args,
    seed: u64,
    registry: &Registry,
    interrupt: &Interrupt,
) -> Result<(Vec<FuzzLoop>, Vec<Case>)> {
    let engines = engines(&mut args, registry, interrupt)?;
    let baseline = args.baseline.as_ref().map(|name| baseline(name, &engines, registry)).transpose()?;
    let baseline_of =
        |engine: &Engine| baseline.clone().filter(|(_, changed)| *changed == engine.name).map(|(it, _)| it);
    let key = |engine: &Engine| {
        let family = (!engine.is_fast).then(|| engine.family.clone());
        (
            family,
            engine.format(),
            feature_choice(engine, args.features.features),
            backend(engine),
            baseline_of(engine).is_some(),
        )
    };
    let mut groups: Vec<Vec<Engine>> = Vec::new();
    for engine in engines {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&engine)) {
            Some(group) => group.push(engine),
            None => groups.push(vec![engine]),
        }
    }
    let ([inputs, large], mut loops) = (args.generators.read_inputs()?, Vec::new());
    for group in groups {
        let (_, format, choice, backend, _) = key(&group[0]);
        let generators: Vec<Generator> =
            args.generators.generators.iter().copied().filter(|it| it.format() == format).collect();
        let shard = args.shard.unwrap_or(Shard::WHOLE);
        let mut plan = Plan::new(&generators, choice, inputs.clone(), seed, shard)?.for_backend(backend, &large);
        plan.hosts = registry.hosts(&group)?;
        let swept =
            args.sweep_length.map(|length| plan.sweep_cases(length).context("there is no sweep")).transpose()?;
        let baseline = baseline_of(&group[0]);
        loops.push_mut(FuzzLoop::new(group, plan.within(swept.or(args.cases)))).baseline = baseline;
    }
    let dialect = |bytes: &[u8]| Format::of(bytes).dialect(args.features.features.unwrap_or(Features::ALL).into());
    Ok((loops, large.into_iter().map(|bytes| Case { dialect: dialect(&bytes), bytes, known_valid: None }).collect()))
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    run_until(args, registry, GRACE, stop_on_signal()?).map(|summary| Outcome::of(summary.has_found()))
}

pub(super) fn run_until(args: Args, registry: &Registry, grace: Duration, interrupt: Interrupt) -> Result<Summary> {
    let (clock, seed) = (Clock::default(), args.generators.seed());
    let budget = interrupt.within(args.time.map_or(Duration::MAX, |time| time.saturating_add(GRACE)));
    let own = (args.clone(), registry.clone(), budget.clone());
    let (loops, given) = until(&budget, move || prepare(own.0, seed, &own.1, &own.2))
        .context("the run ended before its oracles had started and its inputs were read, so nothing was tested")??;
    let names: Vec<&str> = loops.iter().flat_map(FuzzLoop::engines).map(|engine| engine.name.as_str()).collect();
    note(&format!("fuzzing against {} with --seed {seed}", names.join(", ")));
    let store = Store::open(&args.corpus)?;
    let (known, problems) = store.records();
    problems.iter().for_each(|problem| note(&format!("warning: {problem:#}")));
    let jobs = super::jobs(args.jobs);
    let campaign = Campaign {
        loops,
        given,
        registry: Some(registry),
        known,
        store,
        jobs,
        clock,
        time: args.time,
        grace,
        interrupt,
    };
    let (bar, mut logged) = (ProgressBar::new_spinner(), 0);
    let (summary, outcome) = campaign.run(&mut |event| match event {
        Event::Progress(progress) => {
            let (line, interval) = (summary::progress(progress), progress.moment.seconds as u64 / LOG_SECONDS);
            if io::stderr().is_terminal() {
                bar.set_message(line);
            } else if std::mem::replace(&mut logged, interval) != interval {
                note(&line);
            }
        }
        Event::Finding(finding) => bar.suspend(|| note(&summary::heading("new", finding))),
        Event::Warning(problem) => bar.suspend(|| note(&format!("warning: {problem:#}"))),
    });
    bar.finish_and_clear();
    let mut lines = if args.verbose { statistics::lines(&summary) } else { Vec::new() };
    lines.extend(summary::lines(&summary, &args.corpus, args.verbose));
    if args.json {
        summary::unrecorded(&summary, &args.corpus).iter().for_each(|advice| note(advice));
        writeln!(io::stdout(), "{}", serde_json::to_string(&summary)?)?;
    } else {
        super::print_lines(&lines)?;
    }
    args.summary.append("fuzz", &lines, outcome.as_ref().err(), || bug_reports(&args.corpus, &summary.findings))?;
    outcome.map(|()| summary)
}
