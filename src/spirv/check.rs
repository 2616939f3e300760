//! The checks, in one pass over the instructions.

use std::collections::HashMap;
use std::fmt::Display;

use super::decode::{Binary, Instruction};
use super::enabled::{Enabled, Lack};
use super::error::{Error, Rule};
use super::grammar::{Kind, Token};
use super::{Limits, TargetEnv};

/// The warnings about a module that passes the checks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    warnings: Vec<String>,
}

impl Report {
    /// A line for each extension that the grammar does not know.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Makes the instruction-level checks, in time and memory linear in the module's size.
///
/// If a module has several faults, a decoding error is reported first, and a variable's storage class last.
pub fn check(bytes: &[u8], env: TargetEnv, limits: &Limits) -> Result<Report, Error> {
    let binary = Binary::parse(bytes)?;
    let mut warnings = Vec::new();
    let enabled = Enabled::declared_by(&binary, env, |name| warnings.push(format!("unknown extension {name:?}")));
    let mut checker = Checker { enabled, limits, bound: binary.bound, seen: Seen::default() };

    let mut outcome = within(Rule::IdBound, "the id bound", binary.bound.into(), limits.id_bound)
        .map_err(|error| error.at_offset(12));
    let mut storage = Ok(());
    binary.for_each(|instruction| {
        if outcome.is_ok() {
            outcome = checker.instruction(instruction).map_err(|error| instruction.locate(error));
        }
        if storage.is_ok() {
            storage = checker.storage_class(instruction).map_err(|error| instruction.locate(error));
        }
    })?;
    outcome.and(storage).map(|()| Report { warnings })
}

struct Checker<'a> {
    enabled: Enabled,
    limits: &'a Limits,
    bound: u32,
    seen: Seen,
}

/// The state that the checks keep about the instructions so far.
#[derive(Default)]
struct Seen {
    memory_model: bool,
    sampler_addressing: bool,
    open_function: bool,
    local_variables: u64,
    global_variables: u64,
    struct_depths: HashMap<u32, u64>,
}

impl Checker<'_> {
    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        let opcode = instruction.opcode;
        if opcode.is_reserved() {
            return Err(Rule::ReservedOpcode.error(format!("{opcode} is reserved, and never allowed")).about(opcode));
        }
        self.count_variable(instruction)?;
        require(opcode, opcode, self.enabled.capability_lack(opcode))?;
        self.once_only(instruction)?;
        for (number, token) in instruction.enumerants() {
            require(token, format_args!("operand {number} of {opcode}, {token},"), self.enabled.lack(token))?;
        }
        if let Some(id) = instruction.result().filter(|&id| id >= self.bound) {
            return Err(Rule::IdOutOfBound.error(format!("{opcode} defines %{id}, but the id bound is {}", self.bound)));
        }
        self.size(instruction)?;
        require(opcode, opcode, self.enabled.version_lack(opcode))
    }

    fn once_only(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        let opcode = instruction.opcode;
        let (seen, rule) = match opcode.name() {
            "OpMemoryModel" => (&mut self.seen.memory_model, Rule::MemoryModelRepeated),
            "OpSamplerImageAddressingModeNV" => (&mut self.seen.sampler_addressing, Rule::SamplerAddressingRepeated),
            _ => return Ok(()),
        };
        if std::mem::replace(seen, true) {
            return Err(rule.error(format!("{opcode} may appear only once")));
        }
        match (rule, instruction.words[1]) {
            (Rule::MemoryModelRepeated, _) | (_, 32 | 64) => Ok(()),
            (_, width) => Err(Rule::SamplerAddressingWidth.error(format!("{opcode} takes 32 or 64, not {width}"))),
        }
    }

    fn count_variable(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        let (seen, limits) = (&mut self.seen, self.limits);
        match variable_class(instruction) {
            None => Ok(()),
            Some("Function") => {
                seen.local_variables += 1;
                within(
                    Rule::LocalVariables,
                    "the count of local variables",
                    seen.local_variables,
                    limits.local_variables,
                )
            }
            Some(_) => {
                seen.global_variables += 1;
                let what = "the count of global variables";
                within(Rule::GlobalVariables, what, seen.global_variables, limits.global_variables)
            }
        }
    }

    fn size(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        match (instruction.opcode.name(), instruction.words) {
            ("OpTypeStruct", [_, id, members @ ..]) => {
                let what = "the count of members in OpTypeStruct";
                within(Rule::StructMembers, what, members.len() as u64, self.limits.struct_members)?;
                let deepest = members.iter().filter_map(|member| self.seen.struct_depths.get(member)).max();
                let depth = deepest.map_or(1, |depth| depth + 1);
                self.seen.struct_depths.insert(*id, depth);
                within(Rule::StructDepth, "the nesting depth of OpTypeStruct", depth, self.limits.struct_depth)
            }
            ("OpSwitch", _) => {
                // The selector and the default label come before the pairs.
                let pairs = (instruction.fields.len() as u64 - 2) / 2;
                within(Rule::SwitchPairs, "the count of pairs in OpSwitch", pairs, self.limits.switch_pairs)
            }
            _ => Ok(()),
        }
    }

    fn storage_class(&mut self, instruction: &Instruction<'_>) -> Result<(), Error> {
        let opcode = instruction.opcode;
        match opcode.name() {
            "OpFunction" => self.seen.open_function = true,
            "OpFunctionEnd" => self.seen.open_function = false,
            _ => {}
        }
        let Some(class) = variable_class(instruction) else { return Ok(()) };
        let (rule, reason) = match (class, self.seen.open_function) {
            ("Generic", _) => (Rule::GenericVariable, "which only a pointer may have"),
            ("Function", false) => (Rule::LocalOutsideFunction, "but is outside any function"),
            ("Function", true) | (_, false) => return Ok(()),
            (_, true) => (Rule::GlobalInFunction, "but inside a function it must be Function"),
        };
        Err(rule.error(format!("{opcode} has the storage class {class}, {reason}")))
    }
}

/// The storage class of the variable that an instruction declares, if it declares one.
fn variable_class(instruction: &Instruction<'_>) -> Option<&'static str> {
    match instruction.opcode.name() {
        "OpVariable" | "OpUntypedVariableKHR" => Kind::StorageClass.by_value(instruction.words[3]).map(Token::name),
        _ => None,
    }
}

fn require(token: Token, subject: impl Display, lack: Option<Lack>) -> Result<(), Error> {
    let Some(lack) = lack else { return Ok(()) };
    let (of_opcode, of_operand) = match lack {
        Lack::Capability(_) => (Rule::OpcodeCapability, Rule::OperandCapability),
        Lack::Version(_) | Lack::Removed(_) => (Rule::OpcodeVersion, Rule::OperandVersion),
        Lack::Extension(..) => (Rule::OpcodeExtension, Rule::OperandExtension),
    };
    let rule = if token.kind == Kind::Opcode { of_opcode } else { of_operand };
    Err(rule.error(format!("{subject} needs {lack}")).about(token))
}

fn within(rule: Rule, what: &str, value: u64, limit: u64) -> Result<(), Error> {
    if value > limit {
        return Err(rule.error(format!("{what} is {value}, over the limit {}={limit}", rule.name())));
    }
    Ok(())
}
