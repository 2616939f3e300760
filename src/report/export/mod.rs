//! Cases and the checklist as files that any engine's own runner takes.

mod message;
mod runner;
mod script;
mod sharpen;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Error, Result, ensure};
use serde::Serialize;

use crate::corpus::header::Header;
use crate::corpus::input::{CASE_EXTENSIONS, cannot_read, read_text};
use crate::corpus::script::Script;
use crate::corpus::walk::Walk;
use crate::corpus::{Assertion, Status, write_atomically};
use crate::engines::Registry;
use crate::format::{Dialect, Format};
use crate::generate::{checklist, run};
use crate::oracle::{Engine, Input, Patience, Runner, Verdict};
use crate::replay::migrate;
use crate::triage::Signature;
use crate::wasm::{Features, Validator};

const MANIFEST: &str = "manifest.json";
/// Modules to a round trip with a worker.
const BATCH: usize = 256;
/// With a number and an extension, a name still fits any file system.
const LONGEST_NAME: usize = 200;

/// One module to write.
struct Item {
    name: String,
    module: Vec<u8>,
    features: Features,
    assertion: Assertion,
    outcome: Option<Verdict>,
    header: Option<Header>,
    /// For the top of its script.
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct ManifestEntry<'a> {
    name: String,
    wasm: String,
    wast: String,
    expect: &'static str,
    features: String,
    signature: &'a str,
    /// What `run` gives, if the module is run.
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trap: Option<&'a str>,
}

#[derive(Default)]
pub(crate) struct Export {
    items: Vec<Item>,
    /// What could not be read, and so is left out.
    pub problems: Vec<Error>,
    /// How many cases of another format are left out, as they have no such form.
    pub left_out: usize,
}

impl Export {
    /// Adds the modules of a case or script, or of those in a folder, but for an earlier export to `output`. `features`
    /// is for a file that names none.
    pub fn add_cases(&mut self, path: &Path, features: Features, output: &Path) -> Result<()> {
        let (files, problems) = Walk::of(path, CASE_EXTENSIONS)?.split();
        self.problems.extend(problems);
        let real_output = output.canonicalize().ok();
        for file in files {
            if file.canonicalize().is_ok_and(|file| file.parent() == real_output.as_deref()) && is_exported(&file) {
                continue;
            }
            match read_text(&file).and_then(|text| Script::parse(&text)) {
                Ok(script) => self.add_script(&file, script, features),
                Err(error) => self.problems.push(error.context(cannot_read(&file))),
            }
        }
        Ok(())
    }

    fn add_script(&mut self, file: &Path, mut script: Script, features: Features) {
        self.problems.extend(script.problems_in(file));
        migrate(&mut script);
        let Dialect::Wasm(features) = script.dialect(features) else { return self.left_out += 1 };
        let (stem, is_alone) = (file.file_stem().unwrap_or_default().to_string_lossy(), script.modules.len() == 1);
        let remarks = script.header.iter().flat_map(|header| [&header.summary, &header.note]).flatten();
        let remarks: Vec<String> = remarks.flat_map(|remark| remark.lines()).map(str::to_owned).collect();
        self.items.extend(script.modules.into_iter().map(|module| Item {
            name: if is_alone { stem.to_string() } else { format!("{stem}-line{}", module.line) },
            module: module.bytes,
            features,
            assertion: module.assertion,
            outcome: module.outcome,
            header: script.header.clone(),
            remarks: remarks.clone(),
        }));
    }

