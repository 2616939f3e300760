//! A job: it takes batches, puts them to its own running oracles, and has what they diverge on triaged.

use std::sync::atomic::Ordering;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::Run;
use crate::campaign::batch::Validated;
use crate::campaign::batch_order::Ticket;
use crate::campaign::candidate::Candidate;
use crate::campaign::executor::Executor;
use crate::campaign::paced::Paced;
use crate::campaign::sample::SampleQueue;
use crate::campaign::supply::Supply;
use crate::generate::BATCH;
use crate::oracle::{Engine, InHouse};

/// Divergences are put by for at most this share of a timed run, and from at most so many round trips.
const BACKLOG: (f64, usize) = (0.4, 512);

/// Consecutive batches that a job has taken.
#[derive(Default)]
struct Work<'a> {
    tickets: Vec<Ticket<'a>>,
    cases: Vec<Validated>,
}

impl Work<'_> {
    /// In the order of the batches, so that a cause's case does not depend on which thread is faster.
    fn triage(self, executor: &mut Executor<'_>, candidates: Vec<Candidate>) -> Result<()> {
        if !candidates.is_empty() {
            self.tickets[0].wait();
        }
        executor.triage(candidates)
    }
}

impl Run<'_> {
    pub(super) fn job(&self, is_first: bool) -> Result<()> {
        let mut paced = self.start(&self.direct)?;
        if is_first {
            self.execute_given(&mut paced, true)?;
        }
        let in_house = &mut InHouse::default();
        self.during_diagnosis(&mut paced, in_house)?;
        while let Some(work) = self.take(in_house, paced.size, true) {
            if paced.size < BATCH {
                let goes_on = || self.goes_on() && !self.is_late_for(work.tickets[0].number);
                let candidates = paced.execute(&work.cases, true, goes_on)?;
                work.triage(&mut paced.executor, candidates)?;
            } else {
                self.stream(&mut paced, in_house, work)?;
            }
        }
        Ok(())
    }

    /// At the first divergence, an engine's stored cases are diagnosed, which takes thousands of questions. A second
    /// process answers those, and meanwhile this one goes on, with its divergences put by.
    fn during_diagnosis(&self, paced: &mut Paced<'_>, in_house: &mut InHouse) -> Result<()> {
        let stored = self.shared.triage.stored_cases();
        let has_cases = |engine: &Engine| stored.iter().any(|case| case.signature_for(engine).is_some());
        let engines: Vec<Engine> = self.direct.iter().filter(|it| !it.is_fast && has_cases(it)).cloned().collect();
        let diagnose = || self.guard(|| self.start(&engines).map(|mut paced| paced.executor.diagnose_stored()));
        let mut backlog = Vec::new();
        thread::scope(|scope| {
            let mut diagnosis: Option<thread::ScopedJoinHandle<'_, _>> = None;
            while !engines.is_empty()
                && diagnosis.as_ref().is_none_or(|thread| !thread.is_finished())
                && !self.has_used(BACKLOG.0)
                && backlog.len() < BACKLOG.1
                && let Some(mut work) = self.take(in_house, paced.size, true)
            {
                let (cases, number) = (std::mem::take(&mut work.cases), work.tickets[0].number);
                let unmatched = paced.ask(&cases, || self.goes_on() && !self.is_late_for(number))?;
                if !unmatched.is_empty() {
                    diagnosis.get_or_insert_with(|| scope.spawn(diagnose));
                    backlog.push((work, unmatched));
                }
            }
            diagnosis.and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
        })?;
        backlog.into_iter().try_for_each(|(work, unmatched)| {
            let candidates = paced.executor.drop_known(unmatched)?;
            work.triage(&mut paced.executor, candidates)
        })
    }

    /// Executes `first` and what follows it, with the next cases always in the engine's input before it is done with
    /// the last. It ends when no batch is ready or there is a candidate, and leaves the engine idle.
    fn stream<'s>(&'s self, paced: &mut Paced<'_>, in_house: &mut InHouse, first: Work<'s>) -> Result<()> {
        let begin = |paced: &mut Paced<'_>, work: Work<'s>| (paced.executor.begin(&work.cases, true), work);
        let (mut next, mut to_triage) = (Some(begin(paced, first)), Vec::new());
        while let Some((begun, work)) = next.take() {
            if begun.is_under_way && paced.size >= BATCH && to_triage.is_empty() {
                next = self.take(in_house, paced.size, false).map(|work| begin(paced, work));
            }
            let unmatched = paced.finish(&work.cases, begun, true)?;
            let candidates = paced.executor.drop_known(unmatched)?;
            if !candidates.is_empty() {
                to_triage.push((work, candidates));
            }
        }
        to_triage.into_iter().try_for_each(|(work, candidates)| work.triage(&mut paced.executor, candidates))
    }

    pub(super) fn fill(&self, supply: &Supply) -> Result<()> {
        let mut in_house = InHouse::default();
        supply.fill(|number| self.batch(&mut in_house, number).filter(|_| self.goes_on()));
        Ok(())
    }

    /// As many batches as make about `size` cases. None at the end, and unless it `waits`, if none is ready.
    fn take(&self, in_house: &mut InHouse, size: usize, waits: bool) -> Option<Work<'_>> {
        let batches = if let Some(supply) = &self.supply {
            let taken = supply.take(size.div_ceil(BATCH), waits).into_iter();
            taken.map(|(number, cases)| (self.batch_order.ticket(number), cases)).collect()
        } else {
            // With no oracle of its own, a job would only burn the time that the samples need.
            while self.direct.is_empty() && self.samples.iter().all(SampleQueue::is_full) && self.goes_on() {
                thread::sleep(Duration::from_millis(1));
            }
            let ticket = self.batch_order.ticket(self.next_batch.fetch_add(1, Ordering::Relaxed));
            Vec::from_iter(self.batch(in_house, ticket.number).map(|cases| (ticket, cases)))
        };
        let mut work = Work::default();
        for (ticket, mut cases) in batches {
            if ticket.number >= self.campaign.plan.leading_batches() {
                self.samples.iter().for_each(|sample| sample.offer(&cases));
            }
            if !self.is_late_for(ticket.number) {
                work.cases.append(&mut cases);
            }
            work.tickets.push(ticket);
        }
        (!work.tickets.is_empty() && self.goes_on()).then_some(work)
    }
}
