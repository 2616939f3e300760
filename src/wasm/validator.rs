//! The entry points.

use super::body::{self, Scratch, Trace};
use super::context::Context;
use super::editions;
use super::error::{Error, ErrorKind};
use super::features::Features;
use super::interface::ModuleType;
use super::limits::Limits;
use super::module::{self, Mode};
use super::ops::OpSet;
use super::types::Space;

/// Validates modules. It keeps its buffers, so reusing one saves allocations.
#[derive(Debug, Default)]
pub struct Validator {
    context: Context,
    scratch: Scratch,
    jobs: usize,
}

impl Validator {
    /// A validator for these features, with the default limits, on one thread.
    pub fn new(features: Features) -> Validator {
        let mut validator = Validator::default();
        validator.set_features(features);
        validator
    }

    /// Replaces the limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Validator {
        self.context.limits = limits;
        // The stack's height is checked as it grows.
        self.scratch = Scratch::default();
        self
    }

    /// Checks the function bodies of a large module on up to `jobs` threads. The result is the same as on one.
    #[must_use]
    pub fn with_jobs(mut self, jobs: usize) -> Validator {
        self.jobs = jobs;
        self
    }

    /// Changes the features for the modules to come.
    pub fn set_features(&mut self, features: Features) {
        self.context.features = features;
    }

    /// Decodes and validates a module, and returns its type.
    pub fn validate<'a>(&'a mut self, bytes: &'a [u8]) -> Result<ModuleType<'a>, Error> {
        module::read(bytes, &mut self.context, &mut self.scratch, Mode::Validate { jobs: self.jobs })?;
        Ok(ModuleType { bytes, context: &self.context })
    }

    /// Only decodes a module: an invalid one passes, a malformed one does not.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<(), Error> {
        module::read(bytes, &mut self.context, &mut self.scratch, Mode::Decode)
    }

    /// If `error`, the fault of `bytes`, comes from a rule that today's specification has relaxed, or on which the
    /// edition's document and interpreter differ: the reason, and the verdict without any such rule. Where that is `Ok`,
    /// an engine may answer either way.
    pub(crate) fn later_edition(&mut self, bytes: &[u8], error: &Error) -> Option<(&'static str, Result<(), Error>)> {
        let reason = error.0.relaxation?.reason();
        Some((reason, self.while_relaxed(|validator| validator.validate(bytes).map(drop))))
    }

    /// Why an engine may refuse the last module although it was valid, if it may.
    pub(crate) fn disputed(&self) -> Option<&'static str> {
        editions::disputed(self.context.features, &self.context.tables)
    }

    fn while_relaxed<T>(&mut self, action: impl FnOnce(&mut Validator) -> T) -> T {
        let features = self.context.features;
        self.context.features = features.relaxed();
        let outcome = action(self);
        self.context.features = features;
        outcome
    }

    /// What the last module declared, up to its first fault.
    pub(crate) fn context(&self) -> &Context {
        &self.context
    }

    /// The instructions that the last module had in dead code, up to and including its first fault.
    pub(crate) fn dead_ops(&self) -> &OpSet {
        &self.scratch.dead_ops
    }

    /// The state of the function in which the last module, `bytes`, failed with `error`.
    pub(crate) fn trace(&mut self, bytes: &[u8], error: &Error) -> Option<Trace> {
        self.trace_at(bytes, error, error.offset())
    }

    /// The same, before the instruction at an earlier offset.
    pub(crate) fn trace_at(&mut self, bytes: &[u8], error: &Error, stop: usize) -> Option<Trace> {
        let function = error.function().filter(|_| error.kind() == ErrorKind::Invalid && error.0.op.is_some())?;
        // The error may be that of `later_edition`.
        self.while_relaxed(|Validator { context, scratch, .. }| {
            let body = module::body_around(bytes, context.features, error.offset())?;
            body::trace(context, scratch, body, function, |_, offset| offset >= stop)
        })
    }

    /// The state in the `nth` body after `count` instructions, if the module has no fault before that.
    pub(crate) fn trace_to(&mut self, bytes: &[u8], nth: usize, count: usize) -> Option<Trace> {
        if self.validate(bytes).is_err_and(|error| error.kind() != ErrorKind::Invalid || error.function().is_none()) {
            return None;
        }
        let imported = self.context.imports.iter().filter(|import| import.space == Space::Function).count();
        let body = module::bodies(bytes, self.context.features).nth(nth)?;
        body::trace(&self.context, &mut self.scratch, body, (imported + nth) as u32, |number, _| number == count)
    }
}

/// The features, beyond Wasm 1.0, without which a module is not valid. Fails if it is valid under none.
pub fn needed_features(bytes: &[u8]) -> Result<Features, Error> {
    let mut needed = Features::ALL;
    let mut validator = Validator::new(needed);
    validator.validate(bytes)?;
    // Newest first: where either of two features would do, the older one stays.
    for feature in Features::ALL.iter().rev().filter(|&feature| !Features::WASM1.has(feature)) {
        validator.set_features(needed.without(feature));
        if validator.validate(bytes).is_ok() {
            needed = needed.without(feature);
        }
    }
    Ok(needed)
}
