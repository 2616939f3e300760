//! What the libFuzzer targets in `fuzz/` do. It is public for their sake only, and may change in any release.

#[cfg(feature = "pipeline")]
pub(crate) mod artifact;
pub(crate) mod crash;
pub(crate) mod driver;
#[cfg(feature = "pipeline")]
mod seeds;
#[cfg(feature = "pipeline")]
mod session;
#[cfg(feature = "pipeline")]
mod target;

use crate::format::Dialect;
use crate::oracle::{Expected, Input};
use crate::wasm::{Features, Validator};

#[cfg(feature = "pipeline")]
pub use session::Session;
#[cfg(feature = "pipeline")]
pub use target::{Target, mutate};

/// Runs a module in the in-house interpreter, for the benchmark. Returns the result of `run`, or `None` if it traps or
/// the interpreter cannot determine the result.
pub fn interpret(module: &[u8], validator: &mut Validator) -> Option<i64> {
    let input = Input { bytes: module, dialect: Dialect::Wasm(Features::ALL) };
    Expected::of(input, validator)?.ok()?.outcome.message().parse().ok()
}
