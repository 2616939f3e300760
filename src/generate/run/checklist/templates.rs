//! The declarations that probes stand on, and the uses of instructions that those allow.

use std::collections::HashSet;
use std::sync::Arc;

use super::assemble;
use super::subject::Subject;
use crate::generate::model::{Instruction, Scope};
use crate::generate::run::edges::shuffle;
use crate::wasm::ops::{self, Class, Immediate, Op};
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{Features, Validator};

/// Parts of the names of its instructions; its fields; and a line for each variant of it, whose parts take the places of
/// `{0}`, `{1}` and so on. Its globals are the references that operands can be. Only with a `data.drop` does text get the
/// data count section.
type Template = (&'static str, &'static str, &'static str);

const MEMORY: &str = r#"{0} (memory $m {1})
    (data (memory $m) ({2}.const 0) "\81\02\f3\74\c5\96\a7\08\19\fa\2b\bc\4d\de\6f\80\91\12\a3\34\b5\46\d7\68\e9\7a\8b\1c\9d\2e\af\30")
    (data (memory $m) ({2}.const 65520) "\f1\e2\d3\c4\35\26\17\08\99\8a\7b\6c\dd\ee\ff\90") {3}"#;

const TEMPLATES: [Template; 7] = [
    (
        "memory.init",
        MEMORY,
        r#"|1 3|i32|(data $d "\c1\42\a3\24\85\66\e7\18") (func data.drop $d)
        (memory 1)|i64 1 3|i64|(data $d "\c1\42\a3\24\85\66\e7\18") (func data.drop $d)"#,
    ),
    (
        "load store atomic memory.",
        MEMORY,
        r#"|1 3|i32|
        |i64 1 3|i64|
        |1 3 shared|i32|
        (memory i64 1 2) (data (i64.const 0) "\11\22\33\44\55\66\77\88")|1 3|i32|
        |65536 65539 (pagesize 1)|i32|"#,
    ),
    (
        "table. call_indirect",
        "{1} (table $t {0} 8 11 {2}) (global {2} {3}) (elem (table $t) ({0}.const 0) {2} {3} {3} {4} {3} {4} {4} {3} {3})
        (elem {2} {4} {3} {3} {3} {4} {3} {4} {4})",
        "i32|(func $f (result i32) i32.const 7) (type (func (result i64)))|funcref|(ref.func $f)|(ref.null func)
        i64|(func $f (result i32) i32.const 7) (table 8 9 funcref)|funcref|(ref.func $f)|(ref.null func)
        i32||nullref|(ref.null none)|(ref.null none)
        i32||externref|(ref.null extern)|(ref.null extern)
        i32||i31ref|(ref.i31 (i32.const -5))|(ref.null i31)
        i32|(type $s (struct (field i64)))|anyref|(struct.new $s (i64.const 5))|(ref.null any)
        i32|(type $f (func (result i32))) (func $f (type $f) i32.const 7)|(ref null $f)|(ref.func $f)|(ref.null $f)
        i32||externref|(extern.convert_any (ref.i31 (i32.const -5)))|(ref.null extern)
        i32||nullfuncref|(ref.null nofunc)|(ref.null nofunc)
        i32||nullexternref|(ref.null noextern)|(ref.null noextern)
        i32||exnref|(ref.null exn)|(ref.null exn)",
    ),
    (
        "struct. array.",
        r#"(type $s (struct (field (mut i8)) (field (mut {0})) (field (mut {0})))) (type $a (array (mut {0})))
        (global (ref $s) (struct.new $s (i32.const 1) {1} {2})) (global (ref $a) (array.new_fixed $a 8 {1} {1} {2} {1} {2} {2} {2} {1}))
        (global (ref $a) (array.new_fixed $a 8 {2} {1} {2} {2} {1} {2} {1} {1})) {3}
        (data "\c1\42\a3\24\85\66\e7\18\39\fa\5b\9c\0d\be\7f\80") (func data.drop 0)"#,
        "i8|(i32.const 200)|(i32.const 3)|
        i16|(i32.const 40000)|(i32.const 3)|
        i32|(i32.const -9)|(i32.const 3)|
        i64|(i64.const -9)|(i64.const 3)|
        f32|(f32.const -9)|(f32.const 0.1)|
        f64|(f64.const -9)|(f64.const 0.1)|
        anyref|(ref.i31 (i32.const 9))|(ref.null any)|(global i31ref (ref.i31 (i32.const 6))) (elem anyref (ref.null any) (ref.i31 (i32.const 1)) (ref.i31 (i32.const 2)))
        funcref|(ref.func $f)|(ref.null func)|(func $f) (global funcref (ref.func $f)) (elem funcref (ref.null func) (ref.func $f) (ref.func $f))
        externref|(extern.convert_any (ref.i31 (i32.const 9)))|(ref.null extern)|(global externref (extern.convert_any (struct.new_default $s)))
        v128|(v128.const i64x2 -9 5)|(v128.const i64x2 3 -4)|",
    ),
    (
        "ref. i31. convert_any convert_extern call_ref",
        "{0}",
        "(func $f (result i32) i32.const 7) (global funcref (ref.func $f)) (global externref (ref.null extern))
        (type $f (func (result i32))) (func $f (type $f) i32.const 7) (global (ref null $f) (ref.func $f))
        (type $top (sub (struct (field i32)))) (type $low (sub $top (struct (field i32) (field i64)))) (type $a (array i8)) \
        (global anyref (struct.new $top (i32.const 4))) (global eqref (struct.new $low (i32.const 5) (i64.const 6))) \
        (global eqref (struct.new $top (i32.const 4))) (global eqref (array.new $a (i32.const 3) (i32.const 2))) \
        (global i31ref (ref.i31 (i32.const 0))) (global i31ref (ref.i31 (i32.const 0x40000001))) \
        (global i31ref (ref.i31 (i32.const 0x3ffffff0))) (type $f (sub (func))) (type $g (sub $f (func))) \
        (func $f (type $f)) (func $g (type $g)) (global funcref (ref.func $f)) (global funcref (ref.func $g))
        (type $s (struct (field i32))) (global externref (extern.convert_any (struct.new $s (i32.const 4)))) \
        (global externref (extern.convert_any (ref.i31 (i32.const -16))))",
    ),
    ("select", "(memory 1) {0}", "\n(func $f) (global funcref (ref.func $f))\n(global anyref (ref.i31 (i32.const 3)))"),
    ("i32 i64 f32 f64 v128 i8x16 i16x8", "(memory 1)", ""),
];

/// An instruction belongs to the first template that names it.
fn template_of(op: &Op) -> Option<&'static Template> {
    let is_operator = !op.class.terminates() && !matches!(op.class, Class::Const(_));
    TEMPLATES.iter().find(|template| is_operator && template.0.split(' ').any(|part| op.name.contains(part)))
}

