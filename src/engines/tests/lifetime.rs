//! No process outlives its use. What ends or changes a whole process is tested in a copy of this one.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use super::{Mock, input};
use crate::oracle::Verdict;
use crate::wasm::Features;

/// Tells a copy of this process where its worker is to write process ids.
const PIDS: &str = "WASM_VERDICT_TEST_PIDS";

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(started.elapsed() < Duration::from_secs(60), "{what} did not happen");
        thread::sleep(Duration::from_millis(10));
    }
}

/// Starts a grandchild, records both ids in `file`, and then runs `then`.
fn with_grandchild(file: &str, then: &str) -> Mock {
    Mock::worker(&format!(r#"go) sleep 600 & echo $$ $! > "{file}"; {then} ;;"#), "10min")
}

fn recorded_pids(file: &Path) -> Vec<String> {
    let text = eventually("the worker's start", || fs::read_to_string(file).ok().filter(|text| text.ends_with('\n')));
    text.split_whitespace().map(str::to_owned).collect()
}

/// The state, the parent and the group of a process.
fn stat(pid: &str) -> Option<Vec<String>> {
    let line = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    Some(line.rsplit_once(") ")?.1.split(' ').take(3).map(str::to_owned).collect())
}

fn is_running(pid: &str) -> bool {
    stat(pid).is_some_and(|fields| fields[0] != "Z")
}

fn assert_all_end(pids: &[String]) {
    eventually("the end of every process", || pids.iter().all(|pid| !is_running(pid)).then_some(()));
}

fn rerun(test: &str, pids: &Path) -> Child {
    let mut copy = Command::new(env::current_exe().unwrap());
    copy.args(["--exact", &format!("engines::tests::lifetime::{test}")]).env(PIDS, pids).stdout(Stdio::null());
    copy.env("TMPDIR", pids.parent().unwrap()).spawn().unwrap()
}

#[test]
fn a_worker_has_its_own_group_which_ends_with_the_oracle() {
    let mock = with_grandchild("pids", "echo accept");
    let mut oracle = (mock.engine().unwrap().start)().unwrap();
    assert_eq!(oracle.judge(input(b"go", Features::NONE)), Verdict::Accept);
    let pids = recorded_pids(&mock.path().join("pids"));
    assert!(pids.iter().all(|pid| is_running(pid)));
    assert_ne!(stat(&pids[0]).unwrap()[2], stat("self").unwrap()[2]);
    drop(oracle);
    assert_all_end(&pids);
}

#[test]
fn nothing_survives_when_we_are_killed() {
    if env::var_os(PIDS).is_some() {
        with_grandchild(&format!("${PIDS}"), "wait").judge(&["go"]);
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("pids");
    let mut copy = rerun("nothing_survives_when_we_are_killed", &file);
    let pids = recorded_pids(&file);
    assert!(pids.iter().all(|pid| is_running(pid)));
    copy.kill().unwrap();
    copy.wait().unwrap();
    assert_all_end(&pids);
}
