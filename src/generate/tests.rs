//! What every generator promises.

use std::collections::HashSet;

use super::test_support::{assert_valid, random_bytes, random_features, wasmparser_error};
use super::*;
use crate::edit::{self, Bodies};
use crate::format::Dialect;
use crate::wasm::ops::{self, OpSet};
use crate::wasm::rule::Rule;
use crate::wasm::{Feature, Features, Validator};

const VARIED: FeatureChoice = FeatureChoice { most: Features::ALL, varies: true };

fn plan(generators: &[Generator], shard: &str) -> Plan {
    Plan::new(generators, VARIED, Vec::new(), 1, shard.parse().unwrap()).unwrap()
}

fn cases(generators: &[Generator], batches: u64) -> impl Iterator<Item = (Case, Features)> {
    let plan = plan(generators, "1/1");
    (0..batches).flat_map(move |number| plan.batch(plan.leading_batches() + number).cases).map(|case| {
        let Dialect::Wasm(features) = case.dialect else { panic!("not Wasm") };
        (case, features)
    })
}

fn is_valid(bytes: &[u8], features: Features) -> bool {
    Validator::new(features).validate(bytes).is_ok()
}

#[test]
fn what_is_valid_by_construction_is_valid_for_us_and_for_wasmparser() {
    let known = cases(&[Generator::DeadCode], 200)
        .chain(cases(&[Generator::Laws], 60))
        .filter(|(case, _)| case.known_valid.is_some());
    let checked = known.inspect(|(case, features)| assert_valid(&case.bytes, *features));
    assert!(checked.count() > 8000);
}

/// Cases of every random generator under 1.0, under 2.0 and under any subset of the features, in equal parts.
fn cases_with_few_features(rounds: usize) -> impl Iterator<Item = (Case, Features)> {
    let mut rng = fastrand::Rng::with_seed(4);
    (0..rounds).flat_map(move |round| {
        let most = [Features::WASM1, Features::WASM2, random_features(&mut rng)][round % 3];
        let mut made = Vec::new();
        for generator in [Generator::DeadCode, Generator::Mutate, Generator::Laws, Generator::Tree, Generator::Smith] {
            let input = random_bytes(&mut rng, generator.input_length());
            generator.generate(&input, FeatureChoice { most, varies: false }, &[], &mut made);
        }
        made.into_iter().map(move |case| (case, most))
    })
}

#[test]
fn what_is_valid_by_construction_is_valid_with_few_features() {
    let known = cases_with_few_features(600).filter(|(case, _)| case.known_valid.is_some());
    assert!(known.inspect(|(case, features)| assert_valid(&case.bytes, *features)).count() > 20_000);
}

#[test]
fn wasmparser_differs_from_an_edition_only_where_today_s_rules_do() {
    let (mut validator, mut reasons) = (Validator::default(), HashSet::new());
    for (case, features) in cases_with_few_features(1500) {
        validator.set_features(features);
        let exact = validator.validate(&case.bytes).map(drop);
        let later = exact.as_ref().err().and_then(|error| validator.later_edition(&case.bytes, error));
        let (reason, verdict) = later.unwrap_or(("", exact));
        let theirs = wasmparser_error(&case.bytes, features);
        // The reason is that of the first such rule, and a disputed one may follow.
        let has_defined_global = theirs.as_ref().is_some_and(|it| it.contains("global.get of locally defined global"));
        let is_disputed =
            verdict.is_ok() && !reason.is_empty() && (!reason.starts_with("editions differ") || has_defined_global);
        let is_over_limit = verdict.as_ref().is_err_and(|error| error.kind() == crate::wasm::ErrorKind::OverLimit);
        let agree = verdict.is_ok() == theirs.is_none() || is_over_limit;
        assert!(agree || is_disputed, "{features}: {verdict:?}, but {theirs:?}: {:02x?}", case.bytes);
        reasons.extend((verdict.is_ok() && reason.starts_with("editions differ")).then_some(reason));
    }
    assert!(reasons.len() >= 4, "{reasons:?}");
}

