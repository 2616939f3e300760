//! The printed name of a cause.

use super::Wording;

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

/// A key that cases with one cause are likely to share: the engine, its verdict and its message. It is only for the reader.
pub(crate) fn probable_group(signature: &str, message: &str) -> Option<String> {
    let (Signature { oracle, verdict, cause }, wording) =
        (Signature::parse(signature)?, Wording::new(message).to_string());
    // A signal's name says little, and a site has already told crashes apart.
    let is_telling = verdict == "reject" && wording.contains('-');
    let without_number =
        cause.rsplit_once('/').filter(|(_, last)| last.parse::<u32>().is_ok()).map_or(cause, |(name, _)| name);
    Some(format!("{oracle}/{verdict}/{}", if is_telling { &wording } else { without_number }))
}
