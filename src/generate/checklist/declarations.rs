//! Probes of the rules for types, imports, definitions, exports, segments and constant expressions, and of the places
//! where a module can use a feature.

use super::drafts::Drafts;
use super::sections::Sections;
use super::uses;
use crate::edit::{write_opcode, write_type};
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class};
use crate::wasm::rule::Rule::*;
use crate::wasm::types::ValType;

pub(super) fn add(drafts: &mut Drafts) {
    types(drafts);
    limits(drafts);
    definitions(drafts);
    constants(drafts);
    constant_instructions(drafts);
    features(drafts);
}

#[rustfmt::skip]
fn types(drafts: &mut Drafts) {
    drafts.text(UnknownType, "", "(type (func)) (type (func (param (ref ?)))) (type (func))", &["0", "1"], &["2"]);
    drafts.text(UnknownType, "", "(rec (type (array (ref ?))) (type (func))) (type (func))", &["1"], &["2"]);
    drafts.text(SupertypeOrder, "", "(rec (type (sub (func))) (type (sub ? (func))) (type (sub (func))))", &["0"],
        &["1", "2"]);
    for body in ["(func)", "(struct)", "(array i8)"] {
        drafts.text(SupertypeFinal, "", &format!("(type ?) (type (sub final 0 {body}))"), &[&format!("(sub {body})")],
            &[body]);
        let kinds = ["(func)", "(struct)", "(array i8)", "(struct (field i8))"];
        let others: Vec<_> = kinds.into_iter().filter(|kind| kind[..4] != body[..4]).collect();
        drafts.text(SupertypeMismatch, "", &format!("(type (sub {body})) (type (sub 0 ?))"), &[body], &others);
    }
    drafts.text(SupertypeFinal, "", "(rec (type (sub (func))) (type (sub ? 0 (func))) (type (sub 1 (func))))", &[""],
        &["final"]);
    drafts.text(SupertypeMismatch, "", "(type (sub (struct (field i32 i64)))) (type (sub 0 (struct (field ?))))",
        &["i32 i64 f32"], &["i32", "i64 i32", "i32 (mut i64)"]);
    drafts.text(SupertypeMismatch, "", "(type (sub (func (param i32) (result i32)))) (type (sub 0 (func ?)))",
        &["(param i32) (result i32)"],
        &["(param i32)", "(result i32)", "(param i32 i32) (result i32)", "(param i32) (result i32 i32)"]);
    for shape in ["(array @)", "(struct (field @))"] {
        let template = |field| format!("(type (sub {})) (type (sub 0 {}))", shape.replace('@', field),
            shape.replace('@', "?"));
        drafts.text(SupertypeMismatch, "", &template("(mut eqref)"), &["(mut eqref)"],
            &["eqref", "(mut i31ref)", "(mut anyref)", "(mut (ref eq))"]);
        drafts.text(SupertypeMismatch, "", &template("i16"), &["i16"], &["(mut i16)", "i8", "i32"]);
    }
    drafts.text(SupertypeMismatch, "",
        "(rec (type (sub (array (ref 0)))) (type (sub 0 (array (ref 2)))) (type (sub ? (array (ref 2)))))", &["0"],
        &[""]);
    drafts.text(SupertypeMismatch, "",
        "(rec (type (sub (array i8))) (type (sub 0 (array i8))) (type (sub 0 (array ?))))", &["i8"], &["i16"]);
}

/// Probes the limits of tables and memories. An engine may allocate the minimum size, so in the valid modules only the
/// maximum is large.
#[rustfmt::skip]
fn limits(drafts: &mut Drafts) {
    for place in ["@", r#"(import "a" "b" @)"#] {
        let at = |entity| place.replace('@', entity);
        for entity in ["(memory ?)", "(table ? funcref)", "(memory i64 ?)", "(table i64 ? funcref)",
            "(memory ? shared)"] {
            drafts.text(LimitsOrder, "", &at(entity), &["1 1", "0 0"], &["2 1", "1 0"]);
        }
        drafts.text(MemorySize, "", &at("(memory ?)"), &["0 65536"], &["0 65537", "65537", "0 0xffffffff",
            "0 0x100000000"]);
        drafts.text(MemorySize, "", &at("(memory 0 ? shared)"), &["1"], &["65537"]);
        drafts.text(MemorySize, "", &at("(memory i64 ?)"), &["0 65537", "0 0x1000000000000"],
            &["0 0x1000000000001", "0x1000000000001", "0 0xffffffffffffffff"]);
        drafts.text(MemorySize, "", &at("(memory ? (pagesize 1))"), &["0 0xffffffff"], &["0 0x100000000"]);
        drafts.text(MemorySize, "", &at("(memory i64 ? (pagesize 1))"), &["0 0xffffffffffffffff"], &[]);
        drafts.text(TableSize, "", &at("(table ? funcref)"), &["0 0xffffffff"], &["0 0x100000000", "0x100000000"]);
        drafts.text(TableSize, "", &at("(table i64 ? funcref)"), &["0 0x100000000", "0 0xffffffffffffffff"], &[]);
        drafts.text(SharedMaximum, "", &at("(memory ? shared)"), &["1 1"], &["1", "0", "i64 1"]);
        drafts.text(TagResults, "", &at("(tag ?)"), &["(param i32)"], &["(result i32)"]);
        for entity in ["(func (type 0))", "(tag (type 0))"] {
            drafts.text(TypeKind, "", &format!("(type ?) {}", at(entity)), &["(func)"], &["(struct)", "(array i32)"]);
            drafts.text(UnknownType, "", &format!("? {}", at(entity)), &["(type (func))"], &[""]);
        }
    }
}

