//! What is reported beside a verdict.

use std::time::Duration;

use super::{Mock, WORKER, input, reject};
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, Asked, NoAnswer, Patience, Verdict};
use crate::wasm::Features;

fn ask_within(mock: &Mock, modules: &[&str], time: Duration) -> Asked<Vec<Answer>> {
    let mut adapter = (mock.engine().unwrap().start)().unwrap();
    let inputs: Vec<_> = modules.iter().map(|module| input(module.as_bytes(), Features::WASM1)).collect();
    adapter.ask(&inputs, Patience::Confirming, &Interrupt::default().within(time))
}

fn ask(mock: &Mock, modules: &[&str]) -> Vec<Answer> {
    ask_within(mock, modules, Duration::from_secs(3600)).unwrap()
}

/// A worker that answers all the modules of one read together, and runs the Perl code `action` on the module `bad`. It
/// pauses between reads, so that one has all that was sent meanwhile.
fn buffering_worker(action: &str, timeout: &str) -> Mock {
    let script = format!(
        r#"exec perl -e '
        binmode STDIN; $| = 1;
        while (sysread STDIN, $in, 65536, length $in) {{
            $out = "";
            while ($in =~ /^(\d+)\n/ and length $in > $+[0] + $1) {{
                $_ = substr $in, 0, $+[0] + $1 + 1, "";
                if (/bad/) {{ open LOG, ">>log"; syswrite LOG, "x"; {action} }}
                $out .= /A/ ? "accept\n" : "reject no\n";
            }}
            print $out;
            select undef, undef, undef, 0.02;
        }}'"#
    );
    Mock::new(&script, &format!("worker = ['sh', 'mock.sh']\ntimeout = '{timeout}'"))
}

#[test]
fn a_crash_has_its_site_and_its_last_words() {
    let dies = "bad) echo \"thread 'main' panicked at /b/src/a.rs:3:9:\" >&2; echo oops >&2; exit 1 ;;";
    for mock in [Mock::worker(dies, "20s"), Mock::command(dies, "20s")] {
        let stderr = "thread 'main' panicked at /b/src/a.rs:3:9:\noops".to_owned();
        let cause = "exit status: 1: thread 'main' panicked at a.rs:3:9: oops".to_owned();
        assert_eq!(ask(&mock, &["a", "bad"])[1], Answer::crash(cause, Some("a.rs:3:9".to_owned()), stderr));
    }
}

#[test]
fn a_command_may_reject_by_the_exception_that_it_throws_for_a_plainly_invalid_module() {
    let throw = |name| format!("printf 'Traceback (most recent call last):\\n{name}: x\\n' >&2; exit 1 ;;");
    let arms = format!("asmB|invalid) {} bad) {}", throw("Invalid"), throw("KeyError"));
    let verdicts = Mock::command(&arms, "20s").judge(&["invalid", "bad"]);
    assert_eq!(verdicts.iter().map(Verdict::word).collect::<Vec<_>>(), ["reject", "crash"]);
}

