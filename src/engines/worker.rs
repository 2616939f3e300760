//! An oracle that is a long-lived process: it reads `<length>\n<bytes>\n`, and answers each module with a line.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

use super::message::{self, Excuse};
use super::probe::{self, INVALID, VALID};
use super::process::{Fault, Launch, Process};
use crate::oracle::{Input, Oracle, Start, Verdict};

// A worker is replaced at this age. V8 never frees a type, and aborts when it has seen two million.
const MAX_MODULES: usize = 20_000;
const MAX_BYTES: usize = 32 << 20;

const MAX_LINE: usize = 1 << 20;
/// The time to start that a worker is given before it has been measured.
const FIRST_STARTUP: Duration = Duration::from_secs(3);
/// How long a worker whose input has ended is watched for further lines.
const LAST_WORDS: Duration = Duration::from_millis(250);

struct Recipe {
    launch: Launch,
    excuse: Excuse,
    /// Added to the timeout of a process's first module.
    startup: Duration,
    /// Its answer to [`INVALID`], if that is always the same.
    usual_rejection: Option<Verdict>,
}

/// Checks that `launch` is a working validator, and returns the way to start more of it.
pub(super) fn prepare(launch: Launch, excuse: Excuse) -> Result<Arc<Start>> {
    let mut recipe = Recipe { launch, excuse, startup: FIRST_STARTUP, usual_rejection: None };
    let started = Instant::now();
    let mut answers = Vec::new();
    let greeting = Session::start(&recipe).and_then(|mut s| s.ask(&recipe, &[VALID, INVALID, INVALID], &mut answers));
    greeting.map_err(|fault| match fault {
        Fault::Timeout => anyhow!("it gave no answer in time; a worker must flush its output after each line"),
        fault => anyhow!("it {}", Verdict::from(fault).describe()),
    })?;
    probe::check_answers(&answers[0], &answers[1])?;
    ensure!(matches!(answers[2], Verdict::Reject(_)), "it does not answer each module with exactly one line");
    recipe.startup = started.elapsed() * 3;
    recipe.usual_rejection = answers.pop().filter(|last| *last == answers[1]);
    let recipe = Arc::new(recipe);
    Ok(crate::oracle::in_process(move || Worker { recipe: Arc::clone(&recipe), session: None }))
}

struct Worker {
    recipe: Arc<Recipe>,
    session: Option<Session>,
}

impl Oracle for Worker {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        self.judge_batch(&[input]).remove(0)
    }

    fn judge_batch(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        let modules: Vec<&[u8]> = inputs.iter().map(Input::bytes).collect();
        let mut verdicts = Vec::with_capacity(modules.len());
        modules.chunks(MAX_MODULES).for_each(|modules| self.settle(modules, &mut verdicts));
        verdicts
    }
}

impl Worker {
    /// Appends one verdict for each module, whatever the worker does.
    fn settle(&mut self, modules: &[&[u8]], verdicts: &mut Vec<Verdict>) {
        if modules.is_empty() {
            return;
        }
        let mut answers = Vec::with_capacity(modules.len() + 2);
        match self.exchange(modules, &mut answers) {
            Ok(()) => verdicts.append(&mut answers),
            Err(Fault::Interrupted) => verdicts.extend(modules.iter().map(|_| Verdict::from(Fault::Interrupted))),
            Err(_) if modules.len() == 1 => verdicts.push(self.judge_alone(modules[0]).unwrap_or_else(Verdict::from)),
            // The answers so far may be out of step, so they are asked for again.
            Err(_) if answers.len() < modules.len() => {
                let suspect = answers.len();
                self.settle(&modules[..suspect], verdicts);
                verdicts.push(self.judge_alone(modules[suspect]).unwrap_or_else(Verdict::from));
                // If the worker buffers its output, the culprit is still to come.
                self.settle_halves(&modules[suspect + 1..], verdicts);
            }
            Err(_) => self.settle_halves(modules, verdicts),
        }
    }

    fn settle_halves(&mut self, modules: &[&[u8]], verdicts: &mut Vec<Verdict>) {
        let (first, second) = modules.split_at(modules.len() / 2);
        self.settle(first, verdicts);
        self.settle(second, verdicts);
    }

