//! Memories, and the instructions on them.

use std::ops::Range;

use super::code::{Instruction, little_endian};
use super::numeric::{Width, integer};
use super::store::{largest_address, within};
use super::thread::Thread;
use super::{Access, Instance, Result, Store, Trap, Undecided, Value};
use crate::wasm::ops::Class;
use crate::wasm::types::{MemoryType, Space};

#[derive(Clone)]
pub(super) struct Memory {
    pub ty: MemoryType,
    /// In bytes.
    length: usize,
    /// Those up to the last that was accessed. The rest are zero.
    bytes: Vec<u8>,
    /// The [open](Value::open) bits of each byte. It is empty for as long as there are none.
    open: Vec<u8>,
}

impl Memory {
    pub fn new(store: &mut Store, ty: MemoryType) -> Result<Memory> {
        let page_size = Memory::page_size(&ty);
        Ok(Memory {
            ty,
            length: store.reserve(ty.minimum, page_size)? * page_size,
            bytes: Vec::new(),
            open: Vec::new(),
        })
    }

    pub fn page_size(ty: &MemoryType) -> usize {
        1 << ty.page_size_log2.unwrap_or(16)
    }

    /// In pages.
    pub fn size(&self) -> u64 {
        (self.length / Memory::page_size(&self.ty)) as u64
    }

    /// The address and the value of each eight bytes that may not be zero.
    pub fn words(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).step_by(8).zip(self.bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)))
    }

    #[inline]
    pub fn range(&self, start: u64, length: u64) -> Result<Range<usize>> {
        within(start, length, self.length, Trap::MemoryBounds)
    }

    /// The same, with those bytes present.
    #[inline]
    fn touch(&mut self, start: u64, length: u64) -> Result<Range<usize>> {
        let range = self.range(start, length)?;
        if range.end > self.bytes.len() {
            self.bytes.resize(range.end.next_multiple_of(256), 0);
            self.open.resize(if self.open.is_empty() { 0 } else { self.bytes.len() }, 0);
        }
        Ok(range)
    }

    /// Some bytes, and their open bits if the memory has any.
    #[inline]
    fn read(&mut self, start: u64, length: u64) -> Result<(&[u8], &[u8])> {
        let range = self.touch(start, length)?;
        Ok((&self.bytes[range.clone()], self.open.get(range).unwrap_or_default()))
    }

    /// `open` is empty, or as long as `bytes`.
    #[inline]
    pub fn write(&mut self, start: u64, bytes: &[u8], open: &[u8]) -> Result<()> {
        let range = self.touch(start, bytes.len() as u64)?;
        self.bytes[range.clone()].copy_from_slice(bytes);
        if !open.is_empty() {
            self.open.resize(self.bytes.len(), 0);
            self.open[range].copy_from_slice(open);
        } else if let Some(open) = self.open.get_mut(range) {
            open.fill(0);
        }
        Ok(())
    }

    fn load(&mut self, address: u64, size: usize) -> Result<Value> {
        let (bytes, open) = self.read(address, size as u64)?;
        Ok(Value { bits: little_endian(bytes), open: little_endian(open) })
    }

    fn store(&mut self, address: u64, size: usize, value: Value) -> Result<()> {
        let open_size = if value.open == 0 { 0 } else { size };
        self.write(address, &value.bits.to_le_bytes()[..size], &value.open.to_le_bytes()[..open_size])
    }
}

