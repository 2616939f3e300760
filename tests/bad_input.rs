//! A bad entry, file or directive is named, and the rest is used.
#![cfg(all(feature = "pipeline", unix))]

mod program;

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::json;

use self::program::Folder;

const CASE: &str = ";;! format = 1\n;;! signature = \"v8/reject/mine\"\n(module (memory (export \"of my own\") 1))";
const BAD_ENTRIES: [&str; 6] = ["dangling.wast", "dangling-folder", "loop", "self.wast", "pipe.wast", "z.wast.gz"];

fn with_bad_entries() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("corpus")).unwrap();
    for (target, link) in ["nothing", "nothing", ".", "self.wast"].into_iter().zip(BAD_ENTRIES) {
        symlink(target, folder.path("corpus").join(link)).unwrap();
    }
    assert!(Command::new("mkfifo").arg(folder.path("corpus/pipe.wast")).status().unwrap().success());
    folder.with("corpus/z.wast.gz", b"\x1f\x8b\x08\0")
}

#[test]
fn every_command_names_a_bad_entry_and_uses_the_rest() {
    let folder = with_bad_entries().with("corpus/good.wast", CASE);
    for (line, status) in [
        ("replay", 2),
        ("report -o r.md", 0),
        ("fuzz --cases 1 --seed 1 --generators smith --oracles wasmparser", 0),
        ("generate -o out --cases 50 --seed 1 --generators mutate --inputs corpus", 0),
    ] {
        let (out, errors) = folder.run(line, status);
        BAD_ENTRIES.iter().for_each(|name| assert!(errors.contains(&format!("corpus/{name}: ")), "{line}: {errors}"));
        assert!(line != "replay" || out.contains("wasmparser: judged 1"), "{out}");
    }
    assert!(fs::read_to_string(folder.path("r.md")).unwrap().contains("| v8 | mine |"));
    assert!(folder.files("out").iter().any(|(_, bytes)| bytes.windows(9).any(|window| window == b"of my own")));
}

#[test]
fn a_corpus_that_cannot_be_read_leaves_the_page_alone() {
    let folder = with_bad_entries().with("report.html", "yesterday's");
    assert!(folder.run("report", 2).1.contains("dangling.wast"));
    assert_eq!(fs::read(folder.path("report.html")).unwrap(), b"yesterday's");
    folder.run("generate -o out --inputs corpus", 2);
}

#[test]
fn a_bad_directive_costs_no_other() {
    let script = r#"(module)
(component (core module))
(assert_return (invoke "f" (u32.const 1)))
(module (func i32.ad))
(module (func call $nobody))
(asert_invalid (module) "")
(module (data "\q"))
(assert_invalid (module (func drop) "")
(assert_invalid (module (func drop)) "")
stray )
(module (memory 1))"#;
    let folder = Folder::new().with("a.wast", script);
    let (out, errors) = folder.run("replay a.wast", 2);
    assert!(
        out.contains("3 modules in 1 file, 0 failures") && out.contains("1 module of the component-model"),
        "{out}"
    );
    let lines: Vec<_> =
        errors.lines().filter_map(|line| line.split_once("line ")?.1.split_once(',')).map(|at| at.0).collect();
    assert_eq!(lines, ["4", "5", "6", "7", "8", "10"], "{errors}");
    let (_, warnings) = folder.run("generate -o out --cases 1 --generators mutate --inputs a.wast", 0);
    assert!(warnings.contains("line 2: this is a component") && warnings.contains("line 4, column 15"), "{warnings}");

    let folder = folder.with("b.wast", "(component)\n(module)");
    assert_eq!(folder.json("replay b.wast", 0)["files"][0]["skipped_proposals"], json!({"component-model": 1}));
}

#[test]
fn a_file_that_only_stands_for_a_module_is_refused_as_what_it_is() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (contents, what) in [
        (b"\x1f\x8b\x08\0\0\0\0\0".to_vec(), "gzip"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 8\n".to_vec(), "Git LFS"),
        (utf16("\u{feff}(module)", u16::to_le_bytes), "UTF-16"),
        (utf16("\u{feff}(module)", u16::to_be_bytes), "UTF-16"),
        (utf16("\r\n;; é\n(module)", u16::to_le_bytes), "UTF-16"),
        (utf16("OpNop", u16::to_be_bytes), "UTF-16"),
    ] {
        for name in ["a.wasm", "a.wat", "a.wast", "a.spv", "a"] {
            let folder = Folder::new().with(name, &contents);
            for command in ["validate", "features", "compare", "reduce", "replay", "generate -o out --inputs"] {
                let (_, errors) = folder.run(&format!("{command} {name}"), 2);
                assert!(errors.contains("seems to be") && errors.contains(what), "{command} {name}: {errors}");
            }
        }
    }
    // A damaged magic number is still a module's.
    assert_eq!(Folder::new().with("a.wasm", b"\0a\0m\x01\0\0\0").json("validate a.wasm", 1)["rule"], "magic");
}
