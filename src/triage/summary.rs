//! A diagnosis as one sentence: what the engine gets wrong, and how far that reaches.

use std::collections::BTreeSet;

use super::cause::{Cause, Construct, Diagnosis, Place, State, is_stack_rule};
use super::scope::{Scope, Site};
use super::subtyping::Relation;
use super::wrong_result::OPERANDS;
use crate::wasm::ErrorKind;
use crate::wasm::module::section;
use crate::wasm::rule::Rule;

const MOST_NAMES: usize = 4;

fn some_of<'a>(names: impl IntoIterator<Item = &'a str>, plural: &str) -> String {
    let names: Vec<&str> = BTreeSet::from_iter(names).into_iter().collect();
    match &names[..] {
        _ if names.len() > MOST_NAMES => format!("{} {plural} ({}, ...)", names.len(), names[..MOST_NAMES].join(", ")),
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}

impl Diagnosis {
    fn sites(&self) -> String {
        let sites = || self.reach.iter().chain(&self.site);
        let name = |site: &Site| {
            let is_section = !site.is_code && section::NAMES.contains(&site.name);
            if is_section { format!("the {} section", site.name) } else { site.name.to_owned() }
        };
        let names: Vec<String> = sites().map(name).collect();
        some_of(
            names.iter().map(String::as_str),
            if sites().all(|site| site.is_code) { "instructions" } else { "places" },
        )
    }

    pub fn summary(&self, engine: &str) -> String {
        let code = |place: &Place| match place {
            Place::Declarations => "",
            Place::Live => ", in live code too",
            Place::Dead => ", in dead code only",
        };
        let rules = || some_of(self.rules.iter().map(|rule| rule.name()), "rules");
        let extent = if self.is_always { "does not check" } else { "does not always check" };
        let failure = match self.verdict {
            "accept" => "accepts an invalid module",
            "reject" => "refuses a valid module",
            "timeout" => "hangs on a module",
            _ => "crashes on a module",
        };
        let wrong = match &self.cause {
            Cause::MissingCheck { rule: Rule::Feature, place, .. } => {
                format!("accepts a use of {}, which is off{}", self.sites(), code(place))
            }
            Cause::MissingCheck { rule: rule @ (Rule::IntegerTooLong | Rule::IntegerTooLarge), place, .. } => {
                format!("{extent} the rule {} for integers of {} bits{}", rule.name(), self.sites(), code(place))
            }
            Cause::MissingCheck { rule, scope, place } => {
                let noun = if rule.kind() == ErrorKind::Malformed { "encoding rule" } else { "rule" };
                // Of these rules' probes only a sample is asked.
                let at_least = if *scope == Scope::Any && is_stack_rule(*rule) { "at least " } else { "" };
                format!("{extent} the {noun} {} for {at_least}{}{}", rules(), self.sites(), code(place))
            }
            Cause::Unread { section } => {
                format!("takes any bytes for a {} section", section::NAMES[usize::from(*section)])
            }
            Cause::DeadCodeUnchecked => format!("checks {} in live code, but not in dead code", rules()),
            Cause::WrongState { state: State::Stack, place, .. } => {
                format!("has a wrong operand stack after {}{}", self.sites(), code(place))
            }
            Cause::WrongState { state: State::Locals, place, .. } => {
                format!("takes a local for set where it is not, as after {}{}", self.sites(), code(place))
            }
            Cause::LoopLabel => "has a branch to a loop carry its results in place of its parameters".to_owned(),
            Cause::NullOperand { place } => {
                format!("does not check an instruction whose operand can only be null{}", code(place))
            }
            Cause::Subtyping { relation: Relation::Any, place } => format!("does not compare types{}", code(place)),
            Cause::Subtyping { place, .. } => {
                let pair = self.pair.map(|[found, expected]| format!("{found} for {expected}")).unwrap_or_default();
                let mistake = if self.verdict == "accept" { "accepts" } else { "refuses" };
                format!("{mistake} {pair} wherever it compares types, and perhaps other such pairs{}", code(place))
            }
            Cause::Trigger { constructs, place } => format!("{failure} {}{}", self.trigger(constructs), code(place)),
            Cause::Size(threshold) if self.reach.is_empty() => format!("{failure} {}", threshold.in_words()),
            Cause::Size(threshold) => format!("{failure} {}, with {}", threshold.in_words(), self.sites()),
            Cause::Crash { site } if let Some(threshold) = self.threshold => {
                format!("crashes at {site}, on a module {}", threshold.in_words())
            }
            Cause::Crash { site } if self.reach.is_empty() => format!("crashes at {site}"),
            Cause::Crash { site } => format!("crashes at {site}, on a module with {}", self.sites()),
            Cause::Run { place, blamed, beside } => {
                let outcome = match self.verdict {
                    "result" => "returns a wrong result",
                    "trap" => "traps where it must return",
                    _ => "crashes as it runs a module",
                };
                let twin = "it is right once that code is removed";
                match (place, *blamed) {
                    (Place::Dead, OPERANDS) => format!("{outcome}, when dead code takes or leaves operands; {twin}"),
                    (Place::Dead, name) => format!("{outcome}, when dead code has `{name}`; {twin}"),
                    (_, name) if let Some(beside) = beside => {
                        format!("{outcome}, in live code with `{name}` and `{beside}`")
                    }
                    (_, name) => format!("{outcome}, in live code with `{name}`"),
                }
            }
            Cause::Named(name) => format!("gives the verdict {} ({name})", self.verdict),
        };
        format!("{engine} {wrong}.")
    }

    fn trigger(&self, constructs: &BTreeSet<Construct>) -> String {
        let names: Vec<String> = constructs.iter().map(Construct::to_string).collect();
        let names = some_of(names.iter().map(String::as_str), "kinds");
        match constructs.first() {
            Some(Construct::LongForm(Scope::Any)) => "in which an integer is longer than it needs to be".to_owned(),
            Some(Construct::Custom("")) => "for a custom section, whatever its name".to_owned(),
            Some(Construct::Custom(_)) => format!("for its custom section {names}, which may hold anything"),
            Some(Construct::Empty(_)) => format!("that has an empty {}", names.replace('-', " ")),
            Some(Construct::Leftovers) => "that has values on the stack under a terminator".to_owned(),
            Some(Construct::LongForm(_)) => {
                format!("in which this kind of field is longer than it needs to be: {names}")
            }
            Some(Construct::Instruction(_)) if self.site.is_some() => format!("for its use of {}", self.sites()),
            Some(Construct::Instruction(_)) => format!("that has {names} together"),
            Some(Construct::Type(_)) => format!("that has the type {names} anywhere"),
            Some(Construct::Fault(_)) => format!("that breaks the rule {names}"),
            Some(Construct::Section(_)) => format!("for what it has in these sections: {names}"),
            None => "that is all but empty".to_owned(),
        }
    }
}
