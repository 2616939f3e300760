//! An oracle that is one process for each module: exit status 0 accepts, 1 rejects, anything else is a crash.

use std::io::Write;
use std::sync::Arc;

use anyhow::Result;

use super::message::{self, Excuse};
use super::probe::{self, INVALID, VALID};
use super::process::{Fault, Finished, Launch};
use crate::oracle::{Input, Oracle, Start, Verdict};

/// Stands for the module's file in an argument. Without one, the module is the standard input.
pub(super) const FILE: &str = "{}";

#[derive(Clone)]
pub(super) struct CommandOracle {
    pub launch: Launch,
    pub excuse: Excuse,
}

impl CommandOracle {
    /// Checks that this is a working Wasm validator, and returns the way to start more of it.
    pub fn prepare(self) -> Result<Arc<Start>> {
        probe::check_answers(&self.run(VALID), &self.run(INVALID))?;
        Ok(crate::oracle::in_process(move || self.clone()))
    }

    /// A crash or a timeout counts only if it happens twice.
    pub fn run(&self, module: &[u8]) -> Verdict {
        let attempt = || self.run_once(module).unwrap_or_else(Verdict::from);
        match attempt() {
            Verdict::Crash(_) | Verdict::Timeout => attempt(),
            verdict => verdict,
        }
    }

    fn run_once(&self, module: &[u8]) -> Result<Verdict, Fault> {
        let wants_file = self.launch.args.iter().any(|arg| arg.to_str().is_some_and(|arg| arg.contains(FILE)));
        let Finished { status, stdout, stderr } =
            if wants_file { self.run_on_file(module)? } else { self.launch.run(module)? };
        let output = if stderr.trim().is_empty() { stdout } else { stderr };
        Ok(match status.code() {
            Some(0) => Verdict::Accept,
            Some(1) => message::refusal(&message::scrub(&output), module, self.excuse),
            _ => Fault::Crash(message::death(status, &output)).into(),
        })
    }

    fn run_on_file(&self, module: &[u8]) -> Result<Finished, Fault> {
        let mut file =
            tempfile::Builder::new().prefix("wasm-verdict-").suffix(".wasm").tempfile().map_err(Fault::CannotStart)?;
        file.write_all(module).map_err(Fault::CannotStart)?;
        let path = file.path().to_string_lossy();
        let name = file.path().file_name().unwrap_or_default().to_string_lossy();
        let mut launch = self.launch.clone();
        for arg in &mut launch.args {
            if let Some(text) = arg.to_str() {
                *arg = text.replace(FILE, &path).into();
            }
        }
        let mut finished = launch.run(&[])?;
        for output in [&mut finished.stdout, &mut finished.stderr] {
            *output = output.replace(&*path, "module").replace(&*name, "module");
        }
        Ok(finished)
    }
}

impl Oracle for CommandOracle {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        self.run(input.bytes)
    }
}
