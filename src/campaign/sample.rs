//! The sample that waits for a slow oracle: half of it as the cases come, half of the kinds that it has seen least.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use super::batch::Validated;
use super::shared::lock;
use crate::generate::BATCH;
use crate::oracle::Engine;

const CAPACITY: usize = 4 * BATCH;
const KINDS: usize = 1 << 14;

struct Sample {
    ordinary: VecDeque<Validated>,
    novel: VecDeque<Validated>,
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

    pub fn is_full(&self) -> bool {
        lock(&self.sample).ordinary.len() >= CAPACITY
    }

    /// Takes what there is room for, and never waits.
    pub fn offer(&self, cases: &[Validated]) {
        let sample = &mut *lock(&self.sample);
        let suits = |case: &Validated| self.engine.dialect_for(case.case.dialect).is_some();
        let room = CAPACITY.saturating_sub(sample.ordinary.len()).min(cases.len());
        sample.ordinary.extend(cases[..room].iter().filter(|case| suits(case)).cloned());
        let passed_over = cases[room..].iter().filter(|case| sample.novel.len() < CAPACITY && suits(case));
        let kinds = passed_over.map(|case| (case, case.kind() as usize % KINDS));
        if let Some((case, kind)) = kinds.min_by_key(|&(_, kind)| sample.chosen[kind]) {
            sample.chosen[kind] += 1;
            sample.novel.push_back(case.clone());
        }
        self.filled.notify_one();
    }

    /// Up to `most` cases; none if none came within `patience`.
    pub fn take(&self, most: usize, patience: Duration) -> Vec<Validated> {
        let waited = self.filled.wait_timeout_while(lock(&self.sample), patience, |sample| sample.ordinary.is_empty());
        let Sample { ordinary, novel, .. } = &mut *waited.unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        let mut cases: Vec<Validated> = novel.drain(..novel.len().min(most.div_ceil(2))).collect();
        cases.extend(ordinary.drain(..ordinary.len().min(most - cases.len())));
        cases
    }
}
