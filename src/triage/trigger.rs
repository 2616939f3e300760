//! Why an engine refuses a valid module, hangs, or dies without saying where: the least that the module must have.
//! The module is reduced, so whatever it still has is needed.

use std::collections::BTreeSet;

use super::cause::{Cause, Construct, Diagnosis, Place, is_stack_rule};
use super::constructs::{self, long_form};
use super::prober::{Entry, Prober, Survey};
use super::scope::{Scope, Site};
use super::stand_ins::{valid_in_live_code, without_leftovers};
use super::wording::Wording;
use super::{Divergence, wrong_accept};
use crate::edit::{self, Bodies, Node};
use crate::oracle::{Input, Verdict};
use crate::wasm::ErrorKind;
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::rule::Rule;

/// So many valid probes are asked of each family other than the trigger's own.
const SAMPLE: usize = 4;

pub(super) fn diagnose(prober: &mut Prober<'_>, divergence: &Divergence) -> Diagnosis {
    let module = edit::parse(&divergence.case.bytes, Bodies::Parsed);
    let verdict = &divergence.comparison.verdict;
    let trigger = |constructs, place| Diagnosis::new(Cause::Trigger { constructs, place }, verdict.word());
    let rule = divergence.comparison.ours.wasm_error().map(|error| error.broken_rule());
    let (mut sites, is_hang) = (significant_sites(&module), *verdict == Verdict::Timeout);
    // The reduction of a hang stops early, so the module's fault may be there by chance.
    let hangs_when_valid = match Vec::from_iter(&sites)[..] {
        [&site] if is_hang && rule.is_some() => {
            !valid_probes(prober, divergence, false, 1, &|it| it == site).failed.is_empty()
        }
        _ => false,
    };
    // Each further question would cost a timeout.
    let mut prober = (!is_hang).then_some(prober);
    let long_forms: BTreeSet<Site> = module.descendants().filter_map(long_form).collect();
    if !long_forms.is_empty() {
        let Survey { probed, failed, .. } = prober.map(|it| survey_long_forms(it, divergence)).unwrap_or_default();
        let scopes = long_forms.iter().map(|&kind| Scope::around(kind, &probed, &failed));
        return trigger(scopes.map(Construct::LongForm).collect(), Place::Declarations);
    }
    let needless: BTreeSet<Construct> = module.descendants().filter_map(constructs::needless).collect();
    if !needless.is_empty() && rule.is_none() && !is_hang {
        return trigger(needless, Place::Declarations);
    }
    if let Some(name) = prober.as_mut().and_then(|prober| refused_type(prober, divergence, &module)) {
        return trigger([Construct::Type(name)].into(), Place::Declarations);
    }
    if let Some(prober) = &mut prober
        && without_leftovers(prober, divergence).is_some_and(|cleared| prober.repeats(&cleared, divergence).is_none())
        && refuses_leftovers(prober, divergence)
    {
        return trigger([Construct::Leftovers].into(), Place::Live);
    }
    let mut place = prober.as_mut().map_or(Place::Live, |prober| place_of(prober, divergence, &sites));
    // Unless the code must be dead, it only gives a function its results.
    sites.retain(|site| place == Place::Dead || site.name != "unreachable");
    if sites.is_empty() {
        place = Place::Declarations;
    }
    let families: BTreeSet<Construct> = sites.iter().copied().map(Construct::family).collect();
    let lone = sites.first().copied().filter(|_| families.len() == 1);
    let survey = prober.zip(lone).map(|(prober, site)| survey_kin(prober, divergence, site, place)).unwrap_or_default();
    match (lone, rule.filter(|&rule| !is_stack_rule(rule) && survey.failed.is_empty() && !hangs_when_valid)) {
        (_, Some(rule)) => trigger([Construct::Fault(rule.name())].into(), Place::Declarations),
        (Some(site), _) => {
            let scope = match Scope::around(site, &survey.probed, &survey.failed) {
                // Live code with any instruction is refused for something else that the probes share.
                Scope::Any if place != Place::Dead => Scope::Topic(site.topic),
                scope => scope,
            };
            let reach = survey.failed.into_iter().filter(|&site| scope.contains(site)).collect();
            Diagnosis { site: Some(site), reach, ..trigger([Construct::Instruction(scope)].into(), place) }
        }
        _ if sites.is_empty() => trigger(constructs::sections(&module), place),
        _ => trigger(families, place),
    }
}

