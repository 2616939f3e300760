//! The types that a module defines. Equivalent ones share an index, so that comparing value types is comparing integers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};
use std::ops::Range;

use super::error::{Error, Result, require};
use super::rule::Rule;
use super::types::{Heap, ValType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Function,
    Struct,
    Array,
    /// Its one field is a reference to its function type.
    Continuation,
}

/// For each kind in order: its code, its name, and the abstract heap type directly above it.
const KINDS: [(Kind, u8, &str, Heap); 4] = [
    (Kind::Function, 0x60, "a function", Heap::FUNC),
    (Kind::Struct, 0x5f, "a struct", Heap::STRUCT),
    (Kind::Array, 0x5e, "an array", Heap::ARRAY),
    (Kind::Continuation, 0x5d, "a continuation", Heap::CONT),
];

impl Kind {
    #[inline]
    pub fn from_code(code: u8) -> Option<Kind> {
        KINDS.iter().find(|row| row.1 == code).map(|row| row.0)
    }

    #[inline]
    pub fn heap(self) -> Heap {
        KINDS[self as usize].3
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Defined {
    pub kind: Kind,
    pub is_final: bool,
    /// Whether every field has a default value.
    pub defaultable: bool,
    /// Whether it has or is a descriptor.
    pub has_clauses: bool,
    /// The index of the first equivalent type.
    pub canonical: u32,
    pub supertype: Option<u32>,
    /// The number of supertypes above it.
    pub depth: u32,
    /// A skip pointer to an ancestor, chosen so that any ancestor can be reached in a logarithmic number of steps.
    pub shortcut: u32,
    /// Where its parts begin in the pool: the fields, or the parameters and then the results.
    pub start: u32,
    pub params: u32,
    pub results: u32,
}

impl Defined {
    pub fn heap(&self) -> Heap {
        Heap::concrete(self.canonical)
    }

    fn parts(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.params as usize + self.results as usize
    }
}

/// A type's clauses for custom descriptors: the type that it describes, and the type that is its descriptor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Clauses {
    pub describes: Option<u32>,
    pub descriptor: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub storage: ValType,
    pub mutable: bool,
}

/// A list of value types that is cheap to copy: a run in the pool, or one type held in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TypeList {
    /// If `len` is 1, this is the type itself. Otherwise its bits are the index in the pool where the list starts.
    pub first: ValType,
    pub len: u32,
}

impl TypeList {
    pub const EMPTY: TypeList = TypeList { first: ValType::FLOOR, len: 0 };

    pub fn single(ty: ValType) -> TypeList {
        TypeList { first: ty, len: 1 }
    }
}

/// A hasher that passes its key through, for keys that are hashes already.
#[derive(Default)]
struct Prehashed(u64);

impl Hasher for Prehashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().expect("the key is a u64"));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Default, Debug)]
pub(crate) struct DefinedTypes {
    pub all: Vec<Defined>,
    pub pool: Vec<ValType>,
    /// For each entry of `pool`, whether it is a mutable field.
    pub mutable: Vec<bool>,
    /// The clauses of the few types that have any, sorted by type index.
    pub clauses: Vec<(u32, Clauses)>,
    /// The distinct recursive groups, by the hash of their shape.
    groups: HashMap<u64, Range<u32>, BuildHasherDefault<Prehashed>>,
    /// The hasher is randomly seeded, so that no module can be crafted to make its groups collide.
    hasher: RandomState,
    shapes: [Vec<u32>; 2],
}

impl DefinedTypes {
    pub fn clear(&mut self) {
        self.all.clear();
        self.pool.clear();
        self.mutable.clear();
        self.clauses.clear();
        self.groups.clear();
    }

    #[inline]
    pub fn get(&self, index: u32) -> Result<&Defined> {
        self.all.get(index as usize).ok_or_else(|| unknown_type(index))
    }

    #[inline]
    pub fn of_kind(&self, index: u32, kind: Kind) -> Result<&Defined> {
        let defined = self.get(index)?;
        let name = KINDS[kind as usize].2;
        require!(defined.kind == kind, TypeKind, "type {index} is not {name} type");
        Ok(defined)
    }

    #[inline]
    pub fn clauses(&self, defined: &Defined) -> Clauses {
        let place = || self.clauses.partition_point(|&(index, _)| index < defined.canonical);
        if defined.has_clauses { self.clauses[place()].1 } else { Clauses::default() }
    }

    #[inline]
    pub fn descriptor(&self, defined: &Defined) -> Option<&Defined> {
        self.all.get(self.clauses(defined).descriptor? as usize)
    }

    /// The defined type that `ty` refers to.
    pub fn referent(&self, ty: ValType) -> Option<&Defined> {
        self.all.get(ty.heap()?.index()? as usize)
    }

