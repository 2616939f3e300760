//! Why an engine gives a wrong result, traps wrongly, or crashes while it runs a module.
//!
//! The cause is read from the reduced module. It is in dead code if the engine gets the twin right. It is named after
//! the least plain instruction that the reduction could neither remove nor put in plainer terms.

mod passes;
mod screen;
mod search;
#[cfg(test)]
mod tests;
mod traits;

use std::sync::Arc;

use anyhow::Result;

pub(super) use self::traits::OPERANDS;
use self::traits::Traits;
use super::backoff::Fingerprint;
use super::cause::{Cause, Diagnosis};
use super::known::{Known, KnownCauses, Label, Test};
use super::prober::{Answers, Prober};
use super::{Divergence, Finding, Outcome, Severity, Signature, Triage, confirm, lock};
use crate::case::Case;
use crate::oracle::{Engine, Input, Runner, Verdict};

/// Whether the engine took the module, and went wrong in running it.
pub(super) fn applies(divergence: &Divergence) -> bool {
    divergence.comparison.execution.is_some()
}

/// What a case's module shows of one engine. A family shares a validator, but each tier has a compiler of its own.
#[derive(Clone)]
pub(super) struct RunFault {
    engine: String,
    family: String,
    case: Case,
    /// A result and a trap are two signs of one fault, and a crash is another fault.
    is_crash: bool,
    cause: Cause,
    site: Option<Cause>,
}

/// A known cause that a module has what it takes for.
struct Match<'a> {
    label: &'a Label,
    instruction: &'static str,
    is_significant: bool,
}

fn faults(all: &[Known]) -> impl Iterator<Item = (&Label, &RunFault)> {
    all.iter().filter_map(|known| if let Test::Run(fault) = &known.test { Some((&known.label, fault)) } else { None })
}

fn matches<'a>(all: &'a [Known], engine: &Engine, traits: &Traits, verdict: &Verdict) -> Vec<Match<'a>> {
    let own = faults(all).filter(|(_, it)| it.engine == engine.name && it.is_crash == verdict.is_failure());
    let shared = own.filter_map(|(label, fault)| Some((label, traits.shared_with(&fault.cause)?)));
    shared.map(|(label, (instruction, is_significant))| Match { label, instruction, is_significant }).collect()
}

impl Triage {
    /// The same for divergences that could have the same known causes, or else that have the same kinds of branch.
    pub(super) fn fingerprint(&self, engine: &Engine, divergence: &Divergence) -> Fingerprint {
        if !applies(divergence) {
            return Fingerprint::of(&engine.family, divergence);
        }
        let (all, traits, verdict) = (self.known(), Traits::of(divergence), &divergence.comparison.verdict);
        let mut names: Vec<&str> = matches(&all, engine, &traits, verdict).iter().map(|it| it.instruction).collect();
        if names.is_empty() {
            names.push(traits.blamed());
        }
        Fingerprint::of_parts((&engine.name, verdict.is_failure(), traits.is_dead, names))
    }

    pub(super) fn investigate_run(&self, runner: &mut Runner, divergence: &Divergence) -> Result<Option<Outcome>> {
        self.prepare_for(runner);
        self.try_cases_of_family(runner);
        let (all, engine) = (self.known(), runner.engine.clone());
        let count = |label| {
            self.count(label);
            Ok(Some(Outcome::Known))
        };
        if let Some(label) = self.known_by_site(&engine, divergence) {
            return count(label);
        }
        let is_known = |divergence: &Divergence| {
            let traits = Traits::of(divergence);
            let known = matches(&all, &engine, &traits, &divergence.comparison.verdict);
            known.iter().any(|it| it.instruction == traits.blamed() && (it.is_significant || traits.is_dead))
        };
        let reduced = search::shrink(runner, &mut [], divergence, &is_known);
        runner.check()?;
        self.try_cases_of_family(runner);
        let known = self.known_by_instruction(&engine, &reduced);
        if runner.interrupt.is_due() {
            // Or each run against an engine with a common, known fault would end with an unfinished finding.
            return known.map_or(Ok(Some(Outcome::Unfinished(reduced))), count);
        }
        let known = known.or_else(|| self.known_by_site(&engine, &reduced));
        let mut prober = Prober { runner, answers: &mut Answers::default(), is_unsteady: false };
        let causes = KnownCauses { all: &all, family: &engine.family };
        if let Some(label) = causes.declared(&mut prober, &reduced, true).cloned().or(known) {
            let fingerprint = self.fingerprint(&engine, divergence);
            lock(&self.state).backoff.led_to(fingerprint, &label);
            return count(label);
        }
        if !confirm::repeats(runner, &reduced, false)? {
            return Ok(runner.interrupt.is_due().then_some(Outcome::Unfinished(reduced)));
        }
        // Another thread may have got there meanwhile.
        if let Some(label) = self.known_by_instruction(&engine, &reduced) {
            return count(label);
        }
        let mut finding = finding(runner, reduced.clone());
        finding.signature = causes.free_signature(&finding.signature);
        self.learn_run(&engine, Label::Signature(finding.signature.clone()), &reduced);
        Ok(Some(Outcome::New(finding)))
    }

