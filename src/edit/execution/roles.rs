//! Which instructions of a reduced module are to blame for a wrong outcome, and which only carry a value to the result.

use std::collections::BTreeSet;

use super::Execution;
use crate::edit::{Bodies, Node, parse};
use crate::interpret::{Event, Value};
use crate::wasm::ValType;
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class, Op};

/// Ranks how likely an instruction that survives reduction is to be at fault. Instructions that rank below
/// [`SIGNIFICANT`] are *carriers*: they only produce a value or pass it along.
fn rank(op: &Op) -> usize {
    use Class::*;
    const CARRIERS: &str = "i64.extend_i32_u i32.reinterpret_f32 i64.reinterpret_f64 i64x2.extract_lane ref.is_null \
        i32.wrap_i64 i64.add i64.sub i64.mul i64.xor i32.add i32.eqz i64.eqz i32.lt_u f32.le f64.le f32x4.le f64x2.le \
        i32x4.extract_lane nop i64.and i64.rotl i64.rotr";
    match op.class {
        End | Const(_) | RefNull => 0,
        Drop => 1,
        Plain | Lane { .. } | RefIsNull if CARRIERS.split(' ').any(|name| name == op.name) => 2,
        Block | Else | Unreachable | LocalGet | GlobalGet => 3,
        GlobalSet | LocalSet => 4,
        Br => 8,
        Return => 9,
        If => 10,
        BrIf => 11,
        BrTable => 12,
        Call { tail: false } => 13,
        Loop => 14,
        Call { tail: true } => 15,
        BrOnNull | BrOnNonNull | BrOnCast { .. } | CallIndirect { .. } | CallRef { .. } => 16,
        _ if op.class.terminates() || op.class.is_structural() => 16,
        _ => SIGNIFICANT,
    }
}

const SIGNIFICANT: usize = 5;

pub(super) fn weight_of(code: &[Node]) -> usize {
    // One significant instruction must outweigh the constants and drops that replace it, and a `return` put before it.
    let weight =
        |op: &Op| if matches!(op.class, Class::Br | Class::Return) { 8 * rank(op) } else { 1 + rank(op).pow(3) };
    code.iter().filter_map(Node::op).map(weight).sum()
}

/// Returns the cost that the reducer minimises for a runnable module. It falls when an instruction is replaced by
/// simpler ones.
pub(crate) fn weight(bytes: &[u8]) -> usize {
    let module = parse(bytes, Bodies::Parsed);
    (0..module.entries(section::CODE).len()).map(|body| weight_of(module.code(body))).sum()
}

/// Whether an edit may put this instruction into a module that lacks it.
pub(crate) fn may_be_brought_in(name: &str) -> bool {
    rank(ops::named(name)) < SIGNIFICANT || ["br", "return", "call", "return_call"].contains(&name)
}

/// Returns whether a reduced module has the instruction `name` only to produce or pass along a value. That is so if it
/// is not significant, and one of the module's `others` is.
pub(crate) fn only_carries<'a>(name: &str, mut others: impl Iterator<Item = &'a str>) -> bool {
    rank(ops::named(name)) < SIGNIFICANT && others.any(|other| rank(ops::named(other)) >= SIGNIFICANT)
}

/// Returns whether the wrong result (first) differs from the right one (second) only in the quiet bit of a NaN. The NaN
/// may be an `f64`, or an `f32` in either half of the result.
pub(crate) fn lacks_quiet_bit(results: [Option<i64>; 2]) -> bool {
    let [Some(wrong), Some(right)] = results else { return false };
    let nans = [0x7ff8 << 48, 0x7fc0 << 48, 0x7fc0 << 16].into_iter().filter(|nan| right & nan == *nan);
    (wrong ^ right) & !nans.fold(0, |quiet, nan| quiet | 1 << nan.trailing_zeros()) == 0
}

