//! SPIRV-Tools' `spirv-val`, which is given a folder of modules at a time.
//!
//! It checks far more than we do, and stops at its first complaint. So a refusal counts only if it is for one of our
//! rules; any other is an abstention.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use anyhow::{Result, ensure};
use regex::{Regex, RegexSet};

use super::process::{Fault, Finished, KEPT, Launch};
use super::{Engine, Input, Oracle, Support, Verdict, locate, message};
use crate::case::Dialect;
use crate::config::OracleConfig;
use crate::spirv::{self, Rule, TargetEnv};

/// Few enough that their complaints fit in what is kept of standard error.
const BATCH: usize = 200;
/// A larger module is run alone: it may be slow, and a complaint quotes the whole instruction.
const LARGE: usize = 32 << 10;

/// How spirv-val words each of our rules. Its other passes use like words, hence the anchors.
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

/// Complaints that have a cause of their own, which must not hide others under the same rule.
const SPECIAL_CASES: &[(&str, &str)] =
    &[("Result <id> '0' must", " with no result"), ("of SpecConstantCapabilitiesINTEL requires", " of a capability")];

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let launch = locate::builtin(name, &["spirv-val"], settings)?;
    let banner = locate::output(&launch, &["--version"])?;
    let version = message::tidy(banner.split_whitespace().nth(1).unwrap_or_default().trim_start_matches('v'));
    let takes_folders = locate::output(&launch, &["--help"])?.contains("directory");
    ensure!(takes_folders, "spirv-val {version} is too old to take a folder: run scripts/install-engines.sh {name}");
    Ok(Engine {
        name: name.to_owned(),
        family: "spirv-tools".to_owned(),
        version,
        support: Support::Spirv,
        in_process: false,
        start: Arc::new(move || Ok(Box::new(SpirvVal(launch.clone())))),
    })
}

/// Whether spirv-val, in the message of a [`Verdict::Reject`], refused the same instruction under the same rule.
pub(crate) fn same_refusal(ours: &spirv::Error, their_message: &str) -> bool {
    Refusal::parse(their_message) == Some(Refusal::of(ours))
}

