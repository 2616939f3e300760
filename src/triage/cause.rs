//! A guess at the mistake behind a divergence. It names a new case, and says which other divergences of the same run
//! join that case. It never makes anything known, so a wrong guess costs a repeated case or a shared one.

use std::collections::{BTreeMap, BTreeSet};

use super::cover::Pattern;
use super::known::Origin;
use super::scope::{Relation, Scope, Site, is_stack_rule};
use super::subject::Subject;
use super::survey::Row;
use super::traits::{Sort, Traits};
use super::wording::Wording;
use super::{Divergence, constructs};
use crate::edit::execution::lacks_quiet_bit;
use crate::edit::size::Dimension;
use crate::edit::{self, Bodies};
use crate::oracle::{Asked, VerdictKind};
use crate::reduce::is_scaffolding;
use crate::wasm::rule::Rule;
use crate::wasm::{self, ops};

/// So many probes are asked of each family that is far from the fault.
const SAMPLE: usize = 8;
/// So many faults that show in dead code alone are no longer separate oversights.
pub(super) const UNRELATED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    /// It lets this rule be broken.
    MissingCheck(Rule),
    /// It lets these unrelated rules be broken in dead code, and none of them in live code.
    DeadCodeUnchecked(Vec<Rule>),
    /// It takes two types that differ in one of these ways to match, wherever it compares types.
    Subtyping(Vec<Relation>),
    /// It is in a wrong state after an instruction, so that a later one passes.
    WrongState,
    /// It fails once a module is so large.
    Size(Dimension, u64),
    /// It refuses a valid module, hangs, or dies without a word, if the module has some constructs.
    Trigger,
    /// The engine, the format or the reduction of a run has named it.
    Named,
}

#[derive(Clone, Debug)]
pub(super) struct Cause {
    pub mistake: Mistake,
    pub verdict: VerdictKind,
    /// What its reduced module needs, and how much of that its first pattern has kept.
    pub needs: Traits,
    pub recorded: Traits,
    pub wording: Wording,
    /// Where the module shows it, where the checklist does, and the scope that fits those.
    pub site: Option<Site>,
    pub reach: BTreeSet<Site>,
    pub scope: Scope,
    /// The two types that do not match.
    pub relation: Option<Relation>,
    /// Whether the engine gives a signalling NaN for a quiet one. It mostly does so for many instructions.
    leaves_nan_signalling: bool,
    /// The one kind of block that its module has, if it also has a branch or a catch clause.
    label: Option<&'static str>,
    /// A large index that it has, whose high bits the engine may lose.
    large_index: Option<(Dimension, u64)>,
}

/// The rule under which a missing check is filed. One oversight breaks all the rules of the stack. Whether a decoder lets
/// in a feature that is off or one that we lack, it takes what it should not.
fn check_of(rule: Rule) -> Rule {
    match rule {
        Rule::Reserved => Rule::FeatureEncoding,
        _ if is_stack_rule(rule) => Rule::TypeMismatch,
        _ => rule,
    }
}

fn relation_of(error: &wasm::Error) -> Option<Relation> {
    error.unmatched_types().map(|(found, expected)| Relation::between(found, expected))
}

fn site_of_name(name: &str) -> Option<Site> {
    ops::KNOWN.iter().find(|op| op.name == name).map(Site::of_op)
}

fn long_form(module: &[u8]) -> Option<Site> {
    edit::parse(module, Bodies::Parsed).descendants().find_map(constructs::long_form)
}

fn label_of(module: &[u8]) -> Option<&'static str> {
    let traits = constructs::of(module);
    let mut blocks =
        traits.names(Sort::Instruction).map(ops::named).filter(|op| op.class.opens_block() && op.name != "try_table");
    let has_branch = traits.names(Sort::Instruction).any(|name| name.starts_with("br") || name == "try_table");
    blocks.next().filter(|_| has_branch && blocks.next().is_none()).map(|op| op.name)
}

