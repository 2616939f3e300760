//! The ways in which a module can be large: how to measure each, and how to make a module larger in it.

mod grow;
mod measure;

pub(crate) use self::measure::Sizes;
use super::{Bodies, Node, parse};
use crate::wasm::Limits;
use crate::wasm::limits::Limit;
use crate::wasm::module::section;
use crate::wasm::types::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The largest index that something uses.
    Index(Space),
    Count,
    /// A number that takes no room.
    Value,
    /// A length that comes with any contents.
    Bytes,
}

#[derive(Clone, Copy)]
enum Bound {
    /// A limit of the JavaScript API.
    Api(Limit),
    /// The specification's bound, or where engines' own limits begin to differ.
    Most(u64),
}

struct Row {
    name: &'static str,
    quantity: Quantity,
    bound: Bound,
    unit: &'static str,
    /// The fields of the plainest module that can grow in it.
    seed: &'static str,
}

macro_rules! dimensions {
    ($($variant:ident $name:literal $quantity:expr, $bound:expr, $unit:literal $seed:literal;)*) => {
        /// A size that comes with another stands before that one: imported functions are functions too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum Dimension { $($variant,)* }

        impl Dimension {
            pub const ALL: &[Dimension] = &[$(Dimension::$variant,)*];
        }

        const ROWS: &[Row] = {
            use {Bound::*, Quantity::*};
            &[$(Row { name: $name, quantity: $quantity, bound: $bound, unit: $unit, seed: $seed },)*]
        };
    };
}

pub(crate) const WAYS: usize = 4;

/// For what no limit bounds: just past the largest threshold.
const UNBOUNDED: u64 = (1 << 16) + 256;

