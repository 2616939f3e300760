//! One case, and its text.

use std::ops::Deref;

use anyhow::{Context, Result};

use super::header::{Header, Status};
use super::script::Script;
use super::wast_text;
use crate::case::Case;
use crate::format::Dialect;
use crate::oracle::Verdict;
use crate::triage::Signature;
use crate::wasm::{self, ErrorKind, Features};

/// What the specification says of a module. A refusal has the message of its `.wast` assertion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Assertion {
    Valid,
    Invalid(String),
    Malformed(String),
}

impl Assertion {
    /// What asserts this verdict of the in-house validator.
    pub fn of(error: Option<&wasm::Error>) -> Assertion {
        let Some(error) = error else { return Assertion::Valid };
        let message = error.broken_rule().suite_message().to_owned();
        if error.kind() == ErrorKind::Malformed { Assertion::Malformed(message) } else { Assertion::Invalid(message) }
    }

    pub fn class(&self) -> &'static str {
        match self {
            Assertion::Valid => "valid",
            Assertion::Invalid(_) => "invalid",
            Assertion::Malformed(_) => "malformed",
        }
    }

    /// The verdict that an oracle should give.
    pub fn verdict(&self) -> &'static str {
        if *self == Assertion::Valid { "accept" } else { "reject" }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Assertion::Valid => None,
            Assertion::Invalid(message) | Assertion::Malformed(message) => Some(message),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub module: Vec<u8>,
    pub dialect: Dialect,
    pub assertion: Assertion,
    /// The result or trap that its `run` must give.
    pub outcome: Option<Verdict>,
    /// Its keys for the dialect and the assertion are not set, since the fields above hold those.
    pub header: Header,
}

impl Deref for Record {
    type Target = Header;

    fn deref(&self) -> &Header {
        &self.header
    }
}

impl Record {
    /// An `open` case with no cause and no verdicts.
    pub fn open(case: &Case, assertion: Assertion, rule: Option<&str>) -> Record {
        let header = Header { status: Status::Open, rule: rule.map(str::to_owned), ..Header::default() };
        Record { module: case.bytes.clone(), dialect: case.dialect, assertion, outcome: None, header }
    }

    /// The case in a text, or none if it has no header of ours. Of several modules, the first stands for the case.
    pub fn parse(text: &str) -> Result<Option<Record>> {
        if super::parse_header_only(text)?.is_none() {
            return Ok(None);
        }
        Record::of(&Script::parse(text)?.whole()?).map(Some)
    }

    pub(super) fn of(script: &Script) -> Result<Record> {
        let (header, first) = (script.header.clone().unwrap_or_default(), script.modules.first());
        let first = first.context("the case has no module")?;
        Ok(Record {
            module: first.bytes.clone(),
            dialect: script.dialect(Features::default()),
            assertion: first.assertion.clone(),
            outcome: first.outcome.clone(),
            header: Header { features: None, target_env: None, expect: None, message: None, ..header },
        })
    }

    pub fn to_text(&self) -> String {
        self.header_text() + &self.body()
    }

    pub fn header_text(&self) -> String {
        let mut header = self.header.clone();
        let variant = self.dialect.variant();
        (header.features, header.target_env) = (variant.features, variant.target_env);
        if !self.dialect.format().text().is_script {
            header.expect = Some(self.assertion.class().to_owned());
            header.message = self.assertion.message().map(str::to_owned);
        }
        header.to_text()
    }

    /// The text below the header.
    pub fn body(&self) -> String {
        if let Dialect::Wasm(features) = self.dialect {
            let module = wast_text::directive(&self.module, &self.assertion, features);
            let Some(outcome) = &self.outcome else { return module };
            // A call needs an instance.
            return module.replacen("(module definition", "(module", 1) + &super::call::directive(outcome);
        }
        self.dialect.format().disassemble(&self.module).into_iter().flatten().map(|(_, line)| line + "\n").collect()
    }

    pub fn case(&self) -> Case {
        Case { bytes: self.module.clone(), dialect: self.dialect, known_valid: None }
    }

    /// What the signature's oracle said.
    pub fn message(&self) -> &str {
        let said = Signature::parse(&self.signature).and_then(|signature| self.oracles.get(signature.oracle));
        said.map_or("", |said| &said.message)
    }

    pub fn extension(&self) -> &'static str {
        self.dialect.format().text().extension
    }
}
