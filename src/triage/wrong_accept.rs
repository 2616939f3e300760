//! Why an engine accepts an invalid module: it is wrong about two types, wrong after some instruction, or lacks a check.

use std::collections::{BTreeSet, HashMap};

use super::Divergence;
use super::cause::{Cause, Diagnosis, Place, State, check_of, is_stack_rule};
use super::prober::{Entry, Prober, Survey};
use super::scope::{STACK_RULES, Scope, Site};
use super::stand_ins::{Prelude, Source, with_typed_nulls};
use super::subtyping::{self, Relation};
use crate::edit::{self, Bodies, Node};
use crate::wasm::rule::Rule;
use crate::wasm::{self, ErrorKind};

const ACCEPT: &str = "accept";
/// The operand rules have thousands of probes. Of families other than the fault's own, so many are asked.
const SAMPLE: usize = 8;
/// So many rules that go unchecked in dead code alone are no longer separate oversights.
const UNRELATED_RULES: usize = 4;

/// The diagnosis, and the module that shows it best. That is in live code if it can be, and `may_move`.
pub(super) fn diagnose(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    may_move: bool,
) -> Option<(Diagnosis, Divergence)> {
    let error = divergence.comparison.ours.wasm_error()?;
    let is_dead = error.in_dead_code();
    if let Some(section) = unread_section(prober, divergence, error) {
        return Some((Diagnosis::new(Cause::Unread { section }, ACCEPT), divergence.clone()));
    }
    let prelude = Prelude::of(prober, &divergence.case);
    if is_dead && may_move {
        let twin = prelude.as_ref().and_then(|prelude| prelude.in_live_code(prober));
        if let Some(live) = twin.and_then(|twin| prober.repeats(&twin, divergence)) {
            return diagnose(prober, &live, false);
        }
    }
    let place = if is_dead { Place::Dead } else { Place::Live };
    let found = match prelude.and_then(|prelude| earlier_mistake(prober, &prelude, divergence)) {
        Some(site) => wrong_state(prober, divergence, error, site, may_move),
        None => subtyping::of_accept(prober, divergence, place)
            .or_else(|| {
                let typed = with_typed_nulls(prober, divergence);
                let is_cured = prober.repeats(&typed?, divergence).is_none();
                is_cured.then(|| (Diagnosis::new(Cause::NullOperand { place }, ACCEPT), divergence.clone()))
            })
            .unwrap_or_else(|| missing_check(prober, divergence, error, may_move)),
    };
    let is_still_dead = found.1.comparison.ours.wasm_error().is_some_and(wasm::Error::in_dead_code);
    let unchecked = if is_still_dead { unchecked_in_dead_code(prober, divergence) } else { Vec::new() };
    // Where operands are not checked at all, nothing else about dead code can be told.
    let rule = check_of(error.broken_rule());
    if unchecked.is_empty()
        || (is_stack_rule(rule) && !unchecked.contains(&Rule::TypeMismatch) && !unchecked.contains(&rule))
    {
        return Some(found);
    }
    let rules = unchecked.into_iter().chain([rule]).collect();
    Some((Diagnosis { rules, ..Diagnosis::new(Cause::DeadCodeUnchecked, ACCEPT) }, divergence.clone()))
}

/// Whether the fault is in what a section holds, and not in its being there.
pub(super) fn is_within_section(error: &wasm::Error) -> bool {
    !matches!(error.broken_rule(), Rule::SectionId | Rule::SectionOrder) && error.missing_feature().is_none()
}

/// The section of the fault, if the engine takes any bytes for its contents.
fn unread_section(prober: &mut Prober<'_>, divergence: &Divergence, error: &wasm::Error) -> Option<u8> {
    let id = error.section().filter(|_| is_within_section(error) && error.function().is_none())?;
    let mut is_accepted = |contents: &[u8]| {
        let mut module = edit::parse(&divergence.case.bytes, Bodies::Raw);
        let sections = module.children.iter_mut().filter(|node| node.section_id() == Some(id));
        let count = sections.map(|section| section.children = vec![Node::raw(contents)]).count();
        count > 0 && prober.repeats(&divergence.case.with_bytes(module.encode()), divergence).is_some()
    };
    [&[0xff; 7][..], &[5, 0x80], &[]].into_iter().all(&mut is_accepted).then_some(id)
}

