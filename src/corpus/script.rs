//! Reads the modules of a `.wast`, `.wat` or `.spvasm` text, and what it asserts of each.

use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use wast::parser::{self, Parse, ParseBuffer, Parser};
use wast::{QuoteWat, WastDirective, WastExecute, Wat};

use super::call::Call;
use super::commands::{self, Command};
use super::forms::{self, Form};
use super::header::{self, Header, parse_header_only};
use super::input::cannot_read;
use super::record::Assertion;
use crate::format::{Dialect, Format, Variant};
use crate::oracle::Verdict;
use crate::wasm::Features;

/// A module, and what is asserted of it.
#[derive(Debug)]
pub(crate) struct AssertedModule {
    pub line: usize,
    pub bytes: Vec<u8>,
    pub assertion: Assertion,
    /// The result or trap that is asserted of the first call of its `run`.
    pub outcome: Option<Verdict>,
}

#[derive(Debug, Default)]
pub(crate) struct Script {
    pub header: Option<Header>,
    pub modules: Vec<AssertedModule>,
    /// What it does with the modules, in order.
    pub commands: Vec<Command>,
    /// Directives that test a parser of text or of custom sections, not a validator.
    pub skipped: usize,
    /// The lines of the directives that hold a component.
    pub components: Vec<usize>,
    /// For each directive that does not parse or assemble, where and why.
    pub damage: Vec<String>,
    /// Assertions on calls that are no module's `outcome`.
    pub other_calls: usize,
    /// The module of the latest instance, until something may have changed that.
    fresh: Option<usize>,
    format: Format,
}

impl Script {
    /// Leaves out each directive that cannot be used. [`Script::whole`] makes that an error.
    pub fn parse(text: &str) -> Result<Script> {
        let text = header::without_bom(text);
        let mut script =
            Script { header: parse_header_only(text)?, format: Format::of_text(text), ..Script::default() };
        if let Some(bytes) = script.format.assemble(text)? {
            script.add_assembled(bytes, text)?;
        } else {
            script.read_wast(&super::repeats::expand(text)?);
        }
        Ok(script)
    }

    pub(super) fn of_binary(bytes: Vec<u8>) -> Script {
        Script {
            modules: vec![AssertedModule { line: 1, bytes, assertion: Assertion::Valid, outcome: None }],
            ..Script::default()
        }
    }

    pub fn whole(self) -> Result<Script> {
        let first = self.problems().next();
        first.map_or(Ok(self), Err)
    }

    /// An error for each directive whose module is left out.
    fn problems(&self) -> impl Iterator<Item = Error> {
        let components =
            self.components.iter().map(|line| anyhow!("line {line}: this is a component, not a core module"));
        self.damage.iter().cloned().map(Error::msg).chain(components)
    }

    pub fn problems_in(&self, file: &Path) -> Vec<Error> {
        let part = if self.modules.is_empty() { "" } else { " in full" };
        self.problems().map(|problem| problem.context(cannot_read(file) + part)).collect()
    }

    /// The rules that the header names, if it does.
    pub fn declared_dialect(&self) -> Option<Dialect> {
        let header = self.header.as_ref()?;
        self.format.named_dialect(Variant { features: header.features, target_env: header.target_env })
    }

    pub fn dialect(&self, fallback: Features) -> Dialect {
        self.declared_dialect().unwrap_or(self.format.dialect(fallback.into()))
    }

    fn add_assembled(&mut self, bytes: Vec<u8>, text: &str) -> Result<()> {
        let Header { expect, message, .. } = self.header.clone().unwrap_or_default();
        let assertion = match expect.as_deref() {
            None | Some("valid") => Assertion::Valid,
            Some("invalid") => Assertion::Invalid(message.unwrap_or_default()),
            Some("malformed") => Assertion::Malformed(message.unwrap_or_default()),
            Some(other) => bail!("damaged header: `expect` is valid, invalid or malformed, not {other:?}"),
        };
        let line = text.lines().take_while(|line| header::content(line).is_some()).count() + 1;
        self.modules.push(AssertedModule { line, bytes, assertion, outcome: None });
        Ok(())
    }

