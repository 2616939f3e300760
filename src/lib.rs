//! Finds WebAssembly modules on which validators disagree.

#![deny(unsafe_code)]

pub mod spirv;
pub mod wasm;

#[cfg(feature = "pipeline")]
mod case;
#[cfg(feature = "pipeline")]
mod config;
#[cfg(feature = "pipeline")]
mod generate;
#[cfg(feature = "pipeline")]
pub mod oracle;
