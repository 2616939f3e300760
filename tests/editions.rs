//! What `wasm1` and `wasm2` refuse, in which class, and which proposal lets it in.
#![cfg(feature = "pipeline")]

use wasm_verdict::wasm::Validator;

fn text(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).unwrap()
}

fn sections(bytes: &[u8]) -> Vec<u8> {
    [b"\0asm\x01\0\0\0", bytes].concat()
}

/// A module with a table, a memory and a function that has `code` after `unreachable`.
fn dead(code: &[u8]) -> Vec<u8> {
    let length = code.len() as u8;
    let declarations = b"\x01\x04\x01\x60\0\0\x03\x02\x01\0\x04\x04\x01\x70\0\0\x05\x03\x01\0\0";
    sections(&[&declarations[..], &[0x0a, length + 6, 1, length + 4, 0, 0], code, &[0, 0x0b]].concat())
}

fn verdict(features: &str, bytes: &[u8]) -> &'static str {
    Validator::new(features.parse().unwrap()).validate(bytes).map_or_else(|error| error.kind().name(), |_| "valid")
}

/// Each module is of `class` under `edition`, and valid once the proposal beside it is added.
fn check(edition: &str, class: &str, cases: &[(&str, Vec<u8>)]) {
    for (proposal, bytes) in cases {
        let verdicts = [verdict(edition, bytes), verdict(&format!("{edition},{proposal}"), bytes)];
        assert_eq!(verdicts, [class, "valid"], "{proposal}: {bytes:02x?}");
    }
}

#[test]
fn the_first_edition_cannot_decode_what_came_later() {
    let cases = [
        ("sign-extension", dead(&[0xc0])),
        ("saturating-float-to-int", dead(&[0xfc, 0])),
        ("multi-value", dead(&[0x02, 0, 0x0b])),
        ("bulk-memory", sections(b"\x0c\x01\0")),
        // Read as table 2, an offset that begins with `unreachable`, no elements, and a byte too many.
        ("bulk-memory", sections(b"\x04\x04\x01\x70\0\0\x09\x08\x01\x02\0\x41\0\x0b\0\0")),
        ("bulk-memory", text("(elem func)")),
        ("bulk-memory", text("(data \"\")")),
        ("reference-types", text("(func (param funcref))")),
        ("reference-types", text("(table 0 externref)")),
        ("reference-types", dead(&[0x11, 0, 0x80, 0])),
        ("reference-types", dead(&[0x1c, 1, 0x7f])),
        ("simd", text("(func (local v128))")),
        ("function-references", sections(b"\x04\x05\x01\x63\x70\0\0")),
    ];
    check("wasm1", "malformed", &cases);
}

#[test]
fn the_first_edition_decodes_these_and_refuses_them() {
    let cases = [
        ("multi-value", text("(type (func (result i32 i32)))")),
        // Read as memory 2, and an offset that begins with `unreachable`.
        ("bulk-memory", sections(b"\x05\x03\x01\0\0\x0b\x07\x01\x02\0\x41\0\x0b\0")),
        ("reference-types", text("(table 0 funcref) (table 0 funcref)")),
        ("reference-types", text("(func (result i32) block (result f64) unreachable br_table 0 1 end unreachable)")),
        ("gc", text("(memory 0) (global i32 (i32.const 0)) (data (global.get 0))")),
    ];
    check("wasm1", "invalid", &cases);
}

#[test]
fn the_second_edition_cannot_decode_what_came_later() {
    let cases = [
        ("tail-call", dead(&[0x12, 0])),
        ("multi-memory", dead(&[0x3f, 0x80, 0])),
        ("multi-memory", dead(&[0xfc, 0x0b, 0x80, 0])),
        ("multi-memory", dead(&[0xfc, 0x0a, 0x80, 0, 0])),
        ("multi-memory", dead(&[0xfc, 0x0a, 0, 0x80, 0])),
        ("multi-memory", text("(memory 0) (memory 0) (data \"\") (func unreachable memory.init 1 0)")),
        ("multi-memory", dead(&[0x28, 0x40, 0, 0])),
        ("memory64", text("(memory i64 0)")),
        ("memory64", text("(table i64 0 funcref)")),
        ("memory64", dead(&[0x28, 0, 0x80, 0x80, 0x80, 0x80, 0x80, 0])),
        ("relaxed-simd", dead(&[0xfd, 0x80, 0x02])),
        ("exceptions", sections(b"\x0d\x01\0")),
        ("exceptions", text("(import \"\" \"\" (tag))")),
        ("exceptions", text("(func ref.null exn drop)")),
        ("function-references", sections(b"\x01\x06\x01\x60\x01\x63\x6f\0")),
        ("function-references", dead(&[0x02, 0x63, 0x70, 0, 0x0b])),
        ("function-references", text("(func (param (ref func)))")),
        ("function-references", text("(func ref.null 0 drop)")),
        ("function-references", text("(table 0 funcref (ref.null func))")),
        ("gc", text("(type (struct))")),
        ("gc", text("(rec)")),
        ("gc", text("(global (import \"\" \"\") nullfuncref)")),
    ];
    check("wasm2", "malformed", &cases);
}

