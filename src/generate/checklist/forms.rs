//! The declarations and immediates with which the checklist uses each instruction. The first form is the simplest.

use crate::generate::model::{self, Handler, Instruction};
use crate::wasm::ops::{Class, Op};
use crate::wasm::types::{BlockType, Heap, ValType};

const I32: ValType = ValType::I32;
const I64: ValType = ValType::I64;
pub(super) const FUNCREF: ValType = Heap::FUNC.nullable();
const ANYREF: ValType = Heap::ANY.nullable();
const EQREF: ValType = Heap::EQ.nullable();

const LISTS: [&[ValType]; 4] = [&[I32], &[], &[FUNCREF], &[I64, I32]];
/// A type, its code, and code that pushes a value of it.
const VALUES: [(ValType, u8, [u8; 2]); 2] = [(I32, 0x7f, [0x41, 0]), (FUNCREF, 0x70, [0xd0, 0x70])];
/// Declarations, and the last index in them.
const MEMORIES: [(&str, u32); 3] = [("(memory 1)", 0), ("(memory i64 1)", 0), ("(memory 1) (memory i64 1)", 1)];
const TABLES: [(&str, u32); 3] =
    [("(table 1 funcref)", 0), ("(table i64 1 funcref)", 0), ("(table 1 externref) (table 1 funcref)", 1)];
/// A field's type, and whether its struct or array is the only type.
const FIELDS: [(&str, bool); 5] = [("i32", true), ("i64", false), ("eqref", true), ("i8", true), ("i16", false)];
const CONTINUATIONS: &str = "(type (func (param i32) (result i64))) (type (cont 0))";
const DESCRIBED: &str = "(rec (type (descriptor 1) (struct (field f32))) (type (describes 0) (struct)))";

#[derive(Clone)]
pub(super) struct Form {
    /// The declarations, as text.
    pub fields: String,
    pub instruction: Instruction,
    /// The type of its local, of its block's result, or of an operand that could have many types.
    pub operand: ValType,
    /// The function's results, where the instruction depends on them.
    pub returns: Option<Vec<ValType>>,
    /// Code that opens the block that it stands in, and code that closes that block or its own.
    pub around: [Vec<u8>; 2],
}

impl Form {
    fn returning(self, results: &[ValType]) -> Form {
        Form { returns: Some(results.to_vec()), ..self }
    }

    fn between(self, before: &[u8], after: &[u8]) -> Form {
        Form { around: [before.to_vec(), after.to_vec()], ..self }
    }

    fn with(mut self, change: impl FnOnce(&mut Instruction)) -> Form {
        change(&mut self.instruction);
        self
    }
}

fn words(types: &[ValType]) -> String {
    types.iter().map(|ty| format!(" {ty}")).collect()
}

