//! The TOML behind `;;!` at the top of a case.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer, Serialize, de};

use super::escape::{toml_key, toml_lines, toml_string};
use crate::format::TargetEnv;
use crate::oracle::Verdict;
use crate::text::parsed;
use crate::triage::{Cover, Pattern, Severity};
use crate::wasm::Features;

pub(crate) const MARK: &str = ";;!";
const FORMAT: i64 = 1;
const DIVERGENCES: [&str; 6] = ["accept", "reject", "crash", "timeout", "result", "trap"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    /// The assertion is right, and the listed oracles are wrong.
    #[default]
    Confirmed,
    /// Nobody has yet held the assertion against the specification.
    Open,
    /// No oracle diverges any more.
    Fixed,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Confirmed => "confirmed",
            Status::Open => "open",
            Status::Fixed => "fixed",
        }
    }
}

/// What an oracle said of the module.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct RecordedVerdict {
    pub version: String,
    pub verdict: String,
    pub message: String,
}

impl RecordedVerdict {
    pub(crate) fn new(version: &str, said: &Verdict) -> RecordedVerdict {
        RecordedVerdict {
            version: version.to_owned(),
            verdict: said.word().to_owned(),
            message: said.message().to_owned(),
        }
    }

    pub(crate) fn to_toml(&self) -> String {
        let fields = [("version", &self.version), ("verdict", &self.verdict), ("message", &self.message)];
        inline_table(fields.into_iter().filter(|(_, value)| !value.is_empty()))
    }
}

/// Unknown keys pass, so that people can add their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Header {
    #[serde(deserialize_with = "parsed", skip_serializing)]
    pub features: Option<Features>,
    #[serde(deserialize_with = "parsed", skip_serializing)]
    pub target_env: Option<TargetEnv>,
    /// With `message`, the assertion of a case whose text has no place for one.
    pub expect: Option<String>,
    pub message: Option<String>,
    pub status: Status,
    /// `oracle/verdict/cause`. A hand-written case may have none.
    pub signature: String,
    /// A case of the first release has none.
    #[serde(deserialize_with = "if_ours")]
    pub severity: Option<Severity>,
    /// One sentence: what the engine gets wrong, and how far that reaches.
    #[serde(deserialize_with = "if_ours")]
    pub summary: Option<String>,
    /// The diff from the module to the nearest one that the engine gets right.
    #[serde(deserialize_with = "if_ours")]
    pub nearest: Option<String>,
    /// The family of the signature's oracle, if it differs from the oracle's name.
    #[serde(deserialize_with = "if_ours")]
    pub family: Option<String>,
    /// The end of the standard error of an engine that crashed.
    #[serde(deserialize_with = "if_ours")]
    pub stderr: Option<String>,
    /// Why a fixed case was a false alarm.
    #[serde(deserialize_with = "if_ours")]
    pub retired: Option<String>,
    /// A link to the engine's tracker.
    #[serde(deserialize_with = "if_ours")]
    pub upstream: Option<String>,
    /// `reported`, `fixed in VERSION` or `deliberate`.
    #[serde(deserialize_with = "if_ours")]
    pub upstream_state: Option<String>,
    /// The oracles that depart from the assertion, each with its verdict.
    pub diverges: BTreeMap<String, String>,
    /// The in-house validator's name for the broken rule.
    pub rule: Option<String>,
    pub generator: Option<String>,
    #[serde(deserialize_with = "seed")]
    pub seed: Option<u64>,
    pub note: Option<String>,
    #[serde(skip_serializing)]
    pub oracles: BTreeMap<String, RecordedVerdict>,
    /// The record of what the case covers.
    #[serde(deserialize_with = "if_ours", skip_serializing)]
    pub covers: Option<Cover>,
}

/// The first release let people add any key, so one that came later may hold something of their own.
fn if_ours<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    Ok(toml::Value::deserialize(input)?.try_into().ok())
}

/// TOML's integers end at 2^63, so a larger seed is a string.
fn seed<'de, D: Deserializer<'de>>(input: D) -> Result<Option<u64>, D::Error> {
    let seed = match toml::Value::deserialize(input)? {
        toml::Value::Integer(number) => number.try_into().ok(),
        toml::Value::String(digits) => digits.parse().ok(),
        _ => None,
    };
    seed.map(Some).ok_or_else(|| de::Error::custom("a seed is a whole number below 2^64"))
}

/// The blank lines and comments before the first line of code, with their line endings.
pub(crate) fn preamble(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n').take_while(|line| line.trim().is_empty() || line.trim_start().starts_with(';'))
}

