//! Every short sequence of instructions after every kind of terminator, shortest first.
//!
//! The alphabet has one instruction for each distinct typing that a fixed context allows. A sequence stands in the
//! innermost of several nested blocks, and is followed by `unreachable`, so that only the sequence can be at fault; `end` is
//! in the alphabet for testing what it leaves.

use std::collections::HashSet;
use std::mem::discriminant;

use super::model::{Catch, Instruction, Label, Scope};
use super::slice::Slicer;
use crate::case::Case;
use crate::edit::{self, Bodies};
use crate::wasm::ops::{self, Class, Immediate, Op};
use crate::wasm::types::{BlockType, Heap, Space, ValType};
use crate::wasm::{Features, Validator};

/// The context. Lines that the features do not allow are left out. It has no 64-bit table: some engines with memory64
/// lack those, and would abstain on every sequence.
const DECLARATIONS: &str = "
    (memory 1)
    (memory i64 1)
    (table 1 funcref)
    (table 1 externref)
    (global (mut i64) (i64.const 0))
    (type $pair (func (param f32) (result i32 funcref)))
    (type $struct (sub (struct (field (mut i8)) (field (mut anyref)))))
    (type $subtype (sub $struct (struct (field (mut i8)) (field (mut anyref)))))
    (type $numbers (array (mut i16)))
    (type $functions (array (mut funcref)))
    (tag (param i64))
    (elem func 0)
    (data \"\")
    (type $step (func (result f32))) (type $rest (cont $step)) (tag (result f32))
    (type $switched (func (param (ref $rest)) (result f32))) (type (cont $switched))
    (rec (type $described (descriptor $descriptor) (struct)) (type $descriptor (describes $described) (struct)))
";

/// The types of the function's parameters, and of the blocks around the sequence from the outside in.
const PARAMETERS: [&str; 3] = ["i32", "externref", "(ref $subtype)"];
const BLOCKS: [&str; 6] =
    ["", "(result f32)", "(result anyref)", "(result (ref $struct))", "(result i32 funcref)", "(result exnref)"];

/// Each with its operands. The last opens two blocks of its own.
const TERMINATORS: [&str; 8] = [
    "unreachable",
    "i64.const 0 br 0",
    "i64.const 0 i32.const 0 br_table 0 0",
    "i32.const 0 return",
    "i64.const 0 throw 0",
    "ref.null exn throw_ref",
    "i32.const 0 return_call 0",
    "try catch_all rethrow 0",
];

struct Step {
    code: Vec<u8>,
    class: Class,
}

struct Opening {
    code: Vec<u8>,
    /// The blocks that are open after it, the function's included.
    depth: usize,
}

pub(crate) struct Sweep {
    features: Features,
    slicer: Slicer,
    openings: Vec<Opening>,
    alphabet: Vec<Step>,
}

/// The text of the context, as it grows by whatever keeps it valid.
#[derive(Clone, Default)]
struct Draft {
    declarations: String,
    parameters: String,
    code: String,
    depth: usize,
}

impl Draft {
    fn assemble(&self, features: Features) -> Option<Vec<u8>> {
        let Draft { declarations, parameters, code, depth } = self;
        // The unused `data.drop` makes the assembler write a data count section.
        let drop = if declarations.contains("(data") { "data.drop 0" } else { "" };
        let ends = "unreachable end ".repeat(*depth);
        let text = format!(
            "(module {declarations} (func (param i32) (result i32) {drop} unreachable)
               (func (param {parameters}) (result i32) {code} {ends} unreachable))"
        );
        let mut module = edit::parse(&wat::parse_str(text).ok()?, Bodies::Raw);
        module.children.retain(|section| section.section_id() != Some(0));
        Some(module.encode()).filter(|bytes| Validator::new(features).validate(bytes).is_ok())
    }

    fn try_to(&mut self, features: Features, change: impl FnOnce(&mut Draft)) {
        let mut changed = self.clone();
        change(&mut changed);
        if changed.assemble(features).is_some() {
            *self = changed;
        }
    }

    /// The module, and its last body's code up to where the sequence goes.
    fn opening(&self, features: Features) -> Option<(edit::Node, Vec<edit::Node>)> {
        let mut module = edit::parse(&self.assemble(features)?, Bodies::Parsed);
        let mut code = module.code_mut(1)?.clone();
        code.truncate(code.len() - 2 * (self.depth + 1));
        Some((module, code))
    }
}

