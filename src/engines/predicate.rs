//! A user's own test of a module, for `reduce`: a command that exits with 0 while the module is interesting.

use anyhow::{Context, Result, bail};

use super::command::{self, ModuleFile};
use super::launch::{Launch, Wait};
use super::{Fault, message};
use crate::config::OracleConfig;
use crate::interrupt::Interrupt;

/// A candidate may take this many times as long as the original, and the default timeout besides.
const SLOWDOWN: u32 = 3;

pub(crate) struct Predicate {
    launch: Launch,
    extension: &'static str,
}

impl Predicate {
    /// Fails unless `words` hold of the `original`. Where none has `{}`, the file is their last.
    pub fn new(words: &[String], original: &[u8], extension: &'static str, interrupt: &Interrupt) -> Result<Predicate> {
        let (program, args) = words.split_first().context("there is no command")?;
        let mut launch =
            Launch { memory: u64::MAX, ..Launch::new(program.into(), &OracleConfig::default()) }.args(args);
        if !command::wants_file(&launch) {
            launch = launch.args([command::FILE]);
        }
        let wait = Wait::new(std::time::Duration::MAX, interrupt);
        match command::run(&launch, original, &mut ModuleFile::new(extension), wait) {
            Ok(finished) if finished.status.success() => {}
            Ok(failed) => bail!(
                "{program} must exit with 0 on the module, and did not ({}), so there is nothing to reduce",
                message::tidy(&format!("{} {}", failed.status, failed.stderr))
            ),
            Err(Fault::Interrupted(_)) => bail!("time ran out before {program} had tested the module"),
            Err(Fault::CannotStart(error)) if program.contains(' ') => {
                bail!("cannot start `{program}`: {error}. For a line of the shell, write `-- sh -c '...'`")
            }
            Err(Fault::CannotStart(error)) => bail!("cannot start {program}: {error}"),
            Err(fault) => bail!("{program} {}", fault.answer(original.len()).verdict.describe()),
        }
        launch.timeout += SLOWDOWN * wait.elapsed();
        Ok(Predicate { launch, extension })
    }

    pub fn holds(&self, module: &[u8], interrupt: &Interrupt) -> bool {
        command::run(
            &self.launch,
            module,
            &mut ModuleFile::new(self.extension),
            Wait::new(self.launch.timeout, interrupt),
        )
        .is_ok_and(|finished| finished.status.success())
    }
}
