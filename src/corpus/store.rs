//! The folder of cases. Any number of processes may share one.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use tempfile::NamedTempFile;

use super::header::{Status, parse_header_only};
use super::input::{CASE_EXTENSIONS, cannot_read, read_text};
use super::record::Record;
use super::script::Script;
use super::walk::Walk;
use crate::hash::stable_hash;

type CaseFile = (PathBuf, Record);

#[derive(Clone, Debug)]
pub(crate) struct Store {
    dir: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Added {
    New(PathBuf),
    Existed(PathBuf),
}

impl Store {
    /// Creates the folder if need be. It fails now, not at the first finding, if it cannot be read and written.
    pub fn open(dir: &Path) -> Result<Store> {
        let probe = fs::create_dir_all(dir).and_then(|()| stage(dir, b"\n"));
        probe.with_context(|| format!("cannot write to the corpus {}", dir.display()))?;
        fs::read_dir(dir).with_context(|| format!("cannot read the corpus {}", dir.display()))?;
        Ok(Store { dir: dir.to_owned() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn records(&self) -> (Vec<CaseFile>, Vec<Error>) {
        records_in(&self.dir)
    }

    /// Writes a case, unless its signature has one. No file is ever replaced.
    pub fn add(&self, record: &Record) -> Result<Added> {
        let failed = || format!("cannot write a case to {}", self.dir.display());
        let mut staged = stage(&self.dir, record.to_text().as_bytes()).with_context(failed)?;
        let stem = format!("{}-{:08x}", slug(&record.signature), stable_hash(record.signature.as_bytes()) >> 32);
        let (mut path, mut copies) = (self.dir.join(format!("{stem}.{}", record.extension())), 1);
        loop {
            match staged.persist_noclobber(&path) {
                Ok(_) => return Ok(Added::New(path)),
                Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => staged = taken.file,
                Err(other) => return Err(other.error).with_context(failed),
            }
            if stands_for(&path, record) {
                return Ok(Added::Existed(path));
            }
            copies += 1;
            path.set_file_name(format!("{stem}-{copies}.{}", record.extension()));
        }
    }
}

/// Whether the file makes the record needless. A damaged case does not, nor a fixed one whose fault is back.
fn stands_for(path: &Path, record: &Record) -> bool {
    let Ok(Some(header)) = read_text(path).and_then(|text| parse_header_only(&text)) else { return false };
    header.signature == record.signature && (header.status != Status::Fixed || record.status == Status::Fixed)
}

/// The cases below a folder, each with its file, and an error for each entry or directive that is left out.
pub(crate) fn cases_in(dir: &Path) -> Result<(Vec<CaseFile>, Vec<Error>)> {
    let (files, mut problems) = Walk::of(dir, CASE_EXTENSIONS)?.split();
    let mut cases = Vec::new();
    for path in files {
        let read = read_text(&path).and_then(|text| {
            let Some(_) = parse_header_only(&text)? else { return Ok(None) };
            let mut script = Script::parse(&text)?;
            if script.modules.is_empty() {
                script = script.whole()?;
            }
            problems.extend(script.problems_in(&path));
            Ok(Some((path.clone(), Record::of(&script)?)))
        });
        match read {
            Ok(case) => cases.extend(case),
            Err(error) => problems.push(error.context(cannot_read(&path))),
        }
    }
    Ok((cases, problems))
}

/// Like [`cases_in`], but a folder that cannot be read is one more problem.
pub(crate) fn records_in(dir: &Path) -> (Vec<CaseFile>, Vec<Error>) {
    cases_in(dir).unwrap_or_else(|error| (Vec::new(), vec![error]))
}

/// Replaces or creates a file, so that it is whole whenever the process or the disk gives out. A link stays a link,
/// and a pipe or a device is written to.
pub(crate) fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let (path, permissions) = match fs::metadata(path) {
            Ok(old) if old.is_file() => (fs::canonicalize(path)?, Some(old.permissions())),
            Ok(_) => return fs::write(path, contents),
            Err(_) => (path.to_owned(), None),
        };
        let staged = stage(path.parent().unwrap_or(&path), contents)?;
        permissions.map_or(Ok(()), |permissions| staged.as_file().set_permissions(permissions))?;
        staged.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A complete file under a hidden name, which nothing takes for a case if it is left behind.
fn stage(dir: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    // `create_new` gives the permissions of an ordinary file, where a temporary one would be private.
    let mut file = tempfile::Builder::new().prefix(".tmp-").make_in(dir, |path| fs::File::create_new(path))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn slug(signature: &str) -> String {
    const LONGEST: usize = 72;
    let words = signature.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    slug.truncate(LONGEST);
    if slug.is_empty() { "case".to_owned() } else { slug.trim_end_matches('-').to_owned() }
}
