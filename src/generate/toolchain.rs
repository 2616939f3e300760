//! What linkers and compilers write, and an assembler does not. Each change keeps a valid module valid.

use super::choices::Choices;
use crate::edit::{self, Flag, Kind, Node, Number, Part, Place, Region};
use crate::wasm::module::section;
use crate::wasm::types::{Space, ValType};
use crate::wasm::{Feature, Features};

pub(super) fn rewrite(choose: &mut Choices<'_>, module: &mut Node, features: Features) {
    let changes = choose.of(&[0, 1, 1, 1, 1, 2]);
    for _ in 0..changes {
        match choose.below(6) {
            0..3 => add_custom_section(choose, module),
            3 => add_empty(choose, module, features),
            _ => import(choose, module, features),
        }
    }
    // Last, since a padded size has no room to grow.
    if changes == 0 || choose.one_in(8) {
        pad(choose, module, features);
    }
}

/// Whether a linker leaves room for relocating this field: an index, an address, a size or a count.
fn is_relocatable(node: &Node, features: Features) -> bool {
    match node.kind {
        // Each was a zero byte at first.
        Kind::Index(Space::Table) => features.has(Feature::CallIndirectOverlong),
        Kind::Index(Space::Memory) => features.has(Feature::MultiMemory),
        Kind::Index(_) | Kind::Signed | Kind::Unsigned(Number::Offset) | Kind::Sized(_) | Kind::List => true,
        Kind::Type { .. } => node.value >= 0,
        _ => false,
    }
}

/// Gives five bytes to all such fields, to all of one kind, or to some.
fn pad(choose: &mut Choices<'_>, module: &mut Node, features: Features) {
    let wanted = |node: &Node| is_relocatable(node, features);
    let nth = choose.below(module.count(&wanted));
    let kind = module.find_mut(nth, &wanted).map(|node| node.kind.clone()).filter(|_| choose.one_in(3));
    let rarity = if kind.is_none() { choose.of(&[1, 1, 3]) } else { 1 };
    pad_below(module, &mut |node| {
        wanted(node) && kind.as_ref().is_none_or(|kind| node.kind == *kind) && choose.below(rarity) == 0
    });
}

/// Children come first, since they change their parent's size.
fn pad_below(node: &mut Node, is_chosen: &mut impl FnMut(&Node) -> bool) {
    node.children.iter_mut().for_each(|child| pad_below(child, is_chosen));
    if is_chosen(node) {
        let length = match node.kind {
            Kind::List => edit::unsigned_length(node.children.len() as u64),
            Kind::Sized(_) => {
                edit::unsigned_length(node.children.iter().map(|child| child.encode().len() as u64).sum())
            }
            Kind::Signed | Kind::Type { .. } => edit::signed_length(node.value),
            _ => edit::unsigned_length(node.value as u64),
        };
        node.padding = 5u32.saturating_sub(length) as u8;
    }
}

/// Well-formed contents for each of [`edit::CUSTOM_NAMES`]. The others have no structure that an engine reads.
fn contents(name: &str) -> &'static [&'static [u8]] {
    match name {
        // The module's name, and then those of functions, locals, labels, types, globals, data segments and fields.
        "name" => &[
            b"\0\x02\x01m",
            b"\x01\x04\x01\0\x01f",
            b"\x02\x06\x01\0\x01\0\x01x",
            b"\x03\x06\x01\0\x01\0\x01l",
            b"\x04\x04\x01\0\x01t",
            b"\x07\x04\x01\0\x01g",
            b"\x09\x04\x01\0\x01d",
            b"\x0a\x06\x01\0\x01\0\x01x",
        ],
        "producers" => &[b"\x02\x08language\x01\x01C\0\x0cprocessed-by\x01\x02cc\x011"],
        "target_features" => &[b"\x02+\x08sign-ext-\x07atomics"],
        // The sizes of memory and table, and the libraries that it needs.
        "dylink.0" => &[b"\x01\x04\0\0\0\0", b"\x02\x03\x01\x01a"],
        // One function, with one hint.
        "metadata.code.branch_hint" => &[b"\x01\0\x01\x03\x01\x01"],
        "sourceMappingURL" => &[b"\x05a.map"],
        "linking" => &[b"\x02", b"\x08\x01\0"],
        "reloc.CODE" => &[b"\x03\x01\0\x04\0"],
        _ => &[b"\0"],
    }
}

