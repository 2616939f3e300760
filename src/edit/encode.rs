//! Encodes nodes as bytes.

use super::{Kind, NON_NULL, NULLABLE, Node, Region, type_code};
use crate::wasm::ops::Op;
use crate::wasm::types::{Heap, ValType};

/// Writes `value` in LEB128 with `padding` bytes more than it needs.
#[inline]
pub(crate) fn write_unsigned(out: &mut Vec<u8>, value: u64, padding: u8) {
    if value < 0x80 && padding == 0 {
        return out.push(value as u8);
    }
    write_groups(out, value.into(), unsigned_length(value) + u32::from(padding));
}

/// Returns `prefix` followed by `value` in LEB128.
pub(crate) fn with_unsigned(prefix: &[u8], value: impl TryInto<u64>) -> Vec<u8> {
    let mut bytes = prefix.to_vec();
    write_unsigned(&mut bytes, value.try_into().unwrap_or_default(), 0);
    bytes
}

/// Returns `contents` prefixed with their size.
pub(crate) fn sized(contents: &[u8]) -> Vec<u8> {
    [&with_unsigned(&[], contents.len()), contents].concat()
}

pub(crate) fn write_signed(out: &mut Vec<u8>, value: i64, padding: u8) {
    write_groups(out, value.into(), signed_length(value) + u32::from(padding));
}

#[inline]
pub(crate) fn write_opcode(out: &mut Vec<u8>, op: &Op, padding: u8) {
    if op.prefix == 0 {
        return out.push(op.code as u8);
    }
    out.push(op.prefix);
    write_unsigned(out, op.code.into(), padding);
}

pub(crate) fn unsigned_length(value: u64) -> u32 {
    (u64::BITS - value.leading_zeros()).div_ceil(7).max(1)
}

pub(crate) fn signed_length(value: i64) -> u32 {
    (i64::BITS + 1 - (value ^ (value >> 63)).leading_zeros()).div_ceil(7)
}

fn write_groups(out: &mut Vec<u8>, mut value: i128, length: u32) {
    for _ in 1..length {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8 & 0x7f);
}

/// Returns the prefix byte and the signed value of a type's shortest encoding, or `None` for a bottom type.
pub(super) fn type_parts(ty: ValType) -> Option<(Option<u8>, i64)> {
    let Some(heap) = ty.heap() else { return Some((None, type_code(ty.code()?))) };
    let prefix = if ty.is_nullable() { NULLABLE } else { NON_NULL };
    match heap.index() {
        Some(_) if heap.is_exact() => Some((Some(prefix), type_code(Heap::EXACT_CODE))),
        Some(index) => Some((Some(prefix), index.into())),
        None => Some(((prefix == NON_NULL).then_some(prefix), type_code(heap.code()?))),
    }
}

pub(super) fn exact_index(ty: ValType) -> Option<u32> {
    ty.heap().filter(|heap| heap.is_exact())?.index()
}

/// Writes a value or storage type in its shortest form. The bottom types have no encoding, so they write nothing.
pub(crate) fn write_type(out: &mut Vec<u8>, ty: ValType) {
    out.extend(type_parts(ty).and_then(|(prefix, _)| prefix));
    write_heap(out, ty);
}

/// Writes a type without the prefix that makes it a reference.
pub(crate) fn write_heap(out: &mut Vec<u8>, ty: ValType) {
    type_parts(ty).into_iter().for_each(|(_, value)| write_signed(out, value, 0));
    exact_index(ty).into_iter().for_each(|index| write_unsigned(out, index.into(), 0));
}

impl Node {
    pub fn encode(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(256);
        self.write(&mut out);
        out
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let declared = |held: usize| (held as u64).saturating_add_signed(self.value);
        match &self.kind {
            Kind::Raw(bytes) => out.extend_from_slice(bytes),
            Kind::Byte(_) if self.padding == 0 => out.push(self.value as u8),
            Kind::Byte(_) | Kind::Index(_) | Kind::Unsigned(_) => write_unsigned(out, self.value as u64, self.padding),
            Kind::Signed => write_signed(out, self.value, self.padding),
            Kind::Type { prefix, .. } => {
                out.extend(prefix);
                write_signed(out, self.value, self.padding);
            }
            Kind::Instruction(op) => write_opcode(out, op, self.padding),
            Kind::Group(_) => {}
            Kind::List => write_unsigned(out, declared(self.children.len()), self.padding),
            Kind::Sized(region) => {
                if let Region::Section(id) = region {
                    out.push(*id);
                }
                // Most sizes fit in one byte, so reserve one. The contents are shifted afterwards if the size needs
                // more.
                out.push(0);
                let start = out.len();
                self.children.iter().for_each(|child| child.write(out));
                let end = out.len();
                write_unsigned(out, declared(end - start), self.padding);
                out[start - 1] = out[end];
                out.remove(end);
                let more = out.len() - end;
                return out[start..].rotate_right(more);
            }
        }
        self.children.iter().for_each(|child| child.write(out));
    }
}
