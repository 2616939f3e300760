//! What a script does with its modules, and what it expects of that.

use wast::core::{NanPattern, V128Pattern, WastArgCore, WastRetCore};
use wast::token::Id;
use wast::{WastArg, WastDirective, WastExecute, WastInvoke, WastRet};

use crate::interpret::{Reference, Value};
use crate::wasm::ValType;
use crate::wasm::types::Heap;

#[derive(Debug)]
pub(crate) struct Command {
    pub line: usize,
    pub action: Action,
    /// None if it asserts nothing.
    pub expectation: Option<Expectation>,
}

/// An instance or a definition without a name is the latest.
#[derive(Debug)]
pub(crate) enum Action {
    Define {
        name: Option<String>,
        module: Vec<u8>,
    },
    Instantiate {
        name: Option<String>,
        definition: Option<String>,
    },
    /// Makes an instance only to see what happens.
    Try(Vec<u8>),
    Register {
        name: String,
        instance: Option<String>,
    },
    Invoke {
        instance: Option<String>,
        export: String,
        arguments: Vec<(ValType, Value)>,
    },
    Get {
        instance: Option<String>,
        export: String,
    },
    /// It needs several threads or a draft.
    Unsupported,
}

#[derive(Debug)]
pub(crate) enum Expectation {
    /// For each result, the patterns of which one must fit.
    Values(Vec<Vec<Pattern>>),
    Trap,
    Exception,
    Exhaustion,
    Unlinkable,
}

#[derive(Debug)]
pub(crate) enum Pattern {
    /// A number or a vector that has these `bits` within `mask`.
    Bits {
        ty: ValType,
        bits: u128,
        mask: u128,
    },
    Reference(Reference),
    /// Any reference but null to something of this type.
    NonNull(Heap),
}

fn name(id: Option<Id<'_>>) -> Option<String> {
    id.map(|id| id.name().to_owned())
}

/// The bits that a float of this width must have, and which of them count.
fn float(pattern: &NanPattern<impl Copy>, width: u32, bits: u64) -> (u64, u64) {
    let (all, nan) = if width == 32 { (u32::MAX.into(), 0x7fc0_0000) } else { (u64::MAX, 0x7ff8 << 48) };
    match pattern {
        NanPattern::CanonicalNan => (nan, all >> 1),
        NanPattern::ArithmeticNan => (nan, nan),
        NanPattern::Value(_) => (bits, all),
    }
}

fn of_lanes(ty: ValType, width: u32, lanes: impl DoubleEndedIterator<Item = (u64, u64)>) -> Pattern {
    let cut = |lane: u64| u128::from(lane & u64::MAX >> (64 - width));
    let (bits, mask) =
        lanes.rfold((0, 0), |(bits, mask), lane| (bits << width | cut(lane.0), mask << width | cut(lane.1)));
    Pattern::Bits { ty, bits, mask }
}

fn integers<T: Copy + Into<i64>>(ty: ValType, lanes: &[T]) -> Pattern {
    of_lanes(ty, 8 * size_of::<T>() as u32, lanes.iter().map(|&lane| (lane.into() as u64, u64::MAX)))
}

fn floats<T: Copy>(ty: ValType, lanes: &[NanPattern<T>], bits: fn(T) -> u64) -> Pattern {
    let width = 8 * size_of::<T>() as u32;
    let lane = |it: &NanPattern<T>| float(it, width, if let NanPattern::Value(z) = it { bits(*z) } else { 0 });
    of_lanes(ty, width, lanes.iter().map(lane))
}

