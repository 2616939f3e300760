//! Instruction-level checks of SPIR-V 1.0 to 1.6 modules.
//!
//! This is not full validation. It checks that a module decodes, that its version, capabilities and extensions allow
//! each opcode and enumerant in it, and that it is within limits. Types, control flow and layout are not checked.
//!
//! - Capabilities and extensions count only at the start of the module. An unknown extension gets a warning.
//! - An opcode that has a capability needs no version or extension besides, except `OpTerminateInvocation`.
//! - Naming the built-in `PointSize`, `ClipDistance` or `CullDistance` needs no capability.
//! - `SPV_AMD_shader_ballot` enables its opcodes, and `Reduce`, `InclusiveScan` and `ExclusiveScan`, with no capability.
//! - Vulkan differs in one rule: it allows the `FPRoundingMode` decoration only with a 16-bit storage capability.
//! - The value behind an id, the operands of an extended instruction and the operation in `OpSpecConstantOp` are not
//!   checked. A capability that only a type needs, such as `Float64`, is not asked for.
//! - `struct-depth` counts structs directly within structs, and `local-variables` counts those of the whole module.
//!
//! ```
//! use wasm_verdict::spirv::{self, Limits, TargetEnv};
//!
//! // A header, then `OpMemoryModel Logical GLSL450` with no `OpCapability Shader`.
//! let words: [u32; 8] = [0x0723_0203, 0x0001_0000, 0, 1, 0, 0x0003_000e, 0, 1];
//! let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
//! let error = spirv::check(&bytes, TargetEnv::Universal, &Limits::default()).unwrap_err();
//! assert_eq!((error.rule(), error.offset()), ("operand-capability", 20));
//! ```

mod check;
#[cfg(feature = "harness")]
mod coverage;
pub(crate) mod decode;
#[cfg(feature = "harness")]
pub(crate) mod edit;
mod enabled;
mod error;
pub(crate) mod grammar;
mod limits;
mod requirements;
#[rustfmt::skip]
mod table;
#[cfg(all(test, feature = "pipeline"))]
pub(crate) mod tests;
#[cfg(feature = "harness")]
pub(crate) mod text;

use std::fmt;
use std::str::FromStr;

pub use check::{Report, check};
#[cfg(feature = "harness")]
pub(crate) use coverage::Coverage;
pub use decode::{decode, is_spirv};
pub use error::Error;
#[cfg(feature = "harness")]
pub(crate) use error::{RULES, Rule};
pub use limits::Limits;
pub use requirements::{Requirements, requirements};

/// The environment that a module is checked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TargetEnv {
    /// The rules of the SPIR-V specification alone.
    #[default]
    Universal,
    /// With Vulkan's addition: the `FPRoundingMode` decoration needs a 16-bit storage capability.
    Vulkan,
}

impl TargetEnv {
    pub(crate) const ALL: [TargetEnv; 2] = [TargetEnv::Universal, TargetEnv::Vulkan];

    fn name(self) -> &'static str {
        match self {
            TargetEnv::Universal => "universal",
            TargetEnv::Vulkan => "vulkan",
        }
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for TargetEnv {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<TargetEnv, UnknownName> {
        let found = TargetEnv::ALL.into_iter().find(|env| env.name() == name);
        found.ok_or_else(|| UnknownName::new("target environment", name, &TargetEnv::ALL.map(TargetEnv::name)))
    }
}

/// No limit or target environment has this name. The message lists the names there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

impl UnknownName {
    fn new(what: &str, name: &str, known: &[&str]) -> UnknownName {
        UnknownName(format!("unknown SPIR-V {what} `{name}`; expected one of: {}", known.join(", ")))
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}
