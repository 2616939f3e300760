//! Lists the pairs of an instruction or a declaration and a context that the default mix never or hardly makes.
//!
//! `cargo bench --bench reach [-- MODULES]`. It reads the valid modules with wasmparser, not with the generators' code.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use wasm_verdict::harness::Harness;
use wasm_verdict::oracle::Verdict;
use wasm_verdict::wasm::{ErrorKind, Features, Validator};
use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, Operator, OperatorsReader, Parser, Payload, Result, TableInit,
    TypeRef,
};

/// A pair that fewer modules have is rare.
const ENOUGH: u64 = 5;
const PLACES: [&str; 5] = ["live", "dead", "in a loop", "in an if", "in a try"];
/// For each field of an instruction that is an index, the space of which it may name an import.
const INDICES: [(&str, Option<&str>); 19] = [
    ("function_index", Some("func")),
    ("global_index", Some("global")),
    ("tag_index", Some("tag")),
    ("table", Some("table")),
    ("table_index", Some("table")),
    ("dst_table", Some("table")),
    ("src_table", Some("table")),
    ("mem", Some("memory")),
    ("dst_mem", Some("memory")),
    ("src_mem", Some("memory")),
    ("type_index", None),
    ("struct_type_index", None),
    ("array_type_index", None),
    ("field_index", None),
    ("local_index", None),
    ("relative_depth", None),
    ("data_index", None),
    ("elem_index", None),
    ("array_data_index", None),
];

/// For each pair that could be, the modules that have it.
static COUNTS: Mutex<BTreeMap<(String, &str), u64>> = Mutex::new(BTreeMap::new());

#[derive(Default)]
struct Pairs {
    has: BTreeMap<(String, &'static str), bool>,
    /// The kind of each import.
    imports: Vec<&'static str>,
}

impl Pairs {
    fn note(&mut self, subject: &str, context: &'static str, has_it: bool) {
        *self.has.entry((subject.to_owned(), context)).or_default() |= has_it;
    }

    fn index(&mut self, subject: &str, space: Option<&str>, index: u32) {
        self.note(subject, "past 63", index > 63);
        let Some(space) = space else { return };
        let import = (0..).zip(&self.imports).filter(|(_, kind)| **kind == space).nth(index as usize).map(|it| it.0);
        self.note(subject, "defined", import.is_none());
        self.note(subject, "imported", import.is_some());
        self.note(subject, "imported behind another kind", import.is_some_and(|place| place != index));
    }

    fn code(&mut self, module: &[u8], mut code: OperatorsReader<'_>, constant: Option<&str>) -> Result<()> {
        // Each open block's place, and whether the code in it is dead.
        let mut blocks = vec![("live", false)];
        while !code.eof() && code.original_position() < 1 << 16 {
            let (op, start) = code.read_with_offset()?;
            let (text, (place, is_dead)) = (format!("{op:?}"), blocks[blocks.len() - 1]);
            let mut words = text.split([' ', ':', ',', '{', '}']).filter(|word| !word.is_empty());
            let name = words.next().unwrap_or_default();
            let subject = constant.map_or(name.to_owned(), |section| format!("{name} in {section}"));
            let is_padded = module[start as usize..code.original_position() as usize].ends_with(b"\x80\x80\x80\0");
            for [field, value] in words.clone().zip(words.skip(1)).map(<[_; 2]>::from) {
                if let (Some((_, space)), Ok(index)) = (INDICES.iter().find(|it| it.0 == field), value.parse()) {
                    self.index(&format!("{subject}'s {field}"), *space, index);
                    self.note(&subject, "padded to five bytes", is_padded);
                }
            }
            if constant.is_none() && !matches!(name, "Else" | "Catch" | "CatchAll" | "Delegate" | "Rethrow") {
                for other in PLACES {
                    self.note(
                        name,
                        other,
                        other == if is_dead { "dead" } else { "live" } || other == place && place != "live",
                    );
                }
            }
            let last = blocks.len() - 1;
            match op {
                Operator::Block { .. } => blocks.push((place, is_dead)),
                Operator::Loop { .. } => blocks.push(("in a loop", is_dead)),
                Operator::If { .. } => blocks.push(("in an if", is_dead)),
                Operator::Try { .. } | Operator::TryTable { .. } => blocks.push(("in a try", is_dead)),
                Operator::End | Operator::Delegate { .. } if last > 0 => blocks.truncate(last),
                Operator::Else | Operator::Catch { .. } | Operator::CatchAll => blocks[last].1 = blocks[last - 1].1,
                _ => {
                    let ends = ["Unreachable", "Br", "BrTable", "Throw", "ThrowRef", "Rethrow"].contains(&name);
                    blocks[last].1 |= ends || name.starts_with("Return");
                }
            }
        }
        Ok(())
    }

