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

/// Finds a repeated name by sorting, first by a cheap hash. Names made to collide cost only string comparisons.
pub(super) fn check_export_names(exports: &[Linked], module: &[u8], keys: &mut Vec<u64>) -> Result<()> {
    let export = |key: u64| &exports[key as u32 as usize];
    let name = |key: u64| {
        let with_length = &module[export(key).names.start as usize..export(key).names.end as usize];
        &with_length[with_length.iter().take_while(|&&byte| byte >= 0x80).count() + 1..]
    };
    keys.clear();
    keys.extend((0..exports.len() as u64).map(|index| hash(name(index)) >> 32 << 32 | index));
    keys.sort_unstable();
    let mut first_repeat = None::<u32>;
    for alike in keys.chunk_by_mut(|one, other| one >> 32 == other >> 32).filter(|alike| alike.len() > 1) {
        alike.sort_unstable_by_key(|&key| (name(key), key));
        let repeats = alike.windows(2).filter(|pair| name(pair[0]) == name(pair[1])).map(|pair| pair[1] as u32);
        first_repeat = repeats.chain(first_repeat).min();
    }
    let Some(repeat) = first_repeat.map(u64::from) else { return Ok(()) };
    let shown: String = String::from_utf8_lossy(name(repeat)).chars().take(32).collect();
    Err(Error::new(Rule::DuplicateExport, format!("two exports are named {shown:?}"))
        .at(export(repeat).names.start as usize))
}

fn hash(name: &[u8]) -> u64 {
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = name.as_chunks();
    let last = rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte));
    mix(words.iter().map(|&word| u64::from_le_bytes(word)).fold(0, mix), last)
}
