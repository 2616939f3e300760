//! Instructions as the generators think of them: an opcode with immediates, and the types that it takes and gives.
//!
//! The validator asks whether given code is valid. This asks what would make an instruction valid, so that code can be
//! built around it. It shares only the instruction table and subtyping with the validator, which makes what it builds
//! a check of the validator's instruction rules.

mod drafts;
mod typing;

pub(super) use typing::Typing;

pub(super) use crate::wasm::decode::{CatchClause as Catch, Handler};

use crate::edit::{write_heap, write_opcode, write_signed, write_type, write_unsigned};
use crate::wasm::Validator;
use crate::wasm::context::Context;
use crate::wasm::decode::HAS_ORDERING;
use crate::wasm::ops::{Immediate, Op, op};
use crate::wasm::types::{BlockType, Heap, ValType};

/// An instruction uses only the fields that its class has immediates for. Type indices are as written.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub op: &'static Op,
    /// Its indices and counts, in the order of their encoding; for an access, the memory.
    pub indices: [u32; 2],
    /// Its heap types as reference types, whose nullability counts in a `br_on_cast`; the type of a `select`.
    pub types: [ValType; 2],
    pub block: BlockType,
    pub labels: Vec<u32>,
    pub catches: Vec<Catch>,
    pub handlers: Vec<Handler>,
    /// The byte of an atomic access or a fence.
    pub ordering: Option<u8>,
    pub align_log2: u8,
    pub lane: u8,
    pub offset: u64,
    /// A constant, or the lanes of a shuffle but for the last.
    pub bits: u128,
    /// How many times a `select` names its type.
    pub arity: u8,
}

impl Instruction {
    pub fn new(op: &'static Op) -> Instruction {
        Instruction {
            op,
            indices: [0; 2],
            types: [Heap::FUNC.nullable(); 2],
            block: BlockType::Empty,
            labels: Vec::new(),
            catches: Vec::new(),
            handlers: Vec::new(),
            ordering: None,
            align_log2: 0,
            lane: 0,
            offset: 0,
            bits: 0,
            arity: 1,
        }
    }

    pub fn with_index(op: &'static Op, index: u32) -> Instruction {
        Instruction { indices: [index, 0], ..Instruction::new(op) }
    }

    pub fn with_block(op: &'static Op, block: BlockType) -> Instruction {
        Instruction { block, ..Instruction::new(op) }
    }

