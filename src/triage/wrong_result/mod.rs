//! Why an engine gives a wrong result, traps wrongly, or crashes while it runs a module.
//!
//! The cause is read from the reduced module. It is in dead code if the engine gets the twin right. It is named after
//! the least plain instruction that the reduction could neither remove nor put in plainer terms.

mod passes;
mod screen;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::backoff::Fingerprint;
use super::cause::Cause;
use super::known::{Known, KnownCauses, Label, Test};
use super::prober::{Answers, Prober};
use super::{Divergence, Finding, Outcome, Severity, Signature, Triage, confirm, lock};
use crate::edit::{self, Bodies, Node};
use crate::generate::run::{COUNT, FLAG, dead_ranges, is_shaped};
use crate::oracle::{Comparison, Input, Runner, Verdict};
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};

/// The cause in dead code that needs no instruction in particular.
const OPERANDS: &str = "operands";

/// Whether the engine took the module, and went wrong in running it.
pub(super) fn applies(divergence: &Divergence) -> bool {
    divergence.comparison.execution.is_some()
}

/// How likely an instruction that survives reduction is to be at fault. Those below [`TELLING`] only carry values.
fn rank(op: &Op) -> u8 {
    use Class::*;
    let carries =
        ["extend_i32", "reinterpret", "wrap", ".add", ".sub", ".xor", "i64.mul", "i32.lt_u", "eqz", "is_null"];
    match op.class {
        End | Const(_) | RefNull => 0,
        Drop => 1,
        Plain if carries.iter().any(|part| op.name.contains(part)) => 2,
        Block | Unreachable | LocalGet | GlobalGet => 3,
        GlobalSet | LocalSet => 4,
        Plain | Lane { .. } => 5,
        LocalTee => 6,
        Access { .. } | Select | SelectTyped => 7,
        Br | Return => BRANCH,
        If | Else => 10,
        BrIf => 11,
        BrTable => 12,
        Call { tail: false } => 13,
        Loop => 14,
        Try | TryTable | Catch | CatchAll => 15,
        _ if op.class.terminates() => 16,
        BrOnNull | BrOnNonNull | BrOnCast { .. } | CallIndirect { .. } | CallRef { .. } => 16,
        _ => 8,
    }
}

const TELLING: u8 = 5;
/// The least rank of a branch.
const BRANCH: u8 = 9;

/// One name for the instructions that an engine is likely to implement together.
fn name(op: &Op) -> &'static str {
    match op.class {
        Class::Else => "if",
        Class::Catch | Class::CatchAll => "try",
        Class::Access { .. } if op.outputs.is_empty() => "store",
        Class::Access { .. } => "load",
        Class::Plain | Class::Const(_) => {
            op.name.split_once('.').filter(|(ty, _)| ty.len() == 3 && *ty != "ref").map_or(op.name, |it| it.1)
        }
        _ => op.name,
    }
}

/// What a module has where its fault must be.
struct Traits {
    is_dead: bool,
    /// By rank.
    instructions: BTreeSet<(u8, &'static str)>,
}

impl Traits {
    fn is_dead(comparison: &Comparison) -> bool {
        comparison.execution.as_ref().is_some_and(|execution| execution.twin_is_right)
    }

    fn of(Divergence { case, comparison }: &Divergence) -> Traits {
        let (module, is_dead) = (edit::parse(&case.bytes, Bodies::Parsed), Traits::is_dead(comparison));
        let mut instructions = BTreeSet::from_iter(is_dead.then_some((0, OPERANDS)));
        for code in (0..module.entries(section::CODE).len()).map(|body| module.code(body)) {
            let dead = dead_ranges(code);
            for (at, op) in code.iter().filter_map(Node::op).enumerate() {
                // A loop cannot do without its guard, and dead code that only takes or gives operands is all alike.
                let follows = |guard: &[&str]| at >= guard.len() && is_shaped(&code[at - guard.len()..], guard);
                let is_guarded = match op.class {
                    Class::BrIf | Class::If => follows(&COUNT) || follows(&FLAG),
                    Class::LocalTee => follows(&COUNT[..3]),
                    _ => false,
                };
                let is_control = op.class.opens_block() || op.class.terminates() || op.class == Class::BrIf;
                if dead.iter().any(|range| range.contains(&at)) == is_dead
                    && (is_control || !is_dead)
                    && op.class != Class::End
                {
                    instructions.insert((if is_guarded { 2 } else { rank(op) }, name(op)));
                }
            }
        }
        Traits { is_dead, instructions }
    }

