//! The type of an instruction, if its immediates allow it one.

use super::{Instruction, Label, Scope};
use crate::wasm::Feature;
use crate::wasm::defined::{Defined, Field, Kind};
use crate::wasm::ops::Class;
use crate::wasm::types::{BlockType, Heap, ValType};

const I32: ValType = ValType::I32;

/// For an instruction that opens a block, what it takes and the block's results.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::generate) struct Typing {
    pub inputs: Vec<ValType>,
    pub outputs: Vec<ValType>,
}

impl Typing {
    /// The encoding of the function type that has these parameters and results.
    pub fn function_type(&self) -> Vec<u8> {
        let mut entry = vec![0x60];
        for types in [&self.inputs, &self.outputs] {
            entry.push(types.len() as u8);
            types.iter().for_each(|&ty| crate::edit::write_type(&mut entry, ty));
        }
        entry
    }
}

pub(super) fn typed(inputs: &[&[ValType]], outputs: &[&[ValType]]) -> Option<Typing> {
    Some(Typing { inputs: inputs.concat(), outputs: outputs.concat() })
}

fn simple(inputs: &[ValType], outputs: &[ValType]) -> Option<Typing> {
    typed(&[inputs], &[outputs])
}

pub(super) fn provided(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn length_type(one: ValType, other: ValType) -> ValType {
    if one == ValType::I64 { other } else { I32 }
}

impl Scope<'_> {
    /// `operand` is what an instruction that takes many types, such as `drop` or `ref.as_non_null`, is to take.
    /// The instructions that continue or end a block have no type.
    pub fn typing(&self, instruction: &Instruction, operand: ValType) -> Option<Typing> {
        use Class::*;
        let (context, types, op, [x, y]) = (self.context, &self.context.types, instruction.op, instruction.indices);
        provided(context.features.contains(op.needs))?;
        let acquire_release = op.acquire_release().or((op.class == Fence).then_some(1));
        provided(instruction.ordering.is_none_or(|byte| acquire_release.is_some_and(|it| byte == it || byte == 0)))?;
        let target = |nullable: bool| self.cast_target(instruction.types[0].with_null(nullable));
        let heap = || if operand == ValType::BOTTOM { Some(Heap::BOTTOM) } else { operand.heap() };
        let written = |nullable: bool| context.resolve(instruction.types[0].with_null(nullable)).ok();
        let local = || self.locals.get(x as usize);
        let memory = |index: u32| context.memories.get(index as usize).map(|memory| memory.address);
        let table = |index: u32| context.tables.get(index as usize).map(|table| (table.address, table.element));
        let access = |is_allowed: bool| {
            provided(is_allowed && (memory(x)? == ValType::I64 || instruction.offset >> 32 == 0))?;
            typed(&[&[memory(x)?], op.inputs], &[op.outputs])
        };
        let array = || self.field(x, Kind::Array, 0);
        let from_data = || self.has_data(y).and(array()).filter(|array| !array.field.storage.is_reference());
        let from_elements = || array().filter(|array| self.elements_fit(y, array.field.storage).is_some());
        match op.class {
            Plain | Const(_) | Fence => simple(op.inputs, op.outputs),
            Lane { lanes } => provided(instruction.lane < lanes).and(simple(op.inputs, op.outputs)),
            Shuffle => provided(instruction.lane < 32).and(simple(op.inputs, op.outputs)),
            Drop => simple(&[operand], &[]),
            Select => provided(!operand.is_reference()).and(simple(&[operand, operand, I32], &[operand])),
            SelectTyped => {
                let ty = context.resolve(instruction.types[0]).ok().filter(|_| instruction.arity == 1)?;
                simple(&[ty, ty, I32], &[ty])
            }
            LocalGet => simple(&[], &[local().filter(|local| local.is_set)?.ty]),
            LocalSet => simple(&[local()?.ty], &[]),
            LocalTee => simple(&[local()?.ty], &[local()?.ty]),
            GlobalGet => simple(&[], &[context.globals.get(x as usize)?.value]),
            GlobalSet => simple(&[context.globals.get(x as usize).filter(|global| global.mutable)?.value], &[]),
            RefNull => simple(&[], &[written(true)?]),
            RefFunc => provided(context.is_declared(x)).and(simple(&[], &[self.function_reference(x)?])),
            RefIsNull => simple(&[heap()?.nullable()], &[I32]),
            RefAsNonNull => simple(&[heap()?.nullable()], &[heap()?.non_null()]),
            RefTest { nullable } => target(nullable).and_then(|(top, _)| simple(&[top], &[I32])),
            RefCast { nullable } => target(nullable).and_then(|(top, target)| simple(&[top], &[target])),
            Convert { from, to } => {
                simple(&[from.reference(operand.is_nullable())], &[to.reference(operand.is_nullable())])
            }
            BrOnNull => typed(&[self.label(x)?, &[heap()?.nullable()]], &[self.label(x)?, &[heap()?.non_null()]]),

            Unreachable => simple(&[], &[]),
            Block | Loop | Try => self.block(instruction.block, &[]),
            If => self.block(instruction.block, &[I32]),
            TryTable => {
                for catch in &instruction.catches {
                    let exception = catch.passes_exception.then_some(Heap::EXN.non_null());
                    let values = [catch.tag.map_or(Some(&[][..]), |tag| self.tag(tag))?, exception.as_slice()].concat();
                    provided(types.all_match(&values, self.label(catch.label)?))?;
                }
                self.block(instruction.block, &[])
            }
            Br => simple(self.label(x)?, &[]),
            BrIf => typed(&[self.label(x)?, &[I32]], &[self.label(x)?]),
            BrTable => {
                let labels = instruction.labels.iter().chain([&x]).map(|&depth| self.label(depth));
                typed(&[&self.common_label(&labels.collect::<Option<Vec<_>>>()?)?, &[I32]], &[])
            }
            BrOnNonNull => {
                let (last, rest) = self.label(x)?.split_last()?;
                typed(&[rest, &[last.heap()?.nullable()]], &[rest])
            }
            BrOnCast { on_failure } | BrOnCastDesc { on_failure } => {
                let (source, (top, target)) =
                    (context.resolve(instruction.types[0]).ok()?, self.cast_target(instruction.types[1])?);
                let (&last, rest) = self.label(x)?.split_last()?;
                let mut edges = [target, if target.is_nullable() { source.with_null(false) } else { source }];
                edges.rotate_left(usize::from(on_failure));
                let is_related =
                    types.matches(target, source) || (self.has_descriptors() && types.matches(source, top));
                provided(is_related && types.matches(edges[0], last))?;
                let descriptor =
                    if op.class == (BrOnCast { on_failure }) { None } else { Some(self.descriptor(target)?) };
                typed(&[rest, &[source], descriptor.as_slice()], &[rest, &edges[1..]])
            }
            Return => simple(&self.labels[0].types, &[]),
            Call { tail } => self.call(self.function(x)?, &[], tail),
            CallRef { tail } => {
                self.defined(x, Kind::Function).and_then(|callee| self.call(callee, &[callee.heap().nullable()], tail))
            }
            CallIndirect { tail } => {
                let table = context
                    .tables
                    .get(y as usize)
                    .filter(|table| types.matches(table.element, Heap::FUNC.nullable()))?;
                self.call(self.defined(x, Kind::Function)?, &[table.address], tail)
            }
            Throw => simple(self.tag(x)?, &[]),
            ThrowRef => simple(&[Heap::EXN.nullable()], &[]),
            Rethrow => provided(self.enclosing(x)?.is_handler).and(simple(&[], &[])),
            Else | End | Catch | CatchAll | Delegate => None,

            Access { size_log2 } => access(instruction.align_log2 <= size_log2),
            AtomicAccess { size_log2 } => access(instruction.align_log2 == size_log2),
            LaneAccess { size_log2 } => {
                access(instruction.align_log2 <= size_log2 && u32::from(instruction.lane) << size_log2 < 16)
            }
            MemorySize => simple(&[], &[memory(x)?]),
            MemoryGrow => simple(&[memory(x)?], &[memory(x)?]),
            MemoryFill => simple(&[memory(x)?, I32, memory(x)?], &[]),
            MemoryCopy => simple(&[memory(x)?, memory(y)?, length_type(memory(x)?, memory(y)?)], &[]),
            MemoryInit => self.has_data(x).and(simple(&[memory(y)?, I32, I32], &[])),
            DataDrop => self.has_data(x).and(simple(&[], &[])),
            TableGet => table(x).and_then(|(address, element)| simple(&[address], &[element])),
            TableSet => table(x).and_then(|(address, element)| simple(&[address, element], &[])),
            TableSize => simple(&[], &[table(x)?.0]),
            TableGrow => table(x).and_then(|(address, element)| simple(&[element, address], &[address])),
            TableFill => table(x).and_then(|(address, element)| simple(&[address, element, address], &[])),
            TableCopy => {
                let (to, from) = (table(x)?, table(y)?);
                provided(context.types.matches(from.1, to.1))
                    .and(simple(&[to.0, from.0, length_type(to.0, from.0)], &[]))
            }
            TableInit => self.elements_fit(x, table(y)?.1).and(simple(&[table(y)?.0, I32, I32], &[])),
            ElemDrop => context.elements.get(x as usize).and(simple(&[], &[])),

            StructNew | StructNewDefault | StructNewDesc | StructNewDefaultDesc => {
                let defined = self.defined(x, Kind::Struct)?;
                let descriptor = self.descriptor(self.new_reference(defined));
                provided(descriptor.is_some() == matches!(op.class, StructNewDesc | StructNewDefaultDesc))?;
                if matches!(op.class, StructNewDefault | StructNewDefaultDesc) {
                    return self.new_default(x, Kind::Struct, descriptor.as_slice());
                }
                let fields: Vec<_> = types.params(defined).iter().map(|ty| ty.unpacked()).chain(descriptor).collect();
                simple(&fields, &[self.new_reference(defined)])
            }
            StructGet { packed } => self.field(x, Kind::Struct, y)?.reading(packed, &[]),
            StructSet => self.field(x, Kind::Struct, y).and_then(|field| field.writing(&[field.value()])),
            ArrayNew => array().and_then(|array| array.making(&[array.value(), I32])),
            ArrayNewDefault => self.new_default(x, Kind::Array, &[I32]),
            ArrayNewFixed => array().and_then(|array| array.making(&vec![array.value(); y as usize])),
            ArrayNewData => from_data()?.making(&[I32, I32]),
            ArrayNewElem => from_elements()?.making(&[I32, I32]),
            ArrayGet { packed } => array()?.reading(packed, &[I32]),
            ArraySet => array().and_then(|array| array.writing(&[I32, array.value()])),
            ArrayFill => array().and_then(|array| array.writing(&[I32, array.value(), I32])),
            ArrayInitData => from_data()?.writing(&[I32, I32, I32]),
            ArrayInitElem => from_elements()?.writing(&[I32, I32, I32]),
            ArrayCopy => {
                let (array, source) = (array()?, self.field(y, Kind::Array, 0)?);
                provided(types.matches(source.field.storage, array.field.storage))?;
                array.writing(&[I32, source.owner.nullable(), I32, I32])
            }

            ContNew => self
                .continuation(x)
                .and_then(|(this, function)| simple(&[function.heap().nullable()], &[this.non_null()])),
            ContBind => self.bind(x, y),
            Suspend => self.call(self.any_tag(x)?, &[], false),
            Resume => self.resume(instruction, types.params(self.continuation(x)?.1)),
            ResumeThrow => self.resume(instruction, self.tag(y)?),
            ResumeThrowRef => self.resume(instruction, &[Heap::EXN.nullable()]),
            Switch => self.switch(x, y),
            RefGetDesc => {
                let exact = self.defined(x, Kind::Struct)?.heap().exact_if(true);
                let described = exact.exact_if(types.matches(operand, exact.nullable())).nullable();
                simple(&[described], &[self.descriptor(described)?.with_null(false)])
            }
            RefCastDesc { nullable } => {
                target(nullable).and_then(|(top, target)| simple(&[top, self.descriptor(target)?], &[target]))
            }
        }
    }

    fn enclosing(&self, depth: u32) -> Option<&Label> {
        self.labels.iter().rev().nth(depth as usize)
    }

    pub(super) fn label(&self, depth: u32) -> Option<&[ValType]> {
        Some(&self.enclosing(depth)?.types)
    }

    pub(super) fn defined(&self, index: u32, kind: Kind) -> Option<&Defined> {
        self.context.types.all.get(index as usize).filter(|defined| defined.kind == kind)
    }

    pub(super) fn function(&self, index: u32) -> Option<&Defined> {
        self.defined(*self.context.functions.get(index as usize)?, Kind::Function)
    }

    /// The values of an exception.
    pub fn tag(&self, index: u32) -> Option<&[ValType]> {
        self.any_tag(index).filter(|tag| tag.results == 0).map(|tag| self.context.types.params(tag))
    }

    fn block(&self, block: BlockType, condition: &[ValType]) -> Option<Typing> {
        let context = self.context;
        match block {
            BlockType::Empty => simple(condition, &[]),
            BlockType::Value(ty) => simple(condition, &[context.resolve(ty).ok()?]),
            BlockType::Function(index) => {
                let defined =
                    self.defined(index, Kind::Function).filter(|_| context.features.has(Feature::MultiValue))?;
                typed(&[context.types.params(defined), condition], &[context.types.results(defined)])
            }
        }
    }

    fn call(&self, callee: &Defined, target: &[ValType], tail: bool) -> Option<Typing> {
        let types = &self.context.types;
        provided(!tail || types.all_match(types.results(callee), &self.labels[0].types))?;
        typed(&[types.params(callee), target], &[if tail { &[] } else { types.results(callee) }])
    }

    /// Types that match those of every label: at each place the lowest of them, or else a bottom type.
    /// Before reference types the labels must be alike.
    fn common_label(&self, labels: &[&[ValType]]) -> Option<Vec<ValType>> {
        provided(labels.iter().all(|label| label.len() == labels[0].len()))?;
        provided(self.context.features.has(Feature::ReferenceTypes) || labels.iter().all(|label| label == &labels[0]))?;
        let lowest = |place: usize| {
            let candidates = labels.iter().map(|label| label[place]).chain([Heap::BOTTOM.non_null(), ValType::BOTTOM]);
            candidates.into_iter().find(|&ty| labels.iter().all(|label| self.context.types.matches(ty, label[place])))
        };
        (0..labels[0].len()).map(lowest).collect()
    }

    fn has_data(&self, index: u32) -> Option<()> {
        provided(index < self.context.data_count?)
    }

    fn elements_fit(&self, segment: u32, destination: ValType) -> Option<()> {
        provided(self.context.types.matches(*self.context.elements.get(segment as usize)?, destination))
    }

    fn field(&self, index: u32, kind: Kind, nth: u32) -> Option<OwnedField> {
        let defined = self.defined(index, kind)?;
        Some(OwnedField {
            owner: defined.heap(),
            new: self.new_reference(defined),
            field: self.context.types.fields(defined).nth(nth as usize)?,
        })
    }

    fn new_default(&self, index: u32, kind: Kind, inputs: &[ValType]) -> Option<Typing> {
        let defined = self.defined(index, kind)?;
        provided(self.context.types.params(defined).iter().all(|ty| ty.is_defaultable()))?;
        simple(inputs, &[self.new_reference(defined)])
    }
}

/// A field, and the struct or array type that has it.
#[derive(Clone, Copy)]
struct OwnedField {
    owner: Heap,
    /// The type of a new one.
    new: ValType,
    field: Field,
}

impl OwnedField {
    fn value(self) -> ValType {
        self.field.storage.unpacked()
    }

    fn making(self, inputs: &[ValType]) -> Option<Typing> {
        simple(inputs, &[self.new])
    }

    /// `rest` are the operands after the struct or array.
    fn reading(self, packed: bool, rest: &[ValType]) -> Option<Typing> {
        provided(packed == self.field.storage.is_packed())?;
        typed(&[&[self.owner.nullable()], rest], &[&[self.value()]])
    }

    fn writing(self, rest: &[ValType]) -> Option<Typing> {
        provided(self.field.mutable)?;
        typed(&[&[self.owner.nullable()], rest], &[])
    }
}
