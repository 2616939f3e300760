//! Joins a validator and an interpreter into one engine.

use std::sync::Arc;

use crate::generate::run::is_runnable;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Asked, Engine, Input, Patience, Stages, Verdict};
use crate::wasm::Validator;

struct Running {
    validator: Box<dyn Adapter>,
    interpreter: Box<dyn Adapter>,
}

pub(super) fn join(validator: Engine, interpreter: Engine) -> Engine {
    let start_validator = Arc::clone(&validator.start);
    let start = move || {
        Ok(Box::new(Running { validator: start_validator()?, interpreter: (interpreter.start)()? }) as Box<dyn Adapter>)
    };
    Engine { start: Arc::new(start), stages: Stages { compiles: false, runs: true }, ..validator }
}

impl Adapter for Running {
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()> {
        for (&input, answer) in inputs.iter().zip(self.validator.ask(inputs, patience, interrupt)?) {
            if answer == Verdict::Accept.into() && is_runnable(input.bytes, &mut Validator::new(input.features())) {
                self.interpreter.ask_some(&[input], patience, interrupt, answers)?;
            } else {
                answers.push(answer);
            }
        }
        Ok(())
    }
}