    fn prefix(&self) -> &'static str {
        if self.is_dead { "run/dead/" } else { "run/live/" }
    }

    /// An instruction that goes wrong at a label does so at labels of any kind, so it is named beside the branch.
    fn cause(&self) -> String {
        let has_branch = self.instructions.last().is_some_and(|&(rank, _)| rank >= BRANCH);
        // A test of a reference, like a lane of a vector, may only bring a value into the result.
        let is_more = |(rank, name): &&(u8, &str)| (TELLING + 1..BRANCH).contains(rank) && !name.starts_with("ref.");
        let beside = self.instructions.iter().rfind(is_more).filter(|_| has_branch);
        format!("{}{}{}", self.prefix(), self.blamed(), beside.map_or(String::new(), |(_, name)| format!("+{name}")))
    }

    fn blamed(&self) -> &'static str {
        self.instructions.last().map_or("nothing", |&(_, name)| name)
    }

    /// The known causes that the module has what it takes for. A result and a trap are two signs of one fault.
    fn known<'a>(&self, known: &'a [Known], family: &str, verdict: &Verdict) -> Vec<(&'static str, u8, &'a Label)> {
        let has = |known: &'a Known| {
            let Test::Printed { family: its_family, name: (word, cause), .. } = &known.test else { return None };
            (its_family == family && (word == "crash") == verdict.is_failure()).then_some(())?;
            let names = cause.strip_prefix(self.prefix())?.split('+');
            let &(rank, name) = self.instructions.iter().rfind(|(_, name)| names.clone().any(|it| it == *name))?;
            Some((name, rank, &known.label))
        };
        known.iter().filter_map(has).collect()
    }
}

impl Triage {
    /// The same for divergences that could have the same known causes, or else that have the same kinds of branch.
    pub(super) fn fingerprint(&self, family: &str, divergence: &Divergence) -> Fingerprint {
        if !applies(divergence) {
            return Fingerprint::of(family, divergence);
        }
        let (traits, verdict) = (Traits::of(divergence), &divergence.comparison.verdict);
        let mut names: Vec<&str> = traits.known(&self.known(), family, verdict).iter().map(|it| it.0).collect();
        if names.is_empty() {
            names.push(traits.blamed());
        }
        Fingerprint::of_parts((family, verdict.is_failure(), traits.is_dead, names))
    }

