//! What a module that runs wrongly has, and the cause that this names.

use std::collections::BTreeSet;

use crate::edit::{self, Bodies, Node};
use crate::generate::run::{COUNT, FLAG, dead_ranges, is_shaped};
use crate::oracle::Comparison;
use crate::triage::Divergence;

use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op};

/// The cause in dead code that needs no instruction in particular.
const OPERANDS: &str = "operands";

/// How likely an instruction that survives reduction is to be at fault. Those below [`SIGNIFICANT`] only carry values.
pub(super) fn rank(op: &Op) -> u8 {
    use Class::*;
    let carries =
        ["extend_i32", "reinterpret", "wrap", ".add", ".sub", ".xor", "i64.mul", "i32.lt_u", "eqz", "is_null"];
    match op.class {
        End | Const(_) | RefNull => 0,
        Drop => 1,
        Plain if carries.iter().any(|part| op.name.contains(part)) => 2,
        Block | Unreachable | LocalGet | GlobalGet => 3,
        GlobalSet | LocalSet => 4,
        Plain | Lane { .. } => 5,
        LocalTee => 6,
        Access { .. } | Select | SelectTyped => 7,
        Br | Return => BRANCH,
        If | Else => 10,
        BrIf => 11,
        BrTable => 12,
        Call { tail: false } => 13,
        Loop => 14,
        Try | TryTable | Catch | CatchAll => 15,
        _ if op.class.terminates() => 16,
        BrOnNull | BrOnNonNull | BrOnCast { .. } | CallIndirect { .. } | CallRef { .. } => 16,
        _ => 8,
    }
}

const SIGNIFICANT: u8 = 5;
/// The least rank of a branch.
const BRANCH: u8 = 9;

/// One name for the instructions that an engine is likely to implement together.
fn name(op: &Op) -> &'static str {
    match op.class {
        Class::Else => "if",
        Class::Catch | Class::CatchAll => "try",
        Class::Access { .. } if op.outputs.is_empty() => "store",
        Class::Access { .. } => "load",
        Class::Plain | Class::Const(_) => {
            op.name.split_once('.').filter(|(ty, _)| ty.len() == 3 && *ty != "ref").map_or(op.name, |it| it.1)
        }
        _ => op.name,
    }
}

/// What a module has where its fault must be.
pub(super) struct Traits {
    pub is_dead: bool,
    /// By rank.
    instructions: BTreeSet<(u8, &'static str)>,
}

impl Traits {
    pub fn is_dead(comparison: &Comparison) -> bool {
        comparison.execution.as_ref().is_some_and(|execution| execution.twin_is_right)
    }

    pub fn of(Divergence { case, comparison, .. }: &Divergence) -> Traits {
        let (module, is_dead) = (edit::parse(&case.bytes, Bodies::Parsed), Traits::is_dead(comparison));
        let mut instructions = BTreeSet::from_iter(is_dead.then_some((0, OPERANDS)));

        for code in (0..module.entries(section::CODE).len()).map(|body| module.code(body)) {
            let dead = dead_ranges(code);
            for (at, op) in code.iter().filter_map(Node::op).enumerate() {
                // A loop cannot do without its guard, and dead code that only takes or gives operands is all alike.
                let follows = |guard: &[&str]| at >= guard.len() && is_shaped(&code[at - guard.len()..], guard);
                let is_guarded = match op.class {
                    Class::BrIf | Class::If => follows(&COUNT) || follows(&FLAG),
                    Class::LocalTee => follows(&COUNT[..3]),
                    _ => false,
                };
                let is_control = op.class.opens_block() || op.class.terminates() || op.class == Class::BrIf;
                let rank = if is_guarded { 2 } else { rank(op) };
                let is_live = !dead.iter().any(|range| range.contains(&at));
                if is_live != is_dead && (is_control || is_live) && op.class != Class::End {
                    instructions.insert((rank, name(op)));
                }
            }
        }
        Traits { is_dead, instructions }
    }

    /// An instruction that goes wrong at a label does so at labels of any kind, so it is named beside the branch.
    pub fn name(&self) -> String {
        let has_branch = self.instructions.last().is_some_and(|&(rank, _)| rank >= BRANCH);
        // A test of a reference, like a lane of a vector, may only bring a value into the result.
        let is_more =
            |(rank, name): &&(u8, &str)| (SIGNIFICANT + 1..BRANCH).contains(rank) && !name.starts_with("ref.");
        let beside = self.instructions.iter().rfind(is_more).filter(|_| has_branch).map(|&(_, name)| name);
        let place = if self.is_dead { "dead" } else { "live" };
        format!("{place}/{}{}", self.blamed(), beside.map(|name| format!("+{name}")).unwrap_or_default())
    }

    pub fn blamed(&self) -> &'static str {
        self.instructions.last().map_or("nothing", |&(_, name)| name)
    }
}
