//! Assertions on what `run` gives, through `replay` and `export`.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use program::Folder;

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
const MODULE: &str = "(module (func (export \"run\") (result i64) i64.const -7))\n";

fn folder(header: &str, assertions: &str) -> Folder {
    Folder::new()
        .with("worker.sh", WORKER)
        .with("wasm-verdict.toml", "[oracle.mine]\nworker = ['/bin/sh', 'worker.sh']\nruns = true")
        .with("case.wast", format!("{header}{MODULE}{assertions}"))
}

fn returns(value: i64) -> String {
    format!("(assert_return (invoke \"run\") (i64.const {value}))\n")
}

#[test]
fn replay_makes_the_first_call_and_counts_what_it_skips() {
    let (out, _) = folder("", &(returns(-7) + &returns(3))).run("replay case.wast --oracles mine", 0);
    assert!(out.contains("ran 1 call and skipped 1"), "{out}");
    let false_one = folder("", &returns(8));
    assert!(false_one.run("replay case.wast --oracles mine", 1).0.contains("returned -7, and should have returned 8"));
    assert!(false_one.run("replay case.wast", 0).0.contains("1 assertion on calls skipped"));
    folder("", "(assert_trap (invoke \"run\") \"unreachable\")").run("replay case.wast --oracles mine", 1);
}

#[test]
fn a_listed_wrong_result_is_known_until_it_is_right() {
    let header = ";;! format = 1\n;;! diverges = { mine = \"result\", wasmparser = \"result\" }\n";
    let file = |value| {
        folder(header, &returns(value)).json("replay case.wast --oracles mine,wasmparser", 0)["files"][0].clone()
    };
    assert_eq!(file(8)["known"], serde_json::json!(["mine"]));
    assert_eq!(Vec::from_iter(file(-7)["gone"].as_object().unwrap().keys()), ["mine"]);
}

#[test]
fn export_keeps_the_assertion() {
    let folder = folder("", &returns(8));
    folder.run("export case.wast -o out", 0);
    assert!(std::fs::read_to_string(folder.path("out/case.wast")).unwrap().ends_with(&returns(8)));
}
