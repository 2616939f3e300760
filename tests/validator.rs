//! The validator through its public interface.
#![cfg(feature = "pipeline")]

mod shapes;

use wasm_verdict::wasm::{ErrorKind, ExternType, Features, Limits, ValType, Validator};

fn module(fields: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {fields})")).unwrap()
}

fn rule(bytes: &[u8]) -> &'static str {
    Validator::new(Features::ALL).validate(bytes).map_or_else(|error| error.rule(), |_| "valid")
}

/// A function of no type, with one 64-bit memory, whose code is `code` and an `end`.
fn with_code(code: &[u8]) -> Vec<u8> {
    let length = code.len() as u8;
    [
        b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x02\x01\0\x05\x03\x01\x04\0\x0a",
        &[length + 4, 1, length + 2, 0][..],
        code,
        &[0x0b],
    ]
    .concat()
}

/// Mistakes that real validators have made. The first choice in each `[a|b]` is valid, and the second breaks the rule.
const PAIRS: &[(&str, &str)] = &[
    ("type-mismatch", "(func (result [externref|i32]) unreachable ref.as_non_null)"),
    ("type-mismatch", "(func unreachable br_on_null 0 [ref.is_null|i64.eqz] drop)"),
    ("type-mismatch", "(func unreachable [select|ref.as_non_null] i32.const 0 select drop)"),
    ("type-mismatch", "(func (result i64) unreachable br_if 0 [i64.eqz|f32.neg] unreachable)"),
    ("type-mismatch", "(func (result f32) [loop|block] (result f32) unreachable br_if 0 f64.neg f32.demote_f64 end)"),
    ("type-mismatch", "(func block unreachable i32.const 0 br_if 0 [|f32.const 0] f64.add drop end)"),
    (
        "type-mismatch",
        "(func (result f32) block (result funcref) unreachable [|f32.const 0] i32.const 0 br_table 0 1 end unreachable)",
    ),
    ("type-mismatch", "(func return [f64.const 1|i64.const 1] f64.ceil drop)"),
    ("type-mismatch", "(func (param [f32|i32]) (result f32) unreachable local.tee 0)"),
    (
        "type-mismatch",
        "(func (result [i64|f32]) unreachable f32.const 0 block (param f32) (result i64) i64.trunc_f32_u end)",
    ),
    (
        "type-mismatch",
        "(func (result i64) unreachable [|f32.const 0 i32.const 0] select block (param i64) (result i64) end)",
    ),
    ("type-mismatch", "(func (result (ref [struct|array])) unreachable ref.test i31ref drop ref.cast (ref struct))"),
    ("type-mismatch", "(func (param [structref|externref]) (result i32) local.get 0 ref.test (ref i31))"),
    (
        "type-mismatch",
        "(type (struct (field (mut f32)))) (func i64.const 0 unreachable [f32|f64].const 0 struct.set 0 0)",
    ),
    (
        "type-mismatch",
        "(func (param (ref func) anyref) (result (ref [|null] func) i31ref) local.get 0 local.get 1 br_on_cast 0 anyref i31ref drop local.set 0 unreachable)",
    ),
    ("type-mismatch", "(func (param [(ref extern)|externref]) (result (ref any)) local.get 0 any.convert_extern)"),
    ("stack-surplus", "(func unreachable select [drop|] i64.const 0 drop)"),
    ("stack-surplus", "(func loop br 0 [nop|f32.const 0] end)"),
    ("stack-underflow", "(func block br 0 end [unreachable|] i32.eqz drop)"),
    ("stack-underflow", "(func unreachable block [unreachable|] drop end)"),
    ("immutable-global", "(global [(mut i64)|i64] (i64.const 0)) (func return global.set 0)"),
    (
        "uninitialized-local",
        "(func (local (ref func)) unreachable [local.set 0|loop unreachable local.set 0 end] local.get 0 drop)",
    ),
    ("not-defaultable", "(type (array (ref [null|] any))) (func i32.const 1 array.new_default 0 drop)"),
    ("constant-global", "(global (import \"\" \"\") [funcref|(mut funcref)]) (elem funcref (global.get 0))"),
    ("atomic-alignment", "(memory 1) (func i32.const 0 i32.atomic.load16_u align=[2|1] drop)"),
    ("alignment", "(memory 1) (func i32.const 0 i32.load8_s align=[1|2] drop)"),
    ("supertype-order", "(rec (type (sub [|1] (struct))) (type (sub [0|] (struct))))"),
    ("supertype-mismatch", "(type (sub (array (mut eqref)))) (type (sub 0 (array (mut [eqref|i31ref]))))"),
    ("undeclared-function", "[(table 1 funcref (ref.func 0))|(start 0)] (func ref.func 0 drop)"),
    ("table-initializer", "(table 1 (ref [null|] func))"),
    (
        "type-mismatch",
        "(rec (type (struct)) (type (func))) (rec (type (struct)) (type (func[|(param i32)]))) (func (param (ref 0)) (result (ref 2)) local.get 0)",
    ),
    ("tail-call-results", "(func (result [(ref func)|externref]) unreachable) (func (result funcref) return_call 0)"),
    ("catch-type", "(func (result (ref [exn|noexn])) try_table (catch_all_ref 0) end unreachable)"),
    ("rethrow-label", "(func try catch_all block rethrow [1|0] end end)"),
];

