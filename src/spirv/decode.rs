//! The binary format (specification 2.3): a header, then instructions split into operands by the grammar.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::error::{Error, Rule};
use super::grammar::{Kind, LATEST, Operand, Token};

pub(crate) const MAGIC: u32 = 0x0723_0203;
pub(crate) const HEADER_WORDS: usize = 5;

/// Whether the bytes start with SPIR-V's magic number, in either byte order.
pub fn is_spirv(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || is_big_endian(bytes)
}

/// Checks only that a module decodes. Any error is `malformed`.
pub fn decode(bytes: &[u8]) -> Result<(), Error> {
    Binary::parse(bytes)?.for_each(|_| {})
}

pub(super) fn is_big_endian(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_be_bytes())
}

/// The whole words of a module, read in the byte order of its magic number.
pub(super) fn words(bytes: &[u8]) -> Vec<u32> {
    let big_endian = is_big_endian(bytes);
    let read = |&word| if big_endian { u32::from_be_bytes(word) } else { u32::from_le_bytes(word) };
    bytes.as_chunks().0.iter().map(read).collect()
}

/// The octets of a literal string, up to its terminator.
pub(crate) fn octets(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&octet| octet != 0).collect()
}

/// Takes the next instruction's words from the front of `rest`, which must not be empty.
pub(super) fn split_instruction<'a>(rest: &mut &'a [u32]) -> Result<&'a [u32], Error> {
    let (count, left) = ((rest[0] >> 16) as usize, rest.len());
    if count == 0 {
        return Err(Rule::ZeroWordCount.error("an instruction has a word count of zero"));
    }
    rest.split_off(..count)
        .ok_or_else(|| Rule::Truncated.error(format!("the module ends after {left} of an instruction's {count} words")))
}

/// A module whose header is valid.
pub(super) struct Binary {
    pub minor_version: u8,
    pub bound: u32,
    words: Vec<u32>,
}

impl Binary {
    pub fn parse(bytes: &[u8]) -> Result<Binary, Error> {
        let truncated = |within| Rule::Truncated.error(format!("the module ends within {within}"));
        if !is_spirv(bytes) {
            return Err(Rule::BadMagic.error("the module does not start with the SPIR-V magic number"));
        }
        let words = words(bytes);
        let [_, version, _, bound, _, ..] = words[..] else {
            return Err(truncated("its header").at_offset(bytes.len()));
        };
        if !bytes.len().is_multiple_of(4) {
            return Err(truncated("a word").at_offset(bytes.len()));
        }
        let [0, 1, minor_version @ 0..=LATEST, 0] = version.to_be_bytes() else {
            let message = format!("the version word {version:#010x} is none of SPIR-V 1.0 to 1.{LATEST}");
            return Err(Rule::UnknownVersion.error(message).at_offset(4));
        };
        Ok(Binary { minor_version, bound, words })
    }

    /// Visits the instructions in order, up to the first that does not decode.
    pub fn for_each(&self, mut visit: impl FnMut(&Instruction<'_>)) -> Result<(), Error> {
        self.visit_while(|instruction| {
            visit(instruction);
            true
        })
    }

    pub fn visit_while(&self, mut visit: impl FnMut(&Instruction<'_>) -> bool) -> Result<(), Error> {
        let mut decoder = Decoder::default();
        let mut rest = &self.words[HEADER_WORDS..];
        let mut index = 0;
        while let Some(&first) = rest.first() {
            let offset = 4 * (self.words.len() - rest.len());
            let instruction = split_instruction(&mut rest)
                .and_then(|words| decoder.decode(words))
                .map_err(|error| error.at(index, offset, Kind::Opcode.by_value(first & 0xffff)))?;
            if !visit(&Instruction { index, offset, ..instruction }) {
                break;
            }
            index += 1;
        }
        Ok(())
    }
}

/// One decoded operand. Its `operand` is never `Optional` or `Many`.
pub(crate) struct Field {
    pub operand: Operand,
    /// Its place among the instruction's words.
    pub span: Range<usize>,
}

pub(crate) struct Instruction<'a> {
    pub opcode: Token,
    /// All of its words, the first of which holds the word count and the opcode.
    pub words: &'a [u32],
    pub fields: &'a [Field],
    pub index: usize,
    pub offset: usize,
}

impl Instruction<'_> {
    pub fn result(&self) -> Option<u32> {
        let field = self.fields.iter().take(2).find(|field| field.operand == Operand::Result)?;
        Some(self.words[field.span.start])
    }

    /// The enumerants and mask bits among the operands, each with its operand's number from 1.
    pub fn enumerants(&self) -> impl Iterator<Item = (usize, Token)> {
        let enumerations = self.fields.iter().zip(1..).filter_map(|(field, number)| match field.operand {
            Operand::Of(kind) if kind != Kind::Opcode => Some((number, kind, self.words[field.span.start])),
            _ => None,
        });
        enumerations.flat_map(|(number, kind, word)| {
            values(kind, word).filter_map(move |value| Some((number, kind.by_value(value)?)))
        })
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.at(self.index, self.offset, Some(self.opcode))
    }
}

