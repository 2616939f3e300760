//! The engines that the in-house validators are compared with: an adapter for each, and the child processes they run in.

mod backends;
mod binaryen;
mod command;
mod crash;
mod fault;
mod handshake;
mod host;
mod inspect;
#[cfg(all(unix, feature = "pipeline"))]
mod install;
mod js_api;
mod jsc;
mod launch;
mod linked;
mod locate;
mod message;
mod monitor;
mod predicate;
mod probe;
mod process;
mod protocol;
mod refusal;
mod registry;
mod spidermonkey;
mod spirv_val;
mod supervisor;
#[cfg(all(test, unix))]
mod tests;
mod user;
mod v8;
mod wabt;
mod wabt_run;
#[cfg(feature = "pipeline")]
pub(crate) mod wasmi;
mod wasmparser;
#[cfg(feature = "pipeline")]
mod wasmtime;
#[cfg(feature = "pipeline")]
mod wasmtime_compile;
mod worker;

use std::sync::Arc;

pub(crate) use fault::{Fault, PAST_MEMORY_CAP};
pub(crate) use host::CANNOT_LOAD;
#[cfg(all(unix, feature = "pipeline"))]
pub(crate) use install::install;
pub(crate) use launch::{Launch, Wait};
pub(crate) use linked::serve_if_asked;
#[cfg(feature = "pipeline")]
pub(crate) use locate::Missing;
pub(crate) use predicate::Predicate;
pub(crate) use probe::{Refusal, Survey, check_declared};
pub(crate) use process::Process;
pub(crate) use registry::Registry;

use crate::oracle::{Engine, Start, Support};

/// An engine in another process, which only validates and is a family of its own.
fn external(name: &str, version: String, support: Support, start: Arc<Start>) -> Engine {
    let (name, stages) = (name.to_owned(), Default::default());
    Engine { family: name.clone(), name, version, support, is_fast: false, stages, start }
}

const JS_WORKER: &str = include_str!("js/worker.js");

/// The same worker, which after `setup` compiles each valid module, and runs a runnable one.
fn running_js_worker(setup: &str) -> String {
    format!("'use strict'; globalThis.runs = true; {setup}\n{JS_WORKER}")
}
