//! Makes a module larger in one dimension. What is added stands before what the module had, so that its own
//! entities lie past the threshold. A valid module stays valid, given the features that the size needs.

use std::ops::Range;

use super::Dimension::{self, *};
use super::{Quantity, Sizes};
use crate::edit::{Flag, Kind, Node, Number, Part, Place, Region, SPACES, code, sized, with_unsigned, write_signed};
use crate::wasm::module::section;
use crate::wasm::ops::Class;
use crate::wasm::types::{Heap, Space, ValType};

const ZERO: &[u8] = b"\x41\0";
const DROP: &[u8] = b"\x1a";
const END: &[u8] = b"\x0b";

/// Chooses a number below its argument. Zero is the plainest choice.
pub(crate) type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

impl Dimension {
    /// None if the module has nothing that can grow in this way, or is larger already.
    pub fn grow(self, module: Node, size: u64, pick: Pick<'_>) -> Option<Vec<u8>> {
        let mut growth = Growth { module, pick };
        match self.quantity() {
            Quantity::Index(space) => growth.move_index(self, space, size as i64)?,
            Quantity::Value => growth.set_value(self, size)?,
            Quantity::Count => {
                let more = size.checked_sub(Sizes::of(&growth.module.encode()).get(self))?;
                growth.add(self, size as usize, more as usize)?;
            }
            Quantity::Bytes => {
                let seed = growth.module.clone();
                let more = size.checked_sub(Sizes::of(&seed.encode()).get(self))? as usize;
                growth.add_bytes(self, more)?;
                // The sizes around the new bytes have become longer too.
                let excess = growth.byte_size(self).saturating_sub(size as usize);
                growth.module = seed;
                growth.add_bytes(self, more.saturating_sub(excess))?;
            }
        }
        Some(growth.module.encode())
    }
}

struct Growth<'a> {
    module: Node,
    pick: Pick<'a>,
}

fn unsigned(value: usize) -> Vec<u8> {
    with_unsigned(&[], value)
}

/// Puts `count` members, which are already encoded, into a list.
fn insert(list: &mut Node, at: usize, members: &[u8], count: usize) {
    list.children.insert(at, Node::raw(members));
    list.value += count as i64 - 1;
}

fn repeat(list: &mut Node, at: usize, member: &[u8], count: usize) {
    insert(list, at, &member.repeat(count), count);
}

fn has_class(node: &Node, class: Class) -> bool {
    node.op().is_some_and(|op| op.class == class)
}

/// Puts `count` blocks around an arm that takes no operands.
fn nest(code: &mut Vec<Node>, arm: Range<usize>, opener: &[u8], count: usize, has_results: bool) {
    code::outward_labels(&mut code[arm.clone()], |label, _| *label = label.wrapping_add(count as i64));
    let exit: &[u8] = if has_results { b"\0" } else { b"" };
    code.insert(arm.end, Node::raw(&[exit, &END.repeat(count), exit].concat()));
    code.insert(arm.start, Node::raw(&opener.repeat(count)));
}

