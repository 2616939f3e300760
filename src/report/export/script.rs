//! A module as a `.wast` script in the syntax that every runner has.

use super::Item;
use super::message::interpreter_message;
use super::runner;
use crate::corpus::Assertion;
use crate::corpus::comment::comment;
use crate::corpus::escape::wast_string;
use crate::corpus::wast_text::binary_strings;
use crate::text::printable;
use crate::wasm::Validator;

/// Begins a line of each exported script.
pub(super) const FEATURES: &str = ";; Features: ";

/// `as_definition` keeps a runner from instantiating a valid module that has no call.
pub(super) fn script(item: &Item, as_definition: bool) -> String {
    let Item { module: bytes, features, assertion, .. } = item;
    let error = Validator::new(*features).validate(bytes).err();
    let is_definition = as_definition && *assertion == Assertion::Valid && item.outcome.is_none();
    let assertion = match assertion {
        Assertion::Valid if is_definition || item.outcome.is_some() => None,
        // A runner instantiates a valid module.
        Assertion::Valid => runner::failure_to_instantiate(bytes),
        Assertion::Invalid(given) | Assertion::Malformed(given) => {
            let error = error.filter(|error| error.kind().name() == assertion.class());
            Some((assertion.class(), error.map_or(&**given, |error| interpreter_message(bytes, &error)).to_owned()))
        }
    };
    let module = format!("(module {}binary{})", if is_definition { "definition " } else { "" }, binary_strings(bytes));
    let directive = match assertion {
        Some((kind, message)) => {
            format!("(assert_{kind}\n  {}\n  {})", module.replace('\n', "\n  "), wast_string(&message))
        }
        None => module,
    };
    let call = item.outcome.as_ref().map(crate::corpus::call::directive).unwrap_or_default();
    let remarks: String = item.remarks.iter().map(|remark| format!(";; {}\n", printable(remark))).collect();
    format!("{remarks}{FEATURES}{features}\n{}{directive}\n{call}", comment(bytes, *features))
}
