//! Finds the nearest modules that the engine gets right, which show a reader what in a case matters.

use std::iter::zip;

use super::Divergence;
use super::subject::{Reply, Subject};
use crate::case::Case;
use crate::oracle::{Asked, Expected, Input};
use crate::reduce::{reduce, reduce_run};

/// A larger case is large for a threshold, which its summary gives.
const LARGEST: usize = 2048;
const MOST_QUESTIONS: usize = 24;

/// Chooses among the reducer's last candidates for a reduced module, each of which is one edit away from it.
/// After a wrong outcome, the candidate must have the same right one. Else it might only trap before the fault.
pub(super) fn nearest(subject: &mut Subject, witness: &Divergence) -> Asked<Vec<Vec<u8>>> {
    let (case, mut candidates) = (&witness.case, Vec::new());
    let mut collect = |input: Input<'_>| {
        let (candidate, rule) = (input.to_case(), witness.comparison.ours.rule());
        let is_comparable = [None, rule].contains(&subject.ours(&candidate).rule()) && input.dialect == case.dialect;
        let mut expected =
            || Expected::of(input, &mut subject.runner.in_house.validator)?.ok().map(|it| it.outcome.into());
        let has_same_outcome = !witness.is_of_run() || witness.comparison.expected == expected();
        candidates.extend((is_comparable && has_same_outcome).then_some(candidate));
        false
    };
    let shrink = if witness.is_of_run() { reduce_run } else { reduce };
    shrink(case, &mut collect, &|| case.bytes.len() > LARGEST);
    candidates.sort_by_cached_key(|Case { bytes, .. }| {
        (bytes.len().abs_diff(case.bytes.len()), zip(bytes, &case.bytes).filter(|(one, other)| one != other).count())
    });
    let mut cured = Vec::new();
    for candidate in candidates.into_iter().take(MOST_QUESTIONS) {
        if let Reply::Cured = subject.ask(&candidate, witness)? {
            cured.push(candidate.bytes);
        }
    }
    Ok(cured)
}
