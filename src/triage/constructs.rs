//! Reads a module's traits: its instructions, sections, types, sizes and oddities.

use std::borrow::Cow;

use super::scope::Site;
use super::traits::{Sort, Trait, Traits};
use crate::edit::size::{Dimension, Sizes};
use crate::edit::{self, EMPTY_BLOCK, Flag, Kind, NON_NULL, NULLABLE, Node, Number, Part, Region, type_code};
use crate::reduce::is_scaffolding;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::{Space, ValType};

/// A reduced module does not have a larger count or number by chance.
pub(super) const LEAST_SIZE: u64 = 32;
const HUGE_COUNT: i64 = 1 << 16;

pub(super) fn of(module: &[u8]) -> Traits {
    let (mut traits, mut follows_terminator) = (Traits::default(), false);
    edit::scan(module, edit::Scope::All, &|| false, &mut |item, id| {
        let section = section::NAMES.get(usize::from(id)).copied().unwrap_or("unknown");
        let op = item.op();
        match op {
            Some(op) if id == section::CODE => {
                let ends_arm = op.class.closes_block() || op.class.divides_block();
                if std::mem::replace(&mut follows_terminator, op.class.terminates()) && !ends_arm {
                    traits.add(Sort::DeadCode, "dead");
                }
                add_instruction(&mut traits, op);
            }
            Some(op) if op.class != Class::End => traits.add(Sort::Constant, op.name),
            _ if item.section_id().is_some() => traits.add(Sort::Section, section),
            _ => {}
        }
        item.own_nodes(&mut |node| add_node(&mut traits, node, op.map_or(section, |op| op.name)));
    });
    let sizes = Sizes::of(module);
    traits.0.extend(sizes.from(LEAST_SIZE).map(|(dimension, size)| (Trait::new(Sort::Size, dimension.name()), size)));
    traits
}

fn add_instruction(traits: &mut Traits, op: &Op) {
    if op.class != Class::End {
        traits.add(if is_scaffolding(op) { Sort::Scaffolding } else { Sort::Instruction }, op.name);
    }
}

/// `holder` is the instruction that the node is in, or else the section.
fn add_node(traits: &mut Traits, node: &Node, holder: &'static str) {
    for name in encodings(node) {
        traits.add(Sort::Encoding, name);
    }
    let (dimension, size) = match node.kind {
        Kind::Unsigned(Number::Offset) => (Some(Dimension::Offset), node.value as u64),
        Kind::Signed => (Some(Dimension::Constant), node.value.unsigned_abs()),
        _ => (Dimension::of_index(node), node.value as u64),
    };
    if let Some(dimension) = dimension.filter(|_| size >= LEAST_SIZE) {
        let largest = traits.0.entry(Trait::new(Sort::Size, format!("{}@{holder}", dimension.name()))).or_default();
        *largest = size.max(*largest);
    }
    match (&node.kind, &node.children[..]) {
        // A long list keeps what it has read as raw bytes, and counts those entries in its value too.
        (Kind::List, entries) if node.value >= HUGE_COUNT && !entries.iter().any(is_raw) => {
            traits.add(Sort::HugeCount, holder);
        }
        (Kind::Unsigned(Number::Count), _) if node.value >= HUGE_COUNT => traits.add(Sort::HugeCount, holder),
        // What does not decode may hold a count as well.
        (Kind::Sized(Region::Section(id)), [.., last]) if *id != section::CUSTOM && has_long_number(last) => {
            traits.add(Sort::HugeCount, holder);
        }
        (Kind::Sized(Region::Body), [.., last]) if has_long_number(last) => traits.add(Sort::HugeCount, holder),
        (Kind::Sized(Region::Name), text) => {
            oddities(text).into_iter().for_each(|oddity| traits.add(Sort::Name, format!("{oddity}@{holder}")));
        }
        (Kind::Type { prefix, .. }, _) => {
            traits.0.extend(type_name(node).map(|name| (Trait::new(Sort::Type, name), 0)));
            traits.0.extend((*prefix == Some(NON_NULL)).then(|| (Trait::new(Sort::Type, "non-null"), 0)));
        }
        _ => traits.0.extend(value_name(node).map(|name| (Trait::new(Sort::Value, name), 0))),
    }
}

fn is_raw(node: &Node) -> bool {
    matches!(node.kind, Kind::Raw(_))
}

fn has_long_number(node: &Node) -> bool {
    let Kind::Raw(bytes) = &node.kind else { return false };
    bytes.windows(3).any(|run| run[0] >= 0x80 && run[1] >= 0x80 && run[2] & 0x7f != 0)
}

fn oddities(name: &[Node]) -> Vec<&'static str> {
    let [Node { kind: Kind::Raw(bytes), .. }] = name else { return vec!["empty"] };
    let is_control = |byte: &u8| byte.is_ascii_control() && *byte != 0;
    let found =
        [("nul", bytes.contains(&0)), ("control", bytes.iter().any(is_control)), ("non-ascii", !bytes.is_ascii())];
    found.into_iter().filter_map(|(oddity, is_there)| is_there.then_some(oddity)).collect()
}

