use std::collections::BTreeSet;

use fastrand::Rng;
use regex::Regex;
use wasmparser::{Validator, WasmFeatures};

use super::module;
use crate::generate::choices::Choices;
use crate::generate::test_support::{assert_valid, random_bytes, random_features};
use crate::wasm::{Feature, Features};

const REQUIRED: [Feature; 5] =
    [Feature::Gc, Feature::FunctionReferences, Feature::ReferenceTypes, Feature::MultiValue, Feature::BulkMemory];

fn generate(rng: &mut Rng, features: Features) -> Vec<u8> {
    module(&mut Choices::new(&random_bytes(rng, 2048)), features).unwrap()
}

fn sample() -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(1);
    (0..800).map(|_| generate(&mut rng, Features::BROWSER)).collect()
}

fn sample_as_text() -> Vec<String> {
    sample().iter().map(|module| wasmprinter::print_bytes(module).unwrap()).collect()
}

#[test]
fn every_module_is_valid_under_any_set_of_features_with_gc() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..5000 {
        let features = random_features(&mut rng).iter().chain(REQUIRED).collect();
        assert_valid(&generate(&mut rng, features), features);
    }
}

#[test]
fn there_is_no_module_without_a_required_feature() {
    for feature in REQUIRED {
        assert_eq!(module(&mut Choices::new(&[7; 100]), Features::ALL.without(feature)), None);
    }
}

#[test]
fn repetitive_or_short_input_gives_a_small_valid_module() {
    let mut rng = Rng::with_seed(3);
    let constant = (0..=255).map(|byte| vec![byte; 50_000]);
    let periodic: Vec<_> = (0..500).map(|case| random_bytes(&mut rng, 2 + case % 5).repeat(10_000)).collect();
    for input in constant.chain(periodic).chain((0..300).map(|length| random_bytes(&mut rng, length))) {
        let bytes = module(&mut Choices::new(&input), Features::ALL).unwrap();
        assert!(bytes.len() < 20_000, "{} bytes", bytes.len());
        assert_valid(&bytes, Features::ALL);
    }
}

#[test]
fn most_modules_have_a_few_hundred_bytes() {
    let modules = sample();
    assert!(modules.iter().filter(|module| (100..=500).contains(&module.len())).count() > modules.len() * 8 / 10);
}

#[test]
fn every_kind_of_instruction_appears() {
    let texts = sample_as_text();
    let words: BTreeSet<_> = texts.iter().flat_map(|text| text.split([' ', '\n', '(', ')'])).collect();
    let expected = "
        local.get local.set local.tee global.get global.set select drop i32.add
        struct.new struct.new_default struct.get struct.get_s struct.get_u struct.set
        array.new array.new_default array.new_fixed array.new_data array.new_elem array.get array.get_s array.get_u
        array.set array.len array.fill array.copy array.init_data array.init_elem
        ref.i31 i31.get_s i31.get_u ref.null ref.func ref.is_null ref.as_non_null ref.test ref.cast ref.eq
        any.convert_extern extern.convert_any br_on_cast br_on_cast_fail br_on_null br_on_non_null
        call call_ref call_indirect return_call return_call_ref return_call_indirect
        block loop if else br br_if br_table return unreachable
        try catch catch_all delegate rethrow throw throw_ref try_table catch_ref catch_all_ref
        table.get table.set table.size table.grow table.fill table.copy table.init elem.drop data.drop";
    let missing: Vec<_> = expected.split_whitespace().filter(|word| !words.contains(word)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

#[test]
fn every_kind_of_declaration_and_shape_appears() {
    let texts = sample_as_text();
    let patterns = [
        r"\(rec\n.*\(type.*\n.*\(type",
        r"\(sub final \d+ \(struct",
        r"\(sub \d+ \(array",
        r"\(sub \d+ \(func",
        r"\(field \(mut i16\)\)",
        r"\(array i8\)",
        r"\(import .*\(func",
        r"\(import .*\(global",
        r"\(import .*\(tag",
        r"\(data ",
        r"\(local .*\(ref \d+\)",
        r"\(global .* struct\.new ",
        r"\(global .* array\.new_fixed ",
        r"\(global \(;1;\) .* global\.get 0",
        r"\(table .*\(ref func\) ref\.func",
        r"\(elem \(;\d;\) .*\(i32\.const -?\d+\) func \d",
        r"loop .*\(param .*\(result",
        r"if .*\(param .*\n\s*end",
        r"block .*\(result \w+ \w+",
        r"select \(result \(ref",
    ];
    for pattern in patterns {
        let regex = Regex::new(pattern).unwrap();
        assert!(texts.iter().any(|text| regex.is_match(text)), "{pattern}");
    }
}

#[test]
fn every_kind_of_jump_is_the_operand_of_something() {
    let texts = sample_as_text();
    for jump in ["unreachable", "br ", "br_table", r"return\b", "return_call", "throw ", "throw_ref", "rethrow"] {
        let regex =
            Regex::new(&format!(r"\n\s*{jump}.*\n\s*(struct\.(get|set)|array\.|local\.(set|tee)|ref\.cast)")).unwrap();
        assert!(texts.iter().any(|text| regex.is_match(text)), "{jump}");
    }
}

#[test]
fn no_module_mixes_the_two_kinds_of_handler() {
    let (legacy, standard) =
        (Regex::new(r"\b(try|rethrow)\b").unwrap(), Regex::new("try_table|throw_ref|exn").unwrap());
    assert!(!sample_as_text().iter().any(|text| legacy.is_match(text) && standard.is_match(text)));
}

#[test]
fn some_modules_declare_a_type_twice() {
    let repeats_a_type = |module: &&Vec<u8>| {
        let types = Validator::new_with_features(WasmFeatures::all()).validate_all(module).unwrap();
        let count = types.as_ref().core_type_count_in_module();
        let distinct: BTreeSet<_> = (0..count).map(|index| types.as_ref().core_type_at_in_module(index)).collect();
        distinct.len() + 1 < count as usize
    };
    assert!(sample().iter().filter(repeats_a_type).count() > 80);
}
