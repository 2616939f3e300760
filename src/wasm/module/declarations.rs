//! Functions, tables, memories, tags, globals and the start function.

use super::Pass;
use crate::wasm::error::{Result, require};
use crate::wasm::features::Feature;
use crate::wasm::reader::Reader;
use crate::wasm::types::GlobalType;

impl Pass<'_> {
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
            reader.code_of(Feature::FunctionReferences, "a table's initialiser", start)?;
        }
        let table = reader.table_type()?;
        let element = self.check(start, |context| {
            context.add_table(table)?;
            let element = context.resolve_element(table.element)?;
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
