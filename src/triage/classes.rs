//! The classes of divergence that a user declares known.

use anyhow::{Result, ensure};

use super::experiments::Mismatch;
use super::{Divergence, Lab};
use crate::config::{KnownClass, KnownCode, KnownVerdict};
use crate::edit::{self, Bodies, Node};
use crate::oracle::{Input, Verdict};
use crate::wasm::ops;
use crate::wasm::rule::Rule;

/// A misspelt class would match nothing, silently.
pub(super) fn check(classes: &[KnownClass]) -> Result<()> {
    for KnownClass { rule, instruction, .. } in classes {
        if let Some(rule) = rule {
            let is_known = Rule::named(rule).is_some() || crate::spirv::RULES.contains(&rule.as_str());
            ensure!(is_known, "a [[known]] table names the unknown rule {rule:?}");
        }
        if let Some(name) = instruction {
            ensure!(
                ops::ALL.iter().any(|op| op.name == name),
                "a [[known]] table names the unknown instruction {name:?}"
            );
        }
    }
    Ok(())
}

/// The class that a divergence is in, as `oracle: reason`. Where we find no fault in the module, its place and its
/// instructions are known only once it `is_reduced`.
pub(super) fn find(
    classes: &[KnownClass],
    lab: &mut Lab<'_>,
    Divergence { case, comparison }: &Divergence,
    is_reduced: bool,
) -> Option<String> {
    let error = comparison.ours.wasm_error().filter(|_| comparison.verdict == Verdict::Accept);
    let verdict = match comparison.verdict {
        Verdict::Accept => KnownVerdict::Accept,
        Verdict::Crash(_) => KnownVerdict::Crash,
        Verdict::Timeout => KnownVerdict::Timeout,
        _ => KnownVerdict::Reject,
    };
    let Lab { judge, in_house } = lab;
    let mut classes = classes.iter().filter(|class| {
        class.oracle == judge.engine.name
            && class.verdict.is_none_or(|wanted| wanted == verdict)
            && class.rule.as_deref().is_none_or(|rule| comparison.ours.rule() == Some(rule))
            && class.message.as_deref().is_none_or(|part| comparison.verdict.message().contains(part))
    });
    let class = classes.find(|class| {
        let is_in_place = class.code.is_none_or(|code| match error {
            Some(error) => error.in_dead_code() == (code == KnownCode::Dead),
            None if is_reduced => {
                in_house.validate(Input::of(case));
                in_house.validator.dead_ops().iter().any(|op| !op.class.closes_block()) == (code == KnownCode::Dead)
            }
            None => false,
        });
        is_in_place
            && class.instruction.as_deref().is_none_or(|name| match error {
                Some(error) if error.instruction() == Some(name) => true,
                Some(error)
                    if Mismatch::find(in_house, case, error)
                        .is_some_and(|mismatch| mismatch.operand.producer.name == name) =>
                {
                    true
                }
                _ => {
                    is_reduced
                        && edit::parse(&case.bytes, Bodies::Parsed)
                            .descendants()
                            .filter_map(Node::op)
                            .any(|op| op.name == name)
                }
            })
    })?;
    Some(format!("{}: {}", class.oracle, class.reason))
}
