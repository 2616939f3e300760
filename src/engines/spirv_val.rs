//! SPIRV-Tools' `spirv-val`, which is given a folder of modules at a time.
//!
//! It checks far more than we do, and stops at its first complaint. So a refusal counts only if it is for one of our
//! rules; any other is an abstention.

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, io};

use anyhow::{Result, ensure};
use regex::Regex;

use super::process::{Fault, Finished, KEPT, Launch};
use super::{locate, message};
use crate::case::Dialect;
use crate::config::OracleConfig;
use crate::oracle::spirv::Refusal;
use crate::oracle::{Engine, Input, Oracle, Support, Verdict, in_process};
use crate::spirv::{self, TargetEnv};

/// Few enough that their complaints fit in what is kept of standard error.
const BATCH: usize = 200;
/// A larger module is run alone: it may be slow, and a complaint quotes the whole instruction.
const LARGE: usize = 32 << 10;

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
        start: in_process(move || SpirvVal(launch.clone())),
    })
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
