//! Status 0 means that the engine was asked, and that nothing it did wrong was dropped.

#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use program::{Folder, signatures};
use serde_json::json;

const CHECKLIST: &str = "fuzz --oracles mine --generators checklist";
/// A parameter and 2^32 - 1 locals, which is past one of our limits.
const PAST_LIMIT: &[u8] =
    b"\0asm\x01\0\0\0\x01\x05\x01\x60\x01\x7f\0\x03\x02\x01\0\x0a\x0a\x01\x08\x01\xff\xff\xff\xff\x0f\x7f\x0b";

fn with_setting(folder: Folder, setting: &str) -> Folder {
    let configuration = fs::read_to_string(folder.path("wasm-verdict.toml")).unwrap();
    folder.with("wasm-verdict.toml", configuration + setting)
}

/// With a module that every engine gets as it is.
fn with_input(folder: Folder, fields: &str) -> Folder {
    let padding = "x".repeat(300_000);
    folder.with("in.wasm", wat::parse_str(format!("(module {fields} (data \"{padding}\"))")).unwrap())
}

#[test]
fn an_engine_that_should_run_modules_may_not_only_accept_them() {
    let folder =
        with_setting(Folder::new().with_faults(&["result=-7;valid;length [34]\\d$;export .*\"run\""]), "runs = true");
    let (_, errors) = folder.run("fuzz --oracles mine --generators run --cases 300 --seed 1", 2);
    assert!(errors.contains("abstained on"), "{errors}");
}

#[test]
fn abstaining_on_nine_in_ten_is_an_error() {
    let folder = Folder::new().with_faults(&[r"abstain;length (\d+)>=60;length \d+[1-9]$"]);
    let (_, errors) = folder.run("fuzz --oracles mine --generators laws,dead-code --cases 3000 --seed 1", 2);
    assert!(errors.contains("not this one"), "{errors}");
}

