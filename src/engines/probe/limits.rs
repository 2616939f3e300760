//! The sizes at which an engine is asked for its implementation limits, and how it words them.

use crate::edit::size::{Dimension, Quantity};

/// Each dimension with the largest size to try. The cheapest come first, since a quick check may not reach the end.
pub(super) fn sizes(is_thorough: bool) -> Vec<(Dimension, u64)> {
    let room = |dimension: Dimension| match dimension.quantity() {
        // Its limit is that of a count.
        Quantity::Index(_) => None,
        Quantity::Value => Some(0),
        Quantity::Count if dimension == Dimension::Locals => Some(0),
        Quantity::Count => Some(dimension.most().min(if is_thorough { 1 << 17 } else { 5000 })),
        Quantity::Bytes => Some(if is_thorough { 1 << 20 } else { 1 << 14 }),
    };
    let mut rooms: Vec<_> = Dimension::ALL.iter().filter_map(|&it| Some((room(it)?, it))).collect();
    // An engine that instantiates may take long over a large minimum.
    rooms.sort_by_key(|&(room, dimension)| (is_minimum(dimension), room));
    rooms.into_iter().map(|(room, dimension)| (dimension, if room == 0 { dimension.most() } else { room })).collect()
}

pub(super) fn is_minimum(dimension: Dimension) -> bool {
    use Dimension::*;
    [MinPages, MinPages64, MinElements, MinElements64].contains(&dimension)
}

/// The longest part of `message` that has no number or name from the module, and is in none of the `ordinary` ones.
pub(super) fn phrase(message: &str, ordinary: &[String]) -> Option<String> {
    let is_break = |c: char| "()[]{}<>\"'`:@=,…".contains(c);
    let is_varying = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) || word.contains("aaaa");
    let mut phrases = Vec::new();
    for part in message.split(is_break) {
        let words: Vec<&str> = part.split(' ').collect();
        phrases.extend(words.split(is_varying).map(|run| run.join(" ").trim().to_owned()));
    }
    phrases.retain(|phrase| phrase.len() >= 5 && !ordinary.iter().any(|other| other.contains(phrase)));
    phrases.into_iter().max_by_key(String::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_holds_for_every_size_and_hides_no_ordinary_rejection() {
        let ordinary = ["could not load the module: type mismatch (at offset 0x1a)".to_owned()];
        let of = |message| phrase(message, &ordinary);
        assert_eq!(of("could not load the module: 900 locals exceed 256").as_deref(), Some("locals exceed"));
        assert_eq!(of("TooManyParams(1000)").as_deref(), Some("TooManyParams"));
        assert_eq!(of("could not load the module (at offset 0x20)"), None);
    }
}
