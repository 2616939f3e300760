//! What a generator needs in order to execute a module while it writes it. The store must have that one instance, which
//! has no imports, so that an index is an address.

use std::ops::Range;
use std::rc::Rc;

use super::code::Code;
use super::memory::Memory;
use super::store::Object;
use super::table::Table;
use super::thread::Thread;
use super::{Reference, Result, Store, Value};
use crate::wasm::Features;
use crate::wasm::ops::{Op, op};
use crate::wasm::reader::Reader;
use crate::wasm::types::GlobalType;

/// So many elements of each table are read.
const MOST_ELEMENTS: usize = 12;

/// All of a store that code can change.
pub(crate) struct Snapshot {
    memory_left: u64,
    tables: Vec<Table>,
    memories: Vec<Memory>,
    globals: Vec<(GlobalType, Value)>,
    elements: Vec<Vec<Value>>,
    data: Vec<Range<usize>>,
    objects: Vec<Object>,
}

/// A place in the store, as the instruction that reads it with its index and its operand, and what the place holds.
pub(crate) type Reading = ((&'static Op, u32, u64), Value);

impl Store {
    /// Executes some instructions and an `end` in a frame whose locals and operands are `values`. Returns whether they
    /// reach that `end`. If they leave by a branch, a return or a tail call, the values are lost.
    pub fn execute(&mut self, instructions: &[u8], values: &mut Vec<Value>) -> Result<bool> {
        let mut code = Code { is_fragment: true, ..Code::default() };
        code.add_expression(self, &self.instances[0], &mut Reader::new(instructions, Features::ALL))?;
        let mut thread = Thread::new(self);
        thread.stack = std::mem::take(values);
        thread.enter_fragment(code);
        thread.run()?;
        *values = thread.stack;
        Ok(thread.has_ended_fragment)
    }

    /// Gives a function another body, which begins with its size.
    pub fn define(&mut self, function: u32, body: &[u8]) -> Result<()> {
        let code = Code::of_function(self, &self.instances[0], &mut Reader::new(body, Features::ALL))?;
        self.functions[function as usize].code = Some(Rc::new(code));
        Ok(())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            memory_left: self.memory_left,
            tables: self.tables.clone(),
            memories: self.memories.clone(),
            globals: self.globals.clone(),
            elements: self.elements.clone(),
            data: self.data.clone(),
            objects: self.objects.clone(),
        }
    }

    pub fn restore(&mut self, snapshot: Snapshot) {
        Snapshot {
            memory_left: self.memory_left,
            tables: self.tables,
            memories: self.memories,
            globals: self.globals,
            elements: self.elements,
            data: self.data,
            objects: self.objects,
        } = snapshot;
    }

    pub fn global_value(&self, index: u32) -> Value {
        self.globals[index as usize].1
    }

    /// The type and the number of fields, if a reference is to a struct or an array.
    pub fn shape(&self, value: Value) -> Option<(u32, usize)> {
        let Reference::Object(address) = value.reference() else { return None };
        self.objects.get(address as usize).map(|object| (object.ty, object.fields.len()))
    }

    /// The globals, the sizes, the first elements of the tables, and the words of the memories that are not zero.
    pub fn readings(&self) -> Vec<Reading> {
        let mut readings = Vec::new();
        for (index, &(_, value)) in (0..).zip(&self.globals) {
            readings.push(((op!("global.get"), index, 0), value));
        }
        for (index, table) in (0..).zip(&self.tables) {
            readings.push(((op!("table.size"), index, 0), table.size().into()));
            let elements = (0..).zip(&table.elements).take(MOST_ELEMENTS);
            readings.extend(elements.map(|(at, &value)| ((op!("table.get"), index, at), value)));
        }
        for (index, memory) in (0..).zip(&self.memories) {
            readings.push(((op!("memory.size"), index, 0), memory.size().into()));
            let words = memory.words().filter(|&(_, word)| word != 0);
            readings.extend(words.map(|(at, word)| ((op!("i64.load"), index, at), word.into())));
        }
        readings
    }
}
