//! Brings the records of cases up to date: what each covers of the engine as it is today.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use toml_edit::DocumentMut;

use super::update::with_edited_header;
use super::{FileOutcome, Replay};
use crate::campaign::checklist_features;
use crate::campaign::recorder::stored_case;
use crate::config::KnownClass;
use crate::corpus::header::cover_to_toml;
use crate::corpus::input::read_text;
use crate::corpus::{Record, write_atomically};

use crate::interrupt::Interrupt;
use crate::oracle::Engine;
use crate::triage::{Cover, StoredCase, Triage};
use crate::wasm::Features;

impl Replay {
    /// Revises the record of each case whose signature names one of the engines. Their checklist is for `features`.
    pub fn update_records(
        &mut self,
        engines: &[Engine],
        features: Option<Features>,
        classes: &[KnownClass],
    ) -> Result<()> {
        let read = |file: &FileOutcome| stored_case(&Record::parse(&read_text(&file.path).ok()?).ok()??);
        let usable = self.files.iter().enumerate().filter(|(_, file)| file.problem.is_none());
        let (files, cases): (Vec<usize>, Vec<StoredCase>) =
            usable.filter_map(|(nth, file)| Some((nth, read(file)?))).unzip();
        for engine in engines {
            let features = checklist_features(engine, features);
            let (covers, strays) = Triage::new(engine, features, classes, &Interrupt::default())?.revise(&cases)?;
            self.oracles.entry(engine.name.clone()).or_default().uncovered_probes = strays;
            for (place, cover) in covers {
                let file = &mut self.files[files[place]];
                if let Err(error) = write_cover(file, cases[place].cover.as_ref(), &cover) {
                    file.problem = Some(format!("{error:#}"));
                }
            }
        }
        Ok(())
    }
}

impl FileOutcome {
    /// What an update has added to its record, and dropped from it.
    pub fn record_lines(&self) -> Vec<String> {
        let added = self.record_adds.iter().map(|line| format!("  + {line}"));
        let changes: Vec<String> = added.chain(self.record_drops.iter().map(|line| format!("  - {line}"))).collect();
        (!changes.is_empty()).then(|| format!("record {}:", self.file)).into_iter().chain(changes).collect()
    }
}

fn write_cover(file: &mut FileOutcome, old: Option<&Cover>, new: &Cover) -> Result<()> {
    let lines = |cover| -> BTreeSet<String> {
        let is_entry = |line: &&str| !line.ends_with('[') && *line != "]";
        cover_to_toml(cover).lines().filter(is_entry).map(|line| line.trim_matches([' ', ',']).to_owned()).collect()
    };
    let (before, after) = (old.map(lines).unwrap_or_default(), lines(new));
    if before == after {
        return Ok(());
    }
    let text = with_edited_header(&file.path, |header| {
        ensure!(
            old.is_some() || !header.contains_key("covers"),
            "its key `covers` is no record that this release can read"
        );
        let covers = cover_to_toml(new).parse::<DocumentMut>()?.remove("covers").context("a record has keys")?;
        header.insert("covers", covers);
        Ok(())
    })?;
    write_atomically(&file.path, text.as_bytes())?;
    file.record_adds = after.difference(&before).cloned().collect();
    file.record_drops = before.difference(&after).cloned().collect();
    file.updated = true;
    Ok(())
}
