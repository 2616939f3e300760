//! `wasm-verdict probe`
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use program::Folder;
use serde_json::json;

fn old_wasmparser_with(features: &str) -> Folder {
    let folder = Folder::with_old_wasmparser("");
    let table = std::fs::read_to_string(folder.path("wasm-verdict.toml")).unwrap();
    folder.with("wasm-verdict.toml", table.replace("wasm3,threads", features))
}

/// The in-house validator as a command for Wasm 1.0, after the shell code `before`, which sees the module as `$1`.
fn command(before: &str) -> Folder {
    let program = env!("CARGO_BIN_EXE_wasm-verdict");
    let script = format!("PATH=/usr/bin:/bin\n{before}\nexec '{program}' validate --features wasm1 \"$1\"");
    let table = "[oracle.mine]\ncommand = ['/bin/sh', 'mine.sh', '{}']\nfeatures = 'wasm1'";
    Folder::new().with("mine.sh", script).with("wasm-verdict.toml", table)
}

#[test]
fn a_right_configuration_passes_although_a_feature_is_partial() {
    let report = old_wasmparser_with("wasm3,threads").json("probe old", 0);
    assert_eq!((&report["features"], &report["partial"]), (&json!("wasm3,threads"), &json!(["memory64"])));
    assert_eq!(report["instantiation"], json!([]));
}

#[test]
fn wrong_features_are_named_and_the_printed_table_is_right() {
    for (declared, named) in [("wasm2", "also implements tail-call"), ("all", "every module with legacy-exceptions")] {
        let folder = old_wasmparser_with(declared);
        let (out, _) = folder.run("probe old", 1);
        assert!(out.contains(named) && out.contains("features = \"wasm3,threads\""), "{out}");
        folder.with("wasm-verdict.toml", &out[out.find("[oracle.old]").unwrap()..]).run("probe old", 0);
    }
}

#[test]
fn a_limit_and_instantiation_give_phrases_that_make_the_configuration_right() {
    let before = r#"grep -q unknown "$1" && echo 'cannot link: no import "unknown"' && exit 1
        grep -q aaaa "$1" && [ "$(wc -c < "$1")" -gt 50000 ] && echo 'name of 9 bytes is too long' && exit 1"#;
    let folder = command(before);
    let report = folder.json("probe mine", 1);
    assert_eq!(report["abstain"], json!(["bytes is too long", "cannot link"]));
    assert_eq!(report["instantiation"][0]["name"], "resolves imported functions");
    assert_eq!((&report["host"]["imports"], &report["host"]["memory-pages"]), (&json!([]), &json!(16)));
    assert_eq!(report["limits"][0]["name"], "bytes in a name");
    assert!((49_900..50_000).contains(&report["limits"][0]["largest"].as_u64().unwrap()));
    folder.with("wasm-verdict.toml", report["toml"].as_str().unwrap()).run("probe mine", 0);
}

#[test]
fn each_usual_mistake_of_wiring_gets_its_advice() {
    for (key, script, advice) in [
        ("worker", "echo starting; cat > /dev/null", "logs belong on standard error"),
        ("worker", "echo usage >&2; exit 2", "is a `command`"),
        ("worker", "read -r length; echo accept", "until its input ends"),
        ("command", "echo reject", "is a `worker`"),
        ("command", "exit 1", "put \"{}\" among its arguments"),
        ("command", "grep -q A || exit 3", "rejects by exit status 1"),
    ] {
        let table = format!("[oracle.mine]\n{key} = ['/bin/sh', '-c', 'PATH=/usr/bin:/bin; {script}']");
        let report = Folder::new().with("wasm-verdict.toml", table).json("probe mine", 2);
        assert!(report["error"].as_str().unwrap().contains(advice), "{script}: {report}");
    }
}

#[test]
fn a_limit_on_tags_and_an_import_that_fails_only_in_use_are_found() {
    let faults = [r"reject;count tag;count params (\d+)>=5", "reject;import .*Memory;count data"];
    let (out, progress) = Folder::new().with_faults(&faults).run("probe mine", 1);
    assert!(out.contains("at most 4 parameters of a tag") && out.contains("host.imports = []"), "{out}");
    assert!(progress.contains("probing the limit on locals"), "{progress}");
}

#[test]
fn a_limit_with_no_message_of_its_own_is_for_the_worker_to_mend() {
    let before = r#"grep -q aaaa "$1" && [ "$(wc -c < "$1")" -gt 50000 ] && exit 1"#;
    let (out, _) = command(before).run("probe mine", 1);
    assert!(out.contains("The worker should change") && !out.contains("The configuration should change"), "{out}");
}