    /// Answers carry no ids, so one line too many would shift every later verdict. Two modules with known answers
    /// close each batch, and show that.
    fn exchange(&mut self, modules: &[&[u8]], answers: &mut Vec<Verdict>) -> Result<(), Fault> {
        let mut session = self.session.take().map_or_else(|| Session::start(&self.recipe), Ok)?;
        session.ask(&self.recipe, &[modules, &[VALID, INVALID]].concat(), answers)?;
        let in_step = session.unread.is_empty()
            && matches!(&answers[modules.len()..], [Verdict::Accept, last @ Verdict::Reject(_)]
                if self.recipe.usual_rejection.as_ref().is_none_or(|usual| usual == last));
        if !in_step {
            return Err(too_many_lines());
        }
        answers.truncate(modules.len());
        self.session = Some(session).filter(|session| session.modules < MAX_MODULES && session.bytes < MAX_BYTES);
        Ok(())
    }

    /// Gives the module a process of its own, so that a fault can have no other cause.
    fn judge_alone(&self, module: &[u8]) -> Result<Verdict, Fault> {
        let mut session = Session::start(&self.recipe)?;
        let mut answers = Vec::new();
        session.ask(&self.recipe, &[module], &mut answers)?;
        session.process.close_input();
        if !session.unread.is_empty() || matches!(session.process.receive(Instant::now(), LAST_WORDS), Ok(Some(_))) {
            return Err(too_many_lines());
        }
        Ok(answers.remove(0))
    }
}

fn too_many_lines() -> Fault {
    Fault::Crash("answered one module with more than one line".to_owned())
}

/// One process of a worker, and how much it has been sent.
struct Session {
    process: Process,
    unread: Vec<u8>,
    modules: usize,
    bytes: usize,
}

impl Session {
    fn start(recipe: &Recipe) -> Result<Session, Fault> {
        Ok(Session { process: Process::spawn(&recipe.launch)?, unread: Vec::new(), modules: 0, bytes: 0 })
    }

    /// Sends all modules at once, and appends their answers up to the first fault.
    fn ask(&mut self, recipe: &Recipe, modules: &[&[u8]], answers: &mut Vec<Verdict>) -> Result<(), Fault> {
        let mut request = Vec::with_capacity(modules.iter().map(|module| module.len() + 12).sum());
        for module in modules {
            for part in [module.len().to_string().as_bytes(), b"\n", module, b"\n"] {
                request.extend_from_slice(part);
            }
        }
        self.bytes += request.len();
        self.process.send(request);
        for module in modules {
            let startup = if self.modules == 0 { recipe.startup } else { Duration::ZERO };
            self.modules += 1;
            let line = self.read_line(recipe.launch.timeout.saturating_add(startup))?;
            answers.push(parse_answer(&line, module, recipe.excuse)?);
        }
        Ok(())
    }

    fn read_line(&mut self, patience: Duration) -> Result<String, Fault> {
        let since = Instant::now();
        let mut searched = 0;
        loop {
            if let Some(newline) = self.unread[searched..].iter().position(|&byte| byte == b'\n') {
                let line = self.unread.drain(..=searched + newline);
                return Ok(String::from_utf8_lossy(line.as_slice()).into_owned());
            }
            searched = self.unread.len();
            if searched > MAX_LINE {
                return Err(Fault::Crash("flooded its output".to_owned()));
            }
            let Some(chunk) = self.process.receive(since, patience)? else {
                let (status, stderr) = self.process.finish(since, patience)?;
                return Err(Fault::Crash(message::death(status, &stderr)));
            };
            self.unread.extend(chunk);
        }
    }
}

fn parse_answer(line: &str, module: &[u8], excuse: Excuse) -> Result<Verdict, Fault> {
    let line = line.trim_start_matches('\u{feff}').trim();
    match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
        ("accept", "") => Ok(Verdict::Accept),
        ("reject", text) => Ok(message::refusal(text, module, excuse)),
        ("abstain", "") => Ok(Verdict::Abstain("no reason given".to_owned())),
        ("abstain", reason) => Ok(Verdict::Abstain(message::tidy(reason))),
        _ => Err(Fault::Crash(format!("answered \"{}\", not accept, reject or abstain", message::scrub(line)))),
    }
}
