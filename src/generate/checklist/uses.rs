//! Valid uses of each instruction, with the types that the specification gives them. The first is the simplest.

use std::collections::HashMap;
use std::mem::discriminant;
use std::rc::Rc;

use super::sections::Declarations;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::types::{Heap, ValType};

const I32: ValType = ValType::I32;
const I64: ValType = ValType::I64;
const FUNCREF: ValType = Heap::FUNC.nullable();
const ANYREF: ValType = Heap::ANY.nullable();
const EQREF: ValType = Heap::EQ.nullable();

#[derive(Clone)]
pub(super) struct Use {
    pub op: &'static Op,
    pub declarations: Rc<Declarations>,
    pub immediates: Vec<u8>,
    pub inputs: Vec<ValType>,
    pub outputs: Vec<ValType>,
    /// The function's results, where the instruction depends on them.
    pub returns: Option<Vec<ValType>>,
    /// The type of the local whose index is the immediate.
    pub local: Option<ValType>,
    /// Code that opens the block that it stands in, and code that closes that block or its own.
    pub around: [Vec<u8>; 2],
}

impl Use {
    fn returning(self, results: &[ValType]) -> Use {
        Use { returns: Some(results.to_vec()), ..self }
    }

    fn between(self, before: &[u8], after: &[u8]) -> Use {
        Use { around: [before.to_vec(), after.to_vec()], ..self }
    }

    /// Whether it stands for its class in the probes that are too many to make for every instruction.
    pub fn is_thorough(&self) -> bool {
        let is_kin = |other: &&Op| discriminant(&other.class) == discriminant(&self.op.class);
        let is_ruled = self.op.inputs.is_empty() && self.op.outputs.is_empty();
        is_ruled
            || matches!(self.op.class, Class::Const(_))
            || ops::ALL.iter().filter(is_kin).find(|other| other.prefix == self.op.prefix) == Some(self.op)
    }
}

pub(super) fn is_first_of_its_type(op: &Op) -> bool {
    ops::ALL.iter().find(|other| (other.class, other.inputs, other.outputs) == (op.class, op.inputs, op.outputs))
        == Some(op)
}

