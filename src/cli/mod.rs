//! The command line. Each subcommand only parses and prints.

mod artifact;
mod compare;
mod detached;
mod explain;
mod export;
mod features;
mod fuzz;
mod generate;
mod job_summary;
mod options;
mod oracles;
mod overnight;
mod probe;
mod reduce;
mod replay;
mod report;
mod statistics;
mod summary;
mod validate;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser};

use crate::config::Config;
use crate::engines::{Registry, serve_if_asked};
use crate::interrupt::Interrupt;
use crate::oracle::Engine;
use crate::text::{note, printable};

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
    /// Validate modules with the in-house validator
    Validate(validate::Args),
    /// Print the smallest feature set under which a module is valid
    Features(features::Args),
    /// Show each engine's verdict on a module, and the rule that decides it
    Compare(compare::Args),
    /// Generate modules, compare verdicts, and keep one reduced case for each cause of divergence
    Fuzz(fuzz::Args),
    /// In a checkout: run the cargo-fuzz targets and a campaign side by side, and write the report
    Overnight(overnight::Args),
    /// Write generated modules to a folder
    Generate(generate::Args),
    /// Shrink a module on which an oracle diverges
    Reduce(reduce::Args),
    /// Turn an input that libFuzzer or ClusterFuzz saved into its modules and reduced cases
    Artifact(artifact::Args),
    /// Check the corpus, or any .wast script, against the validators
    Replay(replay::Args),
    /// Install the built-in engines, each at a pinned version
    #[cfg(unix)]
    Install {
        /// v8, spidermonkey, jsc, wabt, binaryen, spirv-val, wasmi, tinywasm or cranelift [default: all]
        #[arg(value_name = "ENGINE")]
        engines: Vec<String>,
    },
    /// Show which engines are installed, and how to get the rest
    Oracles,
    /// Check that an engine is wired right, and print what its configuration should say
    Probe(probe::Args),
    /// Write the findings and the last run as a page
    Report(report::Args),
    /// Write cases as plain .wasm and .wast files, for any other test runner
    Export(export::Args),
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

impl Outcome {
    fn of(has_found: bool) -> Outcome {
        if has_found { Outcome::Found } else { Outcome::Fine }
    }
}

/// A file that cannot be read is reported, and does not keep the others from their results.
fn for_each_file(files: &[PathBuf], mut handle: impl FnMut(&Path) -> Result<Outcome>) -> Result<Outcome> {
    let (mut has_found, mut failures) = (false, 0);
    for file in files {
        match handle(file) {
            Ok(outcome) => has_found |= outcome == Outcome::Found,
            Err(error) if files.len() == 1 || is_broken_pipe(&error) => return Err(error),
            Err(error) => {
                print_error(&error);
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of the {} files have no result", files.len());
    Ok(Outcome::of(has_found))
}

/// The rows of a table as indented lines.
fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or_default();
    let cells = |row: &Vec<String>| String::from_iter((0..row.len()).map(|at| format!("  {:1$}", row[at], width(at))));
    rows.iter().map(|row| cells(row).trim_end().to_owned()).collect()
}

fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// An interrupt that Ctrl-C and SIGTERM raise.
fn stop_on_signal() -> Result<Interrupt> {
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    ctrlc::set_handler(move || raised.raise())?;
    Ok(interrupt)
}

fn run(cli: Cli, linked: Vec<Engine>) -> Result<Outcome> {
    let registry = Registry::new(Config::load(cli.config.as_deref())?, linked);
    match cli.command {
        Command::Validate(args) => validate::run(args),
        Command::Features(args) => features::run(args),
        Command::Compare(args) => compare::run(args, &registry),
        Command::Fuzz(args) => fuzz::run(args, &registry),
        Command::Overnight(args) => overnight::run(args, &registry),
        Command::Generate(args) => generate::run(args),
        Command::Reduce(args) => reduce::run(args, &registry),
        Command::Artifact(args) => artifact::run(args, &registry),
        Command::Probe(args) => probe::run(args, &registry),
        #[cfg(unix)]
        Command::Install { engines } => crate::engines::install(&engines).map(|()| Outcome::Fine),
        Command::Oracles => oracles::run(&registry),
        Command::Replay(args) => replay::run(args, &registry),
        Command::Report(args) => report::run(args),
        Command::Export(args) => export::run(args, &registry),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "wasm-verdict", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Outcome::Fine)
        }
    }
}

/// The lines may hold text from a module, a file name or an engine.
fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    lines.into_iter().try_for_each(|line| writeln!(io::stdout(), "{}", printable(line.as_ref())))
}

fn print_error(error: &anyhow::Error) {
    format!("error: {error:#}").lines().for_each(note);
}

/// Whoever closed the pipe, such as `head`, has read enough, and needs no message.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// The `wasm-verdict` command line, with `engines` as further oracles that take part by default.
///
/// Call it from the `main` of a small program of your own; [`Engine::new`] shows how to make an engine.
///
/// On Unix the engines run in copies of the program, so that a hang or an abort is a finding like any other. Whatever
/// `main` does before this call, each copy does too.
pub fn main_with(engines: impl IntoIterator<Item = Engine>) -> ExitCode {
    let linked: Vec<Engine> = engines.into_iter().collect();
    let served = serve_if_asked(&linked).map(|served| served.map(|()| Outcome::Fine));
    match served.unwrap_or_else(|| run(Cli::parse(), linked)) {
        Ok(Outcome::Fine) => ExitCode::SUCCESS,
        Ok(Outcome::Found) => ExitCode::from(1),
        Err(error) => {
            if !is_broken_pipe(&error) {
                print_error(&error);
            }
            ExitCode::from(2)
        }
    }
}
