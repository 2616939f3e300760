//! An interpreter, written from the specification's chapters on execution and numerics. It says what a module must give,
//! or why the specification does not decide that.
//!
//! `instantiate` fills the `Store`, `code` decodes a function at its first call, and `thread` has the stacks and the loop.
//! `numeric` reads an operator's shape and verb from its name, so `i16x8.add` needs no line of its own.
//!
//! Each value and each byte of memory has a mask of its *open* bits, which an engine may choose: a computed NaN's sign and
//! perhaps its payload, and the lanes in which the allowed results of a relaxed instruction differ. A call is undecided
//! only if an open bit reaches its result, a condition, an address or a trap.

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