impl Cause {
    /// The narrowest cause of a divergence. This takes no experiment.
    pub fn of(witness: &Divergence, needs: &Traits, patterns: &[Pattern]) -> Cause {
        let error = witness.comparison.ours.wasm_error().filter(|_| witness.verdict() == VerdictKind::Accept);
        let recorded = patterns.first().map_or(needs, |pattern| &pattern.needs);
        let (mistake, site) = if needs.iter().any(|it| it.sort <= Sort::Run) {
            (Mistake::Named, None)
        } else if let Some((dimension, least)) = needs.size() {
            (Mistake::Size(dimension, least), None)
        } else if let Some(name) = needs.name(Sort::After) {
            (Mistake::WrongState, site_of_name(name))
        } else if let Some(error) = error {
            (Mistake::MissingCheck(check_of(error.broken_rule())), Some(Site::of_fault(error)))
        } else if needs.names(Sort::Encoding).any(|name| name.starts_with("long:")) {
            (Mistake::Trigger, long_form(&witness.case.bytes))
        } else {
            // An instruction in a constant expression is probably read by the same code as one in a body.
            let in_constants = needs.names(Sort::Constant).filter(|&name| !is_scaffolding(ops::named(name)));
            let mut sites: Vec<Site> = recorded.names(Sort::Instruction).filter_map(site_of_name).collect();
            if sites.is_empty() && !recorded.has_significant() {
                sites.extend(in_constants.filter_map(site_of_name));
            }
            (Mistake::Trigger, sites.first().copied().filter(|first| sites.iter().all(|it| it.family == first.family)))
        };
        let sizes =
            (witness.case.bytes.len() < super::LARGEST_TO_EDIT).then(|| edit::size::Sizes::of(&witness.case.bytes));
        Cause {
            mistake,
            verdict: witness.verdict(),
            needs: needs.clone(),
            recorded: recorded.clone(),
            wording: witness.wording.clone(),
            site,
            reach: BTreeSet::new(),
            scope: site.map_or(Scope::Any, |site| Scope::Op(site.name)),
            relation: error.and_then(relation_of),
            leaves_nan_signalling: witness.comparison.results().is_some_and(lacks_quiet_bit),
            label: sizes.as_ref().and_then(|_| label_of(&witness.case.bytes)),
            large_index: sizes.and_then(|sizes| sizes.from(constructs::LEAST_SIZE).find(|(it, _)| it.is_index())),
        }
    }

    pub fn is_in_dead_code(&self) -> bool {
        self.recorded.is_in_dead_code()
    }

    /// Whether it needs dead code, and the checklist shows it at no instruction.
    pub fn is_unprobed_in_dead_code(&self) -> bool {
        self.is_in_dead_code() && self.reach.is_empty()
    }

    /// Whether its module has nothing but scaffolding.
    pub fn is_plain(&self) -> bool {
        self.mistake == Mistake::Trigger && !self.needs.has_notable()
    }

