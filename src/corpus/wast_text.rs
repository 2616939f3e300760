//! Writes a module as the `.wast` directive that asserts something of it.

use std::sync::LazyLock;

use regex::Regex;

use super::comment::comment;
use super::escape::wast_string;
use super::forms;
use super::listing::listing;
use super::record::Assertion;
use super::repeats::{self, Piece, escaped};
use super::script::Script;
use crate::wasm::Features;
use crate::wasm::module::{self, section};

/// Nobody reads the text of a larger module, and making it would take far longer than the bytes do.
const LARGEST_AS_TEXT: usize = 256 << 10;
/// The text spells out each local of a run.
const WIDEST: usize = 1200;

/// The most readable directive that gives back exactly these bytes.
pub(super) fn directive(module: &[u8], assertion: &Assertion, features: Features) -> String {
    let head = match assertion {
        Assertion::Valid if !surely_instantiates(module) => "(module definition",
        _ => "(module",
    };
    let indent = if *assertion == Assertion::Valid { "  " } else { "    " };
    let pieces = repeats::pieces(module);
    let binary = || {
        let strings = pieces.as_deref().map_or_else(|| indented_strings(module, indent), |it| with_repeats(it, indent));
        asserted(&format!("{head} binary{strings})"), assertion)
    };
    if module.len() > LARGEST_AS_TEXT {
        return binary();
    } else if pieces.is_some() {
        return comment(module, features) + &binary();
    }
    let explicit: Vec<String> = listing(module, None).into_iter().map(|line| line.text).collect();
    let assembles = |text: &String| {
        Script::parse(text).is_ok_and(|script| matches!(&script.modules[..], [only] if only.bytes == module))
    };
    // A malformed module in text would be a test of the text's parser.
    let has_no_text = matches!(assertion, Assertion::Malformed(_)) || explicit.iter().any(|line| line.len() > WIDEST);
    let texts = if has_no_text { vec![] } else { vec![implicit_types(&explicit), explicit] };
    let mut texts = texts.into_iter().map(|lines| wrap(&lines.join("\n").replacen("(module", head, 1), assertion));
    texts.find(assembles).unwrap_or_else(|| comment(module, features) + &binary())
}

/// What follows `binary`, on indented lines.
pub(crate) fn binary_strings(module: &[u8]) -> String {
    indented_strings(module, "  ")
}

fn indented_strings(module: &[u8], indent: &str) -> String {
    let mut text = String::from(if module.is_empty() { " \"\"" } else { "" });
    for row in module.chunks(16) {
        text.extend(["\n", indent, "\""]);
        text.extend(row.iter().flat_map(|&byte| escaped(byte)).chain(['"']));
    }
    text
}

fn with_repeats(pieces: &[Piece<'_>], indent: &str) -> String {
    let text = |piece: &Piece<'_>| match *piece {
        Piece::Once([]) => String::new(),
        Piece::Once(bytes) => indented_strings(bytes, indent),
        Piece::Repeated { unit, times, counts } => {
            let unit: String = unit.iter().flat_map(|&byte| escaped(byte)).collect();
            format!("\n{indent}(@{} {times} \"{unit}\")", if counts { "count" } else { "repeat" })
        }
    };
    pieces.iter().map(text).collect()
}

/// The text of a case with one directive, with that directive replaced. Comments within it move above it.
pub(crate) fn with_assertion(text: &str, module: &[u8], assertion: &Assertion, features: Features) -> Option<String> {
    let forms = forms::split(text);
    let old = forms.iter().find(|form| form.keywords.contains(&"module"))?;
    let new = directive(module, assertion, features);
    // A binary module has its listing above it already.
    let is_kept = |line: &&str| !line.starts_with(";;") || !old.keywords.contains(&"binary");
    let lines: Vec<&str> =
        old.comments.iter().map(|comment| comment.trim_end()).chain(new.lines().filter(is_kept)).collect();
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Some([&text[..old.range.start], &lines.join(ending), &text[old.range.end..]].concat())
}

fn wrap(module: &str, assertion: &Assertion) -> String {
    static LONE_PARENTHESIS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\n *\)").unwrap());
    let module = LONE_PARENTHESIS.replace_all(module, ")");
    asserted(&if *assertion == Assertion::Valid { module } else { module.replace('\n', "\n  ").into() }, assertion)
}

fn asserted(module: &str, assertion: &Assertion) -> String {
    match assertion {
        Assertion::Valid => format!("{module}\n"),
        Assertion::Invalid(message) | Assertion::Malformed(message) => {
            format!("(assert_{}\n  {module}\n  {})\n", assertion.class(), wast_string(message))
        }
    }
}

/// Leaves the function types to the assembler, as one would by hand.
fn implicit_types(lines: &[String]) -> Vec<String> {
    static TYPE_USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r" \(type \d+\)").unwrap());
    let kept = lines.iter().filter(|line| !line.starts_with("  (type (func"));
    kept.map(|line| TYPE_USE.replace(line, "").into_owned()).collect()
}

/// Whether a test runner can instantiate it: it has nothing to link, allocate, initialise or run.
fn surely_instantiates(module: &[u8]) -> bool {
    use section::*;
    module::sections(module, Features::KNOWN).all(|(id, _)| [TYPE, FUNCTION, TAG, EXPORT, CODE, CUSTOM].contains(&id))
}
