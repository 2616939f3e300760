//! Finds WebAssembly modules on which validators disagree, above all in code after `unreachable`.
//!
//! - [`wasm`] is a validator for Wasm 3.0, and [`spirv`] has instruction-level checks for SPIR-V. With
//!   `default-features = false` the crate is just these two, with no dependencies.
//! - `harness` tests a validator from its own tests and cargo-fuzz targets. It needs only the feature `harness`.
//! - `oracle` and `main_with` put a validator written in Rust behind the whole command line.
//!
//! ```
//! use wasm_verdict::wasm::{Features, Validator};
//!
//! // (module (memory (export "m") 1))
//! let module = b"\0asm\x01\0\0\0\x05\x03\x01\0\x01\x07\x05\x01\x01m\x02\0";
//! let mut validator = Validator::new(Features::WASM3);
//! let names: Vec<&str> = validator.validate(module)?.exports().map(|export| export.name).collect();
//! assert_eq!(names, ["m"]);
//! # Ok::<(), wasm_verdict::wasm::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// The command line uses more of the shared modules than the harness does.
#![cfg_attr(not(feature = "pipeline"), allow(dead_code, unused_imports))]

pub mod spirv;
pub mod wasm;

#[cfg(feature = "harness")]
mod campaign;
#[cfg(feature = "harness")]
mod case;
#[cfg(feature = "pipeline")]
mod cli;
#[cfg(feature = "harness")]
mod config;
#[cfg(feature = "harness")]
mod corpus;
#[cfg(feature = "harness")]
mod edit;
#[cfg(feature = "harness")]
mod engines;
#[cfg(feature = "harness")]
mod format;
#[cfg(feature = "harness")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "harness")]
mod generate;
#[cfg(feature = "harness")]
pub mod harness;
#[cfg(feature = "harness")]
mod hash;
#[cfg(feature = "harness")]
mod interpret;
#[cfg(feature = "harness")]
mod interrupt;
#[cfg(feature = "harness")]
pub mod oracle;
#[cfg(feature = "pipeline")]
mod overnight;
#[cfg(feature = "harness")]
mod reduce;
#[cfg(feature = "harness")]
mod replay;
#[cfg(feature = "pipeline")]
mod report;
#[cfg(feature = "harness")]
mod sync;
#[cfg(feature = "harness")]
mod text;
#[cfg(feature = "harness")]
mod triage;

#[cfg(feature = "pipeline")]
pub use cli::main_with;
