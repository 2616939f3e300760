//! What keeps a finding from being reported again: the corpus, the configuration, and the findings of this run.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use super::cause::{Cause, Construct, Diagnosis, Place, State, check_of, is_stack_rule};
use super::kin::{Scope, Site};
use super::prober::Prober;
use super::stand_ins::{Prelude, Source, with_typed_nulls};
use super::subtyping::{self, Relation};
use super::wording::Wording;
use super::{Divergence, LARGEST_TO_EDIT, Signature, constructs, declared, other_faults};
use crate::case::Case;
use crate::config::KnownClass;
use crate::edit::{self, Bodies, Node};
use crate::oracle::{Validation, Verdict};
use crate::wasm::types::Heap;
use crate::wasm::{self, ops};

/// Under what name a known divergence is counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Signature(String),
    /// `oracle: reason`
    Class(String),
}

#[derive(Clone)]
pub(super) struct Known {
    pub label: Label,
    pub test: Test,
}

#[derive(Clone)]
pub(super) enum Test {
    Declared(KnownClass),
    /// A stored case is known by its signature's verdict and cause, even if its module shows nothing any more.
    Printed {
        family: String,
        verdict: String,
        cause: String,
    },
    Diagnosed {
        family: String,
        evidence: Evidence,
    },
}

impl Known {
    pub fn printed(family: &str, signature: Signature<'_>) -> Known {
        let test = Test::Printed {
            family: family.to_owned(),
            verdict: signature.verdict.to_owned(),
            cause: signature.cause.to_owned(),
        };
        Known { label: Label::Signature(signature.to_string()), test }
    }
}

/// A diagnosis, and what else may tell its module from another with the same cause.
#[derive(Clone)]
pub(super) struct Evidence {
    pub diagnosis: Diagnosis,
    pub wording: Wording,
    /// The instructions of its module that are more than scaffolding.
    instructions: BTreeSet<Site>,
    /// The module's sections and types, and which of its immediates are not zero.
    context: BTreeSet<Construct>,
}

impl Evidence {
    pub fn new(diagnosis: Diagnosis, divergence: &Divergence) -> Evidence {
        let (mut context, mut instructions) = (BTreeSet::new(), BTreeSet::new());
        if let Cause::Trigger { .. } = diagnosis.cause {
            let module = edit::parse(&divergence.case.bytes, Bodies::Parsed);
            context.extend(constructs::sections(&module));
            context.extend(module.descendants().filter_map(constructs::type_name).map(Construct::Type));
            let is_set = |node: &&Node| node.op().is_some_and(|op| **node != edit::code::instruction(op));
            instructions = constructs::instructions(&module);
            context.extend(
                module
                    .descendants()
                    .filter(is_set)
                    .filter_map(Node::op)
                    .filter(|op| !constructs::is_scaffolding(op) && !op.class.is_structural())
                    .map(|op| Construct::family(Site::of_op(op))),
            );
        }
        Evidence { diagnosis, wording: Wording::of(&divergence.comparison), instructions, context }
    }

    /// Whether `new` would explain nothing more.
    pub fn repeats(&self, new: &Evidence) -> bool {
        let (known, found) = (&self.diagnosis, &new.diagnosis);
        (&known.cause, known.verdict) == (&found.cause, found.verdict)
            && found.rules.iter().all(|rule| known.rules.contains(rule))
            && (!matches!(known.cause, Cause::Trigger { .. }) || self.wording.is_like(&new.wording))
    }

    /// Whether `new` is this cause again.
    pub fn covers(&self, new: &Evidence) -> bool {
        use Cause::*;
        let (known, found) = (&self.diagnosis, &new.diagnosis);
        let reaches = |scope: &Scope| found.site.is_some_and(|site| scope.contains(site));
        match (&known.cause, &found.cause) {
            (MissingCheck { scope, place, .. }, MissingCheck { rule, place: new_place, .. }) => {
                // Where the checklist has no probe, the likeliest cause is the one next to it.
                let is_near = found.reach.is_empty()
                    && !is_stack_rule(*rule)
                    && known.site.map(|it| it.topic) == found.site.map(|it| it.topic);
                known.rules.contains(rule) && place.covers(*new_place == Place::Dead) && (reaches(scope) || is_near)
            }
            (WrongResult { scope, state, place }, WrongResult { state: new_state, place: new_place, .. }) => {
                state == new_state && place.covers(*new_place == Place::Dead) && reaches(scope)
            }
            (NullOperand { place }, NullOperand { place: new_place }) => place.covers(*new_place == Place::Dead),
            (Subtyping { relation, place }, Subtyping { relation: new_relation, place: new_place }) => {
                relation.covers(*new_relation) && place.covers(*new_place == Place::Dead)
            }
            (Trigger { constructs, place }, Trigger { constructs: new_constructs, place: new_place }) => {
                known.verdict == found.verdict
                    && place.covers(*new_place == Place::Dead)
                    && self.has_same_trigger(new, constructs, new_constructs)
            }
            (known_cause, new_cause) => known_cause == new_cause && known.verdict == found.verdict,
        }
    }

