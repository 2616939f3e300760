//! From a reduced divergence to the patterns that its case records.

use super::cover::Pattern;

use super::subject::{Reply, Subject};
use super::traits::{Sort, Trait, Traits};
use super::{Divergence, LARGEST_TO_EDIT, scope, sizes};
use crate::case::LARGE;
use crate::edit::execution::{Execution, only_carries};
use crate::edit::size::Dimension;
use crate::edit::stand_ins::{Prelude, Source, valid_in_live_code};
use crate::generate::run::twin;
use crate::oracle::{Asked, VerdictKind};

/// The traits of a reduced divergence that are no mere consequence of others. This takes no experiment.
pub(super) fn traits_that_matter(divergence: &Divergence) -> Traits {
    let (profile, verdict) = (divergence.profile(), divergence.verdict());
    let mut traits = profile.of_verdicts().clone();
    let is_named = traits.iter().any(|it| it.sort <= Sort::Named);
    if let Some(execution) = divergence.is_of_run().then(|| Execution::of(&divergence.case.bytes)).flatten() {
        return Traits(execution.blamed().into_iter().map(|name| (Trait::new(Sort::Run, name), 0)).collect());
    }
    traits.0.extend(profile.of_module().0.clone());
    let dimension = sizes::needed(divergence, &traits);
    let is_run = divergence.comparison.expected.is_some();
    let has_instruction = traits.name(Sort::Instruction).is_some();
    // The reduction of a large hang stops early, so its size is all that it surely needs.
    let is_large_hang = verdict == VerdictKind::Timeout && dimension.is_some() && divergence.case.bytes.len() >= LARGE;
    traits.retain(|it| match it.sort {
        // No probe is large, so a site alone would hide a crash at another size.
        Sort::Size => it.dimension() == dimension && !(is_named && it.parts().1.is_some()),
        sort if is_named => sort <= Sort::Named,
        _ if is_large_hang => false,
        Sort::Valid => verdict.is_failure(),
        sort if verdict == VerdictKind::Accept => sort < Sort::After,
        Sort::Instruction if is_run => !only_carries(&it.name, profile.of_module().names(Sort::Instruction)),
        // An instruction or a size brings its sections with it.
        Sort::Section => !has_instruction && dimension.is_none(),
        _ => true,
    });
    traits
}

/// The same, but for a wrong accept it first looks for an earlier instruction that leads the engine astray.
pub(super) fn needs(subject: &mut Subject, divergence: &Divergence) -> Asked<Traits> {
    let mut needs = traits_that_matter(divergence);
    if let Some(twin) = divergence.is_of_run().then(|| twin(&divergence.case.bytes)).flatten()
        && let Reply::Cured = subject.ask(&divergence.case.with_bytes(twin), divergence)?
    {
        needs.add(Sort::DeadCode, "dead");
    }
    let is_accept = divergence.verdict() == VerdictKind::Accept && divergence.case.bytes.len() <= LARGEST_TO_EDIT;
    if is_accept && let Some(name) = earlier_mistake(subject, divergence)? {
        // Any later instruction may be the one that shows a wrong stack.
        let is_of_stack =
            divergence.comparison.ours.wasm_error().is_some_and(|it| scope::is_stack_rule(it.broken_rule()));
        needs.retain(|it| matches!(it.sort, Sort::Place | Sort::Size) || (it.sort == Sort::Rule && !is_of_stack));
        needs.add(Sort::After, name);
    }
    Ok(needs)
}

/// The first statement before the fault without which the engine does find the fault.
fn earlier_mistake(subject: &mut Subject, divergence: &Divergence) -> Asked<Option<&'static str>> {
    let case = &divergence.case;
    let Some(prelude) = Prelude::of(subject.validator(case), &case.bytes) else { return Ok(None) };
    let count = prelude.statements.len();
    let mut is_cured =
        |source, replaced: usize| match prelude.replace(subject.validator(case), source, |nth| nth < replaced) {
            Some(variant) => Ok(matches!(subject.ask(&case.with_bytes(variant), divergence)?, Reply::Cured)),
            None => Ok(false),
        };
    for source in [Source::Local, Source::Call] {
        if count > 0 && is_cured(source, count)? {
            let first = first_where(0..count, |nth| is_cured(source, nth + 1))?;
            return Ok(prelude.statements.get(first).map(|statement| statement.op.name));
        }
    }
    Ok(None)
}

/// A binary search for the first number for which `holds`, which must hold for all later ones too.
fn first_where(mut range: std::ops::Range<usize>, mut holds: impl FnMut(usize) -> Asked<bool>) -> Asked<usize> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle)? { range.start..middle } else { middle + 1..range.end };
    }
    Ok(range.start)
}

