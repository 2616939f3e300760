use std::collections::BTreeMap;

use super::*;
use crate::format::spirv_val::{SPECIAL_CASES, cause, same_refusal};
use crate::interrupt::Interrupt;
use crate::spirv::tests::{check_case, generated};
use crate::spirv::{Coverage, Limits, text};

const NO_SHADER: &str = "line 2: Operand 2 of MemoryModel requires one of these capabilities: Shader";

fn our_error(source: &str) -> spirv::Error {
    spirv::check(&text::assemble(source).unwrap(), TargetEnv::Universal, &Limits::default()).unwrap_err()
}

#[test]
fn only_a_complaint_under_our_rules_is_a_rejection() {
    assert_eq!(refusal(NO_SHADER), Verdict::Reject(NO_SHADER.to_owned()));
    for look_alike in [
        "line 3: SPV_EXT_mesh_shader extension requires SPIR-V version 1.4 or later.",
        "line 9: Number of image operand ids doesn't correspond to the bit mask",
        "line 9: Result <id> from OpSampledImage instruction must not appear as operand for OpPhi",
    ] {
        assert_eq!(refusal(look_alike).word(), "abstain", "{look_alike}");
    }
}

#[test]
fn refusals_must_match_in_rule_and_instruction() {
    let same = our_error("OpNop\nOpMemoryModel Logical GLSL450");
    let (earlier, other_rule, later) =
        (our_error("OpKill"), our_error("OpNop\nOpKill"), our_error("OpNop\nOpNop\nOpKill"));
    assert!(same_refusal(&same, NO_SHADER));
    assert!(!same_refusal(&other_rule, NO_SHADER));
    assert!(!same_refusal(&our_error("OpMemoryModel Logical GLSL450"), NO_SHADER));

    assert_eq!(cause(Some(&earlier), NO_SHADER), "only wasm-verdict refuses: opcode-capability");
    assert_eq!(cause(Some(&earlier), ""), "only wasm-verdict refuses: opcode-capability");
    assert_eq!(cause(Some(&later), NO_SHADER), "only spirv-val refuses: operand-capability");
    let too_new = our_error("; Version: 1.0\nOpCapability GroupNonUniformBallot");
    let lacking = "line 1: Operand 1 of Capability requires one of these capabilities: GroupNonUniform";
    assert_eq!(cause(Some(&too_new), lacking), "only spirv-val refuses: operand-capability");
    assert_eq!(cause(None, NO_SHADER), "only spirv-val refuses: operand-capability");
    let special = lacking.replace("of Capability", "of SpecConstantCapabilitiesINTEL");
    assert_eq!(cause(None, &special), "only spirv-val refuses: operand-capability of a capability");
}

/// Judges four modules with a stand-in that runs `script` on the third, which it knows as `$f`.
#[cfg(unix)]
fn with_stand_in(script: &str, timeout_ms: u64) -> Vec<&'static str> {
    let script = format!(r#"for f in "$3"/*; do if grep -q MARK "$f"; then {script}; fi; done"#);
    let mut launch = Launch::new("/bin/sh".into(), &OracleConfig::default()).args(["-c", &script, "sh"]);
    launch.timeout = std::time::Duration::from_millis(timeout_ms);
    let modules = ["", "", "OpExtension \"MARK\"", ""].map(|source| text::assemble(source).unwrap());
    let inputs = modules.each_ref().map(|bytes| Input { bytes, dialect: Dialect::Spirv(TargetEnv::Universal) });
    let refusals = Refusals::new(NO_KNOWN_LIMIT, &OracleConfig::default());
    let start = supervise(launch.timeout, Duration::ZERO, refusals, move || SpirvVal(launch.clone()));
    start().unwrap().judge_batch(&inputs).iter().map(Verdict::word).collect()
}

