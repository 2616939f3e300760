//! A function's instructions with their immediates decoded, and the ends of its blocks.

use super::{Instance, Result, Store, Undecided};
use crate::wasm::decode::CatchClause;
use crate::wasm::ops::{Class, Immediate, Op};
use crate::wasm::reader::Reader;
use crate::wasm::types::{BlockType, ValType};

#[derive(Default)]
pub(super) struct Code {
    /// Beside the parameters.
    pub locals: u64,
    pub instructions: Vec<Instruction>,
    pub blocks: Vec<Block>,
    /// Those of each `br_table`, with its default last.
    pub labels: Vec<u32>,
    /// The target of each cast.
    pub casts: Vec<ValType>,
    /// Whether it is only [a part](Store::execute) of a function.
    pub is_fragment: bool,
}

pub(super) struct Instruction {
    pub op: &'static Op,
    /// Its indices in the order of the binary format. A block has its place in `blocks` as `x`, and a cast its place in
    /// `casts` as `y`. A `br_table` has `labels[x..=y]`, and an access its memory and its lane.
    pub x: u32,
    pub y: u32,
    /// A constant, an offset, or the lanes of a shuffle.
    pub wide: u128,
}

#[derive(Default)]
pub(super) struct Block {
    pub params: u32,
    pub results: u32,
    /// The places of its first instruction, of its `else` or its legacy catches, and of its `end` or `delegate`.
    pub start: usize,
    pub arms: Vec<usize>,
    pub end: usize,
    pub catches: Vec<CatchClause>,
}

impl Code {
    pub fn of_function(store: &Store, instance: &Instance, reader: &mut Reader<'_>) -> Result<Code> {
        let mut body = reader.sized()?;
        // Few bodies have more than one instruction for two bytes.
        let mut code = Code { instructions: Vec::with_capacity(body.remaining() / 2 + 1), ..Code::default() };
        for _ in 0..body.u32()? {
            code.locals += u64::from(body.u32()?);
            body.value_type()?;
        }
        code.add_expression(store, instance, &mut body)?;
        Ok(code)
    }

    /// Decodes instructions up to the `end` that closes no block.
    pub fn add_expression(&mut self, store: &Store, instance: &Instance, reader: &mut Reader<'_>) -> Result<()> {
        let mut open = Vec::new();
        loop {
            let (at, op) = (self.instructions.len(), reader.op()?);
            let plain = Instruction { op, x: 0, y: 0, wide: 0 };
            // The commonest classes come first, since a loop over their immediates would take most of the time.
            let instruction = match op.class {
                Class::Plain | Class::Drop => plain,
                Class::LocalGet | Class::LocalSet | Class::LocalTee | Class::GlobalGet | Class::GlobalSet => {
                    Instruction { x: reader.u32()?, ..plain }
                }
                Class::Const(ValType::I32) => Instruction { wide: (reader.signed(32)? as u32).into(), ..plain },
                Class::Const(ValType::I64) => Instruction { wide: (reader.signed(64)? as u64).into(), ..plain },
                _ => self.decode(plain, store, instance, reader)?,
            };
            self.instructions.push(instruction);
            if op.class.opens_block() {
                open.push(self.blocks.len() - 1);
            } else if op.class.is_structural() {
                let Some(&block) = open.last() else { return Ok(()) };
                if op.class.divides_block() {
                    self.blocks[block].arms.push(at);
                } else {
                    self.blocks[block].end = at;
                    open.pop();
                }
            }
        }
    }

    #[inline]
    fn decode(
        &mut self,
        mut new: Instruction,
        store: &Store,
        instance: &Instance,
        reader: &mut Reader<'_>,
    ) -> Result<Instruction> {
        let op = new.op;
        let mut nullable = matches!(op.class, Class::RefTest { nullable: true } | Class::RefCast { nullable: true });
        for (nth, &immediate) in op.immediates.iter().enumerate() {
            match immediate {
                Immediate::Index(_) if op.class == Class::BrTable => {
                    new.y = self.labels.len() as u32;
                    self.labels.push(reader.u32()?);
                }
                Immediate::Index(_) | Immediate::LateIndex(_) | Immediate::Count => {
                    let is_first = nth == 0 || matches!(op.class, Class::BrOnCast { .. });
                    if is_first { new.x = reader.u32()? } else { new.y = reader.u32()? }
                }
                Immediate::Labels => {
                    new.x = self.labels.len() as u32;
                    for _ in 0..reader.u32()? {
                        self.labels.push(reader.u32()?);
                    }
                }
                Immediate::BlockType => {
                    let (params, results) = arity(reader.block_type()?, store, instance);
                    new.x = self.blocks.len() as u32;
                    self.blocks.push(Block { params, results, start: self.instructions.len(), ..Block::default() });
                }
                Immediate::Catches => {
                    for _ in 0..reader.u32()? {
                        self.blocks[new.x as usize].catches.push(reader.catch_clause()?);
                    }
                }
                Immediate::CastFlags => nullable = reader.cast_flags()?.1,
                Immediate::HeapType => {
                    new.y = self.casts.len() as u32;
                    self.casts.push(store.close(instance, reader.heap_type()?.reference(nullable)));
                }
                Immediate::ValueTypes => (0..reader.u32()?).try_for_each(|_| reader.value_type().map(drop))?,
                Immediate::MemArg => {
                    let argument = reader.memarg(op)?;
                    (new.x, new.wide) = (argument.memory, argument.offset.into());
                }
                Immediate::Signed(_) => unreachable!("the caller decodes an integer constant"),
                Immediate::Lanes(1) | Immediate::Ordering => new.y = reader.byte()?.into(),
                Immediate::Lanes(length) | Immediate::Bytes(length) => {
                    new.wide = little_endian(reader.take(length.into())?);
                }
                Immediate::Handlers => return Err(Undecided::Draft.into()),
            }
        }
        Ok(new)
    }
}

/// How many parameters and results a block has.
fn arity(ty: BlockType, store: &Store, instance: &Instance) -> (u32, u32) {
    match ty {
        BlockType::Empty => (0, 0),
        BlockType::Value(_) => (0, 1),
        BlockType::Function(index) => {
            let defined = store.defined(instance, index);
            (defined.params, defined.results)
        }
    }
}

/// The number that at most 16 bytes stand for.
#[inline]
pub(super) fn little_endian(bytes: &[u8]) -> u128 {
    let mut all = [0; 16];
    all[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(all)
}
