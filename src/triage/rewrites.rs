//! Edits that take from a module what some habit works on. They are meant to leave our verdict as it is.

use super::site::{Site, StandIns};
use crate::case::Case;
use crate::edit::{self, Bodies, Flag, Kind, NON_NULL, NULLABLE, Node, Number, Part, Place, code, type_code};
use crate::wasm::module::segments::{EXPLICIT_INDEX, EXPRESSIONS, INACTIVE};
use crate::wasm::ops::{self, Class};
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, Space};
use crate::wasm::{self, Validator};

/// The validator has just ruled on the case, with this fault. None if there is nothing to rewrite.
pub(super) type Rewrite = fn(&mut Validator, &Case, Option<&wasm::Error>) -> Option<Node>;

fn class(node: &Node) -> Option<Class> {
    node.op().map(|op| op.class)
}

/// Stand-ins for each block that has a terminator and ends before the fault.
pub(super) fn hide_blocks_with_terminators(
    _: &mut Validator,
    case: &Case,
    error: Option<&wasm::Error>,
) -> Option<Node> {
    let mut site = Site::of_fault(case, error?)?;
    let (before, mut stand_ins) = (site.code_before(), StandIns::default());
    let (ends, mut kept, mut at) = (code::statement_ends(before), Vec::new(), 0);
    while let Some(&end) = ends.get(at) {
        let statement = &before[at..end];
        if statement.len() > 1 && statement.iter().filter_map(class).any(Class::terminates) {
            let (params, results) = site.module.block_signature(&statement[0])?;
            let condition = usize::from(class(&statement[0]) == Some(Class::If));
            kept.extend(stand_ins.exchange(params.len() + condition, results));
        } else {
            kept.extend_from_slice(statement);
        }
        at = end;
    }
    site.module.code_mut(site.body)?.splice(..site.at, kept);
    Some(stand_ins.import_into(site.module))
}

/// A stand-in for each `ref.null` of a heap type that has others below it.
pub(super) fn hide_nulls(_: &mut Validator, case: &Case, _: Option<&wasm::Error>) -> Option<Node> {
    let (mut module, mut stand_ins) = (edit::parse(&case.bytes, Bodies::Parsed), StandIns::default());
    module.visit_mut(&mut |node| {
        if let (Some(Class::RefNull), [heap]) = (class(node), &node.children[..])
            && !matches!(heap.heap(), Some(Heap::NONE | Heap::NOFUNC | Heap::NOEXTERN | Heap::NOEXN))
        {
            let kind = Kind::Type { place: Place::Value, prefix: Some(NULLABLE) };
            *node = stand_ins.value(Node { kind, ..heap.clone() });
        }
    });
    Some(stand_ins.import_into(module))
}

/// Stand-ins for the operands at the fault, if an instruction before it declares a result that its operands would
/// allow to be narrower, or the fault is in what a cast takes to its label.
pub(super) fn hide_narrowed_operands(
    validator: &mut Validator,
    case: &Case,
    error: Option<&wasm::Error>,
) -> Option<Node> {
    use Class::*;
    let (site, operands) = (Site::of_fault(case, error?)?, validator.trace(&case.bytes, error?)?.operands);
    if error?.broken_rule() == Rule::LabelType {
        return widen_cast_operand(site);
    }
    let may_narrow =
        |class| matches!(class, RefCast { .. } | SelectTyped | BrIf | BrOnNull | BrOnNonNull | BrOnCast { .. } | End);
    if !site.code_before().iter().filter_map(class).any(may_narrow) || !operands.iter().any(|it| it.ty.is_reference()) {
        return None;
    }
    site.with_stand_ins(operands.iter().map(|it| Node::of_type(Place::Value, it.ty)).collect::<Option<_>>()?)
}

