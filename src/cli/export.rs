//! `export`: writes cases for another test runner.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Outcome;
use super::options::FeatureOption;
use crate::engines::Registry;
use crate::report::Export;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Cases, .wast scripts, or folders of them [default: corpus, or none with --checklist]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Write the checklist for --features: for each rule, modules that just keep it and that just break it
    #[arg(long)]
    checklist: bool,
    /// Write a valid module unchanged, as a `module definition`, which a runner does not instantiate. wabt 1.0.39 cannot read that
    #[arg(long)]
    definitions: bool,
    /// Write only the modules on which one of these engines diverges
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    oracles: Vec<String>,
    #[command(flatten)]
    features: FeatureOption,
}

pub(super) fn run(mut args: Args, registry: &Registry) -> Result<Outcome> {
    let (mut export, features) = (Export::default(), args.features.features.unwrap_or_default());
    if args.paths.is_empty() && !args.checklist {
        args.paths.push("corpus".into());
    }
    for path in &args.paths {
        export.add_cases(path, features, &args.output)?;
    }
    if args.checklist {
        export.add_checklist(features);
    }
    export.problems.iter().for_each(super::print_error);
    if export.left_out > 0 {
        super::note(&format!("warning: only WebAssembly has this form; cases left out: {}", export.left_out));
    }
    ensure!(!export.is_empty(), "there is no WebAssembly module to export");
    let named: Vec<String> = args.oracles.iter().map(|name| name.trim().to_ascii_lowercase()).collect();
    if !named.is_empty() {
        let recorded = export.recorded_oracles();
        let others: Vec<String> = named.iter().filter(|name| !recorded.contains(*name)).cloned().collect();
        let mut engines = registry.resolve(&others)?;
        engines.retain(|engine| !recorded.contains(&engine.name));
        export.keep_diverging(|oracle| named.iter().any(|name| name == oracle || name == "all"), &engines)?;
    }
    if !args.definitions {
        export.sharpen(&named, registry)?.iter().for_each(|warning| super::note(&format!("warning: {warning}")));
    }
    let count = export.write(&args.output, args.definitions)?;
    super::print_lines([format!("wrote {count} modules to {}", args.output.display())])?;
    ensure!(export.problems.is_empty(), "what could not be read is left out");
    Ok(Outcome::Fine)
}
