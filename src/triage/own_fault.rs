//! Faults of the in-house validators that need no oracle: a panic, or a verdict against a case's construction.

use super::wording::Wording;
use super::{Finding, Severity};
use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{InHouse, Input, OUR_NAME, Validation};
use crate::reduce::reduce;

/// The signature of our fault on this case, if we have one.
pub(crate) fn own_fault(case: &Case, ours: &Validation) -> Option<String> {
    let cause = match ours {
        Validation::Panicked(message) => Wording::new(message).to_string(),
        _ if ours.validity()? == case.known_valid? => return None,
        _ => format!("construction:{}", ours.rule().unwrap_or("invalid")),
    };
    Some(format!("{OUR_NAME}/{}/{cause}", ours.verdict().word()))
}

/// Only a panic is reduced: no edit keeps what the construction says.
pub(crate) fn own_finding(case: &Case, interrupt: &Interrupt) -> Option<Finding> {
    let mut in_house = InHouse::default();
    let ours = in_house.validate(Input::of(case));
    let (signature, verdict) = (own_fault(case, &ours)?, ours.verdict().kind()?);
    let mut keeps =
        |input: Input<'_>| own_fault(&input.to_case(), &in_house.validate(input)).as_ref() == Some(&signature);
    let (case, summary) = match verdict.is_failure() {
        true => (reduce(case, &mut keeps, &|| interrupt.is_due()), format!("{OUR_NAME} {}.", ours.reason())),
        false => (case.clone(), format!("{OUR_NAME} goes against the way in which the module was built.")),
    };
    Some(Finding {
        case,
        diverging: None,
        signature,
        severity: Severity::of(verdict, &ours),
        summary,
        cover: None,
        nearest: Vec::new(),
        contradicts_itself: false,
    })
}
