//! The ways in which a value can get to the instruction that takes it. A compiler has other code for each.

use super::builder::Builder;
use crate::generate::model::Instruction;
use crate::wasm::ops::op;
use crate::wasm::types::ValType;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Direct,
    Local,
    /// From a local that is changed while its value waits on the stack.
    Overwritten,
    Global,
    Memory,
    /// As the result of an instruction.
    Computed,
}

pub(super) const WAYS: [Way; 6] = [Way::Direct, Way::Local, Way::Overwritten, Way::Global, Way::Memory, Way::Computed];

impl Builder<'_, '_> {
    /// Sends the topmost operand round, if the module has what that takes.
    pub fn send(&mut self, way: Way) -> Option<()> {
        let (ty, context) = (self.top_type(), self.program.context());
        match way {
            _ if !ty.is_defaultable() => Some(()),
            Way::Direct => Some(()),
            Way::Local | Way::Overwritten => {
                let local = self.save(op!("local.set"))?;
                self.indexed(op!("local.get"), local)?;
                if let Way::Overwritten = way { self.overwrite(local) } else { Some(()) }
            }
            Way::Global => {
                let globals = &context.globals[..self.program.depth() as usize];
                let Some((global, _)) = self.choose.entry(globals, |it| it.mutable && it.value == ty) else {
                    return Some(());
                };
                self.indexed(op!("global.set"), global)?;
                self.indexed(op!("global.get"), global)
            }
            Way::Memory => {
                let Some(memory) = context.memories.first().filter(|_| !ty.is_reference()) else { return Some(()) };
                let (local, [store, load]) = (self.save(op!("local.set"))?, accesses(ty));
                // A compiler that merges a load into the next instruction may make it wider, which traps at the end.
                let address = if self.choose.below(4) == 0 { (1u64 << 16) - (1 << load.align_log2) } else { 48 };
                self.constant(memory.address, address)?;
                self.indexed(op!("local.get"), local)?;
                self.emit(&store)?;
                // A store in between keeps it from passing the value on without the load.
                self.constant(memory.address, 40u8)?;
                self.constant(ValType::I32, 1u8)?;
                self.plain(op!("i32.store8"))?;
                self.constant(memory.address, address)?;
                self.emit(&load)
            }
            Way::Computed => (0..2).try_for_each(|_| match ty {
                ValType::I32 | ValType::I64 => self.with_constant([op!("i32.xor"), op!("i64.xor")], 85),
                ValType::F32 => self.plain(op!("f32.neg")),
                ValType::F64 => self.plain(op!("f64.neg")),
                ValType::V128 => self.plain(op!("v128.not")),
                _ => Some(()),
            }),
        }
    }

    /// Gives a local a constant, or null.
    pub fn overwrite(&mut self, local: u32) -> Option<()> {
        self.constant(self.function.scope.locals[local as usize].ty, 2u8)?;
        self.indexed(op!("local.set"), local)
    }
}

/// The store and the load of a whole number or vector.
pub(super) fn accesses(ty: ValType) -> [Instruction; 2] {
    let ops = match ty {
        ValType::I32 => [op!("i32.store"), op!("i32.load")],
        ValType::I64 => [op!("i64.store"), op!("i64.load")],
        ValType::F32 => [op!("f32.store"), op!("f32.load")],
        ValType::F64 => [op!("f64.store"), op!("f64.load")],
        _ => [op!("v128.store"), op!("v128.load")],
    };
    ops.map(|op| Instruction { align_log2: op.class.access_size().unwrap_or(0), ..Instruction::new(op) })
}
