//! Tells without running a module that it ends soon, and that the specification allows it only one outcome.
//!
//! It ends because no call can lead back to its caller, and each branch back to a loop has a *guard*: code for a
//! condition that is true only a few times. The branch is a `br_if` right after the guard, or stands in the first arm
//! of an `if` right after it, inside the loop. A guard is a [`COUNT`] or a [`FLAG`].

use std::collections::BTreeSet;

use crate::edit::{Kind, Node};
use crate::wasm::context::Context;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::Space;
use crate::wasm::{Feature, ValType};

const MOST_INSTRUCTIONS: u64 = 200_000;
/// It bounds the depth of calls.
const MOST_FUNCTIONS: usize = 32;
const MOST_ROUNDS: i64 = 16;
/// In bytes, and in elements of a table or an array. Any engine can allocate these.
const LARGEST_MEMORY: u64 = 1 << 18;
const MOST_ELEMENTS: u64 = 256;

/// Adds 1 to a local that nothing else writes, and is true while that is below a small bound.
pub(crate) const COUNT: [&str; 6] = ["local.get", "i32.const", "i32.add", "local.tee", "i32.const", "i32.lt_u"];
/// Reads a global that is only ever set to 0, and sets it to 0. It is shorter, for reduced cases.
pub(crate) const FLAG: [&str; 3] = ["global.get", "i32.const", "global.set"];

/// `module` is valid, has no imports and no dead code, and declares what `context` holds.
pub(super) fn is_predictable(module: &Node, context: &Context) -> bool {
    let mut expressions = module.descendants().filter(|node| node.is_expression());
    instantiates(module, context)
        && expressions.all(|expression| is_deterministic(&expression.children))
        && ends_soon(module)
}

fn instantiates(module: &Node, context: &Context) -> bool {
    let memories = context.memories.iter().map(|it| it.minimum.saturating_mul(1 << it.page_size_log2.unwrap_or(16)));
    let tables = context.tables.iter().map(|table| table.minimum);
    let fit = |id, room: Option<u64>| {
        module.entries(id).iter().all(|segment| {
            let Some(offset) = segment.children.iter().find(|part| part.is_expression()) else { return true };
            let length = segment.children.last().map_or(0, |contents| match contents.kind {
                Kind::List => contents.children.len(),
                _ => contents.children.iter().map(|bytes| bytes.encode().len()).sum(),
            });
            let start = Some(&offset.children).filter(|code| code.len() == 2).and_then(|code| integer(&code[0]));
            start.zip(room).is_some_and(|(start, room)| start >= 0 && start as u64 + length as u64 <= room)
        })
    };
    module.children.iter().all(|it| it.section_id() != Some(section::START))
        && context.memories.iter().all(|memory| !memory.shared)
        && memories.clone().fold(0, u64::saturating_add) <= LARGEST_MEMORY
        && tables.clone().all(|size| size <= MOST_ELEMENTS)
        && fit(section::DATA, memories.min())
        && fit(section::ELEMENT, tables.min())
}

fn immediate(instruction: &Node) -> i64 {
    instruction.children.first().map_or(0, |first| first.value)
}

fn integer(instruction: &Node) -> Option<i64> {
    matches!(instruction.op()?.class, Class::Const(ValType::I32 | ValType::I64)).then(|| immediate(instruction))
}

/// Whether the bits of a NaN that it gives are the engine's choice.
pub(super) fn makes_nan(op: &Op) -> bool {
    const ARITHMETIC: [&str; 13] =
        ["add", "sub", "mul", "div", "sqrt", "min", "max", "ceil", "floor", "trunc", "nearest", "demote", "promote"];
    op.name.starts_with('f') && op.name.split(['.', '_']).nth(1).is_some_and(|verb| ARITHMETIC.contains(&verb))
}

/// Whether `code` begins by dropping the float on the stack, or by comparing it.
fn ignores_nan_bits(code: &[Node]) -> bool {
    let is_float = |ty: &ValType| matches!(*ty, ValType::F32 | ValType::F64);
    let compares = |op: &Op| op.inputs.len() == 2 && is_float(&op.inputs[0]) && op.outputs == [ValType::I32];
    match [0, 1].map(|nth| code.get(nth).and_then(Node::op)) {
        [Some(first), Some(second)] if matches!(first.class, Class::Const(_)) => compares(second),
        [first, _] => first.is_some_and(|op| op.class == Class::Drop || compares(op)),
    }
}

fn is_deterministic(code: &[Node]) -> bool {
    code.iter().enumerate().all(|(at, node)| {
        let Some(op) = node.op() else { return false };
        match op.class {
            Class::MemoryGrow | Class::TableGrow => false,
            Class::ArrayNew | Class::ArrayNewDefault | Class::ArrayNewData | Class::ArrayNewElem => {
                code[..at].last().and_then(integer).is_some_and(|length| length as u64 <= MOST_ELEMENTS)
            }
            _ if makes_nan(op) => ignores_nan_bits(&code[at + 1..]),
            _ => !matches!(op.feature, Some(Feature::RelaxedSimd | Feature::Threads)),
        }
    })
}

