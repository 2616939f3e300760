//! The engines here run nothing: each gives an outcome for what a module has.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::generate::run::{dead_ranges, is_runnable};
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, Input, Oracle, Patience, Reference, Runner, Verdict};
use crate::triage::tests::{findings, stored};
use crate::triage::{Finding, Severity, StoredCase, minimize};
use crate::wasm::{Features, Validator};

type Outcomes = fn(&Node) -> Verdict;

struct Mock(Outcomes);

impl Oracle for Mock {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        match is_runnable(input.bytes, &mut Validator::default()) {
            true => (self.0)(&edit::parse(input.bytes, Bodies::Parsed)),
            false => Verdict::Accept,
        }
    }
}

fn engine(outcomes: Outcomes, references: &[Outcomes]) -> Engine {
    let engine = |name: String, outcomes| Engine::new(name, "1", Features::WASM2, move || Mock(outcomes));
    let reference = |(nth, &outcomes): (usize, &Outcomes)| -> Reference {
        LazyLock::new(Box::new(move || Some(engine(format!("reference{nth}"), outcomes))))
    };
    let mut engine = engine("mock".to_owned(), outcomes);
    engine.stages.references = Some(references.iter().enumerate().map(reference).collect::<Arc<[_]>>());
    engine
}

fn compare(engine: &Engine, code: &str) -> Comparison {
    let mut runner = Runner::start(engine, &Interrupt::default()).unwrap();
    runner.compare(Input::of(&case(code)), Patience::Confirming).unwrap()
}

fn found(engine: Engine, corpus: Vec<StoredCase>, codes: &[&str]) -> Vec<Finding> {
    findings(engine, corpus, codes.iter().map(|code| case(code)))
}

fn signatures(findings: Vec<Finding>) -> Vec<String> {
    findings.into_iter().map(|finding| finding.signature).collect()
}

