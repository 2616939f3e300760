//! The probes of an instruction's immediates.

use super::drafts::Drafts;
use super::encodings;
use super::operands::Function;
use super::uses::Use;
use crate::edit::{with_unsigned, write_signed, write_unsigned};
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Immediate};
use crate::wasm::rule::Rule::{self, *};
use crate::wasm::types::{Space, ValType};

pub(super) fn add(drafts: &mut Drafts, usage: &Use, is_first: bool) {
    let (class, is_thorough) = (usage.op.class, usage.is_thorough());
    for dead in [false, true] {
        drafts.dead = dead;
        let plain = usage.function(dead);
        let with = |immediates: &[u8]| {
            let mut function: Function<'_> = plain;
            function.immediates = immediates;
            function.encode()
        };
        if let Some(size_log2) = class.access_size()
            && (is_first || is_thorough)
        {
            memory_argument(drafts, usage, size_log2, with);
        }
        // Blocks, `ref.null` and memory accesses have immediates in later uses that the first use lacks.
        if is_thorough && (is_first || class.opens_block() || class == Class::RefNull || usage.immediates.len() == 3) {
            encodings::of_instruction(drafts, &plain.encode(), usage.op, is_first && !dead);
        }
        if !is_first {
            continue;
        }
        for &immediate in class.immediates() {
            match immediate {
                Immediate::Lanes(count) => lanes(drafts, usage, count, with),
                Immediate::Signed(bits) => constants(drafts, bits.into(), with),
                Immediate::Bytes(length) => _ = drafts.keeps(UnexpectedEnd, with(&vec![0xff; length.into()])),
                Immediate::MemArg => missing(drafts, usage, Space::Memory),
                Immediate::Index(space) | Immediate::LateIndex(space) => missing(drafts, usage, space),
                // The `encodings` module derives the probes for these immediates from the grammar.
                Immediate::Count | Immediate::BlockType | Immediate::HeapType | Immediate::Labels => {}
                Immediate::ValueTypes
                | Immediate::Catches
                | Immediate::Handlers
                | Immediate::CastFlags
                | Immediate::Ordering => {}
            }
        }
        if is_thorough && !usage.immediates.is_empty() {
            let mut cut = plain;
            cut.is_cut = true;
            drafts.breaks(UnexpectedEnd, cut.encode());
        }
    }
}

fn memory_argument(drafts: &mut Drafts, usage: &Use, size_log2: u8, with: impl Fn(&[u8]) -> Vec<u8>) {
    let (is_atomic, is_thorough) = (matches!(usage.op.class, Class::AtomicAccess { .. }), usage.is_thorough());
    let names_memory = usage.immediates[0] & 64;
    let (memory, rest) = usage.immediates[1..].split_at(usize::from(names_memory != 0));
    let memarg = |flags: u8, offset: u64| {
        let mut bytes = with_unsigned(&[], flags | names_memory);
        bytes.extend(memory);
        write_unsigned(&mut bytes, offset, 0);
        with(&[&bytes, &rest[1..]].concat())
    };
    drafts.breaks(Alignment, memarg(size_log2 + 1, 0));
    if let Some(less) = size_log2.checked_sub(1) {
        drafts.add(if is_atomic { AtomicAlignment } else { Alignment }, !is_atomic, memarg(less, 0));
    }
    let is_wide = usage.inputs[0] == ValType::I64;
    drafts.add(OffsetRange, is_wide, memarg(size_log2, 1 << 32)).shows_feature = true;
    if is_thorough || (usage.op.prefix == 0 && !drafts.dead) {
        for offset in [u32::MAX.into(), (1 << 35) - 1, 1 << 35, u64::MAX] {
            drafts.add(OffsetRange, is_wide || offset >> 32 == 0, memarg(size_log2, offset));
        }
    }
    if is_thorough {
        // A shift by 32 or more wraps around in many languages. Before multiple memories, such flags were malformed.
        for flags in [31, 32 + size_log2, 63].into_iter().filter(|&flags| flags < 32 || names_memory != 0) {
            drafts.breaks(Alignment, memarg(flags, 0));
        }
        drafts.breaks(MemargFlags, memarg(128 + size_log2, 0));
        if names_memory == 0 {
            drafts.keeps(MemargFlags, with(&[&[size_log2 | 64, 0], rest].concat())).shows_feature = true;
        }
    }
}

fn lanes(drafts: &mut Drafts, usage: &Use, count: u8, with: impl Fn(&[u8]) -> Vec<u8>) {
    let lanes = usage.op.class.lanes();
    for nth in usage.immediates.len() - usize::from(count)..usage.immediates.len() {
        for lane in [lanes - 1, lanes, 128].into_iter().take(if nth < 3 { 3 } else { 2 }) {
            let mut immediates = usage.immediates.clone();
            immediates[nth] = lane;
            drafts.add(Lane, lane < lanes, with(&immediates));
        }
    }
}

/// Probes the smallest and largest signed integer of each encoded length.
fn constants(drafts: &mut Drafts, bits: u32, with: impl Fn(&[u8]) -> Vec<u8>) {
    for width in (7..bits).step_by(7).chain([bits]) {
        for value in [i64::MIN >> (64 - width), i64::MAX >> (64 - width)] {
            let mut bytes = Vec::new();
            write_signed(&mut bytes, value, 0);
            drafts.keeps(IntegerTooLarge, with(&bytes));
        }
    }
}

/// Probes the instruction in a module that lacks the whole section that it refers to.
fn missing(drafts: &mut Drafts, usage: &Use, space: Space) {
    let (id, rule): (u8, Rule) = match space {
        Space::Table => (section::TABLE, UnknownTable),
        Space::Memory => (section::MEMORY, UnknownMemory),
        Space::Global => (section::GLOBAL, UnknownGlobal),
        Space::Tag => (section::TAG, UnknownTag),
        Space::Element => (section::ELEMENT, UnknownElement),
        Space::Data => (section::DATA_COUNT, DataCountMissing),
        Space::Function | Space::Type | Space::Local | Space::Label | Space::Field => return,
    };
    let mut declarations = (*usage.declarations).clone();
    declarations.sections.remove(id);
    let usage = Use { declarations: declarations.into(), ..usage.clone() };
    drafts.breaks(rule, usage.function(drafts.dead).encode());
}
