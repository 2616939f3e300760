//! Which modules an engine may run, and the twin of each.

use std::collections::HashSet;
use std::ops::Range;

use crate::edit::{self, Bodies, Node};
use crate::wasm::module::{HEADER, section};
use crate::wasm::reader::Reader;
use crate::wasm::{ExternType, Features, ValType, Validator};

const RUN: &[u8] = crate::interpret::RUN.as_bytes();

/// The module without its dead code, which must have the same outcome. None if it has no dead code.
pub(crate) fn twin(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut module, mut has_dead_code) = (edit::parse(bytes, Bodies::Parsed), false);
    for body in 0..module.entries(section::CODE).len() {
        let code = module.code_mut(body)?;
        for range in dead_ranges(code).into_iter().rev() {
            code.drain(range);
            has_dead_code = true;
        }
    }
    has_dead_code.then(|| module.encode())
}

/// Whether it is valid, has no imports, and exports `run` of type `[] -> [i64]`.
pub(crate) fn is_runnable(bytes: &[u8], validator: &mut Validator) -> bool {
    let is_entry = |ty| matches!(ty, ExternType::Func(ty) if ty.params.is_empty() && ty.results == [ValType::I64]);
    mentions_run(bytes)
        && validator.validate(bytes).is_ok_and(|module| {
            module.imports().len() == 0 && module.exports().any(|it| it.name.as_bytes() == RUN && is_entry(it.ty))
        })
}

fn mentions_run(bytes: &[u8]) -> bool {
    bytes.windows(RUN.len()).any(|window| window == RUN)
}

/// The instructions from each that never falls through to the end of its arm.
pub(super) fn dead_ranges(code: &[Node]) -> Vec<Range<usize>> {
    let (mut ranges, mut start, mut depth) = (Vec::new(), None, 0);
    for (at, op) in code.iter().enumerate().filter_map(|(at, node)| Some((at, node.op()?))) {
        match start {
            None => start = op.class.terminates().then_some(at + 1),
            Some(_) if op.class.opens_block() => depth += 1,
            Some(_) if depth > 0 => depth -= usize::from(op.class.closes_block()),
            Some(first) if op.class.is_structural() => {
                ranges.extend((first < at).then_some(first..at));
                start = None;
            }
            Some(_) => {}
        }
    }
    ranges
}

/// A module that is valid exactly if this one is, and that no worker runs. None if no worker would run this one.
pub(crate) fn with_run_renamed(bytes: &[u8]) -> Option<Vec<u8>> {
    mentions_run(bytes).then_some(())?;
    // A name that the module has would make a duplicate.
    let taken: HashSet<&[u8]> = bytes.windows(RUN.len()).filter(|window| window[0] == b'r').collect();
    let mut names = (0..0x80).flat_map(|second| (0..0x80).map(move |third| [b'r', b'U' ^ second, b'N' ^ third]));
    let name = names.find(|name| !taken.contains(&name[..])).unwrap_or(*b"RUN");
    let (mut renamed, mut reader) = (bytes.to_vec(), Reader::new(bytes, Features::ALL));
    reader.take(HEADER.len()).ok()?;
    while let (Ok(id), Ok(size)) = (reader.byte(), reader.unsigned(64)) {
        let (start, size) = (reader.position, reader.remaining().min(size.try_into().unwrap_or(usize::MAX)));
        reader.take(size).ok()?;
        for at in (start..(start + size + 1).saturating_sub(RUN.len())).filter(|_| id == section::EXPORT) {
            if &bytes[at..at + RUN.len()] == RUN {
                renamed[at..at + RUN.len()].copy_from_slice(&name);
            }
        }
    }
    (renamed != bytes).then_some(renamed)
}
