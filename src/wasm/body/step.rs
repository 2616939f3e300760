//! Dispatches on an instruction's class. The short rules are here too: those of the numeric, parametric, variable and
//! reference instructions.

use super::Checker;
use crate::wasm::error::{Expected, Result, require};
use crate::wasm::ops::{Class, Op};
use crate::wasm::skim::Construct;
use crate::wasm::types::{Heap, Space, ValType};

const I32: ValType = ValType::I32;

impl Checker<'_> {
    #[inline(always)]
    pub(super) fn step(&mut self, op: &Op) -> Result<()> {
        use Class::*;
        let context = self.context;
        match op.class {
            Plain => self.apply(op.inputs, op.outputs),
            Const(_) | Fence => {
                self.reader.skip(op, op.immediates[0])?;
                self.push_all(op.outputs)
            }
            Lane { lanes } => self.lane(lanes).and_then(|()| self.apply(op.inputs, op.outputs)),
            Shuffle => (0..16).try_for_each(|_| self.lane(32)).and_then(|()| self.apply(op.inputs, op.outputs)),

            Unreachable => self.terminate(&[]),
            Drop => self.pop_where(Expected::Value, |_| true).map(drop),
            Select => self.select(),
            SelectTyped => {
                let count = self.reader.count()?;
                require!(count == 1, SelectArity, "{count} types instead of one");
                let ty = context.resolve(self.reader.value_type()?)?;
                self.apply(&[ty, ty, I32], &[ty])
            }

            LocalGet => {
                let ty = self.scratch.locals.get(context, self.reader.u32()?)?;
                self.push(ty)
            }
            LocalSet | LocalTee => {
                let ty = self.scratch.locals.set(context, self.reader.u32()?)?;
                self.pop(ty)?;
                if op.class == LocalTee { self.push(ty) } else { Ok(()) }
            }
            GlobalGet => {
                let global = context.global(self.reader.u32()?)?;
                self.push(global.value)
            }
            GlobalSet => {
                let index = self.reader.u32()?;
                let global = context.global(index)?;
                require!(global.mutable, ImmutableGlobal, "global {index} is immutable");
                self.pop(global.value).map(drop)
            }

            RefNull => self.reference_type(true).and_then(|ty| self.push(ty)),
            RefIsNull => self.pop_reference().and_then(|_| self.push(I32)),
            RefAsNonNull => self.pop_reference().and_then(|heap| self.push(heap.non_null())),
            RefFunc => {
                let index = self.reader.u32()?;
                let function = context.function(index)?;
                if self.is_constant {
                    self.scratch.named_functions.push(index);
                } else {
                    require!(
                        context.is_declared(index),
                        UndeclaredFunction,
                        "function {index} is named only in bodies"
                    );
                }
                let is_exact = context.imported_exactly.get(index as usize) != Some(&false);
                self.push(if is_exact { context.allocated(function.heap()) } else { function.heap().non_null() })
            }
            RefTest { nullable } => self.cast(nullable).and_then(|_| self.push(I32)),
            RefCast { nullable } => self.cast(nullable).and_then(|target| self.push(target)),
            Convert { from, to } => {
                let operand = self.pop(from.nullable())?;
                self.push(to.reference(operand.is_nullable()))
            }

            Block => self.open(Construct::Block),
            Loop => self.open(Construct::Loop),
            If => self.open(Construct::If),
            Try => self.open(Construct::Try),
            TryTable => self.try_table(),
            Else | Catch | CatchAll => self.next_arm(op.class),
            End => self.end(),
            Delegate => self.delegate(),
            Br => self.label().and_then(|label| self.terminate(context.types.list(&label))),
            BrIf => self.br_if(),
            BrTable => self.br_table(),
            BrOnNull => self.br_on_null(),
            BrOnNonNull => self.br_on_non_null(),
            BrOnCast { on_failure } => self.br_on_cast(on_failure, false),
            Return => self.terminate(context.types.list(&{ self.returns })),
            Call { tail } => context.function(self.reader.u32()?).and_then(|callee| self.call(callee, tail)),
            CallIndirect { tail } => self.call_indirect(tail),
            CallRef { tail } => self.call_ref(tail),
            Throw => context.tag(self.reader.u32()?).and_then(|values| self.terminate(values)),
            ThrowRef => self.terminate(&[Heap::EXN.nullable()]),
            Rethrow => self.rethrow(),

            Access { size_log2 } | AtomicAccess { size_log2 } | LaneAccess { size_log2 } => self.access(op, size_log2),
            MemorySize => self.sized_memory().and_then(|address| self.push(address)),
            MemoryGrow => self.sized_memory().and_then(|address| self.apply(&[address], &[address])),
            MemoryFill => self.memory().and_then(|address| self.pop_all(&[address, I32, address])),
            MemoryCopy => self.memory_copy(),
            MemoryInit => self.memory_init(),
            DataDrop => context.data(self.reader.u32()?),

            TableGet => self.table().and_then(|(address, element)| self.apply(&[address], &[element])),
            TableSet => self.table().and_then(|(address, element)| self.pop_all(&[address, element])),
            TableSize => self.table().and_then(|(address, _)| self.push(address)),
            TableGrow => self.table().and_then(|(address, element)| self.apply(&[element, address], &[address])),
            TableFill => self.table().and_then(|(address, element)| self.pop_all(&[address, element, address])),
            TableCopy => self.table_copy(),
            TableInit => self.table_init(),
            ElemDrop => context.element(self.reader.u32()?).map(drop),

            StructNew => self.struct_new(false),
            StructNewDefault => self.struct_new_default(false),
            StructGet { packed } => self.struct_get(packed),
            StructSet => self.struct_set(),
            ArrayNew => self.array_new(),
            ArrayNewDefault => self.array_new_default(),
            ArrayNewFixed => self.array_new_fixed(),
            ArrayNewData => self.array_new_from(Space::Data),
            ArrayNewElem => self.array_new_from(Space::Element),
            ArrayGet { packed } => self.array_get(packed),
            ArraySet => self.array_set(),
            ArrayFill => self.array_fill(),
            ArrayCopy => self.array_copy(),
            ArrayInitData => self.array_init_from(Space::Data),
            ArrayInitElem => self.array_init_from(Space::Element),

            ContNew => self.cont_new(),
            ContBind => self.cont_bind(),
            Suspend => self.suspend(),
            Resume | ResumeThrow | ResumeThrowRef => self.resume(op.class),
            Switch => self.switch(),

            StructNewDesc => self.struct_new(true),
            StructNewDefaultDesc => self.struct_new_default(true),
            RefGetDesc => self.ref_get_desc(),
            RefCastDesc { nullable } => self.ref_cast_desc(nullable),
            BrOnCastDesc { on_failure } => self.br_on_cast(on_failure, true),
        }
    }

    pub(super) fn lane(&mut self, lanes: u8) -> Result<()> {
        let lane = self.reader.byte()?;
        require!(lane < lanes, Lane, "lane {lane} is not below {lanes}");
        Ok(())
    }

    pub(super) fn reference_type(&mut self, nullable: bool) -> Result<ValType> {
        self.context.resolve(self.reader.heap_type()?.reference(nullable))
    }

    fn select(&mut self) -> Result<()> {
        self.pop(I32)?;
        let ty = match self.pop_where(Expected::NumberOrVector, |ty| !ty.is_reference())? {
            ValType::BOTTOM => self.pop_where(Expected::NumberOrVector, |ty| !ty.is_reference())?,
            second => self.pop(second).map(|_| second)?,
        };
        self.push(ty)
    }

    /// Pops the operand of a test or cast, which may be any reference in the target's hierarchy.
    fn cast(&mut self, nullable: bool) -> Result<ValType> {
        let target = self.reference_type(nullable)?;
        self.pop(self.top_of_target(target)?.nullable())?;
        Ok(target)
    }

    /// The top of the hierarchy of a cast's target type.
    #[inline]
    pub(super) fn top_of_target(&self, target: ValType) -> Result<Heap> {
        let top = self.context.types.top(target.heap().unwrap_or(Heap::BOTTOM));
        require!(top != Heap::CONT, CastContinuation, "nothing can be cast to {target}");
        Ok(top)
    }
}
