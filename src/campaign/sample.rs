//! The sample that waits for a slow oracle: half of it as the cases come, half of the kinds that it has seen least.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard};
use std::time::Duration;

use super::executor::Sourced;
use crate::generate::BATCH;
use crate::oracle::Engine;

const CAPACITY: usize = 4 * BATCH;
const KINDS: usize = 1 << 14;

struct Sample {
    ordinary: VecDeque<Sourced>,
    novel: VecDeque<Sourced>,
    /// By the hash of a kind of case, how many were chosen for their novelty.
    chosen: Vec<u32>,
}

pub(super) struct SampleQueue {
    pub engine: Engine,
    sample: Mutex<Sample>,
    filled: Condvar,
}

impl SampleQueue {
    pub fn new(engine: Engine) -> SampleQueue {
        let sample = Sample { ordinary: VecDeque::new(), novel: VecDeque::new(), chosen: vec![0; KINDS] };
        SampleQueue { engine, sample: Mutex::new(sample), filled: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Sample> {
        self.sample.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub fn is_full(&self) -> bool {
        self.lock().ordinary.len() >= CAPACITY
    }

    /// Takes what there is room for, and never waits. `novelties` has each case's kind.
    pub fn offer(&self, cases: &[Sourced], novelties: &[u64]) {
        let sample = &mut *self.lock();
        let suits = |(_, case): &Sourced| self.engine.dialect_for(case.dialect).is_some();
        let room = CAPACITY.saturating_sub(sample.ordinary.len()).min(cases.len());
        sample.ordinary.extend(cases[..room].iter().filter(|case| suits(case)).cloned());
        let passed_over = cases.iter().zip(novelties).skip(room).filter(|(case, _)| suits(case));
        let rarest =
            passed_over.map(|(case, &kind)| (case, kind as usize % KINDS)).min_by_key(|&(_, kind)| sample.chosen[kind]);
        if let Some((case, kind)) = rarest.filter(|_| sample.novel.len() < CAPACITY) {
            sample.chosen[kind] += 1;
            sample.novel.push_back(case.clone());
        }
        self.filled.notify_one();
    }

    /// Up to `most` cases; none if none came within `patience`.
    pub fn take(&self, most: usize, patience: Duration) -> Vec<Sourced> {
        let waited = self.filled.wait_timeout_while(self.lock(), patience, |sample| sample.ordinary.is_empty());
        let Sample { ordinary, novel, .. } = &mut *waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        let mut cases: Vec<Sourced> = novel.drain(..novel.len().min(most.div_ceil(2))).collect();
        cases.extend(ordinary.drain(..ordinary.len().min(most - cases.len())));
        cases
    }
}
