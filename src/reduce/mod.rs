//! Shrinks a divergence to one tiny case.
//!
//! A pass only proposes modules. The [`Problem`] owns the test, the cache, the budget and the order, in which fewer telling
//! instructions come first, then fewer bytes, then simpler ones, so that different inputs with one cause end as the same case.

mod bodies;
mod declarations;
mod simplify;
mod spirv;
#[cfg(test)]
mod tests;
mod wasm;

use std::collections::HashSet;
use std::hash::BuildHasher;

pub(crate) use self::wasm::telling_instructions;
use crate::case::{Case, Dialect};
use crate::oracle::Input;
use crate::wasm::{Feature, Features};

struct Problem<'a> {
    best: Vec<u8>,
    dialect: Dialect,
    keeps: &'a mut dyn FnMut(Input<'_>) -> bool,
    must_stop: &'a dyn Fn() -> bool,
    /// The hashes of the modules that lost the divergence.
    refuted: HashSet<u64>,
}

impl Problem<'_> {
    fn is_simpler(&self, candidate: &[u8]) -> bool {
        match self.dialect {
            Dialect::Wasm(_) => wasm::compare(candidate, &self.best).is_lt(),
            Dialect::Spirv(_) => (candidate.len(), candidate) < (self.best.len(), &self.best),
        }
    }

    /// Takes the candidate if it is simpler and keeps the divergence.
    fn attempt(&mut self, candidate: Vec<u8>) -> bool {
        let is_better = self.is_simpler(&candidate)
            && !(self.must_stop)()
            && self.refuted.insert(self.refuted.hasher().hash_one(&candidate))
            && (self.keeps)(Input { bytes: &candidate, dialect: self.dialect });
        if is_better {
            self.best = candidate;
        }
        is_better
    }

    /// Newest first, and never from under a feature that builds on it: few engines could be set to such a mix.
    fn drop_features(&mut self, mut features: Features) {
        use Feature::*;
        const BUILDS_ON: [(Feature, Feature); 5] = [
            (RelaxedSimd, Simd),
            (Gc, FunctionReferences),
            (FunctionReferences, ReferenceTypes),
            (Exceptions, ReferenceTypes),
            (ReferenceTypes, BulkMemory),
        ];
        let mut switch_to = |features: Features| {
            let is_kept =
                !(self.must_stop)() && (self.keeps)(Input { bytes: &self.best, dialect: Dialect::Wasm(features) });
            is_kept.then_some(features)
        };
        if !features.contains(Features::WASM1) {
            features = switch_to(features.with(MutableGlobal)).unwrap_or(features);
        }
        for feature in features.iter().rev().filter(|&feature| !Features::WASM1.has(feature)) {
            let is_foundation = BUILDS_ON.iter().any(|&(upper, lower)| lower == feature && features.has(upper));
            if !is_foundation {
                features = switch_to(features.without(feature)).unwrap_or(features);
            }
        }
        self.dialect = Dialect::Wasm(features);
    }
}

/// The simplest case it finds for which `keeps` holds, as it must for `case`. Once `must_stop`, the best so far.
pub(crate) fn reduce(case: &Case, keeps: &mut dyn FnMut(Input<'_>) -> bool, must_stop: &dyn Fn() -> bool) -> Case {
    let mut problem =
        Problem { best: case.bytes.clone(), dialect: case.dialect, keeps, must_stop, refuted: HashSet::new() };
    loop {
        let before = problem.best.clone();
        match case.dialect {
            Dialect::Wasm(_) => wasm::shrink(&mut problem),
            Dialect::Spirv(_) => spirv::shrink(&before, &mut |candidate| problem.attempt(candidate), must_stop),
        }
        if problem.best == before {
            break;
        }
    }
    if let Dialect::Wasm(features) = case.dialect {
        problem.drop_features(features);
    }
    let known_valid = case.known_valid.filter(|_| problem.best == case.bytes);
    Case { bytes: problem.best, dialect: problem.dialect, known_valid }
}