    fn constant(&mut self, module: &[u8], expression: &ConstExpr<'_>, place: &str) -> Result<()> {
        self.code(module, expression.get_operators_reader(), Some(place))
    }

    fn declarations(&mut self, module: &[u8], payload: Payload<'_>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    self.imports.push(match import?.ty {
                        TypeRef::Func(_) | TypeRef::FuncExact(_) => "func",
                        TypeRef::Table(_) => "table",
                        TypeRef::Memory(_) => "memory",
                        TypeRef::Global(_) => "global",
                        TypeRef::Tag(_) => "tag",
                    });
                }
            }
            Payload::StartSection { func, .. } => self.index("the start function", Some("func"), func),
            Payload::ExportSection(exports) => {
                for export in exports.into_iter().take(300) {
                    let (kind, index) = export.map(|it| (format!("{:?}", it.kind).to_lowercase(), it.index))?;
                    self.index(&format!("an exported {kind}"), Some(&kind), index);
                }
            }
            Payload::GlobalSection(globals) => {
                globals.into_iter().take(300).try_for_each(|it| self.constant(module, &it?.init_expr, "a global"))?;
            }
            Payload::TableSection(tables) => {
                for table in tables.into_iter().take(300) {
                    if let TableInit::Expr(value) = table?.init {
                        self.constant(module, &value, "a table")?;
                    }
                }
            }
            Payload::ElementSection(segments) => {
                for segment in segments.into_iter().take(300) {
                    let segment = segment?;
                    if let ElementKind::Active { table_index, offset_expr } = segment.kind {
                        self.index("a segment's table", Some("table"), table_index.unwrap_or(0));
                        self.constant(module, &offset_expr, "an element offset")?;
                    }
                    match segment.items {
                        ElementItems::Functions(functions) => functions
                            .into_iter()
                            .take(3)
                            .try_for_each(|it| it.map(|function| self.index("an element", Some("func"), function)))?,
                        ElementItems::Expressions(_, values) => {
                            values.into_iter().take(3).try_for_each(|it| self.constant(module, &it?, "an element"))?;
                        }
                    }
                }
            }
            Payload::DataSection(segments) => {
                for segment in segments.into_iter().take(300) {
                    if let DataKind::Active { memory_index, offset_expr } = segment?.kind {
                        self.index("a segment's memory", Some("memory"), memory_index);
                        self.constant(module, &offset_expr, "a data offset")?;
                    }
                }
            }
            Payload::CodeSectionEntry(body) => {
                for run in body.get_locals_reader()?.into_iter().take(300) {
                    self.note("a run of locals", "empty", run?.0 == 0);
                }
                self.code(module, body.get_operators_reader()?, None)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn of(module: &[u8]) -> Result<Pairs> {
        let (mut pairs, mut previous) = (Pairs::default(), (None, 8));
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload?;
            if let Some((id, range)) = payload.as_section() {
                let (section, contents) = (format!("section {id}"), &module[range.start as usize..range.end as usize]);
                pairs.note(&section, "after a custom section", previous.0 == Some(0));
                pairs.note(&section, "padded to five bytes", range.start - previous.1 == 6);
                pairs.note(&section, "of one zero byte", contents == [0]);
                previous = (Some(id), range.end);
            }
            pairs.declarations(module, payload)?;
        }
        Ok(pairs)
    }
}

fn count(module: &[u8]) -> Verdict {
    match Validator::new(Features::ALL).validate(module) {
        Ok(_) => {
            let mut counts = COUNTS.lock().unwrap();
            for (pair, has_it) in Pairs::of(module).unwrap_or_default().has {
                *counts.entry(pair).or_default() += u64::from(has_it);
            }
            Verdict::Accept
        }
        Err(error) if error.kind() == ErrorKind::OverLimit => Verdict::Abstain(error.message()),
        Err(error) => Verdict::Reject(error.message()),
    }
}

fn main() {
    let modules = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(1_000_000);
    Harness::from_fn("reach", Features::ALL, count).fuzz(modules);
    let counts = COUNTS.lock().unwrap();
    let mut holes = BTreeMap::<_, BTreeSet<&str>>::new();
    for ((subject, context), &count) in counts.iter().filter(|(_, count)| **count < ENOUGH) {
        holes.entry((if count == 0 { "never" } else { "hardly" }, context)).or_default().insert(subject);
    }
    let total = |how| holes.iter().filter(|((it, _), _)| *it == how).map(|(_, all)| all.len()).sum::<usize>();
    println!("{modules} modules, {} pairs: {} never, {} hardly", counts.len(), total("never"), total("hardly"));
    for ((how, context), subjects) in &holes {
        println!("{how} {context}: {}", Vec::from_iter(subjects.iter().copied()).join(", "));
    }
}
