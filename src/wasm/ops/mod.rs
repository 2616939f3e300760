//! Instructions: what the table says of each, and how to find one in it.

mod class;
mod table;

pub(crate) use class::{Class, Immediate};

use super::error::Error;
use super::features::{Feature, Features};
use super::rule::Rule;
use super::types::ValType;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    /// Its place in [`KNOWN`].
    pub id: u16,
    pub name: &'static str,
    /// Zero for a one-byte opcode.
    pub prefix: u8,
    pub code: u16,
    /// The proposal that brought it.
    pub feature: Option<Feature>,
    /// The features that must be on: the proposal, or the part of it that has the instruction, and perhaps `floats`.
    pub needs: Features,
    pub class: Class,
    pub immediates: &'static [Immediate],
    /// Whether a constant expression may have it.
    pub is_constant: bool,
    /// The operand and result types, for the classes whose types do not depend on the module. A memory access takes its
    /// address before these inputs.
    pub inputs: &'static [ValType],
    pub outputs: &'static [ValType],
}

impl std::hash::Hash for Op {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id.hash(hasher);
    }
}

impl PartialEq for Op {
    fn eq(&self, other: &Op) -> bool {
        self.id == other.id
    }
}

impl Eq for Op {}

impl Op {
    /// Returns the byte that encodes acquire-release ordering for this atomic access, or `None` if it takes no
    /// ordering. A read-modify-write has one nibble for the read and one for the write.
    pub fn acquire_release(&self) -> Option<u8> {
        let is_ordered = matches!(self.class, Class::AtomicAccess { .. }) && !self.name.starts_with("memory.");
        is_ordered.then(|| if self.name.contains(".rmw") { 0x11 } else { 0x01 })
    }
}

/// Instructions of one typing, with consecutive codes.
struct Row {
    first_code: u16,
    class: Class,
    is_constant: bool,
    inputs: &'static [ValType],
    outputs: &'static [ValType],
    names: &'static [&'static str],
}

/// Rows that share a prefix and a feature.
struct Group {
    prefix: u8,
    feature: Option<Feature>,
    rows: &'static [Row],
}

pub(crate) const FIRST_PREFIX: u8 = 0xfb;
pub(crate) const LAST_PREFIX: u8 = 0xfe;
const CODES_PER_PREFIX: usize = 0x120;

/// Returns whether the instruction `name` needs the `floats` feature. As in wasmparser, those that produce or compare
/// floats, or vectors of floats, need it.
const fn needs_floats(name: &[u8]) -> bool {
    let mut rest = name;
    while let [_, later @ ..] = rest {
        if let [b'f', b'3', b'2', b'x', ..] | [b'f', b'6', b'4', b'x', ..] = rest {
            return true;
        }
        rest = later;
    }
    name[0] == b'f'
}

/// Flattens the table into `ops` until that is full, and returns the total number of instructions.
const fn flatten(ops: &mut [Op]) -> usize {
    let (mut id, mut groups) = (0, table::GROUPS);
    while let [Group { prefix, feature, rows }, later_groups @ ..] = groups {
        let mut rows = *rows;
        while let [Row { first_code, class, is_constant, inputs, outputs, names }, later_rows @ ..] = rows {
            let mut nth = 0;
            while nth < names.len() {
                if id < ops.len() {
                    let (name, code) = (names[nth], *first_code + nth as u16);
                    let needs = if needs_floats(name.as_bytes()) {
                        Features::EMPTY.with(Feature::Floats)
                    } else {
                        Features::EMPTY
                    };
                    ops[id] = Op {
                        id: id as u16,
                        name,
                        prefix: *prefix,
                        code,
                        feature: if let Some(feature) = feature { Some(feature.whole()) } else { None },
                        needs: if let Some(feature) = feature { needs.with(*feature) } else { needs },
                        class: *class,
                        immediates: class.immediates(),
                        is_constant: *is_constant,
                        inputs,
                        outputs,
                    };
                }
                (id, nth) = (id + 1, nth + 1);
            }
            rows = later_rows;
        }
        groups = later_groups;
    }
    id
}

pub(crate) const COUNT: usize = flatten(&mut []);

pub(crate) static KNOWN: [Op; COUNT] = {
    let blank = Op {
        id: 0,
        name: "",
        prefix: 0,
        code: 0,
        feature: None,
        needs: Features::EMPTY,
        class: Class::Plain,
        immediates: &[],
        is_constant: false,
        inputs: &[],
        outputs: &[],
    };
    let mut ops = [blank; COUNT];
    flatten(&mut ops);
    ops
};

