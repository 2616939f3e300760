//! What it means for a smaller module to be the same divergence.

use super::cause::{Cause, Construct, Diagnosis, is_stack_rule};
use super::confirm::is_same;
use super::constructs;
use super::observation::Observation;
use super::prober::Prober;
use super::scope::{Scope, Site};
use super::subtyping::Relation;
use super::wording::Wording;
use super::{Divergence, LARGEST_TO_EDIT};
use crate::case::Case;
use crate::edit::{self, Bodies};
use crate::oracle::{Input, Runner, Validation, Verdict};
use crate::reduce::reduce;
use crate::wasm;

/// What a reduction must keep, so as not to slip to another cause.
pub(super) struct Goal<'a> {
    pub original: &'a Divergence,
    /// Where the cause could be told before the reduction.
    pub diagnosis: Option<&'a Diagnosis>,
    /// Causes that would be an easy way to a small divergence.
    pub known: &'a [&'a Observation],
    /// Other engines that must go on diverging.
    pub companions: &'a mut [Runner],
}

impl Goal<'_> {
    /// The reduced case, whose features may be fewer than those that the engine judged it under, and its divergence.
    pub fn reach(&mut self, prober: &mut Prober<'_>) -> (Case, Divergence) {
        let (case, reduced) = self.shrink(prober, self.original, true);
        // The instruction that words an engine's message may only pass on another's mistake.
        let families = |case: &Case| {
            let sites = constructs::instructions(&edit::parse(&case.bytes, Bodies::Parsed));
            sites.iter().map(|site| site.family).collect::<std::collections::BTreeSet<_>>()
        };
        let is_refusal = matches!(reduced.comparison.verdict, Verdict::Reject(_)) && reduced.named_cause().is_none();
        if !is_refusal || case.bytes.len() > LARGEST_TO_EDIT || families(&case).len() < 2 {
            return (case, reduced);
        }
        let further = self.shrink(prober, &reduced, false);
        let (before, after) = (families(&case), families(&further.0));
        if !after.is_empty() && after.is_subset(&before) && after != before { further } else { (case, reduced) }
    }

    fn shrink(&mut self, prober: &mut Prober<'_>, start: &Divergence, keeps_wording: bool) -> (Case, Divergence) {
        let (interrupt, original) = (prober.runner.interrupt.clone(), &start.comparison);
        let (named, wording) = (start.named_cause(), Wording::of(original));
        let mut avoided: Option<Vec<Vec<Construct>>> = None;
        let mut steps = vec![(start.case.clone(), original.clone())];
        let mut keeps = |input: Input<'_>| {
            // Our verdict comes first, since it costs least and most candidates fail it.
            let ours = prober.ours(input);
            let loses_validity =
                steps[steps.len() - 1].1.ours.validity() == Some(true) && ours.validity() != Some(true);
            if loses_validity
                || !self.has_same_fault(&ours)
                || self.known.iter().any(|known| known.explains_outright(&original.verdict, &ours))
            {
                return false;
            }
            if named.is_none() && !self.has_same_constructs(input.bytes, &steps[steps.len() - 1].0.bytes, &mut avoided)
            {
                return false;
            }
            let case = input.to_case();
            let now = if original.verdict == Verdict::Timeout {
                prober.runner.compare_briefly(input)
            } else {
                prober.compare(&case)
            };
            let is_kept = is_same(&now, original)
                && now.ours.rule() == ours.rule()
                && named == Divergence::named_cause_of(&now)
                && (named.is_some() || !keeps_wording || Wording::of(&now).is_like(&wording))
                && self.companions.iter_mut().all(|companion| companion.compare(input).diverges);
            if is_kept {
                // Only a hang goes back to earlier steps.
                steps.truncate(if original.verdict == Verdict::Timeout { usize::MAX } else { 0 });
                steps.push((case, now));
            }
            is_kept
        };
        reduce(&start.case, &mut keeps, &|| interrupt.is_due());
        if original.verdict == Verdict::Timeout {
            let sizes: Vec<usize> = steps.iter().map(|(case, _)| case.bytes.len()).collect();
            let hangs = |nth: usize| {
                let has_hung = prober.compare(&steps[nth].0).verdict == Verdict::Timeout;
                (has_hung || !interrupt.is_due()).then_some(has_hung)
            };
            let kept = 1 + last_real_hang(&sizes, hangs);
            steps.truncate(kept);
        }
        let (case, comparison) = steps.swap_remove(steps.len() - 1);
        let divergence = Divergence::new(&case, comparison);
        (case, divergence)
    }

    fn has_same_fault(&self, ours: &Validation) -> bool {
        let original = &self.original.comparison;
        let (Verdict::Accept, Some(was), Some(is)) = (&original.verdict, original.ours.wasm_error(), ours.wasm_error())
        else {
            // A fault may be no part of what sets off a crash. One that a reduction brought in would seem to be.
            return ours.rule() == original.ours.rule()
                || (original.verdict.is_failure() && ours.validity() == Some(true));
        };
        let key = |error: &wasm::Error| {
            (error.broken_rule(), error.missing_feature(), error.in_dead_code(), error.function().is_some())
        };
        let relation = |error: &wasm::Error| error.unmatched_types().map(|(one, other)| Relation::between(one, other));
        let is_within = |scope: Scope| scope.contains(Site::of_fault(is));
        key(is) == key(was)
            && match self.diagnosis.map(|diagnosis| (&diagnosis.cause, diagnosis.reach.is_empty())) {
                // The checklist clears that instruction, so the fault lies in what is around it.
                Some((Cause::MissingCheck { rule, .. }, true)) if is_stack_rule(*rule) => true,
                Some((Cause::MissingCheck { scope, .. }, _)) => is_within(*scope),
                Some((Cause::Subtyping { .. }, _)) => relation(is) == relation(was),
                Some(_) => true,
                None => is_within(Scope::Family(Site::of_fault(was).family)),
            }
    }

    /// Whether the candidate keeps the instruction that is to blame, and gains nothing that a known cause needs.
    /// `avoided` holds what those need and the module lacked, from the first time that it was small enough to tell.
    fn has_same_constructs(&self, candidate: &[u8], best: &[u8], avoided: &mut Option<Vec<Vec<Construct>>>) -> bool {
        if best.len() > LARGEST_TO_EDIT {
            return true;
        }
        let has_all =
            |module: &edit::Node, needed: &[Construct]| needed.iter().all(|construct| construct.is_in(module));
        let avoided = avoided.get_or_insert_with(|| {
            let module = edit::parse(best, Bodies::Parsed);
            self.known.iter().map(|known| known.needs()).filter(|needed| !has_all(&module, needed)).collect()
        });
        // Once only scaffolding is left, its forms are many for one cause, and must be free to end as the known one.
        let is_plain = || constructs::instructions(&edit::parse(best, Bodies::Parsed)).is_empty();
        if self.diagnosis.is_none() && avoided.iter().flatten().any(Construct::is_plain_value) && is_plain() {
            avoided.retain(|needed| !needed.iter().all(Construct::is_plain_value));
        }
        let blamed = self.diagnosis.filter(|it| matches!(it.cause, Cause::WrongState { .. })).and_then(|it| it.site);
        if avoided.is_empty() && blamed.is_none() {
            return true;
        }
        let module = edit::parse(candidate, Bodies::Parsed);
        blamed.is_none_or(|site| Construct::family(site).is_in(&module))
            && !avoided.iter().any(|needed| has_all(&module, needed))
    }
}

