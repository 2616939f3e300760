//! One case for each cause, and no cause behind another. The engines here are our validator with chosen mistakes.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::*;
use crate::edit::{self, Bodies, Node, type_code};
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::oracle::{Oracle, Verdict};
use crate::wasm::ops::Class;
use crate::wasm::types::Heap;
use crate::wasm::{self, Features, Validator};

/// Sees the module, our error if there is one, and the maker of an offending operand. It may overrule us.
type Mistake = fn(&[u8], Option<&wasm::Error>, Option<&str>) -> Option<Verdict>;

struct Flawed(&'static [Mistake], Referee);

impl Oracle for Flawed {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        let ruling = self.1.rule(input);
        let mismatch = ruling.wasm_error().filter(|error| error.rule() == "type-mismatch");
        let producer = mismatch.and_then(|error| Mismatch::in_last_module(&mut self.1, input.bytes, error));
        let producer = producer.map(|mismatch| mismatch.operand.producer.name);
        self.0
            .iter()
            .find_map(|mistake| mistake(input.bytes, ruling.wasm_error(), producer))
            .unwrap_or(ruling.verdict())
    }
}

struct Outcome {
    records: Vec<Record>,
    reductions: usize,
    divergences: usize,
}

impl Outcome {
    fn causes(&self) -> Vec<&str> {
        let mut causes: Vec<&str> =
            self.records.iter().map(|record| record.signature.strip_prefix("flawed/").unwrap()).collect();
        causes.sort();
        causes
    }
}

fn triage(mistakes: &'static [Mistake], corpus: &[Record]) -> Outcome {
    let engine = Engine::new("flawed", "1", Features::WASM3, move || Flawed(mistakes, Referee::default()));
    let triage = Triage::new(corpus.to_vec(), &Config::default(), std::slice::from_ref(&engine), false).unwrap();
    let choices = vec![FeatureChoice { most: Features::WASM3, varies: false }];
    let plan = Plan::new(&[Generator::DeadCode], choices, Vec::new(), corpus.len() as u64, Shard::WHOLE).unwrap();
    let mut lab = Lab { judge: &mut Judge::start(&engine).unwrap(), referee: &mut Referee::default() };
    let budget = Budget { each: Duration::MAX, latest: None, stop: &AtomicBool::new(false) };
    let mut outcome = Outcome { records: Vec::new(), reductions: 0, divergences: 0 };
    for case in (0..300).flat_map(|number| plan.batch(number).cases) {
        let Some(divergence) = lab.probe(&case) else { continue };
        outcome.divergences += 1;
        if let Some(suspect) =
            triage.examine(&mut lab, divergence).and_then(|suspect| triage.reconsider(&mut lab, suspect))
        {
            outcome.reductions += 1;
            outcome.records.extend(triage.investigate(&mut lab, &suspect, &budget).unwrap());
        }
    }
    outcome
}

fn accept_if(condition: bool) -> Option<Verdict> {
    condition.then_some(Verdict::Accept)
}

fn has(module: &[u8], family: &str) -> bool {
    words::essential_families(module).contains(family)
}

const SKIPS_DEAD_CODE: Mistake = |_, error, _| accept_if(error?.in_dead_code());
const READS_ANY_LOCAL: Mistake =
    |_, error, _| accept_if(error?.rule() == "uninitialized-local" && !error?.in_dead_code());
const MISTYPES_DEAD_TEE: Mistake = |_, error, producer| accept_if(error?.in_dead_code() && producer? == "local.tee");
const TRUSTS_DEAD_BR_IF: Mistake =
    |_, error, producer| accept_if(error?.in_dead_code() && producer.is_some() && error?.instruction()? == "br_if");
const IGNORES_NULL: Mistake =
    |_, error, producer| accept_if(producer.is_some() && error?.found()?.with_null(false) == error?.expected()?);
const REFUSES_BR_ON_NULL: Mistake = |module, _, _| has(module, "br_on_null").then(|| Verdict::Reject("no".into()));
const REFUSES_TABLE_GROW: Mistake = |module, _, _| has(module, "table.grow").then(|| Verdict::Reject("no".into()));
const PANICS_ON_SELECT: Mistake = |module, _, _| has(module, "select").then(|| panic!("in {} bytes", module.len()));

