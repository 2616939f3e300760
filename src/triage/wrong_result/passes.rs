//! What a runnable module needs beyond the reducer's passes: constants in the place of computations, and plainer
//! instructions in the place of others, so that one fault ends as one module. Each pass works at one position.

use super::search::Search;
use super::traits::rank;
use crate::edit::control::{block_type, depths, inline, plain, shift_labels, unroll, with_value};
use crate::edit::{Kind, Node, Place, code};
use crate::generate::run::{COUNT, FLAG, dead_ranges, is_shaped};
use crate::wasm::ValType;
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::types::Space;

/// The passes that try pairs of positions wait until a body is this short.
const SHORT: usize = 48;

fn weight<'a>(code: impl IntoIterator<Item = &'a Node>) -> usize {
    code.into_iter().filter_map(Node::op).map(|op| 4 + usize::from(rank(op))).sum()
}

/// Different at each position, so that one is not taken for another without a trace.
fn constant(ty: ValType, at: usize) -> Option<Node> {
    match ty {
        ValType::I32 | ValType::I64 => Some(with_value(&format!("{ty}.const"), 1 + at as i64 % 63)),
        _ if ty.is_reference() => Some(Node { children: vec![Node::of_type(Place::Heap, ty)?], ..plain("ref.null") }),
        _ => (ty != ValType::BOTTOM).then(|| plain(&format!("{ty}.const"))),
    }
}

/// Puts drops and constants in the place of the statements from `start` on, the more of them the better.
pub(super) fn replace_statements(search: &mut Search<'_>, body: usize, start: usize) -> bool {
    let (code, effects) = (search.module.code(body).to_vec(), search.effects(body));
    let (mut taken, mut given, mut replacements) = (0, Vec::new(), Vec::new());
    let boundaries = code::statements(&code, &code::statement_ends(&code), start);
    for (count, pair) in (1usize..).zip(boundaries.windows(2)) {
        let (Some((popped, _)), Some((_, pushed))) = (effects.get(pair[0]), effects.get(pair[1] - 1)) else { break };
        taken += popped.saturating_sub(given.len());
        given.truncate(given.len().saturating_sub(*popped));
        given.extend(pushed);
        if code.len() > SHORT && count > 6 && !count.is_power_of_two() && count + 1 < boundaries.len() {
            continue;
        }
        let constants = |from: usize| given.iter().zip(start..).skip(from).map(|(&ty, at)| constant(ty, at));
        // An operand may stand in for a result. In dead code, the polymorphic stack may give or take any.
        let ways = [(taken, 0), (taken.saturating_sub(1), 1), (0, given.len()), (1, given.len()), (2, given.len())];
        for &(drops, kept) in &ways[..if code.len() > SHORT { 2 } else { ways.len() }] {
            let new: Option<Vec<Node>> = (0..drops).map(|_| Some(plain("drop"))).chain(constants(kept)).collect();
            replacements.extend(new.map(|new| (pair[1], new)));
        }
        // It drops any number of operands. In code with no branch it would seem to be the cause.
        if code.len() <= SHORT && code.iter().filter_map(Node::op).any(|op| rank(op) > rank(ops::named("return"))) {
            replacements.push((pair[1], vec![plain("return")]));
        }
        if given.len() == 1 && taken == 0 && given[0] == ValType::I32 {
            replacements.push((pair[1], vec![plain("i32.const")]));
        }
    }
    replacements.retain(|(end, new)| weight(new) < weight(&code[start..*end]));
    replacements.dedup();
    !replacements.is_empty()
        && search.splice_any(body, replacements.into_iter().rev().map(|(end, new)| (start..end, new)))
}

