//! Random instructions, and their operands.

use super::builder::Builder;
use super::edges::{self, Index, Shape};
use super::ways::{WAYS, accesses};
use crate::generate::immediates::Immediates;
use crate::generate::model::{Instruction, Typing};
use crate::wasm::ops::{self, Class, Op, op};
use crate::wasm::types::{Heap, ValType};

/// How often immediates are drawn for an instruction, and instructions for a type.
const TRIES: usize = 6;
/// How deep objects are nested.
const DEEPEST_OBJECT: usize = 3;

const CONSTRUCTORS: [&Op; 8] = [
    op!("struct.new"),
    op!("array.new"),
    op!("ref.i31"),
    op!("ref.func"),
    op!("extern.convert_any"),
    op!("struct.new_default"),
    op!("array.new_default"),
    op!("array.new_fixed"),
];

impl Builder<'_, '_> {
    /// `op` with immediates that give it a type which is `wanted`. If it takes many types, it is to take `operand`.
    pub fn instantiate(
        &mut self,
        op: &'static Op,
        operand: ValType,
        wanted: impl Fn(&Typing) -> bool,
    ) -> Option<(Instruction, Typing)> {
        (0..if op.immediates.is_empty() { 1 } else { TRIES }).find_map(|_| {
            let (choose, scope) = (&mut *self.choose, &self.function.scope);
            let mut new = Immediates { choose, palette: self.palette, scope }.draw(op);
            match op.class {
                Class::GlobalGet | Class::GlobalSet if new.indices[0] >= self.program.depth() => return None,
                Class::Const(ty) => new = Shape::of(ty, self.consumer).draw(choose, self.last_constant),
                Class::Shuffle if choose.one_in(4) => {
                    new.bits = Shape::of(ValType::V128, op).draw(choose, 0).bits & (u128::MAX / 0xff * 31)
                }
                Class::Shuffle => (new.lane, new.bits) = edges::shuffle(choose.below(40 * 32)),
                Class::Lane { .. } | Class::LaneAccess { .. } => new.lane = choose.below(op.class.lanes().into()) as u8,
                Class::Call { .. } | Class::CallIndirect { .. } | Class::CallRef { .. } if self.program.is_runnable => {
                    self.choose_callee(&mut new)?
                }
                Class::TryTable => self.choose_catches(&mut new),
                _ => {}
            }
            if let Some(size_log2) = op.class.access_size() {
                let wide = if self.swarm.may_trap { new.offset.max(0xfff0) } else { 0xff00 };
                new.offset = self.choose.of(&[0, 0, 0, 1, 5, 127, 256, 4096, 0x8000, wide]) >> size_log2 << size_log2;
            }
            let typing = self.function.scope.typing(&new, operand).filter(&wanted)?;
            // The labels of a `br_table` may have no type in common but the bottom ones.
            let is_bottom = |ty: &ValType| *ty == ValType::BOTTOM || ty.heap() == Some(Heap::BOTTOM);
            (!typing.inputs.iter().any(is_bottom)).then_some((new, typing))
        })
    }

    /// Writes the operands of an instruction, but for the first `at_hand`, and then the instruction.
    pub fn perform(&mut self, instruction: &Instruction, typing: &Typing, at_hand: usize, depth: usize) -> Option<()> {
        let is_call = self.program.is_runnable
            && matches!(instruction.op.class, Class::CallIndirect { .. } | Class::CallRef { .. });
        let inputs = &typing.inputs[..typing.inputs.len() - usize::from(is_call)];
        for (nth, &ty) in inputs.iter().enumerate().skip(at_hand.saturating_sub(1)) {
            self.consumer = instruction.op;
            let is_condition = nth + 1 == inputs.len()
                && matches!(
                    instruction.op.class,
                    Class::If | Class::BrIf | Class::BrTable | Class::Select | Class::SelectTyped
                );
            let condition = (is_condition && self.choose.coin())
                .then_some(Index { end: 2 + instruction.labels.len() as u64, size: 1 });
            let index = Index::of(instruction, nth, ty, self.program.context()).or(condition);
            match index {
                Some(index) if nth >= at_hand => self.index(ty, index, depth)?,
                Some(index) => self.aim(index)?,
                None if nth >= at_hand => self.value(ty, depth)?,
                None => {}
            }
            if self.choose.one_in(self.swarm.detours) {
                self.interlude(depth)?;
            }
        }
        match instruction.op.class {
            class if class.opens_block() => self.block(instruction, typing, None),
            Class::Call { .. } | Class::CallIndirect { .. } | Class::CallRef { .. } if self.program.is_runnable => {
                self.call(instruction, inputs.len())
            }
            _ => self.emit(instruction),
        }
    }

