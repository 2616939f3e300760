//! Replaces code by stand-ins: plain instructions that leave the same types on the stack. If a divergence disappears
//! when an instruction is replaced, the engine gets that instruction wrong. Every `Validator` passed to these functions
//! must be set to the module's features.

use std::ops::Range;

use super::{Bodies, Kind, Node, Part, Place, Region, code, parse};
use crate::wasm::body::Step;
use crate::wasm::error::Expected;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, Op, op};
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, Space, ValType};
use crate::wasm::{self, ErrorKind, Validator};

/// Where a stand-in's value comes from. There are two sources, since an engine may get either one wrong.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    /// A new local, where the type has a default.
    Local,
    /// A new function, which only calls itself.
    Call,
}

/// The bottom types have no encoding. These are the types to try in place of the bottom value type and heap type.
const FOR_BOTTOM: [(ValType, Heap); 6] = [
    (ValType::I32, Heap::FUNC),
    (ValType::I64, Heap::EXTERN),
    (ValType::F32, Heap::NONE),
    (ValType::F64, Heap::NOFUNC),
    (ValType::V128, Heap::NOEXTERN),
    (ValType::I32, Heap::NOEXN),
];

/// A piece of code that a stand-in can replace: an instruction, a whole block, or a completed arm of a block. For an
/// arm, `op` is the `else` or `catch` that follows it.
#[derive(Clone)]
pub(crate) struct Statement {
    pub op: &'static Op,
    range: Range<usize>,
    popped: usize,
    pushed: Vec<ValType>,
}

/// The function that has a module's first fault, and the statements that lead up to it.
pub(crate) struct Prelude {
    bytes: Vec<u8>,
    error: wasm::Error,
    module: Node,
    body: usize,
    /// The position of the instruction that has the fault.
    fault: usize,
    pub statements: Vec<Statement>,
}

impl Prelude {
    pub fn of(validator: &mut Validator, bytes: &[u8]) -> Option<Prelude> {
        let error = validator.validate(bytes).err()?;
        let function = error.function().filter(|_| error.kind() == ErrorKind::Invalid && error.op().is_some())?;
        let module = parse(bytes, Bodies::Parsed);
        let body = (function as usize).checked_sub(module.imported(Space::Function))?;
        let steps = validator.steps(bytes, body);
        let statements = statements(module.code(body), &steps)?;
        Some(Prelude { bytes: bytes.to_vec(), error, module, body, fault: steps.len(), statements })
    }

    /// Whether the `nth` statement is or holds an instruction of this name.
    pub fn contains(&self, nth: usize, name: &str) -> bool {
        let Statement { op, range, .. } = &self.statements[nth];
        op.name == name
            || self.module.code(self.body)[range.clone()].iter().filter_map(Node::op).any(|op| op.name == name)
    }

    /// Returns the module with stand-ins for the statements whose indices are `chosen`, or `None` if it would no longer
    /// have the same fault.
    pub fn replace(
        &self,
        validator: &mut Validator,
        source: Source,
        chosen: impl Fn(usize) -> bool,
    ) -> Option<Vec<u8>> {
        let is_bottom = |ty: &ValType| *ty == ValType::BOTTOM || ty.heap() == Some(Heap::BOTTOM);
        let has_bottom = self.statements.iter().flat_map(|statement| &statement.pushed).any(is_bottom);
        // A non-defaultable local stays unset if its `local.set` is replaced, so also try keeping the sets.
        let attempts = [false, true].into_iter().flat_map(|keeps_sets| {
            FOR_BOTTOM.iter().take(if has_bottom { usize::MAX } else { 1 }).map(move |bottom| (keeps_sets, bottom))
        });
        let mut variants = attempts.filter_map(|(keeps_sets, &(number, heap))| {
            let mut module = self.module.clone();
            for (_, Statement { op, range, popped, pushed }) in
                self.statements.iter().enumerate().rev().filter(|&(nth, _)| chosen(nth))
            {
                let mut replacement: Vec<Node> = drops(*popped).collect();
                if op.class.terminates() {
                    replacement = vec![code::unreachable()];
                } else if keeps_sets && matches!(op.class, Class::LocalSet | Class::LocalTee) {
                    continue;
                }
                for &ty in pushed {
                    let written = if ty.is_reference() { heap.reference(ty.is_nullable()) } else { number };
                    replacement.push(value(&mut module, self.body, if is_bottom(&ty) { written } else { ty }, source)?);
                }
                module.code_mut(self.body)?.splice(range.clone(), replacement);
            }
            Some(module.encode())
        });
        let key = |error: &wasm::Error| (error.broken_rule(), error.op(), error.function(), error.in_dead_code());
        variants.find(|variant| validator.validate(variant).err().as_ref().map(key) == Some(key(&self.error)))
    }

