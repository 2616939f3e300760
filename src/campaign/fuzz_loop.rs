//! The loop of one engine, or of several that take the same cases.
//!
//! Its lanes take the plan's batches in turn. One more thread triages what they find in the order of the batches, so
//! that neither the number of lanes nor their speed decides what is found.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::Run;
use super::batch::Validated;
use super::investigator::{Investigator, allow_out_of_time};
use super::lane::{Board, Lane, Outbox};
use super::summary::SweepReach;
use super::suspect::Suspect;
use crate::generate::{Batch, Plan};
use crate::oracle::{Engine, InHouse};
use crate::sync::lock;

/// How far a lane may be ahead of triage: in batches, and in batches that have suspects.
const MOST_AHEAD: usize = 256;
const MOST_UNSETTLED: usize = 4;
/// In a timed run, triage waits this long for a lane before it turns to the next. That lane may be in a hang.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

pub(crate) struct FuzzLoop {
    pub(super) board: Board,
    pub(super) plan: Plan,
    /// The same engine before a change.
    pub baseline: Option<Engine>,
    /// How long before the end of a timed run the lanes stop, so that triage can finish.
    reserve: Mutex<Duration>,
    /// The first batch that the engines have not had in full, once the run is cut short.
    pub(super) first_gap: AtomicU64,
}

/// The suspects of a batch, or of its first part.
struct Report {
    suspects: Vec<Suspect>,
    /// The batch that this ends, if the engines have had all of it.
    completed: Option<u64>,
    /// The lane learns that triage is done with the report when this is dropped.
    _receipt: Option<Sender<()>>,
}

struct Reporter<'a> {
    of: &'a FuzzLoop,
    run: &'a Run,
    reports: SyncSender<Report>,
    suspects: Vec<Suspect>,
    unsettled: VecDeque<Receiver<()>>,
    /// Whether the present batch may begin even a little after the time is up.
    is_urgent: bool,
}

impl Reporter<'_> {
    /// Sends the suspects so far, and waits until at most `most_unsettled` reports are left to triage.
    fn send(&mut self, completed: Option<u64>, most_unsettled: usize) {
        let suspects = std::mem::take(&mut self.suspects);
        let (receipt, settled) = (!suspects.is_empty()).then(channel).unzip();
        self.unsettled.extend(settled);
        // If triage has failed, the run is ending anyway.
        let _ = self.reports.send(Report { suspects, completed, _receipt: receipt });
        let due = self.unsettled.len().saturating_sub(most_unsettled);
        self.unsettled.drain(..due).for_each(|settled| _ = settled.recv());
    }
}

impl Outbox for Reporter<'_> {
    fn push(&mut self, suspect: Suspect) {
        self.suspects.push(suspect);
    }

    fn flush(&mut self) {
        self.send(None, 0);
    }

    fn goes_on(&self) -> bool {
        self.run.has_time_for(if self.is_urgent { Duration::ZERO } else { *lock(&self.of.reserve) }, self.is_urgent)
    }
}

impl FuzzLoop {
    pub fn new(engines: Vec<Engine>, plan: Plan) -> FuzzLoop {
        let board = Board::new(engines);
        lock(&board.counters).expect_probes(plan.probe_count());
        FuzzLoop { board, plan, baseline: None, reserve: Mutex::default(), first_gap: AtomicU64::new(u64::MAX) }
    }

    pub fn engines(&self) -> &[Engine] {
        &self.board.engines
    }

    /// Whether any case of the plan was left out.
    pub(super) fn is_cut_short(&self) -> bool {
        self.first_gap.load(Relaxed) != u64::MAX
    }

    /// How far the sweep got, if there is one.
    pub(super) fn sweep_reach(&self) -> Option<SweepReach> {
        let (length, next_share) = self.plan.sweep_reach(self.first_gap.load(Relaxed))?;
        let is_whole = self.plan.is_whole();
        Some(SweepReach {
            complete_length: length.filter(|_| is_whole),
            shard_length: length.filter(|_| !is_whole),
            next_share,
        })
    }

