use std::fs;

use super::*;
use crate::format::Dialect;
use crate::spirv::{self, TargetEnv};
use crate::wasm::{Features, Validator};

const DEAD_NEG: &str = "(module (func (result f64) unreachable ref.as_non_null f64.neg))";
const HOSTILE: &str = "a\"b\\\r(module)\n;;! status = \"fixed\" ;) '''\u{202e}\u{2066}\u{1b}[0m\u{7f}\u{85}\0é😀";

fn record(module: Vec<u8>, assertion: Assertion) -> Record {
    let said = RecordedVerdict { version: "14.6".into(), verdict: "accept".into(), message: "".into() };
    let header = Header {
        signature: "v8/accept/dead/result-of:ref.as_non_null".into(),
        diverges: [("v8".into(), "accept".into())].into(),
        oracles: [("v8".into(), said)].into(),
        rule: Some("type-mismatch".into()),
        generator: Some("sweep".into()),
        seed: Some(7),
        ..Header::default()
    };
    Record { module, dialect: Dialect::Wasm(Features::WASM3), assertion, outcome: None, header }
}

fn sample() -> Record {
    record(wat::parse_str(DEAD_NEG).unwrap(), Assertion::Invalid("type mismatch".into()))
}

#[track_caller]
fn round_trip(record: &Record) -> String {
    let text = record.to_text();
    assert_eq!(Record::parse(&text).unwrap().as_ref(), Some(record), "{text}");
    text
}

#[test]
fn a_case_reads_as_one_written_by_hand() {
    let expected = r#";;! format = 1
;;! features = "wasm3"
;;! status = "confirmed"
;;! signature = "v8/accept/dead/result-of:ref.as_non_null"
;;! diverges = { v8 = "accept" }
;;! rule = "type-mismatch"
;;! generator = "sweep"
;;! seed = 7
;;! oracles.v8 = { version = "14.6", verdict = "accept" }
(assert_invalid
  (module
    (func (result f64)
      unreachable
      ref.as_non_null
      f64.neg))
  "type mismatch")
"#;
    assert_eq!(round_trip(&sample()), expected);
    let windows = format!("\u{feff};; Mine.\n\n{expected}").replace('\n', "\r\n");
    assert_eq!(Record::parse(&windows).unwrap(), Some(sample()));
}

