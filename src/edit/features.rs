//! The features that a module's bytes use, whether it is valid or not.

use super::{Flag, Kind, Node, Number, Part, Place, Region, Scope, scan, type_code};
use crate::wasm::module::imports::{EXACT_FUNCTION, GROUP, GROUP_OF_ONE_TYPE};
use crate::wasm::module::section;
use crate::wasm::module::type_section::{DESCRIBES, DESCRIPTOR};
use crate::wasm::ops::Class;
use crate::wasm::types::{Heap, Space, ValType};
use crate::wasm::{Feature, Features};

#[derive(Default)]
struct Usage {
    features: Vec<Feature>,
    types: i64,
    tables: usize,
    memories: usize,
    imported_globals: i64,
}

/// The features of all the sections, types and instructions that decode, also after a fault. None if it had to stop.
pub(crate) fn used_features(bytes: &[u8], must_stop: &dyn Fn() -> bool) -> Option<Features> {
    let mut usage = Usage::default();
    scan(bytes, Scope::All, must_stop, &mut |item, id| item.own_nodes(&mut |node| usage.add(node, id)))?;
    Some(usage.features.into_iter().collect())
}

impl Usage {
    fn uses(&mut self, feature: Feature, condition: bool) {
        if condition && !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }

    fn add(&mut self, node: &Node, id: u8) {
        use Feature::*;
        let is_zero_byte = node.value == 0 && node.padding == 0;
        match node.kind {
            Kind::Instruction(op) => {
                op.needs.iter().for_each(|feature| self.uses(feature, true));
                self.uses(BulkMemory, op.feature == Some(BulkMemory));
                self.uses(AcquireReleaseAtomics, op.class == Class::Fence && node.children[0].value == 1);
                let is_arithmetic = op.class == Class::Plain && op.feature.is_none();
                self.uses(ExtendedConst, id != section::CODE && is_arithmetic);
                let reads_own = op.class == Class::GlobalGet && node.children[0].value >= self.imported_globals;
                self.uses(Gc, id != section::CODE && reads_own);
            }
            Kind::Type { place, prefix } => self.add_type(node, place, prefix, id),
            Kind::Byte(Flag::Form) if id == section::TABLE => self.uses(FunctionReferences, true),
            Kind::Byte(Flag::Form) if node.value == 0x5d => self.uses(StackSwitching, true),
            Kind::Byte(Flag::Form) if matches!(node.value as u8, DESCRIBES | DESCRIPTOR) => {
                self.uses(CustomDescriptors, true)
            }
            Kind::Byte(Flag::ExternKind) => {
                self.uses(CompactImports, matches!(node.value as u8, GROUP | GROUP_OF_ONE_TYPE));
                self.uses(CustomDescriptors, node.value == i64::from(EXACT_FUNCTION));
            }
            Kind::Group(Part::Tuple) => {
                self.uses(
                    AcquireReleaseAtomics,
                    id == section::CODE && node.children.iter().any(|part| part.kind == Kind::Byte(Flag::Zero)),
                );
            }
            Kind::Byte(Flag::Form) => self.uses(Gc, node.value != 0x60),
            Kind::Byte(Flag::Limits) => {
                for (bit, feature) in [(2, Threads), (4, Memory64), (8, CustomPageSizes)] {
                    self.uses(feature, node.value & bit != 0);
                }
            }
            Kind::Index(Space::Table) => self.uses(ReferenceTypes, !is_zero_byte),
            Kind::Index(Space::Memory) => self.uses(MultiMemory, !is_zero_byte),
            Kind::Index(Space::Tag) => self.uses(Exceptions, true),
            Kind::Unsigned(Number::Alignment) => self.uses(MultiMemory, node.value & 64 != 0),
            Kind::Unsigned(Number::Size | Number::Offset) => {
                let is_long = node.padding > 0 && node.encode().len() > 5;
                self.uses(Memory64, is_long || u32::try_from(node.value).is_err());
            }
            Kind::Unsigned(Number::SegmentFlags) => self.uses(BulkMemory, !is_zero_byte),
            Kind::Sized(Region::Section(_)) => {
                self.uses(BulkMemory, id == section::DATA_COUNT);
                self.uses(Exceptions, id == section::TAG);
            }
            Kind::Group(Part::Defines(space)) => self.add_definition(node, space, id),
            Kind::Byte(_) | Kind::Index(_) | Kind::Unsigned(_) | Kind::Sized(_) | Kind::Group(_) => {}
            Kind::Raw(_) | Kind::Signed | Kind::List => {}
        }
    }

    fn add_type(&mut self, node: &Node, place: Place, prefix: Option<u8>, id: u8) {
        use Feature::*;
        let Some(heap) = node.heap() else {
            self.uses(MultiValue, node.value >= 0);
            self.uses(CustomDescriptors, !node.children.is_empty());
            self.uses(StackSwitching, Heap::CONTINUATIONS.iter().any(|&(_, code)| type_code(code) == node.value));
            return self.uses(Simd, ValType::V128.code().map(type_code) == Some(node.value));
        };
        let is_exception = matches!(heap, Heap::EXN | Heap::NOEXN);
        self.uses(ReferenceTypes, heap != Heap::FUNC || place != Place::Reference);
        self.uses(FunctionReferences, prefix.is_some() || node.value >= 0);
        self.uses(Exceptions, is_exception);
        self.uses(Gc, node.value < 0 && !is_exception && !matches!(heap, Heap::FUNC | Heap::EXTERN));
        self.uses(Gc, id == section::TYPE && node.value >= self.types);
    }

    fn add_definition(&mut self, definition: &Node, space: Space, id: u8) {
        self.types += i64::from(space == Space::Type);
        self.tables += usize::from(space == Space::Table);
        self.memories += usize::from(space == Space::Memory);
        self.imported_globals += i64::from(space == Space::Global && id == section::IMPORT);
        self.uses(Feature::ReferenceTypes, self.tables > 1);
        self.uses(Feature::MultiMemory, self.memories > 1);
        self.uses(Feature::Exceptions, space == Space::Tag);
        if let [.., form, _, results] = &definition.children[..] {
            let count = results.children.len() as i64 + results.value;
            self.uses(Feature::MultiValue, *form == Node::form(0x60) && count > 1);
        }
    }
}

/// Whether the heap type stands anywhere in the module.
pub(crate) fn names_heap_type(module: &[u8], heap: Heap) -> bool {
    let mut is_named = false;
    scan(module, Scope::All, &|| false, &mut |item, _| {
        item.own_nodes(&mut |node| is_named |= node.heap() == Some(heap))
    });
    is_named
}
