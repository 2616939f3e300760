//! Changes a case so that its script fails in the test runner of the engine that has the bug.
//!
//! Many runners do not count a bare module, take any refusal for a link error, and compile a function only when it is
//! called. So the module must link, and the script must assert something of a call.

use anyhow::Result;

use super::{Item, runner};
use crate::corpus::{Assertion, Header, spectest};
use crate::edit::host::HostLimits;
use crate::edit::{self, Bodies, Node, code, sized, with_unsigned};
use crate::format::Dialect;
use crate::oracle::{Input, Patience, Runner};
use crate::triage::Wording;
use crate::wasm::module::section::{CODE, EXPORT, FUNCTION, IMPORT, TYPE};
use crate::wasm::types::Space;

const NO_CALL: &str = "the module's functions cannot be called, and a runner may compile only those that are";
const MOST_CALLS: usize = 8;
const LOCAL_GET: &[u8] = b"\x20";
const CALL: &[u8] = b"\x10";
/// `i64.const 0 return end`, which also discards the results of the calls.
const RETURN_ZERO: &[u8] = b"\x42\0\x0f\x0b";
const RUN_TYPE: &[u8] = b"\x60\0\x01\x7e";
const RUN_EXPORT: &[u8] = b"\x03run\0";

impl Item {
    /// Whether a runner could pass its script although the engine has the bug.
    pub(super) fn may_pass(&self) -> bool {
        match self.assertion {
            Assertion::Valid => self.outcome.is_none(),
            _ => !edit::parse(&self.module, Bodies::Raw).entries(IMPORT).is_empty(),
        }
    }

    /// Takes the first variant on which the engine goes wrong as the case records. Returns why the script may
    /// still pass, if it may.
    pub(super) fn sharpen(&mut self, header: &Header, engine: &mut Runner) -> Result<Option<&'static str>> {
        let (name, dialect) = (engine.engine.name.clone(), Dialect::Wasm(self.features));
        let recorded = header.oracles.get(&name).map(|said| Wording::new(&said.message));
        let variants = linkable(&self.module).flat_map(|module| match self.assertion {
            Assertion::Valid => [(MOST_CALLS, None), (0, Some(NO_CALL))].map(|(calls, doubt)| {
                with_run(&module, calls).and_then(|module| Some((Some(runner::outcome(&module)?), module, doubt)))
            }),
            _ => [Some((None, module, None)), None],
        });
        for (outcome, module, doubt) in Vec::from_iter(variants.flatten()) {
            let input = Input { bytes: &module, dialect };
            let is_same_class = engine.in_house.validate(input).class() == self.assertion.class();
            let said = engine.compare(input, Patience::Once)?;
            if is_same_class
                && said.diverges
                && header.diverges[&name] == said.verdict.word()
                && recorded.as_ref().is_none_or(|it| it.is_like(&Wording::new(said.verdict.message())))
            {
                (self.module, self.outcome) = (module, outcome);
                return Ok(doubt);
            }
        }
        Ok(Some("it shows the bug on no variant of the module that links and has a call"))
    }
}

/// The module with definitions in place of its imports, and then with each export of `spectest` for them.
fn linkable(module: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let defined = HostLimits { imports: Some(Vec::new()), copies_segments: true, ..HostLimits::default() }.fit(module);
    let imported = spectest::export_names().filter_map(|name| {
        let mut tree = edit::parse(module, Bodies::Raw);
        let names = [Node::name(b"spectest"), Node::name(name.as_bytes())];
        tree.entries_mut(IMPORT).first_mut()?.children.get_mut(..2)?.clone_from_slice(&names);
        Some(tree.encode())
    });
    [defined.unwrap_or_else(|| module.to_vec())].into_iter().chain(imported)
}

/// The module with an export `run`, which calls up to so many of its functions with default arguments, and returns 0.
/// A trap ends the calls, so the largest function, which is the likeliest to have the fault, comes first.
fn with_run(module: &[u8], calls: usize) -> Option<Vec<u8>> {
    let mut tree = edit::parse(module, Bodies::Raw);
    let (imported, defined) = (tree.imported(Space::Function), tree.entries(CODE).len());
    let (mut locals, mut body) = (Vec::new(), Vec::new());
    let mut order = Vec::from_iter(0..defined);
    order.sort_by_cached_key(|&nth| tree.entries(CODE)[nth].encode().len());
    for nth in order.into_iter().rev().take(calls) {
        for parameter in tree.signature_of_body(nth)?.0 {
            body.extend(with_unsigned(LOCAL_GET, locals.len()));
            locals.push(parameter.clone());
        }
        body.extend(with_unsigned(CALL, imported + nth));
    }
    let entries = [
        (FUNCTION, with_unsigned(&[], tree.definitions(Space::Type).count())),
        (TYPE, RUN_TYPE.to_vec()),
        (EXPORT, with_unsigned(RUN_EXPORT, imported + defined)),
        (CODE, sized(&[&code::locals(locals.into_iter()).encode(), &body, RETURN_ZERO].concat())),
    ];
    entries.into_iter().for_each(|(id, entry)| tree.entries_mut(id).push(Node::raw(&entry)));
    Some(tree.encode())
}
