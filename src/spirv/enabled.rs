//! Which opcodes and enumerants a module's version, capabilities and extensions enable.

use std::collections::BTreeSet;
use std::fmt;

use super::TargetEnv;
use super::decode::{Binary, octets};
use super::grammar::{EXTENSIONS, Kind, Token};

const AMD_BALLOT: &str = "SPV_AMD_shader_ballot";

const STORAGE_16_BIT: &[&str] = &[
    "StorageBuffer16BitAccess",
    "UniformAndStorageBuffer16BitAccess",
    "StoragePushConstant16",
    "StorageInputOutput16",
];

/// What a module would need in order to use a token.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lack {
    Capability(&'static [&'static str]),
    /// The token needs at least this minor version.
    Version(u8),
    /// The token needs one of these extensions, or else the minor version that made it core, if there is one.
    Extension(&'static [&'static str], Option<u8>),
    /// The token was removed after this minor version.
    Removed(u8),
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Lack::Capability(names) => write!(f, "the capability {}", names.join(" or ")),
            Lack::Version(first) => write!(f, "SPIR-V 1.{first} or later"),
            Lack::Extension(names, None) => write!(f, "the extension {}", names.join(" or ")),
            Lack::Extension(names, Some(first)) => {
                write!(f, "SPIR-V 1.{first} or later, or the extension {}", names.join(" or "))
            }
            Lack::Removed(last) => write!(f, "SPIR-V 1.{last} or earlier"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Enabled {
    pub env: TargetEnv,
    pub minor_version: u8,
    pub extensions: BTreeSet<&'static str>,
    /// The declared capabilities, and all that they imply.
    pub capabilities: BTreeSet<&'static str>,
}

impl Enabled {
    /// Reads the declarations that open a module. The layout (specification 2.4) allows them nowhere else, and they
    /// are read ahead because a capability precedes the extension that enables it.
    pub fn declared_by(binary: &Binary, env: TargetEnv, mut on_unknown_extension: impl FnMut(&str)) -> Enabled {
        let minor_version = binary.minor_version;
        let mut enabled = Enabled { env, minor_version, extensions: BTreeSet::new(), capabilities: BTreeSet::new() };
        // The pass over the whole module meets any decoding error again, and reports it.
        let _ = binary.visit_while(|instruction| {
            match (instruction.opcode.name(), &instruction.words[1..]) {
                ("OpCapability" | "OpConditionalCapabilityINTEL", _) => {
                    instruction.enumerants().for_each(|(_, capability)| enabled.declare(capability));
                }
                ("OpExtension", name) | ("OpConditionalExtensionINTEL", [_, name @ ..]) => {
                    let name = octets(name);
                    let name = String::from_utf8_lossy(&name);
                    match EXTENSIONS.get(&*name) {
                        Some(&known) => enabled.extensions.extend([known]),
                        None => on_unknown_extension(&name),
                    }
                }
                _ => return false,
            }
            true
        });
        enabled
    }

    pub fn declare(&mut self, capability: Token) {
        if self.capabilities.insert(capability.name()) {
            capability.implied().for_each(|implied| self.declare(implied));
        }
    }

    pub fn lack(&self, token: Token) -> Option<Lack> {
        self.capability_lack(token).or_else(|| self.version_lack(token))
    }

    pub fn capability_lack(&self, token: Token) -> Option<Lack> {
        let any_of = match (token.kind, token.name()) {
            (Kind::Capability, _) => &[],
            // Compilers declare all of gl_PerVertex, so only a use of these members needs the capability.
            (Kind::BuiltIn, "PointSize" | "ClipDistance" | "CullDistance") => &[],
            (Kind::Decoration, "FPRoundingMode") if self.env == TargetEnv::Vulkan => STORAGE_16_BIT,
            _ => token.gate().capabilities,
        };
        let met = any_of.is_empty() || any_of.iter().any(|name| self.capabilities.contains(name));
        (!met && !self.freed_by_amd_ballot(token)).then_some(Lack::Capability(any_of))
    }

    /// Returns whether `SPV_AMD_shader_ballot` enables `token` without a capability. That extension predates the rule
    /// that every feature has a capability.
    fn freed_by_amd_ballot(&self, token: Token) -> bool {
        self.extensions.contains(AMD_BALLOT)
            && match token.kind {
                Kind::Opcode => token.gate().extensions.contains(&AMD_BALLOT),
                Kind::GroupOperation => matches!(token.name(), "Reduce" | "InclusiveScan" | "ExclusiveScan"),
                _ => false,
            }
    }

    pub fn version_lack(&self, token: Token) -> Option<Lack> {
        let gate = token.gate();
        if let Some(last) = gate.last.filter(|&last| self.minor_version > last) {
            return Some(Lack::Removed(last));
        }
        // If an opcode needs a capability, the version check on that capability covers the opcode too. The exception is
        // `OpTerminateInvocation`, which needs only `Shader`, a capability of every version.
        let vouched_for =
            token.kind == Kind::Opcode && !gate.capabilities.is_empty() && token.name() != "OpTerminateInvocation";
        if vouched_for || gate.first.is_some_and(|first| self.minor_version >= first) {
            return None;
        }
        match gate.extensions {
            // A token with neither an extension nor a version is available wherever its instruction is.
            [] => gate.first.map(Lack::Version),
            any_of if any_of.iter().any(|name| self.extensions.contains(name)) => None,
            any_of => Some(Lack::Extension(any_of, gate.first)),
        }
    }
}
