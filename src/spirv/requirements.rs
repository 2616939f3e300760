//! The least that a module must declare for its opcodes and enumerants to be enabled.

use std::collections::BTreeSet;
use std::fmt;

use super::decode::Binary;
use super::enabled::{Enabled, Lack};
use super::grammar::{Kind, Token};
use super::{Error, TargetEnv};

/// A minimal version, set of capabilities and set of extensions that enable everything a module uses.
///
/// Displays as, for example, `SPIR-V 1.3; capabilities: Shader, GroupNonUniformVote; extensions: none`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements {
    minor_version: u8,
    /// The last version that has everything used, if something has been removed since.
    last_version: Option<u8>,
    capabilities: BTreeSet<Token>,
    extensions: BTreeSet<&'static str>,
}

/// Finds what a module needs, whether or not it declares it. Where there are alternatives, it prefers the declared one.
///
/// A capability that only types or id operands need, such as `Float64`, is beyond these checks and is left out.
pub fn requirements(bytes: &[u8]) -> Result<Requirements, Error> {
    let binary = Binary::parse(bytes)?;
    let (mut used, mut capabilities) = (BTreeSet::new(), BTreeSet::new());
    binary.for_each(|instruction| {
        used.insert(instruction.opcode);
        for (_, token) in instruction.enumerants() {
            if token.kind == Kind::Capability { &mut capabilities } else { &mut used }.insert(token);
        }
    })?;
    let Enabled { minor_version, extensions, .. } = Enabled::declared_by(&binary, TargetEnv::Universal, |_| {});
    let last_version = used.iter().filter_map(|token| token.gate().last).min();
    let mut needs = Requirements { minor_version, last_version, capabilities, extensions };
    while let Some(lack) = needs.first_lack(&used) {
        needs.supply(lack);
    }
    while let Some(smaller) = needs.smaller(&used) {
        needs = smaller;
    }
    Ok(needs)
}

impl Requirements {
    fn first_lack(&self, used: &BTreeSet<Token>) -> Option<Lack> {
        let mut enabled = Enabled {
            env: TargetEnv::Universal,
            minor_version: self.minor_version,
            extensions: self.extensions.clone(),
            capabilities: BTreeSet::new(),
        };
        self.capabilities.iter().for_each(|&capability| enabled.declare(capability));
        let mut lacks = used.iter().chain(&self.capabilities).filter_map(|&token| enabled.lack(token));
        lacks.find(|lack| !matches!(lack, Lack::Removed(_)))
    }

    fn supply(&mut self, lack: Lack) {
        match lack {
            Lack::Capability(any_of) => self.capabilities.extend(Kind::Capability.by_name(any_of[0])),
            Lack::Version(first) | Lack::Extension(_, Some(first)) => self.minor_version = first,
            Lack::Extension(any_of, None) => self.extensions.extend([any_of[0]]),
            Lack::Removed(_) => {}
        }
    }

    /// Returns slightly weaker requirements that still enable everything in `used`, or `None` if there are none.
    fn smaller(&self, used: &BTreeSet<Token>) -> Option<Requirements> {
        let try_with = |change: &dyn Fn(&mut Requirements)| {
            let mut smaller = self.clone();
            change(&mut smaller);
            (smaller != *self && smaller.first_lack(used).is_none()).then_some(smaller)
        };
        let weaken = |capability: &Token| {
            let without = |needs: &mut Requirements| needs.capabilities.retain(|other| other != capability);
            try_with(&without).or_else(|| {
                try_with(&|needs| {
                    without(needs);
                    needs.capabilities.extend(capability.implied());
                })
            })
        };
        let drop_extension = |name: &&str| try_with(&|needs| needs.extensions.retain(|other| other != name));
        (self.capabilities.iter().find_map(weaken))
            .or_else(|| try_with(&|needs| needs.minor_version = needs.minor_version.saturating_sub(1)))
            .or_else(|| self.extensions.iter().find_map(drop_extension))
    }
}

impl fmt::Display for Requirements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |names: Vec<&str>| if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        write!(f, "SPIR-V 1.{}", self.minor_version)?;
        if let Some(last) = self.last_version {
            write!(f, " (at most 1.{last})")?;
        }
        let capabilities = list(self.capabilities.iter().map(|capability| capability.name()).collect());
        write!(f, "; capabilities: {capabilities}; extensions: {}", list(self.extensions.iter().copied().collect()))
    }
}
