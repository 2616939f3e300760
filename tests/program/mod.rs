//! Runs the program in a folder of its own, where it finds no installed engine. Each test file uses a part of this.
#![allow(dead_code)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const OLD_WASMPARSER: &str = "old";

/// `cargo test` builds all examples, among them the tests' workers.
pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_wasm-verdict")).with_file_name("examples").join(name)
}

fn scripted(name: &str, faults: &[&str]) -> String {
    let worker = example("scripted_worker");
    let words = toml::Value::from([&[worker.to_str().unwrap()], faults].concat());
    // Only an engine that hangs needs a short timeout, which a large module may pass on a slow machine.
    let timeout =
        if faults.iter().any(|fault| fault.starts_with("sleep") || fault.starts_with("spin")) { 2 } else { 60 };
    format!("[oracle.{name}]\nworker = {words}\ntimeout = {timeout}\n")
}

pub fn signatures(summary: &Value) -> Vec<&str> {
    summary["findings"].as_array().unwrap().iter().map(|finding| finding["signature"].as_str().unwrap()).collect()
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// With wasmparser 0.120.0 configured as an oracle.
    pub fn with_old_wasmparser(more_configuration: &str) -> Folder {
        let worker = example("old_wasmparser_worker");
        let table = format!("[oracle.{OLD_WASMPARSER}]\nworker = [{worker:?}]\nfeatures = 'wasm3,threads'\n");
        Folder::new().with("wasm-verdict.toml", table + more_configuration)
    }

    /// With the oracle `mine`, which has these faults of `workers/scripted.rs`.
    pub fn with_faults(self, faults: &[&str]) -> Folder {
        self.with("wasm-verdict.toml", scripted("mine", faults))
    }

    /// The same, and the oracle `base` with faults of its own.
    pub fn with_faults_and_baseline(self, faults: &[&str], of_baseline: &[&str]) -> Folder {
        self.with("wasm-verdict.toml", scripted("mine", faults) + &scripted("base", of_baseline))
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-verdict"));
        command.current_dir(&self.0).env("PATH", "").env("WASM_VERDICT_ENGINES", self.0.path()).args(line.split(' '));
        command
    }

    /// Checks the exit status, and returns standard output and standard error.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{out}{errors}");
        (out, errors)
    }

    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), status).0).unwrap()
    }

    /// The names and contents of the files in a folder, but for hidden ones, in order.
    pub fn files(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let names =
            fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut files: Vec<_> = names
            .filter(|name| !name.starts_with('.'))
            .map(|name| (name.clone(), fs::read(self.path(folder).join(name)).unwrap()))
            .collect();
        files.sort();
        files
    }
}
