//! Finds WebAssembly modules on which validators disagree, above all in code after `unreachable`.
//!
//! - [`wasm`] is a validator for Wasm 3.0, and [`spirv`] has instruction-level checks for SPIR-V. With
//!   `default-features = false` the crate is just these two, with no dependencies.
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
mod engines;
#[cfg(feature = "pipeline")]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(feature = "pipeline")]
mod generate;
#[cfg(feature = "pipeline")]
mod hash;
#[cfg(feature = "pipeline")]
mod interrupt;
#[cfg(feature = "pipeline")]
pub mod oracle;
#[cfg(feature = "pipeline")]
mod reduce;
#[cfg(feature = "pipeline")]
mod replay;
#[cfg(feature = "pipeline")]
mod report;
#[cfg(feature = "pipeline")]
mod text;
#[cfg(feature = "pipeline")]
mod triage;

#[cfg(feature = "pipeline")]
pub use cli::main_with;