#[cfg(unix)]
#[test]
fn trouble_is_pinned_on_its_module_and_never_read_as_acceptance() {
    let complain = r#"echo "error: $f:1: OpMemoryModel should only be provided once." >&2"#;
    for (script, timeout_ms, expected) in [
        (format!("{complain}; exit 1"), 60_000, "reject"),
        (format!("{complain}; yes | head -n 100000 >&2; exit 1"), 60_000, "reject"),
        (format!("{complain}; kill -s KILL $$"), 60_000, "crash"),
        ("exit 1".to_owned(), 60_000, "crash"),
        ("sleep 600".to_owned(), 1500, "timeout"),
    ] {
        assert_eq!(with_stand_in(&script, timeout_ms), ["accept", "accept", expected, "accept"], "{script}");
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn real_spirv_val_agrees_on_generated_cases() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let cases = generated(number("SPIRV_SEED", 3) as u64, number("SPIRV_CASES", 8000));
    let inputs: Vec<_> = cases.iter().map(|case| Input { bytes: &case.bytes, dialect: case.dialect }).collect();
    let verdicts = (load("spirv-val", &OracleConfig::default()).unwrap().start)().unwrap().judge_batch(&inputs);

    let (mut coverage, mut answers, mut divergences) = (Coverage::default(), BTreeMap::new(), BTreeMap::new());
    for (case, theirs) in cases.iter().zip(verdicts) {
        *answers.entry(theirs.word()).or_insert(0) += 1;
        let ours = check_case(case);
        let agrees = match (&ours, &theirs) {
            (_, Verdict::Abstain(_)) => continue,
            (Err(error), Verdict::Reject(message)) => same_refusal(error, message),
            _ => ours.is_ok() && theirs == Verdict::Accept,
        };
        if agrees {
            coverage.record(&case.bytes, ours.as_ref().err());
        } else if !is_known_fault(&theirs) {
            let cause = cause(ours.as_ref().err(), theirs.message());
            divergences
                .entry(cause)
                .or_insert_with(|| format!("{ours:?}\n{theirs:?}\n{}", text::disassemble(&case.bytes)));
        }
    }
    let summary = coverage.summary();
    println!("{answers:?}\n{}", serde_json::to_string(&summary).unwrap());
    assert!(divergences.is_empty(), "{}", divergences.into_values().collect::<Vec<_>>().join("\n"));
    assert!(answers["accept"] + answers["reject"] >= cases.len() * 8 / 10, "{answers:?}");
    assert!(answers["accept"] >= cases.len() / 50, "{answers:?}");
    assert!(summary.opcodes.judged >= summary.opcodes.total / 2);
}

#[test]
#[ignore = "needs spirv-as"]
fn real_spirv_as_reads_our_text_as_the_same_instructions() {
    let validator = locate::installed("spirv-val").unwrap().canonicalize().unwrap();
    let output = tempfile::NamedTempFile::new().unwrap();
    let assembler = Launch::new(validator.with_file_name("spirv-as"), &OracleConfig::default());
    let assembler = assembler.args(["--preserve-numeric-ids", "-", "-o"]).args([output.path()]);
    let mut compared = 0;
    for case in generated(6, 1500).into_iter().filter(|case| case.known_valid == Some(true)) {
        let source = text::disassemble(&case.bytes);
        // It refuses some of the probes, which are ill-typed, and writes only one byte order.
        if !source.contains("Endian")
            && assembler
                .run(source.as_bytes(), Wait::new(assembler.timeout, &Interrupt::default()))
                .unwrap()
                .status
                .success()
        {
            assert!(fs::read(output.path()).unwrap()[20..] == case.bytes[20..], "{source}");
            compared += 1;
        }
    }
    assert!(compared > 50, "{compared}");
}

/// The faults of spirv-val that docs/findings.md lists.
fn is_known_fault(theirs: &Verdict) -> bool {
    crate::engines::refusal::look_up(SPECIAL_CASES, theirs.message()).is_some()
}
