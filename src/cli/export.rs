//! `export`: writes cases for another test runner.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::Outcome;
use super::options::FeatureOption;
use crate::engines::Registry;
use crate::report::Export;
use crate::text::printable;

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
        // The exported scripts have the names of the cases, and would replace them or be taken for more.
        let folder =
            if path.is_dir() { path.canonicalize() } else { path.canonicalize().map(|file| file.with_file_name("")) };
        let is_source = folder.is_ok_and(|folder| args.output.canonicalize().is_ok_and(|output| output == folder));
        ensure!(!is_source, "{} holds the cases themselves; export to another folder", args.output.display());
        export.add_cases(path, features)?;
    }
    if args.checklist {
        export.add_checklist(features);
    }
    export.problems.iter().for_each(super::print_error);
    if export.left_out > 0 {
        super::note(&format!("warning: only WebAssembly has this form; cases left out: {}", export.left_out));
    }
    ensure!(!export.is_empty(), "there is no WebAssembly module to export");
    if !args.oracles.is_empty() {
        let named: Vec<String> = args.oracles.iter().map(|name| name.trim().to_ascii_lowercase()).collect();
        let recorded = export.recorded_oracles();
        let others: Vec<String> = named.iter().filter(|name| !recorded.contains(*name)).cloned().collect();
        let mut engines = registry.resolve(&others)?;
        engines.retain(|engine| !recorded.contains(&engine.name));
        export.keep_diverging(|oracle| named.iter().any(|name| name == oracle || name == "all"), &engines)?;
    }
    let count = export.write(&args.output)?;
    writeln!(io::stdout(), "wrote {count} modules to {}", printable(&args.output.to_string_lossy()))?;
    ensure!(export.problems.is_empty(), "what could not be read is left out");
    Ok(Outcome::Fine)
}
