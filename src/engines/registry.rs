//! The engines, by name.

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::backends::{self, BACKENDS};
use super::locate::Missing;
use super::refusal::NO_KNOWN_LIMIT;
use super::{binaryen, host, jsc, linked, spidermonkey, spirv_val, user, v8, wabt, wasmparser};
use crate::config::{Config, HostConfig, OracleConfig};
use crate::edit::host::HostLimits;
use crate::oracle::Engine;

/// Finds an engine, and checks that it works. If it is absent, the error is a [`Missing`].
type Load = fn(name: &str, settings: &OracleConfig) -> Result<Engine>;

const BUILT_IN: &[(&str, Load)] = &[
    ("wasmparser", wasmparser::load),
    #[cfg(feature = "pipeline")]
    ("wasmtime", super::wasmtime::load),
    #[cfg(feature = "pipeline")]
    ("wasmtime-compile", super::wasmtime_compile::load),
    ("v8", v8::load),
    ("spidermonkey", spidermonkey::load),
    ("jsc", jsc::load),
    ("wabt", wabt::load),
    ("binaryen", binaryen::load),
    ("spirv-val", spirv_val::load),
];

/// Stands for the installed oracles behind the validator.
const GROUP: &str = "backends";

/// The built-in engines, the configured ones, and those that the program was built with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registry {
    pub config: Config,
    pub linked: Vec<Engine>,
}

impl Registry {
    /// With the built-in engines' known classes added to the configuration's.
    pub fn new(mut config: Config, linked: Vec<Engine>) -> Registry {
        config.known.push(wabt::damaged_names());
        Registry { config, linked }
    }

    /// The named engines, in order, each once. `all` stands for those that are installed or configured.
    pub fn resolve(&self, names: &[String]) -> Result<Vec<Engine>> {
        self.config.oracles.iter().try_for_each(|(name, settings)| self.check_table(name, settings))?;
        let (usual, known) = (self.known_names(), self.every_name());
        // A misspelt class would match nothing, silently.
        if let Some(class) = self.config.known.iter().find(|class| !known.contains(&class.oracle.as_str())) {
            bail!("a [[known]] table names the unknown oracle {:?}", class.oracle);
        }
        let asked: Vec<String> = names.iter().map(|name| name.trim().to_ascii_lowercase()).collect();
        let mut wanted = Vec::new();
        for name in asked.iter().filter(|name| !name.is_empty()) {
            if name != "all" && name != GROUP && !known.contains(&name.as_str()) {
                bail!("unknown oracle {name:?}; the names are all, {GROUP}, {}", known.join(", "));
            }
            for &candidate in &known {
                let is_in_group = if name == "all" {
                    usual.contains(&candidate)
                } else {
                    name == GROUP && !known.contains(&GROUP) && self.backend(candidate).is_some()
                };
                if (is_in_group || name == candidate) && !wanted.contains(&candidate) {
                    wanted.push(candidate);
                }
            }
        }
        self.load_each(&wanted)
            .into_iter()
            .filter(|(name, engine)| asked.contains(name) || !engine.as_ref().is_err_and(|error| error.is::<Missing>()))
            .map(|(name, engine)| engine.with_context(|| format!("cannot use the oracle {name}")))
            .collect()
    }

    /// Every built-in and configured engine, or why it cannot be used.
    pub fn inventory(&self) -> Vec<(String, Result<Engine>)> {
        self.load_each(&self.known_names())
    }

