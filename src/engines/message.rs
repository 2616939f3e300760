//! Turns what an engine printed into a short message that is the same in every run.

use std::sync::LazyLock;

use regex::Regex;

const MAX_CHARS: usize = 300;

/// One short line, with nothing in it that a terminal would obey.
pub(super) fn tidy(text: &str) -> String {
    if is_tidy(text) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len().min(MAX_CHARS));
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    if line.len() > MAX_CHARS && line.chars().nth(MAX_CHARS).is_some() {
        line = line.chars().take(MAX_CHARS - 1).chain(['…']).collect();
    }
    line
}

/// A quick test that most messages pass. It has no early exit, so that it is vectorised.
pub(super) fn is_tidy(text: &str) -> bool {
    let bytes = text.as_bytes();
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    let is_graphic = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    bytes.len() <= MAX_CHARS
        && is_graphic(bytes.first())
        && is_graphic(bytes.last())
        && pairs.fold(true, |all, (&one, &next)| all & (one.is_ascii_graphic() | (one == b' ') & (next != b' ')))
}

/// Removes colours, addresses, the folders of absolute paths, and the ids of processes and threads.
pub(super) fn scrub(text: &str) -> String {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"\x1b\[[0-9;]*m|0x[0-9a-fA-F]{9,}|==[0-9]+==|\[[0-9]{3,}(:[0-9a-fx]*)?\]| \([0-9]+\)( panicked| has)",
            r"|\B/([\w.+-]+/)+",
        ))
        .expect("the pattern is valid")
    });
    // The search takes a twentieth of the time that a small command does, and most messages have nothing for it.
    let has_long_number = text.split(|c: char| !c.is_ascii_hexdigit()).any(|digits| digits.len() >= 9);
    let has_id = text.split('[').skip(1).any(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    if has_long_number || has_id || ["\x1b", "/", "==", ") panicked", ") has"].iter().any(|sign| text.contains(sign)) {
        VARYING.replace_all(text, "$2").into_owned()
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_is_one_short_line() {
        assert_eq!(tidy(" a\r\n\tb\u{7}c\u{2028}d "), "a b c d");
        assert_eq!(tidy(&"é".repeat(300)), "é".repeat(300));
        assert_eq!(tidy(&"é".repeat(301)), "é".repeat(299) + "…");
    }

    #[test]
    fn a_message_does_not_say_where_the_engine_was_built() {
        assert_eq!(
            scrub("failed at: /build/x-1.2/src/ir.cpp,12: a/b/c and 1 / 2"),
            "failed at: ir.cpp,12: a/b/c and 1 / 2"
        );
    }
}
