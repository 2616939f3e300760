//! Engines that are part of this program. In a copy of it, they can hang or abort without taking us along.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};

use super::launch::Launch;
use super::refusal::{KnownLimit, Refusals};
use super::worker;
use crate::config::OracleConfig;
use crate::interrupt::Interrupt;
use crate::oracle::{Adapter, Answer, Asked, Engine, Input, Patience};

/// Tells a copy of this program which engine to be the worker of.
const VARIABLE: &str = "WASM_VERDICT_LINKED_WORKER";

/// Whether this process is such a copy. Unset in a program that cannot be one, such as a test or a fuzz target.
static IS_COPY: OnceLock<bool> = OnceLock::new();

pub(super) fn is_copy() -> bool {
    IS_COPY.get() == Some(&true)
}

/// Makes `engine`, whose rejections have their whole message, follow its configuration.
pub(super) fn configure(
    engine: Engine,
    known_limit: KnownLimit,
    settings: &OracleConfig,
    always_in_copy: bool,
) -> Result<Engine> {
    ensure!(
        settings.path.is_none() && settings.args.is_empty(),
        "it is part of this program, so [oracle.{}] takes no `path` or `args`",
        engine.name
    );
    let refusals = Refusals::new(known_limit, settings);
    let start = match IS_COPY.get() {
        Some(true) => engine.start,
        Some(false) if always_in_copy || settings.timeout.is_some() || settings.memory.is_some() => {
            let copy = Launch::copy_of_this_program(settings)?.env(VARIABLE, &engine.name);
            let launch = Launch { uses_socket: true, ..copy };
            worker::prepare(launch, refusals).context("it does not work in a copy of this program")?
        }
        _ => Arc::new(move || Ok(Box::new(Classified((engine.start)()?, refusals.clone())) as Box<dyn Adapter>)),
    };
    Ok(Engine { start, ..engine })
}

struct Classified(Box<dyn Adapter>, Refusals);

impl Adapter for Classified {
    fn ask_some(
        &mut self,
        inputs: &[Input<'_>],
        patience: Patience,
        interrupt: &Interrupt,
        answers: &mut Vec<Answer>,
    ) -> Asked<()> {
        let first = answers.len();
        let outcome = self.0.ask_some(inputs, patience, interrupt, answers);
        self.1.classify_all(&mut answers[first..], inputs);
        outcome
    }
}

/// If this process was started as the worker of an engine, serves it and returns how that ended.
///
/// A program that calls this before all else gets its linked engines run in copies of itself.
#[cfg(unix)]
pub(crate) fn serve_if_asked(linked: &[Engine]) -> Option<Result<()>> {
    let name = std::env::var(VARIABLE).ok();
    IS_COPY.get_or_init(|| name.is_some());
    let registry = super::Registry { linked: linked.to_vec(), ..Default::default() };
    let served = registry.load(&name?).and_then(|engine| serve(&engine));
    Some(served.with_context(|| format!("{VARIABLE} is for wasm-verdict's own use")))
}

#[cfg(not(unix))]
pub(crate) fn serve_if_asked(_linked: &[Engine]) -> Option<Result<()>> {
    None
}

#[cfg(unix)]
fn serve(engine: &Engine) -> Result<()> {
    use std::io::{self, BufReader, BufWriter, Write};
    use std::os::fd::AsFd;
    use std::time::{Duration, Instant};

    use super::protocol::{read_module, write_answer};
    use crate::format::Dialect;

    /// Answers are held back for about this long, since a write costs more than a small module does.
    const QUICK: Duration = Duration::from_millis(2);
    const LARGEST_GROUP: usize = 64;

    let socket = std::os::unix::net::UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (mut requests, mut replies) = (BufReader::with_capacity(1 << 18, &socket), BufWriter::new(&socket));
    let (mut adapter, never, mut group) = ((engine.start)()?, Interrupt::default(), 1);
    loop {
        let mut modules = Vec::with_capacity(group);
        while modules.is_empty() || modules.len() < group && !requests.buffer().is_empty() {
            let Some(module) = read_module(&mut requests)? else { return Ok(()) };
            modules.push(module);
        }
        let inputs: Vec<_> =
            modules.iter().map(|(bytes, features)| Input { bytes, dialect: Dialect::Wasm(*features) }).collect();
        let started = Instant::now();
        adapter
            .ask(&inputs, Patience::Confirming, &never)?
            .iter()
            .try_for_each(|answer| write_answer(&mut replies, answer))?;
        group = if started.elapsed() < QUICK { (group + inputs.len()).min(LARGEST_GROUP) } else { group.div_ceil(4) };
        replies.flush()?;
    }
}
