use std::cell::Cell;

use super::*;
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::oracle::InHouse;

fn cases(generator: Generator, batches: u64) -> Vec<Case> {
    let choices = vec![FeatureChoice { most: Features::ALL, varies: false }];
    let plan = Plan::new(&[generator], choices, Vec::new(), 1, Shard::WHOLE).unwrap();
    (0..batches).flat_map(|number| plan.batch(number).cases).collect()
}

#[test]
fn any_refusal_shrinks_and_keeps_its_rule() {
    let mut in_house = InHouse::default();
    let mut sizes = Vec::new();
    for case in [cases(Generator::Mutate, 12), cases(Generator::DeadCode, 3)].concat() {
        let Some(rule) = in_house.validate(Input::of(&case)).rule() else { continue };
        let reduced = reduce(&case, &mut |input| in_house.validate(input).rule() == Some(rule), &|| false);
        assert_eq!(in_house.validate(Input::of(&reduced)).rule(), Some(rule));
        sizes.push(reduced.bytes.len());
    }
    sizes.sort();
    assert!(sizes.len() > 400 && sizes[sizes.len() / 2] <= 30 && sizes[sizes.len() - 1] <= 70, "{sizes:?}");
}

#[test]
fn a_valid_module_shrinks_to_what_is_asked_of_it_and_the_features_that_needs() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = crate::edit::parse(input.bytes, crate::edit::Bodies::Parsed);
        telling_instructions(&module).any(|op| op.name == "array.len")
            && in_house.validate(input).validity() == Some(true)
    };
    let inputs: Vec<Case> =
        cases(Generator::Tree, 3).into_iter().filter(|case| keeps(Input::of(case))).take(8).collect();
    let module = wat::parse_str("(module (func unreachable array.len unreachable))").unwrap();
    let expected = Case::wasm(module, "wasm1,bulk-memory,reference-types,function-references,gc".parse().unwrap());
    assert_eq!(inputs.iter().map(|case| reduce(case, &mut keeps, &|| false)).collect::<Vec<_>>(), vec![expected; 8]);
}

#[test]
fn a_block_that_is_needed_becomes_a_plain_one() {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        let module = crate::edit::parse(input.bytes, crate::edit::Bodies::Parsed);
        let has_deep_branch =
            |node: &crate::edit::Node| node.op().is_some_and(|op| op.name == "br") && node.children[0].value == 1;
        module.descendants().any(has_deep_branch) && in_house.validate(input).validity() == Some(true)
    };
    let module = |code: &str| wat::parse_str(format!("(module (func {code}))")).unwrap();
    for code in ["try catch_all br 1 end", "i32.const 0 if else br 1 end", "try br 1 delegate 0", "loop br 1 end"] {
        let reduced = reduce(&Case::wasm(module(code), Features::ALL), &mut keeps, &|| false);
        assert_eq!(reduced.bytes, module("block br 1 end"), "{code}");
    }
}

#[test]
fn when_stopped_it_has_its_best_so_far() {
    let case = cases(Generator::Smith, 1).remove(0);
    let (mut in_house, mut best, kept) = (InHouse::default(), Vec::new(), Cell::new(0));
    let mut keeps = |input: Input<'_>| {
        let is_kept = input.bytes.len() > case.bytes.len() / 4 && in_house.validate(input).validity() == Some(true);
        if is_kept {
            best = input.bytes.to_vec();
            kept.set(kept.get() + 1);
        }
        is_kept
    };
    let reduced = reduce(&case, &mut keeps, &|| kept.get() == 2);
    assert_eq!((kept.get(), reduced.bytes), (2, best));
}
