//! The search that most passes use: an edit of all the things of a kind, then of each half, each quarter and so on.

use std::collections::HashMap;
use std::ops::Range;

use super::Problem;
use super::shape::LONG;

/// In a long sequence, after this many failures on ranges that look alike, only a few more such ranges are tried.
const PATIENCE: usize = 4;

impl Problem<'_> {
    /// `shapes` lists the things that a module has left to edit, and `edit` changes a range of them.
    pub fn by_halves(
        &mut self,
        shapes: impl Fn(&[u8]) -> Option<Vec<u16>>,
        edit: impl Fn(&[u8], Range<usize>) -> Option<Vec<u8>>,
    ) {
        let attempt = |problem: &mut Self, range: Range<usize>| {
            !(problem.must_stop)() && edit(&problem.best, range).is_some_and(|candidate| problem.attempt(candidate))
        };
        let Some(mut things) = shapes(&self.best).filter(|things| !things.is_empty()) else { return };
        if attempt(self, 0..things.len()) {
            return;
        }
        // Of many that look alike and cannot spare one, it is their number that matters.
        let is_uniform = |things: &[u16]| things.len() > LONG && things.iter().all(|&shape| shape == things[0]);
        if is_uniform(&things) {
            let last = things.len() - 1;
            let samples = [last, 0, last - 1, 1, last / 2, last / 2 + 1, last / 4, last - last / 4];
            if !samples.into_iter().any(|at| attempt(self, at..at + 1)) {
                return;
            }
            things = shapes(&self.best).unwrap_or_default();
        }
        let mut size = things.len().next_power_of_two();
        while size > 1 && !(self.must_stop)() {
            size = size.min(things.len().next_power_of_two()).div_ceil(2);
            let (mut end, mut failures) = (things.len(), HashMap::<_, usize>::new());
            while end > 0 {
                let start = end.saturating_sub(size);
                let look = self.is_thorough.then(|| (things[start], things[end - 1]));
                let failed = failures.entry(look).or_default();
                let quarter = things.len().div_ceil(4);
                let is_sample = start == 0 || (start - 1) / quarter != (end - 1) / quarter;
                if things.len() > LONG && *failed >= PATIENCE && !is_sample {
                    self.has_skipped = true;
                } else if attempt(self, start..end) {
                    things = shapes(&self.best).unwrap_or_default();
                    failures.clear();
                } else if (self.must_stop)() {
                    return;
                } else {
                    *failed += 1;
                }
                end = start.min(things.len());
            }
        }
    }
}
