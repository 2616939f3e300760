//! Finds and reads the files that hold modules.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;

use super::script::Script;
use crate::case::Dialect;
use crate::spirv;

pub(crate) const CASE_EXTENSIONS: &[&str] = &["wast", "spvasm"];
const BINARY_EXTENSIONS: &[&str] = &["wasm", "spv"];
const MODULE_EXTENSIONS: &[&str] = &["wasm", "wat", "wast", "spv", "spvasm"];

/// The one module in a file, or on standard input for `-`, and the rules that a case's header names for it.
pub(crate) fn read_module(path: &Path) -> Result<(Vec<u8>, Option<Dialect>)> {
    let read = || {
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            io::stdin().read_to_end(&mut bytes)?;
        } else {
            bytes = fs::read(path)?;
        }
        let (mut modules, dialect) = unpack(path, bytes)?;
        ensure!(modules.len() == 1, "it holds {} modules, not one; `replay` runs a whole script", modules.len());
        Ok((modules.remove(0), dialect))
    };
    read().with_context(|| cannot_read(path))
}

/// Every module of a file, or of the files in a folder.
pub(crate) fn modules_in(path: &Path) -> Result<Vec<Vec<u8>>> {
    let mut modules = Vec::new();
    for file in files_in(path, MODULE_EXTENSIONS)? {
        let unpacked = fs::read(&file).map_err(Into::into).and_then(|bytes| unpack(&file, bytes));
        modules.extend(unpacked.with_context(|| cannot_read(&file))?.0);
    }
    Ok(modules)
}

pub(crate) fn names_binary(path: &Path) -> bool {
    has_extension(path, BINARY_EXTENSIONS)
}

fn unpack(path: &Path, bytes: Vec<u8>) -> Result<(Vec<Vec<u8>>, Option<Dialect>)> {
    let is_binary = names_binary(path)
        || matches!(bytes[..], [] | [0, ..])
        || spirv::is_spirv(&bytes)
        || (!has_extension(path, MODULE_EXTENSIONS) && !is_utf16(&bytes) && str::from_utf8(&bytes).is_err());
    if is_binary {
        return Ok((vec![bytes], None));
    }
    let script = Script::parse(&decode(bytes)?)?;
    let dialect = script.declared_dialect();
    Ok((script.claims.into_iter().map(|claim| claim.module).collect(), dialect))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(fs::read(path)?)
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    if is_utf16(&bytes) {
        bail!("the text is UTF-16; save it as UTF-8");
    }
    ensure!(!bytes.starts_with(b"\0asm") && !spirv::is_spirv(&bytes), "it is a binary module, not a script or a case");
    String::from_utf8(bytes).context("the text is not UTF-8")
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'(' | b';', 0, _, 0, ..])
}

/// A file itself, or those below a folder that have one of the extensions, in order. Hidden ones are left out.
pub(crate) fn files_in(path: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path).with_context(|| cannot_read(path))?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name())) {
        // Some editors lock a file with a hidden link to nothing.
        if entry.as_ref().is_err_and(|error| error.path().and_then(Path::file_name).is_some_and(is_hidden)) {
            continue;
        }
        let entry = entry.with_context(|| cannot_read(path))?;
        if !entry.file_type().is_dir() && has_extension(entry.path(), extensions) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|actual| extensions.iter().any(|wanted| actual.eq_ignore_ascii_case(wanted)))
}

pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", crate::text::printable(&path.to_string_lossy()))
}
