//! From one divergence that nothing known explains to its reduced module and its cause.

use super::cause::{Cause, Diagnosis};
use super::known::{KnownCauses, Label};
use super::observation::Observation;
use super::prober::Prober;
use super::shrink::Goal;
use super::size_search::{Grown, Search};
use super::wording::Wording;
use super::{Divergence, LARGEST_TO_EDIT, constructs, loop_label, subtyping, threshold, trigger, wrong_accept};
use crate::case::Case;
use crate::edit::size::Sizes;
use crate::edit::{self, Bodies};
use crate::format::Dialect;
use crate::oracle::{Input, Runner, Verdict};
use crate::reduce::with_fewest_features;

pub(super) struct Investigation<'a, 'b> {
    pub prober: &'a mut Prober<'b>,
    pub known: &'a KnownCauses<'a>,
    pub companions: &'a mut [Runner],
    /// Whether another module may take the place of this one, to show the cause in live code or from its graver side.
    pub may_move: bool,
    /// Each diagnosis on the way. They are all one cause.
    pub observations: Vec<Observation>,
}

/// A reduced divergence with a cause that is not known.
pub(super) struct Reduced {
    /// Under the fewest features.
    pub case: Case,
    pub divergence: Divergence,
    pub observation: Observation,
}

pub(super) enum Stop {
    Known(Label),
    /// Time ran out at this divergence.
    Unfinished(Box<(Case, Divergence)>),
}

/// The diagnosis of a reduced divergence, and the module that shows it best.
pub(super) fn diagnose(prober: &mut Prober<'_>, divergence: &Divergence, may_move: bool) -> (Diagnosis, Divergence) {
    let threshold = threshold::of_reduced(prober, divergence);
    let Some(needed) = threshold.filter(|_| divergence.named_cause().is_none()) else {
        let (diagnosis, example) = diagnose_any_size(prober, divergence, may_move);
        let threshold = threshold.or_else(|| threshold::lost_bits(&example).filter(|_| diagnosis.verdict == "accept"));
        return (Diagnosis { threshold, ..diagnosis }, example);
    };
    let reach = constructs::instructions_among(&Sizes::of(&divergence.case.bytes).ops);
    let diagnosis = Diagnosis::new(Cause::Size(needed), divergence.comparison.verdict.word());
    (Diagnosis { threshold, reach, ..diagnosis }, divergence.clone())
}

/// The same with no regard to sizes. But for a wrong accept and a named cause, the module must be reduced.
pub(super) fn diagnose_any_size(
    prober: &mut Prober<'_>,
    divergence: &Divergence,
    may_move: bool,
) -> (Diagnosis, Divergence) {
    let verdict = &divergence.comparison.verdict;
    let named = |cause| (Diagnosis::new(cause, verdict.word()), divergence.clone());
    if let Some(cause) = divergence.named_cause() {
        let (mut diagnosis, example) = named(cause);
        if divergence.case.bytes.len() <= LARGEST_TO_EDIT {
            diagnosis.reach = constructs::instructions(&edit::parse(&divergence.case.bytes, Bodies::Parsed));
        }
        return (diagnosis, example);
    }
    // No experiment can be made.
    if !matches!(divergence.case.dialect, Dialect::Wasm(_)) || divergence.case.bytes.len() > LARGEST_TO_EDIT {
        return named(Cause::Named(format!(
            "other:{}",
            divergence
                .comparison
                .ours
                .rule()
                .map_or_else(|| Wording::of(&divergence.comparison).to_string(), str::to_owned)
        )));
    }
    let found =
        match verdict {
            Verdict::Accept | Verdict::Reject(_) if loop_label::is_cause(prober, divergence) => {
                let accept =
                    (*verdict != Verdict::Accept).then(|| loop_label::wrong_accept(prober, divergence)).flatten();
                Some(accept.map_or_else(
                    || named(Cause::LoopLabel),
                    |accept| (Diagnosis::new(Cause::LoopLabel, "accept"), accept),
                ))
            }
            Verdict::Accept => wrong_accept::diagnose(prober, divergence, may_move),
            Verdict::Reject(_) => subtyping::of_reject(prober, divergence),
            Verdict::Crash(_) => trigger::before_the_code(prober, divergence)
                .map(|earlier| (trigger::diagnose(prober, &earlier), earlier)),
            Verdict::Timeout | Verdict::Abstain(_) | Verdict::Result(_) | Verdict::Trap(_) => None,
        };
    let (diagnosis, example) = found.unwrap_or_else(|| (trigger::diagnose(prober, divergence), divergence.clone()));
    if may_move {
        (diagnosis, example)
    } else {
        (Diagnosis { verdict: verdict.word(), ..diagnosis }, divergence.clone())
    }
}

