//! Faults so broad that they would show as dozens of causes. Tiny probes find them, once for each engine.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Lab;
use super::habits::{self, Habit};
use crate::case::{Case, Dialect};
use crate::oracle::{Input, Validation};
use crate::wasm::Features;
use crate::wasm::types::Heap;

#[derive(Clone, Default)]
pub(super) struct Quirks {
    /// If it lets dead code break one rule after another, the plainest such module.
    pub blindness: Option<&'static str>,
    /// Whether it takes the result of an instruction with a bottom operand for bottom.
    pub spreads_bottom: bool,
    /// The abstract heap types that it refuses wherever they stand, though its features allow them.
    pub unknown_heaps: Vec<Heap>,
    /// Each with the word for the wrong verdict that it leads to.
    pub habits: Vec<(&'static Habit, &'static str)>,
}

#[derive(Default)]
pub(super) struct QuirksByEngine(Mutex<HashMap<String, Quirks>>);

impl QuirksByEngine {
    pub fn of(&self, lab: &mut Lab<'_>) -> Quirks {
        let engines = || self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let known = engines().get(&lab.judge.engine.name).cloned();
        known.unwrap_or_else(|| {
            let quirks = Quirks::find(lab);
            engines().insert(lab.judge.engine.name.clone(), quirks.clone());
            quirks
        })
    }
}

impl Quirks {
    fn find(lab: &mut Lab<'_>) -> Quirks {
        let fields = DEAD_FAULTS.iter().chain(&SPREADS).chain(habits::ALL.iter().flat_map(|habit| habit.probes));
        let texts: Vec<String> =
            fields.map(|&fields| fields.to_owned()).chain(Heap::abstract_ones().map(mention)).collect();
        let wrong: HashMap<&str, &'static str> = wrong_verdicts(lab, &texts).collect();
        let verdict = |fields: &str| wrong.get(fields).copied();
        let accepts = |fields: &&str| verdict(fields) == Some("accept");
        let missed: Vec<&str> = DEAD_FAULTS.into_iter().filter(accepts).collect();
        let habits = habits::ALL.iter().filter_map(|habit| {
            let first = verdict(habit.probes[0])?;
            habit.probes.iter().all(|fields| verdict(fields) == Some(first)).then_some((habit, first))
        });
        Quirks {
            blindness: (missed.len() >= BLIND_FROM).then(|| missed[0]),
            spreads_bottom: SPREADS.iter().all(accepts),
            unknown_heaps: Heap::abstract_ones().filter(|&heap| verdict(&mention(heap)) == Some("reject")).collect(),
            habits: habits.collect(),
        }
    }
}

/// The probes that the engine gets wrong, and the word for its verdict on each. They go to it as one batch.
fn wrong_verdicts<'a>(lab: &mut Lab<'_>, probes: &'a [String]) -> impl Iterator<Item = (&'a str, &'static str)> {
    let cases: Vec<Case> = probes.iter().map(|fields| probe(fields)).collect();
    let validations: Vec<Validation> = cases.iter().map(|case| lab.in_house.validate(Input::of(case))).collect();
    let inputs: Vec<_> = cases.iter().map(Input::of).zip(&validations).collect();
    let comparisons = probes.iter().zip(lab.judge.compare_all(&inputs));
    comparisons
        .filter(|(_, comparison)| comparison.diverges)
        .map(|(fields, comparison)| (&**fields, comparison.verdict.word()))
}

/// Dead code with faults that have nothing to do with each other.
const DEAD_FAULTS: [&str; 7] = [
    "(func unreachable i64.const 0 i32.eqz drop)",
    SPREADS[0],
    "(func unreachable select)",
    "(func unreachable if (result i32) unreachable end drop)",
    "(func block (result i32) unreachable br_table 0 1 end drop)",
    "(func unreachable if (param i32) end)",
    "(func (local (ref func)) unreachable local.get 0 drop)",
];
/// So many missed are no longer separate oversights.
const BLIND_FROM: usize = 5;

pub(super) const SPREADS: [&str; 2] =
    ["(func (result i64) unreachable i32.eqz)", "(func (result i32) unreachable f32.add)"];

pub(super) fn probe(fields: &str) -> Case {
    let bytes = wat::parse_str(format!("(module {fields})")).expect("a probe is well-formed");
    Case { bytes, dialect: Dialect::Wasm(Features::ALL), known_valid: None }
}

/// The fields of the plainest module that has this heap type.
pub(super) fn mention(heap: Heap) -> String {
    format!("(type (func (param {})))", heap.nullable())
}