#[rustfmt::skip]
fn definitions(drafts: &mut Drafts) {
    drafts.text(StartType, "", "(func ?) (start 0)", &[""], &["(param i32)", "(result i32) i32.const 0"]);
    drafts.text(StartType, "", r#"(import "a" "b" (func ?)) (start 0)"#, &[""], &["(param i32)", "(result i32)"]);
    drafts.text(DuplicateExport, "", r#"(func (export "a") ?)"#,
        &[r#"(export "b")"#, r#"(export "A")"#, r#"(export "a\00")"#, r#"(export "")"#,
            r#"(export "a\00b") (export "a\00c")"#],
        &[r#"(export "a")"#, r#"(export "b") (export "a")"#, r#"(export "") (export "")"#, r#") (func (export "a")"#]);
    for entity in [r#"(memory (export "?") 0)"#, r#"(table (export "?") 0 funcref)"#,
        r#"(global (export "?") i32 (i32.const 0))"#, r#"(tag (export "?"))"#] {
        drafts.text(DuplicateExport, "", &format!(r#"(func (export "a")) {entity}"#), &["b"], &["a"]);
    }
    let long = "a".repeat(128);
    drafts.text(DuplicateExport, "", &format!(r#"(func (export "a{long}") (export "?{long}"))"#), &["b"], &["a"]);
    drafts.text(DuplicateExport, "", "?",
        &[r#"(import "a" "b" (func)) (import "a" "b" (func))"#, r#"(import "" "" (func))"#], &[]);
    // Imports come first in an index space.
    for (rule, kind, ty, rest) in [
        (UnknownFunction, "func", "", ""), (UnknownTable, "table", "0 funcref", ""), (UnknownMemory, "memory", "0", ""),
        (UnknownGlobal, "global", "i32", "(i32.const 0)"), (UnknownTag, "tag", "", ""),
    ] {
        let (import, export) = (format!(r#"(import "a" "b" ({kind} {ty}))"#), format!(r#"(export "a" ({kind} ?))"#));
        drafts.text(rule, "", &format!("{import} {export}"), &["0"], &["1"]);
        drafts.text(rule, "", &format!("{import} ({kind} {ty} {rest}) {export}"), &["1"], &["2"]);
    }
    drafts.text(TableInitializer, "", "(func) (table 0 (ref func) ?)", &["(ref.func 0)"], &[""]);
    drafts.text(TableInitializer, "", r#"(import "a" "b" (table 0 ?))"#, &["(ref func)"], &[]);
    drafts.text(UnknownTable, "", "? (elem (i32.const 0))", &["(table 0 funcref)"], &[""]);
    drafts.text(SectionSize, "", r#"(memory 1) (data (i32.const 0) "?")"#, &[&long], &[]);
    drafts.text(UnknownMemory, "", "? (data (i32.const 0))", &["(memory 0)"], &[""]);
    drafts.text(UnknownFunction, "", "(func) (table 2 funcref) (elem (i32.const 0) ?)", &["0 0"], &["1", "0 1"]);
    drafts.text(ElementType, "", "(func) (table 1 ?) (elem (i32.const 0) 0)", &["funcref", "(ref func) (ref.func 0)"],
        &["externref", "(ref null 0)"]);
    drafts.text(ElementType, "", "(func) (table 1 (ref func) (ref.func 0)) (elem (i32.const 0) ? (ref.func 0))",
        &["(ref func)"], &["funcref"]);
    drafts.text(ElementType, "table.init",
        "(func) (table 1 (ref func) (ref.func 0)) (elem ?) (func ~ i32.const 0 i32.const 0 i32.const 0 table.init 0)",
        &["func"], &["funcref"]);
}

#[rustfmt::skip]
fn constants(drafts: &mut Drafts) {
    let numbers = [
        ("(global i32 ?)", "i32", "i64"), ("(global i64 ?)", "i64", "i32"), ("(global f32 ?)", "f32", "f64"),
        ("(global f64 ?)", "f64", "i32"),
        ("(memory 0) (data (offset ?))", "i32", "i64"), ("(table 0 funcref) (elem (offset ?))", "i32", "i64"),
        ("(memory i64 0) (data (offset ?))", "i64", "i32"), ("(table i64 0 funcref) (elem (offset ?))", "i64", "i32"),
        ("(memory 0) (data (i32.const 0)) (data (offset ?))", "i32", "i64"),
        ("(memory 0) (memory i64 0) (data (memory 1) (offset ?))", "i64", "i32"),
    ];
    let references = ["(global funcref ?)", "(elem funcref (item ?))",
        "(elem declare funcref (ref.null func) (item ?))", "(table 0 funcref ?)"];
    let value = |ty: &str| ty.strip_suffix("ref").map_or(format!("{ty}.const 0"), |heap| format!("ref.null {heap}"));
    for (place, ty, other) in numbers.into_iter().chain(references.map(|place| (place, "funcref", "externref"))) {
        let (right, is_table) = (value(ty), place.starts_with("(table 0 funcref ?"));
        drafts.text(TypeMismatch, "", place, &[&right], &[&value(other)]);
        drafts.text(StackSurplus, "", place, &[&right], &[&format!("{right} {right}")]);
        drafts.text(StackUnderflow, "", place, &[&right], if is_table { &[] } else { &[""] });
        drafts.text(ConstantInstruction, "nop", place, &[&right], &[&format!("{right} nop"), &format!("nop {right}")]);
        let reads = |index: &str| place.replace('?', &format!("global.get {index}"));
        let imported = format!(r#"(import "a" "b" (global ?)) {}"#, reads("0"));
        drafts.text(ConstantGlobal, "global.get", &imported, &[ty], &[&format!("(mut {ty})")]);
        drafts.text(TypeMismatch, "global.get", &imported, &[ty], &[other]);
        drafts.text(UnknownGlobal, "global.get", &format!(r#"(import "a" "b" (global {ty})) {}"#, reads("?")), &["0"],
            &["1"]);
        // Tables come before the module's own globals.
        let defined = format!("(global ? ({right})) {}", reads("0"));
        if is_table {
            drafts.text(UnknownGlobal, "global.get", "?", &[&place.replace('?', &right)], &[&defined.replace('?', ty)]);
        } else {
            drafts.features("global.get", &defined, &[ty]);
            drafts.text(ConstantGlobal, "global.get", &defined, &[ty], &[&format!("(mut {ty})")]);
        }
        if ty == "funcref" {
            drafts.text(UnknownFunction, "ref.func", &format!("(func) {place}"), &["ref.func 0"], &["ref.func 1"]);
            drafts.text(TypeMismatch, "",
                &format!("(func) {}", place.replace("funcref", "(ref func)").replace("(ref.null func)", "")),
                &["ref.func 0"], &["ref.null func"]);
        } else if ty.starts_with('i') {
            drafts.features(&format!("{ty}.add"), place, &[&format!("{right} {right} {ty}.add")]);
        }
    }
    drafts.text(UnknownGlobal, "global.get", "(global i32 ?) (global i32 (i32.const 0))", &["i32.const 0"],
        &["global.get 0", "global.get 1"]);
    drafts.text(ConstantInstruction, "", "(func (result i32) i32.const 0) (global i32 ?)", &["i32.const 0"],
        &["call 0", "block (result i32) i32.const 0 end", "i32.const 0 i32.const 0 drop", "i32.const 0 return",
            "i32.const 0 br 0", "unreachable"]);
    drafts.text(TypeMismatch, "", "(type (struct (field i32))) (type (array i32)) (global anyref ?)",
        &["i32.const 0 struct.new 0", "struct.new_default 0", "i32.const 0 i32.const 0 array.new 1",
            "i32.const 0 array.new_default 1",
            "i32.const 0 array.new_fixed 1 1", "ref.null extern any.convert_extern",
            "ref.null any extern.convert_any any.convert_extern"],
        &["i64.const 0 struct.new 0", "i64.const 0 array.new_fixed 1 1", "i64.const 0 ref.i31",
            "ref.null any any.convert_extern"]);
    drafts.text(TypeMismatch, "i32.add", "(global i32 i32.const 0 ?.const 0 i32.add)", &["i32"], &["i64"]);
}

/// Tries each instruction with fixed operand and result types as the initialiser of a global.
fn constant_instructions(drafts: &mut Drafts) {
    for op in &ops::ALL {
        let usage = uses::of(op, &mut drafts.parsed).swap_remove(0);
        let ([output], false) = (&usage.outputs[..], op.class.is_structural()) else { continue };
        let is_allowed =
            ["i32", "i64"].iter().any(|ty| matches!(op.name.strip_prefix(ty), Some(".add" | ".sub" | ".mul")))
                || matches!(op.class, Class::Const(_) | Class::RefNull | Class::RefFunc | Class::Convert { .. })
                || matches!(
                    op.class,
                    Class::StructNew | Class::StructNewDefault | Class::ArrayNew | Class::ArrayNewDefault
                )
                || op.class == Class::ArrayNewFixed
                || op.name == "ref.i31";
        // Skip the instructions that need an enclosing function or an earlier global.
        if usage.returns.is_some() || usage.local.is_some() || op.class == Class::GlobalGet {
            continue;
        }
        let mut sections: Sections = usage.declarations.sections.clone();
        let global = sections.entry(section::GLOBAL);
        write_type(global, *output);
        global.push(0);
        for input in &usage.inputs {
            match (*input, input.heap()) {
                (_, Some(heap)) => global.extend([0xd0, heap.code().unwrap_or(0)]),
                (ValType::I32, _) => global.extend([0x41, 0]),
                (ValType::I64, _) => global.extend([0x42, 0]),
                (ValType::F32, _) => global.extend([0x43, 0, 0, 0, 0]),
                (ValType::F64, _) => global.extend([0x44, 0, 0, 0, 0, 0, 0, 0, 0]),
                _ => global.extend([0xfd, 0x0c].into_iter().chain([0; 16])),
            }
        }
        write_opcode(global, op, 0);
        global.extend(&usage.immediates);
        global.push(0x0b);
        drafts.begin(Some(op));
        drafts.keeps(TypeMismatch, usage.function(false).encode());
        drafts.add(ConstantInstruction, is_allowed, sections.encode()).shows_feature = is_allowed;
    }
}

#[rustfmt::skip]
fn features(drafts: &mut Drafts) {
    let types = ["v128", "funcref", "externref", "(ref null 0)", "anyref", "nullfuncref", "exnref"];
    for place in ["(type (func (param ?)))", "(type (func (result ?)))", "(func (local ?))",
        r#"(import "a" "b" (global ?))"#] {
        let template = format!("(type (func)) {place}");
        drafts.features("", &template, &types);
        drafts.features("", &template, &["(ref func)", "(ref extern)"]);
    }
    drafts.features("", "(type (func (param ?)))",
        &["eqref", "i31ref", "structref", "arrayref", "nullref", "nullexternref", "nullexnref", "(ref exn)",
            "(ref 0)"]);
    for place in ["(table 0 ?)", r#"(import "a" "b" (table 0 ?))"#, "(elem ?)"] {
        drafts.features("", &format!("(type (func)) {place}"), &types[1..]);
    }
    drafts.features("block", "(func ! block (result ?) ! end drop)", &types);
    drafts.features("ref.null", "(func ~ ref.null ? drop)", &["0", "any", "nofunc", "exn"]);
    drafts.features("block", "(type (func)) (func ~ block ? end)", &["(type 0)"]);
    drafts.features("", "?", &[
        "(type (func (result i32 i32)))", "(rec)", "(rec (type (func)))", "(type (sub (func)))", "(type (struct))",
        "(type (array i32))",
        r#"(import "a" "b" (global (mut i32)))"#, r#"(global (export "a") (mut i32) (i32.const 0))"#,
        "(global v128 (v128.const i64x2 0 0))",
        "(table 0 funcref) (table 0 funcref)", r#"(import "a" "b" (table 0 funcref)) (table 0 funcref)"#,
        r#"(import "a" "b" (table 0 funcref)) (import "a" "c" (table 0 funcref))"#,
        "(memory 0) (memory 0)", r#"(import "a" "b" (memory 0)) (memory 0)"#,
        r#"(import "a" "b" (memory 0)) (import "a" "c" (memory 0))"#,
        "(memory 1 1 shared)", r#"(import "a" "b" (memory 1 1 shared))"#, r#"(import "a" "c" (memory i64 0))"#,
        r#"(import "a" "b" (table i64 0 funcref))"#, "(memory i64 1 1 shared)",
        r#"(import "a" "b" (global i32)) (global i32 (i32.const 0)) (global i32 (global.get 1))"#,
    ]);
}
