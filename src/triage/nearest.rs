//! Finds the nearest module that the engine gets right, which shows a reader what in a case matters.

use std::iter::zip;

use super::Divergence;
use super::subject::{Reply, Subject};
use crate::case::Case;
use crate::oracle::{Asked, Input};
use crate::reduce::reduce;

/// A larger case is large for a threshold, which its summary gives.
const LARGEST: usize = 2048;
const MOST_QUESTIONS: usize = 24;

/// Chooses among the reducer's last candidates for a reduced module, each of which is one edit away from it.
pub(super) fn nearest(subject: &mut Subject, witness: &Divergence) -> Asked<Option<Vec<u8>>> {
    let (case, mut candidates) = (&witness.case, Vec::new());
    let mut collect = |input: Input<'_>| {
        let (candidate, rule) = (input.to_case(), witness.comparison.ours.rule());
        let is_comparable = [None, rule].contains(&subject.ours(&candidate).rule()) && input.dialect == case.dialect;
        candidates.extend(is_comparable.then_some(candidate));
        false
    };
    reduce(case, &mut collect, &|| case.bytes.len() > LARGEST);
    candidates.sort_by_cached_key(|Case { bytes, .. }| {
        (bytes.len().abs_diff(case.bytes.len()), zip(bytes, &case.bytes).filter(|(one, other)| one != other).count())
    });
    for candidate in candidates.into_iter().take(MOST_QUESTIONS) {
        if let Reply::Cured = subject.ask(&candidate, witness)? {
            return Ok(Some(candidate.bytes));
        }
    }
    Ok(None)
}
