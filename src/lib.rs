//! Finds WebAssembly modules on which validators disagree.

#![deny(unsafe_code)]

pub mod spirv;
pub mod wasm;

#[cfg(feature = "pipeline")]
mod campaign;
#[cfg(feature = "pipeline")]
mod case;
#[cfg(feature = "pipeline")]
mod cli;
#[cfg(feature = "pipeline")]
mod config;
#[cfg(feature = "pipeline")]
mod corpus;
#[cfg(feature = "pipeline")]
mod edit;
#[cfg(feature = "pipeline")]
mod generate;
#[cfg(feature = "pipeline")]
pub mod oracle;
#[cfg(feature = "pipeline")]
mod report;
#[cfg(feature = "pipeline")]
mod text;

#[cfg(feature = "pipeline")]
#[doc(hidden)]
pub use cli::main as run_command_line;
#[cfg(feature = "pipeline")]
mod reduce;
