//! Cases with our own verdicts on them, ready for an engine.

use crate::case::Case;
use crate::format::Dialect;
use crate::generate::Generator;
use crate::generate::checklist::Probe;
use crate::oracle::{InHouse, Input, Validation};
use crate::wasm::ops::OpSet;

pub(crate) struct Validated<'a> {
    /// None if it was given to us.
    pub generator: Option<Generator>,
    /// What it is about, if it is of the checklist.
    pub probe: Option<&'a Probe>,
    pub case: Case,
    pub ours: Validation,
    /// The instructions in its dead code; none if it is not Wasm.
    pub dead: Option<OpSet>,
}

impl<'a> Validated<'a> {
    /// `probes` is empty unless the cases are theirs.
    pub fn all(
        in_house: &mut InHouse,
        generator: Option<Generator>,
        cases: Vec<Case>,
        probes: &'a [Probe],
    ) -> Vec<Validated<'a>> {
        let validate = |(nth, case): (usize, Case)| {
            let ours = in_house.validate(Input::of(&case));
            let dead = matches!(case.dialect, Dialect::Wasm(_)).then(|| *in_house.validator.dead_ops());
            Validated { generator, probe: probes.get(nth), case, ours, dead }
        };
        cases.into_iter().enumerate().map(validate).collect()
    }
}
