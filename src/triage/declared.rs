//! The classes of divergence that a user declares known.

use anyhow::{Result, ensure};

use super::Divergence;
use super::prober::Prober;
use crate::config::{KnownClass, KnownCode, KnownVerdict};
use crate::edit::{self, Bodies, Node};
use crate::format;
use crate::oracle::{Input, Verdict};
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
fn ends_without(prober: &mut Prober<'_>, divergence: &Divergence, name: &str) -> bool {
    let (bytes, name) = (&divergence.case.bytes, [Node::raw(name.as_bytes())]);
    let mut keeps =
        |item: &mut Node, id| id != section::CUSTOM || item.children.first().is_none_or(|it| it.children != name);
    let rest = edit::rewrite(bytes, edit::Scope::Entries(section::CUSTOM), &|| false, &mut keeps);
    rest.is_some_and(|rest| rest != *bytes && prober.repeats(&divergence.case.with_bytes(rest), divergence).is_none())
}

/// Where we find no fault in the module, its place and its instructions are known only once it `is_reduced`.
pub(super) fn matches(class: &KnownClass, prober: &mut Prober<'_>, divergence: &Divergence, is_reduced: bool) -> bool {
    let Divergence { case, comparison } = divergence;
    let verdict = match comparison.verdict {
        Verdict::Accept => KnownVerdict::Accept,
        Verdict::Crash(_) => KnownVerdict::Crash,
        Verdict::Result(_) => KnownVerdict::Result,
        Verdict::Trap(_) => KnownVerdict::Trap,
        Verdict::Timeout => KnownVerdict::Timeout,
        Verdict::Reject(_) | Verdict::Abstain(_) => KnownVerdict::Reject,
    };
    let has_words = class.oracle == prober.runner.engine.name
        && class.verdict.is_none_or(|wanted| wanted == verdict)
        && class.rule.as_deref().is_none_or(|rule| comparison.ours.rule() == Some(rule))
        && class.message.as_deref().is_none_or(|part| comparison.verdict.message().contains(part));
    if !has_words || class.custom_section.as_ref().is_some_and(|name| !ends_without(prober, divergence, name)) {
        return false;
    }
    let error = comparison.ours.wasm_error().filter(|_| verdict == KnownVerdict::Accept);
    prober.ours(Input::of(case));
    let validator = prober.validator();
    let is_dead = match error {
        Some(error) => Some(error.in_dead_code()),
        None => is_reduced.then(|| validator.dead_ops().iter().any(|op| !op.class.closes_block())),
    };
    class.code.is_none_or(|code| is_dead == Some(code == KnownCode::Dead))
        && class.instruction.as_deref().is_none_or(|name| {
            let has_it = || {
                edit::parse(&case.bytes, Bodies::Parsed).descendants().filter_map(Node::op).any(|op| op.name == name)
            };
            let producer = error.and_then(|error| validator.producer(&case.bytes, error));
            [error.and_then(|error| error.op()), producer].iter().flatten().any(|op| op.name == name)
                || (is_reduced && has_it())
        })
}
