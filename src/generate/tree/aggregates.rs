//! Structs and arrays.

use wasm_encoder::ValType::{self, I32};
use wasm_encoder::{FieldType, StorageType};

use super::Generator;
use super::expr::{Op, Typed};
use super::types::{Types, non_null, nullable};

impl Generator<'_> {
    /// An instruction that allocates the struct, even in a constant expression, and the types of its operands.
    pub(super) fn struct_constructor(&mut self, index: u32, fields: &[FieldType]) -> (Vec<ValType>, Op) {
        if fields.iter().all(|field| field.element_type.is_defaultable()) && self.choose.one_in(3) {
            return (Vec::new(), Op::StructNewDefault(index));
        }
        (fields.iter().map(|field| field.element_type.unpack()).collect(), Op::StructNew(index))
    }

    /// An instruction that allocates the array, even in a constant expression, and the types of its operands.
    pub(super) fn array_constructor(&mut self, index: u32, element: FieldType) -> (Vec<ValType>, Op) {
        let element = element.element_type.unpack();
        match self.choose.below(3) {
            0 if element.is_defaultable() => (vec![I32], Op::ArrayNewDefault(index)),
            1 => (vec![element, I32], Op::ArrayNew(index)),
            _ => {
                let size = self.choose.within(0..=3);
                (vec![element; size], Op::ArrayNewFixed { array_type_index: index, array_size: size as u32 })
            }
        }
    }

    pub(super) fn struct_new(&mut self, want: &[ValType]) -> Option<Typed> {
        let suitable = self.types.structs().filter(|&(index, _)| self.types.all_match(&[non_null(index)], want));
        let (index, fields) = self.choose.among(suitable)?;
        let (operands, op) = self.struct_constructor(index, &fields.clone());
        Some(self.operation(&operands, op, &[non_null(index)]))
    }

    /// The index of a struct type, and the index and type of one of its fields.
    fn field(&mut self, suitable: impl Fn(&Types, FieldType) -> bool) -> Option<(u32, u32, StorageType)> {
        let all = self.types.structs().flat_map(|(index, fields)| (0..).zip(&fields[..]).map(move |f| (index, f)));
        let (index, (position, field)) = self.choose.among(all.filter(|&(_, (_, &f))| suitable(&self.types, f)))?;
        Some((index, position, field.element_type))
    }

    pub(super) fn struct_get(&mut self, want: &[ValType]) -> Option<Typed> {
        let (struct_type_index, field_index, storage) =
            self.field(|types, field| types.all_match(&[field.element_type.unpack()], want))?;
        let op = match storage {
            StorageType::Val(_) => Op::StructGet { struct_type_index, field_index },
            _ if self.choose.coin() => Op::StructGetS { struct_type_index, field_index },
            _ => Op::StructGetU { struct_type_index, field_index },
        };
        Some(self.operation(&[nullable(struct_type_index)], op, &[storage.unpack()]))
    }

    pub(super) fn struct_set(&mut self, _: &[ValType]) -> Option<Typed> {
        let (struct_type_index, field_index, storage) = self.field(|_, field| field.mutable)?;
        let op = Op::StructSet { struct_type_index, field_index };
        Some(self.operation(&[nullable(struct_type_index), storage.unpack()], op, &[]))
    }

    fn array(&mut self, suitable: impl Fn(&Types, u32, FieldType) -> bool) -> Option<(u32, FieldType)> {
        self.choose.among(self.types.arrays().filter(|&(index, element)| suitable(&self.types, index, element)))
    }

    pub(super) fn array_new(&mut self, want: &[ValType]) -> Option<Typed> {
        let (index, element) = self.array(|types, index, _| types.all_match(&[non_null(index)], want))?;
        let (operands, op) = self.array_constructor(index, element);
        Some(self.operation(&operands, op, &[non_null(index)]))
    }

    /// A segment that can supply such elements: an element segment for references, otherwise a data segment.
    fn segment_for(&mut self, element: FieldType) -> Option<Segment> {
        let ValType::Ref(element) = element.element_type.unpack() else {
            return self.choose.among(0..self.declared.data_count).map(Segment::Data);
        };
        let (index, _) = self.choose.entry(&self.declared.elements, |&ty| self.types.reference_matches(ty, element))?;
        Some(Segment::Element(index))
    }

    pub(super) fn array_new_from_segment(&mut self, want: &[ValType]) -> Option<Typed> {
        let (array_type_index, element) = self.array(|types, index, _| types.all_match(&[non_null(index)], want))?;
        let op = match self.segment_for(element)? {
            Segment::Data(array_data_index) => Op::ArrayNewData { array_type_index, array_data_index },
            Segment::Element(array_elem_index) => Op::ArrayNewElem { array_type_index, array_elem_index },
        };
        Some(self.operation(&[I32, I32], op, &[non_null(array_type_index)]))
    }

    pub(super) fn array_init(&mut self, _: &[ValType]) -> Option<Typed> {
        let (array_type_index, element) = self.array(|_, _, element| element.mutable)?;
        let op = match self.segment_for(element)? {
            Segment::Data(array_data_index) => Op::ArrayInitData { array_type_index, array_data_index },
            Segment::Element(array_elem_index) => Op::ArrayInitElem { array_type_index, array_elem_index },
        };
        Some(self.operation(&[nullable(array_type_index), I32, I32, I32], op, &[]))
    }

    pub(super) fn array_get(&mut self, want: &[ValType]) -> Option<Typed> {
        let (index, element) =
            self.array(|types, _, element| types.all_match(&[element.element_type.unpack()], want))?;
        let op = match element.element_type {
            StorageType::Val(_) => Op::ArrayGet(index),
            _ => self.choose.of(&[Op::ArrayGetS(index), Op::ArrayGetU(index)]),
        };
        Some(self.operation(&[nullable(index), I32], op, &[element.element_type.unpack()]))
    }

    pub(super) fn array_set(&mut self, _: &[ValType]) -> Option<Typed> {
        let (index, element) = self.array(|_, _, element| element.mutable)?;
        let value = element.element_type.unpack();
        Some(if self.choose.one_in(3) {
            self.operation(&[nullable(index), I32, value, I32], Op::ArrayFill(index), &[])
        } else {
            self.operation(&[nullable(index), I32, value], Op::ArraySet(index), &[])
        })
    }

    pub(super) fn array_copy(&mut self, _: &[ValType]) -> Option<Typed> {
        let (to, slot) = self.array(|_, _, element| element.mutable)?;
        let (from, _) = self.array(|types, _, item| types.storage_matches(item.element_type, slot.element_type))?;
        let op = Op::ArrayCopy { array_type_index_dst: to, array_type_index_src: from };
        Some(self.operation(&[nullable(to), I32, nullable(from), I32, I32], op, &[]))
    }
}

enum Segment {
    Data(u32),
    Element(u32),
}
