//! What it means for a smaller module to be the same divergence.

use super::diagnosis::{Blame, Diagnosis, spirv_cause};
use super::experiments::Mismatch;
use super::habits;
use super::quirks::QuirksByEngine;
use super::words::{are_alike, essential_families, skeleton};
use super::{Divergence, Lab};
use crate::case::{Case, Dialect};
use crate::oracle::{Comparison, InHouse, Input, Runner, Validation, Verdict};
use crate::reduce::reduce;
use crate::wasm::ErrorKind;

use crate::interrupt::Interrupt;
/// Whether our validation on `bytes`, which the in_house has just given, is as it was on the original.
fn has_same_ruling(
    in_house: &mut InHouse,
    bytes: &[u8],
    ours: &Validation,
    original: &Comparison,
    blame: Blame,
) -> bool {
    let (Verdict::Accept, Validation::Wasm(was), Validation::Wasm(is)) = (&original.verdict, &original.ours, ours)
    else {
        // An engine may crash on a valid module and on an invalid one for one reason.
        let is_failure = matches!(original.verdict, Verdict::Crash(_) | Verdict::Timeout);
        return if is_failure { ours.validity().is_some() } else { ours.rule() == original.ours.rule() };
    };
    let key = |error: &crate::wasm::Error| (error.broken_rule(), error.missing_feature(), error.section());
    // Bytes that an engine misreads in dead code make a smaller case if it misreads them in live code too.
    let is_in_place =
        is.in_dead_code() == was.in_dead_code() || (was.kind() == ErrorKind::Malformed && !is.in_dead_code());
    key(is) == key(was)
        && is_in_place
        && match blame {
            Blame::Instruction(op) => is.op().is_some_and(|other| are_alike(op, other)),
            Blame::Producer(op) => {
                Mismatch::in_last_module(in_house, bytes, is).is_some_and(|now| are_alike(op, now.operand.producer))
            }
            Blame::Subtyping(relation) => {
                Mismatch::in_last_module(in_house, bytes, is).is_some_and(|now| now.relation == relation)
            }
            _ => true,
        }
}

fn has_same_message(now: &Comparison, original: &Comparison) -> bool {
    match (now.dialect, &now.verdict) {
        (Dialect::Spirv(_), Verdict::Accept | Verdict::Reject(_)) => {
            spirv_cause(&now.ours, &now.verdict) == spirv_cause(&original.ours, &original.verdict)
        }
        _ => skeleton(now.verdict.message()) == skeleton(original.verdict.message()),
    }
}

pub(super) fn divergence(
    lab: &mut Lab<'_>,
    companions: &mut [Runner],
    original: &Divergence,
    diagnosis: &Diagnosis,
    quirks: &QuirksByEngine,
    budget: &Interrupt,
) -> Divergence {
    let must_stop = || budget.is_due();
    let model = diagnosis.model().filter(|_| companions.is_empty()).and_then(|model| lab.probe(&model));
    let original = model.as_ref().unwrap_or(original);
    let has_answered = matches!(original.comparison.verdict, Verdict::Accept | Verdict::Reject(_));
    let is_quirk = matches!(diagnosis.blame, Blame::Habit(_) | Blame::Blindness(_));
    let other_habits = if has_answered && !is_quirk { quirks.of(lab).habits } else { Vec::new() };
    let mut shrink = |start: &Divergence, is_pinned: bool| {
        let blame = if is_pinned { diagnosis.blame } else { Blame::Nothing };
        let mut last = start.comparison.clone();
        let mut keeps = |input: Input<'_>| {
            // Our validation comes first, since it costs least and most candidates fail it.
            let ours = lab.in_house.validate(input);
            if !has_same_ruling(lab.in_house, input.bytes, &ours, &original.comparison, blame) {
                return false;
            }
            let hear = |judge: &mut Runner| {
                judge.compare_all(&[(input, &ours)]).pop().filter(|comparison| comparison.diverges)
            };
            let is_same = |now: &Comparison| {
                now.verdict.word() == original.comparison.verdict.word()
                    && now.ours.rule() == ours.rule()
                    && (!is_pinned || has_same_message(now, &original.comparison))
            };
            let now = hear(lab.judge)
                .filter(is_same)
                .filter(|_| companions.iter_mut().all(|companion| hear(companion).is_some()));
            // A habit is an easy way to a small divergence, and would hide this one's cause.
            let now = now.filter(|now| {
                let case = Case { bytes: input.bytes.to_vec(), dialect: now.dialect, known_valid: None };
                habits::explain(&other_habits, lab, &Divergence { case, comparison: now.clone() }).is_none()
            });
            now.map(|now| last = now).is_some()
        };
        let case = reduce(&start.case, &mut keeps, &must_stop);
        Divergence { case, comparison: last }
    };
    let reduced = shrink(original, true);
    // The instruction that meets a fault, and that words an engine's message, may only pass on another's mistake.
    let before = essential_families(&reduced.case.bytes);
    let may_hide_culprit = match diagnosis.blame {
        Blame::Instructions => reduced.comparison.verdict != Verdict::Accept && !before.is_empty(),
        blame => matches!(blame, Blame::Producer(_)) && before.len() > 1,
    };
    let has_no_others = |further: &Divergence| {
        let after = essential_families(&further.case.bytes);
        !after.is_empty() && after.is_subset(&before)
    };
    may_hide_culprit.then(|| shrink(&reduced, false)).filter(has_no_others).unwrap_or(reduced)
}

/// `case` as it is, unless it makes an in-house validator panic.
pub(super) fn own_panic(in_house: &mut InHouse, case: &Case, budget: &Interrupt) -> Case {
    let mut cause = |input: Input<'_>| {
        if let Validation::Panicked(cause) = in_house.validate(input) { Some(skeleton(&cause)) } else { None }
    };
    let Some(original) = cause(Input::of(case)) else { return case.clone() };
    reduce(case, &mut |input| cause(input).as_ref() == Some(&original), &|| budget.is_due())
}
