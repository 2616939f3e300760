//! Cuts a small valid module down to some of its definitions, and what those refer to.
//!
//! An engine takes longer over declarations than over a short body, and an unused one that it refuses hides the body.
//! Every index here is one byte, so a slice is renumbered in place.

use super::choices::Choices;
use crate::edit::{self, Bodies, Kind, Node, Part, write_unsigned};
use crate::wasm::module::{HEADER, section};
use crate::wasm::ops::{Class, Immediate};
use crate::wasm::reader::Reader;
use crate::wasm::types::Space;
use crate::wasm::{self, Features};

/// A bit for each index of each space that a module defines.
pub(super) type Set = u128;

pub(super) const WHOLE: Set = Set::MAX;
/// The first bit of each space, in the order of [`Space`]. The last bit of each is for the index past its end.
const FIRST_BITS: [usize; 9] = [0, 18, 28, 36, 54, 64, 108, 118, 128];

/// An entry of a section, or the contents of a section that is no list.
#[derive(Default)]
struct Entry {
    section: u8,
    bytes: Vec<u8>,
    /// Where its indices are.
    indices: Vec<(usize, Space)>,
    defines: Set,
    needs: Set,
    has_ref_func: bool,
}

#[derive(Default)]
pub(super) struct Slicer {
    entries: Vec<Entry>,
    defined: Set,
    /// The definitions that name a function, which allows a `ref.func` of it.
    declarers: Set,
}

/// None for a local, a label or a field, and for an index that is too large, as the code of a type is.
fn bit(space: Space, index: usize) -> Option<Set> {
    let &[first, end] = FIRST_BITS.get(space as usize..)?.first_chunk()?;
    (first + index < end).then(|| 1 << (first + index))
}

impl Slicer {
    /// None if the module has too many definitions. Its indices must not be padded.
    pub fn new(bytes: &[u8]) -> Option<Slicer> {
        let (mut module, mut slicer) = (edit::parse(bytes, Bodies::Parsed), Slicer::default());
        let (mut counts, mut function) = ([0; 8], module.imported(Space::Function));
        for section in &mut module.children {
            let (Some(id @ 1..), Some(contents)) = (section.section_id(), section.children.first_mut()) else {
                continue;
            };
            if id == section::DATA_COUNT {
                // It is renumbered as the index past the last segment is.
                contents.kind = Kind::Index(Space::Data);
            }
            for node in if is_list(id) { &mut contents.children } else { std::slice::from_mut(contents) } {
                let mut entry = Entry::of(node, id, &mut counts);
                if id == section::CODE {
                    entry.defines = bit(Space::Function, function)?;
                    function += 1;
                } else if entry.indices.iter().any(|&(_, space)| space == Space::Function) {
                    slicer.declarers |= entry.defines;
                }
                slicer.defined |= entry.defines;
                slicer.entries.push(entry);
            }
        }
        edit::SPACES.iter().all(|&space| bit(space, counts[space as usize]).is_some()).then_some(slicer)
    }

    /// What one of the entries defines and refers to.
    pub fn draw(&self, choose: &mut Choices<'_>) -> Set {
        self.entries.get(choose.below(self.entries.len())).map_or(0, |entry| entry.defines | entry.needs)
    }

    pub fn slice(&self, kept: Set) -> Vec<u8> {
        self.encode(kept, &Entry::default())
    }

    /// The slice that has these locals and this code as its last function's.
    pub fn with_body(&self, kept: Set, locals: &[u8], code: &[u8]) -> Vec<u8> {
        let (size, last) = (locals.len() + code.len(), self.entries.iter().rfind(|it| it.section == section::CODE));
        let (bytes, defines) = (Vec::with_capacity(size + 2), last.map_or(0, |last| last.defines));
        let mut body = Entry { section: section::CODE, bytes, defines, ..Entry::default() };
        write_unsigned(&mut body.bytes, size as u64, 0);
        body.bytes.extend(locals);
        body.bytes.extend(code);
        let rest = if body.read_body(self.defined).is_ok() { kept } else { WHOLE };
        self.encode(rest | defines, &body)
    }

