//! What a night adds to the summary of its last campaign.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::Result;
use serde::Serialize;
use serde_json::{Map, Value};

use super::Totals;
use crate::campaign::summary::last_run_file;
use crate::corpus::write_atomically;

/// An artifact that became no case, and on which its target still fails.
#[derive(Serialize)]
pub(crate) struct Failure {
    pub target: String,
    pub cause: String,
    pub artifact: PathBuf,
    pub log: PathBuf,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub targets: BTreeMap<String, Totals>,
    pub failures: Vec<Failure>,
    /// Of every campaign and target.
    pub new_signatures: Vec<String>,
}

impl Summary {
    /// Leaves it where the report looks.
    pub fn save(&self, corpus: &Path) -> Result<()> {
        let file = last_run_file(corpus);
        let mut run: Map<String, Value> = match fs::read(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Map::new(),
            read => serde_json::from_slice(&read?)?,
        };
        run.insert("overnight".to_owned(), serde_json::to_value(self)?);
        write_atomically(&file, &serde_json::to_vec(&run)?)
    }
}
