//! Changes that keep a valid module valid, by the specification. They catch a bug that all validators share.
//!
//! 1. `unreachable` may be inserted anywhere in a body: it has every type, so also the one that changes nothing.
//! 2. It may replace any whole instructions, since it has their type: what follows was valid for that concrete stack.
//!    The exception is one that initialises a local, which `unreachable` does not.
//! 3. A feature may be added: each only allows more.
//! 4. The module may be written as a [`toolchain`] would.

use super::choices::Choices;
use super::slice::Slicer;
use super::{dead_code, smith, toolchain, tree, uses};
use crate::case::Case;
use crate::edit::{self, Bodies, Node, code};
use crate::wasm::module::section;
use crate::wasm::ops::Class;
use crate::wasm::{Feature, Features};

const VARIANTS: usize = 32;
const SLICES: usize = 4;

/// Small modules that are valid under `features` by construction, from one of the generators that make such.
pub(super) fn valid_modules(choose: &mut Choices<'_>, features: Features) -> Vec<Vec<u8>> {
    let made = match choose.below(4) {
        1 => choose.delegate(|choose| smith::module(choose, features, smith::Size::Small)),
        2 => choose.delegate(|choose| tree::module(choose, features)),
        _ => None,
    };
    if let Some(module) = made {
        return slices(choose, module);
    }
    let mut cases = Vec::new();
    choose.delegate(|choose| dead_code::generate(choose, features, 2 * SLICES, &mut cases));
    cases.into_iter().rev().filter(|case| case.known_valid == Some(true)).take(SLICES).map(|case| case.bytes).collect()
}

/// Some parts of a valid module, each with what it needs, or now and then the whole.
pub(super) fn slices(choose: &mut Choices<'_>, module: Vec<u8>) -> Vec<Vec<u8>> {
    let Some(slicer) = Slicer::new(&module).filter(|_| !choose.one_in(8)) else { return vec![module] };
    (0..SLICES).map(|_| slicer.slice(slicer.draw(choose) | slicer.draw(choose))).collect()
}

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    let fewer = if choose.one_in(3) { features.without(choose.of(Feature::ALL)) } else { features };
    let module = if choose.one_in(3) {
        let rarity = choose.of(&[32, 8]);
        uses::module(choose, fewer, None, rarity)
    } else {
        let Some(bytes) = valid_modules(choose, fewer).into_iter().max_by_key(Vec::len) else { return };
        edit::parse(&bytes, Bodies::Parsed)
    };
    let mut variant = module.clone();
    for _ in 0..VARIANTS {
        variant.restore(&module);
        let cuts = choose.of(&[0, 0, 1, 2]);
        if cuts == 0 {
            toolchain::rewrite(choose, &mut variant, features);
        }
        for _ in 0..cuts {
            let body = choose.below(variant.entries(section::CODE).len());
            variant.code_mut(body).into_iter().for_each(|code| cut_off(choose, code));
        }
        out.push(Case::valid_wasm(variant.encode(), features));
        if choose.exhausted() {
            break;
        }
    }
}

/// Puts `unreachable` in the place of up to three statements.
fn cut_off(choose: &mut Choices<'_>, code: &mut Vec<Node>) {
    let start = choose.below(code.len());
    let boundaries = code::statements(code, &code::statement_ends(code), start);
    let sets_local = |node: &Node| node.op().is_some_and(|op| matches!(op.class, Class::LocalSet | Class::LocalTee));
    let end =
        Some(boundaries[choose.below(boundaries.len().min(4))]).filter(|&end| !code[start..end].iter().any(sets_local));
    code.splice(start..end.unwrap_or(start), [code::unreachable()]);
}