/// The TOML on a line of the header.
pub(crate) fn content(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix(MARK)?.trim_end_matches(['\r', '\n']);
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// The header of a case. Other tools put TOML behind the same mark; only ours has a `format`.
pub(crate) fn parse_header_only(text: &str) -> Result<Option<Header>> {
    let (numbers, lines): (Vec<usize>, Vec<&str>) =
        (1..).zip(preamble(without_bom(text))).filter_map(|(number, line)| Some((number, content(line)?))).unzip();
    let source = lines.join("\n");
    let located = |error: toml::de::Error| {
        let nth = source.bytes().take(error.span().map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
        anyhow!("line {}: damaged header: {}", numbers[nth], error.message().trim_end())
    };
    match source.parse::<toml::Table>().map_err(located)?.get("format").map(toml::Value::as_integer) {
        None if text.lines().filter_map(content).any(|line| line.starts_with("format =")) => {
            bail!("damaged header: only blank lines and `;;` comments may come before it")
        }
        None => return Ok(None),
        Some(Some(FORMAT)) => {}
        Some(Some(newer)) if newer > FORMAT => {
            bail!("the case has format {newer}, and this wasm-verdict reads format {FORMAT}: upgrade it")
        }
        Some(_) => bail!("damaged header: `format` must be {FORMAT}"),
    }
    let header: Header = toml::from_str(&source).map_err(located)?;
    for (oracle, verdict) in &header.diverges {
        ensure!(*oracle == oracle.to_ascii_lowercase(), "damaged header: write the oracle {oracle:?} in lower case");
        ensure!(
            DIVERGENCES.contains(&verdict.as_str()),
            "damaged header: `diverges` gives {oracle:?} the verdict {verdict:?}; the verdicts are {}",
            DIVERGENCES.join(", ")
        );
    }
    Ok(Some(header))
}

impl Header {
    pub(crate) fn to_text(&self) -> String {
        let string = |key: &str, value: &Option<String>| Some(format!("{key} = {}", toml_string(value.as_ref()?)));
        let lines = |key: &str, value: &Option<String>| Some(format!("{key} = {}", toml_lines(value.as_ref()?)));
        let first = [
            Some(format!("format = {FORMAT}")),
            string("features", &self.features.map(|features| features.to_string())),
            string("target-env", &self.target_env.map(|env| env.to_string())),
            string("expect", &self.expect),
            string("message", &self.message),
            string("status", &Some(self.status.name().to_owned())),
            string("signature", &Some(self.signature.clone())),
            self.severity.and_then(|severity| Some(format!("severity = {}", toml::Value::try_from(severity).ok()?))),
            string("summary", &self.summary),
            lines("nearest", &self.nearest),
            string("family", &self.family),
            Some(format!("diverges = {}", inline_table(self.diverges.iter().map(|(key, value)| (&**key, value))))),
            string("rule", &self.rule),
            string("note", &self.note),
            string("generator", &self.generator),
            self.seed.map(|seed| match i64::try_from(seed) {
                Ok(_) => format!("seed = {seed}"),
                Err(_) => format!("seed = \"{seed}\""),
            }),
        ];
        // Dotted keys, not tables: a key that someone adds below them still belongs to the top level.
        let oracles =
            self.oracles.iter().map(|(name, said)| format!("oracles.{} = {}", toml_key(name), said.to_toml()));
        let entries: Vec<String> = first
            .into_iter()
            .flatten()
            .chain(oracles)
            .chain(lines("stderr", &self.stderr))
            .chain(self.covers.as_ref().map(cover_to_toml))
            .collect();
        entries.iter().flat_map(|entry| entry.lines()).map(|line| format!("{MARK} {line}\n")).collect()
    }
}

/// With a line for each pattern and each probe, so that it reads well in a diff.
pub(crate) fn cover_to_toml(Cover { checklist, patterns, probes }: &Cover) -> String {
    let pattern = |Pattern { verdict, needs, wording, has_all_probes, .. }: &Pattern| {
        let needs: Vec<String> = needs.to_texts().iter().map(|it| toml_string(it)).collect();
        let message = wording.as_ref().map(|it| format!(", message = {}", toml_string(&it.to_string())));
        let (message, all_probes) =
            (message.unwrap_or_default(), if *has_all_probes { ", all-probes = true" } else { "" });
        format!("{{ verdict = \"{}\", needs = [{}]{message}{all_probes} }}", verdict.word(), needs.join(", "))
    };
    let array = |key: &str, items: Vec<String>| {
        format!("covers.{key} = [\n{}]\n", items.iter().map(|item| format!("  {item},\n")).collect::<String>())
    };
    let mut text = checklist.map(|list| format!("covers.checklist = \"{list}\"\n")).unwrap_or_default();
    text += &array("patterns", patterns.iter().map(pattern).collect());
    if !probes.is_empty() {
        text += &array("probes", probes.iter().map(|probe| toml_string(probe)).collect());
    }
    text
}

fn inline_table<'a>(entries: impl Iterator<Item = (&'a str, &'a String)>) -> String {
    let entries: Vec<_> = entries.map(|(key, value)| format!("{} = {}", toml_key(key), toml_string(value))).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}
