//! What one loop has reached, and whether its engines were really tested.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use anyhow::{Result, bail};

use super::batch::Validated;
use super::summary::{DeadInstructions, GeneratorCounts, OracleCounts, RuleCounts, SlowShape, Summary};
use crate::format::Coverage;
use crate::generate::Generator;
use crate::oracle::{Comparison, Engine, Validation, Verdict};
use crate::wasm::ops::{self, OpSet};
use crate::wasm::rule::Rule;
use crate::wasm::{ErrorKind, Features};

/// A user's worker may give a new reason each time.
const MOST_REASONS: usize = 64;
/// An oracle that takes longer than this over each of fewer answers than that has been tested on next to nothing.
const SLOWEST: (Duration, u64) = (Duration::from_millis(250), 1000);

/// The sorts of module of which an engine must judge at least half, since a fault may lie in any one of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Share {
    Valid,
    Invalid,
    Probes,
    Runnable,
}

#[derive(Clone, Default)]
struct Answers {
    name: String,
    counts: OracleCounts,
    /// How many of each sort it judged, and how many it had no excuse not to.
    shares: BTreeMap<Share, (u64, u64)>,
    time: Duration,
    /// For each probe that it judged: its rule or `execution`, whether it was wrong, and the valid twin that it rests on, if any.
    probes: Vec<(&'static str, bool, Option<u64>)>,
    /// The hashes of the valid probes that it did not accept.
    unaccepted: HashSet<u64>,
    /// By the signature of the hang, and what the modules have.
    withheld: BTreeMap<(String, String), u64>,
}

#[derive(Clone, Default)]
pub(crate) struct Counters {
    pub cases: u64,
    pub(super) accepted: u64,
    generators: BTreeMap<Generator, GeneratorCounts>,
    /// By rule; empty until there is a Wasm case.
    rules: Vec<RuleCounts>,
    dead_seen: OpSet,
    dead_accepted: OpSet,
    dead_rejected: OpSet,
    /// For each engine of the loop.
    oracles: Vec<Answers>,
    coverage: Coverage,
}

impl Answers {
    fn count_shares(&mut self, case: &Validated<'_>, is_judged: bool) {
        let by_validity = if matches!(case.ours, Validation::Valid) { Share::Valid } else { Share::Invalid };
        let is_run = matches!(case.generator, Some(Generator::Checklist | Generator::Run));
        let by_generator = case.probe.map(|_| Share::Probes).or(is_run.then_some(Share::Runnable));
        for share in by_generator.into_iter().chain([by_validity]) {
            let (judged, unjudged) = self.shares.entry(share).or_default();
            *(if is_judged { judged } else { unjudged }) += 1;
        }
    }

    fn abstain(&mut self, case: &Validated<'_>, reason: &str) {
        let abstentions = &mut self.counts.abstentions;
        let has_room = abstentions.len() < MOST_REASONS || abstentions.contains_key(reason);
        *abstentions.entry(if has_room { reason } else { "other reasons" }.to_owned()).or_default() += 1;
        self.unaccepted.extend(case.probe.map(|probe| probe.hash()));
    }

    /// Fails if its agreement would mean next to nothing. Its speed matters only if the run `is_cut_short`.
    fn check(&self, has_cases: bool, is_cut_short: bool) -> Result<()> {
        let Answers { name, counts: OracleCounts { judged, abstentions, .. }, time, .. } = self;
        let reason = abstentions.iter().max_by_key(|&(_, count)| count).map(|(reason, _)| reason);
        let lacking = self.shares.iter().find(|(_, (judged, unjudged))| judged < unjudged);
        match (reason, lacking) {
            (Some(reason), _) if *judged == 0 => {
                bail!("the oracle {name} abstained on every case, most often for this reason: {reason}")
            }
            (Some(reason), Some((&share, (judged, unjudged)))) => {
                let sort =
                    ["valid modules", "invalid modules", "probes of the checklist", "runnable modules"][share as usize];
                let all = judged + unjudged;
                bail!("the oracle {name} abstained on {unjudged} of {all} {sort}, most often for this reason: {reason}")
            }
            _ if *judged == 0 && is_cut_short => {
                bail!("the oracle {name} gave no verdict before the run ended: it hangs, or needs a longer --time")
            }
            _ if *judged == 0 && has_cases => {
                bail!("the oracle {name} was given none of the cases: it takes only valid modules")
            }
            _ if is_cut_short && *judged < SLOWEST.1 && *time > SLOWEST.0 * *judged as u32 => bail!(
                "the oracle {name} gave only {judged} verdicts in {:.1} s: it hangs or is very slow. \
                 Give it a longer --time, or a number of --cases",
                time.as_secs_f64()
            ),
            _ => Ok(()),
        }
    }
}

impl Counters {
    pub(super) fn new(engines: &[Engine]) -> Counters {
        let answers = |engine: &Engine| Answers {
            name: engine.name.clone(),
            counts: OracleCounts { version: engine.version.clone(), ..OracleCounts::default() },
            ..Answers::default()
        };
        Counters { oracles: engines.iter().map(answers).collect(), ..Counters::default() }
    }

