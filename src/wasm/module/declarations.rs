//! Imports, functions, tables, memories, tags, globals, exports and the start function.

use super::Pass;
use crate::wasm::context::{Context, Linked};
use crate::wasm::error::{Error, Result, require};
use crate::wasm::features::Feature;
use crate::wasm::reader::Reader;
use crate::wasm::rule::Rule;
use crate::wasm::types::{GlobalType, Space};

impl Pass<'_> {
    pub(super) fn import(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        reader.name()?;
        reader.name()?;
        let names = start as u32..reader.position as u32;
        let space = reader.extern_kind()?;
        let index = match space {
            Space::Function => {
                let type_index = reader.u32()?;
                self.check(start, |context| context.add_function(type_index));
                self.imported_functions += 1;
                self.context.functions.len()
            }
            Space::Table => {
                let table = reader.table_type()?;
                self.check(start, |context| context.add_table(table));
                self.context.tables.len()
            }
            Space::Memory => self.memory(reader).map(|()| self.context.memories.len())?,
            Space::Global => {
                let global = reader.global_type()?;
                self.check(start, |context| import_global(context, global));
                self.context.globals.len()
            }
            _ => self.tag(reader).map(|()| self.context.tags.len())?,
        };
        if self.is_checking() {
            self.context.imports.push(Linked { names, space, index: index as u32 - 1 });
        }
        Ok(())
    }

    pub(super) fn function(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, type_index) = (reader.position, reader.u32()?);
        self.check(start, |context| context.add_function(type_index));
        self.bodies_due += 1;
        Ok(())
    }

    pub(super) fn table(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        let has_initializer = reader.accept(0x40);
        if has_initializer {
            reader.zero_byte()?;
        }
        let table = reader.table_type()?;
        let element = self.check(start, |context| {
            context.add_table(table)?;
            let element = context.resolve_element(table.element)?;
            if has_initializer {
                context.need(Feature::FunctionReferences, "a table's initialiser")?;
            }
            require!(
                has_initializer || element.is_nullable(),
                TableInitializer,
                "a table of {element} has no initialiser"
            );
            Ok(element)
        });
        if has_initializer { self.constant(reader, element) } else { Ok(()) }
    }

    pub(super) fn memory(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, memory) = (reader.position, reader.memory_type()?);
        self.check(start, |context| context.add_memory(memory));
        Ok(())
    }

    pub(super) fn tag(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, type_index) = (reader.position, reader.tag_type()?);
        self.check(start, |context| context.add_tag(type_index));
        Ok(())
    }

    pub(super) fn global(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, global) = (reader.position, reader.global_type()?);
        let value = self.check(start, |context| context.resolve(global.value));
        self.constant(reader, value)?;
        self.context.globals.extend(value.map(|value| GlobalType { value, ..global }));
        Ok(())
    }

    pub(super) fn export(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let start = reader.position;
        reader.name()?;
        let names = start as u32..reader.position as u32;
        let (space, index) = (reader.extern_kind()?, reader.u32()?);
        self.check(start, |context| {
            match space {
                Space::Function => context.declare_function(index)?,
                Space::Table => context.table(index).map(drop)?,
                Space::Memory => context.memory(index).map(drop)?,
                Space::Global if context.global(index)?.mutable => {
                    context.need(Feature::MutableGlobal, "exporting a mutable global")?;
                }
                Space::Global => {}
                _ => context.tag(index).map(drop)?,
            }
            context.exports.push(Linked { names, space, index });
            Ok(())
        });
        Ok(())
    }

    pub(super) fn start(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (start, index) = (reader.position, reader.u32()?);
        self.check(start, |context| {
            let function = context.function(index)?;
            let is_plain = function.params == 0 && function.results == 0;
            require!(is_plain, StartType, "the start function {index} has parameters or results");
            Ok(())
        });
        Ok(())
    }
}

fn import_global(context: &mut Context, global: GlobalType) -> Result<()> {
    if global.mutable {
        context.need(Feature::MutableGlobal, "importing a mutable global")?;
    }
    context.globals.push(GlobalType { value: context.resolve(global.value)?, ..global });
    context.imported_globals += 1;
    Ok(())
}

/// Sorts the exports by name to find a repeat, and then back, so that it needs no memory of its own.
pub(super) fn check_export_names(context: &mut Context, module: &[u8]) -> Result<()> {
    let name = |export: &Linked| {
        let with_length = &module[export.names.start as usize..export.names.end as usize];
        &with_length[with_length.iter().take_while(|&&byte| byte >= 0x80).count() + 1..]
    };
    let exports = &mut context.exports;
    exports.sort_unstable_by_key(|export| (name(export).len(), name(export), export.names.start));
    let repeats = exports.windows(2).filter(|pair| name(&pair[0]) == name(&pair[1])).map(|pair| &pair[1]);
    if let Some(repeat) = repeats.min_by_key(|export| export.names.start) {
        let shown: String = String::from_utf8_lossy(name(repeat)).chars().take(32).collect();
        return Err(Error::new(Rule::DuplicateExport, format!("two exports are named {shown:?}"))
            .at(repeat.names.start as usize));
    }
    exports.sort_unstable_by_key(|export| export.names.start);
    Ok(())
}
