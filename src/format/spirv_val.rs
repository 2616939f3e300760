//! Compares spirv-val's refusals with ours. Both may refuse a module and still diverge, if they name different rules or
//! different instructions.

use std::sync::LazyLock;

use regex::RegexSet;

use crate::spirv::{self, Rule};

/// How spirv-val words each of our rules. The patterns are anchored because its other passes use similar words.
const WORDINGS: &[(Rule, &str)] = &[
    (Rule::ReservedOpcode, r"^Invalid Opcode name 'Op\w+'"),
    (Rule::OpcodeCapability, r"^Opcode \w+ requires one of these capabilities:"),
    (Rule::OpcodeCapability, r"^OpSamplerImageAddressingModeNV supported only with extension"),
    (Rule::OpcodeExtension, r"^\w+ requires (SPIR-V version \S+ at minimum or )?one of the following extensions:"),
    (Rule::OpcodeVersion, r"^\w+ requires SPIR-V version \S+ (at minimum\.|or earlier)$"),
    (Rule::OpcodeVersion, r"^\w+ is reserved for future use\.$"),
    (Rule::OperandCapability, r"^Operand \d+ of \w+ requires one of these capabilities:"),
    (Rule::OperandExtension, r"^\w+ operand of \w+: operand \w+\(\d+\) requires one of these extensions:"),
    (Rule::OperandVersion, r"^\w+ operand of \w+: operand \w+\(\d+\) requires SPIR-V version"),
    (Rule::IdOutOfBound, r"^Result <id> '\d+' must be less than the ID bound"),
    (Rule::MemoryModelRepeated, r"^OpMemoryModel should only be provided once"),
    (Rule::SamplerAddressingRepeated, r"^OpSamplerImageAddressingModeNV should only be provided once"),
    (Rule::SamplerAddressingWidth, r"^OpSamplerImageAddressingModeNV bitwidth should be"),
    (Rule::GenericVariable, r"^Variable storage class cannot be Generic"),
    (Rule::GlobalInFunction, r"^Variables must have a function\[7\] storage class inside"),
    (Rule::LocalOutsideFunction, r"^Variables can not have a function\[7\] storage class outside"),
    (Rule::IdBound, r"^Invalid SPIR-V\. +The id bound is larger than the max"),
    (Rule::StructMembers, r"^Number of OpTypeStruct members \("),
    (Rule::StructDepth, r"^Structure Nesting Depth may not be larger"),
    (Rule::SwitchPairs, r"^Number of \(literal, label\) pairs in OpSwitch \("),
    (Rule::LocalVariables, r"^Number of local variables \("),
    (Rule::GlobalVariables, r"^Number of Global Variables \("),
];

/// Messages of spirv-val that have a cause of their own, each with a suffix for the cause's name. The suffix keeps them
/// from hiding other divergences under the same rule.
pub(crate) const SPECIAL_CASES: &[(&str, &str)] =
    &[("Result <id> '0' must", " with no result"), ("of SpecConstantCapabilitiesINTEL requires", " of a capability")];

/// Whether spirv-val, in the message of a [`Verdict::Reject`], refused the same instruction under the same rule.
pub(crate) fn same_refusal(ours: &spirv::Error, their_message: &str) -> bool {
    Refusal::parse(their_message) == Some(Refusal::of(ours))
}

/// Names the cause of a divergence, in words that do not depend on the module. `their_message` is empty if spirv-val
/// accepted.
///
/// If both refuse, the earlier refusal is the cause, since the other validator let that instruction through.
pub(crate) fn cause(ours: Option<&spirv::Error>, their_message: &str) -> String {
    let only = |who: &str, refusal: Refusal| format!("only {who} refuses: {}", refusal.rule.name());
    match (ours.map(Refusal::of), Refusal::parse(their_message)) {
        (Some(ours), Some(theirs)) if ours.order() == theirs.order() => {
            format!("wasm-verdict refuses: {}; spirv-val: {}", ours.rule.name(), theirs.rule.name())
        }
        (Some(ours), theirs) if theirs.is_none_or(|theirs| ours.order() < theirs.order()) => only("wasm-verdict", ours),
        (_, Some(theirs)) => {
            only("spirv-val", theirs)
                + SPECIAL_CASES.iter().find(|(phrase, _)| their_message.contains(phrase)).map_or("", |(_, case)| case)
        }
        (_, None) => "neither refuses".to_owned(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    rule: Rule,
    /// The instruction's number from 1. spirv-val says 0 for the header, and for too many variables.
    line: usize,
}

impl Refusal {
    fn of(error: &spirv::Error) -> Refusal {
        let is_placed = !matches!(error.rule, Rule::LocalVariables | Rule::GlobalVariables);
        Refusal { rule: error.rule, line: error.instruction_index().filter(|_| is_placed).map_or(0, |index| index + 1) }
    }

    /// Parses `line N: complaint`. Returns `None` unless the complaint falls under one of our rules.
    pub fn parse(message: &str) -> Option<Refusal> {
        static PATTERNS: LazyLock<RegexSet> =
            LazyLock::new(|| RegexSet::new(WORDINGS.iter().map(|(_, pattern)| pattern)).expect("they are valid"));
        let (line, complaint) = message.strip_prefix("line ")?.split_once(": ")?;
        let index = PATTERNS.matches(complaint).into_iter().next()?;
        Some(Refusal { rule: WORDINGS[index].0, line: line.parse().ok()? })
    }

    /// Returns a key that sorts refusals in the order in which they are checked. Both validators check storage classes
    /// only after everything else, and an operand's version and extensions only after its capabilities.
    fn order(self) -> (bool, usize, bool) {
        (
            matches!(self.rule, Rule::GenericVariable | Rule::GlobalInFunction | Rule::LocalOutsideFunction),
            self.line,
            matches!(self.rule, Rule::OperandVersion | Rule::OperandExtension),
        )
    }
}