const FIRST_DRAFT: usize = {
    let mut id = 0;
    while Features::ALL.contains(KNOWN[id].needs) {
        id += 1;
    }
    id
};

/// The instructions of [`Features::ALL`].
pub(crate) static ALL: [Op; FIRST_DRAFT] = *KNOWN.first_chunk().unwrap();
pub(crate) static DRAFTS: &[Op] = KNOWN.split_at(FIRST_DRAFT).1;

/// The instructions of the drafts among `features`.
pub(crate) fn of_drafts(features: Features) -> impl Iterator<Item = &'static Op> + Clone {
    DRAFTS.iter().filter(move |op| features.contains(op.needs))
}

const fn page(prefix: u8) -> usize {
    prefix.saturating_sub(FIRST_PREFIX - 1) as usize
}

static BY_CODE: [[Option<&Op>; CODES_PER_PREFIX]; 5] = {
    let mut pages = [[None; CODES_PER_PREFIX]; 5];
    let mut id = 0;
    while id < FIRST_DRAFT {
        let slot = &mut pages[page(ALL[id].prefix)][ALL[id].code as usize];
        assert!(slot.is_none(), "two instructions have one encoding");
        *slot = Some(&ALL[id]);
        id += 1;
    }
    pages
};

/// Looks up an opcode among [`ALL`], which excludes the draft proposals.
#[inline]
pub(crate) fn find(prefix: u8, code: u32) -> Option<&'static Op> {
    *BY_CODE.get(page(prefix))?.get(code as usize)?
}

/// The first instruction called `name`. In a constant, a wrong name fails the build.
pub(crate) const fn named(name: &str) -> &'static Op {
    let mut id = 0;
    while !KNOWN[id].name.eq_ignore_ascii_case(name) {
        id += 1;
    }
    &KNOWN[id]
}

/// The instruction of this name, which is looked up when the crate is built.
#[cfg(feature = "harness")]
macro_rules! op {
    ($name:literal) => {
        const { crate::wasm::ops::named($name) }
    };
}
#[cfg(feature = "harness")]
pub(crate) use op;

/// Looks up an opcode that `find` does not know among the draft proposals that are on, and fails if it is not there.
#[cold]
pub(crate) fn find_draft(prefix: u8, code: u32, features: Features) -> Result<&'static Op, Error> {
    let is_it = |op: &&Op| (op.prefix, u32::from(op.code)) == (prefix, code);
    of_drafts(features).find(is_it).ok_or_else(|| unknown(prefix, code))
}

/// Returns the error for an opcode that is not in [`ALL`].
#[cold]
pub(crate) fn unknown(prefix: u8, code: u32) -> Error {
    let draft = DRAFTS.iter().find(|op| (op.prefix, u32::from(op.code)) == (prefix, code));
    let what = if prefix == 0 { format!("opcode {code:#04x}") } else { format!("opcode {prefix:#04x} {code:#04x}") };
    let reserved = table::RESERVED.iter().find(|(its_prefix, codes, _)| *its_prefix == prefix && codes.contains(&code));
    match draft.and_then(|op| op.feature).map(Feature::name).or(reserved.map(|row| row.2)) {
        Some(proposal) => Error::reserved(what, proposal),
        None => Error::new(Rule::Opcode, format!("unknown {what}")),
    }
}

/// A set of instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct OpSet([u64; COUNT.div_ceil(64)]);

impl OpSet {
    #[inline]
    pub fn insert(&mut self, op: &Op) {
        self.0[usize::from(op.id / 64)] |= 1 << (op.id % 64);
    }

    pub fn contains(&self, op: &Op) -> bool {
        self.0[usize::from(op.id / 64)] & (1 << (op.id % 64)) != 0
    }

    pub fn merge(&mut self, other: &OpSet) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Op> {
        KNOWN.iter().filter(|op| self.contains(op))
    }
}

#[cfg(all(test, feature = "pipeline"))]
mod tests {
    use crate::edit::{Bodies, code, parse};

    #[test]
    fn every_instruction_has_the_name_that_the_printer_gives_its_encoding() {
        let host = wat::parse_str("(module (func))").unwrap();
        for op in super::KNOWN.iter().filter(|op| !op.class.divides_block() && !op.class.closes_block()) {
            let mut module = parse(&host, Bodies::Parsed);
            module
                .code_mut(0)
                .unwrap()
                .splice(..0, [code::instruction(op)].into_iter().chain(op.class.opens_block().then(code::end)));
            let text = wasmprinter::print_bytes(module.encode()).unwrap();
            assert!(text.split_whitespace().any(|word| word == op.name), "{}: {text}", op.name);
        }
    }
}
