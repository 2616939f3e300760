//! Blocks, branches, calls and exceptions.

use std::collections::BTreeSet;

use super::{Checker, Frame};
use crate::wasm::context::unknown;
use crate::wasm::defined::{Defined, Kind, TypeList};
use crate::wasm::editions::Relaxation;
use crate::wasm::error::{Error, Result, require};
use crate::wasm::features::Feature;
use crate::wasm::limits::Limit;
use crate::wasm::ops::Class;
use crate::wasm::rule::Rule;
use crate::wasm::skim::Construct;
use crate::wasm::types::{BlockType, Heap, Space, ValType};

impl Checker<'_> {
    fn block_type(&mut self) -> Result<(TypeList, TypeList)> {
        let context = self.context;
        Ok(match self.reader.block_type()? {
            BlockType::Empty => (TypeList::EMPTY, TypeList::EMPTY),
            BlockType::Value(ty) => (TypeList::EMPTY, TypeList::single(context.resolve(ty)?)),
            BlockType::Function(index) => context.types.signature(context.types.of_kind(index, Kind::Function)?),
        })
    }

    pub(super) fn open(&mut self, construct: Construct) -> Result<()> {
        let signature = self.block_type()?;
        if construct == Construct::If {
            self.pop(ValType::I32)?;
        }
        self.enter(construct, signature)
    }

    fn enter(&mut self, construct: Construct, (params, results): (TypeList, TypeList)) -> Result<()> {
        let inputs = self.context.types.list(&params);
        self.apply(inputs, &[ValType::FLOOR])?;
        self.scratch.outer.push(self.frame);
        let (base, initialized) = (self.height as u32, self.scratch.locals.initialized.len() as u32);
        self.frame = Frame { params, results, base, initialized, construct, polymorphic: false, dead: self.frame.dead };
        self.push_all(inputs)
    }

    /// Checks that the current arm of a block has left just the block's results.
    fn finish_arm(&mut self) -> Result<()> {
        self.pop_all(self.context.types.list(&{ self.frame.results }))?;
        if self.available() > 0 {
            return Err(self.bad_operand(Rule::StackSurplus, None, Some(self.height - 1)));
        }
        self.scratch.locals.forget_since(self.frame.initialized as usize);
        Ok(())
    }

    pub(super) fn next_arm(&mut self, class: Class) -> Result<()> {
        let (context, Frame { params, construct, .. }) = (self.context, self.frame);
        self.frame.construct = construct.continued_by(class)?;
        let inputs = if class == Class::Catch {
            context.tag(self.reader.u32()?)?
        } else if class == Class::Else {
            context.types.list(&params)
        } else {
            &[]
        };
        self.finish_arm()?;
        self.frame.polymorphic = false;
        self.frame.dead = self.scratch.outer.last().is_some_and(|outer| outer.dead);
        self.push_all(inputs)
    }

    pub(super) fn end(&mut self) -> Result<()> {
        self.finish_arm()?;
        let (types, Frame { params, results, construct, .. }) = (&self.context.types, self.frame);
        if construct == Construct::If {
            let (params, results) = (types.list(&params), types.list(&results));
            require!(
                types.all_match(params, results),
                MissingElse,
                "the if has no else, and its parameters do not match its results",
                unmatched: types.unmatched(params, results)
            );
        }
        let Some(outer) = self.scratch.outer.pop() else {
            self.finished = true;
            return Ok(());
        };
        self.frame = outer;
        self.lower_to(self.height - 1);
        self.push_all(types.list(&results))
    }

    pub(super) fn try_table(&mut self) -> Result<()> {
        let (types, signature) = (&self.context.types, self.block_type()?);
        for _ in 0..self.reader.count()? {
            let clause = self.reader.catch_clause()?;
            let values = clause.tag.map_or(Ok(&[][..]), |tag| self.context.tag(tag))?;
            let label = self.enclosing(clause.label)?.label();
            let fits = match (clause.passes_exception, types.list(&label)) {
                (false, label) => types.all_match(values, label),
                (true, [rest @ .., last]) => {
                    types.all_match(values, rest) && types.matches(Heap::EXN.non_null(), *last)
                }
                (true, []) => false,
            };
            let depth = clause.label;
            let exception = clause.passes_exception.then_some(Heap::EXN.non_null());
            require!(
                fits,
                CatchType,
                "the values of a catch clause do not match label {depth}",
                unmatched: types.unmatched(&[values, exception.as_slice()].concat(), types.list(&label))
            );
        }
        self.enter(Construct::Block, signature)
    }

    pub(super) fn delegate(&mut self) -> Result<()> {
        self.frame.construct.continued_by(Class::Delegate)?;
        // The label is counted from outside the try.
        self.end()?;
        self.label().map(drop)
    }

    pub(super) fn rethrow(&mut self) -> Result<()> {
        let depth = self.reader.u32()?;
        let is_handler = matches!(self.enclosing(depth)?.construct, Construct::Catch | Construct::CatchAll);
        require!(is_handler, RethrowLabel, "label {depth} is not a catch or catch_all");
        self.terminate(&[])
    }

    #[inline]
    pub(super) fn enclosing(&self, depth: u32) -> Result<&Frame> {
        let outer = &self.scratch.outer;
        match outer.len().checked_sub(depth as usize) {
            Some(index) => Ok(outer.get(index).unwrap_or(&self.frame)),
            None => Err(unknown(Rule::UnknownLabel, "label", depth)),
        }
    }

    /// Reads a label, and returns the types that it takes.
    #[inline]
    pub(super) fn label(&mut self) -> Result<TypeList> {
        let depth = self.reader.u32()?;
        Ok(self.enclosing(depth)?.label())
    }

    /// Checks the operands of a conditional branch. They stay on the stack, but take the label's types even if they had
    /// subtypes of those.
    fn carry(&mut self, values: &[ValType]) -> Result<()> {
        self.apply(values, values)
    }

    pub(super) fn br_if(&mut self) -> Result<()> {
        let label = self.label()?;
        self.pop(ValType::I32)?;
        self.carry(self.context.types.list(&label))
    }

    pub(super) fn br_table(&mut self) -> Result<()> {
        let count = self.reader.count()?;
        self.context.limits.check(Limit::BranchTargets, count.into())?;
        self.pop(ValType::I32)?;
        const WORTH_REMEMBERING: u32 = 16;
        let (height, mut previous, mut checked) = (self.height, None::<TypeList>, BTreeSet::new());
        let (types, mut first, mut are_alike) = (&self.context.types, None, true);
        for _ in 0..=count {
            let label = self.label()?;
            if let Some(previous) = previous {
                let (one, other) = (previous.len, label.len);
                require!(one == other, BranchArity, "one label takes {one} values and another {other}");
            }
            // With reference types, the labels need not match each other, but the operands must match each label.
            if label.len > 0
                && previous != Some(label)
                && (label.len < WORTH_REMEMBERING || checked.insert(label.first.0))
            {
                self.pop_all(types.list(&label))?;
                self.height = height;
                are_alike = are_alike && types.list(first.get_or_insert(label)) == types.list(&label);
            }
            previous = Some(label);
        }
        if !are_alike {
            let what = "a choice among labels of different types";
            self.context.features.need_relaxed(Feature::ReferenceTypes, what, Relaxation::BranchLabels)?;
        }
        self.terminate(&[])
    }

    pub(super) fn br_on_null(&mut self) -> Result<()> {
        let label = self.label()?;
        let heap = self.pop_reference()?;
        self.carry(self.context.types.list(&label))?;
        self.push(heap.non_null())
    }

    pub(super) fn br_on_non_null(&mut self) -> Result<()> {
        let label = self.label()?;
        let (last, rest) = split_reference(self.context.types.list(&label))?;
        self.pop(last.with_null(true))?;
        self.carry(rest)
    }

    pub(super) fn br_on_cast(&mut self, on_failure: bool, by_descriptor: bool) -> Result<()> {
        let types = &self.context.types;
        let (source_is_nullable, target_is_nullable) = self.reader.cast_flags()?;
        let label = self.label()?;
        let (source, target) = (self.reference_type(source_is_nullable)?, self.reference_type(target_is_nullable)?);
        let top = self.top_of_target(target)?;
        let may_be_beside = self.context.features.has(Feature::CustomDescriptors);
        if !if may_be_beside { types.matches(source, top.nullable()) } else { types.matches(target, source) } {
            return Err(Error::mismatch(
                Rule::CastType,
                "the target type does not match the source type",
                source,
                target,
            ));
        }
        let difference = source.with_null(source_is_nullable && !target_is_nullable);
        let (taken, left) = if on_failure { (difference, target) } else { (target, difference) };
        let (last, rest) = split_reference(types.list(&label))?;
        if !types.matches(taken, last) {
            return Err(Error::mismatch(Rule::LabelType, "the label cannot take the reference", last, taken));
        }
        if by_descriptor {
            self.pop_descriptor(target)?;
        }
        self.pop(source)?;
        self.carry(rest)?;
        self.push(left)
    }

    #[inline]
    pub(super) fn call(&mut self, callee: &Defined, tail: bool) -> Result<()> {
        let types = &self.context.types;
        if !tail {
            return self.apply(types.params(callee), types.results(callee));
        }
        let (results, returns) = (types.results(callee), types.list(&self.returns));
        require!(
            types.all_match(results, returns),
            TailCallResults,
            "the callee's results do not match the caller's",
            unmatched: types.unmatched(results, returns)
        );
        self.terminate(types.params(callee))
    }

    pub(super) fn call_indirect(&mut self, tail: bool) -> Result<()> {
        let (context, type_index) = (self.context, self.reader.u32()?);
        let index = if tail { self.reader.relaxed_index(Space::Table) } else { self.reader.late_index(Space::Table) }?;
        let table = context.table(index)?;
        if !context.types.matches(table.element, Heap::FUNC.nullable()) {
            return Err(Error::mismatch(
                Rule::CallTable,
                "not a table of functions",
                Heap::FUNC.nullable(),
                table.element,
            ));
        }
        let callee = context.types.of_kind(type_index, Kind::Function)?;
        self.pop(table.address)?;
        self.call(callee, tail)
    }

    pub(super) fn call_ref(&mut self, tail: bool) -> Result<()> {
        let callee = self.context.types.of_kind(self.reader.u32()?, Kind::Function)?;
        self.pop(callee.heap().nullable())?;
        self.call(callee, tail)
    }
}

/// Splits a label's types into the last, which must be a reference, and those before it.
fn split_reference(label: &[ValType]) -> Result<(ValType, &[ValType])> {
    match label {
        [rest @ .., last] if last.is_reference() => Ok((*last, rest)),
        _ => Err(Error::new(Rule::LabelType, "the label's last type is not a reference")),
    }
}