    fn has_same_trigger(&self, new: &Evidence, known: &BTreeSet<Construct>, found: &BTreeSet<Construct>) -> bool {
        let is_worded_alike = self.wording.is_like(&new.wording);
        let is_in_module = |construct: &Construct| matches!(construct, Construct::Instruction(scope) if new.instructions.iter().any(|&site| scope.contains(site)));
        let is_same = known == found
            || match (known.first(), found.first()) {
                (Some(Construct::Instruction(scope)), Some(Construct::Instruction(_))) => {
                    known.len() == 1 && new.diagnosis.site.is_some_and(|site| scope.contains(site))
                }
                // One decoder reads limits, say, for several sections.
                (Some(Construct::Section(_)), Some(Construct::Section(_))) => {
                    new.diagnosis.verdict == "reject" && self.wording == new.wording
                }
                _ => false,
            };
        // A reduced module needs all that it has: it has neither the known trigger nor a rare type by chance.
        let is_within = !known.is_empty() && known.iter().all(is_in_module);
        let shares_rare_type =
            self.context.intersection(&new.context).any(|it| matches!(it, Construct::Type(name) if name != "func"));
        let is_type = matches!(known.first(), Some(Construct::Type(_)));
        if is_worded_alike {
            is_same || is_within || shares_rare_type
        } else {
            is_same && (is_type || self.context == new.context)
        }
    }

