//! Variants of a diverging module. What an engine says of them shows where its fault lies.

use super::site::{Site, StandIns, drops};
use super::words::family;
use crate::case::Case;
use crate::edit::{self, Bodies, Kind, NULLABLE, Node, Place, code};
use crate::oracle::{InHouse, Input, Validation};
use crate::wasm::error::Expected;
use crate::wasm::module::section;
use crate::wasm::ops::{self, Class};
use crate::wasm::rule::Rule;
use crate::wasm::types::{Heap, ValType};
use crate::wasm::{self, body::Operand};

fn variant(case: &Case, bodies: Bodies, edit: impl FnOnce(&mut Node)) -> Case {
    let mut module = edit::parse(&case.bytes, bodies);
    edit(&mut module);
    like(case, &module)
}

pub(super) fn like(case: &Case, module: &Node) -> Case {
    Case { bytes: module.encode(), dialect: case.dialect, known_valid: None }
}

pub(super) fn in_shortest_encoding(case: &Case) -> Case {
    variant(case, Bodies::Parsed, |module| {
        module.visit_mut(&mut |node| {
            node.padding = 0;
            if let (Kind::Type { prefix, .. }, ..0) = (&mut node.kind, node.value) {
                prefix.take_if(|prefix| *prefix == NULLABLE);
            }
        });
    })
}

pub(super) fn without_code(case: &Case) -> Case {
    variant(case, Bodies::Raw, |module| {
        if !module.entries(section::CODE).is_empty() {
            module.entries_mut(section::CODE).fill(code::stub_body());
        }
    })
}

/// With `unreachable` for each instruction of these families, and for each block that has one as an arm.
pub(super) fn without_instructions(case: &Case, families: &[String]) -> Case {
    let is_named = |node: &Node| node.op().is_some_and(|op| families.iter().any(|named| named == family(op)));
    variant(case, Bodies::Parsed, |module| {
        for body in 0..module.entries(section::CODE).len() {
            let Some(code) = module.code_mut(body) else { continue };
            let (mut kept, mut open, mut doomed_from) = (Vec::new(), Vec::new(), None);
            for node in code.drain(..) {
                let (class, named) = (node.op().map(|op| op.class), is_named(&node));
                if class.is_some_and(|class| class.opens_block()) {
                    open.push(kept.len());
                }
                let is_structural = class.is_some_and(|class| class.is_structural());
                if named && is_structural && doomed_from.is_none() {
                    doomed_from = open.last().copied();
                }
                kept.push(if named && !is_structural { code::unreachable() } else { node });
                if class.is_some_and(|class| class.closes_block())
                    && let Some(start) = open.pop().filter(|&start| Some(start) == doomed_from)
                {
                    kept.splice(start.., [code::unreachable()]);
                    doomed_from = None;
                }
            }
            *code = kept;
        }
    })
}

fn example_of(expected: Expected) -> ValType {
    match expected {
        Expected::Type(ty) => ty,
        Expected::Reference => Heap::FUNC.nullable(),
        Expected::NumberOrVector | Expected::Value => ValType::I32,
    }
}

/// An operand of the wrong type, and where it came from.
pub(super) struct Mismatch {
    pub operand: Operand,
    /// The types of the operands above it.
    pub above: Vec<ValType>,
    /// What keeps the found type from matching the expected one.
    pub relation: &'static str,
    /// Stands also for a whole class of types that the instruction takes.
    expected: ValType,
    error: wasm::Error,
}

impl Mismatch {
    pub fn find(in_house: &mut InHouse, case: &Case, error: &wasm::Error) -> Option<Mismatch> {
        in_house.validate(Input::of(case));
        Mismatch::in_last_module(in_house, &case.bytes, error)
    }

    /// `bytes` must be what the in_house ruled on last.
    pub fn in_last_module(in_house: &mut InHouse, bytes: &[u8], error: &wasm::Error) -> Option<Mismatch> {
        let trace = in_house.validator.trace(bytes, error)?;
        let nth = error.slot()?.checked_sub(trace.base)?;
        let (operand, types) = (trace.operands.get(nth)?, &in_house.validator.context().types);
        let expected = example_of(error.expected_operand()?);
        let relation = match (operand.ty.heap(), expected.heap()) {
            _ if types.matches(operand.ty.with_null(false), expected) => "nullability",
            (Some(found), Some(wanted)) if found.index().and(wanted.index()).is_some() => "defined-types",
            (Some(_), Some(_)) => "heap-types",
            _ => "numbers",
        };
        let above = trace.operands[nth + 1..].iter().map(|operand| operand.ty).collect();
        Some(Mismatch { operand: *operand, above, relation, expected, error: error.clone() })
    }

