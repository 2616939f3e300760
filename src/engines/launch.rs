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

/// The shortest times that count as slow and as overdue. Below them, a busy machine is the likelier cause.
const SLOW: Duration = Duration::from_millis(250);
const OVERDUE: Duration = Duration::from_secs(1);
/// How many times longer than usual either must be.
const UNUSUAL: u32 = 30;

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
            env: vec![("RUST_BACKTRACE", "0".into())],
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

    /// How long a module of `size` bytes may take.
    pub(super) fn timeout_for(&self, size: usize) -> Duration {
        scaled(self.timeout, size)
    }

    /// How long the first answer may take. The timeout for a module may be less than a cold start needs, or be hours.
    pub(super) fn timeout_to_start(&self) -> Duration {
        self.timeout.min(Duration::from_secs(55)) + Duration::from_secs(5)
    }

    /// Runs the program to its end, with `input` as its standard input.
    pub(super) fn run(&self, input: &[u8], wait: Wait<'_>) -> Result<Finished, Fault> {
        wait.check()?;
        let mut process = Process::spawn(self)?;
        process.send_last(input);
        let mut stdout = Vec::new();
        while let Some(chunk) = process.receive(wait)? {
            stdout.extend(chunk.iter().take(KEPT - stdout.len()));
        }
        let (status, stderr) = process.finish(wait)?;
        Ok(Finished { status, stdout: String::from_utf8_lossy(&stdout).into_owned(), stderr })
    }
}

/// `time`, and as much again for each MiB.
fn scaled(time: Duration, size: usize) -> Duration {
    time.saturating_add((time / 1024).saturating_mul(u32::try_from(size >> 10).unwrap_or(u32::MAX)))
}

/// A wait that has begun, and what ends it.
#[derive(Clone, Copy)]
pub(crate) struct Wait<'a> {
    since: Instant,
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

    pub fn check(&self) -> Result<(), Fault> {
        if self.elapsed() > self.patience {
            Err(Fault::Timeout)
        } else if self.interrupt.is_due() {
            Err(Fault::Interrupted)
        } else {
            Ok(())
        }
    }
}

/// A moving average of the time that an engine takes for a module.
#[derive(Clone, Copy, Default)]
pub(super) struct UsualTime(pub Duration);

impl UsualTime {
    /// Takes in the time of an answer, and returns whether that was slow for a module of `size` bytes.
    pub fn record(&mut self, time: Duration, size: usize) -> bool {
        let is_slow = time > SLOW && time > self.bound(SLOW, size);
        // One slow answer must not make the next look usual.
        self.0 = (self.0 * 63 + if is_slow { SLOW.max(self.0) } else { time }) / 64;
        is_slow
    }

    pub fn is_overdue(self, waited: Duration, size: usize) -> bool {
        waited > self.bound(OVERDUE, size)
    }

    /// A module is not slow for taking as long as its weight in small ones would.
    fn bound(self, least: Duration, size: usize) -> Duration {
        const SMALL_MODULE: usize = 64;
        let in_proportion = self.0.saturating_mul(u32::try_from(size / SMALL_MODULE).unwrap_or(u32::MAX));
        scaled(least.max(self.0 * UNUSUAL), size).max(in_proportion)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeout_grows_with_the_module() {
        let seconds = |size| scaled(Duration::from_secs(10), size).as_secs();
        assert_eq!([0, 1000, 1 << 20, 34 << 20].map(seconds), [10, 10, 20, 350]);
        assert_eq!(scaled(Duration::MAX, usize::MAX), Duration::MAX);
    }

    #[test]
    fn slowness_is_relative_to_the_engine_and_the_module() {
        let is_slow = |usual, size| UsualTime(Duration::from_millis(usual)).record(Duration::from_secs(2), size);
        assert_eq!([is_slow(1, 100), is_slow(500, 100), is_slow(1, 30 << 20)], [true, false, false]);
        assert_eq!([is_slow(1, 64 << 10), is_slow(1, 256 << 10)], [true, false]);
        let mut usual = UsualTime::default();
        assert!((0..10).all(|_| usual.record(Duration::from_secs(5), 100)));
    }
}
