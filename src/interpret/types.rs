//! Adds a module's types to the store's.

use super::{Instance, Result, Store, Undecided};
use crate::wasm::defined::{Defined, Kind};
use crate::wasm::reader::Reader;
use crate::wasm::types::{Heap, ValType};

const REC: u8 = 0x4e;
const SUB_FINAL: u8 = 0x4f;
const SUB: u8 = 0x50;

impl Store {
    /// The store's index for a module's type. One that is yet to come is in the group that is being read.
    pub(super) fn type_index(&self, instance: &Instance, index: u32) -> u32 {
        let index = instance.first_type + index;
        self.types.all.get(index as usize).map_or(index, |defined| defined.canonical)
    }

    /// A module's value type as the store's.
    pub(super) fn close(&self, instance: &Instance, ty: ValType) -> ValType {
        match ty.heap().and_then(Heap::index) {
            Some(index) => Heap::concrete(self.type_index(instance, index)).reference(ty.is_nullable()),
            None => ty,
        }
    }

    pub(super) fn add_group(&mut self, instance: &Instance, reader: &mut Reader<'_>) -> Result<()> {
        let start = self.types.all.len() as u32;
        let count = if reader.accept(REC) { reader.u32()? } else { 1 };
        for _ in 0..count {
            self.add_type(instance, reader)?;
        }
        if count > 0 && !self.types.alias_last_group(start) {
            (start..start + count).for_each(|index| self.types.place_below_supertype(index));
        }
        Ok(())
    }

    fn add_type(&mut self, instance: &Instance, reader: &mut Reader<'_>) -> Result<()> {
        let is_final = !reader.accept(SUB);
        let mut supertype = None;
        if (!is_final || reader.accept(SUB_FINAL)) && reader.u32()? > 0 {
            supertype = Some(self.type_index(instance, reader.u32()?));
        }
        let kind = Kind::from_code(reader.byte()?).ok_or(Undecided::Draft)?;
        let (index, start) = (self.types.all.len() as u32, self.types.pool.len() as u32);
        let mut add_parts = |reader: &mut Reader<'_>| -> Result<u32> {
            let count = if kind == Kind::Array { 1 } else { reader.u32()? };
            for _ in 0..count {
                let storage = self.close(instance, reader.storage_type()?);
                self.types.pool.push(storage);
                self.types.mutable.push(kind != Kind::Function && reader.mutability()?);
            }
            Ok(count)
        };
        let params = add_parts(reader)?;
        let results = if kind == Kind::Function { add_parts(reader)? } else { 0 };
        self.types.all.push(Defined {
            kind,
            is_final,
            defaultable: true,
            has_clauses: false,
            canonical: index,
            supertype,
            depth: 0,
            shortcut: index,
            start,
            params,
            results,
        });
        Ok(())
    }
}
