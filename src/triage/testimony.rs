//! Asks every engine about a reduced module, and decides what the case may assert.

use std::collections::BTreeMap;

use super::witness::Witness;
use crate::case::Case;
use crate::corpus::{Assertion, Record, Status, Testimony};
use crate::oracle::{Engine, Input, OUR_NAME, Opinion, Referee, Ruling, Verdict};

/// The engine whose agreement makes our verdict a case's expectation. There is no majority vote: on some modules
/// all three browsers are wrong together.
pub(super) const BACKER: &str = "wasmparser";

/// `culprit` is the engine that diverged, whose opinion is at hand.
pub(super) fn record(
    case: &Case,
    signature: String,
    culprit: Option<(&Engine, &Opinion)>,
    witnesses: &[Witness],
) -> Record {
    let ours = Referee::default().rule(Input::of(case));
    let opinions = hear_all(case, culprit, witnesses);
    let backer =
        opinions.iter().find(|(engine, _)| engine.name == BACKER).and_then(|(_, opinion)| match opinion.verdict {
            Verdict::Accept => Some(true),
            Verdict::Reject(_) => Some(false),
            _ => None,
        });
    let is_valid = case.known_valid.or(ours.validity()).or(backer).unwrap_or_default();
    let is_backed = ours.validity() == Some(is_valid) && case.known_valid.or(backer) == Some(is_valid);
    let message = match &ours {
        Ruling::Wasm(error) => error.broken_rule().suite_message(),
        other => other.rule().unwrap_or_default(),
    };
    let assertion = match ours.class() {
        _ if is_valid => Assertion::Valid,
        "malformed" => Assertion::Malformed(message.to_owned()),
        _ => Assertion::Invalid(message.to_owned()),
    };
    let (mut diverges, mut oracles) = (BTreeMap::new(), BTreeMap::new());
    let mut note = |name: &str, version: &str, verdict: &Verdict, differs: bool| {
        if differs || (verdict.word() != assertion.verdict() && !matches!(verdict, Verdict::Abstain(_))) {
            diverges.insert(name.to_owned(), verdict.word().to_owned());
        }
        let testimony = Testimony {
            version: version.to_owned(),
            verdict: verdict.word().to_owned(),
            message: verdict.message().to_owned(),
        };
        oracles.insert(name.to_owned(), testimony);
    };
    note(OUR_NAME, env!("CARGO_PKG_VERSION"), &ours.verdict(), false);
    for (engine, opinion) in opinions {
        if opinion.ours.validity() == ours.validity() {
            note(
                &engine.name,
                &engine.version,
                &opinion.verdict,
                opinion.diverges && ours.validity() == Some(is_valid),
            );
        } else {
            note(&engine.name, &engine.version, &Verdict::Abstain("cannot be set to these features".to_owned()), false);
        }
    }
    Record {
        module: case.bytes.clone(),
        dialect: case.dialect,
        assertion,
        status: if is_backed { Status::Confirmed } else { Status::Open },
        signature,
        diverges,
        oracles,
        rule: ours.rule().map(str::to_owned),
        generator: None,
        seed: None,
        note: None,
    }
}

fn hear_all<'a>(
    case: &Case,
    culprit: Option<(&'a Engine, &Opinion)>,
    witnesses: &'a [Witness],
) -> Vec<(&'a Engine, Opinion)> {
    let is_culprit = |engine: &Engine| culprit.is_some_and(|(culprit, _)| culprit.name == engine.name);
    let others = witnesses
        .iter()
        .filter(|witness| witness.engine.dialect_for(case.dialect).is_some() && !is_culprit(&witness.engine));
    // All are asked before any is waited for.
    let asked: Vec<_> = others.map(|witness| (&witness.engine, witness.ask(case))).collect();
    let answers = asked.into_iter().filter_map(|(engine, answer)| Some((engine, answer.recv().ok()?)));
    answers.chain(culprit.map(|(engine, opinion)| (engine, opinion.clone()))).collect()
}
