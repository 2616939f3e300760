//! The files and the output of release 0.1.0 keep working. That release wrote `released/corpus`.
#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use serde_json::{Value, json};
use walkdir::WalkDir;

use self::program::Folder;

const CASES: usize = 7;

/// A copy of `released`, with the two programs that its configuration names.
fn released() -> Folder {
    let (folder, source) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"));
    for entry in WalkDir::new(&source).min_depth(1).into_iter().map(Result::unwrap) {
        let copy = folder.path("").join(entry.path().strip_prefix(&source).unwrap());
        if entry.file_type().is_dir() { fs::create_dir(copy) } else { fs::copy(entry.path(), copy).map(drop) }.unwrap();
    }
    let program = Path::new(env!("CARGO_BIN_EXE_wasm-verdict"));
    symlink(program, folder.path("wasm-verdict")).unwrap();
    symlink(program.with_file_name("examples/old_wasmparser_worker"), folder.path("old_wasmparser_worker")).unwrap();
    folder
}

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    keys.split(' ').for_each(|key| assert!(object.get(key).is_some(), "no {key:?} in {object}"));
}

#[test]
fn replay_passes_and_changes_nothing() {
    let folder = released();
    let before = folder.files("corpus");
    let replay = folder.json("replay --oracles old,exact,wasmparser,wasmtime", 0);
    assert_eq!((&replay["modules"], &replay["failures"]), (&json!(CASES), &json!(0)));
    let known: Vec<&Value> = replay["files"].as_array().unwrap().iter().map(|file| &file["known"]).collect();
    assert_eq!(json!(known), json!([["exact"], [], ["wasmtime"], ["old"], ["wasmtime"], [], ["old"]]));
    assert_keys(&replay, "modules asserted skipped failures oracles files");
    assert_keys(&replay["oracles"]["old"], "judged abstentions");
    assert_keys(&replay["files"][0], "file status modules skipped failures known gone updated problem");
    assert_eq!(folder.files("corpus"), before);
}

#[test]
fn update_corrects_a_class_and_retires_a_false_alarm() {
    let folder = released();
    let (out, _) = folder.run("replay", 0);
    assert_eq!(out.matches("--update migrates it").count(), 2, "{out}");
    // Alone, that case is no reason to fail either.
    assert!(folder.run("replay corpus/false-alarm.wast --oracles exact", 0).0.contains("false alarm for exact"));

    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    folder.run("replay --update", 0);
    assert!(read("corpus/feature.wast").contains("(assert_malformed\n  (module binary"));
    assert!(read("corpus/false-alarm.wast").contains(r#"features = "wasm1,bulk-memory,reference-types""#));
    folder.run("replay --update --oracles exact", 0);
    let retired = read("corpus/false-alarm.wast");
    assert!(
        ["status = \"fixed\"", "diverges = {}", "retired = "].iter().all(|part| retired.contains(part)),
        "{retired}"
    );
    assert!(!folder.run("replay --oracles old,exact,wasmparser,wasmtime", 0).0.contains("outdated"));
    folder.run("report", 0);
    assert!(read("report.html").contains(">retired<"));
}

#[test]
fn the_report_has_every_case_and_the_last_run() {
    let folder = released();
    for page in ["r.html", "r.md"] {
        assert_eq!(folder.run(&format!("report -o {page}"), 0).1, "");
    }
    let [html, markdown] = ["r.html", "r.md"].map(|page| fs::read_to_string(folder.path(page)).unwrap());
    assert_eq!((html.matches("<article").count(), markdown.matches("[case]").count()), (CASES, CASES));
    assert!(html.contains("200 cases in"));
    assert!(markdown.contains("| Engine | Cause | Fault | Status |"));
    assert!(markdown.contains("| old | dead/result-of:local.tee | accepts an invalid module | confirmed |"));
}

#[test]
fn fuzz_takes_up_the_pending_finding_and_knows_the_cases() {
    let folder = released();
    let output = folder.command("fuzz --oracles old --generators sweep --cases 3000 --seed 1 --json").output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(matches!(output.status.code(), Some(0 | 1)) && !errors.contains("cannot read"), "{errors}");
    let summary: Value = serde_json::from_str(out.lines().last().unwrap()).unwrap();
    let released: Value = serde_json::from_str(include_str!("released/corpus/.last-run.json")).unwrap();
    released.as_object().unwrap().keys().for_each(|key| assert_keys(&summary, key));
    assert!(summary["known"]["old/accept/dead/result-of:local.tee"].as_u64() > Some(0), "{}", summary["known"]);
    assert!(!folder.path("corpus/.pending/951ed15c8a89c685.finding").exists());
}

#[test]
fn validate_and_compare_keep_their_keys() {
    let folder = released();
    let ours = "file verdict offset rule message function instruction expected found dead_code";
    assert_keys(&folder.json("validate corpus/invalid.wast --limit locals=9 --jobs 1", 1), ours);
    assert_keys(&folder.json("validate corpus/shader.spvasm --target-env universal", 0), "file verdict scope");
    let compared = folder.json("compare corpus/invalid.wast --oracles old --config wasm-verdict.toml", 1);
    assert_keys(&compared, &format!("{ours} diverges oracles"));
    assert_keys(&compared["oracles"]["old"], "version verdict message diverges");
}
