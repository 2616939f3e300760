//! Looks into a module where an engine's message does not tell a limit from an error.

use ::wasmparser::{MemoryType, Parser, Payload, TypeRef};

/// Whether a 64-bit memory has a bound above `pages` that the specification allows.
pub(super) fn has_memory64_above(pages: u64, module: &[u8]) -> bool {
    let bounds = |memory: MemoryType| [Some(memory.initial), memory.maximum].into_iter().flatten();
    let mut memories = Vec::new();
    for payload in payloads(module) {
        match payload {
            Payload::MemorySection(section) => memories.extend(section.into_iter().map_while(Result::ok)),
            Payload::ImportSection(section) => {
                memories.extend(section.into_imports().map_while(Result::ok).filter_map(|import| match import.ty {
                    TypeRef::Memory(memory) => Some(memory),
                    _ => None,
                }));
            }
            _ => {}
        }
    }
    memories.into_iter().filter(|memory| memory.memory64).flat_map(bounds).any(|size| size > pages && size <= 1 << 48)
}

/// The parts of `module`, as far as it decodes.
fn payloads(module: &[u8]) -> impl Iterator<Item = Payload<'_>> {
    Parser::new(0).parse_all(module).map_while(Result::ok)
}