/// None for `i32` and the empty block type, which are the plainest.
fn type_name(node: &Node) -> Option<Cow<'static, str>> {
    let is_it = |ty: &ValType| ty.code().map(type_code) == Some(node.value);
    match node.heap() {
        _ if node.value >= 0 => Some("defined".into()),
        Some(heap) => Some(heap.to_string().into()),
        None if node.value == EMPTY_BLOCK || is_it(&ValType::I32) => None,
        None => {
            let number = [ValType::I64, ValType::F32, ValType::F64, ValType::V128].into_iter().find(is_it);
            Some(number.map_or_else(|| format!("{:#04x}", node.value & 0x7f), |ty| ty.to_string()).into())
        }
    }
}

fn value_name(node: &Node) -> Option<String> {
    let name = match node.kind {
        _ if node.value == 0 => return None,
        Kind::Byte(Flag::Form) if node.value == 0x60 => return None,
        Kind::Byte(Flag::Lane) => return Some("lane".to_owned()),
        Kind::Index(Space::Memory | Space::Table) => return Some(Dimension::of_index(node)?.name().to_owned()),
        Kind::Byte(Flag::Form) => "form",
        Kind::Byte(Flag::Mutability) => "mutability",
        Kind::Byte(Flag::Limits) => "limits",
        Kind::Byte(Flag::ExternKind) => "kind",
        Kind::Byte(Flag::CatchKind) => "catch",
        Kind::Byte(Flag::Cast) => "cast",
        Kind::Unsigned(Number::SegmentFlags) => "segment",
        _ => return None,
    };
    Some(format!("{name}={}", node.value))
}

/// The names of the [`Sort::Encoding`] traits that this node gives.
pub(super) fn encodings(node: &Node) -> Vec<Cow<'static, str>> {
    let is_empty = |list: &Node| list.kind == Kind::List && list.value == 0 && list.children.is_empty();
    let mut names = match (&node.kind, &node.children[..]) {
        (Kind::Sized(Region::Section(section::CUSTOM)), [name, ..]) if name.kind == Kind::Sized(Region::Name) => {
            // A tool may go by the first word of a name.
            let has_name = |text: &str| name.children == [Node::raw(text.as_bytes())];
            let is_it = |known: &&str| {
                has_name(known) || known.split_once('.').is_some_and(|(word, _)| !word.is_empty() && has_name(word))
            };
            let known = edit::CUSTOM_NAMES.into_iter().find(is_it).map(|known| format!("custom:{known}").into());
            ["custom:any".into()].into_iter().chain(known).collect()
        }
        (Kind::Sized(Region::Section(_)), [entries]) if is_empty(entries) => vec!["empty:section".into()],
        (Kind::Group(Part::RecGroup), [_, types]) if is_empty(types) => vec!["empty:recursive-group".into()],
        (Kind::Group(Part::Tuple), [Node { kind: Kind::Unsigned(Number::Count), value: 0, .. }, _]) => {
            vec!["empty:run-of-locals".into()]
        }
        _ => Vec::new(),
    };
    if let Some(field) = long_form(node) {
        names.extend(["long:any".into(), format!("long:{}", field.name).into()]);
    }
    names
}

/// The kind of field that this is, if it is longer than it needs to be.
pub(super) fn long_form(node: &Node) -> Option<Site> {
    let within = |topic, name| Site { topic, ..Site::alone(name) };
    Some(match node.kind {
        Kind::Type { prefix: Some(NULLABLE), .. } if node.value < 0 => Site::alone("nullable-reference"),
        _ if node.padding == 0 => return None,
        Kind::Unsigned(Number::Size) => Site::alone("limits"),
        Kind::Unsigned(Number::Alignment) => within("memarg", "alignment"),
        Kind::Unsigned(Number::Offset) => within("memarg", "offset"),
        // These two were once a zero byte, and so have code of their own.
        Kind::Index(Space::Memory | Space::Table) => Site::alone(Dimension::of_index(node)?.name()),
        Kind::Index(_) => within("index", Dimension::of_index(node)?.name()),
        Kind::Instruction(_) => Site::alone("opcode"),
        Kind::Type { .. } => within("signed-index", Dimension::of_index(node).map_or("type-code", Dimension::name)),
        Kind::Signed => Site::alone("constant"),
        Kind::Sized(Region::Section(_)) => within("size", "section-size"),
        Kind::Sized(Region::Body) => within("size", "body-size"),
        Kind::Sized(Region::Name) => within("size", "name-length"),
        Kind::Sized(Region::Data) => within("size", "data-length"),
        Kind::List => Site::alone("count"),
        Kind::Unsigned(_) | Kind::Byte(_) | Kind::Raw(_) | Kind::Group(_) => Site::alone("number"),
    })
}
