//! Takes the divergences that have gone out of their cases, migrates outdated ones, and changes nothing else.

use std::path::Path;

use anyhow::{Context, Result};
use regex::Regex;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::migration::Migration;
use super::{FileOutcome, Replay};
use crate::corpus::escape::toml_string;
use crate::corpus::header::{self, MARK, RecordedVerdict, Status};
use crate::corpus::input::read_text;
use crate::corpus::script::Script;
use crate::corpus::store::write_atomically;
use crate::corpus::wast_text::with_assertion;
use crate::oracle::OUR_NAME;

const CHANGED: &str = "the case changed during the replay";

impl Replay {
    /// Rewrites the cases. One that cannot be written gets a problem, and does not stop the others.
    pub fn update(&mut self) {
        let is_due = |file: &FileOutcome| {
            file.problem.is_none() && (!file.gone.is_empty() || !file.changed.is_empty() || file.outdated.is_some())
        };
        for file in self.files.iter_mut().filter(|file| is_due(file)) {
            match update_file(file) {
                Ok(status) => {
                    (file.updated, file.status) = (true, status);
                    file.failures.retain(|failure| failure.expected != failure.actual);
                }
                Err(error) => file.problem = Some(format!("{error:#}")),
            }
        }
        self.failures = self.files.iter().map(|file| file.failures.len()).sum();
    }
}

fn update_file(file: &FileOutcome) -> Result<Option<Status>> {
    let mut text = with_edited_header(&file.path, |document| update_header(document, file))?;
    if let Some(Migration { assertion: Some(assertion), .. }) = &file.migration {
        let mut script = Script::parse(&text)?;
        let (module, header) = script.modules.pop().zip(script.header).context(CHANGED)?;
        text = with_assertion(&text, &module.bytes, assertion, header.features.unwrap_or_default()).context(CHANGED)?;
    }
    if file.is_exception {
        let trap = Regex::new(r#"\(assert_trap\s+(\(invoke\s+"run"\s*\))\s+"(?:[^"\\]|\\.)*"\s*\)"#)?;
        text = trap.replace(&text, "(assert_exception $1)").into_owned();
    }
    let header = Script::parse(&text)?.header;
    write_atomically(&file.path, text.as_bytes())?;
    Ok(header.map(|header| header.status))
}

/// The text of a case, with its header as `edit` leaves it.
pub(super) fn with_edited_header(path: &Path, edit: impl FnOnce(&mut DocumentMut) -> Result<()>) -> Result<String> {
    let old = read_text(path)?;
    let (bom, text) = old.split_at(old.len() - header::without_bom(&old).len());
    let lines = header::preamble(text).filter_map(header::content);
    let mut document = lines.map(|line| format!("{line}\n")).collect::<String>().parse()?;
    edit(&mut document)?;
    Ok(format!("{bom}{}", with_header(text, &document.to_string())))
}

fn update_header(document: &mut DocumentMut, file: &FileOutcome) -> Result<()> {
    let cleared: Vec<&String> = file.gone.keys().chain(&file.false_alarms).collect();
    if !cleared.is_empty() {
        let diverges = document.get_mut("diverges").context(CHANGED)?;
        let comments = remove_keys(diverges, &cleared).context("`diverges` is not a table")?;
        if diverges.as_table_like().is_some_and(|left| left.is_empty()) {
            set(document.as_table_mut(), "status", Status::Fixed.name())?;
            if !file.false_alarms.is_empty() {
                set(document.as_table_mut(), "retired", &format!("A false alarm: {}.", file.excuse))?;
            }
        }
        document.set_trailing(document.trailing().as_str().unwrap_or_default().to_owned() + &comments);
    }
    for (oracle, said) in file.gone.iter().chain(&file.changed) {
        refresh(document, oracle, said)?;
    }
    if let Some(migration) = &file.migration {
        if let Some(features) = migration.features {
            set(document.as_table_mut(), "features", &features.to_string())?;
        }
        if let Some(rule) = migration.ours.rule() {
            set(document.as_table_mut(), "rule", rule)?;
        }
        refresh(document, OUR_NAME, &RecordedVerdict::new(env!("CARGO_PKG_VERSION"), &migration.ours.verdict()))?;
    }
    Ok(())
}

/// Returns the comments that stood above or beside the keys.
fn remove_keys(item: &mut Item, oracles: &[&String]) -> Option<String> {
    let table = item.as_table_like_mut()?;
    let mut comments = String::new();
    for oracle in oracles {
        let Some((key, value)) = table.get_key_value(oracle) else { continue };
        let around = [key.leaf_decor().prefix(), value.as_value()?.decor().suffix()];
        let lines = around.into_iter().filter_map(|raw| raw?.as_str()).flat_map(str::lines).map(str::trim);
        comments.extend(lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")));
        table.remove(oracle);
    }
    if let Some(inline) = item.as_inline_table_mut() {
        inline.fmt();
    }
    Some(comments)
}

fn refresh(document: &mut DocumentMut, oracle: &str, latest: &RecordedVerdict) -> Result<()> {
    let mut dotted = Table::new();
    dotted.set_dotted(true);
    let oracles = document.entry("oracles").or_insert(Item::Table(dotted));
    let oracles = oracles.as_table_like_mut().context("`oracles` is not a table")?;
    let Some(item) = oracles.get_mut(oracle) else {
        oracles.insert(oracle, Item::Value(latest.to_toml().parse()?));
        return Ok(());
    };
    let said = item.as_table_like_mut().context("an entry of `oracles` is not a table")?;
    for (key, text) in [("version", &latest.version), ("verdict", &latest.verdict), ("message", &latest.message)] {
        if said.contains_key(key) || !text.is_empty() {
            set(said, key, text)?;
        }
    }
    if let Some(inline) = item.as_inline_table_mut() {
        inline.fmt();
    }
    Ok(())
}

/// Keeps the comments around the old value.
fn set(table: &mut dyn TableLike, key: &str, text: &str) -> Result<()> {
    let mut value: Value = toml_string(text).parse()?;
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(key, Item::Value(value));
    }
    Ok(())
}

/// Puts new TOML on the header's lines, so that comments between them stay where they are.
fn with_header(text: &str, toml: &str) -> String {
    let old: Vec<&str> = header::preamble(text).collect();
    let last = old.iter().rposition(|line| header::content(line).is_some());
    let (mut new, mut result) = (toml.lines(), String::new());
    for (nth, &line) in old.iter().enumerate() {
        let Some(before) = header::content(line) else {
            result += line;
            continue;
        };
        let ending = if line.ends_with("\r\n") { "\r\n" } else { "\n" };
        for after in new.by_ref().take(if Some(nth) == last { usize::MAX } else { 1 }) {
            result += &if after == before { line.to_owned() } else { format!("{MARK} {after}{ending}") };
        }
    }
    result + &text[old.iter().map(|line| line.len()).sum()..]
}
