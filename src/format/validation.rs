//! The in-house verdict on a module of either format.

use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};

use super::{Dialect, Format, spirv_val};
use crate::{spirv, wasm};

/// Whether an in-house validator has a rule of this name.
pub(crate) fn is_rule(name: &str) -> bool {
    wasm::rule::Rule::named(name).is_some() || spirv::RULES.contains(&name)
}

/// The in-house verdict.
#[derive(Clone, Debug)]
pub(crate) enum Validation {
    Valid,
    Wasm(wasm::Error),
    Spirv(spirv::Error),
    Panicked(String),
}

impl Validation {
    /// `valid`, `invalid`, `malformed`, `over-limit` or `crash`.
    pub fn class(&self) -> &'static str {
        match self {
            Validation::Valid => "valid",
            Validation::Wasm(error) => error.kind().name(),
            Validation::Spirv(error) => error.verdict(),
            Validation::Panicked(_) => "crash",
        }
    }

    pub fn rule(&self) -> Option<&'static str> {
        match self {
            Validation::Wasm(error) => Some(error.rule()),
            Validation::Spirv(error) => Some(error.rule()),
            Validation::Valid | Validation::Panicked(_) => None,
        }
    }

    pub fn wasm_error(&self) -> Option<&wasm::Error> {
        if let Validation::Wasm(error) = self { Some(error) } else { None }
    }

    pub(super) fn spirv_error(&self) -> Option<&spirv::Error> {
        if let Validation::Spirv(error) = self { Some(error) } else { None }
    }

    /// Whether the module is valid, if we can say. SPIR-V's limits are rules of its specification; Wasm's are not.
    pub fn validity(&self) -> Option<bool> {
        match self {
            Validation::Valid => Some(true),
            Validation::Wasm(error) => (error.kind() != wasm::ErrorKind::OverLimit).then_some(false),
            Validation::Spirv(_) => Some(false),
            Validation::Panicked(_) => None,
        }
    }

    /// `validator` then holds what it learnt of a Wasm module.
    pub fn of(module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Validation {
        Checked::of(module, dialect, validator, &spirv::Limits::default()).validation
    }

    /// Only decodes.
    pub fn of_encoding(module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Validation {
        match dialect {
            Dialect::Wasm(features) => {
                validator.set_features(features);
                validator.decode(module).map_or_else(Validation::Wasm, |()| Validation::Valid)
            }
            Dialect::Spirv(_) => spirv::decode(module).map_or_else(Validation::Spirv, |_| Validation::Valid),
        }
    }

    /// The class that a case asserts of it.
    pub fn asserted_class(&self) -> &'static str {
        if self.class() == "over-limit" && self.validity() == Some(false) { "invalid" } else { self.class() }
    }

    pub fn offset(&self) -> Option<usize> {
        self.wasm_error().map(wasm::Error::offset).or(self.spirv_error().map(spirv::Error::offset))
    }

    /// What is wrong and where. It is empty for a valid module.
    pub fn reason(&self) -> String {
        match self {
            Validation::Valid => String::new(),
            Validation::Wasm(error) => error.to_string(),
            Validation::Spirv(error) => error.to_string(),
            Validation::Panicked(cause) => cause.clone(),
        }
    }

    /// The keys of `validate --json` that depend on the format.
    pub fn details(&self) -> Value {
        match self {
            Validation::Wasm(error) => json!({
                "message": error.message(),
                "function": error.function(),
                "instruction": error.instruction(),
                "expected": error.expected_operand().map(|expected| expected.to_string()),
                "found": error.found().map(|found| found.to_string()),
                "dead_code": error.in_dead_code(),
            }),
            Validation::Spirv(error) => json!({ "message": error.message(), "instruction": error.instruction_name() }),
            Validation::Panicked(cause) => json!({ "message": cause }),
            Validation::Valid => json!({ "message": null }),
        }
    }

    /// Whether an engine that refuses the module with `message` departs from this. SPIR-V is checked only in part, so
    /// two refusals must also agree on the rule and the place.
    pub fn differs_from_refusal(&self, message: &str) -> bool {
        self.spirv_error().map_or(self.validity() == Some(true), |error| !spirv_val::same_refusal(error, message))
    }

    /// The cause of a divergence, in a format whose verdicts name it. `message` is empty if the engine accepted.
    pub fn named_cause(&self, dialect: Dialect, message: &str) -> Option<String> {
        (dialect.format() == Format::Spirv).then(|| spirv_val::cause(self.spirv_error(), message))
    }
}

/// A verdict, and what is worth saying of a valid module.
pub(crate) struct Checked {
    pub validation: Validation,
    pub imports_and_exports: Option<(usize, usize)>,
    pub warnings: Vec<String>,
}

impl From<Validation> for Checked {
    fn from(validation: Validation) -> Checked {
        Checked { validation, imports_and_exports: None, warnings: Vec::new() }
    }
}

impl Checked {
    fn of(module: &[u8], dialect: Dialect, validator: &mut wasm::Validator, limits: &spirv::Limits) -> Checked {
        let mut checked = Checked::from(Validation::Valid);
        match dialect {
            Dialect::Wasm(features) => {
                validator.set_features(features);
                match validator.validate(module) {
                    Ok(ty) => checked.imports_and_exports = Some((ty.imports().len(), ty.exports().len())),
                    Err(error) => checked.validation = Validation::Wasm(error),
                }
            }
            Dialect::Spirv(env) => match spirv::check(module, env, limits) {
                Ok(report) => checked.warnings = report.warnings().iter().map(ToString::to_string).collect(),
                Err(error) => checked.validation = Validation::Spirv(error),
            },
        }
        checked
    }
}

/// The implementation limits of both validators.
#[derive(Default)]
pub(crate) struct Limits {
    pub wasm: wasm::Limits,
    spirv: spirv::Limits,
}

impl Limits {
    pub fn set(&mut self, name: &str, value: u64) -> Result<()> {
        if let (Err(for_wasm), Err(for_spirv)) = (self.wasm.set(name, value), self.spirv.set(name, value)) {
            bail!("{for_wasm}\n{for_spirv}");
        }
        Ok(())
    }

    /// Those under which engines can be compared. SPIR-V's are rules of its specification.
    pub fn for_comparison(&self) -> Result<&wasm::Limits> {
        ensure!(self.spirv == spirv::Limits::default(), "only `validate` can change a limit of SPIR-V");
        Ok(&self.wasm)
    }

    /// `validator` must have the Wasm limits.
    pub fn check(&self, module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Checked {
        Checked::of(module, dialect, validator, &self.spirv)
    }
}

/// What a module needs to be valid, or why nothing will do.
pub(crate) fn requirements(module: &[u8]) -> Result<String, String> {
    match Format::of(module) {
        Format::Wasm => wasm::needed_features(module)
            .map(|needs| needs.to_string())
            .map_err(|error| format!("{} with all features on: {error}", error.kind().name())),
        Format::Spirv => spirv::requirements(module)
            .map(|needs| needs.to_string())
            .map_err(|error| format!("{}: {error}", error.verdict())),
    }
}
