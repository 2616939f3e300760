//! What every adapter must do.

use super::{built_in, input, judge};
use crate::engines::probe::modules::{assemble, for_feature};
use crate::oracle::{Engine, Support, Verdict};
use crate::oracle::{INVALID, VALID};
use crate::wasm::{Feature, Features};

/// Modules that are valid, and beyond some engine's limits or abilities.
fn extreme_modules() -> Vec<(Feature, String)> {
    use Feature::*;
    let subtypes: String = (0..70).map(|parent| format!("(type (sub {parent} (struct)))")).collect();
    vec![
        (MutableGlobal, format!("(func (local {}))", "i32 ".repeat(50_001))),
        (MutableGlobal, format!("(type (func (param {})))", "i32 ".repeat(1001))),
        (MultiValue, format!("(type (func (result {})))", "i32 ".repeat(1001))),
        (MutableGlobal, format!("(func i32.const 0 br_table {})", "0 ".repeat(70_000))),
        (MutableGlobal, format!("(func) (export \"{}\" (func 0))", "a".repeat(100_001))),
        (MutableGlobal, "(table 4294967295 funcref)".to_owned()),
        (MutableGlobal, "(table 0 4294967295 funcref)".to_owned()),
        (MutableGlobal, "(memory 65536 65536)".to_owned()),
        (BulkMemory, "(data \"\")".repeat(100_001)),
        (MultiMemory, "(memory 0)".repeat(101)),
        (Memory64, "(memory i64 0x1_0000_0000_0000)".to_owned()),
        (Memory64, "(import \"m\" \"m\" (memory i64 0 0x1_0000_0000_0000))".to_owned()),
        (Memory64, "(table i64 0xffff_ffff_ffff_ffff funcref)".to_owned()),
        (Memory64, "(table i64 0 0xffff_ffff_ffff_ffff funcref)".to_owned()),
        (Exceptions, format!("(func try_table {} end)", "(catch_all 0)".repeat(10_001))),
        (LegacyExceptions, "(func try catch_all end try_table end)".to_owned()),
        (Gc, format!("(type (struct (field {})))", "i32 ".repeat(10_001))),
        (ReferenceTypes, "(elem declare func) (func elem.drop 0)".to_owned()),
        (Gc, "(type (func)) (elem declare (ref null 0)) (elem (ref null 0)) (func)".to_owned()),
        (Gc, "(rec)".to_owned()),
        (Gc, format!("(type (sub (struct))) {subtypes}")),
        (Gc, format!("(type (array i32)) (func {} array.new_fixed 0 10001 drop)", "i32.const 0 ".repeat(10_001))),
    ]
}

/// Invalid modules, which engines refuse in the words that they also use for their limits.
const BEYOND_THE_SPECIFICATION: &[(Feature, &str)] = &[
    (Feature::MutableGlobal, "(memory 65537)"),
    (Feature::MutableGlobal, "(memory 0 65537)"),
    (Feature::MutableGlobal, "(memory 2 1)"),
    (Feature::Memory64, "(memory i64 0x1_0000_0000_0001)"),
    (Feature::Memory64, "(memory i64 0 0x1_0000_0000_0001)"),
];

