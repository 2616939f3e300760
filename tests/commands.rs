//! `validate`, `features`, `compare`, `generate` and `reduce`, run as a user runs them.
#![cfg(feature = "pipeline")]

mod program;

use serde_json::json;

use self::program::Folder;

const DEAD_FAULT: &str = "(module (func (result f64) unreachable ref.as_non_null f64.neg))";
const DEAD_TEE: &str = "(module (func (param i32) (result i64) unreachable local.tee 0))";

#[test]
fn validate_shows_the_rule_the_code_and_the_stack() {
    let (out, _) = Folder::new().with("a.wat", DEAD_FAULT).run("validate a.wat", 1);
    for part in
        ["a.wat: invalid: f64.neg: type mismatch: expected f64, found (ref bot)", "in dead code", "rule type-mismatch"]
    {
        assert!(out.contains(part), "{out}");
    }
    assert!(out.lines().any(|line| line.starts_with("  >") && line.ends_with("f64.neg")), "{out}");
    assert!(out.contains("[(polymorphic), (ref bot) from ref.as_non_null]"), "{out}");
}

#[test]
fn validate_has_four_verdicts() {
    let folder = Folder::new()
        .with("a.wat", DEAD_FAULT)
        .with("b.wat", "(module (func (local i32 i64)))")
        .with("c.wasm", b"\0asm\x01\0");
    let invalid = folder.json("validate a.wat", 1);
    assert_eq!(
        (&invalid["file"], &invalid["verdict"], &invalid["rule"]),
        (&json!("a.wat"), &json!("invalid"), &json!("type-mismatch"))
    );
    assert_eq!((&invalid["offset"], &invalid["dead_code"]), (&json!(26), &json!(true)));
    assert_eq!(folder.json("validate a.wat --no-validation", 0)["verdict"], "valid");
    assert_eq!(folder.json("validate b.wat --limit locals=2", 0)["verdict"], "valid");
    assert_eq!(folder.json("validate b.wat --limit locals=1", 1)["verdict"], "over-limit");
    assert_eq!(folder.json("validate c.wasm --no-validation", 1)["verdict"], "malformed");
}

#[test]
fn an_unreadable_file_does_not_cost_the_others_their_verdicts() {
    let (out, errors) = Folder::new().with("a.wat", "(module)").run("validate missing.wasm a.wat", 2);
    assert!(out.starts_with("a.wat: valid") && errors.contains("missing.wasm"), "{out}{errors}");
}