/// At a `br_on_cast` whose label cannot take the reference, a stand-in of the source type for its operand.
fn widen_cast_operand(site: Site) -> Option<Node> {
    let [flags, _, source, _] = &site.module.code(site.body)[site.at].children[..] else { return None };
    let prefix = Some(if flags.value & 1 == 1 { NULLABLE } else { NON_NULL });
    let widest = Node { kind: Kind::Type { place: Place::Value, prefix }, ..source.clone() };
    site.with_stand_ins(vec![widest])
}

/// `extern` for `exn`, in a module that makes some reference non-null. What takes or gives only `exn` goes too.
pub(super) fn exceptions_to_externs(_: &mut Validator, case: &Case, _: Option<&wasm::Error>) -> Option<Node> {
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    let makes_non_null = |class| matches!(class, Class::RefAsNonNull | Class::BrOnNull | Class::BrOnNonNull);
    module.descendants().filter_map(class).find(|&class| makes_non_null(class))?;
    let external = type_code(Heap::EXTERN.code()?);
    let is_catch_ref = |part: &Node| part.kind == Kind::Byte(Flag::CatchKind) && part.value & 1 == 1;
    module.visit_mut(&mut |node| {
        node.children.retain(|clause| !clause.children.iter().any(is_catch_ref));
        if class(node) == Some(Class::ThrowRef) {
            *node = code::unreachable();
        } else if node.heap() == Some(Heap::EXN) {
            node.value = external;
        }
    });
    Some(module)
}

/// Calls `edit` with the flags of each element segment, and its other parts.
fn with_segments(case: &Case, edit: impl Fn(&mut i64, &mut Vec<Node>)) -> Option<Node> {
    let mut module = edit::parse(&case.bytes, Bodies::Raw);
    module.visit_mut(&mut |node| {
        if node.defines(Space::Element) {
            let mut flags = node.children.remove(0).value;
            edit(&mut flags, &mut node.children);
            node.children.insert(0, Node::leaf(Kind::Unsigned(Number::SegmentFlags), flags));
        }
    });
    Some(module)
}

const DECLARATIVE: i64 = (INACTIVE | EXPLICIT_INDEX) as i64;

pub(super) fn declarative_to_passive(_: &mut Validator, case: &Case, _: Option<&wasm::Error>) -> Option<Node> {
    with_segments(case, |flags, _| {
        *flags &= if *flags & DECLARATIVE == DECLARATIVE { !i64::from(EXPLICIT_INDEX) } else { !0 }
    })
}

/// Each segment of function indices as one of `ref.func` expressions, with its type spelt out.
pub(super) fn indices_to_expressions(_: &mut Validator, case: &Case, _: Option<&wasm::Error>) -> Option<Node> {
    with_segments(case, |flags, parts| {
        let Some(mut items) = parts.pop_if(|_| *flags & i64::from(EXPRESSIONS) == 0) else { return };
        if *flags == 0 {
            parts.insert(0, Node::index(Space::Table, 0));
            *flags = EXPLICIT_INDEX.into();
        } else {
            parts.pop();
        }
        for item in &mut items.children {
            let reference = Node::parent(Kind::Instruction(const { ops::named("ref.func") }), vec![item.clone()]);
            *item = Node::parent(Kind::Group(Part::Expression), vec![reference, code::end()]);
        }
        parts.extend(Node::of_type(Place::Reference, Heap::FUNC.non_null()).into_iter().chain([items]));
        *flags |= i64::from(EXPRESSIONS);
    })
}

/// A constant for the condition of each `if`, so that none comes from the polymorphic stack.
pub(super) fn give_conditions(_: &mut Validator, case: &Case, _: Option<&wasm::Error>) -> Option<Node> {
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    let condition = [const { ops::named("drop") }, const { ops::named("i32.const") }].map(code::instruction);
    module.visit_mut(&mut |node| {
        for child in std::mem::take(&mut node.children) {
            node.children.extend_from_slice(if class(&child) == Some(Class::If) { &condition } else { &[] });
            node.children.push(child);
        }
    });
    Some(module)
}
