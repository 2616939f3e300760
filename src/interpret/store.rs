//! The store, which holds all that instances allocate, and the bounds on it.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::code::Code;
use super::memory::Memory;
use super::table::Table;
use super::{Event, Reference, Result, Trap, Undecided, Value};
use crate::wasm::defined::{Defined, DefinedTypes};
use crate::wasm::types::{GlobalType, Heap, Space, ValType};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    /// For each call from outside. An instruction takes one, and more if it copies much.
    pub fuel: u64,
    pub depth: usize,
    /// The most locals, operands and labels at once.
    pub stack: usize,
    /// In bytes, for all memories, tables and objects that are ever allocated.
    pub memory: u64,
    /// Whether to choose as any engine may where the specification leaves a choice. Otherwise a computation is undecided
    /// once a choice could change its course.
    pub chooses: bool,
}

impl Bounds {
    /// So small that no engine has a reason to give up within them.
    pub const PORTABLE: Bounds = Bounds { fuel: 500_000, depth: 100, stack: 4096, memory: 4 << 20, chooses: false };
    /// For the assertions of a script, which allow for each choice themselves.
    pub const SCRIPT: Bounds =
        Bounds { fuel: 200_000_000, depth: 100_000, stack: 1 << 21, memory: 512 << 20, chooses: true };
}

pub(crate) struct Store {
    pub(super) bounds: Bounds,
    pub(super) memory_left: u64,
    /// Those of all instances, so that equivalent types of two modules share an index too.
    pub(super) types: DefinedTypes,
    pub(super) instances: Vec<Rc<Instance>>,
    pub(super) functions: Vec<Function>,
    pub(super) tables: Vec<Table>,
    pub(super) memories: Vec<Memory>,
    pub(super) globals: Vec<(GlobalType, Value)>,
    /// The type of each.
    pub(super) tags: Vec<u32>,
    pub(super) elements: Vec<Vec<Value>>,
    /// Where each data segment is in its module.
    pub(super) data: Vec<Range<usize>>,
    pub(super) objects: Vec<Object>,
    /// If it is present, each instruction that a function executes is added.
    pub trace: Option<Vec<Event>>,
    /// The most stack that any call has had, in values. A frame counts for 64.
    pub peak: usize,
    /// Whether a segment that does not fit is a link error, before any is written, as in Wasm 1.0.
    pub checks_segments_first: bool,
}

pub(super) struct Function {
    pub ty: u32,
    pub instance: usize,
    /// Its place among its module's bodies, and where that body begins.
    pub body: u32,
    pub position: usize,
    /// It is decoded when it is first called.
    pub code: Option<Rc<Code>>,
}

/// A struct or an array, or else an exception, whose `ty` is the address of its tag.
#[derive(Clone)]
pub(super) struct Object {
    pub ty: u32,
    pub fields: Vec<Value>,
}

/// What an export gives and an import takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extern {
    pub(super) space: Space,
    pub(super) address: u32,
}

#[derive(Default)]
pub(crate) struct Instance {
    pub(super) module: Vec<u8>,
    /// For each of [`Space::EXTERN`], the address of each index.
    pub(super) addresses: [Vec<u32>; 5],
    /// Its types and its segments are consecutive in the store, from these on.
    pub(super) first_type: u32,
    pub(super) first_element: usize,
    pub(super) first_data: usize,
    pub(super) exports: HashMap<String, Extern>,
}

impl Instance {
    pub fn export(&self, name: &str) -> Option<Extern> {
        self.exports.get(name).copied()
    }

    #[inline]
    pub(super) fn address(&self, space: Space, index: u32) -> usize {
        self.addresses[space as usize][index as usize] as usize
    }
}

impl Store {
    pub fn new(bounds: Bounds) -> Store {
        Store {
            bounds,
            memory_left: bounds.memory,
            types: DefinedTypes::default(),
            instances: Vec::new(),
            functions: Vec::new(),
            tables: Vec::new(),
            memories: Vec::new(),
            globals: Vec::new(),
            tags: Vec::new(),
            elements: Vec::new(),
            data: Vec::new(),
            objects: Vec::new(),
            trace: None,
            peak: 0,
            checks_segments_first: false,
        }
    }

    /// Must precede the allocation of `count` items of `size` bytes.
    pub(super) fn reserve(&mut self, count: u64, size: usize) -> Result<usize> {
        let left = count.checked_mul(size as u64).and_then(|bytes| self.memory_left.checked_sub(bytes));
        self.memory_left = left.ok_or(Undecided::Memory)?;
        Ok(count as usize)
    }

    /// Whether a memory or a table grows by `count` items. An engine may refuse what is past our bound.
    pub(super) fn may_grow(&mut self, count: u64, size: usize) -> Result<bool> {
        self.reserve(count, size).map(|_| true).or_else(|stop| if self.bounds.chooses { Ok(false) } else { Err(stop) })
    }

    pub(super) fn allocate(&mut self, ty: u32, fields: Vec<Value>) -> Result<u32> {
        self.reserve(1, size_of::<Object>())?;
        self.objects.push(Object { ty, fields });
        Ok(self.objects.len() as u32 - 1)
    }

    pub(super) fn defined(&self, instance: &Instance, index: u32) -> Defined {
        self.types.all[(instance.first_type + index) as usize]
    }

    pub fn shares_memory(&self) -> bool {
        self.memories.iter().any(|memory| memory.ty.shared)
    }

    /// The parameters and results of a function. None for any other export.
    pub fn signature(&self, function: Extern) -> Option<(&[ValType], &[ValType])> {
        let function = self.functions.get(function.address as usize).filter(|_| function.space == Space::Function)?;
        let defined = &self.types.all[function.ty as usize];
        Some((self.types.params(defined), self.types.results(defined)))
    }

    /// The type and the value of a global. None for any other export.
    pub fn global(&self, global: Extern) -> Option<(ValType, Value)> {
        let (ty, value) = self.globals.get(global.address as usize).filter(|_| global.space == Space::Global)?;
        Some((ty.value, *value))
    }

    /// Whether a reference from the hierarchy of `ty` has that type.
    pub fn has_type(&self, reference: Reference, ty: ValType) -> bool {
        let heap = match reference {
            Reference::Null => return ty.is_nullable(),
            _ if ty.heap() == Some(Heap::EXTERN) => return true,
            Reference::I31(_) => Heap::I31,
            Reference::Host(_) => Heap::ANY,
            Reference::Function(address) => Heap::concrete(self.functions[address as usize].ty),
            Reference::Object(address) => Heap::concrete(self.objects[address as usize].ty),
            Reference::Exception(_) => Heap::EXN,
        };
        self.types.matches(heap.non_null(), ty)
    }
}

/// The `length` items from `start` on, if they are within `size`.
#[inline]
pub(super) fn within(start: u64, length: u64, size: usize, trap: Trap) -> Result<Range<usize>> {
    match start.checked_add(length) {
        Some(end) if end <= size as u64 => Ok(start as usize..end as usize),
        _ => Err(trap.into()),
    }
}

/// The largest address of this type, which is also its -1.
pub(super) fn largest_address(address: ValType) -> u64 {
    if address == ValType::I64 { u64::MAX } else { u32::MAX.into() }
}