    fn read_wast(&mut self, text: &str) {
        let line_starts: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let line_of = |offset: usize| line_starts.partition_point(|&start| start <= offset);
        let mut forms = forms::split(text);
        // A module's fields may stand alone.
        let is_inline = !forms.iter().any(is_directive);
        if is_inline {
            forms = vec![Form { range: 0..text.len(), ..Form::default() }];
        }
        for Form { range, keywords, .. } in forms.into_iter().filter(|form| !form.is_annotation) {
            let (source, line_in_form) = (&text[range.clone()], |offset| line_of(range.start + offset));
            if keywords.iter().take(2).any(|&keyword| keyword == "component") {
                self.components.push(line_in_form(0));
                continue;
            }
            let read = ParseBuffer::new_with_lexer(forms::lexer(source)).and_then(|buffer| {
                let directive = if is_inline {
                    WastDirective::Module(QuoteWat::Wat(parser::parse(&buffer)?))
                } else {
                    parser::parse::<Parenthesised<'_>>(&buffer)?.0
                };
                self.read_directive(directive, &line_in_form)
            });
            // A call to a component has values that only components have.
            let calls_component = !self.components.is_empty() && keywords.iter().take(2).any(|&word| word == "invoke");
            if let (Err(error), false) = (read, calls_component) {
                let offset = range.start + error.span().offset();
                let (line, message) = (line_of(offset), error.message());
                let column = text.get(line_starts[line - 1]..offset).map_or(0, |before| before.chars().count()) + 1;
                self.damage.push(format!("line {line}, column {column}: {message}"));
                self.commands.push(Command { line, action: commands::Action::Unsupported, expectation: None });
            }
        }
    }

    fn read_directive(
        &mut self,
        mut directive: WastDirective<'_>,
        line_of: &dyn Fn(usize) -> usize,
    ) -> Result<(), wast::Error> {
        use WastDirective::*;
        let line = line_of(directive.span().offset());
        if let Some(call) = Call::of(&directive) {
            match (call, self.fresh.take().and_then(|nth| self.modules.get_mut(nth))) {
                (Call::OfRun(outcome), Some(module)) => module.outcome = Some(outcome),
                (Call::Bare, _) => {}
                _ => self.other_calls += 1,
            }
        }
        let is_instance = matches!(directive, Module(_));
        let (module, assertion) = match &mut directive {
            // A quoted module is no test of a validator, but later assertions may call it.
            Module(module) | ModuleDefinition(module) if !matches!(module, QuoteWat::Wat(_)) => {
                let bytes = module.encode().ok();
                self.commands.extend(commands::of(&directive, bytes, line));
                (self.skipped, self.fresh) = (self.skipped + 1, self.fresh.filter(|_| !is_instance));
                return Ok(());
            }
            Module(module) | ModuleDefinition(module) => (unquoted(module), Assertion::Valid),
            AssertInvalid { module, message, .. } => (unquoted(module), Assertion::Invalid((*message).into())),
            AssertMalformed { module, message, .. } => (unquoted(module), Assertion::Malformed((*message).into())),
            AssertUnlinkable { module, .. }
            | AssertTrap { exec: WastExecute::Wat(module), .. }
            | AssertReturn { exec: WastExecute::Wat(module), .. }
            | AssertException { exec: WastExecute::Wat(module), .. } => (Some(module), Assertion::Valid),
            AssertInvalidCustom { .. } | AssertMalformedCustom { .. } => (None, Assertion::Valid),
            Thread(thread) => {
                let (inner, first) = (std::mem::take(&mut thread.directives), self.commands.len());
                inner.into_iter().try_for_each(|inner| self.read_directive(inner, line_of))?;
                self.commands[first..].iter_mut().for_each(|command| command.action = commands::Action::Unsupported);
                return Ok(());
            }
            _ => {
                self.commands.extend(commands::of(&directive, None, line));
                return Ok(());
            }
        };
        let bytes = module.map(Wat::encode).transpose()?;
        let place = bytes.is_some().then_some(self.modules.len());
        self.fresh.take_if(|_| is_instance);
        self.commands.extend(commands::of(&directive, bytes.clone(), line));
        match bytes {
            Some(bytes) => self.modules.push(AssertedModule { line, bytes, assertion, outcome: None }),
            None => self.skipped += 1,
        }
        self.fresh = self.fresh.or(place.filter(|_| is_instance));
        Ok(())
    }
}

struct Parenthesised<'a>(WastDirective<'a>);

impl<'a> Parse<'a> for Parenthesised<'a> {
    fn parse(parser: Parser<'a>) -> parser::Result<Self> {
        parser.parens(Parser::parse).map(Parenthesised)
    }
}

fn is_directive(form: &Form<'_>) -> bool {
    let starts = |word: &&str| {
        word.starts_with("assert_") || ["module", "component", "register", "invoke", "thread"].contains(word)
    };
    !form.is_annotation && form.keywords.first().is_some_and(starts)
}

fn unquoted<'a, 'b>(module: &'a mut QuoteWat<'b>) -> Option<&'a mut Wat<'b>> {
    if let QuoteWat::Wat(module) = module { Some(module) } else { None }
}
