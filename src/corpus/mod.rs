//! Regression cases: their format, and the folder that holds them.

pub(crate) mod call;
pub(crate) mod commands;
pub(crate) mod comment;
pub(crate) mod escape;
pub(crate) mod fields;
mod forms;
pub(crate) mod header;
pub(crate) mod input;
mod listing;
pub(crate) mod record;
pub(crate) mod repeats;
pub(crate) mod script;
pub(crate) mod spectest;
pub(crate) mod store;
#[cfg(test)]
mod tests;
pub(crate) mod walk;
pub(crate) mod wast_text;

pub(crate) use header::{Header, RecordedVerdict, Status, parse_header_only};
pub(crate) use input::{modules_in, names_binary, read_module};
pub(crate) use listing::{Line, abridged, diff, excerpt, listing};
pub(crate) use record::{Assertion, Record};
pub(crate) use store::{Added, Store, cases_in, records_in, write_atomically};
