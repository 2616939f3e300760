//! Whether a divergence is known, on evidence about that very module and without reducing it.

use std::borrow::Cow;

use super::cover::Pattern;
use super::subject::{Reply, Subject};
use super::{Divergence, cure};
use crate::oracle::Asked;

pub(super) enum Explanation {
    /// By the entry with this number.
    Known(usize),
    /// The divergence on what is left of the module, once the known faults have nothing in it to work on.
    Unknown(Box<Divergence>),
}

pub(super) fn explain(subject: &mut Subject, divergence: &Divergence) -> Asked<Explanation> {
    if let Some(id) = &divergence.probe {
        let profile = divergence.profile();
        if let Some(entry) = subject.entries.iter().position(|it| it.has_probe(divergence.verdict(), id, &profile)) {
            return Ok(Explanation::Known(entry));
        }
    }
    let (mut rest, mut tried) = (Cow::Borrowed(divergence), Vec::new());
    while let Some((entry, pattern)) = first_match(subject, &rest, &tried) {
        let reply = match cure::without(subject, &pattern, &rest) {
            Some(variant) => subject.ask(&variant, &rest)?,
            None => Reply::Other,
        };
        match reply {
            Reply::Cured => return Ok(Explanation::Known(entry)),
            _ if pattern.is_conclusive() => {
                // A common fault must not hide a rare one in the same module.
                reply.repeated().into_iter().for_each(|second| subject.add_lead(second, divergence));
                return Ok(Explanation::Known(entry));
            }
            Reply::Repeated(variant) => rest = Cow::Owned(*variant),
            Reply::Other => {}
        }
        tried.push(pattern);
    }
    Ok(Explanation::Unknown(Box::new(rest.into_owned())))
}

/// The number of an entry, and its pattern that the divergence matches. A conclusive one comes first.
fn first_match(subject: &Subject, divergence: &Divergence, tried: &[Pattern]) -> Option<(usize, Pattern)> {
    let profile = divergence.profile();
    let (lacking, mut first) = (!profile.of_verdicts().bits(), None);
    for (nth, entry) in subject.entries.iter().enumerate().filter(|(_, it)| it.applies_to(divergence.probe.as_deref()))
    {
        for pattern in entry.cover.patterns.iter().filter(|it| it.bits & lacking == 0 && entry.agrees(it, divergence)) {
            // Only the first of the others is wanted.
            if (pattern.is_conclusive() || first.is_none())
                && profile.has_all(&pattern.needs)
                && !tried.contains(pattern)
            {
                first = Some((nth, pattern.clone()));
                if pattern.is_conclusive() {
                    return first;
                }
            }
        }
    }
    first
}
