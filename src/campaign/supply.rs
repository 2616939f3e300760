//! Batches that are made ahead of the engines, by any number of threads, and taken in the order of their numbers.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::batch::Validated;
use super::shared::lock;

/// One batch of the costliest generator takes as long to make as a quick engine takes for this many.
const MOST_BATCHES: usize = 64;
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Stock {
    /// None stands after the last batch.
    made: BTreeMap<u64, Option<Vec<Validated>>>,
    bytes: usize,
    next_to_make: u64,
    next_to_take: u64,
    is_closed: bool,
}

impl Stock {
    fn is_full(&self) -> bool {
        self.made.len() >= MOST_BATCHES || self.bytes >= MOST_BYTES
    }

    /// Whether a wait for `count` batches is over.
    fn has(&self, count: usize) -> bool {
        let count = if self.is_full() { 1 } else { count };
        let mut wanted = (self.next_to_take..).take(count).map(|number| self.made.get(&number));
        !matches!(wanted.find(|batch| !matches!(batch, Some(Some(_)))), Some(None))
    }
}

#[derive(Default)]
pub(super) struct Supply {
    stock: Mutex<Stock>,
    changed: Condvar,
}

fn size(cases: &[Validated]) -> usize {
    cases.iter().map(|case| case.case.bytes.len()).sum()
}

impl Supply {
    /// Makes batches until `make` gives none, or the supply is closed.
    pub fn fill(&self, mut make: impl FnMut(u64) -> Option<Vec<Validated>>) {
        while let Some(mut stock) = self.once(|stock| !stock.is_full()) {
            let number = stock.next_to_make;
            stock.next_to_make += 1;
            drop(stock);
            let batch = make(number);
            let (mut stock, is_last) = (lock(&self.stock), batch.is_none());
            stock.bytes += batch.as_deref().map_or(0, size);
            stock.made.insert(number, batch);
            self.changed.notify_all();
            if is_last {
                return;
            }
        }
    }

    /// Up to `most` consecutive batches, with their numbers. If it `waits`, there are none only at the end.
    pub fn take(&self, most: usize, waits: bool) -> Vec<(u64, Vec<Validated>)> {
        let mut taken = Vec::new();
        let Some(mut stock) = self.once(|stock| !waits || stock.has(most)) else { return taken };
        while taken.len() < most
            && let number = stock.next_to_take
            && let Some(cases) = stock.made.get_mut(&number).and_then(Option::take)
        {
            stock.made.remove(&number);
            (stock.bytes, stock.next_to_take) = (stock.bytes - size(&cases), number + 1);
            taken.push((number, cases));
        }
        self.changed.notify_all();
        taken
    }

    /// Ends every wait.
    pub fn close(&self) {
        lock(&self.stock).is_closed = true;
        self.changed.notify_all();
    }

    /// The stock once it `is_ready`; none if it is closed first.
    fn once(&self, is_ready: impl Fn(&Stock) -> bool) -> Option<MutexGuard<'_, Stock>> {
        let stock = self.changed.wait_while(lock(&self.stock), |stock| !stock.is_closed && !is_ready(stock));
        Some(stock.unwrap_or_else(PoisonError::into_inner)).filter(|stock| !stock.is_closed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_come_in_order_whoever_makes_them() {
        let (supply, last) = (Supply::default(), 10 * MOST_BATCHES as u64 + 1);
        let numbers: Vec<u64> = std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| supply.fill(|number| (number <= last).then(Vec::new)));
            }
            let takes = std::iter::repeat_with(|| supply.take(4, true)).take_while(|taken| !taken.is_empty());
            takes.flatten().map(|(number, _)| number).collect()
        });
        assert_eq!(numbers, Vec::from_iter(0..=last));
    }
}
