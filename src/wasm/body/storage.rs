//! Memory and table instructions.

use super::Checker;
use crate::wasm::error::{Result, require};
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::{Space, ValType};

const I32: ValType = ValType::I32;

/// Returns the type of the length operand of a copy between tables or memories with these address types.
fn narrower(one: ValType, other: ValType) -> ValType {
    if one == other { one } else { I32 }
}

impl Checker<'_> {
    pub(super) fn access(&mut self, op: &Op, size_log2: u8) -> Result<()> {
        let memarg = self.reader.memarg(op)?;
        let address = self.context.memory(memarg.memory)?.address;
        let (align, size, offset) = (1u64 << memarg.align_log2, 1u64 << size_log2, memarg.offset);
        require!(align <= size, Alignment, "an alignment of {align} is more than the {size} bytes accessed");
        require!(
            address != I32 || offset <= u32::MAX.into(),
            OffsetRange,
            "offset {offset} does not fit a 32-bit address"
        );
        if matches!(op.class, Class::AtomicAccess { .. }) {
            require!(align == size, AtomicAlignment, "the alignment is {align}, not {size}");
        } else if matches!(op.class, Class::LaneAccess { .. }) {
            self.lane(op.class.lanes())?;
        }
        self.pop_all(op.inputs)?;
        self.apply(&[address], op.outputs)
    }

    /// Reads the memory of a `memory.size` or `memory.grow`, and returns its address type.
    pub(super) fn sized_memory(&mut self) -> Result<ValType> {
        Ok(self.context.memory(self.reader.late_index(Space::Memory)?)?.address)
    }

    /// Reads the memory of a bulk instruction, and returns its address type.
    pub(super) fn memory(&mut self) -> Result<ValType> {
        Ok(self.context.memory(self.reader.relaxed_index(Space::Memory)?)?.address)
    }

    pub(super) fn memory_copy(&mut self) -> Result<()> {
        let (to, from) = (self.memory()?, self.memory()?);
        self.pop_all(&[to, from, narrower(to, from)])
    }

    pub(super) fn memory_init(&mut self) -> Result<()> {
        self.context.data(self.reader.u32()?)?;
        self.memory().and_then(|address| self.pop_all(&[address, I32, I32]))
    }

    /// Reads a table index, and returns the table's address type and element type.
    pub(super) fn table(&mut self) -> Result<(ValType, ValType)> {
        self.context.table(self.reader.relaxed_index(Space::Table)?).map(|table| (table.address, table.element))
    }

    pub(super) fn table_copy(&mut self) -> Result<()> {
        let ((to, element), (from, source)) = (self.table()?, self.table()?);
        self.context.check_elements_fit(source, element)?;
        self.pop_all(&[to, from, narrower(to, from)])
    }

    pub(super) fn table_init(&mut self) -> Result<()> {
        let source = self.context.element(self.reader.u32()?)?;
        let (address, element) = self.table()?;
        self.context.check_elements_fit(source, element)?;
        self.pop_all(&[address, I32, I32])
    }
}