#[test]
fn one_small_change_breaks_a_rule() {
    for (broken, template) in PAIRS {
        let side = |nth: usize| {
            let parts = template.split(['[', ']']).enumerate();
            module(
                &parts
                    .map(|(place, part)| if place % 2 == 0 { part } else { part.split('|').nth(nth).unwrap() })
                    .collect::<String>(),
            )
        };
        assert_eq!((rule(&side(0)), rule(&side(1))), ("valid", *broken), "{template}");
    }
}

#[test]
fn encodings_are_exact() {
    let load = |last| with_code(&[0x42, 0, 0x28, 0, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, last, 0x1a]);
    for (bytes, expected) in [
        (with_code(&[0x00, 0xfc, 0x81, 0x80, 0x80, 0x00, 0x1a]), "valid"),
        (load(1), "valid"),
        (load(2), "integer-too-large"),
        (with_code(&[0x41, 0xff, 0xff, 0xff, 0xff, 0x7f, 0x1a]), "valid"),
        (with_code(&[0x41, 0xff, 0xff, 0xff, 0xff, 0x0f, 0x1a]), "integer-too-large"),
        (with_code(&[0x00, 0x1c, 0x00]), "select-arity"),
        (with_code(&[0xfc, 0x09, 0x00]), "data-count-missing"),
        (with_code(&[0x03, 0x40, 0x19, 0x0b]), "nesting"),
        (with_code(&[0x00, 0x04, 0x40, 0x05, 0x05, 0x0b]), "nesting"),
        (with_code(&[0x02, 0xc0, 0x7f, 0x0b]), "type-code"),
        (b"\0asm\x01\0\0\0\x05\x04\x01\x81\0\0".to_vec(), "limits-flags"),
        (b"\0asm\x0d\0\x01\0".to_vec(), "component"),
    ] {
        assert_eq!(rule(&bytes), expected, "{bytes:02x?}");
    }
    let reserved = Validator::default().validate(&with_code(&[0xe0, 0])).unwrap_err();
    assert!(reserved.to_string().contains("reserved for the stack-switching proposal"), "{reserved}");
}

#[test]
fn the_sequence_that_broke_binaryen_is_valid_in_every_context() {
    let contexts = [
        "@",
        "block @ end",
        "loop @ end",
        "i32.const 0 if @ end",
        "i32.const 0 if else @ end",
        "try @ end",
        "try catch_all @ end",
        "try_table @ end",
    ];
    for (context, left_below) in
        contexts.iter().flat_map(|context| [(context, ""), (context, "i64.const 1 ref.null func")])
    {
        let code =
            context.replace('@', &format!("{left_below} unreachable global.get 0 ref.cast (ref $s) struct.set $s 0"));
        let fields =
            format!("(type $s (struct (field (mut (ref null $s))))) (global anyref (ref.null any)) (func {code})");
        assert_eq!(rule(&module(&fields)), "valid", "{code}");
    }
}

