//! The probes that the text format cannot express: the header, the framing of sections, opcodes and nesting.

use super::drafts::Drafts;
use super::encodings;
use super::sections::{Declarations, Sections};
use crate::edit::{with_unsigned, write_unsigned};
use crate::wasm::module::{HEADER, section::*};
use crate::wasm::ops;
use crate::wasm::rule::Rule::{self, *};

pub(super) fn add(drafts: &mut Drafts) {
    header(drafts);
    framing(drafts);
    entries(drafts);
    opcodes(drafts);
    bodies(drafts);
    long_indices(drafts);
}

fn module(sections: &[(u8, &[u8])]) -> Vec<u8> {
    let framed = sections.iter().flat_map(|&(id, contents)| [&[id, contents.len() as u8], contents].concat());
    HEADER.iter().copied().chain(framed).collect()
}

fn header(drafts: &mut Drafts) {
    drafts.begin(None);
    drafts.keeps(Magic, module(&[]));
    for nth in 0..HEADER.len() {
        let mut bytes = module(&[]);
        drafts.breaks(UnexpectedEnd, bytes[..nth].to_vec());
        bytes[nth] ^= if nth < 4 { 0x20 } else { 0x02 };
        drafts.breaks(if nth < 4 { Magic } else { Version }, bytes);
    }
    for (rule, version) in [(Version, [0; 4]), (Version, [0x0d, 0, 0, 0]), (Component, [1, 0, 1, 0])] {
        drafts.breaks(rule, [&HEADER[..4], &version].concat());
    }
}

fn framing(drafts: &mut Drafts) {
    drafts.begin(None);
    drafts.keeps(SectionId, module(&[(CUSTOM, &[0])]));
    for id in [NAMES.len() as u8, 0x7f, 0x80, 0xff] {
        drafts.breaks(SectionId, module(&[(id, &[0])]));
    }
    for cut in [&[CUSTOM][..], &[TYPE], &[CUSTOM, 0], &[CUSTOM, 1], &[CUSTOM, 2, 0], &[CUSTOM, 1, 1], &[TYPE, 2, 0]] {
        drafts.breaks(UnexpectedEnd, [HEADER, cut].concat());
    }
    // A custom section may contain anything, even if tools know its name.
    drafts.keeps(SectionSize, module(&[(CUSTOM, b"\x01a\xff")]));
    drafts.keeps(SectionSize, module(&[(CUSTOM, b"\x04name\xff")]));
    let mut ids: Vec<u8> = (TYPE..NAMES.len() as u8).filter(|&id| id != START).collect();
    ids.sort_by_key(|&id| rank(id));
    for (nth, &later) in ids.iter().enumerate() {
        drafts.begin(None);
        drafts.keeps(SectionOrder, module(&[(later, &[0])])).shows_feature = true;
        drafts.keeps(SectionOrder, module(&[(CUSTOM, &[0]), (later, &[0]), (CUSTOM, &[0])]));
        drafts.breaks(SectionOrder, module(&[(later, &[0]), (later, &[0])]));
        drafts.breaks(SectionOrder, module(&[(later, &[0]), (CUSTOM, &[0]), (later, &[0])]));
        if !matches!(later, CODE | DATA_COUNT) {
            drafts.breaks(UnexpectedEnd, module(&[(later, &[1])]));
            drafts.breaks(UnexpectedEnd, module(&[(later, b"\xff\xff\xff\xff\x0f")]));
        }
        for &earlier in &ids[..nth] {
            drafts.begin(None);
            drafts.keeps(SectionOrder, module(&[(earlier, &[0]), (later, &[0])]));
            drafts.breaks(SectionOrder, module(&[(later, &[0]), (earlier, &[0])]));
        }
    }
    let (signature, function, body) =
        ((TYPE, &[1, 0x60, 0, 0][..]), (FUNCTION, &[1, 0][..]), (CODE, &[1, 2, 0, 0x0b][..]));
    let (start, export, element) = ((START, &[0][..]), (EXPORT, &[0][..]), (ELEMENT, &[0][..]));
    drafts.begin(None);
    drafts.keeps(SectionOrder, module(&[signature, function, export, start, element, body]));
    for [first, second] in [[start, start], [start, export], [element, start]] {
        drafts.breaks(SectionOrder, module(&[signature, function, first, second, body]));
    }
    drafts.keeps(FunctionCount, module(&[signature, function, body]));
    drafts.breaks(FunctionCount, module(&[signature, function]));
    drafts.breaks(FunctionCount, module(&[signature, body]));
    drafts.breaks(FunctionCount, module(&[signature, function, (CODE, &[0])]));
    drafts.breaks(FunctionCount, module(&[signature, (FUNCTION, &[2, 0, 0]), body]));
    drafts.breaks(FunctionCount, module(&[signature, function, (CODE, &[2, 2, 0, 0x0b, 2, 0, 0x0b])]));
    drafts.begin(None);
    drafts.keeps(DataCount, module(&[(DATA_COUNT, &[1]), (DATA, &[1, 1, 0])]));
    drafts.breaks(DataCount, module(&[(DATA_COUNT, &[1])]));
    for count in [0, 2] {
        drafts.breaks(DataCount, module(&[(DATA_COUNT, &[count]), (DATA, &[1, 1, 0])]));
    }
}

