//! One case for each cause, and no cause behind another. The engines here are our validator with planted faults.

mod runs;
mod sizes;

use std::collections::HashMap;

use super::*;
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, Node, type_code};
use crate::generate::{FeatureChoice, Generator, Plan, Shard, checklist};
use crate::interrupt::Interrupt;
use crate::oracle::{Engine, Input, Oracle, Support, Verdict};
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class};
use crate::wasm::types::Heap;
use crate::wasm::{Error, Features, Validator};

const FEATURES: Features = Features::WASM3;

/// What a fault may look at.
struct Seen<'a> {
    bytes: &'a [u8],
    error: Option<&'a Error>,
    /// The instruction that made an offending operand.
    producer: Option<&'a str>,
}

/// It may overrule our verdict.
type Fault = fn(&Seen<'_>) -> Option<Verdict>;

struct Faulty(&'static [Fault], Validator);

impl Oracle for Faulty {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        let error = self.1.validate(input.bytes).err();
        let mismatch = error.as_ref().filter(|error| error.rule() == "type-mismatch");
        let producer = mismatch.and_then(|error| self.1.producer(input.bytes, error)).map(|op| op.name);
        let seen = Seen { bytes: input.bytes, error: error.as_ref(), producer };
        let right = || error.as_ref().map_or(Verdict::Accept, |error| Verdict::Reject(error.message()));
        self.0.iter().find_map(|fault| fault(&seen)).unwrap_or_else(right)
    }
}

fn engine(faults: &'static [Fault]) -> Engine {
    Engine::new("faulty", "1", FEATURES, move || Faulty(faults, Validator::new(FEATURES)))
}

fn stored(findings: &[Finding]) -> Vec<StoredCase> {
    findings.iter().filter_map(StoredCase::of).collect()
}

/// The findings of the checklist and of some thousand random cases.
fn campaign(engine: Engine, corpus: Vec<StoredCase>) -> Vec<Finding> {
    let cases = cases(&[Generator::Checklist, Generator::DeadCode, Generator::Mutate], corpus.len() as u64, 100);
    findings(engine, corpus, cases)
}

fn cases(generators: &[Generator], seed: u64, batches: u64) -> impl Iterator<Item = Case> + use<> {
    let choice = FeatureChoice { most: FEATURES, varies: false };
    let plan = Plan::new(generators, choice, Vec::new(), seed, Shard::WHOLE).unwrap();
    (0..plan.leading_batches() + batches).flat_map(move |number| plan.batch(number).cases)
}

/// Triages the cases as a campaign does.
fn findings(engine: Engine, corpus: Vec<StoredCase>, cases: impl Iterator<Item = Case>) -> Vec<Finding> {
    let (Support::Declared(features), interrupt) = (engine.support, Interrupt::default()) else { panic!("not a mock") };
    let probes = checklist::probes(features);
    let probes: HashMap<&[u8], _> = probes.iter().map(|probe| (&*probe.case.bytes, probe)).collect();
    let mut triage = Triage::new(&engine, Some(features), &[], &interrupt).unwrap();
    triage.load(&corpus).unwrap();
    for case in cases {
        let comparison = triage.compare(&case).unwrap();
        let probe = || probes.get(&*case.bytes).map(|probe| probe.id());
        let mut next = comparison.diverges.then(|| Divergence { probe: probe(), ..Divergence::new(&case, comparison) });
        while let Some(divergence) = next {
            if let Some(rest) = triage.unless_known(&divergence).unwrap() {
                triage.investigate(&rest).unwrap();
            }
            next = triage.next_lead();
        }
    }
    triage.complete_records(false).unwrap();
    triage.changed_cases().into_iter().map(|(_, finding)| finding).collect()
}

fn causes(findings: &[Finding]) -> Vec<&str> {
    let mut causes: Vec<&str> = findings.iter().map(|it| it.signature.strip_prefix("faulty/").unwrap()).collect();
    causes.sort();
    causes
}

#[track_caller]
fn gives(faults: &'static [Fault], expected: &[&str]) -> Vec<Finding> {
    let findings = campaign(engine(faults), Vec::new());
    let records: Vec<_> = findings.iter().flat_map(|it| &it.cover).flat_map(|cover| &cover.patterns).collect();
    assert_eq!(causes(&findings), expected, "{records:#?}");
    findings
}

fn accept_if(condition: bool) -> Option<Verdict> {
    condition.then_some(Verdict::Accept)
}

fn has(seen: &Seen<'_>, wanted: impl Fn(&Node) -> bool) -> bool {
    edit::parse(seen.bytes, Bodies::Parsed).descendants().any(wanted)
}

fn refuse(seen: &Seen<'_>, instruction: &str, message: &str) -> Option<Verdict> {
    has(seen, |node| node.op().is_some_and(|op| op.name == instruction)).then(|| Verdict::Reject(message.to_owned()))
}

/// The verdict on the module as the engine misreads it.
fn misread(seen: &Seen<'_>, mut change: impl FnMut(&mut Node)) -> Option<Verdict> {
    let mut module = edit::parse(seen.bytes, Bodies::Parsed);
    let code = module.children.iter_mut().filter(|node| node.section_id() == Some(section::CODE));
    code.for_each(|code| code.visit_mut(&mut change));
    let error = Validator::new(FEATURES).validate(&module.encode()).err();
    Some(error.map_or(Verdict::Accept, |error| Verdict::Reject(error.message())))
}

const NO_ALIGNMENT: Fault = |seen| accept_if(seen.error?.rule() == "alignment");
const NO_DEAD_ALIGNMENT: Fault = |seen| NO_ALIGNMENT(seen).filter(|_| seen.error.is_some_and(Error::in_dead_code));
const SKIPS_DEAD_CODE: Fault = |seen| accept_if(seen.error?.in_dead_code());
const SKIPS_DEAD_IMMEDIATES: Fault = |seen| {
    let error = seen.error?;
    accept_if(
        error.in_dead_code() && (error.rule().starts_with("unknown-") || ["alignment", "lane"].contains(&error.rule())),
    )
};
const READS_ANY_LOCAL: Fault = |seen| accept_if(seen.error?.rule() == "uninitialized-local");
const MISTYPES_DEAD_TEE: Fault = |seen| accept_if(seen.error?.in_dead_code() && seen.producer? == "local.tee");
const TRUSTS_SELECT: Fault = |seen| accept_if(seen.producer.is_some() && seen.error?.instruction()? == "select");
const TRUSTS_GLOBAL_SET: Fault = |seen| {
    accept_if(
        seen.error?.instruction()? == "global.set"
            && ["type-mismatch", "stack-underflow"].contains(&seen.error?.rule()),
    )
};
const IGNORES_NULL: Fault = |seen| {
    let (found, expected) = seen.error?.unmatched_types()?;
    accept_if(found.with_null(false) == expected)
};
const LOWERS_NULLS: Fault = |seen| {
    misread(seen, |node| {
        if let (Some(Class::RefNull), [heap]) = (node.op().map(|op| op.class), &mut node.children[..])
            && matches!(heap.heap(), Some(Heap::ANY | Heap::EQ))
        {
            heap.value = type_code(Heap::NONE.code().unwrap());
        }
    })
};
const MISTYPES_CLZ: Fault = |seen| {
    misread(seen, |node| {
        if node.kind == Kind::Instruction(ops::named("i64.clz")) {
            node.kind = Kind::Instruction(ops::named("i64.eqz"));
        }
    })
};
const TAKES_LOOP_FOR_BLOCK: Fault = |seen| {
    misread(seen, |node| {
        if node.kind == Kind::Instruction(ops::named("loop")) {
            node.kind = Kind::Instruction(ops::named("block"));
        }
    })
};
const DIES_IN_TABLE_INITIALISER: Fault = |seen| {
    let module = edit::parse(seen.bytes, Bodies::Parsed);
    let has_initialiser = module.entries(section::TABLE).iter().flat_map(Node::descendants).any(|it| it.op().is_some());
    has_initialiser.then(|| Verdict::Crash("signal: 6".to_owned()))
};
const REFUSES_BR_ON_NULL: Fault = |seen| refuse(seen, "br_on_null", "no");
const REFUSES_TABLE_GROW: Fault = |seen| refuse(seen, "table.grow", "no");
const REFUSES_PADDING: Fault = |seen| has(seen, |node| node.padding > 0).then(|| Verdict::Reject("no".to_owned()));
const NEEDS_DEAD_OPERANDS: Fault = |seen| {
    let mut validator = Validator::new(FEATURES);
    validator.validate(seen.bytes).ok()?;
    validator.dead_ops().iter().any(|op| !op.class.is_structural()).then(|| Verdict::Reject("empty stack".to_owned()))
};
const KEEPS_LEFTOVERS: Fault = |seen| {
    let mut validator = Validator::new(FEATURES);
    validator.validate(seen.bytes).ok()?;
    let module = edit::parse(seen.bytes, Bodies::Parsed);
    let has_leftovers = |body| {
        let mut steps = validator.steps(seen.bytes, body).into_iter().zip(module.code(body));
        steps.any(|(step, node)| step.available > 0 && *node == edit::code::unreachable())
    };
    (0..module.entries(section::CODE).len()).any(has_leftovers).then(|| Verdict::Reject("no".to_owned()))
};
const SKIPS_CUSTOM_SECTIONS: Fault = |seen| {
    let mut module = edit::parse(seen.bytes, Bodies::Raw);
    module.children.retain(|node| node.section_id() != Some(section::CUSTOM));
    accept_if(Validator::new(FEATURES).validate(&module.encode()).is_ok())
};
const COMPARES_NO_DEAD_TYPES: Fault =
    |seen| accept_if(seen.error?.in_dead_code() && seen.error?.rule() == "type-mismatch");
const PANICS_TWICE: Fault = |seen| {
    let none = || std::hint::black_box(None::<Verdict>);
    refuse(seen, "select", "").map(|_| none().unwrap());
    refuse(seen, "table.fill", "").map(|_| none().unwrap())
};
const DIES_SILENTLY: Fault = |seen| {
    refuse(seen, "memory.fill", "").or(refuse(seen, "i64.rotl", "")).map(|_| Verdict::Crash("signal: 11".to_owned()))
};

#[test]
fn a_missing_check_is_one_live_case_that_says_how_far_it_reaches() {
    let findings = gives(&[NO_ALIGNMENT], &["accept/live/alignment"]);
    assert_eq!(findings[0].severity, Severity::InvalidLiveCode);
    let summary = &findings[0].summary;
    assert!(
        summary.contains("the rule alignment for 45 instructions") && summary.ends_with("in live code too."),
        "{summary}"
    );
}

#[test]
fn a_dead_case_hides_no_live_form() {
    let dead = gives(&[NO_DEAD_ALIGNMENT], &["accept/dead/alignment"]);
    assert_eq!(dead[0].severity, Severity::InvalidDeadCode);
    assert_eq!(causes(&campaign(engine(&[NO_ALIGNMENT]), stored(&dead))), ["accept/live/alignment"]);
}

#[test]
fn unchecked_dead_code_is_one_case_and_hides_nothing_else() {
    gives(&[SKIPS_DEAD_CODE, READS_ANY_LOCAL], &["accept/dead/unchecked", "accept/live/uninitialized-local"]);
    gives(&[SKIPS_DEAD_IMMEDIATES, MISTYPES_DEAD_TEE], &["accept/dead/result-of:local.tee", "accept/dead/unchecked"]);
}

#[test]
fn a_fault_that_has_spread_since_its_case_is_new() {
    let narrow = campaign(engine(&[NO_DEAD_ALIGNMENT]), Vec::new());
    assert_eq!(causes(&campaign(engine(&[SKIPS_DEAD_CODE]), stored(&narrow))), ["accept/dead/unchecked"]);
}

#[test]
fn two_faults_under_one_rule_are_two_cases() {
    gives(&[TRUSTS_SELECT, TRUSTS_GLOBAL_SET], &["accept/live/operand-of:global.set", "accept/live/operand-of:select"]);
}

#[test]
fn a_fault_of_matching_is_one_cause_under_any_rule() {
    gives(&[IGNORES_NULL, TRUSTS_SELECT], &["accept/live/operand-of:select", "accept/subtyping:nullability"]);
}

#[test]
fn many_forms_of_a_lax_stack_in_dead_code_that_no_probe_shows_end_in_one_case() {
    const LAX: Fault = |seen| {
        let is_no_probe = seen.bytes.windows(3).any(|name| name == b"lax");
        accept_if(seen.error?.in_dead_code() && seen.error?.rule() == "type-mismatch" && is_no_probe)
    };
    let case = |code| {
        let text = format!(r#"(memory (export "lax") 0) (func unreachable f32.const 0 {code} drop)"#);
        Case::wasm(wat::parse_str(text).unwrap(), FEATURES)
    };
    let unary =
        ["i32.clz", "f64.sqrt", "i8x16.abs", "i64.eqz", "ref.is_null", "f64.convert_i32_s", "i32.load", "ref.i31"];
    let found = findings(engine(&[LAX]), Vec::new(), unary.into_iter().map(case));
    assert!(found.len() == 5 && causes(&found).contains(&"accept/dead/unchecked"), "{:?}", causes(&found));
}

#[test]
fn many_refusals_of_dead_code_in_the_same_words_that_no_probe_shows_end_in_one_case() {
    const TAKERS: [&str; 8] = [
        "i64.lt_u",
        "i64.eq",
        "i64.rotl",
        "f32.convert_i64_s",
        "f64.convert_i64_u",
        "i64.mul",
        "i64x2.splat",
        "i64.xor",
    ];
    const LOSES_OPERAND: Fault = |seen| {
        let module = edit::parse(seen.bytes, Bodies::Parsed);
        let names: Vec<&str> = module.descendants().filter_map(Node::op).map(|op| op.name).collect();
        let run = names.windows(3).find(|run| run[..2] == ["unreachable", "i64.clz"] && TAKERS.contains(&run[2]))?;
        Some(Verdict::Reject(if run[2] == "i64.xor" { "another complaint" } else { "operand lost" }.to_owned()))
    };
    let case = |name| Case::wasm(wat::parse_str(format!("(func unreachable i64.clz {name} drop)")).unwrap(), FEATURES);
    let found = findings(engine(&[LOSES_OPERAND]), Vec::new(), TAKERS.into_iter().map(case));
    assert!(found.len() == 5 && found[4].signature.contains("xor"), "{:?}", causes(&found));
}

#[test]
fn a_wrong_type_is_blamed_on_its_maker_and_not_on_what_passes_it_on() {
    gives(&[LOWERS_NULLS], &["accept/live/result-of:ref.null"]);
}

#[test]
fn a_wrong_accept_and_the_refusal_that_goes_with_it_are_one_case() {
    gives(&[MISTYPES_CLZ], &["accept/live/result-of:i64.clz"]);
}

#[test]
fn a_wrong_label_of_loops_is_one_case_for_all_branches() {
    let findings = campaign(engine(&[TAKES_LOOP_FOR_BLOCK]), Vec::new());
    assert_eq!(findings.len(), 1, "{:?}", causes(&findings));
}

#[test]
fn a_silent_crash_in_one_section_is_one_case_whatever_follows_it() {
    let findings = campaign(engine(&[DIES_IN_TABLE_INITIALISER]), Vec::new());
    assert_eq!(findings.len(), 1, "{:?}", causes(&findings));
}

#[test]
fn two_refusals_with_one_message_are_two_cases() {
    gives(
        &[REFUSES_BR_ON_NULL, REFUSES_TABLE_GROW],
        &["reject/instructions:br_on_null", "reject/instructions:table.grow"],
    );
}

#[test]
fn a_case_hides_no_bug_in_an_instruction_of_the_same_type() {
    const REFUSES_MUL: Fault = |seen| refuse(seen, "i64.mul", "no");
    const REFUSES_XOR: Fault = |seen| refuse(seen, "i64.xor", "no");
    let corpus = stored(&gives(&[REFUSES_MUL], &["reject/instructions:i64.mul"]));
    assert_eq!(causes(&campaign(engine(&[REFUSES_MUL, REFUSES_XOR]), corpus)), ["reject/instructions:i64.xor"]);
}

#[test]
fn a_case_that_the_engine_gets_right_hides_nothing() {
    let mut corpus = stored(&gives(&[REFUSES_TABLE_GROW], &["reject/instructions:table.grow"]));
    corpus[0].case.bytes = crate::oracle::VALID.to_vec();
    assert_eq!(causes(&campaign(engine(&[REFUSES_TABLE_GROW]), corpus)), ["reject/instructions:table.grow/2"]);
}

#[test]
fn a_refusal_is_as_wide_as_the_probes_show() {
    gives(&[REFUSES_PADDING], &["reject/encoding/long:any"]);
    gives(
        &[NEEDS_DEAD_OPERANDS, REFUSES_TABLE_GROW],
        &["reject/dead/instructions:unreachable", "reject/instructions:table.grow"],
    );
}

#[test]
fn a_fault_that_shows_through_many_instructions_or_rules_is_one_case() {
    gives(
        &[KEEPS_LEFTOVERS, REFUSES_TABLE_GROW],
        &["reject/instructions:i32.const+unreachable", "reject/instructions:table.grow"],
    );
    gives(&[SKIPS_CUSTOM_SECTIONS, COMPARES_NO_DEAD_TYPES], &["accept/dead/subtyping:any", "accept/encoding/utf8"]);
}

#[test]
fn crashes_are_told_apart_by_their_place_or_else_by_their_trigger() {
    let findings = campaign(engine(&[PANICS_TWICE]), Vec::new());
    assert!(matches!(causes(&findings)[..], [one, other] if one.starts_with("crash/at:tests.rs:") && one != other));
    gives(&[DIES_SILENTLY], &["crash/instructions:i64.rotl", "crash/instructions:memory.fill"]);
}

#[test]
fn a_stored_case_stays_known_under_another_signature_and_message() {
    const REWORDED: Fault = |seen| refuse(seen, "table.grow", "a later release says this");
    let mut corpus = stored(&campaign(engine(&[REFUSES_TABLE_GROW, NO_ALIGNMENT]), Vec::new()));
    for case in &mut corpus {
        case.signature += "-as-it-once-was";
    }
    assert_eq!(causes(&campaign(engine(&[REWORDED, NO_ALIGNMENT]), corpus)), [""; 0]);
}

#[test]
fn chance_makes_no_case_and_loses_none() {
    const SLIPS: Fault = |seen| {
        thread_local!(static RANDOM: std::cell::RefCell<fastrand::Rng> = fastrand::Rng::with_seed(1).into());
        let wrong = if seen.error.is_some() { Verdict::Accept } else { Verdict::Reject("by chance".to_owned()) };
        (RANDOM.with_borrow_mut(|random| random.u8(..20)) == 0).then_some(wrong)
    };
    gives(&[SLIPS, NO_ALIGNMENT], &["accept/live/alignment"]);
}

#[test]
fn a_bug_of_state_comes_with_the_module_that_sets_it_off() {
    struct Poisoned(bool);
    impl Oracle for Poisoned {
        fn judge(&mut self, input: Input<'_>) -> Verdict {
            let was = std::mem::replace(&mut self.0, false) || input.bytes == b"poison";
            self.0 = was;
            if was || Validator::new(FEATURES).validate(input.bytes).is_err() {
                Verdict::Reject("no".into())
            } else {
                Verdict::Accept
            }
        }
    }
    let engine = Engine::new("faulty", "1", FEATURES, || Poisoned(false));
    let mut triage = Triage::new(&engine, None, &[], &Interrupt::default()).unwrap();
    let cases = [&b"a"[..], b"b", b"poison", b"c", b"d", b"e", b"f", crate::oracle::VALID]
        .map(|bytes| Case::wasm(bytes.to_vec(), FEATURES));
    let comparison = cases.iter().map(|case| triage.compare(case).unwrap()).collect::<Vec<_>>().remove(7);
    let unrepeated = triage.unrepeated(Divergence::new(&cases[7], comparison), || cases[..7].to_vec()).unwrap();
    assert_eq!(unrepeated.before.unwrap(), cases[2..3]);
    assert!(!triage.compare(&cases[7]).unwrap().diverges);
}

#[test]
fn a_verdict_against_the_construction_is_a_finding() {
    let case = Case::valid_wasm(wat::parse_str("(module (func drop))").unwrap(), FEATURES);
    let finding = own_finding(&case, &Interrupt::default()).unwrap();
    assert_eq!(finding.signature, "wasm-verdict/reject/construction:stack-underflow");
}
