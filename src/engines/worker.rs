//! An oracle that is a long-lived process. It gets modules in batches; when it fails, this finds the module to blame.

mod pipeline;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;

use self::pipeline::{MAX_MODULES, Pipeline};
use super::crash;
use super::fault::{self, Fault, is_interrupted};
use super::handshake::KNOWN_MODULES;
use super::launch::{Launch, Wait};
use super::protocol::{Connection, Request};
use super::refusal::Refusals;
use crate::case::LARGE;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Incident, Input, Start, Verdict};

/// After an interrupt: how long the search for an overdue module may take, and how long one module in it.
const LAST_SEARCH: Duration = Duration::from_secs(2);
const LAST_PATIENCE: Duration = Duration::from_millis(500);

/// Checks that `launch` is a working validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, refusals: Refusals) -> Result<Arc<Start>> {
    let (start, crashes) = (Pipeline::prepare(launch)?, Arc::default());
    Ok(Arc::new(move || {
        Ok(Box::new(Worker {
            pipeline: start(),
            refusals: refusals.clone(),
            was_overdue: false,
            crashes: Arc::clone(&crashes),
        }))
    }))
}

struct Worker {
    pipeline: Pipeline,
    refusals: Refusals,
    /// Whether it was stuck at the interrupt, on no module of the last batch, and so on one of the next.
    was_overdue: bool,
    crashes: Arc<Mutex<Crashes>>,
}

/// What the failures of all of an engine's processes have shown.
#[derive(Default)]
struct Crashes {
    /// Where a fresh process has crashed.
    sites: BTreeSet<String>,
    /// How often the module after the last answer was to blame, and whether it once was not.
    were_next: u32,
    was_any_elsewhere: bool,
}

