//! Runs a step in a child process, within limits of time and memory.

use crate::interrupt::Interrupt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};

use super::Results;
use super::step::{self, Step};

const POLL: Duration = Duration::from_millis(2);
/// As on OSS-Fuzz.
const MOST_RESIDENT_KIB: u64 = 2560 << 10;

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
    let mut child = Command::new(env::current_exe()?)
        .args(env::args_os().skip(1))
        .env(step::VARIABLE, serde_json::to_string(&step)?)
        .stdin(Stdio::null())
        .spawn()
        .context("cannot start a copy of this program")?;
    let failure = watch(&mut child, &step, timeout, stop);
    child.kill()?;
    child.wait()?;
    let Some((verdict, cause)) = failure? else { return Ok(Ending::Finished(step.results())) };
    let stage = step.stage();
    ensure!(!stage.is_empty(), "a copy of this program died as it started: {cause}");
    Ok(Ending::Died(Death { stage, verdict, cause }))
}

/// Waits until the child has ended or must be ended. Returns its verdict and the cause, unless all went well.
fn watch(
    child: &mut Child,
    step: &Step,
    timeout: Duration,
    stop: &Interrupt,
) -> Result<Option<(&'static str, String)>> {
    let (mut stage, mut since) = (String::new(), Instant::now());
    loop {
        let status = child.try_wait()?;
        ensure!(!stop.is_raised(), "stopped");
        match status.as_ref().map(ExitStatus::code) {
            Some(Some(0)) => return Ok(None),
            Some(Some(2)) => bail!("see the error above"),
            _ => {}
        }
        if let Some(status) = status {
            // Whether a core is dumped is the machine's setting, and no part of a signature.
            return Ok(Some(("crash", status.to_string().replace(" (core dumped)", ""))));
        }
        if resident_kib(child).is_some_and(|resident| resident > MOST_RESIDENT_KIB) {
            return Ok(Some(("crash", "out of memory".to_owned())));
        }
        let now = step.stage();
        if now != stage {
            (stage, since) = (now, Instant::now());
        } else if !stage.is_empty() && since.elapsed() > timeout {
            return Ok(Some(("timeout", "no answer".to_owned())));
        }
        thread::sleep(POLL);
    }
}

/// Only Linux tells. Elsewhere the timeout is the only limit.
fn resident_kib(child: &Child) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
}
