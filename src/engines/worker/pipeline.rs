//! Keeps a worker busy: its next requests are already in its input, and its next process is already started.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::engines::fault::Fault;
use crate::engines::handshake::{Handshake, KNOWN_MODULES};
use crate::engines::launch::{Launch, UsualTime, Wait};
use crate::engines::protocol::{Connection, Request, too_many_lines};
use crate::interrupt::Interrupt;
use crate::oracle::{Answer, Incident, Input};

// A user's worker is replaced at this age. V8 never frees a type, and aborts when it has seen two million.
pub(super) const MAX_MODULES: usize = 20_000;
const MAX_BYTES: usize = 32 << 20;

/// The answers to a request up to the first fault, and that fault.
type Reply = (Vec<Answer>, Result<(), Fault>);

/// An unused process, for whichever thread next needs one of this engine.
struct Spare {
    connection: Option<Connection>,
    /// How many processes have been asked for.
    requests: usize,
}

pub(super) struct Pipeline {
    pub launch: Launch,
    handshake: Handshake,
    usual: UsualTime,
    connection: Option<Connection>,
    /// The requests that the connection has yet to answer, oldest first.
    sent: VecDeque<Request>,
    /// Replies that are yet to be asked for, each with its `is_overdue`.
    early: Vec<(Request, Reply, bool)>,
    /// The request behind the one that last failed. A worker that buffers its output may have failed in either.
    pub cut_off: Option<Request>,
    spare: Arc<Mutex<Spare>>,
    /// Whether the last wait that failed had been unusually long.
    pub is_overdue: bool,
}

impl Pipeline {
    /// Checks that `launch` is a working validator, and returns the way to get a pipeline to it.
    pub fn prepare(launch: Launch) -> Result<impl Fn() -> Pipeline> {
        let (handshake, connection) = Handshake::with(&launch)?;
        let spare = Arc::new(Mutex::new(Spare { connection: Some(connection), requests: 0 }));
        Ok(move || Pipeline {
            launch: launch.clone(),
            handshake: handshake.clone(),
            usual: handshake.usual,
            connection: None,
            sent: VecDeque::new(),
            early: Vec::new(),
            cut_off: None,
            spare: Arc::clone(&spare),
            is_overdue: false,
        })
    }

