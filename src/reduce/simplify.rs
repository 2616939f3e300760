//! Passes that replace a number, a type or an instruction with a simpler one, in a small module.

use super::shape::{exceptional, shape_of};
use super::tree::Shrinker;
use crate::edit::{EMPTY_BLOCK, Flag, Kind, NULLABLE, Node, Place, SPACES, code, type_code};
use crate::wasm::ops::{self, Class, op};
use crate::wasm::types::{Heap, ValType};

const SIMPLE_TYPES: [ValType; 8] = [
    ValType::I32,
    ValType::I64,
    ValType::F32,
    ValType::F64,
    Heap::FUNC.nullable(),
    Heap::EXTERN.nullable(),
    Heap::ANY.nullable(),
    Heap::FUNC.non_null(),
];

/// Makes all that refers to one definition refer to another, so that the first can go.
pub(super) fn merge_definitions(shrinker: &mut Shrinker<'_, '_>) {
    const NEIGHBOURS: i64 = 8;
    for space in SPACES {
        let count = shrinker.module.definitions(space).count() as i64;
        for from in exceptional(shrinker.module.definitions(space).map(shape_of)).into_iter().rev().map(|at| at as i64)
        {
            (0..count.min(NEIGHBOURS)).filter(|&to| to != from).any(|to| {
                shrinker.attempt(|module| {
                    module.visit_mut(&mut |node| {
                        if node.space() == Some(space) && node.value == from {
                            node.value = to;
                        }
                    });
                    module.remove_definitions(space, |index| index == from)
                })
            });
        }
    }
}

pub(super) fn lower_numbers(shrinker: &mut Shrinker<'_, '_>) {
    shrinker.replace_each(
        |node| node.padding > 0,
        |node| [0, 1, node.padding - 1].map(|padding| Node { padding, ..node.clone() }).into(),
    );
    let is_number = |node: &Node| match node.kind {
        Kind::Byte(flag) => flag != Flag::Form,
        Kind::Type { .. } => node.value >= 0,
        Kind::Index(_) | Kind::Unsigned(_) | Kind::Signed | Kind::List | Kind::Sized(_) => true,
        Kind::Raw(_) | Kind::Instruction(_) | Kind::Group(_) => false,
    };
    shrinker.replace_each(|node| is_number(node) && node.value != 0, |node| vec![Node { value: 0, ..node.clone() }]);
    shrinker.for_each(is_number, |shrinker, nth, node| {
        let set = |module: &mut Node, value| module.find_mut(nth, &is_number).map(|node| node.value = value as i64);
        let Some(top_bit) = (node.value as u64).checked_ilog2().map(|log2| 1 << log2) else { return };
        // Bounds are often powers of two, and flags matter one at a time.
        let value = node.value as u64;
        let mut guesses = [1, 2, value / 2, top_bit, value & (value - 1)].into_iter().filter(|&guess| guess < value);
        let value = guesses.find(|&guess| shrinker.attempt_lower(|module| set(module, guess))).unwrap_or(value);
        shrinker.bisect(value, set);
    });
    shrinker.replace_each(
        |node| matches!(node.kind, Kind::Raw(_)),
        |node| vec![Node::raw(&[]), Node::raw(&vec![0; node.encode().len()])],
    );
}

fn is_type(node: &Node) -> bool {
    matches!(node.kind, Kind::Type { .. })
}

/// The type that a type node or a constant stands for, as far as [`exchange`] needs it: its prefix and value.
fn spelling(node: &Node) -> Option<(Option<u8>, i64)> {
    match node.kind {
        Kind::Type { place: Place::Block, prefix: None } if node.value >= 0 || node.value == EMPTY_BLOCK => None,
        Kind::Type { place: Place::Heap, .. } if node.value >= 0 => Some((Some(NULLABLE), node.value)),
        Kind::Type { prefix, .. } => Some((prefix, node.value)),
        Kind::Instruction(op) => {
            if let Class::Const(ty) = op.class {
                Some((None, type_code(ty.code()?)))
            } else {
                None
            }
        }
        _ => None,
    }
}

