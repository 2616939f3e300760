//! One use of an instruction, and what it does with each choice of operands.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::generate::model::{Instruction, Typing};
use crate::generate::run::builder::END;
use crate::generate::run::edges::{Index, Shape};
use crate::interpret::{Bounds, Result, Stop, Store, Value};
use crate::wasm::ops::{Class, op};
use crate::wasm::{Features, Validator};

/// Past so many choices of operands, the third and later ones follow the second.
const MOST_TUPLES: usize = 4000;

/// For each operand, the number of its edge.
pub(super) type Tuple = Vec<usize>;
/// For each result, what the code that folds it depends on: its open bits, and what it refers to.
pub(super) type Form = Vec<(u128, Option<(u128, Option<(u32, usize)>)>)>;

pub(super) struct Subject {
    /// The module of its template.
    pub base: Arc<Vec<u8>>,
    pub features: Features,
    pub instruction: Instruction,
    pub typing: Typing,
    /// Whether it gets a probe for each trap, or for the last only.
    pub has_all_traps: bool,
}

impl Subject {
    /// For each operand, the instructions that push its edges.
    pub fn edges(&self) -> Vec<Vec<Instruction>> {
        let (mut validator, inputs) = (Validator::new(self.features), &self.typing.inputs);
        validator.validate(&self.base).expect("it is assembled");
        let (context, op) = (validator.context(), self.instruction.op);
        let of_operand = |(nth, &ty): (usize, &crate::wasm::ValType)| {
            if ty.is_reference() {
                let globals = (0..).zip(&context.globals).filter(|(_, global)| context.types.matches(global.value, ty));
                let null = ty.is_nullable().then(|| Instruction::constant(ty, 0));
                return globals
                    .map(|(index, _)| Instruction::with_index(op!("global.get"), index))
                    .chain(null)
                    .collect();
            }
            let (shape, index) = (Shape::of(ty, op), Index::of(&self.instruction, nth, ty, context));
            let is_callee = matches!(op.class, Class::CallIndirect { .. }) && nth + 1 == inputs.len();
            let edges = match index {
                Some(index) => &index.edges(),
                None if is_callee => &[0, 2, 1, 7, 8, 3, u64::MAX, 6, 1 << 32][..],
                None if op.class == Class::Plain => shape.edges(inputs.len() == 1),
                // The instruction only moves this operand.
                None => &shape.edges(false)[shape.edges(false).len() - 10..],
            };
            let edges = if op.name == "select" && nth == 2 { &[0, 1, 256, 1 << 31] } else { edges };
            // Each edge comes in each lane, and the operands' neighbouring lanes differ in other ways.
            (0..edges.len())
                .map(|first| shape.constant(|lane| edges[(first + lane * (nth + 1)) % edges.len()]))
                .collect()
        };
        inputs.iter().enumerate().map(of_operand).collect()
    }

    pub fn outcomes(&self, edges: &[Vec<Instruction>]) -> BTreeMap<Tuple, Result<Form>> {
        let mut store = Store::new(Bounds::PORTABLE);
        store.instantiate(&self.base, &|_, _| None).expect("a template's segments fit");
        let mut value = |edge: &Instruction| {
            let mut values = Vec::new();
            store.execute(&[edge.to_bytes(), vec![END]].concat(), &mut values).map_or(Value::default(), |_| values[0])
        };
        let values: Vec<Vec<Value>> = edges.iter().map(|edges| edges.iter().map(&mut value).collect()).collect();
        let (is_whole, mut tuples) = (edges.iter().map(Vec::len).product::<usize>() <= MOST_TUPLES, vec![Vec::new()]);
        for (nth, count) in edges.iter().map(Vec::len).enumerate() {
            let is_chosen = |tuple: &Tuple| is_whole || nth < 2 || tuple[nth] == (tuple[1] + nth * nth) % count;
            let longer = tuples.iter().flat_map(|tuple| (0..count).map(move |edge| [&tuple[..], &[edge]].concat()));
            tuples = longer.filter(is_chosen).collect();
        }
        let code = [self.instruction.to_bytes(), vec![END]].concat();
        let outcome = |tuple: Tuple| {
            let mut stack = tuple.iter().zip(&values).map(|(&edge, values)| values[edge]).collect();
            let outcome = store.execute(&code, &mut stack).map(|_| {
                let referent = |value: Value| (value.bits >> 32, store.shape(value));
                let results = stack.iter().zip(&self.typing.outputs);
                results.map(|(value, ty)| (value.open, ty.is_reference().then(|| referent(*value)))).collect()
            });
            (tuple, outcome)
        };
        tuples.into_iter().map(outcome).collect()
    }

    /// Whether any operands give a result, and the operands to trap with. Those differ in one edge from some that do not.
    pub fn survey(&self) -> (bool, Vec<Tuple>) {
        let (op, mut seen) = (self.instruction.op, HashSet::new());
        if op.name.contains('x') && op.prefix == 0xfd && op.class.access_size().is_none() {
            return (true, Vec::new());
        }
        let (outcomes, mut traps) = (self.outcomes(&self.edges()), Vec::new());
        let has_results = outcomes.values().any(Result::is_ok);
        for (tuple, outcome) in &outcomes {
            let Err(Stop::Trap(trap)) = outcome else { continue };
            let is_beside_result = |nth: &usize| {
                [1, usize::MAX].into_iter().any(|step| {
                    let mut other = tuple.clone();
                    other[*nth] = other[*nth].wrapping_add(step);
                    outcomes.get(&other).is_some_and(Result::is_ok)
                })
            };
            let causes = (0..tuple.len()).filter(|nth| !has_results || is_beside_result(nth));
            if causes.filter(|&nth| seen.insert((nth, tuple[nth], *trap as u8))).count() > 0 {
                traps.push(tuple.clone());
            }
        }
        // With a huge offset, the last three addresses are those whose sum with it wraps to the end of the memory.
        if !self.has_all_traps || !has_results {
            traps.drain(..traps.len().saturating_sub(if self.has_all_traps { 3 } else { 1 }));
        }
        (has_results, traps)
    }
}