pub(super) fn subjects(features: Features) -> Vec<Subject> {
    let mut subjects = Vec::new();
    for template @ &(_, fields, variants) in &TEMPLATES {
        let ops: Vec<&Op> = ops::ALL.iter().filter(|op| template_of(op).is_some_and(|it| it.0 == template.0)).collect();
        for (nth, variant) in variants.split('\n').enumerate() {
            let parts = variant.split('|').enumerate();
            let text = parts.fold(fields.to_owned(), |text, (nth, part)| text.replace(&format!("{{{nth}}}"), part));
            if let Some(base) = assemble(&text, features) {
                add_subjects(&mut subjects, Arc::new(base), features, &ops, nth);
            }
        }
    }
    subjects
}

fn add_subjects(
    subjects: &mut Vec<Subject>,
    base: Arc<Vec<u8>>,
    features: Features,
    ops: &[&'static Op],
    variant: usize,
) {
    let (mut validator, mut seen, mut classes) = (Validator::new(features), HashSet::new(), HashSet::new());
    validator.validate(&base).expect("it is assembled");
    let scope = Scope { context: validator.context(), locals: Vec::new(), labels: Vec::new() };
    let mut operands = Vec::from_iter(scope.context.globals.iter().map(|global| global.value));
    if operands.is_empty() {
        operands.extend([ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128]);
        operands.retain(|&ty| features.need_type(ty).is_ok());
    }
    for instruction in ops.iter().flat_map(|op| instructions(op, &scope, &operands)) {
        let (class, offset) = (instruction.op.class, instruction.offset);
        // The accesses are many and alike, so one of each class stands for the others in all but the plainest use.
        let is_typical = class.access_size().is_none() || classes.insert((class, instruction.op.inputs.len(), offset));
        for typing in operands.iter().filter_map(|&operand| scope.typing(&instruction, operand)) {
            // Without typed references, the type of a `ref.func` cannot be written.
            let is_writable = typing.outputs.iter().all(|&ty| features.need_type(ty).is_ok());
            if is_writable
                && (is_typical || (variant == 0 && offset == 0))
                && seen.insert((instruction.to_bytes(), typing.clone()))
            {
                let (base, instruction) = (Arc::clone(&base), instruction.clone());
                subjects.push(Subject {
                    base,
                    features,
                    instruction,
                    typing,
                    has_all_traps: is_typical && variant < 2,
                });
            }
        }
    }
}

/// `op` with each choice of immediates.
fn instructions(op: &'static Op, scope: &Scope<'_>, operands: &[ValType]) -> Vec<Instruction> {
    let mut all = vec![Instruction { align_log2: op.class.access_size().unwrap_or(0), ..Instruction::new(op) }];
    let heaps: Vec<Heap> =
        Heap::abstract_ones().chain((0..scope.context.types.all.len() as u32).map(Heap::concrete)).collect();
    for (immediate, slot) in Instruction::slots(op) {
        let nth_choice = |mut new: Instruction, nth: usize| {
            match immediate {
                Immediate::Index(space) | Immediate::LateIndex(space) if nth < scope.count(space) => {
                    new.indices[slot] = nth as u32
                }
                Immediate::Count => new.indices[slot] = *[0, 3].get(nth)?,
                Immediate::HeapType => new.types[slot] = heaps.get(nth)?.nullable(),
                Immediate::ValueTypes => new.types[0] = *operands.get(nth)?,
                Immediate::MemArg => {
                    let count = scope.context.memories.len();
                    (new.indices[0], new.offset) =
                        ((nth % count) as u32, *[0, 65504, 0xffff_fff0, u64::MAX - 15].get(nth / count)?);
                }
                Immediate::Lanes(16) if nth < 60 => {
                    (new.lane, new.bits) = shuffle(nth % 40 + 40 * (nth / 40 * nth % 7))
                }
                Immediate::Lanes(1) if nth < op.class.lanes().into() => new.lane = nth as u8,
                Immediate::Ordering if nth == 0 => {}
                _ => return None,
            }
            Some(new)
        };
        all = all.iter().flat_map(|old| (0..).map_while(|nth| nth_choice(old.clone(), nth))).collect();
    }
    all
}
