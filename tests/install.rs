//! `install`, with shell scripts in place of the package managers.
#![cfg(all(unix, feature = "pipeline"))]

mod program;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use program::Folder;

/// It notes its arguments, and leaves a program that starts.
const MICROMAMBA: &str = r#"#!/bin/sh
echo "$@" >> calls
mkdir -p wabt/bin && printf '#!/bin/sh\necho 1.0.40' > wabt/bin/wasm-validate && chmod +x wabt/bin/wasm-validate"#;

/// Runs `install` with only `micromamba` and the tools of the shell on the PATH, and returns its standard error.
fn install(folder: &Folder, micromamba: &str, engines: &str, status: i32) -> String {
    let tools = tempfile::tempdir().unwrap();
    fs::write(tools.path().join("micromamba"), micromamba).unwrap();
    fs::set_permissions(tools.path().join("micromamba"), fs::Permissions::from_mode(0o755)).unwrap();
    for tool in ["rm", "mkdir", "chmod"] {
        std::os::unix::fs::symlink(which::which(tool).unwrap(), tools.path().join(tool)).unwrap();
    }
    let output = folder.command(&format!("install {engines}")).env("PATH", tools.path()).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{errors}");
    errors
}

#[test]
fn an_engine_is_installed_once_at_its_pinned_version() {
    let folder = Folder::new();
    assert!(install(&folder, MICROMAMBA, "WABT", 0).contains("[1/1] wabt"));
    assert!(install(&folder, MICROMAMBA, "wabt", 0).contains("installed already"));
    let calls = fs::read_to_string(folder.path("calls")).unwrap();
    assert!(calls.lines().count() == 1 && calls.contains("wabt=1.0.40"), "{calls}");
    assert!(folder.path("bin/wasm-validate").is_file());
}

#[test]
fn a_missing_tool_is_named_and_the_other_engines_are_still_installed() {
    let folder = Folder::new();
    let errors = install(&folder, MICROMAMBA, "jsc wabt", 2);
    assert!(errors.contains("it needs npm") && errors.contains("could not install jsc\n"), "{errors}");
    assert!(folder.path("bin/wasm-validate").is_file());
}

#[test]
fn a_failed_command_a_broken_program_and_an_unknown_name_are_errors() {
    assert!(install(&Folder::new(), "#!/bin/sh\nexit 3", "wabt", 2).contains("failed with exit status: 3"));
    assert!(install(&Folder::new(), "#!/bin/sh\n", "wabt", 2).contains("does not start"));
    assert!(install(&Folder::new(), MICROMAMBA, "wabt v9", 2).contains("unknown engine \"v9\""));
}
