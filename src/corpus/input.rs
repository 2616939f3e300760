//! Reads the files that hold modules.

use std::io::Read;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Error, Result, bail, ensure};

use super::script::Script;
use super::walk::{Walk, has_extension};
use crate::format::{Dialect, Format};
use crate::text::{note, printable};

pub(crate) const CASE_EXTENSIONS: &[&str] = &["wast", "spvasm"];
const BINARY_EXTENSIONS: &[&str] = &["wasm", "spv"];
const MODULE_EXTENSIONS: &[&str] = &["wasm", "wat", "wast", "spv", "spvasm"];

/// How files begin that people take for a module, and what to tell them.
const LOOKALIKES: [(&[u8], &str); 7] = [
    (b"\x1f\x8b\x08", "a gzip file; decompress it"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard file; decompress it"),
    (b"\xfd7zXZ\0", "an xz file; decompress it"),
    (b"PK\x03\x04", "a zip archive; unpack it"),
    (b"version https://git-lfs.github.com/spec/", "a Git LFS pointer; `git lfs pull` fetches the file itself"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

/// The one module in a file, or on standard input for `-`, and the rules that a case's header names for it.
pub(crate) fn read_module(path: &Path) -> Result<(Vec<u8>, Option<Dialect>)> {
    let read = || {
        let mut bytes = Vec::new();
        if path == Path::new("-") {
            io::stdin().read_to_end(&mut bytes)?;
        } else {
            bytes = fs::read(path)?;
        }
        let mut script = unpack(path, bytes)?.whole()?;
        let count = script.modules.len();
        ensure!(count == 1, "it holds {count} modules, not one; `replay` runs a whole script");
        Ok((script.modules.remove(0).bytes, script.declared_dialect()))
    };
    read().with_context(|| cannot_read(path))
}

/// Every module of a file, or of the files in a folder. What cannot be used is named in a warning, and is an error only
/// if nothing else is there.
pub(crate) fn modules_in(path: &Path) -> Result<Vec<Vec<u8>>> {
    let (files, mut problems) = Walk::of(path, MODULE_EXTENSIONS)?.split();
    let mut modules = Vec::new();
    for file in files {
        match fs::read(&file).map_err(Error::from).and_then(|bytes| unpack(&file, bytes)) {
            Ok(script) => {
                problems.extend(script.problems_in(&file));
                modules.extend(script.modules.into_iter().map(|module| module.bytes));
            }
            Err(error) => problems.push(error.context(cannot_read(&file))),
        }
    }
    let fatal = problems.pop_if(|_| modules.is_empty());
    problems.iter().for_each(|problem| note(&format!("warning: {problem:#}")));
    fatal.map_or(Ok(modules), Err)
}

pub(crate) fn names_binary(path: &Path) -> bool {
    has_extension(path, BINARY_EXTENSIONS)
}

fn unpack(path: &Path, bytes: Vec<u8>) -> Result<Script> {
    refuse_lookalike(&bytes)?;
    let is_binary = names_binary(path)
        || matches!(bytes[..], [] | [0, ..])
        || Format::has_magic(&bytes)
        || (!has_extension(path, MODULE_EXTENSIONS) && str::from_utf8(&bytes).is_err());
    if is_binary { Ok(Script::of_binary(bytes)) } else { Script::parse(&decode(bytes)?) }
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(fs::read(path)?)
}

fn decode(bytes: Vec<u8>) -> Result<String> {
    refuse_lookalike(&bytes)?;
    ensure!(!Format::has_magic(&bytes), "it is a binary module, not a script or a case");
    String::from_utf8(bytes).context("the text is not UTF-8")
}

/// Such a file is malformed as a module, but that verdict would send its owner the wrong way.
fn refuse_lookalike(bytes: &[u8]) -> Result<()> {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Some((_, what)) = LOOKALIKES.iter().find(|(start, _)| unmarked.starts_with(start)) {
        bail!("it seems to be {what}");
    }
    ensure!(!is_utf16(bytes), "it seems to be UTF-16 text; save it as UTF-8");
    Ok(())
}

/// It starts with a byte-order mark or two ASCII characters, and has no control character where a module has its version.
fn is_utf16(bytes: &[u8]) -> bool {
    [u16::from_le_bytes, u16::from_be_bytes].into_iter().any(|unit| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().take(8).map(|&pair| unit(pair)).collect();
        matches!(units[..], [0xfeff, ..] | [..0x7f, ..0x7f, ..])
            && units.iter().all(|unit| matches!(unit, 9..=13 | 32..))
    })
}

pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", printable(&path.to_string_lossy()))
}
