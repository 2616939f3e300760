//! The engines here run nothing: each gives an outcome for what a module has.

use std::sync::{Arc, LazyLock};

use super::*;
use crate::case::Case;
use crate::edit::{self, Bodies, Node};
use crate::generate::run::{dead_ranges, is_runnable};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Input, Oracle, Reference};
use crate::triage::StoredCase;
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

fn runner(outcomes: Outcomes, references: &[Outcomes]) -> Runner {
    let engine = |name: String, outcomes| Engine::new(name, "1", Features::WASM2, move || Mock(outcomes));
    let reference = |(nth, &outcomes): (usize, &Outcomes)| -> Reference {
        LazyLock::new(Box::new(move || Some(engine(format!("reference{nth}"), outcomes))))
    };
    let mut engine = engine("mock".to_owned(), outcomes);
    engine.stages.references = Some(references.iter().enumerate().map(reference).collect::<Arc<[_]>>());
    Runner::start(&engine, &Interrupt::default()).unwrap()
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
        let comparison = runner(outcomes, references).compare(Input::of(&case("i64.const 0 return drop")));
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
    let mut runner = runner(|_| panic!("it was run"), &[]);
    assert_eq!(runner.compare(Input::of(&case("loop br 0 end unreachable"))).verdict, Verdict::Accept);
    assert!(runner.compare(Input::of(&case("unreachable"))).verdict.is_failure());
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
        let (triage, mut runner) = (Triage::new(Vec::new(), &[]).unwrap(), runner(outcomes, &[ZERO, ZERO]));
        let [Outcome::New(finding), Outcome::Known] = modules.map(case).map(|case| {
            let divergence = Divergence::new(&case, runner.compare(Input::of(&case)));
            triage.investigate(&mut runner, &divergence).unwrap()
        }) else {
            panic!("{signature} is not found exactly once")
        };
        assert_eq!((&*finding.signature, finding.severity), (signature, Severity::WrongResult));
        assert!(edit::parse(&finding.case.bytes, Bodies::Parsed).code(0).len() <= 5);
    }
}

fn reduced(outcomes: Outcomes, code: &str) -> Finding {
    let (mut runner, case) = (runner(outcomes, &[ZERO, ZERO]), case(code));
    let divergence = Divergence::new(&case, runner.compare(Input::of(&case)));
    minimize(&mut runner, &mut [], &divergence).unwrap()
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
    let mut runner = runner(crashes, &[ZERO, ZERO]);
    let mut investigate = |triage: &Triage, name: &str| {
        let case = case(&format!("i64.const 3 i64.const 4 {name}"));
        let divergence = Divergence::new(&case, runner.compare(Input::of(&case)));
        triage.investigate(&mut runner, &divergence).unwrap()
    };
    let triage = Triage::new(Vec::new(), &[]).unwrap();
    let Outcome::New(Finding { case, signature, .. }) = investigate(&triage, "i64.rotl") else { panic!("not new") };
    assert!(matches!(investigate(&triage, "i64.rotr"), Outcome::Known));
    let stored = StoredCase { case, signature, family: "mock".to_owned(), severity: None };
    assert!(matches!(investigate(&Triage::new(vec![stored], &[]).unwrap(), "i64.rotr"), Outcome::Known));
}

fn investigate(triage: &Triage, runner: &mut Runner, code: &str) -> Option<String> {
    let divergence = Divergence::new(&case(code), runner.compare(Input::of(&case(code))));
    match triage.investigate(runner, &divergence).unwrap() {
        Outcome::New(finding) => Some(finding.signature),
        Outcome::Known => None,
        _ => panic!("{code} comes to no cause"),
    }
}

const ROTATES_I32: &str = "i32.const 3 i32.const 4 i32.rotl i64.extend_i32_u";
const ROTATES_I64: &str = "i64.const 3 i64.const 4 i64.rotl";
const WRONG_IN_I32_ROTATIONS: Outcomes =
    |module| result(module.descendants().filter_map(Node::op).any(|op| op.name == "i32.rotl"));

#[test]
fn a_mended_case_hides_no_other_fault_of_its_name() {
    let signature = "mock/result/run/live/rotl";
    let with_case = || {
        let (signature, family) = (signature.to_owned(), "mock".to_owned());
        Triage::new(vec![StoredCase { case: case(ROTATES_I64), signature, family, severity: None }], &[]).unwrap()
    };
    assert_eq!(investigate(&with_case(), &mut runner(WRONG_IN_ROTATIONS, &[ZERO]), ROTATES_I32), None);
    let after_fix = investigate(&with_case(), &mut runner(WRONG_IN_I32_ROTATIONS, &[ZERO]), ROTATES_I32);
    assert_eq!(after_fix, Some(format!("{signature}/2")));
}

#[test]
fn tiers_share_a_case_only_if_both_fail_on_it() {
    let tier = |outcomes| {
        let mut runner = runner(outcomes, &[ZERO]);
        runner.engine.name = "tier".to_owned();
        runner
    };
    for (outcomes, expected) in
        [(WRONG_IN_ROTATIONS, None), (WRONG_IN_I32_ROTATIONS, Some("tier/result/run/live/rotl"))]
    {
        let triage = Triage::new(Vec::new(), &[]).unwrap();
        assert!(investigate(&triage, &mut runner(WRONG_IN_ROTATIONS, &[ZERO]), ROTATES_I64).is_some());
        assert_eq!(investigate(&triage, &mut tier(outcomes), ROTATES_I32).as_deref(), expected);
    }
}

#[test]
fn a_fault_on_the_twin_alone_is_a_divergence() {
    let wrong: Outcomes = |module| result(dead_ranges(module.code(0)).is_empty());
    let crashes: Outcomes = |module| result(dead_ranges(module.code(0))[0].is_empty());
    for (outcomes, references) in [(wrong, &[ZERO][..]), (crashes, &[])] {
        let comparison = runner(outcomes, references).compare(Input::of(&case("i64.const 0 return drop")));
        let (twin, of_twin) = *comparison.twin.unwrap();
        assert_eq!(
            (twin.bytes, comparison.diverges, of_twin.diverges),
            (case("i64.const 0 return").bytes, false, true)
        );
    }
}

#[test]
fn a_fault_at_labels_is_known_when_dead_code_sets_it_off() {
    let fuses: Outcomes = |module| {
        let names: Vec<&str> = module.code(0).iter().filter_map(Node::op).map(|op| op.name).collect();
        result(names.windows(3).any(|run| run == ["local.get", "end", "local.tee"]))
    };
    let in_arm = |code| format!("(local i64) i32.const 1 if (result i64) i64.const 0 else {code} end local.tee 0");
    let mut runner = runner(fuses, &[ZERO]);
    let traits = |runner: &mut Runner, code: &str| {
        Traits::of(&Divergence::new(&case(code), runner.compare(Input::of(&case(code)))))
    };
    let (live, dead) = (in_arm("local.get 0"), in_arm("i64.const 0 return local.get 0"));
    let (cause, of_dead) = (traits(&mut runner, &live).cause(), traits(&mut runner, &dead));
    assert_eq!((cause.to_string().as_str(), of_dead.is_dead), ("run/live/if+local.tee", true));
    assert_eq!(of_dead.shared_with(&cause), Some(("local.tee", true)));
}
