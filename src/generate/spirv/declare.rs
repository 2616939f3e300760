//! Edits what a module declares: its version, capabilities and extensions.

use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};

use super::layout::{self, Section};
use super::rarely;
use crate::spirv::edit::{self, Instruction, Module, known};
use crate::spirv::grammar::{EXTENSIONS, Kind, LATEST, Token};

static CAPABILITIES: LazyLock<Vec<Token>> = LazyLock::new(|| Kind::Capability.tokens().collect());

pub(super) fn any_capability(u: &mut Unstructured<'_>) -> Result<Token> {
    u.choose(&CAPABILITIES).copied()
}

/// Enables `token` in one of the ways that the grammar offers. The version can only rise.
pub(super) fn grant(module: &mut Module, token: Token, u: &mut Unstructured<'_>) -> Result<()> {
    let gate = token.gate();
    if token.kind != Kind::Capability && !gate.capabilities.is_empty() {
        let name = u.choose(gate.capabilities)?;
        let mut capability = known(Kind::Capability, name);
        if rarely(u, 4)? {
            let implying = CAPABILITIES.iter().filter(|other| other.gate().capabilities.contains(name));
            capability = *u.choose(&implying.copied().chain([capability]).collect::<Vec<_>>())?;
        }
        add_capability(module, capability);
        grant(module, capability, u)?;
        if token.kind == Kind::Opcode && token.name() != "OpTerminateInvocation" {
            return Ok(());
        }
    }
    match gate.first {
        Some(first) if first <= module.minor_version() => {}
        Some(first) if gate.extensions.is_empty() || u.arbitrary()? => module.set_minor_version(first),
        _ if gate.extensions.is_empty() => {}
        _ => add_extension(module, u.choose(gate.extensions)?),
    }
    Ok(())
}

pub(super) fn add_capability(module: &mut Module, capability: Token) {
    let declaration = Instruction::new("OpCapability", [capability.value()]);
    if !module.instructions.contains(&declaration) {
        module.instructions.insert(0, declaration);
    }
}

pub(super) fn add_extension(module: &mut Module, name: &str) {
    layout::add(module, Instruction::new("OpExtension", edit::string(name)));
}

/// Changes one declaration at random. Whether the module is valid afterwards is not known.
pub(super) fn disturb(module: &mut Module, u: &mut Unstructured<'_>) -> Result<()> {
    let is_declaration = |instruction: &&Instruction| layout::section(instruction.name()) <= Section::Extension;
    let declarations = module.instructions.iter().take_while(is_declaration).count();
    match u.int_in_range(0..=9)? {
        0..3 => drop(module.instructions.remove(u.choose_index(declarations)?)),
        3..6 => module.set_minor_version(u.int_in_range(0..=LATEST)?),
        6 => add_capability(module, any_capability(u)?),
        7 => add_extension(module, u.choose_iter(EXTENSIONS.iter())?),
        // Make a near miss: replace a capability by one that it implies, or misspell an extension's name.
        _ => {
            let declaration = &mut module.instructions[u.choose_index(declarations)?];
            match (declaration.name(), &mut declaration.operands[..]) {
                ("OpCapability", [value]) => {
                    let implied = Kind::Capability.by_value(*value).and_then(|declared| declared.implied().next());
                    *value = implied.map_or(*value, Token::value);
                }
                ("OpExtension", [first, ..]) => *first ^= u32::from(b's' ^ b'S'),
                _ => {}
            }
        }
    }
    Ok(())
}