/// Returns the enumerant values in `word`: the word itself, or for a mask each of its set bits, highest first.
pub(super) fn values(kind: Kind, word: u32) -> impl Iterator<Item = u32> {
    let (whole, mut bits) = if kind.is_mask() { (None, word) } else { (Some(word), 0) };
    whole.into_iter().chain(std::iter::from_fn(move || {
        let highest = 1 << bits.checked_ilog2()?;
        bits ^= highest;
        Some(highest)
    }))
}

/// Decodes the instructions of one module, in order.
#[derive(Default)]
pub(crate) struct Decoder {
    /// Maps the id of each numeric type wider than one word, and of each value of such a type, to its width in words.
    wide: HashMap<u32, usize>,
    /// A stack of operands to read before the opcode's remaining ones, such as the operands of an enumerant.
    expected: Vec<Operand>,
    fields: Vec<Field>,
}

impl Decoder {
    /// Decodes an instruction from exactly its words.
    pub fn decode<'a>(&'a mut self, words: &'a [u32]) -> Result<Instruction<'a>, Error> {
        let opcode = opcode(words[0] & 0xffff)?;
        self.fields.clear();
        self.expected.clear();
        let mut own = opcode.operands().iter().copied();
        let mut at = 1;
        while let Some(operand) = self.expected.pop().or_else(|| own.next()) {
            match operand {
                Operand::Optional(_) | Operand::Many(_) if at == words.len() => {}
                Operand::Optional(&inner) => self.expected.push(inner),
                Operand::Many(group) => self.expected.extend([operand].iter().chain(group.iter().rev())),
                _ => {
                    let end = at + self.read(opcode, operand, words, at)?;
                    self.fields.push(Field { operand, span: at..end });
                    at = end;
                }
            }
        }
        if at < words.len() {
            return Err(Rule::ExtraOperand.error(format!("{opcode} has {} words, but takes {at}", words.len())));
        }
        self.note_width(opcode, words);
        Ok(Instruction { opcode, words, fields: &self.fields, index: 0, offset: 0 })
    }

    /// Reads the operand at `words[at]`, and gives its length in words.
    fn read(&mut self, opcode: Token, operand: Operand, words: &[u32], at: usize) -> Result<usize, Error> {
        let number = self.fields.len() + 1;
        let fault = |rule: Rule, what: &str| rule.error(format!("operand {number} of {opcode} {what}"));
        let &word = words.get(at).ok_or_else(|| fault(Rule::MissingOperand, "is missing"))?;
        match operand {
            Operand::Type | Operand::Result | Operand::Id if word == 0 => return Err(fault(Rule::ZeroId, "is id 0")),
            Operand::Text => {
                let last = words[at..].iter().position(|word| word.to_le_bytes().contains(&0));
                return Ok(1 + last.ok_or_else(|| fault(Rule::UnterminatedString, "is a string with no end"))?);
            }
            Operand::Number => {
                let width = self.wide.get(&words[1]).copied().unwrap_or(1);
                let fits = width <= words.len() - at;
                return if fits { Ok(width) } else { Err(fault(Rule::MissingOperand, "is shorter than its type")) };
            }
            // The remaining words are read as plain bits, so none is left for the ids that the grammar lists next.
            Operand::ExtInst => self.expected.push(Operand::Many(&[Operand::Bits])),
            Operand::Of(Kind::Opcode) => {
                // The operation of an `OpSpecConstantOp` shares the outer result and type.
                let operands = self::opcode(word)?.operands().iter().rev();
                self.expected.extend(operands.filter(|inner| !matches!(inner, Operand::Type | Operand::Result)));
            }
            Operand::Of(kind) => {
                for value in values(kind, word) {
                    let unknown = || fault(Rule::UnknownEnumerant, &format!("is an unknown {}, {value}", kind.name()));
                    self.expected.extend(kind.by_value(value).ok_or_else(unknown)?.operands().iter().rev());
                }
            }
            _ => {}
        }
        Ok(1)
    }

    fn note_width(&mut self, opcode: Token, words: &[u32]) {
        if matches!(opcode.name(), "OpTypeInt" | "OpTypeFloat") && words[2] > 32 {
            self.wide.insert(words[1], words[2].div_ceil(32) as usize);
        } else if opcode.operands().starts_with(&[Operand::Type, Operand::Result])
            && let Some(&width) = self.wide.get(&words[1])
        {
            self.wide.insert(words[2], width);
        }
    }
}

fn opcode(value: u32) -> Result<Token, Error> {
    // The core opcodes are nearly all of any module, and dense enough to index.
    static CORE: LazyLock<[Option<Token>; 512]> =
        LazyLock::new(|| std::array::from_fn(|value| Kind::Opcode.by_value(value as u32)));
    let found = CORE.get(value as usize).copied().unwrap_or_else(|| Kind::Opcode.by_value(value));
    found.ok_or_else(|| Rule::UnknownOpcode.error(format!("unknown opcode {value}")))
}
