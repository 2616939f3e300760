//! How to start a program, and how long to wait for it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{env, io};

use super::fault::Fault;
use super::process::{KEPT, Process};
use crate::config::OracleConfig;
use crate::interrupt::Interrupt;

#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub folder: Option<PathBuf>,
    /// How long a small module may take.
    pub timeout: Duration,
    /// The most resident bytes of its process group.
    pub memory: u64,
    /// Whether it answers on its standard input, which is then a socket. Its standard output is discarded.
    pub uses_socket: bool,
    /// Whether it is a worker of ours that outlives a crash of its engine, and answers `crash` with the report.
    pub reports_crashes: bool,
}

pub(super) struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl Launch {
    pub(super) fn new(program: PathBuf, settings: &OracleConfig) -> Launch {
        Launch {
            program,
            args: Vec::new(),
            // A backtrace costs each crash of a reduction more than all else, and a panic names its place without one.
            env: vec![("RUST_BACKTRACE", "0".into()), ("UBSAN_OPTIONS", ubsan_options())],
            folder: settings.folder.clone(),
            timeout: settings.timeout(),
            memory: settings.memory(),
            uses_socket: false,
            reports_crashes: false,
        }
    }

    /// This program once more, with the same arguments and in the same folder.
    pub fn copy_of_this_program(settings: &OracleConfig) -> io::Result<Launch> {
        Ok(Launch { folder: None, ..Launch::new(env::current_exe()?, settings) }.args(env::args_os().skip(1)))
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Launch {
        self.env.push((name, value.into()));
        self
    }

    /// How long the first answer may take. The timeout for a module may be less than a cold start needs, or be hours.
    pub(super) fn timeout_to_start(&self) -> Duration {
        self.timeout.min(Duration::from_secs(55)) + Duration::from_secs(5)
    }

    /// Runs the program to its end, with `input` as its standard input.
    pub(super) fn run(&self, input: &[u8], wait: Wait<'_>) -> Result<Finished, Fault> {
        wait.check(Duration::ZERO)?;
        let mut process = Process::spawn(self)?;
        process.send(input, 0);
        process.close_input();
        let mut stdout = Vec::new();
        while let Some(chunk) = process.receive(wait)? {
            stdout.extend(chunk.iter().take(KEPT - stdout.len()));
        }
        let (status, stderr) = process.finish(wait)?;
        Ok(Finished { status, stdout: String::from_utf8_lossy(&stdout).into_owned(), stderr })
    }
}

/// UBSan reports an error and goes on, unless it is told to halt. Of two settings the later wins, so the user's do.
fn ubsan_options() -> OsString {
    let mut options = OsString::from("halt_on_error=1:");
    options.push(env::var_os("UBSAN_OPTIONS").unwrap_or_default());
    options
}

/// `time`, and as much again for each MiB.
pub(super) fn scaled(time: Duration, size: usize) -> Duration {
    time.saturating_add((time / 1024).saturating_mul(u32::try_from(size >> 10).unwrap_or(u32::MAX)))
}

/// A wait that has begun, and what ends it.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    pub(super) since: Instant,
    patience: Duration,
    interrupt: &'a Interrupt,
}

impl<'a> Wait<'a> {
    pub fn new(patience: Duration, interrupt: &'a Interrupt) -> Wait<'a> {
        Wait { since: Instant::now(), patience, interrupt }
    }

    pub fn elapsed(&self) -> Duration {
        self.since.elapsed()
    }

    /// Fails if the wait is over, given that the engine has `spent` this long on it.
    pub(super) fn check(&self, spent: Duration) -> Result<(), Fault> {
        if spent > self.patience {
            Err(Fault::Timeout)
        } else if self.interrupt.is_due() {
            Err(Fault::Interrupted(spent))
        } else {
            Ok(())
        }
    }
}
