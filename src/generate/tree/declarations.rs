//! Declares everything outside function bodies, and puts the module together.

use wasm_encoder::{
    CodeSection, ConstExpr, DataCountSection, DataSection, ElementSection, Elements, EntityType, ExportKind,
    ExportSection, FunctionSection, GlobalSection, GlobalType, HeapType, ImportSection, Module, RefType, Section,
    TableSection, TableType, TagKind, TagSection, TagType, ValType,
};

use super::Generator;
use crate::wasm::Feature;

/// The index spaces, as far as they have been declared.
#[derive(Default)]
pub(super) struct Declarations {
    /// The type index of each function.
    pub functions: Vec<u32>,
    pub globals: Vec<GlobalType>,
    pub tables: Vec<TableType>,
}

/// A stub body: it declares no locals, and its code is `unreachable` and `end`.
const STUB: [u8; 3] = [0, 0, 0x0b];
/// The type of a segment that lists function indices.
const FUNCTION_INDICES: RefType = RefType { nullable: false, heap_type: HeapType::FUNC };

impl Generator<'_, '_> {
    /// The order matters: a constant expression sees only what has been declared before it.
    pub(super) fn module(&mut self) -> Vec<u8> {
        self.types.declare_groups(self.choose);
        let imports = self.imports();
        let functions = self.functions();
        let tables = self.tables();
        let tags = self.tags();
        let globals = self.globals();
        let exports = self.exports();
        let mut elements = self.elements();
        let data = self.data();

        let mut code = CodeSection::new();
        for _ in 0..functions.len() {
            code.raw(&STUB);
        }
        if self.choose.coin() {
            elements.declared(Elements::Functions((0..self.declared.functions.len() as u32).collect()));
        }

        let mut module = Module::new();
        module.section(&self.types.encode(self.choose));
        append(&mut module, &imports, imports.len());
        module.section(&functions);
        append(&mut module, &tables, tables.len());
        append(&mut module, &tags, tags.len());
        append(&mut module, &globals, globals.len());
        append(&mut module, &exports, exports.len());
        append(&mut module, &elements, elements.len());
        append(&mut module, &DataCountSection { count: data.len() }, data.len());
        module.section(&code);
        append(&mut module, &data, data.len());
        module.finish()
    }

    fn imports(&mut self) -> ImportSection {
        let mut section = ImportSection::new();
        for name in &["a", "b", "c"][..self.choose.of(&[0, 0, 1, 1, 2, 3])] {
            let entity: EntityType = match self.choose.below(6) {
                0 | 1 => EntityType::Function(self.declare_function()),
                2 if self.features.has(Feature::Exceptions) => self.declare_tag().into(),
                3 => {
                    let element_type = self.table_element_type();
                    self.declare_table(element_type).into()
                }
                _ => {
                    let mutable = self.features.has(Feature::MutableGlobal) && self.choose.one_in(3);
                    let val_type = self.types.any_value(self.choose);
                    self.declare_global(val_type, mutable).into()
                }
            };
            section.import("m", name, entity);
        }
        section
    }

    fn functions(&mut self) -> FunctionSection {
        let mut section = FunctionSection::new();
        for _ in 0..self.choose.of(&[1, 1, 2, 2, 3]) {
            section.function(self.declare_function());
        }
        section
    }

    fn declare_function(&mut self) -> u32 {
        let ty = self.function_type(2);
        self.declared.functions.push(ty);
        ty
    }

    fn tags(&mut self) -> TagSection {
        let mut section = TagSection::new();
        if self.features.has(Feature::Exceptions) {
            for _ in 0..self.choose.of(&[0, 1, 1, 2]) {
                section.tag(self.declare_tag());
            }
        }
        section
    }

    fn declare_tag(&mut self) -> TagType {
        TagType { kind: TagKind::Exception, func_type_idx: self.function_type(0) }
    }

    fn function_type(&mut self, max_results: usize) -> u32 {
        let known = self.types.signatures().filter(|(_, signature)| signature.results.len() <= max_results);
        if let Some((index, _)) = self.choose.among(known).filter(|_| !self.choose.one_in(3)) {
            return index;
        }
        let params = self.types.any_values(self.choose, 2);
        let results = self.types.any_values(self.choose, max_results);
        self.types.intern(&params, &results)
    }

