//! The engines that the in-house validators are compared with: an adapter for each, and the child processes they run in.

mod binaryen;
mod command;
mod inspect;
mod jsc;
mod locate;
mod message;
mod probe;
mod process;
mod registry;
mod spidermonkey;
mod spirv_val;
#[cfg(all(test, unix))]
mod tests;
mod user;
mod v8;
mod wabt;
mod wasmparser;
#[cfg(feature = "pipeline")]
mod wasmtime;
#[cfg(feature = "pipeline")]
mod wasmtime_compile;
mod worker;

pub(crate) use process::interrupt;
pub(crate) use registry::{DEFAULT, Registry};

const JS_WORKER: &str = include_str!("js/worker.js");
