//! Edits of a flat sequence of instructions.

use std::ops::Range;

use super::parse::Parser;
use super::{Bodies, Kind, Node, Number, Part, Region};
use crate::wasm::ops::{Class, Immediate, Op, op};
use crate::wasm::types::Space;

/// Returns the instruction `op` with the simplest immediates.
pub(crate) fn instruction(op: &'static Op) -> Node {
    let simplest = |&immediate: &Immediate| {
        Parser::new(immediate.simplest(), Bodies::Parsed, None).immediate(op, immediate).expect("it is well-formed")
    };
    Node::parent(Kind::Instruction(op), op.immediates.iter().map(simplest).collect())
}

pub(crate) fn unreachable() -> Node {
    instruction(op!("unreachable"))
}

pub(crate) fn end() -> Node {
    instruction(op!("end"))
}

pub(super) fn local_run(count: usize, ty: Node) -> Node {
    Node::parent(Kind::Group(Part::Tuple), vec![Node::leaf(Kind::Unsigned(Number::Count), count as i64), ty])
}

/// Declares locals of these types. Consecutive locals of one type share an entry, as they do when compiled from text.
pub(crate) fn locals(types: impl Iterator<Item = Node>) -> Node {
    let types: Vec<Node> = types.collect();
    let run = |run: &[Node]| local_run(run.len(), run[0].clone());
    Node::list(types.chunk_by(Node::eq).map(run).collect())
}

/// A body that is valid for a function of any type.
pub(crate) fn stub_body() -> Node {
    let code = Node::parent(Kind::Group(Part::Expression), vec![unreachable(), end()]);
    Node::parent(Kind::Sized(Region::Body), vec![Node::list(Vec::new()), code])
}

fn has_class(node: &Node, test: fn(Class) -> bool) -> bool {
    node.op().is_some_and(|op| test(op.class))
}

/// Returns, for each instruction, the index just past the statement that it begins. A statement is one instruction, or
/// a whole block.
pub(crate) fn statement_ends(code: &[Node]) -> Vec<usize> {
    let mut ends: Vec<usize> = (1..=code.len()).collect();
    let mut open = Vec::new();
    for (position, node) in code.iter().enumerate() {
        if has_class(node, Class::opens_block) {
            open.push(position);
        } else if has_class(node, Class::closes_block)
            && let Some(opener) = open.pop()
        {
            ends[opener] = position + 1;
        }
    }
    ends
}

/// Returns the boundaries of the statements from `start` to the end of the enclosing arm. An arm is a block's body, or
/// one part of it, such as the code after `else`.
pub(crate) fn statements(code: &[Node], ends: &[usize], start: usize) -> Vec<usize> {
    let begins_statement = |at: usize| {
        code.get(at).is_some_and(|node| !has_class(node, |class| class.divides_block() || class.closes_block()))
    };
    std::iter::successors(Some(start), |&at| begins_statement(at).then(|| ends[at])).collect()
}

/// The contents of each arm of the block that opens at `start`.
pub(crate) fn arms(code: &[Node], ends: &[usize], start: usize) -> Vec<Range<usize>> {
    let arm = |first: usize| Some(first..*statements(code, ends, first).last()?);
    let next = |before: &Range<usize>| {
        code.get(before.end).filter(|node| has_class(node, Class::divides_block)).and_then(|_| arm(before.end + 1))
    };
    std::iter::successors(arm(start + 1), next).collect()
}

/// Calls `visit` for each label that branches out of `arm`, with the number of blocks inside `arm` that are open there.
pub(crate) fn outward_labels(arm: &mut [Node], mut visit: impl FnMut(&mut i64, i64)) {
    let mut depth = 0;
    for node in arm {
        // The labels of a `delegate` and of a `try_table` count from outside their blocks.
        depth -= i64::from(has_class(node, Class::closes_block));
        node.visit_mut(&mut |leaf| {
            if leaf.kind == Kind::Index(Space::Label) && leaf.value >= depth {
                visit(&mut leaf.value, depth);
            }
        });
        depth += i64::from(has_class(node, Class::opens_block));
    }
}

/// Returns `arm` as the code of a function: every branch out of the arm now goes to the function's label.
pub(crate) fn detached(arm: &[Node]) -> Vec<Node> {
    let mut detached = arm.to_vec();
    outward_labels(&mut detached, |label, depth| *label = depth);
    detached
}

/// Replaces chosen blocks by their contents, in code that is fed to it one instruction at a time. A branch to a removed
/// block goes to the next enclosing block instead.
#[derive(Default)]
pub(crate) struct Unwrapper {
    /// For each open block, the number of unwrapped blocks among it and the blocks around it.
    removed: Vec<u32>,
}

impl Unwrapper {
    /// Returns whether `node` is kept, and renumbers its labels. If `node` opens a block, `is_doomed` says whether to
    /// unwrap that block.
    pub fn keeps(&mut self, node: &mut Node, is_doomed: bool) -> bool {
        let outside = |removed: &[u32], blocks: usize| removed.iter().rev().nth(blocks).copied().unwrap_or(0);
        let is_in_doomed = outside(&self.removed, 0) > outside(&self.removed, 1);
        if has_class(node, Class::closes_block) {
            self.removed.pop();
        } else if node.kind == Kind::Sized(Region::Body) {
            self.removed.clear();
        }
        let total = outside(&self.removed, 0);
        node.own_nodes(&mut |leaf| {
            if leaf.kind == Kind::Index(Space::Label) {
                leaf.value = leaf.value.wrapping_sub((total - outside(&self.removed, leaf.value as usize)).into());
            }
        });
        if has_class(node, Class::opens_block) {
            self.removed.push(total + u32::from(is_doomed));
            return !is_doomed;
        }
        !(is_in_doomed && has_class(node, Class::is_structural))
    }
}
