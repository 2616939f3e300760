//! Keeps from an engine the modules that its host cannot load.

use std::sync::Arc;

use crate::edit::host::HostLimits;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Asked, Engine, Hosting, Input, Patience, Verdict};

pub(crate) const CANNOT_LOAD: &str = "its host cannot load the module";

pub(super) fn restrict(engine: Engine, limits: HostLimits) -> Engine {
    if limits == HostLimits::default() {
        return engine;
    }
    let start = Arc::clone(&engine.start);
    Engine { start: Arc::new(move || Ok(Box::new(Restricted(start()?, limits.clone())) as Box<dyn Adapter>)), ..engine }
}

struct Restricted(Box<dyn Adapter>, HostLimits);

impl Adapter for Restricted {
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()> {
        let is_allowed: Vec<bool> = inputs.iter().map(|input| self.1.allows(input.bytes)).collect();
        let allowed: Vec<_> = inputs.iter().zip(&is_allowed).filter_map(|(&input, &it)| it.then_some(input)).collect();
        let mut given = Vec::new();
        let outcome = self.0.ask_some(&allowed, patience, interrupt, &mut given);
        let mut given = given.into_iter();
        let answer =
            |is_allowed| if is_allowed { given.next() } else { Some(Verdict::Abstain(CANNOT_LOAD.to_owned()).into()) };
        answers.extend(is_allowed.into_iter().map_while(answer));
        outcome
    }

    fn hosting(&self) -> Hosting {
        self.0.hosting()
    }
}
