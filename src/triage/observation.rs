//! Whether two diagnoses are one cause.

use std::collections::BTreeSet;

use super::cause::{Cause, Construct, Diagnosis, Place, is_stack_rule};
use super::scope::{Scope, Site};
use super::wording::Wording;
use super::{Divergence, constructs};
use crate::edit::size::Quantity;
use crate::edit::{self, Bodies, Node};
use crate::wasm::module::section;

/// A diagnosis, and what else may tell its module from another with the same cause.
#[derive(Clone)]
pub(super) struct Observation {
    pub diagnosis: Diagnosis,
    pub wording: Wording,
    /// The instructions of its module that are more than scaffolding.
    instructions: BTreeSet<Site>,
    /// The module's sections and types, and which of its immediates are not zero.
    context: BTreeSet<Construct>,
    /// The sections of a module that has no code.
    declarations: Option<BTreeSet<Construct>>,
}

impl Observation {
    pub fn new(diagnosis: Diagnosis, divergence: &Divergence) -> Observation {
        let (mut context, mut instructions, mut declarations) = (BTreeSet::new(), BTreeSet::new(), None);
        if let Cause::Trigger { .. } = diagnosis.cause {
            let module = edit::parse(&divergence.case.bytes, Bodies::Parsed);
            context.extend(constructs::sections(&module));
            declarations = module.entries(section::CODE).is_empty().then(|| context.clone());
            context.extend(module.descendants().filter_map(constructs::type_name).map(Construct::Type));
            let is_set = |node: &&Node| node.op().is_some_and(|op| **node != edit::code::instruction(op));
            instructions = constructs::instructions(&module);
            context.extend(
                module
                    .descendants()
                    .filter(is_set)
                    .filter_map(Node::op)
                    .filter(|op| !crate::reduce::is_scaffolding(op) && !op.class.is_structural())
                    .map(|op| Construct::family(Site::of_op(op))),
            );
        }
        Observation { diagnosis, wording: Wording::of(&divergence.comparison), instructions, context, declarations }
    }

    /// Whether `new` would explain nothing more.
    pub fn repeats(&self, new: &Observation) -> bool {
        let (known, found) = (&self.diagnosis, &new.diagnosis);
        (&known.cause, known.verdict) == (&found.cause, found.verdict)
            && found.rules.iter().all(|rule| known.rules.contains(rule))
            && (!matches!(known.cause, Cause::Trigger { .. } | Cause::Size(_)) || self.wording.is_like(&new.wording))
            && (!matches!(known.cause, Cause::Size(_)) || known.reach.is_subset(&found.reach))
    }

    /// Whether `new` is this cause again.
    pub fn covers(&self, new: &Observation) -> bool {
        use Cause::*;
        let (known, found) = (&self.diagnosis, &new.diagnosis);
        let reaches = |scope: &Scope| found.site.is_some_and(|site| scope.contains(site));
        match (&known.cause, &found.cause) {
            (MissingCheck { scope, place, .. }, MissingCheck { rule, place: new_place, .. }) => {
                // Where the checklist has no probe, the likeliest cause is the one next to it.
                let is_near = found.reach.is_empty()
                    && !is_stack_rule(*rule)
                    && known.site.map(|it| it.topic) == found.site.map(|it| it.topic);
                let has_rule = known.rules.contains(rule) || (known.miscounts_operands() && is_stack_rule(*rule));
                has_rule && place.covers(*new_place == Place::Dead) && (reaches(scope) || is_near)
            }
            (MissingCheck { scope, place, .. }, WrongState { place: new_place, .. }) => {
                known.miscounts_operands() && place.covers(*new_place == Place::Dead) && reaches(scope)
            }
            (WrongState { scope, state, place }, WrongState { state: new_state, place: new_place, .. }) => {
                state == new_state && place.covers(*new_place == Place::Dead) && reaches(scope)
            }
            (Size(_), Size(_) | MissingCheck { .. }) | (MissingCheck { .. }, Size(_)) => self.has_same_threshold(new),
            (LoopLabel, LoopLabel) => true,
            (NullOperand { place }, NullOperand { place: new_place }) => place.covers(*new_place == Place::Dead),
            (Subtyping { relation, place }, Subtyping { relation: new_relation, place: new_place }) => {
                known.verdict == found.verdict
                    && relation.covers(*new_relation)
                    && place.covers(*new_place == Place::Dead)
            }
            (Trigger { constructs, place }, Trigger { constructs: new_constructs, place: new_place }) => {
                known.verdict == found.verdict
                    && place.covers(*new_place == Place::Dead)
                    && self.has_same_trigger(new, constructs, new_constructs)
            }
            (known_cause, new_cause) => known_cause == new_cause && known.verdict == found.verdict,
        }
    }

