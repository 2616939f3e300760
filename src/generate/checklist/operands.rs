//! The probes of an instruction's operands and results.

use super::drafts::Drafts;
use super::uses::{Use, is_first_of_its_type};
use crate::edit::{write_opcode, write_type};
use crate::wasm::ops::Class;
use crate::wasm::rule::Rule::{StackSurplus, StackUnderflow, TypeMismatch};
use crate::wasm::types::ValType;

const UNREACHABLE: u8 = 0x00;
const BLOCK: [u8; 2] = [0x02, 0x40];
const END: u8 = 0x0b;
const DROP: u8 = 0x1a;
const LOCAL_GET: u8 = 0x20;
const LOCAL_SET: u8 = 0x21;
const I32_EQZ: u8 = 0x45;
const I64_EQZ: u8 = 0x50;
const I64_ZERO: [u8; 2] = [0x42, 0];

/// A function that wraps one use of an instruction. The operands come from parameters, which can have any type.
#[derive(Clone, Copy)]
pub(super) struct Function<'a> {
    usage: &'a Use,
    dead: bool,
    pub immediates: &'a [u8],
    operands: &'a [ValType],
    /// The types that the function expects the instruction's results to have.
    results: &'a [ValType],
    /// Extra code for three places: before the operands, between them and the instruction, and after the results are
    /// consumed.
    extra: [&'a [u8]; 3],
    /// Whether the body ends one byte before the instruction does.
    pub is_cut: bool,
}

impl Use {
    pub fn function(&self, dead: bool) -> Function<'_> {
        let Use { immediates, inputs, outputs, .. } = self;
        Function { usage: self, dead, immediates, operands: inputs, results: outputs, extra: [&[]; 3], is_cut: false }
    }
}

impl Function<'_> {
    pub fn encode(self) -> Vec<u8> {
        let Use { op, declarations, returns, local, around: [open, close], .. } = self.usage;
        let is_returned = returns.is_none() && self.results.len() <= 1 && self.extra[2].is_empty();
        let (stored, results) =
            if is_returned { (&[][..], self.results) } else { (self.results, returns.as_deref().unwrap_or_default()) };
        let pushed = if is_returned || op.class.terminates() || self.extra[2] == [UNREACHABLE] { &[] } else { results };
        let mut params = Vec::new();
        for &ty in self.operands.iter().chain(stored).chain(pushed) {
            if !params.contains(&ty) {
                params.push(ty);
            }
        }
        let access = |opcode, ty: &ValType| [opcode, params.iter().take_while(|&param| param != ty).count() as u8];
        let mut body = Vec::with_capacity(32);
        body.push(local.is_some().into());
        if let Some(ty) = local {
            body.push(1);
            write_type(&mut body, *ty);
        }
        body.extend(open);
        body.extend(self.dead.then_some(UNREACHABLE));
        body.extend(self.extra[0]);
        body.extend(self.operands.iter().flat_map(|ty| access(LOCAL_GET, ty)));
        body.extend(self.extra[1]);
        write_opcode(&mut body, op, 0);
        body.extend(local.map(|_| params.len() as u8));
        body.extend(self.immediates);
        if self.is_cut {
            body.pop();
        } else {
            body.extend(close);
            body.extend(stored.iter().rev().flat_map(|ty| access(LOCAL_SET, ty)));
            body.extend(self.extra[2]);
            body.extend(pushed.iter().flat_map(|ty| access(LOCAL_GET, ty)));
            body.push(END);
        }
        declarations.with_function(&params, results, &body)
    }
}

pub(super) fn add(drafts: &mut Drafts, usage: &Use, is_first: bool) {
    let is_thorough = usage.is_thorough();
    drafts.begin(Some(usage.op));
    for dead in [false, true] {
        drafts.dead = dead;
        let plain = usage.function(dead);
        drafts.keeps(TypeMismatch, plain.encode()).shows_feature = is_first || is_thorough;
        if is_first || is_thorough {
            types(drafts, plain, is_first);
        } else if let [address, rest @ ..] = &usage.inputs[..] {
            let operands = &[&usage.declarations.near(*address)[..1], rest].concat();
            drafts.breaks(TypeMismatch, Function { operands, ..plain }.encode());
        }
        if is_first {
            counts(drafts, plain);
        }
        if is_first && is_thorough {
            surroundings(drafts, plain);
            unmasked(drafts, plain);
        }
    }
    // With no operands and its results dropped, a module needs no feature but the instruction's own.
    if is_first && usage.around[0].is_empty() {
        let extra = [&[][..], &[], &vec![DROP; usage.outputs.len()]];
        let draft = drafts
            .keeps(StackUnderflow, Function { operands: &[], results: &[], extra, ..usage.function(true) }.encode());
        (draft.base, draft.shows_feature) = (None, true);
    }
}

