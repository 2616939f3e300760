//! Finds what an outdated case must say today.
//!
//! The first release let later encodings and rules into `wasm1` and `wasm2`, called every use of a feature that is off
//! invalid, and could drop a feature that a malformed case needs. Only those changes excuse an assertion.

use crate::corpus::Assertion;
use crate::corpus::script::{AssertedModule, Script};
use crate::format::Dialect;
use crate::oracle::{InHouse, Input, OUR_NAME, Validation};
use crate::wasm::rule::Rule;
use crate::wasm::{Feature, Features, Validator};

/// What changes in a case.
#[derive(Debug)]
pub(crate) struct Migration {
    pub reason: String,
    pub features: Option<Features>,
    pub assertion: Option<Assertion>,
    /// The in-house verdict on the migrated case.
    pub ours: Validation,
}

/// Whether the first release may have written this case, with the assertion that it still has.
pub(super) fn is_of_first_release(script: &Script) -> bool {
    let (Some(header), [AssertedModule { assertion, .. }]) = (&script.header, &script.modules[..]) else {
        return false;
    };
    let is_as_written = match header.oracles.get(OUR_NAME) {
        Some(recorded) => recorded.verdict == assertion.verdict(),
        None => !header.signature.is_empty(),
    };
    is_as_written && header.severity.is_none() && !header.diverges.contains_key(OUR_NAME)
}

/// Makes an outdated case say what it must today, in memory.
pub(crate) fn migrate(script: &mut Script) -> Option<Migration> {
    let (true, Some(header), [module]) = (is_of_first_release(script), &mut script.header, &mut script.modules[..])
    else {
        return None;
    };
    let recorded = header.features?;
    // Some engines cannot be set to a feature without those that it builds on, which that release could leave out.
    let coherent = least_features(recorded, Features::is_coherent)?;
    let under =
        |features| InHouse::default().validate(Input { bytes: &module.bytes, dialect: Dialect::Wasm(features) });
    let (before, ours) = (under(recorded), under(coherent));
    let is_widened = coherent != recorded && (before.class(), before.rule()) == (ours.class(), ours.rule());
    let widened = is_widened.then_some(coherent);
    let migration = match Migration::of(module, widened.unwrap_or(recorded), header.rule.as_deref()) {
        Some(migration) => Migration { features: migration.features.or(widened), ..migration },
        None if is_widened && ours.class() == module.assertion.class() => {
            let reason = "its features lack one that another builds on".to_owned();
            Migration { reason, features: widened, assertion: None, ours }
        }
        None => return None,
    };
    header.features = migration.features.or(header.features);
    if let Some(assertion) = &migration.assertion {
        module.assertion = assertion.clone();
    }
    Some(migration)
}

/// Whether an engine with these features may accept the module as well as refuse it.
pub(super) fn editions_differ(module: &[u8], dialect: Dialect, ours: &Validation) -> bool {
    let Dialect::Wasm(features) = dialect else { return false };
    let mut validator = Validator::new(features);
    match ours.wasm_error() {
        Some(error) => matches!(validator.later_edition(module, error), Some((_, Ok(())))),
        None => validator.validate(module).is_ok() && validator.disputed().is_some(),
    }
}

impl Migration {
    /// For a case of the first release. None if it is right as it stands, or wrong for another reason.
    fn of(module: &AssertedModule, features: Features, recorded_rule: Option<&str>) -> Option<Migration> {
        let AssertedModule { bytes, assertion, .. } = module;
        let mut in_house = InHouse::default();
        let mut under = |features| in_house.validate(Input { bytes, dialect: Dialect::Wasm(features) });
        let now = under(features);
        let error = now.wasm_error().filter(|_| now.validity() == Some(false))?;
        let (is_same_class, lacks_feature) = (now.class() == assertion.class(), error.missing_feature().is_some());
        let is_malformed = matches!(assertion, Assertion::Malformed(_));
        // Then any other fault of the encoding is what the case is about.
        let is_masked = is_malformed && lacks_feature;
        if *assertion == Assertion::Valid && !editions_differ(bytes, Dialect::Wasm(features), &now)
            || is_same_class && !is_masked && recorded_rule.is_none_or(|rule| now.rule() == Some(rule))
        {
            return None;
        }
        let holds = |ours: &Validation| {
            let lacks_none = ours.wasm_error().is_none_or(|error| error.missing_feature().is_none());
            let is_same_rule = recorded_rule.is_none_or(|rule| ours.rule().is_none_or(|now| now == rule));
            ours.class() == assertion.class() && lacks_none && (is_masked || is_same_rule)
        };
        if let Some(wider) = least_features(features, |features| holds(&under(features))) {
            let added: Vec<&str> = wider.iter().filter(|&feature| !features.has(feature)).map(Feature::name).collect();
            let ours = under(wider);
            let is_other_rule = recorded_rule.is_some_and(|rule| ours.rule().is_some_and(|now| now != rule));
            return (wider != features).then(|| Migration {
                reason: format!("its assertion also needs the features {}", added.join(",")),
                features: Some(wider),
                assertion: is_other_rule.then(|| Assertion::of(ours.wasm_error())),
                ours,
            });
        }
        let is_reclassed =
            !is_malformed && !is_same_class && (lacks_feature || error.broken_rule() == Rule::MemargFlags);
        (is_reclassed || *assertion == Assertion::Valid).then(|| Migration {
            reason: format!("under its features the module is {}, not {}", now.class(), assertion.class()),
            features: None,
            assertion: Some(Assertion::of(Some(error))),
            ours: now.clone(),
        })
    }
}

/// `base` and as few more as `holds` needs, with their prerequisites. Where either of two would do, the older one stays.
fn least_features(base: Features, mut holds: impl FnMut(Features) -> bool) -> Option<Features> {
    let mut kept = Some(Features::ALL).filter(|&all| holds(all))?;
    for feature in Features::ALL.iter().rev().filter(|&feature| !base.has(feature)) {
        let is_built_on = kept.iter().any(|other| !base.has(other) && other.prerequisites().has(feature));
        if !is_built_on && holds(kept.without(feature)) {
            kept = kept.without(feature);
        }
    }
    Some(kept)
}
