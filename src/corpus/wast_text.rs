//! Writes a module as the `.wast` directive that asserts something of it.

use std::sync::LazyLock;

use regex::Regex;
use wasmparser::{Parser, Payload};

use super::comment::comment;
use super::escape::wast_string;
use super::forms;
use super::listing::listing;
use super::record::Assertion;
use super::script::Script;
use crate::wasm::Features;

/// Nobody reads the text of a larger module, and making it would take far longer than the bytes do.
const LARGEST_AS_TEXT: usize = 256 << 10;

/// The most readable directive that gives back exactly these bytes.
pub(super) fn directive(module: &[u8], assertion: &Assertion, features: Features) -> String {
    let head = match assertion {
        Assertion::Valid if !surely_instantiates(module) => "(module definition",
        _ => "(module",
    };
    let indent = if *assertion == Assertion::Valid { "  " } else { "    " };
    let binary = || asserted(&format!("{head} binary{})", indented_strings(module, indent)), assertion);
    if module.len() > LARGEST_AS_TEXT {
        return binary();
    }
    let explicit: Vec<String> = listing(module, None).into_iter().map(|line| line.text).collect();
    let assembles = |text: &String| {
        Script::parse(text).is_ok_and(|script| matches!(&script.modules[..], [only] if only.bytes == module))
    };
    // A malformed module in text would be a test of the text's parser.
    let texts =
        if let Assertion::Malformed(_) = assertion { vec![] } else { vec![implicit_types(&explicit), explicit] };
    let mut texts = texts.into_iter().map(|lines| wrap(&lines.join("\n").replacen("(module", head, 1), assertion));
    texts.find(assembles).unwrap_or_else(|| comment(module, features) + &binary())
}

/// What follows `binary`, on indented lines.
pub(crate) fn binary_strings(module: &[u8]) -> String {
    indented_strings(module, "  ")
}

fn indented_strings(module: &[u8], indent: &str) -> String {
    let mut text = Vec::from(if module.is_empty() { " \"\"" } else { "" });
    let digit = |nibble: u8| b"0123456789abcdef"[usize::from(nibble)];
    let opening = format!("\n{indent}\"");
    for row in module.chunks(16) {
        text.extend_from_slice(opening.as_bytes());
        row.iter().for_each(|byte| text.extend_from_slice(&[b'\\', digit(byte >> 4), digit(byte & 15)]));
        text.push(b'"');
    }
    String::from_utf8(text).expect("it is ASCII")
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
    use Payload::*;
    Parser::new(0).parse_all(module).all(|payload| {
        payload.is_ok_and(|payload| {
            matches!(payload, Version { .. } | TypeSection(_) | FunctionSection(_) | TagSection(_) | ExportSection(_))
                || matches!(payload, CodeSectionStart { .. } | CodeSectionEntry(_) | CustomSection(_) | End(_))
        })
    })
}