/// Cases of every random generator and of the sweep under just these features.
fn cases_under(most: Features, batches: u64) -> impl Iterator<Item = Case> {
    use Generator::*;
    let choice = FeatureChoice { most, varies: false };
    let plan = Plan::new(&[DeadCode, Mutate, Laws, Smith, Sweep], choice, Vec::new(), 1, Shard::WHOLE).unwrap();
    (0..batches).flat_map(move |number| plan.batch(number).cases)
}

#[test]
fn wasmparser_agrees_on_the_drafts_and_on_parts_of_the_standard() {
    let parts = ["lime1", "all,-floats", "all,-gc-types", "wasm2,-floats,-gc-types"].map(|list| list.parse().unwrap());
    let mut complaints = std::collections::BTreeMap::new();
    for features in Feature::DRAFTS.iter().map(|&it| Features::ALL.with(it)).chain([Features::KNOWN]).chain(parts) {
        let mut validator = Validator::new(features);
        for Case { bytes, known_valid, .. } in cases_under(features, 200) {
            assert_eq!(edit::parse(&bytes, Bodies::Parsed).encode(), bytes);
            let ours = validator.validate(&bytes).map(drop);
            let (reason, later) = match &ours {
                Ok(()) => (validator.disputed(), Ok(())),
                Err(error) => {
                    validator.later_edition(&bytes, error).map_or((None, ours.clone()), |it| (Some(it.0), it.1))
                }
            };
            let theirs = wasmparser_error(&bytes, features);
            let agree = later.is_ok() == theirs.is_none() || (later.is_ok() && reason.is_some());
            if !agree || (known_valid == Some(true) && ours.is_err()) {
                let ours = ours.map_err(|error| error.message());
                complaints.insert(
                    format!("{features}: {ours:?}, {:.50?}", theirs.unwrap_or_default()),
                    format!("{bytes:02x?}"),
                );
            }
        }
    }
    assert!(complaints.is_empty(), "{:#?}", complaints.iter().take(20).collect::<Vec<_>>());
}

#[test]
fn the_drafts_rules_are_broken_and_their_instructions_stand_in_valid_code_live_and_dead() {
    let (mut validator, mut rules, mut used) = (Validator::new(Features::KNOWN), HashSet::new(), HashSet::new());
    for case in cases_under(Features::KNOWN, 900) {
        match validator.validate(&case.bytes).map(drop) {
            Err(error) => _ = rules.insert(error.broken_rule()),
            Ok(()) => {
                let module = edit::parse(&case.bytes, Bodies::Parsed);
                used.extend(
                    module
                        .descendants()
                        .filter_map(edit::Node::op)
                        .map(|op| (op.id, validator.dead_ops().contains(op))),
                );
            }
        }
    }
    let unbroken: Vec<_> = Rule::ALL.iter().filter(|rule| rule.is_of_draft() && !rules.contains(rule)).collect();
    let wanted = ops::DRAFTS.iter().flat_map(|op| [(op, false), (op, true)]);
    let unused: Vec<_> =
        wanted.filter(|(op, dead)| !used.contains(&(op.id, *dead))).map(|(op, dead)| (op.name, dead)).collect();
    assert!(unbroken.is_empty() && unused.is_empty(), "{unbroken:?} {unused:?}");
}

#[test]
fn decoding_alone_finds_every_malformed_module() {
    let mut validator = Validator::default();
    for (case, features) in cases_with_few_features(300) {
        validator.set_features(features);
        let error = validator.validate(&case.bytes).err();
        let is_malformed = error.is_some_and(|error| error.kind() == crate::wasm::ErrorKind::Malformed);
        assert_eq!(validator.decode(&case.bytes).is_err(), is_malformed, "{features}: {:02x?}", case.bytes);
    }
}