/// The first statement before the fault without which the engine does find the fault.
fn earlier_mistake(prober: &mut Prober<'_>, prelude: &Prelude, divergence: &Divergence) -> Option<Site> {
    let count = prelude.statements.len();
    let mut survives = |source, replaced: usize| {
        let variant = prelude.replace(prober, source, |nth| nth < replaced)?;
        Some(prober.repeats(&variant, divergence).is_some())
    };
    let source = [Source::Local, Source::Call].into_iter().find(|&source| survives(source, count) == Some(false))?;
    let numbers: Vec<usize> = (1..=count).collect();
    let first = numbers.partition_point(|&replaced| survives(source, replaced) != Some(false));
    Some(Site::of_op(prelude.statements.get(first)?.op))
}

/// Asks about the site's own family in full and about its kin, and about all else unless the fault is clearly narrow.
fn survey_around(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    site: Site,
    site_of: impl Fn(&Entry) -> Option<Site>,
) -> Survey {
    let mut ask = |most, scope: Scope| {
        let within = |entry: &Entry| site_of(entry).filter(|&site| scope.contains(site));
        prober.survey(divergence.case.dialect, most, within, |entry| entry.failed(ACCEPT))
    };
    let mut survey = ask(usize::MAX, Scope::Family(site.family));
    if !survey.failed.is_empty() {
        survey.merge(ask(3 * SAMPLE, Scope::Topic(site.topic)));
        survey.merge(ask(SAMPLE, Scope::Any));
    }
    survey
}

/// The survey of live code if that shows the fault, and else that of the fault's own place.
fn survey_in_place(
    is_dead: bool,
    may_move: bool,
    site: Site,
    mut survey: impl FnMut(bool) -> Survey,
) -> (Survey, Place, Option<Divergence>) {
    if is_dead && may_move {
        let live = survey(false);
        let near =
            if site.is_code && live.probed.contains(&site) { Scope::Op(site.name) } else { Scope::Family(site.family) };
        if let Some((_, example)) = live.examples.iter().find(|(failed, _)| near.contains(*failed)).cloned() {
            return (live, Place::Live, Some(example));
        }
    }
    (survey(is_dead), if is_dead { Place::Dead } else { Place::Live }, None)
}

fn wrong_state(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    error: &wasm::Error,
    site: Site,
    may_move: bool,
) -> (Diagnosis, Divergence) {
    let state = State::behind(error.broken_rule());
    let (survey, place, live) = survey_in_place(error.in_dead_code(), may_move, site, |dead| {
        survey_around(prober, divergence, site, |Entry { probe, error, .. }| {
            let is_about_result =
                error.as_ref().is_some_and(|error| error.op() != probe.op && error.function().is_some());
            let has_rule = state == State::Stack && is_stack_rule(probe.rule);
            probe.op.filter(|_| is_about_result && has_rule && probe.dead == dead).map(Site::of_op)
        })
    });
    let scope = match Scope::around(site, &survey.probed, &survey.failed) {
        // Any block or arm may be where it forgets to unset them.
        _ if state == State::Locals => Scope::Any,
        // The instruction that takes the results in those probes is then at fault too.
        Scope::Any if place == Place::Live => Scope::Family(site.family),
        // All blocks end in one way.
        Scope::Family(_) if site.topic == "blocks" => Scope::Topic(site.topic),
        scope => scope,
    };
    let reach = survey.failed.into_iter().filter(|&site| scope.contains(site)).collect();
    let diagnosis =
        Diagnosis { site: Some(site), reach, ..Diagnosis::new(Cause::WrongState { scope, state, place }, ACCEPT) };
    (diagnosis, live.unwrap_or_else(|| divergence.clone()))
}