#[test]
fn a_mistake_is_named() {
    let folder = Folder::new()
        .with("a.wat", "(module)")
        .with("bad.wat", "(module\n (func i32.ad))")
        .with("bad.toml", "[oracel.x]");
    let folder = folder.with("known.toml", "[[known]]\noracle = 'wasmtime'\nreason = 'r'\nrule = 'typo'");
    for (line, cause) in [
        ("validate bad.wat", "line 2"),
        ("validate a.wat --features wasm2,smid", "unknown feature \"smid\""),
        ("validate a.wat --limit local=1", "unknown limit \"local\""),
        ("validate a.wat --config bad.toml", "oracel"),
        ("compare a.wat --oracles v9", "unknown oracle \"v9\""),
        ("compare a.wat --oracles v8", "wasm-verdict install v8"),
        ("reduce a.wat", "no oracle diverges"),
        ("fuzz --cases 1 --corpus a.wat/corpus", "cannot write to the corpus"),
        ("fuzz --cases 1 --config known.toml", "unknown rule \"typo\""),
        ("fuzz --cases 1 --generators tree --features wasm2", "needs the gc feature"),
        ("fuzz --cases 1 --generators spirv --oracles wasmtime", "none of these generators"),
        ("fuzz --cases 1 --shard 3/2", "at most N"),
        ("generate -o out --inputs nowhere", "nowhere"),
    ] {
        let (_, errors) = folder.run(line, 2);
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn names_stay_text_in_a_terminal() {
    let folder = Folder::new().with("\x1b[2J.wat", r#"(module (func (export "\1b[31m") (export "\1b[31m")))"#);
    let (out, _) = folder.run("validate \x1b[2J.wat", 1);
    assert!(out.contains("duplicate-export") && !out.contains('\x1b'), "{out:?}");
}

#[test]
fn features_prints_a_list_that_validate_takes() {
    let folder = Folder::new().with("a.wat", "(module (func (result i32) i32.const 0 i32.extend8_s return_call 0))");
    assert_eq!(folder.run("features a.wat", 0).0, "wasm1,sign-extension,tail-call\n");
    folder.run("validate a.wat --features wasm1,sign-extension,tail-call", 0);
    let (out, _) = folder.run("validate a.wat --features wasm1", 1);
    assert!(out.contains("i32.extend8_s requires the sign-extension feature (Wasm 2.0)"), "{out}");
}

#[test]
fn compare_marks_the_engine_that_diverges() {
    let folder = Folder::with_old_wasmparser("").with("a.wat", DEAD_TEE).with("b.wat", "(module)");
    let line = folder.json("compare a.wat --oracles wasmparser,old", 1);
    assert_eq!(
        (&line["oracles"]["old"]["diverges"], &line["oracles"]["wasmparser"]["diverges"]),
        (&json!(true), &json!(false))
    );
    let (out, _) = folder.run("compare a.wat --oracles all", 1);
    assert!(out.contains("accept (diverges)") && out.contains("rule type-mismatch"), "{out}");
    folder.run("compare b.wat", 0);
}

#[test]
fn generate_repeats_itself_for_a_seed_and_keeps_to_the_features() {
    let folder = Folder::new();
    for (name, seed) in [("a", 1), ("b", 1), ("c", 2)] {
        folder
            .run(&format!("generate -o {name} --cases 130 --seed {seed} --generators smith,laws --features wasm2"), 0);
    }
    let files = folder.files("a");
    assert_eq!(files.len(), 130);
    assert!(files == folder.files("b") && files != folder.files("c"));
    let names: Vec<String> = files.iter().map(|(name, _)| format!("a/{name}")).collect();
    folder.run(&format!("validate --features wasm2 {}", names.join(" ")), 0);
}

#[test]
fn mutate_edits_the_users_own_modules() {
    let folder = Folder::new().with("mine.wat", r#"(module (memory (export "a name of my own") 1))"#);
    folder.run("generate -o out --cases 200 --seed 1 --generators mutate --inputs mine.wat", 0);
    let is_mine = |(_, bytes): &&(String, Vec<u8>)| bytes.windows(9).any(|window| window == b"of my own");
    assert!(folder.files("out").iter().filter(is_mine).count() > 80);
}

#[test]
fn different_inputs_with_one_cause_reduce_to_one_module() {
    let inputs = [
        DEAD_TEE,
        r#"(module (import "a" "b" (func (param i32))) (memory 1) (data (i32.const 0) "text")
             (func (export "f") (local i64 f32 f64)
               block loop i32.const 1 call 0 br 1 local.tee 2 i32.clz drop end end))"#,
        "(module (type $s (struct (field (mut f32)))) (global (mut i32) (i32.const 0))
           (func (result i32) global.get 0) (func (param (ref $s) externref) return local.tee 1 struct.set $s 0))",
    ];
    for input in inputs {
        let folder = Folder::with_old_wasmparser("").with("a.wat", input);
        folder.run("reduce a.wat --oracles old -o out.wasm", 0);
        let reduced = std::fs::read(folder.path("out.wasm")).unwrap();
        assert_eq!(reduced, wat::parse_str(DEAD_TEE).unwrap(), "{}", wasmprinter::print_bytes(&reduced).unwrap());
    }
}

#[test]
fn reduce_keeps_what_a_command_tests() {
    let input = r#"(module (memory 1) (data (i32.const 0) "hay") (func (export "needle") (result i32) i32.const 7))"#;
    let folder = Folder::new().with("a.wat", input);
    folder.run("reduce a.wat -o out.wasm -- /bin/grep -q needle", 0);
    let reduced = std::fs::read(folder.path("out.wasm")).unwrap();
    assert!(reduced.windows(6).any(|window| window == b"needle") && reduced.len() <= 24, "{reduced:?}");
    folder.run("reduce a.wat -- /bin/grep -q thread {}", 2);
    assert!(folder.run("reduce a.wat -- /bin/echo", 0).1.contains("even on an empty file"));
}

#[test]
fn the_checklist_is_the_same_under_any_seed() {
    let folder = Folder::new();
    for seed in [1, 2] {
        folder.run(&format!("generate -o {seed} --cases 200 --seed {seed} --generators checklist --features wasm1"), 0);
    }
    assert_eq!(folder.files("1").len(), 200);
    assert!(folder.files("1") == folder.files("2"));
}

#[test]
fn a_malformed_module_is_reduced_too() {
    let module = wat::parse_str("(module (memory 1) (func (export \"f\") (result i32) i32.const 7))").unwrap();
    let at = module.windows(5).position(|window| window == [5, 3, 1, 0, 1]).unwrap();
    let padded = [&module[..at], &[5, 8, 1, 0, 0x81, 0x80, 0x80, 0x80, 0x80, 0], &module[at + 5..]].concat();
    let folder = Folder::new().with("a.wasm", padded);
    let (case, _) = folder.run("reduce a.wasm --features wasm2", 0);
    assert!(case.contains("diverges = { wasmtime = \"accept\" }") && case.contains("assert_malformed"), "{case}");
    folder.run("reduce a.wasm --features wasm2 -o out.wasm", 0);
    assert_eq!(std::fs::read(folder.path("out.wasm")).unwrap(), b"\0asm\x01\0\0\0\x05\x08\x01\0\x80\x80\x80\x80\x80\0");
}

#[test]
fn spirv_is_known_by_its_magic_number() {
    // OpMemoryModel Logical GLSL450, with no capability declared.
    let words: [u32; 8] = [0x0723_0203, 0x0001_0000, 0, 1, 0, 0x0003_000e, 0, 1];
    let folder = Folder::new().with("shader", words.map(u32::to_le_bytes).concat());
    let (out, _) = folder.run("validate shader", 1);
    assert!(out.contains("Shader") && out.contains("not full SPIR-V validation"), "{out}");
    assert!(folder.run("features shader", 0).0.contains("Shader"));
    assert_eq!(folder.json("validate shader --limit id-bound=0", 1)["verdict"], "over-limit");
}

#[test]
fn asking_no_oracle_or_about_no_module_is_no_pass() {
    let folder = Folder::new()
        .with("a.wast", "(module)")
        .with("none.wast", "(assert_return (invoke \"f\"))")
        .with("cut.wast", ";;! format = 1\n;")
        .with("late.wast", "(; licence ;)\n;;! format = 1\n(module)")
        .with("upper.wast", ";;! format = 1\n;;! diverges.V8 = 'accept'\n(module)")
        .with("a.spvasm", "OpNop")
        .with("latin1.wat", b"(module) ;; caf\xe9")
        .with("component.wat", "(component)");
    for (line, cause) in [
        ("replay a.wast --oracles=", "names no oracle"),
        ("replay a.spvasm --oracles wasmparser", "none of the oracles"),
        ("compare a.spvasm --oracles wasmparser", "none of the oracles"),
        ("replay none.wast", "no module"),
        ("replay cut.wast", "cut.wast: line 2"),
        ("replay late.wast", "may come before it"),
        ("replay upper.wast", "lower case"),
        ("validate latin1.wat", "not UTF-8"),
        ("validate component.wat", "this is a component"),
    ] {
        let (_, errors) = folder.run(line, 2);
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
#[cfg(unix)]
fn links_are_followed_and_kept() {
    let folder = Folder::with_old_wasmparser("").with("tee.wat", DEAD_TEE).with("real.wast", "");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("real.wast", "link.wast");
    folder.run("reduce tee.wat --oracles old -o link.wast", 0);
    assert!(folder.path("link.wast").is_symlink());
    let case = std::fs::read_to_string(folder.path("real.wast")).unwrap();
    assert_eq!(folder.run("reduce tee.wat --oracles old -o -", 0).0, case);

    ["corpus", "elsewhere"].iter().for_each(|name| std::fs::create_dir(folder.path(name)).unwrap());
    std::fs::write(folder.path("elsewhere/a.wast"), case).unwrap();
    link("../elsewhere", "corpus/linked");
    link("nothing", "corpus/.#lock.wast");
    assert_eq!(folder.json("replay", 0)["modules"], 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_log_changes_no_exit_status() {
    let folder = Folder::new();
    for (line, status) in [("validate absent.wasm", 2), ("generate -o out --cases 1", 0)] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(folder.command(line).stderr(full).status().unwrap().code(), Some(status));
    }
}

#[test]
fn compare_takes_limits_and_shows_the_verdicts_that_are_no_evidence() {
    let folder = Folder::new().with("a.wat", "(module (func (local i32 i64)))");
    assert_eq!(folder.json("compare a.wat --limit locals=2", 0)["oracles"]["wasmparser"]["verdict"], "accept");
    let line = folder.json("compare a.wat --limit locals=1", 1);
    let (ours, theirs) = (&line["verdict"], &line["oracles"]["wasmparser"]);
    assert_eq!((ours, &theirs["disregarded"]["verdict"]), (&json!("over-limit"), &json!("accept")));
    assert_eq!((&theirs["verdict"], &theirs["diverges"]), (&json!("abstain"), &json!(false)));
    assert!(folder.run("compare a.wat --limit locals=1", 1).0.contains("accept (not counted)"));
}