    /// Says how many probes each engine is to get.
    pub(super) fn expect_probes(&mut self, count: u64) {
        self.oracles.iter_mut().for_each(|it| (it.counts.probes, it.counts.probes_left) = (count, count));
    }

    /// Notes that the engine at `place` is done with these cases, whether or not it was given them, after `time`.
    pub(super) fn count_cases(&mut self, place: usize, cases: &[Validated<'_>], time: Duration) {
        self.oracles[place].time += time;
        self.oracles[place].counts.probes_left -=
            cases.iter().filter(|case| case.generator == Some(Generator::Checklist)).count() as u64;
    }

    pub(super) fn count_case(&mut self, Validated { generator, ours, dead, .. }: &Validated<'_>) {
        let is_valid = u64::from(matches!(ours, Validation::Valid));
        self.cases += 1;
        self.accepted += is_valid;
        if let Some(counts) = generator.map(|generator| self.generators.entry(generator).or_default()) {
            counts.cases += 1;
            counts.accepted += is_valid;
        }
        let Some(dead) = dead else { return };
        self.rules.resize(Rule::ALL.len(), RuleCounts::default());
        self.dead_seen.merge(dead);
        match ours.wasm_error() {
            Some(error) if error.in_dead_code() => {
                self.rules[error.broken_rule() as usize].dead += 1;
                error.op().into_iter().for_each(|op| self.dead_rejected.insert(op));
            }
            Some(error) => self.rules[error.broken_rule() as usize].live += 1,
            None => self.dead_accepted.merge(dead),
        }
    }

    pub(super) fn count_answer(&mut self, place: usize, case: &Validated<'_>, comparison: &Comparison) {
        let answers = &mut self.oracles[place];
        if let Verdict::Abstain(reason) = &comparison.verdict {
            answers.abstain(case, reason);
            // Where no answer would be wrong, it has an excuse. So has spirv-val, which checks far more than we do.
            if comparison.disregarded.is_none() && case.dead.is_some() {
                answers.count_shares(case, false);
            }
            return;
        }
        answers.counts.judged += 1;
        answers.counts.divergences += u64::from(comparison.diverges);
        answers.count_shares(case, true);
        if let Some(probe) = case.probe {
            answers.probes.push((probe.rule.name(), comparison.diverges, probe.twin));
            answers.unaccepted.extend(comparison.diverges.then(|| probe.hash()));
        } else if case.generator == Some(Generator::Checklist) {
            answers.probes.push(("execution", comparison.diverges, None));
        }
        self.coverage.record(&case.case.bytes, case.case.dialect, &case.ours);
    }

    pub(super) fn count_withheld(&mut self, place: usize, case: &Validated<'_>, signature: &str, shape: String) {
        let answers = &mut self.oracles[place];
        answers.abstain(case, &format!("it would hang as in the case {signature}"));
        answers.count_shares(case, false);
        *answers.withheld.entry((signature.to_owned(), shape)).or_default() += 1;
    }

    /// How many cases each engine has judged.
    pub(super) fn judged(&self) -> impl Iterator<Item = (String, u64)> {
        self.oracles.iter().map(|answers| (answers.name.clone(), answers.counts.judged))
    }

    /// Fails if an engine's agreement would mean next to nothing.
    pub fn check(&self, is_cut_short: bool) -> Result<()> {
        self.oracles.iter().try_for_each(|answers| answers.check(self.cases > 0, is_cut_short))
    }

    /// Adds what another loop has reached. Each loop makes its own cases, so the counts of cases are those of the furthest.
    pub(super) fn merge(&mut self, other: &Counters) {
        if other.cases >= self.cases {
            (self.cases, self.accepted) = (other.cases, other.accepted);
            self.rules.clone_from(&other.rules);
        }
        for (&generator, &counts) in &other.generators {
            let own = self.generators.entry(generator).or_default();
            *own = std::cmp::max_by_key(*own, counts, |counts| counts.cases);
        }
        self.dead_seen.merge(&other.dead_seen);
        self.dead_accepted.merge(&other.dead_accepted);
        self.dead_rejected.merge(&other.dead_rejected);
        self.oracles.extend(other.oracles.iter().cloned());
        if other.generators.contains_key(&Generator::Spirv) {
            self.coverage.clone_from(&other.coverage);
        }
    }

    /// Adds the counts to `summary`. `file_of` gives the file of the case that has a signature.
    pub(super) fn add_to(&self, summary: &mut Summary, features: Features, file_of: impl Fn(&str) -> String) {
        (summary.cases, summary.accepted, summary.rejected) = (self.cases, self.accepted, self.cases - self.accepted);
        summary.generators = self.generators.iter().map(|(it, &counts)| (it.name().to_owned(), counts)).collect();
        for Answers { name, counts, probes, unaccepted, withheld, .. } in &self.oracles {
            summary.oracles.insert(name.clone(), counts.clone());
            for &(rule, is_wrong, twin) in probes {
                let counts = summary.checklist.entry(rule.to_owned()).or_default().entry(name.clone()).or_default();
                // An engine that refuses the twin would refuse this one whether or not it knows the rule.
                let is_untested = !is_wrong && twin.is_some_and(|twin| unaccepted.contains(&twin));
                counts.untested += u64::from(is_untested);
                counts.probes += u64::from(!is_untested);
                counts.wrong += u64::from(is_wrong);
            }
            summary.slow.extend(withheld.iter().map(|((signature, shape), &withheld)| {
                let (oracle, shape, file) = (name.clone(), shape.clone(), file_of(signature));
                SlowShape { oracle, shape, withheld, avoided: true, seconds: None, file }
            }));
        }
        let applies =
            |rule: Rule| rule.kind() != ErrorKind::OverLimit && rule.draft().is_none_or(|draft| features.has(draft));
        let rules = Rule::ALL.iter().zip(&self.rules).filter(|&(&rule, _)| applies(rule));
        summary.rules = rules.map(|(rule, &counts)| (rule.name().to_owned(), counts)).collect();
        let allowed =
            || ops::ALL.iter().filter(|op| !self.rules.is_empty() && op.feature.is_none_or(|it| features.has(it)));
        let missing = |set: &OpSet| allowed().filter(|op| !set.contains(op)).map(|op| op.name.to_owned()).collect();
        summary.dead_instructions = DeadInstructions {
            total: allowed().count(),
            never_seen: missing(&self.dead_seen),
            never_accepted: missing(&self.dead_accepted),
            never_rejected: missing(&self.dead_rejected),
        };
        summary.coverage = self.coverage.summary();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_has_the_rules_of_a_draft_only_if_that_is_on() {
        let counters = Counters { rules: vec![RuleCounts::default(); Rule::ALL.len()], ..Counters::default() };
        let rules = |features: &str| {
            let mut summary = Summary::default();
            counters.add_to(&mut summary, features.parse().unwrap(), str::to_owned);
            summary.rules
        };
        let (usual, more) = (rules("all"), rules("all,custom-descriptors"));
        let added: Vec<&String> = more.keys().filter(|rule| !usual.contains_key(*rule)).collect();
        assert_eq!(added, ["descriptor-pair", "descriptor-use"]);
        assert_eq!(usual.len(), Rule::Limit as usize);
    }
}
