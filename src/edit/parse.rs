//! Parses bytes into nodes. Any flag or type code is accepted, valid or not, as long as the structure stays clear.

use super::encode::{signed_length, unsigned_length};
use super::stream::{Sequence, Stream};
use super::{Flag, Kind, NON_NULL, NULLABLE, Node, Number, Part, Place, Region, type_code};
use crate::wasm::Features;
use crate::wasm::decode::HAS_ORDERING;
use crate::wasm::module::imports::{EXACT_FUNCTION, GROUP, GROUP_OF_ONE_TYPE};
use crate::wasm::module::type_section::{DESCRIBES, DESCRIPTOR};
use crate::wasm::module::{HEADER, section};
use crate::wasm::ops::{Immediate, Op};
use crate::wasm::reader::Reader;
use crate::wasm::types::{Heap, Space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bodies {
    Parsed,
    /// Keeps function bodies as raw bytes. This is for large modules, whose instructions would take much memory as
    /// nodes.
    Raw,
}

pub(crate) fn parse(bytes: &[u8], bodies: Bodies) -> Node {
    Parser::new(bytes, bodies, None).module()
}

pub(super) struct Parser<'a> {
    reader: Reader<'a>,
    bodies: Bodies,
    stream: Option<Stream<'a>>,
}

fn group(part: Part, children: Vec<Node>) -> Option<Node> {
    Some(Node::parent(Kind::Group(part), children))
}

