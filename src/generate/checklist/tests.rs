use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::generate::test_support::wasmparser_error;

const EDITIONS: [Features; 5] = [Features::WASM1, Features::WASM2, Features::WASM3, Features::BROWSER, Features::ALL];

/// Each draft, all of them, and the sets that lack a part of the standard.
fn unusual_sets() -> impl Iterator<Item = Features> {
    let lacking = ["lime1", "all,-floats", "all,-gc-types"].map(|list| list.parse().unwrap());
    Feature::DRAFTS.iter().map(|&draft| Features::ALL.with(draft)).chain([Features::KNOWN]).chain(lacking)
}

fn is_valid(probe: &Probe) -> bool {
    probe.case.known_valid == Some(true)
}

/// Fails with the first few probes for which `complain` has something to say.
fn assert_none(sets: impl IntoIterator<Item = Features>, complain: impl Fn(&Probe, Features) -> Option<String>) {
    let (mut complaints, mut kinds) = (Vec::new(), HashSet::new());
    for features in sets {
        for probe in probes(features) {
            if let Some(complaint) = complain(&probe, features).filter(|_| kinds.insert(probe.name())) {
                let hex: String = probe.case.bytes.iter().skip(8).map(|byte| format!("{byte:02x}")).collect();
                complaints.push(format!("{features} {}: {complaint}: {hex}", probe.name()));
            }
        }
    }
    assert!(
        complaints.is_empty(),
        "{} kinds:\n{}",
        complaints.len(),
        complaints[..complaints.len().min(60)].join("\n")
    );
}

#[test]
fn our_validator_gives_each_probe_its_verdict_and_rule() {
    let all_but_one = Feature::ALL.iter().map(|&feature| Features::ALL.without(feature));
    assert_none(EDITIONS.into_iter().rev().chain(all_but_one).chain(unusual_sets()), |probe, features| {
        match Validator::new(features).validate(&probe.case.bytes) {
            Ok(_) => (!is_valid(probe)).then(|| "accepted".to_owned()),
            Err(error) => {
                (is_valid(probe) || error.broken_rule() != probe.rule).then(|| format!("{}: {error}", error.rule()))
            }
        }
    });
}

#[test]
fn wasmparser_gives_each_probe_its_verdict() {
    assert_none(EDITIONS.into_iter().rev().chain(unusual_sets()), |probe, features| {
        let error = wasmparser_error(&probe.case.bytes, features);
        (error.is_none() != is_valid(probe)).then(|| format!("{error:?}"))
    });
}

#[test]
fn a_live_probe_has_no_dead_code_and_a_dead_one_has() {
    assert_none([Features::KNOWN], |probe, features| {
        let mut validator = Validator::new(features);
        let is_dead = validator.validate(&probe.case.bytes).is_err_and(|error| error.in_dead_code());
        let dead: Vec<_> = validator.dead_ops().iter().collect();
        let is_wrong = match probe.dead {
            true => dead.is_empty() && !is_dead && probe.rule.kind() != crate::wasm::ErrorKind::Malformed,
            false => dead.iter().any(|op| !op.class.closes_block() && !op.class.divides_block()),
        };
        is_wrong.then(|| format!("{} dead instructions", dead.len()))
    });
}

#[test]
fn every_rule_is_broken_and_every_instruction_is_used_live_and_dead() {
    let all = [Features::ALL, Features::KNOWN, Features::WASM1].map(probes).concat();
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Limit) {
        assert!(all.iter().any(|probe| probe.rule == rule && !is_valid(probe)), "{rule:?}");
    }
    let used: HashSet<_> =
        all.iter().filter(|probe| is_valid(probe)).filter_map(|probe| Some((probe.op?.id, probe.dead))).collect();
    assert_eq!(used.len(), 2 * ops::COUNT);
}

#[test]
fn each_feature_that_is_off_is_probed() {
    for &feature in Feature::ALL {
        let mut validator = Validator::new(Features::ALL.without(feature));
        let lacks = |probe: &Probe| {
            validator.validate(&probe.case.bytes).is_err_and(|error| error.missing_feature() == Some(feature))
        };
        assert!(probes(Features::ALL.without(feature)).iter().any(lacks), "{feature}");
    }
}

#[test]
fn the_list_is_small_has_no_duplicates_and_begins_with_every_class_of_check() {
    let all = probes(Features::ALL);
    assert_eq!(all.iter().map(|probe| &probe.case.bytes).collect::<HashSet<_>>().len(), all.len());
    let class = |probe: &Probe| (probe.rule, probe.dead, is_valid(probe), probe.op.map(|op| discriminant(&op.class)));
    let classes = all.iter().map(class).collect::<HashSet<_>>().len();
    assert_eq!(all[..classes].iter().map(class).collect::<HashSet<_>>().len(), classes);
    assert!(all.len() <= 23_000 && classes <= 1_750, "{} probes in {classes} classes", all.len());
}
