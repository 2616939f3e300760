//! The instructions of stack switching.

use super::Checker;
use crate::wasm::decode::Handler;
use crate::wasm::defined::{Defined, Kind};
use crate::wasm::editions::Relaxation;
use crate::wasm::error::{Error, Result, require};
use crate::wasm::ops::Class;
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};

impl<'a> Checker<'a> {
    /// Reads the index of a continuation type, and returns that type and its function type.
    fn continuation_type(&mut self) -> Result<(Heap, &'a Defined)> {
        let types = &self.context.types;
        let defined = types.of_kind(self.reader.u32()?, Kind::Continuation)?;
        Ok((defined.heap(), types.continued(defined).expect("the type section has been checked")))
    }

    /// Splits a list that must end with a reference to a continuation type. Returns the types before the reference, and
    /// the continuation's function type.
    fn split_continuation<'b>(&self, list: &'b [ValType], rule: Rule) -> Result<(&'b [ValType], &'a Defined)> {
        let types = &self.context.types;
        let split = list.split_last().and_then(|(&last, rest)| Some((rest, types.continued(types.referent(last)?)?)));
        split.ok_or_else(|| Error::new(rule, "the last type is not a reference to a continuation type"))
    }

    /// Requires that in each pair, the first list of types matches the second.
    fn all_match(&self, rule: Rule, what: &'static str, pairs: &[(&[ValType], &[ValType])]) -> Result<()> {
        let types = &self.context.types;
        match pairs.iter().find(|(subs, sups)| !types.all_match(subs, sups)) {
            Some((subs, sups)) => Err(Error::new(rule, what).between(types.unmatched(subs, sups))),
            None => Ok(()),
        }
    }

    pub(super) fn cont_new(&mut self) -> Result<()> {
        let (heap, function) = self.continuation_type()?;
        self.apply(&[function.heap().nullable()], &[heap.non_null()])
    }

    pub(super) fn cont_bind(&mut self) -> Result<()> {
        let types = &self.context.types;
        let ((from, whole), (to, part)) = (self.continuation_type()?, self.continuation_type()?);
        let (bound, left) = types.params(whole).split_at(whole.params.saturating_sub(part.params) as usize);
        let pairs = [(types.params(part), left), (types.results(whole), types.results(part))];
        self.all_match(
            Rule::ContinuationType,
            "binding arguments of the first continuation type does not give the second",
            &pairs,
        )?;
        self.pop(from.nullable())?;
        self.apply(bound, &[to.non_null()])
    }

    pub(super) fn suspend(&mut self) -> Result<()> {
        let tag = self.context.tag_type(self.reader.u32()?)?;
        self.call(tag, false)
    }

    pub(super) fn resume(&mut self, class: Class) -> Result<()> {
        let (context, (heap, function)) = (self.context, self.continuation_type()?);
        let inputs = if class == Class::ResumeThrow {
            context.tag(self.reader.u32()?)?
        } else if class == Class::ResumeThrowRef {
            const { &[Heap::EXN.nullable()] }
        } else {
            context.types.params(function)
        };
        let results = context.types.results(function);
        for _ in 0..self.reader.count()? {
            let handler = self.reader.handler()?;
            self.check_handler(handler, results)?;
        }
        self.pop(heap.nullable())?;
        self.apply(inputs, results)
    }

    /// Checks one handler of a `resume`. `results` are the results of the continuation that is resumed.
    fn check_handler(&self, Handler { tag: index, label }: Handler, results: &[ValType]) -> Result<()> {
        let (context, types, tag) = (self.context, &self.context.types, self.context.tag_type(index)?);
        let Some(depth) = label else {
            require!(tag.params == 0, HandlerType, "tag {index} has parameters, so it cannot switch");
            let pairs = [(types.results(tag), results), (results, types.results(tag))];
            return self
                .all_match(Rule::HandlerType, "the tag's results are not the continuation's", &pairs)
                .or_else(|error| context.features.unless_relaxed(Relaxation::SwitchResults, error));
        };
        let label = self.enclosing(depth)?.label();
        let (values, rest) = self.split_continuation(types.list(&label), Rule::HandlerType)?;
        let pairs =
            [(types.params(tag), values), (types.params(rest), types.results(tag)), (results, types.results(rest))];
        self.all_match(Rule::HandlerType, "the label does not take the tag's values and the continuation", &pairs)
    }

    pub(super) fn switch(&mut self) -> Result<()> {
        let (context, types, (heap, target)) = (self.context, &self.context.types, self.continuation_type()?);
        let (inputs, current) = self.split_continuation(types.params(target), Rule::ContinuationType)?;
        let tag = context.tag_type(self.reader.u32()?)?;
        let between = types.results(tag);
        let pairs = [(types.params(tag), &[][..]), (types.results(target), between), (between, types.results(current))];
        self.all_match(Rule::ContinuationType, "the tag does not fit the two continuations", &pairs)?;
        self.pop(heap.nullable())?;
        self.apply(inputs, types.params(current))
    }
}