impl Sweep {
    pub fn new(features: Features) -> Sweep {
        Sweep::build(features).expect("the parts that need no feature are valid")
    }

    fn build(features: Features) -> Option<Sweep> {
        let mut draft = Draft::default();
        DECLARATIONS.lines().for_each(|line| draft.try_to(features, |draft| draft.declarations += line));
        PARAMETERS.iter().for_each(|ty| draft.try_to(features, |draft| draft.parameters += &format!(" {ty}")));
        for block in BLOCKS
            .iter()
            .map(|results| format!(" block {results}"))
            .chain([" i32.const 0 if (result i64) unreachable else".into()])
        {
            draft.try_to(features, |draft| (draft.code, draft.depth) = (draft.code.clone() + &block, draft.depth + 1));
        }
        let (module, blocks) = draft.opening(features)?;
        let (module, mut validator) = (module.encode(), Validator::new(features));
        let openings = TERMINATORS.iter().filter_map(|terminator| {
            let depth = draft.depth + usize::from(terminator.starts_with("try"));
            let (_, code) =
                Draft { code: format!("{} {terminator}", draft.code), depth, ..draft.clone() }.opening(features)?;
            Some(Opening { code: code.iter().flat_map(edit::Node::encode).collect(), depth: depth + 1 })
        });
        let alphabet = alphabet(&scope_within(Scope::of_last_function(&mut validator, &module)?, &blocks)?);
        Some(Sweep { features, openings: openings.collect(), alphabet, slicer: Slicer::new(&module)? })
    }

    /// The number of cases that have exactly `length` instructions.
    fn count(&self, length: u32) -> u64 {
        (self.alphabet.len() as u64).saturating_pow(length).saturating_mul(self.openings.len() as u64)
    }

    /// The number of cases that have at most `length` instructions.
    pub fn total(&self, length: u32) -> u64 {
        (0..=length.min(8)).fold(0, |total, length| total.saturating_add(self.count(length)))
    }

    /// The length of the `nth` case, and its place among those of that length.
    fn locate(&self, mut nth: u64) -> (u32, u64) {
        let mut length = 0;
        while nth >= self.count(length) {
            (nth, length) = (nth - self.count(length), length + 1);
        }
        (length, nth)
    }

    /// The greatest length that the first `cases` cover whole, and their share of the next.
    pub fn reach(&self, cases: u64) -> (Option<usize>, f64) {
        let (length, done) = self.locate(cases);
        ((length as usize).checked_sub(1), done as f64 / self.count(length) as f64)
    }

    pub fn case(&self, nth: u64) -> Case {
        let (length, place) = self.locate(nth);
        // The terminator changes slowest, so a partial sweep has all sequences after `unreachable` first.
        let sequences = self.count(length) / self.openings.len() as u64;
        let (opening, mut digits) = (&self.openings[(place / sequences) as usize], place % sequences);
        let (mut code, mut depth) = (opening.code.clone(), opening.depth);
        for _ in 0..length {
            let step = &self.alphabet[(digits % self.alphabet.len() as u64) as usize];
            digits /= self.alphabet.len() as u64;
            code.extend(&step.code);
            depth = (depth + usize::from(step.class.opens_block())).saturating_sub(step.class.closes_block().into());
        }
        (0..depth).for_each(|_| code.extend([0x00, 0x0b]));
        Case::wasm(self.slicer.with_body(0, &[0], &code), self.features)
    }
}

/// The scope inside the blocks that `code` opens.
fn scope_within<'a>(mut scope: Scope<'a>, code: &[edit::Node]) -> Option<Scope<'a>> {
    for node in code.iter().filter(|node| node.op().is_some_and(|op| op.class.opens_block())) {
        let encoded = node.children[0].encode();
        let block = crate::wasm::reader::Reader::new(&encoded, Features::ALL).block_type().ok()?;
        let types = scope.typing(&Instruction::with_block(ops::named("block"), block), ValType::BOTTOM)?.outputs;
        scope.labels.push(Label { types, is_handler: false });
    }
    Some(scope)
}

