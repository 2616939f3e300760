//! Probes of the rules for code that go beyond an operand's type or an immediate's range.

use super::drafts::Drafts;
use crate::wasm::rule::Rule::*;
use crate::wasm::types::Heap;

pub(super) fn add(drafts: &mut Drafts) {
    labels(drafts);
    polymorphic_stack(drafts);
    variables(drafts);
    calls_and_exceptions(drafts);
    aggregates(drafts);
}

#[rustfmt::skip]
fn labels(drafts: &mut Drafts) {
    for (op, branch) in [("br", "br"), ("br_if", "i32.const 0 br_if"), ("br_table", "i32.const 0 br_table")] {
        for opener in ["block", "loop", "i32.const 0 if", "i32.const 0 if else"] {
            drafts.text(UnknownLabel, op, &format!("(func {opener} ~ {branch} ? end)"), &["1", "0"], &["2"]);
        }
        drafts.text(UnknownLabel, op, &format!("(func block end ~ {branch} ?)"), &["0"], &["1"]);
        // A loop's label takes its parameters, and any other label its results.
        let template = "(func block (result i64) block (result i32) ~ ? end drop i64.const 0 end drop)";
        let fill = |value, label| format!("{value}.const 0 {branch} {label}");
        drafts.text(TypeMismatch, op, template, &[&fill("i32", 0)], &[&fill("i64", 0), &fill("i32", 1)]);
    }
    drafts.text(StackUnderflow, "br", "(func ? (result i32) br 0 end drop)", &["loop"], &["block"]);
    drafts.text(StackUnderflow, "br", "(func i32.const 0 ? (param i32) drop br 0 end)", &["block"], &["loop"]);
    drafts.text(StackUnderflow, "return", "(func (result i32) i32.const 0 block ? return end)", &["i32.const 0"],
        &[""]);
    drafts.text(TypeMismatch, "return", "(func (result i32) block (result i64) ~ ?.const 0 return end i32.wrap_i64)",
        &["i32"], &["i64"]);
    drafts.text(BranchArity, "br_table",
        "(func (result i32) block ~ i32.const 0 i32.const 0 br_table ? end i32.const 0)",
        &["1 1", "0 0 0"], &["0 1", "1 0", "1 0 1", "0 0 1"]);
    drafts.text(BranchArity, "br_table", "(func (result i32) block ! br_table ? end i32.const 0)", &["1 1"],
        &["0 1", "1 0"]);
    drafts.text(TypeMismatch, "br_table",
        "(func (result i32) block (result i64) ~ i32.const 0 i32.const 0 br_table ? end i32.wrap_i64)",
        &["1 1"], &["0 1", "1 0", "1 0 1"]);
    drafts.text(TypeMismatch, "br_table", "(func (result i32) block (result i64) ! br_table ? end i32.wrap_i64)",
        &["0 0", "0 1"], &[]);
    drafts.text(LabelType, "br_on_non_null", "(func (param funcref) ?)",
        &["(result funcref) ~ local.get 0 br_on_non_null 0 local.get 0"],
        &["~ local.get 0 br_on_non_null 0", "(result i32) ~ local.get 0 br_on_non_null 0 i32.const 0",
            "(result i32) ! br_on_non_null 0"]);
    for op in ["br_on_cast", "br_on_cast_fail"] {
        let cast = format!("{op} 0 anyref anyref drop");
        drafts.text(LabelType, op, "(func (param anyref) ?)",
            &[&format!("(result anyref) ~ local.get 0 {cast} local.get 0")],
            &[&format!("~ local.get 0 {cast}"), &format!("(result i32) ~ local.get 0 {cast} i32.const 0")]);
    }
    drafts.text(LabelType, "br_on_cast_fail",
        "(func (param anyref (ref any)) (result (ref any)) ~ local.get 0 br_on_cast_fail 0 anyref ? drop local.get 1)",
        &["i31ref"], &["(ref i31)"]);
    drafts.text(LabelType, "br_on_cast_fail",
        "(func (param i31ref) (result i31ref) ~ local.get 0 br_on_cast_fail 0 ? i31ref)", &["i31ref"], &["eqref"]);
    // What stays on the stack has the declared type, not the operand's own.
    for (op, code) in [
        ("br_if", "i32.const 0 br_if 0"), ("local.tee", "local.tee 1"),
        ("block", "block (param funcref) (result funcref) end"),
        ("br_on_null", "local.get 1 br_on_null 0 drop"),
    ] {
        let template =
            format!("(func (param (ref func) funcref) (result funcref) ~ local.get 0 {code} local.set ? local.get 1)");
        drafts.text(TypeMismatch, op, &template, &["1"], &["0"]);
    }
    for (op, code) in [
        ("br_on_non_null", "br_on_non_null 0"),
        ("br_on_cast", "br_on_cast 0 funcref funcref drop"),
        ("br_on_cast_fail", "br_on_cast_fail 0 funcref funcref drop"),
    ] {
        let function = "func (param (ref func) funcref) (result funcref funcref)";
        let template = format!("({function} ~ local.get 0 local.get 1 {code} local.set ? local.get 1 local.get 1)");
        drafts.text(TypeMismatch, op, &template, &["1"], &["0"]);
    }
    for opener in ["block", "loop", "i32.const 0 if"] {
        let op = opener.rsplit(' ').next().unwrap_or(opener);
        drafts.text(StackSurplus, op, &format!("(func {opener} ~ i32.const 0 ? end)"), &["drop"], &[""]);
        drafts.text(StackSurplus, op, &format!("(func {opener} i32.const 0 ? end unreachable)"), &["drop"], &[""]);
        drafts.text(TypeKind, op, &format!("(type ?) (func ~ {opener} (type 0) end)"), &["(func)"], &["(struct)"]);
    }
    drafts.text(StackSurplus, "end", "(func ~ i32.const 0 ?)", &["drop"], &[""]);
    drafts.text(StackSurplus, "end", "(func (result i32) ~ i32.const 0 ?)", &[""], &["i32.const 0"]);
    drafts.text(StackUnderflow, "end", "(func (result i32) ?)", &["i32.const 0", "!"], &[""]);
    drafts.text(MissingElse, "if", "(func ~ i32.const 0 if (result i32) i32.const 0 ? end drop)",
        &["else i32.const 0"], &[""]);
    drafts.text(MissingElse, "if", "(func i32.const 0 if (result i32) ! ? end drop)", &["else i32.const 0"], &[""]);
    drafts.text(MissingElse, "if", "(func ~ i32.const 0 i32.const 0 if (param i32) drop ? end)", &["else drop"], &[""]);
    drafts.text(MissingElse, "if", "(func i32.const 0 i32.const 0 if (param i32) br 0 ? end)", &["else drop"], &[""]);
    drafts.text(MissingElse, "if", "(func i32.const 0 if (result i32) i32.const 0 br 0 ? end drop)",
        &["else i32.const 0"], &[""]);
}

