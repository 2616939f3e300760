//! Assembles text into bytes, whether or not the module is valid.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;

use crate::spirv::decode::MAGIC;
use crate::spirv::edit;
use crate::spirv::grammar::{Kind, Operand, Token};

/// A string, a comment, or anything else up to a space.
static LEXEME: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|;.*|[^\s;]+"#).unwrap());
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\\(.)").unwrap());

/// Assembles a module. Unless its header comments say otherwise, it is little-endian SPIR-V 1.0, and its bound is one
/// more than its highest id.
pub(crate) fn assemble(text: &str) -> Result<Vec<u8>> {
    let mut assembler = Assembler { version: 0x0001_0000, ..Assembler::default() };
    for (line, number) in text.lines().zip(1..) {
        assembler.line(line.trim()).with_context(|| format!("line {number}"))?;
    }
    let bound = assembler.bound.unwrap_or(assembler.highest_id.saturating_add(1));
    let header = [MAGIC, assembler.version, assembler.generator, bound, assembler.schema];
    let header = if assembler.headerless { &[][..] } else { &header };
    let mut bytes = edit::to_bytes(header.iter().copied().chain(assembler.body), assembler.big_endian);
    bytes.extend(assembler.trailing);
    Ok(bytes)
}

#[derive(Default)]
struct Assembler {
    headerless: bool,
    big_endian: bool,
    version: u32,
    generator: u32,
    bound: Option<u32>,
    schema: u32,
    highest_id: u32,
    body: Vec<u32>,
    trailing: Vec<u8>,
}

impl Assembler {
    fn line(&mut self, line: &str) -> Result<()> {
        if let Some((name, value)) = line.strip_prefix("; ").and_then(|comment| comment.split_once(": ")) {
            return self.header_comment(name, value);
        }
        let lexemes = LEXEME.find_iter(line).map(|lexeme| lexeme.as_str());
        match &lexemes.filter(|lexeme| !lexeme.starts_with(';')).collect::<Vec<_>>()[..] {
            [result, "=", name, operands @ ..] => self.instruction(Some(result), name, operands),
            [name, operands @ ..] if !name.starts_with('!') => self.instruction(None, name, operands),
            raw => raw.iter().try_for_each(|lexeme| self.operand(lexeme, &mut Vec::new())),
        }
    }

    fn header_comment(&mut self, name: &str, value: &str) -> Result<()> {
        match (name, value) {
            ("Header", "none") => self.headerless = true,
            ("Endian", "big") => self.big_endian = true,
            ("Version", _) => {
                self.version = match value.split_once('.') {
                    Some((major, minor)) => u32::from_be_bytes([0, major.parse()?, minor.parse()?, 0]),
                    None => number(value)?,
                }
            }
            // spirv-dis gives the generator's name here.
            ("Generator", _) => self.generator = number(value).unwrap_or(0),
            ("Bound", _) => self.bound = Some(number(value)?),
            ("Schema", _) => self.schema = number(value)?,
            ("Trailing byte", _) => self.trailing.push(number(value)?.try_into()?),
            _ => {}
        }
        Ok(())
    }

    fn instruction(&mut self, result: Option<&str>, name: &str, operands: &[&str]) -> Result<()> {
        let opcode = token(Kind::Opcode, name)?;
        let mut lexemes = operands.to_vec();
        match (result, opcode.operands().iter().position(|&operand| operand == Operand::Result)) {
            (Some(result), Some(at)) => lexemes.insert(at.min(lexemes.len()), result),
            (Some(_), None) => bail!("{name} has no result"),
            (None, Some(_)) => bail!("{name} needs a result, as in `%1 = {name}`"),
            (None, None) => {}
        }
        let start = self.body.len();
        self.body.push(opcode.value());
        let mut kinds = Vec::new();
        expect(&mut kinds, opcode.operands());
        lexemes.iter().try_for_each(|lexeme| self.operand(lexeme, &mut kinds))?;
        let count = u16::try_from(self.body.len() - start).context("more than 65535 words in an instruction")?;
        self.body[start] |= u32::from(count) << 16;
        Ok(())
    }

    /// Assembles one operand. Only an enumerant's name needs the grammar: it is looked up in the last of `kinds`.
    fn operand(&mut self, lexeme: &str, kinds: &mut Vec<Kind>) -> Result<()> {
        if let Some(quoted) = lexeme.strip_prefix('"') {
            let text = quoted.strip_suffix('"').context("a string has no closing quote")?;
            self.body.extend(edit::string(&ESCAPE.replace_all(text, "$1")));
            return Ok(());
        }
        let word = if let Some(id) = lexeme.strip_prefix('%') {
            let id = number(id)?;
            self.highest_id = self.highest_id.max(id);
            id
        } else if let Some(raw) = lexeme.strip_prefix('!') {
            number(raw)?
        } else {
            number(lexeme).or_else(|_| enumerant(lexeme, kinds))?
        };
        self.body.push(word);
        Ok(())
    }
}

fn enumerant(names: &str, kinds: &mut Vec<Kind>) -> Result<u32> {
    let kind = kinds.pop().with_context(|| format!("unexpected operand `{names}`"))?;
    // Capabilities are the only enumeration that an instruction may repeat.
    if kind == Kind::Capability {
        kinds.push(kind);
    }
    if kind.is_mask() && names == "None" {
        return Ok(0);
    }
    let prefix = if kind == Kind::Opcode { "Op" } else { "" };
    let tokens = names.split('|').map(|name| token(kind, &format!("{prefix}{name}")));
    let mut tokens = tokens.collect::<Result<Vec<_>>>()?;
    ensure!(kind.is_mask() || tokens.len() == 1, "{} is not a mask", kind.name());
    tokens.sort();
    tokens.iter().rev().for_each(|token| expect(kinds, token.operands()));
    Ok(tokens.iter().fold(0, |word, token| word | token.value()))
}

/// Stacks the enumerations among `operands`, so that the first is on top.
fn expect(kinds: &mut Vec<Kind>, operands: &[Operand]) {
    kinds.extend(operands.iter().rev().filter_map(|operand| operand.kind()));
}

fn token(kind: Kind, name: &str) -> Result<Token> {
    kind.by_name(name).with_context(|| format!("unknown {} `{name}`", kind.name()))
}

fn number(text: &str) -> Result<u32> {
    let parsed = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u32::from_str_radix(digits, 16));
    parsed.with_context(|| format!("`{text}` is not a 32-bit number"))
}
