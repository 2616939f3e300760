//! An executor that is never given much more than it can soon answer.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Validated;
use super::candidate::Candidate;
use super::executor::{Begun, Executor, Unmatched};
use crate::generate::BATCH;

/// An oracle is given as many cases at once as it answers in about this time.
const ROUND_TRIP: Duration = Duration::from_millis(200);
pub(super) const MOST_AT_ONCE: usize = 4 * BATCH;

pub(super) struct Paced<'a> {
    pub executor: Executor<'a>,
    /// How many cases it is given at once.
    pub size: usize,
}

impl<'a> Paced<'a> {
    pub fn new(executor: Executor<'a>) -> Paced<'a> {
        Paced { executor, size: 1 }
    }

    /// Stops early unless it `goes_on`.
    pub fn execute(
        &mut self,
        cases: &[Validated],
        is_fresh: bool,
        goes_on: impl Fn() -> bool,
    ) -> Result<Vec<Candidate>> {
        self.in_parts(cases, is_fresh, goes_on, Executor::drop_known)
    }

    /// The same for fresh cases, with no regard for known causes.
    pub fn ask(&mut self, cases: &[Validated], goes_on: impl Fn() -> bool) -> Result<Vec<Unmatched>> {
        self.in_parts(cases, true, goes_on, |_, unmatched| Ok(unmatched))
    }

    pub fn finish(&mut self, cases: &[Validated], begun: Begun, is_fresh: bool) -> Result<Vec<Unmatched>> {
        let started = Instant::now();
        let unmatched = self.executor.finish(cases, begun, is_fresh)?;
        self.executor.check()?;
        self.size =
            if started.elapsed() < ROUND_TRIP { (self.size * 2).min(MOST_AT_ONCE) } else { self.size.div_ceil(2) };
        Ok(unmatched)
    }

    fn in_parts<T>(
        &mut self,
        mut cases: &[Validated],
        is_fresh: bool,
        goes_on: impl Fn() -> bool,
        then: impl Fn(&mut Executor<'a>, Vec<Unmatched>) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        while !cases.is_empty() && goes_on() {
            let (now, later) = cases.split_at(self.size.min(cases.len()));
            let begun = self.executor.begin(now, false);
            let unmatched = self.finish(now, begun, is_fresh)?;
            found.extend(then(&mut self.executor, unmatched)?);
            cases = later;
        }
        Ok(found)
    }
}
