//! What a worker reads and writes: `<length>\n<bytes>\n` for each module, and a line for each answer.
//!
//! A worker that is a copy of this program is also sent each module's features, after the length, and may answer
//! `crash` or `timeout`. It prefixes an answer with `after-crash` if it panicked on the batch, but on none of the
//! batch's modules alone.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::process::Process;
use super::{crash, message};
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, Input, Verdict};
use crate::wasm::Features;

const MAX_LINE: usize = 1 << 20;

/// A batch of modules, framed for sending.
pub(super) struct Request {
    frames: Vec<u8>,
    pub modules: usize,
    /// The size of the largest module.
    pub largest: usize,
}

impl Request {
    pub fn new(launch: &Launch, inputs: &[Input<'_>]) -> Request {
        let sizes = || inputs.iter().map(|input| input.bytes.len());
        let mut frames = Vec::with_capacity(sizes().sum::<usize>() + 24 * inputs.len());
        for input in inputs {
            let _ = match launch.uses_socket {
                true => writeln!(frames, "{} {}", input.bytes.len(), Features::bits(input.features())),
                false => writeln!(frames, "{}", input.bytes.len()),
            };
            frames.extend_from_slice(input.bytes);
            frames.push(b'\n');
        }
        Request { frames, modules: inputs.len(), largest: sizes().max().unwrap_or_default() }
    }
}

/// One process of a worker, and how much it has been sent.
pub(super) struct Connection {
    process: Process,
    is_copy: bool,
    reports_crashes: bool,
    received: Vec<u8>,
    /// How much of `received` has been read.
    read: usize,
    pub modules: usize,
    pub answers: usize,
    pub bytes: usize,
}

impl Connection {
    pub fn open(launch: &Launch) -> Result<Connection, Fault> {
        let (process, is_copy, reports_crashes) = (Process::spawn(launch)?, launch.uses_socket, launch.reports_crashes);
        Ok(Connection {
            process,
            is_copy,
            reports_crashes,
            received: Vec::new(),
            read: 0,
            modules: 0,
            answers: 0,
            bytes: 0,
        })
    }

    pub fn send(&mut self, request: &Request) {
        (self.modules, self.bytes) = (self.modules + request.modules, self.bytes + request.frames.len());
        self.process.send(&request.frames, request.modules);
    }

    /// Ends the process in the background, since a large process is slow to exit.
    pub fn retire(self) {
        self.process.end_in_background();
    }

    pub fn has_ended(&mut self) -> bool {
        self.process.has_ended()
    }

    /// Waits for the next answer. A rejection carries the worker's whole message.
    pub fn receive(&mut self, wait: Wait<'_>) -> Result<Answer, Fault> {
        let mut searched = self.read;
        let end = loop {
            if let Some(newline) = self.received[searched..].iter().position(|&byte| byte == b'\n') {
                break searched + newline;
            }
            self.received.drain(..std::mem::take(&mut self.read));
            searched = self.received.len();
            if searched > MAX_LINE {
                return Err(Fault::Protocol("flooded its output".to_owned()));
            }
            let Some(chunk) = self.process.receive(wait)? else {
                let (status, stderr) = self.process.finish(wait)?;
                return Err(Fault::Died(status, stderr));
            };
            self.received.extend(chunk);
        };
        let start = std::mem::replace(&mut self.read, end + 1);
        self.answers += 1;
        let line = String::from_utf8_lossy(&self.received[start..end]);
        let Some(report) = line.strip_prefix("crash ").filter(|_| self.reports_crashes) else {
            return parse_answer(&line, self.is_copy);
        };
        let site = crash::read(report).and_then(|it| it.site);
        Ok(Answer::crash(message::tidy(&message::scrub(report)), site, crash::tail(report)))
    }