    /// Lets a running process begin on modules that [`Pipeline::exchange`] will be called with.
    pub fn send_ahead(&mut self, inputs: &[Input<'_>]) -> bool {
        let has_room = self.connection.as_ref().is_some_and(|connection| self.age(connection) < 1.0);
        let is_sent = has_room && (1..=MAX_MODULES).contains(&inputs.len());
        if is_sent {
            self.send(self.request(inputs));
        }
        is_sent
    }

    /// Sends a request again that a fault cut off. Returns whether it brings a fault that `is_alike`.
    pub fn retry(&mut self, request: Request, is_alike: impl Fn(&Fault) -> bool, interrupt: &Interrupt) -> bool {
        let reply = self.reply_to(request.clone(), interrupt);
        let has_failed = reply.1.as_ref().is_err_and(is_alike);
        self.early.push((request, reply, self.is_overdue));
        has_failed
    }

    /// Appends the answers up to the first fault.
    pub fn exchange(
        &mut self,
        inputs: &[Input<'_>],
        answers: &mut Vec<Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Fault> {
        let result;
        (*answers, result) = self.reply_to(self.request(inputs), interrupt);
        if result.is_ok() {
            answers.truncate(inputs.len());
        }
        result
    }

    /// The answer of a process that gets no other module.
    pub fn ask_fresh_process(&mut self, input: Input<'_>, interrupt: &Interrupt) -> Result<Answer, Fault> {
        let (mut connection, request) = (self.open(interrupt)?, Request::new(&self.launch, &[input]));
        connection.send(&request);
        let mut answers = Vec::new();
        self.receive(&mut connection, &request, &mut answers, interrupt)?;
        connection.close(interrupt).map(|()| answers.remove(0))
    }

    /// Answers carry no ids, so one line too many would shift every later verdict. Two modules with known answers
    /// close each request, and show that. A copy of this program needs neither them nor replacing.
    fn request(&self, inputs: &[Input<'_>]) -> Request {
        let closing: &[Input<'_>] = if self.launch.uses_socket { &[] } else { &KNOWN_MODULES };
        Request::new(&self.launch, &[inputs, closing].concat())
    }

    /// The share of its lifetime that a process has been sent.
    fn age(&self, connection: &Connection) -> f64 {
        let share = (connection.modules as f64 / MAX_MODULES as f64).max(connection.bytes as f64 / MAX_BYTES as f64);
        if self.launch.uses_socket { 0.0 } else { share }
    }

    fn send(&mut self, request: Request) {
        let Some(mut connection) = self.connection.take() else { return };
        let was_young = self.age(&connection) < 0.25;
        connection.send(&request);
        if was_young && self.age(&connection) >= 0.25 {
            self.start_spare();
        }
        self.connection = Some(connection);
        self.sent.push_back(request);
    }

    fn reply_to(&mut self, request: Request, interrupt: &Interrupt) -> Reply {
        if let Some(place) = self.early.iter().position(|(earlier, ..)| *earlier == request) {
            let (_, reply, is_overdue) = self.early.remove(place);
            (self.is_overdue, self.cut_off) = (is_overdue, None);
            return reply;
        }
        while let Some(earlier) = self.sent.pop_front_if(|earlier| *earlier != request) {
            let reply = self.next_reply(&earlier, interrupt);
            self.early.push((earlier, reply, self.is_overdue));
        }
        self.cut_off = None;
        if self.sent.is_empty() {
            match self.connection.take().map_or_else(|| self.open(interrupt), Ok) {
                Ok(connection) => self.connection = Some(connection),
                Err(fault) => return (Vec::new(), Err(fault)),
            }
            self.send(request.clone());
        }
        self.sent.pop_front();
        self.next_reply(&request, interrupt)
    }

    /// The reply to the oldest request. A fault ends the process, and the later requests with it.
    fn next_reply(&mut self, request: &Request, interrupt: &Interrupt) -> Reply {
        let mut connection = self.connection.take().expect("requests are forgotten with their connection");
        let mut answers = Vec::with_capacity(request.modules);
        let result = self.receive(&mut connection, request, &mut answers, interrupt).and_then(|()| {
            let closing = &answers[answers.len().saturating_sub(KNOWN_MODULES.len())..];
            let is_in_step = self.launch.uses_socket || self.handshake.is_in_step(closing);
            if is_in_step { connection.check() } else { Err(too_many_lines()) }
        });
        if result.is_err() {
            self.cut_off = std::mem::take(&mut self.sent).pop_front();
        } else if self.age(&connection) < 1.0 || !self.sent.is_empty() {
            self.connection = Some(connection);
        } else {
            connection.retire();
        }
        (answers, result)
    }

    fn receive(
        &mut self,
        connection: &mut Connection,
        request: &Request,
        answers: &mut Vec<Answer>,
        interrupt: &Interrupt,
    ) -> Result<(), Fault> {
        // In a worker that buffers, any answer may wait for the largest module.
        let size = self.sent.iter().fold(request.largest, |size, later| size.max(later.largest));
        let timeout = self.launch.timeout_for(size);
        for _ in 0..request.modules {
            let is_first = connection.answers == 0;
            let [allowed, expected] = if is_first { self.handshake.startup() } else { [Duration::ZERO; 2] };
            let wait = Wait::new(timeout.saturating_add(allowed), interrupt);
            let result = connection.receive(wait);
            let time = wait.elapsed().saturating_sub(expected);
            self.is_overdue = result.is_err() && self.usual.is_overdue(time, size);
            let mut answer = result?;
            if self.usual.record(time, size) && answer.incident.is_none() {
                answer.incident = Some(Box::new(Incident::Slow(time)));
            }
            answers.push(answer);
        }
        Ok(())
    }

    fn open(&mut self, interrupt: &Interrupt) -> Result<Connection, Fault> {
        self.is_overdue = false;
        if interrupt.is_due() {
            return Err(Fault::Interrupted);
        }
        let (spare, requests) = {
            let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
            spare.requests += 1;
            (spare.connection.take(), spare.requests)
        };
        let alive = spare.and_then(|mut spare| (!spare.has_ended()).then_some(spare));
        let connection = alive.map_or_else(|| Connection::open(&self.launch), Ok);
        // A short command needs two: one to check the engine, and one to use it.
        if requests > 2 {
            self.start_spare();
        }
        connection
    }

    fn start_spare(&self) {
        let spare = &mut self.spare.lock().unwrap_or_else(PoisonError::into_inner).connection;
        if spare.is_none() {
            *spare = Connection::open(&self.launch).ok();
        }
    }
}
