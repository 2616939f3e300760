//! The checklist of execution: every instruction on the edges of its operands, and each trap beside the last case before
//! it.
//!
//! Operands come from constants, parameters, locals, globals, loads and other instructions, and results go to the same
//! places and to conditions. One module holds all the uses of an instruction that do not trap, and each trap has its own.
//! No probe waits on a shared memory, since a host may forbid that. A new instruction needs a template in `templates.rs`
//! or a module in `scripts.wat`, and a test fails until it has one.

mod modules;
mod subject;
mod templates;

use std::sync::Arc;

use self::subject::{Subject, Tuple};
use crate::case::Case;
use crate::generate::model::Instruction;
use crate::wasm::{Features, Validator, ops};

/// Modules about control and about the order of effects, which no table gives. A blank line parts them.
const SCRIPTS: &str = include_str!("scripts.wat");

const TRAPS_TO_RESULTS: usize = 4;

/// A runnable module. It is built only when it is asked for, since all of them take seconds.
#[derive(Clone)]
pub(crate) struct Probe {
    features: Features,
    kind: Kind,
}

#[derive(Clone)]
enum Kind {
    Script(&'static str, Vec<u8>),
    /// All that the instruction gives without a trap.
    Results(Arc<Subject>),
    /// The number's lowest bit says whether the operands are constants, and the next whether the result is dropped.
    Trap(Arc<Subject>, Tuple, usize),
}

impl Probe {
    /// Such as `valid-run-i32.add`.
    pub fn name(&self) -> String {
        let topic = match &self.kind {
            Kind::Script(name, _) => name,
            Kind::Results(subject) | Kind::Trap(subject, ..) => subject.instruction.op.name,
        };
        format!("valid-run-{topic}")
    }

    pub fn case(&self) -> Case {
        let bytes = match &self.kind {
            Kind::Script(_, bytes) => Some(bytes.clone()),
            Kind::Results(subject) => subject.results(),
            Kind::Trap(subject, tuple, form) => subject.trap(tuple, *form),
        };
        Case::valid_wasm(bytes.unwrap_or_else(|| panic!("a probe of {} cannot be built", self.name())), self.features)
    }
}

/// The module that a text stands for, if it is valid under the features.
fn assemble(text: &str, features: Features) -> Option<Vec<u8>> {
    let bytes = wat::parse_str(text).unwrap_or_else(|error| panic!("the checklist has bad text: {error}"));
    Validator::new(features).validate(&bytes).is_ok().then_some(bytes)
}

/// The probes for an engine with just these features. The instructions take turns, with the vector and atomic ones last.
pub(crate) fn probes(features: Features) -> Vec<Probe> {
    let (usable, mut kinds) = (super::usable(features), Vec::new());
    for script in SCRIPTS.split("\n\n") {
        let name = script.split([' ', ':']).nth(1).unwrap_or_default();
        kinds.extend(assemble(script, usable).map(|bytes| Kind::Script(name, bytes)));
    }
    let mut subjects = templates::subjects(usable);
    let mut turns = [0; ops::COUNT];
    subjects.sort_by_cached_key(|Subject { instruction: Instruction { op, .. }, .. }| {
        turns[usize::from(op.id)] += 1;
        (op.prefix >= 0xfd, turns[usize::from(op.id)])
    });
    let (mut results, mut traps) = (Vec::new(), Vec::new());
    for subject in subjects.into_iter().map(Arc::new) {
        let (has_results, tuples) = subject.survey();
        results.extend(has_results.then(|| Kind::Results(Arc::clone(&subject))));
        // The last comes once more in the opposite form, since an instruction whose result is unused must still trap.
        let first = traps.len();
        let again = tuples
            .last()
            .filter(|_| !subject.typing.outputs.is_empty())
            .map(|last| (!(first + tuples.len() - 1), last));
        for (form, tuple) in (first..).zip(&tuples).chain(again) {
            traps.push(Kind::Trap(Arc::clone(&subject), tuple.clone(), form));
        }
    }
    // A trap's module is tiny, and so quick to ask and to reduce.
    let mut traps = traps.into_iter();
    for probe in results {
        kinds.extend(traps.by_ref().take(TRAPS_TO_RESULTS).chain([probe]));
    }
    kinds.into_iter().chain(traps).map(|kind| Probe { features, kind }).collect()
}