    /// `body` takes the place of the entry that defines the same.
    fn encode(&self, mut kept: Set, body: &Entry) -> Vec<u8> {
        let own = |entry| if body.stands_for(entry) { body } else { entry };
        let mut before = 0;
        while before != kept {
            before = kept;
            for entry in self.entries.iter().rev() {
                if entry.defines & kept != 0 {
                    let entry = own(entry);
                    kept |= entry.defines | entry.needs | if entry.has_ref_func { self.declarers } else { 0 };
                }
            }
        }
        kept &= self.defined;
        // An export defines nothing, and stays with what it names.
        let stays =
            |entry: &&Entry| entry.defines & kept != 0 || entry.defines | entry.needs & self.defined & !kept == 0;
        let mut module = Vec::with_capacity(128);
        module.extend(HEADER);
        for entries in self.entries.chunk_by(|one, next| one.section == next.section) {
            let (id, entries) = (entries[0].section, entries.iter().filter(stays).map(own));
            let (count, size) = entries.clone().fold((0, 0), |(count, size), it| (count + 1, size + it.bytes.len()));
            if count > 0 {
                module.push(id);
                write_unsigned(&mut module, size as u64 + u64::from(is_list(id)), 0);
                module.extend(is_list(id).then_some(count));
                entries.for_each(|entry| entry.write(kept, &mut module));
            }
        }
        module
    }
}

fn is_list(id: u8) -> bool {
    id != section::START && id != section::DATA_COUNT
}

impl Entry {
    /// It spoils the node. `counts` has the definitions so far in each space.
    fn of(node: &mut Node, id: u8, counts: &mut [usize; 8]) -> Entry {
        let mut entry = Entry { section: id, bytes: node.encode(), ..Entry::default() };
        node.visit_mut(&mut |node| {
            if let Kind::Group(Part::Defines(space)) = node.kind {
                entry.defines |= bit(space, counts[space as usize]).unwrap_or(0);
                counts[space as usize] += 1;
            }
            entry.has_ref_func |= id == section::CODE && node.op().is_some_and(|op| op.class == Class::RefFunc);
            entry.needs |= node.target(id).and_then(|(space, index)| bit(space, index as usize)).unwrap_or(0);
            // An index is changed by its space, so that a second encoding shows where it is.
            node.value ^= node.space().filter(|&space| bit(space, 0).is_some()).map_or(0, |space| space as i64 + 1);
        });
        for (at, (byte, changed)) in entry.bytes.iter().zip(node.encode()).enumerate() {
            let space = || edit::SPACES.into_iter().find(|&space| space as u8 + 1 == byte ^ changed);
            entry.indices.extend((*byte != changed).then(space).flatten().map(|space| (at, space)));
        }
        entry
    }

    /// Finds the indices of a generated body. Parsing it to nodes would take as long as generating it.
    fn read_body(&mut self, defined: Set) -> wasm::error::Result<()> {
        let bytes = &self.bytes[..];
        let mut note = |at: usize, space: Space| {
            if let Some(bit) = bit(space, bytes[at].into()) {
                // An index past the end stays just past a definition.
                self.needs |= if bit & defined == 0 { bit >> 1 } else { bit };
                self.indices.push((at, space));
            }
        };
        let (mut reader, mut has_memory_zero) = (Reader::new(bytes, Features::KNOWN), false);
        reader.u32()?;
        for _ in 0..reader.u32()? {
            reader.u32()?;
            reader.value_type()?;
            note(reader.position - 1, Space::Type);
        }
        while !reader.at_end() {
            let op = reader.op()?;
            self.has_ref_func |= op.class == Class::RefFunc;
            for &immediate in op.immediates {
                let (start, mut list) = (reader.position, reader);
                reader.skip(op, immediate)?;
                match immediate {
                    Immediate::Index(space) | Immediate::LateIndex(space) => note(start, space),
                    Immediate::BlockType | Immediate::HeapType => note(reader.position - 1, Space::Type),
                    Immediate::ValueTypes => (start + 1..reader.position).for_each(|at| note(at, Space::Type)),
                    Immediate::MemArg if bytes[start] & 64 != 0 => note(start + 1, Space::Memory),
                    Immediate::MemArg => has_memory_zero = true,
                    Immediate::Catches | Immediate::Handlers => {
                        for _ in 0..list.u32()? {
                            let tag = list.position + 1;
                            if immediate == Immediate::Handlers && list.handler().is_ok()
                                || list.catch_clause()?.tag.is_some()
                            {
                                note(tag, Space::Tag);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
        self.needs |= bit(Space::Memory, 0).filter(|_| has_memory_zero).unwrap_or(0);
        Ok(())
    }

    fn stands_for(&self, other: &Entry) -> bool {
        (self.section, self.defines) == (other.section, other.defines)
    }

    fn write(&self, kept: Set, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend(&self.bytes);
        for &(at, space) in &self.indices {
            let earlier = (1u64 << self.bytes[at]) - 1;
            out[start + at] = ((kept >> FIRST_BITS[space as usize]) as u64 & earlier).count_ones() as u8;
        }
    }
}

#[cfg(test)]
mod tests;
