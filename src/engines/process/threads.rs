//! Threads for the pipes of children. They are used again, since a command is a child for each module.

use std::io;
use std::sync::Mutex;
use std::sync::mpsc::{Sender, channel};

use super::lock;

type Task = Box<dyn FnOnce() + Send>;

static IDLE: Mutex<Vec<Sender<Task>>> = Mutex::new(Vec::new());

/// Begins `task` at once, on a thread that has no other.
pub(super) fn run(task: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let idle = lock(&IDLE).pop();
    let thread = idle.map_or_else(spawn, Ok)?;
    thread.send(Box::new(task)).map_err(|_| io::Error::other("a thread has ended"))
}

fn spawn() -> io::Result<Sender<Task>> {
    let (thread, tasks) = channel::<Task>();
    let own = thread.clone();
    std::thread::Builder::new().spawn(move || {
        for task in tasks {
            task();
            lock(&IDLE).push(own.clone());
        }
    })?;
    Ok(thread)
}
