//! Faults of matching. An engine has one function for it, so such a fault shows under many rules and instructions.

use super::Divergence;
use super::cause::{Cause, Diagnosis, Place};
use super::prober::Prober;
use super::stand_ins::add_function;
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, NON_NULL, NULLABLE, Node, code};
use crate::oracle::{Input, Verdict};
use crate::wasm::module::section;
use crate::wasm::ops;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Space, ValType};

/// How two types differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    /// At least one is no reference.
    Numbers,
    Nullability,
    HeapTypes,
    DefinedTypes,
    /// In any of the last three ways.
    References,
    Any,
}

impl Relation {
    /// Where they differ in two ways, the heap type counts.
    pub fn between(one: ValType, other: ValType) -> Relation {
        match (one.heap(), other.heap()) {
            (Some(one), Some(other)) if one == other => Relation::Nullability,
            (Some(one), Some(other)) if one.index().and(other.index()).is_some() => Relation::DefinedTypes,
            (Some(_), Some(_)) => Relation::HeapTypes,
            _ => Relation::Numbers,
        }
    }

    pub fn covers(self, other: Relation) -> bool {
        self == other
            || self == Relation::Any
            || (self == Relation::References && other != Relation::Numbers)
            || (self == Relation::HeapTypes && other == Relation::DefinedTypes)
    }

    pub fn name(self) -> &'static str {
        ["numbers", "nullability", "heap-types", "defined-types", "references", "any"][self as usize]
    }
}

/// Two modules with the type section of `case`, in which a parameter of type `found` is given where `expected` is
/// asked for: as a result, and to a local.
fn plain_uses(case: &Case, found: &Node, expected: &Node, place: Place, has_faulty_types: bool) -> [Case; 2] {
    let mut types = edit::parse(&case.bytes, Bodies::Raw);
    types.children.retain(|node| matches!(node.section_id(), None | Some(section::TYPE)));
    if has_faulty_types {
        // Without supertypes, no two types match that did not before.
        types.visit_mut(&mut |node| node.children.retain(|child| child.kind != Kind::Index(Space::Type)));
    }
    let mut set = code::instruction(const { ops::named("local.set") });
    set.children[0].value = 1;
    let dead = (place == Place::Dead).then(code::unreachable);
    let get: Vec<Node> = dead.into_iter().chain([code::instruction(const { ops::named("local.get") })]).collect();
    let (mut returned, mut stored) = (types.clone(), types);
    add_function(&mut returned, vec![found.clone()], vec![expected.clone()], get.clone());
    add_function(&mut stored, vec![found.clone(), expected.clone()], Vec::new(), [get, vec![set]].concat());
    [returned, stored].map(|module| case.with_bytes(module.encode()))
}

/// One of the plain uses, if the engine gives both the wrong verdict that it gave the `original`.
fn misjudged(prober: &mut Prober<'_>, original: &Divergence, pair: [&Node; 2], place: Place) -> Option<Divergence> {
    let has_faulty_types = match original.comparison.ours.wasm_error() {
        Some(error) => error.section() == Some(section::TYPE),
        None => edit::parse(&original.case.bytes, Bodies::Raw)
            .children
            .iter()
            .filter_map(Node::section_id)
            .eq([section::TYPE]),
    };
    let [returned, stored] = plain_uses(&original.case, pair[0], pair[1], place, has_faulty_types);
    let rule = prober.ours(Input::of(&returned)).rule();
    if rule != (original.comparison.verdict.word() == "accept").then_some(Rule::TypeMismatch.name()) {
        return None;
    }
    prober.repeats(&stored, original).and_then(|_| prober.repeats(&returned, original))
}

/// The plainest module with the two types that do not match, if the engine accepts that too.
pub(super) fn plain_accept(prober: &mut Prober<'_>, divergence: &Divergence, place: Place) -> Option<Divergence> {
    let (found, expected) = divergence.comparison.ours.wasm_error()?.unmatched_types()?;
    let [found, expected] = [found, expected].map(|ty| Node::of_type(edit::Place::Value, ty));
    misjudged(prober, divergence, [&found?, &expected?], place)
}

/// The diagnosis and the plainest module, if a wrong accept is down to the two types that do not match.
pub(super) fn of_accept(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    place: Place,
) -> Option<(Diagnosis, Divergence)> {
    let plain = plain_accept(prober, divergence, place)?;
    let (found, expected) = divergence.comparison.ours.wasm_error()?.unmatched_types()?;
    // Types that differ in two ways pass for want of one check, if the heap types alone would match.
    let relaxed = Node::of_type(edit::Place::Value, expected.with_null(true))?;
    let [returned, _] = plain_uses(&plain.case, &Node::of_type(edit::Place::Value, found)?, &relaxed, place, false);
    let is_null_alone = prober.ours(Input::of(&returned)).validity() == Some(true);
    let relation = if is_null_alone { Relation::Nullability } else { Relation::between(found, expected) };
    Some((diagnosis(prober, &plain, [found, expected], relation, place), plain))
}

