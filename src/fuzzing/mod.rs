//! What the libFuzzer targets in `fuzz/` do. It is public for their sake only, and may change in any release.

pub(crate) mod artifact;
pub(crate) mod crash;
pub(crate) mod driver;
mod seeds;
mod session;
mod target;

pub use session::Session;
pub use target::{Target, mutate};
