//! From a divergence that no record explains to a case: a new one, or one of this run that it joins.

use super::cause::{Cause, UNRELATED};
use super::cover::{Cover, Pattern};
use super::known::{Entry, Hangs, Origin};
use super::nearest::nearest;
use super::shrink::Goal;

use super::traits::{Sort, Traits};
use super::{BASELINE, Divergence, Finding, Outcome, Triage, confirm, diagnose};
use crate::case::Case;
use crate::edit::stand_ins::Prelude;
use crate::oracle::{Asked, Engine, Patience, VerdictKind};

/// A divergence, with what its experiments have shown.
pub(super) struct Diagnosis {
    /// The witness's case under the fewest features.
    pub case: Case,
    pub witness: Divergence,
    pub patterns: Vec<Pattern>,
    pub cause: Cause,
}

impl Triage {
    /// Reduces a divergence that is not known, and finds its case.
    pub fn investigate(&mut self, divergence: &Divergence) -> Asked<Outcome> {
        self.unfinished = None;
        if !confirm::repeats_here(&mut self.subject.runner, divergence)? {
            return Ok(Outcome::Unrepeated);
        }
        if divergence.is_hang() && self.subject.baseline_agrees(divergence, Patience::Brief)? {
            return self.learn_hang_of_baseline(divergence);
        }
        if self.diagnose_unrecorded()? && self.unless_known(divergence)?.is_none() {
            return Ok(Outcome::Settled);
        }
        self.find_case(divergence, Origin::New)
    }

    /// A case that this makes has `origin`.
    pub(super) fn find_case(&mut self, divergence: &Divergence, origin: Origin) -> Asked<Outcome> {
        // A probe has one fault and little else, so it needs no reduction just to join a case.
        if divergence.probe.is_some() && divergence.verdict() == VerdictKind::Accept {
            let found = self.diagnose(divergence.case.clone(), divergence.clone())?;
            if let Some(entry) = self.case_to_join(&found)?.filter(|&entry| !self.is_graver(&found, entry)) {
                self.join(entry, found.patterns, divergence)?;
                return Ok(Outcome::Settled);
            }
        }
        let (case, reduced) = self.shrink(divergence)?;
        if self.is_declared(&reduced, true)? {
            return Ok(Outcome::Settled);
        }
        let needs = diagnose::needs(&mut self.subject, &reduced)?;
        if let Some(entry) = self.explaining_reduced(&reduced, &needs) {
            self.count(entry, divergence);
            return Ok(Outcome::Settled);
        }
        let found = self.diagnose_with(case, reduced, &needs)?;
        let mut found = self.in_live_code(found)?;
        let joined = self.case_to_join(&found)?;
        if let Some(entry) = joined.filter(|&entry| !self.is_graver(&found, entry)) {
            self.join(entry, found.patterns, divergence)?;
            return Ok(Outcome::Settled);
        }
        if !confirm::repeats(&self.subject.runner, &found.witness, self.subject.is_unsteady)? {
            return Ok(Outcome::Unrepeated);
        }
        found.cause.widen(&mut self.subject)?;
        let nearest = nearest(&mut self.subject, &found.witness)?;
        let mut finding = Finding { nearest, ..Finding::new(self.engine(), found.case, found.witness, &found.cause) };
        finding.signature = self.free_signature(&finding.signature);
        let entries = &mut self.subject.entries;
        let entry = joined.unwrap_or(entries.len());
        if joined.is_none() {
            entries.push(Entry::new(String::new(), origin, Cover::default()));
        }
        let earlier = std::mem::replace(&mut entries[entry].signature, finding.signature.clone());
        let hits = self.hits.by_signature.remove(&earlier);
        self.hits.by_signature.extend(hits.map(|hits| (finding.signature.clone(), hits)));
        entries[entry].causes.push(found.cause);
        entries[entry].finding = Some(finding);
        self.join(entry, found.patterns, divergence)?;
        Ok(Outcome::Settled)
    }

