//! Finds an engine's program: in the configuration, in the folder that `install` fills, or on `PATH`.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, bail};

use super::launch::{Launch, Wait};
use super::{crash, message};
use crate::config::OracleConfig;
use crate::interrupt::Interrupt;

/// The error of an engine that is absent, as opposed to broken. It says how to get the engine.
#[derive(Debug)]
pub(crate) struct Missing(pub String);

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Missing {}

/// The way to run the built-in engine `name`, whose program has one of the names `programs`.
pub(super) fn builtin(name: &str, programs: &[&str], settings: &OracleConfig) -> Result<Launch> {
    let program = match &settings.path {
        Some(path) => configured(path, settings)?,
        None => programs.iter().find_map(installed).ok_or_else(|| {
            Missing(format!(
                "{} is not installed: run `wasm-verdict install {name}`, or set `path` in [oracle.{name}]",
                programs.join(" or ")
            ))
        })?,
    };
    Ok(Launch::new(program, settings).args(&settings.args))
}

/// A program named in the configuration: a path from the file's folder, or a bare name.
pub(super) fn configured(program: &Path, settings: &OracleConfig) -> Result<PathBuf> {
    let beside = settings.folder.clone().unwrap_or_default().join(program);
    if program.components().count() > 1 {
        return which::which(&beside).ok().with_context(|| format!("{} is not an executable file", beside.display()));
    }
    installed(program)
        .or_else(|| which::which(&beside).ok())
        .with_context(|| format!("{} is neither on PATH nor beside the configuration", program.display()))
}

pub(super) fn installed(program: impl AsRef<OsStr>) -> Option<PathBuf> {
    let ours = engines_folder().and_then(|folder| which::which(folder.join("bin").join(program.as_ref())).ok());
    std::path::absolute(ours.or_else(|| which::which(program).ok())?).ok()
}

/// Where `install` puts the engines.
pub(super) fn engines_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    variable("WASM_VERDICT_ENGINES").or_else(|| {
        let data = variable("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(".local/share")))?;
        Some(data.join("wasm-verdict/engines"))
    })
}

/// What a program prints when it is given `args`, such as `--version`.
pub(super) fn output(launch: &Launch, args: &[&str]) -> Result<String> {
    let program = launch.program.display();
    match launch.clone().args(args).run(&[], Wait::new(launch.timeout_to_start(), &Interrupt::default())) {
        Ok(finished) if finished.status.success() => Ok(finished.stdout),
        Ok(failed) => bail!("{program} failed: {}", message::tidy(&crash::summary(failed.status, &failed.stderr))),
        Err(fault) => bail!("{program} {}", fault.describe()),
    }
}

/// The first word that starts with a digit in what `--version` prints.
pub(super) fn version(launch: &Launch) -> Result<String> {
    let text = output(launch, &["--version"])?;
    let number = text.split_whitespace().find(|word| word.starts_with(|first: char| first.is_ascii_digit()));
    Ok(message::tidy(number.unwrap_or(&text)))
}
