//! Lets threads do the rare part of their work in the order of their batches.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex};

use super::shared::lock;

#[derive(Default)]
struct Finished {
    /// Every batch below this.
    below: u64,
    ahead: BTreeSet<u64>,
}

#[derive(Default)]
pub(super) struct BatchOrder {
    finished: Mutex<Finished>,
    moved: Condvar,
}

/// Its batch is finished when it is dropped. Every number must get one.
pub(super) struct Ticket<'a> {
    batch_order: &'a BatchOrder,
    pub number: u64,
}

impl BatchOrder {
    pub fn ticket(&self, number: u64) -> Ticket<'_> {
        Ticket { batch_order: self, number }
    }
}

impl Ticket<'_> {
    /// Returns when all earlier batches are finished.
    pub fn wait(&self) {
        drop(
            self.batch_order
                .moved
                .wait_while(lock(&self.batch_order.finished), |finished| finished.below < self.number),
        );
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let finished = &mut *lock(&self.batch_order.finished);
        finished.ahead.insert(self.number);
        while finished.ahead.remove(&finished.below) {
            finished.below += 1;
        }
        self.batch_order.moved.notify_all();
    }
}
