//! What a module has declared so far, and the checks of types against those declarations.

use std::ops::Range;

use super::defined::{Defined, DefinedTypes, Kind};
use super::editions::Relaxation;
use super::error::{Error, Result, require};
use super::features::{Feature, Features};
use super::limits::{Limit, Limits};
use super::rule::Rule;
use super::skim::missing_data_count;
use super::types::{GlobalType, Heap, MemoryType, Space, TableType, ValType};

/// An import or an export.
#[derive(Clone, Debug)]
pub(crate) struct Linked {
    /// The byte range of its name in the module, including the length prefix.
    pub name: Range<u32>,
    /// For an import, the offset of its module name.
    pub module: u32,
    pub space: Space,
    pub index: u32,
}

#[derive(Default, Debug)]
pub(crate) struct Context {
    pub features: Features,
    pub limits: Limits,
    pub types: DefinedTypes,
    /// The type index of each function.
    pub functions: Vec<u32>,
    pub tables: Vec<TableType>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<GlobalType>,
    /// The type index of each tag.
    pub tags: Vec<u32>,
    pub elements: Vec<ValType>,
    pub data_count: Option<u32>,
    pub imported_globals: usize,
    /// For each imported function, whether it is imported with an exact type. A defined function always has an exact
    /// type.
    pub imported_exactly: Vec<bool>,
    /// For each function, whether a body may take a reference to it.
    pub declared: Vec<bool>,
    pub imports: Vec<Linked>,
    pub exports: Vec<Linked>,
}

#[inline]
fn lookup<'a, T>(items: &'a [T], index: u32, rule: Rule, what: &str) -> Result<&'a T> {
    items.get(index as usize).ok_or_else(|| unknown(rule, what, index))
}

#[cold]
pub(crate) fn unknown(rule: Rule, what: &str, index: u32) -> Error {
    Error::new(rule, format!("unknown {what} {index}"))
}

impl Context {
    pub fn clear(&mut self) {
        self.types.clear();
        self.functions.clear();
        self.tables.clear();
        self.memories.clear();
        self.globals.clear();
        self.tags.clear();
        self.elements.clear();
        self.imported_exactly.clear();
        self.declared.clear();
        self.imports.clear();
        self.exports.clear();
        (self.data_count, self.imported_globals) = (None, 0);
    }

    #[inline]
    pub fn need(&self, feature: Feature, what: &'static str) -> Result<()> {
        self.features.need(feature, what)
    }

    #[inline]
    pub fn function(&self, index: u32) -> Result<&Defined> {
        self.types.get(*lookup(&self.functions, index, Rule::UnknownFunction, "function")?)
    }

    pub fn table(&self, index: u32) -> Result<&TableType> {
        lookup(&self.tables, index, Rule::UnknownTable, "table")
    }

    #[inline]
    pub fn memory(&self, index: u32) -> Result<&MemoryType> {
        lookup(&self.memories, index, Rule::UnknownMemory, "memory")
    }

    #[inline]
    pub fn global(&self, index: u32) -> Result<&GlobalType> {
        lookup(&self.globals, index, Rule::UnknownGlobal, "global")
    }

    pub fn tag_type(&self, index: u32) -> Result<&Defined> {
        self.types.get(*lookup(&self.tags, index, Rule::UnknownTag, "tag")?)
    }

    /// The types of the values that an exception with this tag carries.
    pub fn tag(&self, index: u32) -> Result<&[ValType]> {
        let defined = self.tag_type(index)?;
        if defined.results > 0 {
            let error = Error::new(
                Rule::TagResults,
                format!("tag {index} has results, which the tag of an exception must not have"),
            );
            self.features.unless_relaxed(Relaxation::ExceptionResults, error)?;
        }
        Ok(self.types.params(defined))
    }

    /// Returns the type of a reference to a new struct, array or function of type `heap`. It is exact if custom
    /// descriptors are on.
    #[inline]
    pub fn allocated(&self, heap: Heap) -> ValType {
        heap.exact_if(self.features.has(Feature::CustomDescriptors)).non_null()
    }

    pub fn element(&self, index: u32) -> Result<ValType> {
        lookup(&self.elements, index, Rule::UnknownElement, "element segment").copied()
    }