    /// A reduced module needs all that it has, so a known cause that it has a significant instruction for is at work.
    fn known_by_instruction(&self, engine: &Engine, reduced: &Divergence) -> Option<Label> {
        let (all, traits) = (self.known(), Traits::of(reduced));
        let mut known = matches(&all, engine, &traits, &reduced.comparison.verdict).into_iter();
        known.find(|it| it.is_significant || it.instruction == traits.blamed()).map(|it| it.label.clone())
    }

    /// The case whose module crashes the engine in the same place.
    fn known_by_site(&self, engine: &Engine, divergence: &Divergence) -> Option<Label> {
        let (all, site) = (self.known(), divergence.named_cause()?);
        let in_call = faults(&all).find(|(_, it)| it.family == engine.family && it.site.as_ref() == Some(&site));
        let causes = KnownCauses { all: &all, family: &engine.family };
        let before_call = || causes.diagnosed().find(|(_, known)| known.diagnosis.cause == site).map(|it| it.0);
        in_call.map(|it| it.0).or_else(before_call).cloned()
    }

    /// Learns which of the faults of its family's other engines this one has too.
    fn try_cases_of_family(&self, runner: &mut Runner) {
        let (all, engine) = (self.known(), runner.engine.clone());
        for (label, fault) in faults(&all).filter(|(_, it)| it.family == engine.family) {
            if !faults(&self.known()).any(|(own, it)| own == label && it.engine == engine.name) {
                let divergence = Divergence::new(&fault.case, runner.compare(Input::of(&fault.case)));
                if applies(&divergence) {
                    self.learn_run(&engine, label.clone(), &divergence);
                }
            }
        }
    }

    pub(super) fn learn_run(&self, engine: &Engine, label: Label, reduced: &Divergence) {
        let fault = RunFault {
            engine: engine.name.clone(),
            family: engine.family.clone(),
            case: reduced.case.clone(),
            is_crash: reduced.comparison.verdict.is_failure(),
            cause: Traits::of(reduced).cause(),
            site: reduced.named_cause(),
        };
        Arc::make_mut(&mut lock(&self.state).known).push(Known { label, test: Test::Run(fault) });
    }
}

pub(super) fn minimize(runner: &mut Runner, companions: &mut [Runner], divergence: &Divergence) -> Result<Finding> {
    let reduced = search::shrink(runner, companions, divergence, &|_| false);
    runner.check()?;
    Ok(finding(runner, reduced))
}

fn finding(runner: &Runner, divergence: Divergence) -> Finding {
    let (oracle, verdict) = (&runner.engine.name, divergence.comparison.verdict.word());
    let diagnosis = Diagnosis::new(Traits::of(&divergence).cause(), verdict);
    Finding {
        case: divergence.case,
        signature: Signature { oracle, verdict, cause: &diagnosis.cause.to_string() }.to_string(),
        severity: Severity::of(verdict, &divergence.comparison.ours),
        summary: diagnosis.summary(oracle),
        diverging: Some((runner.engine.clone(), divergence.comparison)),
    }
}
