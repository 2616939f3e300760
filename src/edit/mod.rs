//! An editable view of a module that may be invalid or malformed. Mutation and reduction share it.
//!
//! A module is a tree of [`Node`]s that mirrors the binary grammar. Sizes and counts are worked out on encoding.
//! Padded integers keep their padding and whatever does not decode stays as raw bytes, so that any input encodes
//! back to the very same bytes. A tree takes up to 100 times the bytes, so a large module goes through [`scan`] and
//! [`rewrite`].

pub(crate) mod code;
mod encode;
pub(crate) mod execution;
mod features;
pub(crate) mod host;
mod mend;
mod module;
mod parse;
mod remove;
pub(crate) mod size;
pub(crate) mod stand_ins;
mod stream;

use std::sync::Arc;

pub(crate) use encode::{
    signed_length, sized, unsigned_length, with_unsigned, write_heap, write_opcode, write_signed, write_type,
    write_unsigned,
};
pub(crate) use features::{names_heap_type, used_features};
pub(crate) use mend::without_fault;
pub(crate) use module::section_of;
pub(crate) use parse::{Bodies, parse};
pub(crate) use remove::{Removal, SPACES};
pub(crate) use stream::{Scope, rewrite, scan};

use crate::wasm::module::section;
use crate::wasm::ops::Op;
use crate::wasm::types::{Heap, Space, ValType};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub kind: Kind,
    /// The value of a leaf. For a list or a sized region, the declared count or size minus the actual one.
    pub value: i64,
    /// How many more bytes the node's LEB128 integer has than its shortest encoding.
    pub padding: u8,
    pub children: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) enum Kind {
    Raw(Arc<[u8]>),
    Byte(Flag),
    Index(Space),
    Unsigned(Number),
    Signed,
    /// A type, encoded as a signed integer: a type index, or a one-byte type code if negative. With a `prefix`, it is a
    /// reference to that heap type. For an exact type, the value is the code for `exact` and the index is a child.
    Type {
        place: Place,
        prefix: Option<u8>,
    },
    Instruction(&'static Op),
    /// Children with no prefix.
    Group(Part),
    /// Children prefixed with their count.
    List,
    /// Children prefixed with their size in bytes.
    Sized(Region),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Flag {
    /// The byte that begins a recursive group, a subtype, a descriptor clause, a composite type or a table with an
    /// initialiser.
    Form,
    Mutability,
    Limits,
    ExternKind,
    /// The kind of a catch clause, or of a handler of `resume`.
    CatchKind,
    Cast,
    Lane,
    /// A byte that must be zero, or an atomic ordering, which must be zero without acquire-release atomics.
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Number {
    Size,
    PageSize,
    Alignment,
    Offset,
    Count,
    SegmentFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Value,
    Storage,
    Reference,
    Heap,
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Module,
    RecGroup,
    /// An entry that takes the next index of a space, by import or by definition.
    Defines(Space),
    Export,
    Limits,
    /// A flat sequence of instructions, with its last `end`.
    Expression,
    /// A field, a run of locals, a catch clause, a handler, a memory argument or a group of imports.
    Tuple,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Region {
    Section(u8),
    Body,
    Name,
    Data,
}

/// The custom sections that engines and tools read.
pub(crate) const CUSTOM_NAMES: [&str; 9] = [
    "name",
    "producers",
    "target_features",
    "dylink.0",
    "metadata.code.branch_hint",
    "sourceMappingURL",
    "linking",
    "reloc.CODE",
    ".debug_info",
];

pub(crate) const NULLABLE: u8 = 0x63;
pub(crate) const NON_NULL: u8 = 0x64;

/// The value of a [`Kind::Type`] that is the one-byte `code`.
pub(crate) const fn type_code(code: u8) -> i64 {
    code as i64 - 0x80
}

pub(crate) const EMPTY_BLOCK: i64 = type_code(0x40);

impl Node {
    pub fn leaf(kind: Kind, value: i64) -> Node {
        Node { kind, value, padding: 0, children: Vec::new() }
    }

    pub fn parent(kind: Kind, children: Vec<Node>) -> Node {
        Node { kind, value: 0, padding: 0, children }
    }

    pub fn raw(bytes: &[u8]) -> Node {
        Node::leaf(Kind::Raw(bytes.into()), 0)
    }

    pub fn list(items: Vec<Node>) -> Node {
        Node::parent(Kind::List, items)
    }

    pub fn name(text: &[u8]) -> Node {
        Node::parent(Kind::Sized(Region::Name), vec![Node::raw(text)])
    }

    pub fn section(id: u8, contents: Vec<Node>) -> Node {
        Node::parent(Kind::Sized(Region::Section(id)), contents)
    }

    pub fn form(byte: u8) -> Node {
        Node::leaf(Kind::Byte(Flag::Form), byte.into())
    }

    pub fn index(space: Space, index: u32) -> Node {
        Node::leaf(Kind::Index(space), index.into())
    }

    /// Returns the shortest encoding of a type, or `None` for the bottom types, which have no encoding.
    pub fn of_type(place: Place, ty: ValType) -> Option<Node> {
        let (prefix, value) = encode::type_parts(ty)?;
        let children = Vec::from_iter(encode::exact_index(ty).map(|index| Node::index(Space::Type, index)));
        Some(Node {
            children,
            ..Node::leaf(Kind::Type { place, prefix: prefix.filter(|_| place != Place::Heap) }, value)
        })
    }

    /// Returns a copy of this type node for use as a value type.
    pub fn as_value_type(&self) -> Node {
        let prefix = if let Kind::Type { prefix, .. } = self.kind { prefix } else { None };
        Node { kind: Kind::Type { place: Place::Value, prefix }, ..self.clone() }
    }

    /// A function type with no supertype.
    pub fn function_type(params: Vec<Node>, results: Vec<Node>) -> Node {
        Node::parent(
            Kind::Group(Part::Defines(Space::Type)),
            vec![Node::form(0x60), Node::list(params), Node::list(results)],
        )
    }

    pub fn op(&self) -> Option<&'static Op> {
        if let Kind::Instruction(op) = self.kind { Some(op) } else { None }
    }

    /// The space that this leaf is an index into.
    pub fn space(&self) -> Option<Space> {
        match self.kind {
            Kind::Index(space) => Some(space),
            Kind::Type { .. } if self.value >= 0 => Some(Space::Type),
            _ => None,
        }
    }

    /// Returns the space and index that this leaf refers to, within the section `id`. An alignment and the flags of a
    /// segment count too, since they can imply memory or table 0.
    pub fn target(&self, id: u8) -> Option<(Space, i64)> {
        match self.kind {
            Kind::Unsigned(Number::Alignment) => Some((Space::Memory, 0)),
            Kind::Unsigned(Number::SegmentFlags) if self.value & 3 == 0 => {
                Some((if id == section::DATA { Space::Memory } else { Space::Table }, 0))
            }
            _ => Some((self.space()?, self.value)),
        }
    }

    pub fn is_expression(&self) -> bool {
        self.kind == Kind::Group(Part::Expression)
    }

    /// Returns the heap type of a heap or reference type. Returns `None` for other nodes, and for the abstract and
    /// exact heap types that draft proposals add.
    pub fn heap(&self) -> Option<Heap> {
        match self.kind {
            Kind::Type { .. } if self.value < 0 => Heap::from_code(u8::try_from(self.value + 0x80).ok()?),
            Kind::Type { place: Place::Block, prefix: None } => None,
            Kind::Type { .. } => u32::try_from(self.value).ok().map(Heap::concrete),
            _ => None,
        }
    }

    /// Returns this node and all below it, parents first. The tree is shallow, since blocks in code are not nested as
    /// nodes.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut levels = vec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            loop {
                match levels.last_mut()?.next() {
                    Some(node) => {
                        levels.extend((!node.children.is_empty()).then(|| node.children.iter()));
                        return Some(node);
                    }
                    None => levels.pop(),
                };
            }
        })
    }

    /// How many of the descendants are `wanted`.
    pub fn count(&self, wanted: &impl Fn(&Node) -> bool) -> usize {
        usize::from(wanted(self)) + self.children.iter().map(|child| child.count(wanted)).sum::<usize>()
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Node)) {
        visit(self);
        self.children.iter_mut().for_each(|child| child.visit_mut(visit));
    }

    /// The `nth` node, in the order of [`Node::descendants`], for which `wanted` holds.
    pub fn find_mut(&mut self, mut nth: usize, wanted: &impl Fn(&Node) -> bool) -> Option<&mut Node> {
        fn search<'a>(node: &'a mut Node, left: &mut usize, wanted: &impl Fn(&Node) -> bool) -> Option<&'a mut Node> {
            if wanted(node) {
                if *left == 0 {
                    return Some(node);
                }
                *left -= 1;
            }
            node.children.iter_mut().find_map(|child| search(child, left, wanted))
        }
        search(self, &mut nth, wanted)
    }
}