    /// Whether the narrow cause `other` is probably this one again.
    pub fn includes(&self, other: &Cause) -> bool {
        use Mistake::*;
        let is_within_scope = other.site.is_some_and(|site| self.site.is_some() && self.scope.contains(site));
        let is_of_stack = |cause: &Cause| match cause.mistake {
            MissingCheck(rule) => rule == Rule::TypeMismatch,
            WrongState => cause.needs.name(Sort::Rule).is_none(),
            _ => cause.verdict == VerdictKind::Reject,
        };
        let are_verdicts = !self.verdict.is_failure() && !other.verdict.is_failure();
        match (&self.mistake, &other.mistake) {
            _ if self.leaves_nan_signalling && other.leaves_nan_signalling => true,
            (Named, Named) => self
                .needs
                .iter()
                .filter(|it| it.sort != Sort::DeadCode)
                .eq(other.needs.iter().filter(|it| it.sort != Sort::DeadCode)),
            // A reduction keeps no block but `block`, unless the engine has a wrong idea of that block's label.
            (MissingCheck(_) | WrongState | Trigger, MissingCheck(_) | WrongState | Trigger)
                if are_verdicts && self.label.is_some() && self.label == other.label =>
            {
                true
            }
            (DeadCodeUnchecked(rules), MissingCheck(_) | WrongState) if other.is_in_dead_code() => {
                other.mistake != WrongState || rules.contains(&Rule::TypeMismatch)
            }
            // Nothing in a custom section matters to an engine, so all that it lets pass there is one oversight.
            (MissingCheck(_), MissingCheck(_))
                if [self, other].iter().all(|it| it.needs.name(Sort::At) == Some("custom")) =>
            {
                true
            }
            (Subtyping(relations), MissingCheck(_)) => other.relation.is_some_and(|it| relations.contains(&it)),
            (MissingCheck(rule), MissingCheck(other_rule)) if rule == other_rule => is_within_scope,
            (WrongState, WrongState) => is_within_scope && self.needs.name(Sort::Rule) == other.needs.name(Sort::Rule),
            (Trigger, Trigger) => self.verdict == other.verdict && self.has_same_trigger(other, is_within_scope),
            (Size(dimension, least), Size(other_dimension, other_least)) if self.verdict == other.verdict => {
                // Code that reads every kind of index is at fault only if no instruction escapes it.
                let are_indices = [self, other]
                    .iter()
                    .all(|cause| cause.large_index.is_some() && cause.recorded.iter().all(|it| it.parts().1.is_none()));
                // A module that needs two entities past a threshold has one more than another.
                let has_same_threshold =
                    least.abs_diff(*other_least) <= 2 && (dimension == other_dimension || are_indices);
                let has_same_use =
                    self.recorded.iter().eq(other.recorded.iter()) && self.wording.is_like(&other.wording);
                has_same_threshold || has_same_use
            }
            // An engine that loses the high bits of an index both refuses and accepts wrongly.
            (Size(..), _) | (_, Size(..)) => {
                are_verdicts && self.large_index.is_some() && self.large_index == other.large_index
            }
            // So does one that has a wrong type for an instruction, or a rule the wrong way round.
            (MissingCheck(_), Trigger) | (Trigger, MissingCheck(_)) => {
                are_verdicts && self.is_at_same_instruction(other)
            }
            _ => is_of_stack(self) && is_of_stack(other) && self.is_at_same_instruction(other),
        }
    }

    fn is_at_same_instruction(&self, other: &Cause) -> bool {
        self.scope != Scope::Any
            && other.site.is_some_and(|site| site.is_code && (self.site == other.site || self.reach.contains(&site)))
    }

    fn has_same_trigger(&self, other: &Cause, is_within_scope: bool) -> bool {
        let notable = |cause: &Cause| -> BTreeSet<(Sort, String)> {
            let has_construct = cause.recorded.has_significant();
            let all =
                cause.recorded.iter().filter(|it| if has_construct { it.is_significant() } else { it.is_notable() });
            all.map(|it| (it.sort, it.parts().0.to_owned())).collect()
        };
        let (own, theirs) = (notable(self), notable(other));
        if self.encodings().chain(other.encodings()).next().is_some() {
            let is_long = |cause: &Cause| cause.encodings().any(|name| name == "long:any");
            return self.encodings().eq(other.encodings()) || (is_within_scope && is_long(self) && is_long(other));
        }
        let is_reference = |name: &&str| !["i64", "f32", "f64", "func", "defined"].contains(name);
        let mut types = self.recorded.names(Sort::Type).filter(is_reference);
        let shares_rare_type = types.any(|name| other.recorded.names(Sort::Type).any(|theirs| theirs == name));
        let is_nested = own.is_empty() == theirs.is_empty() && (own.is_subset(&theirs) || theirs.is_subset(&own));
        let rule = self.recorded.name(Sort::Rule);
        let has_same_fault = rule.is_some() && rule == other.recorded.name(Sort::Rule) && self.site.is_none();
        self.wording.is_like(&other.wording) && (is_within_scope || is_nested || shares_rare_type || has_same_fault)
    }