fn missing_check(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    error: &wasm::Error,
    may_move: bool,
) -> (Diagnosis, Divergence) {
    let (mut rule, site) = (check_of(error.broken_rule()), Site::of_fault(error));
    let compares_types = is_stack_rule(rule) || error.unmatched_types().is_some();
    let misjudged = if compares_types { misjudged_relations(prober, divergence) } else { Vec::new() };
    let mut survey_of = |rule: Rule, dead: bool| {
        let site_of = |Entry { probe, error, .. }: &Entry| {
            let error =
                error.as_ref().filter(|error| check_of(error.broken_rule()) == rule && error.in_dead_code() == dead)?;
            let is_about_result = is_stack_rule(rule) && error.function().is_some() && error.op() != probe.op;
            let relation = error.unmatched_types().map(|(found, expected)| Relation::between(found, expected));
            (!is_about_result && relation.is_none_or(|it| !misjudged.contains(&it))).then(|| Site::of_fault(error))
        };
        if is_stack_rule(rule) {
            survey_around(prober, divergence, site, site_of)
        } else {
            prober.survey(divergence.case.dialect, usize::MAX, site_of, |entry| entry.failed(ACCEPT))
        }
    };
    let (survey, mut place, live) = survey_in_place(error.in_dead_code(), may_move, site, |dead| survey_of(rule, dead));
    let scope = Scope::around(site, &survey.probed, &survey.failed);
    let mut rules = vec![rule];
    if is_stack_rule(rule) && site.is_code {
        // An instruction whose operands are not looked at breaks all of these.
        let mut has_same_scope = |&other: &Rule| {
            let Survey { probed, failed, .. } = survey_of(other, place == Place::Dead);
            failed.iter().any(|it| it.family == site.family) && Scope::around(site, &probed, &failed) == scope
        };
        rules = STACK_RULES.into_iter().filter(|other| *other == rule || has_same_scope(other)).collect();
        rule = rules[0];
    }
    let reach: BTreeSet<Site> = survey.failed.into_iter().filter(|&site| scope.contains(site)).collect();
    if place == Place::Live
        && (error.kind() == ErrorKind::Malformed || !reach.iter().chain([&site]).any(|site| site.is_code))
    {
        place = Place::Declarations;
    }
    let diagnosis = Diagnosis {
        pair: None,
        threshold: None,
        is_always: !reach.is_empty() && reach.is_disjoint(&survey.passed),
        cause: Cause::MissingCheck { rule, scope, place },
        verdict: ACCEPT,
        rules,
        site: Some(site),
        reach,
    };
    (diagnosis, live.unwrap_or_else(|| divergence.clone()))
}

/// The kinds of pair that the engine lets match at `local.set` and at `end` alike. They say nothing about other checks.
fn misjudged_relations(prober: &mut Prober<'_>, divergence: &Divergence) -> Vec<Relation> {
    let relation =
        |entry: &Entry| entry.error.as_ref()?.unmatched_types().map(|(one, other)| Relation::between(one, other));
    let [stored, returned] = ["local.set", "end"].map(|name| {
        let entries = prober.ask(divergence.case.dialect, usize::MAX, |entry| {
            let is_plain = entry.probe.op.is_some_and(|op| op.name == name) && !entry.probe.dead;
            entry.error.as_ref().filter(|error| is_plain && error.op() == entry.probe.op).map(Site::of_fault)
        });
        entries
            .into_iter()
            .filter(|(_, entry)| entry.failed(ACCEPT))
            .filter_map(|(_, entry)| relation(entry))
            .collect::<Vec<_>>()
    });
    stored.into_iter().filter(|relation| returned.contains(relation)).collect()
}

/// The rules that the engine mostly lets be broken in dead code and mostly checks in live code, if they are many.
fn unchecked_in_dead_code(prober: &mut Prober<'_>, divergence: &Divergence) -> Vec<Rule> {
    let mut mostly_missed = |rules: &[Rule], dead: bool, most: usize| {
        let site_of = |entry: &Entry| {
            let error =
                entry.error.as_ref().filter(|error| error.in_dead_code() == dead && error.function().is_some())?;
            rules.contains(&error.broken_rule()).then(|| Site::alone(error.rule()))
        };
        let mut margins: HashMap<&str, i32> = HashMap::new();
        for (site, entry) in prober.ask(divergence.case.dialect, most, site_of) {
            *margins.entry(site.name).or_default() += if entry.failed(ACCEPT) { 1 } else { -1 };
        }
        rules
            .iter()
            .copied()
            .filter(|rule| margins.get(rule.name()).is_some_and(|&margin| margin > 0))
            .collect::<Vec<_>>()
    };
    let are_many = |rules: &[Rule]| {
        let others = rules.iter().filter(|&&rule| !is_stack_rule(rule)).count();
        others + usize::from(others < rules.len()) >= UNRELATED_RULES
    };
    // One probe a rule clears most engines.
    if !are_many(&mostly_missed(Rule::ALL, true, 1)) {
        return Vec::new();
    }
    let mut rules = mostly_missed(Rule::ALL, true, SAMPLE);
    let in_live_code = mostly_missed(&rules, false, SAMPLE);
    rules.retain(|rule| !in_live_code.contains(rule));
    if are_many(&rules) { rules } else { Vec::new() }
}
