//! `artifact`, also on inputs that hang or kill the process that judges them.
#![cfg(all(feature = "pipeline", unix))]

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// The header, and an empty custom section named MARK.
const MARKED: &[u8] = b"\0asm\x01\0\0\0\0\x05\x04MARK";

struct Project(TempDir);

impl Project {
    /// With an oracle `odd`, which is right but for what it does `on_mark`.
    fn new(on_mark: &str) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        let program = env!("CARGO_BIN_EXE_wasm-verdict");
        let script = format!("if grep -q MARK \"$1\"; then {on_mark}; fi\nexec '{program}' validate \"$1\"\n");
        project.write("odd.sh", script.as_bytes());
        project.write("wasm-verdict.toml", b"[oracle.odd]\ncommand = [\"sh\", \"odd.sh\", \"{}\"]\ntimeout = 600\n");
        project
    }

    fn write(&self, name: &str, contents: &[u8]) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    /// Checks the exit status, and gives all that was printed.
    #[track_caller]
    fn artifact(&self, args: &[&str], status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
        let output = command.current_dir(&self.0).arg("artifact").args(args).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }

    fn files(&self, folder: &str, extension: &str) -> Vec<Vec<u8>> {
        let paths = fs::read_dir(self.0.path().join(folder)).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| path.extension().is_some_and(|actual| actual == extension));
        paths.map(|path| fs::read(path).unwrap()).collect()
    }

    #[track_caller]
    fn only_case(&self) -> String {
        let [case] = self.files("corpus", "wast").try_into().expect("one case");
        String::from_utf8(case).unwrap()
    }
}

#[test]
fn a_divergence_is_reduced_and_then_known() {
    let project = Project::new("exit 1");
    project.write("crash-1", &[MARKED, b"\0\x08\x07padding"].concat());
    project.artifact(&["crash-1", "--oracles", "odd"], 1);
    let printed = project.artifact(&["crash-1", "--oracles", "odd"], 0);
    assert!(printed.contains("known: odd/reject/"), "{printed}");
    project.artifact(&["crash-1", "--oracles", "odd", "-o", "out"], 0);
    assert_eq!(project.files("out", "wast").len(), 1);
    let case = project.only_case();
    assert!(case.contains("odd = \"reject\"") && !case.contains("padding") && !case.contains("\\70\\61"), "{case}");
}

#[test]
fn a_generators_input_gives_its_modules() {
    let (project, name) = (Project::new(":"), "clusterfuzz-testcase-minimized-spirv-4711");
    project.write(name, b"any choices");
    let printed = project.artifact(&[name, "-o", "out"], 0);
    let modules = project.files("out", "spv");
    assert!(!modules.is_empty() && printed.contains(&format!(": {} module", modules.len())), "{printed}");
}

#[test]
fn a_hard_crash_is_an_open_case() {
    let project = Project::new("kill -KILL $PPID");
    project.write("crash-1", MARKED);
    project.artifact(&["crash-1", "--oracles", "odd"], 1);
    let case = project.only_case();
    assert!(case.contains("status = \"open\"") && case.contains("odd = \"crash\""), "{case}");
}

#[test]
fn a_crash_that_does_not_repeat_is_no_finding() {
    let project = Project::new("mkdir once && kill -KILL $PPID");
    project.write("crash-1", MARKED);
    assert!(project.artifact(&["crash-1", "--oracles", "odd"], 0).contains("nothing diverges"));
    assert!(project.0.path().join("once").exists());
}

#[test]
fn a_hang_is_an_open_case() {
    let project = Project::new("exec sleep 600");
    project.write("timeout-1", MARKED);
    project.artifact(&["timeout-1", "--oracles", "odd", "--timeout", "1s"], 1);
    let case = project.only_case();
    assert!(case.contains("status = \"open\"") && case.contains("odd = \"timeout\""), "{case}");
}

#[test]
fn a_bad_file_is_named_and_the_others_are_examined() {
    let project = Project::new(":");
    project.write("crash-1", b"choices");
    project.write("crash-2", MARKED);
    let printed = project.artifact(&["missing", "crash-1", "crash-2"], 2);
    for part in ["cannot examine missing", "name that with --target", "crash-2: 2 modules of bytes"] {
        assert!(printed.contains(part), "{printed}");
    }
}