    /// The number or the vector that has these bits, or the null of a reference type.
    pub fn constant(ty: ValType, bits: u128) -> Instruction {
        let op = match ty {
            ValType::I32 => op!("i32.const"),
            ValType::I64 => op!("i64.const"),
            ValType::F32 => op!("f32.const"),
            ValType::F64 => op!("f64.const"),
            ValType::V128 => op!("v128.const"),
            _ => op!("ref.null"),
        };
        Instruction { types: [ty; 2], bits, ..Instruction::new(op) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut code = Vec::with_capacity(20);
        self.write(&mut code);
        code
    }

    /// Each immediate, with which of `indices` or `types` it uses.
    pub fn slots(op: &Op) -> impl Iterator<Item = (Immediate, usize)> + use<> {
        op.immediates.iter().scan([0, 0], |used, &immediate| {
            let counter = match immediate {
                Immediate::Index(_) | Immediate::LateIndex(_) | Immediate::Count => &mut used[0],
                Immediate::HeapType => &mut used[1],
                _ => return Some((immediate, 0)),
            };
            *counter += 1;
            Some((immediate, *counter - 1))
        })
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        write_opcode(out, self.op, 0);
        self.write_immediates(out);
    }

    #[inline(always)]
    pub fn write_immediates(&self, out: &mut Vec<u8>) {
        let number = |out: &mut Vec<u8>, value: u32| write_unsigned(out, value.into(), 0);
        for (immediate, slot) in Instruction::slots(self.op) {
            match immediate {
                Immediate::Index(_) | Immediate::LateIndex(_) | Immediate::Count => number(out, self.indices[slot]),
                Immediate::BlockType => match self.block {
                    BlockType::Empty => out.push(0x40),
                    BlockType::Value(ty) => write_type(out, ty),
                    BlockType::Function(index) => write_signed(out, index.into(), 0),
                },
                Immediate::HeapType => write_heap(out, self.types[slot]),
                Immediate::Labels => {
                    number(out, self.labels.len() as u32);
                    self.labels.iter().for_each(|&label| number(out, label));
                }
                Immediate::ValueTypes => {
                    out.push(self.arity);
                    (0..self.arity).for_each(|_| write_type(out, self.types[0]));
                }
                Immediate::Catches => {
                    number(out, self.catches.len() as u32);
                    for catch in &self.catches {
                        out.push(u8::from(catch.tag.is_none()) * 2 + u8::from(catch.passes_exception));
                        catch.tag.into_iter().chain([catch.label]).for_each(|index| number(out, index));
                    }
                }
                Immediate::Handlers => {
                    number(out, self.handlers.len() as u32);
                    for &Handler { tag, label } in &self.handlers {
                        out.push(label.is_none().into());
                        [tag].into_iter().chain(label).for_each(|index| number(out, index));
                    }
                }
                Immediate::MemArg => {
                    let memory = (self.indices[0] != 0).then_some(self.indices[0]);
                    out.push(
                        self.align_log2
                            | self.ordering.map_or(0, |_| HAS_ORDERING as u8)
                            | u8::from(memory.is_some()) << 6,
                    );
                    memory.into_iter().for_each(|memory| number(out, memory));
                    out.extend(self.ordering);
                    write_unsigned(out, self.offset, 0);
                }
                Immediate::CastFlags => {
                    out.push(u8::from(self.types[0].is_nullable()) | u8::from(self.types[1].is_nullable()) << 1)
                }
                Immediate::Ordering => out.push(self.ordering.unwrap_or(0)),
                Immediate::Signed(32) => write_signed(out, (self.bits as i32).into(), 0),
                Immediate::Signed(_) => write_signed(out, self.bits as i64, 0),
                Immediate::Bytes(count) => out.extend(&self.bits.to_le_bytes()[..count.into()]),
                Immediate::Lanes(count) => {
                    out.extend(&self.bits.to_le_bytes()[..usize::from(count) - 1]);
                    out.push(self.lane);
                }
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Label {
    pub types: Vec<ValType>,
    /// Whether it is a `catch` or `catch_all`.
    pub is_handler: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Local {
    pub ty: ValType,
    pub is_set: bool,
}

/// What an instruction can refer to.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub context: &'a Context,
    pub locals: Vec<Local>,
    /// The function's own first.
    pub labels: Vec<Label>,
}

impl Scope<'_> {
    /// At the start of a function, with no locals but the parameters.
    pub fn of_function(context: &Context, index: usize) -> Scope<'_> {
        let (function, types) = (&context.types.all[context.functions[index] as usize], &context.types);
        let locals = types.params(function).iter().map(|&ty| Local { ty, is_set: true }).collect();
        Scope { context, locals, labels: vec![Label { types: types.results(function).to_vec(), is_handler: false }] }
    }

    /// The scope at the start of the last body of a module. None if that is invalid.
    pub fn of_last_function<'a>(validator: &'a mut Validator, module: &[u8]) -> Option<Scope<'a>> {
        validator.validate(module).ok()?;
        Some(Scope::of_function(validator.context(), validator.context().functions.len() - 1))
    }

    /// How many things an index can name. A field's depends on the type, and is a guess.
    pub fn count(&self, space: crate::wasm::types::Space) -> usize {
        use crate::wasm::types::Space::*;
        let context = self.context;
        match space {
            Function => context.functions.len(),
            Table => context.tables.len(),
            Memory => context.memories.len(),
            Global => context.globals.len(),
            Tag => context.tags.len(),
            Type => context.types.all.len(),
            Element => context.elements.len(),
            Data => context.data_count.unwrap_or_default() as usize,
            Local => self.locals.len(),
            Label => self.labels.len(),
            Field => 4,
        }
    }
}
