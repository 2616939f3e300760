//! An engine that is asked about each finding. It starts at the first, and stays: some take seconds to start.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, Input, Runner};

type Question = (Case, Sender<Comparison>);

pub(super) struct EngineThread {
    pub engine: Engine,
    /// An oracle cannot move between threads, so it has its own.
    thread: Option<(Sender<Question>, JoinHandle<()>)>,
}

impl EngineThread {
    pub fn new(engine: Engine, interrupt: Interrupt) -> EngineThread {
        let (questions, asked) = channel::<Question>();
        let own = engine.clone();
        let thread = std::thread::spawn(move || {
            let mut runner = None;
            for (case, answer) in asked {
                runner = runner.or_else(|| Runner::start(&own, &interrupt).ok());
                if let Some(runner) = &mut runner {
                    let _ = answer.send(runner.compare(Input::of(&case)));
                }
            }
        });
        EngineThread { engine, thread: Some((questions, thread)) }
    }

    /// No answer comes if the engine cannot start.
    pub fn ask(&self, case: &Case) -> Receiver<Comparison> {
        let (answer, answered) = channel();
        if let Some((questions, _)) = &self.thread {
            let _ = questions.send((case.clone(), answer));
        }
        answered
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        if let Some((questions, thread)) = self.thread.take() {
            drop(questions);
            let _ = thread.join();
        }
    }
}
