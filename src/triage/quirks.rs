//! Faults so broad that they would show as dozens of causes. Tiny probes find them, once for each engine.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Lab;
use super::habits::{self, Habit};
use crate::case::{Case, Dialect};
use crate::oracle::Verdict;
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
            let mut verdict = |case: Case| lab.probe(&case).map(|divergence| divergence.opinion.verdict);
            let mut accepts = |fields: &&str| verdict(probe(fields)) == Some(Verdict::Accept);
            let missed: Vec<&str> = DEAD_FAULTS.into_iter().filter(&mut accepts).collect();
            let (blindness, spreads_bottom) =
                ((missed.len() >= BLIND_FROM).then(|| missed[0]), SPREADS.iter().all(accepts));
            let heaps =
                Heap::abstract_ones().filter(|&heap| matches!(verdict(mention(heap)), Some(Verdict::Reject(_))));
            let unknown_heaps = heaps.collect();
            let habits = habits::ALL.iter().filter_map(|habit| {
                let mut wrong = habit.probes.iter().map(|fields| verdict(probe(fields)).map(|verdict| verdict.word()));
                let first = wrong.next()??;
                wrong.all(|other| other == Some(first)).then_some((habit, first))
            });
            let quirks = Quirks { blindness, spreads_bottom, unknown_heaps, habits: habits.collect() };
            engines().insert(lab.judge.engine.name.clone(), quirks.clone());
            quirks
        })
    }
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

/// The plainest module that has this heap type.
pub(super) fn mention(heap: Heap) -> Case {
    probe(&format!("(type (func (param {})))", heap.nullable()))
}
