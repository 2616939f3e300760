//! A module's bytes as a row of fields, each with its meaning.

use std::ops::Range;

use crate::edit::{self, Bodies, Flag, Kind, Node, Number, Place, Region};
use crate::wasm::module::section;

/// The bytes of a node that come before those of its children: a number, a flag, an opcode, or a section's id and size.
pub(crate) struct Field {
    pub range: Range<usize>,
    /// Without its children.
    pub node: Node,
    /// How many sections, bodies and names it lies within.
    pub depth: usize,
    pub meaning: String,
}

/// Every byte of any input is in one of them.
pub(crate) fn fields(module: &[u8]) -> Vec<Field> {
    let mut fields = Vec::new();
    add(&edit::parse(module, Bodies::Parsed), 0, &mut fields);
    fields
}

fn add(node: &Node, depth: usize, fields: &mut Vec<Field>) {
    let start = fields.last().map_or(0, |field| field.range.end);
    let held: usize = node.children.iter().map(|child| child.encode().len()).sum();
    let range = start..start + node.encode().len() - held;
    if !range.is_empty() {
        let bare = Node { padding: node.padding, ..Node::leaf(node.kind.clone(), node.value) };
        fields.push(Field { range, node: bare, depth, meaning: meaning(node, held) });
    }
    let depth = depth + usize::from(matches!(node.kind, Kind::Sized(_)));
    node.children.iter().for_each(|child| add(child, depth, fields));
}

fn meaning(node: &Node, held: usize) -> String {
    let (value, unsigned) = (node.value, node.value as u64);
    match &node.kind {
        Kind::Raw(bytes) if bytes.starts_with(b"\0asm") => "magic number and version".to_owned(),
        Kind::Byte(flag) => format!("{} {value:#04x}", flag_name(*flag)),
        Kind::Index(space) => format!("{} index {unsigned}", format!("{space:?}").to_lowercase()),
        Kind::Unsigned(number) => format!("{} {unsigned}", number_name(*number)),
        Kind::Signed => format!("constant {value}"),
        Kind::Type { place, prefix } => type_name(node, *place, *prefix),
        Kind::Instruction(op) => op.name.to_owned(),
        Kind::List => format!("count {}", (node.children.len() as u64).saturating_add(unsigned)),
        Kind::Sized(Region::Section(id)) => match section::NAMES.get(usize::from(*id)) {
            Some(name) => format!("{name} section of size {held}"),
            None => format!("section with the unknown id {id}, of size {held}"),
        },
        Kind::Sized(region) => format!("{} of size {held}", format!("{region:?}").to_lowercase()),
        Kind::Raw(_) | Kind::Group(_) => "raw bytes".to_owned(),
    }
}

fn flag_name(flag: Flag) -> &'static str {
    match flag {
        Flag::Form => "form",
        Flag::Mutability => "mutability",
        Flag::Limits => "limits flags",
        Flag::ExternKind => "import or export kind",
        Flag::CatchKind => "catch kind",
        Flag::Cast => "cast flags",
        Flag::Lane => "lane",
        Flag::Zero => "reserved byte",
    }
}

fn number_name(number: Number) -> &'static str {
    match number {
        Number::Size => "limit",
        Number::PageSize => "page size exponent",
        Number::Alignment => "alignment",
        Number::Offset => "offset",
        Number::Count => "count",
        Number::SegmentFlags => "segment flags",
    }
}

fn type_name(node: &Node, place: Place, prefix: Option<u8>) -> String {
    const NUMBERS: [&str; 5] = ["i32", "i64", "f32", "f64", "v128"];
    let name = match node.value {
        value @ 0.. => format!("index {value}"),
        value @ -5..0 => NUMBERS[(-1 - value) as usize].to_owned(),
        edit::EMPTY_BLOCK if place == Place::Block => "none".to_owned(),
        value => node.heap().map_or(format!("code {value}"), |heap| heap.to_string()),
    };
    match (prefix, place) {
        (Some(edit::NULLABLE), _) => format!("type (ref null {name})"),
        (Some(_), _) => format!("type (ref {name})"),
        (None, Place::Heap) => format!("heap type {name}"),
        (None, Place::Block) => format!("block type {name}"),
        (None, _) => format!("type {name}"),
    }
}

/// Such as `0a 07`. A long run is cut short.
pub(super) fn hex(bytes: &[u8]) -> String {
    const LONGEST: usize = 16;
    let shown = bytes.iter().take(LONGEST).map(|byte| format!("{byte:02x}"));
    shown.chain((bytes.len() > LONGEST).then(|| "...".to_owned())).collect::<Vec<_>>().join(" ")
}
