//! Instructions: what the table says of each, and how to find one in it.

mod class;
mod table;

pub(crate) use class::{Class, Immediate};

use super::error::Error;
use super::features::Feature;
use super::rule::Rule;
use super::types::ValType;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    /// Its place in [`ALL`].
    pub id: u16,
    pub name: &'static str,
    /// Zero for a one-byte opcode.
    pub prefix: u8,
    pub code: u16,
    pub feature: Option<Feature>,
    pub class: Class,
    /// Whether a constant expression may have it.
    pub is_constant: bool,
    /// For the classes whose types do not depend on the module. An access takes its address before these.
    pub inputs: &'static [ValType],
    pub outputs: &'static [ValType],
}

impl PartialEq for Op {
    fn eq(&self, other: &Op) -> bool {
        self.id == other.id
    }
}

impl Eq for Op {}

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

/// Flattens the table into `ops`, as far as that reaches, and returns the number of instructions.
const fn flatten(ops: &mut [Op]) -> usize {
    let (mut id, mut groups) = (0, table::GROUPS);
    while let [Group { prefix, feature, rows }, later_groups @ ..] = groups {
        let mut rows = *rows;
        while let [Row { first_code, class, is_constant, inputs, outputs, names }, later_rows @ ..] = rows {
            let mut nth = 0;
            while nth < names.len() {
                if id < ops.len() {
                    let (name, code) = (names[nth], *first_code + nth as u16);
                    ops[id] = Op {
                        id: id as u16,
                        name,
                        prefix: *prefix,
                        code,
                        feature: *feature,
                        class: *class,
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

pub(crate) static ALL: [Op; COUNT] = {
    let blank = Op {
        id: 0,
        name: "",
        prefix: 0,
        code: 0,
        feature: None,
        class: Class::Plain,
        is_constant: false,
        inputs: &[],
        outputs: &[],
    };
    let mut ops = [blank; COUNT];
    flatten(&mut ops);
    ops
};

const fn page(prefix: u8) -> usize {
    prefix.saturating_sub(FIRST_PREFIX - 1) as usize
}

static BY_CODE: [[Option<&Op>; CODES_PER_PREFIX]; 5] = {
    let mut pages = [[None; CODES_PER_PREFIX]; 5];
    let mut id = 0;
    while id < COUNT {
        let slot = &mut pages[page(ALL[id].prefix)][ALL[id].code as usize];
        assert!(slot.is_none(), "two instructions have one encoding");
        *slot = Some(&ALL[id]);
        id += 1;
    }
    pages
};

#[inline]
pub(crate) fn find(prefix: u8, code: u32) -> Option<&'static Op> {
    *BY_CODE.get(page(prefix))?.get(code as usize)?
}

/// The first instruction called `name`. In a constant, a wrong name fails the build.
pub(crate) const fn named(name: &str) -> &'static Op {
    let mut id = 0;
    while !ALL[id].name.eq_ignore_ascii_case(name) {
        id += 1;
    }
    &ALL[id]
}

/// The error for an opcode that is not in the table.
#[cold]
pub(crate) fn unknown(prefix: u8, code: u32) -> Error {
    let what = if prefix == 0 { format!("opcode {code:#04x}") } else { format!("opcode {prefix:#04x} {code:#04x}") };
    match table::RESERVED.iter().find(|(its_prefix, codes, _)| *its_prefix == prefix && codes.contains(&code)) {
        Some((.., proposal)) => Error::reserved(what, proposal),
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

    /// The id of some member, which varies with `salt`.
    pub fn one(&self, salt: usize) -> Option<usize> {
        let mut words = (0..self.0.len()).map(|nth| (nth + salt) % self.0.len());
        let word = words.find(|&word| self.0[word] != 0)?;
        Some(word * 64 + (self.0[word].rotate_right(salt as u32).trailing_zeros() as usize + salt) % 64)
    }

    pub fn merge(&mut self, other: &OpSet) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Op> {
        ALL.iter().filter(|op| self.contains(op))
    }
}

#[cfg(all(test, feature = "pipeline"))]
mod tests {
    use crate::edit::{Bodies, code, parse};

    #[test]
    fn every_instruction_has_the_name_that_the_printer_gives_its_encoding() {
        let host = wat::parse_str("(module (func))").unwrap();
        for op in super::ALL.iter().filter(|op| !op.class.divides_block() && !op.class.closes_block()) {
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