    /// Returns a variant of the module that has the same fault in live code, or `None` if none is found.
    pub fn in_live_code(&self, validator: &mut Validator) -> Option<Vec<u8>> {
        let mut module = self.module.clone();
        // The code after the fault may be valid only as dead code. Remove it, or it would become a second fault.
        let code = module.code_mut(self.body)?;
        let (ends, after) = (code::statement_ends(code), self.fault + 1);
        if !self.error.op()?.class.is_structural() {
            code.splice(after..*code::statements(code, &ends, after).last()?, [code::unreachable()]);
        }
        let terminators = self.statements.iter().filter(|statement| statement.op.class.terminates());
        let positions: Vec<usize> = terminators.map(|statement| statement.range.start).collect();
        let live = revive(validator, &self.bytes, module, self.body, &positions)?;
        let key = |error: &wasm::Error| (error.broken_rule(), error.op());
        let error = validator.validate(&live).err()?;
        (key(&error) == key(&self.error) && !error.in_dead_code()).then_some(live)
    }
}

fn statements(code: &[Node], steps: &[Step]) -> Option<Vec<Statement>> {
    let (ends, mut statements, mut at) = (code::statement_ends(code), Vec::new(), 0);
    while at < steps.len() {
        let (op, end) = (code.get(at)?.op()?, ends[at]);
        if end <= steps.len() {
            statements.push(Statement {
                op,
                range: at..end,
                popped: steps[at].popped,
                pushed: steps[end - 1].pushed.clone(),
            });
            at = end;
            continue;
        }
        let mut arms = code::arms(code, &ends, at).into_iter();
        at = loop {
            let arm = arms.next()?;
            if arm.end >= steps.len() {
                break arm.start;
            }
            let (popped, pushed) = (steps[arm.start].available, steps[arm.end].results.clone());
            statements.push(Statement { op: code[arm.end].op()?, range: arm, popped, pushed });
        };
    }
    Some(statements)
}

/// Returns an instruction that pushes a value of type `ty` in the function with this `body`. It adds the local or the
/// function that the instruction needs.
fn value(module: &mut Node, body: usize, ty: ValType, source: Source) -> Option<Node> {
    let with_index = |op, index: usize| {
        let mut node = code::instruction(op);
        node.children[0].value = index as i64;
        node
    };
    let written = Node::of_type(Place::Value, ty)?;
    if source == Source::Local && ty.is_defaultable() {
        return Some(with_index(op!("local.get"), module.add_local(body, written)? as usize));
    }
    let call = with_index(op!("call"), module.definitions(Space::Function).count());
    add_function(module, Vec::new(), vec![written], vec![call.clone()]);
    Some(call)
}

fn add_function(module: &mut Node, params: Vec<Node>, results: Vec<Node>, mut instructions: Vec<Node>) {
    let ty = Node::index(Space::Type, module.definitions(Space::Type).count() as u32);
    module.entries_mut(section::TYPE).push(Node::function_type(params, results));
    module.entries_mut(section::FUNCTION).push(Node::parent(Kind::Group(Part::Defines(Space::Function)), vec![ty]));
    instructions.push(code::end());
    let parts = vec![Node::list(Vec::new()), Node::parent(Kind::Group(Part::Expression), instructions)];
    module.entries_mut(section::CODE).push(Node::parent(Kind::Sized(Region::Body), parts));
}

