//! Derives probes from a valid module, by encoding each of its integers, indices, flags, types and names in wrong or
//! unusual ways.

use super::drafts::Drafts;
use crate::edit::{self, Bodies, Flag, Kind, NULLABLE, Node, Number, Part, Place, Region, with_unsigned};
use crate::wasm::context::Context;
use crate::wasm::module::imports::GROUP_OF_ONE_TYPE;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};
use crate::wasm::rule::Rule::{self, *};
use crate::wasm::types::{Space, ValType};
use crate::wasm::{Features, Validator};

/// Valid names: the first and last character of each UTF-8 length, a NUL and a byte-order mark.
const NAMES: [&str; 7] =
    ["\0\x7f", "\u{80}\u{7ff}", "\u{800}\u{d7ff}", "\u{e000}\u{ffff}", "\u{feff}", "\u{10000}", "\u{10ffff}"];
/// Malformed names: a stray or missing continuation byte, overlong forms, surrogates, and code points past U+10FFFF.
#[rustfmt::skip]
const BAD_NAMES: [&[u8]; 12] = [
    b"\x80", b"\xff", b"\xc2", b"\xc2\x41", b"\xe1\x80", b"\xc0\x80", b"\xe0\x9f\xbf", b"\xf0\x8f\xbf\xbf",
    b"\xed\xa0\x80", b"\xed\xbf\xbf", b"\xf4\x90\x80\x80", b"\xf8\x88\x80\x80\x80",
];

/// Varies the encoding of the first `op` in the last function. Each index that it uses must be the last in its space,
/// so that the next index is out of range.
pub(super) fn of_instruction(drafts: &mut Drafts, module: &[u8], op: &'static Op, is_full: bool) {
    let tree = edit::parse(module, Bodies::Parsed);
    let nodes: Vec<_> = tree.descendants().collect();
    let body = nodes.iter().rposition(|node| node.kind == Kind::Sized(Region::Body)).unwrap_or_default();
    let first = body + nodes[body..].iter().take_while(|node| node.op() != Some(op)).count();
    vary(drafts, module, first, is_full);
}

/// Varies a section, apart from its instructions.
pub(super) fn of_section(drafts: &mut Drafts, module: &[u8], id: u8) {
    let tree = edit::parse(module, Bodies::Parsed);
    vary(drafts, module, tree.descendants().take_while(|node| node.section_id() != Some(id)).count(), true);
}

/// Varies the node at index `first` among the module's descendants, and the nodes below it.
fn vary(drafts: &mut Drafts, module: &[u8], first: usize, is_full: bool) {
    let (mut tree, mut validator) = (edit::parse(module, Bodies::Parsed), Validator::new(Features::KNOWN));
    validator.validate(module).expect("the checklist varies valid modules");
    let root = tree.descendants().nth(first).expect("the module has what is to be varied").clone();
    for (nth, node) in root.descendants().enumerate().take_while(|&(nth, node)| nth == 0 || node.op().is_none()) {
        // The name before the kind of a group of imports must stay empty.
        let begins_group =
            |next: &Node| next.kind == Kind::Byte(Flag::ExternKind) && next.value >= i64::from(GROUP_OF_ONE_TYPE);
        if node.kind == Kind::Sized(Region::Name) && root.descendants().nth(nth + 1).is_some_and(begins_group) {
            continue;
        }
        let mut faults = Faults { node, root: &root, context: validator.context(), is_full, found: Vec::new() };
        faults.find();
        for (rule, valid, replacement) in faults.found {
            let mut swap = |node| tree.find_mut(first + nth, &|_| true).map(|slot| std::mem::replace(slot, node));
            swap(replacement);
            let bytes = tree.encode();
            tree.find_mut(first + nth, &|_| true).into_iter().for_each(|slot| *slot = node.clone());
            // In some places, a padded integer or a non-zero index is malformed unless a feature is on.
            drafts.add(rule, valid, bytes).shows_feature = valid || matches!(rule, UnknownTable | UnknownMemory);
        }
    }
}

