//! `features`: what a module needs.

use std::path::PathBuf;

use anyhow::Result;

use super::{Outcome, for_each_file};
use crate::{corpus, format};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Modules: binary, text, a corpus case, SPIR-V, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    for_each_file(&args.files, |file| {
        let (bytes, _) = corpus::read_module(file)?;
        let needs = format::requirements(&bytes);
        let (Ok(text) | Err(text)) = &needs;
        // A lone list can go straight to --features.
        let name = if args.files.len() == 1 && needs.is_ok() { String::new() } else { format!("{}: ", file.display()) };
        super::print_lines(text.lines().map(|line| format!("{name}{line}")))?;
        Ok(Outcome::of(needs.is_err()))
    })
}
