//! The suspects whose triage is not finished. Each has a file, so that the next run takes up what this one leaves,
//! however it ends.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use serde::Deserialize;

use super::aside;
use super::summary::Finding;
use super::suspect::Evidence;
use crate::case::Case;
use crate::corpus::{Assertion, Record, records_in};
use crate::format::Format;
use crate::oracle::{InHouse, OUR_NAME};

const NOTE: &str = "Not reduced to the end. The next `fuzz` with this oracle goes on from here.";

pub(super) struct Pending {
    folder: PathBuf,
    files: BTreeMap<PathBuf, Finding>,
}

impl Pending {
    pub fn new(corpus: &Path) -> Pending {
        Pending { folder: corpus.join(".pending"), files: BTreeMap::new() }
    }

    /// What earlier runs left for this oracle, with hangs last. A file that cannot be read stays, and is an error in the list.
    pub fn load(&mut self, oracle: &str) -> (Vec<(PathBuf, Evidence)>, Vec<Error>) {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Default::default() };
        let is_of_first_release = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "finding");
        let old: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_of_first_release).collect();
        let convert = |path: &PathBuf| {
            self.convert(path, oracle).with_context(|| format!("cannot take up {}", path.display())).err()
        };
        let mut problems: Vec<Error> = old.iter().filter_map(convert).collect();
        let (mut records, more_problems) = records_in(&self.folder);
        problems.extend(more_problems);
        records.retain(|(file, record)| Finding::of(record, file, 0.0).oracle() == oracle);
        records.sort_by_key(|(_, record)| (record.diverges.values().any(|it| it == "timeout"), record.severity));
        let take_up = |(file, record): (PathBuf, Record)| {
            self.files.insert(file.clone(), Finding::of(&record, &file, 0.0));
            let (is_valid, mut case) = (record.assertion == Assertion::Valid, record.case());
            // An assertion that goes against us is the construction's.
            let is_ours = InHouse::verdict_on(&case).validity() == Some(is_valid);
            case.known_valid = (oracle == OUR_NAME && !is_ours).then_some(is_valid);
            (file, to_ask_again(oracle, case))
        };
        (records.into_iter().map(take_up).collect(), problems)
    }

    /// A `.finding` file of the first release is a line of JSON, and then the module's bytes.
    fn convert(&mut self, path: &Path, wanted: &str) -> Result<()> {
        #[derive(Deserialize)]
        struct Label {
            oracle: String,
            rules: HashMap<Format, String>,
            known_valid: Option<bool>,
        }
        let contents = fs::read(path)?;
        let end = contents.iter().position(|&byte| byte == b'\n').context("it has no first line")?;
        let Label { oracle, rules, known_valid } = serde_json::from_slice(&contents[..end])?;
        let (format, rules) = rules.into_iter().next().context("it names no format")?;
        let case = Case { bytes: contents[end + 1..].to_vec(), dialect: format.parse_dialect(&rules)?, known_valid };
        if oracle == wanted {
            self.save(&oracle, &to_ask_again(&oracle, case))?;
            fs::remove_file(path)?;
        }
        Ok(())
    }

    pub fn save(&mut self, oracle: &str, evidence: &Evidence) -> Result<PathBuf> {
        let record = evidence.record(oracle, "unreduced", NOTE);
        let file = aside::file_of_module(&self.folder, oracle, &record);
        aside::write(&file, &record.to_text())?;
        self.files.insert(file.clone(), Finding::of(&record, &file, 0.0));
        Ok(file)
    }

    /// Says why a file stays, though there was time for it.
    pub fn explain(&mut self, file: &Path, reason: &str) {
        self.files.get_mut(file).into_iter().for_each(|finding| finding.summary += &format!(" {reason}"));
    }

    pub fn resolve(&mut self, file: &Path) {
        self.files.remove(file);
        // Another process may have finished it first. If it stays, the next run only finds it known.
        let _ = fs::remove_file(file);
    }

    pub fn unfinished(&self) -> Vec<Finding> {
        self.files.values().cloned().collect()
    }
}

fn to_ask_again(oracle: &str, case: Case) -> Evidence {
    if oracle == OUR_NAME { Evidence::Own(case) } else { Evidence::Unanswered(case) }
}
