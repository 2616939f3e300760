//! Tables, and the instructions on them.

use super::code::Instruction;
use super::store::{largest_address, within};
use super::thread::Thread;
use super::{Instance, Result, Trap, Value};
use crate::wasm::ops::Class;
use crate::wasm::types::{Space, TableType};

#[derive(Clone)]
pub(super) struct Table {
    pub ty: TableType,
    pub elements: Vec<Value>,
}

impl Table {
    pub fn size(&self) -> u64 {
        self.elements.len() as u64
    }

    fn part(&mut self, start: u64, length: u64) -> Result<&mut [Value]> {
        let range = within(start, length, self.elements.len(), Trap::TableBounds)?;
        Ok(&mut self.elements[range])
    }

    pub fn write(&mut self, start: u64, elements: &[Value]) -> Result<()> {
        self.part(start, elements.len() as u64).map(|part| part.copy_from_slice(elements))
    }
}

impl Thread<'_> {
    pub fn table(&mut self, &Instruction { op, x, y, .. }: &Instruction, instance: &Instance) -> Result<()> {
        let address = |index| instance.address(Space::Table, index);
        match op.class {
            Class::TableSize => self.push(self.store.tables[address(x)].size()),
            Class::TableGrow => self.grow_table(address(x))?,
            Class::ElemDrop => self.store.elements[instance.first_element + x as usize] = Vec::new(),
            Class::TableGet => {
                let index = self.pop_number()?;
                let element = self.store.tables[address(x)].part(index, 1)?[0];
                self.push(element);
            }
            Class::TableSet => {
                let (element, index) = (self.pop(), self.pop_number()?);
                self.store.tables[address(x)].write(index, &[element])?;
            }
            Class::TableFill => {
                let (length, element, start) = (self.pop_number()?, self.pop(), self.pop_number()?);
                self.store.tables[address(x)].part(start, length)?.fill(element);
                self.charge(length)?;
            }
            Class::TableCopy => {
                let [target, source, length] = self.pop_three()?;
                let elements = self.store.tables[address(y)].part(source, length)?.to_vec();
                self.store.tables[address(x)].write(target, &elements)?;
                self.charge(length)?;
            }
            _ => {
                let [target, source, length] = self.pop_three()?;
                let elements = self.elements(instance, x, source, length)?;
                self.store.tables[address(y)].write(target, &elements)?;
            }
        }
        Ok(())
    }

    /// A copy of a part of an element segment.
    pub fn elements(&mut self, instance: &Instance, index: u32, start: u64, length: u64) -> Result<Vec<Value>> {
        let segment = &self.store.elements[instance.first_element + index as usize];
        let elements = segment[within(start, length, segment.len(), Trap::TableBounds)?].to_vec();
        self.charge(length).map(|()| elements)
    }

    fn grow_table(&mut self, address: usize) -> Result<()> {
        let (more, element, table) = (self.pop_number()?, self.pop(), &self.store.tables[address]);
        let (size, failure) = (table.size(), largest_address(table.ty.address));
        let fits = size.checked_add(more).is_some_and(|new| new <= table.ty.maximum.unwrap_or(failure));
        let grows = fits && self.store.may_grow(more, size_of::<Value>())?;
        if grows {
            self.store.tables[address].elements.resize((size + more) as usize, element);
        }
        self.push(if grows { size } else { failure });
        Ok(())
    }
}
