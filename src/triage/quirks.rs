//! Faults so broad that they would show as dozens of causes. Tiny probes find them, once for each engine.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Lab;
use crate::case::{Case, Dialect};
use crate::oracle::Verdict;
use crate::wasm::Features;
use crate::wasm::types::Heap;

#[derive(Clone, Default)]
pub(super) struct Quirks {
    /// It does not check dead code at all.
    pub is_blind: bool,
    /// The abstract heap types that it refuses wherever they stand, though its features allow them.
    pub unknown_heaps: Vec<Heap>,
}

#[derive(Default)]
pub(super) struct QuirksByEngine(Mutex<HashMap<String, Quirks>>);

impl QuirksByEngine {
    pub fn of(&self, lab: &mut Lab<'_>) -> Quirks {
        let engines = || self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let known = engines().get(&lab.judge.engine.name).cloned();
        known.unwrap_or_else(|| {
            let mut verdict = |case: Case| lab.probe(&case).map(|divergence| divergence.opinion.verdict);
            let is_blind = BLUNT_FAULTS.into_iter().all(|fault| verdict(probe(fault)) == Some(Verdict::Accept));
            let heaps =
                Heap::abstract_ones().filter(|&heap| matches!(verdict(mention(heap)), Some(Verdict::Reject(_))));
            let quirks = Quirks { is_blind, unknown_heaps: heaps.collect() };
            engines().insert(lab.judge.engine.name.clone(), quirks.clone());
            quirks
        })
    }
}

/// Dead code that any engine refuses that checks it at all.
const BLUNT_FAULTS: [&str; 3] = [
    "(func (result i32) unreachable i64.const 0)",
    "(func unreachable i64.const 0 i32.eqz drop)",
    "(func (param i32) unreachable f32.const 0 local.set 0)",
];

fn probe(fields: &str) -> Case {
    let bytes = wat::parse_str(format!("(module {fields})")).expect("a probe is well-formed");
    Case { bytes, dialect: Dialect::Wasm(Features::ALL), known_valid: None }
}

/// The plainest module that shows blindness.
pub(super) fn blunt_fault() -> Case {
    probe(BLUNT_FAULTS[0])
}

/// The plainest module that has this heap type.
pub(super) fn mention(heap: Heap) -> Case {
    probe(&format!("(type (func (param {})))", heap.nullable()))
}