#[test]
fn a_command_s_file_has_only_the_present_module_even_if_the_command_deletes_it() {
    let mock = Mock::command(r#"bad) rm "$1" ;; badly) ;; b) ;;"#, "20s");
    let verdicts = mock.judge(&["badly", "b", "bad", "bogus", "b"]);
    assert_eq!(
        verdicts.iter().map(Verdict::word).collect::<Vec<_>>(),
        ["accept", "accept", "accept", "reject", "accept"]
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_reported() {
    let failed = Some(Box::new(Verdict::Crash("exit status: 9".to_owned())));
    let worker = Mock::worker("bad) mkdir once 2>&- && exit 9; echo accept ;;", "20s");
    for mock in [worker, Mock::command("bad) mkdir once 2>&- && exit 9; exit 0 ;;", "20s")] {
        let failures: Vec<_> = ask(&mock, &["a", "bad", "b"]).into_iter().map(|answer| answer.first_failure).collect();
        assert_eq!(failures, [None, failed.clone(), None]);
    }
}

#[test]
fn a_worker_that_leaves_is_just_replaced() {
    let mock = Mock::worker("bad) mkdir once 2>&- && exit 0; echo accept ;;", "20s");
    assert_eq!(ask(&mock, &["a", "bad"]), [reject("a").into(), Verdict::Accept.into()]);
}

#[test]
fn a_buffering_worker_is_blamed_for_the_right_module_after_two_timeouts() {
    let mock = buffering_worker("sleep 600", "2s");
    let answers = ask(&mock, &["a", "b", "c", "bad", "d"]);
    assert_eq!(answers, [reject("no"), reject("no"), reject("no"), Verdict::Timeout, reject("no")].map(Answer::from));
    assert_eq!(std::fs::read(mock.path().join("log")).unwrap(), b"xx");
}

#[test]
fn a_hang_at_the_interrupt_is_overdue_whatever_its_neighbours_weigh() {
    let large = "a".repeat(5000);
    for mock in [buffering_worker("sleep 600", "10min"), Mock::command("bad) sleep 600 ;;", "10min")] {
        let outcome = ask_within(&mock, &[&large, "bad", "b"], Duration::from_secs(8));
        assert!(matches!(&outcome, Err(NoAnswer::Overdue(case)) if case.bytes == b"bad"), "{outcome:?}");
    }
}

#[test]
fn after_the_interrupt_nothing_is_asked() {
    for mock in [Mock::worker("", "20s"), Mock::command("", "20s")] {
        assert_eq!(ask_within(&mock, &["a", "b"], Duration::ZERO), Err(NoAnswer::OutOfTime));
    }
}

#[test]
fn a_hang_on_a_large_module_is_a_timeout() {
    assert_eq!(Mock::command("bad*) sleep 600 ;;", "300ms").judge(&[&"bad".repeat(100_000)]), [Verdict::Timeout]);
}

#[test]
fn a_sanitizers_report_is_never_learnt_as_the_way_to_reject() {
    let report = "echo '==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1' >&2; exit 1 ;;";
    let error = Mock::command(&format!("asmB) {report}"), "20s").engine().err().unwrap();
    assert!(format!("{error:#}").contains("AddressSanitizer"), "{error:#}");
}

#[test]
fn undefined_behaviour_ends_a_command() {
    let report = r#"bad) echo 'a.c:3:9: runtime error: shift exponent 64 is too large' >&2
        case $UBSAN_OPTIONS in *halt_on_error=1*) exit 1 ;; esac ;;"#;
    assert_eq!(Mock::command(report, "20s").judge(&["bad"])[0].word(), "crash");
}

#[test]
fn abstain_matches_the_whole_message() {
    let script = WORKER.replace("ON_MODULE", r#"long) printf 'reject %0900d too many locals\n' 0 ;;"#);
    let verdicts = Mock::new(&script, "worker = ['sh', 'mock.sh']\nabstain = ['too many']").judge(&["long", "a"]);
    assert_eq!(verdicts, [Verdict::Abstain("too many".to_owned()), reject("a")]);
}

#[test]
#[cfg(target_os = "linux")]
fn passing_the_memory_cap_is_a_crash_on_a_small_module_and_a_limit_on_a_large_one() {
    // In a grandchild, which counts too.
    let script = r#"case $(head -c 99 | tr -cd A-Za-z) in
        asmA) ;; big*) perl -e '$n = 6e7; $x = "x" x $n; sleep 600' ;; *) exit 1 ;; esac"#;
    let mock = Mock::new(script, "command = ['sh', 'mock.sh']\nmemory = '40MiB'\ntimeout = '60s'");
    let verdicts = mock.judge(&["big", &"big".repeat(100_000)]);
    assert_eq!(verdicts[0], Verdict::Crash("out of memory: passed its cap of 40 MiB".to_owned()));
    assert_eq!(verdicts[1].word(), "abstain");
}
