//! Struct and array instructions.

use super::Checker;
use crate::wasm::defined::{Defined, Field, Kind};
use crate::wasm::error::{Result, require};
use crate::wasm::limits::Limit;
use crate::wasm::types::{Heap, Space, ValType};

const I32: ValType = ValType::I32;

#[inline]
fn check_packing(field: Field, packed: bool) -> Result<()> {
    let storage = field.storage;
    require!(storage.is_packed() == packed, PackedAccess, "the wrong kind of get for a field of {storage}");
    Ok(())
}

impl<'a> Checker<'a> {
    /// Reads a type index, and returns it with the struct type that it names.
    #[inline]
    fn struct_type(&mut self) -> Result<(u32, &'a Defined)> {
        let index = self.reader.u32()?;
        Ok((index, self.context.types.of_kind(index, Kind::Struct)?))
    }

    #[inline]
    pub(super) fn struct_new(&mut self, with_descriptor: bool) -> Result<()> {
        let (types, (_, defined)) = (&self.context.types, self.struct_type()?);
        self.pop_own_descriptor(defined, with_descriptor)?;
        self.pop_reversed(types.params(defined).iter().rev().map(|storage| storage.unpacked()))?;
        self.push(self.context.allocated(defined.heap()))
    }

    pub(super) fn struct_new_default(&mut self, with_descriptor: bool) -> Result<()> {
        let (index, defined) = self.struct_type()?;
        require!(defined.defaultable, NotDefaultable, "a field of type {index} has no default value");
        self.pop_own_descriptor(defined, with_descriptor)?;
        self.push(self.context.allocated(defined.heap()))
    }

    #[inline]
    pub(super) fn struct_get(&mut self, packed: bool) -> Result<()> {
        let (_, defined) = self.struct_type()?;
        let field = self.context.types.field(defined, self.reader.u32()?)?;
        check_packing(field, packed)?;
        self.pop(defined.heap().nullable())?;
        self.push(field.storage.unpacked())
    }

    #[inline]
    pub(super) fn struct_set(&mut self) -> Result<()> {
        let ((index, defined), nth) = (self.struct_type()?, self.reader.u32()?);
        let field = self.context.types.field(defined, nth)?;
        require!(field.mutable, ImmutableField, "field {nth} of type {index} is immutable");
        self.pop_all(&[defined.heap().nullable(), field.storage.unpacked()])
    }

    fn array_type(&mut self) -> Result<(Heap, Field)> {
        let types = &self.context.types;
        let defined = types.of_kind(self.reader.u32()?, Kind::Array)?;
        Ok((defined.heap(), types.field(defined, 0)?))
    }

    fn mutable_array_type(&mut self) -> Result<(Heap, Field)> {
        let (heap, field) = self.array_type()?;
        require!(field.mutable, ImmutableArray, "the elements of type {heap} are immutable");
        Ok((heap, field))
    }

    /// Reads the index of a data or element segment, from which an array of type `heap` is filled.
    fn source_segment(&mut self, space: Space, heap: Heap, field: Field) -> Result<()> {
        let (context, index) = (self.context, self.reader.u32()?);
        if space == Space::Element {
            return context.check_elements_fit(context.element(index)?, field.storage);
        }
        context.data(index)?;
        require!(!field.storage.is_reference(), ArrayData, "type {heap} holds references");
        Ok(())
    }

    pub(super) fn array_new(&mut self) -> Result<()> {
        let (heap, field) = self.array_type()?;
        self.apply(&[field.storage.unpacked(), I32], &[self.context.allocated(heap)])
    }

    pub(super) fn array_new_default(&mut self) -> Result<()> {
        let (heap, field) = self.array_type()?;
        require!(field.storage.is_defaultable(), NotDefaultable, "the elements of type {heap} have no default value");
        self.apply(&[I32], &[self.context.allocated(heap)])
    }

    pub(super) fn array_new_fixed(&mut self) -> Result<()> {
        let ((heap, field), count) = (self.array_type()?, self.reader.u32()?);
        self.context.limits.check(Limit::ArrayNewFixed, count.into())?;
        self.pop_reversed(std::iter::repeat_n(field.storage.unpacked(), count as usize))?;
        self.push(self.context.allocated(heap))
    }

    pub(super) fn array_new_from(&mut self, space: Space) -> Result<()> {
        let (heap, field) = self.array_type()?;
        self.source_segment(space, heap, field)?;
        self.apply(&[I32, I32], &[self.context.allocated(heap)])
    }

    pub(super) fn array_get(&mut self, packed: bool) -> Result<()> {
        let (heap, field) = self.array_type()?;
        check_packing(field, packed)?;
        self.apply(&[heap.nullable(), I32], &[field.storage.unpacked()])
    }

    pub(super) fn array_set(&mut self) -> Result<()> {
        let (heap, field) = self.mutable_array_type()?;
        self.pop_all(&[heap.nullable(), I32, field.storage.unpacked()])
    }

    pub(super) fn array_fill(&mut self) -> Result<()> {
        let (heap, field) = self.mutable_array_type()?;
        self.pop_all(&[heap.nullable(), I32, field.storage.unpacked(), I32])
    }

    pub(super) fn array_copy(&mut self) -> Result<()> {
        let ((heap, field), (source, source_field)) = (self.mutable_array_type()?, self.array_type()?);
        self.context.check_elements_fit(source_field.storage, field.storage)?;
        self.pop_all(&[heap.nullable(), I32, source.nullable(), I32, I32])
    }

    pub(super) fn array_init_from(&mut self, space: Space) -> Result<()> {
        let (heap, field) = self.mutable_array_type()?;
        self.source_segment(space, heap, field)?;
        self.pop_all(&[heap.nullable(), I32, I32, I32])
    }
}
