//! Looks into a module where an engine's message does not tell a limit from an error.

use ::wasmparser::{ElementItems, ElementKind, Parser, Payload, TypeRef};

/// Whether a 64-bit table has a bound that needs more than 32 bits.
pub(super) fn has_huge_table(module: &[u8]) -> bool {
    tables(module).iter().any(|ty| {
        matches!(ty, TypeRef::Table(table)
            if table.table64 && table.initial.max(table.maximum.unwrap_or(0)) > u32::MAX.into())
    })
}

pub(super) fn declarative_segments(module: &[u8]) -> Vec<ElementItems<'_>> {
    let section = payloads(module).find_map(|payload| match payload {
        Payload::ElementSection(section) => Some(section),
        _ => None,
    });
    let segments = section.into_iter().flatten().map_while(Result::ok);
    segments.filter(|segment| matches!(segment.kind, ElementKind::Declared)).map(|segment| segment.items).collect()
}

/// The types of the imports and tables of `module`, as far as it decodes.
fn tables(module: &[u8]) -> Vec<TypeRef> {
    let mut types = Vec::new();
    for payload in payloads(module) {
        match payload {
            Payload::ImportSection(all) => types.extend(all.into_imports().map_while(Result::ok).map(|i| i.ty)),
            Payload::TableSection(all) => {
                types.extend(all.into_iter().map_while(Result::ok).map(|table| TypeRef::Table(table.ty)));
            }
            _ => {}
        }
    }
    types
}

fn payloads(module: &[u8]) -> impl Iterator<Item = Payload<'_>> {
    Parser::new(0).parse_all(module).map_while(Result::ok)
}