/// The crash without the module's functions, if our fault in them hides another from the reduction, and the engine never
/// gets as far.
pub(super) fn before_the_code(prober: &mut Prober<'_>, divergence: &Divergence) -> Option<Divergence> {
    divergence.comparison.ours.wasm_error()?.function()?;
    let mut module = edit::parse(&divergence.case.bytes, Bodies::Raw);
    module.children.retain(|node| !matches!(node.section_id(), Some(section::FUNCTION | section::CODE)));
    let found = prober.repeats(&divergence.case.with_bytes(module.encode()), divergence)?;
    (found.named_cause().is_none() && Wording::of(&found.comparison) == Wording::of(&divergence.comparison))
        .then_some(found)
}

/// Whether it refuses the plainest module that leaves a value under a terminator, too.
fn refuses_leftovers(prober: &mut Prober<'_>, divergence: &Divergence) -> bool {
    let bytes = wat::parse_str("(module (func i32.const 0 unreachable))").expect("the text is well-formed");
    prober.repeats(&divergence.case.with_bytes(bytes), divergence).is_some()
}

/// The instructions that are more than scaffolding, or if there are none, the least plain of those in a body.
fn significant_sites(module: &Node) -> BTreeSet<Site> {
    const PLAINEST_FIRST: [Class; 2] = [Class::Unreachable, Class::Drop];
    const RAREST_LAST: [Class; 3] = [Class::LocalSet, Class::Block, Class::Else];
    let rank = |op: &&Op| {
        let among = |classes: &[Class]| classes.iter().position(|class| *class == op.class);
        (among(&RAREST_LAST), among(&PLAINEST_FIRST).unwrap_or(usize::MAX))
    };
    let sites = constructs::instructions(module);
    let code = (0..module.entries(section::CODE).len()).flat_map(|body| module.code(body)).filter_map(Node::op);
    let scaffolding = code.filter(|op| op.class != Class::End).max_by_key(rank);
    if sites.is_empty() { scaffolding.map(Site::of_op).into_iter().collect() } else { sites }
}

fn place_of(prober: &mut Prober<'_>, divergence: &Divergence, sites: &BTreeSet<Site>) -> Place {
    prober.ours(Input::of(&divergence.case));
    let has_dead_code = prober.validator().dead_ops().iter().any(|op| !op.class.closes_block());
    // An `unreachable` at the end of an arm matters only if nothing else does.
    let may_be_dead = has_dead_code || sites.iter().all(|site| site.name == "unreachable");
    if !may_be_dead || divergence.comparison.ours.wasm_error().is_some() {
        return Place::Live;
    }
    let is_live = valid_in_live_code(prober, &divergence.case).map_or(!has_dead_code, |twin| {
        let wording = Wording::of(&divergence.comparison);
        prober.repeats(&twin, divergence).is_some_and(|live| Wording::of(&live.comparison).is_like(&wording))
    });
    if is_live { Place::Live } else { Place::Dead }
}

/// Whether the engine failed on a probe as it did on the module.
fn is_alike(divergence: &Divergence) -> impl Fn(&Entry) -> bool {
    let (verdict, wording) = (divergence.comparison.verdict.word(), Wording::of(&divergence.comparison));
    move |entry| entry.failed(verdict) && entry.comparison.as_ref().is_some_and(|it| Wording::of(it).is_like(&wording))
}

fn valid_probes(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    dead: bool,
    most: usize,
    is_wanted: &dyn Fn(Site) -> bool,
) -> Survey {
    let site_of = |Entry { probe, error, .. }: &Entry| {
        let is_plain = error.is_none() && probe.rule.kind() == ErrorKind::Invalid && probe.dead == dead;
        probe.op.filter(|_| is_plain).map(Site::of_op).filter(|&site| is_wanted(site))
    };
    prober.survey(divergence.case.dialect, most, site_of, is_alike(divergence))
}

