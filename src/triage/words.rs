//! The words of a signature: they name a kind of instruction or of message, never an input.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::edit::{self, Bodies, Kind, Number};
use crate::reduce::telling_instructions;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::types::Space;

/// Instructions that an engine checks with one piece of code share a word.
pub(super) fn family(op: &Op) -> &'static str {
    match op.class {
        Class::Const(_) => "const",
        Class::Lane { .. } => "lane",
        Class::Access { .. } if op.outputs.is_empty() => "store",
        Class::Access { .. } => "load",
        Class::AtomicAccess { .. } => "atomic",
        Class::LaneAccess { .. } => "lane-access",
        Class::StructGet { .. } => "struct.get",
        Class::ArrayGet { .. } => "array.get",
        Class::CatchAll => "catch",
        Class::SelectTyped => "typed-select",
        _ => op.name,
    }
}

/// Whether one may stand for the other in a reduced case. Among the plain ones, the first of a typing does.
pub(super) fn are_alike(one: &Op, other: &Op) -> bool {
    let typing = |op: &Op| (op.class, op.inputs, op.outputs);
    family(one) == family(other) || (one.class == Class::Plain && typing(one) == typing(other))
}

/// The families of a module's telling instructions.
pub(super) fn essential_families(module: &[u8]) -> BTreeSet<&'static str> {
    telling_instructions(&edit::parse(module, Bodies::Parsed)).map(family).collect()
}

/// The kinds of field that a module writes in a longer form than it needs to.
pub(super) fn long_forms(module: &[u8]) -> BTreeSet<&'static str> {
    let word = |node: &edit::Node| match node.kind {
        Kind::Type { prefix: Some(edit::NULLABLE), .. } if node.value < 0 => Some("nullable-reference"),
        _ if node.padding == 0 => None,
        Kind::Unsigned(Number::Size) => Some("limits"),
        Kind::Unsigned(Number::Alignment | Number::Offset) => Some("memarg"),
        Kind::Index(Space::Memory) => Some("memory-index"),
        Kind::Index(Space::Table) => Some("table-index"),
        Kind::Index(_) => Some("index"),
        Kind::Instruction(_) => Some("opcode"),
        Kind::Type { .. } => Some("type-index"),
        Kind::Signed => Some("constant"),
        Kind::Sized(_) => Some("size"),
        Kind::List => Some("count"),
        _ => Some("number"),
    };
    edit::parse(module, Bodies::Parsed).descendants().filter_map(word).collect()
}

/// The first words of a message that do not depend on the module: no names, numbers, types, instructions or places.
pub(super) fn skeleton(message: &str) -> String {
    const LONGEST: usize = 10;
    const TYPE_WORDS: &str = "ref null mut exact bot func extern any eq struct array exn none nofunc noextern noexn funcref externref \
        anyref eqref structref arrayref exnref nullref nullfuncref nullexternref nullexnref";
    const PLACE_WORDS: &str = "at offset of in function implicit";
    static VARYING: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        TYPE_WORDS.split(' ').chain(PLACE_WORDS.split(' ')).chain(ops::ALL.iter().map(|op| op.name)).collect()
    });
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""[^"]*"|`[^`]*`|\B'[^']*'|[$\w]+(\.\w+)*"#).unwrap());
    let message = message.to_ascii_lowercase();
    let is_word =
        |token: &&str| token.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_') && !VARYING.contains(token);
    let mut words: Vec<&str> = TOKEN.find_iter(&message).map(|token| token.as_str()).filter(is_word).collect();
    // A message may say one thing for each of several faults.
    let mut seen = HashSet::new();
    words.retain(|word| seen.insert(*word));
    words.truncate(LONGEST);
    words.join("-")
}

#[cfg(test)]
mod tests {
    use super::skeleton;

    #[test]
    fn a_skeleton_is_the_same_for_any_module() {
        let one = skeleton(
            "Compiling function #0:\"main\" failed: f64.neg[0] expected type f64, found br_if of type (ref null 3) @+25",
        );
        let other =
            skeleton("Compiling function #12 failed: local.set[1] expected type anyref, found select of type i32 @+7");
        assert_eq!(one, "compiling-failed-expected-type-found");
        assert_eq!(one, other);
        assert_ne!(one, skeleton("Compiling function #0 failed: invalid local index: 4"));
        for place in ["at end of block", "in local.set", "in implicit return", "at end of function"] {
            assert_eq!(
                skeleton(&format!("type mismatch {place}, expected [] but got [i32]")),
                "type-mismatch-expected-but-got"
            );
        }
    }
}