/// Replaces each instruction called `name` by stand-ins. If it opens or divides a block, or ends one, the whole block
/// is replaced. Where the types are unknown, as they are after the module's fault, the stand-in is `unreachable`.
pub(crate) fn replace_statements(validator: &mut Validator, bytes: &[u8], module: &mut Node, name: &str) {
    let _ = validator.validate(bytes);
    let source = if name == "local.get" { Source::Call } else { Source::Local };
    let is_named = |node: &Node| node.op().is_some_and(|op| op.name == name);
    for body in (0..module.entries(section::CODE).len())
        .filter(|&body| module.code(body).iter().any(is_named))
        .collect::<Vec<_>>()
    {
        let (code, steps) = (module.code(body).to_vec(), validator.steps(bytes, body));
        let (ends, mut new, mut at) = (code::statement_ends(&code), Vec::with_capacity(code.len()), 0);
        while let Some(node) = code.get(at) {
            let class = node.op().map(|op| op.class);
            let is_replaced = match class {
                Some(class) if class.opens_block() => {
                    is_named(node)
                        || code::arms(&code, &ends, at).iter().any(|arm| code.get(arm.end).is_some_and(is_named))
                }
                _ => is_named(node) && !class.is_some_and(Class::is_structural),
            };
            if !is_replaced {
                new.push(node.clone());
                at += 1;
                continue;
            }
            let effect = steps.get(at).zip(steps.get(ends[at] - 1)).filter(|_| !class.is_some_and(Class::terminates));
            let stand_ins = effect.and_then(|(first, last)| {
                let values = last.pushed.iter().map(|&ty| value(module, body, ty, source));
                drops(first.popped).map(Some).chain(values).collect::<Option<Vec<_>>>()
            });
            new.extend(stand_ins.unwrap_or_else(|| vec![code::unreachable()]));
            at = ends[at];
        }
        module.code_mut(body).into_iter().for_each(|code| *code = std::mem::take(&mut new));
    }
}

fn drops(count: usize) -> impl Iterator<Item = Node> {
    std::iter::repeat_n(code::instruction(op!("drop")), count)
}

/// Returns a valid module with its `unreachable` instructions removed, or `None` if it has none or would become
/// invalid.
pub(crate) fn valid_in_live_code(validator: &mut Validator, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut live = bytes.to_vec();
    for body in 0..parse(bytes, Bodies::Raw).entries(section::CODE).len() {
        let module = parse(&live, Bodies::Parsed);
        let unreachables = module.code(body).iter().enumerate().filter(|(_, node)| **node == code::unreachable());
        let positions: Vec<usize> = unreachables.map(|(at, _)| at).collect();
        live = revive(validator, &live, module, body, &positions)?;
    }
    (live != bytes && validator.validate(&live).is_ok()).then_some(live)
}

/// Makes dead code live by removing the terminators at `positions`. Each is replaced by drops for the values on the
/// stack, and then by the operands that the following code took from the polymorphic stack. Our validator's errors
/// reveal those operands one at a time.
fn revive(
    validator: &mut Validator,
    bytes: &[u8],
    mut module: Node,
    body: usize,
    positions: &[usize],
) -> Option<Vec<u8>> {
    const MOST_OPERANDS: usize = 16;
    let marker = code::instruction(op!("nop"));
    let _ = validator.validate(bytes);
    let steps = validator.steps(bytes, body);
    for &at in positions.iter().rev() {
        module.code_mut(body)?.splice(at..=at, drops(steps.get(at)?.available).chain([marker.clone()]));
    }
    for _ in 0..MOST_OPERANDS {
        let variant = module.encode();
        let Some(error) =
            validator.validate(&variant).err().filter(|error| error.broken_rule() == Rule::StackUnderflow)
        else {
            return Some(variant);
        };
        let (fault, code) = (validator.steps(&variant, body).len(), module.code(body));
        let ends = code::statement_ends(code);
        let is_in_same_arm = |&at: &usize| code::statements(code, &ends, at).contains(&fault);
        let Some(at) = (0..fault).rev().filter(|&at| code[at] == marker).find(is_in_same_arm) else {
            return Some(variant);
        };
        let ty = match error.expected_operand()? {
            Expected::Type(ty) => ty,
            Expected::Reference => Heap::FUNC.nullable(),
            Expected::NumberOrVector | Expected::Value => ValType::I32,
        };
        let operand = value(&mut module, body, ty, Source::Local)?;
        module.code_mut(body)?.insert(at + 1, operand);
    }
    None
}