#[test]
fn the_fast_path_and_the_rules_agree() {
    let (mut validator, mut bodies) = (Validator::default(), 0);
    for (case, features) in cases(&[], 600).chain(cases(&[Generator::Smith], 10)).chain(cases_with_few_features(150)) {
        validator.set_features(features);
        // With a fault outside the bodies, they may name what the validator has not declared.
        if validator.validate(&case.bytes).is_err_and(|error| error.function().is_none()) {
            continue;
        }
        for [fast, slow] in crate::wasm::body::both_ways(validator.context(), &case.bytes) {
            assert_eq!(fast, slow, "{features}: {:02x?}", case.bytes);
            bodies += 1;
        }
    }
    assert!(bodies > 30_000, "{bodies}");
}

#[test]
fn one_more_feature_keeps_a_valid_module_valid() {
    for (case, features) in cases(&[Generator::DeadCode, Generator::Mutate], 200) {
        if is_valid(&case.bytes, features) {
            for feature in Features::ALL.iter().filter(|&feature| !features.has(feature)) {
                assert!(is_valid(&case.bytes, features.with(feature)), "{features} and {feature}: {:02x?}", case.bytes);
            }
        }
    }
}

#[test]
fn near_misses_fall_on_both_sides() {
    for generator in [Generator::DeadCode, Generator::Mutate] {
        let accepted = cases(&[generator], 100).filter(|(case, features)| is_valid(&case.bytes, *features)).count();
        assert!((1600..=4800).contains(&accepted), "{generator:?}: {accepted} of 6400");
    }
}

