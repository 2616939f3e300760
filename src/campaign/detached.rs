//! Work that may not heed an interrupt, on a thread that can be left behind.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::interrupt::Interrupt;

const TICK: Duration = Duration::from_millis(10);

/// What `work` gives, unless the interrupt is due first.
pub(crate) fn until<T: Send + 'static>(interrupt: &Interrupt, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (result, results) = channel();
    let thread = std::thread::spawn(move || result.send(work()).is_ok());
    let result = receive(&results, interrupt);
    if result.is_none() && !interrupt.is_due() {
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    result
}

/// The next message, unless the interrupt is due first or the sender is gone.
pub(super) fn receive<T>(messages: &Receiver<T>, interrupt: &Interrupt) -> Option<T> {
    while !interrupt.is_due() {
        match messages.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            received => return received.ok(),
        }
    }
    messages.try_recv().ok()
}
