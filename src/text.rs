//! Keeps text from modules, file names and engines from acting on a terminal.

use std::io::{self, Write};

/// `text` with control characters, and those that reorder a line, written as escapes.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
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

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_acts_is_escaped() {
        assert_eq!(super::printable("é \"a\"\x1b[2J\r\n\u{202e}"), "é \"a\"\\u{1b}[2J\\r\\n\\u{202e}");
    }
}
