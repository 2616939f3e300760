//! Keeps foreign text within one string or one comment.

use crate::text::{is_hidden, printable};

/// A TOML string on one line. The TOML writers leave bidirectional characters bare, which a `.wast` lexer refuses.
pub(crate) fn toml_string(text: &str) -> String {
    let escape = |c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => c.escape_default().to_string(),
        _ if is_hidden(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A TOML string with a line for each line of `text`.
pub(crate) fn toml_lines(text: &str) -> String {
    let escaped = text.split('\n').map(toml_string).map(|quoted| quoted[1..quoted.len() - 1].to_owned());
    format!("\"\"\"\n{}\"\"\"", escaped.collect::<Vec<_>>().join("\n"))
}

pub(crate) fn toml_key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    if is_bare { name.to_owned() } else { toml_string(name) }
}

pub(crate) fn wast_string(text: &str) -> String {
    format!("\"{}\"", printable(&text.replace('\\', "\\\\").replace('"', "\\\"")))
}
