//! `generate`: writes modules for another tool.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Outcome;
use super::options::{FeatureOption, GeneratorOptions};
use crate::case::Dialect;
use crate::generate::{FeatureChoice, Shard};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How many modules to write
    #[arg(long, value_name = "N", default_value_t = 1000)]
    cases: usize,
    #[command(flatten)]
    generators: GeneratorOptions,
    #[command(flatten)]
    features: FeatureOption,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    // A file does not say what features it is for, so all have the same.
    let choice = FeatureChoice { most: args.features.features.unwrap_or_default(), varies: false };
    let plan = args.generators.plan(vec![choice], Shard::WHOLE)?;
    fs::create_dir_all(&args.output).with_context(|| format!("cannot create {}", args.output.display()))?;
    let cases = (0..)
        .map(|number| plan.batch(number))
        .flat_map(|batch| batch.cases.into_iter().map(move |case| (batch.generator, case)));
    for (nth, (generator, case)) in cases.take(args.cases).enumerate() {
        let extension = if let Dialect::Spirv(_) = case.dialect { "spv" } else { "wasm" };
        let path = args.output.join(format!("{nth:06}-{}.{extension}", generator.name()));
        fs::write(&path, case.bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    super::note(&format!("wrote {} modules to {} with --seed {}", args.cases, args.output.display(), plan.seed));
    Ok(Outcome::Fine)
}
