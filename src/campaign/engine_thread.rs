//! An engine that is asked about each finding. It starts at the first, and stays: some take seconds to start.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{Comparison, Engine, Input, Patience, Runner};
use crate::sync::lock;

/// How long an engine gets to remove its temporary files. One that is still starting is left behind.
const TIME_TO_END: Duration = Duration::from_millis(100);

type Question = (Case, Sender<(Engine, Comparison)>);

pub(super) struct EngineThread {
    pub name: String,
    /// An oracle cannot move between threads, so it has its own.
    questions: Option<Sender<Question>>,
    ended: Mutex<Receiver<()>>,
}

impl EngineThread {
    pub fn new(
        name: &str,
        interrupt: &Interrupt,
        load: impl FnOnce() -> Option<Engine> + Send + 'static,
    ) -> EngineThread {
        let ((questions, asked), (end, ended), interrupt) = (channel::<Question>(), channel(), interrupt.clone());
        std::thread::spawn(move || {
            let _end = end;
            let Some(mut runner) = load().and_then(|engine| Runner::start(&engine, &interrupt).ok()) else { return };
            for (case, answer) in asked {
                if runner.engine.dialect_for(case.dialect).is_some()
                    && let Ok(comparison) = runner.compare(Input::of(&case), Patience::Confirming)
                {
                    let _ = answer.send((runner.engine.clone(), comparison));
                }
            }
        });
        EngineThread { name: name.to_owned(), questions: Some(questions), ended: Mutex::new(ended) }
    }

    /// No answer comes if the engine cannot start, or is for another format.
    pub fn ask(&self, case: &Case) -> Receiver<(Engine, Comparison)> {
        let (answer, answered) = channel();
        if let Some(questions) = &self.questions {
            let _ = questions.send((case.clone(), answer));
        }
        answered
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        self.questions = None;
        let _ = lock(&self.ended).recv_timeout(TIME_TO_END);
    }
}