#[test]
fn the_default_mix_breaks_every_rule_and_puts_every_instruction_in_dead_code() {
    let (mut validator, mut rules, mut dead) = (Validator::default(), HashSet::from([Rule::Limit]), OpSet::default());
    for (case, features) in cases(&[], 3000) {
        validator.set_features(features);
        rules.extend(validator.validate(&case.bytes).err().map(|error| error.broken_rule()));
        dead.merge(validator.dead_ops());
    }
    assert_eq!(
        Rule::ALL.iter().filter(|rule| !rule.is_of_draft() && !rules.contains(rule)).collect::<Vec<_>>(),
        [] as [&Rule; 0]
    );
    assert_eq!(ops::ALL.iter().filter(|op| !dead.contains(op)).map(|op| op.name).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn any_module_survives_editing_unchanged() {
    for (case, _) in cases(&[], 300) {
        for bodies in [Bodies::Parsed, Bodies::Raw] {
            assert_eq!(edit::parse(&case.bytes, bodies).encode(), case.bytes);
        }
    }
}

#[test]
fn every_use_stays_valid_with_its_index_at_a_threshold() {
    use crate::edit::size::{Dimension, Quantity, Sizes};
    let mut moved = HashSet::new();
    for (seed, dimension) in
        uses::each(Features::ALL).flat_map(|it| Dimension::ALL.iter().map(move |&d| (it.clone(), d)))
    {
        let Some(module) = dimension.grow(seed.clone(), 60, &mut |bound| bound.saturating_sub(1)) else { continue };
        assert_valid(&module, Features::ALL);
        assert!(
            Sizes::of(&module).get(dimension) >= 60 || dimension.quantity() == Quantity::Bytes,
            "{dimension:?}: {module:02x?}"
        );
        if let Quantity::Index(_) = dimension.quantity() {
            let names_it = |node: &&edit::Node| node.descendants().any(|it| Dimension::of_index(it) == Some(dimension));
            moved.extend(
                seed.descendants()
                    .filter(names_it)
                    .filter_map(edit::Node::op)
                    .map(|op| std::mem::discriminant(&op.class)),
            );
        }
    }
    let has_index =
        |op: &&'static ops::Op| edit::code::instruction(op).descendants().any(|node| node.space().is_some());
    let missing: Vec<_> = ops::ALL
        .iter()
        .filter(has_index)
        .filter(|op| !moved.contains(&std::mem::discriminant(&op.class)))
        .map(|op| op.name)
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn any_input_ends() {
    for generator in <Generator as clap::ValueEnum>::value_variants()
        .iter()
        .filter(|&&generator| !matches!(generator, Generator::Sweep | Generator::Checklist))
    {
        let mut made = Vec::new();
        for input in [&[][..], &[0; 512], &[1; 512], &[0xff; 512], &[7; 3]] {
            generator.generate(input, VARIED, &[], &mut made);
        }
        assert!(!made.is_empty(), "{generator:?}");
    }
}

#[test]
fn the_shards_of_a_sweep_cover_it_once() {
    let modules = |shard: &str| {
        let plan = plan(&[Generator::Sweep], shard);
        let cases = plan.sweep_cases(1).unwrap();
        assert_eq!(plan.sweep_reach(cases / BATCH as u64).unwrap().0, Some(1));
        assert_eq!(plan.sweep_reach(cases / BATCH as u64 - 1).unwrap().0, Some(0));
        (0..cases / BATCH as u64).flat_map(|number| plan.batch(number).cases).map(|case| case.bytes).collect::<Vec<_>>()
    };
    let (mut whole, mut parts) = (modules("1/1"), ["1/3", "2/3", "3/3"].map(modules).concat());
    whole.sort();
    parts.sort();
    assert_eq!(whole, parts);
    assert!(whole.len() > 2000 && whole.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn the_sweep_works_with_few_features() {
    for features in [Features::NONE, Features::WASM1, Features::WASM2, Features::WASM3] {
        let sweep = sweep::Sweep::new(features);
        let verdicts = |cases: std::ops::Range<u64>| {
            cases.map(|nth| is_valid(&sweep.case(nth).bytes, features)).collect::<HashSet<_>>()
        };
        assert_eq!(verdicts(0..sweep.total(0)), HashSet::from([true]));
        assert_eq!(verdicts(sweep.total(1)..sweep.total(1) + 5000), HashSet::from([true, false]));
    }
}

/// Whoever changes a generator updates its number. Nothing else may, or a seed in a log would mean other modules.
#[test]
fn a_seed_gives_the_same_modules_with_any_compiler() {
    let hashes = [Generator::DeadCode, Generator::Mutate, Generator::Laws, Generator::Tree].map(|generator| {
        let bytes: Vec<u8> = cases(&[generator], 1).take(4).flat_map(|(case, _)| case.bytes).collect();
        crate::hash::stable_hash(&bytes)
    });
    assert_eq!(hashes, [40700312650777904, 6356201776890810540, 12501049122951629672, 8918752425089099812]);
}

#[test]
fn the_checklist_comes_first_and_its_shards_cover_it() {
    let choice = FeatureChoice { most: Features::WASM1, varies: true };
    let plan = |generators: &[Generator], shard: &str| {
        Plan::new(generators, choice, Vec::new(), 1, shard.parse().unwrap()).unwrap()
    };
    let leading = |plan: Plan| -> Vec<_> {
        let cases = (0..plan.leading_batches()).flat_map(|number| plan.batch(number).cases);
        cases.map(|case| (case.dialect, case.bytes)).collect()
    };
    let (mix, alone) = (plan(&[], "1/1"), plan(&[Generator::Checklist], "1/1"));
    assert_eq!((mix.total_batches(), alone.total_batches()), (None, Some(mix.leading_batches())));
    assert_ne!(mix.batch(mix.leading_batches()).generator, Generator::Checklist);
    let (whole, parts) = (leading(mix), ["1/2", "2/2"].map(|shard| leading(plan(&[], shard))).concat());
    assert_eq!(whole.len(), checklist::probes(choice.most).len());
    assert_eq!(parts.len(), whole.len());
    assert!(HashSet::<_>::from_iter(whole) == HashSet::from_iter(parts));
}
