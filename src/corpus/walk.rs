//! Lists the files below a folder. One bad entry never hides the others.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};
use walkdir::{DirEntry, WalkDir};

use super::input::cannot_read;

#[derive(Default)]
pub(crate) struct Walk {
    pub files: Vec<PathBuf>,
    /// The entries that cannot be used, each with the reason.
    pub unusable: Vec<(PathBuf, Error)>,
}

impl Walk {
    /// A file itself, or those below a folder that have one of the extensions, in order. Hidden ones are left out.
    /// Fails only if `path` itself cannot be read.
    pub fn of(path: &Path, extensions: &[&str]) -> Result<Walk> {
        if !fs::metadata(path).with_context(|| cannot_read(path))?.is_dir() {
            return Ok(Walk { files: vec![path.to_owned()], unusable: Vec::new() });
        }
        fs::read_dir(path).with_context(|| cannot_read(path))?;
        let entries = WalkDir::new(path).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        let mut walk = Walk::default();
        for entry in entries.filter_entry(|entry| !is_hidden(entry.file_name())) {
            match entry {
                Ok(entry) if !is_wanted(&entry, extensions) => {}
                Ok(entry) if entry.file_type().is_file() => walk.files.push(entry.into_path()),
                // Reading a pipe would wait for ever.
                Ok(entry) => walk.unusable.push((entry.into_path(), anyhow!("it is not a regular file"))),
                // Some editors lock a file with a hidden link to nothing.
                Err(error) if error.path().and_then(Path::file_name).is_some_and(is_hidden) => {}
                Err(error) => walk.unusable.push((error.path().unwrap_or(path).to_owned(), reason(&error))),
            }
        }
        Ok(walk)
    }

    /// An error that names each unusable entry.
    pub fn split(self) -> (Vec<PathBuf>, Vec<Error>) {
        (self.files, self.unusable.into_iter().map(|(path, reason)| reason.context(cannot_read(&path))).collect())
    }
}

/// `a.wasm.gz` is wanted with `a.wasm`, so that it is refused by name and not passed over.
fn is_wanted(entry: &DirEntry, extensions: &[&str]) -> bool {
    let path = entry.path();
    let is_compressed = has_extension(path, &["gz"]) && has_extension(&path.with_extension(""), extensions);
    !entry.file_type().is_dir() && (has_extension(path, extensions) || is_compressed)
}

fn reason(error: &walkdir::Error) -> Error {
    match (error.io_error(), error.path().and_then(|path| fs::read_link(path).ok())) {
        (None, _) => anyhow!("it is a link to a folder that holds it"),
        (Some(cause), Some(target)) => anyhow!("it is a link to {}: {cause}", target.display()),
        (Some(cause), None) => anyhow!("{cause}"),
    }
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| extensions.iter().any(|wanted| actual.eq_ignore_ascii_case(wanted)))
}