    /// `block (result ty) contents end`
    fn block(ty: ValType, contents: Vec<Node>) -> Option<Vec<Node>> {
        let mut opener = code::instruction(const { ops::named("block") });
        opener.children = vec![Node::of_type(Place::Block, ty)?];
        Some([vec![opener], contents, vec![code::end()]].concat())
    }

    /// Instructions that yield the found type, with no rule involved but that of blocks.
    fn plain_producer(&self) -> Option<Vec<Node>> {
        Mismatch::block(self.operand.ty, vec![code::unreachable()])
    }

    /// Puts `test` before the instruction that takes the operand, with that on top, and a `local.set` if asked.
    fn insert(&self, case: &Case, mut test: Vec<Node>, then_set: bool) -> Option<Case> {
        let mut site = Site::of_fault(case, &self.error)?;
        if then_set {
            let mut set = code::instruction(const { ops::named("local.set") });
            set.children[0].value =
                site.module.add_local(site.body, Node::of_type(Place::Value, self.expected)?)?.into();
            test.push(set);
        }
        Some(like(case, &site.after(drops(self.above.len()).chain(test).chain([code::unreachable()]))?))
    }

    /// If the type of `operand` follows from what its producer took: that, and the case with a stand-in for it.
    pub fn with_plain_input(&self, in_house: &mut InHouse, case: &Case, operand: Operand) -> Option<(Operand, Case)> {
        let passes_on = matches!(operand.producer.class, Class::RefAsNonNull | Class::Convert { .. } | Class::BrOnNull);
        if !passes_on || !operand.is_last {
            return None;
        }
        in_house.validate(Input::of(case));
        let input = in_house.validator.trace_at(&case.bytes, &self.error, operand.offset)?.operands.pop()?;
        let types = vec![Node::of_type(Place::Value, input.ty)?];
        Some((input, like(case, &Site::at_offset(case, &self.error, operand.offset)?.with_stand_ins(types)?)))
    }

    pub fn with_plain_consumer(&self, case: &Case) -> Option<Case> {
        self.insert(case, Vec::new(), true)
    }

    pub fn with_both_plain(&self, case: &Case) -> Option<Case> {
        self.insert(case, self.plain_producer()?, true)
    }

    /// As the result of a block, in case it is `local.set` that the engine does not check.
    pub fn with_other_consumer(&self, case: &Case) -> Option<Case> {
        self.insert(case, Mismatch::block(self.expected, self.plain_producer()?)?, false)
    }

    /// The instruction at the start of its function, after stand-ins for all its operands, if it is in no block.
    pub fn with_consumer_in_live_code(&self, in_house: &mut InHouse, case: &Case) -> Option<Case> {
        const MOST_MISSING: usize = 8;
        let with_operands = |below: &[ValType], own: ValType| {
            let types = below.iter().chain([&own]).chain(&self.above).map(|&ty| Node::of_type(Place::Value, ty));
            let (mut site, mut stand_ins) = (Site::of_fault(case, &self.error)?, StandIns::default());
            let operands = stand_ins.exchange(0, types.collect::<Option<Vec<_>>>()?);
            site.module.code_mut(site.body)?.splice(..site.at, operands);
            Some(like(case, &stand_ins.import_into(site.module)))
        };
        // With the right type in its place, our validator names each operand that dead code did without.
        let mut below = Vec::new();
        while below.len() < MOST_MISSING
            && let Validation::Wasm(error) = in_house.validate(Input::of(&with_operands(&below, self.expected)?))
            && (error.broken_rule(), error.op()) == (Rule::StackUnderflow, self.error.op())
        {
            below.insert(0, example_of(error.expected_operand()?));
        }
        with_operands(&below, self.operand.ty)
    }

    pub fn alone_in_live_code(&self, case: &Case) -> Option<Case> {
        let test = Mismatch::block(self.expected, self.plain_producer()?)?;
        let mut site = Site::of_fault(case, &self.error)?;
        *site.module.code_mut(site.body)? = [test, vec![code::unreachable(), code::end()]].concat();
        Some(like(case, &site.module))
    }
}
