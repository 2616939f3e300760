//! The types of a module: subtyping between them, and choosing one that is related to another.

use std::ops::Range;
use std::rc::Rc;

use wasm_encoder::{AbstractHeapType as Abstract, FieldType, HeapType, RefType, ValType};

use crate::generate::choices::Choices;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Signature {
    pub params: Rc<[ValType]>,
    pub results: Rc<[ValType]>,
}

#[derive(Clone)]
pub(super) enum Shape {
    Struct(Rc<[FieldType]>),
    Array(FieldType),
    Func(Signature),
}

#[derive(Clone)]
pub(super) struct Definition {
    pub shape: Shape,
    pub supertype: Option<u32>,
    pub is_final: bool,
    /// The index of the type that this one was copied from, or else its own index. Types that are equal by chance are
    /// treated as distinct, which is safe because no rule requires two types to differ.
    pub original: u32,
}

pub(super) struct Types {
    pub definitions: Vec<Definition>,
    pub groups: Vec<Range<u32>>,
    numbers: &'static [ValType],
    abstracts: &'static [Abstract],
}

pub(super) const fn heap(ty: Abstract) -> HeapType {
    HeapType::Abstract { shared: false, ty }
}

pub(super) const fn reference(nullable: bool, heap_type: HeapType) -> ValType {
    ValType::Ref(RefType { nullable, heap_type })
}

pub(super) const fn non_null(index: u32) -> ValType {
    reference(false, HeapType::Concrete(index))
}

impl Types {
    pub fn new(vectors: bool, exception_references: bool) -> Types {
        use Abstract::{Any, Array, Eq, Exn, Extern, Func, I31, NoExn, NoExtern, NoFunc, None, Struct};
        use ValType::{F32, F64, I32, I64, V128};
        let numbers = &[I32, I32, I32, I32, I64, I64, F32, F64, V128];
        let abstracts = &[Any, Eq, I31, Struct, Array, None, Func, NoFunc, Extern, NoExtern, Exn, NoExn];
        Types {
            definitions: Vec::new(),
            groups: Vec::new(),
            numbers: if vectors { numbers } else { &numbers[..numbers.len() - 1] },
            abstracts: if exception_references { abstracts } else { &abstracts[..abstracts.len() - 2] },
        }
    }

    pub fn count(&self) -> u32 {
        self.definitions.len() as u32
    }

    pub fn get(&self, index: u32) -> &Definition {
        &self.definitions[index as usize]
    }

    pub fn arrays(&self) -> impl Iterator<Item = (u32, FieldType)> + Clone {
        (0..).zip(&self.definitions).filter_map(|(index, definition)| match definition.shape {
            Shape::Array(element) => Some((index, element)),
            _ => None,
        })
    }

    pub fn signatures(&self) -> impl Iterator<Item = (u32, &Signature)> + Clone {
        (0..).zip(&self.definitions).filter_map(|(index, definition)| match &definition.shape {
            Shape::Func(signature) => Some((index, signature)),
            _ => None,
        })
    }

    /// The index of a function type with this signature, which is declared if there is none yet.
    pub fn intern(&mut self, params: &[ValType], results: &[ValType]) -> u32 {
        let same = |(_, known): &(u32, &Signature)| *known.params == *params && *known.results == *results;
        if let Some((index, _)) = self.signatures().find(same) {
            return index;
        }
        let index = self.count();
        let shape = Shape::Func(Signature { params: params.into(), results: results.into() });
        self.definitions.push(Definition { shape, supertype: None, is_final: true, original: index });
        self.groups.push(index..index + 1);
        index
    }

    pub fn matches(&self, sub: ValType, sup: ValType) -> bool {
        match (sub, sup) {
            (ValType::Ref(sub), ValType::Ref(sup)) => self.reference_matches(sub, sup),
            _ => sub == sup,
        }
    }

    pub fn reference_matches(&self, sub: RefType, sup: RefType) -> bool {
        (sup.nullable || !sub.nullable) && self.heap_matches(sub.heap_type, sup.heap_type)
    }

    fn heap_matches(&self, sub: HeapType, sup: HeapType) -> bool {
        let top_above_bottom = match sub {
            HeapType::Abstract { ty: Abstract::None, .. } => HeapType::ANY,
            HeapType::Abstract { ty: Abstract::NoFunc, .. } => HeapType::FUNC,
            HeapType::Abstract { ty: Abstract::NoExtern, .. } => HeapType::EXTERN,
            HeapType::Abstract { ty: Abstract::NoExn, .. } => heap(Abstract::Exn),
            _ => return self.ancestors(sub).any(|ancestor| self.equal(ancestor, sup)),
        };
        self.top(sup) == top_above_bottom
    }

