//! Tells long work when to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A flag that any holder can raise, as Ctrl-C does, and a deadline. Copies share the flag. The default is never due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    raised: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Interrupt {
    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed)
    }

    /// Whether it is raised, or its deadline has passed.
    pub fn is_due(&self) -> bool {
        self.is_raised() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// A copy that is due after `time` at the latest.
    pub fn within(&self, time: Duration) -> Interrupt {
        let deadline = Instant::now().checked_add(time).into_iter().chain(self.deadline).min();
        Interrupt { deadline, ..self.clone() }
    }
}
