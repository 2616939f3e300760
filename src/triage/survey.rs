//! The engine's answers to the checklist, which are asked for as they are needed. They show how far a fault reaches.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

use super::Divergence;
use super::subject::{Subject, patience_for};
use super::traits::{Profile, Trait, Traits};
use crate::generate::checklist::{self, Probe};
use crate::oracle::{Asked, InHouse, Input, Patience, Validation, VerdictKind};
use crate::wasm::Features;

const LARGEST_BATCH: usize = 256;

pub(super) struct Survey {
    pub rows: Vec<Row>,
    /// The rows that have a trait, for the traits that have been looked for.
    by_trait: HashMap<(Trait, u64), Rc<[usize]>>,
}

pub(super) struct Row {
    pub probe: Probe,
    pub ours: Validation,
    pub profile: Profile<'static>,
    answer: Option<ProbeAnswer>,
}

#[derive(Clone)]
pub(super) enum ProbeAnswer {
    Right,
    Wrong(Rc<Divergence>),
    /// An abstention, or a wrong answer that the baseline gives too. Or the probe is withheld.
    NoEvidence,
}

impl ProbeAnswer {
    pub fn is_right(&self) -> bool {
        matches!(self, ProbeAnswer::Right)
    }

    pub fn wrong(&self, verdict: VerdictKind) -> Option<&Divergence> {
        if let ProbeAnswer::Wrong(wrong) = self { Some(&**wrong).filter(|it| it.verdict() == verdict) } else { None }
    }
}

impl Row {
    /// Whether the engine could be wrong on it with this verdict.
    pub fn could_get(&self, verdict: VerdictKind) -> bool {
        verdict.is_failure() || (verdict == VerdictKind::Accept) == self.ours.wasm_error().is_some()
    }
}

impl Survey {
    fn new(features: Option<Features>) -> Survey {
        let mut in_house = InHouse::default();
        let row = |probe: Probe| {
            let ours = in_house.validate(Input::of(&probe.case));
            Row { profile: Profile::new(Cow::Owned(probe.case.clone()), &ours), probe, ours, answer: None }
        };
        Survey { rows: features.into_iter().flat_map(checklist::probes).map(row).collect(), by_trait: HashMap::new() }
    }

    /// The rows that have these traits, and on which the engine could be wrong with `verdict`.
    pub fn matching(&mut self, verdict: VerdictKind, traits: &Traits) -> Vec<usize> {
        let rows = &self.rows;
        let lists = traits.0.iter().map(|(wanted, &least)| {
            let find = || (0..rows.len()).filter(|&nth| rows[nth].profile.has(wanted, least)).collect();
            Rc::clone(self.by_trait.entry((wanted.clone(), least)).or_insert_with(find))
        });
        let fewest = lists.min_by_key(|list| list.len()).unwrap_or_else(|| (0..rows.len()).collect());
        fewest
            .iter()
            .copied()
            .filter(|&nth| rows[nth].could_get(verdict) && rows[nth].profile.has_all(traits))
            .collect()
    }
}

impl Subject {
    pub fn survey(&mut self) -> &mut Survey {
        self.survey.get_or_insert_with(|| Survey::new(self.features))
    }

    /// The first of these rows whose answer `is_wanted`. It asks about few more than it must. `verdict` is the wrong
    /// one that the caller is after.
    pub fn find_probe(
        &mut self,
        rows: &[usize],
        verdict: VerdictKind,
        mut is_wanted: impl FnMut(&Row, &ProbeAnswer) -> bool,
    ) -> Asked<Option<usize>> {
        let (mut rest, mut size) = (rows, 1);
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            self.ask_probes(batch, verdict)?;
            let all = &self.survey().rows;
            if let Some(&found) =
                batch.iter().find(|&&nth| all[nth].answer.as_ref().is_some_and(|it| is_wanted(&all[nth], it)))
            {
                return Ok(Some(found));
            }
            // A failure costs a process, so none is asked for in vain.
            size = if verdict.is_failure() { 1 } else { (4 * size).min(LARGEST_BATCH) };
        }
        Ok(None)
    }

    /// The divergences on these rows.
    pub fn wrong_probes(&mut self, rows: &[usize], verdict: VerdictKind) -> Asked<Vec<Rc<Divergence>>> {
        let mut wrong = Vec::new();
        self.find_probe(rows, verdict, |_, answer| {
            if let ProbeAnswer::Wrong(divergence) = answer {
                wrong.push(Rc::clone(divergence));
            }
            false
        })?;
        Ok(wrong)
    }

    fn ask_probes(&mut self, rows: &[usize], verdict: VerdictKind) -> Asked<()> {
        let (hangs, patience, mut due) = (self.hangs.clone(), patience_for(verdict), Vec::new());
        for &nth in rows {
            let Row { probe, ours, answer: answer @ None, .. } = &mut self.survey().rows[nth] else { continue };
            if !hangs.is_empty() && hangs.withholding(&probe.case, ours, Some(&probe.id())).is_some() {
                *answer = Some(ProbeAnswer::NoEvidence);
            } else {
                due.push((nth, probe.clone()));
            }
        }
        let inputs: Vec<Input<'_>> = due.iter().map(|(_, probe)| Input::of(&probe.case)).collect();
        for ((nth, probe), comparison) in due.iter().zip(self.runner.compare_all(&inputs, patience)?) {
            let answer = if comparison.diverges {
                self.wrong_answer(
                    Divergence { probe: Some(probe.id()), ..Divergence::new(&probe.case, comparison) },
                    verdict,
                )?
            } else if comparison.is_right() {
                ProbeAnswer::Right
            } else {
                ProbeAnswer::NoEvidence
            };
            self.survey().rows[*nth].answer = Some(answer);
        }
        Ok(())
    }

    fn wrong_answer(&mut self, wrong: Divergence, expected: VerdictKind) -> Asked<ProbeAnswer> {
        let patience = patience_for(wrong.verdict());
        // Chance must not widen a record.
        let is_chance = !wrong.verdict().is_failure()
            && !wrong.is_repeated_in(&self.runner.compare(Input::of(&wrong.case), Patience::Once)?);
        if is_chance || self.baseline_agrees(&wrong, patience)? {
            return Ok(ProbeAnswer::NoEvidence);
        }
        if wrong.verdict().is_failure() && wrong.verdict() != expected {
            self.add_lead(wrong.clone(), &wrong);
        }
        Ok(ProbeAnswer::Wrong(Rc::new(wrong)))
    }
}
