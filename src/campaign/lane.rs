//! One thread's running engines. It puts cases to them, counts their answers, and passes on what needs triage.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::batch::Validated;
use super::counters::Counters;
use super::history::History;
use super::suspect::{Evidence, Suspect};
use crate::case::Case;
use crate::generate::BATCH;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, Input, NoAnswer, Patience, Runner, Verdict};
use crate::sync::lock;
use crate::triage::{Divergence, Hangs, own_fault};

/// An engine is given as many cases at once as it answers in about this time, so that a run can end on time.
const ROUND_TRIP: Duration = Duration::from_millis(200);

/// What the lanes of one loop share with its triage.
#[derive(Clone)]
pub(crate) struct Board {
    pub engines: Vec<Engine>,
    pub counters: Arc<Mutex<Counters>>,
    /// For each engine, the hangs that triage knows of so far.
    pub(super) hangs: Arc<Mutex<Vec<Hangs>>>,
}

impl Board {
    pub fn new(engines: Vec<Engine>) -> Board {
        let hangs = Arc::new(Mutex::new(vec![Hangs::default(); engines.len()]));
        Board { counters: Arc::new(Mutex::new(Counters::new(&engines))), hangs, engines }
    }
}

/// Where a lane's suspects go.
pub(crate) trait Outbox {
    fn push(&mut self, suspect: Suspect);

    /// Returns when triage has dealt with the suspects so far. A hang costs so much that the next should wait for that.
    fn flush(&mut self) {}

    /// Whether to begin on more cases.
    fn goes_on(&self) -> bool {
        true
    }
}

impl Outbox for Vec<Suspect> {
    fn push(&mut self, suspect: Suspect) {
        Vec::push(self, suspect);
    }
}

pub(crate) struct Lane {
    board: Board,
    seats: Vec<Seat>,
}

/// One engine in a lane.
struct Seat {
    runner: Runner,
    history: Arc<Mutex<History>>,
    /// How many cases it is given at once.
    batch_size: usize,
}

impl Lane {
    pub fn start(board: &Board, interrupt: &Interrupt) -> Result<Lane> {
        let seat =
            |engine| Ok(Seat { runner: Runner::start(engine, interrupt)?, history: Arc::default(), batch_size: 1 });
        Ok(Lane { board: board.clone(), seats: board.engines.iter().map(seat).collect::<Result<_>>()? })
    }