#[test]
fn malformed_wins_over_an_earlier_fault() {
    let invalid = with_code(&[0x1a]);
    assert_eq!(rule(&invalid), "stack-underflow");
    assert!(Validator::default().decode(&invalid).is_ok());
    assert_eq!(rule(&with_code(&[0x1a, 0xff])), "opcode");
    assert_eq!(rule(&[&invalid[..], b"\0\x02\x01\xff"].concat()), "utf8");
}

#[test]
fn an_error_says_where_and_what_and_stays_short() {
    let fields = format!(
        "(import \"\" \"\" (func)) (rec (type $big (struct {}))) (func (param (ref $big)) return local.get 0 f32.neg)",
        "(field (ref $big))".repeat(5000)
    );
    let bytes = module(&fields);
    let error = Validator::default().validate(&bytes).unwrap_err();
    assert_eq!((error.function(), error.instruction(), error.in_dead_code()), (Some(1), Some("f32.neg"), true));
    assert_eq!((bytes[error.offset()], error.expected()), (0x8c, Some(ValType::F32)));
    assert_eq!(error.message(), "f32.neg: type mismatch: expected f32, found (ref 0)");
}

#[test]
fn success_gives_the_imports_and_exports() {
    let bytes = module(
        r#"(import "env" "f" (func (param i32) (result f64))) (memory (export "m") i64 1 2) (export "f" (func 0))"#,
    );
    let mut validator = Validator::default();
    let ty = validator.validate(&bytes).unwrap();
    let (imports, exports): (Vec<_>, Vec<_>) = (ty.imports().collect(), ty.exports().collect());
    assert_eq!((imports[0].module, imports[0].name, exports[0].name, exports[1].ty), ("env", "f", "m", imports[0].ty));
    assert!(
        matches!(imports[0].ty, ExternType::Func(func) if func.params == [ValType::I32] && func.results == [ValType::F64])
    );
    assert!(
        matches!(exports[0].ty, ExternType::Memory(memory) if memory.address == ValType::I64 && memory.maximum == Some(2))
    );
}

#[test]
fn a_limit_can_be_met_but_not_passed() {
    let chain = (0..70).map(|above| format!("(type (sub {above} (struct)))")).collect::<String>();
    let bytes = module(&format!(
        "(type (sub (struct))) {chain} (type $s (struct (field i8 i8 i8))) (type $a (array i8)) (memory 5) (table 6 funcref)
         (func (param (ref 70) i32) (result (ref 3)) (local i64 i64) unreachable array.new_fixed $a 7 drop
           local.get 0 local.get 1 br_table 0 0 0)"
    ));
    assert_eq!(Validator::default().validate(&bytes).unwrap_err().kind(), ErrorKind::OverLimit);
    let exact =
        [("subtype-depth", 70), ("fields", 3), ("params", 2), ("locals", 4), ("branch-targets", 2), ("types", 74)];
    let exact =
        [&exact[..], &[("array-new-fixed", 7), ("memory-pages", 5), ("table-size", 6), ("stack-height", 2)]].concat();
    for lowered in 0..=exact.len() {
        let mut limits = Limits::default();
        exact
            .iter()
            .enumerate()
            .for_each(|(nth, &(name, most))| limits.set(name, most - u64::from(nth == lowered)).unwrap());
        let kind = Validator::default().with_limits(limits).validate(&bytes).err().map(|error| error.kind());
        assert_eq!(kind, exact.get(lowered).map(|_| ErrorKind::OverLimit), "{:?}", exact.get(lowered));
    }
}

#[test]
fn malformed_code_is_dead_or_live_whatever_fault_came_before() {
    let places = [
        ("unreachable else", true),
        ("unreachable block unreachable end else", true),
        ("block unreachable end else", false),
        ("i32.const 0 if unreachable else else end", false),
    ];
    for (code, is_dead) in places {
        for earlier_fault in ["", "drop"] {
            let error =
                Validator::default().validate(&module(&format!("(func {earlier_fault} {code})"))).err().unwrap();
            assert_eq!((error.rule(), error.in_dead_code()), ("nesting", is_dead), "{earlier_fault} {code}");
        }
    }
}

