//! `fuzz` and `reduce` against engines that crash, hang, dawdle and change their minds: nothing is lost, nothing passes
//! in silence, and the time is kept.
#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::program::Folder;

const CHECKLIST: &str = "fuzz --oracles mine --generators checklist --jobs 1";
const COUNTED: &str = "fuzz --oracles mine --generators dead-code,mutate --seed 1 --jobs 1 --cases 20000";
/// The module that sets off most faults of `workers/faulty.rs`.
const TRIGGER: &str = "(module (memory 1) (func nop) (func i32.const 1 drop local.get 7 drop))";

fn with_worker(fault: &str, settings: &str) -> Folder {
    let worker = Path::new(env!("CARGO_BIN_EXE_wasm-verdict")).with_file_name("examples/faulty_worker");
    let table = format!("[oracle.mine]\nworker = [{worker:?}, '{fault}']\n{settings}\n");
    let features = if settings.contains("features") { "" } else { "features = 'wasm2'" };
    Folder::new().with("wasm-verdict.toml", table + features)
}

#[track_caller]
fn only(list: &Value) -> &Value {
    let [one] = &list.as_array().unwrap()[..] else { panic!("not one entry: {list:#}") };
    one
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The mocks take ten minutes, so this holds on a loaded machine too.
#[track_caller]
fn soon<T>(work: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), work());
    assert!(started.elapsed() < Duration::from_secs(60));
    result
}