/// Removes a value that takes no operand, together with the `drop` that takes it, however far away that is.
pub(super) fn remove_dropped(search: &mut Search<'_>, body: usize, at: usize) -> bool {
    let (effects, code) = (search.effects(body), search.module.code(body));
    let class = |at: usize| code[at].op().map(|op| op.class);
    if !matches!(class(at), Some(Class::Const(_) | Class::RefNull | Class::LocalGet | Class::GlobalGet)) {
        return false;
    }
    let mut above = 0;
    for pair in code::statements(code, &code::statement_ends(code), at + 1).windows(2) {
        let (Some((popped, _)), Some((_, pushed))) = (effects.get(pair[0]), effects.get(pair[1] - 1)) else { break };
        if *popped > above {
            let between = (class(pair[0]) == Some(Class::Drop)).then(|| code[at + 1..pair[0]].to_vec());
            return search.splice_any(body, between.map(|between| (at..pair[1], between)));
        }
        above += pushed.len();
        above -= popped;
    }
    false
}

/// Says what the instruction at `at` does this time in plainer ones, though they may be more.
pub(super) fn make_plainer(search: &mut Search<'_>, body: usize, at: usize) -> bool {
    let code = search.module.code(body).to_vec();
    let (node, Some(op)) = (&code[at], code[at].op()) else { return false };
    let labels = node.descendants().filter(|leaf| leaf.kind == Kind::Index(Space::Label));
    let branches = labels.map(|label| vec![plain("drop"), with_value("br", label.value)]);
    let block = || Node { children: node.children[..1].to_vec(), ..plain("block") };
    let options: Vec<Vec<Node>> = match op.class {
        Class::BrIf | Class::BrTable => branches.collect(),
        Class::Loop => {
            return search.splice_any(body, [(at..at + 1, vec![block()])])
                || search.attempt_edit(|module| unroll(module, body, at));
        }
        Class::TryTable => vec![vec![block()]],
        Class::Call { tail: false } => return search.attempt_edit(|module| inline(module, body, at)),
        Class::Call { tail: true } => vec![vec![with_value("call", node.children[0].value), plain("return")]],
        Class::CallIndirect { tail } | Class::CallRef { tail } => {
            vec![vec![plain("drop"), plain(if tail { "return_call" } else { "call" })]]
        }
        Class::LocalGet if is_shaped(&code[at..], &COUNT) => {
            return search.attempt_edit(|module| count_to_flag(module, body, at));
        }
        Class::Return => vec![vec![with_value("br", depths(&code)[at])]],
        Class::SelectTyped => vec![vec![plain("select")]],
        Class::If => {
            let ends = code::statement_ends(&code);
            let alone = |arm: std::ops::Range<usize>| {
                (at..ends[at], [&[plain("drop"), block()], &code[arm], &[code::end()]].concat())
            };
            return search.splice_any(body, code::arms(&code, &ends, at).into_iter().map(alone));
        }
        _ => Vec::new(),
    };
    !options.is_empty() && search.splice_any(body, options.into_iter().map(|new| (at..at + 1, new)))
}

/// Puts a block around what comes before each piece of dead code in its arm. That code then still never runs, but it is
/// live to a validator.
pub(super) fn make_live(module: &mut Node) {
    for body in 0..module.entries(section::CODE).len() {
        for nth in (0..dead_ranges(module.code(body)).len()).rev() {
            let mut code = module.code(body).to_vec();
            let (end, outer) = (dead_ranges(&code)[nth].start, depths(&code));
            let opener = (0..end).rfind(|&at| outer[at] < outer[end]);
            let divides =
                |at: usize| outer[at] == outer[end] && code[at].op().is_some_and(|op| op.class.divides_block());
            let start = (0..end).rfind(|&at| Some(at) == opener || divides(at)).map_or(0, |at| at + 1);
            let params = opener.and_then(|at| module.block_signature(&code[at])).unwrap_or_default().0;
            for (node, depth) in code[start..end].iter_mut().zip(&outer[start..]) {
                shift_labels(node, depth - outer[end]);
            }
            code.insert(end, code::end());
            code.insert(start, Node { children: vec![block_type(module, params, Vec::new())], ..plain("block") });
            if let Some(old) = module.code_mut(body) {
                *old = code;
            }
        }
    }
}

