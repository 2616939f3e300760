//! Whether a divergence is the module's doing, or that of chance or of what the engine was given before.

use super::Divergence;
use crate::case::Case;
use crate::oracle::{Asked, Input, Patience, Runner, VerdictKind};

/// An engine is tried again after this many of the modules that came before. The last is within a worker's lifetime.
const HISTORY_LENGTHS: [usize; 4] = [4, 128, 2048, 19_000];
/// The fresh engines that may be spent on shortening a history.
const SHORTENING_STARTS: usize = 48;

/// Whether the running engine repeats a wrong verdict. An adapter has already seen a failure twice.
pub(super) fn repeats_here(runner: &mut Runner, divergence: &Divergence) -> Asked<bool> {
    if divergence.verdict().is_failure() {
        return Ok(true);
    }
    let again = runner.compare_all(&[Input::of(&divergence.case); 2], Patience::Once)?;
    Ok(again.iter().all(|again| divergence.is_repeated_in(again)))
}

/// Whether fresh engines repeat the divergence, every time. An engine that is known to be unsteady is asked far more
/// often, and may miss now and then: that must neither make a case nor lose one.
pub(super) fn repeats(runner: &Runner, divergence: &Divergence, is_unsteady: bool) -> Asked<bool> {
    let (engines, asks) = match (divergence.verdict(), is_unsteady) {
        // Its reduction has ended with a whole timeout, in a process that followed the last hang.
        (VerdictKind::Timeout, _) => return Ok(true),
        (VerdictKind::Crash, false) => (2, 1),
        (_, false) => (2, 8),
        (_, true) => (3, 16),
    };
    let mut misses = 0;
    for _ in 0..engines {
        let answers = runner.fresh()?.compare_all(&vec![Input::of(&divergence.case); asks], Patience::Confirming)?;
        misses += answers.iter().filter(|answer| !divergence.is_repeated_in(answer)).count();
    }
    Ok(misses <= if is_unsteady { engines * asks / 6 } else { 0 })
}

fn repeats_after(runner: &Runner, before: &[Case], divergence: &Divergence) -> Asked<bool> {
    let inputs: Vec<Input<'_>> = before.iter().chain([&divergence.case]).map(Input::of).collect();
    let last = runner.fresh()?.compare_all(&inputs, Patience::Confirming)?.remove(before.len());
    Ok(divergence.is_repeated_in(&last) || last.first_failure.is_some_and(|it| it.kind() == Some(divergence.verdict())))
}

/// The few modules of `history` after which a fresh engine does repeat the divergence, if there are such.
pub(super) fn modules_that_set_it_off(
    runner: &Runner,
    divergence: &Divergence,
    history: &[Case],
) -> Asked<Option<Vec<Case>>> {
    const TIMES: usize = 4;
    let always = |before: &[Case], expected: bool| -> Asked<bool> {
        (0..TIMES).try_fold(true, |so_far, _| Ok(so_far && repeats_after(runner, before, divergence)? == expected))
    };
    for length in HISTORY_LENGTHS {
        let before = &history[history.len().saturating_sub(length)..];
        if always(before, true)? {
            let before = shortened(runner, before.to_vec(), divergence)?;
            return Ok((always(&before, true)? && always(&[], false)?).then_some(before));
        }
        if length >= history.len() {
            break;
        }
    }
    Ok(None)
}

/// Takes out halves, then quarters and so on.
fn shortened(runner: &Runner, mut before: Vec<Case>, divergence: &Divergence) -> Asked<Vec<Case>> {
    let (mut size, mut start) = (before.len().div_ceil(2), 0);
    for _ in 0..SHORTENING_STARTS {
        if start >= before.len() {
            if size <= 1 {
                break;
            }
            (size, start) = (size.div_ceil(2), 0);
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
