//! The types of the instructions of stack switching, and what custom descriptors add to others'.

use super::typing::{provided, typed};
use super::{Handler, Instruction, Scope, Typing};
use crate::wasm::Feature;
use crate::wasm::defined::{Defined, Kind};
use crate::wasm::types::{Heap, ValType};

impl Scope<'_> {
    pub(super) fn has_descriptors(&self) -> bool {
        self.context.features.has(Feature::CustomDescriptors)
    }

    pub(super) fn new_reference(&self, defined: &Defined) -> ValType {
        defined.heap().exact_if(self.has_descriptors()).non_null()
    }

    pub(super) fn function_reference(&self, index: u32) -> Option<ValType> {
        let (function, imported) = (self.function(index)?, self.context.imported_exactly.get(index as usize));
        Some(if imported.is_none_or(|&is_exact| is_exact) {
            self.new_reference(function)
        } else {
            function.heap().non_null()
        })
    }

    /// A nullable reference to the descriptor of what `described` refers to.
    pub fn descriptor(&self, described: ValType) -> Option<ValType> {
        let types = &self.context.types;
        Some(types.descriptor(types.referent(described)?)?.heap().exact_if(described.heap()?.is_exact()).nullable())
    }

    /// What a cast to the `written` type takes, and what it gives.
    pub(super) fn cast_target(&self, written: ValType) -> Option<(ValType, ValType)> {
        let target = self.context.resolve(written).ok()?;
        let top = self.context.types.top(target.heap()?);
        (top != Heap::CONT).then_some((top.nullable(), target))
    }

    pub(super) fn any_tag(&self, index: u32) -> Option<&Defined> {
        self.defined(*self.context.tags.get(index as usize)?, Kind::Function)
    }

    /// A continuation type, and its function type.
    pub(super) fn continuation(&self, index: u32) -> Option<(Heap, &Defined)> {
        let defined = self.defined(index, Kind::Continuation)?;
        Some((defined.heap(), self.context.types.continued(defined)?))
    }

    /// The parameters and results of the continuation that `ty` refers to.
    fn signature(&self, ty: ValType) -> Option<(&[ValType], &[ValType])> {
        let (types, (_, function)) = (&self.context.types, self.continuation(ty.heap()?.index()?)?);
        Some((types.params(function), types.results(function)))
    }

    pub(super) fn bind(&self, from: u32, to: u32) -> Option<Typing> {
        let (from, to) = (self.continuation(from)?.0.nullable(), self.continuation(to)?.0.non_null());
        let (types, (params, results), (later, new_results)) =
            (&self.context.types, self.signature(from)?, self.signature(to)?);
        let (bound, left) = params.split_at(params.len().checked_sub(later.len())?);
        provided(types.all_match(later, left) && types.all_match(results, new_results))?;
        typed(&[bound, &[from]], &[&[to]])
    }

    pub(super) fn resume(&self, instruction: &Instruction, inputs: &[ValType]) -> Option<Typing> {
        let (index, handlers) = (instruction.indices[0], &instruction.handlers);
        provided(handlers.iter().all(|&handler| self.can_handle(index, handler).is_some()))?;
        let resumed = self.continuation(index)?.0.nullable();
        typed(&[inputs, &[resumed]], &[self.signature(resumed)?.1])
    }

    /// Whether a `resume` of the continuation type `index` may have this handler.
    pub fn can_handle(&self, index: u32, handler: Handler) -> Option<()> {
        let (types, tag) = (&self.context.types, self.any_tag(handler.tag)?);
        let results = types.results(self.continuation(index)?.1);
        let Some(depth) = handler.label else { return provided(tag.params == 0 && types.results(tag) == results) };
        let (&last, values) = self.label(depth)?.split_last()?;
        let (answers, ends) = self.signature(last)?;
        let takes_values = types.all_match(types.params(tag), values);
        provided(takes_values && types.all_match(answers, types.results(tag)) && types.all_match(results, ends))
    }

    pub(super) fn switch(&self, index: u32, tag: u32) -> Option<Typing> {
        let (types, target, tag) = (&self.context.types, self.continuation(index)?.0.nullable(), self.any_tag(tag)?);
        let (params, results) = self.signature(target)?;
        let (&last, inputs) = params.split_last()?;
        let (outputs, ends) = self.signature(last)?;
        let between = types.results(tag);
        provided(tag.params == 0 && types.all_match(results, between) && types.all_match(between, ends))?;
        typed(&[inputs, &[target]], &[outputs])
    }
}
