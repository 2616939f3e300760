//! Removes a module's first fault, so that our validator can report the next one.

use super::{Bodies, Kind, Node, code, parse};
use crate::wasm::module::section;
use crate::wasm::types::Space;
use crate::wasm::{self, ErrorKind, Validator};

/// Returns the module without the instruction, body or entry that caused `error`, which `validator` must have just
/// reported. The result may be invalid because something that it refers to is now missing.
pub(crate) fn without_fault(bytes: &[u8], error: &wasm::Error, validator: &Validator) -> Option<Vec<u8>> {
    let mut module = parse(bytes, Bodies::Parsed);
    let Some(body) = error.function().and_then(|it| (it as usize).checked_sub(module.imported(Space::Function))) else {
        remove_entry(&mut module, error.offset(), bytes.len())?;
        return Some(module.encode());
    };
    // Replace the faulty instruction by `unreachable`. If the fault is in the body's structure, replace the whole body.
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

/// Returns the index and end offset of the last node that begins at or before `offset`. `end` is the offset at which
/// `nodes` end.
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
