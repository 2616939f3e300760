//! The fast path. It checks the commonest instructions, when they are valid and all their operands are on the stack.
//!
//! Each match arm either does all that `step` would do, or changes nothing and leaves the instruction to `step`. No arm
//! tests the height of the stack, since the `FLOOR` marker under a block's operands equals no type.

use super::locals::UNSET;
use super::{Checker, Frame, PADDING};
use crate::wasm::defined::{Kind, TypeList};
use crate::wasm::ops::{self, Class};
use crate::wasm::reader::Reader;
use crate::wasm::skim::Construct;
use crate::wasm::types::{Heap, ValType};

const WINDOW: usize = 12;
/// How far past a body's end the window of bytes can reach. If an instruction overruns the body, the reader is left
/// past the end, and `step` then reports an error.
pub(super) const LOOKAHEAD: usize = WINDOW - 1;

const GC_PREFIX: u8 = ops::named("struct.get").prefix;
const MISC_PREFIX: u8 = ops::named("i32.trunc_sat_f32_s").prefix;
const SIMD_PREFIX: u8 = ops::named("v128.not").prefix;
const I32: ValType = ValType::I32;
const EMPTY_BLOCK_TYPE: u8 = 0x40;

macro_rules! opcodes {
    ($($constant:ident = $name:literal),* $(,)?) => { $(const $constant: u8 = ops::named($name).code as u8;)* };
}

opcodes! {
    UNREACHABLE = "unreachable", NOP = "nop", BLOCK = "block", LOOP = "loop", IF = "if", END = "end", BR = "br",
    BR_IF = "br_if", RETURN = "return", CALL = "call", DROP = "drop", SELECT = "select", LOCAL_GET = "local.get",
    LOCAL_SET = "local.set", LOCAL_TEE = "local.tee", GLOBAL_GET = "global.get", GLOBAL_SET = "global.set",
    I32_CONST = "i32.const", I64_CONST = "i64.const", F32_CONST = "f32.const", F64_CONST = "f64.const",
    ELSE = "else", CALL_INDIRECT = "call_indirect", REF_NULL = "ref.null", REF_IS_NULL = "ref.is_null",
    REF_AS_NON_NULL = "ref.as_non_null", FIRST_EXTENSION = "i32.extend8_s", LAST_EXTENSION = "i64.extend32_s",
    STRUCT_GET = "struct.get", FIRST_NUMERIC = "i32.eqz", LAST_NUMERIC = "f64.reinterpret_i64",
}

/// The instruction table's types for a one-byte opcode, in four bytes.
#[derive(Clone, Copy)]
struct Typing {
    /// The last input.
    input: u8,
    output: u8,
    /// This is 1 if there are two inputs, which then have the same type, and 0 otherwise.
    is_binary: u8,
    size_log2: u8,
}

static TYPINGS: [Typing; 256] = {
    const fn last(types: &[ValType]) -> u8 {
        if let [.., ty] = types { ty.0 as u8 } else { 0 }
    }
    let mut typings = [Typing { input: 0, output: 0, is_binary: 0, size_log2: 0 }; 256];
    let mut id = 0;
    while id < ops::ALL.len() {
        let op = &ops::ALL[id];
        if op.prefix == 0 {
            let size_log2 = if let Class::Access { size_log2 } = op.class { size_log2 } else { 0 };
            let is_binary = (op.inputs.len() == 2) as u8;
            typings[op.code as usize] =
                Typing { input: last(op.inputs), output: last(op.outputs), is_binary, size_log2 };
        }
        id += 1;
    }
    typings
};

