//! Our ends of a child's standard streams. None of them blocks, so the thread that asks the child serves all three.

use std::fs::File;
use std::io;
use std::process::Command;
use std::time::Duration;

/// Standard input, output and error. Each is none once it is closed.
pub(super) type Pipes = [Option<File>; 3];
pub(super) const INPUT: usize = 0;
pub(super) const OUTPUT: usize = 1;
pub(super) const ERRORS: usize = 2;

/// With `uses_socket`, the child answers on its standard input, and its standard output is discarded.
#[cfg(unix)]
pub(super) fn connect(command: &mut Command, uses_socket: bool) -> io::Result<Pipes> {
    use std::os::fd::OwnedFd;

    let (input, output): (OwnedFd, OwnedFd) = if uses_socket {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        command.stdin(OwnedFd::from(theirs)).stdout(std::process::Stdio::null());
        (ours.try_clone()?.into(), ours.into())
    } else {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(stdout);
        (input.into(), output.into())
    };
    let (errors, stderr) = io::pipe()?;
    command.stderr(stderr);
    let ends = [input, output, errors.into()];
    ends.iter().try_for_each(|end| rustix::io::ioctl_fionbio(end, true))?;
    Ok(ends.map(|end| Some(end.into())))
}

/// Returns when there is something to read, or room to write if that is wanted, and after `timeout` at the latest.
#[cfg(unix)]
pub(super) fn wait(pipes: &Pipes, wants_to_write: bool, timeout: Duration) {
    use rustix::event::{PollFd, PollFlags, poll};

    let wanted = pipes.iter().zip([PollFlags::OUT, PollFlags::IN, PollFlags::IN]).skip(usize::from(!wants_to_write));
    let mut events: Vec<_> = wanted.filter_map(|(pipe, flags)| Some(PollFd::new(pipe.as_ref()?, flags))).collect();
    let _ = poll(&mut events, timeout.try_into().ok().as_ref());
}

#[cfg(not(unix))]
pub(super) fn connect(_: &mut Command, _: bool) -> io::Result<Pipes> {
    Err(io::Error::other("an engine in another process needs Linux, macOS or another Unix"))
}

#[cfg(not(unix))]
pub(super) fn wait(_: &Pipes, _: bool, _: Duration) {}

/// The number of bytes that `transfer` moves now. It closes the pipe at its end.
pub(super) fn transfer(pipe: &mut Option<File>, transfer: impl FnOnce(&mut File) -> io::Result<usize>) -> usize {
    match pipe.as_mut().map(transfer) {
        Some(Ok(count @ 1..)) => return count,
        Some(Err(error)) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
        _ => *pipe = None,
    }
    0
}