/// At any place, perhaps twice, and mostly damaged.
fn add_custom_section(choose: &mut Choices<'_>, module: &mut Node) {
    let name = if choose.one_in(3) { "name" } else { choose.of(&[&edit::CUSTOM_NAMES[..], &["", "other"]].concat()) };
    let parts = contents(name);
    let mut parts: Vec<&[u8]> = parts.iter().copied().filter(|_| parts.len() <= 2 || choose.one_in(3)).collect();
    match choose.below(8) {
        1 => parts.reverse(),
        2 => parts.extend(parts.first().copied()),
        _ => {}
    }
    let mut payload = parts.concat();
    let at = choose.below(payload.len());
    match (choose.below(8), payload.get_mut(at)) {
        (1, _) => payload.truncate(at),
        (2, _) => payload.push(choose.byte()),
        (3 | 4, Some(byte)) => *byte = choose.of(&[0, 1, 2, 0x7f, 0x80, 0xff]),
        (5, Some(_)) => {
            _ = payload.splice(at..=at, edit::with_unsigned(&[], choose.of(&[1u64 << 16, u32::MAX.into(), 1 << 35])))
        }
        _ => {}
    }
    let custom = Node::section(section::CUSTOM, vec![Node::name(name.as_bytes()), Node::raw(&payload)]);
    for _ in 0..choose.of(&[1, 1, 1, 2]) {
        let end = module.children.len();
        module.children.insert(if choose.coin() { end } else { choose.within(1..=end) }, custom.clone());
    }
}

/// A run of no locals, a section with no entries, or a group of no types.
fn add_empty(choose: &mut Choices<'_>, module: &mut Node, features: Features) {
    let is_body = |node: &Node| node.kind == Kind::Sized(Region::Body);
    match (choose.below(4), module.count(&is_body)) {
        (0 | 1, bodies @ 1..) => {
            let ty = Node::of_type(Place::Value, choose.of(&[ValType::I32, ValType::I64]));
            let run = [Node::leaf(Kind::Unsigned(Number::Count), 0)].into_iter().chain(ty).collect();
            if let Some(body) = module.find_mut(choose.below(bodies), &is_body) {
                let runs = &mut body.children[0].children;
                runs.insert(choose.within(0..=runs.len()), Node::parent(Kind::Group(Part::Tuple), run));
            }
        }
        (2, _) if features.has(Feature::Gc) => {
            let groups = module.entries_mut(section::TYPE);
            let group = Node::parent(Kind::Group(Part::RecGroup), vec![Node::form(0x4e), Node::list(Vec::new())]);
            groups.insert(choose.within(0..=groups.len()), group);
        }
        _ => match choose.within(1..=13) as u8 {
            section::DATA_COUNT if features.has(Feature::BulkMemory) => module.count_data(0),
            section::START | section::DATA_COUNT => {}
            section::TAG if !features.has(Feature::Exceptions) => {}
            id => _ = module.entries_mut(id),
        },
    }
}

/// Imports what the module defined, kind after kind in any order. Every index keeps its meaning.
fn import(choose: &mut Choices<'_>, module: &mut Node, features: Features) {
    for _ in 0..choose.within(2..=6) {
        let space = choose.of(&Space::EXTERN);
        let id = edit::section_of(space);
        for _ in 0..choose.of(&[1, 2, 8]) {
            let Some(definition) = module.entries(id).first() else { break };
            let is_set = |node: &Node| node.kind == Kind::Byte(Flag::Mutability) && node.value != 0;
            // An initialiser may be what declares a function. Only a function that is defined has an exact type.
            if definition.descendants().any(|node| node.kind == Kind::Index(Space::Function))
                || (definition.children.iter().any(is_set) && !features.has(Feature::MutableGlobal))
                || (space == Space::Function && features.has(Feature::CustomDescriptors))
            {
                break;
            }
            let mut import = module.entries_mut(id).remove(0);
            if space == Space::Function {
                module.entries_mut(section::CODE).remove(0);
            } else if import.children.pop_if(|last| last.is_expression()).is_some() && space == Space::Table {
                import.children.drain(..2);
            }
            let kind = Node::leaf(Kind::Byte(Flag::ExternKind), space as i64);
            import.children.splice(..0, [Node::name(b"host"), Node::name(b"it"), kind]);
            module.entries_mut(section::IMPORT).push(import);
        }
    }
    module.remove_empty_sections();
}
