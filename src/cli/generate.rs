//! `generate`: writes modules for another tool.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Outcome;
use super::options::{FeatureOption, GeneratorOptions};
use crate::generate::{FeatureChoice, Plan, Shard, run};
use crate::interpret::{Bounds, Store};

const RANDOM_CASES: usize = 1000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many modules to write [default: 1000 random ones, after all of the checklist if --generators names it]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    #[command(flatten)]
    generators: GeneratorOptions,
    #[command(flatten)]
    features: FeatureOption,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    // A file does not say what features it is for, so all have the same.
    let choice = FeatureChoice { most: args.features.features.unwrap_or_default(), varies: false };
    let [inputs, _] = args.generators.read_inputs()?;
    let plan = Plan::new(&args.generators.generators, choice, inputs, args.generators.seed(), Shard::WHOLE)?;
    fs::create_dir_all(&args.output).with_context(|| format!("cannot create {}", args.output.display()))?;
    // Here the default mix is of the random generators alone.
    let checklist = if args.generators.generators.is_empty() { &[] } else { plan.checklist() };
    let probes = checklist.iter().map(|probe| (format!("checklist-{}", probe.name()), probe.case.clone()));
    let executions = if checklist.is_empty() { Vec::new() } else { run::checklist::probes(choice.most) };
    let probes = probes.chain(executions.iter().map(|probe| {
        let case = probe.case();
        let outcome =
            Store::new(Bounds::PORTABLE).run(&case.bytes).map_or("trap".to_owned(), |it| format!("result-{it}"));
        (format!("checklist-{}-{outcome}", probe.name()), case)
    }));
    let random = (plan.leading_batches()..plan.total_batches().unwrap_or(u64::MAX))
        .map(|number| plan.batch(number))
        .flat_map(|batch| batch.cases.into_iter().map(move |case| (batch.generator.name().to_owned(), case)));
    let mut written = 0;
    for (name, case) in
        probes.chain(random).take(args.cases.unwrap_or(checklist.len() + executions.len() + RANDOM_CASES))
    {
        let extension = case.dialect.format().binary_extension();
        let path = args.output.join(format!("{written:06}-{name}.{extension}"));
        fs::write(&path, case.bytes).with_context(|| format!("cannot write {}", path.display()))?;
        written += 1;
    }
    let seed = if plan.total_batches().is_none() { format!(" with --seed {}", plan.seed) } else { String::new() };
    super::note(&format!("wrote {written} modules to {}{seed}", args.output.display()));
    Ok(Outcome::Fine)
}