impl Thread<'_> {
    /// The effective address. Past 64 bits it is out of bounds in any case.
    fn pop_effective(&mut self, instruction: &Instruction) -> Result<u64> {
        Ok(self.pop_number()?.saturating_add(instruction.wide as u64))
    }

    /// A load or a store.
    pub fn access(&mut self, instruction: &Instruction, instance: &Instance) -> Result<()> {
        let &Instruction { op, x, y: lane, .. } = instruction;
        let size = 1 << op.class.access_size().unwrap_or_default();
        let operand = (!op.inputs.is_empty()).then(|| self.pop());
        let (address, extension) = (self.pop_effective(instruction)?, self.operator(op));
        let (memory, shift) = (&mut self.store.memories[instance.address(Space::Memory, x)], lane * 8 * size as u32);
        let is_store = op.outputs.is_empty();
        let accessed =
            if is_store { operand.unwrap_or_default().map(|it| it >> shift) } else { memory.load(address, size)? };
        if is_store {
            memory.store(address, size, accessed)?;
        }
        self.access = Some(Access { memory: x, address, size, bits: accessed.bits });
        let loaded = match operand {
            _ if is_store => return Ok(()),
            Some(vector) => {
                let others = vector.map(|it| it & !(u128::from(Width(8 * size as u32).mask()) << shift));
                Value { bits: others.bits | accessed.bits << shift, open: others.open | accessed.open << shift }
            }
            None => accessed,
        };
        let extended = extension.map_or(Ok(loaded), |extension| extension.apply(&[loaded], 0))?;
        self.push(extended);
        Ok(())
    }

    /// With one thread, an atomic access differs from a plain one only in that it must be aligned.
    pub fn atomic_access(&mut self, instruction: &Instruction, instance: &Instance) -> Result<()> {
        let (op, chooses) = (instruction.op, self.store.bounds.chooses);
        let size = 1 << op.class.access_size().unwrap_or_default();
        let mut operands = [0; 2];
        for operand in operands[..op.inputs.len()].iter_mut().rev() {
            *operand = self.pop_number()?;
        }
        let (address, width) = (self.pop_effective(instruction)?, Width(8 * size as u32));
        let memory = &mut self.store.memories[instance.address(Space::Memory, instruction.x)];
        if !address.is_multiple_of(size as u64) {
            return Err(Trap::UnalignedAtomic.into());
        }
        let (old, [first, second]) = (memory.load(address, size)?, operands);
        let is_expected = || Ok::<_, super::Stop>(old.decided()? == u128::from(first & width.mask()));
        let verb = op.name.rsplit('.').next().unwrap_or_default().trim_end_matches("_u");
        let (new, result) = match verb.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "load" => (old, old),
            "store" | "xchg" => (first.into(), old),
            "cmpxchg" => (if is_expected()? { second.into() } else { old }, old),
            "notify" => (old, Value::default()),
            "wait" if !memory.ty.shared => return Err(Trap::UnsharedMemory.into()),
            // A host may forbid its main thread to wait at all.
            "wait" if chooses && !is_expected()? => (old, 1u64.into()),
            "wait" if chooses && second as i64 >= 0 => (old, 2u64.into()),
            verb => (integer::operator(verb).ok_or(Undecided::Wait)?(width, old.decided()? as u64, first).into(), old),
        };
        memory.store(address, size, new)?;
        let bits = if op.outputs.is_empty() { new.bits } else { old.bits };
        self.access = Some(Access { memory: instruction.x, address, size, bits });
        self.stack.extend(op.outputs.iter().map(|_| result));
        Ok(())
    }

    pub fn memory(&mut self, &Instruction { op, x, y, .. }: &Instruction, instance: &Instance) -> Result<()> {
        let address = |index| instance.address(Space::Memory, index);
        match op.class {
            Class::MemorySize => self.push(self.store.memories[address(x)].size()),
            Class::MemoryGrow => self.grow_memory(address(x))?,
            Class::DataDrop => self.store.data[instance.first_data + x as usize] = 0..0,
            Class::MemoryFill => {
                let [start, byte, length] = self.pop_three()?;
                let length = self.store.memories[address(x)].range(start, length)?.len();
                self.charge(length as u64)?;
                self.store.memories[address(x)].write(start, &vec![byte as u8; length], &[])?;
            }
            Class::MemoryCopy => {
                let [target, source, length] = self.pop_three()?;
                let (bytes, open) = self.store.memories[address(y)].read(source, length)?;
                let (bytes, open) = (bytes.to_vec(), open.to_vec());
                self.store.memories[address(x)].write(target, &bytes, &open)?;
                self.charge(length)?;
            }
            _ => {
                let [target, source, length] = self.pop_three()?;
                let bytes = self.data(instance, x, source, length)?;
                self.store.memories[address(y)].write(target, bytes, &[])?;
                self.charge(length)?;
            }
        }
        Ok(())
    }

    /// A part of a data segment.
    pub fn data<'a>(&self, instance: &'a Instance, index: u32, start: u64, length: u64) -> Result<&'a [u8]> {
        let segment = &instance.module[self.store.data[instance.first_data + index as usize].clone()];
        Ok(&segment[within(start, length, segment.len(), Trap::MemoryBounds)?])
    }

    fn grow_memory(&mut self, address: usize) -> Result<()> {
        let (more, memory) = (self.pop_number()?, &self.store.memories[address]);
        let (size, page_size, failure) =
            (memory.size(), Memory::page_size(&memory.ty), largest_address(memory.ty.address));
        let addressable = (failure / page_size as u64).saturating_add(1).min(failure);
        let fits = size.checked_add(more).is_some_and(|new| new <= memory.ty.maximum.unwrap_or(addressable));
        let grows = fits && self.store.may_grow(more, page_size)?;
        if grows {
            self.store.memories[address].length = (size + more) as usize * page_size;
        }
        self.push(if grows { size } else { failure });
        Ok(())
    }
}