    pub(super) fn shrink(&mut self, divergence: &Divergence) -> Asked<(Case, Divergence)> {
        // A probe that a stored pattern matches would be reduced to the stored fault, though it was right beside that.
        let profile = divergence.profile();
        let is_matched = |entry: &Entry| entry.patterns_for(divergence).any(|pattern| profile.has_all(&pattern.needs));
        if divergence.probe.is_some()
            && self.subject.entries.iter().any(|it| it.origin == Origin::Stored && is_matched(it))
        {
            return Ok((divergence.case.clone(), divergence.clone()));
        }
        let mut goal = Goal::new(divergence, &mut []);
        let outcome = goal.reach(&mut self.subject);
        // Only a whole timeout shows that a step of a hang's reduction still hangs.
        self.unfinished = (outcome.is_ok() || !divergence.is_hang()).then(|| goal.best.clone());
        outcome.map(|()| (goal.case, goal.best))
    }

    pub(super) fn diagnose(&mut self, case: Case, witness: Divergence) -> Asked<Diagnosis> {
        let needs = diagnose::needs(&mut self.subject, &witness)?;
        self.diagnose_with(case, witness, &needs)
    }

    fn diagnose_with(&mut self, case: Case, witness: Divergence, needs: &Traits) -> Asked<Diagnosis> {
        let patterns = diagnose::patterns(&mut self.subject, &witness, needs)?;
        Ok(Diagnosis { cause: Cause::of(&witness, needs, &patterns), case, witness, patterns })
    }

    fn explaining_reduced(&self, reduced: &Divergence, needs: &Traits) -> Option<usize> {
        self.subject.entries.iter().position(|entry| {
            entry.applies_to(reduced.probe.as_deref())
                && entry.patterns_for(reduced).any(|it| it.explains_reduced(needs))
        })
    }

    /// The same fault in live code, which is graver, if the engine accepts that too and no stored case has it.
    fn in_live_code(&mut self, dead: Diagnosis) -> Asked<Diagnosis> {
        let is_dead_accept = dead.witness.verdict() == VerdictKind::Accept && dead.cause.needs.is_in_dead_code();
        let (case, validator) = (&dead.witness.case, self.subject.validator(&dead.witness.case));
        let prelude = is_dead_accept.then(|| Prelude::of(validator, &case.bytes)).flatten();
        let Some(bytes) = prelude.and_then(|prelude| prelude.in_live_code(validator)) else { return Ok(dead) };
        let Some(live) = self.subject.repeats(&case.with_bytes(bytes), &dead.witness)? else { return Ok(dead) };
        let (case, reduced) = self.shrink(&Divergence { probe: None, ..live })?;
        let mut live = self.diagnose(case, Divergence { probe: dead.witness.probe.clone(), ..reduced })?;
        if self.explaining_reduced(&Divergence { probe: None, ..live.witness.clone() }, &live.cause.needs).is_some() {
            return Ok(dead);
        }
        live.patterns.extend(dead.patterns);
        Ok(live)
    }

    /// The case of this run that probably has the same cause.
    fn case_to_join(&mut self, found: &Diagnosis) -> Asked<Option<usize>> {
        let probe = found.witness.probe.as_deref();
        let joinable =
            |entry: &Entry, test: &dyn Fn(&Cause) -> bool| entry.applies_to(probe) && entry.causes.iter().any(test);
        let entries = &self.subject.entries;
        if let Some(entry) = entries.iter().position(|entry| joinable(entry, &|cause| cause.includes(&found.cause))) {
            return Ok(Some(entry));
        }
        let is_alike =
            |cause: &Cause| cause.verdict == found.cause.verdict && cause.wording.is_like(&found.cause.wording);
        // So many refusals in the same words are probably one wrong state of the engine, which any instruction may show.
        let is_form = |cause: &Cause| is_alike(cause) && cause.is_unprobed_in_dead_code();
        if found.cause.verdict == VerdictKind::Reject
            && probe.is_none()
            && is_form(&found.cause)
            && let Some(entry) = (0..entries.len()).filter(|&nth| joinable(&entries[nth], &is_form)).nth(UNRELATED - 1)
        {
            return Ok(Some(entry));
        }
        // A fault that needs only scaffolding shows through many instructions, which a reduction had to keep.
        let may_be = |cause: &Cause| cause.is_plain() && is_alike(cause);
        let needs_no_more = found
            .patterns
            .iter()
            .any(|it| it.has_all_probes && !it.needs.is_in_dead_code() && it.needs.has_significant());
        let Some(entry) = entries.iter().position(|entry| !needs_no_more && joinable(entry, &may_be)) else {
            return Ok(None);
        };
        let mut goal = Goal::new(&found.witness, &mut []);
        goal.is_free = true;
        goal.reach(&mut self.subject)?;
        Ok(Cause::of(&goal.best, &diagnose::traits_that_matter(&goal.best), &[]).is_plain().then_some(entry))
    }

