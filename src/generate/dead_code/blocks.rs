//! Opening, continuing and closing blocks.

use super::{Body, Fault};
use crate::generate::model::{Instruction, Label, Typing};
use crate::wasm::ops::{Class, op};
use crate::wasm::types::{Space, ValType};

pub(super) struct Frame {
    /// The instruction that began its current arm.
    class: Class,
    params: Vec<ValType>,
    results: Vec<ValType>,
    pub stack: Vec<ValType>,
    pub polymorphic: bool,
    /// The locals that this arm has initialised.
    pub initialized: Vec<u32>,
}

impl Frame {
    pub fn new(class: Class, params: Vec<ValType>, results: Vec<ValType>) -> Frame {
        Frame { class, stack: params.clone(), params, results, polymorphic: false, initialized: Vec::new() }
    }
}

impl Body<'_, '_> {
    pub(super) fn open(&mut self, class: Class, Typing { inputs: mut params, outputs: results }: Typing) {
        if class == Class::If {
            params.pop();
        }
        let types = if class == Class::Loop { params.clone() } else { results.clone() };
        self.scope.labels.push(Label { types, is_handler: false });
        self.outer.push(std::mem::replace(&mut self.frame, Frame::new(class, params, results)));
    }

    /// Leaves just the block's results on the stack.
    fn finish_arm(&mut self) {
        let results = std::mem::take(&mut self.frame.results);
        if self.takes(Fault::Surplus) {
            if self.frame.stack.is_empty() {
                let ty = self.palette.value(self.choose);
                self.push_value(ty);
            }
            if self.frame.stack.len() <= results.len() {
                self.supply_all(&results);
            }
        } else {
            let is_settled = self.frame.stack.len() <= results.len() && self.fits(&results);
            if !is_settled || matches!(self.pending_fault, Some(Fault::WrongOperand | Fault::MissingOperand)) {
                self.discard_operands();
                self.supply(&results);
            }
        }
        self.frame.results = results;
        self.frame.initialized.drain(..).for_each(|local| self.scope.locals[local as usize].is_set = false);
    }

    /// Begins the block's next arm, if it can have one.
    pub(super) fn next_arm(&mut self) -> bool {
        let tag = self.choose.below(self.scope.count(Space::Tag) + 1) as u32;
        let (op, stack) = if self.frame.class == Class::If {
            (op!("else"), self.frame.params.clone())
        } else if !matches!(self.frame.class, Class::Try | Class::Catch) {
            return false;
        } else if let Some(values) = self.scope.tag(tag) {
            (op!("catch"), values.to_vec())
        } else {
            (op!("catch_all"), Vec::new())
        };
        self.finish_arm();
        Instruction::with_index(op, tag).write(&mut self.code);
        (self.frame.class, self.frame.stack, self.frame.polymorphic) = (op.class, stack, false);
        if let Some(label) = self.scope.labels.last_mut() {
            label.is_handler = op.class != Class::Else;
        }
        true
    }

    /// Ends the current block. Returns false once that was the function's own.
    pub(super) fn close(&mut self) -> bool {
        let needs_else = self.frame.class == Class::If
            && !self.scope.context.types.all_match(&self.frame.params, &self.frame.results);
        if needs_else && !self.takes(Fault::MissingOperand) {
            self.next_arm();
        }
        self.finish_arm();
        self.scope.labels.pop();
        let last = if self.frame.class == Class::Try && self.choose.coin() {
            let labels = self.scope.labels.len();
            let label = if self.takes(Fault::Immediate) { labels } else { self.choose.below(labels) };
            Instruction::with_index(op!("delegate"), label as u32)
        } else {
            Instruction::new(op!("end"))
        };
        last.write(&mut self.code);
        let Some(outer) = self.outer.pop() else { return false };
        let inner = std::mem::replace(&mut self.frame, outer);
        self.frame.stack.extend(inner.results);
        true
    }
}
