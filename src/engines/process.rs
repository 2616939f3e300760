//! Child processes that cannot block us, flood us, fill the memory or outlive us.

mod guard;
mod threads;

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use self::guard::Guard;
use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::monitor::Monitor;
use crate::sync::lock;

/// How often a wait looks for an interrupt, at the memory, and for a child that died while its own children hold its pipes.
const TICK: Duration = Duration::from_millis(25);
/// How long the last output of a dead child may take to arrive.
const DRAIN: Duration = Duration::from_secs(1);
const CHUNK: usize = 32 << 10;
/// While more lines than this are due, the output is read after pauses of this length. A child that flushes each line
/// would otherwise wake two of our threads for each, which takes longer than validating a small module.
const LINGER: (isize, Duration) = (24, Duration::from_micros(200));
/// So many bytes fit into any empty pipe.
const PIPE_ROOM: usize = 4096;
/// How much of a child's output is kept.
pub(super) const KEPT: usize = 64 << 10;

/// A running child, with a thread on each of its pipes. Dropping it kills the child and its descendants.
pub(crate) struct Process {
    child: Child,
    guard: Option<Guard>,
    monitor: Monitor,
    stdin: Stdin,
    stdout: Receiver<Vec<u8>>,
    lines_due: Arc<AtomicIsize>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    /// Disconnected at the end of standard error.
    stderr_end: Receiver<()>,
}

enum Stdin {
    Unused(Box<dyn Write + Send>),
    Queued(Sender<Arc<Vec<u8>>>),
    Closed,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Process, Fault> {
        Process::try_spawn(launch).map_err(Fault::CannotStart)
    }

    fn try_spawn(launch: &Launch) -> io::Result<Process> {
        let mut command = Command::new(&launch.program);
        let (to_stdin, from_stdout) = connect(&mut command, launch.uses_socket)?;
        let (from_stderr, stderr) = io::pipe()?;

        // Bounded, so that a child that floods its output waits for us.
        let (output, stdout) = mpsc::sync_channel(64);
        let lines_due = Arc::new(AtomicIsize::new(0));
        let due = Arc::clone(&lines_due);
        threads::run(move || pump(from_stdout, |chunk| pass_on(chunk, &output, &due)))?;
        let (stderr_tail, (end, stderr_end)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let tail = Arc::clone(&stderr_tail);
        threads::run(move || {
            pump(from_stderr, |chunk| keep_tail(&tail, chunk));
            drop(end);
        })?;

        command.args(&launch.args).envs(launch.env.iter().cloned()).stderr(stderr);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut guard = if cfg!(unix) { Some(Guard::get()?) } else { None };
        let child = in_own_group(&mut command).spawn()?;
        let watched = guard.as_mut().map_or(Ok(()), |guard| guard.watch(&child));
        let (monitor, stdin) = (Monitor::new(launch.memory, child.id()), Stdin::Unused(to_stdin));
        let process = Process { child, guard, monitor, stdin, stdout, lines_due, stderr_tail, stderr_end };
        watched.map(|()| process)
    }

    /// Queues `bytes` for the child, which owes `lines` of output for them. If it no longer reads, its output will
    /// show that.
    pub fn send(&mut self, bytes: Arc<Vec<u8>>, lines: usize) {
        self.lines_due.fetch_add(lines as isize, Relaxed);
        self.stdin = match std::mem::replace(&mut self.stdin, Stdin::Closed) {
            Stdin::Unused(mut pipe) => {
                let (queue, queued) = mpsc::channel::<Arc<Vec<u8>>>();
                let writer = threads::run(move || _ = queued.iter().try_for_each(|bytes| pipe.write_all(&bytes)));
                writer.map_or(Stdin::Closed, |()| Stdin::Queued(queue))
            }
            other => other,
        };
        if let Stdin::Queued(queue) = &self.stdin {
            let _ = queue.send(bytes);
        }
    }

    /// Gives the child the whole of its input.
    pub fn send_last(&mut self, bytes: &[u8]) {
        match &mut self.stdin {
            Stdin::Unused(pipe) if bytes.len() <= PIPE_ROOM => _ = pipe.write_all(bytes),
            _ => self.send(Arc::new(bytes.to_vec()), 0),
        }
        self.close_input();
    }

    pub fn close_input(&mut self) {
        self.stdin = Stdin::Closed;
    }

    /// The next piece of standard output, or `None` at its end.
    pub fn receive(&mut self, wait: Wait<'_>) -> Result<Option<Vec<u8>>, Fault> {
        loop {
            // Before the wait, so that endless output cannot put them off.
            self.monitor.check(wait)?;
            match self.stdout.recv_timeout(TICK) {
                Ok(chunk) => return Ok(Some(chunk)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => _ = self.exit_status(),
            }
        }
    }

    /// Waits for the child's end, and gives its status and the end of its standard error.
    pub fn finish(&mut self, wait: Wait<'_>) -> Result<(ExitStatus, String), Fault> {
        let mut pause = Duration::from_micros(10);
        let status = loop {
            self.check_memory()?;
            if let Some(status) = self.exit_status() {
                break status;
            }
            self.monitor.check(wait)?;
            thread::sleep(pause);
            pause = TICK.min(pause * 2);
        };
        let _ = self.stderr_end.recv_timeout(DRAIN);
        Ok((status, String::from_utf8_lossy(&lock(&self.stderr_tail)).into_owned()))
    }

    pub fn end_in_background(self) {
        let _ = threads::run(move || drop(self));
    }

    pub fn has_ended(&mut self) -> bool {
        self.exit_status().is_some()
    }

    pub fn check_memory(&mut self) -> Result<(), Fault> {
        self.monitor.check_memory()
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

/// Returns whether anyone still wants the output.
fn pass_on(chunk: &[u8], output: &mpsc::SyncSender<Vec<u8>>, lines_due: &AtomicIsize) -> bool {
    let is_wanted = output.send(chunk.to_vec()).is_ok();
    let lines = chunk.iter().filter(|&&byte| byte == b'\n').count() as isize;
    if lines_due.fetch_sub(lines, Relaxed) - lines > LINGER.0 && chunk.len() < CHUNK {
        thread::sleep(LINGER.1);
    }
    is_wanted
}

/// Returns whether anyone still wants the tail.
fn keep_tail(shared: &Arc<Mutex<Vec<u8>>>, chunk: &[u8]) -> bool {
    let mut tail = lock(shared);
    tail.extend_from_slice(chunk);
    let excess = tail.len().saturating_sub(KEPT);
    // The start stays too: spirv-val gives its verdict first, and may then quote a huge instruction.
    if excess > 0 {
        tail.drain(KEPT / 8..KEPT / 8 + excess);
    }
    Arc::strong_count(shared) > 1
}