#[rustfmt::skip]
fn polymorphic_stack(drafts: &mut Drafts) {
    // The stack is polymorphic only up to the end of the arm.
    drafts.text(StackUnderflow, "end", "(func block ! end ? drop)", &["i32.const 0"], &[""]);
    drafts.text(StackUnderflow, "end", "(func block br 0 end ? drop)", &["i32.const 0"], &[""]);
    drafts.text(StackUnderflow, "end", "(func ! block end ?)", &["drop"],
        &["block drop end", "block (result i32) end drop"]);
    drafts.text(StackUnderflow, "else", "(func i32.const 0 if ! else ? drop end)", &["i32.const 0"], &[""]);
    drafts.text(StackUnderflow, "else", "(func ! if else ? drop end)", &["i32.const 0"], &[""]);
    drafts.text(StackUnderflow, "catch", "(tag) (func try ! catch 0 ? drop end)", &["i32.const 0"], &[""]);
    drafts.text(StackUnderflow, "catch_all", "(func try ! catch_all ? drop end)", &["i32.const 0"], &[""]);
    drafts.text(TypeMismatch, "end", "(func i64.const 0 block ! end ?.eqz drop)", &["i64"], &["i32"]);
    drafts.text(TypeMismatch, "end", "(func i64.const 0 block i32.const 0 br 0 end ?.eqz drop)", &["i64"], &["i32"]);
    drafts.text(TypeMismatch, "end", "(func block (result i64) ! end ?.eqz drop)", &["i64"], &["i32"]);
    drafts.text(TypeMismatch, "select", "(func ! ? drop)",
        &["select i32.eqz", "select f32.neg", "i64.const 0 i32.const 0 select i64.eqz",
            "select i64.const 0 i32.const 0 select i64.eqz",
            "select select", "select ref.is_null", "i64.const 0 ! select"],
        &["i64.const 0 i32.const 0 select i32.eqz", "select i64.const 0 i32.const 0 select i32.eqz",
            "ref.null func i32.const 0 select"]);
    drafts.text(TypeMismatch, "select", "(func (param funcref) ~ local.get 0 local.get 0 i32.const 0 select ? drop)",
        &["(result funcref)"], &[""]);
    drafts.text(StackSurplus, "select", "(func ! select ?)", &["drop"], &[""]);
    // A reference made from a missing operand is still a reference.
    for (op, code) in [("ref.as_non_null", "ref.as_non_null"), ("br_on_null", "br_on_null 0")] {
        drafts.text(TypeMismatch, op, &format!("(func (param funcref (ref extern)) ! {code} ?)"),
            &["ref.is_null drop", "local.set 0", "local.set 1", "i31.get_s drop", "ref.test i31ref drop", "throw_ref"],
            &["i32.eqz drop", "f64.neg drop", "i32.const 0 select drop", "if end"]);
    }
    drafts.text(TypeMismatch, "any.convert_extern", "(func (result ?) ! any.convert_extern)", &["(ref any)"],
        &["(ref eq)"]);
    drafts.text(TypeMismatch, "extern.convert_any", "(func (result ?) ! extern.convert_any)", &["(ref extern)"],
        &["(ref noextern)"]);
    drafts.text(TypeMismatch, "br_if", "(func (result i32) ! br_if 0 ?)", &["i32.eqz"], &["i64.eqz"]);
    drafts.text(TypeMismatch, "local.tee", "(func (param i32) ! local.tee 0 ?.eqz drop)", &["i32"], &["i64"]);
    drafts.text(TypeMismatch, "block", "(func ! block (param i32) ?.eqz drop end)", &["i32"], &["i64"]);
    // These make the stack outgrow its first allocation, one value at a time and many values at once.
    let (many, values) = ("i32 ".repeat(100), "i32.const 0 ".repeat(200));
    drafts.text(StackSurplus, "return", "?", &[&format!("(func {values} return)")], &[]);
    drafts.text(StackSurplus, "return", "?", &[&format!("(func (result {many}) {} return)", "call 0 ".repeat(10))],
        &[]);
    // An engine may compare long lists of types with different code than short ones.
    let (types, values) = ("i32 ".repeat(16), "i32.const 0 ".repeat(16));
    for (op, code) in [("end", ""), ("br", "br 0"), ("br_table", "i32.const 0 br_table 0 0")] {
        drafts.text(TypeMismatch, op, &format!("(func (result i32 {types}) ~ ? {code})"),
            &[&format!("i32.const 0 {values}")],
            &[&format!("i64.const 0 {values}"), &"i64.const 0 ".repeat(17), &format!("i64.const 0 i64.const 0 {}",
                "i32.const 0 ".repeat(15)),
                &format!("{values} f32.const 0")]);
    }
    drafts.text(TypeMismatch, "br_table",
        &format!("(func (result i32 {types}) block (result ? {types})
            i32.const 0 {values} i32.const 0 br_table 1 0 1 end return)"),
        &["i32"], &["i64"]);
}

