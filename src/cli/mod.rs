//! The command line. Each subcommand only parses and prints.

mod options;
mod oracles;
mod replay;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::config::Config;
use crate::text::printable;

/// Finds WebAssembly modules on which validators disagree, and shrinks each to one tiny case.
#[derive(Parser)]
#[command(name = "wasm-verdict", version, after_help = EXIT_STATUS)]
struct Cli {
    /// The configuration file [default: ./wasm-verdict.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 all is well; 1 a rejected module, a new divergence or a failed replay; \
                           2 the command could not do its job.";

#[derive(clap::Subcommand)]
enum Command {
    /// Check the corpus, or any .wast script, against the validators
    Replay(replay::Args),
    /// Show which engines are installed, and how to get the rest
    Oracles,
    /// Write the findings and the last run as a page
    Report(report::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// How a command ended that did its job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Fine,
    /// A rejected module, a divergence or a failed replay.
    Found,
}

fn run(cli: Cli) -> Result<Outcome> {
    let config = Config::load(cli.config.as_deref())?;
    match cli.command {
        Command::Oracles => oracles::run(&config),
        Command::Replay(args) => replay::run(args, &config),
        Command::Report(args) => report::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wasm-verdict", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Outcome::Fine)
        }
    }
}

fn print_error(error: &anyhow::Error) {
    let lines: Vec<String> = format!("{error:#}").lines().map(printable).collect();
    eprintln!("error: {}", lines.join("\n"));
}

/// The `wasm-verdict` program.
pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Found) => ExitCode::from(1),
        Err(error) => {
            // Whoever closed the pipe, such as `head`, has read enough.
            if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
                print_error(&error);
            }
            ExitCode::from(2)
        }
    }
}
