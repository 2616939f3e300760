//! The gate of docs/your-validator.md: a stored case covers what it recorded, and a neighbouring fault is new.

#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;

use program::{Folder, signatures};
use serde_json::{Value, json};

const GATE: &str = "fuzz --oracles mine --cases 34000";
const CLZ: &str = r"accept;error type-mismatch at i64\.clz ";
const CTZ_AND_POPCNT: &str = r"accept;error type-mismatch at i64\.(ctz|popcnt) ";
const HANGS_ON_ROTL: &str = "sleep;op I64Rotl";

/// Stores the one case of the first fault, and returns what is new once the second is added.
#[track_caller]
fn neighbour_is_new(stored: &str, neighbour: &str) -> Value {
    let folder = Folder::new().with_faults(&[stored]);
    let first = folder.json(&format!("{GATE} --seed 1"), 1);
    assert_eq!(signatures(&first).len(), 1, "{:?}", signatures(&first));
    folder.run(&format!("{GATE} --seed 2"), 0);
    folder.run("replay --oracles mine", 0);
    let before = folder.files("corpus");
    let folder = folder.with_faults(&[stored, neighbour]);
    let second = folder.json(&format!("{GATE} --seed 2"), 1);
    assert!(!signatures(&second).is_empty(), "{second:#}");
    assert!(before.iter().all(|file| folder.files("corpus").contains(file)), "a run changed a stored case");
    second
}

#[test]
fn an_unchecked_operand_hides_no_other() {
    let second = neighbour_is_new(CLZ, CTZ_AND_POPCNT);
    assert_eq!(signatures(&second).iter().filter(|it| it.ends_with(".ctz") || it.ends_with(".popcnt")).count(), 2);
}

#[test]
fn an_instruction_that_is_unchecked_in_dead_code_hides_no_other() {
    neighbour_is_new(r"accept;error \S+ at i32\.add dead", r"accept;error \S+ at i32\.(sub|mul) dead");
}

#[test]
fn one_lane_hides_no_other() {
    let last = r"accept;error lane at i8x16\.shuffle .*\[253, 13(, ([12]?\d|3[01])){15}, ";
    neighbour_is_new(last, r"accept;error lane at i32x4\.replace_lane .*\[253, 28, 4[,\]]");
    neighbour_is_new(last, r"accept;error lane at i8x16\.shuffle ");
}

#[test]
fn a_narrow_refusal_does_not_hide_the_wide_one() {
    neighbour_is_new("reject;valid;op Delegate caller", "reject;valid;op Delegate");
}

#[test]
fn a_hang_hides_no_other() {
    neighbour_is_new(HANGS_ON_ROTL, "sleep;op I64Rotr");
}

#[test]
fn a_crash_hides_no_other_at_the_same_site() {
    neighbour_is_new("panic=7;op F32Ceil", "panic=7;op F32Floor");
    neighbour_is_new(r"panic=7;count data (\d+)>=130", r"panic=7;count element (\d+)>=130");
}

#[test]
fn a_size_hides_no_lower_one_and_no_other_use() {
    let tee = r"reject;valid;op LocalTee . local_index: (\d+)>=256";
    neighbour_is_new(tee, r"reject;valid;op LocalSet . local_index: (\d+)>=256");
    neighbour_is_new(tee, r"reject;valid;op LocalTee . local_index: (\d+)>=128");
}

#[test]
fn a_baseline_excuses_only_what_it_does_too() {
    for (old, new) in [(CLZ, CTZ_AND_POPCNT), (HANGS_ON_ROTL, "sleep;op I64Rotr")] {
        let gate = format!("{GATE} --seed 1 --baseline base");
        let folder = Folder::new().with_faults_and_baseline(&[old], &[old]);
        folder.run(&gate, 0);
        assert_eq!(folder.files("corpus"), []);
        let summary = folder.with_faults_and_baseline(&[old, new], &[old]).json(&gate, 1);
        assert!(signatures(&summary).iter().all(|it| !it.contains("clz") && !it.contains("rotl")), "{summary:#}");
    }
}

