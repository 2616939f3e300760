//! `report`: writes the corpus and the last run as a page.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Outcome;
use crate::corpus::write_atomically;
use crate::report::Report;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder of cases
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// The page to write: HTML, or a Markdown table of the findings if its name ends in .md
    #[arg(short, long, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    /// In Markdown, follow the table with each case in full
    #[arg(long)]
    details: bool,
}

pub(super) fn run(args: Args) -> Result<Outcome> {
    let mut report = Report::read(&args.corpus)?;
    let is_markdown = args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("md"));
    let folder = args.output.parent().unwrap_or(Path::new("."));
    let page = if is_markdown { report.to_markdown(folder, args.details) } else { report.render_html()? };
    for problem in &report.problems {
        super::note(&format!("warning: {problem}"));
    }
    write_atomically(&args.output, page.as_bytes())?;
    super::print_lines([format!("wrote {}", args.output.display())])?;
    Ok(Outcome::Fine)
}
