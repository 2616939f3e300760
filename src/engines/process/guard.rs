//! Shells that kill a child's process group when we are done with it, or when this process dies, even by SIGKILL.
//! Linux's parent-death signal would reach no grandchild, and would fire when a thread ends.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use super::{in_own_group, lock};

/// A line names a group. The next line, or the end of the input, kills it.
const SCRIPT: &str = r#"trap '' HUP INT TERM; while read -r group; do read -r _; kill -s KILL -- "-$group"; done"#;

/// Starting a shell takes as long as a small command does.
static IDLE: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Dropping it kills the group that it watches.
pub(super) struct Guard {
    shell: Option<Child>,
    is_watching: bool,
}

impl Guard {
    pub fn get() -> io::Result<Guard> {
        let spawn = || {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            in_own_group(&mut shell).spawn()
        };
        let mut idle = std::iter::from_fn(|| lock(&IDLE).pop());
        let alive = idle.find_map(|mut shell| matches!(shell.try_wait(), Ok(None)).then_some(shell));
        Ok(Guard { shell: Some(alive.map_or_else(spawn, Ok)?), is_watching: false })
    }

    pub fn watch(&mut self, leader: &Child) -> io::Result<()> {
        self.is_watching = true;
        self.write(&format!("{}\n", leader.id()))
    }

    fn write(&mut self, line: &str) -> io::Result<()> {
        let stdin = self.shell.as_mut().and_then(|shell| shell.stdin.as_mut());
        stdin.map_or(Ok(()), |stdin| stdin.write_all(line.as_bytes()))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if self.is_watching {
            let _ = self.write("\n");
        }
        lock(&IDLE).extend(self.shell.take());
    }
}