    pub(super) fn investigate_run(&self, runner: &mut Runner, divergence: &Divergence) -> Result<Option<Outcome>> {
        let (all, family) = (self.known(), runner.engine.family.clone());
        if let Some(label) = self.known_by_site(runner, divergence) {
            self.count(label);
            return Ok(Some(Outcome::Known));
        }
        let is_known = |divergence: &Divergence| {
            let traits = Traits::of(divergence);
            let known = traits.known(&all, &family, &divergence.comparison.verdict);
            known.iter().any(|&(name, rank, _)| name == traits.blamed() && (rank >= TELLING || traits.is_dead))
        };
        let reduced = search::shrink(runner, &mut [], divergence, &is_known);
        runner.check()?;
        let (all, traits) = (self.known(), Traits::of(&reduced));
        // A reduced module needs all that it has, so a known cause that it has a telling instruction for is at work.
        // One whose time ran out is put down to it too, as are the many that are never reduced.
        let known_by_name = |all: &[Known]| {
            let mut known = traits.known(all, &family, &reduced.comparison.verdict).into_iter();
            known.find(|&(name, rank, _)| rank >= TELLING || name == traits.blamed()).map(|(.., label)| label.clone())
        };
        let known = known_by_name(&all);
        if runner.interrupt.is_due() {
            let Some(label) = known else { return Ok(Some(Outcome::Unfinished(reduced))) };
            self.count(label);
            return Ok(Some(Outcome::Known));
        }
        let known = known.or_else(|| self.known_by_site(runner, &reduced));
        let mut prober = Prober { runner, answers: &mut Answers::default(), is_unsteady: false };
        let declared = KnownCauses { all: &all, family: &family }.declared(&mut prober, &reduced, true).cloned();
        if let Some(label) = declared.or(known) {
            let fingerprint = self.fingerprint(&family, divergence);
            lock(&self.state).backoff.led_to(fingerprint, &label);
            self.count(label);
            return Ok(Some(Outcome::Known));
        }
        if !confirm::repeats(runner, &reduced, false)? {
            return Ok(runner.interrupt.is_due().then_some(Outcome::Unfinished(reduced)));
        }
        // Another thread may have got there meanwhile.
        if let Some(label) = known_by_name(&self.known()) {
            self.count(label);
            return Ok(Some(Outcome::Known));
        }
        let site = reduced.named_cause();
        let finding = finding(runner, reduced);
        let printed = Signature::parse(&finding.signature).map(|signature| Known::printed(&family, signature));
        Arc::make_mut(&mut lock(&self.state).known).extend(printed);
        self.learn_site(&family, site, &finding.signature);
        Ok(Some(Outcome::New(finding)))
    }

    /// The case whose module crashes the engine in the same place. A stored one is tried, since places move.
    fn known_by_site(&self, runner: &mut Runner, divergence: &Divergence) -> Option<Label> {
        let (site, family) = (divergence.named_cause()?.to_string(), runner.engine.family.clone());
        let look_up = || KnownCauses { all: &self.known(), family: &family }.printed("crash", &site).cloned();
        look_up().or_else(|| {
            for stored in self.stored.iter().filter(|it| it.family == family && it.signature.contains("/crash/run/")) {
                let site = Divergence::named_cause_of(&runner.compare(Input::of(&stored.case)));
                self.learn_site(&family, site, &stored.signature);
            }
            look_up()
        })
    }

    fn learn_site(&self, family: &str, site: Option<Cause>, signature: &str) {
        let Some(site @ Cause::Crash { .. }) = site else { return };
        let printed = Known::printed(family, Signature { oracle: family, verdict: "crash", cause: &site.to_string() });
        let known = Known { label: Label::Signature(signature.to_owned()), ..printed };
        Arc::make_mut(&mut lock(&self.state).known).push(known);
    }
}

pub(super) fn minimize(runner: &mut Runner, companions: &mut [Runner], divergence: &Divergence) -> Result<Finding> {
    let reduced = search::shrink(runner, companions, divergence, &|_| false);
    runner.check()?;
    Ok(finding(runner, reduced))
}

fn finding(runner: &Runner, divergence: Divergence) -> Finding {
    let (traits, oracle) = (Traits::of(&divergence), &runner.engine.name);
    let Divergence { case, comparison } = divergence;
    let expected = comparison.execution.as_ref().and_then(|execution| execution.expected.as_ref());
    let deed = match (&comparison.verdict, expected) {
        (Verdict::Result(_), Some(Verdict::Trap(_))) => "returns where it must trap",
        (Verdict::Result(_), _) => "returns a wrong result",
        (Verdict::Trap(_), _) => "traps where it must return",
        _ => "crashes as it runs a module",
    };
    let reason = match (traits.is_dead, traits.blamed()) {
        (true, OPERANDS) => "when dead code takes or leaves operands; it is right once that code is removed".to_owned(),
        (true, name) => format!("when dead code has `{name}`; it is right once that code is removed"),
        (false, name) => format!("in live code with `{name}`"),
    };
    let (verdict, cause) = (comparison.verdict.word(), &traits.cause());
    Finding {
        case,
        signature: Signature { oracle, verdict, cause }.to_string(),
        severity: Severity::of(verdict, &comparison.ours),
        summary: format!("{oracle} {deed}, {reason}."),
        culprit: Some((runner.engine.clone(), comparison)),
    }
}
