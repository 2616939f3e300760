//! `artifact`: turns what libFuzzer or ClusterFuzz saved into modules and cases.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Outcome, for_each_file, stop_on_signal};
use crate::case::Case;
use crate::corpus::{self, Added, Record, Store};
use crate::engines::Registry;
use crate::fuzzing::Target;
use crate::fuzzing::artifact::{Artifact, Results, Step, infer_target};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Inputs that a fuzz target saved. Except for `bytes`, it must be a target of this very version
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The target that saved them [default: the one in each file's name or folder]
    #[arg(long, value_name = "NAME")]
    target: Option<Target>,
    /// The engines to compare with [default: those of the target]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    oracles: Vec<String>,
    /// The folder of known cases, to which new ones are added
    #[arg(long, value_name = "DIR", default_value = "corpus")]
    corpus: PathBuf,
    /// A folder for the modules, and for the reduced cases, known or new
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// How long a validator may take over one module
    #[arg(long, value_name = "DURATION", default_value = "25s", value_parser = super::options::duration)]
    timeout: Duration,
}

impl Args {
    fn read(&self, file: &Path) -> Result<(Target, Vec<u8>)> {
        // Each step reads it anew, which a pipe would not bear.
        ensure!(fs::metadata(file)?.is_file(), "it is not a regular file");
        let input = fs::read(file)?;
        Ok((self.target.map_or_else(|| infer_target(file, &input), Ok)?, input))
    }
}

pub(super) fn run(args: Args, registry: &Registry) -> Result<Outcome> {
    if let Some(step) = Step::assigned()? {
        let (target, input) = args.read(args.files.get(step.place).context("the step is for no file")?)?;
        let engines = if args.oracles.is_empty() { target.engines(registry) } else { registry.resolve(&args.oracles) }?;
        // A module may be reduced more than once within one timeout.
        step.perform((target, &input), &engines, registry, &args.corpus, args.timeout / 4)?;
        return Ok(Outcome::Fine);
    }
    let (stop, mut places) = (stop_on_signal()?, 0..);
    let (corpus, output) = (Store::open(&args.corpus)?, args.output.as_deref().map(Store::open).transpose()?);
    for_each_file(&args.files, |file| {
        let place = places.next().unwrap_or_default();
        let mut keeper = Keeper { file, corpus: &corpus, output: output.as_ref(), shown: BTreeSet::new() };
        let outcome = args.read(file).and_then(|(target, input)| {
            keeper.take(&Artifact { place, target, input: &input, timeout: args.timeout, stop: &stop })
        });
        outcome.with_context(|| format!("cannot examine {}", file.display()))
    })
}

/// Writes and prints what one artifact holds.
struct Keeper<'a> {
    file: &'a Path,
    corpus: &'a Store,
    output: Option<&'a Store>,
    /// Signatures.
    shown: BTreeSet<String>,
}

impl Keeper<'_> {
    fn take(&mut self, artifact: &Artifact<'_>) -> Result<Outcome> {
        let cases = match artifact.unpack()? {
            Ok(cases) => cases,
            Err(finding) => return self.keep(&finding, true).map(Outcome::of),
        };
        let plural = if cases.len() == 1 { "" } else { "s" };
        super::print_lines([format!(
            "{}: {} module{plural} of {}",
            self.file.display(),
            cases.len(),
            artifact.target
        )])?;
        (1..).zip(&cases).try_for_each(|(number, case)| self.write_module(number, case))?;
        let mut has_found = false;
        for (nth, case) in cases.iter().enumerate() {
            let Results { new, known } = artifact.examine(nth, case)?;
            for (record, is_new) in new.iter().map(|new| (new, true)).chain(known.iter().map(|old| (old, false))) {
                has_found |= self.keep(record, is_new)?;
            }
        }
        if self.shown.is_empty() {
            super::print_lines([
                "nothing diverges, hangs or crashes: the fault is fixed, shows only in the target's own build, \
                 or the artifact is from another version",
            ])?;
        }
        Ok(Outcome::of(has_found))
    }

    fn write_module(&self, number: usize, case: &Case) -> Result<()> {
        let Some(output) = self.output else { return Ok(()) };
        let mut name = self.file.file_name().unwrap_or_default().to_owned();
        name.push(format!("-{number:02}.{}", case.dialect.format().binary_extension()));
        corpus::write_atomically(&output.dir().join(name), &case.bytes)
    }

    /// Returns whether the corpus has gained it.
    fn keep(&mut self, record: &Record, is_new: bool) -> Result<bool> {
        let added = is_new.then(|| self.corpus.add(record)).transpose()?;
        self.output.map(|output| output.add(record)).transpose()?;
        let heading = match &added {
            Some(Added::New(path)) => format!("new: {} in {}", record.signature, path.display()),
            _ => format!("known: {}", record.signature),
        };
        if self.shown.insert(record.signature.clone()) {
            super::print_lines([&*heading].into_iter().chain(record.to_text().lines()))?;
        }
        Ok(matches!(added, Some(Added::New(_))))
    }
}
