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
use super::rule::Rule;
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
        // The limit on the stack's height is checked only when the stack grows, so discard the old stack.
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

    /// Checks whether `error`, the fault of `bytes`, comes from a rule that today's specification has relaxed, or on
    /// which an edition's text and interpreter differ. If so, returns the reason, and the verdict without any such
    /// rule. If that verdict is `Ok`, an engine may accept or refuse the module.
    pub(crate) fn later_edition(&mut self, bytes: &[u8], error: &Error) -> Option<(&'static str, Result<(), Error>)> {
        let reason = error.0.relaxation?.reason();
        Some((reason, self.while_relaxed(|validator| validator.validate(bytes).map(drop))))
    }

    /// Returns the reason why an engine may refuse the last module although it was valid, or `None` if it may not.
    pub(crate) fn disputed(&self) -> Option<&'static str> {
        editions::disputed(&self.context, &self.scratch.dead_ops)
    }

    /// Frees the buffers, which have grown to fit the largest module so far.
    pub(crate) fn release(&mut self) {
        *self = Validator::new(self.context.features).with_limits(self.context.limits.clone()).with_jobs(self.jobs);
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

    /// Returns the operand stack at the instruction that caused `error`. `bytes` must be the module that was validated
    /// last.
    pub(crate) fn trace(&mut self, bytes: &[u8], error: &Error) -> Option<Trace> {
        let function = error.function().filter(|_| error.kind() == ErrorKind::Invalid && error.0.op.is_some())?;
        // Allow the relaxations, since the error may have come from `later_edition`.
        self.while_relaxed(|Validator { context, scratch, .. }| {
            let body = module::body_around(bytes, context.features, error.offset())?;
            body::trace(context, scratch, body, function, |_, offset| offset >= error.offset())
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

/// Returns the features beyond Wasm 1.0 that a module needs to be valid. Fails if no set of features makes it valid.
pub fn needed_features(bytes: &[u8]) -> Result<Features, Error> {
    let mut validator = Validator::new(Features::ALL);
    let mut needed = Features::ALL;
    if let Err(settled) = validator.validate(bytes).map(drop) {
        needed = Features::KNOWN;
        validator.set_features(needed);
        // A draft proposal may decode a faulty module differently. So report the error found with the drafts on only if
        // the first attempt stopped at a reserved encoding.
        validator
            .validate(bytes)
            .map_err(|error| if settled.broken_rule() == Rule::Reserved { error } else { settled })?;
    }
    // Newest first: where either of two features would do, the older one stays.
    for feature in needed.iter().rev().filter(|&feature| !Features::WASM1.has(feature)) {
        validator.set_features(needed.without(feature));
        if validator.validate(bytes).is_ok() {
            needed = needed.without(feature);
        }
    }
    Ok(needed)
}

#[cfg(all(test, feature = "pipeline"))]
mod tests {
    use super::*;

    fn module(fields: &str) -> Vec<u8> {
        wat::parse_str(format!("(module {fields})")).unwrap()
    }

    fn later(features: &str, bytes: &[u8]) -> Option<(&'static str, Result<(), &'static str>)> {
        let mut validator = Validator::new(features.parse().unwrap());
        let error = validator.validate(bytes).unwrap_err();
        let (reason, verdict) = validator.later_edition(bytes, &error)?;
        assert!(validator.validate(bytes).is_err(), "the exact rules hold again");
        Some((reason.split_once(": ").unwrap().1, verdict.map_err(|error| error.rule())))
    }

    #[test]
    fn each_relaxed_rule_gives_its_reason_and_today_s_verdict() {
        let binary = |sections: &str| module(&format!(r#"binary "\00asm\01\00\00\00" "{sections}""#));
        let code = |code: &str| {
            let (section, body) = (code.len() / 3 + 5, code.len() / 3 + 3);
            let declarations = r"\01\04\01\60\00\00\03\02\01\00\04\04\01\70\00\00\05\03\01\00\00";
            binary(&format!(r"{declarations}\0a\{section:02x}\01\{body:02x}\00\00{code}\0b"))
        };
        let labels = "(func (result i32) block (result f64) unreachable br_table 0 1 end drop i32.const 0)";
        let offset = "(memory 1) (global i32 (i32.const 0)) (data (global.get 0))";
        let switch = "(type (func)) (type (cont 0)) (tag (result i32)) (func unreachable resume 1 (on 0 switch))";
        for (features, bytes, reason) in [
            ("wasm1", binary(r"\04\05\01\63\70\00\00"), "long form of a reference type"),
            ("wasm2,exceptions", module("(func (param (ref exn)))"), "non-null exception reference"),
            ("wasm2", code(r"\fc\0b\80\00"), "padded memory index"),
            ("wasm1,bulk-memory", code(r"\fc\0e\00\80\00"), "padded table index"),
            ("wasm1", binary(r"\04\04\01\70\00\00\09\08\01\02\00\41\00\0b\00\00"), "flags of a segment"),
            ("wasm1", binary(r"\05\03\01\00\00\0b\07\01\02\00\41\00\0b\00"), "flags of a segment"),
            ("wasm1", module(labels), "br_table with labels of different types"),
            ("wasm1", module(offset), "defined global in an offset"),
            ("stack-switching", module("(tag (result i32)) (func throw 0)"), "exception tag with results"),
            ("stack-switching", module(switch), "results of a switch handler"),
            ("wasm2", code(r"\02\80\80\80\80\70\0b"), "negative type index"),
            ("wasm2,legacy-exceptions", module("(tag) (func throw 0)"), "tags with only the legacy exceptions"),
        ] {
            assert_eq!(later(features, &bytes), Some((reason, Ok(()))));
        }
        let second_fault = later("wasm1", &module(&format!("{labels} (func drop)")));
        assert_eq!(second_fault.unwrap().1, Err("stack-underflow"));
        assert_eq!(later("wasm2", &module(offset)), None);
        assert_eq!(later("wasm1", &module("(func unreachable i32.extend8_s drop)")), None);
    }

    #[test]
    fn only_a_huge_table_of_the_first_edition_is_disputed() {
        for (features, maximum, is_disputed) in [
            (Features::WASM1, 1u32 << 31, true),
            (Features::WASM1, u32::MAX >> 1, false),
            (Features::WASM2, 1 << 31, false),
        ] {
            let mut validator = Validator::new(features);
            validator.validate(&module(&format!("(table 0 {maximum} funcref)"))).unwrap();
            assert_eq!(validator.disputed().is_some(), is_disputed);
        }
    }

    #[test]
    fn a_module_on_which_revisions_differ_is_disputed() {
        let pair = |one: &str, other: &str| {
            format!(
                "(type (sub (struct))) (rec (type (sub {one} (descriptor 2) (struct))) (type (sub {other} (describes 1) (struct))))"
            )
        };
        for (features, fields, is_disputed) in [
            ("custom-descriptors", &*pair("", ""), false),
            ("custom-descriptors", &pair("final", ""), true),
            ("custom-descriptors", &pair("0", ""), true),
            ("-floats", "(func unreachable i32.trunc_f32_s drop)", true),
            ("floats", "(func unreachable i32.trunc_f32_s drop)", false),
        ] {
            let mut validator = Validator::new(features.parse().unwrap());
            validator.validate(&module(fields)).unwrap();
            assert_eq!(validator.disputed().is_some(), is_disputed, "{fields}");
        }
    }

    #[test]
    fn every_failed_subtype_test_names_its_types() {
        let (eq, any) = ("(ref null eq)", "(ref null any)");
        for fields in [
            "(func (param anyref) (result eqref) local.get 0)",
            "(func (result eqref) ref.null any br 0)",
            "(func (result eqref) unreachable br_on_cast 0 anyref anyref unreachable)",
            "(func (result anyref) unreachable br_on_cast 0 eqref anyref unreachable)",
            "(tag (param i32 anyref)) (func (result i32 eqref exnref) try_table (catch_ref 0 0) end unreachable)",
            "(table 1 eqref) (elem (i32.const 0) anyref)",
            "(type (array (mut eqref))) (type (array anyref)) (func unreachable array.copy 0 1)",
            "(func (result anyref) unreachable) (func (result eqref) return_call 0)",
            "(func unreachable if (param anyref) (result eqref) unreachable end drop)",
            "(type (sub (struct (field i8 eqref)))) (type (sub 0 (struct (field i8 anyref))))",
            "(type (sub (array (mut anyref)))) (type (sub 0 (array (mut eqref))))",
            "(type (sub (func (param anyref)))) (type (sub 0 (func (param eqref))))",
            "(type (sub (func (result eqref)))) (type (sub 0 (func (result anyref))))",
        ] {
            let (found, expected) =
                Validator::default().validate(&module(fields)).unwrap_err().unmatched_types().unwrap();
            assert_eq!([found.to_string(), expected.to_string()], [any, eq], "{fields}");
        }
        for fields in [
            "(func i32.const 0)",
            "(func (result i32) unreachable) (func (result f32 f32) return_call 0)",
            "(type (sub (array (mut i8)))) (type (sub 0 (array i8)))",
        ] {
            assert_eq!(Validator::default().validate(&module(fields)).unwrap_err().unmatched_types(), None, "{fields}");
        }
    }
}
