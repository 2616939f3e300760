//! The adapter for every engine that runs in another process. When the process fails, the adapter finds the module to
//! blame, and confirms the failure in a fresh process.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::launch::{Wait, scaled};
use super::refusal::Refusals;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Asked, Hosting, Input, NoAnswer, Patience, Start};

/// The timeout of [`Patience::Brief`] is this plus ten times the engine's usual time, and more for a large module.
const BRIEF: Duration = Duration::from_millis(60);
/// If the run's time ends when an engine has spent this long on a small module, the engine is suspected of hanging.
const OVERDUE: Duration = Duration::from_secs(1);
/// After the run's time has ended, the search for the module that hangs may take `LAST_SEARCH` in all, and
/// `LAST_PATIENCE` for each module.
const LAST_SEARCH: Duration = Duration::from_secs(2);
const LAST_PATIENCE: Duration = Duration::from_millis(500);
/// The size of the modules by which an engine's usual time is measured, roughly.
const SMALL_MODULE: usize = 64;

/// A way to get modules to an engine's process, and its answers back.
pub(super) trait Transport {
    const HOSTING: Hosting;
    /// The most modules in one exchange.
    const CAPACITY: usize;

    /// Sends `inputs`, and appends their answers up to the first fault. After a fault, the next exchange uses a fresh
    /// process.
    fn exchange(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Result<(), Fault>;

    /// Asks about one module, in a process that is given no other.
    fn ask_alone(&mut self, input: Input<'_>, limit: Limit<'_>) -> Result<Answer, Fault> {
        let mut answers = Vec::new();
        self.exchange(&[input], limit, &mut answers).map(|()| answers.remove(0))
    }
}

/// How long to wait for each answer.
#[derive(Clone, Copy)]
pub(super) struct Limit<'a> {
    timeout: Duration,
    usual: Duration,
    patience: Patience,
    pub interrupt: &'a Interrupt,
}

impl<'a> Limit<'a> {
    pub fn timeout(self, size: usize) -> Duration {
        let whole = scaled(self.timeout, size);
        match self.patience {
            Patience::Confirming | Patience::Once => whole,
            Patience::Short => whole.min(self.far_longer_than_usual(self.timeout / 10, size)),
            Patience::Brief => whole.min(self.far_longer_than_usual(BRIEF, size)),
        }
    }

    pub fn wait(self, size: usize) -> Wait<'a> {
        Wait::new(self.timeout(size), self.interrupt)
    }

    /// Returns a time far longer than a module of `size` bytes should need. On top of `least`, it allows the usual time
    /// ten times, and once more for every [`SMALL_MODULE`] bytes.
    fn far_longer_than_usual(self, least: Duration, size: usize) -> Duration {
        let weight = u32::try_from(10 + size / SMALL_MODULE).unwrap_or(u32::MAX);
        scaled(least, size).saturating_add(self.usual.saturating_mul(weight))
    }
}

/// Returns a function that starts a supervised engine. `usual` is about how long the engine takes on a small module.
pub(super) fn supervise<T: Transport + 'static>(
    timeout: Duration,
    usual: Duration,
    refusals: Refusals,
    connect: impl Fn() -> T + Send + Sync + 'static,
) -> Arc<Start> {
    Arc::new(move || Ok(Box::new(Supervisor { transport: connect(), timeout, usual, refusals: refusals.clone() })))
}

struct Supervisor<T> {
    transport: T,
    timeout: Duration,
    usual: Duration,
    refusals: Refusals,
}

impl<T: Transport> Adapter for Supervisor<T> {
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()> {
        let limit = Limit { timeout: self.timeout, usual: self.usual, patience, interrupt };
        let (inputs, mut new) = (&inputs[..inputs.len().min(T::CAPACITY)], Vec::new());
        let outcome = self.batch(inputs, limit, &mut new);
        if let Some(failed) = new.iter().position(|answer| answer.verdict.is_failure()) {
            self.check_that_it_works(inputs[failed], limit)?;
        }
        self.refusals.classify_all(&mut new, inputs);
        answers.append(&mut new);
        outcome
    }

    fn hosting(&self) -> Hosting {
        T::HOSTING
    }
}

impl<T: Transport> Supervisor<T> {
    /// Checks that the engine still answers for a harmless module. Otherwise the engine is broken, and the module that
    /// `failed` is not to blame.
    fn check_that_it_works(&mut self, failed: Input<'_>, limit: Limit<'_>) -> Asked<()> {
        let (bytes, dialect) = failed.dialect.format().harmless_module();
        let limit = Limit { patience: Patience::Once, ..limit };
        match self.transport.exchange(&[Input { bytes, dialect }], limit, &mut Vec::new()) {
            Ok(()) | Err(Fault::Interrupted(_)) => Ok(()),
            Err(fault) => Err(NoAnswer::Broken(format!("given a harmless module, it {}", fault.describe()))),
        }
    }