/// Returns whether `op` only computes results from its operands and the store, and changes nothing.
pub(super) fn is_pure(op: &Op) -> bool {
    use Class::*;
    match op.class {
        Plain | Access { .. } | LaneAccess { .. } => !op.outputs.is_empty(),
        AtomicAccess { .. } => op.inputs.is_empty(),
        Lane { .. } | Shuffle | Select | SelectTyped | MemorySize | TableSize | TableGet | GlobalGet => true,
        RefIsNull | RefTest { .. } | StructGet { .. } | ArrayGet { .. } => true,
        _ => false,
    }
}

/// Returns whether `op` changes a memory, a table, a segment, a global or an object.
pub(super) fn is_effect(op: &Op) -> bool {
    use Class::*;
    (op.class.access_size().is_some() && !is_pure(op))
        || matches!(op.class, GlobalSet | MemoryGrow | MemoryFill | MemoryCopy | MemoryInit | DataDrop)
        || matches!(op.class, TableSet | TableGrow | TableFill | TableCopy | TableInit | ElemDrop)
        || matches!(op.class, StructSet | ArraySet | ArrayFill | ArrayCopy | ArrayInitData | ArrayInitElem)
}

impl Execution {
    /// Returns the names of the instructions to blame for the wrong outcome. The module must be fully reduced.
    pub fn blamed(&self) -> BTreeSet<&'static str> {
        let all: Vec<&Op> = self.places().filter_map(|(body, at)| self.module.code(body)[at].op()).collect();
        // If a write survived reduction, do not blame the reads: for a faulty load, the reducer would have removed the
        // code that writes its bytes.
        let writes = all.iter().any(|op| is_effect(op) && op.class != Class::GlobalSet);
        let is_read = |op: &Op| is_pure(op) && (op.class.access_size().is_some() || op.name.contains(".get"));
        let is_needed = |op: &&&Op| rank(op) >= SIGNIFICANT && !(writes && is_read(op));
        let significant: BTreeSet<_> = all.iter().filter(is_needed).map(|op| op.name).collect();
        if !significant.is_empty() {
            return significant;
        }
        // Prefer the first carrier that ran: if a later one were at fault, the reducer would have replaced the first by
        // its value.
        let first_carrier = self.events.iter().map(|event| event.op).find(|op| rank(op) == 2);
        let of_variables = all.iter().copied().filter(|op| rank(op) > 2).max_by_key(|op| rank(op));
        let is_observer = |op: &&Op| op.outputs == [ValType::I64] && op.inputs.len() == 1 && of_variables.is_some();
        let blamed = first_carrier.filter(|op| !is_observer(op)).or(of_variables);
        blamed.or(self.events.first().map(|event| event.op)).into_iter().map(|op| op.name).collect()
    }

    /// Describes the failure if `run` returns the result of the instruction `name`, and gave `wrong` instead of
    /// `right`. Returns three texts: the instruction's operands, its wrong result and its right result.
    pub fn evidence(&self, name: &str, wrong: Option<i64>, right: Option<i64>) -> Option<[String; 3]> {
        let event @ Event { before, after, access, .. } = self.events.iter().rfind(|event| event.op.name == name)?;
        let signature = &self.types[event.body][event.at];
        let values = signature.operands.iter().zip(&before[before.len().checked_sub(signature.operands.len())?..]);
        let operands = match access.filter(|_| event.op.inputs.is_empty()) {
            Some(read) => {
                let bytes = read.bits.to_le_bytes().map(|byte| format!("{byte:02x}"));
                format!("the bytes {}", bytes[..read.size].join(" "))
            }
            None => values.map(|(&ty, value)| value.to_text(ty)).collect::<Vec<_>>().join(" and "),
        };
        let [ty] = signature.results[..] else { return None };
        let result = after.map(|[.., top]| top.decided()).transpose().ok()?;
        // If the result is a vector, `run` returns only one half of it.
        let shift = [0, 64].into_iter().find(|shift| result.map(|bits| (bits >> shift) as i64) == right)?;
        let show = |returned: Option<i64>| match returned {
            Some(half) => {
                Value::from(result.unwrap_or(0) & !(u128::from(u64::MAX) << shift) | u128::from(half as u64) << shift)
                    .to_text(ty)
            }
            None => "a trap".to_owned(),
        };
        (!operands.is_empty() && !ty.is_reference()).then(|| [operands, show(wrong), show(right)])
    }
}