    /// Applies `op` and a few more instructions to one value, mostly with constants for their other operands. Optimisers
    /// look for such chains, above all for an instruction and the one that undoes it, which is often the next in the table.
    pub fn chain(&mut self, mut op: &'static Op) -> Option<()> {
        let (features, mut earlier) = (self.program.context().features, op);
        self.consumer = op;
        self.leaf(*op.inputs.first()?)?;
        for _ in 0..self.choose.within(2..=5) {
            self.consumer = op;
            for &ty in &op.inputs[1..] {
                if ty.is_reference() || self.choose.one_in(4) { self.leaf(ty) } else { self.draw_constant(ty) }?;
            }
            self.plain(op)?;
            let top = self.top_type();
            let fits =
                |op: &&Op| op.class == Class::Plain && op.inputs.first() == Some(&top) && features.contains(op.needs);
            let related = [ops::ALL.get(usize::from(op.id) + 1), Some(earlier), None, None];
            let next = self.choose.of(&related).filter(fits);
            let Some(next) = next.or_else(|| self.choose.among(self.swarm.ops.iter().copied().filter(fits))) else {
                break;
            };
            earlier = std::mem::replace(&mut op, next);
        }
        Some(())
    }

    /// Code between an operand and the instruction that takes it.
    fn interlude(&mut self, depth: usize) -> Option<()> {
        match self.function.code[..] {
            [.., 0x20, local] if self.choose.coin() && usize::from(local) < self.function.scope.locals.len() => {
                self.attempt(|this| this.assign(local.into(), depth));
            }
            _ if depth > 0 && self.swarm.size > 0 && self.choose.one_in(3) => self.aside(|this| {
                this.statement();
                Some(())
            })?,
            _ => {
                let way = self.choose.of(&WAYS);
                self.send(way)?;
            }
        }
        Some(())
    }

    pub fn assign(&mut self, local: u32, depth: usize) -> Option<()> {
        self.value(self.function.scope.locals[local as usize].ty, depth)?;
        self.indexed(op!("local.set"), local)
    }

    /// Pushes a value of the type, by a tree of the swarm's instructions that is at most so deep.
    pub fn value(&mut self, ty: ValType, depth: usize) -> Option<()> {
        let is_leaf = depth == 0 || !self.is_worthwhile() || self.choose.below(5) < 2;
        for _ in 0..if is_leaf || self.swarm.ops.is_empty() { 0 } else { TRIES } {
            let op = self.choose.of(&self.swarm.ops);
            let is_statement = op.class.opens_block() || op.name.starts_with("call");
            if (!is_statement || self.swarm.size > 0) && self.produce(op, ty, depth - 1)? {
                return Some(());
            }
        }
        self.leaf(ty)
    }

    /// Pushes a value of the type with `op`, and returns whether that can give one.
    fn produce(&mut self, op: &'static Op, ty: ValType, depth: usize) -> Option<bool> {
        let types = &self.program.context().types;
        let gives_it = |typing: &Typing| types.all_match(&typing.outputs, &[ty]);
        let may_give_it = !op.name.starts_with("br") && op.outputs.first().is_none_or(|&own| types.matches(own, ty));
        let Some((new, typing)) = may_give_it.then(|| self.instantiate(op, ty, gives_it)).flatten() else {
            return Some(false);
        };
        self.perform(&new, &typing, 0, depth).map(|()| true)
    }