#[test]
fn foreign_text_stays_in_its_string() {
    let mut module =
        wat::parse_str(r#"(module (func (@name "\0d\u{202e}") (export "\0a(;0;) ;; \u{2066}")))"#).unwrap();
    // A custom section with a padded size, so that the text is in a comment.
    module.extend([0, 0x81, 0, 0]);
    let text = || HOSTILE.to_owned();
    let header = Header {
        signature: text(),
        nearest: Some(text()),
        diverges: [(text(), "crash".into())].into(),
        oracles: [(text(), RecordedVerdict { version: text(), verdict: "crash".into(), message: text() })].into(),
        note: Some(text()),
        summary: Some(text()),
        stderr: Some(format!("\n  {HOSTILE}\n\n\"\"\"\\\nformat = 2\"")),
        seed: Some(u64::MAX),
        ..sample().header
    };
    let text = round_trip(&Record { header, ..record(module, Assertion::Malformed(text())) });
    let strict = wast::parser::ParseBuffer::new(&text).unwrap();
    assert_eq!(wast::parser::parse::<wast::Wast<'_>>(&strict).unwrap().directives.len(), 1);
    assert!(text.contains(";;   (export"), "{text}");
}

#[test]
fn standard_error_has_a_line_for_each_of_its_own() {
    let text = round_trip(&Record {
        header: Header { stderr: Some("panicked:\n  at a.rs".into()), ..sample().header },
        ..sample()
    });
    assert!(text.contains(";;! stderr = \"\"\"\n;;! panicked:\n;;!   at a.rs\"\"\"\n"), "{text}");
}

#[test]
fn a_key_that_was_once_free_may_hold_anything() {
    let text = ";;! format = 1\n;;! severity = \"high\"\n;;! summary = 3\n;;! upstream.bug = 7\n(module)";
    assert_eq!(Record::parse(text).unwrap().unwrap().severity, None);
}

#[test]
fn any_bytes_come_back() {
    let source = r#"(module (type (struct (field i8))) (memory 1) (global f32 (f32.const nan:0x1)) (data "(;1;)")
        (func $f (param $p i32) (local i64) block local.get 0 br_if 0 end i32.const 0 call $f))"#;
    let original = wat::parse_str(source).unwrap();
    assert!(!round_trip(&record(original.clone(), Assertion::Valid)).contains("binary"));
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..=original.len() {
        round_trip(&record(original[..length].to_vec(), Assertion::Malformed("end".into())));
        for assertion in [Assertion::Valid, Assertion::Invalid("bad".into())] {
            let mut module = original.clone();
            module[rng.usize(..original.len())] = rng.u8(..);
            round_trip(&record(module, assertion));
        }
    }
}

#[test]
fn a_module_that_could_fail_to_instantiate_is_only_defined() {
    for (fields, is_definition) in [
        ("(func unreachable)", false),
        ("(func unreachable) (start 0)", true),
        (r#"(import "a" "b" (func))"#, true),
        (r#"(memory 0) (data (i32.const 1) "x")"#, true),
    ] {
        let text = round_trip(&record(wat::parse_str(fields).unwrap(), Assertion::Valid));
        assert_eq!(text.contains("(module definition"), is_definition, "{text}");
    }
}

#[test]
fn a_binary_module_is_shown_whole_with_its_odd_bytes() {
    let comment = |sections: &[u8]| comment::comment(&[b"\0asm\x01\0\0\0", sections].concat(), Features::WASM3);
    let expected = "\
;; With the usual bytes, it would read:
;; (module
;;   (type (array i32))
;;   (memory 0)
;; )
;; Odd bytes:
;;   0x000d  02: mutability 0x02, out of range; usually 00
;;   0x000e  05 83 00: memory section of size 3, with 1 byte of padding; usually 05 03
;; The fault is at 0x000d (byte 02): 0x02 is not a mutability.
;; Mutability is the byte 0 or 1.
";
    assert_eq!(comment(b"\x01\x04\x01\x5e\x7f\x02\x05\x83\0\x01\0\0"), expected);
    for (sections, part) in [
        (&b"\x0d\x01\0\x05\x01\0"[..], "memory section of size 1"),
        (b"\x05\x01\0", "0x0008  05 01 00: the memory section; the text assembles without it"),
    ] {
        assert!(comment(sections).contains(part), "{}", comment(sections));
    }
}

#[test]
fn a_spirv_case_is_assembly() {
    let module = spirv::text::assemble("OpMemoryModel Logical GLSL450").unwrap();
    let record =
        Record { dialect: Dialect::Spirv(TargetEnv::Vulkan), ..record(module, Assertion::Invalid("no".into())) };
    assert!(round_trip(&record).ends_with("OpMemoryModel Logical GLSL450\n"));
    assert_eq!(excerpt(&record.module, 20, 0)[0].text, "OpMemoryModel Logical GLSL450");
}

#[test]
fn only_a_header_with_a_format_is_ours() {
    assert_eq!(Record::parse(";;! gc = true\n(module)").unwrap(), None);
    assert_eq!(Record::parse(";;! format = 1\n(module)").unwrap().unwrap().status, Status::Confirmed);
    for (header, complaint) in [
        (";;! format = 2\n;;! status = 5", "has format 2"),
        (";;! format = 1\n;; Mine.\n;;! status = \"done\"", "line 3"),
        (";;! format = 1\n;;! features = \"smid\"", "smid"),
        (";;! format = 1\n;;! diverges = { v8 = \"yes\" }", "\"yes\""),
        (";;! format = ", "line 1"),
    ] {
        let error = Record::parse(&format!("{header}\n(module)")).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_signature_is_one_file_until_its_fault_comes_back() {
    let dir = tempfile::tempdir().unwrap();
    let store = Store::open(&dir.path().join("new/corpus")).unwrap();
    let Added::New(first) = store.add(&sample()).unwrap() else { panic!("the corpus was empty") };
    assert!(first.file_name().unwrap().to_str().unwrap().starts_with("v8-accept-dead-result-of-ref-as_non_null-"));
    assert_eq!(
        store.add(&Record { header: Header { seed: None, ..sample().header }, ..sample() }).unwrap(),
        Added::Existed(first.clone())
    );

    let fixed = Record { header: Header { status: Status::Fixed, ..sample().header }, ..sample() };
    fs::write(&first, fixed.to_text()).unwrap();
    let Added::New(second) = store.add(&sample()).unwrap() else { panic!("a fixed case hid a finding") };
    assert_eq!(store.add(&sample()).unwrap(), Added::Existed(second.clone()));
    assert_eq!(store.records().0, [(second, sample()), (first, fixed)]);
    assert_eq!(fs::read_dir(store.dir()).unwrap().count(), 2);
}

#[test]
fn of_many_writers_one_adds_the_case() {
    let dir = tempfile::tempdir().unwrap();
    let add = || matches!(Store::open(dir.path()).unwrap().add(&sample()).unwrap(), Added::New(_));
    let added = std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(add)).map(|thread| thread.join().unwrap()));
    assert_eq!(added.iter().filter(|&&is_new| is_new).count(), 1);
}

#[test]
fn a_damaged_case_is_named_and_hidden_files_are_not_cases() {
    let dir = tempfile::tempdir().unwrap();
    let store = Store::open(dir.path()).unwrap();
    fs::write(dir.path().join("whole.WAST"), sample().to_text()).unwrap();
    fs::write(dir.path().join("cut.wast"), ";;! format = 1\n(assert_invalid (mod").unwrap();
    fs::write(dir.path().join(".cut.wast"), ";;! form").unwrap();
    let (records, problems) = store.records();
    assert_eq!((records.len(), problems.len()), (1, 1));
    assert!(problems[0].to_string().contains("cut.wast"));
    assert!(Store::open(&dir.path().join("cut.wast")).unwrap_err().to_string().contains("cannot write to the corpus"));
}

#[test]
fn a_file_is_binary_text_or_a_case() {
    let dir = tempfile::tempdir().unwrap();
    let read = |name: &str, contents: &[u8]| {
        fs::write(dir.path().join(name), contents).unwrap();
        read_module(&dir.path().join(name)).map_err(|error| format!("{error:#}"))
    };
    let module = sample().module;
    assert_eq!(read("a.wat", format!("\u{feff};; x\r\n{DEAD_NEG}\r\n").as_bytes()), Ok((module.clone(), None)));
    assert_eq!(read("b.wast", sample().to_text().as_bytes()), Ok((module, Some(sample().dialect))));
    for (name, bytes) in [("c.WASM", &b"(module)"[..]), ("d.wat", b""), ("e", b"\0as"), ("f", b"\x80")] {
        assert_eq!(read(name, bytes), Ok((bytes.to_vec(), None)));
    }
    assert!(read("g.wast", b"(module) (module)").unwrap_err().contains("2 modules"));
    assert_eq!(modules_in(dir.path()).unwrap().len(), 6);
    assert!(read("h.wat", b"(module\n  (fun))").unwrap_err().contains("line 2, column 4"));
    assert!(read("i.wat", b"\xff\xfe(\0m\0").unwrap_err().contains("UTF-16"));
}

#[test]
fn the_offending_line_is_marked() {
    for (source, expected) in [
        (DEAD_NEG, ["ref.as_non_null", "f64.neg", ")"]),
        (r#"(func (result i32) nop) (data "x")"#, ["nop", ")", r#"(data (;0;) "x")"#]),
    ] {
        let module = wat::parse_str(source).unwrap();
        let offset = Validator::new(Features::WASM3).validate(&module).unwrap_err().offset();
        let lines = excerpt(&module, offset, 1);
        assert_eq!(lines.iter().map(|line| line.text.trim()).collect::<Vec<_>>(), expected);
        assert_eq!(lines.iter().map(|line| line.marked).collect::<Vec<_>>(), [false, true, false]);
        let marked: Vec<_> = listing(&module, Some(offset)).into_iter().filter(|line| line.marked).collect();
        assert_eq!(marked, lines[1..2]);
    }
}

#[test]
fn a_fault_that_does_not_print_marks_no_line() {
    let mut module = sample().module;
    let offset = module.len() - 2;
    module[offset] = 0xff;
    assert_eq!(excerpt(&module, offset, 2), []);
}

#[test]
fn text_is_in_proportion_to_the_module_that_only_counts_its_locals() {
    let (mut module, body) = (wat::parse_str("(module (type (func)))").unwrap(), [6, 1, 0xd0, 0x86, 0x03, 0x7f, 0x0b]);
    module.extend([3, 101, 100].into_iter().chain([0; 100]));
    module.extend([10, 0xbd, 0x05, 100].into_iter().chain(body.repeat(100)));
    let text: usize = listing(&module, None).iter().map(|line| line.text.len()).sum();
    assert!((500_000..2_000_000).contains(&text), "{text}");
    let longest = excerpt(&module, module.len() - 694, 1).iter().map(|line| line.text.len()).max();
    assert!(matches!(longest, Some(4000..5000)), "{longest:?}");
    assert_eq!(excerpt(&module, module.len() - 1, 1), []);
}
