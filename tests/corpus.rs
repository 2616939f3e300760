//! Each case of `corpus/` as a test of its own.

use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

fn main() -> ExitCode {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let walk = WalkDir::new(&corpus).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let cases = visible.filter_map(Result::ok).map(|entry| entry.into_path()).filter(|path| is_case(path));
    let trial = |path: std::path::PathBuf| {
        Trial::test(path.strip_prefix(&corpus).unwrap().display().to_string(), move || replay(&path))
    };
    libtest_mimic::run(&Arguments::from_args(), cases.map(trial).collect()).exit_code()
}

fn is_case(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["wast", "spvasm"].iter().any(|&case| extension.eq_ignore_ascii_case(case)))
}

fn replay(case: &Path) -> Result<(), Failed> {
    let output = Command::new(env!("CARGO_BIN_EXE_wasm-verdict")).arg("replay").arg(case).output()?;
    // Here a verdict that has changed is a regression, whichever release wrote the case.
    if output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("--update migrates it") {
        return Ok(());
    }
    Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}
