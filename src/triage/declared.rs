//! The classes of divergence that a user declares known.

use anyhow::{Result, ensure};

use super::Divergence;
use super::subject::{Reply, Subject};
use crate::config::{KnownClass, KnownCode};
use crate::edit::{self, Bodies, Node};
use crate::format;
use crate::oracle::{Asked, VerdictKind};
use crate::wasm::module::section;
use crate::wasm::ops;

/// A misspelt class would match nothing, silently.
pub(super) fn check(KnownClass { rule, instruction, .. }: &KnownClass) -> Result<()> {
    if let Some(rule) = rule {
        ensure!(format::is_rule(rule), "a [[known]] table names the unknown rule {rule:?}");
    }
    if let Some(name) = instruction {
        ensure!(
            ops::KNOWN.iter().any(|op| op.name == name),
            "a [[known]] table names the unknown instruction {name:?}"
        );
    }
    Ok(())
}

/// Whether the module has a custom section of this name, and the engine is right once that is gone.
fn ends_without(subject: &mut Subject, divergence: &Divergence, name: &str) -> Asked<bool> {
    let (bytes, name) = (&divergence.case.bytes, [Node::raw(name.as_bytes())]);
    let mut keeps =
        |item: &mut Node, id| id != section::CUSTOM || item.children.first().is_none_or(|it| it.children != name);
    let rest = edit::rewrite(bytes, edit::Scope::Entries(section::CUSTOM), &|| false, &mut keeps);
    let Some(rest) = rest.filter(|rest| rest != bytes) else { return Ok(false) };
    Ok(matches!(subject.ask(&divergence.case.with_bytes(rest), divergence)?, Reply::Cured))
}

/// Where we find no fault in the module, its place and its instructions are known only once it `is_reduced`.
pub(super) fn matches(
    class: &KnownClass,
    subject: &mut Subject,
    divergence: &Divergence,
    is_reduced: bool,
) -> Asked<bool> {
    let (Divergence { case, comparison, .. }, verdict) = (divergence, divergence.verdict());
    let has_words = class.verdict.is_none_or(|wanted| wanted == verdict)
        && class.rule.as_deref().is_none_or(|rule| comparison.ours.rule() == Some(rule))
        && class.message.as_deref().is_none_or(|part| comparison.verdict.message().contains(part));
    if !has_words {
        return Ok(false);
    }
    if let Some(name) = &class.custom_section
        && !ends_without(subject, divergence, name)?
    {
        return Ok(false);
    }
    let error = comparison.ours.wasm_error().filter(|_| verdict == VerdictKind::Accept);
    subject.ours(case);
    let validator = subject.validator(case);
    let is_dead = match error {
        Some(error) => Some(error.in_dead_code()),
        None => is_reduced.then(|| validator.dead_ops().iter().any(|op| !op.class.closes_block())),
    };
    Ok(class.code.is_none_or(|code| is_dead == Some(code == KnownCode::Dead))
        && class.instruction.as_deref().is_none_or(|name| {
            let has_it = || {
                edit::parse(&case.bytes, Bodies::Parsed).descendants().filter_map(Node::op).any(|op| op.name == name)
            };
            let producer = error.and_then(|error| validator.producer(&case.bytes, error));
            [error.and_then(|error| error.op()), producer].iter().flatten().any(|op| op.name == name)
                || (is_reduced && has_it())
        }))
}
