//! `replay`, run as a user runs it.
#![cfg(feature = "pipeline")]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const RIGHT: &str = "(assert_invalid (module (func (result i32))) \"type mismatch\")\n";
const WRONG: &str = "(assert_invalid (module (func)) \"type mismatch\")\n";

/// A working folder with these files in `corpus`.
struct Project(TempDir);

impl Project {
    fn with(files: &[(&str, &str)]) -> Project {
        let dir = tempfile::tempdir().unwrap();
        fs::create_dir(dir.path().join("corpus")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(dir.path().join("corpus").join(name), text).unwrap());
        Project(dir)
    }

    /// Checks the exit status, and gives all that was printed.
    #[track_caller]
    fn replay(&self, args: &[&str], status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
        let output = command.current_dir(&self.0).arg("replay").args(args).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    #[track_caller]
    fn json(&self, args: &[&str], status: i32) -> Value {
        serde_json::from_str(&self.replay(&[args, &["--json"]].concat(), status)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[test]
fn a_failure_has_its_file_line_oracle_and_verdicts() {
    let project = Project::with(&[("a.WAST", &format!("\u{feff}{RIGHT}\n{WRONG}").replace('\n', "\r\n"))]);
    let printed = project.replay(&["--features", "wasm3"], 1);
    assert_has(&printed, "a.WAST:3: wasm-verdict: expected invalid, got valid");
    assert_has(&printed, "a.WAST:3: wasmtime: expected reject, got accept");
    assert_has(&printed, "2 modules in 1 file, 3 failures");
    let failure = json!({"line": 3, "oracle": "wasmparser", "expected": "reject", "actual": "accept", "message": ""});
    assert_eq!(project.json(&[], 1)["files"][0]["failures"][1], failure);
}

#[test]
fn only_our_validator_is_held_to_the_class() {
    let replay = Project::with(&[("a.wast", "(assert_invalid (module binary \"\\00as\") \"\")")]).json(&[], 1);
    assert_eq!(replay["failures"], 1);
    assert_eq!(replay["files"][0]["failures"][0]["actual"], "malformed");
}

#[test]
fn a_script_is_read_for_its_modules() {
    let script = r#";;! gc = true
        (module $m (func (export "f"))) (register "m" $m) (assert_return (invoke "f"))
        (module definition (memory 1))
        (assert_unlinkable (module (import "a" "b" (func))) "unknown import")
        (assert_trap (module (func unreachable) (start 0)) "unreachable")
        (assert_malformed (module quote "(fun)") "unknown operator")
        (assert_malformed (module binary "") "unexpected end")"#;
    let replay = Project::with(&[("a.wast", script)]).json(&[], 0);
    assert_eq!((&replay["asserted"], &replay["skipped"]), (&json!({"valid": 4, "malformed": 1}), &json!(1)));
}

#[test]
fn a_header_wins_over_the_features_option() {
    let module = "(module (func return_call 0))";
    Project::with(&[("a.wast", module)]).replay(&[], 0);
    Project::with(&[("a.wast", module)]).replay(&["--features", "wasm2"], 1);
    let case = format!(";;! format = 1\n;;! features = \"wasm3\"\n{module}");
    Project::with(&[("a.wast", &case)]).replay(&["--features", "wasm2"], 0);
}

#[test]
fn an_abstention_is_counted() {
    let printed = Project::with(&[("a.wast", "(module (func try end))")]).replay(&[], 0);
    assert_has(&printed, "wasmtime: judged 0, abstained on 1");
}

#[test]
fn an_engine_is_skipped_where_its_features_change_the_verdict() {
    let project = Project::with(&[("a.wast", WRONG)]);
    let replay = project.json(&["--oracles", "wasmtime", "--features", "wasm3,legacy-exceptions"], 1);
    assert_eq!((&replay["failures"], &replay["oracles"]["wasmtime"]["judged"]), (&json!(1), &json!(0)));
}

#[test]
fn only_the_listed_verdict_is_excused_and_not_once_fixed() {
    let case = |status, verdict| {
        let diverges = format!("wasm-verdict = \"accept\", wasmparser = \"{verdict}\", v8 = \"accept\"");
        Project::with(&[(
            "a.wast",
            &format!(";;! format = 1\n;;! status = \"{status}\"\n;;! diverges = {{ {diverges} }}\n{WRONG}"),
        )])
    };
    let printed = case("open", "accept").replay(&["--oracles", "wasmparser"], 0);
    assert_has(&printed, "open corpus");
    assert_has(&printed, "2 known divergences");
    assert_eq!(
        case("open", "accept").json(&["--features", "wasm3"], 1)["files"][0]["failures"][0]["oracle"],
        "wasmtime"
    );
    assert_eq!(case("open", "crash").json(&["--oracles", "wasmparser"], 1)["failures"], 1);
    assert_eq!(case("fixed", "accept").json(&["--oracles", "wasmparser"], 1)["failures"], 2);
}

#[test]
#[cfg(target_os = "linux")]
fn an_engine_that_never_ends_is_known_whichever_cap_stops_it() {
    const PAST_THE_CAP: &str = "out of memory: passed its cap of 2048 MiB";
    let hangs = ("sleep 600", "timeout = '2s'");
    let grows = ("perl -e '$n = 2e8; $x = q(x) x $n; sleep 600'", "memory = '100MiB'\ntimeout = '60s'");
    for ((runaway, caps), status, verdict, message, failures) in [
        (hangs, "confirmed", "crash", PAST_THE_CAP, 0),
        (grows, "confirmed", "timeout", "", 0),
        (hangs, "confirmed", "crash", "signal: 11 (SIGSEGV)", 1),
        (hangs, "fixed", "crash", PAST_THE_CAP, 1),
    ] {
        let case = format!(
            ";;! format = 1\n;;! status = '{status}'\n;;! diverges = {{ mine = '{verdict}' }}\n\
             ;;! oracles.mine = {{ verdict = '{verdict}', message = '{message}' }}\n(module (func (export \"stuck\")))"
        );
        let script = format!(r#"if grep -q stuck "$1"; then {runaway}; fi; "$0" validate "$1""#);
        let program = env!("CARGO_BIN_EXE_wasm-verdict");
        let engine = format!("[oracle.mine]\ncommand = ['sh', '-c', {script:?}, {program:?}, '{{}}']\n{caps}");
        let project = Project::with(&[("a.wast", &case)]);
        fs::write(project.0.path().join("wasm-verdict.toml"), &engine).unwrap();
        assert_eq!(project.json(&["--oracles", "mine"], failures)["failures"], failures, "{engine}\n{case}");
    }
}

#[test]
fn update_changes_only_what_has_gone() {
    let before = "\u{feff};; Licence.
;;!format=1
;;! status = 'confirmed'  # seen twice
;; Between.
;;! diverges = { wasmparser = \"reject\", wasmtime = \"reject\" } # both
;;! note = '''
;;! Mine.'''
;;! ticket = 7
;;! oracles.wasmparser = { version = \"0.1\", verdict = \"reject\", message = \"no\", by = \"me\" }
(module) ;; The body.
"
    .replace('\n', "\r\n");
    let project = Project::with(&[("a.wast", &before)]);
    assert_has(&project.replay(&[], 0), "wasmparser no longer diverges");
    assert_eq!(project.read("corpus/a.wast"), before);

    let replay = project.json(&["--update", "--oracles", "wasmparser"], 0);
    let version = replay["files"][0]["gone"]["wasmparser"]["version"].to_string();
    let once = before.replace("wasmparser = \"reject\", ", "").replace(
        "\"0.1\", verdict = \"reject\", message = \"no\"",
        &format!("{version}, verdict = \"accept\", message = \"\""),
    );
    assert_eq!(project.read("corpus/a.wast"), once);

    let version = project.json(&["--update"], 0)["files"][0]["gone"]["wasmtime"]["version"].to_string();
    let twice = once.replace("'confirmed'", "\"fixed\"").replace("{ wasmtime = \"reject\" }", "{}").replace(
        "(module)",
        &format!(";;! oracles.wasmtime = {{ version = {version}, verdict = \"accept\" }}\r\n(module)"),
    );
    assert_eq!(project.read("corpus/a.wast"), twice);
    assert_eq!(project.json(&[], 0)["files"][0]["gone"], json!({}));
}

#[test]
fn update_reads_tables_and_keeps_their_comments() {
    let case = ";;! format = 1\n;;! [diverges]\n;;! # above\n;;! wasmparser = \"reject\" # beside\n(module)";
    let project = Project::with(&[("a.wast", case)]);
    project.replay(&["--update"], 0);
    let updated = project.read("corpus/a.wast");
    assert_has(&updated, ";;! # above\n;;! # beside\n");
    assert_has(&updated, ";;! oracles.wasmparser = {");
    assert_eq!(project.json(&[], 0)["files"][0]["status"], "fixed");
}

#[test]
fn a_damaged_or_newer_case_is_named_and_stops_nothing() {
    let gone = ";;! diverges = { wasmparser = \"reject\" }\n(module";
    let (cut, newer) = (format!(";;! format = 1\n{gone}"), format!(";;! format = 2\n{gone})"));
    let project = Project::with(&[("cut.wast", &cut), ("empty.wast", ""), ("newer.wast", &newer), ("z.wast", WRONG)]);
    let printed = project.replay(&["--update", "--junit", "out.xml"], 2);
    for part in ["cut.wast: line 3", "empty.wast: ", "newer.wast: the case has format 2", "z.wast:1"] {
        assert_has(&printed, part);
    }
    assert_eq!((project.read("corpus/cut.wast"), project.read("corpus/newer.wast")), (cut, newer));
    assert_has(&project.read("out.xml"), r#"tests="4" failures="1" errors="3""#);
}

#[test]
fn nothing_to_replay_is_never_a_pass() {
    assert_has(&Project::with(&[(".left.wast", RIGHT), ("notes.txt", "")]).replay(&[], 2), "holds no .wast");
    let project = Project::with(&[("a.wast", RIGHT)]);
    assert_has(&project.replay(&["corpus", "absent"], 2), "cannot read absent");
    assert_has(&project.replay(&["--oracles", "v9"], 2), "v9");
}

#[test]
fn a_spirv_case_is_held_to_its_expect_key() {
    let case = |expect| format!(";;! format = 1\n;;! expect = \"{expect}\"\nOpMemoryModel Logical GLSL450\n");
    Project::with(&[("a.spvasm", &case("invalid"))]).replay(&[], 0);
    assert_has(
        &Project::with(&[("a.spvasm", &case("valid"))]).replay(&[], 1),
        "a.spvasm:3: wasm-verdict: expected valid",
    );
}

#[test]
#[cfg(unix)]
fn a_file_name_stays_text() {
    let project = Project::with(&[("<a>&\"\x1b[2J\n.wast", WRONG)]);
    assert_has(&project.replay(&["--junit", "out.xml"], 1), "<a>&\"\\u{1b}[2J\\n.wast:1");
    assert_has(&project.read("out.xml"), "&lt;a&gt;&amp;&quot;\\u{1b}[2J\\n.wast");
}

#[test]
fn a_module_of_a_proposal_that_we_lack_is_skipped_by_name() {
    let continuation = r#"(module binary "\00asm\01\00\00\00\01\06\02\60\00\00\5d\00")"#;
    let script =
        format!("{continuation}\n(assert_invalid {continuation} \"\")\n(assert_malformed {continuation} \"\")");
    let project = Project::with(&[("a.wast", &script)]);
    assert_has(&project.replay(&[], 0), "a.wast: 2 modules of the stack-switching proposal");
    let replay = project.json(&["--oracles", "wasmparser"], 0);
    assert_eq!(
        (&replay["asserted"], &replay["oracles"]["wasmparser"]["judged"]),
        (&json!({"malformed": 1}), &json!(1))
    );
}

#[test]
fn a_relaxed_rule_is_skipped_only_among_the_tests_of_its_proposal() {
    let cast = ("a.wast", "(module (func (result anyref) unreachable br_on_cast 0 eqref anyref))");
    let exact = ("b.wast", "(module (type (struct)) (func (param (ref (exact 0)))))");
    Project::with(&[cast]).replay(&[], 1);
    assert_has(&Project::with(&[cast, exact]).replay(&[], 0), "a.wast: 1 module of the custom-descriptors");
    Project::with(&[("a.wast", "(module (func drop))"), exact]).replay(&[], 1);
}

#[test]
fn a_named_oracle_that_gives_no_verdicts_is_no_pass() {
    let project = Project::with(&[("a.wast", "(module (func try end))")]);
    let printed = project.replay(&["--oracles", "wasmparser,wasmtime"], 2);
    assert_has(&printed, "the oracle wasmtime gave no verdict; it abstained most often for this reason: lacks legacy");
    // What its features rule out does not count against it. What it merely passes on does.
    let lacked = "(module (func try end))\n".repeat(20) + RIGHT;
    Project::with(&[("a.wast", &lacked)]).replay(&["--oracles", "wasmtime"], 0);
    let project = Project::with(&[("a.wast", &(RIGHT.repeat(20) + "(module)"))]);
    fs::write(project.0.path().join("wasm-verdict.toml"), "[oracle.wasmparser]\nabstain = ['type mismatch']").unwrap();
    let printed = project.replay(&["--oracles", "wasmparser"], 2);
    assert_has(&printed, "gave a verdict on only 1 of 21 modules");
}

/// The header that the first release gave a case of `wasm1`.
fn released_header(our_verdict: &str, more: &str) -> String {
    format!(
        ";;! format = 1\n;;! features = \"wasm1\" # least\n;;! signature = \"v8/x/y\"\n;;! note = \"Mine.\"\n{more}\
         ;;! oracles.wasm-verdict = {{ version = \"0.1.0\", verdict = \"{our_verdict}\" }}\n"
    )
}

#[test]
fn an_outdated_case_passes_and_is_migrated() {
    let labels = "(module (func (result i32) block (result f64) unreachable br_table 0 1 end unreachable))";
    let extend =
        "(assert_invalid ;; Inside.\n  (module (func unreachable i32.extend8_s drop)) \"feature not enabled\")";
    let mutability =
        r#"(assert_malformed (module binary "\00asm\01\00\00\00\02\06\01\00\00\03\7b\02") "malformed mutability")"#;
    for (header, body, changed) in [
        (released_header("accept", ""), labels, "features = \"wasm1,bulk-memory,reference-types\" # least"),
        (released_header("reject", ";;! rule = \"feature\"\n"), extend, "(assert_malformed\r\n"),
        (released_header("reject", ";;! rule = \"mutability\"\n"), mutability, "features = \"wasm1,simd\""),
    ] {
        let before = format!("{header};; Above.\n{body} ;; Beside.\n").replace('\n', "\r\n");
        let project = Project::with(&[("a.wast", &before)]);
        let printed = project.replay(&["--oracles", "wasmparser"], 0);
        assert!(printed.contains("--update migrates it") && printed.contains("wasmparser: judged 1"), "{printed}");
        assert_eq!(project.read("corpus/a.wast"), before);
        assert_has(&project.replay(&["--update"], 0), "the case is migrated");
        let after = project.read("corpus/a.wast");
        assert_has(&after, changed);
        for kept in ["Mine.", "# least", ";; Above.", ";; Inside.", ";; Beside."] {
            assert_eq!(after.matches(kept).count(), before.matches(kept).count(), "{after}");
        }
        assert_eq!(after.matches('\n').count(), after.matches("\r\n").count());
        assert_eq!(project.json(&[], 0)["files"][0]["outdated"], Value::Null);
    }
}

#[test]
fn a_wrong_assertion_is_not_outdated() {
    let labels = "(module (func (result i32) block (result f64) unreachable br_table 0 1 end unreachable))";
    for case in [
        format!(";;! format = 1\n;;! features = \"wasm1\"\n{labels}"),
        released_header("reject", "") + labels,
        released_header("accept", ";;! severity = \"valid-refused\"\n") + labels,
        released_header("accept", "") + "(module (func return_call 0))",
        released_header("reject", "") + WRONG,
        released_header("reject", "") + "(assert_invalid (module binary \"\\00as\") \"\")",
    ] {
        let project = Project::with(&[("a.wast", &case)]);
        assert!(!project.replay(&["--update"], 1).contains("outdated"));
        assert_eq!(project.read("corpus/a.wast"), case);
    }
}
