//! A runnable module with every value that it computes, and the edits that those values allow.
//!
//! An edit need not preserve the module's result, since the interpreter works out the right result for the new module.

mod control;
mod known_values;
mod roles;
mod signatures;
mod statements;

use std::collections::HashMap;
use std::ops::Range;

pub(crate) use self::roles::{lacks_quiet_bit, may_be_brought_in, only_carries, weight};
pub(crate) use self::statements::{statement_numbers, without_statements};
use super::{Bodies, Node, code, parse};
use crate::interpret::{Bounds, Event, RUN, Stop, Store};
use crate::wasm::module::section;
use crate::wasm::ops;
use crate::wasm::types::Space;
use crate::wasm::{Features, ValType, Validator};

/// A larger module would take too long to edit at each of its instructions.
const LARGEST: usize = 64 << 10;

pub(crate) struct Execution {
    module: Node,
    /// The body of `run`.
    entry: usize,
    events: Vec<Event>,
    /// Maps each executed instruction, as a body and a position, to the index of its last event.
    last_event: HashMap<(usize, usize), usize>,
    /// The signature of each instruction of each body.
    types: Vec<Vec<Signature>>,
    addresses: Vec<ValType>,
}

/// The types that one instruction takes and gives.
struct Signature {
    /// The number of operands on the current block's stack before the instruction.
    height: usize,
    operands: Vec<ValType>,
    results: Vec<ValType>,
}

fn plain(name: &str) -> Node {
    code::instruction(ops::named(name))
}

fn with_value(name: &str, value: i64) -> Node {
    let mut node = plain(name);
    node.children[0].value = value;
    node
}

impl Execution {
    /// Executes the module and records its values. Returns `None` unless the module is valid, is at most [`LARGEST`]
    /// bytes, has no imports, and exports a `run` whose outcome the interpreter can determine.
    pub fn of(bytes: &[u8]) -> Option<Execution> {
        let (mut validator, mut store) = (Validator::new(Features::ALL), Store::new(Bounds::PORTABLE));
        let ty = validator.validate(bytes).ok().filter(|_| bytes.len() <= LARGEST)?;
        let export = ty.exports().position(|export| export.name == RUN)?;
        let export = Some(&validator.context().exports[export]).filter(|export| export.space == Space::Function)?;
        store.trace = Some(Vec::new());
        if let Err(Stop::Undecided(_)) = store.run(bytes) {
            return None;
        }
        let (module, events) = (parse(bytes, Bodies::Parsed), store.trace?);
        let of_body = |body| {
            let mut stack = Vec::new();
            let steps = validator.steps(bytes, body).into_iter().map(|step| {
                let operands = stack.split_off(stack.len().saturating_sub(step.popped));
                stack.extend(&step.pushed);
                Signature { height: step.available, operands, results: step.pushed }
            });
            steps.collect()
        };
        Some(Execution {
            entry: export.index as usize,
            last_event: events.iter().enumerate().map(|(nth, event)| ((event.body, event.at), nth)).collect(),
            types: (0..module.entries(section::CODE).len()).map(of_body).collect(),
            addresses: validator.context().memories.iter().map(|memory| memory.address).collect(),
            module,
            events,
        })
    }

    /// Returns the body and position of every instruction. A block comes before the instructions inside it.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.types.iter().enumerate().rev().flat_map(|(body, code)| (0..code.len()).map(move |at| (body, at)))
    }

    fn event_at(&self, body: usize, at: usize) -> Option<&Event> {
        self.last_event.get(&(body, at)).map(|&nth| &self.events[nth])
    }

    fn edited(&self, edit: impl FnOnce(&mut Node) -> Option<()>) -> Option<Vec<u8>> {
        let mut module = self.module.clone();
        edit(&mut module).map(|()| module.encode())
    }

    fn spliced(&self, body: usize, range: Range<usize>, new: Vec<Node>) -> Option<Vec<u8>> {
        self.edited(|module| module.code_mut(body).map(|code| drop(code.splice(range, new))))
    }
}
