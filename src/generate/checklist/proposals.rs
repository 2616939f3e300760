//! Probes of the draft proposals' rules, apart from the operand types of their instructions.

use super::drafts::Drafts;
use super::encodings;
use super::sections::{Declarations, Sections};
use crate::edit::write_opcode;
use crate::wasm::module::{HEADER, section};
use crate::wasm::rule::Rule::*;
use crate::wasm::{self, ops};

pub(super) fn add(drafts: &mut Drafts, proposal: wasm::Feature) {
    let all = [
        (wasm::Feature::CompactImports, compact_imports as fn(&mut Drafts)),
        (wasm::Feature::StackSwitching, stack_switching),
        (wasm::Feature::CustomDescriptors, custom_descriptors),
        (wasm::Feature::AcquireReleaseAtomics, orderings),
    ];
    all.iter().filter(|(of, _)| *of == proposal).for_each(|(_, add)| add(drafts));
}

/// Adds a valid module, and variants with faulty encodings in its section `id`.
fn vary(drafts: &mut Drafts, fields: &str, id: u8) {
    let bytes = Sections::of_text(fields).encode();
    drafts.begin(None);
    drafts.keeps(SectionSize, bytes.clone());
    encodings::of_section(drafts, &bytes, id);
}

#[rustfmt::skip]
fn compact_imports(drafts: &mut Drafts) {
    for (ty, rule, user) in [
        ("(func)", UnknownFunction, "(start ?)"), ("(global i32)", UnknownGlobal, "(func ~ global.get ? drop)"),
        ("(table 0 funcref)", UnknownTable, "(func ~ table.size ? drop)"), ("(memory 0)", UnknownMemory, "(func ~ memory.size ? drop)"),
        ("(tag)", UnknownTag, "(func ~ throw ?)"),
    ] {
        for group in [format!(r#"(import "m" (item "a" {ty}) (item "b" {ty}))"#), format!(r#"(import "m" (item "a") (item "b") {ty})"#)] {
            drafts.text(rule, "", &format!("{group} {user}"), &["1"], &["2"]);
            drafts.text(rule, "", &format!(r#"{group} (import "a" "b" {ty}) {user}"#), &["2"], &["3"]);
        }
    }
    for group in [r#"(item "a" (memory ?))"#, r#"(item "a") (memory ?)"#] {
        drafts.text(LimitsOrder, "", &format!(r#"(import "m" {group})"#), &["1 1"], &["2 1"]);
    }
    vary(drafts, r#"(import "m" (item "a" (func)))"#, section::IMPORT);
    vary(drafts, r#"(import "m" (item "a") (func))"#, section::IMPORT);
    let module = |id: u8, entry: &[u8]| [HEADER, &[id, entry.len() as u8 + 1, 1][..], entry].concat();
    drafts.begin(None);
    drafts.keeps(ExternKind, module(section::IMPORT, &[0, 0, 0x7f, 0]));
    drafts.keeps(ExternKind, module(section::IMPORT, &[0, 0x80, 0, 0x7f, 0]));
    // An empty group imports nothing, so its type only has to decode and need not be valid.
    drafts.keeps(UnknownType, module(section::IMPORT, &[0, 0, 0x7e, 0, 0, 0]));
    drafts.breaks(TypeCode, module(section::IMPORT, &[0, 0, 0x7e, 3, 0x7a, 0, 0]));
    for entry in [&[0, 1, b'a', 0x7f, 0][..], &[0, 1, b'a', 0x7e, 3, 0x7f, 0, 0], &[0, 0, 0x7d, 0], &[0, 0, 0x7f, 1, 0, 0x7f, 0]] {
        drafts.breaks(ExternKind, module(section::IMPORT, entry));
    }
    drafts.breaks(ExternKind, module(section::EXPORT, &[0, 0x7f, 0]));
}

#[rustfmt::skip]
fn stack_switching(drafts: &mut Drafts) {
    let plain = "(type (func)) (type (cont 0))";
    vary(drafts, plain, section::TYPE);
    drafts.text(TypeKind, "", "(type (func)) (type (struct)) (type (cont 0)) (type (cont ?))", &["0"], &["1", "2", "3"]);
    drafts.text(TypeKind, "", "(rec (type (cont 1)) (type ?))", &["(func)"], &["(struct)"]);
    drafts.text(SupertypeMismatch, "", "(type (sub (func))) (type (sub 0 (func))) (type (func)) (type (sub (cont 0))) (type (sub 3 ?))",
        &["(cont 0)", "(cont 1)"], &["(cont 2)", "(func)"]);
    drafts.text(TagResults, "", "?", &["(tag (result i32))", r#"(import "a" "b" (tag (result i32)))"#, r#"(tag (export "a") (result i32))"#], &[]);
    let returned = |from: &str| format!("{plain} (func (param {from}) (result ?) ~ local.get 0)");
    drafts.text(TypeMismatch, "", &returned("(ref 1)"), &["contref", "(ref cont)"], &["nullcontref", "funcref", "anyref", "(ref 0)"]);
    drafts.text(TypeMismatch, "", &returned("nullcontref"), &["contref", "(ref null 1)"], &["nullfuncref", "nullref", "(ref null 0)"]);
    drafts.text(TypeMismatch, "", &returned("contref"), &["contref"], &["(ref null 1)", "(ref cont)", "externref"]);
    for op in ["ref.test", "ref.cast"] {
        drafts.text(CastContinuation, op, &format!("{plain} (func ! {op} ? drop)"), &["funcref"], &["contref", "nullcontref", "(ref 1)"]);
    }
    for op in ["br_on_cast", "br_on_cast_fail"] {
        let cast = |ty: &str| format!("(result {ty}) ! {op} 0 {ty} {ty}");
        drafts.text(CastContinuation, op, &format!("{plain} (func ?)"), &[&cast("funcref")], &[&cast("contref"), &cast("(ref 1)")]);
    }
    for op in ["cont.new", "resume", "resume_throw_ref"] {
        drafts.text(TypeKind, op, &format!("{plain} (func ! {op} ? !)"), &["1"], &["0"]);
    }
    drafts.text(ContinuationType, "cont.bind",
        "(type (func (param i32 eqref) (result eqref))) (type (cont 0)) (type (func ?)) (type (cont 2)) (func ! cont.bind 1 3 drop)",
        &["(param i31ref) (result anyref)", "(result eqref)", "(param i32 eqref) (result eqref)"],
        &["(param anyref) (result eqref)", "(param i32) (result eqref)", "(result i31ref)", "", "(param i32 i32 eqref) (result eqref)"]);
    let suspended = "(type (func (result eqref))) (type (cont 0)) (tag (param eqref) (result eqref))";
    for (op, inputs) in [("resume", "1"), ("resume_throw", "1 1"), ("resume_throw_ref", "1")] {
        let handled = |rest: &str, label: &str| {
            format!("{suspended} (tag) (type $f (func {rest})) (type $c (cont $f)) (func (result {label}) ! {op} {inputs} (on 0 0) !)")
        };
        drafts.text(HandlerType, op, &handled("?", "eqref (ref $c)"), &["(param i31ref) (result anyref)", "(param eqref) (result eqref)"],
            &["(param anyref) (result eqref)", "(param eqref) (result i31ref)", "(result eqref)", "(param eqref)"]);
        drafts.text(HandlerType, op, &handled("(param eqref) (result eqref)", "?"), &["anyref (ref null $c)"],
            &["i31ref (ref $c)", "(ref $c)", "eqref contref", "eqref (ref $f)", "eqref", ""]);
        drafts.text(HandlerType, op, &format!("{plain} (tag ?) (tag) (func ! {op} {inputs} (on 0 switch))"), &[""], &["(param i32)"]);
        drafts.text(UnknownLabel, op, &format!("{plain} (tag) (tag) (func (result (ref 1)) ! {op} {inputs} (on 0 ?))"), &["0"], &["1"]);
    }
    let switched = |current: &str, target: &str, tag: &str| {
        format!("(type (func {current})) (type (cont 0)) (type (func {target})) (type (cont 2)) (tag {tag}) (func ! switch 3 0)")
    };
    let (same, target) = ("(result eqref)", "(param (ref 1)) (result eqref)");
    drafts.text(ContinuationType, "switch", &switched("?", target, same), &["(result anyref)"], &["(result i31ref)", ""]);
    drafts.text(ContinuationType, "switch", &switched(same, target, "?"), &[same], &["(param i32) (result eqref)", ""]);
    drafts.text(ContinuationType, "switch", &switched(same, "?", same), &["(param (ref null 1)) (result i31ref)"],
        &["(param (ref 1)) (result anyref)", same, "(param contref) (result eqref)", "(param (ref 0)) (result eqref)"]);
    drafts.text(ConstantInstruction, "cont.new", &format!("{plain} (global contref ?)"), &["ref.null 1"], &["ref.null 0 cont.new 1"]);
}

#[rustfmt::skip]
fn custom_descriptors(drafts: &mut Drafts) {
    let pair = "(rec (type (sub (descriptor 1) (struct))) (type (sub (describes 0) (struct))))";
    vary(drafts, "(type (func)) (global (ref null (exact 0)) (ref.null nofunc))", section::GLOBAL);
    let (first, second) = ("(type (descriptor 1) (struct))", "(type (describes 0) (struct))");
    drafts.text(DescriptorPair, "", "?",
        &[pair, &format!("(rec {first} (type (describes 0) (descriptor 2) (struct)) (type (describes 1) (struct)))")],
        &[&format!("(rec {first} (type (struct)))"), &format!("(rec (type (struct)) {second})"), &format!("(type (struct)) {second}"),
          "(rec (type (describes 1) (struct)) (type (descriptor 0) (struct)))", "(type (describes 0) (descriptor 0) (struct))",
          &format!("(rec (type (descriptor 1) (array i8)) {second})"), &format!("(rec {first} (type (describes 0) (func)))"),
          &format!("(rec {first} {second} {second})"), &format!("(rec {first} {second} {first})")]);
    drafts.text(UnknownType, "", "?", &[pair], &[first, "(type (describes 1) (struct))"]);
    let below = |one: &str, other: &str| format!("(rec (type (sub {one} (descriptor 3) (struct))) (type (sub {other} (describes 2) (struct))))");
    drafts.text(SupertypeMismatch, "", &format!("{pair} ?"), &[&below("0", "1")],
        &[&below("0", ""), &below("", "1"), "(type (sub 0 (struct)))", "(type (sub 1 (struct)))"]);
    let family = "(type (sub (struct))) (type (sub 0 (struct)))";
    let returned = |from: &str| format!("{family} (func (param {from}) (result ?) ~ local.get 0)");
    drafts.text(TypeMismatch, "", &returned("(ref (exact 1))"), &["(ref 1)", "(ref 0)", "structref", "(ref null (exact 1))"], &["(ref (exact 0))"]);
    drafts.text(TypeMismatch, "", &returned("(ref 1)"), &["(ref 0)"], &["(ref (exact 1))"]);
    drafts.text(TypeMismatch, "", &format!("{family} (func (param ?) (result (ref null (exact 0))) ~ local.get 0)"), &["nullref"], &["nullfuncref"]);
    let zeros = "i32.const 0 i32.const 0";
    for (op, ty, code) in [
        ("struct.new", "(struct)", "@ 1"), ("struct.new_default", "(struct)", "@ 1"), ("array.new_fixed", "(array i8)", "@ 1 0"),
        ("array.new", "(array i8)", "# @ 1"), ("array.new_default", "(array i8)", "i32.const 0 @ 1"),
        ("array.new_data", "(array i8)", "# @ 1 0"), ("array.new_elem", "(array funcref)", "# @ 1 0"),
    ] {
        let code = code.replace('@', op).replace('#', zeros);
        let template = format!("(type (sub {ty})) (type (sub 0 {ty})) (data) (elem func) (func (result (ref (exact ?))) ~ {code})");
        drafts.text(TypeMismatch, op, &template, &["1"], &["0"]);
    }
    drafts.text(TypeMismatch, "ref.func", "(type (func)) ? (elem declare func 0) (func (result (ref (exact 0))) ~ ref.func 0)",
        &["(func (type 0))", r#"(import "a" "b" (func (exact (type 0))))"#], &[r#"(import "a" "c" (func (type 0)))"#]);
    drafts.text(TypeMismatch, "ref.get_desc", &format!("{pair} {} (func (param ?) (result (ref (exact 1))) ~ local.get 0 ref.get_desc 0)", below("0", "1")),
        &["(ref (exact 0))", "nullref"], &["(ref 0)", "(ref (exact 2))"]);
    drafts.text(TypeMismatch, "ref.get_desc", &format!("{pair} (func (result (ref (exact 1))) ! ? ref.get_desc 0)"), &["", "ref.as_non_null"], &[]);
    for op in ["struct.new", "struct.new_default"] {
        drafts.text(DescriptorUse, op, &format!("{pair} (func ~ {op} ? drop)"), &["1"], &["0"]);
    }
    for op in ["struct.new_desc", "struct.new_default_desc"] {
        drafts.text(DescriptorUse, op, &format!("{pair} (global anyref ref.null none {op} ?)"), &["0"], &["1"]);
    }
    drafts.text(DescriptorUse, "ref.get_desc", &format!("{pair} (func ~ ref.null none ref.get_desc ? drop)"), &["0"], &["1"]);
    for (op, source) in [("ref.cast_desc_eq", ""), ("br_on_cast_desc_eq", "0 anyref"), ("br_on_cast_desc_eq_fail", "0 anyref")] {
        let template = format!("{pair} (func (result anyref) ~ ref.null none ref.null none {op} {source} ?)");
        drafts.text(DescriptorUse, op, &template, &["(ref 0)"], &["(ref 1)", "structref", "nullref"]);
    }
    // With custom descriptors, the two types of a cast only need to be in the same hierarchy.
    for op in ["br_on_cast", "br_on_cast_fail"] {
        drafts.text(CastType, op, &format!("(func (result anyref) ~ ref.null none {op} 0 eqref ?)"), &["anyref", "i31ref"], &["funcref"]);
    }
}

fn orderings(drafts: &mut Drafts) {
    let memory = Declarations::of_text("(memory 1 1 shared)");
    for (op, size) in ops::ALL.iter().filter(|op| op.prefix == 0xfe).map(|op| (op, op.class.access_size())) {
        let own = op.acquire_release().or(size.is_none().then_some(1));
        let (params, locals) =
            ([&[wasm::ValType::I32], op.inputs].concat(), 0..size.map_or(0, |_| op.inputs.len() as u8 + 1));
        let module = |dead: bool, immediates: &[u8]| {
            let mut body = vec![0; 1 + usize::from(dead)];
            body.extend(locals.clone().flat_map(|local| [0x20, local]));
            write_opcode(&mut body, op, 0);
            memory.with_function(&params, op.outputs, &[&body, immediates, &[0x0b]].concat())
        };
        let ordered = |byte: u8| size.map_or(vec![byte], |size| vec![size | 16, byte, 0]);
        drafts.begin(Some(op));
        for dead in [false, true] {
            drafts.dead = dead;
            let Some(own) = own else {
                drafts.keeps(Alignment, module(dead, &[size.unwrap_or(0), 0]));
                drafts.breaks(Alignment, module(dead, &[size.unwrap_or(0) | 16, 0]));
                continue;
            };
            for byte in [own, 0, own ^ 0x10, 0x10, 2] {
                drafts.add(Ordering, byte == own || byte == 0, module(dead, &ordered(byte)));
            }
            if let Some(size) = size {
                drafts.breaks(Alignment, module(dead, &[(size + 1) | 16, own, 0]));
                // The ordering follows the memory's index.
                drafts.keeps(Ordering, module(dead, &[size | 16 | 64, 0, own, 0]));
            }
        }
    }
}