/// Exchanges two types all over a module, the constants of those types included.
fn exchange(module: &mut Node, one: (Option<u8>, i64), other: (Option<u8>, i64)) {
    let constant = |value: i64| {
        ops::ALL.iter().find(|op| matches!(op.class, Class::Const(ty) if ty.code().map(type_code) == Some(value)))
    };
    module.visit_mut(&mut |node| {
        let Some((prefix, value)) = spelling(node)
            .and_then(|own| [(one, other), (other, one)].into_iter().find(|pair| pair.0 == own))
            .map(|pair| pair.1)
        else {
            return;
        };
        match node.kind {
            Kind::Type { place, .. } => {
                *node = Node::leaf(Kind::Type { place, prefix: prefix.filter(|_| place != Place::Heap) }, value)
            }
            _ => constant(value).into_iter().for_each(|op| *node = code::instruction(op)),
        }
    });
}

pub(super) fn replace_types(shrinker: &mut Shrinker<'_, '_>) {
    let simple: Vec<_> = SIMPLE_TYPES.iter().filter_map(|&ty| spelling(&Node::of_type(Place::Value, ty)?)).collect();
    shrinker.for_each(
        |node| spelling(node).is_some(),
        |shrinker, _, node| {
            simple
                .iter()
                .any(|&other| shrinker.attempt(|module| spelling(node).map(|one| exchange(module, one, other))));
        },
    );
    // A defined type gives way to an abstract one, and keeps its nullability.
    shrinker.for_each(
        |node| node.heap().is_some_and(|heap| heap.index().is_some()),
        |shrinker, _, defined| {
            [Heap::FUNC, Heap::ANY, Heap::EQ, Heap::STRUCT, Heap::ARRAY, Heap::NONE, Heap::NOFUNC].iter().any(|heap| {
                shrinker.attempt(|module| {
                    let value = type_code(heap.code()?);
                    module.visit_mut(&mut |node| {
                        node.value = if node.heap() == defined.heap() { value } else { node.value }
                    });
                    module.remove_unreferenced_types()
                })
            });
        },
    );
    shrinker.replace_each(is_type, |node| {
        let Kind::Type { place, .. } = node.kind else { return Vec::new() };
        let inexact = node.children.iter().map(|index| Node::leaf(node.kind.clone(), index.value));
        let bare = |value| Node::leaf(Kind::Type { place, prefix: None }, value);
        let simple = SIMPLE_TYPES.iter().filter_map(|&ty| Node::of_type(place, ty));
        [bare(EMPTY_BLOCK)]
            .into_iter()
            .filter(|_| place == Place::Block)
            .chain(simple)
            .chain([bare(node.value)])
            .chain(inexact)
            .collect()
    });
}

pub(super) fn replace_instructions(shrinker: &mut Shrinker<'_, '_>) {
    let simplest =
        ["unreachable", "nop", "drop", "return", "i32.eqz", "i64.eqz", "i32.const", "i64.const", "ref.null", "block"];
    shrinker.replace_each(
        |node| node.op().is_some_and(|op| op.class != Class::End),
        |node| {
            let Some(op) = node.op() else { return Vec::new() };
            // One of each typing is enough, the first.
            let mut typings = std::collections::HashSet::new();
            let earlier = ops::KNOWN[..usize::from(op.id)].iter().filter(|other| other.immediates == op.immediates);
            let siblings = earlier.filter(|other| typings.insert((other.class, other.inputs, other.outputs)));
            let siblings = siblings.map(|sibling| Node { kind: Kind::Instruction(sibling), ..node.clone() });
            let block = op.class.opens_block().then(|| Node {
                children: node.children.iter().take(1).cloned().collect(),
                ..code::instruction(op!("block"))
            });
            simplest.into_iter().map(|name| code::instruction(ops::named(name))).chain(block).chain(siblings).collect()
        },
    );
}
