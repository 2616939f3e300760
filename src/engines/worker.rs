//! An oracle that is a long-lived process. It gets modules in batches; when it fails, this finds the module to blame.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::fault::{self, Fault, is_interrupted};
use super::handshake::{Handshake, KNOWN_MODULES};
use super::launch::{Launch, UsualTime, Wait};
use super::protocol::{Connection, too_many_lines};
use super::refusal::Refusals;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Incident, Input, Start, Verdict};

// A user's worker is replaced at this age. V8 never frees a type, and aborts when it has seen two million.
const MAX_MODULES: usize = 20_000;
const MAX_BYTES: usize = 32 << 20;

/// After an interrupt: how long the search for an overdue module may take, and how long one module in it.
const LAST_SEARCH: Duration = Duration::from_secs(2);
const LAST_PATIENCE: Duration = Duration::from_millis(500);

/// Checks that `launch` is a working validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, refusals: Refusals) -> Result<Arc<Start>> {
    let handshake = Handshake::with(&launch)?;
    Ok(start(launch, refusals, handshake))
}

pub(super) fn start(launch: Launch, refusals: Refusals, handshake: Handshake) -> Arc<Start> {
    Arc::new(move || {
        let (launch, refusals, handshake) = (launch.clone(), refusals.clone(), handshake.clone());
        Ok(Box::new(Worker {
            launch,
            refusals,
            usual: handshake.usual,
            handshake,
            connection: None,
            is_overdue: false,
        }))
    })
}

struct Worker {
    launch: Launch,
    refusals: Refusals,
    handshake: Handshake,
    usual: UsualTime,
    connection: Option<Connection>,
    /// Whether the last wait that failed had been unusually long.
    is_overdue: bool,
}