impl<'a> Parser<'a> {
    pub fn new(bytes: &'a [u8], bodies: Bodies, stream: Option<Stream<'a>>) -> Parser<'a> {
        Parser { reader: Reader::new(bytes, Features::KNOWN), bodies, stream }
    }

    pub fn module(&mut self) -> Node {
        let mut children = Vec::from_iter(self.raw(HEADER.len()));
        if !children.is_empty() {
            children.extend(self.items(u64::MAX, Self::section).0.nodes);
        }
        children.extend(self.rest());
        Node::parent(Kind::Group(Part::Module), children)
    }

    pub fn has_stopped(&self) -> bool {
        self.stream.as_ref().is_some_and(|stream| stream.has_stopped)
    }

    /// Consumes nothing unless `parse` succeeds.
    fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.has_stopped() {
            return None;
        }
        let before = self.reader;
        parse(self).or_else(|| {
            self.reader = before;
            None
        })
    }

    /// Parses up to `count` items. Returns those that decode, and the number that are missing.
    fn items(&mut self, mut count: u64, mut item: impl FnMut(&mut Self) -> Option<Node>) -> (Sequence, u64) {
        let mut sequence = Sequence::at(self.reader.position);
        while count > 0
            && let Some(item) = self.attempt(&mut item)
        {
            sequence.push(item, self.reader.position, &mut self.stream);
            count -= 1;
        }
        (sequence, count)
    }

    fn raw(&mut self, length: usize) -> Option<Node> {
        self.reader.take(length).ok().map(Node::raw)
    }

    fn rest(&mut self) -> Option<Node> {
        if self.reader.at_end() { None } else { self.raw(self.reader.remaining()) }
    }

    fn byte(&mut self, flag: Flag) -> Option<Node> {
        let byte = self.reader.byte().ok()?;
        // Some decoders read a flag as a LEB128 integer. In a module that pads a flag for them, what follows only
        // parses if the padding is consumed too.
        let is_padded = flag != Flag::Lane && byte >= 0x80 && self.reader.accept(0);
        Some(Node {
            padding: is_padded.into(),
            ..Node::leaf(Kind::Byte(flag), (if is_padded { byte & 0x7f } else { byte }).into())
        })
    }

    fn form(&mut self, byte: u8) -> Option<Node> {
        self.reader.accept(byte).then(|| Node::form(byte))
    }

    fn unsigned(&mut self, kind: Kind) -> Option<Node> {
        let (start, value) = (self.reader.position, self.reader.unsigned(64).ok()?);
        let padding = (self.reader.position - start) as u8 - unsigned_length(value) as u8;
        Some(Node { padding, ..Node::leaf(kind, value as i64) })
    }

    fn signed(&mut self, kind: Kind) -> Option<Node> {
        let (start, value) = (self.reader.position, self.reader.signed(64).ok()?);
        let padding = (self.reader.position - start) as u8 - signed_length(value) as u8;
        Some(Node { padding, ..Node::leaf(kind, value) })
    }

    fn index(&mut self, space: Space) -> Option<Node> {
        self.unsigned(Kind::Index(space))
    }

    fn number(&mut self, number: Number) -> Option<Node> {
        self.unsigned(Kind::Unsigned(number))
    }

    fn ty(&mut self, place: Place) -> Option<Node> {
        let prefix =
            [NULLABLE, NON_NULL].into_iter().find(|&prefix| place != Place::Heap && self.reader.accept(prefix));
        let mut ty = self.signed(Kind::Type { place, prefix })?;
        if (place == Place::Heap || prefix.is_some()) && ty.value == type_code(Heap::EXACT_CODE) {
            ty.children.push(self.index(Space::Type)?);
        }
        Some(ty)
    }

    /// Parses as many of a list's items as decode. Returns the list, and whether it is complete.
    fn list_so_far(&mut self, item: impl FnMut(&mut Self) -> Option<Node>) -> Option<(Node, bool)> {
        let list = self.unsigned(Kind::List).filter(|list| list.value >= 0)?;
        let (Sequence { nodes, count, .. }, missing) = self.items(list.value as u64, item);
        let value = missing as i64 + count as i64 - nodes.len() as i64;
        Some((Node { value, children: nodes, ..list }, missing == 0))
    }

    fn partial_list(&mut self, item: impl FnMut(&mut Self) -> Option<Node>) -> Option<Node> {
        self.list_so_far(item).map(|(list, _)| list)
    }

    fn list(&mut self, item: impl FnMut(&mut Self) -> Option<Node>) -> Option<Node> {
        self.list_so_far(item).and_then(|(list, is_whole)| is_whole.then_some(list))
    }

    /// Parses a size-prefixed region with `contents`. Any bytes left over are kept raw. A region that is cut short is
    /// parsed as far as it goes, since an engine that decodes as it reads gets that far too.
    fn sized(&mut self, region: Region, contents: impl FnOnce(&mut Self) -> Option<Vec<Node>>) -> Option<Node> {
        let size = self.unsigned(Kind::Sized(region))?;
        let (start, held) = (self.reader.position, usize::try_from(size.value).ok()?.min(self.reader.remaining()));
        self.reader.take(held).ok()?;
        let after = self.reader;
        self.reader = Reader { bytes: &after.bytes[..after.position], position: start, ..after };
        let mut children = self.attempt(contents).unwrap_or_default();
        children.extend(self.rest());
        self.reader = after;
        Some(Node { value: size.value - held as i64, children, ..size })
    }

    fn name(&mut self) -> Option<Node> {
        self.sized(Region::Name, |_| None)
    }

    fn section(&mut self) -> Option<Node> {
        let id = self.reader.byte().ok()?;
        let is_parsed = self.stream.as_mut().is_none_or(|stream| stream.enter(id));
        self.sized(Region::Section(id), |parser| {
            Some(vec![match id {
                _ if !is_parsed => None,
                section::CUSTOM => parser.name(),
                section::TYPE => parser.partial_list(Self::rec_group),
                section::IMPORT => parser.partial_list(Self::import),
                section::FUNCTION => parser.partial_list(|parser| parser.definition(Space::Function)),
                section::TABLE => parser.partial_list(Self::table),
                section::MEMORY => parser.partial_list(|parser| parser.definition(Space::Memory)),
                section::TAG => parser.partial_list(|parser| parser.definition(Space::Tag)),
                section::GLOBAL => parser.partial_list(Self::global),
                section::EXPORT => parser.partial_list(Self::export),
                section::START => parser.index(Space::Function),
                section::ELEMENT => parser.partial_list(Self::element_segment),
                section::DATA_COUNT => parser.number(Number::Count),
                section::CODE => parser.partial_list(Self::body),
                section::DATA => parser.partial_list(Self::data_segment),
                _ => None,
            }?])
        })
    }

    fn rec_group(&mut self) -> Option<Node> {
        let Some(form) = self.form(0x4e) else { return self.sub_type() };
        group(Part::RecGroup, vec![form, self.list(Self::sub_type)?])
    }

    fn sub_type(&mut self) -> Option<Node> {
        let mut parts = Vec::new();
        if let Some(form) = self.form(0x50).or_else(|| self.form(0x4f)) {
            parts.extend([form, self.list(|parser| parser.index(Space::Type))?]);
        }
        for clause in [DESCRIBES, DESCRIPTOR] {
            if let Some(form) = self.form(clause) {
                parts.extend([form, self.index(Space::Type)?]);
            }
        }
        let value_types = |parser: &mut Self| parser.list(|parser| parser.ty(Place::Value));
        let field =
            |parser: &mut Self| group(Part::Tuple, vec![parser.ty(Place::Storage)?, parser.byte(Flag::Mutability)?]);
        let form = self.byte(Flag::Form)?;
        match form.value {
            0x60 => parts.extend([form, value_types(self)?, value_types(self)?]),
            0x5f => parts.extend([form, self.list(field)?]),
            0x5e => parts.extend([form, field(self)?]),
            0x5d => parts.extend([form, self.ty(Place::Heap)?]),
            _ => return None,
        }
        group(Part::Defines(Space::Type), parts)
    }

    fn limits(&mut self) -> Option<Node> {
        let flags = self.byte(Flag::Limits)?;
        let present =
            [(true, Number::Size), (flags.value & 1 != 0, Number::Size), (flags.value & 8 != 0, Number::PageSize)];
        let numbers = present.into_iter().filter(|&(is_present, _)| is_present).map(|(_, number)| self.number(number));
        group(Part::Limits, std::iter::once(Some(flags)).chain(numbers).collect::<Option<_>>()?)
    }

    /// The type of something that can be imported.
    fn definition(&mut self, space: Space) -> Option<Node> {
        let parts = match space {
            Space::Function => vec![self.index(Space::Type)?],
            Space::Table => vec![self.ty(Place::Reference)?, self.limits()?],
            Space::Memory => vec![self.limits()?],
            Space::Global => vec![self.ty(Place::Value)?, self.byte(Flag::Mutability)?],
            _ => vec![self.byte(Flag::Zero)?, self.index(Space::Type)?],
        };
        group(Part::Defines(space), parts)
    }

    fn extern_kind(&mut self) -> Option<(Node, Space)> {
        let kind = self.byte(Flag::ExternKind)?;
        Space::EXTERN.get(kind.value as usize).map(|&space| (kind, space))
    }

    /// Parses an import's kind and type, and puts the nodes `before` in front of them.
    fn imported(&mut self, before: Vec<Node>) -> Option<Node> {
        let exact =
            self.reader.accept(EXACT_FUNCTION).then(|| Node::leaf(Kind::Byte(Flag::ExternKind), EXACT_FUNCTION.into()));
        let (kind, space) = exact.map(|kind| (kind, Space::Function)).or_else(|| self.extern_kind())?;
        let mut import = self.definition(space)?;
        import.children.splice(..0, before.into_iter().chain([kind]));
        Some(import)
    }

    fn import(&mut self) -> Option<Node> {
        let mut parts = vec![self.name()?, self.name()?];
        let Some(kind) = [GROUP, GROUP_OF_ONE_TYPE].into_iter().find(|&kind| self.reader.accept(kind)) else {
            return self.imported(parts);
        };
        parts.push(Node::leaf(Kind::Byte(Flag::ExternKind), kind.into()));
        let items = if kind == GROUP {
            self.list(|parser| parser.name().and_then(|name| parser.imported(vec![name])))
        } else {
            let common = self.imported(Vec::new())?;
            parts.extend(common.children);
            self.list(|parser| Some(Node::parent(common.kind.clone(), vec![parser.name()?])))
        };
        parts.push(items?);
        group(Part::Tuple, parts)
    }

    fn export(&mut self) -> Option<Node> {
        let (name, (kind, space)) = (self.name()?, self.extern_kind()?);
        group(Part::Export, vec![name, kind, self.index(space)?])
    }

    fn table(&mut self) -> Option<Node> {
        let Some(form) = self.form(0x40) else { return self.definition(Space::Table) };
        let (zero, mut table) = (self.byte(Flag::Zero)?, self.definition(Space::Table)?);
        table.children.splice(..0, [form, zero]);
        table.children.push(self.constant()?);
        Some(table)
    }

    fn global(&mut self) -> Option<Node> {
        let mut global = self.definition(Space::Global)?;
        global.children.push(self.constant()?);
        Some(global)
    }

    /// Parses a segment's flags and, if the segment is active, its table or memory and its offset.
    fn segment_mode(&mut self, target: Space) -> Option<(i64, Vec<Node>)> {
        let mut parts = vec![self.number(Number::SegmentFlags)?];
        let flags = parts[0].value;
        if flags & 3 == 2 {
            parts.push(self.index(target)?);
        }
        if flags & 1 == 0 {
            parts.push(self.constant()?);
        }
        Some((flags, parts))
    }

    fn element_segment(&mut self) -> Option<Node> {
        let (flags, mut parts) = self.segment_mode(Space::Table)?;
        let has_expressions = flags & 4 != 0;
        if flags & 3 != 0 {
            parts.push(if has_expressions { self.ty(Place::Reference)? } else { self.byte(Flag::Zero)? });
        }
        parts
            .push(self.list(|parser| if has_expressions { parser.constant() } else { parser.index(Space::Function) })?);
        group(Part::Defines(Space::Element), parts)
    }

    fn data_segment(&mut self) -> Option<Node> {
        let (_, mut parts) = self.segment_mode(Space::Memory)?;
        parts.push(self.sized(Region::Data, |_| None)?);
        group(Part::Defines(Space::Data), parts)
    }

    fn body(&mut self) -> Option<Node> {
        let run = |parser: &mut Self| group(Part::Tuple, vec![parser.number(Number::Count)?, parser.ty(Place::Value)?]);
        self.sized(Region::Body, |parser| match parser.bodies {
            Bodies::Parsed => Some(vec![parser.list(run)?, parser.code()]),
            Bodies::Raw => None,
        })
    }

    /// Parses instructions up to the end of the region, whether or not their blocks are balanced.
    fn code(&mut self) -> Node {
        let mut instructions = self.items(u64::MAX, Self::instruction).0.nodes;
        instructions.extend(self.rest());
        Node::parent(Kind::Group(Part::Expression), instructions)
    }

    fn constant(&mut self) -> Option<Node> {
        let mut depth = 1usize;
        let (instructions, _) = self.items(u64::MAX, |parser| {
            let instruction = (depth > 0).then(|| parser.instruction())??;
            let class = instruction.op()?.class;
            depth = depth + usize::from(class.opens_block()) - usize::from(class.closes_block());
            Some(instruction)
        });
        group(Part::Expression, instructions.nodes).filter(|_| depth == 0)
    }

    fn instruction(&mut self) -> Option<Node> {
        let (start, op) = (self.reader.position, self.reader.op().ok()?);
        let shortest = if op.prefix == 0 { 1 } else { 1 + unsigned_length(op.code.into()) };
        let padding = (self.reader.position - start) as u8 - shortest as u8;
        let children = op.immediates.iter().map(|&immediate| self.immediate(op, immediate)).collect::<Option<_>>()?;
        Some(Node { kind: Kind::Instruction(op), value: 0, padding, children })
    }

    pub fn immediate(&mut self, op: &Op, immediate: Immediate) -> Option<Node> {
        match immediate {
            Immediate::Index(space) | Immediate::LateIndex(space) => self.index(space),
            Immediate::Count => self.number(Number::Count),
            Immediate::BlockType => self.ty(Place::Block),
            Immediate::HeapType => self.ty(Place::Heap),
            Immediate::Labels => self.list(|parser| parser.index(Space::Label)),
            Immediate::ValueTypes => self.list(|parser| parser.ty(Place::Value)),
            Immediate::Catches => self.list(|parser| {
                let kind = parser.byte(Flag::CatchKind)?;
                let tag = if kind.value < 2 { Some(parser.index(Space::Tag)?) } else { None };
                group(Part::Tuple, [Some(kind), tag, Some(parser.index(Space::Label)?)].into_iter().flatten().collect())
            }),
            Immediate::Handlers => self.list(|parser| {
                let (kind, tag) = (parser.byte(Flag::CatchKind)?, parser.index(Space::Tag)?);
                let label = if kind.value == 0 { Some(parser.index(Space::Label)?) } else { None };
                group(Part::Tuple, [kind, tag].into_iter().chain(label).collect())
            }),
            Immediate::MemArg => {
                let flags = self.number(Number::Alignment)?;
                let memory = if flags.value & 64 != 0 { Some(self.index(Space::Memory)?) } else { None };
                // Without acquire-release atomics, this bit is part of the alignment. If a neighbouring bit is set too,
                // the number is most likely just a huge alignment.
                let is_ordered = flags.value & 0x3c == i64::from(HAS_ORDERING) && op.acquire_release().is_some();
                let ordering = if is_ordered { Some(self.byte(Flag::Zero)?) } else { None };
                let parts = [Some(flags), memory, ordering, Some(self.number(Number::Offset)?)];
                group(Part::Tuple, parts.into_iter().flatten().collect())
            }
            Immediate::CastFlags => self.byte(Flag::Cast),
            Immediate::Ordering => self.byte(Flag::Zero),
            Immediate::Signed(_) => self.signed(Kind::Signed),
            Immediate::Bytes(length) => self.raw(length.into()),
            Immediate::Lanes(count) => {
                group(Part::Tuple, (0..count).map(|_| self.byte(Flag::Lane)).collect::<Option<_>>()?)
            }
        }
    }
}
