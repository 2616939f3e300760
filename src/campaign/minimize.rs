//! One module's divergence as a case, whether or not its cause is known.

use anyhow::Result;

use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{Differential, Engine, Input};
use crate::triage::{Divergence, Finding, Outcome, Triage};

/// The finding for the first engine that diverges on `case`. Any other that gives the same verdict goes on diverging too.
pub(crate) fn minimize(case: &Case, engines: &[Engine], interrupt: &Interrupt) -> Result<Option<Finding>> {
    let mut differential = Differential::start(engines, interrupt)?;
    let (_, comparisons) = differential.compare(Input::of(case));
    differential.check()?;
    let mut diverging = differential.runners.into_iter().zip(comparisons).filter(|(_, comparison)| comparison.diverges);
    let Some((mut runner, comparison)) = diverging.next() else {
        let Outcome::New(own) = Triage::new(Vec::new(), &[])?.investigate_own(case, interrupt) else { return Ok(None) };
        return Ok(Some(own));
    };
    let agreeing = diverging.filter(|(_, other)| other.verdict.word() == comparison.verdict.word());
    let mut companions: Vec<_> = agreeing.map(|(runner, _)| runner).collect();
    Triage::minimize(&mut runner, &mut companions, &Divergence::new(case, comparison)).map(Some)
}
