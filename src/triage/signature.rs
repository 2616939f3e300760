//! The printed name of a cause.

use std::fmt;

/// `oracle/verdict/cause`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature<'a> {
    pub oracle: &'a str,
    /// `accept`, `reject`, `crash` or `timeout`.
    pub verdict: &'a str,
    pub cause: &'a str,
}

impl<'a> Signature<'a> {
    /// None for the free text of a hand-written case.
    pub fn parse(text: &'a str) -> Option<Signature<'a>> {
        let (oracle, rest) = text.split_once('/')?;
        let (verdict, cause) = rest.split_once('/')?;
        Some(Signature { oracle, verdict, cause })
    }
}

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}", self.oracle, self.verdict, self.cause)
    }
}