/// Accepts a module that is valid once `misread` has had its way with each of the sections for which `is_in` holds.
fn accept_as(module: &[u8], is_in: fn(Option<u8>) -> bool, misread: fn(&Node, &mut Node)) -> Option<Verdict> {
    let module = edit::parse(module, Bodies::Parsed);
    let mut seen = module.clone();
    for section in seen.children.iter_mut().filter(|section| is_in(section.section_id())) {
        section.visit_mut(&mut |node| misread(&module, node));
    }
    accept_if(Validator::new(Features::WASM3).validate(&seen.encode()).is_ok())
}

fn lower_null(module: &Node, node: &mut Node) {
    let (Some(Class::RefNull), [heap]) = (node.op().map(|op| op.class), &mut node.children[..]) else { return };
    let bottom = match heap.heap() {
        Some(Heap::ANY | Heap::EQ | Heap::STRUCT | Heap::ARRAY | Heap::I31) => Heap::NONE,
        Some(Heap::EXTERN) => Heap::NOEXTERN,
        other if other == Some(Heap::FUNC) || module.signature(heap.value).is_some() => Heap::NOFUNC,
        _ => return,
    };
    heap.value = type_code(bottom.code().unwrap());
}

const LOWERS_NULLS: Mistake = |module, error, _| error.and_then(|_| accept_as(module, |_| true, lower_null));
const LOWERS_NULLS_IN_BODIES: Mistake =
    |module, error, _| error.and_then(|_| accept_as(module, |id| id == Some(wasm::module::section::CODE), lower_null));

#[test]
fn a_habit_is_one_case_and_hides_no_other_fault() {
    let known = triage(&[LOWERS_NULLS], &[]);
    assert_eq!((known.causes(), known.reductions), (vec!["accept/live/result-of:ref.null"], 1));
    assert!(known.divergences > 100);
    let outcome = triage(&[LOWERS_NULLS, IGNORES_NULL, TRUSTS_DEAD_BR_IF], &known.records);
    assert_eq!(outcome.causes(), ["accept/dead/operand-of:br_if", "accept/subtyping:nullability"]);
}

#[test]
fn a_wrong_operand_that_passes_anywhere_is_one_live_case_though_first_seen_in_dead_code() {
    const TRUSTS_STORES: Mistake =
        |_, error, producer| accept_if(producer.is_some() && error?.instruction()? == "i32.store");
    let engine = Engine::new("flawed", "1", Features::WASM3, || Flawed(&[TRUSTS_STORES], Referee::default()));
    let triage = Triage::new([], &Config::default(), std::slice::from_ref(&engine), false).unwrap();
    let mut lab = Lab { judge: &mut Judge::start(&engine).unwrap(), referee: &mut Referee::default() };
    let dead = lab.probe(&quirks::probe("(memory 1) (func block unreachable f32.neg i32.store end)")).unwrap();
    let suspect = triage.examine(&mut lab, dead.clone()).unwrap();
    let budget = Budget { each: Duration::MAX, latest: None, stop: &AtomicBool::new(false) };
    let record = triage.investigate(&mut lab, &suspect, &budget).unwrap().unwrap();
    assert_eq!(record.signature, "flawed/accept/live/operand-of:store");
    assert!(triage.examine(&mut lab, dead).is_none());
}

#[test]
fn a_wrong_type_is_blamed_on_its_maker_and_not_on_what_passes_it_on() {
    let engine = Engine::new("flawed", "1", Features::WASM3, || Flawed(&[LOWERS_NULLS_IN_BODIES], Referee::default()));
    let mut lab = Lab { judge: &mut Judge::start(&engine).unwrap(), referee: &mut Referee::default() };
    for code in ["", "ref.as_non_null", "ref.as_non_null ref.as_non_null", "br_on_null 0"] {
        let case = quirks::probe(&format!("(func (local eqref) ref.null any {code} local.set 0)"));
        let divergence = lab.probe(&case).unwrap();
        let diagnosis = Diagnosis::of(&mut lab, &divergence, &Default::default());
        assert_eq!(diagnosis.cause, "live/result-of:ref.null", "{code}");
    }
}

