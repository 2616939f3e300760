//! The text forms of modules. Wasm has scripts, which the corpus reads and writes; SPIR-V has assembly.

use anyhow::Result;

use super::Format;
use crate::spirv;

/// How a format's text looks.
pub(crate) struct Text {
    /// The file extension of a case.
    pub extension: &'static str,
    /// The language name for a fenced code block in Markdown.
    pub language: &'static str,
    pub comment: &'static str,
    /// Whether a file may hold several modules, each with its assertion. If not, the assertion is in a case's header.
    pub is_script: bool,
}

impl Format {
    pub fn text(self) -> Text {
        match self {
            Format::Wasm => Text { extension: "wast", language: "wat", comment: ";;", is_script: true },
            Format::Spirv => Text { extension: "spvasm", language: "spvasm", comment: ";", is_script: false },
        }
    }

    /// Guesses the format from the text itself, since standard input has no file extension. A SPIR-V module with no
    /// instructions is recognised by its header comment.
    pub fn of_text(text: &str) -> Format {
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
        let is_assembly =
            first.map_or(text.contains("; SPIR-V"), |line| line.starts_with(['%', '!']) || line.starts_with("Op"));
        if is_assembly { Format::Spirv } else { Format::Wasm }
    }

    /// Assembles SPIR-V text. Returns `None` for Wasm, which uses scripts.
    pub fn assemble(self, text: &str) -> Result<Option<Vec<u8>>> {
        (self == Format::Spirv).then(|| spirv::text::assemble(text)).transpose()
    }

    /// Returns each line of SPIR-V assembly with the byte offset of its instruction, or `None` for Wasm, which uses
    /// scripts.
    pub fn disassemble(self, module: &[u8]) -> Option<Vec<(Option<usize>, String)>> {
        const HEADER_BYTES: usize = 20;
        let text = (self == Format::Spirv).then(|| spirv::text::disassemble(module))?;
        let word_count = |at: usize| {
            let word = *module.get(at..)?.first_chunk()?;
            Some(if module[0] == 0x07 { u32::from_be_bytes(word) } else { u32::from_le_bytes(word) } as usize >> 16)
        };
        let mut next = HEADER_BYTES;
        let locate = |line: &str| {
            let offset = (!line.starts_with(';')).then_some(next);
            next += 4 * offset.and_then(word_count).unwrap_or(0);
            (offset, line.to_owned())
        };
        Some(text.lines().map(locate).collect())
    }
}