fn patterns(result: &WastRetCore<'_>) -> Option<Vec<Pattern>> {
    use WastRetCore::*;
    Some(vec![match result {
        I32(i) => integers(ValType::I32, &[*i]),
        I64(i) => integers(ValType::I64, &[*i]),
        F32(z) => floats(ValType::F32, std::slice::from_ref(z), |z| z.bits.into()),
        F64(z) => floats(ValType::F64, std::slice::from_ref(z), |z| z.bits),
        V128(V128Pattern::I8x16(lanes)) => integers(ValType::V128, lanes),
        V128(V128Pattern::I16x8(lanes)) => integers(ValType::V128, lanes),
        V128(V128Pattern::I32x4(lanes)) => integers(ValType::V128, lanes),
        V128(V128Pattern::I64x2(lanes)) => integers(ValType::V128, lanes),
        V128(V128Pattern::F32x4(lanes)) => floats(ValType::V128, lanes, |z| z.bits.into()),
        V128(V128Pattern::F64x2(lanes)) => floats(ValType::V128, lanes, |z| z.bits),
        RefNull(_) => Pattern::Reference(Reference::Null),
        RefExtern(Some(number)) | RefHost(number) => Pattern::Reference(Reference::Host(*number)),
        RefExtern(None) => Pattern::NonNull(Heap::EXTERN),
        RefFunc(_) => Pattern::NonNull(Heap::FUNC),
        RefAny => Pattern::NonNull(Heap::ANY),
        RefEq => Pattern::NonNull(Heap::EQ),
        RefArray => Pattern::NonNull(Heap::ARRAY),
        RefStruct => Pattern::NonNull(Heap::STRUCT),
        RefI31 => Pattern::NonNull(Heap::I31),
        RefI31Shared => return None,
        Either(all) => {
            return Some(all.iter().map(patterns).collect::<Option<Vec<_>>>()?.into_iter().flatten().collect());
        }
    }])
}

/// Every reference has the bottom type here, since only the callee says which hierarchy it is of.
fn argument(argument: &WastArg<'_>) -> Option<(ValType, Value)> {
    use WastArgCore::*;
    let (WastArg::Core(argument), reference) = (argument, Heap::BOTTOM.nullable()) else { return None };
    Some(match argument {
        I32(i) => (ValType::I32, u64::from(*i as u32).into()),
        I64(i) => (ValType::I64, (*i as u64).into()),
        F32(z) => (ValType::F32, u64::from(z.bits).into()),
        F64(z) => (ValType::F64, z.bits.into()),
        V128(vector) => (ValType::V128, u128::from_le_bytes(vector.to_le_bytes()).into()),
        RefNull(_) => (reference, Reference::Null.into()),
        RefExtern(number) | RefHost(number) => (reference, Reference::Host(*number).into()),
    })
}

fn invocation(call: &WastInvoke<'_>) -> Action {
    let invoke = |arguments| Action::Invoke { instance: name(call.module), export: call.name.to_owned(), arguments };
    call.args.iter().map(argument).collect::<Option<_>>().map_or(Action::Unsupported, invoke)
}

/// The commands of a directive. `module` is the one that it holds, if any.
pub(super) fn of(directive: &WastDirective<'_>, module: Option<Vec<u8>>, line: usize) -> Vec<Command> {
    use WastDirective::*;
    let (has_module, module) = (module.is_some(), module.unwrap_or_default());
    let execution = |execution: &WastExecute<'_>, module| match execution {
        WastExecute::Invoke(call) => invocation(call),
        WastExecute::Wat(_) => Action::Try(module),
        WastExecute::Get { module, global, .. } => {
            Action::Get { instance: name(*module), export: (*global).to_owned() }
        }
    };
    let bare = |action| Command { line, action, expectation: None };
    let (action, expectation) = match directive {
        Module(source) => {
            let name = name(source.name());
            let instantiate = Action::Instantiate { name: name.clone(), definition: None };
            return vec![bare(Action::Define { name, module }), bare(instantiate)];
        }
        ModuleDefinition(source) => (Action::Define { name: name(source.name()), module }, None),
        ModuleInstance { instance, module, .. } => {
            (Action::Instantiate { name: name(*instance), definition: name(*module) }, None)
        }
        Register { name: given, module, .. } => {
            (Action::Register { name: (*given).to_owned(), instance: name(*module) }, None)
        }
        Invoke(call) => (invocation(call), None),
        AssertTrap { exec, .. } => (execution(exec, module), Some(Expectation::Trap)),
        AssertException { exec, .. } => (execution(exec, module), Some(Expectation::Exception)),
        AssertExhaustion { call, .. } => (invocation(call), Some(Expectation::Exhaustion)),
        AssertUnlinkable { .. } if has_module => (Action::Try(module), Some(Expectation::Unlinkable)),
        AssertReturn { exec, results, .. } => {
            let core = |result: &WastRet<'_>| if let WastRet::Core(result) = result { patterns(result) } else { None };
            match results.iter().map(core).collect() {
                Some(values) => (execution(exec, module), Some(Expectation::Values(values))),
                None => (Action::Unsupported, Some(Expectation::Values(Vec::new()))),
            }
        }
        AssertSuspension { .. } => (Action::Unsupported, Some(Expectation::Trap)),

        _ => return Vec::new(),
    };
    vec![Command { line, action, expectation }]
}
