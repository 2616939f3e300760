//! Looks into a module where an engine's message does not tell a limit from an error.

use ::wasmparser::{ElementItems, ElementKind, Parser, Payload};

use crate::edit::size::{Dimension, Sizes};

/// Whether a 64-bit table has a bound that needs more than 32 bits.
pub(super) fn has_huge_table(module: &[u8]) -> bool {
    let sizes = Sizes::of(module);
    sizes.get(Dimension::MinElements64).max(sizes.get(Dimension::MaxElements64)) > u32::MAX.into()
}

pub(super) fn declarative_segments(module: &[u8]) -> Vec<ElementItems<'_>> {
    let section = Parser::new(0).parse_all(module).map_while(Result::ok).find_map(|payload| match payload {
        Payload::ElementSection(section) => Some(section),
        _ => None,
    });
    let segments = section.into_iter().flatten().map_while(Result::ok);
    segments.filter(|segment| matches!(segment.kind, ElementKind::Declared)).map(|segment| segment.items).collect()
}
