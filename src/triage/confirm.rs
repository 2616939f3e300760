//! Whether a divergence is the module's doing, or that of chance or of what the engine was given before.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;

use super::{Divergence, Outcome, Triage, Unrepeated, lock};
use crate::case::Case;
use crate::oracle::{Comparison, Incident, Input, Runner, Verdict};

/// For so many of an engine's unrepeated divergences, the modules before them are searched for the reason.
pub(super) const MOST_SEARCHES: usize = 3;
/// An engine is tried again after this many of the modules that came before. The last is within a worker's lifetime.
const HISTORY_LENGTHS: [usize; 4] = [4, 128, 2048, 19_000];
/// The fresh engines that may be spent on shortening a history.
const SHORTENING_STARTS: usize = 48;
/// How much of its history is kept with a divergence that nothing repeats.
const CONTEXT: usize = 4;
/// A wrong verdict that one process repeats so often, and a fresh one does not, comes from that process's state.
const PERSISTENCE: usize = 16;

impl Triage {
    /// What it comes to that the engine crashed or hung on `case`, with `verdict`, and a fresh process did not.
    pub fn investigate_failed_once(&self, runner: &mut Runner, case: &Case, verdict: Verdict) -> Result<Outcome> {
        let history = runner.history_before(&case.bytes);
        let comparison = Comparison { verdict, diverges: true, ..runner.compare(Input::of(case)) };
        self.unrepeated(runner, &Divergence::new(case, comparison), &history)
    }

    pub(super) fn unrepeated(&self, runner: &mut Runner, divergence: &Divergence, history: &[Case]) -> Result<Outcome> {
        let engine = self.engine(runner);
        // Chance does not hit the same module so often in a row.
        let persists = !divergence.comparison.verdict.is_failure()
            && runner
                .compare_each([&divergence.case; PERSISTENCE])
                .iter()
                .all(|it| is_same(it, &divergence.comparison));
        let mut unrepeated = match engine.unrepeated.load(Relaxed) {
            ..MOST_SEARCHES => with_history(runner, divergence, history)?,
            _ => at_random(divergence, history),
        };
        if persists && !unrepeated.is_stateful {
            (unrepeated.before, unrepeated.is_stateful) = (history.to_vec(), true);
        }
        if runner.interrupt.is_due() && !divergence.comparison.verdict.is_failure() {
            return Ok(Outcome::Unfinished(divergence.clone()));
        }
        engine.unrepeated.fetch_add(1, Relaxed);
        engine.is_unsteady.fetch_or(!unrepeated.is_stateful, Relaxed);
        lock(&self.state).hits.unconfirmed += 1;
        runner.restart()?;
        Ok(Outcome::Unrepeated(unrepeated))
    }
}

pub(super) fn is_same(now: &Comparison, before: &Comparison) -> bool {
    now.diverges && now.verdict.word() == before.verdict.word()
}

/// Whether the running engine repeats a wrong verdict. An adapter has already seen a failure twice.
pub(super) fn repeats_here(runner: &mut Runner, Divergence { case, comparison }: &Divergence) -> bool {
    comparison.verdict.is_failure() || runner.compare_each([case; 2]).iter().all(|again| is_same(again, comparison))
}

/// Whether fresh engines repeat the divergence, every time. An engine that is known to be unsteady is asked far more
/// often, and may miss now and then: that must neither make a case nor lose one.
pub(super) fn repeats(runner: &Runner, divergence: &Divergence, is_unsteady: bool) -> Result<bool> {
    // A failure costs a process or a timeout, and an adapter has already seen it twice each time that it reports one.
    let (engines, asks) = match (&divergence.comparison.verdict, is_unsteady) {
        (Verdict::Timeout, _) => (1, 1),
        (Verdict::Crash(_), false) => (2, 2),
        (_, false) => (2, 8),
        (_, true) => (3, 16),
    };
    let mut misses_left = if is_unsteady { engines * asks / 6 } else { 0 };
    for _ in 0..engines {
        let mut fresh = Runner::start(&runner.engine, &runner.interrupt)?;
        let answers = fresh.compare_each(vec![&divergence.case; asks]);
        fresh.check()?;
        let misses = answers.iter().filter(|answer| !is_same(answer, &divergence.comparison)).count();
        let Some(left) = misses_left.checked_sub(misses) else { return Ok(false) };
        misses_left = left;
    }
    Ok(true)
}

fn repeats_after(runner: &Runner, before: &[Case], divergence: &Divergence) -> Result<bool> {
    let mut fresh = Runner::start(&runner.engine, &runner.interrupt)?;
    let Some(last) = fresh.compare_each(before.iter().chain([&divergence.case])).pop() else { return Ok(false) };
    let failed_once = Incident::FailedOnce(divergence.comparison.verdict.clone());
    Ok(is_same(&last, &divergence.comparison) || last.incident.as_deref() == Some(&failed_once))
}

/// Without a search for what makes it repeat.
fn at_random(divergence: &Divergence, history: &[Case]) -> Unrepeated {
    let before = history[history.len().saturating_sub(CONTEXT)..].to_vec();
    Unrepeated { divergence: divergence.clone(), before, is_stateful: false }
}

/// Looks in `history` for the few modules after which a fresh engine does repeat the divergence.
fn with_history(runner: &Runner, divergence: &Divergence, history: &[Case]) -> Result<Unrepeated> {
    const TIMES: usize = 4;
    let always = |before: &[Case], expected: bool| -> Result<bool> {
        (0..TIMES).try_fold(true, |so_far, _| Ok(so_far && repeats_after(runner, before, divergence)? == expected))
    };
    for length in HISTORY_LENGTHS {
        let before = &history[history.len().saturating_sub(length)..];
        if always(before, true)? {
            let before = shortened(runner, before.to_vec(), divergence)?;
            if always(&before, true)? && always(&[], false)? {
                return Ok(Unrepeated { divergence: divergence.clone(), before, is_stateful: true });
            }
            break;
        }
        if length >= history.len() {
            break;
        }
    }
    Ok(at_random(divergence, history))
}

/// Takes out halves, then quarters and so on.
fn shortened(runner: &Runner, mut before: Vec<Case>, divergence: &Divergence) -> Result<Vec<Case>> {
    let (mut size, mut start) = (before.len().div_ceil(2), 0);
    for _ in 0..SHORTENING_STARTS {
        if start >= before.len() {
            (size, start) = (if size > 1 { size.div_ceil(2) } else { break }, 0);
        }
        let rest = [&before[..start], &before[before.len().min(start + size)..]].concat();
        if repeats_after(runner, &rest, divergence)? {
            before = rest;
        } else {
            start += size;
        }
    }
    Ok(before)
}