    pub fn data(&self, index: u32) -> Result<()> {
        let count = self.data_count.ok_or_else(missing_data_count)?;
        if index < count { Ok(()) } else { Err(unknown(Rule::UnknownData, "data segment", index)) }
    }

    pub fn declare_function(&mut self, index: u32) -> Result<()> {
        self.function(index)?;
        self.declared.resize(self.functions.len(), false);
        self.declared[index as usize] = true;
        Ok(())
    }

    pub fn is_declared(&self, function: u32) -> bool {
        self.declared.get(function as usize) == Some(&true)
    }

    /// Checks a decoded type, and replaces any type index in it by that of the first equivalent type.
    #[inline]
    pub fn resolve(&self, ty: ValType) -> Result<ValType> {
        self.features.need_type(ty)?;
        let Some((heap, index)) = ty.heap().and_then(|heap| Some((heap, heap.index()?))) else { return Ok(ty) };
        Ok(self.types.get(index)?.heap().exact_if(heap.is_exact()).reference(ty.is_nullable()))
    }

    /// Like [`Context::resolve`], for a table's element type. `funcref` is allowed there even without reference types.
    pub fn resolve_element(&self, ty: ValType) -> Result<ValType> {
        if ty == Heap::FUNC.nullable() { Ok(ty) } else { self.resolve(ty) }
    }

    pub fn check_elements_fit(&self, source: ValType, destination: ValType) -> Result<()> {
        if self.types.matches(source, destination) {
            return Ok(());
        }
        Err(Error::mismatch(Rule::ElementType, "the elements do not fit their destination", destination, source))
    }

    /// Checks that the minimum size of a table or memory is at most its maximum. Returns the maximum, or the minimum if
    /// there is none.
    fn check_range(minimum: u64, maximum: Option<u64>) -> Result<u64> {
        let greater = maximum.unwrap_or(minimum);
        require!(minimum <= greater, LimitsOrder, "the minimum {minimum} is above the maximum {greater}");
        Ok(greater)
    }

    pub fn add_function(&mut self, type_index: u32) -> Result<()> {
        self.types.of_kind(type_index, Kind::Function)?;
        self.functions.push(type_index);
        Ok(())
    }

    pub fn add_table(&mut self, table: TableType) -> Result<()> {
        if !self.tables.is_empty() {
            self.need(Feature::ReferenceTypes, "a second table")?;
        }
        let element = self.resolve_element(table.element)?;
        let size = Context::check_range(table.minimum, table.maximum)?;
        let fits = table.address == ValType::I64 || size <= u32::MAX.into();
        require!(fits, TableSize, "a table with 32-bit addresses cannot have {size} elements");
        self.limits.check(Limit::TableSize, table.minimum)?;
        self.tables.push(TableType { element, ..table });
        self.limits.check(Limit::Tables, self.tables.len() as u64)
    }

    pub fn add_memory(&mut self, memory: MemoryType) -> Result<()> {
        if !self.memories.is_empty() {
            self.need(Feature::MultiMemory, "a second memory")?;
        }
        let pages = Context::check_range(memory.minimum, memory.maximum)?;
        let page_bits = memory.page_size_log2.unwrap_or(16);
        require!(page_bits == 0 || page_bits == 16, PageSize, "a page cannot have 2^{page_bits} bytes");
        let address_bits = if memory.address == ValType::I64 { 64 } else { 32 };
        // memory.size must be able to return the number of pages.
        let most = (1u128 << (address_bits - page_bits)).min((1 << address_bits) - 1);
        require!(u128::from(pages) <= most, MemorySize, "{pages} pages are more than the {most} that can be addressed");
        require!(!memory.shared || memory.maximum.is_some(), SharedMaximum, "a shared memory has no maximum");
        self.limits.check(Limit::MemoryPages, pages)?;
        self.memories.push(memory);
        self.limits.check(Limit::Memories, self.memories.len() as u64)
    }

    pub fn add_tag(&mut self, type_index: u32) -> Result<()> {
        let results = self.types.of_kind(type_index, Kind::Function)?.results;
        require!(
            results == 0 || self.features.has(Feature::StackSwitching),
            TagResults,
            "type {type_index} has results, so it cannot be a tag's"
        );
        self.tags.push(type_index);
        Ok(())
    }
}