    fn leaf(&mut self, ty: ValType) -> Option<()> {
        let (context, source) = (self.program.context(), self.choose.below(10));
        let fits = |own| context.types.matches(own, ty);
        let (locals, globals) = (&self.function.scope.locals, &context.globals[..self.program.depth() as usize]);
        if (1..6).contains(&source)
            && let Some((local, _)) = self.choose.entry(locals, |local| local.is_set && fits(local.ty))
        {
            return self.indexed(op!("local.get"), local);
        }
        if (4..7).contains(&source)
            && let Some((global, _)) = self.choose.entry(globals, |global| fits(global.value))
        {
            return self.indexed(op!("global.get"), global);
        }
        if ty.is_reference() {
            return self.reference(ty);
        }
        if let Some(memory) = context.memories.first().filter(|memory| (6..8).contains(&source) && memory.minimum > 0) {
            let address = self.choose.below(3) as u64 * 8;
            self.constant(memory.address, address)?;
            return self.emit(&accesses(ty)[1]);
        }
        self.draw_constant(ty)
    }

    fn draw_constant(&mut self, ty: ValType) -> Option<()> {
        let constant = Shape::of(ty, self.consumer).draw(self.choose, self.last_constant);
        self.last_constant = constant.bits as u64;
        self.emit(&constant)
    }

    /// Pushes a new object or the like, or else null.
    fn reference(&mut self, ty: ValType) -> Option<()> {
        if self.objects < DEEPEST_OBJECT && !(ty.is_nullable() && self.choose.one_in(6)) {
            self.objects += 1;
            let (first, count) = (self.choose.below(CONSTRUCTORS.len()), CONSTRUCTORS.len());
            let mut outcomes = (first..first + count).map(|nth| self.produce(CONSTRUCTORS[nth % count], ty, 0));
            let begun = outcomes.find(|outcome| *outcome != Some(false));
            self.objects -= 1;
            if let Some(outcome) = begun {
                return outcome.map(drop);
            }
        }
        self.constant(ty, 0u8)?;
        if ty.is_nullable() {
            Some(())
        } else {
            self.plain(op!("ref.as_non_null")).filter(|()| !self.program.is_runnable)
        }
    }

    /// Pushes an address, an index or a length that is most likely in bounds.
    fn index(&mut self, ty: ValType, index: Index, depth: usize) -> Option<()> {
        if self.choose.one_in(4) {
            let target = self.target(index);
            return self.constant(ty, target);
        }
        // A value that is in bounds as it is stands right before its access, where a compiler may fold it in.
        let is_in_bounds = |this: &mut Self| {
            this.value(ty, depth)?;
            (this.top_value()?.bits < index.end.into()).then_some(())
        };
        if self.choose.coin() && (0..TRIES).any(|_| self.attempt(is_in_bounds)) {
            return Some(());
        }
        self.value(ty, depth)?;
        self.aim(index)
    }

    fn target(&mut self, index: Index) -> u64 {
        let (edges, last) = (index.edges(), index.end.wrapping_sub(index.size));
        match self.choose.below(8) {
            0..4 if self.swarm.may_trap => self.choose.of(&edges),
            4 if self.choose.one_in(4) => last.wrapping_add(1 << 16),
            4 | 5 => last,
            _ => self.choose.below(index.end.min(40) as usize) as u64 & !(index.size - 1),
        }
    }

    /// Moves the topmost operand into bounds, or to their edge.
    fn aim(&mut self, index: Index) -> Option<()> {
        let known = self.top_value()?.bits as u64;
        match self.choose.below(6) {
            _ if known < index.end && known.is_multiple_of(index.size) => Some(()),
            // The sum, and then the product, wraps into bounds. A compiler that folds them into an address may not wrap.
            0 | 1 => {
                let (target, shift) = (self.target(index), self.choose.below(4) as u32);
                let width = if self.top_type() == ValType::I64 { 64 } else { 32 };
                let unscaled = target >> shift | u64::from(self.choose.byte()).unbounded_shl(width - shift);
                self.with_constant([op!("i32.add"), op!("i64.add")], unscaled.wrapping_sub(known))?;
                match shift {
                    0 => Some(()),
                    _ if self.choose.coin() => self.with_constant([op!("i32.shl"), op!("i64.shl")], shift.into()),
                    _ => self.with_constant([op!("i32.mul"), op!("i64.mul")], 1 << shift),
                }
            }
            // This stays in bounds when a loop or a second call gives another value.
            _ => {
                let span = (index.end / 2 + 1).next_power_of_two().min(self.choose.of(&[4, 32, 64]));
                self.with_constant([op!("i32.and"), op!("i64.and")], (span - 1) & !(index.size - 1))
            }
        }
    }
}
