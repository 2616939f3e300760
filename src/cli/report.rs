//! `report`: writes the corpus and the last run as a page.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Outcome;
use crate::report::Report;
use crate::text::printable;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder of cases
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// The page to write: HTML, or Markdown of the findings alone if its name ends in .md
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    let mut report = Report::read(&args.corpus)?;
    let is_markdown = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"));
    let page = if is_markdown { report.to_markdown() } else { report.render_html()? };
    for problem in &report.problems {
        super::note(&format!("warning: {problem}"));
    }
    fs::write(&args.output, page).with_context(|| format!("cannot write {}", args.output.display()))?;
    writeln!(io::stdout(), "wrote {}", printable(&args.output.to_string_lossy()))?;
    Ok(Outcome::Fine)
}
