//! Modules that grow in one dimension, to find an engine's implementation limits.

use crate::wasm::Feature;

pub(super) struct Dimension {
    pub name: &'static str,
    pub needs: Option<Feature>,
    /// The largest size that is tried. No engine is asked about a module past the in-house validator's own limits.
    pub most: u64,
    pub fields: fn(size: u64) -> String,
}

const fn dimension(name: &'static str, needs: Option<Feature>, most: u64, fields: fn(u64) -> String) -> Dimension {
    Dimension { name, needs, most, fields }
}

fn times(count: u64, text: &str) -> String {
    text.repeat(count as usize)
}

/// The likeliest limits come first, since a quick check may not reach the end.
pub(super) const DIMENSIONS: &[Dimension] = {
    use Feature::*;
    &[
        dimension("parameters", None, 1000, |n| format!("(func (param {}))", times(n, "i32 "))),
        dimension("results", Some(MultiValue), 1000, |n| format!("(func (result {}) unreachable)", times(n, "i32 "))),
        dimension("locals", None, 50_000, |n| format!("(func (local {}))", times(n, "i32 "))),
        dimension("pages in a memory's maximum", None, 1 << 16, |n| format!("(memory 0 {n})")),
        dimension("elements in a table's maximum", None, u32::MAX as u64, |n| format!("(table 0 {n} funcref)")),
        dimension("pages in a 64-bit memory's maximum", Some(Memory64), 1 << 48, |n| format!("(memory i64 0 {n})")),
        dimension("elements in a 64-bit table's maximum", Some(Memory64), u64::MAX, |n| {
            format!("(table i64 0 {n} funcref)")
        }),
        dimension("tables", Some(ReferenceTypes), 1000, |n| times(n, "(table 0 funcref)")),
        dimension("memories", Some(MultiMemory), 100, |n| times(n, "(memory 0)")),
        dimension("fields", Some(Gc), 10_000, |n| format!("(type (struct (field {})))", times(n, "i32 "))),
        dimension("levels of subtypes", Some(Gc), 63, |n| {
            (0..n).fold("(type (sub (struct)))".to_owned(), |all, up| all + &format!("(type (sub {up} (struct)))"))
        }),
        dimension("operands of array.new_fixed", Some(Gc), 10_000, |n| {
            format!("(type (array i32)) (func {} array.new_fixed 0 {n} drop)", times(n, "i32.const 0 "))
        }),
        dimension("catch clauses", Some(Exceptions), 20_000, |n| {
            format!("(func try_table {} end)", times(n, "(catch_all 0)"))
        }),
        dimension("nested blocks", None, 5000, |n| format!("(func {} {})", times(n, "block "), times(n, "end "))),
        dimension("operands on the stack", None, 20_000, |n| {
            format!("(func {} {})", times(n, "i32.const 0 "), times(n, "drop "))
        }),
        dimension("br_table targets", None, 70_000, |n| format!("(func i32.const 0 br_table 0 {})", times(n, "0 "))),
        dimension("bytes in a name", None, 200_000, |n| format!("(func (export \"{}\"))", times(n, "a"))),
        dimension("types", None, 10_000, |n| times(n, "(type (func))")),
        dimension("functions", None, 10_000, |n| times(n, "(func)")),
        dimension("globals", None, 10_000, |n| times(n, "(global i32 i32.const 0)")),
        dimension("data segments", None, 10_000, |n| format!("(memory 1) {}", times(n, "(data (i32.const 0) \"\")"))),
        dimension("pages in a memory's minimum", None, 1 << 16, |n| format!("(memory {n})")),
        dimension("elements in a table's minimum", None, u32::MAX as u64, |n| format!("(table {n} funcref)")),
        dimension("pages in a 64-bit memory's minimum", Some(Memory64), 1 << 48, |n| format!("(memory i64 {n})")),
    ]
};

/// The longest part of `message` that has no number or name from the module, and is in none of the `ordinary` ones.
pub(super) fn phrase(message: &str, ordinary: &[String]) -> Option<String> {
    let is_break = |c: char| "()[]{}<>\"'`:@=,…".contains(c);
    let is_varying = |word: &&str| word.contains(|c: char| c.is_ascii_digit()) || word.contains("aaaa");
    let mut phrases = Vec::new();
    for part in message.split(is_break) {
        let words: Vec<&str> = part.split(' ').collect();
        phrases.extend(words.split(is_varying).map(|run| run.join(" ").trim().to_owned()));
    }
    phrases.retain(|phrase| phrase.len() >= 5 && !ordinary.iter().any(|other| other.contains(phrase)));
    phrases.into_iter().max_by_key(String::len)
}

#[cfg(test)]
mod tests {
    use super::super::modules::assemble;
    use super::*;
    use crate::wasm::{Features, Validator};

    #[test]
    fn the_smallest_and_the_largest_module_are_valid() {
        for Dimension { name, most, fields, .. } in DIMENSIONS {
            for size in [1, *most] {
                assert!(Validator::new(Features::ALL).validate(&assemble(&fields(size))).is_ok(), "{size} {name}");
            }
        }
    }

    #[test]
    fn a_phrase_holds_for_every_size_and_hides_no_ordinary_rejection() {
        let ordinary = ["could not load the module: type mismatch (at offset 0x1a)".to_owned()];
        let of = |message| phrase(message, &ordinary);
        assert_eq!(of("could not load the module: 900 locals exceed 256").as_deref(), Some("locals exceed"));
        assert_eq!(of("TooManyParams(1000)").as_deref(), Some("TooManyParams"));
        assert_eq!(of("could not load the module (at offset 0x20)"), None);
    }
}
