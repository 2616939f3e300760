//! Takes a module's first fault out, so that our validator can name the next.

use super::{Bodies, Kind, Node, code, parse};
use crate::wasm::module::section;
use crate::wasm::types::Space;
use crate::wasm::{self, ErrorKind, Validator};

/// `validator` has just refused the module with `error`. What is left may be invalid for what is missing now.
pub(crate) fn without_fault(bytes: &[u8], error: &wasm::Error, validator: &Validator) -> Option<Vec<u8>> {
    let mut module = parse(bytes, Bodies::Parsed);
    let Some(body) = error.function().and_then(|it| (it as usize).checked_sub(module.imported(Space::Function))) else {
        remove_entry(&mut module, error.offset(), bytes.len())?;
        return Some(module.encode());
    };
    // `unreachable` can stand for the faulty instruction, or for the body if the fault is in its structure.
    let is_plain = error.kind() == ErrorKind::Invalid && error.op().is_some_and(|op| !op.class.is_structural());
    let at = validator.steps(bytes, body).len();
    match module.code_mut(body).and_then(|code| code.get_mut(at)).filter(|_| is_plain) {
        Some(instruction) => *instruction = code::unreachable(),
        None => *module.entries_mut(section::CODE).get_mut(body)? = code::stub_body(),
    }
    Some(module.encode())
}

/// Removes the entry of a section that holds the byte at `offset`, or else the section.
fn remove_entry(module: &mut Node, offset: usize, length: usize) -> Option<()> {
    let (nth, end) = holder(&module.children, offset, length)?;
    module.children[nth].section_id()?;
    if let [list @ Node { kind: Kind::List, .. }] = &mut module.children[nth].children[..]
        && let Some((entry, _)) = holder(&list.children, offset, end)
    {
        list.children.remove(entry);
    } else {
        module.children.remove(nth);
    }
    Some(())
}

/// The place and the end of the last node that begins at or before `offset`. The nodes end at `end`.
fn holder(nodes: &[Node], offset: usize, mut end: usize) -> Option<(usize, usize)> {
    for (nth, node) in nodes.iter().enumerate().rev() {
        let start = end - node.encode().len();
        if start <= offset {
            return Some((nth, end));
        }
        end = start;
    }
    None
}
