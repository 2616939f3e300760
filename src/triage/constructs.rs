//! What a module has that could set off a fault, and the module without it.

use std::collections::BTreeSet;

use super::cause::{Construct, Place};
use super::scope::{Scope, Site};
use crate::case::Case;
use crate::edit::size::Dimension;
use crate::edit::{self, Bodies, Kind, NULLABLE, Node, Number, Part, Region, code};
use crate::reduce::is_scaffolding;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op, OpSet};
use crate::wasm::types::Space;

/// The kind of field that this is, if it is longer than it needs to be.
pub(super) fn long_form(node: &Node) -> Option<Site> {
    let kin = |topic, name| Site { topic, ..Site::alone(name) };
    Some(match node.kind {
        Kind::Type { prefix: Some(NULLABLE), .. } if node.value < 0 => Site::alone("nullable-reference"),
        _ if node.padding == 0 => return None,
        Kind::Unsigned(Number::Size) => Site::alone("limits"),
        Kind::Unsigned(Number::Alignment) => kin("memarg", "alignment"),
        Kind::Unsigned(Number::Offset) => kin("memarg", "offset"),
        // These two were once a zero byte, and so have code of their own.
        Kind::Index(Space::Memory | Space::Table) => Site::alone(Dimension::of_index(node)?.name()),
        Kind::Index(_) => kin("index", Dimension::of_index(node)?.name()),
        Kind::Instruction(_) => Site::alone("opcode"),
        Kind::Type { .. } => kin("signed-index", Dimension::of_index(node).map_or("type-code", Dimension::name)),
        Kind::Signed => Site::alone("constant"),
        Kind::Sized(Region::Section(_)) => kin("size", "section-size"),
        Kind::Sized(Region::Body) => kin("size", "body-size"),
        Kind::Sized(Region::Name) => kin("size", "name-length"),
        Kind::Sized(Region::Data) => kin("size", "data-length"),
        Kind::List => Site::alone("count"),
        Kind::Unsigned(_) | Kind::Byte(_) | Kind::Raw(_) | Kind::Group(_) => Site::alone("number"),
    })
}

pub(super) fn has_long_form(module: &[u8]) -> bool {
    let mut has_one = false;
    edit::scan(module, edit::Scope::All, &|| false, &mut |item, _| {
        item.own_nodes(&mut |node| has_one |= long_form(node).is_some());
    });
    has_one
}

/// What this node is, if the module means the same without it.
pub(super) fn needless(node: &Node) -> Option<Construct> {
    let is_empty = |list: &Node| list.kind == Kind::List && list.value == 0 && list.children.is_empty();
    Some(match (&node.kind, &node.children[..]) {
        (Kind::Sized(Region::Section(section::CUSTOM)), [name, ..]) if name.kind == Kind::Sized(Region::Name) => {
            // A tool may go by the first word of a name.
            let has_name = |text: &str| name.children == [Node::raw(text.as_bytes())];
            let is_it = |known: &&str| {
                has_name(known) || known.split_once('.').is_some_and(|(word, _)| !word.is_empty() && has_name(word))
            };
            Construct::Custom(edit::CUSTOM_NAMES.into_iter().find(is_it).unwrap_or_default())
        }
        (Kind::Sized(Region::Section(_)), [entries]) if is_empty(entries) => Construct::Empty("section"),
        (Kind::Group(Part::RecGroup), [_, types]) if is_empty(types) => Construct::Empty("recursive-group"),
        (Kind::Group(Part::Tuple), [Node { kind: Kind::Unsigned(Number::Count), value: 0, .. }, _]) => {
            Construct::Empty("run-of-locals")
        }
        _ => return None,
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

pub(super) fn instructions_among(ops: &OpSet) -> BTreeSet<Site> {
    ops.iter().filter(|op| !is_scaffolding(op)).map(Site::of_op).collect()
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

    /// Whether it is a way to write a module, which leaves its meaning as it is.
    pub fn is_encoding(&self) -> bool {
        matches!(self, Construct::LongForm(_) | Construct::Custom(_) | Construct::Empty(_))
    }

    /// Whether one fault in it gets a message for each place and each kind of damage.
    pub fn has_many_wordings(&self) -> bool {
        matches!(self, Construct::LongForm(Scope::Any | Scope::Topic(_)))
            || matches!(self, Construct::Custom(name) if !name.is_empty())
    }

    pub fn is_in(&self, module: &Node) -> bool {
        match self {
            Construct::Section(_) => sections(module).contains(self),
            _ => module.descendants().any(|node| self.is(node)),
        }
    }

    fn is(&self, node: &Node) -> bool {
        match self {
            Construct::LongForm(scope) => long_form(node).is_some_and(|kind| scope.contains(kind)),
            Construct::Custom(_) | Construct::Empty(_) => needless(node).as_ref() == Some(self),
            Construct::Instruction(scope) => node.op().is_some_and(|op| scope.contains(Site::of_op(op))),
            Construct::Type(name) => type_name(node).as_ref() == Some(name),
            Construct::Leftovers => node.op().is_some_and(|op| op.class.terminates()),
            Construct::Fault(_) | Construct::Section(_) => false,
        }
    }
}

/// The case without these encodings and instructions, or if they matter only there, without its dead code. A valid
/// module stays valid.
pub(super) fn without(case: &Case, constructs: &BTreeSet<Construct>, place: Place) -> Case {
    let mut module = edit::parse(&case.bytes, Bodies::Parsed);
    let is_named = |node: &Node| constructs.iter().any(|construct| construct.is(node));
    if constructs.iter().any(Construct::is_encoding) {
        module.visit_mut(&mut |node| {
            node.children.retain(|child| needless(child).is_none_or(|it| !constructs.contains(&it)));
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
