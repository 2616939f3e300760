//! Faults of the in-house validators that need no oracle: a panic, or a verdict against a case's construction.

use super::cause::{Cause, Diagnosis};
use std::sync::Arc;

use super::known::{Known, KnownCauses};
use super::wording::Wording;
use super::{Finding, Outcome, Severity, Signature, Triage, lock};
use crate::case::Case;
use crate::interrupt::Interrupt;
use crate::oracle::{InHouse, Input, OUR_NAME, Validation};
use crate::reduce::reduce;

impl Triage {
    /// Whether the in-house validator panicked on the case, or went against its construction.
    pub fn is_own_fault(case: &Case, ours: &Validation) -> bool {
        diagnose(case, ours).is_some()
    }

    /// What such a fault comes to.
    pub fn investigate_own(&self, case: &Case, interrupt: &Interrupt) -> Outcome {
        let ours = InHouse::default().validate(Input::of(case));
        let Some(diagnosis) = diagnose(case, &ours) else { return Outcome::Known };
        let signature = Signature { oracle: OUR_NAME, verdict: diagnosis.verdict, cause: &diagnosis.cause.to_string() };
        if let Some(label) =
            (KnownCauses { all: &self.known(), family: OUR_NAME }).by_signature(signature.verdict, signature.cause)
        {
            self.count(label.clone());
            return Outcome::Known;
        }
        Arc::make_mut(&mut lock(&self.state).known).push(Known::by_signature(OUR_NAME, signature));
        Outcome::New(Finding {
            case: shrink(case, &diagnosis, interrupt),
            diverging: None,
            signature: signature.to_string(),
            severity: Severity::of(diagnosis.verdict, &ours),
            summary: diagnosis.summary(OUR_NAME),
        })
    }
}

fn diagnose(case: &Case, ours: &Validation) -> Option<Diagnosis> {
    let cause = match ours {
        Validation::Panicked(message) => Wording::new(message).to_string(),
        _ if ours.validity()? == case.known_valid? => return None,
        _ => format!("construction:{}", ours.rule().unwrap_or("invalid")),
    };
    Some(Diagnosis::new(Cause::Named(cause), ours.verdict().word()))
}

/// Only a panic is reduced: no edit keeps what the construction says.
fn shrink(case: &Case, diagnosis: &Diagnosis, interrupt: &Interrupt) -> Case {
    let mut in_house = InHouse::default();
    let mut keeps = |input: Input<'_>| {
        diagnose(&input.to_case(), &in_house.validate(input)).is_some_and(|now| now.cause == diagnosis.cause)
    };
    if diagnosis.verdict == "crash" { reduce(case, &mut keeps, &|| interrupt.is_due()) } else { case.clone() }
}