fn conforms(engine: &Engine, at_least: Features) {
    let (Support::Switchable(features) | Support::Declared(features) | Support::Probed(features)) = engine.support
    else {
        panic!("{engine:?} is not for Wasm");
    };
    assert!(features.contains(at_least), "{engine:?}");
    assert!(engine.version.contains(|c: char| c.is_ascii_digit()), "{engine:?}");

    // Larger than a pipe's buffer, with every byte value in it.
    let large = assemble(&format!("(memory 9) (data (i32.const 0) \"{}\")", "\\00\\0a\\0d\\ff1".repeat(60_000)));
    let truncated = &VALID[..VALID.len() - 3];
    let awkward_name = assemble(r#"(func) (export "a\0a\1b[0m" (func 0)) (export "a\0a\1b[0m" (func 0))"#);
    let batch = [VALID, INVALID, &large, truncated, VALID, b"\0as", b"", b"(module)", &awkward_name, INVALID];
    let verdicts = judge(engine, &batch, features);
    let words: Vec<_> = verdicts.iter().map(Verdict::word).collect();
    assert_eq!(
        words.join(" "),
        "accept reject accept reject accept reject reject reject reject reject",
        "{verdicts:?}"
    );
    let mut fresh = (engine.start)().unwrap();
    for (module, verdict) in batch.iter().zip(&verdicts) {
        assert_eq!(fresh.judge(input(module, features)), *verdict, "alone and in a batch");
        let message = verdict.message();
        assert!(message.chars().count() <= 300 && !message.contains(char::is_control), "{message:?}");
    }
    assert_eq!(fresh.judge_batch(&[]), []);

    let mut wrong = Vec::new();
    let mut expect = |feature, fields: &str, allowed: &[&str]| {
        if features.has(feature) {
            let verdict = fresh.judge(input(&assemble(fields), features));
            if !allowed.contains(&verdict.word()) {
                wrong.push(format!("{fields:.70}: {verdict:?}"));
            }
        }
    };
    extreme_modules().iter().for_each(|(feature, fields)| expect(*feature, fields, &["accept", "abstain"]));
    BEYOND_THE_SPECIFICATION.iter().for_each(|&(feature, fields)| expect(feature, fields, &["reject"]));
    assert!(wrong.is_empty(), "{engine:?} mixes up limits and errors:\n{}", wrong.join("\n"));
}

fn switches_each_feature(engine: &Engine, features: Features) {
    for feature in features.iter() {
        let modules: Vec<_> = for_feature(feature).iter().map(|fields| assemble(fields)).collect();
        assert_eq!(judge(engine, &modules, features), vec![Verdict::Accept; modules.len()], "{feature}");
        assert_eq!(
            judge(engine, &modules, features.without(feature).coherent())[0].word(),
            "reject",
            "without {feature}"
        );
    }
}

#[test]
fn wasmparser_conforms() {
    conforms(&built_in("wasmparser"), Features::ALL);
    switches_each_feature(&built_in("wasmparser"), Features::ALL);
}

#[test]
fn wasmtime_conforms() {
    conforms(&built_in("wasmtime"), Features::WASM3);
    switches_each_feature(&built_in("wasmtime"), Features::ALL.without(Feature::LegacyExceptions));
}

#[test]
fn wasmtime_is_not_left_to_pop_millions_of_operands_in_this_process() {
    let word = |count: u32| {
        let text = format!("(module (type (array i32)) (func unreachable array.new_fixed 0 {count} drop))");
        judge(&built_in("wasmtime"), &[wat::parse_str(text).unwrap()], Features::WASM3)[0].word()
    };
    assert_eq!([10_001, 1 << 24, 1 << 28, u32::MAX].map(word), ["accept", "abstain", "abstain", "abstain"]);
    let only_as_data = wat::parse_str(r#"(func i32.add) (data "\fb\08\00\ff\ff\ff\ff\0f")"#).unwrap();
    assert_eq!(judge(&built_in("wasmtime"), &[only_as_data], Features::WASM3)[0].word(), "reject");
}

#[test]
fn padding_does_not_hide_millions_of_operands_from_the_guard_of_wasmtime() {
    let padded = |value: u8, padding: usize| match padding {
        0 => vec![value],
        _ => [vec![value | 0x80], vec![0x80; padding - 1], vec![0]].concat(),
    };
    for (in_opcode, in_type) in (0..5).flat_map(|first| (0..5).map(move |second| (first, second))) {
        // No locals, `unreachable`, `array.new_fixed 0 16777216` and `drop`.
        let body = [&b"\0\0\xfb"[..], &padded(8, in_opcode), &padded(0, in_type), b"\x80\x80\x80\x08\x1a\x0b"].concat();
        let declarations = b"\0asm\x01\0\0\0\x01\x07\x02\x5e\x7f\0\x60\0\0\x03\x02\x01\x01";
        let module = [&declarations[..], &[10, body.len() as u8 + 2, 1, body.len() as u8], &body].concat();
        let word = |name| judge(&built_in(name), std::slice::from_ref(&module), Features::WASM3)[0].word();
        assert_eq!(["wasmparser", "wasmtime"].map(word), ["accept", "abstain"], "{in_opcode}, {in_type}");
    }
}

#[test]
fn wasmtime_is_not_asked_about_a_mix_that_no_specification_has() {
    let without = |feature| judge(&built_in("wasmtime"), &[VALID], Features::WASM3.without(feature))[0].word();
    let layers = [Feature::ReferenceTypes, Feature::FunctionReferences, Feature::Gc];
    assert_eq!(layers.map(without), ["abstain", "abstain", "accept"]);
}

#[test]
#[cfg(feature = "wasmtime-compile")]
fn wasmtime_compile_conforms() {
    conforms(&built_in("wasmtime-compile"), Features::WASM3);
}

#[test]
fn linked_engines_report_the_versions_in_the_manifest() {
    let manifest: toml::Table = include_str!("../../../Cargo.toml").parse().unwrap();
    for name in ["wasmparser", "wasmtime"] {
        assert_eq!(manifest["dependencies"][name]["version"].as_str(), Some(&*built_in(name).version));
    }
}

#[test]
#[ignore = "needs node 26"]
fn real_v8_conforms() {
    conforms(&built_in("v8"), Features::BROWSER);
    let word = |pages: u64| {
        judge(&built_in("v8"), &[assemble(&format!("(memory i64 0 {pages})"))], Features::BROWSER)[0].word()
    };
    assert_ne!(word((1 << 37) - 1), "abstain", "the JavaScript API allows it");
    assert_eq!(word(1 << 37), "abstain");
}

#[test]
#[ignore = "needs firefox-esr"]
fn real_spidermonkey_conforms() {
    conforms(&built_in("spidermonkey"), Features::WASM2.with(Feature::Gc));
}

#[test]
#[ignore = "needs bun"]
fn real_jsc_conforms() {
    conforms(&built_in("jsc"), Features::WASM2.with(Feature::Gc));
}

#[test]
#[ignore = "needs wabt"]
fn real_wabt_conforms() {
    conforms(&built_in("wabt"), Features::WASM2.with(Feature::TailCall));
}

#[test]
#[ignore = "needs binaryen"]
fn real_binaryen_conforms() {
    conforms(&built_in("binaryen"), Features::WASM2.with(Feature::Gc));
}
