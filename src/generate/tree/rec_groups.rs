//! Declares recursive type groups, and encodes the type section.

use std::ops::Range;
use std::rc::Rc;

use wasm_encoder::{
    ArrayType, CompositeInnerType, CompositeType, FieldType, FuncType, HeapType, RefType, StorageType, StructType,
    SubType, TypeSection, ValType,
};

use super::types::{Definition, Shape, Signature, Types, reference};
use crate::generate::choices::Choices;

impl Types {
    pub fn declare_groups(&mut self, choose: &mut Choices) {
        for _ in 0..choose.within(2..=4) {
            let start = self.count();
            match choose.among(self.groups.iter()).cloned() {
                Some(group) if choose.one_in(4) => self.repeat_group(choose, group),
                _ => self.declare_group(choose),
            }
            self.groups.push(start..self.count());
        }
    }

    fn declare_group(&mut self, choose: &mut Choices) {
        let start = self.count();
        // Choose every member's kind and supertype first. Subtyping needs nothing else, so the members can then refer
        // to later members, and narrow a field to one of them.
        for original in start..start + choose.of(&[1, 1, 1, 2, 2, 2, 3, 3, 4, 0]) {
            let parent = choose.entry(&self.definitions, |parent| !parent.is_final).filter(|_| choose.coin());
            let (supertype, shape) = match parent {
                Some((index, parent)) => (Some(index), parent.shape),
                None => (None, placeholder(choose)),
            };
            self.definitions.push(Definition { shape, supertype, is_final: choose.one_in(4), original });
        }
        for index in start..self.count() {
            self.definitions[index as usize].shape = match self.get(index).supertype {
                Some(supertype) => self.refine(choose, &self.get(supertype).shape),
                None => self.invent(choose, &self.get(index).shape),
            };
        }
    }

    fn invent(&self, choose: &mut Choices, kind: &Shape) -> Shape {
        match kind {
            Shape::Struct(_) => Shape::Struct((0..choose.within(0..=3)).map(|_| self.any_field(choose)).collect()),
            Shape::Array(_) => Shape::Array(self.any_field(choose)),
            Shape::Func(_) => Shape::Func(Signature {
                params: self.any_values(choose, 3).into(),
                results: self.any_values(choose, 2).into(),
            }),
        }
    }

    fn refine(&self, choose: &mut Choices, parent: &Shape) -> Shape {
        match parent {
            Shape::Struct(inherited) => {
                let mut fields: Vec<_> = inherited.iter().map(|&field| self.refine_field(choose, field)).collect();
                if choose.coin() {
                    fields.push(self.any_field(choose));
                }
                Shape::Struct(fields.into())
            }
            Shape::Array(element) => Shape::Array(self.refine_field(choose, *element)),
            Shape::Func(signature) => Shape::Func(Signature {
                params: self.all_wider(choose, &signature.params).into(),
                results: self.all_narrower(choose, &signature.results).into(),
            }),
        }
    }

    fn any_field(&self, choose: &mut Choices) -> FieldType {
        let element_type = match choose.below(8) {
            6 => StorageType::I8,
            7 => StorageType::I16,
            _ => StorageType::Val(self.any_value(choose)),
        };
        FieldType { element_type, mutable: choose.coin() }
    }

    /// An immutable field is covariant. A mutable one is invariant, but may name its type by another index.
    fn refine_field(&self, choose: &mut Choices, field: FieldType) -> FieldType {
        map_field(field, |ty| {
            if field.mutable { map_index(ty, |index| self.alias(choose, index)) } else { self.narrower(choose, ty) }
        })
    }

    /// Declares a group again, as happens when separately compiled units are merged.
    fn repeat_group(&mut self, choose: &mut Choices, group: Range<u32>) {
        let shift = self.count() - group.start;
        let mut rename = |index| if group.contains(&index) { index + shift } else { self.alias(choose, index) };
        let copy = |index| {
            let Definition { shape, supertype, is_final, original } = self.get(index);
            let supertype = supertype.map(&mut rename);
            let shape = map_shape(shape, |ty| map_index(ty, &mut rename));
            Definition { shape, supertype, is_final: *is_final, original: *original }
        };
        let copies: Vec<_> = group.clone().map(copy).collect();
        self.definitions.extend(copies);
    }

    pub fn encode(&self, choose: &mut Choices) -> TypeSection {
        let mut section = TypeSection::new();
        for group in &self.groups {
            // A lone type is the same type with or without `rec`.
            if group.len() == 1 && !choose.one_in(8) {
                section.ty().subtype(&sub_type(self.get(group.start)));
            } else {
                section.ty().rec(group.clone().map(|index| sub_type(self.get(index))));
            }
        }
        section
    }
}

/// Returns a placeholder shape. Only its kind matters: struct, array or function.
fn placeholder(choose: &mut Choices) -> Shape {
    match choose.below(5) {
        0 | 1 => Shape::Struct(Rc::default()),
        2 | 3 => Shape::Array(FieldType { element_type: StorageType::I8, mutable: false }),
        _ => Shape::Func(Signature::default()),
    }
}

fn map_shape(shape: &Shape, mut change: impl FnMut(ValType) -> ValType) -> Shape {
    match shape {
        Shape::Struct(fields) => Shape::Struct(fields.iter().map(|&field| map_field(field, &mut change)).collect()),
        Shape::Array(element) => Shape::Array(map_field(*element, change)),
        Shape::Func(signature) => Shape::Func(Signature {
            params: signature.params.iter().copied().map(&mut change).collect(),
            results: signature.results.iter().copied().map(&mut change).collect(),
        }),
    }
}

fn map_field(field: FieldType, change: impl FnOnce(ValType) -> ValType) -> FieldType {
    match field.element_type {
        StorageType::Val(ty) => FieldType { element_type: StorageType::Val(change(ty)), ..field },
        StorageType::I8 | StorageType::I16 => field,
    }
}

fn map_index(ty: ValType, change: impl FnOnce(u32) -> u32) -> ValType {
    match ty {
        ValType::Ref(RefType { nullable, heap_type: HeapType::Concrete(index) }) => {
            reference(nullable, HeapType::Concrete(change(index)))
        }
        _ => ty,
    }
}

fn sub_type(definition: &Definition) -> SubType {
    let inner = match &definition.shape {
        Shape::Struct(fields) => CompositeInnerType::Struct(StructType { fields: fields[..].into() }),
        Shape::Array(element) => CompositeInnerType::Array(ArrayType(*element)),
        Shape::Func(Signature { params, results }) => {
            CompositeInnerType::Func(FuncType::new(params.iter().copied(), results.iter().copied()))
        }
    };
    SubType {
        is_final: definition.is_final,
        supertype_idxs: definition.supertype.into_iter().collect(),
        composite_type: CompositeType { inner, shared: false, descriptor: None, describes: None },
    }
}