    /// Whether the engine is known to let this fault pass.
    fn misses(&self, error: &wasm::Error) -> bool {
        let Diagnosis { cause, rules, .. } = &self.diagnosis;
        rules.contains(&check_of(error.broken_rule()))
            && match cause {
                Cause::MissingCheck { scope, place, .. } => {
                    place.covers(error.in_dead_code()) && scope.contains(Site::of_fault(error))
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
            _ => self.misses(error),
        }
    }

    /// What a module must have for this cause to show in it, where that is more than any module has.
    pub fn needs(&self) -> Vec<Construct> {
        match &self.diagnosis.cause {
            Cause::WrongResult { scope: scope @ (Scope::Topic(_) | Scope::Family(_)), .. } => {
                vec![Construct::Instruction(*scope)]
            }
            Cause::NullOperand { .. } => vec![Construct::Type(Heap::NONE.to_string())],
            Cause::Trigger { constructs, place: Place::Dead }
                if constructs.contains(&Construct::Instruction(Scope::Any)) =>
            {
                vec![Construct::family(Site::of_op(const { ops::named("unreachable") }))]
            }
            Cause::Trigger { constructs, .. }
                if !matches!(constructs.first(), Some(Construct::Section(_) | Construct::Fault(_))) =>
            {
                constructs.iter().cloned().collect()
            }
            _ => Vec::new(),
        }
    }

    fn explains<F: FnOnce() -> Node>(
        &self,
        prober: &mut Prober<'_>,
        divergence: &Divergence,
        module: &LazyCell<Node, F>,
    ) -> Explanation {
        let Divergence { case, comparison } = divergence;
        let error = comparison.ours.wasm_error().filter(|_| comparison.verdict == Verdict::Accept);
        match (&self.diagnosis.cause, error) {
            (Cause::Subtyping { relation, place }, Some(error)) => {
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
            (Cause::NullOperand { place }, Some(error)) if place.covers(error.in_dead_code()) => {
                return with_typed_nulls(prober, divergence).map_or(Explanation::None, Explanation::IfItEndsWith);
            }
            (Cause::WrongResult { scope, state, place }, Some(error)) => {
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
            (Cause::Trigger { constructs, place }, None) if self.diagnosis.verdict == comparison.verdict.word() => {
                if self.wording.is_like(&Wording::of(comparison))
                    && constructs.iter().all(|construct| construct.is_in(module))
                {
                    return match constructs.first() {
                        Some(Construct::LongForm(_) | Construct::Instruction(_)) => {
                            Explanation::IfItEndsWith(constructs::without(case, constructs, *place))
                        }
                        Some(Construct::Type(_)) => Explanation::Certain,
                        // A hang is too dear to reduce again on the chance that it is another.
                        Some(Construct::Section(_)) if comparison.verdict == Verdict::Timeout => Explanation::Certain,
                        _ => Explanation::None,
                    };
                }
            }
            _ => {}
        }
        Explanation::None
    }
}

enum Explanation {
    None,
    Certain,
    /// This variant has nothing for the cause to work on.
    IfItEndsWith(Case),
}

/// What is known of one engine.
pub(super) struct KnownCauses<'a> {
    pub all: &'a [Known],
    pub family: &'a str,
}

impl KnownCauses<'_> {
    pub fn diagnosed(&self) -> impl Iterator<Item = (&Label, &Evidence)> {
        self.all.iter().filter_map(|known| match &known.test {
            Test::Diagnosed { family, evidence } if family == self.family => Some((&known.label, evidence)),
            _ => None,
        })
    }

    /// A new cause in print. The engine's message goes into it only if nothing else tells it from a known one.
    pub fn name_for(&self, new: &Evidence) -> String {
        let Diagnosis { cause, verdict, .. } = &new.diagnosis;
        let is_taken =
            self.diagnosed().any(|(_, known)| (&known.diagnosis.cause, &known.diagnosis.verdict) == (cause, verdict));
        if is_taken { format!("{cause}/{}", new.wording) } else { cause.to_string() }
    }

    pub fn printed(&self, verdict: &str, cause: &str) -> Option<&Label> {
        let is_it = |known: &&Known| matches!(&known.test, Test::Printed { family, verdict: v, cause: c } if (&**family, &**v, &**c) == (self.family, verdict, cause));
        self.all.iter().find(is_it).map(|known| &known.label)
    }

    pub fn declared(&self, prober: &mut Prober<'_>, divergence: &Divergence, is_reduced: bool) -> Option<&Label> {
        let is_it = |known: &&Known| matches!(&known.test, Test::Declared(class) if declared::matches(class, prober, divergence, is_reduced));
        self.all.iter().find(is_it).map(|known| &known.label)
    }

    /// The known cause of a divergence. Or else the divergence once the known causes have nothing left to work on in
    /// its module, so that a common one hides no other. That takes questions to the engine, if it `may_ask`.
    pub fn explain(
        &self,
        prober: &mut Prober<'_>,
        divergence: &Divergence,
        may_ask: bool,
    ) -> Result<Label, Divergence> {
        let (mut rest, mut untried) = (divergence.clone(), self.diagnosed().collect::<Vec<_>>());
        'simplified: loop {
            let Divergence { case, comparison } = &rest;
            let named = rest.named_cause().map(|cause| (cause, comparison.verdict.word()));
            let outright = self.diagnosed().find(|(_, known)| match &named {
                Some((cause, verdict)) => (cause, *verdict) == (&known.diagnosis.cause, known.diagnosis.verdict),
                None => known.explains_outright(&comparison.verdict, &comparison.ours),
            });
            if let Some(label) = self.declared(prober, &rest, false).or(outright.map(|(label, _)| label)) {
                return Ok(label.clone());
            }
            if named.is_some() || !may_ask || case.bytes.len() > LARGEST_TO_EDIT {
                return Err(rest);
            }
            let module = LazyCell::new(|| edit::parse(&case.bytes, Bodies::Parsed));
            for nth in 0..untried.len() {
                let (label, known) = untried[nth];
                match known.explains(prober, &rest, &module) {
                    Explanation::Certain => return Ok(label.clone()),
                    Explanation::IfItEndsWith(variant) if variant.bytes != case.bytes => {
                        let Some(simpler) = prober.repeats(&variant, &rest) else { return Ok(label.clone()) };
                        untried.remove(nth);
                        drop(module);
                        rest = simpler;
                        continue 'simplified;
                    }
                    Explanation::IfItEndsWith(_) | Explanation::None => {}
                }
            }
            let error =
                comparison.ours.wasm_error().filter(|_| comparison.verdict == Verdict::Accept && !untried.is_empty());
            let others = error.map(|error| other_faults::of(prober, case, error)).unwrap_or_default();
            let known = self.diagnosed().find(|(_, known)| {
                known.diagnosis.verdict == "accept" && others.iter().any(|fault| known.misses(fault))
            });
            drop(module);
            return known.map(|(label, _)| label.clone()).ok_or(rest);
        }
    }
}
