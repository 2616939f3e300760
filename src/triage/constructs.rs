//! What a module has that could set off a fault, and the module without it.

use std::collections::BTreeSet;

use super::cause::{Construct, Place};
use super::scope::{Scope, Site};
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, NULLABLE, Node, Number, code};
use crate::reduce::is_scaffolding;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::Space;

/// The kind of field that this is, if it is longer than it needs to be.
pub(super) fn long_form(node: &Node) -> Option<&'static str> {
    Some(match node.kind {
        Kind::Type { prefix: Some(NULLABLE), .. } if node.value < 0 => "nullable-reference",
        _ if node.padding == 0 => return None,
        Kind::Unsigned(Number::Size) => "limits",
        Kind::Unsigned(Number::Alignment | Number::Offset) => "memarg",
        Kind::Index(Space::Memory) => "memory-index",
        Kind::Index(Space::Table) => "table-index",
        Kind::Index(_) => "index",
        Kind::Instruction(_) => "opcode",
        Kind::Type { .. } => "type-index",
        Kind::Signed => "constant",
        Kind::Sized(_) => "size",
        Kind::List => "count",
        Kind::Unsigned(_) | Kind::Byte(_) | Kind::Raw(_) | Kind::Group(_) => "number",
    })
}

/// The name of the abstract heap type that this is or refers to.
pub(super) fn type_name(node: &Node) -> Option<String> {
    node.heap().filter(|heap| heap.index().is_none()).map(|heap| heap.to_string())
}

/// Those that are more than scaffolding. A constant expression must get its value from somewhere.
pub(super) fn instructions(module: &Node) -> BTreeSet<Site> {
    let mut sites = BTreeSet::new();
    for section in &module.children {
        let is_operand = |op: &Op| {
            section.section_id() != Some(section::CODE) && matches!(op.class, Class::GlobalGet | Class::RefFunc)
        };
        let ops = section.descendants().filter_map(Node::op);
        sites.extend(ops.filter(|op| !is_scaffolding(op) && !is_operand(op)).map(Site::of_op));
    }
    sites
}

/// The sections of a module. Those that any function needs count only if there are no others.
pub(super) fn sections(module: &Node) -> BTreeSet<Construct> {
    let ids: Vec<u8> = module.children.iter().filter_map(Node::section_id).collect();
    let is_significant = |id: &u8| ![section::TYPE, section::FUNCTION, section::CODE].contains(id);
    let any_is_significant = ids.iter().any(is_significant);
    let ids = ids.iter().filter(|id| is_significant(id) || !any_is_significant);
    ids.map(|&id| Construct::Section(section::NAMES.get(usize::from(id)).unwrap_or(&"unknown"))).collect()
}

impl Construct {
    /// Whether it is one of the instructions with which a reduction makes a value.
    pub fn is_plain_value(&self) -> bool {
        let Construct::Instruction(Scope::Family(family)) = self else { return false };
        ["i32.const", "local.get"].contains(family)
    }

    pub fn is_in(&self, module: &Node) -> bool {
        match self {
            Construct::Section(_) => sections(module).contains(self),
            _ => module.descendants().any(|node| self.is(node)),
        }
    }

    fn is(&self, node: &Node) -> bool {
        match self {
            Construct::LongForm(scope) => long_form(node).is_some_and(|kind| scope.contains(Site::alone(kind))),
            Construct::Instruction(scope) => node.op().is_some_and(|op| scope.contains(Site::of_op(op))),
            Construct::Type(name) => type_name(node).as_ref() == Some(name),
            Construct::Leftovers => node.op().is_some_and(|op| op.class.terminates()),
            Construct::Fault(_) | Construct::Section(_) => false,
        }
    }
}

/// The case without these long forms and instructions, or if they matter only there, without its dead code. A valid
/// module stays valid.
pub(super) fn without(case: &Case, constructs: &BTreeSet<Construct>, place: Place) -> Case {
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    let is_named = |node: &Node| constructs.iter().any(|construct| construct.is(node));
    if let Some(Construct::LongForm(_)) = constructs.first() {
        module.visit_mut(&mut |node| {
            if is_named(node) {
                shorten(node);
            }
        });
        return case.with_bytes(module.encode());
    }
    for body in 0..module.entries(section::CODE).len() {
        let Some(code) = module.code_mut(body) else { continue };
        let (ends, mut kept, mut at) = (code::statement_ends(code), Vec::with_capacity(code.len()), 0);
        while let Some(node) = code.get(at) {
            let class = node.op().map(|op| op.class);
            let is_doomed = match class {
                _ if place == Place::Dead => false,
                Some(class) if class.opens_block() => {
                    is_named(node)
                        || code::arms(code, &ends, at).iter().any(|arm| code.get(arm.end).is_some_and(is_named))
                }
                Some(class) => !class.is_structural() && is_named(node),
                None => false,
            };
            kept.push(if is_doomed { code::unreachable() } else { node.clone() });
            at = match class {
                _ if is_doomed => ends[at],
                Some(class) if place == Place::Dead && class.terminates() => {
                    code::statements(code, &ends, at + 1).pop().unwrap_or(at + 1)
                }
                _ => at + 1,
            };
        }
        *code = kept;
    }
    case.with_bytes(module.encode())
}

pub(super) fn shorten(node: &mut Node) {
    node.padding = 0;
    if let (Kind::Type { prefix, .. }, ..0) = (&mut node.kind, node.value) {
        prefix.take_if(|prefix| *prefix == NULLABLE);
    }
}

impl Construct {
    pub fn family(site: Site) -> Construct {
        Construct::Instruction(Scope::Family(site.family))
    }
}
