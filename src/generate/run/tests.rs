use std::collections::{BTreeSet, HashSet};

use super::runnable::dead_ranges;
use super::*;
use crate::edit::{self, Bodies, Node};
use crate::generate::test_support::random_bytes;
use crate::interpret::Stop;
use crate::wasm::module::section;
use crate::wasm::{Feature, Validator, ops};

fn modules(features: Features, count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(move |seed| {
        let length = if seed % 16 == 0 { seed as usize / 16 } else { CHOICES };
        let input = random_bytes(&mut fastrand::Rng::with_seed(seed), length);
        generate(&mut Choices::new(&input), features).unwrap_or_else(|| panic!("seed {seed} under {features}")).bytes
    })
}

fn run(code: &str) -> String {
    format!(r#"(func $run (export "run") (result i64) (local i32) {code} i64.const 1)"#)
}

#[track_caller]
fn outcome(bytes: &[u8], features: Features) -> Result<i64, Stop> {
    let text = || wasmprinter::print_bytes(bytes).unwrap();
    Validator::new(features).validate(bytes).map(drop).unwrap_or_else(|error| panic!("{error}\n{}", text()));
    Store::new(Bounds::PORTABLE).run(bytes)
}

/// The names of the instructions that are executed and of those in dead code, and how many live ones are executed of all.
#[derive(Default)]
struct Reach {
    executed: BTreeSet<&'static str>,
    dead: BTreeSet<&'static str>,
    counts: [usize; 2],
}

impl Reach {
    fn add(&mut self, bytes: &[u8]) {
        let (module, mut store) = (edit::parse(bytes, Bodies::Parsed), Store::new(Bounds::PORTABLE));
        store.trace = Some(Vec::new());
        let _ = store.run(bytes);
        let executed: HashSet<_> = store.trace.unwrap().iter().map(|event| (event.body, event.at)).collect();
        for body in 0..module.entries(section::CODE).len() {
            let ranges = dead_ranges(module.code(body));
            for (at, op) in module.code(body).iter().filter_map(Node::op).enumerate() {
                if ranges.iter().any(|range| range.contains(&at)) {
                    self.dead.insert(op.name);
                } else if !op.class.divides_block() && !op.class.closes_block() {
                    self.counts[1] += 1;
                    if executed.contains(&(body, at)) {
                        self.counts[0] += 1;
                        self.executed.insert(op.name);
                    }
                }
            }
        }
    }

    /// A host may forbid a wait, so a runnable module has one only to trap.
    fn missing(&self) -> Vec<&'static str> {
        let all = ops::ALL.iter().filter(|op| !op.class.divides_block() && !op.class.closes_block());
        all.map(|op| op.name).filter(|name| !self.executed.contains(name) && !name.contains("wait")).collect()
    }
}

#[test]
fn programs_and_their_twins_are_valid_and_decided_under_any_features() {
    let mut undecided = 0;
    let fewer = Feature::ALL.iter().map(|&feature| (Features::ALL.without(feature), 200));
    for (features, count) in fewer.chain([Features::NONE, Features::WASM2, Features::KNOWN].map(|it| (it, 2000))) {
        for bytes in modules(features, count) {
            let own = outcome(&bytes, features);
            undecided += usize::from(matches!(own, Err(Stop::Undecided(_))));
            if let Some(without) = twin(&bytes) {
                assert_eq!((outcome(&without, features), twin(&without)), (own, None));
            }
        }
    }
    assert!(undecided < 10, "{undecided} modules are undecided");
}

/// libFuzzer soon finds such inputs.
#[test]
fn repetitive_input_gives_a_valid_program() {
    let mut rng = fastrand::Rng::with_seed(1);
    for period in (1..8).cycle().take(1500) {
        let input = random_bytes(&mut rng, period).repeat(CHOICES / period);
        _ = outcome(&generate(&mut Choices::new(&input), Features::ALL).unwrap().bytes, Features::ALL);
    }
}

#[test]
fn a_valid_module_is_made_to_run_its_functions_but_for_those_that_trap() {
    let text = |factor: i64| {
        format!(
            r#"(import "a" "f" (func $f (param i32) (result f32))) (import "a" "m" (memory 60000)) (func $start unreachable)
            (start $start) (func (export "run") (param i32) (drop (call $f (i32.div_u (local.get 0) (i32.const 0)))))
            (func (param i32) (drop (call $f (local.get 0))) (i64.store (i32.const 800) (i64.const {factor})))"#
        )
    };
    let results = [3, 5].map(|factor| {
        let case = Case::wasm(wat::parse_str(text(factor)).unwrap(), Features::WASM2);
        let mut outcomes = (0..8).map(|seed| make_runnable(&case, seed).unwrap().bytes).map(|bytes| {
            assert!(is_runnable(&bytes, &mut Validator::new(Features::WASM2)));
            outcome(&bytes, Features::WASM2)
        });
        outcomes.find_map(Result::ok).unwrap()
    });
    assert_ne!(results[0], results[1]);
}

#[test]
fn programs_execute_every_instruction_and_most_of_their_code() {
    let mut reach = Reach::default();
    modules(Features::ALL, 12_000).for_each(|bytes| reach.add(&bytes));
    assert_eq!(reach.missing(), [""; 0]);
    assert!(reach.counts[0] * 100 > reach.counts[1] * 85, "{:?}", reach.counts);
    for name in "loop else br_if br_table select try_table catch throw return_call call_ref br_on_cast".split(' ') {
        assert!(reach.dead.contains(name), "{name}");
    }
}

#[test]
fn the_checklist_is_decided_and_executes_every_instruction() {
    let mut reach = Reach::default();
    for probe in checklist::probes(Features::ALL) {
        let bytes = probe.case().bytes;
        assert!(!matches!(outcome(&bytes, Features::ALL), Err(Stop::Undecided(_))), "{}", probe.name());
        reach.add(&bytes);
    }
    assert_eq!(reach.missing(), [""; 0]);
}

#[test]
fn the_checklist_has_each_pair_of_edges_and_each_load_s_trap_with_an_unused_result() {
    let probes = checklist::probes(Features::WASM2);
    let of = |name: &str| {
        let name = format!("valid-run-{name}");
        probes.iter().filter(move |probe| probe.name() == name).map(|probe| probe.case().bytes)
    };
    for name in ["f64.min", "f32.div", "i64.rem_s"] {
        let (op, mut pairs) = (ops::named(name), HashSet::new());
        for bytes in of(name) {
            let mut store = Store::new(Bounds::PORTABLE);
            store.trace = Some(Vec::new());
            let _ = store.run(&bytes);
            let events = store.trace.unwrap().into_iter().filter(|event| event.op == op);
            pairs.extend(events.map(|event| (event.before[3].bits as u64, event.before[4].bits as u64)));
        }
        let edges = Shape::of(op.inputs[0], op).edges(false);
        assert!(edges.iter().all(|&x| edges.iter().all(|&y| y == 0 || pairs.contains(&(x, y)))), "{name}");
    }
    for name in ["i32.load8_u", "f64.load", "v128.load16x4_s", "table.get"] {
        let traps = of(name).filter(|bytes| outcome(bytes, Features::WASM2).is_err());
        let is_dropped: HashSet<bool> =
            traps.map(|it| wasmprinter::print_bytes(it).unwrap().contains("drop")).collect();
        assert_eq!(is_dropped.len(), 2, "{name}");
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
