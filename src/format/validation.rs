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

    /// Returns whether the module is valid, or `None` if we cannot tell. A SPIR-V module over a limit is invalid, since
    /// the limits are part of its specification. A Wasm module over a limit may be valid.
    pub fn validity(&self) -> Option<bool> {
        match self {
            Validation::Valid => Some(true),
            Validation::Wasm(error) => (error.kind() != wasm::ErrorKind::OverLimit).then_some(false),
            Validation::Spirv(_) => Some(false),
            Validation::Panicked(_) => None,
        }
    }

    /// Validates a module. For Wasm, `validator` afterwards holds what the module declared.
    pub fn of(module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Validation {
        Checked::of(module, dialect, validator, &spirv::Limits::default()).validation
    }

    /// Checks only that the module decodes.
    pub fn of_encoding(module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Validation {
        match dialect {
            Dialect::Wasm(features) => {
                validator.set_features(features);
                validator.decode(module).map_or_else(Validation::Wasm, |()| Validation::Valid)
            }
            Dialect::Spirv(_) => spirv::decode(module).map_or_else(Validation::Spirv, |_| Validation::Valid),
        }
    }

    /// Returns the class that a case asserts for this verdict. It is [`Validation::class`], except that a SPIR-V module
    /// over a limit is `invalid`.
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

    /// Returns whether an engine that refuses the module with `message` disagrees with this verdict. SPIR-V is checked
    /// only in part, so two refusals must also agree on the rule and the instruction.
    pub fn differs_from_refusal(&self, message: &str) -> bool {
        self.spirv_error().map_or(self.validity() == Some(true), |error| !spirv_val::same_refusal(error, message))
    }

    /// Names the cause of a divergence for SPIR-V, where the two verdicts determine it. Returns `None` for Wasm.
    /// `message` is empty if the engine accepted.
    pub fn named_cause(&self, dialect: Dialect, message: &str) -> Option<String> {
        (dialect.format() == Format::Spirv).then(|| spirv_val::cause(self.spirv_error(), message))
    }
}

/// A verdict, with the details that are shown for a valid module.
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

    /// Returns the Wasm limits to compare engines under. Fails if a SPIR-V limit was changed, since those are part of
    /// its specification.
    pub fn for_comparison(&self) -> Result<&wasm::Limits> {
        ensure!(self.spirv == spirv::Limits::default(), "only `validate` can change a limit of SPIR-V");
        Ok(&self.wasm)
    }

    /// Validates a module under these limits. The caller must already have given `validator` the Wasm limits.
    pub fn check(&self, module: &[u8], dialect: Dialect, validator: &mut wasm::Validator) -> Checked {
        Checked::of(module, dialect, validator, &self.spirv)
    }
}

/// Describes the features or capabilities that a module needs. The error says why none would make it valid.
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
