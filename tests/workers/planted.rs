//! A worker with faults of size and of encoding: wasmparser under `wasm3`, with those that its arguments name, or all.
//!
//! Each fault refuses the valid modules that have some trait, always with the same message.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Write};

use wasmparser::{
    BlockType, CompositeInnerType, ElementItems, HeapType, KnownCustom, Operator, Parser, Payload, Result, TypeRef,
    Validator, WasmFeatures,
};

#[derive(Default)]
struct Traits(HashSet<&'static str>);

impl Traits {
    fn note(&mut self, name: &'static str, has_it: bool) {
        self.0.extend(has_it.then_some(name));
    }

    fn of(module: &[u8]) -> Result<Traits> {
        let (mut traits, mut imports, mut previous) = (Traits::default(), Vec::new(), None);
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            let id = payload.as_section().map(|(id, _)| id);
            traits.note("custom-before-code", previous == Some(0) && id == Some(10));
            previous = id.or(previous);
            traits.section(payload, &mut imports)?;
        }
        Ok(traits)
    }

    fn section(&mut self, payload: Payload<'_>, imports: &mut Vec<TypeRef>) -> Result<()> {
        match payload {
            Payload::TypeSection(groups) => {
                for ty in groups.into_iter().collect::<Result<Vec<_>>>()?.iter().flat_map(|group| group.types()) {
                    let inner = &ty.composite_type.inner;
                    self.note("params", matches!(inner, CompositeInnerType::Func(it) if it.params().len() > 255));
                }
            }
            Payload::ImportSection(all) => *imports = all.into_imports().map(|it| Ok(it?.ty)).collect::<Result<_>>()?,
            Payload::StartSection { func, .. } => {
                let mut functions = imports.iter().enumerate().filter(|(_, ty)| matches!(ty, TypeRef::Func(_)));
                self.note("imported-start", functions.nth(func as usize).is_some_and(|(nth, _)| nth != func as usize));
            }
            Payload::ExportSection(exports) => {
                self.note("exports", exports.count() > 99_999);
                for export in exports {
                    self.note("export-name", export?.name.len() > 255);
                }
            }
            Payload::ElementSection(segments) => {
                self.note("empty-elements", segments.count() == 0);
                for segment in segments {
                    if let ElementItems::Functions(functions) = segment?.items {
                        self.note("element-function", functions.into_iter().any(|it| it.is_ok_and(|it| it >= 1 << 16)));
                    }
                }
            }
            Payload::DataSection(segments) => self.note("data-segments", segments.count() > 50_000),
            Payload::CustomSection(custom) => match custom.as_known() {
                KnownCustom::Name(mut names) => self.note("damaged-names", names.any(|it| it.is_err())),
                KnownCustom::Producers(fields) => self.note("producers", fields.into_iter().any(|it| it.is_err())),
                _ => {}
            },
            Payload::CodeSectionEntry(body) => {
                for run in body.get_locals_reader()? {
                    self.note("empty-run", run?.0 == 0);
                }
                let (mut code, mut depth) = (body.get_operators_reader()?, 0);
                while !code.eof() {
                    let (op, start) = code.read_with_offset()?;
                    self.instruction(&op, code.original_position() - start, &mut depth);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn instruction(&mut self, op: &Operator<'_>, length: u64, depth: &mut i32) {
        use Operator::*;
        match op {
            Block { blockty } | Loop { blockty } | If { blockty } => {
                *depth += 1;
                self.note("block-type", matches!(blockty, BlockType::FuncType(64..)));
                self.note("nesting", *depth > 1024);
            }
            TryTable { .. } => *depth += 1,
            End => *depth -= 1,
            LocalTee { local_index } => self.note("local-tee", *local_index >= 128),
            GlobalSet { global_index } => self.note("global-set", *global_index >= 1 << 14),
            BrIf { relative_depth } => self.note("branch-depth", *relative_depth >= 256),
            BrTable { targets } => self.note("br-table", targets.len() > 255),
            Call { function_index } => self.note("padded-call", length == 6 && *function_index < 1 << 28),
            CallIndirect { type_index, .. } => self.note("indirect-type", *type_index >= 128),
            RefNull { hty: HeapType::Concrete(index) } => {
                self.note("heap-type", index.as_module_index() >= Some(1 << 13))
            }
            StructGet { field_index, .. } => self.note("field", *field_index >= 256),
            I32Store { memarg } | I32Store8 { memarg } | I64Store { memarg } => {
                self.note("offset", memarg.offset >= 1 << 31)
            }
            _ => {}
        }
    }
}

fn main() -> io::Result<()> {
    let (faults, features) = (Vec::from_iter(std::env::args().skip(1)), WasmFeatures::WASM3 - WasmFeatures::THREADS);
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(());
        }
        let mut module = vec![0; header.trim().parse::<usize>().map_err(io::Error::other)? + 1];
        input.read_exact(&mut module)?;
        module.pop();
        match Validator::new_with_features(features).validate_all(&module).and_then(|_| Traits::of(&module)) {
            Ok(Traits(traits))
                if traits.iter().any(|it| faults.is_empty() || faults.iter().any(|fault| fault == it)) =>
            {
                writeln!(output, "reject no")?
            }
            Ok(_) => writeln!(output, "accept")?,
            Err(error) => writeln!(output, "reject {}", error.message().replace('\n', " "))?,
        }
    }
}
