//! Changes that keep a valid module valid, by the specification. They catch a bug that all validators share.
//!
//! 1. `unreachable` may be inserted anywhere in a body: it has every type, so also the one that changes nothing.
//! 2. It may replace any whole instructions, since it has their type: what follows was valid for that concrete stack.
//!    The exception is one that initialises a local, which `unreachable` does not.
//! 3. A feature may be added: each only allows more.
//! 4. The module may be written as a [`toolchain`] would.

use super::choices::Choices;
use super::{dead_code, smith, toolchain, tree, uses};
use crate::case::Case;
use crate::edit::{self, Bodies, Node, code};
use crate::wasm::module::section;
use crate::wasm::ops::Class;
use crate::wasm::{Feature, Features};

const VARIANTS: usize = 32;

/// A small module that is valid under `features` by construction, from any of the generators that make such.
pub(super) fn valid_module(choose: &mut Choices<'_>, features: Features) -> Option<Vec<u8>> {
    let made = match choose.below(4) {
        1 => choose.delegate(|u| smith::module(u, features, smith::Size::Small)),
        2 => choose.delegate(|u| tree::module(&mut Choices::take_from(u), features)),
        _ => None,
    };
    made.or_else(|| {
        let mut cases = Vec::new();
        choose.delegate(|u| dead_code::generate(&mut Choices::take_from(u), features, 4, &mut cases));
        cases.into_iter().find(|case| case.known_valid == Some(true)).map(|case| case.bytes)
    })
}

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    let fewer = if choose.one_in(3) { features.without(choose.of(Feature::ALL)) } else { features };
    let module = if choose.one_in(3) {
        let rarity = choose.of(&[32, 8]);
        uses::module(choose, fewer, None, rarity)
    } else {
        let Some(bytes) = valid_module(choose, fewer) else { return };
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
