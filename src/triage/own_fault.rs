//! Faults of the in-house validators that need no oracle: a panic, or a verdict against a case's construction.

use super::cause::{Cause, Diagnosis};
use super::wording::Wording;
use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{InHouse, Input, Validation};
use crate::reduce::reduce;

pub(super) fn diagnose(case: &Case, ours: &Validation) -> Option<Diagnosis> {
    let cause = match ours {
        Validation::Panicked(message) => Wording::new(message).to_string(),
        _ if ours.validity()? == case.known_valid? => return None,
        _ => format!("construction:{}", ours.rule().unwrap_or("invalid")),
    };
    Some(Diagnosis::new(Cause::Named(cause), ours.verdict().word()))
}

/// Only a panic is reduced: no edit keeps what the construction says.
pub(super) fn shrink(case: &Case, diagnosis: &Diagnosis, interrupt: &Interrupt) -> Case {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        diagnose(&input.to_case(), &in_house.validate(input)).is_some_and(|now| now.cause == diagnosis.cause)
    };
    if diagnosis.verdict == "crash" { reduce(case, &mut keeps, &|| interrupt.is_due()) } else { case.clone() }
}
