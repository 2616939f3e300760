//! Wrong outcomes. Each engine here is the interpreter, on a module that it has misread.

use super::*;
use crate::oracle::{Expected, Stages};

type Misreading = fn(&mut Vec<Node>);

struct Misreads(Vec<Misreading>);

impl Oracle for Misreads {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        if let Err(error) = Validator::new(Features::WASM2).validate(input.bytes) {
            return Verdict::Reject(error.message());
        }
        let mut module = edit::parse(input.bytes, Bodies::Parsed);
        for body in 0..module.entries(section::CODE).len() {
            self.0.iter().for_each(|misread| misread(module.code_mut(body).unwrap()));
        }
        match Expected::of(Input { bytes: &module.encode(), ..input }, &mut Default::default()) {
            Some(Ok(expected)) => expected.outcome,
            Some(Err(reason)) => Verdict::Trap(reason.to_string()),
            None => Verdict::Accept,
        }
    }
}

fn running(misreadings: &[Misreading]) -> Engine {
    let misreadings = misreadings.to_vec();
    let engine = Engine::new("faulty", "1", Features::WASM2, move || Misreads(misreadings.clone()));
    Engine { stages: Stages { compiles: true, runs: true }, ..engine }
}

fn swap(code: &mut [Node], from: &str, to: &str) {
    for node in code.iter_mut().filter(|node| node.op().is_some_and(|op| op.name == from)) {
        node.kind = Kind::Instruction(ops::named(to));
    }
}

const LOAD16: Misreading = |code| swap(code, "i64.load16_s", "i64.load16_u");
const LOAD8: Misreading = |code| swap(code, "i64.load8_s", "i64.load8_u");
const STORE: Misreading = |code| swap(code, "i32.store16", "i32.store");
const DIVIDES: Misreading = |code| swap(code, "i32.div_s", "i32.div_u");

