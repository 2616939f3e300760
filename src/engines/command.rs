//! An oracle that is one process for each module: exit status 0 accepts, 1 rejects, anything else is a crash.

use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};

use super::fault::{self, Fault};
use super::launch::{Finished, Launch, UsualTime, Wait};
use super::refusal::Refusals;
use super::{crash, message};
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, INVALID, Incident, Input, Start, VALID, Verdict};

/// Stands for the module's file in an argument. Without one, the module is the standard input.
pub(super) const FILE: &str = "{}";

#[derive(Clone)]
struct Command {
    launch: Launch,
    refusals: Refusals,
    /// The kinds of crash report with which it rejects plainly wrong modules, as a script that catches nothing does.
    rejects_with: Vec<String>,
    usual: UsualTime,
}

/// Checks that `launch` is a working Wasm validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, refusals: Refusals) -> Result<Arc<Start>> {
    let mut command = Command { launch, refusals, rejects_with: Vec::new(), usual: UsualTime::default() };
    let never = Interrupt::default();
    let patience = command.launch.timeout_to_start();
    let mut answer = |module| {
        let started = Instant::now();
        let finished = run(&command.launch, module, "wasm", Wait::new(patience, &never));
        command.usual = UsualTime(started.elapsed());
        let rejection = finished.as_ref().ok().filter(|finished| module != VALID && finished.status.code() == Some(1));
        command.rejects_with.extend(rejection.and_then(|it| crash::read(&it.stderr)).map(|report| report.kind));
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
    Ok(Arc::new(move || Ok(Box::new(command.clone()))))
}

impl Adapter for Command {
    fn ask(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer> {
        let answer = |&input: &Input<'_>| {
            let mut answer = self.attempt(input.bytes, interrupt);
            if answer.verdict.is_failure() {
                answer = fault::confirmed(answer.verdict, self.attempt(input.bytes, interrupt));
            }
            self.refusals.classify(&mut answer.verdict, input);
            answer
        };
        inputs.iter().map(answer).collect()
    }
}

impl Command {
    fn attempt(&mut self, module: &[u8], interrupt: &Interrupt) -> Answer {
        let wait = Wait::new(self.launch.timeout_for(module.len()), interrupt);
        let verdict = run(&self.launch, module, "wasm", wait).and_then(|finished| self.verdict(finished));
        let time = wait.elapsed();
        match verdict {
            Ok(verdict) if self.usual.record(time, module.len()) => Answer::with(verdict, Incident::Slow(time)),
            Ok(verdict) => verdict.into(),
            Err(Fault::Interrupted) if self.usual.is_overdue(time, module.len()) => fault::overdue(),
            Err(fault) => fault.answer(module.len()),
        }
    }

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

/// Runs the program once, with the module in a file that has this extension, or on its standard input.
pub(super) fn run(launch: &Launch, module: &[u8], extension: &str, wait: Wait<'_>) -> Result<Finished, Fault> {
    if !wants_file(launch) {
        return launch.run(module, wait);
    }
    wait.check()?;
    let mut file = tempfile::Builder::new()
        .prefix("wasm-verdict-")
        .suffix(&format!(".{extension}"))
        .tempfile()
        .map_err(Fault::CannotStart)?;
    file.write_all(module).map_err(Fault::CannotStart)?;
    let path = file.path().to_string_lossy();
    let name = file.path().file_name().unwrap_or_default().to_string_lossy();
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
