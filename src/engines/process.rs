//! Child processes that cannot block us, flood us or outlive us.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::message;
use crate::oracle::Verdict;

/// How often a wait looks for an interruption, and for a child that died while its own children hold its pipes.
const TICK: Duration = Duration::from_millis(25);
/// How long the last output of a dead child may take to arrive.
const DRAIN: Duration = Duration::from_secs(1);
const CHUNK: usize = 32 << 10;
/// How much of a child's output is kept.
pub(super) const KEPT: usize = 64 << 10;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes every external oracle of this process stop waiting, now and from now on, and abstain.
pub(crate) fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// How to start a program.
#[derive(Clone, Debug)]
pub(super) struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub folder: Option<PathBuf>,
    /// How long one module may take.
    pub timeout: Duration,
}

impl Launch {
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Launch {
        self.env.push((name, value.into()));
        self
    }

    /// Runs the program to its end, with `input` as its standard input.
    pub fn run(&self, input: &[u8]) -> Result<Finished, Fault> {
        let mut process = Process::spawn(self)?;
        let started = Instant::now();
        process.send(input.to_vec());
        process.close_input();
        let mut stdout = Vec::new();
        while let Some(chunk) = process.receive(started, self.timeout)? {
            stdout.extend(chunk.iter().take(KEPT - stdout.len()));
        }
        let (status, stderr) = process.finish(started, self.timeout)?;
        Ok(Finished { status, stdout: String::from_utf8_lossy(&stdout).into_owned(), stderr })
    }
}

pub(super) struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// Why a child gave no answer.
#[derive(Debug)]
pub(super) enum Fault {
    CannotStart(io::Error),
    Crash(String),
    Timeout,
    Interrupted,
}

/// How the reason for an abstention begins if no process could be had.
pub(super) const CANNOT_START: &str = "cannot start";

impl From<Fault> for Verdict {
    fn from(fault: Fault) -> Verdict {
        match fault {
            // That is the machine's state, and says nothing about the module.
            Fault::CannotStart(error) => Verdict::Abstain(message::tidy(&format!("{CANNOT_START}: {error}"))),
            Fault::Crash(cause) => Verdict::Crash(message::tidy(&cause)),
            Fault::Timeout => Verdict::Timeout,
            Fault::Interrupted => Verdict::Abstain("interrupted".to_owned()),
        }
    }
}

/// A running child, with a thread on each of its pipes. Dropping it kills the child and its descendants.
pub(super) struct Process {
    child: Child,
    guard: Option<Guard>,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Process, Fault> {
        check_interruption()?;
        Process::try_spawn(launch).map_err(Fault::CannotStart)
    }

    fn try_spawn(launch: &Launch) -> io::Result<Process> {
        let (stdin, mut to_stdin) = io::pipe()?;
        let (from_stdout, stdout) = io::pipe()?;
        let (from_stderr, stderr) = io::pipe()?;

        let (requests, pending) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new().spawn(move || pending.iter().try_for_each(|bytes| to_stdin.write_all(&bytes)))?;
        // Bounded, so that a child that floods its output waits for us.
        let (output, chunks) = mpsc::sync_channel(256);
        thread::Builder::new().spawn(move || pump(from_stdout, |chunk| output.send(chunk.to_vec()).is_ok()))?;
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&stderr_tail);
        let stderr_reader = thread::Builder::new().spawn(move || pump(from_stderr, |chunk| keep_tail(&tail, chunk)))?;

        let mut command = Command::new(&launch.program);
        command.args(&launch.args).envs(launch.env.iter().cloned()).stdin(stdin).stdout(stdout).stderr(stderr);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut guard = if cfg!(unix) { Some(Guard::spawn()?) } else { None };
        let child = in_own_group(&mut command).spawn()?;
        let watched = guard.as_mut().map_or(Ok(()), |guard| guard.watch(&child));
        let process = Process { child, guard, stdin: Some(requests), stdout: chunks, stderr_tail, stderr_reader };
        watched.map(|()| process)
    }

    /// Queues `bytes` for the child. If it no longer reads, its output will show that.
    pub fn send(&self, bytes: Vec<u8>) {
        if let Some(stdin) = &self.stdin {
            let _ = stdin.send(bytes);
        }
    }

    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    /// The next piece of standard output, or `None` at its end.
    pub fn receive(&mut self, since: Instant, patience: Duration) -> Result<Option<Vec<u8>>, Fault> {
        loop {
            check_interruption()?;
            // Before the wait, so that endless output cannot put it off.
            if since.elapsed() > patience {
                return Err(Fault::Timeout);
            }
            match self.stdout.recv_timeout(TICK) {
                Ok(chunk) => return Ok(Some(chunk)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => _ = self.exit_status(),
            }
        }
    }

    /// Waits for the child's end, and gives its status and the end of its standard error.
    pub fn finish(&mut self, since: Instant, patience: Duration) -> Result<(ExitStatus, String), Fault> {
        let status = poll(since, patience, || self.exit_status())?;
        let _ = poll(Instant::now(), DRAIN, || self.stderr_reader.is_finished().then_some(()));
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        Ok((status, String::from_utf8_lossy(&tail).into_owned()))
    }

    /// Once the child is dead this kills its descendants too, which closes their copies of the pipes.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        let status = self.child.try_wait().ok()??;
        self.guard = None;
        Some(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.guard = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A shell that kills a child's process group when its own input ends: when it is dropped, or when this process dies,
/// even by SIGKILL. Linux's parent-death signal would reach no grandchild, and would fire when a thread ends.
struct Guard(Child);

impl Guard {
    fn spawn() -> io::Result<Guard> {
        let script = r#"trap '' HUP INT TERM; read -r group || exit; read -r _; kill -s KILL -- "-$group""#;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        in_own_group(&mut shell).spawn().map(Guard)
    }

    fn watch(&mut self, leader: &Child) -> io::Result<()> {
        let line = format!("{}\n", leader.id());
        self.0.stdin.as_mut().map_or(Ok(()), |stdin| stdin.write_all(line.as_bytes()))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// Outside the terminal's foreground group, a child does not get the user's Ctrl-C.
fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

fn check_interruption() -> Result<(), Fault> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Fault::Interrupted) } else { Ok(()) }
}

fn poll<T>(since: Instant, patience: Duration, mut ready: impl FnMut() -> Option<T>) -> Result<T, Fault> {
    let mut pause = Duration::from_micros(50);
    loop {
        check_interruption()?;
        if let Some(value) = ready() {
            return Ok(value);
        }
        if since.elapsed() > patience {
            return Err(Fault::Timeout);
        }
        thread::sleep(pause);
        pause = TICK.min(pause * 2);
    }
}

/// Hands what `pipe` yields to `consume`, until the pipe ends or `consume` returns false.
fn pump(mut pipe: impl Read, mut consume: impl FnMut(&[u8]) -> bool) {
    let mut buffer = [0; CHUNK];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) if consume(&buffer[..length]) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

/// Returns whether anyone still wants the tail.
fn keep_tail(shared: &Arc<Mutex<Vec<u8>>>, chunk: &[u8]) -> bool {
    let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
    tail.extend_from_slice(chunk);
    let excess = tail.len().saturating_sub(KEPT);
    // The start stays too: spirv-val gives its verdict first, and may then quote a huge instruction.
    if excess > 0 {
        tail.drain(KEPT / 8..KEPT / 8 + excess);
    }
    Arc::strong_count(shared) > 1
}
