//! What is reported beside a verdict.

use std::time::Duration;

use super::{Mock, WORKER, input, reject};
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, Incident, Verdict};
use crate::wasm::Features;

fn ask(mock: &Mock, modules: &[&str], interrupt: impl FnOnce() -> Interrupt) -> Vec<Answer> {
    let mut adapter = (mock.engine().unwrap().start)().unwrap();
    let inputs: Vec<_> = modules.iter().map(|module| input(module.as_bytes(), Features::WASM1)).collect();
    let mut answers = adapter.ask(&inputs, &interrupt());
    // On a busy machine any answer may be slow.
    for (answer, _) in answers.iter_mut().zip(modules).filter(|(_, module)| **module != "slow") {
        answer.incident.take_if(|incident| matches!(**incident, Incident::Slow(_)));
    }
    answers
}

fn incidents(answers: Vec<Answer>) -> Vec<Option<Incident>> {
    answers.into_iter().map(|answer| answer.incident.map(|incident| *incident)).collect()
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
        let crash = Verdict::Crash("exit status: 1: thread 'main' panicked at a.rs:3:9: oops".to_owned());
        let died = Incident::Died { site: Some("a.rs:3:9".to_owned()), stderr };
        assert_eq!(ask(&mock, &["a", "bad"], Interrupt::default)[1], Answer::with(crash, died));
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
fn a_failure_that_does_not_repeat_is_reported() {
    let failed = Some(Incident::FailedOnce(Verdict::Crash("exit status: 9".to_owned())));
    let worker = Mock::worker("bad) mkdir once 2>&- && exit 9; echo accept ;;", "20s");
    for mock in [worker, Mock::command("bad) mkdir once 2>&- && exit 9; exit 0 ;;", "20s")] {
        assert_eq!(incidents(ask(&mock, &["a", "bad", "b"], Interrupt::default)), [None, failed.clone(), None]);
    }
}

#[test]
fn a_worker_that_leaves_is_just_replaced() {
    let mock = Mock::worker("bad) mkdir once 2>&- && exit 0; echo accept ;;", "20s");
    assert_eq!(ask(&mock, &["a", "bad"], Interrupt::default), [reject("a").into(), Verdict::Accept.into()]);
}

#[test]
fn a_buffering_worker_is_blamed_for_the_right_module_after_two_timeouts() {
    let mock = buffering_worker("sleep 600", "2s");
    let answers = ask(&mock, &["a", "b", "c", "bad", "d"], Interrupt::default);
    assert_eq!(answers, [reject("no"), reject("no"), reject("no"), Verdict::Timeout, reject("no")].map(Answer::from));
    assert_eq!(std::fs::read(mock.path().join("log")).unwrap(), b"xx");
}

/// The answers to two batches that were both announced, with another question in between.
fn ask_announced(mock: &Mock, batches: [&[&str]; 2]) -> [Vec<Answer>; 2] {
    let (mut adapter, never) = ((mock.engine().unwrap().start)().unwrap(), Interrupt::default());
    let batches = batches.map(|batch| Vec::from_iter(batch.iter().map(|it| input(it.as_bytes(), Features::WASM1))));
    let question = input(b"question", Features::WASM1);
    let answer = adapter.judge(question);
    assert!(batches.iter().all(|batch| adapter.announce(batch)));
    batches.map(|batch| {
        let mut answers = adapter.ask(&batch, &never);
        answers.iter_mut().for_each(|it| _ = it.incident.take_if(|incident| matches!(**incident, Incident::Slow(_))));
        assert_eq!(adapter.judge(question), answer);
        answers
    })
}

#[test]
fn announced_modules_are_sent_once_and_get_their_own_answers() {
    let mock = Mock::worker(r#"?) printf $text >>log; echo "reject $text" ;;"#, "20s");
    let expected = [vec![reject("a").into(), reject("b").into()], vec![reject("c").into()]];
    assert_eq!(ask_announced(&mock, [&["a", "b"], &["c"]]), expected);
    assert_eq!(std::fs::read(mock.path().join("log")).unwrap(), b"abc");
}

#[test]
fn a_crash_in_an_announced_batch_is_not_blamed_on_the_one_before() {
    let mock = buffering_worker("exit 9", "20s");
    let [first, second] = ask_announced(&mock, [&["a", "b"], &["c", "bad"]]);
    assert_eq!(first, [reject("no"), reject("no")].map(Answer::from));
    assert_eq!((&second[0], second[1].verdict.word()), (&reject("no").into(), "crash"));
}

#[test]
fn a_slow_answer_is_reported() {
    let mock = Mock::worker("slow) sleep 10; echo accept ;;", "60s");
    assert!(matches!(incidents(ask(&mock, &["a", "slow"], Interrupt::default))[..], [None, Some(Incident::Slow(_))]));
}

#[test]
fn a_hang_at_the_interrupt_is_overdue() {
    for mock in [buffering_worker("sleep 600", "10min"), Mock::command("bad) sleep 600 ;;", "10min")] {
        let found = incidents(ask(&mock, &["a", "bad", "b"], || Interrupt::default().within(Duration::from_secs(8))));
        assert_ne!(found[0], Some(Incident::Overdue));
        assert_eq!(found[1..], [Some(Incident::Overdue), Some(Incident::Interrupted)]);
    }
}

#[test]
fn after_the_interrupt_nothing_is_asked() {
    for mock in [Mock::worker("", "20s"), Mock::command("", "20s")] {
        let found = incidents(ask(&mock, &["a", "b"], || Interrupt::default().within(Duration::ZERO)));
        assert_eq!(found, vec![Some(Incident::Interrupted); 2]);
    }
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
