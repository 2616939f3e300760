//! An engine that is asked about each finding. It starts at the first, and stays: some take seconds to start.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use crate::case::Case;
use crate::oracle::{Engine, Input, Judge, Opinion, Referee};

type Question = (Case, Sender<Opinion>);

pub(super) struct Witness {
    pub engine: Engine,
    /// An oracle cannot move between threads, so it has its own.
    thread: Option<(Sender<Question>, JoinHandle<()>)>,
}

impl Witness {
    pub fn new(engine: Engine) -> Witness {
        let (questions, asked) = channel::<Question>();
        let own = engine.clone();
        let thread = std::thread::spawn(move || {
            let mut judge = None;
            for (case, answer) in asked {
                judge = judge.or_else(|| Judge::start(&own).ok());
                if let Some(judge) = &mut judge {
                    let _ = answer.send(judge.hear(&mut Referee::default(), Input::of(&case)));
                }
            }
        });
        Witness { engine, thread: Some((questions, thread)) }
    }

    /// No answer comes if the engine cannot start.
    pub fn ask(&self, case: &Case) -> Receiver<Opinion> {
        let (answer, answered) = channel();
        if let Some((questions, _)) = &self.thread {
            let _ = questions.send((case.clone(), answer));
        }
        answered
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        if let Some((questions, thread)) = self.thread.take() {
            drop(questions);
            let _ = thread.join();
        }
    }
}