/// The length of the LEB128 integer that starts at `window[FROM]`, or 9 if it is longer than 8 bytes.
#[inline(always)]
fn leb_length<const FROM: usize>(window: &[u8; WINDOW]) -> usize {
    let bytes = u64::from_le_bytes(*window[FROM..].first_chunk().expect("the window is wide enough"));
    (!bytes & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8 + 1
}

/// Returns the index that follows the opcode, and the length of opcode and index together. Returns `None` for an
/// unusually large index or an unusual padding.
#[inline(always)]
fn index(window: &[u8; WINDOW]) -> Option<(usize, usize)> {
    let group = |nth: usize| usize::from(window[1 + nth] & 0x7f) << (7 * nth);
    match window[1..] {
        [..0x80, ..] => Some((window[1].into(), 2)),
        [_, ..0x80, ..] => Some((group(0) | group(1), 3)),
        [_, _, ..0x80, ..] => Some((group(0) | group(1) | group(2), 4)),
        // Linkers pad the indices that they relocate.
        [_, _, _, 0x80, 0, ..] => Some((group(0) | group(1) | group(2), 6)),
        _ => None,
    }
}

impl Checker<'_> {
    /// Checks instructions until one needs `step`. `code` is the module up to the body's end, plus the lookahead.
    ///
    /// `DEAD` says whether the code is dead. The run ends where that changes.
    #[inline(never)]
    pub(super) fn run_fast<const DEAD: bool>(&mut self, code: &[u8]) {
        let context = self.context;
        let scratch = &mut *self.scratch;
        let (slots, locals) = (&mut scratch.slots[..], &scratch.locals.near[..]);
        // If the module has no memory, use a type that equals no operand, so that every access is left to `step`.
        let address = context.memories.first().map_or(ValType(UNSET), |memory| memory.address);
        let initialized = scratch.locals.initialized.len() as u32;
        let (outer, frame, dead_ops) = (&mut scratch.outer, &mut self.frame, &mut scratch.dead_ops);
        let (mut at, Some(last)) = (self.reader.position, code.len().checked_sub(WINDOW)) else { return };
        // `below` is the height of the stack minus the three operands that the loop binds as `third`, `second` and
        // `top`.
        let (mut below, Some(highest)) = (self.height - PADDING, slots.len().checked_sub(PADDING + 1)) else { return };

        while at <= last
            && below <= highest
            && let Some(window) = code[at..].first_chunk::<WINDOW>()
            && let Some([third, second, top, free]) = slots[below..].first_chunk_mut::<4>()
        {
            let opcode = window[0];
            let typing = &TYPINGS[usize::from(opcode)];
            if DEAD && let Some(op) = ops::find(0, opcode.into()) {
                dead_ops.insert(op);
            }
            /// Unwraps an option, or leaves the fast path if it is `None`.
            macro_rules! common {
                ($option:expr) => {
                    if let Some(value) = $option { value } else { break }
                };
            }
            /// Ends the run unless the condition holds.
            macro_rules! expect {
                ($condition:expr) => {
                    if !$condition {
                        break;
                    }
                };
            }
            /// Tests whether a branch to `label` takes no value, or one value of exactly the type of `operand`.
            macro_rules! carries {
                ($label:expr, $operand:expr) => {
                    $label.len == 0 || $label == TypeList::single(*$operand)
                };
            }
            /// Completes a terminator of `length` bytes, and the `end` of a plain block if that comes next.
            macro_rules! terminate {
                ($length:expr) => {{
                    let length = $length;
                    below = frame.base as usize - PADDING;
                    at += length;
                    let is_plain = frame.results.len == 0 && frame.params.len == 0 && frame.initialized == initialized;
                    if !DEAD
                        && is_plain
                        && at <= last
                        && code[at] == END
                        && let Some(next) = outer.pop()
                    {
                        (*frame, below, at) = (next, below - 1, at + 1);
                        continue;
                    }
                    (frame.polymorphic, frame.dead) = (true, true);
                    expect!(DEAD);
                }};
            }
            /// Completes a call of `length` bytes, whose arguments lie under `skipped` other operands.
            macro_rules! call {
                ($callee:expr, $skipped:expr, $length:expr) => {{
                    let (params, results) = (context.types.params($callee), context.types.results($callee));
                    let first = common!((below + PADDING - $skipped).checked_sub(params.len()));
                    let operands = &mut slots[first..];
                    let fits = |(&param, &operand)| context.types.matches(operand, param);
                    expect!(results.len() <= 1 && params.iter().zip(&*operands).all(fits));
                    if let [result] = results {
                        operands[0] = *result;
                    }
                    (below, at) = (first + results.len() - PADDING, at + $length);
                }};
            }
            let label = |depth: usize| Some(outer.get(outer.len().checked_sub(depth)?).unwrap_or(frame).label());

            // The processor predicts a separate test for the numeric instructions better than a jump through the table.
            if (FIRST_NUMERIC..=LAST_NUMERIC).contains(&opcode) {
                // Handle unary and binary operators without branching on which it is, since that branch would be
                // unpredictable.
                let (input, is_binary) = (u32::from(typing.input), u32::from(typing.is_binary));
                expect!((top.0 ^ input) | ((second.0 ^ input) * is_binary) == 0);
                let first = if is_binary == 1 { second } else { top };
                *first = ValType(typing.output.into());
                (below, at) = (below - is_binary as usize, at + 1);
                continue;
            }
            #[allow(clippy::manual_range_patterns)]
            match opcode {
                LOCAL_GET => {
                    let (local, length) = common!(index(window));
                    let ty = *common!(locals.get(local));
                    expect!(ty.0 & UNSET == 0);
                    *free = ty;
                    (below, at) = (below + 1, at + length);
                }
                LOCAL_SET | LOCAL_TEE => {
                    let (local, length) = common!(index(window));
                    let ty = *common!(locals.get(local));
                    if ty != *top {
                        expect!(ty.0 & UNSET == 0 && context.types.matches(*top, ty));
                        *top = ty;
                    }
                    (below, at) = (below - usize::from(opcode == LOCAL_SET), at + length);
                }
                I32_CONST => {
                    let length = leb_length::<1>(window);
                    expect!(length < 5 || (length == 5 && matches!(window[5] >> 3, 0 | 0xf)));
                    *free = I32;
                    (below, at) = (below + 1, at + 1 + length);
                }
                I64_CONST => {
                    let length = leb_length::<1>(window);
                    expect!(length < 9);
                    *free = ValType::I64;
                    (below, at) = (below + 1, at + 1 + length);
                }
                F32_CONST | F64_CONST => {
                    *free = ValType(typing.output.into());
                    (below, at) = (below + 1, at + if opcode == F32_CONST { 5 } else { 9 });
                }
                // Listing each load and store puts it in the jump table. A range pattern would be tested after the
                // table instead.
                0x28 | 0x29 | 0x2a | 0x2b | 0x2c | 0x2d | 0x2e | 0x2f | 0x30 | 0x31 | 0x32 | 0x33 | 0x34 | 0x35 => {
                    let length = leb_length::<2>(window);
                    expect!(window[1] <= typing.size_log2 && *top == address);
                    expect!(length < 5 || (length == 5 && window[6] < 0x10));
                    *top = ValType(typing.output.into());
                    at += 2 + length;
                }
                0x36 | 0x37 | 0x38 | 0x39 | 0x3a | 0x3b | 0x3c | 0x3d | 0x3e => {
                    let length = leb_length::<2>(window);
                    expect!(window[1] <= typing.size_log2 && *second == address && top.0 == u32::from(typing.input));
                    expect!(length < 5 || (length == 5 && window[6] < 0x10));
                    (below, at) = (below - 2, at + 2 + length);
                }
                GLOBAL_GET => {
                    let (global, length) = common!(index(window));
                    *free = common!(context.globals.get(global)).value;
                    (below, at) = (below + 1, at + length);
                }
                GLOBAL_SET => {
                    let (global, length) = common!(index(window));
                    let global = common!(context.globals.get(global));
                    expect!(global.mutable && global.value == *top);
                    (below, at) = (below - 1, at + length);
                }
                NOP => at += 1,
                DROP => {
                    expect!(*top != ValType::FLOOR);
                    (below, at) = (below - 1, at + 1);
                }
                SELECT => {
                    expect!(*top == I32 && second == third && (I32.0..=ValType::V128.0).contains(&second.0));
                    (below, at) = (below - 2, at + 1);
                }
                BLOCK | LOOP | IF => {
                    let results = match window[1] {
                        EMPTY_BLOCK_TYPE => TypeList::EMPTY,
                        code @ 0x7c..=0x7f => TypeList::single(ValType(0x80 - u32::from(code))),
                        _ => break,
                    };
                    if opcode == IF {
                        expect!(*top == I32);
                        *top = ValType::FLOOR;
                    } else {
                        *free = ValType::FLOOR;
                        below += 1;
                    }
                    let construct = [Construct::Block, Construct::Loop, Construct::If][usize::from(opcode - BLOCK)];
                    let (params, base) = (TypeList::EMPTY, (below + PADDING) as u32);
                    outer.push(*frame);
                    *frame = Frame { params, results, base, initialized, construct, polymorphic: false, dead: DEAD };
                    at += 2;
                }
                END => {
                    expect!(frame.initialized == initialized);
                    let is_empty = frame.results.len == 0 && frame.params.len == 0 && *top == ValType::FLOOR;
                    let is_single = || {
                        frame.results == TypeList::single(*top)
                            && *second == ValType::FLOOR
                            && frame.construct != Construct::If
                    };
                    expect!(is_empty || is_single());
                    *frame = common!(outer.pop());
                    if !is_empty {
                        *second = *top;
                    }
                    (below, at) = (below - 1, at + 1);
                    expect!(!DEAD || frame.dead);
                }
                ELSE if !DEAD => {
                    expect!(
                        frame.construct == Construct::If && frame.params.len == 0 && frame.initialized == initialized
                    );
                    let is_empty = frame.results.len == 0 && *top == ValType::FLOOR;
                    expect!(is_empty || (frame.results == TypeList::single(*top) && *second == ValType::FLOOR));
                    frame.construct = Construct::Block;
                    (below, at) = (frame.base as usize - PADDING, at + 1);
                }
                BR_IF => {
                    let (depth, length) = common!(index(window));
                    let label = common!(label(depth));
                    expect!(*top == I32 && carries!(label, second));
                    (below, at) = (below - 1, at + length);
                }
                BR => {
                    let (depth, length) = common!(index(window));
                    let label = common!(label(depth));
                    expect!(carries!(label, top));
                    terminate!(length)
                }
                RETURN => {
                    expect!(carries!(self.returns, top));
                    terminate!(1)
                }
                UNREACHABLE => terminate!(1),
                CALL => {
                    let (function, length) = common!(index(window));
                    let callee = common!(context.types.all.get(*common!(context.functions.get(function)) as usize));
                    call!(callee, 0, length)
                }
                CALL_INDIRECT => {
                    let (ty, length) = common!(index(window));
                    let callee = common!(context.types.all.get(ty).filter(|defined| defined.kind == Kind::Function));
                    let table = common!(context.tables.first());
                    expect!(window[length] == 0 && table.element == Heap::FUNC.nullable() && *top == table.address);
                    call!(callee, 1, length + 1)
                }
                REF_NULL => {
                    expect!(context.features.has_every_type());
                    let defined = || Some(context.types.all.get(usize::from(window[1]))?.heap());
                    *free = common!(if window[1] < 0x40 { defined() } else { Heap::from_code(window[1]) }).nullable();
                    (below, at) = (below + 1, at + 2);
                }
                REF_IS_NULL | REF_AS_NON_NULL => {
                    expect!(context.features.has_every_type());
                    let heap = common!(top.heap());
                    *top = if opcode == REF_IS_NULL { I32 } else { heap.non_null() };
                    at += 1;
                }
                MISC_PREFIX | SIMD_PREFIX | FIRST_EXTENSION..=LAST_EXTENSION => {
                    let (prefix, (code, length)) = if opcode > LAST_EXTENSION {
                        (opcode, common!(index(window)))
                    } else {
                        (0, (opcode.into(), 1))
                    };
                    let op = common!(ops::find(prefix, code as u32));
                    expect!(matches!(op.class, Class::Plain) && context.features.contains(op.needs));
                    let (count, &[output]) = (op.inputs.len(), op.outputs) else { break };
                    expect!((1..=3).contains(&count));
                    // As for the numeric instructions, avoid branching on the number of inputs.
                    let fits = |depth: usize, found: ValType| {
                        (depth > count) | (op.inputs[count.saturating_sub(depth)] == found)
                    };
                    expect!(fits(1, *top) & fits(2, *second) & fits(3, *third));
                    if DEAD {
                        dead_ops.insert(op);
                    }
                    *[top, second, third][count - 1] = output;
                    (below, at) = (below + 1 - count, at + length);
                }
                GC_PREFIX if !DEAD && window[1] == STRUCT_GET => {
                    let mut immediates = Reader { bytes: window, position: 2, features: context.features };
                    let (index, field) = (common!(immediates.u32().ok()), common!(immediates.u32().ok()));
                    let defined =
                        common!(context.types.all.get(index as usize).filter(|defined| defined.kind == Kind::Struct));
                    let ty = *common!(context.types.params(defined).get(field as usize));
                    expect!(!ty.is_packed() && context.types.matches(*top, defined.heap().nullable()));
                    *top = ty;
                    at += immediates.position;
                }
                _ => break,
            }
        }
        self.height = below + PADDING;
        self.reader.position = at;
    }
}
