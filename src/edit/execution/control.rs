//! Rewrites branches, loops and calls with simpler instructions, so that modules that show the same control-flow bug
//! reduce to the same module.

use std::ops::Range;

use super::{Execution, plain, with_value};
use crate::edit::{EMPTY_BLOCK, Kind, Node, Place, code};
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::Space;

/// The limit on the instructions of a loop to unroll, on the operands to drop, and on the locals of a function to
/// inline.
const LONGEST: usize = 48;

impl Execution {
    /// Returns candidate modules, each of which replaces the instruction at `at` by simpler code for something it may
    /// do.
    pub fn with_plainer_control(&self, body: usize, at: usize) -> Vec<Vec<u8>> {
        let code = self.module.code(body);
        let (node, Some(op)) = (&code[at], code[at].op()) else { return Vec::new() };
        let labels = node.descendants().filter(|leaf| leaf.kind == Kind::Index(Space::Label));
        let block = || Node { children: node.children[..1].to_vec(), ..plain("block") };
        let replacements: Vec<Vec<Node>> = match op.class {
            Class::BrIf | Class::BrTable => {
                labels.map(|label| vec![plain("drop"), with_value("br", label.value)]).collect()
            }
            Class::Loop | Class::TryTable => vec![vec![block()]],
            Class::Call { tail: true } => vec![vec![with_value("call", node.children[0].value), plain("return")]],
            Class::CallIndirect { tail } | Class::CallRef { tail } => {
                let entered = self.last_event.get(&(body, at)).and_then(|nth| self.events.get(nth + 1));
                let callee = entered.map_or(0, |event| event.body as i64);
                vec![vec![plain("drop"), with_value(if tail { "return_call" } else { "call" }, callee)]]
            }
            Class::Return => vec![vec![with_value("br", depths(code)[at])]],
            Class::SelectTyped => vec![vec![plain("select")]],
            _ => Vec::new(),
        };
        let mut modules: Vec<_> = replacements.into_iter().map(|new| self.spliced(body, at..at + 1, new)).collect();
        match op.class {
            Class::Br => modules.extend(self.falling_through(body, at)),
            Class::Loop => modules.push(self.edited(|module| unroll(module, body, at))),
            Class::Call { tail: false } => modules.push(self.edited(|module| inline(module, body, at))),
            Class::If => {
                let ends = code::statement_ends(code);
                let alone = |arm: Range<usize>| [&[plain("drop"), block()], &code[arm], &[code::end()]].concat();
                modules.extend(
                    code::arms(code, &ends, at).into_iter().map(|arm| self.spliced(body, at..ends[at], alone(arm))),
                );
            }
            _ => {}
        }
        if op.class.opens_block() || matches!(op.class, Class::Call { .. }) {
            modules.extend(self.with_shorter_type(body, at).unwrap_or_default());
        }
        modules.into_iter().flatten().collect()
    }

    /// Returns candidate modules without the `br` at `at`. The operands that the branch discarded are dropped
    /// explicitly, before the code that computes the operands that it carried.
    fn falling_through(&self, body: usize, at: usize) -> impl Iterator<Item = Option<Vec<u8>>> {
        (1..=self.types[body][at].height.min(LONGEST)).map(move |left| {
            let start = self.last_at_height((body, at), left)?;
            self.spliced(body, start..at + 1, [&vec![plain("drop"); left], &self.module.code(body)[start..at]].concat())
        })
    }
}

/// How many blocks are open at each instruction.
pub(super) fn depths(code: &[Node]) -> Vec<i64> {
    let change = |op: &Op| i64::from(op.class.opens_block()) - i64::from(op.class.closes_block());
    code.iter().scan(0, |depth, node| Some(std::mem::replace(depth, *depth + node.op().map_or(0, change)))).collect()
}

/// Replaces the loop at `at`, which must hold no other loop, by two blocks. They behave the same if the loop runs
/// twice. The backward branch becomes a branch out of the first block, so that a bug in all branches is not blamed on
/// loops.
fn unroll(module: &mut Node, body: usize, at: usize) -> Option<()> {
    let code = module.code(body).to_vec();
    let end = code::statement_ends(&code)[at];
    let inner = &code[at + 1..end - 1];
    (inner.len() <= LONGEST && inner.iter().filter_map(Node::op).all(|op| op.class != Class::Loop)).then_some(())?;
    let (params, _) = module.block_signature(&code[at])?;
    let mut new = vec![Node { children: vec![block_type(module, params.clone(), params)], ..plain("block") }];
    new.extend(inner.iter().cloned().chain([code::unreachable(), code::end()]));
    new.push(Node { children: code[at].children.clone(), ..plain("block") });
    new.extend(inner.iter().zip(depths(inner)).map(|(node, depth)| {
        match node.descendants().any(|leaf| leaf.kind == Kind::Index(Space::Label) && leaf.value == depth) {
            true if node.op().is_some_and(|op| op.class == Class::BrIf) => plain("drop"),
            true => code::unreachable(),
            false => node.clone(),
        }
    }));
    module.code_mut(body)?.splice(at..end - 1, new);
    Some(())
}

/// Replaces the call at `at` by the body of the function that it calls.
fn inline(module: &mut Node, body: usize, at: usize) -> Option<()> {
    let callee = module.code(body)[at].children[0].value as usize;
    let (params, results) =
        module.signature_of_body(callee).map(|(params, results)| (params.to_vec(), results.to_vec()))?;
    let runs = &module.entries(section::CODE)[callee].children[0].children;
    let declared = runs.iter().flat_map(|run| std::iter::repeat_n(&run.children[1], run.children[0].value as usize));
    let types: Vec<Node> = params.iter().chain(declared).take(LONGEST + 1).cloned().collect();
    (callee != body && types.len() <= LONGEST).then_some(())?;
    let locals: Vec<i64> =
        types.into_iter().map(|ty| module.add_local(body, ty).map(i64::from)).collect::<Option<_>>()?;
    let mut new: Vec<Node> = locals[..params.len()].iter().rev().map(|&local| with_value("local.set", local)).collect();
    new.push(Node { children: vec![block_type(module, Vec::new(), results)], ..plain("block") });
    for (node, depth) in module.code(callee).iter().zip(depths(module.code(callee))) {
        let mut node = if node.op()?.class == Class::Return { with_value("br", depth) } else { node.clone() };
        for leaf in node.children.iter_mut().filter(|leaf| leaf.kind == Kind::Index(Space::Local)) {
            leaf.value = *locals.get(leaf.value as usize)?;
        }
        new.push(node);
    }
    module.code_mut(body)?.splice(at..=at, new);
    Some(())
}

pub(super) fn block_type(module: &mut Node, params: Vec<Node>, results: Vec<Node>) -> Node {
    let (prefix, value) = match (&params[..], &results[..]) {
        ([], []) => (None, EMPTY_BLOCK),
        ([], [Node { kind: Kind::Type { prefix, .. }, value, .. }]) => (*prefix, *value),
        _ => {
            let index = module.definitions(Space::Type).count() as i64;
            module.entries_mut(section::TYPE).push(Node::function_type(params, results));
            (None, index)
        }
    };
    Node::leaf(Kind::Type { place: Place::Block, prefix }, value)
}
