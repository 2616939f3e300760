//! Decodes types and immediates. Type indices are returned as written, and are not checked.

use super::editions::Relaxation;
use super::error::{Error, Result};
use super::features::{Feature, Features};
use super::ops::{self, Op};
use super::reader::Reader;
use super::rule::Rule;
use super::types::{BlockType, GlobalType, Heap, MemoryType, Space, TableType, ValType};

pub(crate) struct MemArg {
    pub align_log2: u32,
    pub memory: u32,
    pub offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CatchClause {
    pub tag: Option<u32>,
    pub passes_exception: bool,
    pub label: u32,
}

/// A handler of a `resume`. With a label, a suspension with `tag` branches there. With none, it handles a `switch` with
/// `tag`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Handler {
    pub tag: u32,
    pub label: Option<u32>,
}

/// The flag of an atomic access that has an ordering.
pub(crate) const HAS_ORDERING: u32 = 16;

const HAS_MAXIMUM: u8 = 1;
const SHARED: u8 = 2;
const ADDRESS_64: u8 = 4;
const HAS_PAGE_SIZE: u8 = 8;

/// For tables or memories, returns what errors call an index, the feature that allows several of them, and the
/// relaxation that allows a padded index.
fn several(space: Space) -> (&'static str, Feature, Relaxation) {
    if space == Space::Table {
        ("a table index", Feature::ReferenceTypes, Relaxation::TableIndex)
    } else {
        ("a memory index", Feature::MultiMemory, Relaxation::MemoryIndex)
    }
}