#[rustfmt::skip]
fn variables(drafts: &mut Drafts) {
    drafts.text(TypeMismatch, "local.get", "(func (param i32 i64) (local f32 f32 f64) ~ local.get ? drop)",
        &["0 i32.eqz", "1 i64.eqz", "2 f32.neg", "3 f32.neg", "4 f64.neg"], &["1 i32.eqz", "2 i64.eqz", "3 f64.neg",
            "4 f32.neg"]);
    // These functions have far more locals than their bodies have bytes.
    let many = "i32 ".repeat(200);
    for keyword in ["local", "param"] {
        let template = format!("(func ({keyword} {many} i64) (local f32) local.get ? drop)");
        drafts.text(TypeMismatch, "local.get", &template, &["199 i32.eqz", "200 i64.eqz", "201 f32.neg"],
            &["199 i64.eqz", "200 i32.eqz"]);
        drafts.text(UnknownLocal, "local.get", &template, &["201"], &["202"]);
    }
    drafts.text(UnknownLocal, "local.get", "(func (local i32)) (func ? ~ local.get 0 drop)", &["(param i32)"], &[""]);
    for locals in ["(local $x (ref func))".to_owned(), format!("(local {many}) (local $x (ref func))")] {
        let text = |code: &str| code.replace("SET", "local.get 0 local.set $x").replace("GET", "local.get $x drop");
        let keeps = ["~ SET GET", "", "local.get 0 local.tee $x drop GET", "SET block GET end",
            "SET block SET end GET", "block SET GET end",
            "block SET end SET GET"];
        let breaks = ["~ GET", "GET SET", "block ~ SET end GET", "block SET br 0 end GET", "loop SET end GET",
            "i32.const 0 if ~ SET else GET end", "i32.const 0 if SET else SET end GET", "try SET catch_all GET end",
            "SET) (func (local $x (ref func)) GET"];
        let (keeps, breaks) = (keeps.map(text), breaks.map(text));
        drafts.text(UninitializedLocal, "local.get", &format!("(func (param (ref func)) {locals} ?)"),
            &keeps.each_ref().map(String::as_str), &breaks.each_ref().map(String::as_str));
    }
    for heap in Heap::abstract_ones().chain([Heap::concrete(0)]) {
        let template = format!("(type (func)) (func (param (ref {heap})) (local (ref {heap})) ? local.get 1 drop)");
        drafts.text(UninitializedLocal, "local.get", &template, &["local.get 0 local.set 1"], &[""]);
    }
    drafts.text(ImmutableGlobal, "global.set", "(global ? (i32.const 0)) (func ~ i32.const 0 global.set 0)",
        &["(mut i32)"], &["i32"]);
    drafts.text(ImmutableGlobal, "global.set", r#"(import "a" "b" (global ?)) (func ~ i32.const 0 global.set 0)"#,
        &["(mut i32)"], &["i32"]);
    drafts.text(UndeclaredFunction, "ref.func", "(func ~ ref.func 0 drop) ?",
        &["(elem declare func 0)", "(elem func 0)", r#"(export "a" (func 0))"#, "(global funcref (ref.func 0))",
            "(elem declare funcref (ref.func 0))", "(table 1 funcref) (elem (i32.const 0) 0)",
            "(table 1 funcref (ref.func 0))"],
        &["", "(start 0)", "(func) (elem declare func 1)", "(func call 0)"]);
    drafts.text(TypeMismatch, "ref.func",
        "(type (func)) (type (func (param i32))) (func) (elem declare func 0) (func (result ?) ~ ref.func 0)",
        &["(ref 0)", "(ref func)"], &["(ref 1)", "nullfuncref", "externref"]);
    drafts.text(TypeMismatch, "ref.func", "(func) (elem declare func 0) (func (result ?) ~ ref.func 0)", &["funcref"],
        &["externref"]);
}

