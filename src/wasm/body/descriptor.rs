//! The instructions of custom descriptors.

use super::Checker;
use crate::wasm::defined::Defined;
use crate::wasm::error::{Error, Result, require};
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};

impl Checker<'_> {
    /// Returns the descriptor of the type that `ty` refers to. The descriptor is exact if `ty` is exact.
    fn descriptor_of(&self, ty: ValType) -> Result<Heap> {
        let types = &self.context.types;
        let descriptor = types.referent(ty).and_then(|defined| types.descriptor(defined));
        let lack = || Error::new(Rule::DescriptorUse, format!("{ty} refers to no type with a descriptor"));
        Ok(descriptor.ok_or_else(lack)?.heap().exact_if(ty.heap().is_some_and(Heap::is_exact)))
    }

    pub(super) fn pop_descriptor(&mut self, described: ValType) -> Result<()> {
        self.pop(self.descriptor_of(described)?.nullable()).map(drop)
    }

    /// Pops the descriptor operand of a new struct, if the instruction has one (`is_given`). It must have one exactly
    /// if the struct's type has a descriptor.
    #[inline]
    pub(super) fn pop_own_descriptor(&mut self, defined: &Defined, is_given: bool) -> Result<()> {
        let heap = defined.heap();
        if is_given {
            return self.pop_descriptor(heap.exact_if(true).non_null());
        }
        require!(self.context.types.descriptor(defined).is_none(), DescriptorUse, "type {heap} needs its descriptor");
        Ok(())
    }

    pub(super) fn ref_get_desc(&mut self) -> Result<()> {
        let types = &self.context.types;
        let heap = types.get(self.reader.u32()?)?.heap();
        let descriptor = self.descriptor_of(heap.nullable())?;
        let operand = self.pop(heap.nullable())?;
        self.push(descriptor.exact_if(types.matches(operand, heap.exact_if(true).nullable())).non_null())
    }

    pub(super) fn ref_cast_desc(&mut self, nullable: bool) -> Result<()> {
        let target = self.reference_type(nullable)?;
        self.pop_descriptor(target)?;
        self.apply(&[Heap::ANY.nullable()], &[target])
    }
}