/// One entry of each form in each section.
#[rustfmt::skip]
const ENTRIES: &[(u8, &str)] = &[
    (TYPE, "(type (func (param i32) (result i32)))"), (TYPE, "(type (func)) (type (func (param (ref 0))))"),
    (TYPE, "(type (struct (field anyref)))"), (TYPE, "(rec (type (sub (array i8))) (type (sub 0 (array i8))))"),
    (IMPORT, r#"(import "a" "b" (func))"#), (IMPORT, r#"(import "a" "c" (table 0 1 funcref))"#),
    (IMPORT, r#"(import "a" "b" (memory 0 1))"#), (IMPORT, r#"(import "a" "c" (global i32))"#),
    (IMPORT, r#"(import "a" "b" (tag))"#), (FUNCTION, "(func)"),
    (TABLE, "(table 0 1 funcref)"), (TABLE, "(table i64 0 1 funcref)"), (TABLE, "(table 0 funcref (ref.null func))"),
    (MEMORY, "(memory 0 1)"), (MEMORY, "(memory i64 0 1)"), (MEMORY, "(memory 0 (pagesize 1))"), (TAG, "(tag)"),
    (GLOBAL, "(global i32 (i32.const 0))"), (GLOBAL, "(global funcref (ref.null func))"),
    (EXPORT, r#"(func (export "a"))"#), (EXPORT, r#"(table (export "a") 0 funcref)"#),
    (EXPORT, r#"(memory (export "a") 0)"#), (EXPORT, r#"(global (export "a") i32 (i32.const 0))"#),
    (EXPORT, r#"(tag (export "a"))"#), (START, "(func) (start 0)"),
    (ELEMENT, "(func) (elem func 0)"), (ELEMENT, "(func) (elem declare func 0)"), (ELEMENT, "(elem funcref)"),
    (ELEMENT, "(elem declare funcref)"), (ELEMENT, "(table 0 funcref) (elem (i32.const 0))"),
    (ELEMENT, "(table 0 funcref) (table 0 funcref) (elem (table 1) (i32.const 0) func)"),
    (ELEMENT, "(table 0 externref) (elem (table 0) (i32.const 0) externref)"),
    (CODE, "(func (local i32))"), (CODE, "(func (local funcref))"),
    (DATA, r#"(data "a")"#), (DATA, "(memory 0) (data (i32.const 0))"),
    (DATA, "(memory 0) (memory 0) (data (memory 1) (i32.const 0))"),
];

fn entries(drafts: &mut Drafts) {
    let texts = ENTRIES.iter().map(|&(id, text)| (id, Sections::of_text(text).encode()));
    for (id, bytes) in texts.chain([CUSTOM, DATA_COUNT].map(|id| (id, module(&[(id, &[0])])))) {
        drafts.begin(None);
        drafts.keeps(SectionSize, bytes.clone()).shows_feature = true;
        encodings::of_section(drafts, &bytes, id);
    }
    let (table, memory) = ((TABLE, &[1, 0x70, 0, 0][..]), (MEMORY, &[1, 0, 0][..]));
    drafts.begin(None);
    drafts.keeps(SegmentFlags, module(&[table, (ELEMENT, &[1, 0, 0x41, 0, 0x0b, 0])]));
    drafts.keeps(SegmentFlags, module(&[table, (ELEMENT, &[1, 2, 0, 0x41, 0, 0x0b, 0, 0])])).shows_feature = true;
    drafts.keeps(SegmentFlags, module(&[table, (ELEMENT, &[1, 4, 0x41, 0, 0x0b, 0])])).shows_feature = true;
    drafts.keeps(SegmentFlags, module(&[memory, (DATA, &[1, 2, 0, 0x41, 0, 0x0b, 0])])).shows_feature = true;
    drafts.breaks(UnexpectedEnd, module(&[memory, (DATA, &[1, 0, 0x41, 0, 0x0b, 1])]));
    drafts.breaks(SectionSize, module(&[memory, (DATA, &[1, 0, 0x41, 0, 0x0b, 0, 0, 0x41, 0, 0x0b, 0])]));
    drafts.breaks(SectionSize, module(&[memory, (DATA, &[0, 0, 0x41, 0, 0x0b, 0])]));
    drafts.breaks(DuplicateExport, module(&[memory, (EXPORT, &[2, 0, 2, 0, 0x80, 0, 2, 0])]));
    drafts.breaks(Reserved, module(&[(GLOBAL, &[1, 0x7f, 2, 0, 0x41, 0, 0x0b])]));
    drafts.breaks(LimitsFlags, module(&[(TABLE, &[1, 0x70, 8, 0, 0])]));
    drafts.breaks(Reserved, module(&[(TABLE, &[1, 0x70, 3, 0, 0])]));
    drafts.breaks(Reserved, module(&[(GLOBAL, &[1, 0x7f, 2, 0x41, 0, 0x0b])]));
    drafts.begin(None);
    drafts.keeps(SegmentFlags, module(&[(DATA, &[1, 1, 0])]));
    drafts.breaks(SegmentFlags, module(&[table, (ELEMENT, &[1, 8, 0x41, 0, 0x0b, 0])]));
    drafts.breaks(SegmentFlags, module(&[memory, (DATA, &[1, 3, 0])]));
    for flags in [3, 4] {
        drafts.breaks(SegmentFlags, module(&[memory, (DATA, &[1, flags, 0x41, 0, 0x0b, 0])]));
    }
    drafts.begin(None);
    drafts.keeps(PageSize, module(&[(MEMORY, &[1, 8, 0, 16])]));
    for log2 in [1, 15, 17, 32, 63, 64] {
        drafts.breaks(if log2 < 64 { PageSize } else { IntegerTooLarge }, module(&[(MEMORY, &[1, 8, 0, log2])]));
    }
    let with_supertypes = |list: &[u8]| module(&[(TYPE, &[&[2, 0x50, 0, 0x5f, 0, 0x50], list, &[0x5f, 0]].concat())]);
    drafts.begin(None);
    drafts.keeps(SupertypeCount, with_supertypes(&[1, 0]));
    drafts.breaks(SupertypeCount, with_supertypes(&[2, 0, 0]));
    drafts.breaks(Mutability, module(&[(TYPE, &[1, 0x5e, 0x78, 2])]));
    drafts.breaks(CompositeCode, module(&[(TYPE, &[1, 0x4e, 1, 0x4e, 0])]));
    drafts.begin(None);
    drafts.keeps(Feature, module(&[(TYPE, &[1, 0x4f, 0, 0x60, 0, 0])])).shows_feature = true;
    drafts.begin(None);
    drafts.keeps(Feature, module(&[(TYPE, &[1, 0x60, 1, 0x63, 0x70, 0])])).shows_feature = true;
}

/// Adds two modules with this code in a function: one as live code, and one after `unreachable`.
fn code(drafts: &mut Drafts, declarations: &Declarations, rule: Rule, valid: bool, code: &[u8]) {
    for (dead, start) in [(false, &[0][..]), (true, &[0, 0x00])] {
        drafts.dead = dead;
        drafts.add(rule, valid, declarations.with_function(&[], &[], &[start, code, &[0x0b]].concat()));
    }
}

/// Probes every byte that is not an opcode, and under each prefix the unused codes next to those in use.
fn opcodes(drafts: &mut Drafts) {
    let none = Declarations::of_text("");
    drafts.begin(None);
    code(drafts, &none, Opcode, true, &[0x01, 0x01]);
    let prefixes = ops::FIRST_PREFIX..=ops::LAST_PREFIX;
    for byte in (0..=u8::MAX).filter(|byte| !prefixes.contains(byte) && ops::find(0, (*byte).into()).is_none()) {
        code(drafts, &none, ops::unknown(0, byte.into()).broken_rule(), false, &[byte]);
    }
    for prefix in prefixes {
        let is_used = |code: u32| ops::find(prefix, code).is_some();
        let gaps = (1..0x200).filter(|&code| !is_used(code) && (is_used(code - 1) || is_used(code + 1)));
        for number in gaps.chain([0x200, 0x1_0000, u32::MAX]) {
            let bytes = with_unsigned(&[prefix], number);
            code(drafts, &none, ops::unknown(prefix, number).broken_rule(), false, &bytes);
        }
    }
}

fn bodies(drafts: &mut Drafts) {
    let (none, tag) = (Declarations::of_text(""), Declarations::of_text("(tag)"));
    let (block, loop_, if_, try_) =
        (&[0x02, 0x40][..], &[0x03, 0x40][..], &[0x41, 0, 0x04, 0x40][..], &[0x06, 0x40][..]);
    let (else_, catch, catch_all, delegate, end) =
        (&[0x05][..], &[0x07, 0][..], &[0x19][..], &[0x18, 0][..], &[0x0b][..]);
    let places: [&[&[u8]]; 10] = [
        &[if_],
        &[try_],
        &[try_, catch],
        &[],
        &[block],
        &[loop_],
        &[if_, else_],
        &[try_, catch_all],
        &[&[0x1f, 0x40, 0]],
        &[if_, block],
    ];
    for (name, next, allowed) in
        [("else", else_, 0..1), ("catch", catch, 1..3), ("catch_all", catch_all, 1..3), ("delegate", delegate, 1..2)]
    {
        drafts.begin(Some(ops::named(name)));
        for nth in allowed.clone().chain((0..places.len()).filter(|nth| !allowed.contains(nth))) {
            let place = places[nth];
            let is_legacy = |part: &&[u8]| [0x06, 0x1f].contains(&part[0]);
            // A malformed module is refused as such even if it also uses a feature that is off. So if the enclosing
            // block needs a feature, start a new base that needs it too. The probe is then skipped without the feature.
            if next == else_ && place.iter().any(is_legacy) {
                drafts.begin(drafts.op);
                code(
                    drafts,
                    if place.contains(&catch) { &tag } else { &none },
                    Nesting,
                    true,
                    &[&place.concat(), end].concat(),
                );
            }
            let open = place.iter().filter(|part| ![else_, catch, catch_all].contains(part)).count();
            let ends = end.repeat(open.saturating_sub(usize::from(next == delegate)));
            let declarations = if next == catch || place.contains(&catch) { &tag } else { &none };
            code(drafts, declarations, Nesting, allowed.contains(&nth), &[&place.concat(), next, &ends].concat());
        }
    }
    drafts.begin(Some(ops::named("end")));
    code(drafts, &none, UnexpectedEnd, true, &[block, end].concat());
    for opener in [block, loop_, if_] {
        code(drafts, &none, UnexpectedEnd, false, opener);
    }
    code(drafts, &none, BodySize, false, end);
    drafts.begin(ops::find(0, 0x1c));
    let select = |types: &[u8]| [&[0x41, 0, 0x41, 0, 0x41, 0, 0x1c, types.len() as u8], types, &[0x1a]].concat();
    for types in [&[0x7f][..], &[], &[0x7f, 0x7f]] {
        code(drafts, &none, SelectArity, types.len() == 1, &select(types));
    }
    // The second type's byte is also the opcode of i64.mul. This catches an engine that reads one type whatever the
    // count.
    code(drafts, &none, SelectArity, false, &[0x42, 0, 0x42, 0, 0x42, 0, 0x41, 0, 0x1c, 2, 0x7e, 0x7e, 0x1a]);
    // The first body lacks even its `end`, and the size of the next body is also the opcode of i32.const.
    drafts.begin(None);
    for first in [&[2, 0, 0x0b][..], &[1, 0]] {
        let bodies = [&[2], first, &[0x41, 0], &[0x01; 63], end].concat();
        let bytes = module(&[(TYPE, &[1, 0x60, 0, 0]), (FUNCTION, &[2, 0, 0]), (CODE, &bodies)]);
        drafts.add(UnexpectedEnd, first.len() == 3, bytes);
    }
    let locals = |runs: &[u8]| none.with_function(&[], &[], &[runs, end].concat());
    drafts.begin(None);
    drafts.keeps(LocalsOverflow, locals(&[2, 0, 0x7f, 1, 0x7e]));
    drafts.breaks(LocalsOverflow, locals(b"\x02\xff\xff\xff\xff\x0f\x7f\x01\x7e"));
    drafts.breaks(LocalsOverflow, locals(b"\x02\x80\x80\x80\x80\x08\x7f\x80\x80\x80\x80\x08\x7e"));
    // The type in a declaration of zero locals must still be checked.
    drafts.breaks(TypeCode, locals(&[1, 0, 0x7a]));
}

/// Probes indices of several bytes, chosen so that a wrongly decoded index names something of another type.
fn long_indices(drafts: &mut Drafts) {
    let (narrow, wide) = ("(global i32 (i32.const 0))", "(global i64 (i64.const 0))");
    let [few, many] = [1, 128].map(|count| Declarations::of_text(&(narrow.repeat(count) + wide)));
    let (get, i32_eqz, i64_eqz, drop) = (0x23, 0x45, 0x50, 0x1a);
    drafts.begin(Some(ops::named("global.get")));
    for padding in 0..5 {
        let mut bytes = vec![get];
        write_unsigned(&mut bytes, 1, padding);
        code(drafts, &few, IntegerTooLong, true, &[&bytes[..], &[i64_eqz, drop]].concat());
        // The opcodes of unreachable (0x00) and i64.div_u (0x80) look like further bytes of the index.
        code(drafts, &few, IntegerTooLong, true, &[&bytes[..], &[0x00]].concat());
        code(drafts, &few, IntegerTooLong, true, &[&[0x42, 1], &bytes[..], &[0x80, 0x00]].concat());
    }
    code(drafts, &many, UnknownGlobal, true, &[get, 0x80, 1, i64_eqz, drop]);
    code(drafts, &many, UnknownGlobal, true, &[get, 0x81, 0, i32_eqz, drop]);
    code(drafts, &many, UnknownGlobal, false, &[get, 0xff, 0x7f, drop]);
    let types = Declarations::of_text("(type (func)) (type (func (result i64)))");
    drafts.begin(Some(ops::named("block")));
    code(drafts, &types, IntegerTooLong, true, &[0x02, 0x81, 0x80, 0, 0x42, 0, 0x0b, drop]);
    // As a signed integer, the byte 0x41 is -63. Only a decoder that reads it as unsigned takes it for type 65.
    let types = Declarations::of_text(&"(type (func))".repeat(66));
    for (name, after) in [("block", 0x0b), ("loop", 0x0b), ("ref.null", drop)] {
        let opcode = ops::named(name).code as u8;
        drafts.begin(Some(ops::named(name)));
        code(drafts, &types, TypeCode, true, &[opcode, 0xc1, 0, after]);
        code(drafts, &types, TypeCode, false, &[opcode, 0x41, after]);
    }
}
