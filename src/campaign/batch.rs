//! Cases with our own verdicts on them, ready for an engine.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::case::Case;
use crate::format::Dialect;
use crate::generate::Generator;
use crate::oracle::{InHouse, Input, Validation};
use crate::wasm::ops::OpSet;
use crate::wasm::rule::Rule;

#[derive(Clone)]
pub(crate) struct Validated {
    /// None if it was given to us.
    pub generator: Option<Generator>,
    /// The rule that it is about, if it is of the checklist.
    pub probed: Option<Rule>,
    pub case: Case,
    pub ours: Validation,
    /// The instructions in its dead code; none if it is not Wasm.
    pub dead: Option<OpSet>,
}

impl Validated {
    pub fn all(in_house: &mut InHouse, generator: Option<Generator>, cases: Vec<Case>) -> Vec<Validated> {
        let validate = |case: Case| {
            let ours = in_house.validate(Input::of(&case));
            let dead = matches!(case.dialect, Dialect::Wasm(_)).then(|| *in_house.validator.dead_ops());
            Validated { generator, probed: None, case, ours, dead }
        };
        cases.into_iter().map(validate).collect()
    }

    /// A hash of what kind of case it is.
    pub(super) fn kind(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let class = |error: &crate::wasm::Error| error.op().map(|op| std::mem::discriminant(&op.class));
        let fault = self.ours.wasm_error().map(|error| (error.section(), error.in_dead_code(), class(error)));
        // Any one of a valid module's dead instructions stands for it.
        let sample = self.dead.filter(|_| fault.is_none()).and_then(|dead| dead.one(self.case.bytes.len()));
        (self.generator.map(Generator::name), self.ours.rule(), fault, sample).hash(&mut hasher);
        hasher.finish()
    }
}
