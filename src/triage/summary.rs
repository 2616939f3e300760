//! A cause in words: its name in a signature, and one sentence on what the engine gets wrong.

use std::collections::BTreeSet;

use super::Divergence;
use super::cause::{Cause, Mistake};
use super::scope::{Relation, Scope, Site};
use super::traits::{Sort, Trait};
use crate::edit::execution::Execution;
use crate::edit::size::Quantity;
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

impl Cause {
    fn is_in_code(&self) -> bool {
        self.reach.iter().chain(&self.site).any(|site| site.is_code)
    }

    /// The most telling sort of construct that a trigger has, with their names.
    fn constructs(&self) -> (Sort, Vec<&str>) {
        use Sort::*;
        let is_specific = |it: &&Trait| !it.name.ends_with(":any") || self.recorded.names(Encoding).count() == 1;
        let is_telling = |it: &&Trait| it.is_notable() || !matches!(it.sort, Section | Name);
        let of_sort =
            |sort| self.recorded.iter().filter(move |it| it.sort == sort).filter(is_specific).filter(is_telling);
        let sorts = [Encoding, HugeCount, Name, Instruction, Rule, Section, Scaffolding, Type, DeadCode];
        match sorts.into_iter().find(|&sort| of_sort(sort).next().is_some()) {
            Some(sort) => (sort, of_sort(sort).map(|it| &*it.name).collect()),
            None => (Section, self.recorded.names(Section).collect()),
        }
    }

    /// The last part of a signature.
    pub fn name(&self) -> String {
        let (place, only_dead) = if self.is_in_dead_code() { ("dead", "dead/") } else { ("live", "") };
        let scope = match self.scope {
            Scope::Any | Scope::Family("binary") => String::new(),
            scope => format!(":{scope}"),
        };
        match &self.mistake {
            Mistake::MissingCheck(Rule::Feature) => format!("{only_dead}feature{scope}"),
            Mistake::MissingCheck(rule) if rule.kind() == ErrorKind::Malformed => {
                format!("{only_dead}encoding/{}{scope}", rule.name())
            }
            Mistake::MissingCheck(rule) if !self.is_in_code() => format!("declarations/{}{scope}", rule.name()),
            Mistake::MissingCheck(Rule::TypeMismatch) if scope.is_empty() => format!("{place}/operands-unchecked"),
            Mistake::MissingCheck(Rule::TypeMismatch) => format!("{place}/operand-of{scope}"),
            Mistake::MissingCheck(rule) => format!("{place}/{}{scope}", rule.name()),
            Mistake::DeadCodeUnchecked(_) => "dead/unchecked".to_owned(),
            Mistake::Subtyping(relations) => format!("{only_dead}subtyping:{}", Relation::name_of_all(relations)),
            Mistake::WrongState => match self.needs.name(Sort::Rule) {
                Some(rule) => format!("{place}/{rule}-after:{}", self.site.map_or("", |site| site.name)),
                None => format!("{place}/result-of:{}", self.scope),
            },
            Mistake::Size(dimension, least) => format!("size:{}>={least}", dimension.name()),
            Mistake::Named => match self.needs.iter().next() {
                Some(Trait { sort: Sort::Site, name }) => format!("at:{name}"),
                Some(Trait { sort: Sort::Run, .. }) => {
                    format!("run/{only_dead}{}", Vec::from_iter(self.needs.names(Sort::Run)).join("+"))
                }
                other => other.map(|it| it.name.to_string()).unwrap_or_default(),
            },
            Mistake::Trigger => match (self.constructs(), self.site) {
                ((Sort::Encoding, _), Some(_)) => format!("encoding/long:{}", self.scope),
                ((Sort::Encoding, names), None) => format!("encoding/{}", names.join("+")),
                (_, Some(_)) => format!("{only_dead}instructions:{}", self.scope),
                ((Sort::Instruction | Sort::Scaffolding, names), None) => {
                    format!("{only_dead}instructions:{}", names.join("+"))
                }
                ((Sort::DeadCode, _), None) => "dead/instructions:any".to_owned(),
                ((Sort::HugeCount, names), None) => format!("huge-count:{}", names.join("+")),
                ((Sort::Name, names), None) => format!("name:{}", names.join("+")),
                ((Sort::Rule, names), None) => format!("fault:{}", names.join("+")),
                ((Sort::Type, names), None) => format!("type:{}", names.join("+")),
                ((_, names), None) => format!("declarations:{}", names.join("+")),
            },
        }
    }

    fn sites(&self) -> String {
        let name = |site: &Site| {
            let is_section = !site.is_code && section::NAMES.contains(&site.name);
            if is_section { format!("the {} section", site.name) } else { site.name.to_owned() }
        };
        let names: Vec<String> = self.reach.iter().chain(&self.site).map(name).collect();
        some_of(names.iter().map(String::as_str), if self.is_in_code() { "instructions" } else { "places" })
    }

