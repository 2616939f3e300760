//! The last resort: passes that remove bytes.

use std::ops::Range;

use super::Problem;
use super::shape::LONG;
use crate::edit::{self, Kind, Node, Region, Scope};
use crate::wasm::module::HEADER;

/// Past this size, bytes go only from names, data and what does not decode, and from the end of the module.
const TINY: usize = 256;

/// Rewrites each run of bytes that has no structure: a name, a segment's data, or what does not decode.
fn rewrite_runs(bytes: &[u8], must_stop: &dyn Fn() -> bool, mut change: impl FnMut(&mut Vec<u8>)) -> Option<Vec<u8>> {
    let mut change_last = |parent: &mut Node| {
        if let Some(last) = parent.children.last_mut()
            && let Kind::Raw(run) = &last.kind
        {
            let mut run = run.to_vec();
            change(&mut run);
            *last = Node::raw(&run);
        }
    };
    edit::rewrite(bytes, Scope::All, must_stop, &mut |item, _| {
        item.own_nodes(&mut |node| match (&node.kind, &mut node.children[..]) {
            (Kind::Sized(Region::Body), [_, code]) => change_last(code),
            (Kind::Sized(_), _) => change_last(node),
            _ => {}
        });
        true
    })
}

fn run_lengths(bytes: &[u8], must_stop: &dyn Fn() -> bool) -> Option<Vec<usize>> {
    let mut lengths = Vec::new();
    rewrite_runs(bytes, must_stop, |run| lengths.push(run.len()))?;
    Some(lengths)
}

/// Empties runs, and then shortens those that are left, with the sizes around them kept right.
pub(super) fn shorten_runs(problem: &mut Problem<'_>) {
    let must_stop = problem.must_stop;
    problem.by_halves(
        |bytes| Some(vec![0; run_lengths(bytes, must_stop)?.len()]),
        |bytes, range| {
            let mut numbers = 0..;
            rewrite_runs(bytes, must_stop, |run| {
                if numbers.next().is_some_and(|nth| range.contains(&nth)) {
                    run.clear();
                }
            })
        },
    );
    if run_lengths(&problem.best, must_stop).is_some_and(|lengths| lengths.len() <= LONG) {
        problem.by_halves(
            |bytes| Some(shapes(run_lengths(bytes, must_stop)?.iter().sum())),
            |bytes, range| {
                let mut start = 0;
                rewrite_runs(bytes, must_stop, |run| {
                    let length = run.len();
                    run.drain(
                        range.start.saturating_sub(start).min(length)..range.end.saturating_sub(start).min(length),
                    );
                    start += length;
                })
            },
        );
    }
}

/// A few bytes each count as different, and many as alike.
fn shapes(length: usize) -> Vec<u16> {
    if length <= TINY { (0..length as u16).collect() } else { vec![0; length] }
}

/// From the module, whatever that breaks.
pub(super) fn remove_bytes(problem: &mut Problem<'_>) {
    let without = |bytes: &[u8], range: Range<usize>| Some([&bytes[..range.start], &bytes[range.end..]].concat());
    problem.by_halves(|bytes| Some(shapes(bytes.len())), without);
    // What follows a broken frame is no part of any section.
    let mut length = HEADER.len();
    while problem.best.len() > TINY.max(length) && !problem.attempt(problem.best[..length].to_vec()) {
        length *= 2;
    }
}