dimensions! {
    BlockTypeIndex "block-type-index" Index(Space::Type), Api(Limit::Types), "a block's type index"
        "(type (func (result i32 i32))) (func (type 0) block (type 0) i32.const 0 i32.const 0 end)";
    HeapTypeIndex "heap-type-index" Index(Space::Type), Api(Limit::Types), "a heap type's index"
        "(type (func (result i32))) (global (ref null 0) ref.null 0)";
    TypeIndex "type-index" Index(Space::Type), Api(Limit::Types), "a type index" "(func (result i32) i32.const 0)";
    FunctionIndex "function-index" Index(Space::Function), Api(Limit::Functions), "a function index"
        "(func (result i32) call 0)";
    TableIndex "table-index" Index(Space::Table), Api(Limit::Tables), "a table index"
        "(table 0 externref) (func (result externref) i32.const 0 table.get 0)";
    MemoryIndex "memory-index" Index(Space::Memory), Api(Limit::Memories), "a memory index"
        "(memory 0) (func (result i32) memory.size 0)";
    GlobalIndex "global-index" Index(Space::Global), Api(Limit::Globals), "a global index"
        "(global i64 i64.const 0) (func (result i64) global.get 0)";
    TagIndex "tag-index" Index(Space::Tag), Api(Limit::Tags), "a tag index" "(tag) (func throw 0)";
    ElementIndex "element-index" Index(Space::Element), Most(UNBOUNDED), "an element segment's index"
        "(elem func) (func elem.drop 0)";
    DataIndex "data-index" Index(Space::Data), Api(Limit::DataSegments), "a data segment's index"
        "(data \"\") (func data.drop 0)";
    LocalIndex "local-index" Index(Space::Local), Api(Limit::Locals), "a local's index"
        "(func (result i64) (local i64) local.get 0)";
    LabelIndex "label-index" Index(Space::Label), Most(UNBOUNDED), "a label's depth" "(func (result i32) i32.const 0 br 0)";
    FieldIndex "field-index" Index(Space::Field), Api(Limit::Fields), "a field index"
        "(type (struct (field i64))) (func (param (ref 0)) (result i64) local.get 0 struct.get 0 0)";
    TagParams "tag-params" Count, Api(Limit::Params), "parameters of a tag" "";
    Params "params" Count, Api(Limit::Params), "parameters" "";
    Results "results" Count, Api(Limit::Results), "results" "";
    Fields "fields" Count, Api(Limit::Fields), "fields" "";
    SubtypeDepth "subtype-depth" Count, Api(Limit::SubtypeDepth), "levels of subtypes" "";
    GroupTypes "group-types" Count, Api(Limit::Types), "types in a recursive group" "";
    Imports "imports" Count, Most(100_001), "imports" "";
    Exports "exports" Count, Most(100_001), "exports" "(func (export \"\"))";
    LocalRuns "local-runs" Count, Api(Limit::Locals), "runs of locals" "(func)";
    Locals "locals" Count, Api(Limit::Locals), "locals" "(func)";
    Tables "tables" Count, Api(Limit::Tables), "tables" "";
    Memories "memories" Count, Api(Limit::Memories), "memories" "";
    Types "types" Count, Api(Limit::Types), "types" "";
    Functions "functions" Count, Api(Limit::Functions), "functions" "";
    Globals "globals" Count, Api(Limit::Globals), "globals" "";
    Tags "tags" Count, Api(Limit::Tags), "tags" "";
    ElementSegments "element-segments" Count, Most(100_000), "element segments" "(table 0 funcref) (elem (i32.const 0))";
    DataSegments "data-segments" Count, Api(Limit::DataSegments), "data segments" "(memory 0) (data (i32.const 0))";
    SegmentElements "segment-elements" Count, Api(Limit::SegmentElements), "elements in a segment"
        "(table 1 funcref) (func) (elem (i32.const 0) 0)";
    BranchTargets "branch-targets" Count, Most(UNBOUNDED), "br_table targets" "(func i32.const 0 br_table 0)";
    Catches "catches" Count, Most(10_000), "catch clauses" "(func try_table (catch_all 0) end)";
    FixedElements "array-new-fixed" Count, Api(Limit::ArrayNewFixed), "operands of array.new_fixed"
        "(type (array i32)) (func i32.const 0 array.new_fixed 0 1 drop)";
    Nesting "nesting" Count, Most(UNBOUNDED), "nested blocks" "(func)";
    Blocks "blocks" Count, Most(UNBOUNDED), "blocks in a function" "(func)";
    Operands "operands" Count, Most(UNBOUNDED), "operands on the stack" "(func)";
    ConstantOperations "constant-operations" Count, Most(UNBOUNDED), "operations in a constant expression"
        "(global i32 i32.const 0)";
    CustomSections "custom-sections" Count, Most(UNBOUNDED), "custom sections" "";
    NameLength "name-length" Count, Most(100_000), "bytes in a name" "(func (export \"\"))";
    DataLength "data-length" Count, Most(1 << 20), "bytes in a data segment" "(memory 17) (data (i32.const 0))";
    CustomLength "custom-length" Count, Most(1 << 20), "bytes in a custom section" "";
    MinPages "memory-minimum" Value, Most(1 << 16), "pages in a memory's minimum" "(memory 0)";
    MaxPages "memory-maximum" Value, Most(1 << 16), "pages in a memory's maximum" "(memory 0 0)";
    MinPages64 "memory64-minimum" Value, Most(1 << 48), "pages in a 64-bit memory's minimum" "(memory i64 0)";
    MaxPages64 "memory64-maximum" Value, Most(1 << 48), "pages in a 64-bit memory's maximum" "(memory i64 0 0)";
    MinElements "table-minimum" Value, Most(u32::MAX as u64), "elements in a table's minimum" "(table 0 funcref)";
    MaxElements "table-maximum" Value, Most(u32::MAX as u64), "elements in a table's maximum" "(table 0 0 funcref)";
    MinElements64 "table64-minimum" Value, Most(u64::MAX), "elements in a 64-bit table's minimum" "(table i64 0 funcref)";
    MaxElements64 "table64-maximum" Value, Most(u64::MAX), "elements in a 64-bit table's maximum" "(table i64 0 0 funcref)";
    Offset "offset" Value, Most(u32::MAX as u64), "bytes in the offset of an access"
        "(memory 0) (func (result i32) i32.const 0 i32.load)";
    Constant "constant" Value, Most(i64::MAX as u64), "units in the magnitude of a constant" "(func (result i64) i64.const 0)";
    BodySize "body-size" Bytes, Api(Limit::BodySize), "bytes in a function's body" "(func)";
    SectionSize "section-size" Bytes, Most(1 << 21), "bytes in a section"
        "(memory 9) (data (i32.const 0)) (data (i32.const 0)) (data (i32.const 0)) (data (i32.const 0))";
    ModuleSize "module-size" Bytes, Most(1 << 21), "bytes in all" "(memory 17) (data (i32.const 0))";
}

