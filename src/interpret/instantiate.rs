//! Instantiation: links a module's imports, allocates what it defines, and runs its segments and its start function.

use std::rc::Rc;

use super::code::Code;
use super::memory::Memory;
use super::store::Function;
use super::table::Table;
use super::thread::Thread;
use super::{Extern, Instance, Reference, Result, Stop, Store, Value};
use crate::wasm::Features;
use crate::wasm::module::segments::{EXPLICIT_INDEX, EXPRESSIONS, INACTIVE};
use crate::wasm::module::{self, section};
use crate::wasm::reader::Reader;
use crate::wasm::types::{GlobalType, Heap, Space, TableType};

/// Finds an import by its module and its name.
type Imports<'a> = &'a dyn Fn(&str, &str) -> Option<Extern>;

struct Instantiation<'a> {
    store: &'a mut Store,
    imports: Imports<'a>,
    instance: Instance,
    /// The address of the function whose body comes next.
    next_body: usize,
    active: Vec<ActiveSegment>,
    start: Option<usize>,
    /// The last constant expression.
    constant: Code,
}

struct ActiveSegment {
    /// That of its table or memory.
    space: Space,
    index: u32,
    offset: u64,
    /// The segment's own address.
    address: usize,
}

impl Store {
    /// The module must be valid without any draft.
    pub fn instantiate(&mut self, module: &[u8], imports: Imports<'_>) -> Result<Rc<Instance>> {
        let instance = Instance {
            module: module.to_vec(),
            first_type: self.types.all.len() as u32,
            first_element: self.elements.len(),
            first_data: self.data.len(),
            ..Instance::default()
        };
        let next_body = self.functions.len();
        let mut new = Instantiation {
            store: self,
            imports,
            instance,
            next_body,
            active: Vec::new(),
            start: None,
            constant: Code::default(),
        };
        for (id, mut reader) in module::sections(module, Features::ALL) {
            new.section(id, &mut reader)?;
        }
        // A segment that traps leaves the instance's functions in the tables that earlier ones have filled.
        let Instantiation { instance, active, start, .. } = new;
        let instance = Rc::new(instance);
        self.instances.push(Rc::clone(&instance));
        let fits = |&ActiveSegment { space, index, offset, address }: &ActiveSegment| match space {
            Space::Table => {
                offset.saturating_add(self.elements[address].len() as u64)
                    <= self.tables[instance.address(space, index)].size()
            }
            _ => self.memories[instance.address(space, index)].range(offset, self.data[address].len() as u64).is_ok(),
        };
        if self.checks_segments_first && !active.iter().all(fits) {
            return Err(Stop::Unlinkable);
        }
        for ActiveSegment { space, index, offset, address } in active {
            let target = instance.address(space, index);
            if space == Space::Table {
                self.tables[target].write(offset, &std::mem::take(&mut self.elements[address]))?;
            } else {
                self.memories[target].write(offset, &module[std::mem::take(&mut self.data[address])], &[])?;
            }
        }
        if let Some(start) = start {
            Thread::new(self).invoke(start, &[])?;
        }
        Ok(instance)
    }
}

/// Whether limits, with the present size as their minimum, match those that an import asks for.
fn limits_match((size, maximum): (u64, Option<u64>), (least, most): (u64, Option<u64>)) -> bool {
    size >= least && most.is_none_or(|most| maximum.is_some_and(|maximum| maximum <= most))
}

