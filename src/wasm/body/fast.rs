//! The commonest instructions, in live code, with operands of exactly the types asked for.
//!
//! An arm either does all that `step` would do, or changes nothing and leaves the instruction to `step`. No arm
//! tests the height of the stack: the floor under a block's operands equals no type.

use super::locals::UNSET;
use super::{BEDROCK, Checker, Frame};
use crate::wasm::defined::TypeList;
use crate::wasm::ops::{self, Class};
use crate::wasm::skim::Construct;
use crate::wasm::types::ValType;

const WINDOW: usize = 12;
/// How far past a body's end the window reaches. An instruction that overruns the end leaves the reader there,
/// which `step` reports.
pub(super) const LOOKAHEAD: usize = WINDOW - 1;

const I32: ValType = ValType::I32;
const EMPTY_BLOCK_TYPE: u8 = 0x40;

const END: u8 = ops::named("end").code as u8;

/// The arms below. Their numbers are dense, so one jump reaches any, where ranges of opcodes would take several.
#[rustfmt::skip]
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arm {
    None, LocalGet, LocalSet, I32Const, I64Const, FloatConst, Numeric, Load, Store, GlobalGet, GlobalSet, Nop, Drop,
    Select, Open, End, BrIf, Br, Return, Unreachable, Call,
}

/// What the instruction table says of a one-byte opcode, in eight bytes.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Typing {
    arm: Arm,
    /// The last input.
    input: u8,
    output: u8,
    /// One if it takes an operand more than the other instructions of its arm.
    takes_more: u8,
    size_log2: u8,
    construct: Construct,
}

impl Typing {
    const NONE: Typing =
        Typing { arm: Arm::None, input: 0, output: 0, takes_more: 0, size_log2: 0, construct: Construct::Block };

    const fn of(op: &ops::Op) -> Typing {
        const fn last(types: &[ValType]) -> u8 {
            if let [.., ty] = types { ty.0 as u8 } else { 0 }
        }
        let mut typing = Typing { input: last(op.inputs), output: last(op.outputs), ..Typing::NONE };
        typing.takes_more = (op.inputs.len() == 2 || matches!(op.class, Class::LocalSet | Class::If)) as u8;
        typing.arm = match op.class {
            Class::LocalGet => Arm::LocalGet,
            Class::LocalSet | Class::LocalTee => Arm::LocalSet,
            Class::Const(ValType::I32) => Arm::I32Const,
            Class::Const(ValType::I64) => Arm::I64Const,
            Class::Const(_) => Arm::FloatConst,
            Class::Plain if op.inputs.is_empty() => Arm::Nop,
            Class::Plain => Arm::Numeric,
            Class::Access { size_log2 } => {
                typing.size_log2 = size_log2;
                if op.inputs.is_empty() { Arm::Load } else { Arm::Store }
            }
            Class::GlobalGet => Arm::GlobalGet,
            Class::GlobalSet => Arm::GlobalSet,
            Class::Drop => Arm::Drop,
            Class::Select => Arm::Select,
            Class::Block | Class::Loop | Class::If => Arm::Open,
            Class::End => Arm::End,
            Class::BrIf => Arm::BrIf,
            Class::Br => Arm::Br,
            Class::Return => Arm::Return,
            Class::Unreachable => Arm::Unreachable,
            Class::Call { .. } => Arm::Call,
            _ => Arm::None,
        };
        typing.construct = match op.class {
            Class::Loop => Construct::Loop,
            Class::If => Construct::If,
            _ => Construct::Block,
        };
        typing
    }
}

/// Only the instructions that need no feature, all of which have one byte.
static TYPINGS: [Typing; 256] = {
    let mut typings = [Typing::NONE; 256];
    let mut id = 0;
    while id < ops::COUNT {
        if ops::ALL[id].feature.is_none() {
            typings[ops::ALL[id].code as usize] = Typing::of(&ops::ALL[id]);
        }
        id += 1;
    }
    typings
};

/// Whether a fast run could begin with this opcode.
#[inline]
pub(super) fn takes(opcode: u8) -> bool {
    TYPINGS[usize::from(opcode)].arm != Arm::None
}