#[test]
fn malformed_dead_code_is_no_new_cause_in_an_engine_that_skips_dead_code() {
    let known = triage(&[SKIPS_DEAD_CODE], &[]).records;
    let engine = Engine::new("flawed", "1", Features::WASM3, || Flawed(&[SKIPS_DEAD_CODE], Referee::default()));
    let triage = Triage::new(known, &Config::default(), std::slice::from_ref(&engine), false).unwrap();
    let mut lab = Lab { judge: &mut Judge::start(&engine).unwrap(), referee: &mut Referee::default() };
    let divergence = lab.probe(&quirks::probe("(func unreachable i64.const 0 i32.eqz block else end)")).unwrap();
    assert_eq!(divergence.opinion.ours.rule(), Some("nesting"));
    assert!(triage.examine(&mut lab, divergence).is_none());
}

#[test]
fn a_flood_from_one_cause_is_one_case_and_one_reduction() {
    let outcome = triage(&[SKIPS_DEAD_CODE], &[]);
    assert_eq!((outcome.causes(), outcome.reductions), (vec!["accept/dead/unchecked"], 1));
    assert!(outcome.divergences > 3000);
}

#[test]
fn a_fault_of_matching_is_one_cause_wherever_it_shows() {
    assert_eq!(triage(&[IGNORES_NULL], &[]).causes(), ["accept/subtyping:nullability"]);
}

#[test]
fn a_flood_hides_no_fault_in_live_code() {
    let known = triage(&[SKIPS_DEAD_CODE], &[]).records;
    let outcome = triage(&[SKIPS_DEAD_CODE, READS_ANY_LOCAL], &known);
    assert_eq!((outcome.causes(), outcome.reductions), (vec!["accept/live/uninitialized-local"], 1));
}

#[test]
fn two_faults_under_one_rule_are_two_cases() {
    let outcome = triage(&[MISTYPES_DEAD_TEE, TRUSTS_DEAD_BR_IF], &[]);
    assert_eq!(outcome.causes(), ["accept/dead/operand-of:br_if", "accept/dead/result-of:local.tee"]);
}

#[test]
fn two_refusals_with_one_message_are_two_cases() {
    let known = triage(&[REFUSES_BR_ON_NULL], &[]);
    assert_eq!((known.causes(), known.reductions), (vec!["reject/instructions:br_on_null/no"], 1));
    let outcome = triage(&[REFUSES_BR_ON_NULL, REFUSES_TABLE_GROW], &known.records);
    assert_eq!((outcome.causes(), outcome.reductions), (vec!["reject/instructions:table.grow/no"], 1));
}

#[test]
fn a_fixed_cause_that_returns_is_new() {
    let mut known = triage(&[MISTYPES_DEAD_TEE], &[]).records;
    assert_eq!(triage(&[MISTYPES_DEAD_TEE], &known).reductions, 0);
    known[0].status = crate::corpus::Status::Fixed;
    assert_eq!(triage(&[MISTYPES_DEAD_TEE], &known).causes(), ["accept/dead/result-of:local.tee"]);
}

#[test]
fn a_panic_is_a_finding() {
    let outcome = triage(&[PANICS_ON_SELECT], &[]);
    assert_eq!(outcome.causes(), ["crash/failure:panicked-bytes"]);
    assert!(outcome.records[0].module.len() <= 26);
}

#[test]
fn a_verdict_against_the_construction_is_an_open_case() {
    let case = Case::valid_wasm(wat::parse_str("(module (func drop))").unwrap(), Features::WASM3);
    let mut referee = Referee::default();
    let signature = Triage::own_fault(&case, &referee.rule(Input::of(&case))).unwrap();
    let triage = Triage::new([], &Config::default(), &[], false).unwrap();
    let budget = Budget { each: Duration::MAX, latest: None, stop: &AtomicBool::new(false) };
    let record = triage.investigate_own(&mut referee, &case, signature.clone(), &budget);
    assert_eq!((record.status, record.assertion.class()), (crate::corpus::Status::Open, "valid"));
    assert_eq!(Vec::from_iter(record.diverges.keys()), [OUR_NAME, "wasmparser"]);
    assert!(triage.recognise_own(&signature));
}
