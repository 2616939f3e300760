//! Finds a threshold by growing small modules, which costs far less than reducing a large one.

use super::Divergence;
use super::prober::Prober;
use super::threshold::LEAST;
use super::wording::Wording;
use crate::case::Case;
use crate::edit::size::{Dimension, Quantity, Sizes};
use crate::edit::{self, Bodies, Node};
use crate::format::Dialect;
use crate::generate::uses;
use crate::oracle::{Input, Verdict};
use crate::reduce::reduce;

/// A module up to this size is soon reduced as it is.
const SMALL: usize = 4096;
/// The most by which two modules differ that both just reach one threshold: in bytes, and in anything else.
const SLACK_IN_BYTES: u64 = 16;
const SLACK: u64 = 4;
const WAYS: usize = 4;

pub(super) struct Search<'a, 'b> {
    pub prober: &'a mut Prober<'b>,
    pub original: &'a Divergence,
    /// Each choice in growing a module, such as between `block` and `loop`.
    pub way: usize,
}

/// A module on which the engine fails as on the original.
pub(super) enum Grown {
    /// It has nothing but what the fault needs.
    Reduced(Divergence),
    Small(Divergence),
}

impl Search<'_, '_> {
    /// None if no size is to blame, or it takes more than one use of an index too.
    pub fn run(&mut self) -> Option<Grown> {
        let Divergence { case, comparison } = self.original;
        (matches!(case.dialect, Dialect::Wasm(_)) && comparison.verdict != Verdict::Accept).then_some(())?;
        let sizes = Sizes::of(&case.bytes);
        self.plainest(&sizes).map(Grown::Reduced).or_else(|| {
            let found = (case.bytes.len() > SMALL)
                .then(|| self.with_one_use(&sizes).or_else(|| self.in_other_ways(&sizes)))??;
            Some(if found.case.bytes.len() > SMALL { Grown::Reduced(found) } else { Grown::Small(found) })
        })
    }

    fn plainest(&mut self, sizes: &Sizes) -> Option<Divergence> {
        let (mut blamed, mut found) = sizes.from(LEAST).find_map(|(dimension, size)| {
            let small = if dimension.quantity() == Quantity::Bytes { 60 } else { 2 };
            Some((dimension, self.least(&dimension.seed(), dimension, small, size)?.1))
        })?;
        // One size brings others with it. If one of those has its threshold right here too, it is the one that matters.
        while let Some(wider) = Sizes::of(&found.case.bytes).from(LEAST).find_map(|(dimension, size)| {
            let slack = if dimension.quantity() == Quantity::Bytes { SLACK_IN_BYTES } else { SLACK };
            let (passes, fails) = (dimension > blamed).then_some((size - slack, size.saturating_add(slack)))?;
            Some((dimension, self.least(&dimension.seed(), dimension, passes, fails)?.1))
        }) {
            (blamed, found) = wider;
        }
        Some(found)
    }

    fn in_other_ways(&mut self, sizes: &Sizes) -> Option<Divergence> {
        (1..WAYS).find_map(|way| {
            self.way = way;
            self.plainest(sizes)
        })
    }

    fn with_one_use(&mut self, sizes: &Sizes) -> Option<Divergence> {
        let (features, interrupt) = (Input::of(&self.original.case).features(), self.prober.runner.interrupt.clone());
        let mut indices = sizes.from(LEAST).filter(|(it, _)| matches!(it.quantity(), Quantity::Index(_)));
        let (dimension, seed, (size, found)) = indices.find_map(|(dimension, size)| {
            let with_least = |seed| self.least(&seed, dimension, SLACK, size).map(|least| (dimension, seed, least));
            uses::each(features).find_map(with_least)
        })?;
        if found.comparison.verdict == Verdict::Timeout {
            return Some(found);
        }
        let (seed, beyond) = (self.original.case.with_bytes(seed.encode()), (size + SLACK).min(dimension.most()));
        let parse = |bytes: &[u8]| edit::parse(bytes, Bodies::Parsed);
        let mut keeps = |input: Input<'_>| {
            input.dialect == seed.dialect && self.fails(&parse(input.bytes), dimension, beyond).is_some()
        };
        let reduced = parse(&reduce(&seed, &mut keeps, &|| interrupt.is_due()).bytes);
        Some(self.least(&reduced, dimension, size.saturating_sub(SLACK), beyond).map_or(found, |(_, found)| found))
    }

    fn grown(&mut self, seed: &Node, dimension: Dimension, size: u64) -> Option<Case> {
        (!self.prober.runner.interrupt.is_due()).then_some(())?;
        let bytes = dimension.grow(seed.clone(), size, &mut |options| self.way.min(options.saturating_sub(1)))?;
        // It may need a feature that is off.
        Some(self.original.case.with_bytes(bytes))
            .filter(|case| self.prober.ours(Input::of(case)).validity() != Some(false))
    }

    /// Whether the engine fails alike on `seed` at this size.
    pub fn fails(&mut self, seed: &Node, dimension: Dimension, size: u64) -> Option<Divergence> {
        let case = self.grown(seed, dimension, size)?;
        let (found, cause) = (self.prober.repeats(&case, self.original)?, self.original.named_cause());
        let is_alike =
            cause.is_some() || Wording::of(&found.comparison).is_like(&Wording::of(&self.original.comparison));
        (is_alike && found.named_cause() == cause).then_some(found)
    }

    /// The same, but without waiting for the whole timeout of a hang.
    fn seems_to_fail(&mut self, seed: &Node, dimension: Dimension, size: u64) -> bool {
        if self.original.comparison.verdict != Verdict::Timeout {
            return self.fails(seed, dimension, size).is_some();
        }
        let case = self.grown(seed, dimension, size);
        case.is_some_and(|case| self.prober.runner.compare_briefly(Input::of(&case)).verdict == Verdict::Timeout)
    }

    /// The least size at which the engine surely fails, if it does at `most` and does not at `passes`.
    fn least(&mut self, seed: &Node, dimension: Dimension, mut passes: u64, most: u64) -> Option<(u64, Divergence)> {
        let most = Some(most.min(dimension.most().saturating_add(1))).filter(|&most| most > passes)?;
        let (mut size, found) = (most, self.fails(seed, dimension, most)?);
        if self.seems_to_fail(seed, dimension, passes) {
            return None;
        }
        // The usual thresholds come first: an engine that misreads a sign is right again at some larger sizes.
        let mut usual = dimension.thresholds().into_iter();
        while size - passes > 1 {
            let guess = usual.find(|&it| it > passes).filter(|&it| it < size).unwrap_or(passes.midpoint(size));
            *if self.seems_to_fail(seed, dimension, guess) { &mut size } else { &mut passes } = guess;
        }
        // Where a stack overflows varies from run to run, and a case must fail every time.
        let mut is_exact = || self.seems_to_fail(seed, dimension, size) && !self.seems_to_fail(seed, dimension, passes);
        if matches!(found.comparison.verdict, Verdict::Crash(_)) && !(0..3).all(|_| is_exact()) {
            size = size.saturating_add(size / 8).min(most);
        }
        // An engine that only gets ever slower has no threshold, and then the largest module shows it best.
        let smaller = (size < most).then(|| self.fails(seed, dimension, size)).flatten();
        Some(smaller.map_or((most, found), |smaller| (size, smaller)))
    }
}