/// The patterns for a divergence that has these `needs`.
pub(super) fn patterns(subject: &mut Subject, witness: &Divergence, needs: &Traits) -> Asked<Vec<Pattern>> {
    let (verdict, mut needs) = (witness.verdict(), needs.clone());
    let is_named = witness.is_of_run() || needs.iter().any(|it| it.sort <= Sort::Run);
    // A fault in reading one kind of field gets a message for each place, and for each kind of damage.
    let is_worded = matches!(verdict, VerdictKind::Reject | VerdictKind::Crash) && needs.name(Sort::Encoding).is_none();
    let wording = (is_worded && !is_named).then(|| witness.wording.clone());
    let pattern = |needs: Traits, has_all_probes: bool| Pattern {
        verdict,
        bits: needs.bits(),
        needs,
        wording: wording.clone().filter(|_| !has_all_probes),
        has_all_probes,
    };
    if is_named {
        return Ok(vec![pattern(needs, false)]);
    }
    if needs.name(Sort::After).is_some() {
        needs.retain(|it| !it.is_detail());
        return Ok(vec![pattern(needs, false)]);
    }
    if needs.name(Sort::DeadCode).is_some() && shows_in_live_code(subject, witness)? {
        needs.retain(|it| it.sort != Sort::DeadCode && it.name != "unreachable");
    }
    if let Some((Dimension::ModuleSize, size)) = needs.size()
        && let Some(of_data) = Dimension::SectionSize.plain(size)
        && subject.repeats(&witness.case.with_bytes(of_data), witness)?.is_some()
    {
        needs.retain(|it| it.sort == Sort::Size);
    }
    let uses = sizes::failing_uses(subject, witness, &needs)?;
    if needs.iter().any(|it| it.sort == Sort::Size && it.parts().1.is_some()) {
        needs.retain(|it| it.sort != Sort::Size || it.parts().1.is_some());
    }
    if verdict == VerdictKind::Timeout {
        needs = without_fault_if_most_hang(subject, needs)?;
    }
    let (needs, has_all_probes) = widen(subject, verdict, needs)?;
    let is_among_uses = uses
        .iter()
        .any(|it| it.size().is_some() && (it.is_within(&needs) || it.iter().all(|it| it.parts().1.is_none())));
    let own = (!is_among_uses).then(|| pattern(needs, has_all_probes));
    Ok(own.into_iter().chain(uses.into_iter().map(|needs| pattern(needs, false))).collect())
}

/// An engine stops at a fault that comes before the construct, so a few probes with the construct are right. A pattern for
/// each of the other faults would cost timeouts.
fn without_fault_if_most_hang(subject: &mut Subject, needs: Traits) -> Asked<Traits> {
    let mut constructs = needs.clone();
    constructs.retain(|it| it.is_significant() || it.sort == Sort::DeadCode);
    if !constructs.has_significant() {
        return Ok(needs);
    }
    let rows = subject.survey().matching(VerdictKind::Timeout, &constructs);
    Ok(if 4 * subject.wrong_probes(&rows, VerdictKind::Timeout)?.len() > 3 * rows.len() { constructs } else { needs })
}

fn shows_in_live_code(subject: &mut Subject, witness: &Divergence) -> Asked<bool> {
    let (case, is_small) = (&witness.case, witness.case.bytes.len() <= LARGEST_TO_EDIT);
    let Some(live) = is_small.then(|| valid_in_live_code(subject.validator(case), &case.bytes)).flatten() else {
        return Ok(false);
    };
    Ok(subject.repeats(&case.with_bytes(live), witness)?.is_some_and(|live| live.wording.is_like(&witness.wording)))
}

/// Drops each trait that no probe shows to matter. Also returns whether all probes with the rest are wrong.
///
/// A trait that the fault may well need goes only if there are more probes without it, and the engine gets them all wrong.
fn widen(subject: &mut Subject, verdict: VerdictKind, mut needs: Traits) -> Asked<(Traits, bool)> {
    let is_anchored = verdict == VerdictKind::Accept || needs.has_significant();
    let is_incidental = |it: &Trait| {
        let is_fault_beside_construct = verdict.is_failure() && is_anchored && it.sort < Sort::After;
        it.is_detail() || matches!(it.sort, Sort::Scaffolding | Sort::Constant) || is_fault_beside_construct
    };
    let Some(mut count) = count_if_none_is_right(subject, verdict, &needs)? else {
        // The fault needs something that no trait tells, so the lesser ones may be there by chance.
        needs.retain(|it| !is_anchored || !is_incidental(it) || it.sort == Sort::Valid);
        return Ok((needs, false));
    };
    // What a wrong accept is at goes before its details, and for the others the least telling go first.
    let mut order: Vec<Trait> = needs.iter().cloned().collect();
    if verdict == VerdictKind::Accept {
        order.sort_by_key(|it| (it.is_detail(), std::cmp::Reverse(it.sort)));
    } else {
        order.sort_by_key(|it| (!is_incidental(it), it.is_significant(), it.name.ends_with(":any")));
    }
    // One trait may have stood in the way of another.
    for dropped in order.iter().chain(&order) {
        let mut wider = needs.clone();
        if wider.0.remove(dropped).is_none() || wider.0.is_empty() || dropped.sort == Sort::Size {
            continue;
        }
        // Where no probe comes near, the details of a module without a significant construct are all that is known.
        let may_go_unseen = is_incidental(dropped) && (is_anchored || count > 0);
        if !may_go_unseen
            && subject.survey().matching(verdict, &wider).len() == subject.survey().matching(verdict, &needs).len()
        {
            continue;
        }
        if let Some(more) =
            count_if_none_is_right(subject, verdict, &wider)?.filter(|&more| may_go_unseen || more > count)
        {
            (needs, count) = (wider, more);
        }
    }
    Ok((needs, count > 0))
}

/// How many of the probes with these traits get the wrong `verdict`, unless one gets the right one.
fn count_if_none_is_right(subject: &mut Subject, verdict: VerdictKind, traits: &Traits) -> Asked<Option<usize>> {
    let (rows, mut count) = (subject.survey().matching(verdict, traits), 0);
    let right = subject.find_probe(&rows, verdict, |_, answer| {
        count += usize::from(answer.wrong(verdict).is_some_and(|wrong| wrong.comparison.site().is_none()));
        answer.is_right()
    })?;
    Ok(right.is_none().then_some(count))
}