#[test]
fn threads_give_the_first_error() {
    let valid = module(&format!("(func {})", "nop ".repeat(1000)).repeat(600));
    let mut rng = fastrand::Rng::with_seed(1);
    for faults in (0..40).map(|round| round % 4) {
        let mut bytes = valid.clone();
        (0..faults).for_each(|_| bytes[rng.usize(1000..valid.len())] = rng.choice([0x1a, 0x1a, 0x1a, 0xff]).unwrap());
        let verdict = |jobs| Validator::default().with_jobs(jobs).validate(&bytes).err().map(|error| error.to_string());
        assert_eq!((verdict(1).is_none(), verdict(2), verdict(5)), (faults == 0, verdict(1), verdict(1)));
    }
}

#[test]
fn threads_give_the_first_error_among_names_code_and_data() {
    let exports: String = (0..700).map(|nth| format!("(export \"{nth:0100}\" (func 0))")).collect();
    let data = "(data (i32.const 1) \"ab\")".repeat(50) + "(data \"c\") (data (i32.const 1))";
    let functions = format!("(func {})", "nop ".repeat(1000));
    for count in [1, 150] {
        let valid = module(&format!("(memory 1) {exports} {} {data}", functions.repeat(count)));
        let place = |bytes: &[u8]| valid.windows(bytes.len()).position(|window| window == bytes).unwrap();
        let faults = [
            ("duplicate-export", place(b"0009") + 3, b'8'),
            ("utf8", place(b"0699"), 0xff),
            ("stack-underflow", place(&[1; 999]) + 5, 0x1a),
            ("type-mismatch", place(b"\x41\x01\x0b\x02ab") + 7, 0x42),
            ("segment-flags", valid.len() - 5, 9),
        ];
        for chosen in 0..1 << faults.len() {
            let (mut bytes, mut rules) = (valid.clone(), Vec::new());
            for (_, &(rule, offset, byte)) in faults.iter().enumerate().filter(|(nth, _)| chosen >> nth & 1 == 1) {
                bytes[offset] = byte;
                rules.push(rule);
            }
            let malformed = rules.iter().find(|rule| ["utf8", "segment-flags"].contains(rule));
            let error = |jobs| Validator::default().with_jobs(jobs).validate(&bytes).err();
            assert_eq!(error(1).map(|error| error.rule()).as_ref(), malformed.or(rules.first()));
            assert_eq!(error(2).map(|error| error.to_string()), error(1).map(|error| error.to_string()));
        }
    }
}

#[test]
fn an_instruction_that_overruns_its_body_is_named_whatever_came_before() {
    let bytes =
        [&b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x03\x02\0\0\x0a\x1b\x02\x02\0\x44\x16\0"[..], &[1; 20], &[0x0b]]
            .concat();
    let mut validator = Validator::default();
    for _ in 0..2 {
        assert_eq!(validator.validate(&bytes).err().unwrap().instruction(), Some("f64.const"));
        validator.validate(&module("(func i32.const 0 drop)")).unwrap();
    }
}

#[test]
fn br_table_checks_each_long_label() {
    let with_last = |last: &str| {
        let (many, nulls) = ("anyref ".repeat(20), "ref.null eq ".repeat(21));
        rule(&module(&format!(
            "(func (result {many} {last}) block (result {many} anyref) block (result {many} eqref)
               {nulls} i32.const 0 br_table 0 1 0 1 2 end end unreachable)"
        )))
    };
    assert_eq!([with_last("eqref"), with_last("structref")], ["valid", "type-mismatch"]);
}

#[test]
fn hostile_shapes_get_their_verdicts() {
    for shape in shapes::ALL {
        let expected = if shape.name == "a count with no entries" { "unexpected-end" } else { "valid" };
        assert_eq!(rule(&(shape.build)(shape.usual).finish()), expected, "{}", shape.name);
    }
}