/// Names the cause of a divergence, whatever the module. `their_message` is empty if spirv-val accepted.
///
/// Of two refusals the earlier is the cause, since the other validator let that instruction through.
pub(crate) fn cause(ours: Option<&spirv::Error>, their_message: &str) -> String {
    let only = |who: &str, refusal: Refusal| format!("only {who} refuses: {}", refusal.rule.name());
    match (ours.map(Refusal::of), Refusal::parse(their_message)) {
        (Some(ours), Some(theirs)) if ours.order() == theirs.order() => {
            format!("wasm-verdict refuses: {}; spirv-val: {}", ours.rule.name(), theirs.rule.name())
        }
        (Some(ours), theirs) if theirs.is_none_or(|theirs| ours.order() < theirs.order()) => only("wasm-verdict", ours),
        (_, Some(theirs)) => {
            only("spirv-val", theirs) + message::look_up(SPECIAL_CASES, their_message).unwrap_or_default()
        }
        (_, None) => "neither refuses".to_owned(),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Refusal {
    rule: Rule,
    /// The instruction's number from 1. spirv-val says 0 for the header, and for too many variables.
    line: usize,
}

impl Refusal {
    fn of(error: &spirv::Error) -> Refusal {
        let is_placed = !matches!(error.rule, Rule::LocalVariables | Rule::GlobalVariables);
        Refusal { rule: error.rule, line: error.instruction_index().filter(|_| is_placed).map_or(0, |index| index + 1) }
    }

    /// Reads `line N: complaint`, if the complaint is under one of our rules.
    fn parse(message: &str) -> Option<Refusal> {
        static PATTERNS: LazyLock<RegexSet> =
            LazyLock::new(|| RegexSet::new(WORDINGS.iter().map(|(_, pattern)| pattern)).expect("they are valid"));
        let (line, complaint) = message.strip_prefix("line ")?.split_once(": ")?;
        let index = PATTERNS.matches(complaint).into_iter().next()?;
        Some(Refusal { rule: WORDINGS[index].0, line: line.parse().ok()? })
    }

    /// Both validators look at storage classes only once all else has passed, and at an operand's version and
    /// extensions only after its capabilities.
    fn order(self) -> (bool, usize, bool) {
        (
            matches!(self.rule, Rule::GenericVariable | Rule::GlobalInFunction | Rule::LocalOutsideFunction),
            self.line,
            matches!(self.rule, Rule::OperandVersion | Rule::OperandExtension),
        )
    }
}

struct SpirvVal(Launch);

impl Oracle for SpirvVal {
    fn judge(&mut self, input: Input<'_>) -> Verdict {
        self.judge_batch(&[input]).remove(0)
    }

    fn judge_batch(&mut self, inputs: &[Input<'_>]) -> Vec<Verdict> {
        // It would take some other inputs for hexadecimal text, or complain of them in another form.
        let mut verdicts = vec![Verdict::Abstain("not a SPIR-V binary".to_owned()); inputs.len()];
        let is_binary = |bytes: &[u8]| spirv::is_spirv(bytes) && bytes.len().is_multiple_of(4);
        for env in TargetEnv::ALL {
            let (large, small): (Vec<_>, Vec<_>) = (0..inputs.len())
                .filter(|&index| inputs[index].dialect == Dialect::Spirv(env) && is_binary(inputs[index].bytes))
                .partition(|&index| inputs[index].bytes.len() > LARGE);
            for batch in small.chunks(BATCH).chain(large.chunks(1)) {
                let modules: Vec<_> = batch.iter().map(|&index| inputs[index].bytes).collect();
                batch.iter().zip(self.judge_all(&modules, env)).for_each(|(&index, verdict)| verdicts[index] = verdict);
            }
        }
        verdicts
    }
}

impl SpirvVal {
    /// Halves the batch until a crash, a hang or unreadable output belongs to one module.
    fn judge_all(&self, modules: &[&[u8]], env: TargetEnv) -> Vec<Verdict> {
        match self.run(modules, env) {
            Ok(verdicts) => verdicts,
            Err(fault @ (Fault::CannotStart(_) | Fault::Interrupted)) => vec![fault.into(); modules.len()],
            Err(fault) if modules.len() == 1 => vec![fault.into()],
            Err(_) => modules.chunks(modules.len().div_ceil(2)).flat_map(|half| self.judge_all(half, env)).collect(),
        }
    }

    fn run(&self, modules: &[&[u8]], env: TargetEnv) -> Result<Vec<Verdict>, Fault> {
        let folder = write_folder(modules).map_err(Fault::CannotStart)?;
        let env = match env {
            TargetEnv::Universal => "spv1.6",
            TargetEnv::Vulkan => "vulkan1.3",
        };
        // A module at a limit has megabytes, and takes it seconds.
        let megabytes = modules.iter().map(|module| module.len()).max().unwrap_or_default() >> 20;
        let mut launch = self.0.clone();
        launch.timeout = launch.timeout.saturating_mul(1 + 2 * megabytes as u32);
        let finished = launch.args(["--target-env", env]).args([folder.path()]).run(&[])?;
        read_verdicts(&finished, folder.path(), modules.len())
            .ok_or_else(|| Fault::Crash(message::death(finished.status, &finished.stderr)))
    }
}

fn write_folder(modules: &[&[u8]]) -> io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("wasm-verdict-").tempdir()?;
    for (index, module) in modules.iter().enumerate() {
        fs::write(folder.path().join(format!("{index}.spv")), module)?;
    }
    Ok(folder)
}

/// Silence about a module means that it is accepted, so this gives nothing unless it has read every complaint.
fn read_verdicts(finished: &Finished, folder: &Path, count: usize) -> Option<Vec<Verdict>> {
    static COMPLAINT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[/\\]([0-9]+)\.spv:([0-9]+): (.*)").expect("the pattern is valid"));
    if count > 1 && finished.stderr.len() >= KEPT {
        return None;
    }
    let mut verdicts = vec![Verdict::Accept; count];
    let prefix = format!("error: {}", folder.display());
    let mut pieces = finished.stderr.split(&prefix);
    let mut previous = pieces.next()?;
    for piece in pieces {
        // Its threads can write into one another's lines.
        let starts_line = previous.ends_with('\n') || verdicts.iter().all(|verdict| *verdict == Verdict::Accept);
        let (_, [index, line, complaint]) = COMPLAINT.captures(piece).filter(|_| starts_line)?.extract();
        *verdicts.get_mut(index.parse::<usize>().ok()?)? = refusal(&format!("line {line}: {}", complaint.trim_end()));
        previous = piece;
    }
    let complaints = verdicts.iter().filter(|verdict| **verdict != Verdict::Accept).count();
    let is_complete = count == 1 || complaints == finished.stderr.matches("error: ").count();
    (is_complete && finished.status.code() == Some((complaints > 0).into())).then_some(verdicts)
}

fn refusal(message: &str) -> Verdict {
    match Refusal::parse(message) {
        // We do not read the operands of an extended instruction.
        Some(_) if !message.contains(" of ExtInst") => Verdict::Reject(message::tidy(message)),
        _ => Verdict::Abstain("refused by another of its checks".to_owned()),
    }
}

#[cfg(test)]
mod tests;
