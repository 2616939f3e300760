//! What the official suite cannot show: the bounds, and the choice that are left open. `.ci/run` replays that suite.

use super::*;
use crate::generate::{FeatureChoice, Generator, Plan, Shard};
use crate::wasm::ops::{self, Class};
use crate::wasm::{Features, Validator};

fn run(fields: &str, code: &str) -> Result<i64> {
    let module =
        wat::parse_str(format!(r#"{fields} (func $run (export "run") (result i64) (local i32 f32) {code})"#)).unwrap();
    Validator::new(Features::ALL).validate(&module).unwrap();
    Store::new(Bounds::PORTABLE).run(&module)
}

const NAN: &str = "f32.const 0 f32.const 0 f32.div";
const BITS: &str = "i32.reinterpret_f32 i64.extend_i32_u";

#[test]
fn every_numeric_instruction_has_an_operator() {
    let is_numeric = |op: &&ops::Op| matches!(op.class, Class::Plain | Class::Lane { .. } | Class::Shuffle);
    let others = ops::ALL.iter().filter(is_numeric).filter(|op| numeric::operators()[usize::from(op.id)].is_none());
    assert_eq!(
        Vec::from_iter(others.map(|op| op.name)),
        ["nop", "ref.eq", "array.len", "ref.i31", "i31.get_s", "i31.get_u"]
    );
}

#[test]
fn a_nan_decides_nothing_while_it_is_only_compared_converted_or_made_canonical() {
    for (code, expected) in [
        (format!("{NAN} f32.const 1 f32.ne i64.extend_i32_u"), Ok(1)),
        (format!("{NAN} f64.promote_f32 i64.trunc_sat_f64_s"), Ok(0)),
        (format!("{NAN} i64.trunc_f32_s"), Err(Trap::InvalidConversion.into())),
        (format!("{NAN} f32.abs {BITS}"), Ok(0x7fc0_0000)),
        (format!("f32.const nan:0x1 f32.sqrt {BITS} i64.const 0x7fc00000 i64.and"), Ok(0x7fc0_0000)),
        (format!("f32.const 7 {NAN} local.tee 1 local.get 1 local.get 1 f32.ne select {BITS}"), Ok(0x40e0_0000)),
        (format!("i32.const 0 {NAN} f32.store i32.const 2 i64.load8_u"), Ok(0xc0)),
        (format!("i32.const 0 {NAN} f32.store i32.const 3 i32.const 0 i32.store8 i32.const 0 i64.load"), Ok(0xc0_0000)),
        (format!("f32.const nan:0x1 f32.neg {BITS}"), Ok(0xff80_0001)),
    ] {
        assert_eq!(run("(memory 1)", &code), expected, "{code}");
    }
}

#[test]
fn a_choice_that_reaches_the_outcome_leaves_it_undecided() {
    let copy = "i32.const 8 i32.const 0 i32.const 4 memory.copy";
    for code in [
        format!("{NAN} {BITS}"),
        format!("f32.const nan:0x1 f32.ceil f32.abs {BITS}"),
        format!("f32.const 1 {NAN} f32.copysign f32.const 0 f32.lt i64.extend_i32_u"),
        format!("i32.const 0 {NAN} f32.store {copy} i32.const 8 i64.load"),
        format!("{NAN} i32.reinterpret_f32 i32.const 31 i32.shr_u if unreachable end i64.const 0"),
        format!("i32.const 1 {NAN} i32.reinterpret_f32 i32.const 31 i32.shr_u i32.div_u drop i64.const 0"),
        format!("{NAN} f32x4.splat i32x4.bitmask i64.extend_i32_u"),
        format!("{NAN} struct.new $s struct.get $s 0 {BITS}"),
        "v128.const i64x2 1 1 v128.const i64x2 16 0 i8x16.relaxed_swizzle i64x2.extract_lane 0".to_owned(),
    ] {
        assert_eq!(run("(type $s (struct (field f32))) (memory 1)", &code), Err(Undecided::Choice.into()), "{code}");
    }
    assert_eq!(
        run("", "v128.const i64x2 1 2 v128.const i64x2 16 8 i8x16.relaxed_swizzle i64x2.extract_lane 1"),
        Ok(0x0101_0101_0101_0102)
    );
}

#[test]
fn past_its_bounds_a_module_is_undecided() {
    let many_locals = format!("(func $wide (local {}))", "i64 ".repeat(20_000));
    for (fields, code, reason) in [
        ("", "loop br 0 end", Undecided::Fuel),
        ("", "return_call $run", Undecided::Fuel),
        ("(memory 60)", "loop i32.const 0 i32.const 0 i32.const 3000000 memory.fill br 0 end", Undecided::Fuel),
        ("", "call $run drop", Undecided::Stack),
        (&many_locals, "call $wide", Undecided::Stack),
        ("(memory 60000)", "", Undecided::Memory),
        ("(memory 1)", "i32.const 1000 memory.grow drop", Undecided::Memory),
        ("(table 1 funcref)", "ref.null func i32.const 1000000 table.grow drop", Undecided::Memory),
        ("(type $a (array i8))", "i32.const -1 array.new_default $a drop", Undecided::Memory),
        ("(memory 1 1 shared)", "i32.const 0 i32.const 0 i64.const -1 memory.atomic.wait32 drop", Undecided::Wait),
        ("(func $trap unreachable) (start $trap)", "", Undecided::Instantiation),
    ] {
        assert_eq!(run(fields, &format!("{code} i64.const 0")), Err(reason.into()), "{code}");
    }
}

#[test]
fn growth_is_decided_within_the_bounds_and_past_the_maximum() {
    assert_eq!(run("(memory 1)", "i32.const 2 memory.grow drop memory.size i64.extend_i32_s"), Ok(3));
    assert_eq!(run("(memory 1 5)", "i32.const 1000 memory.grow i64.extend_i32_s"), Ok(-1));
}

#[test]
fn a_trace_has_each_instruction_with_its_values() {
    let module = wat::parse_str(r#"(func (export "run") (result i64) i64.const 6 i64.const 7 i64.mul)"#).unwrap();
    let mut store = Store::new(Bounds::PORTABLE);
    store.trace = Some(Vec::new());
    store.run(&module).unwrap();
    let Event { at, op, before: [.., a, b], after, .. } = store.trace.unwrap().remove(2);
    assert_eq!((at, op.name, a.bits, b.bits, after.unwrap()[1].bits), (2, "i64.mul", 6, 7, 42));
}

#[test]
fn no_valid_module_makes_it_panic() {
    let generators = [Generator::Smith, Generator::Tree, Generator::Mutate, Generator::DeadCode, Generator::Laws];
    let choice = FeatureChoice { most: Features::ALL, varies: false };
    let (plan, mut calls) = (Plan::new(&generators, choice, Vec::new(), 1, Shard::WHOLE).unwrap(), 0);
    let cases = (0..300).flat_map(|number| plan.batch(number).cases);
    for case in cases.chain(crate::generate::checklist::probes(Features::ALL).into_iter().map(|probe| probe.case)) {
        let mut store = Store::new(Bounds { fuel: 2000, ..Bounds::PORTABLE });
        if Validator::new(Features::ALL).validate(&case.bytes).is_err()
            || store.instantiate(&case.bytes, &|_, _| None).is_err()
        {
            continue;
        }
        for address in 0..store.functions.len().min(8) as u32 {
            let function = Extern { space: crate::wasm::types::Space::Function, address };
            let (params, results) =
                store.signature(function).map(|(params, results)| (params.to_vec(), results.len())).unwrap();
            if params.iter().all(|ty| ty.is_defaultable()) {
                let outcome = store.invoke(function, &vec![Value::default(); params.len()]);
                assert!(outcome.is_err() || outcome.is_ok_and(|values| values.len() == results));
                calls += 1;
            }
        }
    }
    assert!(calls > 5000, "{calls}");
}
