//! An engine that is a long-lived process, which gets modules in batches.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use super::fault::Fault;
use super::handshake::{Handshake, KNOWN_MODULES};
use super::launch::{Launch, Wait};
use super::protocol::{Connection, Request, too_many_lines};
use super::refusal::Refusals;
use super::supervisor::{Limit, Transport, supervise};
use crate::oracle::{Answer, Hosting, Input, Start};
use crate::sync::lock;

// A user's worker is replaced at this age. V8 never frees a type, and aborts when it has seen two million.
const MAX_MODULES: usize = 20_000;
const MAX_BYTES: usize = 32 << 20;

/// Checks that `launch` is a working validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, refusals: Refusals) -> Result<Arc<Start>> {
    let (handshake, connection) = Handshake::with(&launch)?;
    let spare = Arc::new(Mutex::new(Spare { connection: Some(connection), requests: 0 }));
    Ok(supervise(launch.timeout, handshake.usual, refusals, move || Worker {
        launch: launch.clone(),
        handshake: handshake.clone(),
        connection: None,
        spare: Arc::clone(&spare),
    }))
}

/// A process that is started ahead, for whichever thread next needs one of this engine.
struct Spare {
    connection: Option<Connection>,
    /// How many processes have been asked for.
    requests: usize,
}

struct Worker {
    launch: Launch,
    handshake: Handshake,
    connection: Option<Connection>,
    spare: Arc<Mutex<Spare>>,
}

impl Transport for Worker {
    const HOSTING: Hosting = Hosting::Worker;
    const CAPACITY: usize = MAX_MODULES;

    fn exchange(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Result<(), Fault> {
        let mut connection = self.connection.take().map_or_else(|| self.open(limit), Ok)?;
        // Answers carry no ids, so one line too many would shift every later verdict. Two modules with known answers
        // close each request, and show that. A copy of this program needs neither them nor replacing.
        let is_copy = self.launch.uses_socket;
        let closing: &[Input<'_>] = if is_copy { &[] } else { &KNOWN_MODULES };
        self.round_trip(&mut connection, &[inputs, closing].concat(), limit, answers)?;
        if !is_copy && !self.handshake.is_in_step(&answers[inputs.len()..]) {
            return Err(too_many_lines());
        }
        connection.check()?;
        answers.truncate(inputs.len());
        if is_copy || (connection.modules < MAX_MODULES && connection.bytes < MAX_BYTES) {
            self.connection = Some(connection);
        } else {
            connection.retire();
        }
        Ok(())
    }

    fn ask_alone(&mut self, input: Input<'_>, limit: Limit<'_>) -> Result<Answer, Fault> {
        let (mut connection, mut answers) = (self.open(limit)?, Vec::new());
        self.round_trip(&mut connection, &[input], limit, &mut answers)?;
        connection.close(limit.interrupt).map(|()| answers.remove(0))
    }
}

impl Worker {
    fn round_trip(
        &self,
        connection: &mut Connection,
        inputs: &[Input<'_>],
        limit: Limit<'_>,
        answers: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        let request = Request::new(&self.launch, inputs);
        connection.send(&request);
        // In a worker that buffers, any answer may wait for the largest module.
        let timeout = limit.timeout(request.largest);
        for _ in inputs {
            let startup = if connection.answers == 0 { self.handshake.startup() } else { Duration::ZERO };
            answers.push(connection.receive(Wait::new(timeout.saturating_add(startup), limit.interrupt))?);
        }
        Ok(())
    }

    fn open(&self, limit: Limit<'_>) -> Result<Connection, Fault> {
        limit.wait(0).check(Duration::ZERO)?;
        let mut spare = lock(&self.spare);
        spare.requests += 1;
        // A short command needs two: one to check the engine, and one to use it.
        let next = if spare.requests > 2 { Connection::open(&self.launch).ok() } else { None };
        let mut ready = std::mem::replace(&mut spare.connection, next);
        ready.take_if(Connection::has_ended);
        ready.map_or_else(|| Connection::open(&self.launch), Ok)
    }
}
