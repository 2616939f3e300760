//! `(@repeat N "BYTES")` among the strings of a binary module, which keeps a case of a large size short.
//!
//! `(@count N "BYTES")` is the same, but the last decimal number in the bytes goes up by one each time, as names that
//! must differ do.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::wasm::module::HEADER;

/// An entry of more bytes is not looked for.
const LONGEST_UNIT: usize = 16;
const FEWEST_UNITS: usize = 24;
/// A module with no more repeated bytes than this is written in full, for any tool to read.
const WORTHWHILE: usize = 256;
/// Twice the largest module that a generator makes.
const MOST_BYTES: usize = 24 << 20;

pub(super) enum Piece<'a> {
    Once(&'a [u8]),
    Repeated { unit: &'a [u8], times: usize, counts: bool },
}

fn count_up(unit: &mut [u8]) {
    let end = unit.iter().rposition(u8::is_ascii_digit).map_or(0, |last| last + 1);
    for digit in unit[..end].iter_mut().rev().take_while(|byte| byte.is_ascii_digit()) {
        *digit = if *digit == b'9' { b'0' } else { *digit + 1 };
        if *digit != b'0' {
            return;
        }
    }
}

fn run_at(bytes: &[u8]) -> Option<Piece<'_>> {
    let units = (1..=LONGEST_UNIT).filter_map(|length| bytes.get(..length));
    units.flat_map(|unit| [(unit, false), (unit, true)]).find_map(|(unit, counts)| {
        let next = &mut [0; LONGEST_UNIT][..unit.len()];
        next.copy_from_slice(unit);
        let is_next = |chunk: &&[u8]| {
            let is_it = *chunk == next;
            if counts {
                count_up(next);
            }
            is_it
        };
        let times = bytes.chunks(unit.len()).take_while(is_next).count();
        (times >= FEWEST_UNITS).then_some(Piece::Repeated { unit, times, counts })
    })
}

/// The module in pieces, if much of it repeats. The search gives up in a module that has a kilobyte of variety.
pub(super) fn pieces(module: &[u8]) -> Option<Vec<Piece<'_>>> {
    let (mut pieces, mut start, mut at, mut repeated) = (Vec::new(), 0, HEADER.len(), 0);
    while at < module.len() && at - repeated < 4 * WORTHWHILE {
        let Some(run @ Piece::Repeated { unit, times, .. }) = run_at(&module[at..]) else {
            at += 1;
            continue;
        };
        pieces.extend([Piece::Once(&module[start..at]), run]);
        (at, repeated) = (at + unit.len() * times, repeated + unit.len() * times);
        start = at;
    }
    pieces.push(Piece::Once(&module[start..]));
    (repeated > WORTHWHILE).then_some(pieces)
}

/// The text with each annotation replaced by the string that it stands for, on the same line.
pub(crate) fn expand(text: &str) -> Result<Cow<'_, str>> {
    static REPEAT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m)^([ \t]*)\(@(repeat|count)\b(?: +(\d+) +"((?:\\[0-9a-fA-F]{2})+)" *\))?"#).unwrap()
    });
    if !text.contains("(@") {
        return Ok(text.into());
    }
    let (mut expanded, mut start, mut total) = (String::new(), 0, 0usize);
    for found in REPEAT.captures_iter(text) {
        let times = found.get(3).and_then(|times| times.as_str().parse::<usize>().ok());
        let times = times.with_context(|| format!("write (@{} COUNT \"\\HH...\") on one line", &found[2]))?;
        let mut unit: Vec<u8> = found[4].split('\\').filter_map(|hex| u8::from_str_radix(hex, 16).ok()).collect();
        total = total.saturating_add(times.saturating_mul(unit.len()));
        ensure!(total <= MOST_BYTES, "the repeats come to more than {MOST_BYTES} bytes");
        write!(expanded, "{}{}\"", &text[start..found.get_match().start()], &found[1])?;
        for _ in 0..times {
            expanded.extend(unit.iter().flat_map(|&byte| escaped(byte)));
            if &found[2] == "count" {
                count_up(&mut unit);
            }
        }
        expanded.push('"');
        start = found.get_match().end();
    }
    Ok((expanded + &text[start..]).into())
}

pub(super) fn escaped(byte: u8) -> [char; 3] {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    ['\\', digit(byte >> 4), digit(byte & 15)]
}

#[cfg(test)]
mod tests {
    use crate::corpus::script::Script;
    use crate::corpus::{Assertion, wast_text};
    use crate::edit::size::Dimension;
    use crate::wasm::Features;

    #[test]
    fn a_case_of_any_size_is_short_and_reads_back() {
        for dimension in Dimension::ALL {
            let module = dimension.plain(dimension.most().min(3000)).unwrap();
            let text = wast_text::directive(&module, &Assertion::Valid, Features::ALL);
            assert!(text.len() < 4000 && text.lines().count() < 110, "{dimension:?}: {text}");
            assert!(Script::parse(&text).unwrap().whole().unwrap().modules[0].bytes == module, "{dimension:?}");
        }
    }

    #[test]
    fn a_damaged_or_huge_repeat_is_refused() {
        for (repeat, expected) in
            [(r#"(@repeat 9 "a")"#, "on one line"), (r#"(@repeat 99999999999 "\00")"#, "more than")]
        {
            let error = Script::parse(&format!("(module binary\n{repeat})")).and_then(Script::whole).unwrap_err();
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}
