//! Everything that differs between WebAssembly and SPIR-V, so that the rest of the pipeline can treat them alike.

mod coverage;
pub(crate) mod spirv_val;
mod text;
mod validation;

use std::fmt;

use anyhow::Result;

pub(crate) use self::coverage::{Coverage, Summary as CoverageSummary};
pub(crate) use self::validation::{Checked, Limits, Validation, is_rule, requirements};
use crate::spirv;
pub(crate) use crate::spirv::TargetEnv;
use crate::wasm::Features;

/// `(module (func (result i32) i32.const 0))`
pub(crate) const VALID: &[u8] = b"\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7f\x03\x02\x01\0\x0a\x06\x01\x04\0\x41\0\x0b";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Wasm,
    Spirv,
}

impl Format {
    /// Returns the format of a binary module. Anything without SPIR-V's magic number counts as Wasm, even if it is
    /// malformed.
    pub fn of(module: &[u8]) -> Format {
        if spirv::is_spirv(module) { Format::Spirv } else { Format::Wasm }
    }

    /// Returns whether `bytes` begin with the magic number of either format.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(b"\0asm") || spirv::is_spirv(bytes)
    }

    pub fn binary_extension(self) -> &'static str {
        match self {
            Format::Wasm => "wasm",
            Format::Spirv => "spv",
        }
    }

    pub fn default_oracles(self) -> &'static [&'static str] {
        match self {
            Format::Wasm => &["wasmparser", "wasmtime"],
            Format::Spirv => &["spirv-val"],
        }
    }

    /// Returns a caveat to show beside our verdict `valid`, or `None` if we validate this format fully.
    pub fn caveat(self) -> Option<&'static str> {
        (self == Format::Spirv).then_some("instruction-level checks only, not full SPIR-V validation")
    }

    /// A module on which no working engine fails.
    pub fn harmless_module(self) -> (&'static [u8], Dialect) {
        match self {
            Format::Wasm => (VALID, Dialect::Wasm(Features::WASM1)),
            Format::Spirv => {
                (b"\x03\x02\x23\x07\0\0\x01\0\0\0\0\0\x01\0\0\0\0\0\0\0", self.dialect(Variant::default()))
            }
        }
    }

    /// The dialect that `variant` names for this format, or else the default one.
    pub fn dialect(self, variant: Variant) -> Dialect {
        self.named_dialect(variant).unwrap_or(match self {
            Format::Wasm => Dialect::Wasm(Features::default()),
            Format::Spirv => Dialect::Spirv(TargetEnv::default()),
        })
    }

    pub fn named_dialect(self, variant: Variant) -> Option<Dialect> {
        match self {
            Format::Wasm => variant.features.map(Dialect::Wasm),
            Format::Spirv => variant.target_env.map(Dialect::Spirv),
        }
    }

    /// Parses a [`Dialect`] from the text that it prints as.
    pub fn parse_dialect(self, text: &str) -> Result<Dialect> {
        Ok(match self {
            Format::Wasm => Dialect::Wasm(text.parse()?),
            Format::Spirv => Dialect::Spirv(text.parse()?),
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::Wasm => "WebAssembly",
            Format::Spirv => "SPIR-V",
        })
    }
}

/// The features and the target environment that the options or a case's header name, if they name any.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    pub features: Option<Features>,
    pub target_env: Option<TargetEnv>,
}

impl From<Features> for Variant {
    fn from(features: Features) -> Variant {
        Variant { features: Some(features), target_env: None }
    }
}

/// A format, with the Wasm features or the SPIR-V target environment to validate under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dialect {
    Wasm(Features),
    Spirv(TargetEnv),
}

impl Dialect {
    pub fn format(self) -> Format {
        match self {
            Dialect::Wasm(_) => Format::Wasm,
            Dialect::Spirv(_) => Format::Spirv,
        }
    }

    pub fn variant(self) -> Variant {
        match self {
            Dialect::Wasm(features) => features.into(),
            Dialect::Spirv(env) => Variant { features: None, target_env: Some(env) },
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Dialect::Wasm(features) => features.fmt(f),
            Dialect::Spirv(env) => env.fmt(f),
        }
    }
}
