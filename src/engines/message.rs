//! Turns what an engine printed into a short message that is the same in every run.

use std::process::ExitStatus;
use std::sync::LazyLock;

use regex::Regex;

use crate::oracle::Verdict;

const MAX_CHARS: usize = 300;

/// Gives the reason to abstain, if a refusal is for an implementation limit or a missing feature.
pub(super) type Excuse = fn(message: &str, module: &[u8]) -> Option<&'static str>;

/// The reason beside the first phrase in `table` that `message` contains.
pub(super) fn look_up(table: &[(&str, &'static str)], message: &str) -> Option<&'static str> {
    table.iter().find(|(phrase, _)| message.contains(phrase)).map(|&(_, reason)| reason)
}

/// The number that follows `phrase` in `message`.
pub(super) fn number_after(phrase: &str, message: &str) -> Option<u64> {
    message.split_once(phrase)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// The verdict of an engine that refused `module` with `message`.
pub(super) fn refusal(message: &str, module: &[u8], excuse: Excuse) -> Verdict {
    excuse(message, module).map_or_else(|| Verdict::Reject(tidy(message)), |reason| Verdict::Abstain(reason.to_owned()))
}

/// One short line, with nothing in it that a terminal would obey.
pub(super) fn tidy(text: &str) -> String {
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

/// Removes colours, addresses, the folders of absolute paths, and the ids of processes and threads.
pub(super) fn scrub(text: &str) -> String {
    static VARYING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"\x1b\[[0-9;]*m|0x[0-9a-fA-F]{9,}|==[0-9]+==|\[[0-9]{3,}(:[0-9a-fx]*)?\]| \([0-9]+\)( panicked| has)",
            r"|\B/([\w.+-]+/)+",
        ))
        .expect("the pattern is valid")
    });
    VARYING.replace_all(text, "$2").into_owned()
}

/// How a process died, with the line of its standard error that most likely says why.
pub(super) fn death(status: ExitStatus, stderr: &str) -> String {
    const TELLING: [&str; 5] = ["panicked at", "assert", "check failed", "fatal", "error"];
    let stderr = scrub(stderr);
    let lines: Vec<&str> = stderr.lines().filter(|line| line.contains(char::is_alphanumeric)).collect();
    let telling = TELLING.iter().find_map(|word| lines.iter().rposition(|line| line.to_lowercase().contains(word)));
    let cause = match telling {
        // A Rust panic has its message on the next line.
        Some(at) if lines[at].ends_with(':') => lines[at..lines.len().min(at + 2)].join(" "),
        Some(at) => lines[at].to_owned(),
        None => lines.last().copied().unwrap_or_default().to_owned(),
    };
    // Whether a core is dumped depends on the machine.
    let status = status.to_string().replace(" (core dumped)", "");
    if cause.is_empty() { status } else { format!("{status}: {cause}") }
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

    #[test]
    fn a_death_reads_the_same_in_every_run() {
        let stderr = |id: u64| format!("noise\nthread 'main' ({id}) panicked at a.rs:1:2:\nbad 0x7f{id:010x}\nnote: x");
        let first = death(ExitStatus::default(), &stderr(41));
        assert_eq!(first, death(ExitStatus::default(), &stderr(977)));
        assert!(first.contains("thread 'main' panicked at a.rs:1:2: bad"), "{first}");
    }
}
