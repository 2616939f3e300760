//! The few instructions that one program is made of.
//!
//! With few, each meets each of the others, in long chains. And an engine's fault in one does not show in every module
//! and hide the rest.

use std::sync::LazyLock;

use super::fold::MIXERS;
use crate::generate::choices::Choices;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::types::ValType;
use crate::wasm::{Feature, Features};

/// The statements of a program. Small ones reduce quickly, and large ones put a register allocator under pressure.
const SIZES: [usize; 8] = [2, 3, 5, 8, 12, 18, 30, 70];

/// Instructions that go together. A name stands for all that have it.
static CONSTRUCTS: LazyLock<Vec<Vec<&Op>>> = LazyLock::new(|| {
    let groups = "block, block br, block br_if, block br_table, loop, loop block br_if, if, if br, call, call return, \
        call_indirect, call return_call return_call_indirect, call_ref return_call_ref, try_table throw throw throw_ref, \
        try throw throw rethrow, select, select, local.set local.tee, local.set local.tee, global.set, drop nop unreachable";
    let named = |name| ops::ALL.iter().filter(move |op| op.name == name);
    groups.split(',').map(|group| group.split_whitespace().flat_map(named).collect()).collect()
});

pub(super) struct Swarm {
    pub ops: Vec<&'static Op>,
    /// How many more statements may be written.
    pub size: usize,
    /// The most locals of a function, and the most operands that wait across statements.
    pub pressure: usize,
    /// One operand in so many takes a [way](super::ways::Way) round.
    pub detours: usize,
    pub has_dead_code: bool,
    /// Whether most statements are [chains](super::builder::Builder::chain).
    pub has_chains: bool,
    /// Whether the first trap is kept. Nothing else is seen of a program that traps, so few and small ones do.
    pub may_trap: bool,
    pub mixer: usize,
    /// For each statement. It ends a loop that is endless.
    pub fuel: u64,
}

/// Whether it is drawn by itself, and not as part of a construct.
fn is_free(op: &Op) -> bool {
    let is_branch_on_reference = matches!(op.class, Class::BrOnNull | Class::BrOnNonNull | Class::BrOnCast { .. });
    is_branch_on_reference || !(op.class.is_structural() || CONSTRUCTS.iter().flatten().any(|other| *other == op))
}

/// With legacy exceptions, the others are left out.
fn is_usable(op: &Op, features: Features) -> bool {
    let is_of_other_kind =
        features.has(Feature::LegacyExceptions) && matches!(op.class, Class::TryTable | Class::ThrowRef);
    features.contains(op.needs) && !is_of_other_kind
}

/// The free instructions, in the order of the table.
static FREE: LazyLock<Vec<&Op>> = LazyLock::new(|| ops::ALL.iter().filter(|op| is_free(op)).collect());

impl Swarm {
    /// For a builder that writes no random statement.
    pub fn none() -> Swarm {
        let (ops, fuel) = (Vec::new(), 20_000);
        Swarm {
            ops,
            size: 0,
            pressure: 0,
            detours: 8,
            has_dead_code: false,
            has_chains: false,
            may_trap: false,
            mixer: 0,
            fuel,
        }
    }

    /// All that is not about numbers or memory, and a little that is.
    pub fn of_references(choose: &mut Choices<'_>, features: Features) -> Swarm {
        let about_references = FREE.iter().filter(|op| is_about_references(op));
        let mut ops: Vec<&Op> = CONSTRUCTS.iter().flatten().chain(about_references).copied().collect();
        ops.extend([(); 8].map(|()| choose.of(&FREE)));
        ops.retain(|op| is_usable(op, features));
        Swarm { ops, size: choose.of(&[4, 6, 9, 14]), pressure: 2, detours: 12, has_dead_code: true, ..Swarm::none() }
    }

    pub fn draw(choose: &mut Choices<'_>, features: Features) -> Swarm {
        // Some engines refuse a module with both kinds of exception handling.
        let is_legacy = features.has(Feature::LegacyExceptions) && choose.one_in(4);
        let features = if is_legacy { features } else { features.without(Feature::LegacyExceptions) };
        let is_usable = |op: &&Op| is_usable(op, features);
        let free: Vec<&Op> = FREE.iter().copied().filter(is_usable).collect();
        let mut ops = vec![any_of(choose, &free)];
        for _ in 0..choose.of(&[1, 2, 3, 5, 8, 14]) {
            let earlier = choose.of(&ops);
            let place = free.partition_point(|op| op.id < earlier.id) + choose.below(24);
            let gives = |op: &&&Op, ty| op.outputs == [ty] && !op.inputs.is_empty();
            ops.extend(match choose.below(6) {
                0 => Some(any_of(choose, &free)),
                1 => choose.among(free.iter().filter(|op| op.inputs.first() == earlier.outputs.first())).copied(),
                // Many an operand is an address, a count or a condition.
                2 => choose.among(free.iter().filter(|op| gives(op, ValType::I32) && op.prefix == 0)).copied(),
                _ => free.get(place.saturating_sub(12)).copied(),
            });
        }
        let rarity = choose.of(&[3, 6, 12]);
        for construct in CONSTRUCTS.iter().filter(|construct| is_usable(&construct[0])) {
            ops.extend(construct.iter().copied().filter(is_usable).take(if choose.one_in(rarity) {
                usize::MAX
            } else {
                0
            }));
        }
        let size = choose.of(&SIZES);
        Swarm {
            ops,
            size,
            pressure: choose.of(&[1, 2, 3, 4, 8, 24]).min(size),
            detours: choose.of(&[3, 8, 64]),
            has_dead_code: choose.coin(),
            has_chains: choose.coin(),
            may_trap: size < 8 && choose.one_in(3),
            mixer: choose.below(MIXERS.len()),
            fuel: 6000,
        }
    }
}

/// The variables, tables and segments count too.
fn is_about_references(op: &Op) -> bool {
    op.prefix == 0xfb || op.inputs.iter().chain(op.outputs).all(|ty| ty.is_reference())
}

/// The vector and atomic instructions are over half of the table, but far less of a compiler.
fn any_of(choose: &mut Choices<'_>, free: &[&'static Op]) -> &'static Op {
    let sort = choose.below(8);
    let is_of_sort = |op: &&&Op| match sort {
        0..3 => op.prefix == 0 && op.class == Class::Plain,
        3 => op.prefix == 0 && op.class.access_size().is_some(),
        4 | 5 => is_about_references(op),
        _ => true,
    };
    choose.among(free.iter().filter(is_of_sort)).unwrap_or(&free[0])
}