    fn tables(&mut self) -> TableSection {
        let mut section = TableSection::new();
        for _ in 0..self.choose.of(&[0, 0, 1, 1, 2]) {
            let ty = self.table_element_type();
            match self.constant(ValType::Ref(ty)).filter(|_| !ty.nullable || self.choose.coin()) {
                Some(initialiser) => section.table_with_init(self.declare_table(ty), &initialiser),
                None => section.table(self.declare_table(ty.nullable(true))),
            };
        }
        section
    }

    fn table_element_type(&mut self) -> RefType {
        if self.choose.coin() {
            self.types.any_reference(self.choose)
        } else {
            self.types.narrower_reference(self.choose, RefType::FUNCREF)
        }
    }

    fn declare_table(&mut self, element_type: RefType) -> TableType {
        let table64 = self.features.has(Feature::Memory64) && self.choose.one_in(6);
        let minimum = self.choose.below(4) as u64;
        let maximum = self.choose.one_in(3).then(|| minimum + self.choose.below(2) as u64);
        let table = TableType { element_type, table64, minimum, maximum, shared: false };
        self.declared.tables.push(table);
        table
    }

    fn globals(&mut self) -> GlobalSection {
        let mut section = GlobalSection::new();
        for _ in 0..self.choose.within(0..=3) {
            let ty = match self.choose.among(self.declared.globals.iter()) {
                Some(earlier) if self.choose.one_in(3) => self.types.wider(self.choose, earlier.val_type),
                _ => self.types.any_value(self.choose),
            };
            if let Some(initialiser) = self.constant(ty) {
                let mutable = self.choose.one_in(3);
                section.global(self.declare_global(ty, mutable), &initialiser);
            }
        }
        section
    }

    fn declare_global(&mut self, val_type: ValType, mutable: bool) -> GlobalType {
        let global = GlobalType { val_type, mutable, shared: false };
        self.declared.globals.push(global);
        global
    }

    fn exports(&mut self) -> ExportSection {
        let mut section = ExportSection::new();
        if self.choose.one_in(4) {
            section.export("f", ExportKind::Func, self.any_function());
        }
        section
    }

    fn any_function(&mut self) -> u32 {
        self.choose.below(self.declared.functions.len()) as u32
    }

    fn elements(&mut self) -> ElementSection {
        let mut section = ElementSection::new();
        for _ in 0..self.choose.of(&[0, 1, 1, 2]) {
            let (ty, items) = self.element_items();
            let fits = |table: &TableType| self.types.reference_matches(ty, table.element_type);
            let table = self.choose.entry(&self.declared.tables, fits).filter(|_| self.choose.coin());
            match table.and_then(|(index, table)| Some((index, self.constant(table.index_type())?))) {
                Some((index, offset)) => {
                    let index = (index != 0 || self.choose.coin()).then_some(index);
                    section.active(index, &offset, items)
                }
                None if self.choose.one_in(6) => section.declared(items),
                None => section.passive(items),
            };
        }
        section
    }

    fn element_items(&mut self) -> (RefType, Elements<'static>) {
        let count = self.choose.within(0..=2);
        if self.choose.one_in(3) {
            let functions: Vec<_> = (0..count).map(|_| self.any_function()).collect();
            return (FUNCTION_INDICES, Elements::Functions(functions.into()));
        }
        // A segment is of use only if some array or table can take its items.
        let of_arrays = self.types.arrays().filter_map(|(_, element)| match element.element_type.unpack() {
            ValType::Ref(ty) => Some(ty),
            _ => None,
        });
        let destinations = of_arrays.chain(self.declared.tables.iter().map(|table| table.element_type));
        let destination = self.choose.among(destinations).unwrap_or(RefType::FUNCREF);
        let ty = self.types.narrower_reference(self.choose, destination);
        let items: Vec<ConstExpr> = (0..count).filter_map(|_| self.constant(ValType::Ref(ty))).collect();
        (ty, Elements::Expressions(ty, items.into()))
    }

    fn data(&mut self) -> DataSection {
        let mut section = DataSection::new();
        for _ in 0..self.choose.of(&[0, 1, 1, 2]) {
            section.passive(b"data"[..self.choose.within(0..=4)].iter().copied());
        }
        section
    }
}

fn append(module: &mut Module, section: &impl Section, entries: u32) {
    if entries > 0 {
        module.section(section);
    }
}