/// The length of the LEB128 integer that starts at `window[FROM]`, or 9 if it is longer than 8 bytes.
#[inline(always)]
fn leb_length<const FROM: usize>(window: &[u8; WINDOW]) -> usize {
    let bytes = u64::from_le_bytes(*window[FROM..].first_chunk().expect("the window is wide enough"));
    (!bytes & 0x8080_8080_8080_8080).trailing_zeros() as usize / 8 + 1
}

/// The index after the opcode, and the length of both, unless it is too large to be common.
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
    /// Runs until an instruction needs `step`. `code` is the module up to the body's end and the lookahead.
    #[inline(never)]
    pub(super) fn run_fast(&mut self, code: &[u8]) {
        let context = self.context;
        let scratch = &mut *self.scratch;
        let (slots, locals) = (&mut scratch.slots[..], &scratch.locals.near[..]);
        // With no memory this equals nothing on the stack.
        let address = context.memories.first().map_or(ValType(UNSET), |memory| memory.address);
        let initialized = scratch.locals.initialized.len() as u32;
        let (outer, frame) = (&mut scratch.outer, &mut self.frame);
        let mut rest = code.get(self.reader.position..).unwrap_or_default();
        // The height, less the three operands that `top` shows.
        let mut below = self.height - BEDROCK;

        while let Some(window) = rest.first_chunk::<WINDOW>()
            && let Some([third, second, top, free]) = slots.get_mut(below..).and_then(|top| top.first_chunk_mut::<4>())
        {
            let typing = &TYPINGS[usize::from(window[0])];
            /// The value of an option, or else the end of the fast run.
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
            /// Whether a branch to `label` finds its values, the last of which is `operand`.
            macro_rules! carries {
                ($label:expr, $operand:expr) => {
                    $label.len == 0 || $label == TypeList::single(*$operand)
                };
            }
            /// Completes a terminator of `length` bytes, and the `end` of a plain block if that comes next.
            macro_rules! terminate {
                ($length:expr) => {{
                    let length = $length;
                    below = frame.base as usize - BEDROCK;
                    rest = &rest[length..];
                    let is_plain = frame.results.len == 0 && frame.params.len == 0 && frame.initialized == initialized;
                    if is_plain
                        && rest.len() >= WINDOW
                        && rest[0] == END
                        && let Some(next) = outer.pop()
                    {
                        (*frame, below, rest) = (next, below - 1, &rest[1..]);
                        continue;
                    }
                    (frame.polymorphic, frame.dead) = (true, true);
                    break;
                }};
            }
            let label = |depth: usize| Some(outer.get(outer.len().checked_sub(depth)?).unwrap_or(frame).label());

            match typing.arm {
                Arm::LocalGet => {
                    let (local, length) = common!(index(window));
                    let ty = *common!(locals.get(local));
                    expect!(ty.0 & UNSET == 0);
                    *free = ty;
                    (below, rest) = (below + 1, &rest[length..]);
                }
                Arm::LocalSet => {
                    let (local, length) = common!(index(window));
                    expect!(locals.get(local) == Some(top));
                    (below, rest) = (below - usize::from(typing.takes_more), &rest[length..]);
                }
                Arm::I32Const => {
                    let length = leb_length::<1>(window);
                    expect!(length < 5 || (length == 5 && matches!(window[5] >> 3, 0 | 0xf)));
                    *free = I32;
                    (below, rest) = (below + 1, &rest[1 + length..]);
                }
                Arm::I64Const => {
                    let length = leb_length::<1>(window);
                    expect!(length < 9);
                    *free = ValType::I64;
                    (below, rest) = (below + 1, &rest[1 + length..]);
                }
                Arm::FloatConst => {
                    *free = ValType(typing.output.into());
                    (below, rest) = (below + 1, &rest[if *free == ValType::F32 { 5 } else { 9 }..]);
                }
                Arm::Numeric => {
                    // Unary or binary without a branch, which could not be predicted.
                    let (input, is_binary) = (u32::from(typing.input), u32::from(typing.takes_more));
                    expect!((top.0 ^ input) | ((second.0 ^ input) * is_binary) == 0);
                    let first = if is_binary == 1 { second } else { top };
                    *first = ValType(typing.output.into());
                    (below, rest) = (below - is_binary as usize, &rest[1..]);
                }
                Arm::Load => {
                    let length = leb_length::<2>(window);
                    expect!(window[1] <= typing.size_log2 && *top == address);
                    expect!(length < 5 || (length == 5 && window[6] < 0x10));
                    *top = ValType(typing.output.into());
                    rest = &rest[2 + length..];
                }
                Arm::Store => {
                    let length = leb_length::<2>(window);
                    expect!(window[1] <= typing.size_log2 && *second == address && top.0 == u32::from(typing.input));
                    expect!(length < 5 || (length == 5 && window[6] < 0x10));
                    (below, rest) = (below - 2, &rest[2 + length..]);
                }
                Arm::GlobalGet => {
                    let (global, length) = common!(index(window));
                    *free = common!(context.globals.get(global)).value;
                    (below, rest) = (below + 1, &rest[length..]);
                }
                Arm::GlobalSet => {
                    let (global, length) = common!(index(window));
                    let global = common!(context.globals.get(global));
                    expect!(global.mutable && global.value == *top);
                    (below, rest) = (below - 1, &rest[length..]);
                }
                Arm::Nop => rest = &rest[1..],
                Arm::Drop => {
                    expect!(*top != ValType::FLOOR);
                    (below, rest) = (below - 1, &rest[1..]);
                }
                Arm::Select => {
                    expect!(*top == I32 && second == third && (I32.0..=ValType::V128.0).contains(&second.0));
                    (below, rest) = (below - 2, &rest[1..]);
                }
                Arm::Open => {
                    let results = match window[1] {
                        EMPTY_BLOCK_TYPE => TypeList::EMPTY,
                        code @ 0x7c..=0x7f => TypeList::single(ValType(0x80 - u32::from(code))),
                        _ => break,
                    };
                    // The floor takes the place of an `if`'s condition.
                    let is_if = typing.takes_more == 1;
                    expect!(!is_if | (*top == I32));
                    *(if is_if { top } else { free }) = ValType::FLOOR;
                    below += usize::from(!is_if);
                    let construct = typing.construct;
                    let (params, base) = (TypeList::EMPTY, (below + BEDROCK) as u32);
                    outer.push(*frame);
                    *frame = Frame { params, results, base, initialized, construct, polymorphic: false, dead: false };
                    rest = &rest[2..];
                }
                Arm::End => {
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
                    (below, rest) = (below - 1, &rest[1..]);
                }
                Arm::BrIf => {
                    let (depth, length) = common!(index(window));
                    let label = common!(label(depth));
                    expect!(*top == I32 && carries!(label, second));
                    (below, rest) = (below - 1, &rest[length..]);
                }
                Arm::Br => {
                    let (depth, length) = common!(index(window));
                    let label = common!(label(depth));
                    expect!(carries!(label, top));
                    terminate!(length)
                }
                Arm::Return => {
                    expect!(carries!(self.returns, top));
                    terminate!(1)
                }
                Arm::Unreachable => terminate!(1),
                Arm::Call => {
                    let (function, length) = common!(index(window));
                    let callee = common!(context.types.all.get(*common!(context.functions.get(function)) as usize));
                    let (params, results) = (context.types.params(callee), context.types.results(callee));
                    let first = common!((below + BEDROCK).checked_sub(params.len()));
                    let operands = &mut slots[first..];
                    expect!(
                        results.len() <= 1 && params.iter().zip(&*operands).all(|(param, operand)| param == operand)
                    );
                    if let [result] = results {
                        operands[0] = *result;
                    }
                    (below, rest) = (first + results.len() - BEDROCK, &rest[length..]);
                }
                Arm::None => break,
            }
        }
        self.height = below + BEDROCK;
        self.reader.position = self.reader.position.max(code.len() - rest.len());
    }
}