#[rustfmt::skip]
pub(super) fn of(op: &'static Op, parsed: &mut HashMap<String, Rc<Declarations>>) -> Vec<Use> {
    use Class::*;
    let mut of = |fields: &str, immediates: &[u8], inputs: &[ValType], outputs: &[ValType]| Use {
        op,
        declarations: parsed.entry(fields.to_owned()).or_insert_with(|| Declarations::of_text(fields).into()).clone(),
        immediates: immediates.to_vec(),
        inputs: inputs.to_vec(),
        outputs: outputs.to_vec(),
        returns: None,
        local: None,
        around: Default::default(),
    };
    let (number_and_reference, lists) = ([I32, FUNCREF], [&[I32][..], &[], &[FUNCREF], &[I64, I32]]);
    // A type, its code, and code that pushes one.
    let values = [(I32, 0x7f, [0x41, 0]), (FUNCREF, 0x70, [0xd0, 0x70])];
    let words = |types: &[ValType]| types.iter().map(|ty| format!(" {ty}")).collect::<String>();
    // Declarations, the last index in them, and its address type.
    let memories = [("(memory 1)", 0, I32), ("(memory i64 1)", 0, I64), ("(memory 1) (memory i64 1)", 1, I64)];
    let tables = [
        ("(table 1 funcref)", 0, I32), ("(table i64 1 funcref)", 0, I64), ("(table 1 externref) (table 1 funcref)", 1,
            I32),
    ];
    let pairs = |space: &str, rest: &str| [("i32", I32, "i64", I64), ("i64", I64, "i32", I32)]
        .map(|(one, to, other, from)| (format!("({space} {one} {rest}) ({space} {other} {rest})"), to, from));
    // The middle one of three types, each a subtype of the one before, with its index and references to it.
    let defined = |body: &str, alone: bool| {
        let (fields, index) = if alone { (format!("(type {body})"), 0) } else {
            (format!("(type (sub {body})) (type (sub 0 {body})) (type (sub 1 {body}))"), 1)
        };
        (fields, index as u8, Heap::concrete(index).nullable(), Heap::concrete(index).non_null())
    };
    // A field's type, its type as an operand, and whether its struct or array is the only type.
    let fields = [("i32", I32, true), ("i64", I64, false), ("eqref", EQREF, true), ("i8", I32, true)];
    let readable = |packed| if packed { vec![fields[3], ("i16", I32, false)] } else { fields[..3].to_vec() };
    let array = |(field, value, alone): (&str, ValType, bool)| (defined(&format!("(array (mut {field}))"), alone),
        value);
    let structure = |(field, value, alone): (&str, ValType, bool)| {
        (defined(&format!("(struct (field f32 (mut {field})))"), alone), value)
    };
    let [function, continuation, described, descriptor] = [0, 1, 0, 1].map(Heap::concrete);
    let continuations = "(type (func (param i32) (result i64))) (type (cont 0))";
    let pair = "(rec (type (descriptor 1) (struct (field f32))) (type (describes 0) (struct)))";
    // The bytes of a described heap type, that type, and its descriptor.
    let targets = [(&[0][..], false), (&[Heap::EXACT_CODE, 0], true)]
        .map(|(bytes, exact)| (bytes, described.exact_if(exact), descriptor.exact_if(exact)));
    let calls = |usage: Use, tail| match tail {
        true => Use { outputs: Vec::new(), ..usage.clone() }.returning(&usage.outputs),
        false => usage,
    };
    match op.class {
        Plain | Unreachable => vec![of("", &[], op.inputs, op.outputs)],
        Const(ty) => {
            let length = match ty { ValType::F32 => 4, ValType::F64 => 8, ValType::V128 => 16, _ => 1 };
            vec![of("", &vec![0; length], &[], op.outputs)]
        }
        Lane { .. } | Fence => vec![of("", &[0], op.inputs, op.outputs)],
        Shuffle => vec![of("", &[0; 16], op.inputs, op.outputs)],
        Access { size_log2 } | AtomicAccess { size_log2 } | LaneAccess { size_log2 } => {
            let shared = matches!(op.class, AtomicAccess { .. }).then_some(("(memory 1 1 shared)", 0, I32));
            shared.into_iter().chain(memories).map(|(fields, index, address)| {
                let mut immediates = if index == 0 { vec![size_log2, 0] } else { vec![size_log2 | 64, index, 0] };
                immediates.extend(matches!(op.class, LaneAccess { .. }).then_some(0));
                of(fields, &immediates, &[&[address], op.inputs].concat(), op.outputs)
            }).collect()
        }
        Drop => [I32, FUNCREF, ValType::V128].map(|ty| of("", &[], &[ty], &[])).into(),
        Select => [I32, ValType::F64, ValType::V128].map(|ty| of("", &[], &[ty, ty, I32], &[ty])).into(),
        SelectTyped => values.map(|(ty, code, _)| of("", &[1, code], &[ty, ty, I32], &[ty])).into(),

        Block | Loop | If | Try | TryTable => {
            let (condition, clauses) = (Vec::from_iter((op.class == If).then_some(I32)),
                usize::from(op.class == TryTable));
            let mut block = |fields: &str, code, params: &[ValType], results: &[ValType], arm: &[u8]| {
                let second = if op.class == If && !arm.is_empty() { [&[0x05], arm].concat() } else { Vec::new() };
                of(fields, &[code, 0][..=clauses], &[params, &condition].concat(), results)
                    .between(&[], &[arm, &second, &[0x0b]].concat())
            };
            let mut uses = vec![block("", 0x40, &[], &[], &[])];
            uses.extend(values.map(|(ty, code, value)| block("", code, &[], &[ty], &value)));
            uses.push(block("(type (func (param i64 funcref) (result i64 funcref)))", 0, &[I64, FUNCREF],
                &[I64, FUNCREF], &[]));
            if op.class == TryTable {
                uses.push(of("(tag)", &[0x40, 1, 0, 0, 0], &[], &[]).between(&[], &[0x0b]).returning(&[]));
            }
            uses
        }
        Else => values.map(|(ty, code, [push, value])| {
            of("", &[], &[ty], &[ty]).between(&[0x41, 0, 0x04, code], &[push, value, 0x0b])
        }).into(),
        End => values.iter().flat_map(|&(ty, code, [push, value])| {
            let openers = [&[0x02, code][..], &[0x03, code], &[0x41, 0, 0x04, code, push, value, 0x05]];
            let handlers = [&[0x1f, code, 0][..], &[0x06, code], &[0x06, code, push, value, 0x19]];
            let all = openers.into_iter().chain(handlers).take(if ty == I32 { 6 } else { 1 });
            all.map(|opener| of("", &[], &[ty], &[ty]).between(opener, &[])).collect::<Vec<_>>()
        }).collect(),
        Catch => values.map(|(ty, code, _)| {
            of(&format!("(tag (param {ty}))"), &[0], &[ty], &[ty]).between(&[0x06, code], &[0x0b])
        }).into(),
        CatchAll => values.map(|(ty, code, [push, value])| {
            of("", &[], &[ty], &[ty]).between(&[0x06, code], &[push, value, 0x0b])
        }).into(),
        Delegate => values.map(|(ty, code, _)| of("", &[0], &[ty], &[ty]).between(&[0x06, code], &[])).into(),
        Rethrow => vec![of("", &[0], &[], &[]).between(&[0x06, 0x40, 0x19], &[0x0b])],
        Throw => lists.map(|list| of(&format!("(tag (param{}))", words(list)), &[0], list, &[])).into(),
        ThrowRef => vec![of("", &[], &[Heap::EXN.nullable()], &[])],

        Br => lists.map(|list| of("", &[0], list, &[]).returning(list)).into(),
        Return => lists.map(|list| of("", &[], list, &[]).returning(list)).into(),
        BrIf => lists.map(|list| of("", &[0], &[list, &[I32]].concat(), list).returning(list)).into(),
        BrTable => lists.map(|list| of("", &[1, 0, 0], &[list, &[I32]].concat(), &[]).returning(list)).into(),
        BrOnNull => [&[][..], &[I32], &[EQREF]].map(|list| {
            of("", &[0], &[list, &[FUNCREF]].concat(), &[list, &[Heap::FUNC.non_null()]].concat()).returning(list)
        }).into(),
        BrOnNonNull => [&[][..], &[I32], &[EQREF]].map(|list| {
            of("", &[0], &[list, &[FUNCREF]].concat(), list).returning(&[list, &[Heap::FUNC.non_null()]].concat())
        }).into(),
        BrOnCast { on_failure } => [(3, &[][..]), (1, &[]), (0, &[]), (3, &[FUNCREF])].map(|(flags, list)| {
            let (source, target) = (Heap::EQ.reference(flags != 0), Heap::I31.reference(flags == 3));
            let rest = Heap::EQ.reference(flags == 1);
            let (taken, left) = if on_failure { (rest, target) } else { (target, rest) };
            of("", &[flags, 0, 0x6d, 0x6c], &[list, &[source]].concat(), &[list, &[left]].concat())
                .returning(&[list, &[taken]].concat())
        }).into(),

        Call { tail } => lists.map(|list| {
            let body: String = (0..list.len()).map(|nth| format!(" local.get {nth}")).collect();
            calls(of(&format!("(func (param{0}) (result{0}){body})", words(list)), &[0], list, list), tail)
        }).into_iter().chain([
            calls(of("(func (param f32 i64) (result i32) i32.const 0)", &[0], &[ValType::F32, I64], &[I32]), tail),
            calls(of("(func (param i32) (result i64 i32) i64.const 0 local.get 0)", &[0], &[I32], &[I64, I32]), tail),
        ]).collect(),
        CallIndirect { tail } => tables.iter().zip([I32, I32, FUNCREF]).map(|(&(table, index, address), ty)| {
            let fields = format!("(type (func (param f32 {ty}) (result {ty}))) {table}");
            calls(of(&fields, &[0, index], &[ValType::F32, ty, address], &[ty]), tail)
        }).collect(),
        CallRef { tail } => [(I32, true), (FUNCREF, false)].map(|(ty, alone)| {
            let (fields, index, callee, _) = defined(&format!("(func (param {ty}) (result {ty}))"), alone);
            calls(of(&fields, &[index], &[ty, callee], &[ty]), tail)
        }).into(),

        LocalGet => number_and_reference.map(|ty| Use { local: Some(ty), ..of("", &[], &[], &[ty]) }).into(),
        LocalSet => number_and_reference.map(|ty| Use { local: Some(ty), ..of("", &[], &[ty], &[]) }).into(),
        LocalTee => number_and_reference.map(|ty| Use { local: Some(ty), ..of("", &[], &[ty], &[ty]) }).into(),
        GlobalGet => vec![
            of("(global i32 (i32.const 0))", &[0], &[], &[I32]),
            of("(global i32 (i32.const 0)) (global (mut i64) (i64.const 0))", &[1], &[], &[I64]),
            of("(global funcref (ref.null func))", &[0], &[], &[FUNCREF]),
        ],
        GlobalSet => vec![
            of("(global (mut i32) (i32.const 0))", &[0], &[I32], &[]),
            of("(global i32 (i32.const 0)) (global (mut i64) (i64.const 0))", &[1], &[I64], &[]),
            of("(global (mut funcref) (ref.null func))", &[0], &[FUNCREF], &[]),
        ],

        TableGet => tables.map(|(fields, index, at)| of(fields, &[index], &[at], &[FUNCREF])).into(),
        TableSet => tables.map(|(fields, index, at)| of(fields, &[index], &[at, FUNCREF], &[])).into(),
        TableSize => tables.map(|(fields, index, at)| of(fields, &[index], &[], &[at])).into(),
        TableGrow => tables.map(|(fields, index, at)| of(fields, &[index], &[FUNCREF, at], &[at])).into(),
        TableFill => tables.map(|(fields, index, at)| of(fields, &[index], &[at, FUNCREF, at], &[])).into(),
        TableInit => {
            tables.map(|(fields, index, at)| of(&format!("{fields} (elem func)"), &[0, index], &[at, I32, I32],
                &[])).into()
        }
        ElemDrop => vec![of("(elem func)", &[0], &[], &[]), of("(table 1 funcref) (elem (i32.const 0))", &[0], &[],
            &[])],
        TableCopy | MemoryCopy => {
            let (single, mixed) =
                if op.class == TableCopy { (tables, pairs("table", "1 funcref")) } else { (memories,
                    pairs("memory", "1")) };
            let mut uses: Vec<_> = single.map(|(fields, index, at)| of(fields, &[index; 2], &[at; 3], &[])).into();
            uses.extend(mixed.map(|(fields, to, from)| of(&fields, &[0, 1], &[to, from, I32], &[])));
            uses
        }
        MemorySize => memories.map(|(fields, index, at)| of(fields, &[index], &[], &[at])).into(),
        MemoryGrow => memories.map(|(fields, index, at)| of(fields, &[index], &[at], &[at])).into(),
        MemoryFill => memories.map(|(fields, index, at)| of(fields, &[index], &[at, I32, at], &[])).into(),
        MemoryInit => {
            memories.map(|(fields, index, at)| of(&format!("{fields} (data)"), &[0, index], &[at, I32, I32],
                &[])).into()
        }
        DataDrop => vec![of("(data)", &[0], &[], &[]), of("(memory 1) (data (i32.const 0))", &[0], &[], &[])],

        RefNull => [Heap::FUNC, Heap::EXTERN, Heap::EQ, Heap::EXN, Heap::NONE].iter()
            .map(|heap| of("", heap.code().as_slice(), &[], &[heap.nullable()])).collect::<Vec<_>>().into_iter()
            .chain([of("(type (func (param f32)))", &[0], &[], &[Heap::concrete(0).nullable()])]).collect(),
        RefIsNull => [FUNCREF, ANYREF].map(|ty| of("", &[], &[ty], &[I32])).into(),
        RefAsNonNull => [FUNCREF, EQREF].map(|ty| of("", &[], &[ty], &[ty.with_null(false)])).into(),
        // Its exact type needs typed references. The text probes have it.
        RefFunc => vec![of("(func (param f32)) (elem declare func 0)", &[0], &[], &[FUNCREF])],
        RefTest { nullable } | RefCast { nullable } => {
            let targets = [(Heap::I31, ANYREF), (Heap::NOFUNC, FUNCREF), (Heap::EXTERN, Heap::EXTERN.nullable())];
            let others = [(Heap::NOEXN, Heap::EXN.nullable()), (Heap::concrete(0), ANYREF)];
            targets.into_iter().chain(others).map(|(target, top)| {
                let output = if op.class == (RefTest { nullable }) { I32 } else { target.reference(nullable) };
                let fields = if target.code().is_some() { "" } else { "(type (struct))" };
                of(fields, &[target.code().unwrap_or(0)], &[top], &[output])
            }).collect()
        }
        Convert { from, to } => [true, false].map(|null| of("", &[], &[from.reference(null)],
            &[to.reference(null)])).into(),

        StructNew => fields.map(structure).map(|((fields, index, _, new), value)| {
            of(&fields, &[index], &[ValType::F32, value], &[new])
        }).into(),
        StructNewDefault => fields.map(structure).map(|((fields, index, _, new), _)| of(&fields, &[index], &[],
            &[new])).into(),
        StructGet { packed } => readable(packed).into_iter().map(structure).map(|((fields, index, this, _), value)| {
            of(&fields, &[index, 1], &[this], &[value])
        }).collect(),
        StructSet => fields.map(structure).map(|((fields, index, this, _), value)| {
            of(&fields, &[index, 1], &[this, value], &[])
        }).into(),
        ArrayNew => fields.map(array).map(|((fields, index, _, new), value)| of(&fields, &[index], &[value, I32],
            &[new])).into(),
        ArrayNewDefault => fields.map(array).map(|((fields, index, _, new), _)| of(&fields, &[index], &[I32],
            &[new])).into(),
        ArrayNewFixed => fields.map(array).map(|((fields, index, _, new), value)| {
            of(&fields, &[index, 2], &[value; 2], &[new])
        }).into(),
        ArrayGet { packed } => readable(packed).into_iter().map(array).map(|((fields, index, this, _), value)| {
            of(&fields, &[index], &[this, I32], &[value])
        }).collect(),
        ArraySet => fields.map(array).map(|((fields, index, this, _), value)| of(&fields, &[index],
            &[this, I32, value], &[])).into(),
        ArrayFill => fields.map(array).map(|((fields, index, this, _), value)| {
            of(&fields, &[index], &[this, I32, value, I32], &[])
        }).into(),
        ArrayCopy => {
            let [to, from] = [0, 1].map(|index| Heap::concrete(index).nullable());
            vec![of("(type (array (mut i8))) (type (array i8))", &[0, 1], &[to, I32, from, I32, I32], &[])]
        }
        ArrayNewData | ArrayInitData | ArrayNewElem | ArrayInitElem => [true, false].map(|alone| {
            let is_data = matches!(op.class, ArrayNewData | ArrayInitData);
            let (field, segment) = if is_data { ("i8", "(data)") } else { ("funcref", "(elem func)") };
            let ((fields, index, this, new), _) = array((field, I32, alone));
            let fields = format!("{fields} {segment}");
            match matches!(op.class, ArrayNewData | ArrayNewElem) {
                true => of(&fields, &[index, 0], &[I32, I32], &[new]),
                false => of(&fields, &[index, 0], &[this, I32, I32, I32], &[]),
            }
        }).into(),

        ContNew => vec![of(continuations, &[1], &[function.nullable()], &[continuation.non_null()])],
        ContBind => {
            let fields = format!("{continuations} (type (func (result i64))) (type (cont 2))");
            vec![of(&fields, &[1, 3], &[I32, continuation.nullable()], &[Heap::concrete(3).non_null()])]
        }
        Suspend => lists.map(|list| of(&format!("(tag (param f32 {0}) (result{0}))", words(list)), &[0], &[&[ValType::F32], list].concat(), list)).into(),
        Resume | ResumeThrow | ResumeThrowRef => {
            let (tag, input) = if op.class == ResumeThrow { (&[0][..], ValType::F32) } else if op.class == Resume { (&[][..], I32) } else { (&[][..], Heap::EXN.nullable()) };
            let fields = format!("{continuations} (tag (param f32)) (tag (result i64))");
            vec![of(&fields, &[&[1], tag, &[1, 1, 1]].concat(), &[input, continuation.nullable()], &[I64])]
        }
        Switch => {
            let fields = format!("{continuations} (type (func (param f32 (ref 1)) (result i64))) (type (cont 2)) (tag (result i64))");
            vec![of(&fields, &[3, 0], &[ValType::F32, Heap::concrete(3).nullable()], &[I32])]
        }

        StructNewDesc | StructNewDefaultDesc => {
            let inputs = [ValType::F32, descriptor.exact_if(true).nullable()];
            vec![of(pair, &[0], &inputs[usize::from(op.class != StructNewDesc)..], &[described.exact_if(true).non_null()])]
        }
        RefGetDesc => vec![of(pair, &[0], &[described.nullable()], &[descriptor.non_null()])],
        RefCastDesc { nullable } => targets.map(|(bytes, target, descriptor)| {
            of(pair, bytes, &[ANYREF, descriptor.nullable()], &[target.reference(nullable)])
        }).into(),
        BrOnCastDesc { on_failure } => targets.map(|(bytes, target, descriptor)| {
            let (taken, left) = if on_failure { (EQREF, target.non_null()) } else { (target.non_null(), EQREF) };
            of(pair, &[&[1, 0, 0x6d], bytes].concat(), &[EQREF, descriptor.nullable()], &[left]).returning(&[taken])
        }).into(),
    }
}