#[rustfmt::skip]
fn calls_and_exceptions(drafts: &mut Drafts) {
    for op in ["call_indirect", "return_call_indirect"] {
        drafts.text(CallTable, op, &format!("(type (func)) (table 0 ?) (func ~ i32.const 0 {op} (type 0))"),
            &["funcref", "(ref null 0)", "nullfuncref"], &["externref", "anyref", "nullref"]);
        drafts.text(TypeKind, op, &format!("(type ?) (table 0 funcref) (func ~ i32.const 0 {op} (type 0))"),
            &["(func)"], &["(struct)"]);
    }
    for op in ["call_ref", "return_call_ref"] {
        drafts.text(TypeKind, op, &format!("(type ?) (func ~ ref.null 0 {op} 0)"), &["(func)"], &["(struct)"]);
    }
    for (op, call) in [
        ("return_call", "(func (result i32) i32.const 0) (func ? ~ return_call 0)"),
        ("return_call_indirect", "(table 0 funcref) (func ? ~ i32.const 0 return_call_indirect (result i32))"),
        ("return_call_ref", "(type (func (result i32))) (func ? ~ ref.null 0 return_call_ref 0)"),
    ] {
        drafts.text(TailCallResults, op, call, &["(result i32)"], &["", "(result i32 i32)"]);
    }
    drafts.text(TailCallResults, "return_call", "(func) (func ? ~ return_call 0)", &[""], &["(result i32)"]);
    drafts.text(TypeMismatch, "call", r#"(import "a" "b" (func (param i64))) (func (param i32) ~ local.get 0 call ?)"#,
        &["1"], &["0"]);
    drafts.text(RethrowLabel, "rethrow", "(func ?)",
        &["try catch_all block ~ rethrow 1 end end", "try catch 0 ~ rethrow 0 end) (tag",
            "try catch_all try ~ rethrow 1 end end"],
        &["~ rethrow 0", "try ~ rethrow 0 end", "try catch_all block ~ rethrow 0 end end",
            "try catch_all ~ rethrow 1 end"]);
    drafts.text(UnknownLabel, "delegate", "(func block ~ try delegate ? end)", &["1", "0"], &["2"]);
    for (clause, keeps, breaks) in [
        ("catch 0", &["i32"][..], &["", "i32 i32", "i32 exnref"][..]),
        ("catch_ref 0", &["i32 exnref", "i32 (ref exn)"], &["", "i32", "exnref", "i32 nullexnref", "i32 externref",
            "exnref i32", "i32 i32 exnref"]),
        ("catch_all", &[""], &["i32", "exnref"]),
        ("catch_all_ref", &["exnref", "(ref exn)"], &["", "i32", "nullexnref", "externref", "i32 exnref"]),
    ] {
        let tag = if clause.ends_with('0') { "(tag (param i32))" } else { "" };
        drafts.text(CatchType, "try_table", &format!("{tag} (func (result ?) ~ try_table ({clause} 0) end call 0)"),
            keeps, breaks);
    }
    drafts.text(CatchType, "try_table",
        "(func block (result i32) ~ try_table (catch_all 1) (catch_all ?) end i32.const 0 end drop)", &["1"], &["0"]);
    drafts.text(CatchType, "try_table", "(func ? (result i32) ~ try_table (catch_all 0) end i32.const 0 end drop)",
        &["loop"], &["block"]);
    drafts.text(StackSurplus, "catch", "(tag (param i32)) (func ~ try catch 0 ? end)", &["drop"], &[""]);
    drafts.text(StackUnderflow, "catch_all", "(func ~ i32.const 0 try (param i32) drop catch_all ? end)", &[""],
        &["drop"]);
}

