//! A WebAssembly decoder and validator, written from the specification.
//!
//! It covers Wasm 3.0, threads, legacy exceptions, wide arithmetic and custom page sizes, and on request
//! four drafts, such as stack switching. It uses no other crate.
//!
//! ```
//! use wasm_verdict::wasm::{ErrorKind, Features, Validator};
//!
//! // (func (result f64) unreachable ref.as_non_null f64.neg)
//! let module = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7c\x03\x02\x01\0\x0a\x07\x01\x05\0\0\xd4\x9a\x0b";
//! let error = Validator::new(Features::WASM3).validate(module).unwrap_err();
//! assert_eq!((error.kind(), error.rule()), (ErrorKind::Invalid, "type-mismatch"));
//! assert_eq!(error.instruction(), Some("f64.neg"));
//! assert!(error.in_dead_code());
//! ```

#![forbid(unsafe_code)]
// Some of the validator's crate-internal functions are called only by the pipeline.
#![cfg_attr(not(feature = "pipeline"), allow(dead_code))]

pub(crate) mod body;
pub(crate) mod context;
pub(crate) mod decode;
pub(crate) mod defined;
mod editions;
pub(crate) mod error;
mod features;
mod interface;
pub(crate) mod limits;
mod matching;
pub(crate) mod module;
pub(crate) mod ops;
pub(crate) mod reader;
pub(crate) mod rule;
mod skim;
pub(crate) mod types;
mod validator;

pub use error::{Error, ErrorKind};
pub use features::{Feature, Features, UnknownFeature};
pub use interface::{Export, ExternType, FuncType, Import, ModuleType};
pub use limits::{Limits, UnknownLimit};
pub use types::{GlobalType, MemoryType, TableType, ValType};
pub use validator::{Validator, needed_features};
