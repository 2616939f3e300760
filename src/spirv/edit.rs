//! An editable view of a module that may be invalid. The generator and the reducer share it.

use super::decode::{self, Decoder, HEADER_WORDS, MAGIC};
use super::grammar::{Kind, Operand, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Module {
    pub big_endian: bool,
    pub version: u32,
    pub generator: u32,
    pub bound: u32,
    pub schema: u32,
    pub instructions: Vec<Instruction>,
}

/// An instruction without its word count, which is computed when it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Instruction {
    pub opcode: u16,
    pub operands: Vec<u32>,
}

/// Where an operand starts, and what it is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub instruction: usize,
    pub word: usize,
    pub operand: Operand,
}

impl Instruction {
    /// Panics if the grammar has no such opcode.
    pub fn new(name: &str, operands: impl Into<Vec<u32>>) -> Instruction {
        Instruction { opcode: known(Kind::Opcode, name).value() as u16, operands: operands.into() }
    }

    /// Returns the opcode's name, or an empty string if the opcode is unknown.
    pub fn name(&self) -> &'static str {
        Kind::Opcode.by_value(self.opcode.into()).map_or("", Token::name)
    }

    fn words(&self) -> impl Iterator<Item = u32> {
        let first = (self.operands.len() as u32 + 1) << 16 | u32::from(self.opcode);
        std::iter::once(first).chain(self.operands.iter().copied())
    }
}

impl Module {
    /// Splits a module by its word counts alone. Returns `None` if the header is missing or the counts do not add up.
    pub fn parse(bytes: &[u8]) -> Option<Module> {
        let words = decode::words(bytes);
        let (&[MAGIC, version, generator, bound, schema], mut rest) = words.split_first_chunk::<HEADER_WORDS>()? else {
            return None;
        };
        let mut instructions = Vec::new();
        while !rest.is_empty() {
            let words = decode::split_instruction(&mut rest).ok()?;
            instructions.push(Instruction { opcode: words[0] as u16, operands: words[1..].to_vec() });
        }
        let module =
            Module { big_endian: decode::is_big_endian(bytes), version, generator, bound, schema, instructions };
        bytes.len().is_multiple_of(4).then_some(module)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [MAGIC, self.version, self.generator, self.bound, self.schema];
        to_bytes(header.into_iter().chain(self.instructions.iter().flat_map(Instruction::words)), self.big_endian)
    }

    pub fn minor_version(&self) -> u8 {
        (self.version >> 8) as u8
    }

    pub fn set_minor_version(&mut self, minor: u8) {
        self.version = u32::from_be_bytes([0, 1, minor, 0]);
    }

    pub fn fresh_id(&mut self) -> u32 {
        let id = self.bound;
        self.bound = id.saturating_add(1);
        id
    }

    /// The index of the first instruction with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.instructions.iter().position(|instruction| instruction.name() == name)
    }

    /// The operands of every instruction that decodes.
    pub fn sites(&self) -> Vec<Site> {
        let (mut decoder, mut words, mut sites) = (Decoder::default(), Vec::new(), Vec::new());
        for (index, instruction) in self.instructions.iter().enumerate() {
            words.clear();
            words.extend(instruction.words());
            for field in decoder.decode(&words).map_or(&[][..], |decoded| decoded.fields) {
                sites.push(Site { instruction: index, word: field.span.start - 1, operand: field.operand });
            }
        }
        sites
    }

    pub fn word_mut(&mut self, site: Site) -> &mut u32 {
        &mut self.instructions[site.instruction].operands[site.word]
    }
}

/// Looks up a token whose name is written in our source code. Panics if the grammar lacks it.
pub(crate) fn known(kind: Kind, name: &str) -> Token {
    kind.by_name(name).unwrap_or_else(|| panic!("the grammar has no {} {name}", kind.name()))
}

/// The words of a literal string.
pub(crate) fn string(text: &str) -> Vec<u32> {
    let mut octets = text.as_bytes().to_vec();
    octets.resize(octets.len() / 4 * 4 + 4, 0);
    octets.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect()
}

pub(super) fn to_bytes(words: impl IntoIterator<Item = u32>, big_endian: bool) -> Vec<u8> {
    words.into_iter().flat_map(|word| if big_endian { word.to_be_bytes() } else { word.to_le_bytes() }).collect()
}
