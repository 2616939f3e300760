//! One module's divergence as a case, whether or not its cause is known.

use anyhow::{Result, bail};

use super::cause::Cause;
use super::nearest::nearest;
use super::shrink::Goal;
use super::subject::Subject;
use super::{Cover, Divergence, Finding, LARGEST_TO_EDIT, diagnose, own_finding};
use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{Asked, Engine, Input, NoAnswer, Patience, Runner};

/// The finding for the first engine that diverges on `case`, with a module that descends from it. Any other that gives the
/// same verdict goes on diverging too. If the interrupt is due afterwards, it is only the best so far.
pub(crate) fn minimize(case: &Case, engines: &[Engine], interrupt: &Interrupt) -> Result<Option<Finding>> {
    let mut diverging = Vec::new();
    for engine in engines.iter().filter(|engine| engine.dialect_for(case.dialect).is_some()) {
        let mut runner = Runner::start(engine, interrupt)?;
        match runner.compare(Input::of(case), Patience::Confirming) {
            Ok(comparison) => diverging.extend(comparison.diverges.then_some((runner, comparison))),
            Err(NoAnswer::Broken(reason)) => bail!(reason),
            Err(_) => {
                bail!("time ran out before the oracle {} gave its verdict: it may hang on this module", engine.name)
            }
        }
    }
    let mut diverging = diverging.into_iter();
    let Some((runner, comparison)) = diverging.next() else { return Ok(own_finding(case, interrupt)) };
    let agreeing = diverging.filter(|(_, other)| other.verdict.kind() == comparison.verdict.kind());
    let mut companions: Vec<Runner> = agreeing.map(|(runner, _)| runner).collect();
    let features = comparison.dialect.variant().features;
    let (mut subject, mut goal) =
        (Subject::new(runner, features), Goal::new(&Divergence::new(case, comparison), &mut companions));
    goal.is_free = true;
    let (cause, cover) = match goal.reach(&mut subject).and_then(|()| cause_and_cover(&mut subject, &goal.best)) {
        Ok((cause, cover)) => (cause, Some(cover)),
        Err(NoAnswer::Broken(reason)) => bail!(reason),
        // Reading a large module's traits would take seconds more.
        Err(_) if goal.case.bytes.len() > LARGEST_TO_EDIT => {
            (Cause::of(&goal.best, goal.best.profile().of_verdicts(), &[]), None)
        }
        Err(_) => (Cause::of(&goal.best, &diagnose::traits_that_matter(&goal.best), &[]), None),
    };
    let nearest = nearest(&mut subject, &goal.best).unwrap_or_default();
    Ok(Some(Finding { cover, nearest, ..Finding::new(&subject.runner.engine, goal.case, goal.best, &cause) }))
}

fn cause_and_cover(subject: &mut Subject, reduced: &Divergence) -> Asked<(Cause, Cover)> {
    let needs = diagnose::needs(subject, reduced)?;
    let patterns = diagnose::patterns(subject, reduced, &needs)?;
    let mut cause = Cause::of(reduced, &needs, &patterns);
    cause.widen(subject)?;
    Ok((cause, Cover { patterns, ..Cover::default() }))
}
