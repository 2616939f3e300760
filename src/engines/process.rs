//! Child processes that cannot block us, flood us, fill the memory or outlive us.

mod guard;
mod pipes;

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use self::guard::Guard;
use self::pipes::{ERRORS, INPUT, OUTPUT, Pipes};
use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::monitor::Monitor;

/// How often a wait looks for an interrupt, at the memory, and for a child that died while its own children hold its pipes.
const TICK: Duration = Duration::from_millis(25);
/// How long the last output of a dead child may take to arrive.
const DRAIN: Duration = Duration::from_secs(1);
const CHUNK: usize = 32 << 10;
/// While more lines than this are due, the output is read after pauses of this length. A child that flushes each line
/// would otherwise wake us for each, which takes longer than validating a small module.
const LINGER: (isize, Duration) = (24, Duration::from_micros(200));
/// How much of a child's output is kept.
pub(super) const KEPT: usize = 64 << 10;

/// A running child. Dropping it kills the child and its descendants.
pub(crate) struct Process {
    child: Child,
    guard: Option<Guard>,
    monitor: Monitor,
    pipes: Pipes,
    unsent: VecDeque<u8>,
    /// Whether its input ends with what is unsent.
    is_input_complete: bool,
    lines_due: isize,
    buffer: Vec<u8>,
    stderr_tail: Vec<u8>,
}

impl Process {
    pub fn spawn(launch: &Launch) -> Result<Process, Fault> {
        Process::try_spawn(launch).map_err(Fault::CannotStart)
    }

    fn try_spawn(launch: &Launch) -> io::Result<Process> {
        let mut command = Command::new(&launch.program);
        let pipes = pipes::connect(&mut command, launch.uses_socket)?;
        command.args(&launch.args).envs(launch.env.iter().cloned());
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }
        let mut guard = Guard::get()?;
        let child = in_own_group(&mut command).spawn()?;
        let watched = guard.watch(&child);
        let process = Process {
            monitor: Monitor::new(launch.memory, child.id()),
            child,
            guard: Some(guard),
            pipes,
            unsent: VecDeque::new(),
            is_input_complete: false,
            lines_due: 0,
            buffer: vec![0; CHUNK],
            stderr_tail: Vec::new(),
        };
        watched.map(|()| process)
    }

    /// Queues `bytes` for the child, which owes `lines` of output for them. If it no longer reads, its output will
    /// show that.
    pub fn send(&mut self, bytes: &[u8], lines: usize) {
        self.lines_due += lines as isize;
        self.unsent.extend(bytes);
    }

    pub fn close_input(&mut self) {
        self.is_input_complete = true;
    }

    /// Writes what fits, waits until a pipe is ready, and returns what standard output then has.
    fn exchange(&mut self) -> Vec<u8> {
        let Process { pipes, unsent, buffer, stderr_tail, .. } = self;
        if !unsent.is_empty() {
            let sent = pipes::transfer(&mut pipes[INPUT], |input| input.write(unsent.as_slices().0));
            unsent.drain(..sent);
        }
        pipes[INPUT].take_if(|_| unsent.is_empty() && self.is_input_complete);
        if self.lines_due > LINGER.0 && unsent.is_empty() {
            thread::sleep(LINGER.1);
        }
        pipes::wait(pipes, !unsent.is_empty(), TICK);
        let count = pipes::transfer(&mut pipes[ERRORS], |errors| errors.read(buffer));
        stderr_tail.extend(&buffer[..count]);
        // The start stays too: spirv-val gives its verdict first, and may then quote a huge instruction.
        if stderr_tail.len() > KEPT {
            stderr_tail.drain(KEPT / 8..KEPT / 8 + stderr_tail.len() - KEPT);
        }
        let count = pipes::transfer(&mut pipes[OUTPUT], |output| output.read(buffer));
        self.lines_due -= buffer[..count].iter().filter(|&&byte| byte == b'\n').count() as isize;
        buffer[..count].to_vec()
    }

    /// The next piece of standard output, or `None` at its end.
    pub fn receive(&mut self, wait: Wait<'_>) -> Result<Option<Vec<u8>>, Fault> {
        while self.pipes[OUTPUT].is_some() {
            // Before the wait, so that endless output cannot put them off.
            self.monitor.check(wait)?;
            let chunk = self.exchange();
            if !chunk.is_empty() {
                return Ok(Some(chunk));
            }
            self.exit_status();
        }
        Ok(None)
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
            if self.pipes[ERRORS].is_some() || (self.pipes[INPUT].is_some() && !self.unsent.is_empty()) {
                self.exchange();
            } else {
                thread::sleep(pause);
                pause = TICK.min(pause * 2);
            }
        };
        let died = Instant::now();
        while self.pipes[ERRORS].is_some() && died.elapsed() < DRAIN {
            self.exchange();
        }
        Ok((status, String::from_utf8_lossy(&self.stderr_tail).into_owned()))
    }

    pub fn end_in_background(self) {
        let _ = thread::Builder::new().spawn(move || drop(self));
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
