//! Which places an engine is likely to check with one piece of code, and the widest statement that fits a set of them.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use crate::wasm::module::section;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::rule::Rule;
use crate::wasm::types::ValType;
use crate::wasm::{self, ErrorKind};

/// A place where a rule applies: an instruction, a section or a kind of field. Sites of a family are nearly the same, and
/// the families of a topic are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Site {
    pub topic: &'static str,
    pub family: &'static str,
    pub name: &'static str,
    pub is_code: bool,
}

impl Site {
    /// One that is related to no other.
    pub fn alone(name: &'static str) -> Site {
        Site { topic: name, family: name, name, is_code: false }
    }

    pub fn of_op(op: &Op) -> Site {
        use Class::*;
        let name = op.name;
        let (topic, family) = match op.class {
            Plain | Fence => plain(op),
            Const(_) => ("const", name),
            Lane { .. } if op.inputs.len() == 1 => ("lane", "extract_lane"),
            Lane { .. } => ("lane", "replace_lane"),
            Shuffle => ("lane", name),
            Access { .. } => ("memory", "load-store"),
            AtomicAccess { .. } => ("memory", "atomic"),
            LaneAccess { .. } => ("memory", "lane-access"),
            MemorySize | MemoryGrow | MemoryFill | MemoryCopy | MemoryInit | DataDrop => ("memory", name),
            TableGet | TableSet | TableSize | TableGrow | TableFill | TableCopy | TableInit | ElemDrop => {
                ("table", name)
            }
            Unreachable | Drop => (name, name),
            Select | SelectTyped => ("select", "select"),
            Block | Loop | If | Try | TryTable => ("blocks", name),
            End | Else | Catch | CatchAll | Delegate => ("ends", if op.class == CatchAll { "catch" } else { name }),
            BrOnCast { .. } | BrOnCastDesc { .. } => ("branch", "br_on_cast"),
            Br | BrIf | BrTable | BrOnNull | BrOnNonNull | Return => ("branch", name),
            Call { .. } => ("calls", "call"),
            CallIndirect { .. } => ("calls", "call_indirect"),
            CallRef { .. } => ("calls", "call_ref"),
            Throw | ThrowRef | Rethrow => ("throws", name),
            LocalGet | LocalSet | LocalTee => ("local", name),
            GlobalGet | GlobalSet => ("global", name),
            RefNull | RefIsNull | RefFunc | RefAsNonNull => ("ref", name),
            RefTest { .. } | RefCast { .. } | RefCastDesc { .. } => ("cast", name),
            Convert { .. } => ("convert", "convert"),
            StructGet { .. } => ("struct", "struct.get"),
            StructNew | StructNewDefault | StructNewDesc | StructNewDefaultDesc | StructSet | RefGetDesc => {
                ("struct", name)
            }
            Resume | ResumeThrow | ResumeThrowRef => ("continuation", "resume"),
            ContNew | ContBind | Suspend | Switch => ("continuation", name),
            ArrayGet { .. } => ("array", "array.get"),
            ArrayNew | ArrayNewDefault | ArrayNewFixed | ArrayNewData | ArrayNewElem | ArraySet | ArrayFill
            | ArrayCopy | ArrayInitData | ArrayInitElem => ("array", name),
        };
        Site { topic, family, name, is_code: true }
    }

    pub fn of_fault(error: &wasm::Error) -> Site {
        if let (Rule::Feature, Some(feature)) = (error.broken_rule(), error.missing_feature()) {
            return Site::alone(feature.name());
        }
        if let Rule::IntegerTooLong | Rule::IntegerTooLarge = error.broken_rule() {
            let message = error.message();
            let width = ["32", "33", "64"].into_iter().find(|width| message.contains(&format!(" {width}")));
            return Site::alone(width.unwrap_or("integer"));
        }
        let name = error.section().and_then(|id| section::NAMES.get(usize::from(id)).copied()).unwrap_or("module");
        match (error.op(), error.function()) {
            // A decoder reads one kind of field with one function, wherever it stands.
            _ if error.kind() == ErrorKind::Malformed => {
                Site { name: error.instruction().unwrap_or(name), ..Site::alone("binary") }
            }
            (Some(op), Some(_)) => Site::of_op(op),
            (Some(_), None) => Site { name, ..Site::alone("constant-expression") },
            (None, Some(_)) => Site { topic: "sections", ..Site::alone("locals") },
            (None, None) => Site { topic: "sections", ..Site::alone(name) },
        }
    }
}

/// Instructions without immediates are a family if they have one type.
fn plain(op: &Op) -> (&'static str, &'static str) {
    static TYPES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let list = |types: &[ValType]| types.iter().map(ValType::to_string).collect::<Vec<_>>().join(",");
        ops::KNOWN.iter().map(|op| format!("[{}]->[{}]", list(op.inputs), list(op.outputs))).collect()
    });
    let mut types = op.inputs.iter().chain(op.outputs);
    if op.inputs.is_empty() || types.clone().any(|ty| ty.is_reference()) {
        (if op.inputs.is_empty() { op.name } else { "ref" }, op.name)
    } else {
        (if types.any(|&ty| ty == ValType::V128) { "vector" } else { "numeric" }, &TYPES[usize::from(op.id)])
    }
}

