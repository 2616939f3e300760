//! The first exchange with a worker, which shows whether it is wired right and how fast it is.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};

use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::message::tidy;
use super::protocol::{Connection, Request};
use crate::format::Dialect;
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, INVALID, Input, VALID, Verdict};
use crate::wasm::Features;

/// Every validator accepts the first and rejects the second.
pub(super) const KNOWN_MODULES: [Input<'static>; 2] = [
    Input { bytes: VALID, dialect: Dialect::Wasm(Features::WASM1) },
    Input { bytes: INVALID, dialect: Dialect::Wasm(Features::WASM1) },
];

const FRAMING: &str = "a worker reads `<length>\\n<bytes>\\n` as bytes, with the last newline, until its input ends";
const ONE_LINE: &str = "it does not answer each module with exactly one line; logs belong on standard error";

#[derive(Clone)]
pub(super) struct Handshake {
    first_answer: Duration,
    /// How long it takes over a small module.
    pub usual: Duration,
    /// Its answer to [`INVALID`], if that is always the same.
    rejection: Option<Verdict>,
}

impl Handshake {
    /// Also returns its process, which has seen no module but [`KNOWN_MODULES`].
    pub fn with(launch: &Launch) -> Result<(Handshake, Connection)> {
        let (never, started) = (Interrupt::default(), Instant::now());
        let mut connection = Connection::open(launch).map_err(|fault| anyhow!("it {}", fault.describe()))?;
        let mut ask = |inputs: &[Input<'_>]| {
            connection.send(&Request::new(launch, inputs));
            let answers = inputs.iter().map(|_| connection.receive(Wait::new(launch.timeout_to_start(), &never)));
            answers.map(|answer| Ok(answer?.verdict)).collect::<Result<Vec<_>, Fault>>()
        };
        let [valid, invalid] = KNOWN_MODULES;
        let first = ask(&[valid]).map_err(|fault| anyhow!("it {}; {}", fault.describe(), advice(&fault)))?;
        let first_answer = started.elapsed();
        // A linked engine's channel is ours, and whatever it answers is for the comparison to find.
        if launch.uses_socket {
            return Ok((Handshake { first_answer, usual: Duration::ZERO, rejection: None }, connection));
        }
        if first[0] != Verdict::Accept {
            bail!("probed with a valid module, it {}; {FRAMING}, and only validates", tidy(&first[0].describe()));
        }
        let mut next = ask(&[invalid, invalid]).map_err(|fault| match fault {
            Fault::Protocol(_) => anyhow!("it {}; {ONE_LINE}", fault.describe()),
            _ => anyhow!("after its first answer, it {}; {FRAMING}", fault.describe()),
        })?;
        let usual = (started.elapsed() - first_answer) / 2;
        ensure!(
            matches!(next[0], Verdict::Reject(_)),
            "probed with an invalid module, it {}; it must check function bodies too, which some engines put off \
             until a call, and answer with one line",
            next[0].describe()
        );
        let last = ask(&[valid]).map_err(|fault| anyhow!("after three answers, it {}", fault.describe()))?;
        ensure!(matches!(next[1], Verdict::Reject(_)) && last == first, "{ONE_LINE}, and {FRAMING}");
        Ok((Handshake { first_answer, usual, rejection: next.pop().filter(|last| *last == next[0]) }, connection))
    }

    /// The time to start that a process is allowed on top of the timeout.
    pub fn startup(&self) -> Duration {
        (self.first_answer * 3).max(Duration::from_millis(250))
    }

    /// Whether these are its answers to [`KNOWN_MODULES`].
    pub fn is_in_step(&self, answers: &[Answer]) -> bool {
        matches!(answers, [Answer { verdict: Verdict::Accept, .. }, Answer { verdict: last @ Verdict::Reject(_), .. }]
            if self.rejection.as_ref().is_none_or(|usual| usual == last))
    }
}

/// The usual cause of a fault on the very first module.
fn advice(fault: &Fault) -> &'static str {
    match fault {
        Fault::Timeout => {
            "a worker must flush its output after each line, and not wait for its input to end. A program that \
             takes one module is a `command`"
        }
        Fault::Protocol(_) => "standard output is for answers alone, in lower case; logs belong on standard error",
        Fault::OutOfMemory(_) => "give it more `memory`",
        _ => "a worker gets no file name, and keeps reading modules. A program that takes one module is a `command`",
    }
}
