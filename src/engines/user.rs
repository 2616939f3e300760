//! A user's own `worker` or `command`.

use std::path::Path;

use anyhow::{Context, Result};

use super::command::CommandOracle;
use super::{locate, worker};
use crate::config::OracleConfig;
use crate::oracle::{Engine, Support};

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let words = settings.worker.as_ref().or(settings.command.as_ref());
    let (program, args) = words.and_then(|words| words.split_first()).context("it needs a `worker` or a `command`")?;
    let launch = locate::launch(locate::configured(Path::new(program), settings)?, settings).args(args);
    let start = match settings.worker {
        Some(_) => worker::prepare(launch, |_, _| None)?,
        None => CommandOracle { launch, excuse: |_, _| None }.prepare()?,
    };
    Ok(Engine {
        name: name.to_owned(),
        family: settings.family.as_deref().unwrap_or(name).to_ascii_lowercase(),
        version: settings.version.clone().unwrap_or_else(|| "unknown".to_owned()),
        support: Support::Declared(settings.features.unwrap_or_default()),
        in_process: false,
        start,
    })
}
