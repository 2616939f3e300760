//! A module as a `.wast` script in the syntax that every runner has.

use wasmparser::{ConstExpr, DataKind, ElementItems, ElementKind, Operator, Parser, Payload};

use super::Item;
use super::message::interpreter_message;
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
        Assertion::Valid if is_definition => None,
        Assertion::Valid => failure_to_instantiate(bytes).ok().flatten(),
        Assertion::Invalid(given) | Assertion::Malformed(given) => {
            let error = error.filter(|error| error.kind().name() == assertion.class());
            Some((assertion.class(), error.map_or(&**given, |error| interpreter_message(bytes, &error))))
        }
    };
    let module = format!("(module {}binary{})", if is_definition { "definition " } else { "" }, binary_strings(bytes));
    let directive = match assertion {
        Some((kind, message)) => {
            format!("(assert_{kind}\n  {}\n  {})", module.replace('\n', "\n  "), wast_string(message))
        }
        None => module,
    };
    let call = item.outcome.as_ref().map(crate::corpus::call::directive).unwrap_or_default();
    let remarks: String = item.remarks.iter().map(|remark| format!(";; {}\n", printable(remark))).collect();
    format!("{remarks}{FEATURES}{features}\n{}{directive}\n{call}", comment(bytes, *features))
}

/// A runner instantiates a valid module, since older ones lack `module definition`. This is the assertion that then
/// holds, as far as it shows without running code.
fn failure_to_instantiate(module: &[u8]) -> wasmparser::Result<Option<(&'static str, &'static str)>> {
    let (mut tables, mut memories) = (Vec::new(), Vec::new());
    let overflows = |sizes: &[u128], index: u32, offset: ConstExpr<'_>, length: usize| {
        let start = match offset.get_operators_reader().into_iter().collect::<wasmparser::Result<Vec<_>>>()?[..] {
            [Operator::I32Const { value }, Operator::End] => u64::from(value as u32),
            [Operator::I64Const { value }, Operator::End] => value as u64,
            _ => 0,
        };
        wasmparser::Result::Ok(sizes.get(index as usize).is_some_and(|&size| u128::from(start) + length as u128 > size))
    };
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) if imports.count() > 0 => {
                // A runner provides the module `spectest`, and no other.
                for import in imports.into_imports() {
                    if import?.module != "spectest" {
                        return Ok(Some(("unlinkable", "unknown import")));
                    }
                }
                return Ok(None);
            }
            Payload::TableSection(section) => {
                tables = section.into_iter().flatten().map(|table| table.ty.initial.into()).collect();
            }
            Payload::MemorySection(section) => {
                let size = |memory: wasmparser::MemoryType| {
                    u128::from(memory.initial) << memory.page_size_log2.unwrap_or(16).min(16)
                };
                memories = section.into_iter().flatten().map(size).collect();
            }
            Payload::ElementSection(section) => {
                for segment in section.into_iter().flatten() {
                    let length = match segment.items {
                        ElementItems::Functions(items) => items.count(),
                        ElementItems::Expressions(_, items) => items.count(),
                    };
                    if let ElementKind::Active { table_index, offset_expr } = segment.kind
                        && overflows(&tables, table_index.unwrap_or(0), offset_expr, length as usize)?
                    {
                        return Ok(Some(("trap", "out of bounds table access")));
                    }
                }
            }
            Payload::DataSection(section) => {
                for segment in section.into_iter().flatten() {
                    if let DataKind::Active { memory_index, offset_expr } = segment.kind
                        && overflows(&memories, memory_index, offset_expr, segment.data.len())?
                    {
                        return Ok(Some(("trap", "out of bounds memory access")));
                    }
                }
            }
            _ => {}
        }
    }
    Ok(None)
}
