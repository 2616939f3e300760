//! `export`, run as a user runs it.
#![cfg(feature = "pipeline")]

mod program;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};
use wast::parser::{ParseBuffer, parse};
use wast::{QuoteWat, Wast, WastDirective, WastExecute};

use self::program::Folder;

/// Exports to `out`, and gives the manifest.
fn export(folder: &Folder, arguments: &str) -> Vec<Value> {
    folder.run(format!("export -o out {arguments}").trim(), 0);
    serde_json::from_slice(&fs::read(folder.path("out/manifest.json")).unwrap()).unwrap()
}

fn with_committed_corpus() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("corpus")).unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus")).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), folder.path("corpus").join(entry.file_name())).unwrap();
        }
    }
    folder
}

fn file(folder: &Folder, entry: &Value, key: &str) -> PathBuf {
    folder.path("out").join(entry[key].as_str().unwrap())
}

/// Reads an entry's script with the `wast` crate, checks its module against the `.wasm`, and gives its assertion.
fn assertion(folder: &Folder, entry: &Value) -> (&'static str, String) {
    let text = fs::read_to_string(file(folder, entry, "wast")).unwrap();
    assert!(!text.contains(";;!") && text.contains(" binary"), "{text}");
    let buffer = ParseBuffer::new(&text).unwrap();
    let mut directives = parse::<Wast<'_>>(&buffer).unwrap().directives;
    let calls = directives.split_off(1);
    assert!(
        matches!(calls[..], [] | [WastDirective::AssertReturn { .. } | WastDirective::AssertTrap { .. }]),
        "{text}"
    );
    let directive = directives.remove(0);
    let (kind, mut module, message) = match directive {
        WastDirective::Module(module) => ("valid", module, ""),
        WastDirective::ModuleDefinition(module) => ("valid", module, "definition"),
        WastDirective::AssertInvalid { module, message, .. } => ("invalid", module, message),
        WastDirective::AssertMalformed { module, message, .. } => ("malformed", module, message),
        WastDirective::AssertUnlinkable { module, message, .. }
        | WastDirective::AssertTrap { exec: WastExecute::Wat(module), message, .. } => {
            ("valid", QuoteWat::Wat(module), message)
        }
        other => panic!("{other:?}"),
    };
    assert_eq!(module.encode().unwrap(), fs::read(file(folder, entry, "wasm")).unwrap(), "{text}");
    assert_eq!(entry["expect"], kind);
    (kind, message.to_owned())
}

#[test]
fn every_committed_case_is_a_plain_script_with_the_bytes_of_its_module() {
    let folder = with_committed_corpus();
    let manifest = export(&folder, "");
    assert_eq!(manifest.len(), folder.files("corpus").iter().filter(|(name, _)| name.ends_with(".wast")).count());
    for entry in &manifest {
        assertion(&folder, entry);
        let case = fs::read_to_string(folder.path("corpus").join(entry["wast"].as_str().unwrap())).unwrap();
        assert!(
            ["features", "signature"].iter().all(|key| case.contains(&format!("{key} = {}", entry[key]))),
            "{entry}"
        );
    }
}

