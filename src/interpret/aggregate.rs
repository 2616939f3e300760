//! Reference instructions, and those on structs and arrays.

use super::code::{Code, Instruction, little_endian};
use super::numeric::Width;
use super::store::within;
use super::thread::Thread;
use super::{Instance, Reference, Result, Trap, Value};
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::{Space, ValType};

/// The bytes that a number or a vector takes in a data segment.
fn size_in_bytes(storage: ValType) -> usize {
    match storage {
        ValType::I8 => 1,
        ValType::I16 => 2,
        ValType::I32 | ValType::F32 => 4,
        ValType::I64 | ValType::F64 => 8,
        _ => 16,
    }
}

/// A field keeps all the bits that it was given, so it is here that a packed one loses some.
fn unpack(field: Value, width: Width, op: &Op) -> Value {
    let is_signed = op.name.ends_with("_s");
    field.map(|bits| {
        if is_signed { width.signed(bits as u64) as u32 } else { (bits as u64 & width.mask()) as u32 }.into()
    })
}

impl Thread<'_> {
    /// The instructions without immediates that are not numeric.
    pub fn plain_reference(&mut self, op: &Op) -> Result<()> {
        let result = match op.name {
            "ref.eq" => (self.pop() == self.pop()).into(),
            "ref.i31" => Reference::I31(self.pop_number()? as u32 & (u32::MAX >> 1)).into(),
            "i31.get_s" | "i31.get_u" => match self.pop().reference() {
                Reference::I31(number) => unpack(u64::from(number).into(), Width(31), op),
                _ => return Err(Trap::Null.into()),
            },
            "array.len" => self.pop_address().map(|array| self.store.objects[array].fields.len() as u64)?.into(),
            _ => return Ok(()),
        };
        self.stack.push(result);
        Ok(())
    }

    pub fn reference(
        &mut self,
        &Instruction { op, x, y, .. }: &Instruction,
        code: &Code,
        instance: &Instance,
    ) -> Result<()> {
        match op.class {
            Class::RefNull => self.push(Reference::Null),
            Class::RefFunc => self.push(Reference::Function(instance.address(Space::Function, x) as u32)),
            Class::RefIsNull => {
                let reference = self.pop().reference();
                self.push(reference == Reference::Null);
            }
            Class::RefTest { .. } => {
                let reference = self.pop().reference();
                self.push(self.store.has_type(reference, code.casts[y as usize]));
            }
            Class::RefAsNonNull if self.top().reference() == Reference::Null => return Err(Trap::Null.into()),
            Class::RefCast { .. } if !self.store.has_type(self.top().reference(), code.casts[y as usize]) => {
                return Err(Trap::Cast.into());
            }
            _ => {}
        }
        Ok(())
    }

    fn storage(&self, instance: &Instance, ty: u32, field: u32) -> ValType {
        self.store.types.params(&self.store.defined(instance, ty))[field as usize]
    }

    /// Elements for an array of the type `x`, from the data or element segment `y`.
    fn elements_from(
        &mut self,
        instruction: &Instruction,
        instance: &Instance,
        start: u64,
        length: u64,
    ) -> Result<Vec<Value>> {
        let &Instruction { op, x, y, .. } = instruction;
        if let Class::ArrayNewElem | Class::ArrayInitElem = op.class {
            return self.elements(instance, y, start, length);
        }
        let size = size_in_bytes(self.storage(instance, x, 0));
        let bytes = self.data(instance, y, start, length * size as u64)?;
        if op.class == Class::ArrayNewData {
            self.store.reserve(length, size_of::<Value>())?;
        }
        self.charge(length)?;
        Ok(bytes.chunks(size).map(|element| little_endian(element).into()).collect())
    }

    pub fn new_aggregate(&mut self, instruction: &Instruction, instance: &Instance) -> Result<()> {
        let (class, defined) = (instruction.op.class, self.store.defined(instance, instruction.x));
        let length = match class {
            Class::StructNew | Class::StructNewDefault => defined.params.into(),
            Class::ArrayNewFixed => instruction.y.into(),
            _ => self.pop_number()?,
        };
        let fields = match class {
            Class::StructNew | Class::ArrayNewFixed => self.pop_many(length as u32),
            Class::ArrayNewData | Class::ArrayNewElem => {
                self.pop_number().and_then(|start| self.elements_from(instruction, instance, start, length))?
            }
            _ => {
                let element = if class == Class::ArrayNew { self.pop() } else { Value::default() };
                vec![element; self.store.reserve(length, size_of::<Value>())?]
            }
        };
        if let Class::StructNew | Class::ArrayNewFixed | Class::ArrayNewElem = class {
            self.store.reserve(length, size_of::<Value>())?;
        }
        let address = self.store.allocate(defined.canonical, fields)?;
        self.push(Reference::Object(address));
        Ok(())
    }

    /// Reads or writes one field or element.
    pub fn field(&mut self, &Instruction { op, x, y, .. }: &Instruction, instance: &Instance) -> Result<()> {
        let new = matches!(op.class, Class::StructSet | Class::ArraySet).then(|| self.pop());
        let index = if let Class::ArrayGet { .. } | Class::ArraySet = op.class { self.pop_number()? } else { y.into() };
        let (object, storage) = (self.pop_address()?, self.storage(instance, x, y));
        let field = &mut self.part_of(object, index, 1)?[0];
        match (new, *field) {
            (Some(new), _) => *field = new,
            (None, old) if storage.is_packed() => self.push(unpack(old, Width(8 * size_in_bytes(storage) as u32), op)),
            (None, old) => self.push(old),
        }
        Ok(())
    }

    fn part_of(&mut self, object: usize, start: u64, length: u64) -> Result<&mut [Value]> {
        let fields = &mut self.store.objects[object].fields;
        let range = within(start, length, fields.len(), Trap::ArrayBounds)?;
        Ok(&mut fields[range])
    }

    /// Writes a range of an array.
    pub fn write_array(&mut self, instruction: &Instruction, instance: &Instance) -> Result<()> {
        let (class, length, source) = (instruction.op.class, self.pop_number()?, self.pop());
        let source_array = if class == Class::ArrayCopy { Some(self.pop_address()?) } else { None };
        let (start, array) = (self.pop_number()?, self.pop_address()?);
        self.part_of(array, start, length)?;
        let elements = match source_array {
            _ if class == Class::ArrayFill => vec![source; length as usize],
            Some(from) => self.part_of(from, source.decided()? as u64, length)?.to_vec(),
            None => self.elements_from(instruction, instance, source.decided()? as u64, length)?,
        };
        self.part_of(array, start, length)?.copy_from_slice(&elements);
        self.charge(length)
    }
}