#[rustfmt::skip]
pub(super) fn forms(op: &'static Op) -> Vec<Form> {
    use Class::*;
    let of = |fields: &str, indices| Form {
        fields: fields.to_owned(),
        instruction: Instruction { indices, labels: vec![0], ..Instruction::new(op) },
        operand: FUNCREF,
        returns: None,
        around: Default::default(),
    };
    let plain = || of("", [0, 0]);
    let taking = |operand| Form { operand, ..plain() };
    let naming = |fields, types| of(fields, [0, 0]).with(|it| it.types = types);
    let each = |all: &[(&str, u32)]| all.iter().map(|&(fields, index)| of(fields, [index; 2])).collect::<Vec<_>>();
    // The type alone, or else the middle one of three, each a subtype of the one before.
    let defined = |body: &str, is_alone, rest: &str, second| match is_alone {
        true => of(&format!("(type {body}) {rest}"), [0, second]),
        false => of(&format!("(type (sub {body})) (type (sub 0 {body})) (type (sub 1 {body})) {rest}"), [1, second]),
    };
    let fields = match op.class {
        StructGet { packed } | ArrayGet { packed } => if packed { &FIELDS[3..] } else { &FIELDS[..3] },
        _ => &FIELDS[..4],
    };
    let described = [false, true].map(|is_exact| Heap::concrete(0).exact_if(is_exact).non_null());
    match op.class {
        Plain | Unreachable | Const(_) | Lane { .. } | Fence | Shuffle | ThrowRef => vec![plain()],
        Access { size_log2 } | AtomicAccess { size_log2 } | LaneAccess { size_log2 } => {
            let shared = matches!(op.class, AtomicAccess { .. }).then(|| of("(memory 1 1 shared)", [0, 0]));
            shared.into_iter().chain(each(&MEMORIES)).map(|form| form.with(|it| it.align_log2 = size_log2)).collect()
        }
        Drop => [I32, FUNCREF, ValType::V128].map(taking).into(),
        Select => [I32, ValType::F64, ValType::V128].map(taking).into(),
        SelectTyped => [I32, FUNCREF].map(|ty| naming("", [ty; 2])).into(),
        LocalGet | LocalSet | LocalTee => [I32, FUNCREF].map(taking).into(),

        Block | Loop | If | Try | TryTable => {
            let block = |fields, block, arm: &[u8]| {
                let second = if op.class == If && !arm.is_empty() { [&[0x05], arm].concat() } else { Vec::new() };
                of(fields, [0, 0]).with(|it| it.block = block).between(&[], &[arm, &second, &[0x0b]].concat())
            };
            let mut forms = vec![block("", BlockType::Empty, &[])];
            forms.extend(VALUES.map(|(ty, _, value)| block("", BlockType::Value(ty), &value)));
            forms.push(block("(type (func (param i64 funcref) (result i64 funcref)))", BlockType::Function(0), &[]));
            if op.class == TryTable {
                let catch = model::Catch { tag: Some(0), passes_exception: false, label: 0 };
                forms.push(block("(tag)", BlockType::Empty, &[]).with(|it| it.catches.push(catch)).returning(&[]));
            }
            forms
        }
        Else => VALUES.map(|(ty, code, [push, value])| taking(ty).between(&[0x41, 0, 0x04, code], &[push, value, 0x0b])).into(),
        End => VALUES.iter().flat_map(|&(ty, code, [push, value])| {
            let openers = [&[0x02, code][..], &[0x03, code], &[0x41, 0, 0x04, code, push, value, 0x05]];
            let handlers = [&[0x1f, code, 0][..], &[0x06, code], &[0x06, code, push, value, 0x19]];
            let all = openers.into_iter().chain(handlers).take(if ty == I32 { 6 } else { 1 });
            all.map(|opener| taking(ty).between(opener, &[])).collect::<Vec<_>>()
        }).collect(),
        Catch => VALUES.map(|(ty, code, _)| {
            Form { fields: format!("(tag (param {ty}))"), ..taking(ty) }.between(&[0x06, code], &[0x0b])
        }).into(),
        CatchAll => VALUES.map(|(ty, code, [push, value])| taking(ty).between(&[0x06, code], &[push, value, 0x0b])).into(),
        Delegate => VALUES.map(|(ty, code, _)| taking(ty).between(&[0x06, code], &[])).into(),
        Rethrow => vec![plain().between(&[0x06, 0x40, 0x19], &[0x0b])],
        Throw => LISTS.map(|list| of(&format!("(tag (param{}))", words(list)), [0, 0])).into(),
        Br | Return | BrIf | BrTable => LISTS.map(|list| plain().returning(list)).into(),
        BrOnNull | BrOnNonNull => [&[][..], &[I32], &[EQREF]].map(|list| {
            plain().returning(&[list, (op.class == BrOnNonNull).then_some(Heap::FUNC.non_null()).as_slice()].concat())
        }).into(),
        BrOnCast { on_failure } => [(3, &[][..]), (1, &[]), (0, &[]), (3, &[FUNCREF])].map(|(flags, list)| {
            let (source, target) = (Heap::EQ.reference(flags != 0), Heap::I31.reference(flags == 3));
            let taken = if on_failure { Heap::EQ.reference(flags == 1) } else { target };
            naming("", [source, target]).returning(&[list, &[taken]].concat())
        }).into(),

        Call { .. } => LISTS.map(|list| {
            let body: String = (0..list.len()).map(|nth| format!(" local.get {nth}")).collect();
            of(&format!("(func (param{0}) (result{0}){body})", words(list)), [0, 0])
        }).into_iter().chain(each(&[
            ("(func (param f32 i64) (result i32) i32.const 0)", 0),
            ("(func (param i32) (result i64 i32) i64.const 0 local.get 0)", 0),
        ])).collect(),
        CallIndirect { .. } => TABLES.iter().zip([I32, I32, FUNCREF]).map(|(&(table, index), ty)| {
            of(&format!("(type (func (param f32 {ty}) (result {ty}))) {table}"), [0, index])
        }).collect(),
        CallRef { .. } => [I32, FUNCREF].map(|ty| defined(&format!("(func (param {ty}) (result {ty}))"), ty == I32, "", 0)).into(),

        GlobalGet => each(&[
            ("(global i32 (i32.const 0))", 0),
            ("(global i32 (i32.const 0)) (global (mut i64) (i64.const 0))", 1),
            ("(global funcref (ref.null func))", 0),
        ]),
        GlobalSet => each(&[
            ("(global (mut i32) (i32.const 0))", 0),
            ("(global i32 (i32.const 0)) (global (mut i64) (i64.const 0))", 1),
            ("(global (mut funcref) (ref.null func))", 0),
        ]),
        TableGet | TableSet | TableSize | TableGrow | TableFill => each(&TABLES),
        MemorySize | MemoryGrow | MemoryFill => each(&MEMORIES),
        TableInit => TABLES.map(|(table, index)| of(&format!("{table} (elem func)"), [0, index])).into(),
        MemoryInit => MEMORIES.map(|(memory, index)| of(&format!("{memory} (data)"), [0, index])).into(),
        ElemDrop => each(&[("(elem func)", 0), ("(table 1 funcref) (elem (i32.const 0))", 0)]),
        DataDrop => each(&[("(data)", 0), ("(memory 1) (data (i32.const 0))", 0)]),
        TableCopy | MemoryCopy => {
            let (single, space, rest) = if op.class == TableCopy { (TABLES, "table", "1 funcref") } else { (MEMORIES, "memory", "1") };
            let mixed = |[to, from]: [&str; 2]| of(&format!("({space} {to} {rest}) ({space} {from} {rest})"), [0, 1]);
            [each(&single), [["i32", "i64"], ["i64", "i32"]].map(mixed).into()].concat()
        }

        RefNull => [Heap::FUNC, Heap::EXTERN, Heap::EQ, Heap::EXN, Heap::NONE, Heap::concrete(0)].map(|heap| {
            naming(if heap.index().is_some() { "(type (func (param f32)))" } else { "" }, [heap.nullable(); 2])
        }).into(),
        RefIsNull => [FUNCREF, ANYREF].map(taking).into(),
        RefAsNonNull => [FUNCREF, EQREF].map(taking).into(),
        RefFunc => each(&[("(func (param f32)) (elem declare func 0)", 0)]),
        RefTest { .. } | RefCast { .. } => [Heap::I31, Heap::NOFUNC, Heap::EXTERN, Heap::NOEXN, Heap::concrete(0)].map(|heap| {
            naming(if heap.index().is_some() { "(type (struct))" } else { "" }, [heap.nullable(); 2])
        }).into(),
        Convert { from, .. } => [true, false].map(|is_nullable| taking(from.reference(is_nullable))).into(),

        StructNew | StructNewDefault | StructGet { .. } | StructSet => {
            fields.iter().map(|&(field, is_alone)| defined(&format!("(struct (field f32 (mut {field})))"), is_alone, "", 1)).collect()
        }
        ArrayNew | ArrayNewDefault | ArrayNewFixed | ArrayGet { .. } | ArraySet | ArrayFill => {
            fields.iter().map(|&(field, is_alone)| defined(&format!("(array (mut {field}))"), is_alone, "", 2)).collect()
        }
        ArrayCopy => vec![of("(type (array (mut i8))) (type (array i8))", [0, 1])],
        ArrayNewData | ArrayInitData => [true, false].map(|is_alone| defined("(array (mut i8))", is_alone, "(data)", 0)).into(),
        ArrayNewElem | ArrayInitElem => [true, false].map(|is_alone| defined("(array (mut funcref))", is_alone, "(elem func)", 0)).into(),

        ContNew => each(&[(CONTINUATIONS, 1)]),
        ContBind => vec![of(&format!("{CONTINUATIONS} (type (func (result i64))) (type (cont 2))"), [1, 3])],
        Suspend => LISTS.map(|list| of(&format!("(tag (param f32 {0}) (result{0}))", words(list)), [0, 0])).into(),
        Resume | ResumeThrow | ResumeThrowRef => {
            let form = of(&format!("{CONTINUATIONS} (tag (param f32)) (tag (result i64))"), [1, 0]);
            vec![form.with(|it| it.handlers.push(Handler { tag: 1, label: None }))]
        }
        Switch => vec![of(&format!("{CONTINUATIONS} (type (func (param f32 (ref 1)) (result i64))) (type (cont 2)) (tag (result i64))"), [3, 0])],
        StructNewDesc | StructNewDefaultDesc | RefGetDesc => each(&[(DESCRIBED, 0)]),
        RefCastDesc { .. } => described.map(|target| naming(DESCRIBED, [target; 2])).into(),
        BrOnCastDesc { on_failure } => described.map(|target| {
            naming(DESCRIBED, [EQREF, target]).returning(&[if on_failure { EQREF } else { target }])
        }).into(),
    }
}