impl Dimension {
    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn quantity(self) -> Quantity {
        self.row().quantity
    }

    pub fn is_index(self) -> bool {
        matches!(self.quantity(), Quantity::Index(_))
    }

    /// What follows a number, such as `nested blocks`. For an index, what that is.
    pub fn unit(self) -> &'static str {
        self.row().unit
    }

    /// The largest size that every engine should take.
    pub fn most(self) -> u64 {
        match self.row().bound {
            Bound::Api(limit) => Limits::default().get(limit) - u64::from(self.is_index()),
            Bound::Most(most) => most,
        }
    }

    /// Whether a module that is one larger than [`Dimension::most`] passes a limit that the engines share.
    pub fn has_shared_limit(self) -> bool {
        matches!(self.row().bound, Bound::Api(_))
    }

    /// The sizes at which an integer gets longer or no longer fits, with their neighbours, from the least.
    pub fn thresholds(self) -> Vec<u64> {
        let bits: &[u32] = if self.quantity() == Quantity::Value {
            &[6, 7, 8, 13, 14, 15, 16, 20, 21, 27, 28, 31, 32, 35, 42, 48, 56, 62, 63]
        } else {
            &[6, 7, 8, 10, 13, 14, 15, 16]
        };
        let around = |size: u64| [size - 1, size, size.saturating_add(1)];
        let edges = bits.iter().map(|bits| 1 << bits).chain([self.most()]).flat_map(around);
        let mut sizes: Vec<u64> =
            edges.filter(|&size| size - u64::from(self.has_shared_limit()) <= self.most()).collect();
        sizes.sort_unstable();
        sizes.dedup();
        sizes
    }

    pub fn seed(self) -> Node {
        parse_text(self.row().seed)
    }

    /// The plainest valid module of this size, or a byte or two more. None if it cannot be so small.
    pub fn plain(self, size: u64) -> Option<Vec<u8>> {
        self.grow_in_way(self.seed(), size, 0)
    }

    /// Grows the module in one of [`WAYS`] ways, such as with `block` or with `loop`. The first is the plainest.
    pub fn grow_in_way(self, module: Node, size: u64, way: usize) -> Option<Vec<u8>> {
        self.grow(module, size, &mut |options| way.min(options.saturating_sub(1)))
    }
}

/// The module that has these fields, which must be well-formed, without a section for their names.
pub(crate) fn parse_text(fields: &str) -> Node {
    let mut module = parse(&wat::parse_str(format!("(module {fields})")).expect("it is well-formed"), Bodies::Parsed);
    module.children.retain(|node| node.section_id() != Some(section::CUSTOM));
    module
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wasm::{ErrorKind, Features, Validator};

    #[test]
    fn a_plain_module_is_valid_and_of_the_size_asked_for() {
        for &dimension in Dimension::ALL {
            for size in [63, 99, 300, 20_000].map(|size| dimension.most().min(size)) {
                let module = dimension.plain(size).unwrap_or_else(|| panic!("{dimension:?} {size}"));
                assert_eq!(
                    Validator::new(Features::ALL).validate(&module).err().map(|it| it.to_string()),
                    None,
                    "{dimension:?} {size}"
                );
                assert_eq!(Sizes::of(&module).get(dimension), size, "{dimension:?}");
            }
        }
    }

    #[test]
    fn a_plain_segment_fits_its_table() {
        assert_eq!(Sizes::of(&Dimension::SegmentElements.plain(300).unwrap()).get(Dimension::MinElements), 300);
    }

    #[test]
    fn a_shared_limit_is_the_validator_s() {
        for dimension in Dimension::ALL.iter().filter(|it| it.has_shared_limit() && it.most() <= 100_000) {
            let kind = |size| Validator::new(Features::ALL).validate(&dimension.plain(size)?).err().map(|it| it.kind());
            assert_eq!([dimension.most(), dimension.most() + 1].map(kind), [None, Some(ErrorKind::OverLimit)]);
        }
    }
}
