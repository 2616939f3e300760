//! The loop that joins generators, oracles, triage and the corpus.

pub(crate) mod summary;