impl Investigation<'_, '_> {
    pub fn run(&mut self, divergence: &Divergence) -> Result<Reduced, Stop> {
        const MOST_MOVES: usize = 3;
        let mut current =
            match self.may_move.then(|| Search { prober: self.prober, original: divergence, way: 0 }.run()).flatten() {
                Some(Grown::Reduced(reduced)) => return self.finish(reduced),
                Some(Grown::Small(small)) => small,
                None => divergence.clone(),
            };
        let mut diagnosis = None;
        let is_small = current.case.bytes.len() <= LARGEST_TO_EDIT;
        if current.named_cause().is_some() || (current.comparison.verdict == Verdict::Accept && is_small) {
            let (observation, example) = self.diagnose(&current.case, &current, diagnose_any_size)?;
            (diagnosis, current) = (Some(observation.diagnosis), example);
        }
        let mut moves = 0..MOST_MOVES;
        loop {
            let known: Vec<&Observation> = self.known.diagnosed().map(|(_, observation)| observation).collect();
            let mut goal =
                Goal { original: &current, diagnosis: diagnosis.as_ref(), known: &known, companions: self.companions };
            let (case, reduced) = goal.reach(self.prober);
            self.check_time(&case, &reduced)?;
            let declared = self.known.declared(self.prober, &reduced, true).cloned();
            let explained = declared.or_else(|| self.known.explain(self.prober, &reduced, true).ok());
            self.check_time(&case, &reduced)?;
            if let Some(label) = explained {
                return Err(Stop::Known(label));
            }
            self.may_move &= moves.next().is_some();
            let (observation, mut example) = self.diagnose(&case, &reduced, diagnose)?;
            diagnosis = Some(observation.diagnosis.clone());
            if let Some(accept) =
                self.may_move.then(|| trigger::other_side(self.prober, &reduced, &observation.diagnosis)).flatten()
            {
                let (graver, its_example) = self.diagnose(&accept.case, &accept, diagnose_any_size)?;
                (diagnosis, example) = (Some(graver.diagnosis), its_example);
            }
            if example.case.bytes == reduced.case.bytes {
                return Ok(Reduced { case, divergence: reduced, observation });
            }
            current = example;
        }
    }

    /// For a module that needs no more reduction.
    fn finish(&mut self, reduced: Divergence) -> Result<Reduced, Stop> {
        let interrupt = self.prober.runner.interrupt.clone();
        let mut keeps = |input: Input<'_>| self.prober.repeats(&input.to_case(), &reduced).is_some();
        let case = with_fewest_features(&reduced.case, &mut keeps, &|| interrupt.is_due());
        self.check_time(&case, &reduced)?;
        if let Some(label) = self.known.declared(self.prober, &reduced, true) {
            return Err(Stop::Known(label.clone()));
        }
        let (observation, divergence) = self.diagnose(&case, &reduced, diagnose)?;
        Ok(Reduced { case, divergence, observation })
    }

    fn check_time(&self, case: &Case, divergence: &Divergence) -> Result<(), Stop> {
        if self.prober.runner.interrupt.is_due() {
            Err(Stop::Unfinished(Box::new((case.clone(), divergence.clone()))))
        } else {
            Ok(())
        }
    }

    fn diagnose(
        &mut self,
        case: &Case,
        divergence: &Divergence,
        method: fn(&mut Prober<'_>, &Divergence, bool) -> (Diagnosis, Divergence),
    ) -> Result<(Observation, Divergence), Stop> {
        let (diagnosis, example) = method(self.prober, divergence, self.may_move);
        // An engine that was cut short seems to have no fault.
        self.check_time(case, divergence)?;
        let observation = Observation::new(diagnosis, &example);
        // A wrong accept is diagnosed again after each reduction, and the first diagnosis may have been wrong.
        self.observations.retain(|earlier| earlier.diagnosis.verdict != observation.diagnosis.verdict);
        self.observations.push(observation.clone());
        match self.known.diagnosed().find(|(_, known)| known.covers(&observation)) {
            Some((label, _)) => Err(Stop::Known(label.clone())),
            None => Ok((observation, example)),
        }
    }
}
