//! Whether a known cause explains a divergence, without reducing it.

use std::cell::LazyCell;

use super::cause::{Cause, Construct, Diagnosis, Place, State, check_of};
use super::observation::Observation;
use super::prober::Prober;
use super::scope::{Scope, Site};
use super::stand_ins::{Prelude, Source, with_typed_nulls, without_leftovers};
use super::subtyping::{self, Relation};
use super::wording::Wording;
use super::wrong_accept::is_within_section;
use super::{Divergence, constructs, loop_label};
use crate::case::Case;
use crate::edit::Node;
use crate::edit::size::Sizes;
use crate::oracle::{Comparison, Validation, Verdict};
use crate::wasm::types::Heap;
use crate::wasm::{self, ops};

impl Observation {
    /// Whether the engine is known to let this fault pass.
    pub fn misses(&self, error: &wasm::Error) -> bool {
        let Diagnosis { cause, rules, .. } = &self.diagnosis;
        rules.contains(&check_of(error.broken_rule()))
            && match cause {
                Cause::MissingCheck { scope, place, .. } => {
                    // An instruction in a constant expression is mostly checked as it is in a body.
                    let constant = error.op().filter(|_| error.function().is_none() && *scope != Scope::Any);
                    let mut sites = constant.map(Site::of_op).into_iter().chain([Site::of_fault(error)]);
                    place.covers(error.in_dead_code()) && sites.any(|site| scope.contains(site))
                }
                _ => error.in_dead_code(),
            }
    }

    /// Whether it explains a wrong `verdict` on any module on which ours is this.
    pub fn explains_outright(&self, verdict: &Verdict, ours: &Validation) -> bool {
        let Some(error) = ours.wasm_error().filter(|_| verdict.word() == self.diagnosis.verdict) else { return false };
        match &self.diagnosis.cause {
            Cause::Trigger { constructs, .. } => {
                constructs.contains(&Construct::Fault(error.rule()))
                    && self.wording.is_like(&Wording::new(verdict.message()))
            }
            Cause::Unread { section } => error.section() == Some(*section) && is_within_section(error),
            _ => self.misses(error),
        }
    }

    /// Whether the module is past the threshold, and has the instructions that the fault needs. What else it may set
    /// off shows in smaller modules.
    pub fn explains_by_size<F: FnOnce() -> Sizes>(&self, comparison: &Comparison, sizes: &LazyCell<Sizes, F>) -> bool {
        let Diagnosis { cause: Cause::Size(threshold), verdict, reach, .. } = &self.diagnosis else { return false };
        *verdict == comparison.verdict.word()
            && self.wording.is_like(&Wording::of(comparison))
            && threshold.is_reached(sizes)
            && reach.is_subset(&constructs::instructions_among(&sizes.ops))
    }

    /// What a module must have for this cause to show in it, where that is more than any module has.
    pub fn needs(&self) -> Vec<Construct> {
        match &self.diagnosis.cause {
            Cause::WrongState { scope, .. } if *scope != Scope::Any => {
                vec![Construct::Instruction(*scope)]
            }
            Cause::NullOperand { .. } => vec![Construct::Type(Heap::NONE.to_string())],
            Cause::Trigger { constructs, place: Place::Dead }
                if constructs.contains(&Construct::Instruction(Scope::Any)) =>
            {
                vec![Construct::family(Site::of_op(const { ops::named("unreachable") }))]
            }
            Cause::Trigger { constructs, .. }
                if !matches!(
                    constructs.first(),
                    Some(Construct::Section(_) | Construct::Fault(_) | Construct::Custom(_))
                ) =>
            {
                constructs.iter().cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn explains<F: FnOnce() -> Node>(
        &self,
        prober: &mut Prober<'_>,
        divergence: &Divergence,
        module: &LazyCell<Node, F>,
    ) -> Explanation {
        let Divergence { case, comparison } = divergence;
        let error = comparison.ours.wasm_error().filter(|_| comparison.verdict == Verdict::Accept);
        match (&self.diagnosis.cause, error) {
            (Cause::Subtyping { relation, place }, Some(error)) if self.diagnosis.verdict == "accept" => {
                let is_related = error.unmatched_types().is_some_and(|(one, other)| {
                    // A pair that differs in its heap types may differ in nullability too.
                    let is_null_too = one.is_nullable() && !other.is_nullable();
                    relation.covers(Relation::between(one, other))
                        || (is_null_too && relation.covers(Relation::Nullability))
                });
                if is_related
                    && place.covers(error.in_dead_code())
                    && subtyping::plain_accept(prober, divergence, *place).is_some()
                {
                    return Explanation::Certain;
                }
            }
            (Cause::LoopLabel, _) if loop_label::fits(prober, divergence) => return Explanation::Certain,
            (Cause::NullOperand { place }, Some(error)) if place.covers(error.in_dead_code()) => {
                return with_typed_nulls(prober, divergence).map_or(Explanation::None, Explanation::IfItEndsWith);
            }
            (Cause::WrongState { scope, state, place }, Some(error)) => {
                if *state == State::behind(error.broken_rule())
                    && place.covers(error.in_dead_code())
                    && Construct::Instruction(*scope).is_in(module)
                    && let Some(prelude) = Prelude::of(prober, case)
                {
                    let is_call = scope.contains(Site::of_op(const { ops::named("call") }));
                    let source = if is_call { Source::Local } else { Source::Call };
                    let variant =
                        prelude.replace(prober, source, |nth| scope.contains(Site::of_op(prelude.statements[nth].op)));
                    return variant.map_or(Explanation::None, Explanation::IfItEndsWith);
                }
            }
            (Cause::Trigger { constructs, .. }, None) if constructs.contains(&Construct::Leftovers) => {
                let is_alike = self.diagnosis.verdict == comparison.verdict.word();
                return is_alike
                    .then(|| without_leftovers(prober, divergence))
                    .flatten()
                    .map_or(Explanation::None, Explanation::IfItEndsWith);
            }
            (Cause::Trigger { constructs, place }, None)
                if self.diagnosis.verdict == comparison.verdict.word()
                    && (constructs.iter().any(Construct::has_many_wordings)
                        || self.wording.is_like(&Wording::of(comparison)))
                    && constructs.iter().all(|construct| construct.is_in(module)) =>
            {
                return match constructs.first() {
                    Some(first) if first.is_encoding() || matches!(first, Construct::Instruction(_)) => {
                        Explanation::IfItEndsWith(constructs::without(case, constructs, *place))
                    }
                    Some(Construct::Type(_)) => Explanation::Certain,
                    // A hang is too dear to reduce again on the chance that it is another.
                    Some(Construct::Section(_)) if comparison.verdict == Verdict::Timeout => Explanation::Certain,
                    _ => Explanation::None,
                };
            }
            _ => {}
        }
        Explanation::None
    }
}

pub(super) enum Explanation {
    None,
    Certain,
    /// This variant has nothing for the cause to work on.
    IfItEndsWith(Case),
}
