//! Passes that reshape the function bodies of a small module.

use super::items::without_unused;
use super::shape::{LONG, exceptional, shape_of};
use super::tree::Shrinker;
use crate::edit::{self, Bodies, Kind, Node, Place, code};
use crate::format::Dialect;
use crate::oracle::{InHouse, Input};
use crate::wasm::body::Trace;
use crate::wasm::module::section;
use crate::wasm::ops::{Class, op};
use crate::wasm::types::Space;
use crate::wasm::{Features, ValType};

/// The bodies that are more than a stub, and not one of many alike.
fn real_bodies(module: &Node) -> Vec<usize> {
    let (bodies, stub) = (module.entries(section::CODE), code::stub_body());
    exceptional(bodies.iter().map(shape_of)).into_iter().filter(|&body| bodies[body] != stub).collect()
}

/// The positions in `code` that are not in a long repetition.
fn positions(code: &[Node]) -> Vec<usize> {
    let shapes: Vec<u16> = code.iter().map(shape_of).collect();
    exceptional((0..code.len()).map(|at| &shapes[at..code.len().min(at + 3)]))
}

/// The state in a body after `count` instructions.
fn trace_to(in_house: &mut InHouse, bytes: &[u8], body: usize, count: usize) -> Option<Trace> {
    // It may be a panic of our own validator that is being reduced.
    in_house.validate(Input { bytes, dialect: Dialect::Wasm(Features::KNOWN) }).validity()?;
    in_house.validator.trace_to(bytes, body, count)
}

/// Makes a plain block of one arm of an `if` or a `try`, which would otherwise stay in a case's signature.
pub(super) fn keep_one_arm(shrinker: &mut Shrinker<'_, '_>) {
    for body in real_bodies(&shrinker.module) {
        let code = shrinker.module.code(body).to_vec();
        let ends = code::statement_ends(&code);
        let has_arms = |&start: &usize| code[start].op().is_some_and(|op| matches!(op.class, Class::If | Class::Try));
        positions(&code).into_iter().filter(has_arms).any(|start| {
            code::arms(&code, &ends, start).into_iter().any(|arm| {
                shrinker.attempt(|module| {
                    let is_if = code[start].op()?.class == Class::If;
                    let condition = is_if.then(|| code::instruction(op!("drop")));
                    let block = Node { kind: Kind::Instruction(op!("block")), ..code[start].clone() };
                    let plain = condition.into_iter().chain([block]).chain(code[arm].to_vec()).chain([code::end()]);
                    module.code_mut(body)?.splice(start..ends[start], plain);
                    Some(())
                })
            })
        });
    }
}

/// Removes up to four statements in a row from any expression, which halving misses: a value with what takes it.
pub(super) fn remove_short_runs(shrinker: &mut Shrinker<'_, '_>) {
    shrinker.for_each(Node::is_expression, |shrinker, nth, expression| {
        for start in positions(&expression.children).into_iter().rev() {
            for (count, filler) in (1..=4).rev().flat_map(|count| [(count, None), (count, Some(code::unreachable()))]) {
                shrinker.attempt(|module| {
                    let code = &mut module.find_mut(nth, &Node::is_expression)?.children;
                    let end = *code::statements(code, &code::statement_ends(code), start).get(count)?;
                    code.splice(start..end, filler);
                    Some(())
                });
            }
            // Code that does not nest has no statements.
            for end in start + 2..start + 5 {
                shrinker.attempt(|module| {
                    let code = &mut module.find_mut(nth, &Node::is_expression)?.children;
                    (end <= code.len()).then(|| drop(code.drain(start..end)))
                });
            }
        }
    });
}

/// Moves a body's code to the end of the one before, where its function is then not needed.
pub(super) fn join_bodies(shrinker: &mut Shrinker<'_, '_>) {
    for pair in real_bodies(&shrinker.module).windows(2).rev() {
        let (first, second) = (pair[0], pair[1]);
        // Live code stays live if it can.
        [None, Some(code::unreachable())].into_iter().any(|between| {
            shrinker.attempt(|module| {
                let moved = module.code_mut(second)?.clone();
                let code = module.code_mut(first)?;
                code.pop();
                code.extend(between.into_iter().chain(moved));
                module.entries_mut(section::CODE)[second] = code::stub_body();
                *module = edit::parse(&without_unused(&module.encode(), &|| false)?, Bodies::Parsed);
                Some(())
            })
        });
    }
}

