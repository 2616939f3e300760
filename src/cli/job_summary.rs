//! The option `--summary`, which adds a command's results to a Markdown file, such as the summary of a GitHub job.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::report::fenced;

/// GitHub shows no summary of more than 1 MiB.
const MOST_BYTES: usize = 400_000;

#[derive(Clone, Default, clap::Args)]
pub(super) struct SummaryOption {
    /// Append the results to this file as Markdown, for example to $GITHUB_STEP_SUMMARY
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
}

impl SummaryOption {
    /// Appends the `lines` that the command prints, its error if it has one, and as many of the `cases` as fit.
    pub fn append(
        &self,
        command: &str,
        lines: &[String],
        error: Option<&anyhow::Error>,
        cases: impl FnOnce() -> Vec<String>,
    ) -> Result<()> {
        let Some(path) = &self.summary else { return Ok(()) };
        let printed = error.map(|error| format!("error: {error:#}\n")).unwrap_or_default() + &lines.join("\n");
        let mut text = format!(
            "# wasm-verdict {command}\n\n{}\n",
            fenced("text", &printed[..printed.floor_char_boundary(MOST_BYTES)])
        );
        for case in cases() {
            if text.len() + case.len() < MOST_BYTES {
                text += &format!("\n#{case}\n");
            }
        }
        let file = File::options().create(true).append(true).open(path);
        file.and_then(|mut file| writeln!(file, "{text}")).with_context(|| format!("cannot write {}", path.display()))
    }
}
