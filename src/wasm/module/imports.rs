//! The import section.

use std::ops::Range;

use super::Pass;
use crate::wasm::context::{Context, Linked};
use crate::wasm::error::Result;
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::reader::Reader;
use crate::wasm::types::{GlobalType, MemoryType, Space, TableType};

// After an empty name, these kinds begin a group of imports from one module.
pub(crate) const GROUP: u8 = 0x7f;
pub(crate) const GROUP_OF_ONE_TYPE: u8 = 0x7e;
/// The import kind of a function that must have exactly its declared type, and not a subtype.
pub(crate) const EXACT_FUNCTION: u8 = 0x20;

#[derive(Clone, Copy)]
enum Imported {
    Function { type_index: u32, is_exact: bool },
    Table(TableType),
    Memory(MemoryType),
    Global(GlobalType),
    Tag(u32),
}

impl Reader<'_> {
    fn name_range(&mut self) -> Result<(Range<u32>, bool)> {
        let (start, is_empty) = (self.position, self.name()?.is_empty());
        Ok((start as u32..self.position as u32, is_empty))
    }

    #[inline]
    fn imported(&mut self) -> Result<Imported> {
        let is_exact = self.features.has(Feature::CustomDescriptors) && self.accept(EXACT_FUNCTION);
        Ok(match if is_exact { Space::Function } else { self.extern_kind()? } {
            Space::Function => Imported::Function { type_index: self.u32()?, is_exact },
            Space::Table => Imported::Table(self.table_type()?),
            Space::Memory => Imported::Memory(self.memory_type()?),
            Space::Global => Imported::Global(self.global_type()?),
            _ => Imported::Tag(self.tag_type()?),
        })
    }
}

impl Pass<'_> {
    pub(super) fn import(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let module = reader.position;
        reader.name()?;
        let (name, is_empty) = reader.name_range()?;
        let may_be_group = is_empty && reader.features.has(Feature::CompactImports);
        let common = if may_be_group && reader.accept(GROUP_OF_ONE_TYPE) {
            Some(reader.imported()?)
        } else if may_be_group && reader.accept(GROUP) {
            None
        } else {
            return reader.imported().map(|imported| self.add_import(module, module, name, imported));
        };
        for _ in 0..reader.count()? {
            let (start, (name, _)) = (reader.position, reader.name_range()?);
            self.add_import(start, module, name, common.map_or_else(|| reader.imported(), Ok)?);
        }
        Ok(())
    }

    #[inline]
    fn add_import(&mut self, start: usize, module: usize, name: Range<u32>, imported: Imported) {
        self.imported_functions += u32::from(matches!(imported, Imported::Function { .. }));
        self.check(start, |context| {
            let (space, count) = declare(context, imported)?;
            context.imports.push(Linked { name, module: module as u32, space, index: count as u32 - 1 });
            context.limits.check(Limit::Imports, context.imports.len() as u64)
        });
    }
}

/// Adds an import to its index space, and returns the space and its new size.
#[inline]
fn declare(context: &mut Context, imported: Imported) -> Result<(Space, usize)> {
    match imported {
        Imported::Function { type_index, is_exact } => {
            context.imported_exactly.push(is_exact);
            context.add_function(type_index).map(|()| (Space::Function, context.functions.len()))
        }
        Imported::Table(table) => context.add_table(table).map(|()| (Space::Table, context.tables.len())),
        Imported::Memory(memory) => context.add_memory(memory).map(|()| (Space::Memory, context.memories.len())),
        Imported::Tag(type_index) => context.add_tag(type_index).map(|()| (Space::Tag, context.tags.len())),
        Imported::Global(global) => {
            if global.mutable {
                context.need(Feature::MutableGlobal, "importing a mutable global")?;
            }
            context.globals.push(GlobalType { value: context.resolve(global.value)?, ..global });
            context.imported_globals += 1;
            Ok((Space::Global, context.globals.len()))
        }
    }
}