/// The summary of a run that has found something, and may also have been too slow to count.
fn summary_of(folder: &Folder, line: &str) -> Value {
    let output = soon(|| folder.command(&format!("{line} --json")).output().unwrap());
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn a_reduction_that_runs_out_of_time_is_listed_readable_and_resumed() {
    let folder = with_worker("accepts-slowly", "");
    fs::create_dir_all(folder.path("corpus/.pending")).unwrap();
    let label = br#"{"oracle":"mine","rules":{"wasm":"wasm2"},"known_valid":null}"#;
    let first_release = [&label[..], b"\n", &wat::parse_str(TRIGGER).unwrap()].concat();
    let folder = folder.with("corpus/.pending/0123.finding", first_release).with("marker", "");
    let summary = folder.json("fuzz --oracles mine --generators smith --time 2s", 1);
    let file = text(&only(&summary["unfinished"])["file"]);
    assert_eq!((folder.files("corpus").len(), folder.files("corpus/.pending").len()), (0, 1));

    fs::remove_file(folder.path("marker")).unwrap();
    folder.run(&format!("compare {file} --oracles mine"), 1);
    assert!(folder.run(&format!("reduce {file} --oracles mine"), 0).0.ends_with(")\n"));
    let summary = folder.json("fuzz --oracles mine --cases 0", 1);
    assert!(text(&only(&summary["findings"])["signature"]).starts_with("mine/accept/"));
    assert_eq!((folder.files("corpus").len(), folder.files("corpus/.pending").len()), (1, 0));
}

#[test]
fn an_answer_that_is_overdue_at_the_end_is_saved_until_it_comes() {
    let folder = with_worker("hangs", "timeout = '10m'");
    let summary = summary_of(&folder, &format!("{CHECKLIST} --time 8s"));
    assert_eq!(summary["unfinished"][0]["severity"], "crash");
    assert!(folder.run(&format!("validate {}", text(&summary["unfinished"][0]["file"])), 1).0.contains("local"));

    let mended = fs::read(with_worker("none", "").path("wasm-verdict.toml")).unwrap();
    let folder = folder.with("wasm-verdict.toml", mended);
    folder.run("fuzz --oracles mine --cases 0", 0);
    assert_eq!(folder.files("corpus/.pending").len(), 0);
}

#[test]
fn a_finding_that_a_killed_run_left_is_taken_up_by_the_next() {
    let folder = with_worker("accepts-slowly", "").with("marker", "");
    let mut run = folder.command(COUNTED).spawn().unwrap();
    while !folder.path("corpus/.pending").exists() || folder.files("corpus/.pending").is_empty() {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before its reduction began");
        std::thread::sleep(Duration::from_millis(10));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    fs::remove_file(folder.path("marker")).unwrap();
    assert_ne!(folder.json("fuzz --oracles mine --cases 0", 1)["new_findings"], 0);
    assert_eq!(folder.files("corpus/.pending").len(), 0);
}

#[test]
fn wrong_features_are_an_error_and_no_finding() {
    let folder = with_worker("none", "features = 'wasm3'");
    let (_, errors) = folder.run(COUNTED, 2);
    assert!(errors.contains("features = \"wasm2\"") && !folder.path("corpus").exists(), "{errors}");
}

#[test]
fn a_signal_loses_no_hang() {
    let folder = with_worker("hangs", "timeout = '1s'");
    let mut run = folder.command(&format!("{CHECKLIST} --json")).stdout(Stdio::piped()).spawn().unwrap();
    while !folder.path("corpus/.pending").exists() {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before it met the hang");
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(Command::new("/bin/sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap().success());
    let output = soon(|| run.wait_with_output().unwrap());
    assert_ne!(output.status.code(), Some(0));
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(folder.path(text(&summary["unfinished"][0]["file"])).exists());
}

#[test]
fn a_hang_becomes_a_case_and_its_shape_is_avoided() {
    let folder = with_worker("hangs", "timeout = '400ms'");
    let summary = folder.json(COUNTED, 1);
    assert!(text(&summary["findings"][0]["signature"]).starts_with("mine/timeout/"));
    assert!(text(&only(&summary["slow"])["shape"]).contains("unknown-local"), "{}", summary["slow"]);
    assert_eq!((&summary["cases"], &summary["unfinished"]), (&json!(20000), &json!([])));
}

#[test]
fn a_crash_has_its_severity_and_its_stderr() {
    let folder = with_worker("crashes", "");
    let finding = only(&folder.json(COUNTED, 1)["findings"]).clone();
    assert!(finding["severity"] == "crash" && !text(&finding["summary"]).is_empty());
    let case = fs::read_to_string(folder.path(text(&finding["file"]))).unwrap();
    assert!(case.split_once(";;! stderr").is_some_and(|(_, rest)| rest.contains("no such local")), "{case}");
}

#[test]
fn a_crash_that_does_not_repeat_marks_the_engine_unsteady() {
    let folder = with_worker("crashes-once", "");
    let summary = folder.json(COUNTED, 1);
    assert_eq!((&summary["unconfirmed"], &summary["findings"]), (&json!(1), &json!([])));
    folder.run(&format!("validate {}", text(only(&summary["unsteady"]["mine"]["inputs"]))), 1);
    assert_eq!(folder.files("corpus").len(), 0);
}

#[test]
fn a_bug_of_state_is_a_script_that_replay_fails_on() {
    let folder = with_worker("stateful", "");
    let summary = folder.json(COUNTED, 1);
    assert_eq!(summary["findings"], json!([]));
    let (out, _) = folder.run(&format!("replay {} --oracles mine", text(&summary["stateful"][0]["file"])), 1);
    assert!(out.contains("mine: expected reject, got accept"), "{out}");
}

#[test]
fn an_oracle_that_is_hardly_tested_is_an_error() {
    for (fault, bound, reason) in [
        ("hangs-always", "--time 8s", "hangs"),
        ("slow-always", "--time 8s", "very slow"),
        ("never-starts", "--time 1s", "nothing was tested"),
        ("abstains", "--cases 3000", "too odd"),
    ] {
        let folder = with_worker(fault, "timeout = '10m'");
        let (_, errors) =
            soon(|| folder.run(&format!("fuzz --oracles wasmparser,mine --generators dead-code {bound}"), 2));
        assert!(errors.contains(reason), "{fault}: {errors}");
    }
}

#[test]
fn an_engine_with_few_features_passes_a_short_run() {
    let summary = with_worker("none", "").json("fuzz --oracles wasmparser,mine --generators dead-code --time 5s", 0);
    let judged = |oracle: &str| summary["oracles"][oracle]["judged"].as_u64().unwrap();
    assert!(judged("mine") > 0 && judged("wasmparser") > 0, "{}", summary["oracles"]);
}

#[test]
fn a_cause_whose_file_is_there_but_not_known_is_reported() {
    let folder = with_worker("accepts", "");
    let file = folder.path(text(&folder.json(COUNTED, 1)["findings"][0]["file"]));
    folder.run(COUNTED, 0);
    let case = fs::read_to_string(&file).unwrap();
    fs::write(&file, case.replace("diverges = { mine", "diverges = { other")).unwrap();
    assert_eq!(folder.json(COUNTED, 1)["findings"][0]["existed"], true);
}

#[test]
fn the_checklist_ends_and_shows_the_rules_that_are_wrong() {
    let folder = with_worker("accepts", "");
    let summary = folder.json(CHECKLIST, 1);
    let wrong = summary["checklist"].as_object().unwrap().iter().filter(|(_, row)| row["mine"]["wrong"] != 0);
    assert_eq!(wrong.map(|(rule, _)| rule).collect::<Vec<_>>(), ["unknown-local"]);
    let (out, _) = folder.run(&format!("{CHECKLIST} --verbose"), 0);
    let rows: Vec<&str> =
        out.lines().map(str::trim).skip_while(|line| !line.starts_with("checklist,")).take(3).collect();
    assert!(rows[1].starts_with("unknown-local") && rows[2].contains("other rules"), "{out}");
}

#[test]
fn a_large_input_is_tested_as_it_is() {
    let text = format!("(module (func {} local.get 7 drop))", "nop ".repeat(300_000));
    let folder = with_worker("accepts", "").with("large.wasm", wat::parse_str(text).unwrap());
    let summary = folder.json("fuzz --oracles mine --inputs large.wasm --cases 0", 1);
    assert_eq!((&summary["cases"], &summary["new_findings"]), (&json!(1), &json!(1)));
}

#[test]
fn a_shard_does_not_call_the_sweep_complete() {
    let folder = Folder::new();
    let sweep = &folder.json("fuzz --sweep-length 1 --shard 1/2", 0)["sweep"];
    assert_eq!((&sweep["complete_length"], &sweep["shard_length"]), (&Value::Null, &json!(1)));
    assert!(!folder.run("fuzz --sweep-length 1 --shard 1/2", 0).0.contains("complete"));
}

#[test]
fn reduce_keeps_its_time_and_says_that_it_stopped_short() {
    let folder = with_worker("accepts-slowly", "").with("marker", "").with("in.wat", TRIGGER);
    let (case, errors) = folder.run("reduce in.wat --oracles mine --time 4s", 0);
    assert!(errors.contains("stopped short") && case.contains("status = \"open\""), "{errors}{case}");

    let folder = with_worker("hangs", "timeout = '10m'").with("in.wat", TRIGGER).with("corpus", "");
    assert!(soon(|| folder.run("reduce in.wat --oracles mine --time 2s", 2)).1.contains("time ran out"));
}

#[test]
fn an_engine_that_links_gets_no_import_once_it_has_the_table_that_probe_prints() {
    const FUZZ: &str = "fuzz --oracles mine --generators laws,mutate --seed 1 --jobs 1 --cases 4000";
    let folder = with_worker("links", "");
    folder.run(&format!("{FUZZ} --corpus false-alarms"), 1);
    let table = folder.json("probe mine", 1)["toml"].clone();
    assert!(text(&table).contains("host.imports = []") && !text(&table).contains("abstain"), "{table}");
    let folder = folder.with("wasm-verdict.toml", text(&table));
    folder.run("probe mine", 0);
    let abstentions = folder.json(FUZZ, 0)["oracles"]["mine"]["abstentions"].clone();
    assert!(abstentions.is_object() && abstentions["its host cannot load the module"].is_null(), "{abstentions}");
}
