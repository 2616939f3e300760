//! The type of a valid module: its imports and exports.

use std::fmt;

use super::context::{Context, Linked};
use super::reader::Reader;
use super::types::{GlobalType, MemoryType, Space, TableType, ValType};

/// The imports and exports of a valid module. It borrows the module's bytes and the validator.
#[derive(Clone, Copy)]
pub struct ModuleType<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) context: &'a Context,
}

/// Something that a module needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import<'a> {
    /// The name of the module that provides it.
    pub module: &'a str,
    /// Its name there.
    pub name: &'a str,
    /// Its type.
    pub ty: ExternType<'a>,
}

/// Something that a module provides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its type.
    pub ty: ExternType<'a>,
}

/// The type of an import or export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExternType<'a> {
    /// A function.
    Func(FuncType<'a>),
    /// A table.
    Table(TableType),
    /// A memory.
    Memory(MemoryType),
    /// A global.
    Global(GlobalType),
    /// A tag, whose type has results only with stack switching.
    Tag(FuncType<'a>),
}

/// The type of a function or tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FuncType<'a> {
    /// Its index among the module's types.
    pub index: u32,
    /// The types of the parameters.
    pub params: &'a [ValType],
    /// The types of the results.
    pub results: &'a [ValType],
}

impl<'a> ModuleType<'a> {
    /// The imports, in the module's order.
    pub fn imports(self) -> impl ExactSizeIterator<Item = Import<'a>> {
        self.context.imports.iter().map(move |linked| {
            let [module, name] = [linked.module, linked.name.start].map(|offset| self.name(offset));
            Import { module, name, ty: self.extern_type(linked) }
        })
    }

    /// The exports, in the module's order.
    pub fn exports(self) -> impl ExactSizeIterator<Item = Export<'a>> {
        self.context.exports.iter().map(move |linked| {
            let name = self.name(linked.name.start);
            Export { name, ty: self.extern_type(linked) }
        })
    }

    fn name(self, offset: u32) -> &'a str {
        let mut reader = Reader::new(&self.bytes[offset as usize..], self.context.features);
        reader.name().expect("the names of a valid module decode")
    }

    fn extern_type(self, linked: &Linked) -> ExternType<'a> {
        let (context, index) = (self.context, linked.index as usize);
        let func_type = |index: u32| {
            let defined = &context.types.all[index as usize];
            FuncType { index, params: context.types.params(defined), results: context.types.results(defined) }
        };
        match linked.space {
            Space::Function => ExternType::Func(func_type(context.functions[index])),
            Space::Table => ExternType::Table(context.tables[index]),
            Space::Memory => ExternType::Memory(context.memories[index]),
            Space::Global => ExternType::Global(context.globals[index]),
            _ => ExternType::Tag(func_type(context.tags[index])),
        }
    }
}

impl fmt::Debug for ModuleType<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (imports, exports): (Vec<_>, Vec<_>) = (self.imports().collect(), self.exports().collect());
        f.debug_struct("ModuleType").field("imports", &imports).field("exports", &exports).finish()
    }
}
