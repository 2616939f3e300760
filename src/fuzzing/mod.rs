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

#[cfg(feature = "pipeline")]
pub use session::Session;
#[cfg(feature = "pipeline")]
pub use target::{Target, mutate};
