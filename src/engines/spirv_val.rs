//! SPIRV-Tools' `spirv-val`, which is given a folder of modules at a time.
//!
//! It checks far more than we do, and stops at its first complaint. So a refusal counts only if it is for one of our
//! rules; any other is an abstention.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Result, ensure};
use regex::Regex;

use super::fault::Fault;
use super::launch::{Finished, Launch, Wait};
use super::process::KEPT;
use super::refusal::{NO_KNOWN_LIMIT, Refusals};
use super::supervisor::{Limit, Transport, supervise};
use super::{locate, message};
use crate::config::OracleConfig;
use crate::format::Dialect;
use crate::format::spirv_val::Refusal;

use crate::oracle::{Answer, Engine, Hosting, Input, Support, Verdict};
use crate::spirv::{self, TargetEnv};

/// A larger module is run alone: it may be slow, and a complaint quotes the whole instruction.
const LARGE: usize = 32 << 10;

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let launch = locate::builtin(name, &["spirv-val"], settings)?;
    let banner = locate::output(&launch, &["--version"])?;
    let version = message::tidy(banner.split_whitespace().nth(1).unwrap_or_default().trim_start_matches('v'));
    let takes_folders = locate::output(&launch, &["--help"])?.contains("directory");
    ensure!(takes_folders, "spirv-val {version} is too old to take a folder: run `wasm-verdict install {name}`");
    let refusals = Refusals::new(NO_KNOWN_LIMIT, settings);
    let start = supervise(launch.timeout, Duration::ZERO, refusals, move || SpirvVal(launch.clone()));
    let engine = super::external(name, version, Support::Whole(crate::format::Format::Spirv), start);
    Ok(Engine { family: "spirv-tools".to_owned(), ..engine })
}

struct SpirvVal(Launch);

impl Transport for SpirvVal {
    const HOSTING: Hosting = Hosting::Command;
    /// Few enough that their complaints fit in what is kept of standard error.
    const CAPACITY: usize = 200;

    fn exchange(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Result<(), Fault> {
        // It would take some other inputs for hexadecimal text, or complain of them in another form.
        let mut verdicts = vec![Verdict::Abstain("not a SPIR-V binary".to_owned()); inputs.len()];
        let is_binary = |bytes: &[u8]| spirv::is_spirv(bytes) && bytes.len().is_multiple_of(4);
        for env in TargetEnv::ALL {
            let (large, small): (Vec<_>, Vec<_>) = (0..inputs.len())
                .filter(|&index| inputs[index].dialect == Dialect::Spirv(env) && is_binary(inputs[index].bytes))
                .partition(|&index| inputs[index].bytes.len() > LARGE);
            for batch in small.chunks(Self::CAPACITY).chain(large.chunks(1)) {
                let modules: Vec<_> = batch.iter().map(|&index| inputs[index].bytes).collect();
                for (&index, verdict) in batch.iter().zip(self.batch(&modules, env, limit)?) {
                    verdicts[index] = verdict;
                }
            }
        }
        answers.extend(verdicts.into_iter().map(Answer::from));
        Ok(())
    }
}

impl SpirvVal {
    fn batch(&self, modules: &[&[u8]], env: TargetEnv, limit: Limit<'_>) -> Result<Vec<Verdict>, Fault> {
        // A module at a limit has megabytes, and takes it seconds.
        let size = 2 * modules.iter().map(|module| module.len()).max().unwrap_or_default();
        match self.run(modules, env, limit.wait(size)) {
            // It did not crash, but its threads have mixed up their output.
            Err(Fault::Died(status, _)) if modules.len() > 1 && matches!(status.code(), Some(0 | 1)) => {
                let (first, second) = modules.split_at(modules.len() / 2);
                Ok([self.batch(first, env, limit)?, self.batch(second, env, limit)?].concat())
            }
            verdicts => verdicts,
        }
    }

    fn run(&self, modules: &[&[u8]], env: TargetEnv, wait: Wait<'_>) -> Result<Vec<Verdict>, Fault> {
        let folder = write_folder(modules).map_err(Fault::CannotStart)?;
        let env = match env {
            TargetEnv::Universal => "spv1.6",
            TargetEnv::Vulkan => "vulkan1.3",
        };
        let finished = self.0.clone().args(["--target-env", env]).args([folder.path()]).run(&[], wait)?;
        read_verdicts(&finished, folder.path(), modules.len()).ok_or(Fault::Died(finished.status, finished.stderr))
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