fn module(code: &str) -> Case {
    let text = format!(r#"(memory 1) (func (export "run") (result i64) (local i32 i64) {code})"#);
    Case::wasm(wat::parse_str(text).unwrap(), Features::WASM2)
}

fn generated(seed: u64) -> impl Iterator<Item = Case> {
    let choice = FeatureChoice { most: Features::WASM2, varies: false };
    let plan = Plan::new(&[Generator::Run], choice, Vec::new(), seed, Shard::WHOLE).unwrap();
    (0..100).flat_map(move |number| plan.batch(number).cases)
}

#[test]
fn a_case_names_its_instruction_and_shows_the_evidence() {
    let stores = "i32.const 8 i32.const 0x18000 i32.store16";
    let in_loop = "loop i32.const 8 i64.load16_s local.get 1 i64.add local.set 1 \
        local.get 0 i32.const 1 i32.add local.tee 0 i32.const 3 i32.lt_u br_if 0 end local.get 1";
    let found = findings(running(&[LOAD16]), Vec::new(), [module(&format!("{stores} {in_loop}"))].into_iter());
    assert_eq!(causes(&found), ["result/run/i64.load16_s"]);
    assert_eq!(found[0].summary, "faulty computes i64.load16_s of the bytes 00 80 as 32768. It should be -32768.");
    let outcome = |bytes| Expected::of(Input { bytes, ..Input::of(&found[0].case) }, &mut Default::default());
    let nearest = outcome(&found[0].nearest[0]).unwrap().unwrap();
    assert_eq!(nearest.outcome, Verdict::Result("-32768".to_owned()));

    let found =
        findings(running(&[STORE]), Vec::new(), [module(&format!("{stores} i32.const 8 i64.load"))].into_iter());
    assert_eq!(causes(&found), ["result/run/i32.store16"]);
}

#[test]
fn a_missing_trap_is_blamed_likewise() {
    let case = module("i32.const 0x80000000 i32.const -1 i32.div_s drop i64.const 3");
    let found = findings(running(&[DIVIDES]), Vec::new(), [case].into_iter());
    assert_eq!(causes(&found), ["result/run/i32.div_s"]);
}

#[test]
fn instructions_that_leave_a_nan_signalling_share_a_case() {
    const SKIPS: Misreading =
        |code| ["f32.ceil", "f64.floor", "f32.abs"].iter().for_each(|name| swap(code, name, "nop"));
    let cases = [
        "f32.const nan:0x1 f32.ceil i32.reinterpret_f32 i64.extend_i32_u i64.const 0x7fc00000 i64.and",
        "f64.const nan:0x1 f64.floor i64.reinterpret_f64 i64.const 0x7ff8000000000000 i64.and",
        "f32.const -1 f32.abs i32.reinterpret_f32 i64.extend_i32_u",
    ];
    let found = findings(running(&[SKIPS]), Vec::new(), cases.map(module).into_iter());
    assert_eq!(causes(&found), ["result/run/f32.abs", "result/run/f32.ceil"]);
}

#[test]
fn a_stored_instruction_hides_no_neighbour() {
    let found = findings(running(&[LOAD16]), Vec::new(), generated(1));
    assert_eq!(causes(&found), ["result/run/i64.load16_s"]);
    assert_eq!(causes(&findings(running(&[LOAD16]), stored(&found), generated(2))), [""; 0]);
    let both = module("i32.const 0 i64.const -1 i64.store i32.const 0 i64.load16_s i32.const 0 i64.load8_s i64.add");
    assert_eq!(
        causes(&findings(running(&[LOAD16, LOAD8]), stored(&found), [both].into_iter())),
        ["result/run/i64.load8_s"]
    );
}

#[test]
fn a_fault_of_two_instructions_together_names_both() {
    const FUSES: Misreading = |code| {
        let is = |node: &Node, name| node.op().is_some_and(|op| op.name == name);
        if let Some(at) = code.windows(2).position(|pair| is(&pair[0], "i64.clz") && is(&pair[1], "i64.popcnt")) {
            code.remove(at);
        }
    };
    let case = module("i64.const 9 i64.const 2 i64.shl i64.clz i64.popcnt i64.const 5 i64.rotl");
    assert_eq!(causes(&findings(running(&[FUSES]), Vec::new(), [case].into_iter())), ["result/run/i64.clz+i64.popcnt"]);
}

#[test]
fn a_branch_that_only_drops_operands_is_not_blamed() {
    // It goes wrong only above another operand, which the branch takes away.
    const ABOVE: Misreading = |code| {
        if code.first().and_then(Node::op).is_some_and(|op| op.name == "memory.size") {
            swap(code, "i64.clz", "i64.ctz");
        }
    };
    let case = module("memory.size i64.const 2 i64.clz br 0");
    assert_eq!(
        causes(&findings(running(&[ABOVE]), Vec::new(), [case].into_iter())),
        ["result/run/i64.clz+memory.size"]
    );
}

#[test]
fn a_fault_that_needs_any_computed_value_on_the_stack_is_one_case() {
    fn spoils(code: &[Node]) -> bool {
        let is_computed = |node: &Node| node.op().is_some_and(|op| op.inputs.len() == 2);
        code.windows(2).any(|pair| is_computed(&pair[0]) && pair[1].op().is_some_and(|op| op.name == "memory.size"))
    }
    const MISREADS: Misreading = |code| {
        if spoils(code) {
            swap(code, "memory.size", "unreachable");
        }
    };
    let cases = || {
        let operations =
            ["i32.const 7 i32.const 2 i32.div_u", "i64.const 1 i64.const 2 i64.or", "f32.const 1 f32.const 2 f32.min"];
        operations.map(|operation| module(&format!("{operation} memory.size drop drop i64.const 0"))).into_iter()
    };
    assert_eq!(causes(&findings(running(&[MISREADS]), Vec::new(), cases())), ["trap/run/memory.size"]);

    struct Crashes;
    impl Oracle for Crashes {
        fn judge(&mut self, input: Input<'_>) -> Verdict {
            let module = edit::parse(input.bytes, Bodies::Parsed);
            let is_spoilt = (0..module.entries(section::CODE).len()).any(|body| spoils(module.code(body)));
            let verdict = Misreads(Vec::new()).judge(input);
            if is_spoilt && verdict.is_outcome() { Verdict::Crash("signal: 11 (SIGSEGV)".to_owned()) } else { verdict }
        }
    }
    let engine = Engine { start: crate::oracle::in_process(|| Crashes), ..running(&[]) };
    assert_eq!(causes(&findings(engine, Vec::new(), cases())), ["crash/instructions:memory.size"]);
}

#[test]
fn a_call_keeps_only_the_parameters_and_results_that_the_fault_needs() {
    // It goes wrong only on a parameter, so the call cannot be inlined.
    const OF_PARAMETER: Misreading = |code| {
        if code.first().and_then(Node::op).is_some_and(|op| op.name == "local.get") {
            swap(code, "i64.clz", "i64.ctz");
        }
    };
    let text = r#"
        (type $wide (func (param f32 i64 i32) (result i64 f64 i32)))
        (table funcref (elem $run $callee))
        (func $run (export "run") (result i64)
            f32.const 1 i64.const 2 i32.const 3 i32.const 1 call_indirect (type $wide) drop drop)
        (func $callee (type $wide) local.get 1 i64.clz f64.const 4 i32.const 5)"#;
    let case = Case::wasm(wat::parse_str(text).unwrap(), Features::WASM2);
    let found = findings(running(&[OF_PARAMETER]), Vec::new(), [case].into_iter());
    let reduced = wasmprinter::print_bytes(&found[0].case.bytes).unwrap();
    assert!(["f32", "f64", "i32", "drop", "indirect"].iter().all(|word| !reduced.contains(word)), "{reduced}");
}

#[test]
fn a_variant_of_a_wrong_outcome_is_not_waited_for() {
    struct Hangs;
    impl crate::oracle::Adapter for Hangs {
        fn ask_some(
            &mut self,
            inputs: &[Input<'_>],
            patience: Patience,
            _: &Interrupt,
            answers: &mut Vec<crate::oracle::Answer>,
        ) -> Asked<()> {
            let has = |name| crate::triage::constructs::of(inputs[0].bytes).iter().any(|it| it.name == name);
            let hangs = has("i32.div_s") && !has("memory.size");
            assert!(!hangs || patience == Patience::Short, "{patience:?}");
            answers.push(if hangs { Verdict::Timeout } else { Misreads(vec![DIVIDES]).judge(inputs[0]) }.into());
            Ok(())
        }
    }
    let engine = Engine { start: std::sync::Arc::new(|| Ok(Box::new(Hangs))), ..running(&[]) };
    let case = module("i32.const -4 i32.const 2 i32.div_s memory.size i32.add i64.extend_i32_u");
    assert_eq!(causes(&findings(engine, Vec::new(), [case].into_iter())), ["result/run/i32.div_s+memory.size"]);
}

#[test]
fn a_fault_in_dead_code_is_one_case_that_the_twin_confirms() {
    const RUNS_ON: Misreading = |code| {
        let is = |node: &Node, name| node.op().is_some_and(|op| op.name == name);
        if let Some(at) =
            code.windows(3).position(|run| is(&run[0], "br") && is(&run[1], "i64.const") && is(&run[2], "end"))
        {
            code[at] = edit::code::instruction(ops::named("drop"));
        }
    };
    let cases = ["block (result i64) i64.const 1 br 0 i64.const 2 end i64.clz", "i64.const 4 i64.ctz br 0 i64.const 7"];
    let found = findings(running(&[RUNS_ON]), Vec::new(), cases.map(module).into_iter());
    assert_eq!((causes(&found), found[0].contradicts_itself), (vec!["result/run/dead/br"], true));
}

#[test]
fn an_exhausted_stack_is_an_abstention_unless_the_module_hardly_calls() {
    struct Overflows;
    impl Oracle for Overflows {
        fn judge(&mut self, _: Input<'_>) -> Verdict {
            Verdict::Trap("Maximum call stack size exceeded".to_owned())
        }
    }
    let engine = Engine { stages: running(&[]).stages, ..Engine::new("faulty", "1", Features::WASM2, || Overflows) };
    let mut triage = Triage::new(&engine, None, &[], &Interrupt::default()).unwrap();
    let recurses = "i32.const 0 i32.const 0 i32.load i32.const 1 i32.add local.tee 0 i32.store \
        local.get 0 i32.const 50 i32.lt_u if call 0 drop end i64.const 1";
    assert_eq!(triage.compare(&module(recurses)).unwrap().verdict.word(), "abstain");
    assert!(triage.compare(&module("i64.const 1")).unwrap().diverges);
}

#[test]
fn a_trap_about_a_shared_memory_is_an_abstention_only_if_the_module_has_one() {
    struct Refuses;
    impl Oracle for Refuses {
        fn judge(&mut self, _: Input<'_>) -> Verdict {
            Verdict::Trap("shared memory support is disabled".to_owned())
        }
    }
    let engine = Engine { stages: running(&[]).stages, ..Engine::new("faulty", "1", Features::ALL, || Refuses) };
    let mut triage = Triage::new(&engine, None, &[], &Interrupt::default()).unwrap();
    let shared = wat::parse_str(r#"(memory 1 1 shared) (func (export "run") (result i64) i64.const 1)"#).unwrap();
    assert_eq!(triage.compare(&Case::wasm(shared, Features::ALL)).unwrap().verdict.word(), "abstain");
    assert!(triage.compare(&module("i64.const 1")).unwrap().diverges);
}
