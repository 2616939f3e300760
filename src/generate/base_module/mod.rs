//! Adds to a module the things that instructions refer to, a random few of each, and a function to hold a body.

mod drafts;
mod for_run;

pub(super) use self::for_run::declarations_for;
use super::choices::Choices;
use super::model::{Instruction, Typing};
use super::palette::Palette;
use super::{smith, tree};
use crate::edit::{self, Bodies, Node, code, with_unsigned, write_type};
use crate::wasm::context::Context;
use crate::wasm::module::{HEADER, section};
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{Feature, Features, Validator};

/// A valid module whose bodies are stubs, built on nothing, on wasm-smith's declarations, or on the tree generator's.
pub(super) fn base_module(choose: &mut Choices<'_>, features: Features) -> (Node, Palette) {
    let base = match choose.below(12) {
        1 | 2 => choose.delegate(|choose| smith::module(choose, features, smith::Size::Declarations)),
        3 => {
            let features = if choose.coin() { features.without(Feature::LegacyExceptions) } else { features };
            choose.delegate(|choose| tree::declarations(choose, features))
        }
        _ => None,
    };
    let mut validator = Validator::new(features);
    let base = base.filter(|base| validator.validate(base).is_ok()).unwrap_or_else(|| HEADER.to_vec());
    let context = if base.len() > HEADER.len() { validator.context() } else { &Context::default() };
    let mut module = edit::parse(&base, Bodies::Raw);
    module.entries_mut(section::CODE).fill(code::stub_body());
    let mut palette = Palette::new(choose, features);
    let types = context.types.all.len() as u32;
    (0..types).for_each(|index| palette.add_defined(choose, index, index + 3 >= types));
    let mut builder = Builder { choose, features, module, palette, types };
    builder.add_all(context);
    (builder.module, builder.palette)
}

struct Builder<'a, 'b> {
    choose: &'a mut Choices<'b>,
    features: Features,
    module: Node,
    palette: Palette,
    /// How many there are so far.
    types: u32,
}

/// A constant of a type that has a default, and the `end`.
fn write_default(out: &mut Vec<u8>, ty: ValType) {
    Instruction::constant(ty, 0).write(out);
    out.push(0x0b);
}

impl Builder<'_, '_> {
    fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    fn add(&mut self, section: u8, entry: &[u8]) {
        self.module.entries_mut(section).push(Node::raw(entry));
    }

    fn add_stub(&mut self, ty: u32) {
        self.add(section::FUNCTION, &with_unsigned(&[], ty));
        self.module.entries_mut(section::CODE).push(code::stub_body());
    }

    /// Up to two, or with `several` off up to one in all.
    fn how_many(&mut self, several: Feature, present: usize) -> usize {
        let wanted = self.choose.of(&[0, 1, 1, 2]);
        if self.has(several) { wanted } else { wanted.min(1usize.saturating_sub(present)) }
    }

    fn add_all(&mut self, base: &Context) {
        if self.has(Feature::Gc) && self.has(Feature::GcTypes) {
            (0..self.choose.below(3)).for_each(|_| self.add_aggregates());
        }
        if self.has(Feature::Exceptions) && self.choose.coin() {
            let tag = with_unsigned(&[0], self.add_signature([3, 0]));
            self.add(section::TAG, &tag);
        }
        self.add_for_drafts();
        let functions = self.choose.within(1..=2) as u32;
        for _ in 0..functions {
            // Each body pays for the type of its function, and for the types that this names.
            let most = self.choose.of(&[1, 1, 3]);
            let ty = self.add_signature([most, if self.has(Feature::MultiValue) { most } else { 1 }]);
            self.add_stub(ty);
        }
        (0..self.how_many(Feature::MultiMemory, base.memories.len())).for_each(|_| self.add_memory());
        (0..self.how_many(Feature::ReferenceTypes, base.tables.len())).for_each(|_| self.add_table());
        (0..self.choose.below(3)).for_each(|_| self.add_global());
        if self.has(Feature::BulkMemory) {
            self.add_segments(base.functions.len() as u32);
        }
        self.module.remove_empty_sections();
    }