impl Growth<'_> {
    fn node(&mut self, wanted: impl Fn(&Node) -> bool) -> Option<&mut Node> {
        let nth = (self.pick)(self.module.count(&wanted));
        self.module.find_mut(nth, &wanted)
    }

    fn list(&mut self, id: u8) -> &mut Node {
        self.module.entries_mut(id);
        &mut self.module.section_mut(id).children[0]
    }

    fn append(&mut self, id: u8, members: &[u8], count: usize) {
        let list = self.list(id);
        insert(list, list.children.len(), members, count);
    }

    fn body(&mut self) -> usize {
        (self.pick)(self.module.entries(section::CODE).len())
    }

    fn opener(&mut self) -> &'static [u8] {
        [&b"\x02\x40"[..], b"\x02\x40", b"\x03\x40", b"\x41\0\x04\x40"][(self.pick)(4)]
    }

    /// Adds a type after the others, and returns its index.
    fn add_type(&mut self, entry: &[u8]) -> usize {
        let index = self.module.definitions(Space::Type).count();
        self.module
            .entries_mut(section::TYPE)
            .push(Node::parent(Kind::Group(Part::Defines(Space::Type)), vec![Node::raw(entry)]));
        index
    }

    fn add_function(&mut self, ty: usize, code: &[&[u8]]) {
        self.append(section::FUNCTION, &unsigned(ty), 1);
        self.append(section::CODE, &sized(&[b"\0", &code.concat()[..], END].concat()), 1);
    }

    fn move_index(&mut self, dimension: Dimension, space: Space, target: i64) -> Option<()> {
        let is_use = |node: &Node| Dimension::of_index(node) == Some(dimension);
        match space {
            Space::Local | Space::Label => {
                let mut moved = None;
                for body in 0..self.module.entries(section::CODE).len() {
                    let result = if space == Space::Local {
                        self.move_local(body, target)
                    } else {
                        self.move_label(body, target)
                    };
                    moved = moved.or(result);
                }
                moved
            }
            Space::Field => {
                let count = usize::try_from(target.checked_sub(self.node(is_use)?.value)?).ok()?;
                self.add_fields(count)
            }
            _ => {
                self.spell_out(space);
                let index = self.node(is_use)?.value;
                let is_imported = index < self.module.imported(space) as i64;
                self.add_definitions(space, usize::try_from(target.checked_sub(index)?).ok()?, is_imported)
            }
        }
    }

    fn move_local(&mut self, body: usize, target: i64) -> Option<()> {
        let params = self.module.signature_of_body(body)?.0.len() as i64;
        let is_declared = |node: &Node| node.kind == Kind::Index(Space::Local) && node.value >= params;
        let body = &mut self.module.entries_mut(section::CODE)[body];
        let used = body.find_mut((self.pick)(body.count(&is_declared)), &is_declared)?.value;
        let count = usize::try_from(target - used).ok()?;
        body.visit_mut(&mut |node| {
            node.value = node.value.wrapping_add(if is_declared(node) { count as i64 } else { 0 })
        });
        insert(&mut body.children[0], 0, &[&unsigned(count)[..], b"\x7f"].concat(), 1);
        Some(())
    }

    fn move_label(&mut self, body: usize, target: i64) -> Option<()> {
        let opener = self.opener();
        let code = self.module.code_mut(body)?;
        // Only a handler's label can be rethrown, so those blocks go into the handler.
        let handler = code.iter().position(|node| has_class(node, Class::CatchAll));
        let start = handler.filter(|_| code.iter().any(|node| has_class(node, Class::Rethrow))).map_or(0, |at| at + 1);
        let arm = start..*code::statements(code, &code::statement_ends(code), start).last()?;
        let mut labels = Vec::new();
        code::outward_labels(&mut code[arm.clone()], |label, _| labels.push(*label));
        let count = usize::try_from(target - *labels.get((self.pick)(labels.len()))?).ok()?;
        nest(code, arm, opener, count, true);
        Some(())
    }

    /// To every struct type, so that subtypes stay subtypes.
    fn add_fields(&mut self, count: usize) -> Option<()> {
        let takes_fields = |node: &Node| has_class(node, Class::StructNew) || has_class(node, Class::StructNewDesc);
        for body in 0..self.module.entries(section::CODE).len() {
            let code = self.module.code_mut(body)?;
            // Its operands are too few now, and dead code needs none.
            for at in (0..code.len()).rev().filter(|&at| takes_fields(&code[at])).collect::<Vec<_>>() {
                code.insert(at, code::unreachable());
            }
        }
        self.module.visit_mut(&mut |node| match (&node.kind, &mut node.children[..]) {
            (Kind::Index(Space::Field), _) => node.value = node.value.wrapping_add(count as i64),
            (_, [.., form, fields]) if *form == Node::form(0x5f) => repeat(fields, 0, b"\x7f\0", count),
            _ => {}
        });
        Some(())
    }

    /// Writes out the index of the first memory or table wherever that is implied.
    fn spell_out(&mut self, space: Space) {
        let segments = if space == Space::Memory { Space::Data } else { Space::Element };
        self.module.visit_mut(&mut |node| {
            let (is_segment, Some(flags)) = (node.defines(segments), node.children.first_mut()) else { return };
            let value = flags.value;
            match space {
                Space::Memory if flags.kind == Kind::Unsigned(Number::Alignment) && value & 64 == 0 => {
                    flags.value |= 64
                }
                Space::Memory | Space::Table if is_segment && value & 3 == 0 => flags.value |= 2,
                _ => return,
            }
            node.children.insert(1, Node::index(space, 0));
            if space == Space::Table {
                let ty = Node::of_type(Place::Reference, Heap::FUNC.nullable()).filter(|_| value & 4 != 0);
                node.children.insert(3, ty.unwrap_or(Node::leaf(Kind::Byte(Flag::Zero), 0)));
            }
        });
    }

    /// Before the module's own definitions, or before its imports too.
    fn add_definitions(&mut self, space: Space, count: usize, as_imports: bool) -> Option<()> {
        self.spell_out(space);
        let first = if as_imports { 0 } else { self.module.imported(space) as i64 };
        self.module.visit_mut(&mut |node| {
            if node.space() == Some(space) && node.value >= first {
                node.value = node.value.wrapping_add(count as i64);
            }
        });
        // Without bulk memory a segment must be active, as the module's own then are.
        let segment = |module: &Node, id, passive: &[u8]| {
            module.entries(id).first().map(Node::encode).filter(|own| own.len() <= 5).unwrap_or(passive.to_vec())
        };
        let (id, ty, rest): (u8, Vec<u8>, &[u8]) = match space {
            Space::Type => (section::TYPE, b"\x60\0\0".into(), b""),
            Space::Function => (section::FUNCTION, unsigned(self.add_type(b"\x60\0\0")), b""),
            Space::Table => (section::TABLE, b"\x70\0\0".into(), b""),
            Space::Memory => (section::MEMORY, b"\0\0".into(), b""),
            Space::Global => (section::GLOBAL, b"\x7f\0".into(), b"\x41\0\x0b"),
            Space::Tag => (section::TAG, with_unsigned(&[0], self.add_type(b"\x60\0\0")), b""),
            Space::Element => (section::ELEMENT, segment(&self.module, section::ELEMENT, b"\x01\0\0"), b""),
            Space::Data => (section::DATA, segment(&self.module, section::DATA, b"\x01\0"), b""),
            Space::Local | Space::Label | Space::Field => return None,
        };
        if as_imports {
            repeat(self.list(section::IMPORT), 0, &[&[0, 0, space as u8], &ty[..]].concat(), count);
            return Some(());
        }
        repeat(self.list(id), 0, &[&ty, rest].concat(), count);
        if space == Space::Function {
            repeat(self.list(section::CODE), 0, b"\x02\0\x0b", count);
        }
        let data_count = self.module.children.iter_mut().find(|node| node.section_id() == Some(section::DATA_COUNT));
        if let Some(number) = data_count.and_then(|it| it.children.first_mut()).filter(|_| space == Space::Data) {
            number.value = number.value.wrapping_add(count as i64);
        }
        Some(())
    }

    /// `more` is what the module's largest lacks of `size`.
    fn add(&mut self, dimension: Dimension, size: usize, more: usize) -> Option<()> {
        let prepend = |text: &mut Node, byte| text.children.insert(0, Node::raw(&vec![byte; more]));
        let repeat_first = |list: &mut Node| {
            let first = list.children.first()?.encode();
            repeat(list, 0, &first, size.checked_sub(list.children.len())?);
            Some(())
        };
        match dimension {
            Params | Results => self.add_signature(dimension == Params, size)?,
            TagParams => {
                let ty = self.add_type(&[b"\x60", &sized(&b"\x7f".repeat(size))[..], b"\0"].concat());
                self.append(section::TAG, &with_unsigned(&[0], ty), 1);
            }
            Fields | SubtypeDepth | GroupTypes => self.add_structs(dimension, size)?,
            Imports => {
                let space = [Space::Global, Space::Function][(self.pick)(2)];
                self.add_definitions(space, more, true)?;
            }
            Exports => {
                let exported: Vec<u8> =
                    self.module.entries(section::EXPORT).first()?.children[1..].iter().flat_map(Node::encode).collect();
                let export = |nth| [format!("\x06{nth:06}").as_bytes(), &exported].concat();
                insert(self.list(section::EXPORT), 0, &(0..more).flat_map(export).collect::<Vec<u8>>(), more);
            }
            LocalRuns | Locals => {
                let runs = self.node(|node| node.kind == Kind::Sized(Region::Body))?.children.first_mut()?;
                let (run, count) = if dimension == Locals { (more, 1) } else { (1, more) };
                let at = (runs.kind == Kind::List).then_some(runs.children.len())?;
                repeat(runs, at, &[&unsigned(run)[..], b"\x7f"].concat(), count);
            }
            SegmentElements => {
                repeat_first(self.node(|node| node.defines(Space::Element))?.children.last_mut()?)?;
                // An engine that instantiates the module refuses a segment that overflows its table.
                self.set_value(MinElements, size as u64);
            }
            Catches => repeat_first(&mut self.node(|node| has_class(node, Class::TryTable))?.children[1])?,
            BranchTargets => {
                let [labels, default] = &mut self.node(|node| has_class(node, Class::BrTable))?.children[..] else {
                    return None;
                };
                repeat(labels, 0, &default.encode(), size.checked_sub(labels.children.len())?);
            }
            FixedElements => {
                let is_use = |pair: &[Node]| {
                    matches!(pair[0].op().map(|op| op.class), Some(Class::Const(_)))
                        && has_class(&pair[1], Class::ArrayNewFixed)
                        && pair[1].children[1].value == 1
                };
                let code =
                    &mut self.node(|node| node.is_expression() && node.children.windows(2).any(is_use))?.children;
                let at = code.windows(2).position(is_use)?;
                code[at + 1].children[1].value = size as i64;
                code[at] = Node::raw(&code[at].encode().repeat(size));
            }
            ConstantOperations => {
                let is_lone =
                    |it: &Node| it.children.len() == 2 && has_class(&it.children[0], Class::Const(ValType::I32));
                let constant = self.node(|node| node.is_expression() && is_lone(node))?;
                constant.children.insert(1, Node::raw(&b"\x41\0\x6a".repeat(size)));
            }
            Nesting | Blocks | Operands => self.add_code(dimension, size, more)?,
            NameLength if (self.pick)(4) == 3 => self.add_custom([vec![0], sized(&sized(&vec![b'a'; size]))].concat()),
            NameLength => prepend(self.node(|node| node.kind == Kind::Sized(Region::Name))?, b'a'),
            DataLength => prepend(self.node(|node| node.kind == Kind::Sized(Region::Data))?, 0),
            CustomSections => self.add_custom(b"\0\x01\0".repeat(more)),
            CustomLength => self.add_custom(custom_section(size)),
            _ => {
                let space = SPACES.into_iter().find(|&space| Dimension::of_space(space) == Some(dimension))?;
                self.add_definitions(space, more, false)?;
            }
        }
        Some(())
    }

    /// A function type, whose last value differs from the others, and perhaps a call or a block that uses it.
    fn add_signature(&mut self, are_params: bool, size: usize) -> Option<()> {
        let last = size.checked_sub(1)?;
        let types = [&unsigned(size)[..], &b"\x7f".repeat(last), b"\x7e"].concat();
        let ty = self
            .add_type(&if are_params { [b"\x60", &types[..], b"\0"] } else { [b"\x60", b"\0", &types[..]] }.concat());
        let (push, pop) = ([&ZERO.repeat(last)[..], b"\x42\0"].concat(), [b"\x50", &DROP.repeat(size)[..]].concat());
        let call = with_unsigned(&[0x10], self.module.definitions(Space::Function).count());
        let mut block = vec![0x02];
        write_signed(&mut block, ty as i64, 0);
        let code: &[&[u8]] = match ((self.pick)(4), are_params) {
            (0, _) => return Some(()),
            (1 | 2, true) => {
                self.add_function(ty, &[b"\x20", &unsigned(last), b"\x50", DROP]);
                &[&push, &call]
            }
            (1 | 2, false) => {
                self.add_function(ty, &[&push]);
                &[&call, &pop]
            }
            (_, true) => &[&push, &block, &pop, END],
            (_, false) => &[&block, &push, b"\x0c\0", END, &pop],
        };
        let caller = self.add_type(b"\x60\0\0");
        self.add_function(caller, code);
        Some(())
    }

    /// Struct types, and perhaps a global that holds a value of the last.
    fn add_structs(&mut self, dimension: Dimension, size: usize) -> Option<()> {
        let first = self.module.definitions(Space::Type).count();
        let subtype = |nth| [&b"\x50\x01"[..], &unsigned(first + nth), b"\x5f\0"].concat();
        let (entries, count, last, fields) = match dimension {
            Fields => ([&b"\x5f"[..], &unsigned(size), &b"\x7f\0".repeat(size)].concat(), 1, first, size),
            SubtypeDepth => (
                b"\x50\0\x5f\0".iter().copied().chain((0..size).flat_map(subtype)).collect(),
                size + 1,
                first + size,
                0,
            ),
            _ => {
                ([&b"\x4e"[..], &unsigned(size), &b"\x5f\0".repeat(size)].concat(), 1, first + size.checked_sub(1)?, 0)
            }
        };
        self.append(section::TYPE, &entries, count);
        if (self.pick)(3) > 0 {
            let mut ty = vec![0x64];
            write_signed(&mut ty, if dimension == SubtypeDepth { first } else { last } as i64, 0);
            let global = [&ty[..], b"\0", &ZERO.repeat(fields), b"\xfb\0", &unsigned(last), END].concat();
            self.append(section::GLOBAL, &global, 1);
        }
        Some(())
    }

    fn add_code(&mut self, dimension: Dimension, size: usize, more: usize) -> Option<()> {
        let (body, opener, is_around) = (self.body(), self.opener(), (self.pick)(2) == 1);
        let has_results = !self.module.signature_of_body(body)?.1.is_empty();
        let code = self.module.code_mut(body)?;
        let end = code.len().checked_sub(1)?;
        match dimension {
            Nesting => nest(code, 0..end, opener, more, has_results),
            Blocks => code.insert(0, Node::raw(&[opener, END].concat().repeat(more))),
            _ if is_around => {
                code.insert(end, code::unreachable());
                code.insert(0, Node::raw(&ZERO.repeat(size)));
            }
            _ => code.insert(0, Node::raw(&[ZERO.repeat(size), DROP.repeat(size)].concat())),
        }
        Some(())
    }

    fn add_custom(&mut self, sections: Vec<u8>) {
        let count = self.module.children.len();
        self.module.children.insert(count - (self.pick)(count), Node::raw(&sections));
    }

    fn set_value(&mut self, dimension: Dimension, size: u64) -> Option<()> {
        let is_negative = (self.pick)(2) == 1;
        match dimension {
            Offset => self.node(|node| node.kind == Kind::Unsigned(Number::Offset))?.value = size as i64,
            Constant => {
                let fits = |node: &Node| {
                    has_class(node, Class::Const(ValType::I64))
                        || (has_class(node, Class::Const(ValType::I32)) && size < 1 << 31)
                };
                self.node(fits)?.children[0].value =
                    if is_negative { (size as i64).wrapping_neg() } else { size as i64 };
            }
            _ => {
                let place = |node: &Node| Dimension::of_limits(node)?.iter().position(|&it| it == dimension);
                let definition = self.node(|node| place(node).is_some())?;
                let is_minimum = place(definition)? == 0;
                let limits = definition.children.iter_mut().find(|node| node.kind == Kind::Group(Part::Limits))?;
                let mut sizes = limits.children.iter_mut().filter(|node| node.kind == Kind::Unsigned(Number::Size));
                let (minimum, maximum) = (sizes.next()?, sizes.next());
                (is_minimum || maximum.is_some()).then_some(())?;
                minimum.value = if is_minimum { size } else { size.min(minimum.value as u64) } as i64;
                maximum.into_iter().for_each(|maximum| maximum.value = size as i64);
            }
        }
        Some(())
    }

    fn byte_size(&self, dimension: Dimension) -> usize {
        let bytes = self.module.encode();
        let sections = crate::wasm::module::sections(&bytes, crate::wasm::Features::KNOWN);
        match dimension {
            SectionSize => sections.map(|(_, contents)| contents.remaining()).max().unwrap_or_default(),
            ModuleSize => bytes.len(),
            _ => 0,
        }
    }

    /// In several places where that can be, so that no one part of the module is as large.
    fn add_bytes(&mut self, dimension: Dimension, mut count: usize) -> Option<()> {
        if dimension == BodySize {
            let body = self.body();
            self.module.code_mut(body)?.insert(0, Node::raw(&b"\x01".repeat(count)));
            return Some(());
        }
        if dimension == ModuleSize && count >= 8 {
            let custom = custom_section(count / 2);
            count -= custom.len();
            self.add_custom(custom);
        }
        let is_data = |node: &Node| node.kind == Kind::Sized(Region::Data);
        let segments = Some(self.module.count(&is_data)).filter(|&segments| segments > 0)?;
        for nth in 0..segments {
            self.module.find_mut(nth, &is_data)?.children.insert(0, Node::raw(&vec![0; (count + nth) / segments]));
        }
        Some(())
    }
}

fn custom_section(length: usize) -> Vec<u8> {
    [vec![0], sized(&vec![0; length + 1])].concat()
}