/// Makes some statements from `start` on the whole body, with a short way from what they leave to the result.
pub(super) fn hoist(search: &mut Search<'_>, body: usize, start: usize) -> bool {
    const ENDINGS: [&[&str]; 9] = [
        &[],
        &["i64.extend_i32_u"],
        &["drop"],
        &["i64.sub"],
        &["i64.const"],
        &["drop", "i64.extend_i32_u"],
        &["i64.reinterpret_f64"],
        &["i32.reinterpret_f32", "i64.extend_i32_u"],
        &["i64x2.extract_lane"],
    ];
    let code = search.module.code(body).to_vec();
    if code.len() > 2 * SHORT {
        return false;
    }
    let ends = code::statements(&code, &code::statement_ends(&code), start).into_iter().skip(1);
    let bodies = ends.flat_map(|end| ENDINGS.map(|ending| (end, ending))).map(|(end, ending)| {
        let mut new = code::detached(&code[start..end]);
        new.extend(ending.iter().map(|name| plain(name)).chain([code::end()]));
        new
    });
    search.splice_any(body, bodies.filter(|new| weight(new) < weight(&code)).map(|new| (0..code.len(), new)))
}

/// Removes the instruction at `at`, or a parameter or result of the block there, with the constants and drops that go
/// with it, across blocks and branches.
pub(super) fn remove_value(search: &mut Search<'_>, body: usize, at: usize) -> bool {
    let code = search.module.code(body);
    let Some(op) = code[at].op().filter(|_| code.len() <= SHORT) else { return false };
    let mut variants = Vec::new();
    let mut add = |edit: &dyn Fn(&mut Node) -> Option<()>| {
        let mut module = search.module.clone();
        variants.extend(edit(&mut module).map(|()| module));
    };
    if !op.class.is_structural() {
        add(&|module| module.code_mut(body).map(|code| drop(code.remove(at))));
    } else if let Some((params, results)) =
        op.class.opens_block().then(|| search.module.block_signature(&code[at])).flatten()
    {
        let shortened = |types: &[Node]| {
            let mut all: Vec<_> = (0..types.len()).map(|nth| [&types[..nth], &types[nth + 1..]].concat()).collect();
            all.dedup();
            all.into_iter().chain([types.to_vec()])
        };
        let signatures =
            shortened(&params).flat_map(|params| shortened(&results).map(move |results| (params.clone(), results)));
        for narrower in signatures.filter(|(p, r)| p.len() + r.len() < params.len() + results.len()) {
            add(&|module| {
                let ty = block_type(module, narrower.0.clone(), narrower.1.clone());
                module.code_mut(body).map(|code| code[at].children[0] = ty)
            });
        }
    }
    variants.into_iter().any(|module| mend(search, module, body, usize::MAX, &mut 200))
}

/// Removes constants and drops until `module` is valid, and tries that. Each must move the first fault nearer to the
/// body's end than `distance`.
fn mend(search: &mut Search<'_>, module: Node, body: usize, distance: usize, tries_left: &mut usize) -> bool {
    let Some(left) = tries_left.checked_sub(1) else { return false };
    *tries_left = left;
    let (case, code) = (search.case_of(&module), module.code(body));
    let sound = search.effects_in(&case, body).len();
    if sound == code.len() {
        return search.attempt(case);
    }
    let is_leaf = |op: &Op| matches!(op.class, Class::Const(_) | Class::RefNull | Class::Drop | Class::LocalGet);
    code.len() - sound < distance
        && (0..=sound).rev().filter(|&at| code[at].op().is_some_and(is_leaf)).any(|at| {
            let mut shorter = module.clone();
            shorter.code_mut(body).map(|code| code.remove(at));
            mend(search, shorter, body, code.len() - sound, tries_left)
        })
}

/// Puts a flag in the place of the count at `at`, so that the loop goes round once more in all.
fn count_to_flag(module: &mut Node, body: usize, at: usize) -> Option<()> {
    /// `(global (mut i32) (i32.const 1))`
    const RAISED: [u8; 5] = [0x7f, 0x01, 0x41, 0x01, 0x0b];
    let global = module.definitions(Space::Global).count() as i64;
    module.entries_mut(section::GLOBAL).push(Node::raw(&RAISED));
    let flag = FLAG.into_iter().zip([global, 0, global]).map(|(name, value)| with_value(name, value));
    module.code_mut(body)?.splice(at..at + COUNT.len(), flag);
    Some(())
}