    /// Fails if the worker has written too many lines or exceeded its memory cap. Call it after a request has been
    /// answered.
    pub fn check(&mut self) -> Result<(), Fault> {
        let has_surplus = self.answers == self.modules && self.read < self.received.len();
        if has_surplus { Err(too_many_lines()) } else { self.process.check_memory() }
    }

    /// Closes the worker's input, and waits briefly to see whether it writes surplus lines.
    pub fn close(mut self, interrupt: &Interrupt) -> Result<(), Fault> {
        self.check()?;
        self.process.close_input();
        let wait = Wait::new(Duration::from_millis(250), interrupt);
        if !self.is_copy && matches!(self.process.receive(wait), Ok(Some(_))) { Err(too_many_lines()) } else { Ok(()) }
    }
}

pub(super) fn too_many_lines() -> Fault {
    Fault::Protocol("answered one module with more than one line".to_owned())
}

fn parse_answer(line: &str, is_copy: bool) -> Result<Answer, Fault> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let verdict = match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("accept", "") => Verdict::Accept,
        ("reject", text) => Verdict::Reject(text.to_owned()),
        ("abstain", "") => Verdict::Abstain("no reason given".to_owned()),
        ("abstain", reason) => Verdict::Abstain(message::tidy(reason)),
        ("result", value) => match value.trim().parse::<i64>() {
            Ok(value) => Verdict::Result(value.to_string()),
            Err(_) => {
                let line = message::scrub(line);
                return Err(Fault::Protocol(format!("answered \"{line}\", but a result is an i64 in signed decimal")));
            }
        },
        ("trap", text) => Verdict::Trap(message::tidy(text)),
        ("timeout", "") if is_copy => Verdict::Timeout,
        ("crash", text) if is_copy => {
            let (site, cause) = text.split_once('\t').unwrap_or((text, ""));
            let site = Some(site.to_owned()).filter(|site| !site.is_empty());
            return Ok(Answer::crash(cause.to_owned(), site, String::new()));
        }
        ("after-crash", text) if is_copy => {
            let (cause, line) = text.split_once('\t').unwrap_or_default();
            let first_failure = Some(Box::new(Verdict::Crash(cause.to_owned())));
            return Ok(Answer { first_failure, ..parse_answer(line, is_copy)? });
        }
        _ => {
            let line = message::scrub(line);
            return Err(Fault::Protocol(format!("answered \"{line}\", not accept, reject or abstain")));
        }
    };
    Ok(verdict.into())
}

/// Reads a module and its features, in a worker that is a copy of this program. Returns `None` at the end of the input.
pub(super) fn read_module(from: &mut impl BufRead) -> io::Result<Option<(Vec<u8>, Features)>> {
    let mut header = String::new();
    if from.read_line(&mut header)? == 0 {
        return Ok(None);
    }
    let numbers = header.trim_end().split_once(' ').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    let (length, bits): (usize, u32) = numbers.ok_or(io::ErrorKind::InvalidData)?;
    let mut module = vec![0; length + 1];
    from.read_exact(&mut module)?;
    module.pop();
    Ok(Some((module, Features::from_bits(bits))))
}

/// Writes an answer, in a worker that is a copy of this program.
pub(super) fn write_answer(to: &mut impl Write, Answer { verdict, report, first_failure }: &Answer) -> io::Result<()> {
    if let Some(failure) = first_failure {
        write!(to, "after-crash {}\t", message::tidy(failure.message()))?;
    }
    let text = verdict.message();
    let text = text[..text.floor_char_boundary(MAX_LINE / 2)].replace('\n', " ");
    match (verdict, report.as_ref().and_then(|report| report.site.as_deref())) {
        (Verdict::Crash(_), Some(site)) => {
            writeln!(to, "crash {}\t{}", message::tidy(site), message::tidy(&text))
        }
        (Verdict::Crash(_), _) => writeln!(to, "crash \t{}", message::tidy(&text)),
        _ => writeln!(to, "{} {text}", verdict.word()),
    }
}
