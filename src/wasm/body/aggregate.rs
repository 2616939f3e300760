//! Struct and array instructions.

use super::Checker;
use crate::wasm::defined::{Field, Kind};
use crate::wasm::error::{Result, require};
use crate::wasm::limits::Limit;
use crate::wasm::ops::Class;
use crate::wasm::types::{Heap, ValType};

const I32: ValType = ValType::I32;

#[inline]
fn check_packing(field: Field, packed: bool) -> Result<()> {
    let storage = field.storage;
    require!(storage.is_packed() == packed, PackedAccess, "the wrong kind of get for a field of {storage}");
    Ok(())
}

impl Checker<'_> {
    #[inline]
    pub(super) fn struct_instruction(&mut self, class: Class) -> Result<()> {
        let (types, index) = (&self.context.types, self.reader.u32()?);
        let defined = types.of_kind(index, Kind::Struct)?;
        let heap = defined.heap();
        match class {
            Class::StructNew => {
                self.pop_reversed(types.params(defined).iter().rev().map(|storage| storage.unpacked()))?;
                self.push(heap.non_null())
            }
            Class::StructNewDefault => {
                require!(defined.defaultable, NotDefaultable, "a field of type {index} has no default value");
                self.push(heap.non_null())
            }
            Class::StructGet { packed } => {
                let field = types.field(defined, self.reader.u32()?)?;
                check_packing(field, packed)?;
                self.pop(heap.nullable())?;
                self.push(field.storage.unpacked())
            }
            Class::StructSet => {
                let nth = self.reader.u32()?;
                let field = types.field(defined, nth)?;
                require!(field.mutable, ImmutableField, "field {nth} of type {index} is immutable");
                self.pop_all(&[heap.nullable(), field.storage.unpacked()])
            }
            _ => unreachable!("{class:?} is not a struct instruction"),
        }
    }

    fn array_type(&mut self) -> Result<(Heap, Field)> {
        let types = &self.context.types;
        let defined = types.of_kind(self.reader.u32()?, Kind::Array)?;
        Ok((defined.heap(), types.field(defined, 0)?))
    }

    pub(super) fn array_instruction(&mut self, class: Class) -> Result<()> {
        use Class::*;
        let (context, (heap, field)) = (self.context, self.array_type()?);
        let (array, new, value) = (heap.nullable(), heap.non_null(), field.storage.unpacked());
        if matches!(class, ArraySet | ArrayFill | ArrayCopy | ArrayInitData | ArrayInitElem) {
            require!(field.mutable, ImmutableArray, "the elements of type {heap} are immutable");
        }
        match class {
            ArrayNewData | ArrayInitData => {
                context.data(self.reader.u32()?)?;
                require!(!value.is_reference(), ArrayData, "type {heap} holds references");
            }
            ArrayNewElem | ArrayInitElem => {
                context.check_elements_fit(context.element(self.reader.u32()?)?, field.storage)?
            }
            _ => {}
        }
        match class {
            ArrayNew => self.apply(&[value, I32], &[new]),
            ArrayNewDefault => {
                require!(value.is_defaultable(), NotDefaultable, "the elements of type {heap} have no default value");
                self.apply(&[I32], &[new])
            }
            ArrayNewFixed => {
                let count = self.reader.u32()?;
                context.limits.check(Limit::ArrayNewFixed, count.into())?;
                self.pop_reversed(std::iter::repeat_n(value, count as usize))?;
                self.push(new)
            }
            ArrayNewData | ArrayNewElem => self.apply(&[I32, I32], &[new]),
            ArrayGet { packed } => check_packing(field, packed).and_then(|()| self.apply(&[array, I32], &[value])),
            ArraySet => self.pop_all(&[array, I32, value]),
            ArrayFill => self.pop_all(&[array, I32, value, I32]),
            ArrayCopy => {
                let (source, source_field) = self.array_type()?;
                context.check_elements_fit(source_field.storage, field.storage)?;
                self.pop_all(&[array, I32, source.nullable(), I32, I32])
            }
            ArrayInitData | ArrayInitElem => self.pop_all(&[array, I32, I32, I32]),
            _ => unreachable!("{class:?} is not an array instruction"),
        }
    }
}
