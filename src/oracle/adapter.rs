//! The crate's own view of a running engine, which tells more than a [`Verdict`] does.

use std::fmt;
use std::sync::Arc;

use super::guard::guarded;
use super::{Input, Oracle, Verdict};
use crate::case::Case;
use crate::interrupt::Interrupt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    pub verdict: Verdict,
    /// What the engine said as it crashed.
    pub report: Option<Box<CrashReport>>,
    /// A crash or a hang that a fresh engine did not repeat. The verdict is then that of the fresh engine.
    pub first_failure: Option<Box<Verdict>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CrashReport {
    /// A panic's location, a sanitizer's frames or an assertion's text. None if the engine did not say.
    pub site: Option<String>,
    /// The end of its standard error.
    pub stderr: String,
}

impl From<Verdict> for Answer {
    fn from(verdict: Verdict) -> Answer {
        Answer { verdict, report: None, first_failure: None }
    }
}

impl Answer {
    pub fn crash(cause: String, site: Option<String>, stderr: String) -> Answer {
        Answer { report: Some(Box::new(CrashReport { site, stderr })), ..Verdict::Crash(cause).into() }
    }
}

/// Why a question has no answer. It says nothing about the module, so it must never pass for a verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NoAnswer {
    OutOfTime,
    /// Time ran out while the engine was stuck on this module, or had just failed on it.
    Overdue(Box<Case>),
    /// The engine has stopped working, as this sentence says.
    Broken(String),
}

impl fmt::Display for NoAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NoAnswer::OutOfTime => f.write_str("time ran out before the oracle gave its verdict"),
            NoAnswer::Overdue(_) => f.write_str("time ran out before the oracle gave its verdict: it may hang"),
            NoAnswer::Broken(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for NoAnswer {}

/// The result of anything that asks an engine.
pub(crate) type Asked<T> = Result<T, NoAnswer>;

/// How much trouble to take over a module on which the engine fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Patience {
    /// A crash or a timeout counts only if a fresh engine repeats it.
    Confirming,
    /// The first failure counts. This is for experiments, whose conclusion is confirmed later.
    Once,
    /// The same with a tenth of the timeout, for a variant of a module that the engine has run in time.
    Short,
    /// The same with a far shorter timeout, for a module that is expected to hang.
    Brief,
}

/// Where an engine runs, which decides what it can be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hosting {
    /// In this process, so nothing can end a hang.
    InProcess,
    Worker,
    /// In a process for each module, so thousands of questions take minutes.
    Command,
}

/// A running engine.
pub(crate) trait Adapter {
    /// Appends the answers to the first of `inputs`, or to more. A timeout is always the last, so that the caller can
    /// avoid the next hang. The answers that precede an error are kept.
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()>;

    fn hosting(&self) -> Hosting {
        Hosting::InProcess
    }

    /// One answer for each input.
    fn ask(&mut self, inputs: &[Input<'_>], patience: Patience, interrupt: &Interrupt) -> Asked<Vec<Answer>> {
        let mut answers = Vec::with_capacity(inputs.len());
        while answers.len() < inputs.len() {
            self.ask_some(&inputs[answers.len()..], patience, interrupt, &mut answers)?;
        }
        Ok(answers)
    }
}

pub(crate) type Start = dyn Fn() -> anyhow::Result<Box<dyn Adapter>> + Send + Sync;

/// The way to start an [`Oracle`] in this process.
pub(crate) fn in_process<O: Oracle + 'static>(start: impl Fn() -> O + Send + Sync + 'static) -> Arc<Start> {
    let start = Arc::new(start);
    Arc::new(move || Ok(Box::new(InProcess { oracle: start(), start: Arc::clone(&start) })))
}

struct InProcess<O, F> {
    oracle: O,
    start: Arc<F>,
}

impl<O: Oracle, F: Fn() -> O> InProcess<O, F> {
    /// The verdicts, or the crash after which the oracle was replaced.
    fn judge(&mut self, inputs: &[Input<'_>]) -> Result<Vec<Verdict>, Answer> {
        let crash = match guarded(|| self.oracle.judge_batch(inputs)) {
            Ok(verdicts) if verdicts.len() == inputs.len() => return Ok(verdicts),
            Ok(verdicts) => {
                Verdict::Crash(format!("gave {} verdicts for {} modules", verdicts.len(), inputs.len())).into()
            }
            Err(panic) => Answer::crash(panic.to_string(), panic.site, String::new()),
        };
        self.oracle = (self.start)();
        Err(crash)
    }
}

impl<O: Oracle, F: Fn() -> O> Adapter for InProcess<O, F> {
    fn ask_some(&mut self, inputs: &[Input<'_>], _: Patience, _: &Interrupt, answers: &mut Vec<Answer>) -> Asked<()> {
        match self.judge(inputs) {
            Ok(verdicts) => answers.extend(verdicts.into_iter().map(Answer::from)),
            Err(crash) if inputs.len() == 1 => answers.push(crash),
            Err(crash) => {
                let first = answers.len();
                for input in inputs.chunks(1) {
                    answers.push(self.judge(input).map_or_else(|crash| crash, |mut one| one.remove(0).into()));
                }
                if answers[first..].iter().all(|answer| answer.verdict != crash.verdict) {
                    // The last module has all the others for its history.
                    answers[first + inputs.len() - 1].first_failure = Some(Box::new(crash.verdict));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
impl dyn Adapter {
    pub fn judge_batch(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        let answers = self.ask(inputs, Patience::Confirming, &Interrupt::default());
        answers.unwrap().into_iter().map(|answer| answer.verdict).collect()
    }

    pub fn judge(&mut self, input: Input<'_>) -> Verdict {
        self.judge_batch(&[input]).remove(0)
    }
}
