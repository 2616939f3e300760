//! wabt's `wasm-interp`, and its round trip through the text format with `wasm2wat` and `wat2wasm`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::fault::Fault;
use super::launch::{Launch, Wait};
use super::refusal::Refusals;
use super::supervisor::{Limit, Transport, supervise};
use super::{locate, message, wabt};
use crate::config::OracleConfig;
use crate::generate::run::is_runnable;

use crate::oracle::{Answer, Engine, Expected, Hosting, Input, Support, Verdict};
use crate::wasm::{Features, Validator};

#[derive(Clone)]
struct Tools {
    /// `wasm-validate` with its flags for features. The others are beside it.
    validate: Launch,
    goes_through_text: bool,
}

pub(super) fn load(name: &str, settings: &OracleConfig, goes_through_text: bool) -> Result<Engine> {
    let validator = wabt::load("wabt", settings)?;
    let (Support::Probed(features), mut validate) =
        (validator.support, locate::builtin("wabt", &["wasm-validate"], settings)?)
    else {
        unreachable!("wabt is probed")
    };
    validate.program = validate.program.canonicalize()?;
    let flags = wabt::flags(features, &locate::output(&validate, &["--help"])?);
    let tools = Tools { validate: validate.args(flags), goes_through_text };
    let refusals = Refusals::new(wabt::known_limit, settings);
    let start = supervise(settings.timeout(), Duration::ZERO, refusals, move || tools.clone());
    Ok(Engine { name: name.to_owned(), start, ..validator })
}

impl Transport for Tools {
    const HOSTING: Hosting = Hosting::Command;
    const CAPACITY: usize = 1;

    fn exchange(&mut self, inputs: &[Input<'_>], limit: Limit<'_>, answers: &mut Vec<Answer>) -> Result<(), Fault> {
        answers.push(self.verdict(inputs[0], limit.wait(inputs[0].bytes.len()))?.into());
        Ok(())
    }
}

impl Tools {
    /// What `tool` prints, or its rejection.
    fn run(&self, tool: &str, folder: &Path, args: &[&str], wait: Wait<'_>) -> Result<Result<String, Verdict>, Fault> {
        let (program, folder) = (self.validate.program.with_file_name(tool), Some(folder.to_owned()));
        let finished = Launch { program, folder, ..self.validate.clone() }.args(args).run(&[], wait)?;
        match finished.status.code() {
            Some(0) => Ok(Ok(finished.stdout)),
            Some(1) => Ok(Err(Verdict::Reject(format!("{tool}: {}", message::scrub(&finished.stderr))))),
            _ => Err(Fault::Died(finished.status, finished.stderr)),
        }
    }

    fn verdict(&self, input: Input<'_>, wait: Wait<'_>) -> Result<Verdict, Fault> {
        const FILE: &str = "module.wasm";
        let folder = tempfile::TempDir::with_prefix("wasm-verdict-").map_err(Fault::CannotStart)?;
        let (folder, file) = (folder.path(), folder.path().join(FILE));
        std::fs::write(&file, input.bytes).map_err(Fault::CannotStart)?;
        let mut validator = Validator::new(Features::ALL);
        let is_runnable = is_runnable(input.bytes, &mut validator);
        let steps: &[(&str, &[&str])] = match (self.goes_through_text, is_runnable) {
            (true, _) => &[
                ("wasm2wat", &["--no-debug-names", FILE, "-o", "module.wat"]),
                ("wat2wasm", &["module.wat", "-o", FILE]),
            ],
            (false, false) => &[("wasm-validate", &["--no-debug-names", FILE])],
            (false, true) => &[],
        };
        for (tool, args) in steps {
            if let Err(rejection) = self.run(tool, folder, args, wait)? {
                return Ok(rejection);
            }
        }
        let written = std::fs::read(&file).map_err(Fault::CannotStart)?;
        if validator.validate(input.bytes).is_ok()
            && let Err(error) = validator.validate(&written)
        {
            return Ok(Verdict::Reject(format!("writes a module that breaks the rule {}", error.rule())));
        }
        if !is_runnable {
            return Ok(Verdict::Accept);
        }
        let mut is_decided = |bytes| matches!(Expected::of(Input { bytes, ..input }, &mut validator), Some(Ok(_)));
        if is_decided(input.bytes) && !is_decided(&written) {
            return Ok(Verdict::Reject("writes a module that might not end".to_owned()));
        }
        let printed = self.run("wasm-interp", folder, &["--run-export=run", FILE], wait)?;
        Ok(printed.map_or_else(|rejection| rejection, |printed| outcome(&printed)))
    }
}

/// Of `run() => i64:7`, which is unsigned, or `run() => error: ...`.
fn outcome(printed: &str) -> Verdict {
    let said = printed.split_once("=>").map_or("", |(_, said)| said.trim());
    match (said.strip_prefix("i64:").and_then(|digits| digits.parse::<u64>().ok()), said.strip_prefix("error:")) {
        (Some(bits), _) => Verdict::Result((bits as i64).to_string()),
        (_, Some(trap)) if trap.contains("not implemented") => {
            Verdict::Abstain("unsupported: an instruction".to_owned())
        }
        (_, Some(trap)) => Verdict::Trap(message::tidy(trap)),
        _ => Verdict::Abstain(format!("wasm-interp printed \"{}\"", message::tidy(printed))),
    }
}