    fn add_type(&mut self, entry: &[u8], is_favourite: bool) -> u32 {
        self.add(section::TYPE, entry);
        self.palette.add_defined(self.choose, self.types, is_favourite);
        self.types += 1;
        self.types - 1
    }

    fn add_function_type(&mut self, params: &[ValType], results: &[ValType]) -> u32 {
        self.add_type(&Typing { inputs: params.to_vec(), outputs: results.to_vec() }.function_type(), false)
    }

    fn add_tag_of(&mut self, params: &[ValType], results: &[ValType]) {
        let ty = self.add_function_type(params, results);
        self.add(section::TAG, &with_unsigned(&[0], ty));
    }

    /// With at most so many parameters and results.
    fn add_signature(&mut self, most: [usize; 2]) -> u32 {
        let [inputs, outputs] = most.map(|most| {
            let count = self.choose.of(&[0, 0, 1, 1, 2, 2, 3]).min(most);
            (0..count).map(|_| self.palette.value(self.choose)).collect()
        });
        let is_favourite = self.choose.one_in(3);
        self.add_type(&Typing { inputs, outputs }.function_type(), is_favourite)
    }

    fn write_field(&mut self, out: &mut Vec<u8>) {
        let storage = if self.choose.one_in(4) {
            self.choose.of(&[ValType::I8, ValType::I16])
        } else {
            self.palette.value(self.choose)
        };
        write_type(out, storage);
        out.push(u8::from(!self.choose.one_in(3)));
    }

    /// A struct or array type, perhaps with a subtype or an equal twin.
    fn add_aggregates(&mut self) {
        let fields = self.choose.below(4) as u8;
        let is_array = self.choose.coin();
        let mut composite = if is_array { vec![0x5e] } else { vec![0x5f, fields] };
        (0..if is_array { 1 } else { fields }).for_each(|_| self.write_field(&mut composite));
        let relative = self.choose.below(4);
        let entry = if relative == 0 { composite.clone() } else { [&[0x50, 0], &composite[..]].concat() };
        let first = self.add_type(&entry, true);
        if relative == 1 {
            self.add_type(&entry, true);
        } else if relative == 2 {
            if !is_array && self.choose.coin() {
                composite[1] += 1;
                self.write_field(&mut composite);
            }
            let subtype = with_unsigned(&[self.choose.of(&[0x50, 0x4f]), 1], first);
            self.add_type(&[subtype, composite].concat(), true);
        }
    }

    fn address_flag(&mut self) -> u8 {
        u8::from(self.has(Feature::Memory64) && self.choose.one_in(5)) * 4
    }

    fn add_memory(&mut self) {
        let shared = u8::from(self.has(Feature::Threads) && self.choose.one_in(3)) * 2;
        let flags = 1 | shared | self.address_flag();
        self.add(section::MEMORY, &[flags, 0, 1]);
    }

    fn add_table(&mut self) {
        let element = if self.choose.coin() {
            Heap::FUNC.nullable()
        } else {
            self.palette.reference(self.choose).with_null(true)
        };
        let mut entry = Vec::new();
        write_type(&mut entry, element);
        entry.extend([self.address_flag(), 0]);
        self.add(section::TABLE, &entry);
    }

    fn add_global(&mut self) {
        let (mut entry, ty) = (Vec::new(), self.palette.value(self.choose).with_null(true));
        write_type(&mut entry, ty);
        entry.push(u8::from(!self.choose.one_in(3)));
        write_default(&mut entry, ty);
        self.add(section::GLOBAL, &entry);
    }

    fn add_segments(&mut self, function: u32) {
        if self.choose.coin() {
            let declaration = with_unsigned(&[self.choose.of(&[1, 1, 1, 3]), 0, 1], function);
            self.add(section::ELEMENT, &declaration);
        }
        if self.choose.one_in(3) {
            let mut empty = vec![5];
            write_type(&mut empty, self.palette.reference(self.choose));
            empty.push(0);
            self.add(section::ELEMENT, &empty);
        }
        if self.choose.one_in(3) {
            self.add(section::DATA, &[1, 0]);
            self.module.count_data(0);
        }
    }
}
