//! Tells a hang that begins at some size from an engine that only gets slower as a module grows.

use std::time::{Duration, Instant};

use super::threshold::LEAST;
use super::{Divergence, Triage};
use crate::case::Case;
use crate::edit::size::{Quantity, Sizes};
use crate::generate::uses;
use crate::oracle::{Input, Runner, VALID, Verdict};

/// Twice the size takes even a cubic algorithm only half this many times as long.
const JUMP: u32 = 16;
/// An answer within this time says nothing of growth.
const QUICK: Duration = Duration::from_millis(20);
/// An engine that takes this long and then answers is slow. One that hangs is waited for twice as long.
const SLOW: Duration = Duration::from_secs(1);
/// For finding the size to blame.
const SEARCH: Duration = Duration::from_secs(10);

/// `ask` takes a size and how long to wait, and gives the time taken and any hang. This is the first hang in doubling the
/// size up to `most`, if half that size was far quicker.
fn sudden<T>(most: u64, mut ask: impl FnMut(u64, Duration) -> (Duration, Option<T>)) -> Option<T> {
    let mut before = Duration::ZERO;
    for size in (0..=most.ilog2()).rev().map(|halvings| most >> halvings).filter(|&size| size >= LEAST) {
        match ask(size, 2 * (SLOW + JUMP * before)) {
            (time, Some(hang)) => return (before < QUICK || time > JUMP * before).then_some(hang),
            (time, None) if time > SLOW => break,
            (time, None) => before = time,
        }
    }
    None
}

impl Triage {
    /// A plain module that hangs the engine for one of the sizes of `large`. With none, the engine is only slow on that.
    pub fn sudden_hang(runner: &mut Runner, large: &Case) -> Option<Divergence> {
        let search = runner.interrupt.within(SEARCH);
        for (dimension, most) in Sizes::of(&large.bytes).from(LEAST) {
            let is_index = matches!(dimension.quantity(), Quantity::Index(_));
            let uses = is_index.then(|| uses::each(Input::of(large).features())).into_iter().flatten();
            for seed in [dimension.seed()].into_iter().chain(uses) {
                if search.is_due() {
                    return None;
                }
                let mut ask = |size, patience| {
                    let Some(bytes) = dimension.grow(seed.clone(), size, &mut |_| 0) else { return Default::default() };
                    // The wait for a new process is not the module's.
                    runner.ask(&[Input { bytes: VALID, dialect: large.dialect }]);
                    let (case, started) = (large.with_bytes(bytes), Instant::now());
                    let comparison = runner.compare_within(Input::of(&case), patience);
                    let hang = (comparison.verdict == Verdict::Timeout).then(|| Divergence::new(&case, comparison));
                    (started.elapsed(), hang)
                };
                if ask(most, SLOW).1.is_some() {
                    return sudden(most, ask);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_jump_in_time_is_a_hang() {
        let first_hang = |timeout: f64, seconds: fn(f64) -> f64| {
            sudden(1 << 16, |size, patience| {
                let (time, most) = (seconds(size as f64), patience.as_secs_f64().min(timeout));
                (Duration::from_secs_f64(time.min(most)), (time > most).then_some(size))
            })
        };
        for timeout in [0.5, 10.0] {
            assert_eq!(first_hang(timeout, |size| (size / 1e4).powi(2)), None);
            assert_eq!(first_hang(timeout, |size| (size / 1e4).powi(3)), None);
            assert_eq!(first_hang(timeout, |size| if size > 2e4 { f64::MAX } else { size / 1e6 }), Some(1 << 15));
        }
        assert_eq!(first_hang(10.0, |size| if size > 6e4 { f64::MAX } else { size / 1e5 }), Some(1 << 16));
    }
}
