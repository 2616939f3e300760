//! Runnable modules, which fold all that they compute into the `i64` that `run` returns.
//!
//! A [`Builder`] executes each statement as it writes it, and takes back one that traps or is undecided. It makes the
//! random programs, the checklist of execution, and the `run` that any valid module can be given.

mod builder;
mod calls;
pub(crate) mod checklist;
mod control;
mod edges;
mod fold;
mod operands;
mod program;
mod runnable;
mod swarm;
#[cfg(test)]
mod tests;
mod ways;

use self::builder::Builder;
pub(super) use self::edges::{LENGTH, Shape};
use self::program::Program;
pub(crate) use self::runnable::{is_runnable, twin, with_run_renamed};
use self::swarm::Swarm;
use super::base_module::declarations_for;
use super::choices::Choices;
use super::palette::Palette;
use crate::case::Case;
use crate::edit::host::HostLimits;
use crate::interpret::{Bounds, Store};
use crate::wasm::{Feature, Features};

/// The choices that all but the largest programs can do with.
pub(super) const CHOICES: usize = 12 << 10;

/// The features that code is written for. The interpreter knows no draft.
fn usable(features: Features) -> Features {
    features.intersection(Features::ALL).coherent()
}

pub(super) fn generate(choose: &mut Choices<'_>, features: Features) -> Option<Case> {
    let swarm = Swarm::draw(choose, usable(features));
    let (module, palette) = declarations_for(choose, usable(features), &swarm.ops, swarm.size);
    let program = Program::new(&module.encode(), usable(features), &[], &[])?;
    Some(Case::valid_wasm(Builder::new(choose, &program, &palette, swarm)?.call_everything(), features))
}

/// Gives the stubs of a valid module bodies that are about references and control. They are not executed, and may trap.
pub(super) fn with_reference_code(choose: &mut Choices<'_>, module: &[u8], features: Features) -> Option<Vec<u8>> {
    let (program, mut palette) =
        (Program::not_runnable(module, usable(features))?, Palette::new(choose, usable(features)));
    (0..program.context().types.all.len() as u32).for_each(|index| palette.add_defined(choose, index, true));
    if features.has(Feature::LegacyExceptions) {
        palette.forget_exceptions();
    }
    let swarm = Swarm::of_references(choose, usable(features));
    let mut builder = Builder::new(choose, &program, &palette, swarm)?;
    builder.define_stubs();
    Some(program.with_bodies(&builder.bodies))
}

/// A module that calls the functions of a valid one, and returns what they compute. None if the module is invalid, needs a
/// draft, or imports what has no default.
pub(crate) fn make_runnable(case: &Case, seed: u64) -> Option<Case> {
    let (features, mut input) = (usable(case.dialect.variant().features?), vec![0; CHOICES]);
    fastrand::Rng::with_seed(seed).fill(&mut input);
    let choose = &mut Choices::new(&input);
    let renamed = with_run_renamed(&case.bytes);
    let bytes = renamed.as_ref().unwrap_or(&case.bytes);
    let program = [(false, 40), (true, 2)].into_iter().find_map(|(refuses_start, pages)| {
        let (imports, pages, elements) = (Some(Vec::new()), Some(pages), Some(pages * 250));
        let fitted = HostLimits { imports, pages, elements, refuses_start, copies_segments: true }.fit(bytes);
        let program = Program::new(fitted.as_ref().unwrap_or(bytes), features, &[], &[])?;
        Store::new(Bounds::PORTABLE).instantiate(&program.bytes, &|_, _| None).is_ok().then_some(program)
    })?;
    let (palette, swarm) = (Palette::new(choose, features), Swarm { may_trap: choose.one_in(4), ..Swarm::none() });
    let mut builder = Builder::new(choose, &program, &palette, swarm)?;
    // Those that stand for imports may be called at any time.
    builder.define_stubs();
    Some(Case { known_valid: case.known_valid, ..case.with_bytes(builder.call_everything()) })
}
