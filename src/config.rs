//! `wasm-verdict.toml`: a user's own oracles, where the built-in ones are, and which divergences are known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::corpus::input::read_text;
use crate::edit::host::{HostLimits, Import};
use crate::oracle::VerdictKind;
use crate::wasm::Features;

const DEFAULT_FILE: &str = "wasm-verdict.toml";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY: u64 = 2 << 30;
const RESERVED_NAMES: [&str; 2] = ["all", "wasm-verdict"];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    /// By name, in lower case.
    #[serde(default, rename = "oracle")]
    pub oracles: BTreeMap<String, OracleConfig>,
    #[serde(default)]
    pub known: Vec<KnownClass>,
}

/// An `[oracle.NAME]` table. With `worker` or `command` it defines an oracle; without, it adjusts a built-in or
/// linked one.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct OracleConfig {
    pub worker: Option<Vec<String>>,
    pub command: Option<Vec<String>>,
    #[serde(default, deserialize_with = "crate::text::parsed")]
    pub features: Option<Features>,
    pub version: Option<String>,
    pub family: Option<String>,
    pub path: Option<PathBuf>,
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default, deserialize_with = "duration")]
    pub timeout: Option<Duration>,
    /// In bytes.
    #[serde(default, deserialize_with = "size")]
    pub memory: Option<u64>,
    /// A rejection whose message has one of these is an abstention.
    #[serde(default)]
    pub abstain: Vec<String>,
    /// Whether the worker calls `run` in a runnable module, and answers `result` or `trap`.
    #[serde(default)]
    pub runs: bool,
    #[serde(default)]
    pub host: HostConfig,
    /// The folder of the file that holds this table, where its relative paths start.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
}

/// The `host` keys of an oracle that instantiates each module.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct HostConfig {
    /// Each is an import in the text format.
    pub imports: Option<Vec<String>>,
    pub memory_pages: Option<u64>,
    pub table_elements: Option<u64>,
    pub start: Option<bool>,
    pub segments_out_of_bounds: Option<bool>,
}

impl HostConfig {
    pub fn limits(&self) -> Result<HostLimits> {
        let import = |text: &String| {
            let module = wat::parse_str(format!("(module {text})")).map_err(anyhow::Error::from);
            let import = module.and_then(|module| Import::only_one_in(&module).context("it is not one import"));
            import.with_context(|| format!("`host.imports` has {text:?}, where (import \"env\" \"f\" (func)) would do"))
        };
        Ok(HostLimits {
            imports: self.imports.as_ref().map(|texts| texts.iter().map(import).collect()).transpose()?,
            pages: self.memory_pages,
            elements: self.table_elements,
            refuses_start: self.start == Some(false),
            copies_segments: self.segments_out_of_bounds == Some(false),
        })
    }
}

/// A `[[known]]` table: divergences of one oracle that its user does not want reported. Every given field must match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct KnownClass {
    /// In lower case.
    pub oracle: String,
    pub reason: String,
    pub verdict: Option<VerdictKind>,
    pub code: Option<KnownCode>,
    pub rule: Option<String>,
    pub instruction: Option<String>,
    /// A part of the oracle's message.
    pub message: Option<String>,
    /// The name of a custom section without which the oracle is right.
    pub custom_section: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum KnownCode {
    Dead,
    Live,
}

impl Config {
    /// Reads `path`, or else `./wasm-verdict.toml` if there is one.
    pub fn load(path: Option<&Path>) -> Result<Config> {
        let file = path.unwrap_or(Path::new(DEFAULT_FILE));
        if path.is_none() && matches!(file.try_exists(), Ok(false)) {
            return Ok(Config::default());
        }
        let text = read_text(file).with_context(|| format!("cannot read the configuration {}", file.display()))?;
        let mut folder = std::path::absolute(file)?;
        folder.pop();
        Config::parse(&text, &folder).with_context(|| format!("bad configuration in {}", file.display()))
    }

    /// Parses the text of a file that is in `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Config> {
        let mut config: Config = toml::from_str(text)?;
        for (name, mut oracle) in std::mem::take(&mut config.oracles) {
            let name = name.to_ascii_lowercase();
            check_name(&name).and_then(|()| oracle.check()).with_context(|| format!("in [oracle.{name}]"))?;
            oracle.folder = Some(folder.to_owned());
            ensure!(!config.oracles.contains_key(&name), "[oracle.{name}] is there twice; case does not matter");
            config.oracles.insert(name, oracle);
        }
        for class in &mut config.known {
            class.oracle.make_ascii_lowercase();
            ensure!(!class.reason.trim().is_empty(), "a [[known]] table for {:?} has an empty `reason`", class.oracle);
        }
        Ok(config)
    }
}

impl OracleConfig {
    pub fn defines_oracle(&self) -> bool {
        self.worker.is_some() || self.command.is_some()
    }

    /// How long a small module may take.
    pub fn timeout(&self) -> Duration {
        self.timeout.unwrap_or(DEFAULT_TIMEOUT)
    }

