//! `overnight`, with shell scripts in place of cargo and the targets.
#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use self::program::Folder;

/// A function type declared with `sub final`, which Wasmtime 48 accepts even without the gc feature.
const DIVERGENT: &[u8] = b"\0asm\x01\0\0\0\x01\x06\x01\x4f\0\x60\0\0";

/// A checkout whose target `bytes` runs `fuzzing`, and merges a corpus to one file.
fn checkout(cargo: &str, fuzzing: &str) -> Folder {
    let folder = Folder::new();
    let target = format!(
        "for word; do before=$last; last=$word; case $word in -artifact_prefix=*) out=${{word#*=}} ;; esac; done\n\
         case $* in *-merge=1*) : >\"$before/merged\"; exit ;; esac\n{fuzzing}"
    );
    let scripts = [
        ("bin/cargo", cargo),
        ("bin/rustc", "echo host"),
        ("bin/c++", ""),
        ("fuzz/target/host/release/bytes", &target),
    ];
    for (name, script) in scripts {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        fs::write(folder.path(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder.with("fuzz/Cargo.toml", "").with("input", DIVERGENT)
}

fn overnight(folder: &Folder, duration: &str) -> Command {
    let mut command = folder.command(&format!("overnight --targets bytes --jobs 1 {duration}"));
    command.env("PATH", folder.path("bin")).env_remove("CXX").env_remove("WASM_VERDICT_CORPUS");
    command
}

#[track_caller]
fn printed(folder: &Folder, duration: &str, status: i32) -> String {
    let output = overnight(folder, duration).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

#[test]
fn artifacts_become_cases_and_the_corpus_is_compacted() {
    let fuzzing = "[ -f \"$last\" ] && exit; : >\"$last/seen\"; [ -e \"${out}crash-1\" ] && exit; /bin/cp input \"${out}crash-1\"\n\
                   echo 'wasm-verdict: 12 modules in 1 s, 12/s'; echo 'Test unit written to crash-1'; exit 77";
    let folder = checkout("", fuzzing);
    let printed = printed(&folder, "4s", 1);
    assert!(
        printed.contains("12 modules in      1 s, 1 artifacts") && printed.contains("/corpus/wasmtime-"),
        "{printed}"
    );
    assert_eq!(folder.files("fuzz/overnight/corpus/bytes"), [("merged".to_owned(), Vec::new())]);
    assert_eq!(folder.files("fuzz/overnight/artifacts/bytes/reduced").len(), 1);
    assert!(folder.path("report.html").exists());
}

#[test]
fn an_artifact_that_only_the_target_fails_on_is_a_finding_of_every_run() {
    let fuzzing = "[ -f \"$last\" ] || { printf '\\0asm\\1\\0\\0\\0' >\"${out}crash-1\"; exit; }\n\
                   printf '==1==ERROR: AddressSanitizer: SEGV\\n  #0 0x1 in pop /a/stack.rs:7\\n'; exit 1";
    let folder = checkout("", fuzzing);
    assert!(printed(&folder, "3s", 1).contains("bytes still fails on"));
    assert!(fs::read_to_string(folder.path("report.html")).unwrap().contains("SEGV at stack.rs:7 in pop"));
    assert!(folder.path("fuzz/overnight/artifacts/bytes/crash-1").exists());
}

#[test]
fn a_missing_tool_or_a_target_that_cannot_start_is_an_error() {
    assert!(printed(&checkout("exit 101", ""), "1s", 2).contains("cargo install cargo-fuzz"));
    let printed = printed(&checkout("", "echo 'error: no corpus'; exit 2"), "1s", 2);
    assert!(printed.contains("the target bytes could not start") && printed.contains("no corpus"), "{printed}");
}

#[test]
fn a_signal_ends_the_targets_and_still_writes_the_report() {
    let folder = checkout("", "echo $$ >pid.new; /bin/mv pid.new pid; exec /bin/sleep 600");
    let mut run = overnight(&folder, "1h").stdout(Stdio::piped()).spawn().unwrap();
    while !folder.path("pid").exists() {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before a target began");
        std::thread::sleep(Duration::from_millis(10));
    }
    let kill = |arguments: String| Command::new("/bin/sh").args(["-c", &format!("kill {arguments}")]).output().unwrap();
    assert!(kill(format!("-TERM {}", run.id())).status.success());
    assert!(String::from_utf8(run.wait_with_output().unwrap().stdout).unwrap().contains("new cases:"));
    assert!(!kill(format!("-0 {}", fs::read_to_string(folder.path("pid")).unwrap())).status.success());
    assert!(folder.path("report.html").exists());
}
