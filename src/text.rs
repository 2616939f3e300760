//! Keeps text from modules, file names and engines from acting on a terminal, a page or a comment.

use std::fmt::Display;
use std::io::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

/// Whether a character could end a line, steer a terminal, or reorder what a reader sees.
pub(crate) fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// `text` on one line, with such characters written as escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hidden(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// A line on standard error. A log that can no longer be written is no reason to fail.
pub(crate) fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Deserialises an optional key whose value is a string to parse.
pub(crate) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(input: D) -> Result<Option<T>, D::Error> {
    String::deserialize(input)?.parse().map(Some).map_err(de::Error::custom)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_acts_is_escaped() {
        assert_eq!(super::printable("é \"a\"\x1b[2J\r\n\u{202e}"), "é \"a\"\\u{1b}[2J\\r\\n\\u{202e}");
    }
}
