//! Valid modules of many short functions, for an engine that compiles. It takes far longer for a module than a
//! generator does, so each function is chosen for the pairs of instruction and operand type that it adds.

use std::collections::HashSet;

use super::choices::Choices;
use super::dead_code;
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, Node};
use crate::wasm::module::section;
use crate::wasm::ops::Class;
use crate::wasm::types::{Heap, Space};
use crate::wasm::{Features, ValType, Validator};

const CANDIDATES: usize = 160;
const FUNCTIONS: usize = 24;
pub(super) const CHOICES: usize = CANDIDATES * dead_code::CHOICES_PER_BODY;

/// An instruction, the type of one of its operands, and whether the code is dead.
type Pair = (u16, ValType, bool);

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    // They differ only in their last body.
    let mut cases = Vec::new();
    dead_code::generate(choose, features, CANDIDATES, &mut cases);
    cases.retain(|case| case.known_valid == Some(true));
    let Some(mut module) = cases.first().map(|case| edit::parse(&case.bytes, Bodies::Raw)) else { return };
    let (last, mut validator) = (module.entries(section::CODE).len() - 1, Validator::new(features));
    let mut candidates: Vec<_> = cases.iter().filter_map(|case| body(&case.bytes, last, &mut validator)).collect();
    let mut seen = HashSet::new();
    for _ in 0..FUNCTIONS {
        let gain = |pairs: &HashSet<Pair>| pairs.difference(&seen).map(rarity).sum::<usize>();
        let Some(best) = (0..candidates.len()).max_by_key(|&nth| gain(&candidates[nth].1)) else { break };
        let (body, pairs) = candidates.swap_remove(best);
        seen.extend(pairs);
        let function = module.entries(section::FUNCTION)[last].clone();
        module.entries_mut(section::FUNCTION).push(function);
        module.entries_mut(section::CODE).push(body);
    }
    out.push(Case::valid_wasm(module.encode(), features));
}

fn rarity(&(_, ty, is_dead): &Pair) -> usize {
    let weight = match ty.heap() {
        Some(Heap::NONE | Heap::NOFUNC | Heap::NOEXTERN | Heap::NOEXN | Heap::BOTTOM) => 8,
        Some(_) => 2,
        None => 1,
    };
    // A compiler skips dead code, and so has fewer ways to go wrong in it.
    if is_dead { weight } else { 4 * weight }
}

/// The `nth` body of a module, and its pairs.
fn body(bytes: &[u8], nth: usize, validator: &mut Validator) -> Option<(Node, HashSet<Pair>)> {
    validator.validate(bytes).ok()?;
    let mut module = edit::parse(bytes, Bodies::Parsed);
    let (code, mut stack, mut pairs) = (module.code(nth), Vec::new(), HashSet::new());
    let dead = super::run::dead_ranges(code);
    for (at, (op, step)) in code.iter().filter_map(Node::op).zip(validator.steps(bytes, nth)).enumerate() {
        let is_dead = dead.iter().any(|range| range.contains(&at));
        let taken = stack.split_off(stack.len().saturating_sub(step.popped));
        let missing = (is_dead && step.available == 0).then_some(ValType::BOTTOM);
        if !matches!(op.class, Class::Drop | Class::End | Class::LocalSet | Class::Unreachable | Class::Const(_)) {
            // What is compiled for an instruction depends on the type of its table as on that of an operand.
            let tables = code[at].children.iter().filter(|index| index.kind == Kind::Index(Space::Table));
            let elements = tables.map(|index| validator.context().tables[index.value as usize].element);
            pairs.extend(taken.into_iter().chain(missing).chain(elements).map(|ty| (op.id, ty, is_dead)));
        }
        stack.extend(step.pushed);
    }
    Some((module.entries_mut(section::CODE).swap_remove(nth), pairs))
}
