//! How large a module is in each dimension, as far as it decodes.

use super::Dimension::{self, *};
use crate::edit::{Flag, Kind, Node, Number, Part, Place, Region, Scope, scan};
use crate::wasm::Features;
use crate::wasm::module::{self, section};
use crate::wasm::ops::{Class, Op, OpSet};
use crate::wasm::types::Space;

pub(crate) struct Sizes {
    largest: [u64; Dimension::ALL.len()],
    /// The module's instructions.
    pub ops: OpSet,
}

/// The counts within the function or the constant expression that is being read.
#[derive(Default)]
struct Code {
    locals: u64,
    runs: u64,
    depth: u64,
    blocks: u64,
    /// Constants in a row. Other ways to fill the stack are not counted.
    operands: u64,
    operations: u64,
}

impl Dimension {
    /// The one that this node is an index in.
    pub fn of_index(node: &Node) -> Option<Dimension> {
        Some(match (&node.kind, node.space()?) {
            (Kind::Type { place: Place::Block, prefix: None }, _) => BlockTypeIndex,
            (Kind::Type { .. }, _) => HeapTypeIndex,
            (_, Space::Type) => TypeIndex,
            (_, Space::Function) => FunctionIndex,
            (_, Space::Table) => TableIndex,
            (_, Space::Memory) => MemoryIndex,
            (_, Space::Global) => GlobalIndex,
            (_, Space::Tag) => TagIndex,
            (_, Space::Element) => ElementIndex,
            (_, Space::Data) => DataIndex,
            (_, Space::Local) => LocalIndex,
            (_, Space::Label) => LabelIndex,
            (_, Space::Field) => FieldIndex,
        })
    }

    /// The one that counts the definitions of `space`.
    pub(super) fn of_space(space: Space) -> Option<Dimension> {
        Some(match space {
            Space::Type => Types,
            Space::Function => Functions,
            Space::Table => Tables,
            Space::Memory => Memories,
            Space::Global => Globals,
            Space::Tag => Tags,
            Space::Element => ElementSegments,
            Space::Data => DataSegments,
            Space::Local | Space::Label | Space::Field => return None,
        })
    }

    /// Those of the minimum and the maximum of a table or a memory, if `definition` is one.
    pub fn of_limits(definition: &Node) -> Option<[Dimension; 2]> {
        let limits = definition.children.iter().find(|node| node.kind == Kind::Group(Part::Limits))?;
        Some(match (definition.defines(Space::Memory), limits.children[0].value & 4 != 0) {
            (true, false) => [MinPages, MaxPages],
            (true, true) => [MinPages64, MaxPages64],
            (false, false) => [MinElements, MaxElements],
            (false, true) => [MinElements64, MaxElements64],
        })
    }
}

/// Of a list, whose members may have become raw bytes.
fn length(list: &Node) -> u64 {
    (list.children.len() as u64).saturating_add_signed(list.value)
}

fn raw_length(node: Option<&Node>) -> u64 {
    if let Some(Node { kind: Kind::Raw(bytes), .. }) = node { bytes.len() as u64 } else { 0 }
}