    fn is_graver(&self, found: &Diagnosis, entry: usize) -> bool {
        let entry = &self.subject.entries[entry];
        // A lax encoding has one severity wherever it is, but a case must not say "dead code only" of a live fault.
        let own = (found.witness.severity(), found.cause.is_in_dead_code());
        entry.origin == Origin::New
            && entry
                .finding
                .as_ref()
                .is_some_and(|it| own < (it.severity, entry.causes.iter().all(Cause::is_in_dead_code)))
    }

    /// Adds patterns to the record of a case of this run, and counts `divergence` for it.
    pub(super) fn join(&mut self, entry: usize, patterns: Vec<Pattern>, divergence: &Divergence) -> Asked<()> {
        self.extend(entry, patterns)?;
        self.count(entry, divergence);
        Ok(())
    }

    pub(super) fn extend(&mut self, entry: usize, patterns: Vec<Pattern>) -> Asked<()> {
        for pattern in patterns {
            // The probes that a hang withholds are never seen in the run, so they are asked now.
            if pattern.verdict == VerdictKind::Timeout && !pattern.has_all_probes {
                let rows = self.subject.survey().matching(pattern.verdict, &pattern.needs);
                let wrong = self.subject.wrong_probes(&rows, pattern.verdict)?;
                let hung = wrong.iter().filter(|it| it.verdict() == pattern.verdict).filter_map(|it| it.probe.as_ref());
                self.subject.entries[entry]
                    .cover
                    .probes
                    .extend(hung.map(|id| super::cover::probe_line(pattern.verdict, id)));
            }
            self.subject.entries[entry].cover.add(pattern);
        }
        self.changed.insert(entry);
        self.subject.hangs = Hangs::of(&self.subject.entries);
        Ok(())
    }

    /// Learns on the baseline what its hang needs, so that what only this engine hangs on is still asked.
    fn learn_hang_of_baseline(&mut self, divergence: &Divergence) -> Asked<Outcome> {
        let baseline = self.subject.baseline.as_mut().expect("it has agreed");
        baseline.find_case(divergence, Origin::Unwritten)?;
        let mut learnt = Cover::default();
        for Cover { patterns, probes, .. } in baseline.subject.entries.iter().map(|entry| entry.cover.clone()) {
            learnt.patterns.extend(patterns);
            learnt.probes.extend(probes);
        }
        match self.subject.entries.iter_mut().find(|entry| entry.signature == BASELINE) {
            Some(entry) => entry.cover = learnt,
            None => self.subject.entries.push(Entry::new(BASELINE.to_owned(), Origin::Unwritten, learnt)),
        }
        self.subject.hangs = Hangs::of(&self.subject.entries);
        self.count_class(BASELINE);
        Ok(Outcome::Settled)
    }

    /// `signature`, with a number if another case has it.
    fn free_signature(&mut self, signature: &str) -> String {
        let numbered = (2..).map(|number| format!("{signature}/{number}"));
        let mut names = [signature.to_owned()].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(name.clone())).expect("the numbers do not end")
    }
}

impl Finding {
    pub(super) fn new(engine: &Engine, case: Case, witness: Divergence, cause: &Cause) -> Finding {
        let profile = witness.profile();
        let holders = cause.recorded.iter().filter(|it| it.sort == Sort::Size).filter_map(|it| it.parts().1);
        let mut instructions: Vec<&str> =
            holders.filter(|name| !crate::wasm::module::section::NAMES.contains(name)).collect();
        // A module that is large for no reason is one whose reduction ran out of time, and would take seconds to read.
        if case.bytes.len() <= super::LARGEST_TO_EDIT || cause.needs.size().is_some() {
            instructions.extend(profile.of_module().names(Sort::Instruction));
        }
        Finding {
            signature: format!("{}/{}/{}", engine.name, cause.verdict.word(), cause.name()),
            severity: witness.severity(),
            summary: cause
                .evidence(&engine.name, &witness)
                .unwrap_or_else(|| cause.summary(&engine.name, &instructions)),
            contradicts_itself: witness.is_of_run() && cause.is_in_dead_code(),
            diverging: Some((engine.clone(), witness.comparison.clone())),
            cover: None,
            nearest: Vec::new(),
            case,
        }
    }
}
