//! The causes that are known, from the corpus and from the run so far.

use std::collections::{BTreeMap, HashMap};

use super::StoredCase;
use super::diagnosis::{Blame, Diagnosis, INSTRUCTIONS, OPERAND_OF, RESULT_OF, as_live, rejected_code};
use super::words::essential_families;

/// How often a clue that does not settle the cause is reduced to a known one before that is believed.
const DOUBTS: u64 = 4;

#[derive(Clone, Default)]
pub(crate) struct Hits {
    pub by_signature: BTreeMap<String, u64>,
    /// By `oracle: reason`.
    pub by_class: BTreeMap<String, u64>,
    pub unconfirmed: u64,
}

/// A cause that lies in certain instructions. It may explain any divergence with its clue that has them all.
struct Pattern {
    /// The clues begin with this.
    clue: String,
    families: Vec<String>,
    signature: String,
}

/// What reducing a divergence with some clue led to last.
struct Precedent {
    /// None if a fresh oracle did not repeat it.
    signature: Option<String>,
    sightings: u64,
}

#[derive(Default)]
pub(super) struct Knowledge {
    /// Each with the declared class that it falls in, if it is not in the corpus.
    signatures: HashMap<String, Option<String>>,
    patterns: Vec<Pattern>,
    precedents: HashMap<String, Precedent>,
    pub hits: Hits,
}

impl Knowledge {
    pub fn new(cases: Vec<StoredCase>) -> Knowledge {
        let mut knowledge = Knowledge::default();
        for case in cases {
            let mut parts = case.signature.splitn(3, '/');
            let (oracle, verdict) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
            knowledge.add(&case.signature, None, &format!("{oracle}/{verdict}/{}", rejected_code(&case.message)));
        }
        knowledge
    }

    fn add(&mut self, signature: &str, class: Option<String>, clue: &str) {
        self.signatures.entry(signature.to_owned()).or_insert(class);
        let Some((before, families)) =
            [INSTRUCTIONS, RESULT_OF, OPERAND_OF].iter().find_map(|mark| signature.split_once(mark))
        else {
            return;
        };
        // An instruction that an engine mistypes in live code may show anywhere, and one in dead code only there.
        let clue = if before.contains("/accept/") { before.trim_end_matches("live/") } else { clue };
        if !self.patterns.iter().any(|pattern| pattern.clue == clue && pattern.signature == signature) {
            let families =
                families.split('/').take(1).flat_map(|families| families.split('+')).map(str::to_owned).collect();
            self.patterns.push(Pattern { clue: clue.to_owned(), families, signature: signature.to_owned() });
        }
    }

    pub fn count(&mut self, signature: &str) {
        match self.signatures.get(signature).cloned().flatten() {
            Some(class) => self.count_class(class),
            None => *self.hits.by_signature.entry(signature.to_owned()).or_default() += 1,
        }
    }

    pub fn count_class(&mut self, class: String) {
        *self.hits.by_class.entry(class).or_default() += 1;
    }

    /// A rule that an engine does not check in live code it does not check in dead code either.
    fn known_as(&self, signature: &str) -> Option<String> {
        [signature.to_owned(), as_live(signature)].into_iter().find(|known| self.signatures.contains_key(known))
    }

    /// Whether the diagnosis alone settles the cause as a known one, which is then counted.
    pub fn recognise(&mut self, diagnosis: &Diagnosis) -> bool {
        let clue = diagnosis.clue();
        let precedent = || self.precedents.get(&clue).filter(|_| diagnosis.blame == Blame::LongForm)?.signature.clone();
        let known = self.known_as(&clue).or_else(precedent);
        known.filter(|_| diagnosis.blame != Blame::Instructions).inspect(|signature| self.count(signature)).is_some()
    }

    /// A known cause whose instructions the module has: its signature, and those.
    pub fn pattern_in(&self, diagnosis: &Diagnosis, module: &[u8]) -> Option<(String, Vec<String>)> {
        let clue =
            Some(diagnosis.clue()).filter(|_| matches!(diagnosis.blame, Blame::Instructions | Blame::Producer(_)))?;
        let present = essential_families(module);
        let has_all = |pattern: &&Pattern| pattern.families.iter().all(|family| present.contains(family.as_str()));
        let pattern = self.patterns.iter().filter(|pattern| clue.starts_with(&pattern.clue)).find(has_all)?;
        Some((pattern.signature.clone(), pattern.families.clone()))
    }

    /// Whether to reduce a divergence that was not recognised. A clue that keeps leading to nothing new is followed
    /// ever more rarely, but never given up: another cause may share it.
    pub fn is_worth_reducing(&mut self, diagnosis: &Diagnosis) -> bool {
        if self.recognise(diagnosis) {
            return false;
        }
        let Some(precedent) = self.precedents.get_mut(&diagnosis.clue()) else { return true };
        precedent.sightings += 1;
        if precedent.sightings < DOUBTS || precedent.sightings.isqrt().pow(2) == precedent.sightings {
            return true;
        }
        match precedent.signature.clone() {
            Some(signature) => self.count(&signature),
            None => self.hits.unconfirmed += 1,
        }
        false
    }

    fn set_precedent(&mut self, diagnosis: &Diagnosis, signature: Option<String>) -> &mut Precedent {
        let precedent = self.precedents.entry(diagnosis.clue()).or_insert(Precedent { signature: None, sightings: 0 });
        precedent.signature = signature;
        precedent
    }

    /// Whether a reduced divergence has a known cause or is in a declared class, and so is only counted.
    pub fn explains(&mut self, diagnosis: &Diagnosis, signature: &str, class: Option<String>) -> bool {
        let Some(known) = self.known_as(signature).or(class.as_ref().map(|_| signature.to_owned())) else {
            return false;
        };
        self.add(&known, class, &diagnosis.clue());
        self.count(&known);
        self.set_precedent(diagnosis, Some(known));
        true
    }

    pub fn learn(&mut self, diagnosis: &Diagnosis, signature: &str) {
        self.add(signature, None, &diagnosis.clue());
        self.set_precedent(diagnosis, Some(signature.to_owned())).sightings = 0;
    }

    pub fn count_unconfirmed(&mut self, diagnosis: &Diagnosis) {
        self.hits.unconfirmed += 1;
        self.set_precedent(diagnosis, None);
    }
}
