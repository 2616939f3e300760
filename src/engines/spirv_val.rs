//! SPIRV-Tools' `spirv-val`, which is given a folder of modules at a time.
//!
//! It checks far more than we do, and stops at its first complaint. So a refusal counts only if it is for one of our
//! rules; any other is an abstention.

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::{fs, io};

use anyhow::{Result, ensure};
use regex::Regex;

use super::fault::{self, Fault};
use super::launch::{Finished, Launch, UsualTime, Wait};
use super::process::KEPT;
use super::refusal::{NO_KNOWN_LIMIT, Refusals};
use super::{locate, message};
use crate::config::OracleConfig;
use crate::format::Dialect;
use crate::format::spirv_val::Refusal;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Engine, Incident, Input, Support, Verdict};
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
    let refusals = Refusals::new(NO_KNOWN_LIMIT, settings);
    Ok(Engine {
        name: name.to_owned(),
        family: "spirv-tools".to_owned(),
        version,
        support: Support::Whole(crate::format::Format::Spirv),
        is_fast: false,
        stages: Default::default(),
        start: Arc::new(move || Ok(Box::new(SpirvVal(launch.clone(), refusals.clone())))),
    })
}

struct SpirvVal(Launch, Refusals);

impl Adapter for SpirvVal {
    fn ask(&mut self, inputs: &[Input<'_>], interrupt: &Interrupt) -> Vec<Answer> {
        // It would take some other inputs for hexadecimal text, or complain of them in another form.
        let mut answers = vec![Answer::from(Verdict::Abstain("not a SPIR-V binary".to_owned())); inputs.len()];
        let is_binary = |bytes: &[u8]| spirv::is_spirv(bytes) && bytes.len().is_multiple_of(4);
        for env in TargetEnv::ALL {
            let (large, small): (Vec<_>, Vec<_>) = (0..inputs.len())
                .filter(|&index| inputs[index].dialect == Dialect::Spirv(env) && is_binary(inputs[index].bytes))
                .partition(|&index| inputs[index].bytes.len() > LARGE);
            for batch in small.chunks(BATCH).chain(large.chunks(1)) {
                let modules: Vec<_> = batch.iter().map(|&index| inputs[index].bytes).collect();
                for (&index, answer) in batch.iter().zip(self.batch(&modules, env, interrupt)) {
                    answers[index] = answer;
                    self.1.classify(&mut answers[index].verdict, inputs[index]);
                }
            }
        }
        answers
    }
}

impl SpirvVal {
    fn batch(&self, modules: &[&[u8]], env: TargetEnv, interrupt: &Interrupt) -> Vec<Answer> {
        // A module at a limit has megabytes, and takes it seconds.
        let size = 2 * modules.iter().map(|module| module.len()).max().unwrap_or_default();
        let wait = Wait::new(self.0.timeout_for(size), interrupt);
        let fault = match self.run(modules, env, wait) {
            Ok(verdicts) => return verdicts.into_iter().map(Answer::from).collect(),
            Err(fault) => fault,
        };
        match fault {
            Fault::Interrupted if UsualTime::default().is_overdue(wait.elapsed(), size) => {
                self.find_overdue(modules, env)
            }
            Fault::CannotStart(_) | Fault::Interrupted => vec![fault.answer(0); modules.len()],
            _ if modules.len() == 1 => match fault.answer(modules[0].len()) {
                first if first.verdict.is_failure() => {
                    vec![fault::confirmed(first.verdict, self.alone(modules[0], env, interrupt))]
                }
                first => vec![first],
            },
            // Halving would cost a timeout for each step.
            Fault::Timeout => {
                let mut answers: Vec<_> = modules.iter().map(|module| self.alone(module, env, interrupt)).collect();
                if !answers.iter().any(|answer| answer.verdict.is_failure()) {
                    let at = answers.iter().position(fault::is_interrupted).unwrap_or(0);
                    answers[at] = fault::confirmed(Verdict::Timeout, answers[at].clone());
                }
                answers
            }
            // A crash, or output that its threads have mixed up.
            _ => modules.chunks(modules.len().div_ceil(2)).flat_map(|half| self.batch(half, env, interrupt)).collect(),
        }
    }

    fn alone(&self, module: &[u8], env: TargetEnv, interrupt: &Interrupt) -> Answer {
        let wait = Wait::new(self.0.timeout_for(2 * module.len()), interrupt);
        match self.run(&[module], env, wait) {
            Ok(mut verdicts) if UsualTime::default().is_overdue(wait.elapsed(), 2 * module.len()) => {
                Answer::with(verdicts.remove(0), Incident::Slow(wait.elapsed()))
            }
            Ok(mut verdicts) => verdicts.remove(0).into(),
            Err(fault) => fault.answer(module.len()),
        }
    }

    /// After an interrupt, spends a moment more on the modules one by one, and blames the one that it ends in.
    fn find_overdue(&self, modules: &[&[u8]], env: TargetEnv) -> Vec<Answer> {
        let grace = Interrupt::default().within(std::time::Duration::from_secs(2));
        let mut answers: Vec<_> = modules.iter().map(|module| self.alone(module, env, &grace)).collect();
        if let Some(answer) = answers.iter_mut().find(|answer| fault::is_interrupted(answer)) {
            *answer = fault::overdue();
        }
        answers
    }

    fn run(&self, modules: &[&[u8]], env: TargetEnv, wait: Wait<'_>) -> Result<Vec<Verdict>, Fault> {
        wait.check()?;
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
