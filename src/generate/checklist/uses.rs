//! Valid uses of each instruction, with the types that the specification gives them. The first is the simplest.

use std::collections::HashMap;
use std::mem::discriminant;
use std::rc::Rc;

use super::forms::{FUNCREF, Form, forms};
use super::sections::Declarations;
use crate::generate::model::{Instruction, Label, Local, Scope, Typing};
use crate::wasm::ops::{self, Class, Immediate, Op};
use crate::wasm::types::{Space, ValType};

#[derive(Clone)]
pub(super) struct Use {
    pub op: &'static Op,
    pub declarations: Rc<Declarations>,
    pub immediates: Vec<u8>,
    pub inputs: Vec<ValType>,
    pub outputs: Vec<ValType>,
    /// The function's results, where the instruction depends on them.
    pub returns: Option<Vec<ValType>>,
    /// The type of the local whose index is the immediate.
    pub local: Option<ValType>,
    /// The code before and after the instruction: the first opens the enclosing block, and the second closes that block
    /// or the one that the instruction opens.
    pub around: [Vec<u8>; 2],
}

impl Use {
    /// Returns whether this instruction represents its class in the probes that are too numerous to make for every
    /// instruction.
    pub fn is_thorough(&self) -> bool {
        let is_kin = |other: &&Op| discriminant(&other.class) == discriminant(&self.op.class);
        let is_ruled = self.op.inputs.is_empty() && self.op.outputs.is_empty();
        is_ruled
            || matches!(self.op.class, Class::Const(_))
            || ops::ALL.iter().filter(is_kin).find(|other| other.prefix == self.op.prefix) == Some(self.op)
    }
}

pub(super) fn is_first_of_its_type(op: &Op) -> bool {
    ops::ALL.iter().find(|other| (other.class, other.inputs, other.outputs) == (op.class, op.inputs, op.outputs))
        == Some(op)
}

/// The uses of `op`. Their types come from the model that the generators share.
pub(super) fn of(op: &'static Op, parsed: &mut HashMap<String, Rc<Declarations>>) -> Vec<Use> {
    let typed = |Form { fields, instruction, operand, mut returns, around }| {
        let declarations = Rc::clone(parsed.entry(fields).or_insert_with_key(|it| Declarations::of_text(it).into()));
        let labels = vec![Label { types: returns.clone().unwrap_or_default(), is_handler: true }];
        let scope = Scope {
            context: declarations.validator.context(),
            locals: vec![Local { ty: operand, is_set: true }],
            labels,
        };
        // A tail call has the type of the plain call, and its function returns those results.
        let plain = op.name.strip_prefix("return_").map(ops::named);
        let typing = scope.typing(&Instruction { op: plain.unwrap_or(op), ..instruction.clone() }, operand);
        // An instruction that continues or ends a block takes and gives the block's result.
        let Typing { inputs, mut outputs } = typing.unwrap_or(Typing { inputs: vec![operand], outputs: vec![operand] });
        if plain.is_some() {
            returns = Some(std::mem::take(&mut outputs));
        } else if op.class == Class::RefFunc {
            // The precise result type needs typed function references, so the probes in `code.rs` test it.
            outputs = vec![FUNCREF];
        }
        let local = op.immediates.contains(&Immediate::Index(Space::Local)).then_some(operand);
        let mut immediates = Vec::new();
        if local.is_none() {
            instruction.write_immediates(&mut immediates);
        }
        Use { op, declarations, immediates, inputs, outputs, returns, local, around }
    };
    forms(op).into_iter().map(typed).collect()
}