fn alphabet(scope: &Scope<'_>) -> Vec<Step> {
    let mut seen = HashSet::new();
    let distinct = ops::KNOWN.iter().flat_map(|op| variants(op, scope)).filter(|instruction| {
        let class = instruction.op.class;
        let Some(typing) = scope.typing(instruction, ValType::BOTTOM) else { return class == Class::End };
        // Sizes and lane counts are no part of a typing. Which way a branch or a call goes is.
        let variant = matches!(class, Class::BrOnCast { on_failure: true } | Class::BrOnCastDesc { on_failure: true })
            || class.terminates();
        seen.insert((
            discriminant(&class),
            variant,
            typing,
            instruction.catches.first().map(|catch| (catch.tag, catch.passes_exception)),
        ))
    });
    let step = |instruction: Instruction| {
        let mut code = Vec::new();
        instruction.write(&mut code);
        Step { code, class: instruction.op.class }
    };
    distinct.map(step).collect()
}

/// `op` with every combination of the immediates that the context offers.
fn variants(op: &'static Op, scope: &Scope<'_>) -> Vec<Instruction> {
    let types = || scope.context.types.all.iter().zip(0..);
    let first_struct = types()
        .find(|(defined, _)| defined.kind == crate::wasm::defined::Kind::Struct)
        .map(|(defined, _)| defined.heap());
    let described = types().find(|(defined, _)| defined.has_clauses).map(|(defined, _)| defined.heap().exact_if(true));
    let heaps = [Some(Heap::FUNC), Some(Heap::EXTERN), Some(Heap::ANY), first_struct, described];
    let nullabilities: &[bool] = if op.immediates.contains(&Immediate::CastFlags) { &[true, false] } else { &[true] };
    let references: Vec<ValType> = heaps
        .into_iter()
        .flatten()
        .flat_map(|heap| nullabilities.iter().map(move |&null| heap.reference(null)))
        .collect();
    let pair = types().find(|(defined, _)| defined.results > 1).map(|(_, index)| BlockType::Function(index));
    let blocks: Vec<BlockType> =
        [Some(BlockType::Empty), Some(BlockType::Value(ValType::I32)), pair].into_iter().flatten().collect();
    let labels = scope.count(Space::Label);
    let mut all = vec![Instruction::new(op)];
    for (immediate, slot) in Instruction::slots(op) {
        let mut vary = |count: usize, set: &dyn Fn(&mut Instruction, usize)| {
            all = all
                .iter()
                .flat_map(|base| (0..count).map(move |nth| (base.clone(), nth)))
                .map(|(mut variant, nth)| {
                    set(&mut variant, nth);
                    variant
                })
                .collect();
        };
        match immediate {
            Immediate::Index(space) | Immediate::LateIndex(space) => {
                vary(scope.count(space), &|it, nth| it.indices[slot] = nth as u32)
            }
            Immediate::Count => vary(2, &|it, nth| it.indices[slot] = 2 * nth as u32),
            Immediate::HeapType => vary(references.len(), &|it, nth| it.types[slot] = references[nth]),
            Immediate::ValueTypes => vary(2, &|it, nth| it.types[0] = [ValType::I32, Heap::FUNC.nullable()][nth]),
            Immediate::BlockType => vary(blocks.len(), &|it, nth| it.block = blocks[nth]),
            Immediate::Labels => vary(labels, &|it, nth| it.labels = vec![nth as u32]),
            Immediate::Catches => vary(labels * 4, &|it, nth| {
                it.catches = vec![Catch {
                    tag: (nth & 1 == 1).then_some(0),
                    passes_exception: nth & 2 != 0,
                    label: nth as u32 / 4,
                }];
            }),
            Immediate::MemArg => vary(scope.count(Space::Memory), &|it, nth| {
                it.indices[0] = nth as u32;
                it.align_log2 = if let Class::AtomicAccess { size_log2 } = op.class { size_log2 } else { 0 };
            }),
            _ => {}
        }
    }
    all
}
