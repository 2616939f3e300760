//! Tells an engine's refusal for a limit or a missing feature from a verdict on validity.

use super::message::{is_tidy, tidy};
use crate::config::OracleConfig;
use crate::oracle::{Answer, Input, Verdict};
use crate::wasm::Validator;
use crate::wasm::rule::Rule;

/// Gives the reason to abstain, if a built-in engine's `message` is for a limit or a missing feature.
pub(super) type KnownLimit = fn(message: &str, module: &[u8]) -> Option<&'static str>;

pub(super) const NO_KNOWN_LIMIT: KnownLimit = |_, _| None;

#[derive(Clone)]
pub(super) struct Refusals {
    known_limit: KnownLimit,
    /// The `abstain` of its configuration.
    phrases: Vec<String>,
}

impl Refusals {
    pub fn new(known_limit: KnownLimit, settings: &OracleConfig) -> Refusals {
        Refusals { known_limit, phrases: settings.abstain.clone() }
    }

    pub fn classify_all(&self, answers: &mut [Answer], inputs: &[Input<'_>]) {
        answers.iter_mut().zip(inputs).for_each(|(answer, &input)| self.classify(&mut answer.verdict, input));
    }

    /// Turns a rejection with the engine's whole message into an abstention, or cuts its message to a short line.
    pub fn classify(&self, verdict: &mut Verdict, input: Input<'_>) {
        let Verdict::Reject(message) = verdict else { return };
        let line = (!is_tidy(message)).then(|| tidy(message));
        let has = |phrase: &&String| [Some(&*message), line.as_ref()].iter().flatten().any(|it| it.contains(*phrase));
        // A phrase may be copied from our output, where white space is tidied.
        let phrase = self.phrases.iter().find(has);
        let reason = phrase
            .map(|phrase| tidy(phrase))
            .or_else(|| (self.known_limit)(message, input.bytes).filter(|_| may_be_valid(input)).map(str::to_owned));
        if let Some(tidied) = reason.map(Verdict::Abstain).or(line.map(Verdict::Reject)) {
            *verdict = tidied;
        }
    }
}

/// Engines word many of the specification's bounds as they word their own.
fn may_be_valid(input: Input<'_>) -> bool {
    Validator::new(input.features()).validate(input.bytes).err().is_none_or(|error| error.broken_rule() == Rule::Limit)
}

/// The reason beside the first phrase in `table` that `message` contains.
pub(super) fn look_up(table: &[(&str, &'static str)], message: &str) -> Option<&'static str> {
    table.iter().find(|(phrase, _)| message.contains(phrase)).map(|&(_, reason)| reason)
}