    /// The names of the oracles behind the validator.
    pub fn backend_names(&self) -> Vec<&'static str> {
        BACKENDS.iter().map(|backend| backend.name).filter(|name| self.backend(name).is_some()).collect()
    }

    /// None if the user has an oracle of this name, as the first release allowed.
    fn backend(&self, name: &str) -> Option<&'static backends::Backend> {
        let is_taken = self.config.oracles.get(name).is_some_and(OracleConfig::defines_oracle)
            || self.linked.iter().any(|engine| engine.name == name);
        backends::find(name).filter(|_| !is_taken)
    }

    fn every_name(&self) -> Vec<&str> {
        self.known_names().into_iter().chain(self.backend_names()).collect()
    }

    /// Those that `all` stands for.
    pub fn known_names(&self) -> Vec<&str> {
        let configured = self.config.oracles.keys().map(String::as_str).filter(|name| !self.has_code_for(name));
        BUILT_IN
            .iter()
            .map(|&(name, _)| name)
            .chain(configured)
            .chain(self.linked.iter().map(|engine| engine.name.as_str()))
            .collect()
    }

    /// The names of the engines that are asked about a wrong outcome.
    pub fn second_opinions(&self) -> Vec<&str> {
        let linked = cfg!(feature = "pipeline").then_some("wasmi");
        linked.into_iter().chain(backends::SECOND_OPINIONS).collect()
    }

    /// An engine for a second opinion. None if it does not start.
    pub fn second_opinion(&self, name: &str) -> Option<Engine> {
        let installed = self.resolve(&[name.to_owned()]).ok().and_then(|mut engines| engines.pop());
        #[cfg(feature = "pipeline")]
        let installed = installed.or_else(|| (name == "wasmi").then(super::wasmi::engine));
        installed
    }

    /// What the host of each of these engines can load, where it has limits.
    pub fn hosts(&self, engines: &[Engine]) -> Result<Vec<HostLimits>> {
        let settings = engines.iter().filter_map(|engine| self.config.oracles.get(&engine.name));
        settings.filter(|it| it.host != HostConfig::default()).map(|it| it.host.limits()).collect()
    }

    pub(super) fn load(&self, name: &str) -> Result<Engine> {
        let default = OracleConfig::default();
        let settings = self.config.oracles.get(name).unwrap_or(&default);
        Ok(host::restrict(self.load_with(name, settings)?, settings.host.limits()?))
    }

    fn load_with(&self, name: &str, settings: &OracleConfig) -> Result<Engine> {
        self.check_table(name, settings)?;
        if let Some(backend) = self.backend(name) {
            return backend.load(&self.config);
        }
        let Some(engine) = self.linked.iter().find(|engine| engine.name == name) else {
            let engine = built_in(name).unwrap_or(user::load)(name, settings)?;
            return if settings.runs { backends::running(engine) } else { Ok(engine) };
        };
        crate::config::check_name(name)?;
        let namesakes = self.linked.iter().filter(|other| other.name == name).count();
        ensure!(built_in(name).is_none() && namesakes == 1, "two oracles have this name");
        linked::configure(engine.clone(), NO_KNOWN_LIMIT, settings, true)
    }

    /// Whether the engine is built in or linked.
    fn has_code_for(&self, name: &str) -> bool {
        built_in(name).is_some() || self.backend(name).is_some() || self.linked.iter().any(|engine| engine.name == name)
    }

    fn check_table(&self, name: &str, settings: &OracleConfig) -> Result<()> {
        match (self.has_code_for(name), settings.defines_oracle()) {
            (true, true) => bail!("[oracle.{name}] is built in: give your worker or command another name"),
            (false, false) => bail!("[oracle.{name}] is not built in, so it needs a `worker` or a `command`"),
            _ => Ok(()),
        }
    }

    /// In parallel, because probing is mostly waiting for a process to start.
    fn load_each(&self, names: &[&str]) -> Vec<(String, Result<Engine>)> {
        std::thread::scope(|scope| {
            let probes: Vec<_> = names.iter().map(|&name| (name, scope.spawn(move || self.load(name)))).collect();
            probes
                .into_iter()
                .map(|(name, probe)| {
                    (name.to_owned(), probe.join().unwrap_or_else(|_| Err(anyhow!("its probe panicked"))))
                })
                .collect()
        })
    }
}

fn built_in(name: &str) -> Option<Load> {
    BUILT_IN.iter().find(|(known, _)| *known == name).map(|&(_, load)| load)
}
