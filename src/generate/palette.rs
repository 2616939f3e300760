//! The value types that a generated module draws on.

use super::choices::Choices;
use crate::wasm::context::Context;
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{Feature, Features};

/// Few types meet each other more often than many, and subtyping shows only where related types meet.
const FAVOURITES: usize = 5;

pub(super) struct Palette {
    /// Every type that can be written, the numeric ones first. Type indices are as written, not canonical.
    pub all: Vec<ValType>,
    numbers: usize,
    favourites: Vec<ValType>,
    has_defined_references: bool,
    has_exact_types: bool,
}

impl Palette {
    pub fn new(choose: &mut Choices<'_>, features: Features) -> Palette {
        let numbers = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128];
        // Several engines lack these, and one in a module is enough to waste it on them.
        let has_rare_exceptions = choose.one_in(6);
        let is_usual = |ty: ValType| ty.heap() != Some(Heap::NOEXN) && ty != Heap::EXN.non_null();
        let heaps = abstract_heaps(features);
        let references =
            heaps.flat_map(|heap| [heap.nullable(), heap.non_null()]).filter(|&ty| has_rare_exceptions || is_usual(ty));
        let all: Vec<ValType> =
            numbers.into_iter().chain(references).filter(|&ty| features.need_type(ty).is_ok()).collect();
        let numbers = all.iter().filter(|ty| !ty.is_reference()).count();
        let favourites = (0..FAVOURITES).map(|nth| choose.of(if nth < 2 { &all[..numbers] } else { &all })).collect();
        let has_defined_references = features.need_type(Heap::concrete(0).nullable()).is_ok();
        Palette {
            all,
            numbers,
            favourites,
            has_defined_references,
            has_exact_types: features.coherent().has(Feature::CustomDescriptors),
        }
    }

    /// Adds the references to a defined type, if the features allow them.
    pub fn add_defined(&mut self, choose: &mut Choices<'_>, index: u32, is_favourite: bool) {
        if self.has_defined_references {
            let heap = Heap::concrete(index);
            self.all.extend([heap.nullable(), heap.non_null()]);
            self.all.extend(
                [true, false].map(|null| heap.exact_if(true).reference(null)).iter().filter(|_| self.has_exact_types),
            );
            let heap = heap.exact_if(self.has_exact_types && choose.coin());
            self.favourites.extend(is_favourite.then(|| heap.reference(choose.coin())));
        }
    }

    /// Keeps only the numeric types among `used`, `i32`, and one other, with the references if they are to be kept.
    pub fn favour(&mut self, choose: &mut Choices<'_>, mut used: Vec<ValType>, keeps_references: bool) {
        used.extend([ValType::I32, choose.of(&self.all[..self.numbers])]);
        self.favourites.retain(|ty| keeps_references && ty.is_reference());
        self.favourites.extend((0..FAVOURITES).map(|_| choose.of(&used)));
        self.all.retain(|ty| used.contains(ty) || (keeps_references && ty.is_reference()));
        self.numbers = self.all.iter().filter(|ty| !ty.is_reference()).count();
        self.has_defined_references &= keeps_references;
    }

    /// Leaves out the types that go with `try_table`.
    pub fn forget_exceptions(&mut self) {
        for types in [&mut self.all, &mut self.favourites] {
            types.retain(|ty| !matches!(ty.heap(), Some(Heap::EXN | Heap::NOEXN)));
        }
    }

    pub fn value(&self, choose: &mut Choices<'_>) -> ValType {
        match choose.below(8) {
            0..5 => choose.of(&self.favourites),
            5 => choose.of(&self.all[..self.numbers]),
            _ => choose.of(&self.all),
        }
    }

    /// `funcref` if there are no reference types.
    pub fn reference(&self, choose: &mut Choices<'_>) -> ValType {
        let ty = self.value(choose);
        let any = || choose.among(self.all[self.numbers..].iter().copied()).unwrap_or(Heap::FUNC.nullable());
        Some(ty).filter(|ty| ty.is_reference()).unwrap_or_else(any)
    }

    /// A type, as written, for whose canonical form `wanted` holds.
    pub fn find(
        &self,
        choose: &mut Choices<'_>,
        context: &Context,
        wanted: impl Fn(ValType) -> bool,
    ) -> Option<ValType> {
        // Starting anywhere, and stepping by a prime that is larger than any palette, visits all in a mixed order.
        let (start, count) = (choose.below(self.all.len()), self.all.len());
        let mut candidates = (0..count).map(|nth| self.all[(start + nth * 257) % count]);
        candidates.find(|&ty| wanted(canonical(context, ty)))
    }
}

/// The abstract heap types of the standard, and of the drafts among `features`.
pub(super) fn abstract_heaps(features: Features) -> impl Iterator<Item = Heap> + Clone {
    let of_draft = Heap::CONTINUATIONS.into_iter().filter(move |_| features.has(Feature::StackSwitching));
    Heap::abstract_ones().chain(of_draft.map(|(heap, _)| heap))
}

pub(super) fn canonical(context: &Context, ty: ValType) -> ValType {
    let is_exact = || ty.heap().is_some_and(Heap::is_exact);
    context.types.referent(ty).map_or(ty, |defined| defined.heap().exact_if(is_exact()).reference(ty.is_nullable()))
}