/// Gives a body's function a type of its own, and drops the old one if that is then unused.
fn retype(module: &mut Node, body: usize, params: Vec<Node>, results: Vec<Node>) -> Option<()> {
    module.set_signature_of_body(body, params, results)?;
    module.remove_unreferenced_types()
}

fn set_results(module: &mut Node, body: usize, results: Vec<Node>) -> Option<()> {
    retype(module, body, module.signature_of_body(body)?.0.to_vec(), results)
}

/// Code that leaves what is on the stack in `trace`, from new locals.
fn stand_ins(module: &mut Node, body: usize, trace: &Trace) -> Option<Vec<Node>> {
    let writable = trace.operands.iter().rev().map_while(|operand| Node::of_type(Place::Value, operand.ty));
    let mut code: Vec<Node> = writable.map(|ty| get_new_local(module, body, ty)).collect::<Option<_>>()?;
    code.extend(trace.polymorphic.then(code::unreachable));
    code.reverse();
    Some(code)
}

fn get_new_local(module: &mut Node, body: usize, ty: Node) -> Option<Node> {
    let mut get = code::instruction(op!("local.get"));
    get.children[0].value = module.add_local(body, ty)?.into();
    Some(get)
}

/// Makes the rest of an arm the whole body. Parameters stand in for the operands that it found, and the function's
/// results stay or become those of some block.
pub(super) fn hoist_tails(shrinker: &mut Shrinker<'_, '_>) {
    for body in real_bodies(&shrinker.module) {
        let (module, code) = (shrinker.module.clone(), shrinker.module.code(body).to_vec());
        let openers = code.iter().filter(|node| node.op().is_some_and(|op| op.class.opens_block()));
        let signatures = openers.filter_map(|opener| module.block_signature(opener)).take(4);
        let mut labels: Vec<_> =
            [None].into_iter().chain(signatures.flat_map(|(params, results)| [Some(results), Some(params)])).collect();
        labels.dedup();
        let (ends, bytes, mut in_house) = (code::statement_ends(&code), module.encode(), InHouse::default());
        positions(&code).into_iter().filter(|&start| start > 0).rev().any(|start| {
            let trace = if shrinker.must_stop() { None } else { trace_to(&mut in_house, &bytes, body, start) };
            let mut proposals =
                labels.iter().flat_map(|results| [(results, None), (results, Some(code::unreachable()))]);
            proposals.any(|(results, last)| {
                shrinker.attempt(|module| {
                    let tail = code::detached(&code[start..*code::statements(&code, &ends, start).last()?]);
                    let operands = trace.as_ref().map_or(Some(Vec::new()), |trace| stand_ins(module, body, trace))?;
                    *module.code_mut(body)? =
                        operands.into_iter().chain(tail).chain(last).chain([code::end()]).collect();
                    results.clone().map_or(Some(()), |results| set_results(module, body, results))?;
                    rebuild_locals(module, body, |_| true)
                })
            })
        });
    }
}

/// Ends a body sooner, and lets the function's result take what the removed instructions took.
pub(super) fn end_early(shrinker: &mut Shrinker<'_, '_>) {
    for body in real_bodies(&shrinker.module) {
        let numbers = [ValType::I32, ValType::I64].map(|ty| Node::of_type(Place::Value, ty));
        let is_value_type = |node: &&Node| {
            matches!(node.kind, Kind::Type { place: Place::Value | Place::Reference | Place::Storage, .. })
        };
        let written = shrinker.module.descendants().filter(is_value_type).take(12).map(|ty| Some(ty.as_value_type()));
        let results: Vec<Option<Node>> = [None].into_iter().chain(numbers).chain(written).collect();
        let code = shrinker.module.code(body);
        let (mut boundaries, positions) = (code::statements(code, &code::statement_ends(code), 0), positions(code));
        boundaries.retain(|at| *at == code.len() || positions.binary_search(at).is_ok());
        // With no result, `unreachable` may take what is left.
        let endings = results.iter().map(|result| (result, None)).chain([(&None, Some(code::unreachable()))]);
        let mut proposals = boundaries.into_iter().flat_map(|end| endings.clone().map(move |ending| (end, ending)));
        proposals.any(|(end, (result, last))| {
            shrinker.attempt(|module| {
                module.code_mut(body)?.splice(end.., last.into_iter().chain([code::end()]));
                set_results(module, body, Vec::from_iter(result.clone()))?;
                rebuild_locals(module, body, |_| true)
            })
        });
    }
}