    /// Fills `answers` for all the inputs, or up to the one on which the engine fails.
    fn batch(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Asked<()> {
        if inputs.is_empty() {
            return Ok(());
        }
        let outcome = self.transport.exchange(inputs, limit, answers);
        answers.truncate(inputs.len());
        match outcome {
            Ok(()) => Ok(()),
            Err(fault @ (Fault::Interrupted(_) | Fault::CannotStart(_))) => {
                Err(self.no_answer(fault, &inputs[answers.len()..], limit))
            }
            // A worker may exit successfully at any time after it has given an answer.
            Err(Fault::Died(status, _)) if status.success() && !answers.is_empty() => Ok(()),
            Err(fault) => match self.blame(inputs, &fault, limit, answers) {
                // Time ran out before the fault was traced to a module. Report a suspect anyway, so that the fault is
                // not lost.
                Err(NoAnswer::OutOfTime) => {
                    Err(self.find_overdue(&inputs[answers.len().min(inputs.len() - 1)..], limit))
                }
                outcome => outcome,
            },
        }
    }

    /// Finds the module that caused `fault`, which came after `answers`.
    fn blame(&mut self, inputs: &[Input<'_>], fault: &Fault, limit: Limit<'_>, answers: &mut Vec<Answer>) -> Asked<()> {
        let suspect = if answers.len() < inputs.len() { answers.len() } else { 0 };
        // The answers so far may not line up with their modules, so ask for them again.
        answers.clear();
        if inputs.len() == 1 {
            answers.push(self.confirm(inputs[0], fault, limit)?);
            return Ok(());
        }
        self.batch(&inputs[..suspect], limit, answers)?;
        if answers.len() < suspect || answers.last().is_some_and(|last| last.verdict.is_failure()) {
            return Ok(());
        }
        let is_hang = matches!(fault, Fault::Timeout);
        let mut unrepeated = self.confirm(inputs[suspect], fault, Limit { patience: Patience::Confirming, ..limit })?;
        let first_failure = unrepeated.first_failure.take();
        answers.push(unrepeated);
        // A worker that buffers its output may have failed on a later module than the suspect. Sending the rest one at
        // a time shows which.
        let is_explained = |last: &Answer| last.verdict.is_failure() || last.first_failure.is_some();
        while !answers.last().is_some_and(is_explained) {
            let Some(&input) = inputs.get(answers.len()) else {
                answers[suspect].first_failure = first_failure;
                break;
            };
            let (limit, mut one) =
                (if is_hang { Limit { patience: Patience::Once, ..limit } } else { limit }, Vec::new());
            self.batch(&[input], limit, &mut one)?;
            answers.append(&mut one);
        }
        Ok(())
    }

    /// Returns the answer for a module on which a process has just failed with `fault`. Where the failure needs
    /// confirming, it asks a fresh process.
    fn confirm(&mut self, input: Input<'_>, fault: &Fault, limit: Limit<'_>) -> Asked<Answer> {
        // A process that has handled many modules may exit or exceed its memory cap on any of them, so always ask
        // again.
        let is_old_age =
            matches!(fault, Fault::Died(status, _) if status.success()) || matches!(fault, Fault::OutOfMemory(_));
        let (size, started) = (input.bytes.len(), Instant::now());
        if limit.patience != Patience::Confirming && !is_old_age {
            return Ok(fault.answer(size));
        }
        match self.transport.ask_alone(input, limit) {
            Ok(answer) => {
                let is_near_timeout = matches!(fault, Fault::Timeout) && started.elapsed() > limit.timeout(size) / 2;
                let is_explained = is_old_age || is_near_timeout || answer.verdict.is_failure();
                Ok(Answer { first_failure: (!is_explained).then(|| Box::new(fault.answer(size).verdict)), ..answer })
            }
            Err(Fault::Interrupted(_)) => Err(NoAnswer::OutOfTime),
            Err(fault @ Fault::CannotStart(_)) => Err(NoAnswer::Broken(format!("it {}", fault.describe()))),
            Err(again) => Ok(again.answer(size)),
        }
    }

    fn no_answer(&mut self, fault: Fault, unanswered: &[Input<'_>], limit: Limit<'_>) -> NoAnswer {
        let Fault::Interrupted(spent) = fault else { return NoAnswer::Broken(format!("it {}", fault.describe())) };
        match unanswered.iter().map(|input| input.bytes.len()).max() {
            Some(size) if spent > limit.far_longer_than_usual(OVERDUE, size) => self.find_overdue(unanswered, limit),
            _ => NoAnswer::OutOfTime,
        }
    }

    /// Blames the first suspect on which a fresh process stalls or fails. One of them caused the fault, so if none
    /// repeats it, the first suspect is blamed.
    fn find_overdue(&mut self, suspects: &[Input<'_>], limit: Limit<'_>) -> NoAnswer {
        let interrupt = &Interrupt::default().within(LAST_SEARCH);
        let limit = Limit { timeout: LAST_PATIENCE, patience: Patience::Once, interrupt, ..limit };
        let fails = |&input: &Input<'_>| self.transport.exchange(&[input], limit, &mut Vec::new()).is_err();
        let culprit = if suspects.len() > 1 { suspects.iter().position(fails) } else { None };
        NoAnswer::Overdue(Box::new(suspects[culprit.unwrap_or(0)].to_case()))
    }
}
