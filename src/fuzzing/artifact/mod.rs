//! Turns a fuzzer's artifact, the input that it saved on a failure, into modules and reduced cases.
//!
//! An artifact may hang or kill whatever validates it. So each step runs in a copy of this process, started with the
//! same arguments. The copy writes its current stage and the cases that it finds to a shared folder.

mod step;
mod supervise;

use crate::interrupt::Interrupt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;

pub(crate) use step::Step;

use self::supervise::{Death, Ending};
use super::Target;
use crate::campaign::recorder::base_record;
use crate::case::Case;
use crate::corpus::{Assertion, Header, Record};
use crate::oracle::{InHouse, OUR_NAME};
use crate::wasm::{self, Features};

/// The fuzzers name the target in the file's name, or in a folder at most this far above it.
const NAMING_FOLDERS: usize = 3;

pub(crate) fn infer_target(path: &Path, input: &[u8]) -> Result<Target> {
    let path = std::path::absolute(path)?;
    let names = path.iter().rev().take(1 + NAMING_FOLDERS).filter_map(|name| name.to_str());
    let named = names.flat_map(|name| name.split(['-', '.'])).find_map(|word| Target::from_str(word, false).ok());
    named
        .or(input.starts_with(b"\0asm").then_some(Target::Bytes))
        .context("its path does not say which target it is from: name that with --target")
}

/// The cases that one step found.
#[derive(Default)]
pub(crate) struct Results {
    pub new: Vec<Record>,
    pub known: Vec<Record>,
}

/// One artifact file that was named on the command line.
pub(crate) struct Artifact<'a> {
    /// The file's index among those on the command line.
    pub place: usize,
    pub target: Target,
    pub input: &'a [u8],
    /// The time allowed for each stage of a step.
    pub timeout: Duration,
    pub stop: &'a Interrupt,
}

impl Artifact<'_> {
    /// Returns the cases that the artifact generates. If generating them crashes or hangs, returns a record of that
    /// instead.
    pub fn unpack(&self) -> Result<Result<Vec<Case>, Box<Record>>> {
        let Ending::Died(death) = self.attempt(None)? else { return Ok(Ok(self.target.cases(self.input))) };
        let empty = Case::valid_wasm(wasm::module::HEADER.to_vec(), Features::ALL);
        let hex: String = self.input.iter().map(|byte| format!("{byte:02x}")).collect();
        let mut record = self.open_case(&empty, &death);
        record.header.note =
            Some(format!("The generator crashed or hung on this libFuzzer input ({}): {hex}", death.cause));
        Ok(Err(Box::new(record)))
    }

    /// Compares the verdicts on the artifact's `nth` case, and reduces any divergence.
    pub fn examine(&self, nth: usize, case: &Case) -> Result<Results> {
        Ok(match self.attempt(Some(nth))? {
            Ending::Finished(results) => results,
            Ending::Died(death) => Results { new: vec![self.open_case(case, &death)], known: Vec::new() },
        })
    }

    /// Runs a step in a child process. A crash or a timeout counts only if it repeats, since a busy machine can cause
    /// one.
    fn attempt(&self, case: Option<usize>) -> Result<Ending> {
        let run = || supervise::run(self.place, case, self.timeout, self.stop);
        match run()? {
            Ending::Died(_) => run(),
            finished => Ok(finished),
        }
    }

    fn open_case(&self, case: &Case, Death { stage, verdict, cause }: &Death) -> Record {
        let base = match stage.as_str() {
            // Our own validator killed the child, so running it here would kill this process too.
            OUR_NAME => Record::open(case, Assertion::Valid, None),
            _ => base_record(case, &InHouse::verdict_on(case), Some(true)),
        };
        let is_validator = ![step::GENERATION, step::REDUCTION].contains(&stage.as_str());
        let header = Header {
            signature: format!("{stage}/{verdict}/{cause}"),
            diverges: is_validator.then(|| (stage.clone(), (*verdict).to_owned())).into_iter().collect(),
            generator: self.target.generator(self.input).map(|generator| generator.name().to_owned()),
            note: Some(format!("Not reduced: {stage} takes its whole process down on this module ({cause}).")),
            ..base.header
        };
        Record { header, ..base }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_is_the_nearest_name() {
        let infer = |path: &str| infer_target(Path::new(path), b"").ok();
        assert_eq!(infer("/tree/artifacts/dead_code/crash-da39"), Some(Target::DeadCode));
        assert_eq!(infer("/out/artifacts/laws/address/oom-da39"), Some(Target::Laws));
        assert_eq!(infer("/bytes/clusterfuzz-testcase-minimized-wasmtime_compile-51"), Some(Target::WasmtimeCompile));
        assert_eq!(infer("/smith/a/b/c/crash-da39"), None);
    }
}
