//! Workers and commands that misbehave.

use super::{Mock, judge, reject};
use crate::oracle::Verdict;
use crate::oracle::{INVALID, VALID};
use crate::wasm::Features;

/// The verdict on a module for which the worker runs `action`. Its neighbours in the batch must not suffer.
fn verdict_when(action: &str, timeout: &str) -> Verdict {
    let verdicts = Mock::worker(&format!("bad) {action} ;;"), timeout).judge(&["a", "b", "bad", "c", "d"]);
    assert_eq!([&verdicts[..2], &verdicts[3..]].concat(), ["a", "b", "c", "d"].map(reject), "{action}");
    verdicts[2].clone()
}

#[test]
fn a_worker_may_answer_in_these_ways() {
    for (action, expected) in [
        (r"printf 'accept\r\n'", Verdict::Accept),
        (r"printf 'acc'; sleep 0.1; printf 'ept\n'", Verdict::Accept),
        (r"printf 'reject  a\tb \377\r\n'", reject("a b \u{fffd}")),
        ("echo reject", reject("")),
        ("echo abstain too big", Verdict::Abstain("too big".to_owned())),
        ("echo accept; exit", Verdict::Accept),
        ("yes warning | head -n 500000 >&2; echo accept", Verdict::Accept),
    ] {
        assert_eq!(verdict_when(action, "20s"), expected);
    }
}

#[test]
fn a_fault_that_repeats_is_a_crash_of_that_module_alone() {
    for (action, cause) in [
        ("echo 'fatal: oops' >&2; echo bye >&2; exit 3", "exit status: 3: fatal: oops"),
        ("kill -s SEGV $$", "SIGSEGV"),
        ("exit 0", "exit status: 0"),
        ("sleep 600 & exit 4", "exit status: 4"),
        ("echo acceptable", "answered \"acceptable\""),
        ("echo", "answered \"\""),
        (r"printf 'accept\naccept\n'", "more than one line"),
        (r"printf 'accept\naccept\nreject x\n'", "more than one line"),
        ("yes accept", "more than one line"),
        (r"yes | tr -d '\n'", "flooded"),
    ] {
        let verdict = verdict_when(action, "20s");
        assert!(matches!(&verdict, Verdict::Crash(message) if message.contains(cause)), "{action}: {verdict:?}");
    }
}

#[test]
fn a_hang_is_a_timeout() {
    assert_eq!(verdict_when("sleep 600", "1s"), Verdict::Timeout);
}

#[test]
fn endless_logging_is_a_timeout() {
    assert_eq!(verdict_when("yes >&2", "1s"), Verdict::Timeout);
}

#[test]
fn a_worker_that_dies_of_old_age_blames_no_module() {
    let modules: Vec<String> = (0..20).map(|n| format!("m{n}")).collect();
    let mock = Mock::worker(r#"m*) age=$((age + 1)); [ $age -gt 3 ] && exit 9; echo "reject $text" ;;"#, "20s");
    let expected: Vec<_> = modules.iter().map(|module| reject(module)).collect();
    assert_eq!(judge(&mock.engine().unwrap(), &modules, Features::BROWSER), expected);
}

#[test]
fn a_worker_persists_and_a_batch_larger_than_its_pipes_does_not_block() {
    let mock = Mock::worker(r#"pid) echo "reject $$" ;; x*) echo "reject $text$text" ;;"#, "20s");
    let mut oracle = (mock.engine().unwrap().start)().unwrap();
    let pid = oracle.judge(super::input(b"pid", Features::NONE));
    let long = "x".repeat(10_000);
    let verdicts = oracle.judge_batch(&[super::input(long.as_bytes(), Features::NONE); 16]);
    assert_eq!(verdicts, vec![reject(&format!("{}…", &long[..299])); 16]);
    assert_eq!(oracle.judge(super::input(b"pid", Features::NONE)), pid);
}

#[test]
fn a_worker_is_replaced_when_it_is_old() {
    // A module is one line here, since a process for each would be slow.
    let script = r#"while read -r line; do
        case $line in *A*) echo accept ;; *B*) echo reject ;; pid) echo "reject $$" ;; esac
    done"#;
    let engine = Mock::new(script, "worker = ['sh', 'mock.sh']");
    let pids = engine.judge(&["pid"; 20_001]);
    assert_eq!(pids[0], pids[19_999]);
    assert_ne!(pids[0], pids[20_000]);
}

#[test]
fn an_oracle_that_fails_the_probe_is_an_error() {
    for (script, table, expected) in [
        ("", "worker = ['./absent']", "absent is not an executable file"),
        ("", "command = ['no-such-validator']", "neither on PATH"),
        ("echo 'no licence' >&2; exit 7", "worker = ['sh', 'mock.sh']", "exit status: 7: no licence"),
        ("echo hello; cat >/dev/null", "worker = ['sh', 'mock.sh']", "answered \"hello\""),
        ("yes accept", "worker = ['sh', 'mock.sh']", "invalid module, it accepted"),
        ("cat >/dev/null", "worker = ['sh', 'mock.sh']\ntimeout = '10ms'", "must flush"),
        ("", "command = ['true']", "invalid module, it accepted"),
        ("echo usage; exit 1", "command = ['sh', 'mock.sh']", "a valid module, it rejected: usage"),
    ] {
        let error = format!("{:#}", Mock::new(script, table).engine().unwrap_err());
        assert!(error.contains("oracle mock") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_command_is_judged_by_its_exit_status() {
    let arms = "two) echo \"$1 broke\" >&2; exit 2 ;; signal) kill -s ABRT $$ ;; hang) sleep 600 ;;
                once) mkdir once && exit 2; exit 0 ;; daemon) sleep 600 & ;;";
    let verdicts = Mock::command(arms, "1s").judge(&["other", "two", "signal", "hang", "once", "daemon"]);
    let crash = |cause: &str| Verdict::Crash(cause.to_owned());
    let faults = [crash("exit status: 2: module broke"), crash("signal: 6 (SIGABRT)"), Verdict::Timeout];
    assert_eq!(verdicts, [&[reject("module: bad module")][..], &faults, &[Verdict::Accept, Verdict::Accept]].concat());
}

#[test]
fn a_command_without_a_placeholder_gets_standard_input_and_need_not_read_it_all() {
    let mock = Mock::new("head -c 99 | LC_ALL=C grep -q A", "command = ['sh', 'mock.sh']");
    let verdicts = judge(&mock.engine().unwrap(), &[VALID, INVALID, &vec![b'A'; 1 << 20]], Features::BROWSER);
    assert_eq!(verdicts, [Verdict::Accept, reject(""), Verdict::Accept]);
}

#[test]
fn a_command_that_caches_by_file_name_is_asked_about_each_module() {
    let script = "[ -e \"seen-${1##*/}\" ] && exit 0; : > \"seen-${1##*/}\"; [ \"$(tr -cd A-Za-z < \"$1\")\" = asmA ] || { tr -cd a-z < \"$1\"; exit 1; }";
    let mock = Mock::new(script, "command = ['sh', 'mock.sh', '{}']");
    assert_eq!(mock.judge(&["longer", "short"]), [reject("longer"), reject("short")]);
}
