//! What helps an engine's maintainer with a case: the nearest right module, an export that fails, and retiring a false alarm.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use std::fs;

use program::Folder;
use serde_json::Value;

/// A folder whose corpus has the one case that `reduce` makes of `module` for an engine with `fault`.
fn with_case(fault: &str, module: &str) -> Folder {
    let folder = Folder::new().with_faults(&[fault]).with("a.wat", module);
    fs::create_dir(folder.path("corpus")).unwrap();
    folder.run("reduce a.wat --oracles mine -o corpus/a.wast", 0);
    folder
}

fn read(folder: &Folder, file: &str) -> String {
    fs::read_to_string(folder.path(file)).unwrap()
}

#[test]
fn a_case_shows_the_nearest_module_that_the_engine_gets_right() {
    let folder = with_case("reject;valid;count params (\\d+)>=3", "(type (func (param i64 f32 i32 i32 f64)))");
    let diff = ";;! - (type (func (param i32 i32 i32)))\n;;! + (type (func (param i32 i32)))\n";
    assert!(read(&folder, "corpus/a.wast").contains(diff), "{}", read(&folder, "corpus/a.wast"));
    folder.run("report", 0);
    assert!(read(&folder, "report.html").contains("+ (type (func (param i32 i32)))"));
}

#[test]
fn the_nearest_module_has_the_shortest_diff() {
    let folder = with_case("reject;valid;op BrOnCast", "(func (result anyref) unreachable br_on_cast 0 anyref eqref)");
    let case = read(&folder, "corpus/a.wast");
    let changed = case.lines().filter(|line| line.starts_with(";;! - ") || line.starts_with(";;! + "));
    assert!((1..=2).contains(&changed.count()), "{case}");
}

#[test]
fn an_exported_refusal_links_and_has_a_call_where_the_engine_still_refuses_it() {
    let module = r#"(import "a" "b" (func (param i32))) (func (param i64) local.get 0 i64.clz drop)"#;
    for (fault, import) in [("reject;valid;op I64Clz", None), ("reject;valid;import .*Func", Some("spectest"))] {
        let folder = with_case(fault, module);
        assert_eq!(folder.run("export -o out", 0).1, "");
        let script = read(&folder, "out/a.wast");
        assert!(script.contains("(invoke \"run\")") && !script.contains("assert_unlinkable"), "{script}");
        assert_eq!(script.split("(import \"").nth(1).map(|rest| &rest[..8]), import, "{script}");
        let manifest: Value = serde_json::from_str(&read(&folder, "out/manifest.json")).unwrap();
        assert!(manifest[0]["result"] == "0" || manifest[0]["trap"] == "unreachable", "{manifest}");
        folder.run("replay out --oracles wasmparser", 0);
        folder.run("replay out --oracles mine", 1);
    }
}

#[test]
fn an_export_says_so_where_no_such_variant_shows_the_bug() {
    let folder = with_case(r#"reject;valid;import Import \{ module: "a""#, r#"(import "a" "b" (func))"#);
    assert!(folder.run("export -o out", 0).1.contains("a may pass in the test runner of mine: it shows the bug on no"));
    assert!(read(&folder, "out/a.wast").contains("This script may pass"));
    assert!(folder.with("wasm-verdict.toml", "").run("export -o out", 0).1.contains("not installed or configured"));
}

#[test]
fn an_export_calls_the_faulty_function_before_one_that_traps_and_warns_if_it_cannot() {
    let exported = |fault, module| {
        let folder = with_case(fault, "(func i64.const 0 i64.clz drop)");
        // The header of a real case, with a module that the reducer would not leave.
        let case = read(&folder, "corpus/a.wast");
        let header: String = case.split_inclusive('\n').filter(|line| line.starts_with(";;!")).collect();
        let folder = folder.with("corpus/a.wast", format!("{header}(module {module})"));
        (folder.run("export -o out", 0).1, read(&folder, "out/a.wast"))
    };
    let (warnings, script) = exported("reject;valid;op I64Clz", "(func i64.const 0 i64.clz drop) (func unreachable)");
    assert!(warnings.is_empty() && script.find("call 0").unwrap() < script.find("call 1").unwrap(), "{script}");
    let (warnings, _) = exported("reject;valid;op I64Clz", "(func loop i64.const 0 i64.clz drop br 0 end)");
    assert!(warnings.contains("functions cannot be called"), "{warnings}");
}

#[test]
fn update_retires_a_refusal_that_the_configuration_now_excuses() {
    for setting in ["abstain = ['no']", "host.imports = []"] {
        let folder = with_case("reject;valid;import ", r#"(import "a" "b" (func))"#);
        let table = read(&folder, "wasm-verdict.toml");
        let folder = folder.with("wasm-verdict.toml", format!("{table}{setting}"));
        assert!(folder.run("replay --oracles mine --update", 0).0.contains("false alarm for mine"));
        let case = read(&folder, "corpus/a.wast");
        assert!(case.contains("status = \"fixed\"") && case.contains("retired = \"A false alarm"), "{case}");
        folder.run("replay --oracles mine", 0);
    }
}

#[test]
fn an_engine_that_merely_stops_answering_retires_nothing() {
    let folder =
        with_case("reject;valid;import ", r#"(import "a" "b" (func))"#).with_faults(&["abstain;valid;import "]);
    folder.run("replay --oracles mine --update", 2);
    assert!(!read(&folder, "corpus/a.wast").contains("retired"));
}

#[test]
fn nullexnref_may_be_refused_only_by_an_engine_without_gc() {
    for (features, status) in [("wasm2,exceptions", 0), ("wasm3", 1)] {
        let folder =
            Folder::new().with_faults(&["reject;type .*nullexnref"]).with("a.wat", "(type (func (param nullexnref)))");
        let table = read(&folder, "wasm-verdict.toml");
        folder
            .with("wasm-verdict.toml", format!("{table}features = '{features}'"))
            .run("compare a.wat --oracles mine", status);
    }
}
