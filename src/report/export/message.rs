//! The message of an exported assertion. The specification's interpreter passes one only if its own begins with it.

use crate::corpus::fields::{Field, fields};
use crate::edit::{Flag, Kind, Place};
use crate::wasm::module::section;
use crate::wasm::rule::Rule;
use crate::wasm::{Error, ErrorKind};

const TOO_LONG: &str = "integer representation too long";

/// As much of the interpreter's message as the fault decides, which may be nothing.
pub(super) fn interpreter_message(module: &[u8], error: &Error) -> &'static str {
    let (rule, byte) = (error.broken_rule(), module.get(error.offset()).copied());
    let is_struct = error.instruction().is_some_and(|name| name.starts_with("struct."));
    let either = |condition, this, that| if condition { this } else { that };
    match rule {
        // An interpreter has no features to switch off, and each edition's stumbles in its own way.
        _ if error.missing_feature().is_some() => "",
        // The interpreter reads on past the end of a section or a body, and fails on whatever comes next.
        Rule::UnexpectedEnd => either(module.len() < 8, "unexpected end", ""),
        _ if is_in_table_with_initialiser(module, error) => "malformed reference type",
        Rule::TypeCode | Rule::IntegerTooLong | Rule::IntegerTooLarge | Rule::Reserved => {
            let field = fields(module).into_iter().find(|field| field.range.contains(&error.offset()));
            field.and_then(|field| of_type(module, &field)).unwrap_or(match rule {
                // Its last byte may be too large as well.
                Rule::IntegerTooLong if byte != Some(0x80) => "integer",
                Rule::IntegerTooLong | Rule::IntegerTooLarge => rule.suite_message(),
                _ => "",
            })
        }
        Rule::CompositeCode if byte >= Some(0x80) => TOO_LONG,
        Rule::ExternKind if error.section() == Some(section::EXPORT) => "malformed export kind",
        Rule::ZeroByte if error.section() == Some(section::ELEMENT) => "malformed element kind",
        Rule::SegmentFlags if error.section() == Some(section::DATA) => "malformed data segment kind",
        Rule::SegmentFlags => "malformed elements segment kind",
        Rule::Nesting if byte != Some(0x05) => "illegal opcode",
        Rule::TypeKind => "non-",
        Rule::PackedAccess => either(is_struct, "field is", "array is"),
        Rule::NotDefaultable => either(is_struct, "field type is not defaultable", "array type is not defaultable"),
        Rule::ElementType if error.instruction() == Some("array.copy") => "array types do not match",
        _ => rule.suite_message(),
    }
}

/// The interpreter reads such a table again as one without an initialiser, and fails on its first byte.
fn is_in_table_with_initialiser(module: &[u8], error: &Error) -> bool {
    if error.section() != Some(section::TABLE)
        || error.kind() != ErrorKind::Malformed
        || error.broken_rule() == Rule::SectionSize
    {
        return false;
    }
    let (mut has_initialiser, mut follows_zero) = (false, false);
    for field in fields(module).iter().take_while(|field| field.range.start <= error.offset()) {
        match field.node.kind {
            Kind::Byte(Flag::Form) | Kind::Raw(_) if module[field.range.start] == 0x40 => has_initialiser = true,
            Kind::Type { place: Place::Reference, .. } if !follows_zero => has_initialiser = false,
            _ => {}
        }
        follows_zero = field.node.kind == Kind::Byte(Flag::Zero);
    }
    has_initialiser
}

/// The interpreter tries each form of a type in turn, and reports why the last one failed.
fn of_type(module: &[u8], field: &Field) -> Option<&'static str> {
    let Kind::Type { place, prefix } = field.node.kind else { return None };
    let first = field.range.start + usize::from(prefix.is_some() && place != Place::Storage);
    Some(match place {
        _ if module[first] >= 0x80 => TOO_LONG,
        Place::Storage => "malformed storage type",
        _ if place == Place::Heap || prefix.is_some() => "malformed heap type",
        _ => "malformed reference type",
    })
}