fn survey_kin(prober: &mut Prober<'_>, divergence: &Divergence, site: Site, place: Place) -> Survey {
    let mut ask = |most, is_wanted: &dyn Fn(Site) -> bool| {
        valid_probes(prober, divergence, place == Place::Dead, most, is_wanted)
    };
    // Each crash costs a process.
    let is_crash = divergence.comparison.verdict.is_failure();
    let most = if is_crash { 2 * SAMPLE } else { usize::MAX };
    let mut survey = ask(most, &|other| other == site);
    if !survey.failed.is_empty() {
        for twin in ops::KNOWN.iter().map(Site::of_op).filter(|twin| twin.family == site.family) {
            if !is_crash || survey.failed.len() < SAMPLE {
                survey.merge(ask(most, &|other| other == twin));
            }
        }
        survey.merge(ask(most.min(8 * SAMPLE), &|other| other.topic == site.topic));
    }
    if place == Place::Dead {
        survey.merge(ask(most.min(2 * SAMPLE), &|_| true));
    }
    survey
}

fn survey_long_forms(prober: &mut Prober<'_>, divergence: &Divergence) -> Survey {
    let site_of = |Entry { probe, error, .. }: &Entry| {
        (error.is_none() && probe.rule == Rule::IntegerTooLong).then_some(())?;
        edit::parse(&probe.case.bytes, Bodies::Parsed).descendants().find_map(long_form)
    };
    let verdict = divergence.comparison.verdict.word();
    prober.survey(divergence.case.dialect, SAMPLE, site_of, |entry| entry.failed(verdict))
}

/// A type of the module that the engine refuses even as a parameter of a function type that nothing uses.
fn refused_type(prober: &mut Prober<'_>, divergence: &Divergence, module: &Node) -> Option<String> {
    let names: BTreeSet<String> = module.descendants().filter_map(constructs::type_name).collect();
    let mut is_refused = |param: &str| {
        let bytes = wat::parse_str(format!("(module (type (func (param {param}))))")).expect("the text is well-formed");
        let case = divergence.case.with_bytes(bytes);
        prober.ours(Input::of(&case)).validity() == Some(true) && prober.repeats(&case, divergence).is_some()
    };
    names.into_iter().find(|name| is_refused(&format!("(ref null {name})"))).filter(|_| !is_refused("i32"))
}

/// A wrong accept that is the other side of a refusal: the engine has a rule the wrong way round, or the wrong type
/// for an instruction. The checklist then shows both, at one place and under one rule.
pub(super) fn other_side(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    diagnosis: &Diagnosis,
) -> Option<Divergence> {
    let Cause::Trigger { constructs, place } = &diagnosis.cause else { return None };
    let is_code = matches!(constructs.first(), Some(Construct::Instruction(_)));
    if diagnosis.verdict != "reject" || !(is_code || matches!(constructs.first(), Some(Construct::Section(_)))) {
        return None;
    }
    let sites = significant_sites(&edit::parse(&divergence.case.bytes, Bodies::Parsed));
    let is_there = |Entry { probe, .. }: &Entry| match probe.op {
        Some(op) => is_code && sites.contains(&Site::of_op(op)) && probe.dead == (*place == Place::Dead),
        None => {
            let sections = || constructs::sections(&edit::parse(&probe.case.bytes, Bodies::Raw));
            !is_code && probe.rule.kind() == ErrorKind::Invalid && sections().is_subset(constructs)
        }
    };
    let entries = prober.ask(divergence.case.dialect, usize::MAX, |entry| is_there(entry).then_some(Site::alone("")));
    let is_alike = is_alike(divergence);
    let key = |Entry { probe, .. }: &Entry| {
        (probe.op, if is_stack_rule(probe.rule) { Rule::TypeMismatch } else { probe.rule })
    };
    let refused: Vec<_> = entries.iter().filter(|(_, entry)| is_alike(entry)).map(|(_, entry)| key(entry)).collect();
    let accept =
        entries.iter().find(|(_, entry)| entry.failed("accept") && refused.contains(&key(entry)))?.1.divergence()?;
    // A fault that shows everywhere shows there too, and has nothing to do with the refusal.
    match wrong_accept::diagnose(prober, &accept, true)?.0.cause {
        Cause::MissingCheck { rule, scope, .. } => (!is_stack_rule(rule) || scope != Scope::Any).then_some(accept),
        Cause::WrongState { scope, .. } => {
            sites.iter().any(|&site| scope != Scope::Any && scope.contains(site)).then_some(accept)
        }
        _ => None,
    }
}