    /// An engine that loses the high bits of an index both refuses and accepts wrongly.
    fn has_same_threshold(&self, new: &Observation) -> bool {
        let (known, found) = (&self.diagnosis, &new.diagnosis);
        let (Some(one), Some(other)) = (known.threshold, found.threshold) else { return false };
        let is_verdict = |it: &Diagnosis| ["accept", "reject"].contains(&it.verdict);
        let is_alike = known.verdict == found.verdict && self.wording.is_like(&new.wording);
        if one.has_same_dimension(other) && one.has_same_size(other) {
            return known.verdict == found.verdict || (is_verdict(known) && is_verdict(found));
        }
        // The three kinds of type index may be read by one function.
        let is_same_space = matches!(one.dimension.quantity(), Quantity::Index(_))
            && one.dimension.quantity() == other.dimension.quantity();
        let has_same_use = one.has_same_dimension(other) && known.reach == found.reach;
        is_alike && (has_same_use || (is_same_space && one.has_same_size(other)))
    }

    fn has_same_trigger(&self, new: &Observation, known: &BTreeSet<Construct>, found: &BTreeSet<Construct>) -> bool {
        let is_worded_alike = self.wording.is_like(&new.wording);
        if new.diagnosis.verdict == "reject" && known.iter().chain(found).any(Construct::is_encoding) {
            return known == found && (is_worded_alike || known.iter().any(Construct::has_many_wordings));
        }
        let is_in_module = |construct: &Construct| match construct {
            Construct::Instruction(scope) => new.instructions.iter().any(|&site| scope.contains(site)),
            _ => false,
        };
        let is_same = known == found
            || match (known.first(), found.first()) {
                (Some(Construct::Instruction(scope)), Some(Construct::Instruction(_))) => {
                    known.len() == 1 && new.diagnosis.site.is_some_and(|site| scope.contains(site))
                }
                // One decoder reads limits for several sections.
                (Some(Construct::Section(_)), Some(Construct::Section(_))) => {
                    let has_limits = |it: &Construct| matches!(it, Construct::Section("import" | "table" | "memory"));
                    new.diagnosis.verdict == "reject"
                        && self.wording == new.wording
                        && known.iter().chain(found).all(has_limits)
                }
                _ => false,
            };
        // A reduced module needs all that it has: it has neither the known trigger nor a rare type by chance.
        let is_within = !known.is_empty() && known.iter().all(is_in_module);
        let shares_rare_type =
            self.context.intersection(&new.context).any(|it| matches!(it, Construct::Type(name) if name != "func"));
        let is_type = matches!(known.first(), Some(Construct::Type(_)));
        // An engine that stops within a section never sees the rest, which the reduction may be unable to take out.
        let stops_alike = new.diagnosis.verdict != "timeout" && self.wording == new.wording;
        let stops_in_same_section =
            self.declarations.as_ref().zip(new.declarations.as_ref()).is_some_and(|(one, other)| {
                stops_alike && !one.is_disjoint(other) && (one.is_subset(other) || other.is_subset(one))
            });
        // What takes the result of a refused instruction words the message.
        let is_passed_on = is_within && !self.diagnosis.reach.is_empty() && found.len() > known.len();
        if is_worded_alike {
            is_same || is_within || shares_rare_type || stops_in_same_section
        } else {
            is_passed_on || (is_same && (is_type || self.context == new.context))
        }
    }
}