    /// The most resident bytes of its processes.
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or(DEFAULT_MEMORY)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.abstain.iter().all(|it| !it.trim().is_empty()),
            "an empty `abstain` phrase would match everything"
        );
        ensure!(self.worker.is_none() || self.command.is_none(), "give `worker` or `command`, not both");
        self.host.limits()?;
        ensure!(!self.runs || self.worker.is_some(), "`runs` needs a `worker`");
        if let Some(words) = self.worker.as_ref().or(self.command.as_ref()) {
            ensure!(words.first().is_some_and(|program| !program.is_empty()), "the list must start with a program");
            ensure!(
                self.path.is_none() && self.args.is_empty(),
                "`path` and `args` are for built-in engines; put them in the `worker` or `command` list"
            );
        } else {
            ensure!(
                self.features.is_none() && self.version.is_none() && self.family.is_none(),
                "`features`, `version` and `family` need a `worker` or a `command`"
            );
        }
        Ok(())
    }
}

/// Names appear in comma-separated lists and in file names.
pub(crate) fn check_name(name: &str) -> Result<()> {
    let plain = name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    ensure!(plain, "a name is a letter or digit, then letters, digits, '-', '_' and '.'");
    ensure!(!RESERVED_NAMES.contains(&name), "this name is reserved");
    Ok(())
}

fn duration<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let duration = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => humantime::parse_duration(&text).ok(),
        toml::Value::Integer(seconds) => seconds.try_into().ok().map(Duration::from_secs),
        toml::Value::Float(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        _ => None,
    };
    match duration {
        Some(duration) if !duration.is_zero() => Ok(Some(duration)),
        _ => Err(D::Error::custom("a timeout is a positive number of seconds, or text such as \"500ms\"")),
    }
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let bytes = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => parse_size(&text),
        toml::Value::Integer(bytes) => bytes.try_into().ok(),
        _ => None,
    };
    // No program runs in less, so a smaller number was meant in another unit.
    let bytes = bytes.filter(|&bytes| bytes >= 1_000_000);
    bytes.map(Some).ok_or_else(|| D::Error::custom("a memory cap is at least 1MB, such as \"512MiB\" or \"2GiB\""))
}

fn parse_size(text: &str) -> Option<u64> {
    // `MB` is decimal, and a bare `M` is binary as `MiB` is.
    let (text, units) = (text.trim(), parse_size::Config::new());
    if text.ends_with(['b', 'B']) { units } else { units.with_binary() }.parse_size(text).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_on_windows_loads() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my config.toml");
        let text = "\u{feff}[oracle.Mine]\nworker = ['./v']\nfeatures = 'wasm2'\ntimeout = '250ms'\n\
                    [oracle.v8]\ntimeout = 3\n[[known]]\noracle = 'JSC'\nreason = 'unchecked'\ncode = 'dead'\n";
        std::fs::write(&file, text.replace('\n', "\r\n")).unwrap();
        let config = Config::load(Some(&file)).unwrap();
        let mine = &config.oracles["mine"];
        assert_eq!((mine.features, mine.timeout()), (Some(Features::WASM2), Duration::from_millis(250)));
        assert_eq!(mine.folder.as_deref(), Some(folder.path()));
        assert_eq!(config.oracles["v8"].timeout(), Duration::from_secs(3));
        assert_eq!((config.known[0].oracle.as_str(), config.known[0].code), ("jsc", Some(KnownCode::Dead)));
    }

    #[test]
    fn a_size_has_a_binary_or_a_decimal_unit() {
        let sizes = ["2GiB", "1.5 gib", "512M", "3MB", "4096", "2GB!", "GiB"].map(parse_size);
        assert_eq!(sizes, [Some(2 << 30), Some(3 << 29), Some(512 << 20), Some(3_000_000), Some(4096), None, None]);
    }

    #[test]
    fn a_named_file_must_exist() {
        let error = Config::load(Some(Path::new("no-such.toml"))).unwrap_err();
        assert!(error.to_string().contains("no-such.toml"));
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, expected) in [
            ("[oracles.a]", "unknown field `oracles`"),
            ("[oracle.a]\nwroker = ['x']", "unknown field `wroker`"),
            ("[oracle.a]\nworker = 'x --serve'", "expected a sequence"),
            ("[oracle.a]\nworker = []", "must start with a program"),
            ("[oracle.a]\nworker = ['x']\ncommand = ['x']", "not both"),
            ("[oracle.a]\nworker = ['x']\npath = 'x'", "for built-in engines"),
            ("[oracle.a]\nworker = ['x']\nfeatures = 'smid'", "unknown feature \"smid\""),
            ("[oracle.a]\nfeatures = 'wasm2'", "need a `worker`"),
            ("[oracle.v8]\ntimeout = 0", "positive number"),
            ("[oracle.v8]\ntimeout = 'soon'", "positive number"),
            ("[oracle.v8]\nmemory = 512", "at least 1MB"),
            ("[oracle.v8]\nabstain = [' ']", "would match everything"),
            ("[oracle.v8]\nhost.imports = ['env.f']", "`host.imports` has \"env.f\""),
            ("[oracle.v8]\n[oracle.V8]", "twice"),
            ("[oracle.'a,b']\nworker = ['x']", "a name is"),
            ("[oracle.all]\nworker = ['x']", "reserved"),
            ("[[known]]\noracle = 'a'", "missing field `reason`"),
            ("[[known]]\noracle = 'a'\nreason = ' '", "empty `reason`"),
            ("[[known]]\noracle = 'a'\nreason = 'r'\nverdict = 'abstain'", "unknown variant `abstain`"),
        ] {
            let error = format!("{:#}", Config::parse(text, Path::new("/")).unwrap_err());
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}