/// The rules about the operand stack, which an engine applies at every instruction, and mostly with one function.
pub(super) fn is_stack_rule(rule: Rule) -> bool {
    matches!(rule, Rule::TypeMismatch | Rule::StackUnderflow | Rule::StackSurplus)
}

/// How two types differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    /// At least one is no reference.
    Numbers,
    Nullability,
    HeapTypes,
    DefinedTypes,
}

impl Relation {
    pub const ALL: [Relation; 4] =
        [Relation::Numbers, Relation::Nullability, Relation::HeapTypes, Relation::DefinedTypes];

    /// Where they differ in two ways, the heap type counts.
    pub fn between(one: ValType, other: ValType) -> Relation {
        match (one.heap(), other.heap()) {
            (Some(one), Some(other)) if one == other => Relation::Nullability,
            (Some(one), Some(other)) if one.index().and(other.index()).is_some() => Relation::DefinedTypes,
            (Some(_), Some(_)) => Relation::HeapTypes,
            _ => Relation::Numbers,
        }
    }

    pub fn name(self) -> &'static str {
        ["numbers", "nullability", "heap-types", "defined-types"][self as usize]
    }

    /// One name for several, which are in their order.
    pub fn name_of_all(relations: &[Relation]) -> &'static str {
        match relations {
            [Relation::Numbers, _, ..] => "any",
            [Relation::Nullability, _, ..] => "references",
            [first, ..] => first.name(),
            [] => "none",
        }
    }
}

/// How far a fault reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Scope {
    Any,
    Topic(&'static str),
    Family(&'static str),
    /// One instruction of a family whose others are in order.
    Op(&'static str),
}

impl Scope {
    pub fn contains(self, site: Site) -> bool {
        match self {
            Scope::Any => true,
            Scope::Topic(topic) => site.topic == topic,
            Scope::Family(family) => site.family == family,
            Scope::Op(name) => site.name == name,
        }
    }

    /// The widest scope around `site` that is likelier to be one fault than several, given the sites at which an engine
    /// was `probed` and those at which it `failed`. Two failures among many are two faults; three are a pattern.
    pub fn around(site: Site, probed: &BTreeSet<Site>, failed: &BTreeSet<Site>) -> Scope {
        let all = |sites: &BTreeSet<Site>| sites.iter().copied().chain([site]).collect::<Vec<_>>();
        let topics = |sites| all(sites).iter().map(|site| site.topic).collect::<BTreeSet<_>>().len();
        let families =
            |sites| all(sites).iter().filter(|it| it.topic == site.topic).map(|it| it.family).collect::<BTreeSet<_>>();
        let is_most = |failed: usize, probed: usize| failed >= 2 && 2 * failed > probed;
        let (topics_failed, topics_probed) = (topics(failed), topics(probed));
        let (families_failed, families_probed) = (families(failed), families(probed).len());
        // An import is checked by the code that checks a definition of its kind.
        let enough = if families_failed.contains("import") { 2 } else { 3 };
        let members = |sites: &BTreeSet<Site>| sites.iter().filter(|it| it.family == site.family).count();
        let is_all = !failed.is_empty() && topics_probed == 1 && families_failed.len() == families_probed;
        if is_all || is_most(topics_failed, topics_probed) || (topics_failed >= 3 && 3 * topics_failed >= topics_probed)
        {
            Scope::Any
        } else if is_most(families_failed.len(), families_probed) || families_failed.len() >= enough {
            Scope::Topic(site.topic)
        } else if site.is_code
            && failed.contains(&site)
            && members(failed) < 3
            && 2 * members(failed) <= members(probed)
        {
            Scope::Op(site.name)
        } else {
            Scope::Family(site.family)
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Scope::Any => f.write_str("any"),
            Scope::Topic(name) | Scope::Family(name) | Scope::Op(name) => f.write_str(name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scope(names: &[&str]) -> Scope {
        let probed = ops::ALL.iter().map(Site::of_op).collect();
        let failed = names.iter().map(|name| Site::of_op(ops::named(name))).collect();
        Scope::around(Site::of_op(ops::named(names[0])), &probed, &failed)
    }

    #[test]
    fn a_scope_widens_only_on_a_pattern() {
        assert_eq!(scope(&["i32.load", "f64.store"]), Scope::Op("i32.load"));
        assert_eq!(scope(&["i32.load", "f64.store", "i64.load"]), Scope::Family("load-store"));
        assert_eq!(scope(&["call", "return_call"]), Scope::Family("call"));
        assert_eq!(scope(&["br_if", "br_table"]), Scope::Family("br_if"));
        assert_eq!(scope(&["br_if", "br_table", "br"]), Scope::Topic("branch"));
        assert_eq!(scope(&["select", "global.set", "table.set"]), Scope::Family("select"));
        assert_eq!(scope(&Vec::from_iter(ops::ALL.iter().map(|op| op.name))), Scope::Any);
    }
}
