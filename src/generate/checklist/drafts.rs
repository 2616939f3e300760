//! Collects the checklist's modules, for all features at once.

use std::collections::HashMap;
use std::rc::Rc;

use super::sections::{Declarations, Sections};
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::rule::Rule;
use crate::wasm::{Features, Validator};

/// A probe whose verdict holds when every feature that it uses is on.
#[derive(Clone)]
pub(super) struct Draft {
    pub bytes: Vec<u8>,
    pub rule: Rule,
    pub valid: bool,
    pub op: Option<&'static Op>,
    pub dead: bool,
    /// The index of the first draft in this draft's group. The drafts of a group are variations of one module.
    pub place: usize,
    /// The index of the valid draft that this one is a variation of. If the base uses a feature that is off, this draft
    /// is left out.
    pub base: Option<usize>,
    /// What to do if the draft uses a feature that is off: `true` makes it a probe that must be refused for that
    /// feature, and `false` leaves it out.
    pub shows_feature: bool,
}

#[derive(Default)]
pub(super) struct Drafts {
    all: Vec<Draft>,
    pub parsed: HashMap<String, Rc<Declarations>>,
    /// This field and the next three are copied into each draft that is added.
    pub op: Option<&'static Op>,
    pub dead: bool,
    place: usize,
    base: Option<usize>,
}

impl Drafts {
    /// Begins a group of variations of one module. The next draft is the group's base, and must be valid.
    pub fn begin(&mut self, op: Option<&'static Op>) {
        (self.op, self.dead, self.place, self.base) = (op, false, self.all.len(), None);
    }

    pub fn add(&mut self, rule: Rule, valid: bool, bytes: Vec<u8>) -> &mut Draft {
        let Drafts { op, dead, place, base, .. } = *self;
        self.base = Some(place);
        self.all.push_mut(Draft { bytes, rule, valid, op, dead, place, base, shows_feature: false })
    }

    pub fn keeps(&mut self, rule: Rule, bytes: Vec<u8>) -> &mut Draft {
        self.add(rule, true, bytes)
    }

    pub fn breaks(&mut self, rule: Rule, bytes: Vec<u8>) -> &mut Draft {
        self.add(rule, false, bytes)
    }

    /// Adds a group of drafts from a module in the text format. Each of `keeps` (valid) and `breaks` (invalid) is put
    /// in place of the template's `?`. A `!` stands for `unreachable`, and a `~` gives one module with `unreachable`
    /// there and one without. `op` is the name of the instruction under test, or empty.
    pub fn text(&mut self, rule: Rule, op: &str, template: &str, keeps: &[&str], breaks: &[&str]) {
        self.begin((!op.is_empty()).then(|| ops::named(op)));
        for (valid, fillings) in [(true, keeps), (false, breaks)] {
            for filling in fillings {
                self.live_and_dead(rule, valid, &template.replace('?', filling));
            }
        }
    }

    pub fn live_and_dead(&mut self, rule: Rule, valid: bool, text: &str) {
        for text in [Some(text.replace('~', "")), text.contains('~').then(|| text.replace('~', "!"))].iter().flatten() {
            self.dead = text.contains('!');
            self.add(rule, valid, Sections::of_text(&text.replace('!', " unreachable ")).encode());
        }
    }

    /// Adds a valid module for each of `fillings`. Each uses a feature in one place, and must be refused if that is
    /// off.
    pub fn features(&mut self, op: &str, template: &str, fillings: &[&str]) {
        for filling in fillings {
            self.text(Rule::Feature, op, template, &[filling], &[]);
            self.all[self.place..].iter_mut().for_each(|draft| (draft.base, draft.shows_feature) = (None, true));
        }
    }

    /// Appends the drafts of another collection, which was built on another thread.
    pub fn append(&mut self, others: Vec<Draft>) {
        let start = self.all.len();
        let moved =
            |draft: Draft| Draft { place: start + draft.place, base: draft.base.map(|base| start + base), ..draft };
        self.all.extend(others.into_iter().map(moved));
    }

    pub fn into_unfinished(self) -> Vec<Draft> {
        self.all
    }

    /// Returns all drafts, plus copies of some that have a second function after the first. Decoders have fast paths
    /// for the commonest instructions, which they take only when enough bytes remain.
    pub fn finish(mut self) -> Vec<Draft> {
        let is_common = |op: &Op| {
            (op.prefix == 0 && op.feature.is_none() && super::uses::is_first_of_its_type(op))
                || op.class == Class::StructGet { packed: false }
        };
        let common: Vec<bool> = ops::KNOWN.iter().map(is_common).collect();
        let mut validator = Validator::new(Features::ALL);
        for nth in 0..self.all.len() {
            let draft = &self.all[nth];
            // Adding a function and its type would make the probe's out-of-range index valid.
            let is_shifted = matches!(draft.rule, Rule::UnknownFunction | Rule::UnknownType);
            if draft.dead || is_shifted || !draft.op.is_some_and(|op| common[usize::from(op.id)]) {
                continue;
            }
            let is_in_body = validator.validate(&draft.bytes).map_or_else(|error| error.function().is_some(), |_| true);
            let mut sections = Sections::split(&draft.bytes);
            if is_in_body && sections.has_code() {
                let nops = [&[0][..], &[0x01; 12], &[0x0b]].concat();
                sections.add_function(validator.context().types.all.len() as u32, &[], &[], &nops);
                let base = Some(draft.base.unwrap_or(nth));
                self.all.push(Draft { bytes: sections.encode(), base, shows_feature: false, ..draft.clone() });
            }
        }
        self.all
    }
}
