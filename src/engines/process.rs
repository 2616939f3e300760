//! The one supervisor: child processes that cannot block us, flood us, fill the memory or outlive us.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::memory::MemoryCap;
use crate::interrupt::Interrupt;

/// How often a wait looks for an interrupt, at the memory, and for a child that died while its own children hold its pipes.
const TICK: Duration = Duration::from_millis(25);
/// How long the last output of a dead child may take to arrive.
const DRAIN: Duration = Duration::from_secs(1);
const CHUNK: usize = 32 << 10;
/// How much of a child's output is kept.
pub(super) const KEPT: usize = 64 << 10;

/// A running child, with a thread on each of its pipes. Dropping it kills the child and its descendants.
pub(crate) struct Process {
    child: Child,
    guard: Option<Guard>,
    memory: MemoryCap,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Process, Fault> {
        Process::try_spawn(launch).map_err(Fault::CannotStart)
    }

    fn try_spawn(launch: &Launch) -> io::Result<Process> {
        let mut command = Command::new(&launch.program);
        let (mut to_stdin, from_stdout) = connect(&mut command, launch.uses_socket)?;
        let (from_stderr, stderr) = io::pipe()?;

        let (requests, pending) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new().spawn(move || pending.iter().try_for_each(|bytes| to_stdin.write_all(&bytes)))?;
        // Bounded, so that a child that floods its output waits for us.
        let (output, chunks) = mpsc::sync_channel(256);
        thread::Builder::new().spawn(move || pump(from_stdout, |chunk| output.send(chunk.to_vec()).is_ok()))?;
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&stderr_tail);
        let stderr_reader = thread::Builder::new().spawn(move || pump(from_stderr, |chunk| keep_tail(&tail, chunk)))?;

        command.args(&launch.args).envs(launch.env.iter().cloned()).stderr(stderr);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut guard = if cfg!(unix) { Some(Guard::spawn()?) } else { None };
        let child = in_own_group(&mut command).spawn()?;
        let watched = guard.as_mut().map_or(Ok(()), |guard| guard.watch(&child));
        let memory = MemoryCap::new(launch.memory, child.id());
        let process =
            Process { child, guard, memory, stdin: Some(requests), stdout: chunks, stderr_tail, stderr_reader };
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
    pub fn receive(&mut self, wait: Wait<'_>) -> Result<Option<Vec<u8>>, Fault> {
        loop {
            // Before the wait, so that endless output cannot put them off.
            wait.check()?;
            self.check_memory()?;
            match self.stdout.recv_timeout(TICK) {
                Ok(chunk) => return Ok(Some(chunk)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => _ = self.exit_status(),
            }
        }
    }

    /// Waits for the child's end, and gives its status and the end of its standard error.
    pub fn finish(&mut self, wait: Wait<'_>) -> Result<(ExitStatus, String), Fault> {
        let status = poll(wait, || self.check_memory().map(|()| self.exit_status()))?;
        let _ = poll(Wait::new(DRAIN, &Interrupt::default()), || Ok(self.stderr_reader.is_finished().then_some(())));
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        Ok((status, String::from_utf8_lossy(&tail).into_owned()))
    }

    pub fn check_memory(&mut self) -> Result<(), Fault> {
        self.memory.check()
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

/// Sets the child's standard input and output, and returns our ends of them.
fn connect(command: &mut Command, uses_socket: bool) -> io::Result<(Box<dyn Write + Send>, Box<dyn Read + Send>)> {
    #[cfg(unix)]
    if uses_socket {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        command.stdin(std::os::fd::OwnedFd::from(theirs)).stdout(Stdio::null());
        return Ok((Box::new(ours.try_clone()?), Box::new(ours)));
    }
    let ((stdin, to_stdin), (from_stdout, stdout)) = (io::pipe()?, io::pipe()?);
    command.stdin(stdin).stdout(stdout);
    Ok((Box::new(to_stdin), Box::new(from_stdout)))
}

fn poll<T>(wait: Wait<'_>, mut ready: impl FnMut() -> Result<Option<T>, Fault>) -> Result<T, Fault> {
    let mut pause = Duration::from_micros(50);
    loop {
        if let Some(value) = ready()? {
            return Ok(value);
        }
        wait.check()?;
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
