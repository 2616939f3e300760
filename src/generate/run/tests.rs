use std::collections::BTreeSet;

use arbitrary::Unstructured;

use super::*;
use crate::edit::{self, Bodies, Node};
use crate::wasm::Validator;

fn modules(features: Features, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let mut input = vec![0; if seed % 16 == 0 { seed as usize / 16 } else { 4096 }];
        fastrand::Rng::with_seed(seed).fill(&mut input);
        module(&mut Choices::take_from(&mut Unstructured::new(&input)), features)
    })
}

fn runnable(fields: &str) -> Option<Runnable> {
    let bytes = wat::parse_str(format!("(module {fields})")).unwrap();
    assert!(is_runnable(&bytes, &mut Validator::new(Features::ALL)), "{fields}");
    Runnable::of(&bytes, Features::ALL)
}

fn run(code: &str) -> String {
    format!(r#"(func $run (export "run") (result i64) (local i32) {code} i64.const 1)"#)
}

#[test]
fn modules_and_their_twins_are_valid_and_nearly_all_predictable_under_any_features() {
    let mut too_long = 0;
    let fewer = Feature::ALL.iter().map(|&feature| (Features::ALL.without(feature), 60));
    for (features, count) in fewer.chain([Features::NONE, Features::WASM2, Features::ALL].map(|it| (it, 1000))) {
        for bytes in modules(features, count) {
            let text = || wasmprinter::print_bytes(&bytes).unwrap();
            Validator::new(features).validate(&bytes).map(drop).unwrap_or_else(|error| panic!("{error}\n{}", text()));
            let Some(Runnable { twin }) = Runnable::of(&bytes, features) else {
                too_long += 1;
                continue;
            };
            assert!(twin.is_none_or(|twin| Runnable::of(&twin, features).is_some_and(|it| it.twin.is_none())));
        }
    }
    assert!(too_long < 40, "{too_long} modules might run for too long");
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
    let twin = runnable(&run("i32.const 1 if br 0 block br 0 nop end drop else nop end")).unwrap().twin;
    assert_eq!(twin, wat::parse_str(run("i32.const 1 if br 0 else nop end")).ok());
}

#[test]
fn a_module_that_might_not_end_or_has_several_outcomes_is_not_run() {
    let count = "local.get 0 i32.const 1 i32.add local.tee 0 i32.const 3 i32.lt_u";
    for code in [
        format!("loop {count} br_if 0 end"),
        format!("loop {count} if br 1 end end"),
        "loop unreachable br 0 end".to_owned(),
    ] {
        assert!(runnable(&run(&code)).is_some(), "{code}");
    }
    let (flag, global) = ("global.get 0 i32.const 0 global.set 0", "(global (mut i32) i32.const 1)");
    assert!(runnable(&(run(&format!("loop {flag} br_if 0 end")) + global)).is_some());
    for fields in [
        run("loop br 0 end"),
        run(&format!("loop i32.const 1 global.set 0 {flag} br_if 0 end")) + global,
        run("loop i32.const 0 br_table 0 0 end"),
        run(&format!("loop i32.const 0 local.set 0 {count} br_if 0 end")),
        run(&format!("loop {} br_if 0 end", count.replace("const 1", "const 0"))),
        run(&format!("loop {count} if else br 1 end end")),
        run(&format!("{count} if loop br 0 end end")),
        run("loop try_table (catch_all 0) throw 0 end end") + "(tag)",
        run("call $run drop"),
        run("ref.func $run call_ref 0 drop"),
        run("i32.const 0 call_indirect (result i64) drop") + "(table 1 funcref) (elem (i32.const 0) $run)",
        run("") + "(func $start) (start $start)",
        run("") + "(memory 60000)",
        run("") + r#"(memory 1) (data (i32.const 65535) "ab")"#,
        run("i32.const 1 memory.grow drop") + "(memory 1)",
        run("f32.const 0 f32.const 0 f32.div i32.reinterpret_f32 drop"),
        run("i32.const -1 array.new_default $bytes drop") + "(type $bytes (array i8))",
    ] {
        assert!(runnable(&fields).is_none(), "{fields}");
    }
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
