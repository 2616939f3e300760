//! A WebAssembly decoder and validator, written from the specification.

mod features;

pub use features::{Feature, Features, UnknownFeature};