    /// Beside another encoding, an empty section is just the least form of a section that the fault needs.
    fn encodings(&self) -> impl Iterator<Item = &str> {
        let names = || self.needs.names(Sort::Encoding);
        names().filter(move |&name| name != "empty:section" || names().count() == 1)
    }

    /// Widens it to the likeliest cause, by where else the checklist shows the fault.
    pub fn widen(&mut self, subject: &mut Subject) -> Asked<()> {
        let Some(site) = self.site else { return Ok(()) };
        let is_dead = self.is_in_dead_code();
        if self.verdict == VerdictKind::Accept && is_dead {
            let rules = unchecked_in_dead_code(subject)?;
            let wide = Cause { mistake: Mistake::DeadCodeUnchecked(rules.clone()), ..self.clone() };
            if !rules.is_empty() && wide.includes(self) {
                *self = wide;
                return Ok(());
            }
        }
        let compares_types = self.relation.is_some() || self.mistake == Mistake::MissingCheck(Rule::TypeMismatch);
        let misjudged = if compares_types { misjudged_relations(subject, is_dead)? } else { Vec::new() };
        let is_misjudged = |relation: Option<Relation>| relation.is_some_and(|it| misjudged.contains(&it));
        if self.mistake != Mistake::WrongState && is_misjudged(self.relation) {
            self.mistake = Mistake::Subtyping(misjudged);
            return Ok(());
        }
        let is_long = !site.is_code;
        let site_of = |Row { probe, ours, .. }: &Row| match (&self.mistake, ours.wasm_error()) {
            (Mistake::Trigger, None) if is_long => {
                (probe.rule == Rule::IntegerTooLong).then(|| long_form(&probe.case.bytes))?
            }
            (Mistake::Trigger, None) => probe.op.filter(|_| probe.dead == is_dead).map(Site::of_op),
            (Mistake::Trigger, _) | (_, None) => None,
            (_, Some(error)) if error.in_dead_code() != is_dead || is_misjudged(relation_of(error)) => None,
            (_, Some(error)) => {
                let is_about_result =
                    is_stack_rule(error.broken_rule()) && error.function().is_some() && error.op() != probe.op;
                match self.mistake {
                    Mistake::MissingCheck(rule) => {
                        (check_of(error.broken_rule()) == rule && !is_about_result).then(|| Site::of_fault(error))
                    }
                    _ => probe.op.filter(|_| is_about_result).map(Site::of_op),
                }
            }
        };
        let (probed, failed) = self.survey(subject, site, site_of)?;
        self.scope = match (Scope::around(site, &probed, &failed), &self.mistake) {
            // Any block or arm may be where it forgets to unset locals.
            (_, Mistake::WrongState) if self.needs.name(Sort::Rule).is_some() => Scope::Any,
            // The instruction that takes the results in those probes, or something else that they share, is at fault.
            (Scope::Any, Mistake::WrongState | Mistake::Trigger) if !is_dead && !is_long => Scope::Family(site.family),
            // All blocks end in one way.
            (Scope::Family(_), Mistake::WrongState) if site.topic == "blocks" => Scope::Topic(site.topic),
            (scope, _) => scope,
        };
        self.reach = failed.into_iter().filter(|&site| self.scope.contains(site)).collect();
        Ok(())
    }