fn ends_soon(module: &Node) -> bool {
    let functions = module.entries(section::CODE).len();
    if functions > MOST_FUNCTIONS {
        return false;
    }
    // An indirect call can reach only a function that a segment or an initialiser names, or that `ref.func` does.
    let mut referenced = BTreeSet::new();
    for section in module.children.iter().filter(|section| section.section_id() != Some(section::EXPORT)) {
        let is_call = |node: &&Node| node.op().is_some_and(|op| matches!(op.class, Class::Call { .. }));
        let children = section.descendants().filter(|node| !is_call(node)).flat_map(|node| &node.children);
        referenced.extend(children.filter(|it| it.kind == Kind::Index(Space::Function)).map(|it| it.value as usize));
    }
    // A function in a cycle of calls never gets a bound.
    let mut bounds = vec![None; functions];
    while let Some((function, bound)) = (0..functions)
        .filter(|&function| bounds[function].is_none())
        .find_map(|function| Some((function, most_instructions(module, function, &bounds, &referenced)?)))
    {
        bounds[function] = Some(bound);
    }
    bounds.iter().all(Option::is_some)
}

/// Whether `code` begins with instructions of these names.
pub(crate) fn is_shaped(code: &[Node], names: &[&str]) -> bool {
    code.len() >= names.len() && code.iter().zip(names).all(|(node, name)| node.op().is_some_and(|op| op.name == *name))
}

/// The globals that some code sets to anything but a constant zero.
fn raised_globals(module: &Node) -> BTreeSet<i64> {
    let pairs = (0..module.entries(section::CODE).len()).flat_map(|body| module.code(body).windows(2));
    let raises = |pair: &&[Node]| is_shaped(&pair[1..], &["global.set"]) && integer(&pair[0]) != Some(0);
    pairs.filter(raises).map(|pair| immediate(&pair[1])).collect()
}

/// For each instruction, how often it is true in a call, if it is the last of a guard.
fn guards(code: &[Node], params: usize, raised: &BTreeSet<i64>) -> Vec<Option<u64>> {
    let ending_at = |at: usize, names: &[&str]| {
        let window = Some(&code[(at + 1).checked_sub(names.len())?..=at]).filter(|window| is_shaped(window, names))?;
        Some(window.iter().map(immediate).collect::<Vec<_>>())
    };
    let count = |at: usize| match ending_at(at, &COUNT)?[..] {
        [local, 1, _, written, rounds @ 0..=MOST_ROUNDS, _] if local == written && local >= params as i64 => {
            Some((local, rounds as u64))
        }
        _ => None,
    };
    let flag = |at: usize| match ending_at(at, &FLAG)?[..] {
        [global, 0, written] if global == written && !raised.contains(&global) => Some(1),
        _ => None,
    };
    let is_write = |node: &Node| node.op().is_some_and(|op| matches!(op.class, Class::LocalSet | Class::LocalTee));
    let other_writes =
        (0..code.len()).filter(|&at| is_write(&code[at]) && (at + 2 >= code.len() || count(at + 2).is_none()));
    let overwritten: BTreeSet<i64> = other_writes.map(|at| immediate(&code[at])).collect();
    let rounds = |at| count(at).filter(|(local, _)| !overwritten.contains(local)).map(|(_, rounds)| rounds);
    (0..code.len()).map(|at| rounds(at).or_else(|| flag(at))).collect()
}

/// How many instructions a call of `function` may execute, given the `bounds` of those that it calls.
fn most_instructions(
    module: &Node,
    function: usize,
    bounds: &[Option<u64>],
    referenced: &BTreeSet<usize>,
) -> Option<u64> {
    #[derive(PartialEq)]
    enum Open {
        Loop,
        Guarded,
        Other,
    }
    let code = module.code(function);
    let guards = guards(code, module.signature_of_body(function)?.0.len(), &raised_globals(module));
    let rounds = 1 + guards.iter().flatten().sum::<u64>();
    let (mut open, mut total) = (vec![Open::Other], 0);
    for (at, node) in code.iter().enumerate() {
        let (class, is_guarded) = (node.op()?.class, at > 0 && guards[at - 1].is_some());
        let is_jump = !(matches!(class, Class::Delegate | Class::Rethrow) || (class == Class::BrIf && is_guarded));
        for label in node.descendants().filter(|leaf| is_jump && leaf.kind == Kind::Index(Space::Label)) {
            let left = &open[open.len().checked_sub(label.value as usize + 1)?..];
            (left[0] != Open::Loop || left.contains(&Open::Guarded)).then_some(())?;
        }
        let callee = match class {
            Class::Call { .. } => bounds[immediate(node) as usize]?,
            Class::CallIndirect { .. } | Class::CallRef { .. } => {
                referenced.iter().try_fold(0, |most, &callee| Some(bounds[callee]?.max(most)))?
            }
            _ => 0,
        };
        total += (1 + callee) * if open.contains(&Open::Loop) { rounds } else { 1 };
        match class {
            Class::Loop => open.push(Open::Loop),
            Class::If if is_guarded => open.push(Open::Guarded),
            _ if class.opens_block() => open.push(Open::Other),
            _ if class.divides_block() => *open.last_mut()? = Open::Other,
            _ if class.closes_block() => drop(open.pop()),
            _ => {}
        }
    }
    (total <= MOST_INSTRUCTIONS).then_some(total)
}
