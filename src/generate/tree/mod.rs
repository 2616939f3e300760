//! Modules shaped as the back end of a garbage-collected language emits them.
//!
//! Each function is a typed expression tree, grown from the type that its position wants. Every production applies one
//! typing rule of the specification, so a module is valid by construction and no validator is asked.
//! To add a production, write it beside its relatives and list it in `body.rs`.

mod aggregates;
mod blocks;
mod body;
mod branches;
mod calls;
mod constants;
mod declarations;
mod exceptions;
mod expr;
mod numeric;
mod rec_groups;
mod references;
#[cfg(test)]
mod tests;
mod types;
mod variables;

use arbitrary::Unstructured;

use self::body::Scope;
use self::declarations::Declarations;
use self::types::Types;
use super::choices::Choices;
use crate::wasm::{Feature, Features};

pub(crate) fn can_work_with(features: Features) -> bool {
    features.coherent().has(Feature::Gc) && features.contains(Features::NONE.with(Feature::MultiValue))
}

/// A module that is valid under `features`, or `None` if they fall short of garbage collection.
pub(crate) fn module(u: &mut Unstructured, features: Features) -> Option<Vec<u8>> {
    if !can_work_with(features) {
        return None;
    }
    let mut choose = Choices::take_from(u);
    let handlers = Handlers::choose(&mut choose, features);
    let types = Types::new(features.has(Feature::Simd), handlers == Handlers::TryTable);
    let mut generator =
        Generator { choose, features, handlers, types, declared: Declarations::default(), scope: Scope::default() };
    let module = generator.module();
    *u = generator.choose.into_rest();
    Some(module)
}

/// A module of only some recursive groups, and for each of its types whether that is a function's.
pub(super) fn types(choose: &mut Choices<'_>, features: Features) -> (Vec<u8>, Vec<bool>) {
    let (mut types, mut module) = (Types::new(features.has(Feature::Simd), false), wasm_encoder::Module::new());
    types.declare_groups(choose);
    module.section(&types.encode(choose));
    (module.finish(), types.definitions.iter().map(|it| matches!(it.shape, types::Shape::Func(_))).collect())
}

/// How a module catches exceptions. V8 and JavaScriptCore refuse one that uses both ways.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Handlers {
    None,
    Legacy,
    TryTable,
}

impl Handlers {
    fn choose(choose: &mut Choices, features: Features) -> Handlers {
        let kinds = [(Feature::Exceptions, Handlers::TryTable), (Feature::LegacyExceptions, Handlers::Legacy)];
        choose.among(kinds.iter().filter(|(feature, _)| features.has(*feature))).map_or(Handlers::None, |kind| kind.1)
    }
}

struct Generator<'a> {
    choose: Choices<'a>,
    features: Features,
    handlers: Handlers,
    types: Types,
    declared: Declarations,
    scope: Scope,
}
