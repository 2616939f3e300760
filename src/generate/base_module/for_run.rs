//! The declarations of a runnable program: what its instructions name, with contents, and stubs for its functions.

use super::Builder;
use crate::edit::{self, Bodies, Node, write_type};
use crate::generate::choices::Choices;
use crate::generate::model::Instruction;
use crate::generate::palette::Palette;
use crate::generate::run::{LENGTH, Shape};
use crate::generate::tree;
use crate::wasm::module::{HEADER, section};
use crate::wasm::ops::{Class, Immediate, Op, op};
use crate::wasm::types::{Heap, Space, ValType};
use crate::wasm::{Feature, Features};

/// A module for a program of about `size` statements, which are among `ops`.
pub(in crate::generate) fn declarations_for(
    choose: &mut Choices<'_>,
    features: Features,
    ops: &[&Op],
    size: usize,
) -> (Node, Palette) {
    let has = |test: &dyn Fn(&Op) -> bool| ops.iter().any(|op| test(op));
    let names = |space| {
        let wanted = [Immediate::Index(space), Immediate::LateIndex(space)];
        has(&|op| op.immediates.iter().any(|it| wanted.contains(it)))
    };
    let has_references = has(&|op| op.prefix == 0xfb || op.name.contains("ref") || op.name.contains("null"))
        || has(&|op| op.name.starts_with("table."))
        || choose.one_in(16);
    let mut palette = Palette::new(choose, features);
    if !has(&|op| op.class == Class::TryTable) && (has(&|op| op.class == Class::Try) || !choose.one_in(8)) {
        palette.forget_exceptions();
    }
    let used = ops.iter().flat_map(|op| op.inputs.iter().chain(op.outputs).copied());
    palette.favour(choose, used.filter(|&ty| features.need_type(ty).is_ok()).collect(), has_references);
    let (base, kinds) = match has_references && tree::can_work_with(features) {
        true => tree::types(choose, features),
        false => (HEADER.to_vec(), Vec::new()),
    };
    let types = kinds.len() as u32;
    (0..types).for_each(|index| palette.add_defined(choose, index, !kinds[index as usize]));
    let mut builder = Builder { choose, features, module: edit::parse(&base, Bodies::Raw), palette, types };
    if has(&|op| op.name.starts_with("array.") || op.name.starts_with("struct.")) {
        builder.add_aggregates();
        // Few random arrays could take the segment of functions.
        if names(Space::Element) {
            builder.add_type(b"\x5e\x70\x01", true);
        }
    }

    let mut signatures: Vec<u32> = (0..types).filter(|&index| kinds[index as usize]).collect();
    signatures.extend((0..2).map(|_| builder.add_wide_signature(size)));
    for _ in 0..if names(Space::Tag) { builder.choose.within(1..=2) } else { 0 } {
        signatures.push(builder.add_tag(has(&|op| op.class == Class::TryTable)));
    }
    let functions = if has(&|op| op.name.contains("call")) { builder.choose.within(2..=4).min(size) } else { 1 };
    let mut elements = vec![LENGTH as u8];
    for _ in 0..functions {
        let ty = builder.choose.of(&signatures);
        builder.add_stub(ty);
    }
    elements.extend((0..LENGTH as u8).map(|nth| nth % functions as u8));
    if names(Space::Table) {
        builder.add_tables(&elements, has_references);
    }
    if builder.has(Feature::BulkMemory) && (has_references || names(Space::Element)) {
        builder.add(section::ELEMENT, &[&[1, 0], &elements[..]].concat());
    }
    if names(Space::Memory) || has(&|op| op.class.access_size().is_some()) || builder.choose.one_in(4) {
        let count = if builder.has(Feature::MultiMemory) { builder.choose.of(&[1, 1, 2, 3]) } else { 1 };
        (0..count).for_each(|index| builder.add_filled_memory(index));
    }
    if names(Space::Data) {
        let data = [vec![1], builder.some_bytes(LENGTH as u8)].concat();
        builder.add(section::DATA, &data);
        builder.module.count_data(0);
    }
    (0..builder.choose.below(4) as u8).for_each(|index| builder.add_variable(index));
    (builder.module, builder.palette)
}