struct Faults<'a> {
    node: &'a Node,
    /// The instruction or section that contains `node`.
    root: &'a Node,
    context: &'a Context,
    /// Whether to make every fault of a kind, and not only the first.
    is_full: bool,
    found: Vec<(Rule, bool, Node)>,
}

impl Faults<'_> {
    fn find(&mut self) {
        let Node { kind, value, children, .. } = self.node;
        match *kind {
            Kind::Raw(_) | Kind::Group(_) => {}
            Kind::Byte(flag) => self.flag(flag),
            Kind::Index(space) => {
                self.unknown(space, None);
                self.integer(None, *value as u64, 32, false);
            }
            Kind::Unsigned(number) => {
                let bits = if matches!(number, Number::Size | Number::Offset) { 64 } else { 32 };
                self.integer(None, *value as u64, bits, false);
            }
            Kind::Signed => {
                let is_narrow = self.root.op().is_some_and(|op| op.class == Class::Const(ValType::I32));
                self.integer(None, *value as u64, if is_narrow { 32 } else { 64 }, true);
            }
            // The index of an exact type is a node of its own.
            Kind::Type { .. } if !children.is_empty() => {}
            Kind::Type { place, prefix } => self.type_code(place, prefix),
            Kind::Instruction(op) if op.prefix != 0 => self.integer(Some(op.prefix), op.code.into(), 32, false),
            Kind::Instruction(_) => {}
            Kind::List => self.integer(None, children.len() as u64, 32, false),
            Kind::Sized(region) => self.region(region),
        }
    }

    /// Adds a variant in which `prefix` and `bytes` replace the node's own encoding. Its children are kept.
    fn add(&mut self, rule: Rule, valid: bool, prefix: Option<u8>, bytes: &[u8]) {
        let head = Node::raw(&[prefix.as_slice(), bytes].concat());
        let parts = [head].into_iter().chain(self.node.children.iter().cloned()).collect();
        self.found.push((rule, valid, Node::parent(Kind::Group(Part::Tuple), parts)));
    }

    fn some<T>(&self, all: impl IntoIterator<Item = T>) -> Vec<T> {
        all.into_iter().take(if self.is_full { usize::MAX } else { 1 }).collect()
    }

    fn integer(&mut self, prefix: Option<u8>, value: u64, bits: u32, is_signed: bool) {
        let (longest, used) = (bits.div_ceil(7), bits % 7);
        let spell = |length: u32, last: u8| -> Vec<u8> {
            (0..length - 1).map(|nth| value.unbounded_shr(7 * nth) as u8 | 0x80).chain([last]).collect()
        };
        // Without memory64, a size or an offset has 32 bits, so also try the lengths around that limit of five bytes.
        for length in self.some([longest, 2].into_iter().chain([5, 6].into_iter().filter(|_| bits == 64))) {
            if value >> (7 * (length - 1)) == 0 {
                self.add(IntegerTooLong, true, prefix, &spell(length, 0));
            }
        }
        self.add(IntegerTooLong, false, prefix, &spell(longest + 1, 0));
        let sign = 1 << (used - 1);
        for last in self.some([1 << used, 0x40, sign, 0x7f ^ sign].into_iter().take(if is_signed { 4 } else { 2 })) {
            self.add(IntegerTooLarge, false, prefix, &spell(longest, last));
        }
    }

    /// Tries the first out-of-range index, and large indices that become valid if a decoder drops their high bits.
    fn unknown(&mut self, space: Space, prefix: Option<u8>) {
        let (context, known) = (self.context, self.node.value.max(0) as usize);
        let (rule, count) = match space {
            Space::Function => (UnknownFunction, context.functions.len()),
            Space::Table => (UnknownTable, context.tables.len()),
            Space::Memory => (UnknownMemory, context.memories.len()),
            Space::Global => (UnknownGlobal, context.globals.len()),
            Space::Tag => (UnknownTag, context.tags.len()),
            Space::Type => (UnknownType, context.types.all.len()),
            Space::Element => (UnknownElement, context.elements.len()),
            Space::Data => (UnknownData, context.data_count.unwrap_or_default() as usize),
            Space::Local => (UnknownLocal, known + 1),
            Space::Field => (UnknownField, known + 1),
            // A rethrow is inside a block of its own, so one more label is in scope.
            Space::Label => {
                (UnknownLabel, known + 1 + usize::from(self.root.op().is_some_and(|op| op.class == Class::Rethrow)))
            }
        };
        let large = [known + (1 << 8), known + (1 << 16), known + (1 << 21), known + (1 << 31), u32::MAX as usize];
        for index in self.some([count].into_iter().chain(large)) {
            self.add(rule, false, prefix, &with_unsigned(&[], index));
        }
    }

    fn type_code(&mut self, place: Place, prefix: Option<u8>) {
        let value = self.node.value;
        let codes: &[u8] = match if prefix.is_some() { Place::Heap } else { place } {
            Place::Value => &[0x7a, 0x78, 0x77, 0x60, 0x40, 0x00],
            Place::Storage => &[0x79, 0x76, 0x40],
            Place::Reference => &[0x7f, 0x7b, 0x60],
            Place::Heap => &[0x7f, 0x76, 0x63, 0x40],
            Place::Block => &[0x7a, 0x78, 0x60, 0x41],
        };
        for code in self.some(codes) {
            self.add(TypeCode, false, prefix, &[*code]);
        }
        if value >= 0 {
            self.integer(prefix, value as u64, 33, true);
        } else {
            // Try the code padded to two bytes, and a different number whose low byte is the code.
            for high in self.some([0x7f, 0x7d]) {
                self.add(TypeCode, false, prefix, &[value as u8 | 0x80, high]);
            }
        }
        if value >= 0 || self.node.heap().is_some() {
            let is_bare = place == Place::Heap || (place == Place::Block && value >= 0);
            self.unknown(Space::Type, prefix.or((!is_bare).then_some(NULLABLE)));
        }
    }

    fn flag(&mut self, flag: Flag) {
        let value = self.node.value as u8;
        let (rule, bytes): (Rule, &[u8]) = match flag {
            Flag::Form if (0x5e..=0x60).contains(&value) => (CompositeCode, &[0x61, 0x5c, 0x40]),
            Flag::Form | Flag::Lane => return,
            Flag::Mutability => (Mutability, &[4, 0x7f]),
            Flag::Limits => (LimitsFlags, &[value | 0x10, value | 0x40]),
            Flag::ExternKind => (ExternKind, &[5]),
            Flag::CatchKind if self.root.op().is_some_and(|op| op.class != Class::TryTable) => (HandlerKind, &[2]),
            Flag::CatchKind => (CatchKind, &[4]),
            Flag::Cast => (CastFlags, &[value | 4]),
            // After atomic.fence, the byte 1 belongs to acquire-release atomics, so use 2 there.
            Flag::Zero => (ZeroByte, if self.root.op().is_some() { &[2] } else { &[1, 0x70] }),
        };
        bytes.iter().for_each(|&byte| self.add(rule, false, None, &[byte]));
        // A flag is a byte, not an integer that may be padded.
        self.add(rule, false, None, &[value | 0x80, 0]);
    }

    fn region(&mut self, region: Region) {
        let contents: Vec<u8> = self.node.children.iter().flat_map(Node::encode).collect();
        let id = if let Region::Section(id) = region { Some(id) } else { None };
        self.integer(id, contents.len() as u64, 32, false);
        let mut fill = |rule, valid, bytes: &[u8]| {
            self.found.push((rule, valid, Node::parent(Kind::Sized(region), vec![Node::raw(bytes)])));
        };
        match region {
            Region::Name => {
                NAMES.iter().for_each(|name| fill(Utf8, true, name.as_bytes()));
                BAD_NAMES.iter().for_each(|name| fill(Utf8, false, name));
            }
            Region::Section(section::CUSTOM) | Region::Data => {}
            Region::Section(_) | Region::Body => {
                fill(if id.is_some() { SectionSize } else { BodySize }, false, &[&contents[..], &[0x01]].concat());
                fill(UnexpectedEnd, false, &contents[..contents.len() - 1]);
                fill(UnexpectedEnd, false, &[]);
            }
        }
    }
}
