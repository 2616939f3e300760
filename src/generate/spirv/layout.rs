//! Where each instruction belongs in a module (specification 2.4). spirv-val does not check an instruction that is out
//! of place.

use crate::spirv::edit::{Instruction, Module};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Capability,
    Extension,
    Import,
    MemoryModel,
    SamplerAddressing,
    EntryPoint,
    ExecutionMode,
    Source,
    Name,
    Processed,
    Annotation,
    Global,
    Function,
    Block,
    Terminator,
    Graph,
}

pub(super) fn section(opcode: &str) -> Section {
    match opcode {
        "OpCapability" | "OpConditionalCapabilityINTEL" => Section::Capability,
        "OpExtension" | "OpConditionalExtensionINTEL" => Section::Extension,
        "OpExtInstImport" => Section::Import,
        "OpMemoryModel" => Section::MemoryModel,
        "OpSamplerImageAddressingModeNV" => Section::SamplerAddressing,
        "OpEntryPoint" | "OpConditionalEntryPointINTEL" => Section::EntryPoint,
        "OpExecutionMode" | "OpExecutionModeId" => Section::ExecutionMode,
        "OpString" | "OpSource" | "OpSourceContinued" | "OpSourceExtension" => Section::Source,
        "OpName" | "OpMemberName" => Section::Name,
        "OpModuleProcessed" => Section::Processed,
        "OpFunction" => Section::Function,
        "OpKill"
        | "OpTerminateInvocation"
        | "OpIgnoreIntersectionKHR"
        | "OpTerminateRayKHR"
        | "OpEmitMeshTasksEXT"
        | "OpAbortKHR" => Section::Terminator,
        "OpVariable" | "OpUntypedVariableKHR" | "OpGraphConstantARM" => Section::Global,
        "OpAsmTargetINTEL" | "OpAsmINTEL" | "OpExtInstWithForwardRefsKHR" => Section::Global,
        _ if opcode.starts_with("OpGraph") => Section::Graph,
        _ if opcode.contains("Decorat") || opcode.starts_with("OpAlias") => Section::Annotation,
        _ if ["OpType", "OpConstant", "OpSpecConstant"].iter().any(|prefix| opcode.starts_with(prefix)) => {
            Section::Global
        }
        _ => Section::Block,
    }
}

/// Adds an instruction at the end of its own section.
pub(super) fn add(module: &mut Module, instruction: Instruction) {
    add_to(module, section(instruction.name()), instruction);
}

/// Adds an instruction at the end of a section, or to the first block. A terminator replaces that block's `OpReturn`.
pub(super) fn add_to(module: &mut Module, target: Section, instruction: Instruction) {
    let end = module.instructions.len();
    let at = match target {
        Section::Graph => None,
        Section::Block | Section::Terminator => module.find("OpLabel").map(|label| label + 1),
        Section::Global | Section::Function => module.find("OpFunction"),
        _ => module.instructions.iter().position(|other| section(other.name()) > target),
    };
    let at = at.unwrap_or(end);
    let replaced = target == Section::Terminator && at < end;
    let closing = (target == Section::Function).then(|| Instruction::new("OpFunctionEnd", []));
    module.instructions.splice(at..at + usize::from(replaced), [instruction].into_iter().chain(closing));
}
