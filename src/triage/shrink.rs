//! What it means for a smaller module to be the same divergence.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::diagnosis::{Blame, Diagnosis, spirv_cause};
use super::experiments::Mismatch;
use super::habits;
use super::quirks::QuirksByEngine;
use super::words::{are_alike, essential_families, skeleton};
use super::{Divergence, Lab};
use crate::case::{Case, Dialect};
use crate::oracle::{Input, Judge, Opinion, Referee, Ruling, Verdict};
use crate::reduce::reduce;
use crate::wasm::ErrorKind;

/// When a reduction settles for its best so far.
pub(crate) struct Budget<'a> {
    pub each: Duration,
    pub latest: Option<Instant>,
    pub stop: &'a AtomicBool,
}

impl Budget<'_> {
    /// Whether a reduction that began now would have no time at all.
    pub fn is_spent(&self) -> bool {
        self.start()()
    }

    fn start(&self) -> impl Fn() -> bool {
        let deadline = Instant::now().checked_add(self.each).into_iter().chain(self.latest).min();
        move || self.stop.load(Ordering::Relaxed) || deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// Whether our ruling on `bytes`, which the referee has just given, is as it was on the original.
fn has_same_ruling(referee: &mut Referee, bytes: &[u8], ours: &Ruling, original: &Opinion, blame: Blame) -> bool {
    let (Verdict::Accept, Ruling::Wasm(was), Ruling::Wasm(is)) = (&original.verdict, &original.ours, ours) else {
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
                Mismatch::in_last_module(referee, bytes, is).is_some_and(|now| are_alike(op, now.operand.producer))
            }
            Blame::Subtyping(relation) => {
                Mismatch::in_last_module(referee, bytes, is).is_some_and(|now| now.relation == relation)
            }
            _ => true,
        }
}

fn has_same_message(now: &Opinion, original: &Opinion) -> bool {
    match (now.dialect, &now.verdict) {
        (Dialect::Spirv(_), Verdict::Accept | Verdict::Reject(_)) => {
            spirv_cause(&now.ours, &now.verdict) == spirv_cause(&original.ours, &original.verdict)
        }
        _ => skeleton(now.verdict.message()) == skeleton(original.verdict.message()),
    }
}

pub(super) fn divergence(
    lab: &mut Lab<'_>,
    companions: &mut [Judge],
    original: &Divergence,
    diagnosis: &Diagnosis,
    quirks: &QuirksByEngine,
    budget: &Budget<'_>,
) -> Divergence {
    let must_stop = budget.start();
    let model = diagnosis.model().filter(|_| companions.is_empty()).and_then(|model| lab.probe(&model));
    let original = model.as_ref().unwrap_or(original);
    let has_answered = matches!(original.opinion.verdict, Verdict::Accept | Verdict::Reject(_));
    let is_quirk = matches!(diagnosis.blame, Blame::Habit(_) | Blame::Blindness(_));
    let other_habits = if has_answered && !is_quirk { quirks.of(lab).habits } else { Vec::new() };
    let mut shrink = |start: &Divergence, is_pinned: bool| {
        let blame = if is_pinned { diagnosis.blame } else { Blame::Nothing };
        let mut last = start.opinion.clone();
        let mut keeps = |input: Input<'_>| {
            // Our ruling comes first, since it costs least and most candidates fail it.
            let ours = lab.referee.rule(input);
            if !has_same_ruling(lab.referee, input.bytes, &ours, &original.opinion, blame) {
                return false;
            }
            let mut hear = |judge: &mut Judge| {
                judge.hear_all(lab.referee, &[(input, &ours)]).pop().filter(|opinion| opinion.diverges)
            };
            let is_same = |now: &Opinion| {
                now.verdict.word() == original.opinion.verdict.word()
                    && now.ours.rule() == ours.rule()
                    && (!is_pinned || has_same_message(now, &original.opinion))
            };
            let now = hear(lab.judge)
                .filter(is_same)
                .filter(|_| companions.iter_mut().all(|companion| hear(companion).is_some()));
            // A habit is an easy way to a small divergence, and would hide this one's cause.
            let now = now.filter(|now| {
                let case = Case { bytes: input.bytes.to_vec(), dialect: now.dialect, known_valid: None };
                habits::explain(&other_habits, lab, &Divergence { case, opinion: now.clone() }).is_none()
            });
            now.map(|now| last = now).is_some()
        };
        let case = reduce(&start.case, &mut keeps, &must_stop);
        Divergence { case, opinion: last }
    };
    let reduced = shrink(original, true);
    // The instruction that meets a fault, and that words an engine's message, may only pass on another's mistake.
    let before = essential_families(&reduced.case.bytes);
    let may_hide_culprit = match diagnosis.blame {
        Blame::Instructions => reduced.opinion.verdict != Verdict::Accept && !before.is_empty(),
        blame => matches!(blame, Blame::Producer(_)) && before.len() > 1,
    };
    let has_no_others = |further: &Divergence| {
        let after = essential_families(&further.case.bytes);
        !after.is_empty() && after.is_subset(&before)
    };
    may_hide_culprit.then(|| shrink(&reduced, false)).filter(has_no_others).unwrap_or(reduced)
}

/// `case` as it is, unless it makes an in-house validator panic.
pub(super) fn own_panic(referee: &mut Referee, case: &Case, budget: &Budget<'_>) -> Case {
    let mut cause = |input: Input<'_>| {
        if let Ruling::Panicked(cause) = referee.rule(input) { Some(skeleton(&cause)) } else { None }
    };
    let Some(original) = cause(Input::of(case)) else { return case.clone() };
    reduce(case, &mut |input| cause(input).as_ref() == Some(&original), &budget.start())
}
