//! Modules shaped as the back end of a garbage-collected language emits them: recursive types with subtypes, constants
//! that allocate, and functions that are typed expression trees.
//!
//! The declarations are valid by construction. The bodies come from the [builder](super::run) of runnable programs.

mod constants;
mod declarations;
mod rec_groups;
#[cfg(test)]
mod tests;
mod types;

use self::declarations::Declarations;
use self::types::Types;
use super::choices::Choices;
use super::run;
use crate::wasm::{Feature, Features};

pub(crate) fn can_work_with(features: Features) -> bool {
    features.coherent().has(Feature::Gc) && features.contains(Features::NONE.with(Feature::MultiValue))
}

/// Returns a module that is valid under `features`, or `None` if they lack garbage collection or multiple values.
pub(super) fn module(choose: &mut Choices<'_>, features: Features) -> Option<Vec<u8>> {
    // V8 and JavaScriptCore refuse a module that has both kinds of exception handling.
    let is_legacy = features.has(Feature::LegacyExceptions) && choose.coin();
    let features = if is_legacy { features } else { features.without(Feature::LegacyExceptions) };
    let base = declarations(choose, features)?;
    // If our validator refuses the declarations, return them as they are, so that the run reports the disagreement.
    Some(run::with_reference_code(choose, &base, features).unwrap_or(base))
}

/// Like [`module`], but every body is a stub. With legacy exceptions on, the module uses no exception references.
pub(super) fn declarations(choose: &mut Choices<'_>, features: Features) -> Option<Vec<u8>> {
    let has_exceptions = features.has(Feature::Exceptions) && !features.has(Feature::LegacyExceptions);
    let types = Types::new(features.has(Feature::Simd), has_exceptions);
    can_work_with(features).then(|| Generator { choose, features, types, declared: Declarations::default() }.module())
}

/// Returns a module that has only a type section, and for each of its types whether it is a function type.
pub(super) fn types(choose: &mut Choices<'_>, features: Features) -> (Vec<u8>, Vec<bool>) {
    let (mut types, mut module) = (Types::new(features.has(Feature::Simd), false), wasm_encoder::Module::new());
    types.declare_groups(choose);
    module.section(&types.encode(choose));
    (module.finish(), types.definitions.iter().map(|it| matches!(it.shape, types::Shape::Func(_))).collect())
}

struct Generator<'a, 'b> {
    choose: &'a mut Choices<'b>,
    features: Features,
    types: Types,
    declared: Declarations,
}
