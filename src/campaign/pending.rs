//! Findings that are not reduced yet. They are on disk, so that the next run takes up what a killed one left.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::case::{Case, Dialect};
use crate::corpus::input::files_in;
use crate::corpus::{Store, write_atomically};
use crate::hash::stable_hash;

const FOLDER: &str = ".pending";
const EXTENSION: &str = "finding";

/// A saved finding. It stays on disk until [`Pending::done`].
#[derive(Debug)]
pub(crate) struct Pending(PathBuf);

impl Pending {
    pub fn done(self) {
        // Another process may have finished it first. If it stays, the next run only finds it known.
        let _ = fs::remove_file(self.0);
    }
}

/// The first line of the file. The module's bytes follow.
#[derive(Serialize, Deserialize)]
struct Label {
    oracle: String,
    rules: Rules,
    known_valid: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rules {
    Wasm(String),
    Spirv(String),
}

impl Store {
    pub fn save_pending(&self, case: &Case, oracle: &str) -> Result<Pending> {
        let rules = match case.dialect {
            Dialect::Wasm(features) => Rules::Wasm(features.to_string()),
            Dialect::Spirv(env) => Rules::Spirv(env.to_string()),
        };
        let label = serde_json::to_vec(&Label { oracle: oracle.to_owned(), rules, known_valid: case.known_valid })?;
        let contents = [&label[..], b"\n", &case.bytes].concat();
        let folder = self.dir().join(FOLDER);
        fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(format!("{:016x}.{EXTENSION}", stable_hash(&contents)));
        write_atomically(&path, &contents)?;
        Ok(Pending(path))
    }

    /// Each saved finding with its oracle. One that this version cannot read stays for a version that can.
    pub fn pending(&self) -> Vec<(Pending, Case, String)> {
        let files = files_in(&self.dir().join(FOLDER), &[EXTENSION]).unwrap_or_default();
        files.into_iter().filter_map(|path| load(&path).map(|(case, oracle)| (Pending(path), case, oracle))).collect()
    }
}

fn load(path: &Path) -> Option<(Case, String)> {
    let contents = fs::read(path).ok()?;
    let (label, bytes) = contents.split_at(contents.iter().position(|&byte| byte == b'\n')? + 1);
    let Label { oracle, rules, known_valid } = serde_json::from_slice(label).ok()?;
    let dialect = match rules {
        Rules::Wasm(features) => Dialect::Wasm(features.parse().ok()?),
        Rules::Spirv(env) => Dialect::Spirv(env.parse().ok()?),
    };
    Some((Case { bytes: bytes.to_vec(), dialect, known_valid }, oracle))
}
