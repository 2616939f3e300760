//! Valid modules of many short functions, for an engine that compiles. It takes a hundred times as long for a function
//! as a generator does. So a large pool of functions is made, and the engine gets each pair of instruction and type in
//! it once, the rarest first.

use std::collections::{HashMap, HashSet};

use super::choices::Choices;
use super::dead_code::CHOICES_PER_BODY;
use super::dead_code::for_compiler::{Function, Pair, Reach, functions};
use crate::case::Case;
use crate::edit::Node;
use crate::wasm::module::section;
use crate::wasm::{Feature, Features};

/// The sets of declarations in a pool, and the functions that are made for each.
const CONTEXTS: usize = 1024;
const CANDIDATES: usize = 48;
const MOST_FUNCTIONS: usize = 24;
/// A seed for each context.
pub(super) const CHOICES: usize = 4 * CONTEXTS;

pub(super) fn generate(choose: &mut Choices<'_>, features: Features, out: &mut Vec<Case>) {
    // Without typed references there are far fewer pairs.
    let contexts = if features.has(Feature::FunctionReferences) { CONTEXTS } else { CONTEXTS / 8 };
    let (mut pool, mut input) = (Vec::new(), vec![0; CANDIDATES * CHOICES_PER_BODY]);
    for _ in 0..contexts {
        fastrand::Rng::with_seed(u32::from_le_bytes([(); 4].map(|()| choose.byte())).into()).fill(&mut input);
        pool.extend(functions(&mut Choices::new(&input), features, CANDIDATES));
        if choose.exhausted() {
            break;
        }
    }
    let mut counts: HashMap<Pair, usize> = HashMap::new();
    for &pair in pool.iter().flat_map(|(_, functions)| functions).flat_map(|function| &function.pairs) {
        *counts.entry(pair).or_default() += 1;
    }
    // A compiler has fewer ways to go wrong in code that it skips.
    let commonness = |function: &Function| {
        function.pairs.iter().map(|pair| counts[pair] * if pair.reach == Reach::Live { 1 } else { 16 }).min()
    };
    for (_, functions) in &mut pool {
        functions.retain(|function| !function.pairs.is_empty());
        functions.sort_by_cached_key(commonness);
    }
    pool.sort_by_cached_key(|(_, functions)| functions.first().and_then(commonness));
    let mut seen = HashSet::new();
    for (context, functions) in pool {
        let mut is_new = |function: &Function| {
            let before = seen.len();
            seen.extend(function.pairs.iter().copied());
            seen.len() > before
        };
        let chosen: Vec<Function> = functions.into_iter().filter(&mut is_new).take(MOST_FUNCTIONS).collect();
        out.extend((!chosen.is_empty()).then(|| Case::valid_wasm(module(context, &chosen), features)));
    }
}

fn module(mut context: Node, functions: &[Function]) -> Vec<u8> {
    let declaration = context.entries(section::FUNCTION).last().cloned();
    for function in functions {
        context.entries_mut(section::FUNCTION).extend(declaration.clone());
        context.entries_mut(section::CODE).push(Node::raw(&function.body));
    }
    context.encode()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::test_support::{assert_valid, random_bytes};

    #[test]
    fn the_modules_are_valid_and_the_first_have_many_functions() {
        for features in [Features::ALL, Features::WASM1] {
            let (input, mut cases) = (random_bytes(&mut fastrand::Rng::with_seed(1), CHOICES / 16), Vec::new());
            generate(&mut Choices::new(&input), features, &mut cases);
            cases.iter().for_each(|case| assert_valid(&case.bytes, features));
            assert!(crate::wasm::module::bodies(&cases[0].bytes, features).count() > MOST_FUNCTIONS / 2);
        }
    }
}