impl Instantiation<'_> {
    fn section(&mut self, id: u8, reader: &mut Reader<'_>) -> Result<()> {
        if id == section::START {
            self.start = Some(self.instance.address(Space::Function, reader.u32()?));
        }
        if [section::CUSTOM, section::DATA_COUNT, section::START].contains(&id) {
            return Ok(());
        }
        for nth in 0..reader.u32()? {
            match id {
                section::TYPE => self.store.add_group(&self.instance, reader)?,
                section::IMPORT => self.import(reader)?,
                section::FUNCTION => self.function(reader, nth)?,
                section::TABLE => self.table(reader)?,
                section::MEMORY => {
                    let memory = Memory::new(self.store, reader.memory_type()?)?;
                    self.define(Space::Memory, self.store.memories.len());
                    self.store.memories.push(memory);
                }
                section::TAG => {
                    self.define(Space::Tag, self.store.tags.len());
                    self.store.tags.push(self.store.type_index(&self.instance, reader.tag_type()?));
                }
                section::GLOBAL => {
                    let global = (self.global_type(reader)?, self.constant(reader)?);
                    self.define(Space::Global, self.store.globals.len());
                    self.store.globals.push(global);
                }
                section::EXPORT => {
                    let (name, space) = (reader.name()?.to_owned(), reader.extern_kind()?);
                    let address = self.instance.address(space, reader.u32()?) as u32;
                    self.instance.exports.insert(name, Extern { space, address });
                }
                section::ELEMENT => self.element_segment(reader)?,
                section::CODE => {
                    self.store.functions[self.next_body + nth as usize].position = reader.position;
                    reader.sized()?;
                }
                _ => self.data_segment(reader)?,
            }
        }
        Ok(())
    }

    fn define(&mut self, space: Space, address: usize) {
        self.instance.addresses[space as usize].push(address as u32);
    }

    fn constant(&mut self, reader: &mut Reader<'_>) -> Result<Value> {
        self.constant.instructions.clear();
        self.constant.add_expression(self.store, &self.instance, reader)?;
        Thread::new(self.store).evaluate(&self.constant, &self.instance)
    }

    fn table_type(&self, reader: &mut Reader<'_>) -> Result<TableType> {
        let ty = reader.table_type()?;
        Ok(TableType { element: self.store.close(&self.instance, ty.element), ..ty })
    }

    fn global_type(&self, reader: &mut Reader<'_>) -> Result<GlobalType> {
        let ty = reader.global_type()?;
        Ok(GlobalType { value: self.store.close(&self.instance, ty.value), ..ty })
    }

    fn import(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let (given, space) = ((self.imports)(reader.name()?, reader.name()?), reader.extern_kind()?);
        let address = given.filter(|given| given.space == space).ok_or(Stop::Unlinkable)?.address as usize;
        let store = &*self.store;
        let matches = match space {
            Space::Function => {
                let wanted = Heap::concrete(store.type_index(&self.instance, reader.u32()?));
                store.has_type(Reference::Function(address as u32), wanted.non_null())
            }
            Space::Table => {
                let (wanted, table) = (self.table_type(reader)?, &store.tables[address]);
                (table.ty.address, table.ty.element) == (wanted.address, wanted.element)
                    && limits_match((table.size(), table.ty.maximum), (wanted.minimum, wanted.maximum))
            }
            Space::Memory => {
                let (wanted, memory) = (reader.memory_type()?, &store.memories[address]);
                (memory.ty.address, memory.ty.shared) == (wanted.address, wanted.shared)
                    && Memory::page_size(&memory.ty) == Memory::page_size(&wanted)
                    && limits_match((memory.size(), memory.ty.maximum), (wanted.minimum, wanted.maximum))
            }
            Space::Global => {
                let (wanted, ty) = (self.global_type(reader)?, store.globals[address].0);
                ty == wanted || (!ty.mutable && !wanted.mutable && store.types.matches(ty.value, wanted.value))
            }
            _ => store.tags[address] == store.type_index(&self.instance, reader.tag_type()?),
        };
        self.define(space, address);
        if matches { Ok(()) } else { Err(Stop::Unlinkable) }
    }

    fn function(&mut self, reader: &mut Reader<'_>, body: u32) -> Result<()> {
        let (ty, instance) = (self.store.type_index(&self.instance, reader.u32()?), self.store.instances.len());
        self.define(Space::Function, self.store.functions.len());
        self.store.functions.push(Function { ty, instance, body, position: 0, code: None });
        Ok(())
    }

    fn table(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let has_initializer = reader.accept(0x40) && reader.accept(0);
        let ty = self.table_type(reader)?;
        let value = if has_initializer { self.constant(reader)? } else { Reference::Null.into() };
        let elements = vec![value; self.store.reserve(ty.minimum, size_of::<Value>())?];
        self.define(Space::Table, self.store.tables.len());
        self.store.tables.push(Table { ty, elements });
        Ok(())
    }

    /// Reads a segment up to its type or contents, and returns its flags.
    fn segment_head(&mut self, reader: &mut Reader<'_>, space: Space, address: usize) -> Result<u32> {
        let flags = reader.u32()?;
        if flags & INACTIVE == 0 {
            let index = if flags & EXPLICIT_INDEX == 0 { 0 } else { reader.u32()? };
            let offset = self.constant(reader)?.bits as u64;
            self.active.push(ActiveSegment { space, index, offset, address });
        }
        Ok(flags)
    }

    fn element_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let flags = self.segment_head(reader, Space::Table, self.store.elements.len())?;
        let (mode, has_expressions) = (flags & (INACTIVE | EXPLICIT_INDEX), flags & EXPRESSIONS != 0);
        match (mode, has_expressions) {
            (0, _) => {}
            (_, true) => _ = reader.reference_type()?,
            (_, false) => reader.zero_byte()?,
        }
        let count = self.store.reserve(reader.u32()?.into(), size_of::<Value>())?;
        let element = |_| match has_expressions {
            true => self.constant(reader),
            false => Ok(Reference::Function(self.instance.address(Space::Function, reader.u32()?) as u32).into()),
        };
        let elements = (0..count).map(element).collect::<Result<_>>()?;
        let is_declarative = mode == INACTIVE | EXPLICIT_INDEX;
        self.store.elements.push(if is_declarative { Vec::new() } else { elements });
        Ok(())
    }

    fn data_segment(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        self.segment_head(reader, Space::Memory, self.store.data.len())?;
        let contents = reader.sized()?;
        self.store.data.push(contents.position..contents.bytes.len());
        Ok(())
    }
}