    /// Returns when all its work is done or given up. The run's first loop also takes up our own pending faults.
    pub(super) fn run(&self, run: &Run, lanes: usize, is_first: bool) -> Result<()> {
        let features = Some(self.plan.features());
        let mut investigator = Investigator::new(&self.board, features, &run.classes, &run.findings, &run.deadline)?;
        self.baseline.iter().try_for_each(|baseline| investigator.set_baseline(baseline))?;
        allow_out_of_time(investigator.load_stored())?;
        thread::scope(|scope| {
            let start = |nth| {
                let (reports, inbox) = sync_channel(MOST_AHEAD);
                (scope.spawn(move || run.guard(|| self.drive_lane(run, nth, lanes, reports))), inbox)
            };
            let (threads, inboxes): (Vec<_>, VecDeque<_>) = (0..lanes).map(start).unzip();
            let triaged = run.guard(|| {
                investigator.resume_pending(is_first)?;
                self.triage(run, &mut investigator, inboxes)?;
                investigator.finish()
            });
            threads.into_iter().filter_map(|thread| thread.join().ok()).fold(triaged, Result::and)
        })
    }

    fn drive_lane(&self, run: &Run, nth: usize, lanes: usize, reports: SyncSender<Report>) -> Result<()> {
        let (mut lane, mut in_house) = (Lane::start(&self.board, &run.deadline)?, InHouse::default());
        let mut reporter =
            Reporter { of: self, run, reports, suspects: Vec::new(), unsettled: VecDeque::new(), is_urgent: true };
        // One at a time, since they are large.
        for case in run.given.iter().filter(|_| nth == 0) {
            let outcome = lane.execute(&Validated::all(&mut in_house, None, vec![case.clone()], &[]), &mut reporter);
            reporter.flush();
            if !outcome? {
                self.first_gap.store(0, Relaxed);
            }
        }
        for number in (nth as u64..).step_by(lanes).take_while(|&number| self.plan.has_batch(number)) {
            // Without the checklist, and without a first batch, a run has tested nothing.
            reporter.is_urgent = number < self.plan.leading_batches().max(1);
            let mut outcome = Ok(false);
            if reporter.goes_on() {
                let Batch { generator, cases, probes } = self.plan.batch(number);
                outcome = lane.execute(&Validated::all(&mut in_house, Some(generator), cases, probes), &mut reporter);
            }
            let is_complete = matches!(outcome, Ok(true));
            reporter.send(is_complete.then_some(number), MOST_UNSETTLED);
            if !is_complete {
                self.first_gap.fetch_min(number, Relaxed);
                return outcome.map(drop);
            }
        }
        Ok(())
    }

    fn triage(
        &self,
        run: &Run,
        investigator: &mut Investigator,
        mut inboxes: VecDeque<Receiver<Report>>,
    ) -> Result<()> {
        let mut probe_batches_left = self.plan.leading_batches();
        while let Some(inbox) = inboxes.front() {
            let mut report = match inbox.recv_timeout(LONGEST_WAIT) {
                Ok(report) => report,
                Err(RecvTimeoutError::Timeout) => {
                    inboxes.rotate_left(usize::from(!self.plan.is_counted()));
                    continue;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    inboxes.pop_front();
                    continue;
                }
            };
            if let Some(number) = report.completed {
                inboxes.rotate_left(1);
                probe_batches_left -= u64::from(number < self.plan.leading_batches());
            }
            let (started, cases_before) = (run.clock.elapsed(), lock(&run.findings).count());
            let suspects = std::mem::take(&mut report.suspects);
            let has_had_checklist = self.plan.has_whole_checklist() && probe_batches_left == 0;
            if suspects.is_empty() && investigator.has_had_checklist == has_had_checklist {
                continue;
            }
            suspects.into_iter().try_for_each(|suspect| investigator.settle(suspect))?;
            investigator.has_had_checklist = has_had_checklist;
            investigator.publish(None)?;
            // Known faults will take as long again, which a new one need not.
            if lock(&run.findings).count() == cases_before {
                let mut reserve = lock(&self.reserve);
                *reserve = (*reserve).max((run.clock.elapsed() - started) * MOST_UNSETTLED as u32);
            }
        }
        Ok(())
    }
}
