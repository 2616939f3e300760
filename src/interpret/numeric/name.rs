//! Reads what a numeric instruction does from its name, as in `i16x8.extmul_low_i8x16_s`.

use super::Width;

/// A scalar has one lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub width: Width,
    pub lanes: u32,
    pub is_float: bool,
}

pub(super) struct Name {
    /// The shape before the dot.
    pub to: Shape,
    /// The shape after it, or else the same.
    pub from: Shape,
    /// The first lane of `from` that is used.
    pub first_lane: u32,
    pub is_relaxed: bool,
    /// The other words, as in `extmul_s`.
    pub verb: String,
}

impl Shape {
    fn parse(word: &str) -> Option<Shape> {
        let word = if word == "v128" { "i64x2" } else { word };
        let (width, lanes) = word.strip_prefix(['i', 'f'])?.split_once('x').unwrap_or((&word[1..], "1"));
        Some(Shape { width: Width(width.parse().ok()?), lanes: lanes.parse().ok()?, is_float: word.starts_with('f') })
    }

    pub fn lane(self, vector: u128, nth: u32) -> u64 {
        (vector >> (nth * self.width.0)) as u64 & self.width.mask()
    }

    /// The value that has these lanes.
    pub fn build(self, lane: impl Fn(u32) -> u64) -> u128 {
        (0..self.lanes)
            .fold(0, |vector, nth| vector | u128::from(lane(nth) & self.width.mask()) << (nth * self.width.0))
    }
}

impl Name {
    /// None if the instruction is not numeric.
    pub fn parse(name: &str) -> Option<Name> {
        let (to, rest) = name.split_once('.').filter(|(shape, _)| *shape != "i31")?;
        let (to, words) = (Shape::parse(to)?, || rest.split('_'));
        let from = words().find_map(Shape::parse).unwrap_or(to);
        let is_verb = |word: &&str| Shape::parse(word).is_none() && !["low", "high", "zero", "relaxed"].contains(word);
        Some(Name {
            to,
            from,
            first_lane: if rest.contains("_high") { to.lanes } else { 0 },
            is_relaxed: rest.starts_with("relaxed"),
            verb: words().filter(is_verb).collect::<Vec<_>>().join("_"),
        })
    }

    pub fn is_signed(&self) -> bool {
        self.verb.ends_with("_s")
    }
}
