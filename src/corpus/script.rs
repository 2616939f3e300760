//! Reads the modules of a `.wast`, `.wat` or `.spvasm` text, and what it asserts of each.

use anyhow::{Result, anyhow, bail};
use wast::lexer::Lexer;
use wast::parser::{self, ParseBuffer};
use wast::{QuoteWat, Wast, WastDirective, WastExecute, Wat};

use super::header::{self, Header, parse_header_only};
use super::record::Assertion;
use crate::case::Dialect;
use crate::spirv;
use crate::wasm::Features;

/// A module, and what is asserted of it.
#[derive(Debug)]
pub(crate) struct Claim {
    pub line: usize,
    pub module: Vec<u8>,
    pub assertion: Assertion,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub header: Option<Header>,
    pub claims: Vec<Claim>,
    /// Directives that test a parser of text or of custom sections, not a validator.
    pub skipped: usize,
    is_spirv: bool,
}

impl Script {
    pub fn parse(text: &str) -> Result<Script> {
        let text = header::without_bom(text);
        let mut script = Script { header: parse_header_only(text)?, is_spirv: is_assembly(text), ..Script::default() };
        if script.is_spirv {
            script.read_assembly(text)?;
        } else {
            script.read_wast(text).map_err(|error| {
                let before = text.get(..error.span().offset()).unwrap_or(text);
                let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
                let message = Some(error.message()).filter(|message| !message.contains("parsing components"));
                let message = message.unwrap_or("this is a component, not a core module".to_owned());
                anyhow!("line {}, column {column}: {message}", before.matches('\n').count() + 1)
            })?;
        }
        Ok(script)
    }

    /// The rules that the header names, if it does.
    pub fn declared_dialect(&self) -> Option<Dialect> {
        let header = self.header.as_ref()?;
        if self.is_spirv { header.target_env.map(Dialect::Spirv) } else { header.features.map(Dialect::Wasm) }
    }

    pub fn dialect(&self, fallback: Features) -> Dialect {
        let undeclared = if self.is_spirv { Dialect::Spirv(Default::default()) } else { Dialect::Wasm(fallback) };
        self.declared_dialect().unwrap_or(undeclared)
    }

    fn read_assembly(&mut self, text: &str) -> Result<()> {
        let Header { expect, message, .. } = self.header.clone().unwrap_or_default();
        let assertion = match expect.as_deref() {
            None | Some("valid") => Assertion::Valid,
            Some("invalid") => Assertion::Invalid(message.unwrap_or_default()),
            Some("malformed") => Assertion::Malformed(message.unwrap_or_default()),
            Some(other) => bail!("damaged header: `expect` is valid, invalid or malformed, not {other:?}"),
        };
        let line = text.lines().take_while(|line| header::content(line).is_some()).count() + 1;
        self.claims.push(Claim { line, module: spirv::text::assemble(text)?, assertion });
        Ok(())
    }

    fn read_wast(&mut self, text: &str) -> Result<(), wast::Error> {
        let mut lexer = Lexer::new(text);
        // The official suite tests names with such characters.
        lexer.allow_confusing_unicode(true);
        let buffer = ParseBuffer::new_with_lexer(lexer)?;
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        self.read_directives(parser::parse::<Wast<'_>>(&buffer)?.directives, &line_ends)
    }

    fn read_directives(&mut self, directives: Vec<WastDirective<'_>>, line_ends: &[usize]) -> Result<(), wast::Error> {
        use WastDirective::*;
        for directive in directives {
            let line = line_ends.partition_point(|&end| end < directive.span().offset()) + 1;
            let (module, assertion) = match directive {
                Module(module) | ModuleDefinition(module) => (unquoted(module), Assertion::Valid),
                AssertInvalid { module, message, .. } => (unquoted(module), Assertion::Invalid(message.into())),
                AssertMalformed { module, message, .. } => (unquoted(module), Assertion::Malformed(message.into())),
                AssertUnlinkable { module, .. }
                | AssertTrap { exec: WastExecute::Wat(module), .. }
                | AssertReturn { exec: WastExecute::Wat(module), .. }
                | AssertException { exec: WastExecute::Wat(module), .. } => (Some(module), Assertion::Valid),
                AssertInvalidCustom { .. } | AssertMalformedCustom { .. } => (None, Assertion::Valid),
                Thread(thread) => {
                    self.read_directives(thread.directives, line_ends)?;
                    continue;
                }
                _ => continue,
            };
            match module {
                Some(mut module) => self.claims.push(Claim { line, module: module.encode()?, assertion }),
                None => self.skipped += 1,
            }
        }
        Ok(())
    }
}

fn unquoted(module: QuoteWat<'_>) -> Option<Wat<'_>> {
    if let QuoteWat::Wat(module) = module { Some(module) } else { None }
}

/// Tells SPIR-V by its text, as standard input has no extension. A module with no instruction has only its comments.
fn is_assembly(text: &str) -> bool {
    let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with(';'));
    match first {
        Some(line) => line.starts_with(['%', '!']) || line.starts_with("Op"),
        None => text.contains("; SPIR-V"),
    }
}
