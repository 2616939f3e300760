//! The crate's own view of a running engine, which tells more than a [`Verdict`] does.

use std::sync::Arc;
use std::time::Duration;

use super::guard::guarded;
use super::{Input, Oracle, Verdict};
use crate::interrupt::Interrupt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Answer {
    pub verdict: Verdict,
    pub incident: Option<Box<Incident>>,
}

/// What happened beside a verdict.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Incident {
    /// With a crash.
    Died {
        /// What tells it from other crashes, whatever the module: a panic's location, a sanitizer's frames or an
        /// assertion's text. None if the engine did not say.
        site: Option<String>,
        /// The end of its standard error.
        stderr: String,
    },
    /// The engine first failed on this module, as given here. The verdict is that of a fresh process.
    FailedOnce(Verdict),
    /// The verdict took this long, which is far longer than is usual for the engine.
    Slow(Duration),
    /// With an abstention: the interrupt came when the engine had long been at this module, or had failed on it once.
    Overdue,
    /// With an abstention: the interrupt came before the answer was due.
    Interrupted,
    /// With an abstention: no process could be had, which says nothing about the module.
    CannotStart,
}

impl From<Verdict> for Answer {
    fn from(verdict: Verdict) -> Answer {
        Answer { verdict, incident: None }
    }
}

impl Answer {
    pub fn with(verdict: Verdict, incident: Incident) -> Answer {
        Answer { verdict, incident: Some(Box::new(incident)) }
    }
}

/// A running engine.
pub(crate) trait Adapter {
    /// Says that `ask` will soon be called with exactly these inputs. Returns whether the engine has begun on them.
    fn announce(&mut self, _inputs: &[Input<'_>]) -> bool {
        false
    }

    /// One answer for each input, whatever the engine does. It stops waiting once `interrupt` is due.
    fn ask(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer>;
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

impl<O: Oracle, F: Fn() -> O> Adapter for InProcess<O, F> {
    fn ask(&mut self, inputs: &[Input<'_>], _: &Interrupt) -> Vec<Answer> {
        let crash = match guarded(|| self.oracle.judge_batch(inputs)) {
            Ok(verdicts) if verdicts.len() == inputs.len() => return verdicts.into_iter().map(Answer::from).collect(),
            Ok(verdicts) => {
                Verdict::Crash(format!("gave {} verdicts for {} modules", verdicts.len(), inputs.len())).into()
            }
            Err(panic) => Answer::with(
                Verdict::Crash(panic.to_string()),
                Incident::Died { site: panic.site, stderr: String::new() },
            ),
        };
        // The panic may have left it in any state.
        self.oracle = (self.start)();
        if inputs.len() == 1 {
            vec![crash]
        } else {
            inputs.chunks(1).flat_map(|one| self.ask(one, &Interrupt::default())).collect()
        }
    }
}

#[cfg(test)]
impl dyn Adapter {
    pub fn judge_batch(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        self.ask(inputs, &Interrupt::default()).into_iter().map(|answer| answer.verdict).collect()
    }

    pub fn judge(&mut self, input: Input<'_>) -> Verdict {
        self.judge_batch(&[input]).remove(0)
    }
}
