//! Short bodies that draw on the polymorphic stack: some valid by construction, the others with one fault.
//!
//! A body opens some blocks, reaches a terminator, and goes on for a few instructions, which favour taking what the
//! one before left. One base module is the context for many bodies, and each gets the slice of it that it uses.

mod blocks;
pub(super) mod for_compiler;
mod operands;
mod pick;

use super::base_module::base_module;
use super::choices::Choices;
use super::model::{Instruction, Local, Scope, Typing};
use super::palette::{Palette, canonical};
use super::slice::{self, Slicer};
use crate::case::Case;
use crate::edit::{Node, sized, write_type, write_unsigned};
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class, op};
use crate::wasm::types::{BlockType, ValType};
use crate::wasm::{Feature, Features, Validator};

/// Choices that nearly any body can do with.
pub(super) const CHOICES_PER_BODY: usize = 192;

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, bodies: usize, out: &mut Vec<Case>) {
    // Some engines refuse a module with both kinds of exception handling.
    let is_legacy = features.has(Feature::LegacyExceptions) && choose.one_in(5);
    let (mut module, mut palette) = base_module(choose, features);
    let (encoded, mut validator) = (module.encode(), Validator::new(features));
    let Some(scope) = Scope::of_last_function(&mut validator, &encoded) else { return };
    let slicer = Slicer::new(&encoded);
    if is_legacy {
        palette.forget_exceptions();
    }
    for nth in 0..bodies {
        let mut body = Body::new(choose, scope.clone(), &palette, is_legacy);
        body.fill();
        let known_valid = (!body.is_faulty).then_some(true);
        let bytes = match &slicer {
            Some(slicer) => {
                // Unused definitions move the indices, which shows an engine that takes one index for another.
                let unused = if body.choose.one_in(8) { slicer.draw(body.choose) } else { 0 };
                slicer.with_body(if nth == 0 { slice::WHOLE } else { unused }, &body.declarations(), &body.code)
            }
            None => {
                let entries = module.entries_mut(section::CODE);
                *entries.last_mut().expect("it has a scope") = Node::raw(&body.encode());
                module.encode()
            }
        };
        out.push(Case { known_valid, ..Case::wasm(bytes, features) });
        if choose.exhausted() {
            break;
        }
    }
}

/// The kinds of mistake that a body may have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    /// An index, type, alignment or lane that the instruction does not allow.
    Immediate,
    /// An operand of a type that is close to the right one.
    WrongOperand,
    MissingOperand,
    /// The result of an instruction is taken as a type that it does not match.
    WrongUse,
    /// A value is left over at the end of a block.
    Surplus,
    /// A local is read after the block that set it has ended.
    Uninitialized,
}

const FAULTS: [Fault; 12] = {
    use Fault::*;
    [
        Immediate,
        Immediate,
        Immediate,
        WrongOperand,
        WrongOperand,
        WrongOperand,
        WrongUse,
        WrongUse,
        WrongUse,
        MissingOperand,
        Surplus,
        Uninitialized,
    ]
};

struct Body<'a, 'b> {
    choose: &'a mut Choices<'b>,
    palette: &'a Palette,
    is_legacy: bool,
    scope: Scope<'a>,
    /// The types of the declared locals, as written.
    declared: Vec<ValType>,
    frame: blocks::Frame,
    outer: Vec<blocks::Frame>,
    code: Vec<u8>,
    /// The fault to make at the next chance.
    pending_fault: Option<Fault>,
    is_faulty: bool,
    /// Whether the block of the last step has ended. What the blocks around it leave is of little interest.
    has_ended_block: bool,
    /// Only if the body is for a compiler.
    notes: Option<for_compiler::Notes>,
}

impl<'a, 'b> Body<'a, 'b> {
    fn new(choose: &'a mut Choices<'b>, scope: Scope<'a>, palette: &'a Palette, is_legacy: bool) -> Body<'a, 'b> {
        let frame = blocks::Frame::new(Class::Block, Vec::new(), scope.labels[0].types.clone());
        let (declared, outer, code) = (Vec::new(), Vec::new(), Vec::with_capacity(128));
        Body {
            choose,
            palette,
            is_legacy,
            scope,
            declared,
            frame,
            outer,
            code,
            pending_fault: None,
            is_faulty: false,
            has_ended_block: false,
            notes: None,
        }
    }

    fn fill(&mut self) {
        if self.choose.one_in(3) {
            let ty = self.palette.value(self.choose);
            self.declare(ty);
        }
        for _ in 0..self.choose.of(&[0, 0, 0, 1, 1, 1, 2, 3]) {
            self.instruction(pick::Kinds::Opening);
            if self.choose.one_in(4) {
                self.next_arm();
            }
        }
        if self.choose.one_in(4) {
            self.instruction(pick::Kinds::Any);
        }
        // Some bodies stay live: a rule that an engine breaks there matters all the more.
        let stays_live = if self.notes.is_some() { !self.choose.one_in(4) } else { self.choose.one_in(6) };
        if !stays_live {
            self.instruction(pick::Kinds::Terminating);
        }
        let steps = self.choose.of(&[1, 1, 2, 2, 3, 4, 6]);
        let faulty_step = self.choose.below(steps * 3 / 2 + 1);
        for step in 0..steps {
            if step == faulty_step && self.notes.is_none() {
                self.pending_fault = Some(self.choose.of(&FAULTS));
            }
            self.step();
        }
        while self.close() {
            self.has_ended_block = true;
        }
    }