    pub fn add_checklist(&mut self, features: Features) {
        let mut validator = Validator::new(features);
        self.items.extend(checklist::probes(features).into_iter().enumerate().map(|(nth, probe)| Item {
            name: format!("checklist-{nth:05}-{}", probe.name()),
            assertion: Assertion::of(validator.validate(&probe.case.bytes).err().as_ref()),
            module: probe.case.bytes,
            features,
            outcome: None,
            header: None,
            remarks: vec![format!("A test of the rule {}.", probe.rule.name())],
        }));
        for (nth, probe) in (self.items.len()..).zip(run::checklist::probes(features)) {
            let case = probe.case();
            self.items.push(Item {
                name: format!("checklist-{nth:05}-{}", probe.name()),
                assertion: Assertion::Valid,
                outcome: runner::outcome(&case.bytes),
                module: case.bytes,
                features,
                header: None,
                remarks: Vec::new(),
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The oracles whose verdicts are on record, if every module is a case. They need not be asked, nor installed.
    pub fn recorded_oracles(&self) -> BTreeSet<String> {
        let headers: Option<Vec<&Header>> = self.items.iter().map(|item| item.header.as_ref()).collect();
        headers
            .iter()
            .flatten()
            .flat_map(|header| header.oracles.keys().chain(header.diverges.keys()))
            .cloned()
            .collect()
    }

    /// Keeps the cases that list an oracle that `is_named`, and the modules on which one of the `engines` diverges now.
    pub fn keep_diverging(&mut self, is_named: impl Fn(&str) -> bool, engines: &[Engine]) -> Result<()> {
        let lists_one =
            |header: &Header| header.status != Status::Fixed && header.diverges.keys().any(|name| is_named(name));
        let mut keep: Vec<bool> = self.items.iter().map(|item| item.header.as_ref().is_some_and(lists_one)).collect();
        for engine in engines.iter().filter(|engine| engine.format() == Format::Wasm) {
            let mut runner = Runner::start(engine, &Default::default())?;
            for (items, keep) in self.items.chunks(BATCH).zip(keep.chunks_mut(BATCH)) {
                let inputs =
                    items.iter().map(|item| Input { bytes: &item.module, dialect: Dialect::Wasm(item.features) });
                let comparisons = runner.compare_all(&inputs.collect::<Vec<_>>(), Patience::Confirming)?;
                keep.iter_mut().zip(comparisons).for_each(|(keep, comparison)| *keep |= comparison.diverges);
            }
        }
        let mut keep = keep.into_iter();
        self.items.retain(|_| keep.next() == Some(true));
        Ok(())
    }

    /// Sharpens each case for the first of the `named` oracles that it lists, or else for that of its signature. Returns
    /// a warning for each case whose script may still pass.
    pub fn sharpen(&mut self, named: &[String], registry: &Registry) -> Result<Vec<String>> {
        let (mut runners, mut warnings) = (HashMap::new(), Vec::new());
        for item in self.items.iter_mut().filter(|item| item.may_pass()) {
            let Some(header) = item.header.clone().filter(|header| header.status != Status::Fixed) else { continue };
            let own = Signature::parse(&header.signature).map(|signature| signature.oracle.to_owned());
            let Some(oracle) = named.iter().chain(&own).find(|name| header.diverges.contains_key(*name)) else {
                continue;
            };
            let start =
                || Runner::start(&registry.resolve(std::slice::from_ref(oracle))?.remove(0), &Default::default());
            let reason = match runners.entry(oracle.clone()).or_insert_with(start) {
                Err(_) => "it is not installed or configured, so no variant of the module was tried on it",
                Ok(runner) => match item.sharpen(&header, runner)? {
                    Some(reason) => reason,
                    None => continue,
                },
            };
            item.remarks.push(format!("This script may pass in the test runner of {oracle}: {reason}."));
            warnings.push(format!("{} may pass in the test runner of {oracle}: {reason}", item.name));
        }
        Ok(warnings)
    }

    /// Writes two files for each module, and the manifest last. Returns the number of modules.
    pub fn write(&self, dir: &Path, as_definitions: bool) -> Result<usize> {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
        let (mut manifest, mut taken) = (Vec::new(), HashSet::new());
        let names: Vec<String> = self.items.iter().map(|item| free_name(&item.name, &mut taken)).collect();
        for script in names.iter().map(|name| dir.join(format!("{name}.wast"))) {
            let is_free = !script.exists() || is_exported(&script);
            ensure!(
                is_free,
                "{} is not from an export, and would be replaced; export to another folder",
                script.display()
            );
        }
        for (item, name) in self.items.iter().zip(names) {
            let (wasm, wast) = (format!("{name}.wasm"), format!("{name}.wast"));
            for (file, contents) in [(&wasm, &item.module), (&wast, &script::script(item, as_definitions).into_bytes())]
            {
                let path = dir.join(file);
                fs::write(&path, contents).with_context(|| format!("cannot write {}", path.display()))?;
            }
            let signature = item.header.as_ref().map_or("", |header| &header.signature);
            let (expect, features) = (item.assertion.class(), item.features.to_string());
            let (result, trap) = match &item.outcome {
                Some(Verdict::Result(value)) => (Some(&**value), None),
                other => (None, other.as_ref().map(Verdict::message)),
            };
            manifest.push(ManifestEntry { name, wasm, wast, expect, features, signature, result, trap });
        }
        write_atomically(&dir.join(MANIFEST), (serde_json::to_string_pretty(&manifest)? + "\n").as_bytes())?;
        Ok(manifest.len())
    }
}

fn is_exported(script: &Path) -> bool {
    let has_line = |text: &str, start| text.lines().any(|line| line.starts_with(start));
    read_text(script).is_ok_and(|text| has_line(&text, script::FEATURES) && !has_line(&text, ";;!"))
}

/// A name that is safe in a shell, and that no other has even where letter case does not count.
fn free_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "-_.".contains(c) { c } else { '_' };
    let stem: String = wanted.trim_start_matches(['-', '.']).chars().take(LONGEST_NAME).map(plain).collect();
    let mut name = stem.clone();
    // Counting from the number of names keeps many equal ones from taking quadratic time.
    let mut number = taken.len();
    while name.is_empty() || !taken.insert(name.to_ascii_lowercase()) {
        number += 1;
        name = format!("{stem}_{number}");
    }
    name
}
