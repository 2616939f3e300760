//! Tells long work when to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// The time since a run began.
#[derive(Clone, Debug)]
pub(crate) enum Clock {
    Since(Instant),
    /// A test sets the time itself.
    #[cfg(test)]
    Manual(Arc<std::sync::Mutex<Duration>>),
}

impl Default for Clock {
    fn default() -> Clock {
        Clock::Since(Instant::now())
    }
}

impl Clock {
    pub fn elapsed(&self) -> Duration {
        match self {
            Clock::Since(start) => start.elapsed(),
            #[cfg(test)]
            Clock::Manual(time) => *crate::sync::lock(time),
        }
    }
}

/// A flag that any holder can raise, as Ctrl-C does, and a deadline. Copies share the flag. The default is never due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    raised: Arc<AtomicBool>,
    clock: Clock,
    deadline: Option<Duration>,
}

impl Interrupt {
    /// One that is due when `clock` shows `deadline`.
    pub fn at(clock: &Clock, deadline: Option<Duration>) -> Interrupt {
        Interrupt { raised: Arc::default(), clock: clock.clone(), deadline }
    }

    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    /// Whether it is raised, or its deadline has passed.
    pub fn is_due(&self) -> bool {
        self.is_raised() || self.deadline.is_some_and(|deadline| self.clock.elapsed() >= deadline)
    }

    /// The next message, unless this is due first or the sender is gone.
    pub fn receive<T>(&self, messages: &Receiver<T>) -> Option<T> {
        while !self.is_due() {
            match messages.recv_timeout(Duration::from_millis(10)) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        messages.try_recv().ok()
    }

    /// A copy that is due after `time` at the latest.
    pub fn within(&self, time: Duration) -> Interrupt {
        let deadline = self.clock.elapsed().checked_add(time).into_iter().chain(self.deadline).min();
        Interrupt { deadline, ..self.clone() }
    }
}