impl Adapter for Worker {
    fn announce(&mut self, inputs: &[Input<'_>]) -> bool {
        self.pipeline.send_ahead(inputs)
    }

    fn ask(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer> {
        let mut answers: Vec<_> = inputs.chunks(MAX_MODULES).flat_map(|batch| self.batch(batch, interrupt)).collect();
        answers.iter_mut().zip(inputs).for_each(|(answer, &input)| self.refusals.classify(&mut answer.verdict, input));
        answers
    }
}

impl Worker {
    /// One answer for each module, whatever the worker does.
    fn batch(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer> {
        let mut answers = Vec::with_capacity(inputs.len());
        while let rest @ [_, ..] = &inputs[answers.len()..] {
            let mut new = Vec::with_capacity(rest.len() + KNOWN_MODULES.len());
            match self.pipeline.exchange(rest, &mut new, interrupt) {
                Ok(()) => self.place_slowness(rest, &mut new, interrupt),
                Err(fault @ (Fault::Interrupted | Fault::CannotStart(_))) => {
                    let answered = new.len();
                    new.resize(rest.len(), fault.answer(0));
                    if (std::mem::take(&mut self.was_overdue) || self.pipeline.is_overdue) && answered < rest.len() {
                        let is_last = self.pipeline.cut_off.is_none();
                        match self.find_overdue(&rest[answered..], is_last) {
                            Some(nth) => new[answered + nth] = fault::overdue(),
                            None => self.was_overdue = true,
                        }
                    } else {
                        self.was_overdue = self.pipeline.is_overdue && self.pipeline.cut_off.is_some();
                    }
                }
                // It chose to leave.
                Err(Fault::Died(status, _)) if status.success() && !new.is_empty() => new.truncate(rest.len()),
                Err(fault) if new.len() < rest.len() && self.needs_no_proof(&fault, rest.len()) => {
                    new.push(fault.answer(rest[new.len()].bytes.len()));
                }
                Err(fault) => new = self.recover(rest, new.len(), &fault, interrupt),
            }
            answers.append(&mut new);
        }
        answers
    }

    /// Answers for the modules up to the one that caused `fault`, which came after `answered` lines.
    fn recover(&mut self, inputs: &[Input<'_>], answered: usize, fault: &Fault, interrupt: &Interrupt) -> Vec<Answer> {
        let (first, cut_off) = (if answered < inputs.len() { answered } else { 0 }, self.pipeline.cut_off.take());
        // The answers so far may be out of step, so they are asked for again.
        let mut answers = self.batch(&inputs[..first], interrupt);
        let has_hung = matches!(fault, Fault::Timeout);
        answers.push(self.after(has_hung, |worker| worker.alone(inputs[first], interrupt)));
        if answers[first].verdict.is_failure() {
            self.crashes().were_next += u32::from(first > 0);
            return answers;
        }
        self.crashes().was_any_elsewhere |= !is_interrupted(&answers[first]);
        let failure = fault.answer(0).verdict;
        let explains = |answer: &Answer| match answer.incident.as_deref() {
            Some(Incident::FailedOnce(verdict)) => *verdict == failure,
            incident => incident == Some(&Incident::Overdue) || answer.verdict == failure,
        };
        // A worker that buffers its output may have been further on. One module at a time, it cannot be.
        let mut is_explained = answers.iter().any(explains);
        while !is_explained && let Some(&input) = inputs.get(answers.len()) {
            let answer = self.after(has_hung, |worker| worker.single(input, has_hung, interrupt));
            is_explained = explains(&answer);
            answers.push(answer);
        }
        if !is_explained && !is_old_age(fault) {
            let unanswered = answers[first..].iter().position(is_interrupted).map(|nth| first + nth);
            let is_alike = |again: &Fault| matches!(again, Fault::Interrupted) || again.answer(0).verdict == failure;
            match unanswered {
                Some(next) => answers[next + self.find_overdue(&inputs[next..], true).unwrap_or(0)] = fault::overdue(),
                None if cut_off.is_some_and(|request| self.pipeline.retry(request, is_alike, interrupt)) => {}
                None => answers[first] = fault::confirmed(failure, answers[first].clone()),
            }
        }
        answers
    }

    /// Once a whole timeout has passed, a shorter one tells on which module.
    fn after(&mut self, has_hung: bool, ask: impl FnOnce(&mut Worker) -> Answer) -> Answer {
        let whole = self.pipeline.launch.timeout;
        if has_hung {
            self.pipeline.launch.timeout = (whole / 5).max(whole.min(Duration::from_secs(2)));
        }
        let answer = ask(self);
        self.pipeline.launch.timeout = whole;
        answer
    }

    /// Asks about one module. A failure is confirmed in a fresh process, unless it is a hang for the second time.
    fn single(&mut self, input: Input<'_>, has_hung: bool, interrupt: &Interrupt) -> Answer {
        let mut answers = Vec::new();
        match self.pipeline.exchange(&[input], &mut answers, interrupt) {
            Ok(()) => answers.remove(0),
            Err(Fault::Interrupted) if self.pipeline.is_overdue => fault::overdue(),
            Err(Fault::Timeout) if has_hung => Verdict::Timeout.into(),
            Err(fault @ (Fault::Interrupted | Fault::CannotStart(_))) => fault.answer(0),
            Err(fault) if is_old_age(&fault) => self.alone(input, interrupt),
            Err(fault) => fault::confirmed(fault.answer(0).verdict, self.alone(input, interrupt)),
        }
    }

    /// Gives the module a process of its own, so that a fault can have no other cause.
    fn alone(&mut self, input: Input<'_>, interrupt: &Interrupt) -> Answer {
        match self.pipeline.ask_fresh_process(input, interrupt) {
            Ok(answer) => answer,
            Err(Fault::Interrupted) if self.pipeline.is_overdue => fault::overdue(),
            Err(fault) => {
                self.crashes().sites.extend(site_of(&fault));
                fault.answer(input.bytes.len())
            }
        }
    }

    /// Whether the next of `count` modules can be blamed for `fault` without the cost of a second process.
    fn needs_no_proof(&self, fault: &Fault, count: usize) -> bool {
        let crashes = self.crashes();
        let answers_at_once = crashes.were_next >= 3 && !crashes.was_any_elsewhere;
        let is_alone = count == 1 && self.pipeline.cut_off.is_none();
        (is_alone || answers_at_once) && site_of(fault).is_some_and(|site| crashes.sites.contains(&site))
    }

    fn crashes(&self) -> MutexGuard<'_, Crashes> {
        self.crashes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// After an interrupt, the first of the unanswered modules at which a fresh process stalls or fails. If they are
    /// the last that were sent, one of them is to blame in any case. A large one is taken to be, with no search.
    fn find_overdue(&self, inputs: &[Input<'_>], are_last: bool) -> Option<usize> {
        if let Some(large) = inputs.iter().position(|input| input.bytes.len() >= LARGE) {
            return Some(large);
        }
        let launch = &self.pipeline.launch;
        let Some(mut connection) = (inputs.len() > 1 || !are_last).then(|| Connection::open(launch).ok()).flatten()
        else {
            return Some(0);
        };
        let grace = Interrupt::default().within(LAST_SEARCH);
        let mut fails = |input, patience| {
            connection.send(&Request::new(launch, &[input]));
            connection.receive(Wait::new(patience, &grace)).is_err()
        };
        if fails(KNOWN_MODULES[0], LAST_SEARCH) {
            return Some(0);
        }
        inputs.iter().position(|&input| fails(input, LAST_PATIENCE)).or(are_last.then_some(0))
    }

    /// Times modules one by one from a slow answer on: the delay may be a later module's, or the machine's.
    fn place_slowness(&mut self, inputs: &[Input<'_>], answers: &mut [Answer], interrupt: &Interrupt) {
        let is_slow = |answer: &Answer| matches!(answer.incident.as_deref(), Some(Incident::Slow(_)));
        let mut is_searching = false;
        for (&input, answer) in inputs.iter().zip(answers).filter(|_| inputs.len() > 1) {
            is_searching |= is_slow(answer);
            if is_searching && !answer.verdict.is_failure() {
                let mut again = Vec::new();
                let is_timed = self.pipeline.exchange(&[input], &mut again, interrupt).is_ok();
                answer.incident = again.pop().filter(|again| is_timed && is_slow(again)).and_then(|it| it.incident);
                is_searching = is_timed && !is_slow(answer);
            }
        }
    }
}

fn site_of(fault: &Fault) -> Option<String> {
    if let Fault::Died(_, stderr) = fault { crash::read(stderr)?.site } else { None }
}

/// Whether a worker that ends so is merely replaced, unless a fresh one does the same.
fn is_old_age(fault: &Fault) -> bool {
    matches!(fault, Fault::Died(status, _) if status.success()) || matches!(fault, Fault::OutOfMemory(_))
}