#[test]
fn a_case_without_a_record_is_red_until_it_is_updated() {
    let folder = Folder::new().with_faults(&[r"accept;error alignment at \w+\.load"]);
    folder.run(&format!("{GATE} --seed 1"), 1);
    let [(name, text)] = &folder.files("corpus")[..] else { panic!("not one case") };
    let (path, text) = (format!("corpus/{name}"), String::from_utf8_lossy(text));
    let (start, end) = (text.find(";;! covers").unwrap(), text.find("(assert_invalid").unwrap());
    let folder = folder.with(&path, [&text[..start], &text[end..]].concat());

    let (out, _) = folder.run(&format!("{GATE} --seed 1"), 1);
    assert!(out.contains("wasm-verdict replay corpus --oracles mine --update"), "{out}");
    assert_eq!(folder.files("corpus").len(), 1);
    let (out, _) = folder.run("replay --oracles mine --update", 0);
    assert!(out.contains(r#"+ { verdict = "accept", needs = ["rule:alignment", "at:i32.load"]"#), "{out}");
    folder.run(&format!("{GATE} --seed 2"), 0);

    // A part of the fault is fixed. Once that is recorded, its return is new.
    let narrower = [r"accept;error alignment at \w+\.load[^8]"];
    let folder = folder.with_faults(&narrower);
    assert!(
        folder
            .run("replay --oracles mine --update", 0)
            .0
            .contains(r#"- { verdict = "accept", needs = ["rule:alignment", "at:i32.load8_s"]"#)
    );
    folder.run(&format!("{GATE} --seed 2"), 0);
    folder.with_faults(&[r"accept;error alignment at \w+\.load"]).run(&format!("{GATE} --seed 2"), 1);
}

#[test]
fn the_record_of_an_old_wrong_result_has_only_what_the_fault_needs() {
    let case = r#";;! format = 1
;;! signature = "mine/result/run/live/ref.is_null"
;;! diverges = { mine = "result" }
(module (func (export "run") (result i64) (local funcref) local.get 0 ref.is_null i64.extend_i32_s))
(assert_return (invoke "run") (i64.const 1))"#;
    let folder = Folder::new().with_faults(&["result=0;valid;op RefIsNull", r#"run;valid;export .*"run""#]);
    let configuration = fs::read_to_string(folder.path("wasm-verdict.toml")).unwrap() + "runs = true";
    let folder = folder.with("wasm-verdict.toml", configuration).with("case.wast", case);
    let (out, _) = folder.run("replay case.wast --oracles mine --update", 0);
    assert!(out.contains("run:ref.is_null") && !out.contains("i64.extend_i32_s"), "{out}");
}

#[test]
fn a_seed_and_a_count_give_the_same_cases_on_any_number_of_threads() {
    let folder = Folder::new().with_faults(&[CLZ, "abort;op F32Ceil", "reject;valid;op Select .* dead", HANGS_ON_ROTL]);
    for jobs in [1, 4] {
        folder.run(&format!("{GATE} --seed 3 --jobs {jobs} --corpus {jobs}"), 1);
    }
    assert_eq!(folder.files("1").len(), 4);
    assert_eq!(folder.files("1"), folder.files("4"));
}

#[test]
fn one_bug_is_one_case() {
    let aborts = ["abort;op I64Rotl", "abort;op MemoryFill", "abort;op TableGrow"];
    for faults in [&aborts[..], &[r#"reject;valid;export .*name: "[^"]*\\0"#]] {
        let summary = Folder::new().with_faults(faults).json(&format!("{GATE} --seed 1"), 1);
        assert_eq!(signatures(&summary).len(), faults.len(), "{:?}", signatures(&summary));
    }
}

#[test]
fn a_lax_encoding_in_live_code_too_is_not_called_dead() {
    let folder = Folder::new().with_faults(&["accept;error type-code at (block dead|loop)"]);
    let summary = folder.json("fuzz --oracles mine --generators checklist --seed 1", 1);
    assert_eq!(signatures(&summary), ["mine/accept/encoding/type-code"]);
}

#[test]
fn replay_fails_on_another_crash_site_until_that_is_recorded() {
    let folder = Folder::new().with_faults(&["panic=7;op F32Ceil"]);
    folder.run(&format!("{GATE} --seed 1"), 1);
    let folder = folder.with_faults(&["panic=8;op F32Ceil"]);
    assert!(folder.run("replay --oracles mine", 1).0.contains("engine.rs:8:5"));
    assert!(
        folder
            .run("replay --oracles mine --update", 0)
            .0
            .contains(r#"+ { verdict = "crash", needs = ["site:engine.rs:8:5"]"#)
    );
    folder.run("replay --oracles mine", 0);
    folder.run(&format!("{GATE} --seed 2"), 0);
}

#[test]
fn each_engine_of_a_family_is_triaged() {
    let worker = program::example("scripted_worker");
    let table = |name, faults: &[&str]| {
        let words = toml::Value::from([&[worker.to_str().unwrap()], faults].concat());
        format!("[oracle.{name}]\nworker = {words}\nfamily = 'mine'\n")
    };
    let (narrow, wide) = ("reject;valid;op Delegate caller", "reject;valid;op Delegate");
    let folder = Folder::new().with("wasm-verdict.toml", table("one", &[narrow]) + &table("two", &[narrow]));
    let gate = "fuzz --oracles one,two --generators checklist";
    assert_eq!(folder.json(gate, 1)["new_findings"], 1);
    folder.run(gate, 0);
    let folder = folder.with("wasm-verdict.toml", table("one", &[narrow]) + &table("two", &[wide]));
    assert!(signatures(&folder.json(gate, 1))[0].starts_with("two/reject/"));
}

#[test]
fn the_summary_begins_with_the_engine_and_what_is_new() {
    let folder =
        Folder::new().with_faults(&["reject;valid;op I64Rotl", "reject;valid;op TableGrow", "abort;op F32Ceil"]);
    let (out, _) = folder.run(&format!("{GATE} --seed 1"), 1);
    let lines: Vec<&str> = out.lines().collect();
    assert!(lines[0].starts_with("mine") && lines.len() <= 24, "{out}");
    assert!(lines.iter().find(|line| line.starts_with("new:")).unwrap().contains("mine/crash/"), "{out}");
    assert!(!out.contains("generator"), "{out}");
    assert!(folder.run(&format!("{GATE} --seed 1 --verbose"), 0).0.contains("generator dead-code"));
    let last_run: Value = serde_json::from_slice(&fs::read(folder.path("corpus/.last-run.json")).unwrap()).unwrap();
    assert_eq!(last_run["cases"], json!(34000));
}
