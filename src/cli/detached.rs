//! Work that may not heed an interrupt, on a thread that can be left behind.

use std::sync::mpsc::channel;

use crate::interrupt::Interrupt;

/// What `work` gives, unless the interrupt is due first.
pub(super) fn until<T: Send + 'static>(interrupt: &Interrupt, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (result, results) = channel();
    let thread = std::thread::spawn(move || result.send(work()).is_ok());
    let result = interrupt.receive(&results);
    if result.is_none() && !interrupt.is_due() {
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
    result
}
