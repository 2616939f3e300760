//! What a run has reached.

use std::collections::BTreeMap;

use super::summary::{DeadInstructions, Finding, GeneratorCounts, OracleCounts, RuleCounts, Summary};
use crate::generate::Generator;
use crate::oracle::{Comparison, Validation, Verdict};
use crate::spirv;
use crate::wasm::ops::{self, OpSet};
use crate::wasm::rule::Rule;
use crate::wasm::{ErrorKind, Features};

/// A user's worker may give a new reason each time.
const MOST_REASONS: usize = 64;

#[derive(Default)]
pub(super) struct Counters {
    pub cases: u64,
    pub accepted: u64,
    pub findings: Vec<Finding>,
    generators: BTreeMap<Generator, GeneratorCounts>,
    /// By rule; empty until there is a Wasm case.
    rules: Vec<RuleCounts>,
    dead_seen: OpSet,
    dead_accepted: OpSet,
    dead_rejected: OpSet,
    oracles: BTreeMap<String, OracleCounts>,
    pub spirv: Option<spirv::Coverage>,
}

impl Counters {
    /// `dead` is none for a case that is not Wasm.
    pub fn count_case(&mut self, generator: Option<Generator>, validation: &Validation, dead: Option<&OpSet>) {
        let is_valid = matches!(validation, Validation::Valid);
        (self.cases, self.accepted) = (self.cases + 1, self.accepted + u64::from(is_valid));
        if let Some(counts) = generator.map(|generator| self.generators.entry(generator).or_default()) {
            (counts.cases, counts.accepted) = (counts.cases + 1, counts.accepted + u64::from(is_valid));
        }
        let Some(dead) = dead else { return };
        self.rules.resize(Rule::ALL.len(), RuleCounts::default());
        self.dead_seen.merge(dead);
        match validation.wasm_error() {
            Some(error) if error.in_dead_code() => {
                self.rules[error.broken_rule() as usize].dead += 1;
                error.op().into_iter().for_each(|op| self.dead_rejected.insert(op));
            }
            Some(error) => self.rules[error.broken_rule() as usize].live += 1,
            None => self.dead_accepted.merge(dead),
        }
    }

    pub fn count_comparisons(&mut self, oracle: &str, comparisons: &[Comparison]) {
        let counts = self.oracles.entry(oracle.to_owned()).or_default();
        for comparison in comparisons {
            counts.divergences += u64::from(comparison.diverges);
            let Verdict::Abstain(reason) = &comparison.verdict else {
                counts.judged += 1;
                continue;
            };
            let has_room = counts.abstentions.len() < MOST_REASONS || counts.abstentions.contains_key(reason);
            *counts
                .abstentions
                .entry(if has_room { reason.clone() } else { "other reasons".to_owned() })
                .or_default() += 1;
        }
    }

    pub fn summary(&self, features: Features) -> Summary {
        let allowed = || {
            ops::ALL
                .iter()
                .filter(|op| !self.rules.is_empty() && op.feature.is_none_or(|feature| features.has(feature)))
        };
        let missing = |set: &OpSet| allowed().filter(|op| !set.contains(op)).map(|op| op.name.to_owned()).collect();
        let rules = Rule::ALL.iter().zip(&self.rules).filter(|(rule, _)| rule.kind() != ErrorKind::OverLimit);
        Summary {
            cases: self.cases,
            accepted: self.accepted,
            rejected: self.cases - self.accepted,
            new_findings: self.findings.len() as u64,
            findings: self.findings.clone(),
            generators: self
                .generators
                .iter()
                .map(|(generator, &counts)| (generator.name().to_owned(), counts))
                .collect(),
            oracles: self.oracles.clone(),
            rules: rules.map(|(rule, &counts)| (rule.name().to_owned(), counts)).collect(),
            dead_instructions: DeadInstructions {
                total: allowed().count(),
                never_seen: missing(&self.dead_seen),
                never_accepted: missing(&self.dead_accepted),
                never_rejected: missing(&self.dead_rejected),
            },
            spirv: self.spirv.as_ref().and_then(|coverage| serde_json::to_value(coverage.summary()).ok()),
            ..Summary::default()
        }
    }
}
