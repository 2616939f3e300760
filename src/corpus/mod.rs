//! Regression cases: their format, the folder that holds them, and their replay.

mod escape;
mod header;
mod input;
mod listing;
mod pending;
mod record;
mod replay;
mod script;
mod store;
#[cfg(test)]
mod tests;
mod wast_text;

pub(crate) use escape::visible;
pub(crate) use header::{Status, Testimony, parse_header_only};
pub(crate) use input::{modules_in, names_binary, read_module};
pub(crate) use listing::{Line, excerpt, listing};
pub(crate) use record::{Assertion, Record};
pub(crate) use replay::{FileOutcome, Replay, replay};
pub(crate) use store::{Added, Store, records_in, stable_hash, write_atomically};
