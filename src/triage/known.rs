//! What keeps a finding from being reported again: the corpus, the configuration, and the findings of this run.

use std::cell::LazyCell;

use super::cause::Diagnosis;
use super::explanation::Explanation;
use super::observation::Observation;
use super::prober::Prober;
use super::wrong_result::RunFault;
use super::{Divergence, LARGEST_TO_EDIT, Signature, declared, other_faults};
use crate::config::KnownClass;
use crate::edit::size::Sizes;
use crate::edit::{self, Bodies};
use crate::oracle::Verdict;

/// Under what name a known divergence is counted.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Signature(String),
    /// `oracle: reason`
    Class(String),
}

#[derive(Clone)]
pub(super) struct Known {
    pub label: Label,
    pub test: Test,
}

#[derive(Clone)]
pub(super) enum Test {
    Declared(KnownClass),
    /// A stored case is known by its signature's verdict and cause, even where its module cannot be diagnosed.
    BySignature {
        family: String,
        name: (String, String),
        /// The engine gets the module right by now, so another that earns this name shows another bug.
        is_stale: bool,
    },
    Diagnosed {
        family: String,
        observation: Observation,
    },
    Run(RunFault),
}

impl Known {
    pub fn by_signature(family: &str, signature: Signature<'_>) -> Known {
        let test = Test::BySignature {
            family: family.to_owned(),
            name: (signature.verdict.to_owned(), signature.cause.to_owned()),
            is_stale: false,
        };
        Known { label: Label::Signature(signature.to_string()), test }
    }
}

fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut copies) = (name.to_owned(), 1);
    while is_taken(&free) {
        copies += 1;
        free = format!("{name}/{copies}");
    }
    free
}

/// What is known of one engine.
pub(super) struct KnownCauses<'a> {
    pub all: &'a [Known],
    pub family: &'a str,
}

impl KnownCauses<'_> {
    pub fn diagnosed(&self) -> impl Iterator<Item = (&Label, &Observation)> {
        self.all.iter().filter_map(|known| match &known.test {
            Test::Diagnosed { family, observation } if family == self.family => Some((&known.label, observation)),
            _ => None,
        })
    }

    /// A new cause in print. The engine's message goes into it only if nothing else tells it from a known one.
    pub fn name_for(&self, new: &Observation) -> String {
        let Diagnosis { cause, verdict, .. } = &new.diagnosis;
        let is_taken =
            self.diagnosed().any(|(_, known)| (&known.diagnosis.cause, &known.diagnosis.verdict) == (cause, verdict));
        let name = if is_taken { format!("{cause}/{}", new.wording) } else { cause.to_string() };
        numbered(&name, |name| self.named(verdict, name, true).is_some())
    }

    /// `signature`, with a number if a known cause has it.
    pub fn free_signature(&self, signature: &str) -> String {
        numbered(signature, |name| {
            self.all.iter().any(|known| matches!(&known.label, Label::Signature(it) if it == name))
        })
    }

    pub fn by_signature(&self, verdict: &str, cause: &str) -> Option<&Label> {
        self.named(verdict, cause, false)
    }

    fn named(&self, verdict: &str, cause: &str, stale: bool) -> Option<&Label> {
        let is_it = |known: &&Known| match &known.test {
            Test::BySignature { family, name, is_stale } => {
                family == self.family && (&*name.0, &*name.1, *is_stale) == (verdict, cause, stale)
            }
            _ => false,
        };
        self.all.iter().find(is_it).map(|known| &known.label)
    }

    pub fn declared(&self, prober: &mut Prober<'_>, divergence: &Divergence, is_reduced: bool) -> Option<&Label> {
        let is_it = |known: &&Known| match &known.test {
            Test::Declared(class) => declared::matches(class, prober, divergence, is_reduced),
            _ => false,
        };
        self.all.iter().find(is_it).map(|known| &known.label)
    }

    /// The known cause of a divergence. Or else the divergence once the known causes have nothing left to work on in
    /// its module, so that a common one hides no other. That takes questions to the engine, if it `may_ask`.
    pub fn explain(
        &self,
        prober: &mut Prober<'_>,
        divergence: &Divergence,
        may_ask: bool,
    ) -> Result<Label, Box<Divergence>> {
        let (mut rest, mut untried) = (divergence.clone(), self.diagnosed().collect::<Vec<_>>());
        'simplified: loop {
            let Divergence { case, comparison } = &rest;
            let named = rest.named_cause().map(|cause| (cause, comparison.verdict.word()));
            let outright = self.diagnosed().find(|(_, known)| match &named {
                Some((cause, verdict)) => (cause, *verdict) == (&known.diagnosis.cause, known.diagnosis.verdict),
                None => known.explains_outright(&comparison.verdict, &comparison.ours),
            });
            if let Some(label) = self.declared(prober, &rest, false).or(outright.map(|(label, _)| label)) {
                return Ok(label.clone());
            }
            let sizes = LazyCell::new(|| Sizes::of(&case.bytes));
            let is_plain = named.is_none() && comparison.execution.is_none();
            let by_size = self.diagnosed().find(|(_, known)| is_plain && known.explains_by_size(comparison, &sizes));
            if let Some((label, _)) = by_size {
                return Ok(label.clone());
            }
            if !is_plain || !may_ask || case.bytes.len() > LARGEST_TO_EDIT {
                return Err(rest.into());
            }
            let module = LazyCell::new(|| edit::parse(&case.bytes, Bodies::Parsed));
            for nth in 0..untried.len() {
                let (label, known) = untried[nth];
                match known.explains(prober, &rest, &module) {
                    Explanation::Certain => return Ok(label.clone()),
                    Explanation::IfItEndsWith(variant) if variant.bytes != case.bytes => {
                        let Some(simpler) = prober.repeats(&variant, &rest) else { return Ok(label.clone()) };
                        untried.remove(nth);
                        drop(module);
                        rest = simpler;
                        continue 'simplified;
                    }
                    Explanation::IfItEndsWith(_) | Explanation::None => {}
                }
            }
            let error =
                comparison.ours.wasm_error().filter(|_| comparison.verdict == Verdict::Accept && !untried.is_empty());
            let others = error.map(|error| other_faults::of(prober, case, error)).unwrap_or_default();
            let known = self.diagnosed().find(|(_, known)| {
                known.diagnosis.verdict == "accept" && others.iter().any(|fault| known.misses(fault))
            });
            drop(module);
            return known.map(|(label, _)| label.clone()).ok_or_else(|| rest.into());
        }
    }
}