/// The same for a reduced module that is refused: any two of its reference types may be the pair.
pub(super) fn of_reject(prober: &mut Prober<'_>, divergence: &Divergence) -> Option<(Diagnosis, Divergence)> {
    const MOST_TYPES: usize = 10;
    let mut types: Vec<Node> = Vec::new();
    let module = edit::parse(&divergence.case.bytes, Bodies::Parsed);
    // An instruction such as `ref.eq` has types that the module does not spell.
    let implied = module.descendants().filter_map(Node::op).flat_map(|op| op.inputs.iter().chain(op.outputs));
    let implied: Vec<Node> = implied.filter_map(|&ty| Node::of_type(edit::Place::Value, ty)).collect();
    for node in module.descendants().chain(&implied) {
        if node.heap().is_none() && node.kind != Kind::Index(Space::Type) {
            continue;
        }
        let with = |prefix| Node { kind: Kind::Type { place: edit::Place::Value, prefix }, padding: 0, ..node.clone() };
        let forms = [with((node.value >= 0).then_some(NULLABLE)), with(Some(NON_NULL))];
        types.extend(forms.into_iter().filter(|form| !types.contains(form)).collect::<Vec<_>>());
    }
    // A type that is refused on its own is no matter of matching.
    types.truncate(MOST_TYPES);
    types.retain(|ty| misjudged(prober, divergence, [ty, ty], Place::Live).is_none());
    let mut pairs = types.iter().flat_map(|one| types.iter().map(move |other| [one, other])).filter(|[a, b]| a != b);
    let (pair, plain) = pairs.find_map(|pair| Some((pair, misjudged(prober, divergence, pair, Place::Live)?)))?;
    let ty =
        |node: &Node| Some(node.heap()?.reference(!matches!(node.kind, Kind::Type { prefix: Some(NON_NULL), .. })));
    let [one, other] = [ty(pair[0])?, ty(pair[1])?];
    // A test that is the wrong way round also accepts what it should not, which is graver.
    let [swapped, _] = plain_uses(&plain.case, pair[1], pair[0], Place::Live, false);
    let comparison = prober.compare(&swapped);
    let (plain, pair) = if comparison.diverges && comparison.verdict == Verdict::Accept {
        (Divergence::new(&swapped, comparison), [other, one])
    } else {
        (plain, [one, other])
    };
    Some((diagnosis(prober, &plain, pair, Relation::between(one, other), Place::Live), plain))
}

/// Widens the relation, if the engine is wrong about the plainest pairs of other kinds too.
fn diagnosis(
    prober: &mut Prober<'_>,
    plain: &Divergence,
    pair: [ValType; 2],
    relation: Relation,
    place: Place,
) -> Diagnosis {
    let mut is_wrong = |pairs: &[[&str; 2]]| {
        pairs.iter().flat_map(|&[one, other]| [[one, other], [other, one]]).any(|[found, expected]| {
            let dead = if place == Place::Dead { "unreachable" } else { "" };
            let text = format!("(module (func (param {found}) (result {expected}) {dead} local.get 0))");
            let case = plain.case.with_bytes(wat::parse_str(text).expect("the text is well-formed"));
            prober.ours(Input::of(&case)).rule().is_none_or(|rule| rule == Rule::TypeMismatch.name())
                && prober.compare(&case).diverges
        })
    };
    let nullability = relation == Relation::Nullability || is_wrong(&[["funcref", "(ref func)"]]);
    let heap_types = is_wrong(&[["funcref", "externref"], ["eqref", "anyref"]]);
    let numbers = is_wrong(&[["i32", "i64"]]) && is_wrong(&[["f32", "i32"]]);
    let relation = match relation {
        _ if numbers && (heap_types || is_wrong(&[["funcref", "i32"]])) => Relation::Any,
        Relation::Numbers => relation,
        _ if nullability && heap_types => Relation::References,
        Relation::DefinedTypes if heap_types => Relation::HeapTypes,
        _ => relation,
    };
    Diagnosis {
        pair: Some(pair),
        ..Diagnosis::new(Cause::Subtyping { relation, place }, plain.comparison.verdict.word())
    }
}