/// The steps of a hang's reduction, which have these `sizes`, may only have been slow. `hangs` waits for a whole timeout,
/// and gives none once time is up.
fn last_real_hang(sizes: &[usize], mut hangs: impl FnMut(usize) -> Option<bool>) -> usize {
    /// What a 32-bit number loses as it is lowered.
    const NUMBER: usize = 4;
    let last = sizes.len() - 1;
    if last == 0 || hangs(last) == Some(true) {
        return last;
    }
    // The engine's time probably grows with a number. The least that times out would not do so every time.
    let unlowered = sizes.iter().take_while(|&&size| size > sizes[last] + NUMBER).count();
    if unlowered == 0 || hangs(unlowered) != Some(false) {
        return unlowered;
    }
    Vec::from_iter(1..unlowered).partition_point(|&nth| hangs(nth) == Some(true))
}

#[cfg(test)]
mod tests {
    use super::last_real_hang;

    #[test]
    fn a_hang_keeps_its_number_if_a_lower_one_is_only_slow() {
        let sizes = [90, 50, 30, 15, 14, 13, 12];
        let with_hangs = |count| last_real_hang(&sizes, |nth| Some(nth < count));
        assert_eq!([7, 6, 4, 3, 2, 1].map(with_hangs), [6, 3, 3, 2, 1, 0]);
        assert_eq!(last_real_hang(&sizes, |_| None), 3);
    }
}
