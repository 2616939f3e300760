//! `report`, run as a user runs it.
#![cfg(feature = "pipeline")]

use std::fs;
use std::process::Command;

const DEAD: &str = r#";;! format = 1
;;! features = "wasm3"
;;! signature = "v8/accept/dead/result-of:ref.as_non_null"
;;! diverges = { v8 = "accept" }
;;! note = "The result is a reference."
;;! oracles.v8 = { version = "14.6", verdict = "accept" }
(assert_invalid (module (func (result f64) unreachable ref.as_non_null f64.neg)) "type mismatch")"#;

const HOSTILE: &str = r#";;! format = 1
;;! signature = "<script>/crash/`<script>"
;;! diverges = { "<script>" = "crash" }
;;! note = "\n# <script> __a__ b_c"
;;! oracles."<script>" = { version = "<script>", message = "</pre><script> | [a](b)\u202e\u001b" }
(module (func (export "</pre><script>```")))"#;

const RUN: &str = r#"{"cases": 1234567, "seconds": 60, "new_findings": 1,
    "findings": [{"signature": "v8/accept/dead/result-of:ref.as_non_null", "file": "a.wast", "seconds": 30}],
    "rules": {"lane": {"live": 0, "dead": 0}, "type-mismatch": {"live": 1, "dead": 2}},
    "dead_instructions": {"total": 9, "never_seen": ["i64.rotl"], "never_accepted": [], "never_rejected": []},
    "spirv": {"opcodes": {"total": 3, "judged": 2, "judged_both_ways": 1, "never_judged": ["OpKill"]}}}"#;

/// The page for a corpus of these files, and the warnings. Options may follow the name in `output`.
fn report(files: &[(&str, &str)], output: &str) -> (String, String) {
    let dir = tempfile::tempdir().unwrap();
    fs::create_dir(dir.path().join("corpus")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(dir.path().join("corpus").join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
    let run = command.current_dir(&dir).args(["report", "-o"]).args(output.split(' ')).output().unwrap();
    let warnings = String::from_utf8(run.stderr).unwrap();
    assert!(run.status.success(), "{warnings}");
    (
        fs::read_to_string(dir.path().join(output.split(' ').next().unwrap()))
            .unwrap()
            .replace("&#x2f;", "/")
            .replace("&#x27;", "'"),
        warnings,
    )
}

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "no {part:?} in:\n{page}");
    }
}

#[test]
fn a_finding_has_its_marked_module_command_and_bug_report() {
    let (page, _) = report(&[("a; b.wast", DEAD)], "r.html");
    assert_has(&page, &["<mark>    f64.neg</mark>", "--oracles v8 'corpus/a; b.wast'", "14.6", "// should be false"]);
    assert!(!page.contains("report privately"));
}

#[test]
fn accepting_invalid_live_code_is_reported_privately() {
    let (page, _) = report(&[("a.wast", &DEAD.replace("unreachable", "ref.null func"))], "r.html");
    assert_has(&page, &["report privately", "Do not file this in public"]);
}

#[test]
fn a_fault_outside_the_text_is_marked_in_the_bytes() {
    let case = r#";;! format = 1
        (assert_malformed (module binary "\00asm\01\00\00\00\63\00") "malformed section id")"#;
    assert_has(&report(&[("a.wast", case)], "r.html").0, &["<mark>;; 0x0008: 63 00</mark>"]);
}

#[test]
fn padding_that_the_text_does_not_show_is_pointed_out() {
    let case = r#"(module binary "\00asm\01\00\00\00\05\04\01\00\80\00")"#;
    let (page, _) = report(&[("a.wast", &format!(";;! format = 1\n{case}"))], "report.html");
    assert_has(
        page.split_once("class=\"listing").unwrap().1.split_once("</pre>").unwrap().0,
        &["with 1 byte of padding"],
    );
}

#[test]
fn a_spirv_instruction_is_marked() {
    let case = ";;! format = 1\n;;! expect = \"invalid\"\nOpCapability Shader\nOpEmitVertex\nOpNop";
    assert_has(&report(&[("a.spvasm", case)], "r.html").0, &["<mark>OpEmitVertex</mark>"]);
}

#[test]
fn the_last_run_is_plotted_with_its_holes_named() {
    let (page, _) = report(&[("a.wast", DEAD), (".last-run.json", RUN)], "r.html");
    let step = "0.00,100.00 50.00,100.00 50.00,0.00 100.00,0.00";
    assert_has(&page, &["1,234,567", step, ">new<", "1 of 2", "A lane index", "8 of 9", "i64.rotl", "OpKill"]);
}

#[test]
fn an_empty_corpus_has_a_page() {
    assert_has(&report(&[], "r.html").0, &["holds no findings", "No run is recorded"]);
    assert_has(&report(&[], "r.md").0, &["holds no findings"]);
}

#[test]
fn what_is_damaged_is_named_and_the_rest_shown() {
    let (page, warnings) = report(&[("a.wast", DEAD), ("cut.wast", ";;! form"), (".last-run.json", "{")], "r.html");
    assert_has(&page, &["cut.wast", ".last-run.json", "f64.neg"]);
    assert_has(&warnings, &["cut.wast", ".last-run.json"]);
}

