//! Memory and table instructions.

use super::Checker;
use crate::wasm::error::{Result, require};
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::{Space, ValType};

const I32: ValType = ValType::I32;

/// The type of a length that spans two tables or memories.
fn narrower(one: ValType, other: ValType) -> ValType {
    if one == other { one } else { I32 }
}

impl Checker<'_> {
    pub(super) fn access(&mut self, op: &Op, size_log2: u8) -> Result<()> {
        let memarg = self.reader.memarg()?;
        let address = self.context.memory(memarg.memory)?.address;
        let (align, size, offset) = (1u64 << memarg.align_log2, 1u64 << size_log2, memarg.offset);
        require!(align <= size, Alignment, "an alignment of {align} is more than the {size} bytes accessed");
        require!(
            address != I32 || offset <= u32::MAX.into(),
            OffsetRange,
            "offset {offset} does not fit a 32-bit address"
        );
        match op.class {
            Class::AtomicAccess { .. } => {
                require!(align == size, AtomicAlignment, "the alignment is {align}, not {size}")
            }
            Class::LaneAccess { .. } => self.lane(16 >> size_log2)?,
            _ => {}
        }
        self.pop_all(op.inputs)?;
        self.apply(&[address], op.outputs)
    }

    fn memory_address(&mut self) -> Result<ValType> {
        Ok(self.context.memory(self.reader.u32()?)?.address)
    }

    pub(super) fn memory_instruction(&mut self, class: Class) -> Result<()> {
        match class {
            Class::MemorySize | Class::MemoryGrow => {
                let address = self.context.memory(self.reader.late_index(Space::Memory)?)?.address;
                if class == Class::MemorySize { self.push(address) } else { self.apply(&[address], &[address]) }
            }
            Class::MemoryFill => self.memory_address().and_then(|address| self.pop_all(&[address, I32, address])),
            Class::MemoryCopy => {
                let (to, from) = (self.memory_address()?, self.memory_address()?);
                self.pop_all(&[to, from, narrower(to, from)])
            }
            Class::MemoryInit => {
                self.context.data(self.reader.u32()?)?;
                self.memory_address().and_then(|address| self.pop_all(&[address, I32, I32]))
            }
            Class::DataDrop => self.context.data(self.reader.u32()?),
            _ => unreachable!("{class:?} is not a memory instruction"),
        }
    }

    /// Reads a table index, and returns the table's address type and element type.
    fn table(&mut self) -> Result<(ValType, ValType)> {
        self.context.table(self.reader.u32()?).map(|table| (table.address, table.element))
    }

    pub(super) fn table_instruction(&mut self, class: Class) -> Result<()> {
        match class {
            Class::TableGet => self.table().and_then(|(address, element)| self.apply(&[address], &[element])),
            Class::TableSet => self.table().and_then(|(address, element)| self.pop_all(&[address, element])),
            Class::TableSize => self.table().and_then(|(address, _)| self.push(address)),
            Class::TableGrow => self.table().and_then(|(address, element)| self.apply(&[element, address], &[address])),
            Class::TableFill => self.table().and_then(|(address, element)| self.pop_all(&[address, element, address])),
            Class::TableCopy => {
                let ((to, element), (from, source)) = (self.table()?, self.table()?);
                self.context.check_elements_fit(source, element)?;
                self.pop_all(&[to, from, narrower(to, from)])
            }
            Class::TableInit => {
                let source = self.context.element(self.reader.u32()?)?;
                let (address, element) = self.table()?;
                self.context.check_elements_fit(source, element)?;
                self.pop_all(&[address, I32, I32])
            }
            Class::ElemDrop => self.context.element(self.reader.u32()?).map(drop),
            _ => unreachable!("{class:?} is not a table instruction"),
        }
    }
}