#[test]
fn a_message_is_the_interpreter_s_and_a_valid_module_is_not_asked_to_instantiate_in_vain() {
    let binary = |sections| format!(r#"(assert_malformed (module binary "\00asm\01\00\00\00{sections}") "")"#);
    let cases = [
        (binary(r"\07\04\01\00\09\00"), "malformed export kind"),
        (binary(r"\06\06\01\11\00\41\00\0b"), "malformed reference type"),
        (binary(r"\01\04\01\5e\41\00"), "malformed storage type"),
        (binary(r"\04\09\01\40\00\70\10\00\d0\70\0b"), "malformed reference type"),
        (binary(r"\0b\03\01\05\00"), "malformed data segment kind"),
        (
            r#"(assert_invalid (module (type (struct (field i8))) (func unreachable struct.get 0 0)) "")"#.into(),
            "field is",
        ),
        (r#"(module (import "a" "b" (func)))"#.into(), "unknown import"),
        (r#"(module (memory 0) (data (i32.const 0) "x"))"#.into(), "out of bounds memory access"),
        ("(module (table 1 funcref) (func) (elem (i32.const 1) 0))".into(), "out of bounds table access"),
        ("(module (table 1 funcref) (func) (elem (i32.const 0) 0))".into(), ""),
        (r#"(module (import "spectest" "print" (func)))"#.into(), ""),
        (r#"(module (import "spectest" "nothing" (func)))"#.into(), "unknown import"),
        (r#"(module (import "spectest" "print" (func (param i32))))"#.into(), "incompatible import type"),
        (
            r#"(module (import "spectest" "table" (table 1 funcref)) (elem (i32.const 11)))"#.into(),
            "out of bounds table access",
        ),
        (
            "(module (table 0 funcref) (func (table.get (i32.const 0)) drop) (start 0))".into(),
            "out of bounds table access",
        ),
    ];
    let folder = Folder::new().with("a.wast", cases.each_ref().map(|case| &*case.0).join("\n"));
    let messages: Vec<String> = export(&folder, "a.wast").iter().map(|entry| assertion(&folder, entry).1).collect();
    assert_eq!(messages, cases.map(|case| case.1));
}

#[test]
fn the_message_of_a_trap_in_a_call_stays() {
    let call = r#"(assert_trap (invoke "run") "out of bounds table access")"#;
    let module =
        r#"(module (table 0 funcref) (func (export "run") (result i64) (table.get (i32.const 0)) unreachable))"#;
    let folder = Folder::new().with("a.wast", format!("{module} {call}"));
    let manifest = export(&folder, "a.wast");
    assert_eq!(manifest[0]["trap"], "out of bounds table access");
    assert!(fs::read_to_string(file(&folder, &manifest[0], "wast")).unwrap().contains(call));
}

#[test]
fn a_valid_module_with_no_call_can_be_a_definition() {
    let called =
        r#"(module (func (export "run") (result i64) i64.const 1)) (assert_return (invoke "run") (i64.const 1))"#;
    let script = format!(r#"(module (import "a" "b" (func))) {called} (assert_invalid (module (func drop)) "")"#);
    let folder = Folder::new().with("a.wast", script);
    let manifest = export(&folder, "a.wast --definitions");
    let messages: Vec<String> = manifest.iter().map(|entry| assertion(&folder, entry).1).collect();
    assert_eq!(messages, ["definition", "", "type mismatch"]);
}

#[test]
fn the_checklist_replays_as_it_is_exported() {
    let folder = Folder::new();
    let manifest = export(&folder, "--checklist --features wasm1");
    for class in ["valid", "invalid", "malformed"] {
        assert!(manifest.iter().any(|entry| assertion(&folder, entry).0 == class));
    }
    assert_eq!(folder.json("replay out --features wasm1 --oracles wasmparser", 0)["modules"], manifest.len());
}

#[test]
fn oracles_are_taken_from_the_record_or_else_asked() {
    let case = |diverges: &str, body: &str| format!(";;! format = 1\n;;! diverges = {{ {diverges} }}\n{body}");
    let tee = r#"(assert_invalid (module (func (param i32) (result i64) unreachable local.tee 0)) "")"#;
    let folder =
        Folder::with_old_wasmparser("").with("a.wast", case("v8 = 'reject'", "(module)")).with("b.wast", case("", tee));
    let names = |oracles| {
        json!(Vec::from_iter(
            export(&folder, &format!("a.wast b.wast --oracles {oracles}")).iter().map(|entry| &entry["name"])
        ))
    };
    assert_eq!(
        [names("V8"), names("old"), names("wasmparser"), names("all")],
        [json!(["a"]), json!(["b"]), json!([]), json!(["a", "b"])]
    );
    assert!(folder.run("export a.wast -o out --oracles v9", 2).1.contains("unknown oracle"));
}

#[test]
fn nothing_is_overwritten_or_left_out_in_silence() {
    let folder =
        Folder::new().with("a b.wast", "(module)").with("A_b.wast", "(module (func))").with("z.wast", "(module (fun))");
    assert!(folder.run("export . -o .", 2).1.contains("another folder"));
    assert!(folder.run("export . -o out", 2).1.contains("z.wast"));
    // The earlier export is not taken for more cases.
    folder.run("export . -o out", 2);
    assert_eq!(folder.files("out").len(), 2 * 2 + 1);
    // Nor is a file replaced that is no input.
    fs::write(folder.path("out/A_b.wast"), "(module)").unwrap();
    assert!(folder.run("export A_b.wast -o out", 2).1.contains("another folder"));
    assert_eq!(fs::read_to_string(folder.path("out/A_b.wast")).unwrap(), "(module)");
}

/// Has a converter with `wast2json`'s output read the scripts as one, and checks the modules that it writes.
fn convert(folder: &Folder, mut converter: Command, entries: &[Value]) {
    let scripts: Vec<u8> = entries.iter().flat_map(|entry| fs::read(file(folder, entry, "wast")).unwrap()).collect();
    fs::write(folder.path("all.wast"), scripts).unwrap();
    let output = converter.args(["all.wast", "-o", "all.json"]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let json: Value = serde_json::from_slice(&fs::read(folder.path("all.json")).unwrap()).unwrap();
    let written: Vec<&str> =
        json["commands"].as_array().unwrap().iter().filter_map(|command| command["filename"].as_str()).collect();
    assert_eq!(written.len(), entries.len());
    for (name, entry) in written.iter().zip(entries) {
        assert_eq!(fs::read(folder.path(name)).unwrap(), fs::read(file(folder, entry, "wasm")).unwrap(), "{entry}");
    }
}

#[test]
#[ignore = "needs wasm-tools on the PATH"]
fn real_wasm_tools_reads_every_exported_case_and_the_checklist() {
    let (folder, mut converter) = (with_committed_corpus(), Command::new("wasm-tools"));
    converter.arg("json-from-wast");
    convert(&folder, converter, &export(&folder, "corpus --checklist"));
}

/// `wast2json` decodes every module that stands outside of an assertion, and has no flag against that.
#[test]
#[ignore = "needs wabt, from wasm-verdict install"]
fn real_wabt_reads_every_exported_case_but_the_valid_modules_that_it_cannot_decode() {
    let engines = std::env::var_os("WASM_VERDICT_ENGINES").expect("WASM_VERDICT_ENGINES names the engines' folder");
    let folder = with_committed_corpus();
    let wabt = |tool: &str| {
        let mut command = Command::new(PathBuf::from(&engines).join("wabt/bin").join(tool));
        command.args(["--enable-all", "--no-check"]);
        command
    };
    let decodes = |entry: &Value| wabt("wasm2wat").arg(file(&folder, entry, "wasm")).output().unwrap().status.success();
    let mut cases = export(&folder, "");
    cases.retain(|entry| entry["expect"] != "valid" || decodes(entry));
    convert(&folder, wabt("wast2json"), &cases);
    convert(&folder, wabt("wast2json"), &export(&folder, "--checklist --features wasm1"));
}
