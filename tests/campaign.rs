//! `fuzz`, against a release of wasmparser that has real bugs, and against workers that misbehave.
#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use self::program::{Folder, signatures};

const HUNT: &str = "fuzz --oracles old --generators dead-code --seed 1 --cases 12000";

#[test]
fn the_local_tee_bug_is_found_shrunk_written_and_replayed() {
    let folder = Folder::with_old_wasmparser("");
    let summary = folder.json(HUNT, 1);
    assert_eq!(summary["cases"], 12000);
    assert_eq!(summary["accepted"].as_u64().unwrap() + summary["rejected"].as_u64().unwrap(), 12000);
    let nth = signatures(&summary).iter().position(|signature| signature.contains("local.tee"));
    let finding = &summary["findings"][nth.unwrap_or_else(|| panic!("{:#}", summary["findings"]))];
    let case = std::fs::read_to_string(folder.path(finding["file"].as_str().unwrap())).unwrap();
    assert!(case.contains("status = \"confirmed\""), "{case}");
    let module = &case[case.find("(module").unwrap()..case.rfind("\"type mismatch\"").unwrap()];
    assert!(module.contains("local.tee") && wat::parse_str(module).unwrap().len() < 40, "{case}");
    folder.run("replay --oracles wasmparser,wasmtime,old", 0);

    let files = folder.files("corpus");
    let again = folder.json(HUNT, 0);
    assert!(again["known"][finding["signature"].as_str().unwrap()].as_u64().unwrap() > 1);
    assert_eq!(folder.files("corpus"), files);
}

#[test]
fn a_seed_and_a_count_give_the_same_cases_on_any_number_of_threads() {
    let folder = Folder::with_old_wasmparser("");
    for jobs in [1, 3] {
        folder.run(&format!("fuzz --oracles old --seed 2 --cases 8000 --jobs {jobs} --corpus {jobs}"), 1);
    }
    assert!(folder.files("1").len() > 2);
    assert_eq!(folder.files("1"), folder.files("3"));
}

#[test]
fn a_declared_class_is_counted_and_hides_nothing_else() {
    let folder =
        Folder::with_old_wasmparser("[[known]]\noracle = 'old'\nreason = 'lax'\ncode = 'dead'\nverdict = 'accept'");
    let summary = folder.json("fuzz --oracles old --seed 1 --cases 12000", 1);
    assert!(summary["known_classes"]["old: lax"].as_u64().unwrap() > 0);
    let found = signatures(&summary);
    assert!(found.iter().all(|signature| !signature.contains("/dead/")), "{found:?}");
    assert!(found.iter().any(|signature| signature.contains("supertype")), "{found:?}");
}

#[test]
fn the_sweep_says_how_far_it_got() {
    let summary = Folder::new().json("fuzz --sweep-length 1", 0);
    assert_eq!(summary["sweep"]["complete_length"], 1);
    assert_eq!(summary["oracles"]["wasmparser"]["judged"], summary["cases"]);
}

/// A command that validates with the program itself, but first runs `hook` on the module's features.
fn with_command(hook: &str) -> Folder {
    let program = env!("CARGO_BIN_EXE_wasm-verdict");
    let script =
        format!("case $('{program}' features \"$1\") in {hook} esac\nexec '{program}' validate \"$1\" >/dev/null");
    let configuration = "[oracle.mine]\ncommand = ['/bin/sh', 'validate.sh', '{}']\ntimeout = '60s'";
    Folder::new().with("validate.sh", script).with("wasm-verdict.toml", configuration)
}

const FEW: &str = "fuzz --oracles mine --generators tree --seed 1 --cases 12 --jobs 1";

#[test]
fn a_crash_is_one_reduced_finding_and_the_run_goes_on() {
    let folder = with_command("wasm1,*gc*) [ ! -d corpus ] || kill -SEGV $$;;");
    let summary = folder.json(FEW, 1);
    assert_eq!((signatures(&summary).len(), &summary["cases"]), (1, &Value::from(12)));
    let case = String::from_utf8(folder.files("corpus").remove(0).1).unwrap();
    assert!(
        case.contains("diverges = { mine = \"crash\" }") && case.split_once("\n(module").unwrap().1.len() < 60,
        "{case}"
    );
}

#[test]
fn a_signal_ends_a_run_with_its_summary() {
    let folder = Folder::new();
    let mut command = folder.command("fuzz --generators tree --json");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(run.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(Command::new("/bin/sh").args(["-c", &format!("kill -TERM {}", run.id())]).status().unwrap().success());
    let output = run.wait_with_output().unwrap();
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    let was_asked = summary["oracles"]["wasmtime"]["judged"] != 0;
    assert_eq!(
        (output.status.code(), &summary["new_findings"]),
        (Some(if was_asked { 0 } else { 2 }), &Value::from(0))
    );
}

#[test]
fn the_sweep_suits_an_engine_without_64_bit_tables() {
    let summary = Folder::with_old_wasmparser("").json("fuzz --oracles old --sweep-length 0", 0);
    assert_eq!(summary["oracles"]["old"]["abstentions"], serde_json::json!({}));
}

#[test]
fn an_oracle_that_stops_working_is_an_error_and_no_finding() {
    for line in
        [FEW, "replay gc.wast --oracles mine", "compare gc.wast --oracles mine", "reduce gc.wast --oracles mine"]
    {
        let breaks = "echo 'exit 127' >broken; /bin/mv broken validate.sh; exit 127";
        // `fuzz` makes the corpus once it has checked the engine's features.
        let spared = if line == FEW { "[ ! -d corpus ]" } else { "false" };
        let folder = with_command(&format!("wasm1,*gc*) {spared} || {{ {breaks}; }};;"));
        let (_, errors) = folder.with("gc.wast", "(module (type (struct)))").run(line, 2);
        assert!(errors.contains("the oracle mine has stopped working"), "{line}: {errors}");
    }
}
