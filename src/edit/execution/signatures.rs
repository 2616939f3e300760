//! Removes parameters and results from calls and blocks, along with the constants that supply them and the drops that
//! consume them.

use super::Execution;
use super::control::{block_type, depths};
use crate::edit::{Kind, Node, code};
use crate::wasm::ops::Class;
use crate::wasm::types::Space;

/// A body, and the place of an instruction in it.
type Position = (usize, usize);

impl Execution {
    /// Returns candidate modules, in each of which the call or block at `at` lacks one parameter or result.
    pub(super) fn with_shorter_type(&self, body: usize, at: usize) -> Option<Vec<Option<Vec<u8>>>> {
        let (code, signature) = (self.module.code(body), &self.types[body][at]);
        let callee = matches!(code[at].op()?.class, Class::Call { .. }).then(|| code[at].children[0].value as usize);
        let (params, results) = match callee {
            Some(callee) => self.module.signature_of_body(callee).map(|it| (it.0.to_vec(), it.1.to_vec()))?,
            None => self.module.block_signature(&code[at])?,
        };
        let (after, below) = (code::statement_ends(code)[at], signature.height.checked_sub(signature.operands.len())?);
        let end = callee.map_or((body, after - 1), |callee| (callee, self.types[callee].len() - 1));
        let without = |nth: usize| {
            let (mut params, mut results, mut module) = (params.clone(), results.clone(), self.module.clone());
            let mut doomed = match nth.checked_sub(params.len()) {
                Some(result) => {
                    results.remove(result);
                    [self.maker(end, result), self.dropper((body, after), below + result)]
                }
                None => {
                    let ty = params.remove(nth);
                    if let Some(callee) = callee {
                        to_local(&mut module, callee, nth as i64, ty)?;
                    }
                    [
                        self.maker((body, at), below + nth),
                        self.dropper((body, at + 1), nth).filter(|_| callee.is_none()),
                    ]
                }
            };
            match callee {
                Some(callee) => module.set_signature_of_body(callee, params, results)?,
                None => module.code_mut(body)?[at].children[0] = block_type(&mut module, params, results),
            }
            doomed.sort();
            for (body, at) in doomed.into_iter().rev().flatten() {
                module.code_mut(body)?.remove(at);
            }
            module.remove_unreferenced_types()?;
            Some(module.encode())
        };
        Some((0..params.len() + results.len()).rev().map(without).collect())
    }

    /// Returns the last position up to `at`, at the same nesting depth, where the block's stack holds `height`
    /// operands.
    pub(super) fn last_at_height(&self, (body, at): Position, height: usize) -> Option<usize> {
        let depths = depths(self.module.code(body));
        (0..=at).rfind(|&place| depths[place] == depths[at] && self.types[body][place].height == height)
    }

    /// Finds the instruction that pushed the operand in `slot` without popping any. `slot` counts from the bottom of
    /// the block's stack.
    fn maker(&self, (body, at): Position, slot: usize) -> Option<Position> {
        let place = self.last_at_height((body, at), slot)?;
        self.module.code(body)[place].op().filter(|op| !op.class.is_structural()).map(|_| (body, place))
    }

    /// Finds the `drop` that later consumes the operand in `slot`, or returns `None` if something else consumes it.
    pub(super) fn dropper(&self, (body, at): Position, slot: usize) -> Option<Position> {
        let (code, types) = (self.module.code(body), &self.types[body]);
        let takes_it = |&place: &usize| types[place].height <= slot + types[place].operands.len();
        let place = code::statements(code, &code::statement_ends(code), at).into_iter().find(takes_it)?;
        (code[place].op()?.class == Class::Drop).then_some((body, place))
    }
}

/// Redirects the uses of a parameter to a new local, and renumbers the locals as if the parameter were gone.
fn to_local(module: &mut Node, body: usize, param: i64, ty: Node) -> Option<()> {
    let local = i64::from(module.add_local(body, ty)?);
    let indices = module.code_mut(body)?.iter_mut().flat_map(|node| &mut node.children);
    for index in indices.filter(|node| node.kind == Kind::Index(Space::Local) && node.value >= param) {
        index.value = if index.value == param { local } else { index.value } - 1;
    }
    Some(())
}
