//! A module as lines of text, with the one at a fault marked.

use std::collections::VecDeque;
use std::io;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use crate::format::Format;
use crate::text::printable;

/// The printer spells out what a module only counts or names once, which may be gigabytes. Real code takes a tenth of this.
const TEXT_PER_BYTE: usize = 128;
const LEAST_TEXT: usize = 1 << 20;
/// In an excerpt.
const LONGEST_LINE: usize = 4096;

/// Its text is safe for a terminal and for a comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Line {
    pub offset: Option<usize>,
    pub text: String,
    pub marked: bool,
}

/// A whole module, as far as it prints. The line that holds `offset` is marked.
pub(crate) fn listing(bytes: &[u8], offset: Option<usize>) -> Vec<Line> {
    /// A string, which stays, or one of the printer's comments.
    static COMMENT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"("(?:[^"\\]|\\.)*")| ?\(;[^;]*;\)| *;;.*"#).unwrap());
    let mut lines = window(bytes, offset, usize::MAX);
    if Format::of(bytes) == Format::Wasm {
        lines.iter_mut().for_each(|line| line.text = COMMENT.replace_all(&line.text, "$1").into_owned());
    }
    lines
}

/// The lines with each long repetition, of lines or within one, cut down to its start and its count.
pub(crate) fn abridged(lines: Vec<Line>) -> Vec<Line> {
    const FEWEST: usize = 24;
    const LONGEST_UNIT: usize = 4;
    const WIDEST: usize = 240;
    let is_alike = |one: &Line, other: &Line| {
        let letters = |line: &Line| line.text.trim().replace(|c: char| c.is_ascii_digit(), "");
        !one.marked && !other.marked && (one.text == other.text || letters(one) == letters(other))
    };
    let (mut kept, mut rest) = (Vec::new(), &lines[..]);
    while !rest.is_empty() {
        let times = |unit: usize| {
            1 + rest.iter().zip(rest.iter().skip(unit)).take_while(|(a, b)| is_alike(a, b)).count() / unit
        };
        let (unit, times) =
            (1..=LONGEST_UNIT).map(|unit| (unit, times(unit))).find(|&(_, it)| it >= FEWEST).unwrap_or((1, 1));
        kept.extend(rest[..unit].iter().cloned());
        if times > 1 {
            let what = if unit == 1 { "the line above".to_owned() } else { format!("the {unit} lines above") };
            kept.push(Line { offset: None, text: format!("  ;; ... {} more like {what}", times - 1), marked: false });
        }
        rest = &rest[unit * times..];
    }
    for Line { text, .. } in &mut kept {
        // Deep nesting is indented far.
        text.drain(..(text.len() - text.trim_start_matches(' ').len()).saturating_sub(FEWEST));
        if text.len() > WIDEST {
            let cut = text.floor_char_boundary(WIDEST / 4)..text.ceil_char_boundary(text.len() - WIDEST / 4);
            text.replace_range(cut.clone(), &format!(" (;{} more characters;) ", cut.len()));
        }
    }
    kept
}

/// The lines that only one of two small modules has: `-` for the first's, and `+` for the second's. Odd bytes count as lines.
pub(crate) fn diff(modules: [&[u8]; 2]) -> String {
    let [old, mut added] = modules.map(|module| {
        let lines = listing(module, None).into_iter().map(|line| line.text.trim().to_owned());
        Vec::from_iter(lines.chain(super::comment::odd_fields(module)).filter(|line| line != ")"))
    });
    let removed =
        old.iter().filter(|&line| added.iter().position(|it| it == line).map(|at| added.remove(at)).is_none());
    let removed: String = removed.map(|line| format!("- {line}\n")).collect();
    added.iter().fold(removed, |diff, line| format!("{diff}+ {line}\n"))
}

/// The marked line and up to `radius` on either side. It holds no more than those, however large the module.
pub(crate) fn excerpt(bytes: &[u8], offset: usize, radius: usize) -> Vec<Line> {
    let lines = window(bytes, Some(offset), radius);
    if lines.iter().any(|line| line.marked) { lines } else { Vec::new() }
}

fn window(bytes: &[u8], target: Option<usize>, radius: usize) -> Vec<Line> {
    let mut window = Window { target, radius, room: LEAST_TEXT + TEXT_PER_BYTE * bytes.len(), ..Window::default() };
    if let Some(lines) = Format::of(bytes).disassemble(bytes) {
        for (offset, text) in lines {
            window.open = Some(Line { offset, text, marked: false });
            window.end_line();
        }
    } else {
        print_wasm(bytes, &mut window);
    }
    window.finish()
}

fn print_wasm(bytes: &[u8], window: &mut Window) {
    // The printer prints nothing of a module whose sections do not all frame.
    let payloads = wasmparser::Parser::new(0).parse_all(bytes).map_while(Result::ok);
    let framed = payloads.filter_map(|payload| payload.as_section()).map(|(_, range)| range.end as usize).last();
    let framed = framed.and_then(|end| bytes.get(..end)).unwrap_or(bytes);
    let printed = wasmprinter::Config::new().print(framed, window);
    window.end_line();
    if window.target > Some(framed.len()) || (framed.len() < bytes.len() && window.target == Some(framed.len())) {
        window.best = None;
    } else if printed.is_err() && !window.reached_end {
        // What did not print lies after the last line, so a fault beyond that line's start is not on it.
        let is_cut_short = |nth| nth + 1 == window.count || window.room == 0;
        window.best.take_if(|&mut (offset, nth)| Some(offset) != window.target && is_cut_short(nth));
    }
}

/// Takes printed lines, and keeps those around the one that starts nearest before the target.
#[derive(Default)]
struct Window {
    target: Option<usize>,
    radius: usize,
    /// How many more bytes of text it takes.
    room: usize,
    open: Option<Line>,
    count: usize,
    recent: VecDeque<Line>,
    /// The offset and number of the nearest line so far. Text is not in the order of the sections.
    best: Option<(usize, usize)>,
    kept: Vec<Line>,
    reached_end: bool,
}

impl Window {
    fn end_line(&mut self) {
        let Some(line) = self.open.take() else { return };
        if line.text.trim().is_empty() {
            return;
        }
        let is_nearer =
            |&offset: &usize| Some(offset) <= self.target && self.best.is_none_or(|(best, _)| offset > best);
        if let Some(offset) = line.offset.filter(is_nearer) {
            self.best = Some((offset, self.count));
        }
        self.recent.push_back(line);
        if self.recent.len() > self.radius.saturating_mul(2).saturating_add(1) {
            self.recent.pop_front();
        }
        self.count += 1;
        if self.best.is_some_and(|(_, nth)| self.count - 1 - nth == self.radius) {
            self.kept = self.around_best();
            self.reached_end = self.best.map(|(offset, _)| offset) == self.target;
        }
    }

    fn around_best(&self) -> Vec<Line> {
        let best = self.best.map(|(_, nth)| nth);
        let numbered = (self.count - self.recent.len()..).zip(&self.recent);
        let near = numbered.filter(|(nth, _)| best.is_none_or(|best| best.abs_diff(*nth) <= self.radius));
        near.map(|(nth, line)| Line { offset: line.offset, text: printable(&line.text), marked: Some(nth) == best })
            .collect()
    }

    fn finish(mut self) -> Vec<Line> {
        self.end_line();
        let is_kept = self.best.is_some_and(|(_, nth)| self.count - 1 - nth >= self.radius);
        if is_kept { self.kept } else { self.around_best() }
    }
}

impl wasmprinter::Print for Window {
    fn write_str(&mut self, text: &str) -> io::Result<()> {
        self.room = self.room.saturating_sub(text.len());
        if self.reached_end || self.room == 0 {
            return Err(io::Error::other("the rest is not needed"));
        }
        let line = self.open.get_or_insert(Line { offset: None, text: String::new(), marked: false });
        if self.radius == usize::MAX || line.text.len() < LONGEST_LINE {
            line.text.push_str(text);
        }
        Ok(())
    }

    fn newline(&mut self) -> io::Result<()> {
        self.end_line();
        Ok(())
    }

    fn start_line(&mut self, offset: Option<u64>) {
        self.end_line();
        self.open = Some(Line { offset: offset.map(|offset| offset as usize), text: String::new(), marked: false });
    }
}
