//! An interpreter, written from the specification's chapters on execution and numerics. It says what a module must give,
//! or why the specification does not decide that. docs/interpreter.md describes it.

#![forbid(unsafe_code)]

mod aggregate;
mod code;
mod control;
mod fragment;
mod instantiate;
mod memory;
mod numeric;
mod stop;
mod store;
mod table;
#[cfg(test)]
mod tests;
mod thread;
mod types;
mod value;

pub(crate) use self::fragment::Reading;
pub(crate) use self::stop::{Result, Stop, Trap, Undecided};
pub(crate) use self::store::{Bounds, Extern, Instance, Store};
pub(crate) use self::thread::{Access, Event};
pub(crate) use self::value::{Reference, Value};

/// The export that an engine is asked to call. It has the type `[] -> [i64]`.
pub(crate) const RUN: &str = "run";

impl Store {
    /// Instantiates a valid module that has no imports, and calls its [`RUN`].
    pub fn run(&mut self, module: &[u8]) -> Result<i64> {
        let instance = self.instantiate(module, &|_, _| None).map_err(|stop| match stop {
            Stop::Undecided(reason) => reason,
            _ => Undecided::Instantiation,
        })?;
        let function = instance.export(RUN).ok_or(Undecided::Instantiation)?;
        let results = self.invoke(function, &[])?;
        Ok(results.first().ok_or(Undecided::Instantiation)?.decided()? as i64)
    }
}