impl Sizes {
    pub fn of(bytes: &[u8]) -> Sizes {
        let mut sizes = Sizes { largest: [0; _], ops: OpSet::default() };
        sizes.note(ModuleSize, bytes.len() as u64);
        module::sections(bytes, Features::KNOWN).for_each(|(_, it)| sizes.note(SectionSize, it.remaining() as u64));
        module::bodies(bytes, Features::KNOWN).for_each(|body| sizes.note(BodySize, body.remaining() as u64));
        let (mut code, mut depths, mut supertype) = (Code::default(), Vec::<u32>::new(), None);
        // For each type, the number of its parameters.
        let mut params = Vec::new();
        scan(bytes, Scope::All, &|| false, &mut |item, id| {
            item.own_nodes(&mut |node| sizes.field(node));
            match item.kind {
                Kind::Instruction(op) => sizes.instruction(op, item, &mut code, id == section::CODE),
                Kind::Sized(Region::Body) => code = Code::default(),
                Kind::Index(Space::Type) => supertype = Some(item.value as usize),
                Kind::Group(Part::Tuple) if item.children[0].kind == Kind::Unsigned(Number::Count) => {
                    (code.locals, code.runs) =
                        (code.locals.saturating_add(item.children[0].value as u64), code.runs + 1);
                    sizes.note(Locals, code.locals);
                    sizes.note(LocalRuns, code.runs);
                }
                Kind::Group(Part::Defines(space)) => {
                    if space == Space::Type {
                        depths.push(supertype.take().and_then(|index| depths.get(index)).map_or(0, |depth| depth + 1));
                        sizes.note(SubtypeDepth, depths[depths.len() - 1].into());
                        params.push(
                            item.children.iter().nth_back(1).filter(|it| it.kind == Kind::List).map_or(0, length)
                                as u32,
                        );
                    } else if space == Space::Tag {
                        let ty = item.children.last().and_then(|index| params.get(index.value as usize));
                        sizes.note(TagParams, ty.copied().unwrap_or(0).into());
                    }
                    sizes.largest[Imports as usize] += u64::from(id == section::IMPORT);
                    sizes.definition(space, item);
                }
                Kind::Group(Part::RecGroup) => sizes.note(GroupTypes, item.children.last().map_or(0, length)),
                Kind::Group(Part::Export) => sizes.largest[Exports as usize] += 1,
                Kind::Sized(Region::Section(section::CUSTOM)) => {
                    sizes.largest[CustomSections as usize] += 1;
                    sizes.note(CustomLength, raw_length(item.children.get(1)));
                }
                _ => {}
            }
        });
        sizes
    }

    pub fn get(&self, dimension: Dimension) -> u64 {
        self.largest[dimension as usize]
    }

    /// The dimensions in which it has at least this size, in their order.
    pub fn from(&self, least: u64) -> impl Iterator<Item = (Dimension, u64)> {
        Dimension::ALL.iter().copied().zip(self.largest).filter(move |&(_, size)| size >= least)
    }

    fn note(&mut self, dimension: Dimension, size: u64) {
        self.largest[dimension as usize] = self.get(dimension).max(size);
    }

    fn field(&mut self, node: &Node) {
        match node.kind {
            Kind::Unsigned(Number::Offset) => self.note(Offset, node.value as u64),
            Kind::Signed => self.note(Constant, node.value.unsigned_abs()),
            Kind::Sized(Region::Name) => self.note(NameLength, raw_length(node.children.first())),
            Kind::Sized(Region::Data) => self.note(DataLength, raw_length(node.children.first())),
            _ => Dimension::of_index(node).into_iter().for_each(|index| self.note(index, node.value as u64)),
        }
    }

    fn instruction(&mut self, op: &'static Op, item: &Node, code: &mut Code, is_in_body: bool) {
        self.ops.insert(op);
        let is_constant = matches!(op.class, Class::Const(_));
        code.operands = if is_constant { code.operands + 1 } else { 0 };
        code.operations = if op.class == Class::End { 0 } else { code.operations + u64::from(!is_constant) };
        code.blocks += u64::from(op.class.opens_block());
        code.depth = (code.depth + u64::from(op.class.opens_block())).saturating_sub(op.class.closes_block().into());
        self.note(Operands, code.operands);
        self.note(Blocks, code.blocks);
        self.note(Nesting, code.depth);
        match op.class {
            Class::BrTable => self.note(BranchTargets, length(&item.children[0])),
            Class::TryTable => self.note(Catches, length(&item.children[1])),
            Class::ArrayNewFixed => self.note(FixedElements, item.children[1].value as u64),
            _ if !is_in_body => self.note(ConstantOperations, code.operations),
            _ => {}
        }
    }

    fn definition(&mut self, space: Space, item: &Node) {
        Dimension::of_space(space).into_iter().for_each(|count| self.largest[count as usize] += 1);
        let is_form = |node: &Node, code| node.kind == Kind::Byte(Flag::Form) && node.value == code;
        match (space, &item.children[..]) {
            (Space::Type, [.., form, params, results]) if is_form(form, 0x60) => {
                self.note(Params, length(params));
                self.note(Results, length(results));
            }
            (Space::Type, [.., form, fields]) if is_form(form, 0x5f) => self.note(Fields, length(fields)),
            (Space::Element, [.., elements]) => self.note(SegmentElements, length(elements)),
            _ => {
                let limits = item.descendants().filter(|node| node.kind == Kind::Unsigned(Number::Size));
                let dimensions = Dimension::of_limits(item).into_iter().flatten();
                dimensions.zip(limits).for_each(|(dimension, limit)| self.note(dimension, limit.value as u64));
            }
        }
    }
}
