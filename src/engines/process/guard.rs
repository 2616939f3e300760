//! Kills a child's process group when we are done with it. If this process dies first, even by SIGKILL, a shell does.
//! Linux's parent-death signal would reach no grandchild, and would fire when a thread ends.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use super::in_own_group;
use crate::sync::lock;

/// The shell's input ends when this process does. Its standard output is the reading end of [`Shell::note`].
const SCRIPT: &str = r#"trap '' HUP INT TERM; read -r _; read -r group <&1 && kill -s KILL -- "-$group""#;

/// Starting a shell takes as long as a small command does.
static IDLE: Mutex<Vec<Shell>> = Mutex::new(Vec::new());

struct Shell {
    process: Child,
    /// A pipe that holds the number of the group. We take that back out, so that the shell never wakes while we live.
    note: (PipeReader, PipeWriter),
}

/// Dropping it kills the group that it watches.
pub(super) struct Guard {
    shell: Option<Shell>,
    group: Option<u32>,
}

impl Guard {
    pub fn get() -> io::Result<Guard> {
        let spawn = || {
            let (mut shell, note) = (Command::new("/bin/sh"), io::pipe()?);
            shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(note.0.try_clone()?).stderr(Stdio::null());
            in_own_group(&mut shell).spawn().map(|process| Shell { process, note })
        };
        let mut idle = std::iter::from_fn(|| lock(&IDLE).pop());
        let alive = idle.find_map(|mut shell| matches!(shell.process.try_wait(), Ok(None)).then_some(shell));
        Ok(Guard { shell: Some(alive.map_or_else(spawn, Ok)?), group: None })
    }

    pub fn watch(&mut self, leader: &Child) -> io::Result<()> {
        self.shell.iter_mut().try_for_each(|shell| shell.note.1.write_all(format!("{}\n", leader.id()).as_bytes()))?;
        self.group = Some(leader.id());
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let (Some(group), Some(shell)) = (self.group, &mut self.shell) {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = Pid::from_raw(group as i32).map(|group| kill_process_group(group, Signal::KILL));
            let _ = shell.note.0.read(&mut [0; 16]);
        }
        lock(&IDLE).extend(self.shell.take());
    }
}
