use std::collections::BTreeSet;

use arbitrary::Unstructured;

use super::runnable::dead_ranges;
use super::*;
use crate::edit::{self, Bodies, Node};
use crate::interpret::{Bounds, Stop, Store};
use crate::wasm::Validator;

fn modules(features: Features, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let mut input = vec![0; if seed % 16 == 0 { seed as usize / 16 } else { 4096 }];
        fastrand::Rng::with_seed(seed).fill(&mut input);
        module(&mut Choices::take_from(&mut Unstructured::new(&input)), features)
    })
}

fn run(code: &str) -> String {
    format!(r#"(func $run (export "run") (result i64) (local i32) {code} i64.const 1)"#)
}

#[test]
fn modules_and_their_twins_are_valid_and_nearly_all_decided_under_any_features() {
    let mut too_long = 0;
    let fewer = Feature::ALL.iter().map(|&feature| (Features::ALL.without(feature), 60));
    for (features, count) in fewer.chain([Features::NONE, Features::WASM2, Features::ALL].map(|it| (it, 1000))) {
        for bytes in modules(features, count) {
            let text = || wasmprinter::print_bytes(&bytes).unwrap();
            Validator::new(features).validate(&bytes).map(drop).unwrap_or_else(|error| panic!("{error}\n{}", text()));
            let run = |bytes: &[u8]| Store::new(Bounds::PORTABLE).run(bytes);
            too_long += usize::from(matches!(run(&bytes), Err(Stop::Undecided(_))));
            if let Some(without) = twin(&bytes) {
                assert!(Validator::new(features).validate(&without).is_ok() && twin(&without).is_none());
                assert_eq!(run(&without), run(&bytes), "{}", text());
            }
        }
    }
    assert!(too_long < 40, "{too_long} modules are undecided");
}

#[test]
fn hard_instructions_occur_in_live_and_in_dead_code() {
    let (mut live, mut dead) = (BTreeSet::new(), BTreeSet::new());
    for bytes in modules(Features::ALL, 4000) {
        let module = edit::parse(&bytes, Bodies::Parsed);
        for code in (0..4).map(|body| module.code(body)) {
            let ranges = dead_ranges(code);
            for (at, op) in code.iter().filter_map(Node::op).enumerate() {
                if ranges.iter().any(|range| range.contains(&at)) { &mut dead } else { &mut live }.insert(op.name);
            }
        }
    }
    for name in "loop else br_if br_table select try_table catch throw return_call call_ref br_on_cast".split(' ') {
        assert!(live.contains(name) && dead.contains(name), "{name}");
    }
}

#[test]
fn the_twin_lacks_exactly_the_dead_code() {
    let twin = twin(&wat::parse_str(run("i32.const 1 if br 0 block br 0 nop end drop else nop end")).unwrap());
    assert_eq!(twin, wat::parse_str(run("i32.const 1 if br 0 else nop end")).ok());
}

#[test]
fn renaming_keeps_validity_and_leaves_nothing_to_run() {
    for (other, is_valid) in [("rUN", true), ("run", false)] {
        let bytes = wat::parse_str(run("") + &format!(r#"(export "{other}" (func 0))"#)).unwrap();
        let (renamed, mut validator) = (with_run_renamed(&bytes).unwrap(), Validator::new(Features::ALL));
        assert_eq!(validator.validate(&renamed).is_ok(), is_valid);
        assert!(!is_runnable(&renamed, &mut validator));
    }
}