impl Adapter for Worker {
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
            match self.exchange(rest, &mut new, interrupt) {
                Ok(()) => self.place_slowness(rest, &mut new, interrupt),
                Err(fault @ (Fault::Interrupted | Fault::CannotStart(_))) => {
                    let answered = new.len();
                    new.resize(rest.len(), fault.answer(0));
                    if self.is_overdue && answered < rest.len() {
                        new[answered + self.find_overdue(&rest[answered..])] = fault::overdue();
                    }
                }
                Err(fault) => new = self.recover(rest, new.len(), &fault, interrupt),
            }
            answers.append(&mut new);
        }
        answers
    }

    /// Answers for the modules up to the one that caused `fault`, which came after `answered` lines.
    fn recover(&mut self, inputs: &[Input<'_>], answered: usize, fault: &Fault, interrupt: &Interrupt) -> Vec<Answer> {
        let first = if answered < inputs.len() { answered } else { 0 };
        // The answers so far may be out of step, so they are asked for again.
        let mut answers = self.batch(&inputs[..first], interrupt);
        answers.push(self.alone(inputs[first], interrupt));
        if answers[first].verdict.is_failure() {
            return answers;
        }
        let failure = fault.answer(0).verdict;
        let explains = |answer: &Answer| match answer.incident.as_deref() {
            Some(Incident::FailedOnce(verdict)) => *verdict == failure,
            incident => incident == Some(&Incident::Overdue) || answer.verdict == failure,
        };
        // A worker that buffers its output may have been further on. One module at a time, it cannot be.
        let mut is_explained = answers.iter().any(explains);
        while !is_explained && let Some(&input) = inputs.get(answers.len()) {
            let answer = self.single(input, matches!(fault, Fault::Timeout), interrupt);
            is_explained = explains(&answer);
            answers.push(answer);
        }
        if !is_explained && !is_old_age(fault) {
            let unanswered = answers[first..].iter().position(is_interrupted).map(|nth| first + nth);
            match unanswered {
                Some(next) => answers[next + self.find_overdue(&inputs[next..])] = fault::overdue(),
                None => answers[first] = fault::confirmed(failure, answers[first].clone()),
            }
        }
        answers
    }

    /// Asks about one module. A failure is confirmed in a fresh process, unless it is a hang for the second time.
    fn single(&mut self, input: Input<'_>, has_hung: bool, interrupt: &Interrupt) -> Answer {
        let mut answers = Vec::new();
        match self.exchange(&[input], &mut answers, interrupt) {
            Ok(()) => answers.remove(0),
            Err(Fault::Interrupted) if self.is_overdue => fault::overdue(),
            Err(Fault::Timeout) if has_hung => Verdict::Timeout.into(),
            Err(fault @ (Fault::Interrupted | Fault::CannotStart(_))) => fault.answer(0),
            Err(fault) if is_old_age(&fault) => self.alone(input, interrupt),
            Err(fault) => fault::confirmed(fault.answer(0).verdict, self.alone(input, interrupt)),
        }
    }

    /// Gives the module a process of its own, so that a fault can have no other cause.
    fn alone(&mut self, input: Input<'_>, interrupt: &Interrupt) -> Answer {
        let mut answers = Vec::new();
        let result = self.open(interrupt).and_then(|mut connection| {
            self.round_trip(&mut connection, &[input], &mut answers, interrupt)?;
            connection.close(interrupt)
        });
        match result {
            Ok(()) => answers.remove(0),
            Err(Fault::Interrupted) if self.is_overdue => fault::overdue(),
            Err(fault) => fault.answer(input.bytes.len()),
        }
    }

    /// After an interrupt, the first of the unanswered modules at which a fresh process stalls or fails.
    fn find_overdue(&self, inputs: &[Input<'_>]) -> usize {
        let Some(mut connection) = (inputs.len() > 1).then(|| Connection::open(&self.launch).ok()).flatten() else {
            return 0;
        };
        let grace = Interrupt::default().within(LAST_SEARCH);
        let mut fails = |input, patience| {
            connection.send(&[input]);
            connection.receive(Wait::new(patience, &grace)).is_err()
        };
        if fails(KNOWN_MODULES[0], LAST_SEARCH) {
            return 0;
        }
        inputs.iter().position(|&input| fails(input, LAST_PATIENCE)).unwrap_or(0)
    }

    /// Times modules one by one from a slow answer on: the delay may be a later module's, or the machine's.
    fn place_slowness(&mut self, inputs: &[Input<'_>], answers: &mut [Answer], interrupt: &Interrupt) {
        let is_slow = |answer: &Answer| matches!(answer.incident.as_deref(), Some(Incident::Slow(_)));
        let mut is_searching = false;
        for (&input, answer) in inputs.iter().zip(answers).filter(|_| inputs.len() > 1) {
            is_searching |= is_slow(answer);
            if is_searching && !answer.verdict.is_failure() {
                let mut again = Vec::new();
                let is_timed = self.exchange(&[input], &mut again, interrupt).is_ok();
                answer.incident = again.pop().filter(|again| is_timed && is_slow(again)).and_then(|it| it.incident);
                is_searching = is_timed && !is_slow(answer);
            }
        }
    }

    fn open(&mut self, interrupt: &Interrupt) -> Result<Connection, Fault> {
        self.is_overdue = false;
        if interrupt.is_due() { Err(Fault::Interrupted) } else { Connection::open(&self.launch) }
    }

    /// Answers carry no ids, so one line too many would shift every later verdict. Two modules with known answers
    /// close each batch, and show that. A copy of this program needs neither them nor replacing.
    fn exchange(
        &mut self,
        inputs: &[Input<'_>],
        answers: &mut Vec<Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Fault> {
        let mut connection = self.connection.take().map_or_else(|| self.open(interrupt), Ok)?;
        let is_copy = self.launch.uses_socket;
        if is_copy {
            self.round_trip(&mut connection, inputs, answers, interrupt)?;
        } else {
            self.round_trip(&mut connection, &[inputs, &KNOWN_MODULES].concat(), answers, interrupt)?;
            if !self.handshake.is_in_step(&answers[inputs.len()..]) {
                return Err(too_many_lines());
            }
        }
        connection.check()?;
        answers.truncate(inputs.len());
        self.connection = Some(connection).filter(|it| is_copy || it.answers < MAX_MODULES && it.bytes < MAX_BYTES);
        Ok(())
    }

    /// Sends all modules at once, and appends their answers up to the first fault.
    fn round_trip(
        &mut self,
        connection: &mut Connection,
        inputs: &[Input<'_>],
        answers: &mut Vec<Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Fault> {
        connection.send(inputs);
        // In a worker that buffers, any answer may wait for the largest module.
        let size = inputs.iter().map(|input| input.bytes.len()).max().unwrap_or_default();
        let timeout = self.launch.timeout_for(size);
        for _ in inputs {
            let is_first = connection.answers == 0;
            let [allowed, expected] = if is_first { self.handshake.startup() } else { [Duration::ZERO; 2] };
            let wait = Wait::new(timeout.saturating_add(allowed), interrupt);
            let result = connection.receive(wait);
            let time = wait.elapsed().saturating_sub(expected);
            self.is_overdue = result.is_err() && self.usual.is_overdue(time, size);
            let mut answer = result?;
            if self.usual.record(time, size) && answer.incident.is_none() {
                answer.incident = Some(Box::new(Incident::Slow(time)));
            }
            answers.push(answer);
        }
        Ok(())
    }
}

/// Whether a worker that ends so is merely replaced, unless a fresh one does the same.
fn is_old_age(fault: &Fault) -> bool {
    matches!(fault, Fault::Died(status, _) if status.success()) || matches!(fault, Fault::OutOfMemory(_))
}