fn case(code: &str) -> Case {
    Case::wasm(wat::parse_str(format!(r#"(func (export "run") (result i64) {code})"#)).unwrap(), Features::WASM2)
}

fn result(value: impl Into<i64>) -> Verdict {
    Verdict::Result(value.into().to_string())
}

const ZERO: Outcomes = |_| result(0);
const TWO: Outcomes = |_| result(2);
const WRONG_IN_DEAD_CODE: Outcomes = |module| result(!dead_ranges(module.code(0)).is_empty());
const WRONG_IN_ROTATIONS: Outcomes =
    |module| result(module.descendants().filter_map(Node::op).any(|op| op.name.ends_with("rotl")));

/// On a constant after a `br`, whether or not a block ends between the two.
const WRONG_AFTER_BRANCHES: Outcomes = |module| {
    let names = module.code(0).iter().filter_map(Node::op).map(|op| op.name).filter(|&name| name != "end");
    result(names.collect::<Vec<_>>().windows(2).any(|pair| pair == ["br", "i64.const"]))
};

#[test]
fn a_result_is_confirmed_only_by_two_that_agree() {
    let evidence = |outcomes, references: &[Outcomes]| {
        let comparison = compare(&engine(outcomes, references), "i64.const 0 return drop");
        assert_eq!(comparison.diverges, comparison.execution.is_some());
        comparison.execution.map(|it| (it.expected.unwrap(), it.is_confirmed))
    };
    assert_eq!(evidence(WRONG_IN_DEAD_CODE, &[]), Some((result(0), false)));
    assert_eq!(evidence(WRONG_IN_DEAD_CODE, &[ZERO]), Some((result(0), true)));
    assert_eq!(evidence(TWO, &[ZERO]), Some((result(0), false)));
    assert_eq!(evidence(TWO, &[ZERO, ZERO]), Some((result(0), true)));
    assert_eq!(evidence(TWO, &[]), None);
    assert_eq!(evidence(ZERO, &[TWO, ZERO]), None);
    assert_eq!(evidence(|_| Verdict::Trap("one".into()), &[|_| Verdict::Trap("another".into())]), None);
}

#[test]
fn an_engine_never_runs_a_module_that_might_not_end() {
    let engine = engine(|_| panic!("it was run"), &[]);
    assert_eq!(compare(&engine, "loop br 0 end unreachable").verdict, Verdict::Accept);
    assert!(compare(&engine, "unreachable").verdict.is_failure());
}

#[test]
fn modules_with_one_fault_end_as_one_small_case() {
    let in_dead_code = [
        "block (result i64) i64.const 1 i64.const 2 i64.mul br 0 i64.clz i32.const 1 br_if 0 end i64.popcnt",
        "i32.const 1 if i64.const 3 return select drop end i64.const 5",
    ];
    let in_live_code = [
        "i32.const 1 if (result i64) i64.const 3 i64.const 4 i64.rotl else i64.const 2 end i64.ctz",
        "loop (result i64) i32.const 3 i32.const 4 i32.rotl i64.extend_i32_u i32.const 0 br_table 1 1 end",
    ];
    for (outcomes, modules, signature) in [
        (WRONG_IN_DEAD_CODE, in_dead_code, "mock/result/run/dead/operands"),
        (WRONG_IN_ROTATIONS, in_live_code, "mock/result/run/live/rotl"),
    ] {
        let [finding] = &found(engine(outcomes, &[ZERO, ZERO]), Vec::new(), &modules)[..] else {
            panic!("{signature} is not found exactly once")
        };
        assert_eq!((&*finding.signature, finding.severity), (signature, Severity::WrongResult));
        assert!(edit::parse(&finding.case.bytes, Bodies::Parsed).code(0).len() <= 5);
    }
}

fn reduced(outcomes: Outcomes, code: &str) -> Finding {
    minimize(&case(code), &[engine(outcomes, &[ZERO, ZERO])], &Interrupt::default()).unwrap().unwrap()
}

#[test]
fn a_fault_that_only_needs_skipped_code_is_named_for_live_code() {
    let finding = reduced(WRONG_AFTER_BRANCHES, "block (result i64) i64.const 1 br 0 i64.const 2 end");
    assert_eq!(finding.signature, "mock/result/run/live/br");

    let with_params = case("i64.const 1 i32.const 0 if (param i64) (result i64) else br 0 i64.const 2 end");
    let mut module = edit::parse(&with_params.bytes, Bodies::Parsed);
    passes::make_live(&mut module);
    assert!(dead_ranges(module.code(0)).is_empty() && is_runnable(&module.encode(), &mut Validator::default()));
}

#[test]
fn a_fault_of_every_branch_is_not_put_down_to_a_loop() {
    let has_branch: Outcomes =
        |module| result(module.code(0).iter().filter_map(Node::op).any(|op| op.name.starts_with("br")));
    let guard = "local.get 0 i32.const 1 i32.add local.tee 0 i32.const 2 i32.lt_u";
    let code = format!("(local i32) i32.const 5 loop (param i32) (result i64) {guard} br_if 0 i64.extend_i32_u end");
    assert_eq!(reduced(has_branch, &code).signature, "mock/result/run/live/br");
}

#[test]
fn values_that_are_dropped_far_away_are_removed() {
    let (values, drops) = ("i32.const 1 ".repeat(40), "drop ".repeat(40));
    let code = format!("(local i64) {values} i64.const 1 i64.const 2 i64.rotl local.set 0 {drops} local.get 0");
    let finding = reduced(WRONG_IN_ROTATIONS, &code);
    assert!(edit::parse(&finding.case.bytes, Bodies::Parsed).code(0).len() <= 5);
}

#[test]
fn crashes_in_one_place_share_a_case_in_this_run_and_the_next() {
    let crashes: Outcomes = |module| {
        assert!(!module.descendants().filter_map(Node::op).any(|op| op.name.contains(".rot")), "no rotations");
        result(0)
    };
    let (engine, rotates_right) = (engine(crashes, &[ZERO, ZERO]), "i64.const 3 i64.const 4 i64.rotr");
    let corpus = stored(&found(engine.clone(), Vec::new(), &[ROTATES_I64, rotates_right]));
    assert_eq!(corpus.len(), 1);
    assert!(found(engine, corpus, &[rotates_right]).is_empty());
}

const ROTATES_I32: &str = "i32.const 3 i32.const 4 i32.rotl i64.extend_i32_u";
const ROTATES_I64: &str = "i64.const 3 i64.const 4 i64.rotl";
const WRONG_IN_I32_ROTATIONS: Outcomes =
    |module| result(module.descendants().filter_map(Node::op).any(|op| op.name == "i32.rotl"));

#[test]
fn a_mended_case_hides_no_other_fault_of_its_name() {
    let signature = "mock/result/run/live/rotl";
    let corpus = stored(&found(engine(WRONG_IN_ROTATIONS, &[ZERO]), Vec::new(), &[ROTATES_I64]));
    let after_fix = found(engine(WRONG_IN_I32_ROTATIONS, &[ZERO]), corpus, &[ROTATES_I32]);
    assert_eq!(signatures(after_fix), [format!("{signature}/2")]);
}

#[test]
fn tiers_share_a_case_only_if_both_fail_on_it() {
    let corpus = stored(&found(engine(WRONG_IN_ROTATIONS, &[ZERO]), Vec::new(), &[ROTATES_I64]));
    let of_tier = |outcomes| {
        let tier = Engine { name: "tier".to_owned(), ..engine(outcomes, &[ZERO]) };
        signatures(found(tier, corpus.clone(), &[ROTATES_I64, ROTATES_I32]))
    };
    assert_eq!(of_tier(WRONG_IN_ROTATIONS), [""; 0]);
    assert_eq!(of_tier(WRONG_IN_I32_ROTATIONS), ["tier/result/run/live/rotl"]);
}

#[test]
fn a_fault_on_the_twin_alone_is_a_divergence() {
    let wrong: Outcomes = |module| result(dead_ranges(module.code(0)).is_empty());
    let crashes: Outcomes = |module| result(dead_ranges(module.code(0))[0].is_empty());
    for (outcomes, references) in [(wrong, &[ZERO][..]), (crashes, &[])] {
        let comparison = compare(&engine(outcomes, references), "i64.const 0 return drop");
        let (twin, of_twin) = *comparison.twin.unwrap();
        assert_eq!(
            (twin.bytes, comparison.diverges, of_twin.diverges),
            (case("i64.const 0 return").bytes, false, true)
        );
    }
}