    /// `instructions` are the significant ones of its reduced module.
    pub fn summary(&self, engine: &str, instructions: &[&str]) -> String {
        let code = match self.is_in_dead_code() {
            true => ", in dead code only",
            false if self.is_in_code() => ", in live code too",
            false => "",
        };
        let failure = self.verdict.fault();
        let with = match instructions {
            [] => String::new(),
            names => format!(", with {}", some_of(names.iter().copied(), "instructions")),
        };
        let wrong = match &self.mistake {
            Mistake::MissingCheck(Rule::Feature) => format!("accepts a use of {}, which is off{code}", self.sites()),
            Mistake::MissingCheck(rule) => match (self.needs.name(Sort::Feature), rule) {
                (Some(feature), _) => format!("accepts an encoding of {feature}, which is off, in {}", self.sites()),
                (None, Rule::IntegerTooLong | Rule::IntegerTooLarge) => {
                    format!("does not always check the rule {} for integers of {} bits", rule.name(), self.sites())
                }
                (None, Rule::TypeMismatch) => format!("does not always check the operands of {}{code}", self.sites()),
                (None, _) => format!("does not always check the rule {} for {}{code}", rule.name(), self.sites()),
            },
            Mistake::DeadCodeUnchecked(rules) => {
                format!(
                    "checks {} in live code, but not in dead code",
                    some_of(rules.iter().map(|it| it.name()), "rules")
                )
            }
            Mistake::Subtyping(relations) if relations.contains(&Relation::Numbers) => {
                format!("does not compare types{code}")
            }
            Mistake::Subtyping(_) => {
                let [found, expected] =
                    [Sort::Found, Sort::Expected].map(|sort| self.needs.name(sort).unwrap_or_default());
                format!("accepts {found} for {expected} wherever it compares types, and perhaps other such pairs{code}")
            }
            Mistake::WrongState => match self.needs.name(Sort::Rule) {
                Some(rule) => format!("lets the rule {rule} be broken after {}{code}", self.sites()),
                None => format!("has a wrong operand stack after {}{code}", self.sites()),
            },
            Mistake::Size(dimension, least) => match dimension.quantity() {
                Quantity::Index(_) => format!("{failure} in which {} reaches {least}{with}", dimension.unit()),
                _ => format!("{failure} that reaches {least} {}{with}", dimension.unit()),
            },
            Mistake::Named => match self.needs.iter().next() {
                Some(Trait { sort: Sort::Site, name }) => format!("crashes at {name}{with}"),
                Some(Trait { sort: Sort::Run, .. }) => {
                    format!("{failure} for {}{code}", some_of(self.needs.names(Sort::Run), "instructions"))
                }
                _ => format!("gives the verdict {} ({})", self.verdict.word(), self.name()),
            },
            Mistake::Trigger => format!("{failure} {}{code}", self.trigger()),
        };
        format!("{engine} {wrong}.")
    }

    /// For a wrong outcome of one instruction, what the engine makes of its operands.
    pub fn evidence(&self, engine: &str, Divergence { case, comparison, .. }: &Divergence) -> Option<String> {
        let name = self.needs.name(Sort::Run).filter(|_| self.needs.iter().count() == 1)?;
        let [wrong, right] = comparison.results()?;
        let [operands, wrong, right] = Execution::of(&case.bytes)?.evidence(name, wrong, right)?;
        Some(format!("{engine} computes {name} of {operands} as {wrong}. It should be {right}."))
    }

    fn trigger(&self) -> String {
        let (sort, names) = self.constructs();
        let list = some_of(names.iter().copied(), "constructs");
        let types = some_of(self.recorded.names(Sort::Type), "types");
        let with_types = if types.is_empty() { types } else { format!(", with the type {types}") };
        match (sort, list.split_once([':', '@'])) {
            (Sort::Encoding, _) if self.site.is_some() => {
                format!("in which a field is longer than it needs to be: {}", self.sites())
            }
            (Sort::Encoding, Some(("custom", "any"))) => "for a custom section, whatever its name".to_owned(),
            (Sort::Encoding, Some(("custom", name))) => {
                format!("for its custom section {name}, which may hold anything")
            }
            (Sort::Encoding, Some((_, list))) => format!("that has an empty {}", list.replace('-', " ")),
            (Sort::HugeCount, _) => format!("that has a huge count in the {list} section"),
            (Sort::Name, Some((oddity, section))) => {
                format!("that has a {oddity} character in a name of the {section} section")
            }
            (Sort::Instruction, _) if self.site.is_some() => format!("for its use of {}{with_types}", self.sites()),
            (Sort::Instruction | Sort::Scaffolding, _) => format!("that has {list}{with_types}"),
            (Sort::Rule, _) => format!("that breaks the rule {list}"),
            (Sort::Type, _) => format!("that has the type {list} anywhere"),
            (Sort::DeadCode, _) => "that has any instruction after unreachable or a branch".to_owned(),
            _ if names.is_empty() => "that is nearly empty".to_owned(),
            _ => format!("for a declaration in its {list} section{with_types}"),
        }
    }
}
