//! A fault that needs a size: a count, an index, a depth, a length or an offset from some threshold on.

use std::fmt;

use super::Divergence;
use super::prober::Prober;
use super::size_search::Search;
use crate::edit::size::{Dimension, Quantity, Sizes};
use crate::format::Dialect;
use crate::oracle::Verdict;
use crate::wasm::rule::Rule;

/// A reduced module does not have a larger count or number by chance.
pub(super) const LEAST: u64 = 32;
/// The same for a body's bytes, and for a hang, whose reduction stops early.
const LEAST_BYTES: u64 = 120;
/// If nearly all of these have one threshold, every index is read by the same faulty code.
const INDICES: [Dimension; 5] = {
    use Dimension::*;
    [TypeIndex, FunctionIndex, GlobalIndex, LocalIndex, LabelIndex]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Threshold {
    pub dimension: Dimension,
    /// The size of the reduced module.
    pub least: u64,
    pub is_any_index: bool,
}

impl Threshold {
    fn covers(self, dimension: Dimension) -> bool {
        self.dimension == dimension || (self.is_any_index && matches!(dimension.quantity(), Quantity::Index(_)))
    }

    pub fn is_reached(self, sizes: &Sizes) -> bool {
        sizes.from(self.least).any(|(dimension, _)| self.covers(dimension))
    }

    pub fn has_same_dimension(self, other: Threshold) -> bool {
        self.covers(other.dimension) || other.covers(self.dimension)
    }

    /// A module that needs two entities past a threshold has one more than another.
    pub fn has_same_size(self, other: Threshold) -> bool {
        self.least.abs_diff(other.least) <= 2
    }

    /// To follow "a module".
    pub fn in_words(self) -> String {
        match (self.dimension.quantity(), self.dimension.unit()) {
            _ if self.is_any_index => format!("in which any index reaches {}", self.least),
            (Quantity::Index(_), index) => format!("in which {index} reaches {}", self.least),
            (_, unit) => format!("that reaches {} {unit}", self.least),
        }
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}>={}", if self.is_any_index { "index" } else { self.dimension.name() }, self.least)
    }
}

/// The size that a reduced module has for a reason.
pub(super) fn of_reduced(prober: &mut Prober<'_>, divergence: &Divergence) -> Option<Threshold> {
    let (Divergence { case, comparison }, Dialect::Wasm(_)) = (divergence, divergence.case.dialect) else {
        return None;
    };
    let (sizes, is_hang) = (Sizes::of(&case.bytes), comparison.verdict == Verdict::Timeout);
    let rule = comparison.ours.wasm_error().map(|error| error.broken_rule()).filter(|&rule| rule != Rule::Limit);
    let is_plain = |&(dimension, size): &(Dimension, u64)| {
        rule.is_none() && size - 1 <= dimension.most() && dimension.plain(size).is_some_and(|it| it == case.bytes)
    };
    let is_needed = |&(dimension, size): &(Dimension, u64)| match dimension.quantity() {
        _ if is_hang && size < LEAST_BYTES => false,
        Quantity::Index(_) => rule.is_none() || sizes.from(size).any(|(it, _)| it.quantity() == Quantity::Count),
        Quantity::Count => rule != Some(Rule::LocalsOverflow),
        // Otherwise it is the fault, or only makes an integer too long.
        Quantity::Value => rule.is_none() && !super::constructs::has_long_form(&case.bytes),
        Quantity::Bytes => dimension == Dimension::BodySize && size >= LEAST_BYTES,
    };
    let (dimension, least) = sizes.from(LEAST).find(is_plain).or_else(|| sizes.from(LEAST).find(is_needed))?;
    let mut search = Search { prober, original: divergence, way: 0 };
    let mut fails = |dimension: Dimension, size| search.fails(&dimension.seed(), dimension, size).is_some();
    let has_same = |&&other: &&Dimension| fails(other, least) && !fails(other, least - 1);
    let is_index = matches!(dimension.quantity(), Quantity::Index(_));
    let is_any_index = is_index && !is_hang && INDICES.iter().filter(has_same).count() + 1 >= INDICES.len();
    Some(Threshold { dimension, least, is_any_index })
}

/// The index of a reduced module that an engine takes for a lesser one, if it is so large that bits may get lost.
pub(super) fn lost_bits(divergence: &Divergence) -> Option<Threshold> {
    let is_index = |&(dimension, _): &(Dimension, u64)| matches!(dimension.quantity(), Quantity::Index(_));
    let (dimension, least) = Sizes::of(&divergence.case.bytes).from(LEAST).find(is_index)?;
    Some(Threshold { dimension, least, is_any_index: false })
}

/// The first count or index that is past the least threshold. Few modules have one by chance.
pub(super) fn likely_dimension(module: &[u8]) -> Option<Dimension> {
    let takes_room = |it: &Dimension| matches!(it.quantity(), Quantity::Index(_) | Quantity::Count);
    Sizes::of(module).from(63).map(|(dimension, _)| dimension).find(takes_room)
}