impl Builder<'_, '_> {
    fn some_types(&mut self, most: usize) -> Vec<ValType> {
        (0..self.choose.within(0..=most)).map(|_| self.palette.value(self.choose)).collect()
    }

    /// Many parameters or results do not fit the registers.
    fn add_wide_signature(&mut self, size: usize) -> u32 {
        let [params, results] = [(); 2].map(|()| self.choose.of(&[1, 2, 2, 3, 4, 9, 20]).min(2 * size));
        let outputs = self.some_types(if self.has(Feature::MultiValue) { results } else { 1 });
        let mut inputs = self.some_types(params);
        // An optimiser knows the value of all but parameters, so most functions should have one.
        inputs.extend((inputs.len() < params).then(|| self.palette.value(self.choose)));
        self.add_function_type(&inputs, &outputs)
    }

    /// Returns the type of a block that takes what a handler gives.
    fn add_tag(&mut self, has_references: bool) -> u32 {
        let most = if self.has(Feature::MultiValue) { self.choose.of(&[1, 2, 12]) } else { 0 };
        let mut values = self.some_types(most);
        self.add_tag_of(&values, &[]);
        values.extend((has_references && self.choose.coin()).then_some(Heap::EXN.nullable()));
        self.add_function_type(&[], &values)
    }

    /// The first has the functions, and the others are of any type.
    fn add_tables(&mut self, functions: &[u8], has_others: bool) {
        for nth in 0..if has_others && self.has(Feature::ReferenceTypes) { 3 } else { 1 } {
            let (mut table, is_64) = (Vec::new(), self.address_flag());
            let element = if nth == 0 { Heap::FUNC.nullable() } else { self.palette.reference(self.choose) };
            write_type(&mut table, element.with_null(true));
            self.add(section::TABLE, &[table, vec![is_64 | 1, LENGTH as u8, LENGTH as u8 + 4]].concat());
            if nth == 0 {
                self.add(section::ELEMENT, &[&[0], &offset(is_64, 0)[..], functions].concat());
            }
        }
    }

    fn some_bytes(&mut self, count: u8) -> Vec<u8> {
        let mut bytes = vec![count];
        while bytes.len() <= count.into() {
            bytes.extend(Shape::of(ValType::V128, op!("nop")).draw(self.choose, 0).bits.to_le_bytes());
        }
        bytes.truncate(usize::from(count) + 1);
        bytes
    }

    fn add_filled_memory(&mut self, index: u8) {
        let (is_64, is_shared) = (self.address_flag(), self.has(Feature::Threads) && self.choose.one_in(6));
        let memory = match self.choose.below(8) {
            1 if self.has(Feature::CustomPageSizes) && index > 0 => vec![is_64 | 9, 100, 110, 0],
            2..5 if !is_shared => vec![is_64, 1],
            _ => vec![is_64 | 1 | u8::from(is_shared) << 1, 1, self.choose.of(&[1, 3])],
        };
        self.add(section::MEMORY, &memory);
        let head = if index == 0 { vec![0] } else { vec![2, index] };
        if index == 0 || self.has(Feature::BulkMemory) {
            let data = [head, offset(is_64, 0), self.some_bytes(32)].concat();
            self.add(section::DATA, &data);
        }
    }

    /// An optimiser cannot know the value of a mutable global that is exported.
    fn add_variable(&mut self, index: u8) {
        let (mut global, ty) = (Vec::new(), self.palette.value(self.choose).with_null(true));
        write_type(&mut global, ty);
        global.push(u8::from(!self.choose.one_in(6)));
        Shape::of(ty, op!("nop")).draw(self.choose, 0).write(&mut global);
        self.add(section::GLOBAL, &[global, vec![0x0b]].concat());
        if self.has(Feature::MutableGlobal) && !ty.is_reference() && ty != ValType::V128 {
            self.add(section::EXPORT, &[1, b'a' + index, 3, index]);
        }
    }
}

/// A constant expression, for a table or a memory with this flag in its limits.
fn offset(is_64: u8, value: u128) -> Vec<u8> {
    [Instruction::constant(if is_64 == 0 { ValType::I32 } else { ValType::I64 }, value).to_bytes(), vec![0x0b]].concat()
}
