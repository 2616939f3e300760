//! A user's own `worker` or `command`.

use std::path::Path;

use anyhow::{Context, Result};

use super::launch::Launch;
use super::refusal::{NO_KNOWN_LIMIT, Refusals};
use super::{command, locate, worker};
use crate::config::OracleConfig;
use crate::oracle::{Engine, Support};

pub(super) fn load(name: &str, settings: &OracleConfig) -> Result<Engine> {
    let words = settings.worker.as_ref().or(settings.command.as_ref());
    let (program, args) = words.and_then(|words| words.split_first()).context("it needs a `worker` or a `command`")?;
    let launch = Launch::new(locate::configured(Path::new(program), settings)?, settings).args(args);
    let prepare = if settings.worker.is_some() { worker::prepare } else { command::prepare };
    let start = prepare(launch, Refusals::new(NO_KNOWN_LIMIT, settings))?;
    let version = settings.version.clone().unwrap_or_else(|| "unknown".to_owned());
    let engine = super::external(name, version, Support::Declared(settings.features.unwrap_or_default()), start);
    Ok(Engine { family: settings.family.as_deref().unwrap_or(name).to_ascii_lowercase(), ..engine })
}