#[rustfmt::skip]
fn aggregates(drafts: &mut Drafts) {
    let (null, zero) = ("ref.null 0", "i32.const 0");
    let arrays = [
        ("array.new", format!("{zero} {zero} array.new 0 drop")),
        ("array.new_default", format!("{zero} array.new_default 0 drop")),
        ("array.new_fixed", "array.new_fixed 0 0 drop".to_owned()),
        ("array.new_data", format!("{zero} {zero} array.new_data 0 0 drop) (data")),
        ("array.get_s", format!("{null} {zero} array.get_s 0 drop")),
        ("array.get_u", format!("{null} {zero} array.get_u 0 drop")),
        ("array.set", format!("{null} {zero} {zero} array.set 0")),
        ("array.fill", format!("{null} {zero} {zero} {zero} array.fill 0")),
        ("array.copy", format!("{null} {zero} {null} {zero} {zero} array.copy 0 0")),
        ("array.init_data", format!("{null} {zero} {zero} {zero} array.init_data 0 0) (data")),
    ];
    let others = [
        ("array.get", "i32", format!("{null} {zero} array.get 0 drop")),
        ("array.new_elem", "funcref", format!("{zero} {zero} array.new_elem 0 0 drop) (elem func")),
        ("array.init_elem", "funcref", format!("{null} {zero} {zero} {zero} array.init_elem 0 0) (elem func")),
    ];
    for (op, field, code) in arrays.map(|(op, code)| (op, "i8", code)).into_iter().chain(others) {
        let template = format!("(type ?) (func ~ {code})");
        let (mutable, immutable) = (format!("(array (mut {field}))"), format!("(array {field})"));
        drafts.text(TypeKind, op, &template, &[&mutable], &[&format!("(struct (field (mut {field})))"),
            "(func (param i32))"]);
        if op.contains("new") || op.contains("get") {
            drafts.text(ImmutableArray, op, &template, &[&immutable], &[]);
        } else {
            drafts.text(ImmutableArray, op, &template, &[&mutable], &[&immutable]);
        }
        if op.contains("get") {
            drafts.text(PackedAccess, op, &template, &[&mutable],
                if field == "i8" { &["(array i32)"] } else { &["(array i8)", "(array i16)"] });
        } else if op.contains("data") {
            drafts.text(ArrayData, op, &template, &["(array (mut f64))", "(array (mut v128))"],
                &["(array (mut funcref))", "(array (mut (ref i31)))"]);
        } else if op.contains("elem") {
            drafts.text(ElementType, op, &template, &[&mutable], &["(array (mut i32))"]);
        } else if op.contains("default") {
            drafts.text(NotDefaultable, op, &template, &["(array anyref)"], &["(array (ref any))"]);
        }
    }
    let copy =
        format!("(type (array (mut i8))) (type ?) (func ~ {null} {zero} ref.null 1 {zero} {zero} array.copy 0 1)");
    drafts.text(ElementType, "array.copy", &copy, &["(array i8)"], &["(array i16)", "(array i32)"]);
    drafts.text(TypeKind, "array.copy", &copy, &["(array i8)"], &["(struct (field i8))"]);
    for (op, field, code) in [
        ("struct.new", "i32", format!("{zero} struct.new 0 drop")),
        ("struct.new_default", "i32", "struct.new_default 0 drop".to_owned()),
        ("struct.get", "i32", format!("{null} struct.get 0 0 drop")),
        ("struct.get_s", "i8", format!("{null} struct.get_s 0 0 drop")),
        ("struct.get_u", "i8", format!("{null} struct.get_u 0 0 drop")),
        ("struct.set", "i32", format!("{null} {zero} struct.set 0 0")),
    ] {
        let (template, mutable) = (format!("(type ?) (func ~ {code})"), format!("(struct (field (mut {field})))"));
        drafts.text(TypeKind, op, &template, &[&mutable], &[&format!("(array (mut {field}))"), "(func (param i32))"]);
        if !op.contains("new") {
            // An engine may store the next type's fields right after this one's, where an unchecked index would find
            // them.
            let (code, fields) = (code.replace(&format!("{op} 0 0"), &format!("{op} 0 ?")), format!("(mut {field})"));
            let template = format!("(type {mutable}) (type (struct (field {fields} {fields}))) (func ~ {code})");
            drafts.text(UnknownField, op, &template, &["0"], &["1"]);
        }
        if op.contains("get") {
            let wrong: &[&str] = if field == "i8" { &["(struct (field i32))"] } else { &["(struct (field i8))",
                "(struct (field i16))"] };
            drafts.text(PackedAccess, op, &template, &[&format!("(struct (field {field}))")], wrong);
        } else if op.contains("set") {
            drafts.text(ImmutableField, op, &template, &["(struct (field (mut i32) i32))"],
                &["(struct (field i32))", "(struct (field i32 (mut i32)))"]);
        } else if op.contains("default") {
            drafts.text(NotDefaultable, op, &template, &["(struct (field anyref))", "(struct)"],
                &["(struct (field (ref any)))", "(struct (field i32 (ref any)))", "(struct (field (ref any) i32))"]);
        }
    }
}
