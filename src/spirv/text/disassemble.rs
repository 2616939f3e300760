//! From bytes to text.

use std::collections::HashSet;

use crate::spirv::decode::{self, Decoder, Field, HEADER_WORDS, Instruction, MAGIC};
use crate::spirv::edit;
use crate::spirv::grammar::{Kind, Operand, Token};

pub(crate) fn disassemble(bytes: &[u8]) -> String {
    let words = decode::words(bytes);
    let mut lines = vec!["; SPIR-V".to_owned()];
    let mut rest = &words[..];
    if let Some((&[MAGIC, version, generator, bound, schema], body)) = words.split_first_chunk::<HEADER_WORDS>() {
        rest = body;
        lines.push(match version.to_be_bytes() {
            [0, major, minor, 0] => format!("; Version: {major}.{minor}"),
            _ => format!("; Version: {version:#010x}"),
        });
        lines.extend((generator != 0).then(|| format!("; Generator: {generator:#010x}")));
        lines.push(format!("; Bound: {bound}"));
        lines.extend((schema != 0).then(|| format!("; Schema: {schema}")));
    } else {
        lines.push("; Header: none".to_owned());
    }
    lines.extend(decode::is_big_endian(bytes).then(|| "; Endian: big".to_owned()));

    let (mut decoder, mut printer) = (Decoder::default(), Printer::default());
    while !rest.is_empty() {
        let words = decode::split_instruction(&mut rest).unwrap_or_else(|_| std::mem::take(&mut rest));
        let is_whole = words[0] as usize >> 16 == words.len();
        let decoded = decoder.decode(words).ok().filter(|_| is_whole);
        lines.push(decoded.map_or_else(|| raw(words), |instruction| printer.line(&instruction)));
    }
    lines.extend(bytes.as_chunks::<4>().1.iter().map(|byte| format!("; Trailing byte: {byte:#04x}")));
    lines.join("\n") + "\n"
}

#[derive(Default)]
struct Printer {
    /// The ids of the 32-bit integer types. Only their constants are printed in decimal, since spirv-as would read a
    /// decimal constant of any other type as different bits.
    word_types: HashSet<u32>,
}

impl Printer {
    fn line(&mut self, instruction: &Instruction<'_>) -> String {
        if let ("OpTypeInt", &[_, id, 32, _]) = (instruction.opcode.name(), instruction.words) {
            self.word_types.insert(id);
        }
        let mut parts: Vec<String> = instruction.result().map(|id| format!("%{id} =")).into_iter().collect();
        parts.push(instruction.opcode.name().to_owned());
        let is_own_result = |index, field: &Field| index < 2 && field.operand == Operand::Result;
        let fields = instruction.fields.iter().enumerate().filter(|&(index, field)| !is_own_result(index, field));
        parts.extend(fields.map(|(_, field)| {
            let words = &instruction.words[field.span.clone()];
            self.operand(instruction, field.operand, words).unwrap_or_else(|| raw(words))
        }));
        parts.join(" ")
    }

    fn operand(&self, instruction: &Instruction<'_>, operand: Operand, words: &[u32]) -> Option<String> {
        let is_integer = || instruction.opcode.name() == "OpSwitch" || self.word_types.contains(&instruction.words[1]);
        match (operand, words) {
            (Operand::Type | Operand::Id, [id]) => Some(format!("%{id}")),
            (Operand::Integer, [value]) => Some(value.to_string()),
            (Operand::Number, [value @ ..0x8000_0000]) if is_integer() => Some(value.to_string()),
            (Operand::Text, _) => quoted(words),
            (Operand::Of(kind), &[word]) => names(kind, word),
            _ => None,
        }
    }
}

/// Returns a literal string in quotes, or `None` if it is not printable ASCII or its padding is not zero.
fn quoted(words: &[u32]) -> Option<String> {
    let text = String::from_utf8(decode::octets(words)).ok()?;
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~')) && edit::string(&text) == words;
    is_plain.then(|| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")))
}

fn names(kind: Kind, word: u32) -> Option<String> {
    let name = |value| kind.by_value(value).map(Token::name);
    match (kind, word) {
        (Kind::Opcode, _) => name(word)?.strip_prefix("Op").map(str::to_owned),
        (_, 0) => Some(name(0).unwrap_or("None").to_owned()),
        _ => {
            let mut names = decode::values(kind, word).map(name).collect::<Option<Vec<_>>>()?;
            names.reverse();
            Some(names.join("|"))
        }
    }
}

fn raw(words: &[u32]) -> String {
    words.iter().map(|word| format!("!{word:#010x}")).collect::<Vec<_>>().join(" ")
}
