//! Shrinks the features of a reduced case, without changing why the module is valid or not.

use super::Problem;
use crate::edit;
use crate::format::Dialect;
use crate::oracle::{InHouse, Input};
use crate::wasm::{Feature, Features};

/// Newest first, and never from under a feature that builds on it: few engines could be set to such a mix.
fn fewest(mut features: Features, mut may_switch_to: impl FnMut(Features) -> bool) -> Features {
    for feature in features.iter().rev().filter(|&feature| !Features::WASM1.has(feature)) {
        let is_prerequisite = features.iter().any(|other| other.prerequisites().has(feature));
        if !is_prerequisite && may_switch_to(features.without(feature)) {
            features = features.without(feature);
        }
    }
    features
}

pub(super) fn shrink(problem: &mut Problem<'_>, mut features: Features) {
    let (bytes, must_stop, mut in_house) = (&problem.best, problem.must_stop, InHouse::default());
    let mut verdict = |features| {
        let validation = in_house.validate(Input { bytes, dialect: Dialect::Wasm(features) });
        (validation.class(), validation.wasm_error().map(|error| (error.rule(), error.to_string())))
    };
    if must_stop() {
        return;
    }
    let original = verdict(features);
    // Our verdict says nothing of what follows the first fault. An engine that lacks the check reads on, and must not
    // then refuse the module for a feature.
    let used = if original.0 == "valid" { Some(Features::NONE) } else { edit::used_features(bytes, must_stop) };
    let Some(used) = used.map(|used| used.intersection(features)) else { return };
    let mut keeps_reason =
        |features: Features| features.contains(used) && !must_stop() && verdict(features) == original;
    let mut keeps = |features| !must_stop() && (problem.keeps)(Input { bytes, dialect: Dialect::Wasm(features) });
    let standard = features.with(Feature::MutableGlobal);
    if standard != features && keeps_reason(standard) && keeps(standard) {
        features = standard;
    }
    // Most often one test settles it.
    let least = fewest(features, &mut keeps_reason);
    features = if least == features || keeps(least) {
        least
    } else {
        fewest(features, |fewer| fewer != least && keeps_reason(fewer) && keeps(fewer))
    };
    problem.dialect = Dialect::Wasm(features);
}