    /// The function type of a continuation type.
    pub fn continued(&self, defined: &Defined) -> Option<&Defined> {
        let function = (defined.kind == Kind::Continuation).then(|| self.referent(self.params(defined)[0]))?;
        function.filter(|function| function.kind == Kind::Function)
    }

    /// A function's parameters, or the storage types of a struct's or an array's fields.
    #[inline]
    pub fn params(&self, defined: &Defined) -> &[ValType] {
        &self.pool[defined.start as usize..][..defined.params as usize]
    }

    #[inline]
    pub fn results(&self, defined: &Defined) -> &[ValType] {
        &self.pool[defined.start as usize + defined.params as usize..][..defined.results as usize]
    }

    #[inline]
    pub fn field(&self, defined: &Defined, index: u32) -> Result<Field> {
        require!(index < defined.params, UnknownField, "unknown field {index}");
        let slot = (defined.start + index) as usize;
        Ok(Field { storage: self.pool[slot], mutable: self.mutable[slot] })
    }

    pub fn fields(&self, defined: &Defined) -> impl Iterator<Item = Field> {
        defined.parts().map(|slot| Field { storage: self.pool[slot], mutable: self.mutable[slot] })
    }

    #[inline]
    fn run(&self, start: u32, len: u32) -> TypeList {
        if len == 1 { TypeList::single(self.pool[start as usize]) } else { TypeList { first: ValType(start), len } }
    }

    /// A function type's parameters and results.
    #[inline]
    pub fn signature(&self, defined: &Defined) -> (TypeList, TypeList) {
        (self.run(defined.start, defined.params), self.run(defined.start + defined.params, defined.results))
    }

    #[inline]
    pub fn list<'a>(&'a self, list: &'a TypeList) -> &'a [ValType] {
        match list.len {
            0 => &[],
            1 => std::slice::from_ref(&list.first),
            len => &self.pool[list.first.0 as usize..][..len as usize],
        }
    }

    /// Writes what identifies a group: its types, with references into the group made relative to its start.
    fn write_shape(&self, group: Range<u32>, shape: &mut Vec<u32>) {
        const RELATIVE: u32 = 1 << 31;
        let relative = |ty: ValType| match ty.heap().and_then(Heap::index) {
            Some(index) if index >= group.start => RELATIVE | (ty.0 - 4 * group.start),
            _ => ty.0,
        };
        shape.clear();
        for defined in &self.all[group.start as usize..group.end as usize] {
            let link = |index: Option<u32>| index.map_or(0, |index| relative(Heap::concrete(index).non_null()));
            let head = defined.kind as u32 * 4 + u32::from(defined.has_clauses) * 2 + u32::from(defined.is_final);
            shape.extend([head, link(defined.supertype), defined.params]);
            if defined.has_clauses {
                let Clauses { describes, descriptor } = self.clauses(defined);
                shape.extend([describes, descriptor].map(link));
            }
            shape.extend(self.pool[defined.parts()].iter().map(|&ty| relative(ty)));
            match defined.kind {
                // `FLOOR` is not a value type, so it can mark the end of the results.
                Kind::Function => shape.push(ValType::FLOOR.0),
                _ => shape.extend(self.mutable[defined.parts()].iter().map(|&mutable| u32::from(mutable))),
            }
        }
    }

    /// If an earlier group equals the last one, which begins at `start`, makes the last group an alias of it and
    /// returns true.
    pub fn alias_last_group(&mut self, start: u32) -> bool {
        let group = start..self.all.len() as u32;
        let [mut shape, mut other] = std::mem::take(&mut self.shapes);
        self.write_shape(group.clone(), &mut shape);
        let mut hash = self.hasher.hash_one(&shape);
        let equal = loop {
            let earlier = match self.groups.entry(hash) {
                Entry::Occupied(entry) => entry.get().clone(),
                Entry::Vacant(entry) => {
                    entry.insert(group);
                    break None;
                }
            };
            self.write_shape(earlier.clone(), &mut other);
            if shape == other {
                break Some(earlier);
            }
            hash = hash.wrapping_add(1);
        };
        self.shapes = [shape, other];
        let Some(earlier) = equal else { return false };
        self.truncate(start as usize);
        self.all.extend_from_within(earlier.start as usize..earlier.end as usize);
        true
    }

    /// Forgets the types from `len` on, none of which may be an alias.
    pub fn truncate(&mut self, len: usize) {
        if let Some(first) = self.all.get(len) {
            self.pool.truncate(first.start as usize);
            self.mutable.truncate(first.start as usize);
        }
        while self.clauses.pop_if(|(index, _)| *index as usize >= len).is_some() {}
        self.all.truncate(len);
    }
}

#[cold]
fn unknown_type(index: u32) -> Error {
    let or_above = if index == Heap::LARGEST_INDEX { " or above" } else { "" };
    Error::new(Rule::UnknownType, format!("unknown type {index}{or_above}"))
}