    fn equal(&self, a: HeapType, b: HeapType) -> bool {
        match (a, b) {
            (HeapType::Concrete(a), HeapType::Concrete(b)) => self.get(a).original == self.get(b).original,
            _ => a == b,
        }
    }

    /// Returns `ty` and its supertypes, nearest first. A bottom type has many parents, so it is followed directly by
    /// the top of its hierarchy.
    fn ancestors(&self, ty: HeapType) -> impl Iterator<Item = HeapType> {
        std::iter::successors(Some(ty), |&ty| match ty {
            HeapType::Concrete(index) | HeapType::Exact(index) => Some(match self.get(index) {
                Definition { supertype: Some(supertype), .. } => HeapType::Concrete(*supertype),
                Definition { shape: Shape::Struct(_), .. } => heap(Abstract::Struct),
                Definition { shape: Shape::Array(_), .. } => heap(Abstract::Array),
                Definition { shape: Shape::Func(_), .. } => HeapType::FUNC,
            }),
            HeapType::Abstract { ty, .. } => match ty {
                Abstract::Struct | Abstract::Array | Abstract::I31 => Some(heap(Abstract::Eq)),
                Abstract::Eq | Abstract::None => Some(HeapType::ANY),
                Abstract::NoFunc => Some(HeapType::FUNC),
                Abstract::NoExtern => Some(HeapType::EXTERN),
                Abstract::NoExn => Some(heap(Abstract::Exn)),
                _ => None,
            },
        })
    }

    pub fn top(&self, ty: HeapType) -> HeapType {
        self.ancestors(ty).last().unwrap_or(ty)
    }

    fn heap_types(&self) -> impl Iterator<Item = HeapType> + Clone {
        (0..self.count()).map(HeapType::Concrete).chain(self.abstracts.iter().copied().map(heap))
    }

    pub fn any_number(&self, choose: &mut Choices) -> ValType {
        choose.of(self.numbers)
    }

    pub fn any_reference(&self, choose: &mut Choices) -> RefType {
        let concrete = if choose.coin() { choose.among(0..self.count()) } else { None };
        let heap_type = concrete.map_or_else(|| heap(choose.of(self.abstracts)), HeapType::Concrete);
        RefType { nullable: !choose.one_in(3), heap_type }
    }

    pub fn any_value(&self, choose: &mut Choices) -> ValType {
        if choose.below(5) < 2 { self.any_number(choose) } else { ValType::Ref(self.any_reference(choose)) }
    }

    pub fn any_values(&self, choose: &mut Choices, at_most: usize) -> Vec<ValType> {
        (0..choose.within(0..=at_most)).map(|_| self.any_value(choose)).collect()
    }

    /// Returns the index of a random type that is equivalent to type `index`, which may be `index` itself.
    pub fn alias(&self, choose: &mut Choices, index: u32) -> u32 {
        let original = self.get(index).original;
        choose.entry(&self.definitions, |other| other.original == original).map_or(index, |(alias, _)| alias)
    }

    pub fn narrower_reference(&self, choose: &mut Choices, ty: RefType) -> RefType {
        // Keep the heap type half of the time, or most types would end up as bottom types.
        let below = self.heap_types().filter(|&sub| self.heap_matches(sub, ty.heap_type));
        let heap_type = if choose.coin() { choose.among(below) } else { None }.unwrap_or(ty.heap_type);
        RefType { nullable: ty.nullable && !choose.one_in(3), heap_type }
    }

    pub fn wider_reference(&self, choose: &mut Choices, ty: RefType) -> RefType {
        let above = self.heap_types().filter(|&sup| self.heap_matches(ty.heap_type, sup));
        RefType { heap_type: choose.among(above).unwrap_or(ty.heap_type), nullable: ty.nullable || choose.coin() }
    }

    pub fn narrower(&self, choose: &mut Choices, ty: ValType) -> ValType {
        if let ValType::Ref(ty) = ty { ValType::Ref(self.narrower_reference(choose, ty)) } else { ty }
    }

    pub fn wider(&self, choose: &mut Choices, ty: ValType) -> ValType {
        if let ValType::Ref(ty) = ty { ValType::Ref(self.wider_reference(choose, ty)) } else { ty }
    }

    pub fn all_narrower(&self, choose: &mut Choices, types: &[ValType]) -> Vec<ValType> {
        types.iter().map(|&ty| self.narrower(choose, ty)).collect()
    }

    pub fn all_wider(&self, choose: &mut Choices, types: &[ValType]) -> Vec<ValType> {
        types.iter().map(|&ty| self.wider(choose, ty)).collect()
    }
}
