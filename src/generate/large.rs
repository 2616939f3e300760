//! Small modules, moved across a threshold of one count, index, depth, length or offset.
//!
//! Most are of a few hundred entries, and random. The larger ones cost an engine a thousand times as much, so they
//! follow a schedule that has each dimension's largest early.

use std::sync::LazyLock;

use super::choices::Choices;
use super::{dead_code, mutate, uses};
use crate::case::Case;
use crate::edit::size::{Dimension, Quantity};
use crate::edit::{self, Bodies, Node};
use crate::wasm::Features;

const SEEDS: usize = 4;
const CASES_PER_SEED: usize = 8;
/// A dimension may find nothing to grow in a module.
const ATTEMPTS: usize = 8;
/// The largest size of most random modules that take room, and of the others.
const SMALL: u64 = 257;
const MEDIUM: u64 = 1025;
/// More entities of one kind than a module of all uses has.
const MARGIN: u64 = 128;
/// A larger count takes an engine a second.
const HUGE: u64 = 1 << 17;
/// The scheduled modules in a batch, until each dimension has had its largest.
const AT_FIRST: usize = 6;
/// After that, one batch in so many has a scheduled module, and one in so many a huge one.
const BATCHES_PER_LARGE: u64 = 3;
const BATCHES_PER_HUGE: u64 = 256;

/// Whether the size is at most `bound`, or only needs a number to be larger.
fn is_cheap(dimension: Dimension, size: u64, bound: u64) -> bool {
    size <= bound
        || dimension.quantity() == Quantity::Value
        || [Dimension::Locals, Dimension::LocalIndex].contains(&dimension)
}

fn grow(choose: &mut Choices<'_>, seed: Node, dimension: Dimension, size: u64) -> Option<Vec<u8>> {
    dimension.grow(seed, size, &mut |bound| choose.below(bound))
}

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    let mut bodies = Vec::new();
    for _ in 0..SEEDS {
        let way = choose.below(6);
        let rarity = choose.of(&[64, 16, 4]);
        let uses = uses::module(choose, features, None, rarity);
        if way == 1 {
            choose.delegate(|choose| dead_code::generate(choose, features, CASES_PER_SEED, &mut bodies));
        }
        for _ in 0..CASES_PER_SEED {
            let seed = match (way, bodies.pop()) {
                (_, Some(body)) => Some(edit::parse(&body.bytes, Bodies::Parsed)),
                (2, _) => Some(edit::parse(&mutate::mutant_of(choose, uses.clone(), features), Bodies::Parsed)),
                (3, _) => None,
                _ => Some(uses.clone()),
            };
            let grown = (0..ATTEMPTS).find_map(|_| {
                // An index has many uses, and a count has one.
                let wants_index = choose.coin();
                let is_wanted = |it: &&Dimension| it.is_index() == wants_index;
                let dimension = *choose.among(Dimension::ALL.iter().filter(is_wanted))?;
                let bound = if choose.one_in(4) { MEDIUM } else { SMALL };
                let size = choose
                    .among(dimension.thresholds().into_iter().filter(|&size| is_cheap(dimension, size, bound)))?;
                grow(choose, seed.clone().unwrap_or_else(|| dimension.seed()), dimension, size)
            });
            out.extend(grown.map(|bytes| Case::wasm(bytes, features)));
        }
    }
}

struct Schedule {
    /// The largest size of each dimension, short of a huge one. It shows any fault that begins at a lesser size.
    first: Vec<(Dimension, u64)>,
    /// The other thresholds, for a fault at one of them alone.
    later: Vec<(Dimension, u64)>,
    huge: Vec<(Dimension, u64)>,
}

static SCHEDULE: LazyLock<Schedule> = LazyLock::new(|| {
    let mut schedule = Schedule { first: Vec::new(), later: Vec::new(), huge: Vec::new() };
    for &dimension in Dimension::ALL {
        let most = match dimension.quantity() {
            // The other indices of the module lie around this one.
            Quantity::Index(_) => dimension.most().saturating_sub(MARGIN).min((1 << 16) + MARGIN),
            Quantity::Bytes => dimension.most().min(8 * HUGE),
            Quantity::Count | Quantity::Value => dimension.most().min(HUGE),
        };
        // An index has so many uses that chance would be slow to try each.
        schedule.first.extend((dimension.is_index() || !is_cheap(dimension, most, SMALL)).then_some((dimension, most)));
        for size in dimension.thresholds().into_iter().filter(|&size| !is_cheap(dimension, size, MEDIUM)) {
            match dimension.quantity() {
                _ if size <= HUGE => schedule.later.push((dimension, size)),
                Quantity::Index(_) => {}
                _ => schedule.huge.push((dimension, size)),
            }
        }
    }
    // The limits come first, and then the sizes from the least.
    schedule.later.sort_by_key(|&(dimension, size)| (size + 1 < dimension.most(), size));
    schedule.huge.sort_by_key(|&(dimension, size)| size != dimension.most());
    schedule
});

/// The modules that the schedule has for the generator's `serial`th batch. The very first has none, so that a short
/// run is not held up.
pub(super) fn scheduled(choose: &mut Choices<'_>, serial: u64, features: Features, out: &mut Vec<Case>) {
    let Schedule { first, later, huge } = &*SCHEDULE;
    let Some(serial) = serial.checked_sub(1) else { return };
    let in_turn = |sizes: &'static [(Dimension, u64)], turn: u64| &sizes[(turn % sizes.len() as u64) as usize..][..1];
    let due = match serial.checked_sub(first.len().div_ceil(AT_FIRST) as u64) {
        None => first.chunks(AT_FIRST).nth(serial as usize).unwrap_or_default(),
        Some(since) if since % BATCHES_PER_HUGE == BATCHES_PER_HUGE - 1 => in_turn(huge, since / BATCHES_PER_HUGE),
        Some(since) if since % BATCHES_PER_LARGE == 0 => in_turn(later, since / BATCHES_PER_LARGE),
        Some(_) => &[],
    };
    let is_first = serial < first.len().div_ceil(AT_FIRST) as u64;
    for &(dimension, size) in due {
        let seed = match dimension.quantity() {
            // An engine that refuses a module for one of its uses says nothing of the size, so later ones have fewer.
            Quantity::Index(_) if size + MARGIN <= dimension.most() => {
                uses::module(choose, features, Some(dimension), if is_first { 1 } else { 3 })
            }
            _ => dimension.seed(),
        };
        let is_plain = (is_first || size > HUGE) && !dimension.is_index();
        let grown = if is_plain { dimension.plain(size) } else { grow(choose, seed, dimension, size) };
        out.extend(grown.map(|bytes| Case::wasm(bytes, features)));
    }
}