#[test]
fn the_second_edition_decodes_these_and_refuses_them() {
    let cases = [
        ("extended-const", text("(global i32 (i32.add (i32.const 0) (i32.const 0)))")),
        ("multi-memory", text("(memory 0) (memory 0)")),
        ("gc", text("(global i32 (i32.const 0)) (global i32 (global.get 0))")),
    ];
    check("wasm2", "invalid", &cases);
}

#[test]
fn a_relaxation_belongs_to_its_own_proposal() {
    check("wasm2,exceptions", "malformed", &[("function-references", text("(func (param (ref exn)))"))]);
    check("wasm1,bulk-memory", "malformed", &[("reference-types", dead(&[0xfc, 0x0e, 0, 0x80, 0]))]);
    check("wasm1,tail-call", "malformed", &[("reference-types", dead(&[0x13, 0, 0x80, 0]))]);
}

#[test]
fn each_edition_decodes_its_own_range_of_alignments() {
    let classes = |exponent| ["wasm1", "wasm2", "wasm3"].map(|edition| verdict(edition, &dead(&[0x28, exponent, 0])));
    assert_eq!(classes(31), ["invalid", "invalid", "invalid"]);
    assert_eq!(classes(32), ["invalid", "malformed", "invalid"]);
    assert_eq!(classes(33), ["malformed", "malformed", "invalid"]);
}

#[test]
fn a_segment_of_the_first_edition_begins_with_any_index() {
    let data = |index: &[u8]| {
        sections(&[b"\x05\x03\x01\0\0\x0b", &[index.len() as u8 + 5, 1][..], index, b"\x41\0\x0b\0"].concat())
    };
    assert_eq!(verdict("wasm1", &data(&[0x80, 0])), "valid");
    assert_eq!([verdict("wasm1", &data(&[8])), verdict("wasm2", &data(&[8]))], ["invalid", "malformed"]);
}

#[test]
fn labels_of_equal_types_need_no_reference_types() {
    let bytes = text(
        "(type (func (result i32 f32))) (type (func (param i64) (result i32 f32)))
         (func (type 0) i64.const 0 block (type 1) unreachable br_table 0 1 end)",
    );
    assert_eq!(verdict("wasm1,multi-value", &bytes), "valid");
}

#[test]
fn lime1_has_a_part_of_bulk_memory_and_of_reference_types() {
    let (copy, padded_call) = (dead(&[0xfc, 0x0a, 0, 0]), dead(&[0x11, 0, 0x80, 0]));
    check("wasm1", "malformed", &[("bulk-memory-opt", copy), ("call-indirect-overlong", padded_call.clone())]);
    assert_eq!([verdict("lime1", &padded_call), verdict("lime1", &dead(&[0xfc, 0x0b, 0]))], ["valid"; 2]);
    check("lime1", "malformed", &[("bulk-memory", dead(&[0xfc, 0x0e, 0, 0]))]);
    check("lime1", "invalid", &[("reference-types", text("(table 0 funcref) (table 0 funcref)"))]);
}

#[test]
fn floats_and_gc_types_are_on_until_they_are_switched_off() {
    let live = "(func i32.const 0 f32.convert_i32_s drop nop nop nop nop nop nop nop nop nop nop nop nop)";
    let floats = [live, "(func (local f64))", "(func unreachable i32x4.trunc_sat_f32x4_s drop)"];
    check("wasm3,-floats", "malformed", &floats.map(|fields| ("floats", text(fields))));
    let gc_types = ["(type (struct))", "(table 0 externref)", "(func ref.null none drop)"];
    check("wasm3,-gc-types", "malformed", &gc_types.map(|fields| ("gc-types", text(fields))));
    assert_eq!(verdict("wasm3,-floats,-gc-types", &text("(func (param funcref exnref v128))")), "valid");
}

#[test]
fn a_draft_is_on_only_where_it_is_named() {
    let encodings = [
        ("compact-imports", text(r#"(import "m" (item "a") (item "b") (func))"#)),
        ("stack-switching", text("(func (param contref))")),
        ("custom-descriptors", text("(type (func (param (ref (exact 0)))))")),
        ("acquire-release-atomics", text("(func pause)")),
    ];
    check("all", "malformed", &encodings);
    let wider_rules = [
        ("stack-switching", text("(tag (result i32))")),
        ("custom-descriptors", text("(func (result anyref) unreachable br_on_cast 0 eqref anyref)")),
    ];
    check("all", "invalid", &wider_rules);
    for (draft, bytes) in encodings.iter().chain(&wider_rules) {
        assert!(wasm_verdict::wasm::needed_features(bytes).unwrap().iter().any(|it| it.name() == *draft), "{draft}");
    }
}

#[test]
fn the_imports_of_a_group_have_their_module_s_name() {
    let bytes = text(r#"(import "m" (item "a") (item "b") (func)) (import "n" (item "c" (memory 1)))"#);
    let mut validator = Validator::new("wasm1,compact-imports".parse().unwrap());
    let names: Vec<_> = validator.validate(&bytes).unwrap().imports().map(|it| (it.module, it.name)).collect();
    assert_eq!(names, [("m", "a"), ("m", "b"), ("n", "c")]);
}