    /// Puts the cases to each engine. Returns whether all had all of them.
    pub fn execute(&mut self, cases: &[Validated<'_>], outbox: &mut dyn Outbox) -> Result<bool> {
        let (mut has_divergence, mut count) = (vec![false; cases.len()], cases.len());
        for place in 0..self.seats.len() {
            let mut done = 0;
            // The other engines get what the first has had, as far as time allows.
            while done < count && (place > 0 || outbox.goes_on()) {
                let Some(more) = self.ask_some(place, &cases[done..count], &mut has_divergence[done..], outbox)? else {
                    break;
                };
                done += more;
            }
            count = done;
        }
        let mut counters = lock(&self.board.counters);
        cases[..count].iter().for_each(|case| counters.count_case(case));
        drop(counters);
        // If an oracle sides with the construction, that divergence is the better case: it can be reduced.
        for (case, _) in cases[..count].iter().zip(has_divergence).filter(|(_, has_divergence)| !has_divergence) {
            if own_fault(&case.case, &case.ours).is_some() {
                outbox.push(Suspect {
                    generator: case.generator,
                    ..Suspect::new(None, Evidence::Own(case.case.clone()))
                });
            }
        }
        Ok(count == cases.len())
    }

    /// Asks one engine about the first few cases, and returns how many are dealt with. None if time ran out.
    fn ask_some(
        &mut self,
        place: usize,
        cases: &[Validated<'_>],
        has_divergence: &mut [bool],
        outbox: &mut dyn Outbox,
    ) -> Result<Option<usize>> {
        let (Seat { runner, history, batch_size }, hangs) =
            (&mut self.seats[place], lock(&self.board.hangs)[place].clone());
        let cases = &cases[..cases.len().min(*batch_size)];
        let (mut asked, mut withheld) = (Vec::with_capacity(cases.len()), Vec::new());
        for (nth, case) in cases.iter().enumerate().filter(|(_, case)| is_for(&runner.engine, case)) {
            // A user's own module is always sent.
            let may_be_withheld = !hangs.is_empty() && case.generator.is_some();
            match may_be_withheld
                .then(|| hangs.withholding(&case.case, &case.ours, case.probe.map(|it| it.id()).as_deref()))
            {
                Some(Some(hang)) => withheld.push((nth, hang)),
                _ => asked.push(nth),
            }
        }
        let questions: Vec<_> = asked.iter().map(|&nth| (Input::of(&cases[nth].case), &cases[nth].ours)).collect();
        let (started, mut comparisons) = (Instant::now(), Vec::with_capacity(asked.len()));
        let outcome = runner.compare_some(&questions, Patience::Confirming, &mut comparisons);
        let time = started.elapsed();
        *batch_size = if time < ROUND_TRIP { (*batch_size * 4).min(BATCH) } else { batch_size.div_ceil(2) };
        lock(history).extend(questions[..comparisons.len()].iter().map(|&(input, _)| input));

        let done = asked.get(comparisons.len()).copied().unwrap_or(cases.len());
        {
            let mut counters = lock(&self.board.counters);
            counters.count_cases(place, &cases[..done], time);
            asked.iter().zip(&comparisons).for_each(|(&nth, it)| counters.count_answer(place, &cases[nth], it));
            for (nth, (signature, shape)) in withheld.into_iter().filter(|(nth, _)| *nth < done) {
                counters.count_withheld(place, &cases[nth], signature, shape);
            }
        }
        let suspect = |evidence, generator| Suspect {
            generator,
            history: Arc::clone(history),
            ..Suspect::new(Some(place), evidence)
        };
        let has_hung = comparisons.last().is_some_and(|last| last.verdict == Verdict::Timeout);
        for (&nth, comparison) in asked.iter().zip(comparisons) {
            has_divergence[nth] |= comparison.diverges && !comparison.verdict.is_failure();
            evidence_of(&cases[nth], comparison)
                .for_each(|evidence| outbox.push(suspect(evidence, cases[nth].generator)));
        }
        match outcome {
            Ok(()) if has_hung => outbox.flush(),
            Ok(()) => {}
            Err(NoAnswer::OutOfTime) => return Ok(None),
            Err(NoAnswer::Overdue(case)) => {
                outbox.push(suspect(Evidence::Unanswered(*case), cases[0].generator));
                return Ok(None);
            }
            Err(broken) => return Err(broken.into()),
        }
        Ok(Some(done))
    }
}

/// A compiler has no time for invalid modules, unless a user gives them.
fn is_for(engine: &Engine, case: &Validated<'_>) -> bool {
    let is_worth_compiling = case.generator.is_none() || case.ours.validity() != Some(false);
    engine.dialect_for(case.case.dialect).is_some() && (!engine.stages.compiles || is_worth_compiling)
}

fn evidence_of(case: &Validated<'_>, mut comparison: Comparison) -> impl Iterator<Item = Evidence> {
    let as_asked = |dialect| Case { dialect, known_valid: None, bytes: case.case.bytes.clone() };
    let failed_once = comparison.first_failure.take().map(|it| Evidence::FailedOnce(as_asked(comparison.dialect), *it));

    let probe = || case.probe.map(|probe| probe.id());
    let own =
        comparison.diverges.then(|| Divergence { probe: probe(), ..Divergence::new(&case.case, comparison) }.into());
    [failed_once, own].into_iter().flatten()
}