/// A statement that only yields a value becomes a parameter.
pub(super) fn values_to_parameters(shrinker: &mut Shrinker<'_, '_>) {
    let mut in_house = InHouse::default();
    for body in real_bodies(&shrinker.module) {
        for (start, count) in
            positions(shrinker.module.code(body)).into_iter().rev().flat_map(|start| [(start, 2), (start, 1)])
        {
            shrinker.attempt(|module| {
                let code = module.code(body);
                let end = *code::statements(code, &code::statement_ends(code), start).get(count)?;
                let value = trace_to(&mut in_house, &module.encode(), body, end)?.operands.pop()?;
                let get = get_new_local(module, body, Node::of_type(Place::Value, value.ty)?)?;
                module.code_mut(body)?.splice(start..end, [get]);
                rebuild_locals(module, body, |_| true)
            });
        }
    }
}

/// Keeps only the locals that the code names, in the order in which it does; `as_parameter` is told whether each was one.
fn rebuild_locals(module: &mut Node, body: usize, as_parameter: impl Fn(bool) -> bool) -> Option<()> {
    let (old_params, results) = module.signature_of_body(body)?;
    let runs = &module.entries(section::CODE)[body].children.first()?.children;
    let type_of = |mut index: usize| {
        let params = old_params.iter().map(|ty| (1, ty));
        let mut all = params.chain(runs.iter().map(|run| (run.children[0].value as usize, &run.children[1])));
        all.find(|&(count, _)| index.checked_sub(count).map(|rest| index = rest).is_none()).map(|(_, ty)| ty.clone())
    };
    let mut seen = std::collections::HashSet::new();
    let named =
        module.code(body).iter().flat_map(|node| &node.children).filter(|node| node.kind == Kind::Index(Space::Local));
    let used = named
        .map(|node| node.value as usize)
        .filter(|&index| seen.insert(index))
        .filter_map(|index| Some((index, type_of(index)?)));
    let (params, locals): (Vec<_>, Vec<_>) = used.partition(|&(index, _)| as_parameter(index < old_params.len()));
    let renumbered: std::collections::HashMap<usize, i64> =
        params.iter().chain(&locals).map(|&(index, _)| index).zip(0..).collect();
    let results = results.to_vec();
    let entry = &mut module.entries_mut(section::CODE)[body];
    entry.children[0] = code::locals(locals.into_iter().map(|(_, ty)| ty));
    entry.visit_mut(&mut |node| {
        if node.kind == Kind::Index(Space::Local) {
            node.value = renumbered.get(&(node.value as usize)).copied().unwrap_or(renumbered.len() as i64);
        }
    });
    retype(module, body, params.into_iter().map(|(_, ty)| ty).collect(), results)
}

/// Shortens a run of locals from its front, so that the locals after it keep their types.
pub(super) fn shorten_local_runs(shrinker: &mut Shrinker<'_, '_>) {
    for body in real_bodies(&shrinker.module) {
        let runs =
            |module: &Node| module.entries(section::CODE)[body].children.first().map(|runs| runs.children.clone());
        let mut first = shrinker.module.signature_of_body(body).map_or(0, |(params, _)| params.len() as i64);
        let before = runs(&shrinker.module).unwrap_or_default();
        for (nth, run) in before.iter().enumerate().filter(|_| before.len() <= LONG) {
            let left = shrinker.bisect(run.children[0].value as u64, |module, count| {
                let entry = module.entries_mut(section::CODE).get_mut(body)?;
                let declared = &mut entry.children.first_mut()?.children.get_mut(nth)?.children[0].value;
                let removed = std::mem::replace(declared, count as i64).wrapping_sub(count as i64);
                entry.visit_mut(&mut |node| {
                    if node.kind == Kind::Index(Space::Local) && node.value >= first {
                        node.value = node.value.saturating_sub(removed).max(first);
                    }
                });
                Some(())
            });
            first = first.saturating_add_unsigned(left);
        }
    }
}

pub(super) fn compact_locals(shrinker: &mut Shrinker<'_, '_>) {
    let roles: [fn(bool) -> bool; 3] = [|_| true, |was_parameter| was_parameter, |_| false];
    for body in real_bodies(&shrinker.module) {
        roles.iter().any(|role| shrinker.attempt(|module| rebuild_locals(module, body, role)));
    }
}
