//! Reducing every divergence that only reduction can place would take all of a run's time.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::known::Label;
use super::scope::Site;
use super::subtyping::Relation;
use super::wording::Wording;
use super::{Divergence, LARGEST_TO_EDIT, constructs, threshold};
use crate::edit::{self, Bodies};
use crate::oracle::Verdict;

/// So many divergences that look alike are always investigated.
const ALWAYS: u64 = 3;

/// The same for divergences that look alike without any experiment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of_parts(parts: impl Hash) -> Fingerprint {
        let mut hasher = DefaultHasher::new();
        parts.hash(&mut hasher);
        Fingerprint(hasher.finish())
    }

    pub fn of(family: &str, Divergence { case, comparison }: &Divergence) -> Fingerprint {
        let mut hasher = DefaultHasher::new();
        (family, comparison.verdict.word(), Wording::of(comparison), comparison.ours.rule()).hash(&mut hasher);
        Divergence::named_cause_of(comparison).map(|cause| cause.to_string()).hash(&mut hasher);
        threshold::likely_dimension(&case.bytes).hash(&mut hasher);
        if let (Verdict::Accept, Some(error)) = (&comparison.verdict, comparison.ours.wasm_error()) {
            let relation = error.unmatched_types().map(|(one, other)| Relation::between(one, other));
            (Site::of_fault(error).family, error.in_dead_code(), relation).hash(&mut hasher);
        } else if case.bytes.len() <= LARGEST_TO_EDIT {
            // A module with little in it is most likely about that little, and an engine's message may say nothing.
            let module = edit::parse(&case.bytes, Bodies::Parsed);
            let topics: BTreeSet<&str> = constructs::instructions(&module).iter().map(|site| site.topic).collect();
            let sections = constructs::sections(&module);
            module.descendants().find_map(constructs::needless).hash(&mut hasher);
            (Some(&topics).filter(|it| it.len() <= 1), Some(sections).filter(|it| it.len() <= 1 && topics.is_empty()))
                .hash(&mut hasher);
        }
        Fingerprint(hasher.finish())
    }
}

/// For each fingerprint, the known cause that it last led to, and how often it has been seen since the first time.
#[derive(Default)]
pub(super) struct Backoff(HashMap<Fingerprint, (Label, u64)>);

impl Backoff {
    pub fn led_to(&mut self, fingerprint: Fingerprint, label: &Label) {
        self.0.entry(fingerprint).and_modify(|(last, _)| *last = label.clone()).or_insert_with(|| (label.clone(), 1));
    }

    /// The cause to put a divergence down to, unless it is its turn to be investigated: the 4th, 9th, 16th and so on
    /// are, since another cause may look the same.
    pub fn skip(&mut self, fingerprint: Fingerprint) -> Option<Label> {
        let (label, sightings) = self.0.get_mut(&fingerprint)?;
        *sightings += 1;
        (*sightings > ALWAYS && sightings.isqrt().pow(2) != *sightings).then(|| label.clone())
    }
}
