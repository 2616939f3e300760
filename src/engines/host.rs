//! Keeps from an engine the modules that its host cannot load.

use std::sync::Arc;

use crate::edit::host::HostLimits;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Engine, Input, Verdict};

pub(super) const REASON: &str = "its host cannot load the module";

pub(super) fn restrict(engine: Engine, limits: HostLimits) -> Engine {
    if limits == HostLimits::default() {
        return engine;
    }
    let start = Arc::clone(&engine.start);
    Engine { start: Arc::new(move || Ok(Box::new(Restricted(start()?, limits.clone())) as Box<dyn Adapter>)), ..engine }
}

struct Restricted(Box<dyn Adapter>, HostLimits);

impl Adapter for Restricted {
    fn announce(&mut self, inputs: &[Input<'_>]) -> bool {
        self.0.announce(&Vec::from_iter(inputs.iter().copied().filter(|input| self.1.allows(input.bytes))))
    }

    fn ask(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer> {
        let is_allowed: Vec<bool> = inputs.iter().map(|input| self.1.allows(input.bytes)).collect();
        let allowed: Vec<_> = inputs.iter().zip(&is_allowed).filter_map(|(&input, &it)| it.then_some(input)).collect();
        let mut answers = self.0.ask(&allowed, interrupt).into_iter();
        let answer = |is_allowed: bool| is_allowed.then(|| answers.next()).flatten();
        is_allowed
            .into_iter()
            .map(answer)
            .map(|it| it.unwrap_or_else(|| Verdict::Abstain(REASON.to_owned()).into()))
            .collect()
    }
}
