//! Takes out of a module what a recorded fault needs. If the engine is then right, that fault explains the module.

use super::cover::Pattern;

use super::subject::Subject;
use super::traits::{Sort, Traits};
use super::{Divergence, constructs};
use crate::case::{Case, LARGE};
use crate::edit::execution::Execution;
use crate::edit::stand_ins::{Prelude, Source, replace_statements};
use crate::edit::{self, Bodies, Kind, NULLABLE, Node};
use crate::format::Dialect;
use crate::oracle::VerdictKind;

/// The tree of a larger module would take hundreds of megabytes.
const LARGEST: usize = 2 << 20;

/// The module without what `pattern` needs. None if that cannot be taken out, or nothing would be left to ask about.
pub(super) fn without(subject: &mut Subject, pattern: &Pattern, divergence: &Divergence) -> Option<Case> {
    let (Divergence { case, comparison, .. }, needs) = (divergence, &pattern.needs);
    // A probe has only one fault.
    let may_hide_another = divergence.probe.is_none() && pattern.verdict != VerdictKind::Timeout;
    if (pattern.is_conclusive() && !may_hide_another) || case.bytes.len() > LARGEST {
        return None;
    }
    let Dialect::Wasm(_) = case.dialect else { return None };
    if divergence.is_of_run() {
        let variant = Execution::of(&case.bytes)?.without(&Vec::from_iter(needs.names(Sort::Run)));
        return variant.map(|variant| case.with_bytes(variant));
    }
    if let Some(name) = needs.name(Sort::After) {
        let source = if name == "call" { Source::Local } else { Source::Call };
        let prelude = Prelude::of(subject.validator(case), &case.bytes)?;
        let variant = prelude.replace(subject.validator(case), source, |nth| prelude.contains(nth, name));
        return variant.filter(|variant| *variant != case.bytes).map(|variant| case.with_bytes(variant));
    }
    if pattern.verdict == VerdictKind::Accept {
        return with_next_fault(subject, case);
    }
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    let holders = needs.iter().filter(|it| it.sort == Sort::Size).filter_map(|it| it.parts().1);
    // A block takes its contents with it, so any other instruction is the better one to take out.
    let instructions = holders.chain(needs.names(Sort::Instruction));
    match instructions.min_by_key(|name| ["loop", "if", "try", "try_table", "catch", "catch_all"].contains(name)) {
        Some(name) => replace_statements(subject.validator(case), &case.bytes, &mut module, name),
        None => remove_encoding(&mut module, needs),
    }
    let variant = case.with_bytes(module.encode());
    let is_as_valid = subject.ours(&variant).validity() == comparison.ours.validity();
    // A crash or a hang is wrong on any module, but a refusal only on a valid one.
    (variant.bytes != case.bytes && (is_as_valid || comparison.ours.validity() == Some(false))).then_some(variant)
}

fn remove_encoding(module: &mut Node, needs: &Traits) {
    let Some(name) = needs.names(Sort::Encoding).min_by_key(|name| name.ends_with(":any")) else { return };
    let has_it = |node: &Node| constructs::encodings(node).iter().any(|it| it == name);
    module.visit_mut(&mut |node| {
        if !name.starts_with("long:") {
            node.children.retain(|child| !has_it(child));
        } else if has_it(node) {
            node.padding = 0;
            if let (Kind::Type { prefix, .. }, ..0) = (&mut node.kind, node.value) {
                prefix.take_if(|prefix| *prefix == NULLABLE);
            }
        }
    });
}

/// The module with its first fault mended, if it has another. Our validator names only the first.
fn with_next_fault(subject: &mut Subject, case: &Case) -> Option<Case> {
    // Each fault of a large module would take another pass over it.
    if case.bytes.len() >= LARGE {
        return None;
    }
    let ours = subject.ours(case);
    let mended = case.with_bytes(edit::without_fault(&case.bytes, ours.wasm_error()?, subject.validator(case))?);
    (mended.bytes != case.bytes && subject.ours(&mended).validity() == Some(false)).then_some(mended)
}