#[test]
fn foreign_text_stays_text() {
    let (page, _) = report(&[("a.wast", HOSTILE)], "r.html");
    assert!(!page.contains("<script") && !page.contains(['\u{202e}', '\u{1b}']), "{page}");
    let (page, _) = report(&[("a.wast", HOSTILE)], "r.md --details");
    assert_has(
        &page,
        &["### `` `<script> ``", r"Note: \# \<script\> \_\_a\_\_ b_c", r"\<script\> \| \[a\](b)", "````wat"],
    );
}

#[test]
fn markdown_depends_on_the_cases_alone() {
    let (page, _) = report(&[("a.wast", DEAD)], "r.MD --details");
    assert_has(&page, &["## v8", "| v8 | 14.6 | **accept** |", "The result is a reference.", "f64.neg  ;; <-- here"]);
    assert_eq!(report(&[("a.wast", &DEAD.replace('\n', "\r\n")), (".last-run.json", RUN)], "r.md --details").0, page);
}

#[test]
fn findings_are_sorted_by_severity_which_an_old_case_implies() {
    let case = |verdict: &str, body: &str| format!(";;! format = 1\n;;! signature = \"x/{verdict}/cause\"\n{body}");
    let cases = [
        ("a.wast", case("accept", r#"(assert_malformed (module binary "") "")"#)),
        ("b.wast", DEAD.to_owned()),
        ("c.wast", case("reject", "(module)")),
        ("d.wast", case("accept", r#"(assert_invalid (module (func drop)) "")"#)),
        ("e (1).wast", case("timeout", "(module)")),
    ];
    let (page, _) = report(&cases.each_ref().map(|(name, text)| (*name, &**text)), "r.md");
    let rows = page.lines().filter(|line| line.contains("[case]")).map(|line| line.split(" | ").collect::<Vec<_>>());
    let expected = [
        "crash or hang [case](corpus/e%20%281%29.wast)",
        "invalid live code [case](corpus/d.wast)",
        "valid refused [case](corpus/c.wast)",
        "invalid dead code [case](corpus/b.wast)",
        "lax encoding [case](corpus/a.wast)",
    ];
    assert_eq!(rows.map(|cells| cells[4..6].join(" ")).collect::<Vec<_>>(), expected);
}

#[test]
fn a_case_shows_its_summary_family_stderr_and_upstream() {
    let keys = r#";;! severity = "crash"
;;! summary = "It dies."
;;! family = "kin"
;;! stderr = "one\ntwo"
;;! upstream = "https://example.org/1"
;;! upstream-state = "fixed in 2.0"
;;! note"#;
    let case = DEAD.replace(";;! note", keys);
    let parts =
        ["crash or hang", "It dies.", "family kin", "one\ntwo", "fixed in 2.0", "href=\"https://example.org/1\""];
    assert_has(&report(&[("a.wast", &case)], "r.html").0, &parts);
    assert_has(&report(&[("a.wast", &case)], "r.md").0, &["| [fixed in 2.0](https://example.org/1) | It dies. "]);
    for (output, link) in [("r.html", "href=\"javascript"), ("r.md", "](javascript")] {
        assert!(!report(&[("a.wast", &case.replace("https:", "javascript:"))], output).0.contains(link));
    }
}

#[test]
fn the_checklist_is_a_matrix_with_the_missed_rules_first() {
    let run = r#"{"checklist": {"alignment": {"a": {"probes": 5, "wrong": 0}},
        "utf8": {"a": {"probes": 7, "wrong": 0}, "b": {"probes": 9, "wrong": 2}}}}"#;
    let (page, _) = report(&[(".last-run.json", run)], "r.html");
    let places = ["0 of 7", "✗ 2 of 9", "0 of 5", "not asked"].map(|cell| page.find(cell).expect(cell));
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn what_a_run_could_not_make_a_case_of_is_listed() {
    let run = r#"{"unfinished": [{"signature": "a/crash/b", "file": "cut.wasm", "seconds": 1.5}],
        "unsteady": {"moody": {"count": 97, "inputs": ["x.wasm", "y.wasm"]}},
        "slow": [{"oracle": "a", "shape": "many locals", "avoided": true, "seconds": null, "file": "z.wasm"}]}"#;
    let parts = ["Pending findings", "cut.wasm", "<td>moody</td><td>97</td><td>x.wasm, y.wasm</td>", "many locals"];
    assert_has(&report(&[(".last-run.json", run)], "r.html").0, &parts);
}

#[test]
fn refusals_with_one_message_stand_together() {
    let case = |name: &str, message: &str| {
        format!(
            ";;! format = 1\n;;! signature = 'mine/reject/{name}'\n;;! diverges = {{ mine = 'reject' }}\n\
             ;;! oracles.mine = {{ version = '1', verdict = 'reject', message = '{message}' }}\n(module)"
        )
    };
    let cases = [case("a", "stack underrun at 12"), case("b", "unknown opcode"), case("c", "stack underrun at 70")];
    let files = [("a.wast", &*cases[0]), ("b.wast", &cases[1]), ("c.wast", &cases[2])];
    let markdown = report(&files, "r.md").0;
    let rows: Vec<&str> = markdown.lines().filter(|line| line.starts_with("| mine")).collect();
    assert!(rows[1].starts_with("| mine | c |") && rows[1].contains("Probably the same cause as a."), "{markdown}");
    assert!(!rows[2].contains("Probably"));
    assert_has(&report(&files, "r.html").0, &["Probably the same cause as <code>a</code>"]);
}
