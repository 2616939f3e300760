//! One module's divergence as a case, whether or not its cause is known.

use anyhow::{Result, bail};

use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{Differential, Engine, Incident, Input};
use crate::triage::{Divergence, Finding, Outcome, Triage};

/// The finding for the first engine that diverges on `case`. Any other that gives the same verdict goes on diverging too.
/// If the interrupt is due afterwards, it is only the best so far.
pub(crate) fn minimize(case: &Case, engines: &[Engine], interrupt: &Interrupt) -> Result<Option<Finding>> {
    let mut differential = Differential::start(engines, interrupt)?;
    let (_, comparisons) = differential.compare(Input::of(case));
    differential.check()?;
    let is_unanswered = |place: &usize| {
        matches!(comparisons[*place].incident.as_deref(), Some(Incident::Overdue | Incident::Interrupted))
    };
    let unanswered = (0..engines.len()).find(is_unanswered);
    let mut diverging = differential.runners.into_iter().zip(comparisons).filter(|(_, comparison)| comparison.diverges);
    let Some((mut runner, comparison)) = diverging.next() else {
        if let Some(place) = unanswered {
            bail!(
                "time ran out before the oracle {} gave its verdict: it may hang on this module",
                engines[place].name
            );
        }
        let Outcome::New(own) = Triage::new(Vec::new(), &[])?.investigate_own(case, interrupt) else { return Ok(None) };
        return Ok(Some(own));
    };
    let agreeing = diverging.filter(|(_, other)| other.verdict.word() == comparison.verdict.word());
    let mut companions: Vec<_> = agreeing.map(|(runner, _)| runner).collect();
    Triage::minimize(&mut runner, &mut companions, &Divergence::new(case, comparison)).map(Some)
}