/// Tries each operand and each result with each type that is easily confused with the right one.
fn types(drafts: &mut Drafts, plain: Function<'_>, is_first: bool) {
    let Use { op, declarations, inputs, outputs, .. } = plain.usage;
    let near = |ty: ValType, is_operand: bool| {
        let most = match (ty.is_reference(), is_first, plain.dead) {
            (true, true, _) | (true, _, false) => usize::MAX,
            (true, false, true) => 2,
            (false, true, false) if is_operand => usize::MAX,
            (false, true, false) if is_first_of_its_type(op) => 2,
            _ => 1,
        };
        declarations.near(ty).into_iter().take(most)
    };
    let replaced = |types: &[ValType], nth: usize, ty| [&types[..nth], &[ty], &types[nth + 1..]].concat();
    for (nth, &input) in inputs.iter().enumerate() {
        for ty in near(input, true) {
            let fits = op.class == Class::Drop
                || (op.class == Class::RefIsNull && ty.is_reference())
                || declarations.matches(ty, input);
            drafts.add(TypeMismatch, fits, Function { operands: &replaced(inputs, nth, ty), ..plain }.encode());
        }
    }
    // Try two operands that have the same type as each other, but the wrong type for the instruction.
    if let [first, second] = inputs[..]
        && first == second
        && is_first_of_its_type(op)
    {
        drafts.breaks(TypeMismatch, Function { operands: &[declarations.near(first)[0]; 2], ..plain }.encode());
    }
    for (nth, &output) in outputs.iter().enumerate() {
        for ty in near(output, false).filter(|ty| op.class != Class::RefFunc || !ty.is_reference()) {
            let bytes = Function { results: &replaced(outputs, nth, ty), ..plain }.encode();
            drafts.add(TypeMismatch, declarations.matches(output, ty), bytes);
        }
    }
}

/// Tries one operand too few, which is valid only in dead code, and results that nothing consumes.
fn counts(drafts: &mut Drafts, plain: Function<'_>) {
    if let [_, operands @ ..] = plain.operands
        && (!plain.dead || plain.usage.is_thorough())
    {
        drafts.add(StackUnderflow, plain.dead, Function { operands, ..plain }.encode());
    }
    if !plain.results.is_empty() && (plain.usage.is_thorough() || (plain.dead && is_first_of_its_type(plain.usage.op)))
    {
        drafts.breaks(StackSurplus, Function { results: &[], ..plain }.encode());
    }
    // A result has its own type, even if the operands were missing.
    if let ([_, ..], &[result], true) = (plain.operands, plain.results, plain.dead)
        && (plain.usage.is_thorough() || is_first_of_its_type(plain.usage.op))
        && !matches!(plain.usage.op.class, Class::Select)
    {
        let other = if result == ValType::I64 { ValType::I32 } else { ValType::I64 };
        drafts.breaks(TypeMismatch, Function { operands: &[], results: &[other], ..plain }.encode());
    }
}

/// Probes how the instruction treats the values below its operands on the stack.
fn surroundings(drafts: &mut Drafts, plain: Function<'_>) {
    let Use { op, declarations, inputs, returns, around, .. } = plain.usage;
    let with = |extra| Function { extra, ..plain }.encode();
    if !around[0].is_empty() {
        if !op.class.terminates() {
            drafts.breaks(StackSurplus, with([&I64_ZERO, &[], &[]]));
        }
    } else if op.class.terminates() {
        let dead = std::mem::replace(&mut drafts.dead, true);
        drafts.keeps(TypeMismatch, with([&I64_ZERO, &[], &[I32_EQZ, DROP]]));
        drafts.breaks(TypeMismatch, with([&[], &[], &[I64_ZERO[0], 0, I32_EQZ, DROP]]));
        drafts.dead = dead;
    } else {
        drafts.keeps(TypeMismatch, with([const { [I64_ZERO; 2].as_flattened() }, &[], &[I64_EQZ, DROP, DROP]]));
        drafts.add(StackUnderflow, plain.dead, with([&[], &[], &[DROP]]));
    }
    if let [_, .., last] = inputs[..]
        && plain.dead
    {
        drafts.breaks(TypeMismatch, Function { operands: &declarations.near(last)[..1], ..plain }.encode());
    }
    // A block sees neither the operands nor the polymorphic stack of the code around it.
    if around[0].is_empty() && returns.is_none() && !inputs.is_empty() {
        let (operands, after) = match plain.dead {
            true => (&[][..], vec![END]),
            false => (plain.operands, [vec![END], vec![DROP; inputs.len()]].concat()),
        };
        drafts.breaks(StackUnderflow, Function { operands, extra: [&[], &BLOCK, &after], ..plain }.encode());
    }
}

/// Probes faults that are followed by `unreachable`. Without it, an engine that misses the fault might still refuse the
/// module, for the stack that is left at the function's end.
fn unmasked(drafts: &mut Drafts, plain: Function<'_>) {
    let Use { op, declarations, inputs, around, .. } = plain.usage;
    let ([rest @ .., last], false) = (&inputs[..], plain.dead || op.class.terminates()) else { return };
    let mut add = |rule, operands: &[ValType]| {
        drafts.breaks(rule, Function { operands, results: &[], extra: [&[], &[], &[UNREACHABLE]], ..plain }.encode());
    };
    add(StackUnderflow, &inputs[1..]);
    if op.class != Class::Drop && !last.is_reference() {
        add(TypeMismatch, &[rest, &declarations.near(*last)[..1]].concat());
    }
    if !around[0].is_empty() {
        add(StackSurplus, &[inputs, &[*last][..]].concat());
    }
}