impl Reader<'_> {
    /// An error about the byte that was just read, which belongs to `proposal`.
    #[cold]
    pub fn reserved_byte(&self, what: &str, proposal: &str) -> Error {
        let offset = self.position - 1;
        Error::reserved(format_args!("{what} {:#04x}", self.bytes[offset]), proposal).at(offset)
    }

    /// Returns an error about the byte that was just read, which the proposal `draft` defines for use elsewhere.
    #[cold]
    pub fn draft_byte(&self, what: &str, draft: Feature, rule: Rule) -> Error {
        if self.features.has(draft) {
            self.bad_byte(rule, "allowed here")
        } else {
            self.reserved_byte(what, draft.name())
        }
    }

    /// Fails as malformed, under the rule `feature-encoding`, unless `feature` is on. The encoding is at `offset`.
    pub fn introduced_by(&self, feature: Feature, what: &'static str, offset: usize) -> Result<()> {
        if self.features.has(feature) {
            Ok(())
        } else {
            Err(Error::needs(Rule::FeatureEncoding, what, feature).at(offset))
        }
    }

    /// Fails as malformed, under the rule `feature`, unless `feature` is on. This is for an opcode, type code, flag or
    /// section at `offset` that the feature adds to the binary format.
    pub fn code_of(&self, feature: Feature, what: &'static str, offset: usize) -> Result<()> {
        self.features.need(feature, what).map_err(|error| error.malformed().at(offset))
    }

    pub fn code_of_tags(&self, what: &'static str, offset: usize) -> Result<()> {
        self.features.need_tags(what).map_err(|error| error.malformed().at(offset))
    }

    /// Returns `ty`, which was read at `offset`, or fails as malformed if it needs a feature that is off.
    #[inline]
    fn known_type(&self, ty: ValType, offset: usize) -> Result<ValType> {
        self.features.need_type(ty).map(|()| ty).map_err(|error| error.malformed().at(offset))
    }

    /// Handles a heap type code that was just read and is not in the standard. Only the codes of stack switching can
    /// succeed.
    #[cold]
    fn draft_heap_type(&self, what: &str) -> Result<Heap> {
        let code = self.bytes[self.position - 1];
        let continuation = Heap::CONTINUATIONS.iter().find(|row| row.1 == code);
        Err(match (continuation, code) {
            (Some(&(heap, _)), _) if self.features.has(Feature::StackSwitching) => return Ok(heap),
            (Some(_), _) => self.reserved_byte("type code", Feature::StackSwitching.name()),
            (_, Heap::EXACT_CODE) => self.draft_byte("type code", Feature::CustomDescriptors, Rule::TypeCode),
            (_, 0x65) => self.reserved_byte("type code", "shared-everything-threads"),
            (_, 0x61 | 0x66 | 0x67) => self.reserved_byte("type code", "stringref"),
            _ => self.bad_byte(Rule::TypeCode, what),
        })
    }

    /// Reads a type index as a signed integer, the form that keeps it distinct from the one-byte type codes.
    pub fn signed_type_index(&mut self) -> Result<u32> {
        let (start, index) = (self.position, self.signed(33)?);
        u32::try_from(index).or_else(|_| self.negative_type_index(index, start))
    }

    #[cold]
    fn negative_type_index(&self, index: i64, offset: usize) -> Result<u32> {
        let error = Error::new(Rule::TypeCode, "a type index is negative").at(offset);
        match u32::try_from(index as i32) {
            Ok(wrapped) if self.features.is_within(Features::WASM2) => {
                if self.features.is_relaxed() {
                    Ok(wrapped)
                } else {
                    Err(error.relaxed_by(Relaxation::WrappedTypeIndex))
                }
            }
            _ => Err(error),
        }
    }

    #[cold]
    fn draft_or_exact_heap_type(&mut self) -> Result<Heap> {
        if self.bytes[self.position - 1] == Heap::EXACT_CODE && self.features.has(Feature::CustomDescriptors) {
            return Ok(Heap::concrete(self.u32()?).exact_if(true));
        }
        self.draft_heap_type("a heap type")
    }

    #[inline]
    fn any_heap_type(&mut self) -> Result<Heap> {
        if let 0x40..0x80 = self.peek()? {
            return Heap::from_code(self.byte()?).map_or_else(|| self.draft_or_exact_heap_type(), Ok);
        }
        Ok(Heap::concrete(self.signed_type_index()?))
    }

    #[inline]
    pub fn heap_type(&mut self) -> Result<Heap> {
        let (start, heap) = (self.position, self.any_heap_type()?);
        self.known_type(heap.nullable(), start).map(|_| heap)
    }

    /// Reads the rest of a reference type that begins with `code`.
    #[inline]
    fn reference_after(&mut self, code: u8, is_element: bool) -> Result<ValType> {
        let start = self.position - 1;
        let ty = if let 0x63 | 0x64 = code {
            self.any_heap_type()?.reference(code == 0x63)
        } else {
            let what = || if is_element { "a reference type" } else { "a value type" };
            Heap::from_code(code).map_or_else(|| self.draft_heap_type(what()), Ok)?.nullable()
        };
        if self.features.has_every_type() { Ok(ty) } else { self.known_reference(ty, start, is_element) }
    }

    /// Checks that the features allow a reference type and the form that it was written in. As an element type,
    /// `funcref` is allowed even without reference types.
    #[inline(never)]
    fn known_reference(&self, ty: ValType, start: usize, is_element: bool) -> Result<ValType> {
        if !is_element || ty != Heap::FUNC.nullable() {
            self.known_type(ty, start)?;
        }
        if let 0x63 | 0x64 = self.bytes[start] {
            self.features
                .need_typed_references("the long form of a reference type", Relaxation::LongReferenceType)
                .map_err(|error| error.malformed().at(start))?;
        }
        Ok(ty)
    }

    /// The element type of a table or a segment.
    pub fn reference_type(&mut self) -> Result<ValType> {
        let code = self.byte()?;
        self.reference_after(code, true)
    }

    #[inline(always)]
    pub fn value_type(&mut self) -> Result<ValType> {
        match self.byte()? {
            code @ 0x7e..=0x7f => Ok(ValType(0x80 - u32::from(code))),
            code @ 0x7b..=0x7d => self.known_type(ValType(0x80 - u32::from(code)), self.position - 1),
            code => self.reference_after(code, false),
        }
    }

    pub fn storage_type(&mut self) -> Result<ValType> {
        if self.accept(0x78) {
            Ok(ValType::I8)
        } else if self.accept(0x77) {
            Ok(ValType::I16)
        } else {
            self.value_type()
        }
    }

    #[inline]
    pub fn block_type(&mut self) -> Result<BlockType> {
        if self.accept(0x40) {
            return Ok(BlockType::Empty);
        }
        match self.peek()? {
            0x40..0x80 => self.value_type().map(BlockType::Value),
            _ => {
                let (start, index) = (self.position, self.signed_type_index()?);
                self.code_of(Feature::MultiValue, "a type index as a block's type", start)?;
                Ok(BlockType::Function(index))
            }
        }
    }

    pub fn mutability(&mut self) -> Result<bool> {
        match self.byte()? {
            flag @ (0 | 1) => Ok(flag == 1),
            _ => Err(self.bad_byte(Rule::Mutability, "a mutability")),
        }
    }

    pub fn global_type(&mut self) -> Result<GlobalType> {
        let value = self.value_type()?;
        if self.accept(2) || self.accept(3) {
            return Err(self.reserved_byte("mutability", "shared-everything-threads"));
        }
        Ok(GlobalType { value, mutable: self.mutability()? })
    }

    /// Reads a size or an offset. With memory64 these have 64 bits for all memories, and without it 32.
    #[inline]
    pub fn address_sized(&mut self) -> Result<u64> {
        let start = self.position;
        let value = self.unsigned(64)?;
        if self.position - start > 5 || value > u32::MAX.into() {
            self.introduced_by(Feature::Memory64, "a 64-bit size or offset", start)?;
        }
        Ok(value)
    }

    fn limits(&mut self, flags: u8) -> Result<(ValType, u64, Option<u64>)> {
        let address = if flags & ADDRESS_64 == 0 { ValType::I32 } else { ValType::I64 };
        if address == ValType::I64 {
            self.code_of(Feature::Memory64, "a 64-bit address type", self.position - 1)?;
        }
        let minimum = self.address_sized()?;
        Ok((address, minimum, (flags & HAS_MAXIMUM != 0).then(|| self.address_sized()).transpose()?))
    }

    pub fn table_type(&mut self) -> Result<TableType> {
        let element = self.reference_type()?;
        let flags = self.byte()?;
        match flags & !(HAS_MAXIMUM | ADDRESS_64) {
            0 => {}
            SHARED => return Err(self.reserved_byte("table flag", "shared-everything-threads")),
            _ => return Err(self.bad_byte(Rule::LimitsFlags, "a table's flags")),
        }
        let (address, minimum, maximum) = self.limits(flags)?;
        Ok(TableType { address, element, minimum, maximum })
    }

    pub fn memory_type(&mut self) -> Result<MemoryType> {
        let start = self.position;
        let flags = self.byte()?;
        if flags & !(HAS_MAXIMUM | SHARED | ADDRESS_64 | HAS_PAGE_SIZE) != 0 {
            return Err(self.bad_byte(Rule::LimitsFlags, "a memory's flags"));
        }
        if flags & SHARED != 0 {
            self.introduced_by(Feature::Threads, "a shared memory", start)?;
        }
        if flags & HAS_PAGE_SIZE != 0 {
            self.introduced_by(Feature::CustomPageSizes, "a page size", start)?;
        }
        let (address, minimum, maximum) = self.limits(flags)?;
        let page_size_log2 = (flags & HAS_PAGE_SIZE != 0).then(|| self.u32()).transpose()?;
        if page_size_log2.is_some_and(|log2| log2 >= 64) {
            return Err(Error::new(Rule::IntegerTooLarge, "a page size does not fit in 64 bits").at(start));
        }
        Ok(MemoryType { address, minimum, maximum, shared: flags & SHARED != 0, page_size_log2 })
    }

    pub fn zero_byte(&mut self) -> Result<()> {
        if self.byte()? == 0 { Ok(()) } else { Err(self.bad_byte(Rule::ZeroByte, "the zero byte that belongs here")) }
    }

    pub fn tag_type(&mut self) -> Result<u32> {
        self.zero_byte()?;
        self.u32()
    }

    pub fn extern_kind(&mut self) -> Result<Space> {
        match self.byte()? {
            4 => self.code_of_tags("a tag", self.position - 1).map(|()| Space::Tag),
            code @ ..4 => Ok(Space::EXTERN[usize::from(code)]),
            0x20 => Err(self.draft_byte("kind", Feature::CustomDescriptors, Rule::ExternKind)),
            0x7e | 0x7f => Err(self.draft_byte("kind", Feature::CompactImports, Rule::ExternKind)),
            _ => Err(self.bad_byte(Rule::ExternKind, "a kind of import or export")),
        }
    }

    /// Reads a table or memory index that must be a single zero byte unless a feature allows an index there.
    pub fn late_index(&mut self, space: Space) -> Result<u32> {
        let may_be_long = space == Space::Table && self.features.has(Feature::CallIndirectOverlong);
        if may_be_long { self.u32() } else { self.zero_or_index(space) }
    }

    fn zero_or_index(&mut self, space: Space) -> Result<u32> {
        let (what, feature, _) = several(space);
        if self.peek()? != 0 {
            self.introduced_by(feature, what, self.position)?;
        }
        self.u32()
    }

    /// Like [`Reader::late_index`], for the instructions in which current validators accept any encoding of zero,
    /// whatever the features. The error names that relaxation.
    #[inline]
    pub fn relaxed_index(&mut self, space: Space) -> Result<u32> {
        let (.., relaxation) = several(space);
        if self.features.is_relaxed() {
            return self.u32();
        }
        self.zero_or_index(space)
            .map_err(|error| if error.missing_feature().is_some() { error.relaxed_by(relaxation) } else { error })
    }

    #[inline]
    pub fn memarg(&mut self, op: &Op) -> Result<MemArg> {
        let start = self.position;
        let mut flags = self.u32()?;
        let memory = match flags {
            ..32 => 0,
            // The reference interpreters decode an alignment exponent up to 32 in Wasm 1.0, up to 31 in 2.0, and up to
            // 63 with multi-memory.
            32 if self.features.is_within(Features::WASM1) => 0,
            32..64 if self.features.has(Feature::MultiMemory) => 0,
            64..128 => self.introduced_by(Feature::MultiMemory, "a memory index", start).and_then(|()| self.u32())?,
            _ => return Err(Error::new(Rule::MemargFlags, format!("{flags} is not an alignment")).at(start)),
        };
        if flags & HAS_ORDERING != 0
            && self.features.has(Feature::AcquireReleaseAtomics)
            && let Some(acquire_release) = op.acquire_release()
        {
            flags ^= HAS_ORDERING;
            self.ordering(acquire_release)?;
        }
        Ok(MemArg { align_log2: flags % 64, memory, offset: self.address_sized()? })
    }

    fn ordering(&mut self, acquire_release: u8) -> Result<()> {
        if [0, acquire_release].contains(&self.byte()?) {
            Ok(())
        } else {
            Err(self.bad_byte(Rule::Ordering, "an ordering here"))
        }
    }

    pub fn fence_ordering(&mut self) -> Result<()> {
        if self.features.has(Feature::AcquireReleaseAtomics) {
            self.ordering(1)
        } else if self.accept(1) {
            Err(self.reserved_byte("ordering", Feature::AcquireReleaseAtomics.name()))
        } else {
            self.zero_byte()
        }
    }

    pub fn handler(&mut self) -> Result<Handler> {
        match self.byte()? {
            kind @ (0 | 1) => Ok(Handler { tag: self.u32()?, label: (kind == 0).then(|| self.u32()).transpose()? }),
            _ => Err(self.bad_byte(Rule::HandlerKind, "a kind of handler")),
        }
    }

    /// Whether the source and the target of a `br_on_cast` are nullable.
    pub fn cast_flags(&mut self) -> Result<(bool, bool)> {
        match self.byte()? {
            flags @ ..=3 => Ok((flags & 1 != 0, flags & 2 != 0)),
            _ => Err(self.bad_byte(Rule::CastFlags, "a cast's flags")),
        }
    }

    pub fn catch_clause(&mut self) -> Result<CatchClause> {
        let kind = self.byte()?;
        if kind > 3 {
            return Err(self.bad_byte(Rule::CatchKind, "a kind of catch clause"));
        }
        let tag = (kind < 2).then(|| self.u32()).transpose()?;
        Ok(CatchClause { tag, passes_exception: kind & 1 != 0, label: self.u32()? })
    }

    #[inline(always)]
    fn opcode(&mut self) -> Result<(u8, u32)> {
        Ok(match self.byte()? {
            prefix @ ops::FIRST_PREFIX..=ops::LAST_PREFIX => (prefix, self.u32()?),
            code => (0, code.into()),
        })
    }

    #[inline(always)]
    pub fn op(&mut self) -> Result<&'static Op> {
        let (start, (prefix, code)) = (self.position, self.opcode()?);
        match ops::find(prefix, code) {
            Some(op) => Ok(op),
            None => self.draft_op(start),
        }
    }

    /// Reads the opcode at `start` again, which is not in the standard, and looks it up among the draft proposals.
    #[cold]
    #[inline(never)]
    fn draft_op(&self, start: usize) -> Result<&'static Op> {
        let (prefix, code) = Reader { position: start, ..*self }.opcode()?;
        ops::find_draft(prefix, code, self.features).map_err(|error| error.at(start))
    }
}
