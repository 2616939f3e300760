//! The comment above a binary module: the whole module in words, and its odd bytes.

use wasmparser::Parser;

use super::fields::{Field, fields, hex};
use super::listing::{abridged, listing};
use crate::edit::{self, Bodies, Flag, Kind, Node, Number, Region};
use crate::text::printable;
use crate::wasm::{Features, Validator};

/// No one reads the fields of a larger module.
const LARGEST: usize = 4096;
const MOST_ODD_BYTES: usize = 16;

/// The lines, each with its `;;`.
pub(crate) fn comment(module: &[u8], features: Features) -> String {
    let lines = if module.len() > LARGEST { text(module) } else { explain(module, features) };
    lines.iter().map(|line| format!(";; {}\n", printable(line))).collect()
}

/// A line for each field whose encoding is unusual, which the module's text does not show.
pub(crate) fn odd_fields(module: &[u8]) -> Vec<String> {
    if module.len() > LARGEST { Vec::new() } else { odd_among(&fields(module), module) }
}

fn odd_among(fields: &[Field], module: &[u8]) -> Vec<String> {
    fields.iter().filter_map(|field| Some(format!("{}: {}", row(field, module), oddity(field, module)?))).collect()
}

fn row(field: &Field, module: &[u8]) -> String {
    format!("{:#06x}  {}", field.range.start, hex(&module[field.range.clone()]))
}

fn text(module: &[u8]) -> Vec<String> {
    abridged(listing(module, None)).into_iter().map(|line| line.text).collect()
}

fn whole_text(module: &[u8]) -> Option<Vec<String>> {
    let is_framed = module.starts_with(b"\0asm\x01\0\0\0") && Parser::new(0).parse_all(module).all(|part| part.is_ok());
    Some(text(module)).filter(|lines| is_framed && lines.last().is_some_and(|last| last == ")" || last == "(module)"))
}

fn explain(module: &[u8], features: Features) -> Vec<String> {
    let fields = fields(module);
    let mut tree = edit::parse(module, Bodies::Parsed);
    tree.visit_mut(&mut |node| drop(make_usual(node)));
    let usual = tree.encode();
    let mut lines = whole_text(module)
        .or_else(|| Some([vec!["With the usual bytes, it would read:".to_owned()], whole_text(&usual)?].concat()))
        .unwrap_or_else(|| {
            let line =
                |field: &Field| format!("  {:32}  {}{}", row(field, module), "  ".repeat(field.depth), field.meaning);
            ["It has no text. Its fields are:".to_owned()].into_iter().chain(fields.iter().map(line)).collect()
        });

    let mut odd = odd_among(&fields, module);
    let error = Validator::new(features).validate(module).err();
    if odd.is_empty() {
        odd = unlike_the_text(module, &lines.join("\n"));
    }
    if !odd.is_empty() {
        lines.push("Odd bytes:".to_owned());
        lines.extend(odd.iter().take(MOST_ODD_BYTES).map(|line| format!("  {line}")));
        lines.extend((odd.len() > MOST_ODD_BYTES).then(|| format!("  and {} more", odd.len() - MOST_ODD_BYTES)));
    }
    if let Some(error) = error {
        let byte = module.get(error.offset()).map_or("the end".to_owned(), |byte| format!("byte {byte:02x}"));
        lines.push(format!("The fault is at {:#06x} ({byte}): {}.", error.offset(), error.message()));
        lines.push(error.broken_rule().statement().to_owned());
    }
    lines
}

/// What the field means, how it is odd, and the bytes that would be usual.
fn oddity(field: &Field, module: &[u8]) -> Option<String> {
    let (mut node, bytes) = (field.node.clone(), &module[field.range.clone()]);
    let how = make_usual(&mut node)?;
    let usual = if let Kind::List | Kind::Sized(_) = node.kind {
        // Their number depends on the children, which a field lacks.
        let mut shortest = bytes[..bytes.len() - usize::from(field.node.padding)].to_vec();
        *shortest.last_mut()? &= 0x7f;
        shortest
    } else {
        node.encode()
    };
    Some(format!("{}, {how}; usually {}", field.meaning, hex(&usual)))
}

/// Gives a node the encoding that an assembler would, or the nearest value that exists, and says how it differed.
fn make_usual(node: &mut Node) -> Option<String> {
    let value = match node.kind {
        Kind::Byte(Flag::Zero) => 0,
        Kind::Byte(Flag::Mutability) => node.value & 1,
        Kind::Byte(Flag::Cast) => node.value & 3,
        Kind::Byte(Flag::CatchKind) if node.value > 3 => 2,
        Kind::Byte(Flag::Limits) => node.value & 0xf,
        Kind::Unsigned(Number::SegmentFlags) => node.value & 7,
        Kind::Index(_) => node.value & i64::from(u32::MAX),
        Kind::Type { .. } if !(-0x40..=i64::from(u32::MAX)).contains(&node.value) => {
            i64::from(node.value as i32).max(-1)
        }
        _ => node.value,
    };
    let mut how = Vec::new();
    if std::mem::replace(&mut node.value, value) != value {
        how.push("out of range".to_owned());
    }
    if let padding @ 1.. = std::mem::take(&mut node.padding) {
        how.push(format!("with {padding} byte{} of padding", if padding == 1 { "" } else { "s" }));
    }
    if let Kind::Type { prefix: prefix @ Some(edit::NULLABLE), .. } = &mut node.kind
        && value < 0
    {
        *prefix = None;
        how.push("in its long form".to_owned());
    }
    (!how.is_empty()).then(|| how.join(" and "))
}

/// The sections that `text` does not assemble to, such as an empty one, or a segment with other flags.
fn unlike_the_text(module: &[u8], text: &str) -> Vec<String> {
    let Ok(assembled) = wat::parse_str(text) else { return Vec::new() };
    let assembled = edit::parse(&assembled, Bodies::Raw).children;
    let (mut offset, mut lines) = (0, Vec::new());
    for section in edit::parse(module, Bodies::Raw).children {
        let bytes = section.encode();
        if matches!(section.kind, Kind::Sized(Region::Section(_))) && !assembled.contains(&section) {
            let usual = match assembled.iter().find(|other| other.kind == section.kind) {
                Some(other) => format!("the text assembles to {}", hex(&other.encode())),
                None => "the text assembles without it".to_owned(),
            };
            let name = crate::wasm::module::section::NAMES.get(usize::from(bytes[0])).unwrap_or(&"unknown");
            lines.push(format!("{offset:#06x}  {}: the {name} section; {usual}", hex(&bytes)));
        }
        offset += bytes.len();
    }
    lines
}
