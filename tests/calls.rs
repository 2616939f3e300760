//! Assertions on calls, through `replay`, `compare` and `export`.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use program::Folder;
use serde_json::json;

/// Says that every `run` returns -7.
const WORKER: &str = r#"export LC_ALL=C PATH=/usr/bin:/bin
while read -r length; do
    case $(dd bs=1 count=$((length + 1)) 2>/dev/null | tr -cd A-Za-z) in
        *run*) echo 'result -7' ;;
        asmB) echo 'reject type mismatch' ;;
        *) echo accept ;;
    esac
done
"#;

fn module(value: i64) -> String {
    format!("(module (func (export \"run\") (result i64) i64.const {value}))\n")
}

fn folder(assertions: &str) -> Folder {
    Folder::new()
        .with("worker.sh", WORKER)
        .with("wasm-verdict.toml", "[oracle.mine]\nworker = ['/bin/sh', 'worker.sh']\nruns = true")
        .with("case.wast", module(-7) + assertions)
}

fn returns(value: i64) -> String {
    format!("(assert_return (invoke \"run\") (i64.const {value}))\n")
}

#[test]
fn a_worker_makes_the_first_call_and_the_interpreter_all() {
    let (out, _) = folder(&returns(-7).repeat(2)).run("replay case.wast --oracles mine", 0);
    assert!(out.contains("ran 1 call and skipped 1") && out.contains("interpreted 2 assertions"), "{out}");
    let (out, _) = folder("").with("case.wast", module(8) + &returns(8)).run("replay case.wast --oracles mine", 1);
    assert!(out.contains("returned -7, and should have returned 8"), "{out}");
}

#[test]
fn a_false_assertion_fails_with_no_other_engine() {
    let others = ["(assert_trap (invoke \"run\") \"unreachable\")", "(assert_exception (invoke \"run\"))"];
    for assertion in [&returns(8), others[0], others[1]] {
        let replay = folder(assertion).json("replay case.wast --oracles wasmparser", 1);
        assert_eq!(replay["files"][0]["failures"][0]["oracle"], "wasm-verdict");
        assert_eq!((&replay["interpreted"]["ran"], &replay["interpreted"]["skipped"]), (&json!(1), &json!(0)));
    }
}

#[test]
fn a_script_may_link_its_modules_and_expect_any_nan() {
    let script = r#"
        (module (func (export "half") (param f32) (result f32) (f32.div (local.get 0) (f32.const 2))))
        (register "first")
        (module (import "first" "half" (func $half (param f32) (result f32)))
            (import "spectest" "global_i32" (global $number i32))
            (func (export "both") (param f32) (result f32 i32) (call $half (local.get 0)) (global.get $number)))
        (assert_return (invoke "both" (f32.const 3)) (f32.const 1.5) (i32.const 666))
        (assert_return (invoke "both" (f32.const nan:0x1)) (f32.const nan:arithmetic) (i32.const 666))
        (assert_unlinkable (module (import "first" "half" (func))) "incompatible import type")"#;
    let replay = Folder::new().with("case.wast", script).json("replay case.wast --oracles wasmparser", 0);
    assert_eq!((&replay["interpreted"]["ran"], &replay["interpreted"]["skipped"]), (&json!(3), &json!(0)));
}

#[test]
fn a_listed_wrong_result_is_known_until_it_is_right() {
    let header = ";;! format = 1\n;;! diverges = { mine = \"result\", wasmparser = \"result\" }\n";
    let file = |value| {
        let folder = folder("").with("case.wast", header.to_owned() + &module(value) + &returns(value));
        folder.json("replay case.wast --oracles mine,wasmparser", 0)["files"][0].clone()
    };
    assert_eq!(file(8)["known"], json!(["mine"]));
    assert_eq!(Vec::from_iter(file(-7)["gone"].as_object().unwrap().keys()), ["mine"]);
}

#[test]
fn a_case_that_calls_an_exception_a_trap_is_migrated() {
    let case = r#";;! format = 1
        (module (tag) (func (export "run") (result i64) throw 0))
        (assert_trap (invoke "run") "uncaught \"exception\"")"#;
    let folder = Folder::new().with("case.wast", case);
    assert!(folder.run("replay case.wast", 0).0.contains("outdated"));
    folder.run("replay case.wast --update", 0);
    assert!(!folder.run("replay case.wast", 0).0.contains("outdated"));
    folder.run("export case.wast -o out", 0);
    for file in ["case.wast", "out/case.wast"] {
        let text = std::fs::read_to_string(folder.path(file)).unwrap();
        assert!(text.trim_end().ends_with("(assert_exception (invoke \"run\"))"), "{text}");
    }
}

#[test]
fn compare_says_what_run_must_give() {
    for (code, expected) in [
        ("i64.const 5", json!({ "result": "5" })),
        ("(i64.div_s (i64.const 1) (i64.const 0))", json!({ "trap": "integer divide by zero" })),
        ("loop br 0 end i64.const 5", json!({ "undecided": "it runs too long" })),
    ] {
        let folder = Folder::new().with("m.wat", format!("(module (func (export \"run\") (result i64) {code}))"));
        assert_eq!(folder.json("compare m.wat", 0)["run"], expected);
    }
    assert!(Folder::new().with("m.wat", module(5)).run("compare m.wat", 0).0.contains("run must return 5"));
}

#[test]
fn export_keeps_the_assertion() {
    let folder = folder(&returns(-7));
    folder.run("export case.wast -o out", 0);
    assert!(std::fs::read_to_string(folder.path("out/case.wast")).unwrap().ends_with(&returns(-7)));
}
