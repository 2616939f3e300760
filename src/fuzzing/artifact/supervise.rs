//! Runs a step in a child process, within limits of time and memory.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::Results;
use super::step::{self, Step};
use crate::config::OracleConfig;
use crate::engines::{Fault, Launch, Process, Wait};
use crate::interrupt::Interrupt;
use crate::text::note;

/// How often the child's stage is looked at.
const POLL: Duration = Duration::from_millis(20);
/// The child's memory cap, which is the same as on OSS-Fuzz.
const MEMORY: u64 = 2560 << 20;

pub(super) enum Ending {
    Finished(Results),
    Died(Death),
}

pub(super) struct Death {
    pub stage: String,
    /// `crash` or `timeout`.
    pub verdict: &'static str,
    pub cause: String,
}

pub(super) fn run(place: usize, case: Option<usize>, timeout: Duration, stop: &Interrupt) -> Result<Ending> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let step = Step { place, case, folder: folder.path().to_owned() };
    let launch = Launch::copy_of_this_program(&OracleConfig { memory: Some(MEMORY), ..Default::default() })?;
    let launch = launch.env(step::VARIABLE, serde_json::to_string(&step)?);
    let Some((verdict, cause)) = watch(&launch, &step, timeout, stop)? else {
        return Ok(Ending::Finished(step.results()));
    };
    let stage = step.stage();
    ensure!(!stage.is_empty(), "a copy of this program died as it started: {cause}");
    Ok(Ending::Died(Death { stage, verdict, cause }))
}

/// Runs the child until it exits or exceeds a limit. Returns `crash` or `timeout` with the cause, or `None` on success.
fn watch(launch: &Launch, step: &Step, timeout: Duration, stop: &Interrupt) -> Result<Option<(&'static str, String)>> {
    let (mut stage, mut since) = (String::new(), Instant::now());
    let mut child = match Process::spawn(launch) {
        Ok(child) => child,
        Err(fault) => bail!("a copy of this program {}", fault.describe()),
    };
    child.close_input();
    let (status, stderr) = loop {
        ensure!(!stop.is_raised(), "stopped");
        match child.finish(Wait::new(POLL, stop)) {
            Ok(ending) => break ending,
            Err(Fault::OutOfMemory(_)) => return Ok(Some(("crash", "out of memory".to_owned()))),
            Err(_) => {}
        }
        let now = step.stage();
        if now != stage {
            (stage, since) = (now, Instant::now());
        } else if !stage.is_empty() && since.elapsed() > timeout {
            return Ok(Some(("timeout", "no answer".to_owned())));
        }
    };
    stderr.lines().for_each(note);
    match status.code() {
        Some(0) => Ok(None),
        Some(2) => bail!("see the error above"),
        // Whether a core is dumped depends on the machine, so it must not be part of a signature.
        _ => Ok(Some(("crash", status.to_string().replace(" (core dumped)", "")))),
    }
}
