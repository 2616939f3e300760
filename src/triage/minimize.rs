//! One divergence, reduced for its own sake.

use std::time::Duration;

use anyhow::Result;

use super::cause::Diagnosis;
use super::investigation::{self, Investigation, Reduced, Stop};
use super::known::KnownCauses;
use super::observation::Observation;
use super::prober::{Answers, Prober};
use super::{Divergence, Finding, Signature, Triage, finding};
use crate::interrupt::Interrupt;
use crate::oracle::Runner;

impl Triage {
    /// Reduces a divergence whether or not its cause is known, to a module that descends from it. The `companions` go on
    /// diverging too. If the runner's interrupt is due afterwards, it is the best so far.
    pub fn minimize(runner: &mut Runner, companions: &mut [Runner], divergence: &Divergence) -> Result<Finding> {
        if super::wrong_result::applies(divergence) {
            return super::wrong_result::minimize(runner, companions, divergence);
        }
        /// For naming the cause of a reduction that ran out of time.
        const GRACE: Duration = Duration::from_secs(1);
        let mut prober = Prober { runner, answers: &mut Answers::default(), is_unsteady: false };
        let known = &KnownCauses { all: &[], family: "" };
        let result =
            Investigation { prober: &mut prober, known, companions, may_move: false, observations: Vec::new() }
                .run(divergence);
        let reduced = result.unwrap_or_else(|stop| {
            let (case, divergence) = match stop {
                Stop::Unfinished(best) => *best,
                Stop::Known(_) => (divergence.case.clone(), divergence.clone()),
            };
            let due = std::mem::replace(&mut prober.runner.interrupt, Interrupt::default().within(GRACE));
            let (diagnosis, _) = investigation::diagnose_any_size(&mut prober, &divergence, false);
            prober.runner.interrupt = due;
            Reduced { case, observation: Observation::new(diagnosis, &divergence), divergence }
        });
        runner.check()?;
        let Diagnosis { cause, verdict, .. } = reduced.observation.diagnosis.clone();
        Ok(finding(runner, reduced, Signature { oracle: &runner.engine.name, verdict, cause: &cause.to_string() }))
    }
}
