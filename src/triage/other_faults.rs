//! The faults of a module behind the one that our validator names. An engine that stops checking at a fault that it
//! does not see lets those pass too, and that is no second bug.

use super::prober::Prober;
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, Node, Number, code};
use crate::oracle::Input;
use crate::wasm::module::section;
use crate::wasm::{self};

/// Each comes from our validator, once the first fault is mended or taken out in some way.
pub(super) fn of(prober: &mut Prober<'_>, case: &Case, error: &wasm::Error) -> Vec<wasm::Error> {
    let mut faults: Vec<wasm::Error> = error.earlier().cloned().into_iter().collect();
    let module = edit::parse(&case.bytes, Bodies::Parsed);
    let Some(body) = error.function().and_then(|function| (function as usize).checked_sub(module.imported_functions()))
    else {
        return faults;
    };
    prober.ours(Input::of(case));
    let at = prober.validator().steps(&case.bytes, body).len();
    type Edit<'a> = &'a dyn Fn(&mut Node) -> Option<()>;
    let edits: [Edit<'_>; 4] = [
        &|module| module.entries_mut(section::CODE).get_mut(body).map(|body| *body = code::stub_body()),
        &|module| {
            module.entries_mut(section::CODE).fill(code::stub_body());
            Some(())
        },
        // An engine may look at an instruction's immediates in another order than we do.
        &|module| {
            module.code_mut(body)?.get_mut(at)?.visit_mut(&mut |node| {
                if matches!(node.kind, Kind::Index(_) | Kind::Unsigned(Number::Offset)) {
                    node.value = 0;
                }
            });
            if module.definitions(wasm::types::Space::Memory).next().is_none() {
                module.entries_mut(section::MEMORY).push(Node::raw(&[0, 0]));
            }
            Some(())
        },
        &|module| {
            let instruction = module.code_mut(body)?.get_mut(at)?;
            instruction.visit_mut(&mut |node| {
                if node.kind == Kind::Unsigned(Number::Alignment) {
                    node.value &= 64;
                }
            });
            Some(())
        },
    ];
    for edit in edits {
        let mut variant = module.clone();
        let ours = edit(&mut variant).map(|()| prober.ours(Input::of(&case.with_bytes(variant.encode()))));
        faults.extend(ours.as_ref().and_then(|ours| ours.wasm_error()).cloned());
    }
    // A changed immediate may change what the instruction takes.
    faults.retain(|fault| {
        fault.function() != error.function()
            || error.earlier().is_some()
            || (fault.op() == error.op() && fault.slot().is_none())
    });
    faults
}
