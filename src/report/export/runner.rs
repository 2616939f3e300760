//! What happens to a module in a test runner that is right, by the in-house interpreter.

use std::cell::Cell;
use std::rc::Rc;

use crate::corpus::spectest;
use crate::interpret::{Bounds, Instance, RUN, Stop, Store};
use crate::oracle::Verdict;
use crate::wasm::{Features, Validator};

/// The error is the assertion that then holds, with its message. It is `None` if no assertion is sure to hold.
fn instantiate(store: &mut Store, module: &[u8]) -> Result<Rc<Instance>, Option<(&'static str, String)>> {
    Validator::new(Features::ALL).validate(module).map_err(|_| None)?;
    let (spectest, is_found) = (spectest::instantiate(store), Cell::new(true));
    let import = |module: &str, name: &str| {
        let export = spectest.export(name).filter(|_| module == "spectest");
        is_found.set(export.is_some());
        export
    };
    store.instantiate(module, &import).map_err(|stop| match stop {
        Stop::Unlinkable if is_found.get() => Some(("unlinkable", "incompatible import type".to_owned())),
        Stop::Unlinkable => Some(("unlinkable", "unknown import".to_owned())),
        Stop::Trap(trap) => Some(("trap", trap.to_string())),
        Stop::Exception | Stop::Undecided(_) => None,
    })
}

pub(super) fn failure_to_instantiate(module: &[u8]) -> Option<(&'static str, String)> {
    instantiate(&mut Store::new(Bounds::SCRIPT), module).err().flatten()
}

/// The outcome of `run`, or `None` if the module does not instantiate or the call is undecided.
pub(super) fn outcome(module: &[u8]) -> Option<Verdict> {
    let mut store = Store::new(Bounds::PORTABLE);
    let run = instantiate(&mut store, module).ok()?.export(RUN)?;
    Verdict::of_call(store.invoke(run, &[]).and_then(|results| Ok(results[0].decided()? as i64))).ok()
}
