//! The ways in which a child process gives no answer, and the verdict that each amounts to.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use super::{crash, message};
use crate::oracle::{Answer, Verdict};

/// An engine may reasonably need this many times a module's size in memory. If that is more than the memory cap,
/// running out of memory counts as a limit, not as a bug.
const FAIR_EXPANSION: u64 = 1000;

/// How the message of a crash begins if the memory cap has ended the process.
pub(crate) const PAST_MEMORY_CAP: &str = "out of memory: passed its cap";

#[derive(Debug)]
pub(crate) enum Fault {
    CannotStart(io::Error),
    /// The process ended with this status and this standard error.
    Died(ExitStatus, String),
    /// The process broke the protocol, in the way that the text describes.
    Protocol(String),
    /// The process exceeded its memory cap, which is given in bytes.
    OutOfMemory(u64),
    Timeout,
    /// The wait was interrupted after the engine had spent this long.
    Interrupted(Duration),
}

impl Fault {
    /// Returns the answer that this fault amounts to, for a module of `size` bytes.
    pub(super) fn answer(&self, size: usize) -> Answer {
        let crash = |cause: &str, site, stderr| Answer::crash(message::tidy(cause), site, stderr);
        match self {
            Fault::CannotStart(error) => Verdict::Abstain(message::tidy(&format!("cannot start: {error}"))).into(),
            Fault::Died(status, stderr) => {
                let site = crash::read(stderr).and_then(|report| report.site);
                crash(&crash::summary(*status, stderr), site, crash::tail(stderr))
            }
            Fault::Protocol(cause) => crash(cause, None, String::new()),
            Fault::OutOfMemory(cap) if size as u64 > cap / FAIR_EXPANSION => {
                Verdict::Abstain("limit: the memory cap, on a large module".to_owned()).into()
            }
            Fault::OutOfMemory(cap) => crash(&format!("{PAST_MEMORY_CAP} of {} MiB", cap >> 20), None, String::new()),
            Fault::Timeout => Verdict::Timeout.into(),
            Fault::Interrupted(_) => Verdict::Abstain("interrupted".to_owned()).into(),
        }
    }

    /// Describes what the engine did, as a phrase that can follow the word "it" in a message.
    pub fn describe(&self) -> String {
        self.answer(0).verdict.describe()
    }
}