#[test]
fn a_signal_within_a_count_is_an_error() {
    let folder = Folder::new();
    let mut command = folder.command("fuzz --generators tree --cases 1000000000");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(run.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(Command::new("/bin/sh").args(["-c", &format!("kill -TERM {}", run.id())]).status().unwrap().success());
    assert_eq!(run.wait_with_output().unwrap().status.code(), Some(2));
}

#[test]
fn a_named_oracle_is_never_dropped() {
    let (_, errors) = Folder::new().with_faults(&[]).run("fuzz --oracles mine,spirv-val --cases 100", 2);
    assert!(errors.contains("spirv-val"), "{errors}");
}

#[test]
fn a_crash_withholds_nothing() {
    let summary = Folder::new().with_faults(&["abort;op I64Rotl"]).json(CHECKLIST, 1);
    let abstentions = summary["oracles"]["mine"]["abstentions"].clone();
    assert_eq!(abstentions, Folder::new().with_faults(&[]).json(CHECKLIST, 0)["oracles"]["mine"]["abstentions"]);
    assert_eq!(summary["slow"], json!([]));
}

#[test]
fn a_probe_counts_only_if_its_valid_twin_is_accepted() {
    let summary = Folder::new().with_faults(&["reject;op MemoryFill"]).json(CHECKLIST, 1);
    assert!(summary["checklist"]["unknown-memory"]["mine"]["untested"].as_u64() > Some(0));
}

#[test]
fn an_engine_that_refuses_empty_names_is_still_tested_on_imports() {
    let faults =
        [r#"abstain;import .*module: """#, r"accept;error \S+ at global\.get .*constant;import .*mutable: true"];
    let summary = Folder::new().with_faults(&faults).json(CHECKLIST, 1);
    assert!(signatures(&summary)[0].starts_with("mine/accept/"));
}

#[test]
fn a_block_type_that_is_read_without_its_sign_is_found() {
    let summary = Folder::new()
        .with_faults(&[r"accept;error .*\[(2, )?65, 11;count params 0;length (\d+)>=200"])
        .json(CHECKLIST, 1);
    assert!(signatures(&summary)[0].starts_with("mine/accept/"));
}

#[test]
fn a_crash_counts_past_a_limit_and_on_a_missing_feature() {
    let folder = Folder::new().with_faults(&[r"abort;count locals (\d+)>=4000000000"]).with("in.wasm", PAST_LIMIT);
    assert_eq!(folder.json("compare in.wasm --oracles mine", 1)["oracles"]["mine"]["diverges"], true);

    let folder = Folder::new().with_faults(&["abort;op I64Add128"]);
    let folder = folder.with("in.wat", "(module (func unreachable i64.add128 drop drop))");
    let compared = folder.json("compare in.wat --oracles mine --features all", 1);
    assert_eq!(compared["oracles"]["mine"]["diverges"], true);
    assert!(folder.run("probe mine", 1).0.contains("it has a bug in wide-arithmetic"));
}

#[test]
fn a_crash_during_a_reduction_is_a_finding() {
    let faults = ["abort;op I64Rotl;length [1-4]?\\d$", "reject;valid;op I64Rotl"];
    let folder = with_input(Folder::new().with_faults(&faults), "(func unreachable i64.rotl drop)");
    let summary = folder.json("fuzz --oracles mine --inputs in.wasm --cases 0", 1);
    assert!(signatures(&summary).iter().any(|it| it.starts_with("mine/crash/")), "{:?}", signatures(&summary));
}

#[test]
fn a_known_fault_hides_no_other_in_its_module() {
    let (clz, rotl) = (r"accept;error type-mismatch at i64\.clz ", "reject;valid;op I64Rotl");
    // No probe has these two, so only the modules below show them.
    let second = [r"accept;error unknown-local .*\[32, 77", "reject;valid;op I64Const . value: -77 "];
    let modules = [
        "(func i32.const 0 i64.clz drop) (func local.get 77 drop)",
        "(func unreachable i64.rotl drop) (func i64.const -77 drop)",
    ];
    let folder = Folder::new().with_faults(&[clz, rotl]);
    folder.run(CHECKLIST, 1);
    let mut folder = folder.with_faults(&[clz, rotl, second[0], second[1]]);
    fs::create_dir(folder.path("corpus/.pending")).unwrap();
    for (nth, (module, verdict)) in modules.iter().zip(["accept", "reject"]).enumerate() {
        let header = format!(";;! format = 1\n;;! signature = 'mine/{verdict}/unreduced'\n");
        folder = folder.with(&format!("corpus/.pending/{nth}.wast"), format!("{header}(module {module})"));
    }
    assert_eq!(folder.json("fuzz --oracles mine --cases 0", 1)["new_findings"], 2);
}

#[test]
fn a_pending_module_stays_while_the_engine_abstains_on_it() {
    let folder = Folder::new().with_faults(&["abstain;op I64Rotl"]);
    fs::create_dir_all(folder.path("corpus/.pending")).unwrap();
    let case = ";;! format = 1\n;;! signature = 'mine/reject/unreduced'\n(module (func unreachable i64.rotl drop))";
    let folder = folder.with("corpus/.pending/one.wast", case);
    let output = folder.command("fuzz --oracles mine --cases 0").output().unwrap();
    assert_eq!((output.status.code(), folder.files("corpus/.pending").len()), (Some(1), 1));
}

#[test]
fn replay_fails_on_a_crash_that_does_not_repeat() {
    let script = "case $(/usr/bin/tr -cd A-Za-z <\"$1\") in *once*) ! /bin/mkdir once || exit 9;; asmB) exit 1;; esac";
    let folder = Folder::new().with("check.sh", script).with("case.wast", "(module (func (export \"once\")))");
    let folder = folder.with("wasm-verdict.toml", "[oracle.mine]\ncommand = ['/bin/sh', 'check.sh', '{}']");
    assert!(folder.run("replay case.wast --oracles mine", 1).0.contains("crash"));
}

#[test]
fn replay_fails_on_another_wrong_value() {
    let case = r#";;! format = 1
;;! diverges = { mine = "result" }
;;! oracles.mine = { version = "unknown", verdict = "result", message = "5" }
(module (func (export "run") (result i64) i64.const 4))
(assert_return (invoke "run") (i64.const 4))"#;
    for (value, status) in [(5, 0), (6, 1)] {
        let faults = [&format!("result={value};op I64Const . value: 4 "), "result=-7;export .*\"run\""];
        let folder = with_setting(Folder::new().with_faults(&faults), "runs = true").with("case.wast", case);
        folder.run("replay case.wast --oracles mine", status);
    }
}