    fn step(&mut self) {
        match self.choose.below(16) {
            _ if self.takes(Fault::Uninitialized) => self.read_uninitialized(),
            1 if !self.outer.is_empty() => {
                if !self.next_arm() {
                    self.close();
                }
            }
            2 | 3 if !self.frame.stack.is_empty() => self.store_top(),
            _ => self.instruction(pick::Kinds::Any),
        }
        if self.pending_fault == Some(Fault::WrongUse) {
            self.misuse_result();
        }
    }

    /// Whether `fault` is due, in which case the caller makes it.
    fn takes(&mut self, fault: Fault) -> bool {
        let is_due = self.pending_fault.take_if(|pending_fault| *pending_fault == fault).is_some();
        self.is_faulty |= is_due;
        is_due
    }

    /// Appends an instruction, after whatever operands it lacks.
    fn instruction(&mut self, kinds: pick::Kinds) {
        if self.pending_fault == Some(Fault::Immediate) && self.frame.polymorphic && self.choose.coin() {
            return self.unfit_instruction();
        }
        let Some((mut instruction, typing)) = self.pick(kinds) else { return };
        self.supply(&typing.inputs);
        let is_invalid = self.pending_fault == Some(Fault::Immediate)
            && self.invalidate(&mut instruction)
            && self.takes(Fault::Immediate);
        self.append(&instruction, typing);
        if is_invalid {
            // A validator that misses the fault may give the instruction any type.
            self.unreachable();
        }
    }

    /// An instruction that has no type here, on an empty polymorphic stack, so that its operands are no second fault.
    fn unfit_instruction(&mut self) {
        let Some(instruction) = self.pick_unfit() else { return };
        self.takes(Fault::Immediate);
        if !self.frame.stack.is_empty() {
            self.unreachable();
        }
        self.append(&instruction, Typing { inputs: Vec::new(), outputs: Vec::new() });
        self.unreachable();
    }

    /// Appends an instruction, and does to the stack what `typing` says.
    fn append(&mut self, instruction: &Instruction, typing: Typing) {
        if self.notes.is_some() {
            self.note_pairs(instruction, &typing);
        }
        let (class, stack) = (instruction.op.class, &mut self.frame.stack);
        instruction.write(&mut self.code);
        stack.truncate(stack.len().saturating_sub(typing.inputs.len()));
        if class.opens_block() {
            return self.open(class, typing);
        }
        stack.extend(typing.outputs);
        if class.terminates() {
            stack.clear();
            self.frame.polymorphic = true;
        }
        if matches!(class, Class::LocalSet | Class::LocalTee)
            && let Some(local) =
                self.scope.locals.get_mut(instruction.indices[0] as usize).filter(|local| !local.is_set)
        {
            local.is_set = true;
            self.frame.initialized.push(instruction.indices[0]);
        }
    }

    fn append_simple(&mut self, instruction: &Instruction, inputs: &[ValType], outputs: &[ValType]) {
        self.append(instruction, Typing { inputs: inputs.to_vec(), outputs: outputs.to_vec() });
    }

    fn unreachable(&mut self) {
        self.append_simple(&Instruction::new(op!("unreachable")), &[], &[]);
    }

    fn declare(&mut self, written: ValType) -> u32 {
        self.declared.push(written);
        self.scope.locals.push(Local { ty: canonical(self.scope.context, written), is_set: written.is_defaultable() });
        self.scope.locals.len() as u32 - 1
    }

    fn declarations(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(1 + 4 * self.declared.len());
        write_unsigned(&mut bytes, self.declared.len() as u64, 0);
        for &ty in &self.declared {
            bytes.push(1);
            write_type(&mut bytes, ty);
        }
        bytes
    }

    /// As an entry of the code section.
    fn encode(&self) -> Vec<u8> {
        sized(&[&self.declarations()[..], &self.code].concat())
    }

    fn read_uninitialized(&mut self) {
        let Some(ty) = self.palette.find(self.choose, self.scope.context, |ty| !ty.is_defaultable()) else { return };
        let (local, ty) = (self.declare(ty), canonical(self.scope.context, ty));
        if !self.choose.one_in(4) {
            let (op, condition) = self.choose.of(&[
                (ops::named("block"), &[][..]),
                (ops::named("loop"), &[]),
                (ops::named("if"), &[ValType::I32]),
            ]);
            self.supply(condition);
            self.append_simple(&Instruction::with_block(op, BlockType::Empty), condition, &[]);
            if self.choose.coin() {
                self.unreachable();
            }
            self.supply(&[ty]);
            self.append_simple(&Instruction::with_index(op!("local.set"), local), &[ty], &[]);
            if !(self.choose.coin() && self.next_arm()) {
                self.close();
            }
        }
        self.append_simple(&Instruction::with_index(op!("local.get"), local), &[], &[ty]);
    }
}
