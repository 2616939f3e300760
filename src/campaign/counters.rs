//! What a run has reached.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, bail};

use super::batch::Validated;
use super::summary::{DeadInstructions, Finding, GeneratorCounts, OracleCounts, ProbeCounts, RuleCounts, Summary};
use crate::format::Coverage;
use crate::generate::Generator;
use crate::oracle::{Comparison, Engine, Incident, Validation, Verdict};
use crate::wasm::ops::{self, OpSet};
use crate::wasm::rule::Rule;
use crate::wasm::{ErrorKind, Features};

/// A user's worker may give a new reason each time.
const MOST_REASONS: usize = 64;
/// The answers that an oracle should give in the shortest run.
const FEWEST_ANSWERS: u64 = 32;
/// An oracle that takes longer than this over each of fewer answers than that has been tested on next to nothing.
const SLOWEST: (Duration, u64) = (Duration::from_millis(250), 1000);
/// A validator takes a tenth of this over a small module.
const COMPILING: Duration = Duration::from_micros(200);
/// An oracle must answer one in this many of the cases that need no feature that it lacks.
const LEAST_SHARE: u64 = 10;

#[derive(Default)]
struct Answers {
    counts: OracleCounts,
    /// Its abstentions on cases of its own format and features.
    unexcused: u64,
    time: Duration,
}

impl Answers {
    fn abstain(&mut self, reason: &str) {
        let abstentions = &mut self.counts.abstentions;
        let has_room = abstentions.len() < MOST_REASONS || abstentions.contains_key(reason);
        *abstentions.entry(if has_room { reason } else { "other reasons" }.to_owned()).or_default() += 1;
    }
}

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
    oracles: BTreeMap<String, Answers>,
    checklist: BTreeMap<String, BTreeMap<String, ProbeCounts>>,
    pub coverage: Coverage,
}

impl Counters {
    pub fn count_case(&mut self, Validated { generator, ours: validation, dead, .. }: &Validated) {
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

    /// `avoided` has the reason for each case that the engine was not given.
    pub fn count_answers<'a>(
        &mut self,
        engine: &Engine,
        asked: impl Iterator<Item = (&'a Validated, &'a Comparison)>,
        avoided: impl Iterator<Item = &'a String>,
        time: Duration,
    ) {
        let answers = self.oracles.entry(engine.name.clone()).or_default();
        answers.time += time;
        for reason in avoided {
            answers.abstain(reason);
            answers.unexcused += 1;
        }
        for (case, comparison) in asked {
            answers.counts.divergences += u64::from(comparison.diverges);
            match (&comparison.verdict, comparison.incident.as_deref()) {
                (_, Some(Incident::Interrupted | Incident::Overdue)) => {}
                (Verdict::Abstain(reason), _) => {
                    answers.abstain(reason);
                    let lacks_feature =
                        comparison.ours.wasm_error().is_some_and(|error| error.missing_feature().is_some());
                    answers.unexcused += u64::from(!lacks_feature && engine.dialect_for(case.case.dialect).is_some());
                }
                _ => {
                    answers.counts.judged += 1;
                    if let Some(rule) = case.probed {
                        let row = self.checklist.entry(rule.name().to_owned()).or_default();
                        let counts = row.entry(engine.name.clone()).or_default();
                        (counts.probes, counts.wrong) =
                            (counts.probes + 1, counts.wrong + u64::from(comparison.diverges));
                    }
                }
            }
        }
    }

    pub fn judged(&self, oracle: &str) -> u64 {
        self.oracles.get(oracle).map_or(0, |answers| answers.counts.judged)
    }

    /// Whether the oracle takes so long over a module that it may well compile it.
    pub fn is_slow(&self, oracle: &str) -> bool {
        let is_slow = |it: &Answers| it.time.as_secs_f64() > COMPILING.as_secs_f64() * it.counts.judged as f64;
        !self.needs_more(oracle) && self.oracles.get(oracle).is_some_and(is_slow)
    }

    /// Whether the oracle has answered too few cases to say if it works.
    pub fn needs_more(&self, oracle: &str) -> bool {
        self.judged(oracle) < FEWEST_ANSWERS
    }

    /// Fails if the oracle's agreement would mean next to nothing. Its speed matters only if the run `is_cut_short`.
    pub fn check_oracle(&self, name: &str, is_cut_short: bool) -> Result<()> {
        let unasked = Answers::default();
        let Answers { counts: OracleCounts { judged, abstentions, .. }, unexcused, time } =
            self.oracles.get(name).unwrap_or(&unasked);
        let reason = abstentions.iter().max_by_key(|&(_, count)| count).map(|(reason, _)| reason);
        if let Some(reason) = reason.filter(|_| *judged == 0 || judged * LEAST_SHARE < *unexcused) {
            let share = if *judged == 0 { "every case".to_owned() } else { format!("all cases but {judged}") };
            bail!("the oracle {name} abstained on {share}, most often for this reason: {reason}");
        }
        let seconds = time.as_secs_f64();
        if is_cut_short && *judged == 0 {
            bail!("the oracle {name} gave no verdict before the run ended: it hangs, or needs a longer --time");
        }
        if self.cases > 0 && *judged == 0 {
            bail!("the oracle {name} was given none of the cases: it takes only valid modules");
        }
        if is_cut_short && *judged < SLOWEST.1 && *time > SLOWEST.0 * *judged as u32 {
            bail!(
                "the oracle {name} gave only {judged} verdicts in {seconds:.1} s: it hangs or is very slow. \
                 Give it a longer --time, or a number of --cases"
            );
        }
        Ok(())
    }

    pub fn summary(&self, features: Features, found: Summary) -> Summary {
        let allowed = || {
            ops::ALL
                .iter()
                .filter(|op| !self.rules.is_empty() && op.feature.is_none_or(|feature| features.has(feature)))
        };
        let missing = |set: &OpSet| allowed().filter(|op| !set.contains(op)).map(|op| op.name.to_owned()).collect();
        let applies =
            |rule: Rule| rule.kind() != ErrorKind::OverLimit && rule.draft().is_none_or(|draft| features.has(draft));
        let rules = Rule::ALL.iter().zip(&self.rules).filter(|&(&rule, _)| applies(rule));
        Summary {
            cases: self.cases,
            accepted: self.accepted,
            rejected: self.cases - self.accepted,
            new_findings: found.findings.len() as u64,
            generators: self
                .generators
                .iter()
                .map(|(generator, &counts)| (generator.name().to_owned(), counts))
                .collect(),
            oracles: self.oracles.iter().map(|(name, answers)| (name.clone(), answers.counts.clone())).collect(),
            checklist: self.checklist.clone(),
            rules: rules.map(|(rule, &counts)| (rule.name().to_owned(), counts)).collect(),
            dead_instructions: DeadInstructions {
                total: allowed().count(),
                never_seen: missing(&self.dead_seen),
                never_accepted: missing(&self.dead_accepted),
                never_rejected: missing(&self.dead_rejected),
            },
            coverage: self.coverage.summary(),
            ..found
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_has_the_rules_of_a_draft_only_if_that_is_on() {
        let counters = Counters { rules: vec![RuleCounts::default(); Rule::ALL.len()], ..Counters::default() };
        let rules = |features: &str| counters.summary(features.parse().unwrap(), Summary::default()).rules;
        let (usual, more) = (rules("all"), rules("all,custom-descriptors"));
        let added: Vec<&String> = more.keys().filter(|rule| !usual.contains_key(*rule)).collect();
        assert_eq!(added, ["descriptor-pair", "descriptor-use"]);
        assert_eq!(usual.len(), Rule::Limit as usize);
    }
}
