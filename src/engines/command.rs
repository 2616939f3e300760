//! An oracle that is one process for each module: exit status 0 accepts, 1 rejects, anything else is a crash.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tempfile::TempPath;

use super::fault::Fault;
use super::launch::{Finished, Launch, Wait};
use super::refusal::Refusals;
use super::supervisor::{Limit, Transport, supervise};
use super::{crash, message};
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, Hosting, INVALID, Input, Start, VALID, Verdict};

/// Stands for the module's file in an argument. Without one, the module is the standard input.
pub(super) const FILE: &str = "{}";

struct Command {
    launch: Launch,
    file: ModuleFile,
    /// The kinds of exception with which it rejects plainly wrong modules, as a script that catches nothing does.
    rejects_with: Vec<String>,
}

/// Checks that `launch` is a working Wasm validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, refusals: Refusals) -> Result<Arc<Start>> {
    let mut command = Command { launch, file: ModuleFile::new("wasm"), rejects_with: Vec::new() };
    let mut usual = Duration::ZERO;
    let never = Interrupt::default();
    let patience = command.launch.timeout_to_start();
    let mut answer = |module| {
        let started = Instant::now();
        let finished = run(&command.launch, module, &mut command.file, Wait::new(patience, &never));
        usual = started.elapsed();
        let rejection = finished.as_ref().ok().filter(|finished| module != VALID && finished.status.code() == Some(1));
        let report = rejection.and_then(|it| crash::read(&it.stderr));
        command.rejects_with.extend(report.filter(crash::Report::is_exception).map(|report| report.kind));
        finished.and_then(|finished| command.verdict(finished)).unwrap_or_else(|fault| fault.answer(0).verdict)
    };
    let on_valid = answer(VALID);
    if on_valid != Verdict::Accept {
        let advice = if wants_file(&command.launch) {
            "it must read the binary format from the file that {} stands for, and exit with 0 without running it"
        } else {
            "the module is on its standard input; if it wants a file, put \"{}\" among its arguments"
        };
        bail!("probed with a valid module, it {}; {advice}", on_valid.describe());
    }
    match answer(INVALID) {
        Verdict::Reject(_) => _ = answer(&VALID[..VALID.len() - 3]),
        Verdict::Accept => bail!(
            "probed with an invalid module, it accepted; a command must check function bodies too, and reject by \
             exit status 1. A program that prints `accept` or `reject` is a `worker`"
        ),
        other => bail!("probed with an invalid module, it {}; a command rejects by exit status 1", other.describe()),
    }
    let Command { launch, rejects_with, .. } = command;
    Ok(supervise(launch.timeout, usual, refusals, move || Command {
        launch: launch.clone(),
        file: ModuleFile::new("wasm"),
        rejects_with: rejects_with.clone(),
    }))
}

impl Transport for Command {
    const HOSTING: Hosting = Hosting::Command;
    const CAPACITY: usize = 1;

    fn exchange(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Result<(), Fault> {
        let finished = run(&self.launch, inputs[0].bytes, &mut self.file, limit.wait(inputs[0].bytes.len()))?;
        answers.push(self.verdict(finished)?.into());
        Ok(())
    }
}

impl Command {
    fn verdict(&self, Finished { status, stdout, stderr }: Finished) -> Result<Verdict, Fault> {
        // Sanitizers, Python, Java and node all end a crash with status 1.
        let has_crashed = || crash::read(&stderr).is_some_and(|report| !self.rejects_with.contains(&report.kind));
        let output = if stderr.trim().is_empty() { &stdout } else { &stderr };
        match status.code() {
            Some(0) => Ok(Verdict::Accept),
            Some(1) if !has_crashed() => Ok(Verdict::Reject(message::scrub(output))),
            _ => Err(Fault::Died(status, output.clone())),
        }
    }
}

pub(super) fn wants_file(launch: &Launch) -> bool {
    launch.args.iter().any(|arg| arg.to_str().is_some_and(|arg| arg.contains(FILE)))
}

/// Runs the program once, with the module in `file` or on its standard input.
pub(super) fn run(launch: &Launch, module: &[u8], file: &mut ModuleFile, wait: Wait<'_>) -> Result<Finished, Fault> {
    if !wants_file(launch) {
        return launch.run(module, wait);
    }
    let file = file.write(module).map_err(Fault::CannotStart)?;
    let (path, name) = (file.to_string_lossy(), file.file_name().unwrap_or_default().to_string_lossy());
    let mut launch = launch.clone();
    for arg in &mut launch.args {
        if let Some(text) = arg.to_str() {
            *arg = text.replace(FILE, &path).into();
        }
    }
    let mut finished = launch.run(&[], wait)?;
    for output in [&mut finished.stdout, &mut finished.stderr] {
        *output = output.replace(&*path, "module").replace(&*name, "module");
    }
    Ok(finished)
}

/// One temporary file for module after module, which costs less than a new file for each.
pub(super) struct ModuleFile {
    extension: &'static str,
    path: Option<TempPath>,
}

impl ModuleFile {
    pub fn new(extension: &'static str) -> ModuleFile {
        ModuleFile { extension, path: None }
    }

    /// The file gets a new name each time, so that a command that caches by name cannot answer for an earlier module.
    fn write(&mut self, module: &[u8]) -> io::Result<&Path> {
        let old = self.path.take();
        let open = |new: &Path| match &old {
            Some(old) if fs::hard_link(old, new).is_ok() => File::options().write(true).open(new),
            _ => File::create_new(new),
        };
        let suffix = format!(".{}", self.extension);
        let mut file = tempfile::Builder::new().prefix("wasm-verdict-").suffix(&suffix).make(open)?;
        file.write_all(module)?;
        // It is cut afterwards, since ext4 sends a file that was first emptied to the disk.
        file.as_file().set_len(module.len() as u64)?;
        Ok(self.path.insert(file.into_temp_path()))
    }
}