    /// The sites that were probed, and those at which the engine fails alike in a way that no stored case has.
    fn survey(
        &self,
        subject: &mut Subject,
        site: Site,
        site_of: impl Fn(&Row) -> Option<Site>,
    ) -> Asked<(BTreeSet<Site>, BTreeSet<Site>)> {
        let mut by_site: BTreeMap<(bool, Site), Vec<usize>> = BTreeMap::new();
        for (nth, row) in subject.survey().rows.iter().enumerate() {
            site_of(row)
                .into_iter()
                .for_each(|it| by_site.entry((it.family != site.family, it)).or_default().push(nth));
        }
        let stored: Vec<_> = subject.entries.iter().filter(|entry| entry.origin == Origin::Stored).cloned().collect();
        let (mut probed, mut failed) = (BTreeSet::new(), BTreeSet::<Site>::new());
        let is_common_rule = !matches!(self.mistake, Mistake::MissingCheck(rule) if rule != Rule::TypeMismatch);
        for ((is_other_family, other), mut rows) in by_site {
            if is_other_family && is_common_rule {
                let is_sampled = probed.iter().any(|it: &Site| it.family == other.family);
                if failed.is_empty() || (is_sampled && other.topic != site.topic) {
                    continue;
                }
                rows.truncate(if other.topic == site.topic { 3 * SAMPLE } else { SAMPLE });
            }
            // A crash costs a process, and a hang a timeout.
            rows.truncate(if self.verdict.is_failure() { 2 } else { usize::MAX });
            let mut has_answer = false;
            let wrong = subject.find_probe(&rows, self.verdict, |row, answer| {
                has_answer |= answer.is_right();
                answer.wrong(self.verdict).is_some_and(|wrong| {
                    let is_stored =
                        stored.iter().any(|entry| entry.has_probe(self.verdict, &row.probe.id(), &row.profile));
                    !is_stored && (!site.is_code || wrong.wording.is_like(&self.wording))
                })
            })?;
            probed.extend((has_answer || wrong.is_some()).then_some(other));
            failed.extend(wrong.map(|_| other));
        }
        Ok((probed, failed))
    }
}

/// The ways in which two types may differ, and still pass both at `local.set` and at `end`.
fn misjudged_relations(subject: &mut Subject, is_dead: bool) -> Asked<Vec<Relation>> {
    let mut misjudged = Vec::new();
    for relation in Relation::ALL {
        let mut is_everywhere = true;
        for name in ["local.set", "end"] {
            let mut traits = Traits::default();
            traits.add(Sort::Relation, relation.name());
            traits.add(Sort::At, name);
            traits.add(Sort::Place, if is_dead { "dead" } else { "live" });
            let mut rows = subject.survey().matching(VerdictKind::Accept, &traits);
            // The other probes that fail there are about the result of an earlier instruction.
            rows.retain(|&nth| subject.survey().rows[nth].probe.op.is_some_and(|op| op.name == name));
            let is_wrong = |_: &Row, answer: &super::survey::ProbeAnswer| answer.wrong(VerdictKind::Accept).is_some();
            is_everywhere = is_everywhere && subject.find_probe(&rows, VerdictKind::Accept, is_wrong)?.is_some();
        }
        misjudged.extend(is_everywhere.then_some(relation));
    }
    Ok(misjudged)
}

/// The rules that the engine mostly lets be broken in dead code and mostly checks in live code, if they are many.
fn unchecked_in_dead_code(subject: &mut Subject) -> Asked<Vec<Rule>> {
    // So many faults in dead code that no new probe shows are probably forms of one lax stack.
    let causes = subject.entries.iter().flat_map(|entry| &entry.causes);
    if causes.filter(|it| it.is_unprobed_in_dead_code()).count() >= UNRELATED {
        return Ok(vec![Rule::TypeMismatch]);
    }
    let mut is_mostly_missed = |rule: Rule, place| -> Asked<bool> {
        let mut traits = Traits::default();
        traits.add(Sort::Rule, rule.name());
        traits.add(Sort::Place, place);
        let mut rows = subject.survey().matching(VerdictKind::Accept, &traits);
        rows.truncate(SAMPLE);
        Ok(2 * subject.wrong_probes(&rows, VerdictKind::Accept)?.len() > rows.len())
    };
    let mut rules = Vec::new();
    for &rule in Rule::ALL {
        if !rules.contains(&check_of(rule)) && is_mostly_missed(rule, "dead")? && !is_mostly_missed(rule, "live")? {
            rules.push(check_of(rule));
        }
    }
    Ok(if rules.len() >= UNRELATED { rules } else { Vec::new() })
}
